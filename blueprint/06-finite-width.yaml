chapter: Finite width
statements:
  - id: def:finite-network
    kind: definition
    source: definitions, paragraph 27
    title: Finite-width network
    statement: |
      Particles $\theta_\ell = (a_\ell, z_\ell)$, $\ell \le M$, define the network
      $F_\theta(x) = \frac1M \sum_\ell a_\ell\,\varphi_{z_\ell}(x)$.
    uses: [def:feature-map]
    check:
      - python: finite_width.network_is_a_realization
        scope: &table up to 4 particles and 4 inputs, with any features

  - id: def:finite-objective
    kind: definition
    source: definitions, paragraph 28
    title: Finite-width objective
    statement: |
      Take a sample $(x_i, y_i)_{i \le N}$, $\lambda \ge 0$, $V \colon Z \to \R$ and
      $U(a, z) = \frac\lambda2 a^2 + V(z)$. The \emph{objective} is
      \[ J_N(\theta) = \frac1{2N} \sum_i (F_\theta(x_i) - y_i)^2 + \frac1M \sum_\ell
         U(\theta_\ell). \]
    uses: [def:empirical-risk, def:finite-network]
    check:
      - python: finite_width.objective_is_the_energy_of_the_particle_measure
        scope: &tanh up to 3 tanh particles and 3 inputs, bounded parameters, a rippled quadratic V

  - id: def:empirical-inner-product
    kind: definition
    source: definitions, paragraph 29
    title: Empirical inner product
    statement: |
      On $\R^N$, put $\ip{u}{v}_N = \frac1N \sum_i u_i v_i$ and $\norm{u}_N^2 = \ip{u}{u}_N$.
    check:
      - python: finite_width.inner_product_is_a_scaled_euclidean_one
        scope: N up to 5

  - id: def:empirical-analysis
    kind: definition
    source: definitions, paragraph 30
    title: Empirical analysis map
    statement: |
      For $r \in \R^N$, put
      $(S_N^* r)(z) = \ip{\varphi_z}{r}_N = \frac1N \sum_i \varphi_z(x_i)\,r_i$. No base measure
      enters.
    uses: [def:feature-map, def:empirical-inner-product]
    check:
      - python: finite_width.analysis_needs_no_base_measure
        scope: *table

  - id: def:empirical-kernel
    kind: definition
    source: definitions, paragraph 31
    title: Empirical kernel operator
    statement: |
      For a finite measure $\nu$ on $Z$ and $h \in \R^N$, put
      $(K_{N,\nu} h)_i = \int \varphi_z(x_i)\,\ip{\varphi_z}{h}_N\,\nu(dz)$. For
      $\nu_M = \frac1M \sum_\ell \delta_{z_\ell}$ the integral is the mean over $z_1, \dots, z_M$.
    uses: [def:empirical-inner-product, def:empirical-analysis]
    check:
      - python: finite_width.kernel_is_a_mean_of_rank_one_operators
        scope: *table

  - id: def:particle-residual
    kind: definition
    source: definitions, paragraph 33
    title: Residual of the particles
    statement: |
      Particles $\theta$ leave the residual $r \in \R^N$ on a sample, with
      $r_i = F_\theta(x_i) - y_i$.
    uses: [def:finite-network]
    check:
      - python: finite_width.residual_is_the_slope_of_the_objective_in_the_labels
        scope: *tanh

  - id: def:empirical-resolvent
    kind: definition
    source: definitions, paragraph 34
    title: Empirical resolvent
    statement: |
      For $\lambda > 0$, $K_{N,\nu_M} + \lambda$ maps $\R^N$ one-to-one onto itself; its inverse is
      written $(K_{N,\nu_M} + \lambda)^{-1}$.
    uses: [def:empirical-kernel]
    check:
      - python: finite_width.resolvent_is_a_two_sided_inverse
        scope: *table

  - id: def:gradient-field
    kind: definition
    source: definitions, paragraph 35
    title: Vector field of the gradient flow
    statement: |
      With $r$ the residual of $\theta$, the field $-M \nabla J_N(\theta)$ has the $\ell$-th
      component
      \[ -\bigl((S_N^* r)(z_\ell) + \lambda a_\ell,\ a_\ell \nabla_z (S_N^* r)(z_\ell) + \nabla
         V(z_\ell)\bigr). \]
    uses: [def:finite-objective, def:empirical-analysis, def:particle-residual]
    check:
      - python: finite_width.field_is_the_scaled_gradient
        scope: *tanh

  - id: def:gradient-flow
    kind: definition
    source: definitions, paragraph 36
    title: Solution of the gradient flow
    statement: |
      A \emph{solution} of $\dot\theta_t = -M \nabla J_N(\theta_t)$ is a differentiable curve
      $[0, \infty) \to \Theta^M$ whose velocity at every time is the field of
      \ref{def:gradient-field}.
    uses: [def:gradient-field]
    check:
      - python: finite_width.flow_spends_the_objective_on_speed
        scope: >-
          only the energy that a solution spends up to time 1/4, for up to 3 tanh particles and 3
          inputs; not that one exists for all time
