chapter: Source conditions
statements:
  - id: def:representability
    kind: definition
    source: definitions, paragraph 141
    title: Representability (R)
    statement: |
      (R) says that $f = S_{\nu_0} u_0$ in $L^2(P_X)$ for some $u_0 \in L^2(\nu_0)$, which is then
      a \emph{representer} of $f$.
    uses: [def:synthesis-operator]
    check:
      - python: source_conditions.representable_means_orthogonal_to_blind_directions
        scope: &deficient up to 4 inputs and 4 hidden points, with uneven weights and deficient rank

  - id: def:canonical-transform
    kind: definition
    source: definitions, paragraph 142
    title: Canonical ridgelet transform
    statement: |
      Under (R), $u_0^\dagger = S_{\nu_0}^\dagger f$ is the orthogonal projection of a representer
      onto $(\ker S_{\nu_0})^\perp$. Every representer gives the same one, and the range of
      $S_{\nu_0}$ need not be closed.
    uses: [def:synthesis-operator, def:representability]
    proof_uses: [lem:projection-unique]
    check:
      - python: source_conditions.canonical_transform_is_the_projection
        scope: >-
          up to 4 inputs and 4 hidden points of deficient rank; not a range that fails to be closed

  - id: lem:projection-unique
    kind: lemma
    number: '382'
    title: The projection of a representer
    statement: |
      All representers of $f$ have the same orthogonal projection onto $(\ker S_\nu)^\perp$.
    tags: [external, reconstructed]
    uses: [def:representability]
    check:
      - {python: source_conditions.representers_share_their_projection, scope: *deficient}

  - id: lem:least-representer
    kind: lemma
    number: '384'
    title: The representer of least norm
    statement: |
      Exactly one representer of $f$ is orthogonal to $\ker S_\nu$, and no representer has a
      smaller norm.
    tags: [external, reconstructed]
    uses: [def:representability]
    proof_uses: [lem:projection-unique]
    check:
      - {python: source_conditions.orthogonal_representer_is_least, scope: *deficient}

  - id: def:source-condition
    kind: definition
    source: definitions, paragraph 132
    title: Source conditions of order $1/2$ and $1$
    statement: |
      (SC$_a$), for $a > 0$, says that $u^\dagger = T_0^a g_0$ for some $g_0 \in L^2(\nu_0)$. Such
      an element is orthogonal to $\ker S_{\nu_0}$, so it is the least representer of
      $f = S_{\nu_0} u^\dagger$, and (R) holds. As $T_0^{1/2}$ and $S_{\nu_0}^*$ have the same
      range, (SC$_{1/2}$) holds if and only if $f = K_{\nu_0} g$ for some $g \in L^2(P_X)$.
      (SC$_1$) says that $f = S_{\nu_0} T_0 g_0$.
    uses: [def:kernel-operator, def:T0, def:representability, def:canonical-transform]
    check:
      - python: source_conditions.half_order_source_is_a_kernel_image
        scope: >-
          the order 1/2, on up to 4 inputs and 4 hidden points of deficient rank. There every range is
          closed, so the orders differ only in the norm of the source
      - python: source_conditions.first_order_source_is_least
        scope: >-
          the order 1, on the same models; other orders are checked at def:general-source-condition

  - id: lem:eigenbasis
    kind: lemma
    number: '163'
    title: An eigenbasis of $T_0$
    statement: |
      $L^2(\nu_0)$ has an orthonormal basis of eigenvectors of $T_0$.
    tags: [external, reconstructed]
    uses: [def:T0]
    check:
      - python: source_conditions.eigenlines_are_orthogonal_and_complete
        scope: >-
          up to 3 hidden points, with uneven weights and simple eigenvalues; not the compactness
          that infinite dimension needs

  - id: def:operator-power
    kind: definition
    number: '789'
    title: Power of an operator
    statement: |
      If $T e_k = \mu_k e_k$ on an orthonormal basis, with $\mu_k \ge 0$, put
      $T^a = \sum_k \mu_k^a \ip{e_k}{\cdot}\,e_k$.
    tags: [external, reconstructed]
    check:
      - python: source_conditions.power_acts_on_eigenvectors
        scope: >-
          weighted spaces of dimension up to 4, and powers in (0, 3]; not that an infinite sum
          converges

  - id: lem:power-unique
    kind: lemma
    number: '794'
    title: The power does not depend on the basis
    statement: |
      Any two orthonormal eigenbases of $T$ give the same $T^a$.
    tags: [external, reconstructed]
    uses: [def:operator-power]
    check:
      - python: source_conditions.power_ignores_the_basis
        scope: dimension 3 with a double eigenvalue, and powers up to 3

  - id: def:spectral-power
    kind: definition
    number: '164'
    source: definitions, paragraph 155
    title: Spectral power of $T_0$
    statement: |
      For $a \ge 0$, put $T_0^a = \sum_k \mu_k^a \ip{e_k}{\cdot}\,e_k$, where $(e_k)$ is an
      orthonormal eigenbasis of $T_0$. The choice of basis does not matter.
    uses: [def:T0, lem:eigenbasis, def:operator-power]
    proof_uses: [lem:power-unique]
    note: >-
      The basis spans the kernel too, and $0^0 = 1$, so $T_0^0$ is the identity. A sum over the
      positive eigenvalues alone gives the projection onto $(\ker S_{\nu_0})^\perp$.
    check:
      - python: source_conditions.powers_form_a_semigroup
        scope: >-
          only that the powers form a semigroup through T_0, on up to 3 inputs and 3 hidden points;
          the sum is checked at def:operator-power, and the choice of basis at lem:power-unique
      - python: source_conditions.zeroth_power_has_two_readings
        scope: only the power 0, on up to 4 inputs and 4 hidden points of deficient rank

  - id: def:general-source-condition
    kind: definition
    source: definitions, paragraph 156
    title: Source condition of any order
    statement: |
      (SC$_a$), for $a > 0$, says that $u^\dagger = T_0^a g_0$ for some $g_0 \in L^2(\nu_0)$, with
      the power of \ref{def:spectral-power}. The range of $T_0^a$ is orthogonal to
      $\ker S_{\nu_0}$, so $u^\dagger$ is the least representer of $f = S_{\nu_0} u^\dagger$, and
      (R) holds.
    uses: [def:representability, def:canonical-transform, def:spectral-power]
    check:
      - python: source_conditions.source_element_is_least
        scope: >-
          orders up to 3, on up to 4 inputs and 4 hidden points of deficient rank, where every range
          is closed
