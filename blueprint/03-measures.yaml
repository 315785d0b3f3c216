chapter: Measures and free energy
statements:
  - id: def:realization
    kind: definition
    source: definitions, paragraph 7
    title: Realization
    statement: |
      Let $\Theta = \R \times Z$, and let $\rho \in \cP(\Theta)$ have $\int |a|\,d\rho < \infty$.
      Its \emph{realization} is $F_\rho(x) = \int a\,\varphi_z(x)\,\rho(da\,dz)$, and
      $|F_\rho(x)| \le \int |a|\,d\rho$.
    uses: [def:feature-map]
    check:
      - python: measures.realization_is_a_bounded_mean
        scope: &atoms finitely many atoms of uneven mass, on a few hidden points and inputs
      - python: measures.realization_bound_is_attained
        scope: *atoms
      - python: measures.normal_amplitudes_agree_with_quadrature
        scope: normal amplitudes on up to 4 hidden points, with bounded parameters

  - id: def:hidden-marginal
    kind: definition
    source: definitions, paragraph 8
    title: Hidden marginal
    statement: |
      The \emph{hidden marginal} $\nu_\rho$ of $\rho \in \cP(\Theta)$ is the law of $z$ when
      $(a, z)$ has the law $\rho$.
    check:
      - python: measures.marginal_integrates_functions_of_z
        scope: *atoms

  - id: def:mean-amplitude
    kind: definition
    source: definitions, paragraph 9
    title: Conditional mean amplitude
    statement: |
      Let $\rho \in \cP(\Theta)$ have $\int |a|\,d\rho < \infty$, and disintegrate it as
      $\nu_\rho(dz)\,\kappa(z, da)$. Its \emph{conditional mean amplitude} is
      $m_\rho(z) = \E_\rho[a \mid z] = \int a\,\kappa(z, da)$, for $\nu_\rho$-almost every $z$.
    uses: [def:hidden-marginal]
    note: >-
      The text omits that the amplitude is integrable. A Cauchy amplitude has no conditional mean,
      and no realization or risk either.
    check:
      - python: measures.mean_amplitude_is_a_conditional_expectation
        scope: >-
          finitely many atoms, with mass at every hidden point; not that a disintegration exists in
          general

  - id: def:coefficient-measure
    kind: definition
    source: definitions, paragraph 10
    title: Coefficient measure
    statement: |
      If $\rho \in \cP(\Theta)$ has $\int |a|\,d\rho < \infty$, its \emph{coefficient measure} is
      the signed measure $\Pi\rho(A) = \int_{\R \times A} a\,d\rho$ on $Z$. It equals
      $m_\rho\,\nu_\rho$.
    uses: [def:hidden-marginal, def:mean-amplitude]
    check:
      - python: measures.coefficient_measure_sums_amplitudes
        scope: *atoms

  - id: def:particle-measure
    kind: definition
    source: definitions, paragraph 11
    title: Empirical particle measure
    statement: |
      Particles $\theta_1, \dots, \theta_M \in \Theta$ give the probability measure
      $\rho_\theta = \frac1M \sum_{\ell} \delta_{\theta_\ell}$.
    check:
      - python: measures.particle_measure_averages
        scope: up to 5 particles, which may share a hidden point

  - id: def:realization-in-L2
    kind: definition
    source: definitions, paragraph 37
    title: The realization in $L^2$
    statement: |
      If $\int |a|\,d\rho < \infty$, as holds for every $\rho \in \cD$, then $F_\rho$ is bounded
      and measurable, and so belongs to $L^2(P_X)$.
    uses: [def:realization, def:free-energy-domain]
    check:
      - python: measures.realization_is_square_integrable
        scope: the bound, for finitely many atoms; not measurability
      - python: measures.finite_entropy_bounds_the_amplitude
        scope: >-
          that members of the domain have an integrable amplitude, for normal amplitudes on up to 4
          hidden points

  - id: def:residual
    kind: definition
    source: definitions, paragraph 38
    title: Residual
    statement: |
      For $f \in L^2(P_X)$ and $\rho$ with $\int |a|\,d\rho < \infty$, the \emph{residual} is
      $r_\rho = F_\rho - f$, in $L^2(P_X)$.
    uses: [def:realization-in-L2]
    check:
      - python: measures.residual_is_the_gradient_of_the_risk
        scope: *atoms
