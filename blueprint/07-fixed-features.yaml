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

  - id: def:coefficient-space
    kind: definition
    source: definitions, paragraph 39
    title: The coefficient space
    statement: |
      $\cH_M$ is $\R^M$ with the inner product
      $\ip{\gamma}{\gamma'}_M = \frac1M \sum_\ell \gamma_\ell \gamma'_\ell$.

  - id: def:fixed-adjoint
    kind: definition
    source: definitions, paragraph 40
    title: The adjoint of $S_N$
    statement: |
      The adjoint $S_N^* \colon \R^N \to \cH_M$ has the components $(S_N^* r)_\ell = \frac1N \sum_i
      \varphi_{z_\ell}(x_i)\,r_i = (S_N^* r)(z_\ell)$.
    uses: [def:fixed-synthesis, def:coefficient-space]

  - id: def:pseudo-inverse
    kind: definition
    source: definitions, paragraph 41
    title: The pseudo-inverse of $S_N$
    statement: |
      $S_N^\dagger$ is the Moore--Penrose inverse. So
      $S_N^\dagger y = (S_N^* S_N)^\dagger S_N^* y$, which is the only $u$ orthogonal to $\ker S_N$
      with $S_N^* S_N u = S_N^* y$.
    uses: [def:fixed-synthesis, def:fixed-adjoint]

  - id: def:fixed-flow
    kind: definition
    source: definitions, paragraph 42
    title: Gradient flow with fixed features
    statement: |
      With weight decay $\lambda \ge 0$ and no noise, the coefficients start at $\gamma_0$ and
      follow $\dot\gamma_t = -S_N^* (S_N \gamma_t - y) - \lambda \gamma_t$.
    uses: [def:fixed-synthesis, def:fixed-adjoint]

  - id: def:ridge-coefficient
    kind: definition
    source: definitions, paragraph 43
    title: Ridge coefficient
    statement: |
      For $\lambda > 0$, put $\gamma_\lambda = (S_N^* S_N + \lambda)^{-1} S_N^* y$.
    uses: [def:fixed-synthesis, def:fixed-adjoint]

  - id: def:empirical-feature
    kind: definition
    source: definitions, paragraph 44
    title: Empirical feature
    statement: |
      Inputs $x_1, \dots, x_N$ turn a feature map into one on $\{1, \dots, N\}$, namely
      $(z, i) \mapsto \varphi_z(x_i)$. Each feature is then a vector $\Phi_z \in \R^N$.
    uses: [def:feature-map]

  - id: def:uniform-index-law
    kind: definition
    source: definitions, paragraph 45
    title: Uniform law on the indices
    statement: |
      The uniform probability measure on $\{1, \dots, N\}$. Its $L^2$ inner product is
      $\ip{\cdot}{\cdot}_N$.
    uses: [def:empirical-inner-product]

  - id: def:vectors-as-functions
    kind: definition
    source: definitions, paragraph 51
    title: Vectors as functions
    statement: |
      A vector $u \in \R^N$ is identified with the function $i \mapsto u_i$ in $L^2$ of the uniform
      law.
    uses: [def:empirical-inner-product, def:uniform-index-law]
