chapter: Features and operators
statements:
  - id: def:analysis-map
    kind: definition
    source: definitions, paragraph 12
    title: Analysis map
    statement: |
      The \emph{analysis map} sends $r \in L^2(P_X)$ to the function
      $(S^* r)(z) = \ip{\varphi_z}{r}_{L^2(P_X)}$ on $Z$. No base measure enters it, yet it is the
      adjoint of $S_\nu$ for every $\nu$.
    uses: [def:feature-map]
    check:
      - python: operators.analysis_is_adjoint_for_every_law
        scope: &finite up to 4 inputs and 4 hidden points, with uneven weights and any rank

  - id: def:synthesis
    kind: definition
    source: definitions, paragraph 13
    title: Synthesis of a function
    statement: |
      Given $\nu \in \cP(Z)$, the \emph{synthesis} of $u \colon Z \to \R$ is the function
      $(S_\nu u)(x) = \int u(z)\,\varphi_z(x)\,\nu(dz)$ on $\cX$.
    uses: [def:feature-map]
    check:
      - {python: operators.synthesis_is_a_realization, scope: *finite}

  - id: def:synthesis-operator
    kind: definition
    source: definitions, paragraph 14
    title: Synthesis operator
    statement: |
      For $\nu \in \cP(Z)$, synthesis is a linear operator $S_\nu \colon L^2(\nu) \to L^2(P_X)$. At
      every $x$, $|(S_\nu u)(x)| \le \int |u|\,d\nu \le \norm{u}_{L^2(\nu)}$, and so
      $\norm{S_\nu} \le 1$.
    uses: [def:synthesis]
    check:
      - {python: operators.synthesis_is_a_contraction, scope: *finite}

  - id: def:synthesis-adjoint
    kind: definition
    source: definitions, paragraph 15
    title: Adjoint of synthesis
    statement: |
      $S_\nu^* \colon L^2(P_X) \to L^2(\nu)$ is the adjoint of $S_\nu$. It agrees with the analysis
      map: $S_\nu^* r = S^* r$, $\nu$-almost everywhere.
    uses: [def:analysis-map, def:synthesis-operator]
    check:
      - {python: operators.adjoint_is_analysis, scope: *finite}

  - id: def:kernel-operator
    kind: definition
    source: definitions, paragraph 16
    title: Kernel operator
    statement: |
      The \emph{kernel operator} is $K_\nu = S_\nu S_\nu^*$, on $L^2(P_X)$. It is the integral
      operator of $k_\nu(x, x') = \int \varphi_z(x)\,\varphi_z(x')\,\nu(dz)$.
    uses: [def:synthesis-operator, def:synthesis-adjoint]
    check:
      - {python: operators.kernel_operator_has_a_kernel, scope: *finite}

  - id: def:resolvent
    kind: definition
    source: definitions, paragraph 17
    title: Resolvent
    statement: |
      For $\lambda > 0$ the operator $K_\nu + \lambda$ is invertible. Its inverse, the
      \emph{resolvent}, has $\norm{(K_\nu + \lambda)^{-1}} \le 1/\lambda$.
    uses: [def:kernel-operator]
    check:
      - {python: operators.resolvent_inverts, scope: *finite}
      - python: operators.resolvent_bound_is_attained
        scope: up to 4 inputs and 4 hidden points, with uneven weights and deficient rank

  - id: def:ridgelet-transform
    kind: definition
    source: definitions, paragraph 18
    title: Regularized ridgelet transform
    statement: |
      For $\lambda > 0$, $\nu \in \cP(Z)$ and $f \in L^2(P_X)$, put
      $R_{\lambda,\nu} f = S^* (K_\nu + \lambda)^{-1} f$. This function of $z$ is bounded, lies in
      $L^2(\nu)$, and is continuous if the feature is continuous in $z$.
    uses: [def:analysis-map, def:resolvent]
    check:
      - python: operators.ridgelet_solves_least_squares
        scope: >-
          the formula and the bound, on up to 4 inputs and 4 hidden points; not that the transform
          is measurable
      - python: operators.tanh_ridgelet_is_continuous
        scope: >-
          continuity for tanh alone, with up to 3 inputs and 3 hidden points, and lambda in [1/10,
          10]
      - known: >-
          The prose calls the transform continuous for every feature map, which need only be
          measurable. For the feature sgn(x - z) it jumps at each atom of the input law. It is
          continuous if the feature is.
        python: operators.sign_ridgelet_is_continuous
        scope: the sign feature on 2 inputs and 2 hidden points

  - id: def:T0
    kind: definition
    source: definitions, paragraph 130
    title: The operator $T_0$
    statement: |
      $T_0 = S_{\nu_0}^* S_{\nu_0}$ acts on $L^2(\nu_0)$. It has
      $\ip{T_0 u}{u} = \norm{S_{\nu_0} u}^2 \ge 0$ and $\norm{T_0} \le 1$.
    uses: [def:synthesis-operator, def:synthesis-adjoint]
    check:
      - {python: operators.hidden_operator_is_a_positive_contraction, scope: *finite}

  - id: def:tikhonov-solution
    kind: definition
    source: definitions, paragraph 131
    title: Tikhonov solution
    statement: |
      For $\lambda > 0$ and $f \in L^2(P_X)$, put $u_\lambda = (T_0 + \lambda)^{-1} S_{\nu_0}^* f$.
      Pushing the inverse through,
      $u_\lambda = S_{\nu_0}^* (K_{\nu_0} + \lambda)^{-1} f = R_{\lambda,\nu_0} f$.
    uses: [def:resolvent, def:ridgelet-transform, def:T0]
    check:
      - {python: operators.inverse_pushes_through, scope: *finite}
