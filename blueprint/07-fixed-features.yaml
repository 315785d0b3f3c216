chapter: Finite width
statements:
  - id: def:fixed-synthesis
    kind: definition
    source: definitions, paragraph 32
    title: Synthesis with fixed features
    statement: |
      Fix $z_1, \dots, z_M$ and inputs $x_1, \dots, x_N$. Define $S_N \colon \R^M \to \R^N$ by
      $(S_N \gamma)_i = \frac1M \sum_\ell \gamma_\ell\,\varphi_{z_\ell}(x_i)$. For
      $\ip{\cdot}{\cdot}_M$ and $\ip{\cdot}{\cdot}_N$, its adjoint evaluates the empirical analysis
      map at the $z_\ell$.
    uses: [def:empirical-inner-product, def:empirical-analysis, def:coefficient-space]
    note: In the check $\varphi_{z_\ell}(x_i)$ is any table.
    check:
      for:
        M: 'int [1, inf)'
        N: 'int [1, inf)'
        phi: int [0, M - 1] -> int [0, N - 1] -> [-1, 1]
        gamma: vector(M) of real
        r: vector(N) of real
      let:
        image: '[Sum(gamma[l]*phi(l, i), (l, 0, M - 1))/M for i in integers(0, N - 1)]'
        analysis: '[Sum(phi(l, i)*r[i], (i, 0, N - 1))/N for l in integers(0, M - 1)]'
      claim: Sum(image[i]*r[i], (i, 0, N - 1))/N == Sum(gamma[l]*analysis[l], (l, 0, M - 1))/M

  - id: def:coefficient-space
    kind: definition
    source: definitions, paragraph 39
    title: The coefficient space
    statement: |
      $\cH_M$ is $\R^M$ with the inner product
      $\ip{\gamma}{\gamma'}_M = \frac1M \sum_\ell \gamma_\ell \gamma'_\ell$.
    note: It is checked as $L^2(\nu_M)$.
    check:
      - python: fixed_features.uniform_law_integrates_as_the_empirical_law
        scope: up to 5 particles, some at one hidden point

  - id: def:fixed-adjoint
    kind: definition
    source: definitions, paragraph 40
    title: The adjoint of $S_N$
    statement: |
      The adjoint $S_N^* \colon \R^N \to \cH_M$ has the components $(S_N^* r)_\ell = \frac1N \sum_i
      \varphi_{z_\ell}(x_i)\,r_i = (S_N^* r)(z_\ell)$.
    uses: [def:fixed-synthesis, def:coefficient-space]
    check:
      - python: fixed_features.analysis_is_the_adjoint
        scope: &table up to 4 particles and 4 inputs, with any features

  - id: def:pseudo-inverse
    kind: definition
    source: definitions, paragraph 41
    title: The pseudo-inverse of $S_N$
    statement: |
      $S_N^\dagger$ is the Moore--Penrose inverse. So
      $S_N^\dagger y = (S_N^* S_N)^\dagger S_N^* y$, which is the only $u$ orthogonal to $\ker S_N$
      with $S_N^* S_N u = S_N^* y$.
    uses: [def:fixed-synthesis, def:fixed-adjoint]
    check:
      - python: fixed_features.pseudo_inverse_solves_the_normal_equation
        scope: &ranked up to 4 particles and 4 inputs, often of deficient rank

  - id: def:fixed-flow
    kind: definition
    source: definitions, paragraph 42
    title: Gradient flow with fixed features
    statement: |
      With weight decay $\lambda \ge 0$ and no noise, the coefficients start at $\gamma_0$ and
      follow $\dot\gamma_t = -S_N^* (S_N \gamma_t - y) - \lambda \gamma_t$.
    uses: [def:fixed-synthesis, def:fixed-adjoint]
    check:
      - python: fixed_features.flow_descends_the_ridge_objective
        scope: *table
      - python: fixed_features.flow_is_that_of_the_amplitudes
        scope: up to 3 tanh particles and 3 inputs
      - python: fixed_features.flow_relaxes_to_the_ridge_coefficient
        scope: up to 4 particles and 4 inputs, up to time 1, with positive weight decay

  - id: def:ridge-coefficient
    kind: definition
    source: definitions, paragraph 43
    title: Ridge coefficient
    statement: |
      For $\lambda > 0$, put $\gamma_\lambda = (S_N^* S_N + \lambda)^{-1} S_N^* y$.
    uses: [def:fixed-synthesis, def:fixed-adjoint]
    check:
      - python: fixed_features.ridge_coefficient_is_the_rest_point
        scope: *table
      - python: fixed_features.ridge_coefficient_tends_to_the_pseudo_inverse
        scope: *ranked

  - id: def:empirical-feature
    kind: definition
    source: definitions, paragraph 44
    title: Empirical feature
    statement: |
      Inputs $x_1, \dots, x_N$ turn a feature map into one on $\{1, \dots, N\}$, namely
      $(z, i) \mapsto \varphi_z(x_i)$. Each feature is then a vector $\Phi_z \in \R^N$.
    uses: [def:feature-map]
    check:
      - python: fixed_features.empirical_feature_gives_the_operators_of_the_empirical_law
        scope: >-
          its bound, and that it gives the operators of the empirical law, for tanh on up to 8
          inputs with repeats; not measurability

  - id: def:uniform-index-law
    kind: definition
    source: definitions, paragraph 45
    title: Uniform law on the indices
    statement: |
      The uniform probability measure on $\{1, \dots, N\}$. Its $L^2$ inner product is
      $\ip{\cdot}{\cdot}_N$.
    uses: [def:empirical-inner-product]
    check:
      - python: fixed_features.uniform_law_is_a_probability_with_the_empirical_product
        scope: N up to 8

  - id: def:vectors-as-functions
    kind: definition
    source: definitions, paragraph 51
    title: Vectors as functions
    statement: |
      A vector $u \in \R^N$ is identified with the function $i \mapsto u_i$ in $L^2$ of the uniform
      law.
    uses: [def:empirical-inner-product, def:uniform-index-law]
    check:
      - python: fixed_features.vectors_keep_their_norm_as_functions
        scope: only that the identification is one-to-one and keeps the norm, for N up to 8
