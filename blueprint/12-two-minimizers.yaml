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

  - id: def:statistical-setting
    kind: definition
    source: definitions, paragraph 77
    title: The statistical setting
    statement: |
      Under the law $Q$, $|Y| \le \Ymax$ almost surely. The target is a regression function $f$
      with $|f| \le \Ymax$; $\lambda, \beta > 0$; and $\rho^*$ minimizes $\cF$ over $\cD$.
    uses: [def:free-energy-domain, def:free-energy, def:regression-function]

  - id: def:empirical-minimizer
    kind: definition
    source: definitions, paragraph 78
    title: Empirical minimizer
    statement: |
      For each sample $\omega$, $\rho_N^*(\omega)$ minimizes $\cF_N$ over $\cD$.
    uses: [def:free-energy-domain, def:sample-free-energy]

  - id: def:label-error
    kind: definition
    source: definitions, paragraph 79
    title: The error $y - F_{\rho^*}$
    statement: |
      $e(x, y) = y - F_{\rho^*}(x)$. Its sign does not matter where it is used.
    uses: [def:realization, def:statistical-setting]

  - id: def:empirical-field
    kind: definition
    source: definitions, paragraph 81
    title: Empirical field
    statement: |
      For a sample and $\rho \in \cP(\Theta)$, put $g_{N,\rho} = S_N^* r_{N,\rho}$, so that
      $g_{N,\rho}(z) = \frac1N \sum_i \varphi_z(x_i)(F_\rho(x_i) - y_i)$. At $\rho_N^*$ it is
      written $g_N$.
    uses: [def:empirical-analysis, def:empirical-residual]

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

  - id: def:fit-error
    kind: definition
    source: definitions, paragraph 84
    title: The error $F_{\rho^*} - y$
    statement: |
      $e(x, y) = F_{\rho^*}(x) - y$ does not depend on the sample. Where $|y| \le \Ymax$, it has
      $|e| \le E_* = M_* + \Ymax$, with $M_* = \Ymax/\lambda$.
    uses: [def:realization, def:statistical-setting]

  - id: def:fit-difference
    kind: definition
    source: definitions, paragraph 85
    title: Difference of the two fits
    statement: |
      $h = F_{\rho_N^*} - F_{\rho^*}$. Its norm on the sample is $\norm{h}_N$, and its norm in
      $L^2(P_X)$ is $\norm{h}$.
    uses: [def:empirical-inner-product, def:statistical-setting, def:empirical-minimizer]

  - id: def:jeffreys
    kind: definition
    source: definitions, paragraph 89
    title: Jeffreys divergence
    statement: |
      $\mathcal{K}_N = \KL(\rho^* \| \rho_N^*) + \KL(\rho_N^* \| \rho^*)$.
    uses: [def:statistical-setting, def:empirical-minimizer]

  - id: def:coefficient-variation
    kind: definition
    source: definitions, paragraph 90
    title: Variation between the coefficient measures
    statement: |
      $D_\varsigma = |\Pi\varsigma|(Z)$ is the total variation of
      $\Pi\varsigma = \Pi\rho_N^* - \Pi\rho^*$.
    uses: [def:coefficient-measure, def:statistical-setting, def:empirical-minimizer]

  - id: def:population-coefficient
    kind: definition
    source: definitions, paragraph 91
    title: Population coefficient
    statement: |
      Put $m^* = -S^* r^*/\lambda$, where $r^*$ is the residual of $\rho^*$. It is a version of
      $m_{\rho^*}$ that is defined at every $z$, and continuous if the feature is.
    uses: [def:analysis-map, def:residual, def:statistical-setting]
    proof_uses: [thm:mean-amplitude]

  - id: def:empirical-coefficient
    kind: definition
    source: definitions, paragraph 92
    title: Empirical coefficient
    statement: |
      Put $m_N = -g_N/\lambda$. It is a version of $m_{\rho_N^*}$ that is defined at every $z$.
    uses: [def:empirical-minimizer, def:empirical-field]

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
