chapter: Deviations
statements:
  - id: def:mixed-density
    kind: definition
    source: definitions, paragraph 70
    title: Mixed density
    statement: |
      Take finite measures $\nu_1, \nu_2$ and functions $m_1, m_2$. Let $\mu = \nu_1 + \nu_2$ and
      $w_i = d\nu_i/d\mu$. The \emph{mixed density} $\psi = w_1 m_1 - w_2 m_2$ satisfies
      $\psi\mu = m_1 \nu_1 - m_2 \nu_2$.
    check:
      - python: two_minimizers.mixed_density_gives_the_difference
        scope: measures on up to 5 points, with different supports

  - id: def:statistical-setting
    kind: definition
    source: definitions, paragraph 77
    title: The statistical setting
    statement: |
      Under the law $Q$, $|Y| \le \Ymax$ almost surely. The target is a regression function $f$
      with $|f| \le \Ymax$; $\lambda, \beta > 0$; and $\rho^*$ minimizes $\cF$ over $\cD$.
    uses: [def:free-energy-domain, def:free-energy, def:regression-function]
    check:
      - python: two_minimizers.setting_is_consistent
        scope: &normal laws on up to 4 atoms, against rivals with normal amplitudes

  - id: def:empirical-minimizer
    kind: definition
    source: definitions, paragraph 78
    title: Empirical minimizer
    statement: |
      For each sample $\omega$, $\rho_N^*(\omega)$ minimizes $\cF_N$ over $\cD$.
    uses: [def:free-energy-domain, def:sample-free-energy]
    check:
      - python: two_minimizers.empirical_minimizer_minimizes
        scope: *normal

  - id: def:label-error
    kind: definition
    source: definitions, paragraph 79
    title: The error $y - F_{\rho^*}$
    statement: |
      $e(x, y) = y - F_{\rho^*}(x)$. Its sign does not matter where it is used.
    uses: [def:realization, def:statistical-setting]
    check:
      - python: two_minimizers.label_error_gives_the_coefficient_and_either_sign_will_do
        scope: &atoms laws on up to 4 atoms, up to 3 hidden points, samples of up to 5

  - id: def:empirical-field
    kind: definition
    source: definitions, paragraph 81
    title: Empirical field
    statement: |
      For a sample and $\rho \in \cP(\Theta)$, put $g_{N,\rho} = S_N^* r_{N,\rho}$, so that
      $g_{N,\rho}(z) = \frac1N \sum_i \varphi_z(x_i)(F_\rho(x_i) - y_i)$. At $\rho_N^*$ it is
      written $g_N$.
    uses: [def:empirical-analysis, def:empirical-residual]
    check:
      - python: two_minimizers.empirical_field_is_the_first_variation
        scope: *atoms

  - id: def:empirical-ridgelet
    kind: definition
    source: definitions, paragraph 82
    title: Empirical ridgelet transform
    statement: |
      For a sample, $\nu \in \cP(Z)$ and $\lambda > 0$, put
      $R^N_{\lambda,\nu} y = S_N^* (K_{N,\nu} + \lambda)^{-1} y$. It is the regularized ridgelet
      transform for the empirical feature.
    uses:
      [def:ridgelet-transform, def:empirical-analysis, def:empirical-kernel, def:empirical-feature]
    check:
      - python: two_minimizers.empirical_ridgelet_solves_ridge_regression
        scope: *atoms

  - id: def:fit-error
    kind: definition
    source: definitions, paragraph 84
    title: The error $F_{\rho^*} - y$
    statement: |
      $e(x, y) = F_{\rho^*}(x) - y$ does not depend on the sample. Where $|y| \le \Ymax$, it has
      $|e| \le E_* = M_* + \Ymax$, with $M_* = \Ymax/\lambda$.
    uses: [def:realization, def:statistical-setting]
    define:
      E_star(Y, lam): Y/lam + Y
    proof_uses: [def:amplitude-bound]
    check:
      - python: two_minimizers.fit_error_is_bounded_within_the_labels
        scope: *atoms
      - scope: only that M_* is the bound B without noise in the amplitudes; not the bound on e
        for: {Y: '[0, inf)', lam: '(0, inf)'}
        claim: E_star(Y, lam) - Y == B_amp(Y, lam, 0)
      - known: >-
          The prose declares $e$ on all of $\cX \times \R$ and bounds its supremum by $E_*$, but $e$ is
          unbounded in $y$. The repair takes the supremum over $|y| \le \Ymax$.
        python: two_minimizers.fit_error_is_bounded_as_printed
        scope: *atoms

  - id: def:fit-difference
    kind: definition
    source: definitions, paragraph 85
    title: Difference of the two fits
    statement: |
      $h = F_{\rho_N^*} - F_{\rho^*}$. Its norm on the sample is $\norm{h}_N$, and its norm in
      $L^2(P_X)$ is $\norm{h}$.
    uses: [def:empirical-inner-product, def:statistical-setting, def:empirical-minimizer]
    check:
      - python: two_minimizers.fit_difference_separates_the_risks
        scope: *atoms

  - id: def:jeffreys
    kind: definition
    source: definitions, paragraph 89
    title: Jeffreys divergence
    statement: |
      $\mathcal{K}_N = \KL(\rho^* \| \rho_N^*) + \KL(\rho_N^* \| \rho^*)$.
    uses: [def:statistical-setting, def:empirical-minimizer]
    check:
      - python: two_minimizers.jeffreys_divergence_is_an_empirical_process
        scope: *atoms

  - id: def:coefficient-variation
    kind: definition
    source: definitions, paragraph 90
    title: Variation between the coefficient measures
    statement: |
      $D_\varsigma = |\Pi\varsigma|(Z)$ is the total variation of
      $\Pi\varsigma = \Pi\rho_N^* - \Pi\rho^*$.
    uses: [def:coefficient-measure, def:statistical-setting, def:empirical-minimizer]
    check:
      - python: two_minimizers.variation_is_the_best_signed_test
        scope: *atoms

  - id: def:population-coefficient
    kind: definition
    source: definitions, paragraph 91
    title: Population coefficient
    statement: |
      Put $m^* = -S^* r^*/\lambda$, where $r^*$ is the residual of $\rho^*$. It is a version of
      $m_{\rho^*}$ that is defined at every $z$, and continuous if the feature is.
    uses: [def:analysis-map, def:residual, def:statistical-setting]
    proof_uses: [thm:mean-amplitude]
    note: The prose calls $m^*$ continuous. That needs a feature that is continuous in $z$, as tanh is.
    check:
      - python: two_minimizers.population_coefficient_is_the_mean_amplitude
        scope: >-
          up to 3 hidden points, minimized over all masses on a grid of amplitudes; not continuity,
          nor points without mass

  - id: def:empirical-coefficient
    kind: definition
    source: definitions, paragraph 92
    title: Empirical coefficient
    statement: |
      Put $m_N = -g_N/\lambda$. It is a version of $m_{\rho_N^*}$ that is defined at every $z$.
    uses: [def:empirical-minimizer, def:empirical-field]
    check:
      - python: two_minimizers.empirical_coefficient_is_the_mean_amplitude
        scope: >-
          up to 3 hidden points, minimized over all masses on a grid of amplitudes; not points
          without mass

  - id: def:difference-density
    kind: definition
    source: definitions, paragraph 93
    title: Density of the difference
    statement: |
      Let $\mu = \nu_N^* + \nu^*$, with densities $w_N = d\nu_N^*/d\mu$ and $w^* = d\nu^*/d\mu$.
      Then $\psi = w_N m_N - w^* m^*$ is the density of $\Pi\varsigma$, and
      $D_\varsigma = \int |\psi|\,d\mu$.
    uses:
      [def:mixed-density, def:coefficient-variation, def:population-coefficient,
       def:empirical-coefficient]
    check:
      - python: two_minimizers.difference_density_gives_the_variation
        scope: *atoms
