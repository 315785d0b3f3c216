chapter: The sign network
statements:
  - id: def:sign-network
    kind: definition
    title: The sign network
    statement: |
      For $\alpha > 0$, let $\varpi$ be uniform on $[-\ell_\alpha, \ell_\alpha]$. The feature
      $\sgn(x - t)$ gives the operators $(S_\varpi u)(x) = \int \sgn(x - t)\,u(t)\,\varpi(dt)$ and
      $(S_\varpi^* r)(t) = \int \sgn(x - t)\,r(x)\,P_X(dx)$.
    tags: [reconstructed]
    uses: [def:limit-kernel, def:analysis-map, def:synthesis-operator]
    check:
      python: sign_network.adjoint_pair
      scope: a side identity, that the two operators are adjoint, on piecewise polynomials

  - id: def:sign-representer
    kind: definition
    title: The representer $u_\varpi^\dagger$ and the norm of $\cH_\infty$
    statement: |
      For $f \in H^1(-1, 1)$, let $c_0 = (f(1) + f(-1))/2$. The function $u_\varpi^\dagger$ is
      $(1 + \alpha) c_0$ for $t < -1$, $\ell_\alpha f'(t)$ for $|t| < 1$, and $-(1 + \alpha) c_0$
      for $t > 1$. The norm $\norm{f}_{\cH_\infty}$ is that of the least representer
      $S_\varpi^\dagger f$ in $L^2(\varpi)$.
    tags: [reconstructed]
    uses: [def:sign-network]
    check:
      python: sign_network.affine_representers
      scope: the norm of the representer of an affine function; 704 shows that it is the least

  - id: lem:sign-synthesis
    kind: lemma
    number: '697'
    source: kernel limit, paragraph 52
    title: A formula for $S_\varpi$
    statement: |
      For $u \in L^1(\varpi)$ and $|x| \le \ell_\alpha$, $(S_\varpi u)(x) = \dfrac1{2\ell_\alpha}
      \Bigl[\int_{-\ell_\alpha}^x u - \int_x^{\ell_\alpha} u\Bigr]$.
    uses: [def:sign-network]
    check:
      python: sign_network.synthesis_formula
      scope: &exact piecewise polynomials with rational coefficients

  - id: lem:sign-analysis
    kind: lemma
    number: '698'
    source: kernel limit, paragraph 53
    title: A formula for $S_\varpi^*$
    statement: |
      Let $r \in L^1(P_X)$. For $|t| \le 1$,
      $(S_\varpi^* r)(t) = \frac12 \bigl[\int_t^1 r - \int_{-1}^t r\bigr]$. The value is
      $\frac12 \int_{-1}^1 r$ for $t < -1$, and the opposite for $t > 1$.
    uses: [def:sign-network]
    check:
      python: sign_network.analysis_formula
      scope: *exact

  - id: thm:range-in-H1
    kind: theorem
    number: '699'
    source: kernel limit, paragraph 54
    title: The range lies in $H^1$
    statement: |
      If $u \in L^2(\varpi)$, then $h = S_\varpi u$ lies in $H^1(-1, 1)$ with $h' = u/\ell_\alpha$.
      That is, $h(x) - h(-1) = \ell_\alpha^{-1} \int_{-1}^x u$ on $[-1, 1]$.
    uses: [def:sign-network]
    proof_uses: [lem:sign-synthesis]
    check:
      python: sign_network.range_in_H1
      scope: *exact

  - id: thm:explicit-representer
    kind: theorem
    number: '700'
    source: kernel limit, paragraph 55
    title: Every $H^1$ function has a representer
    statement: |
      If $f \in H^1(-1, 1)$, then $S_\varpi u_\varpi^\dagger = f$ at every point of $[-1, 1]$.
    uses: [def:sign-representer]
    proof_uses: [lem:sign-synthesis]
    check:
      python: sign_network.representer_synthesizes
      scope: *exact

  - id: thm:kernel-factorization
    kind: theorem
    number: '701'
    source: kernel limit, paragraph 56
    title: $K^{(\infty)} = S_\varpi S_\varpi^*$
    statement: |
      For $r \in L^2(P_X)$ and almost every $x$,
      $(S_\varpi S_\varpi^* r)(x) = \int K^{(\infty)}(x, x')\,r(x')\,P_X(dx')$.
    uses: [def:sign-network]
    proof_uses: [rem:sign-kernel]
    check:
      python: sign_network.kernel_factorizes
      scope: *exact

  - id: thm:range-is-H1
    kind: theorem
    number: '702'
    source: kernel limit, paragraph 57
    title: The range is $H^1$
    statement: |
      An element of $L^2(P_X)$ is $S_\varpi u$ for some $u \in L^2(\varpi)$ if and only if it has a
      representative in $H^1(-1, 1)$.
    uses: [def:sign-network]
    proof_uses: [thm:range-in-H1, thm:explicit-representer]
    check:
      python: sign_network.range_is_H1
      scope: *exact

  - id: thm:null-space
    kind: theorem
    number: '703'
    source: kernel limit, paragraph 58
    title: The null space of $S_\varpi$
    statement: |
      An element $u \in L^2(\varpi)$ has $S_\varpi u = 0$ if and only if $u = 0$ almost everywhere
      on $(-1, 1)$ and $\int_{-\ell_\alpha}^{-1} u = \int_1^{\ell_\alpha} u$.
    uses: [def:sign-network]
    proof_uses: [lem:sign-synthesis, thm:range-in-H1]
    check:
      python: sign_network.null_space
      scope: *exact

  - id: thm:least-representer
    kind: theorem
    number: '704'
    source: kernel limit, paragraph 59
    title: The representer of least norm
    statement: |
      For $f \in H^1(-1, 1)$, $u_\varpi^\dagger$ is orthogonal to $\ker S_\varpi$, and so
      $S_\varpi^\dagger f = u_\varpi^\dagger$.
    uses: [def:sign-representer, def:canonical-transform]
    proof_uses: [lem:least-representer, thm:explicit-representer, thm:null-space]
    check:
      python: sign_network.least_representer
      scope: *exact

  - id: thm:limit-norm
    kind: theorem
    number: '705'
    source: kernel limit, paragraph 60
    title: A formula for the norm of $\cH_\infty$
    statement: |
      For $f \in H^1(-1, 1)$,
      \[ \norm{f}_{\cH_\infty}^2 = \norm{S_\varpi^\dagger f}_{L^2(\varpi)}^2 = \frac{1 +
         \alpha}{\alpha} \norm{f'}_{L^2(P_X)}^2 + (1 + \alpha)\,c_0^2. \]
    uses: [def:sign-representer]
    proof_uses: [thm:least-representer]
    check:
      python: sign_network.norm_formula
      scope: piecewise polynomials, with the explicit representer for the least one, as 704 allows

  - id: lem:limit-norm-bound
    kind: lemma
    number: '706'
    source: kernel limit, paragraph 61
    title: The norm against the supremum
    statement: |
      For $f \in H^1(-1, 1)$, $\norm{f}_{\cH_\infty}^2 \le \frac{1 + \alpha}{\alpha}
      \norm{f'}_{L^2(P_X)}^2 + (1 + \alpha) \norm{f}_\infty^2$.
    uses: [def:sign-representer]
    proof_uses: [thm:limit-norm]
    check:
      python: sign_network.norm_against_supremum
      scope: *exact

  - id: lem:poincare
    kind: lemma
    number: '707'
    source: kernel limit, paragraph 62
    title: A Poincaré inequality
    statement: |
      For $f \in H^1(-1, 1)$,
      $|f(x) - c_0| \le \frac12 \int_{-1}^1 |f'| \le \norm{f'}_{L^2(dx)}/\sqrt2$ on $[-1, 1]$.
      Hence $\norm{f}_{L^2(P_X)}^2 \le 4 \norm{f'}_{L^2(dx)}^2 + 2c_0^2$.
    uses: [def:sign-representer]
    check:
      python: sign_network.poincare
      scope: broken lines for the pointwise bounds, and piecewise cubics for the last

  - id: thm:kernel-range-necessary
    kind: theorem
    number: '708'
    source: kernel limit, paragraph 63
    title: 'The range of $K^{(\infty)}$: necessity'
    statement: |
      If $f = K^{(\infty)} g$ with $g \in L^2(P_X)$, then $f \in H^2(-1, 1)$ and
      $g = -\ell_\alpha f''$. Moreover $f$ meets the boundary conditions $f'(1) = -\alpha c_0$ and
      $f'(-1) = \alpha c_0$.
    uses: [def:sign-representer]
    proof_uses: [lem:sign-analysis, thm:range-in-H1, thm:kernel-factorization]
    check:
      python: sign_network.kernel_range_necessary
      scope: *exact

  - id: thm:kernel-range-sufficient
    kind: theorem
    number: '709'
    source: kernel limit, paragraph 64
    title: 'The range of $K^{(\infty)}$: sufficiency'
    statement: |
      Let $f \in H^2(-1, 1)$ have $f'(1) = -\alpha c_0$ and $f'(-1) = \alpha c_0$, and put
      $g = -\ell_\alpha f''$. Then $S_\varpi^* g = u_\varpi^\dagger$ and $K^{(\infty)} g = f$.
    uses: [def:sign-representer]
    proof_uses: [lem:sign-analysis, thm:explicit-representer, thm:kernel-factorization]
    check:
      python: sign_network.kernel_range_sufficient
      scope: *exact
