chapter: The minimizer
statements:
  - id: def:gaussian-competitor
    kind: definition
    source: definitions, paragraph 143
    title: Gaussian competitor
    statement: |
      For $\nu \in \cP(Z)$ and measurable $u$, let $\rho_{\nu,u}$ draw $z$ from $\nu$ and then $a$
      from $\cN(u(z), \beta/\lambda)$. Its hidden marginal is $\nu$ and its conditional mean
      amplitude is $u$. For $u \in L^2(\nu_0)$, the \emph{competitor} is
      $\tilde\rho_u = \rho_{\nu_0,u}$.
    uses: [def:hidden-marginal, def:mean-amplitude, def:reference-measure]
    check:
      for: {lam: '(0, inf)', beta: '(0, inf)', u: real}
      claim:
        - Integral(amplitude_density(a, u, beta/lam), (a, -inf, inf)) == 1
        - Integral(a*amplitude_density(a, u, beta/lam), (a, -inf, inf)) == u

  - id: def:response-in-L2
    kind: definition
    source: definitions, paragraph 144
    title: $-s_\rho/\lambda$ in $L^2$
    statement: |
      Let $\int |a|\,d\rho < \infty$ and $\lambda > 0$. The function
      $-s_\rho/\lambda = -S^* r_\rho/\lambda$ is bounded, so it lies in $L^2(\nu)$ for every finite
      $\nu$. At the minimizer, in $L^2(\nu^*)$, it is $m_{\rho^*}$.
    uses: [def:analysis-map, def:residual]
    proof_uses: [thm:mean-amplitude]
    check:
      - python: minimizer.response_is_bounded
        scope: &atoms finitely many atoms of uneven mass, on a few hidden points and inputs
      - python: minimizer.mean_amplitude_is_the_response
        scope: &grid up to 3 inputs and hidden points, λ and β from 1/4 to 4, solved on a grid of amplitudes

  - id: def:normalizer
    kind: definition
    source: definitions, paragraph 145
    title: The normalizer $\tilde Z$
    statement: |
      With $\kappa = \lambda/\beta$ and $s^* = S^* r^*$, put $\tilde Z = \int e^{\kappa
      m^{*2}/2}\,d\nu_0 = \int e^{s^{*2}/(2\lambda\beta)}\,d\nu_0 = Z_*/Z_0$.
    uses: [def:reference-measure, def:population-coefficient]
    proof_uses: [thm:hidden-marginal]
    check:
      - python: minimizer.normalizer_has_three_forms
        scope: *grid

  - id: def:response
    kind: definition
    source: definitions, paragraph 146
    title: The function $-s_\rho/\lambda$
    statement: |
      If $\int |a|\,d\rho < \infty$ and $\lambda > 0$, then $-S^* r_\rho/\lambda$ is a bounded
      measurable function on $Z$. For $\rho = \rho^*$ it is the conditional mean amplitude.
    uses: [def:analysis-map, def:residual]
    proof_uses: [thm:mean-amplitude]
    check:
      - python: minimizer.response_is_bounded
        scope: the bound, for finitely many atoms; not measurability
      - python: minimizer.minimizer_is_its_own_response
        scope: &finite up to 4 inputs and hidden points, uneven weights, λ and β from 0.1 to 10
      - python: minimizer.response_is_the_mean_amplitude_as_printed
        scope: *atoms
        known: >-
          The prose calls this function $m_\rho$, which already names the conditional mean
          amplitude. The two agree at the minimizer but not in general, so this one needs another
          name.

  - id: def:hidden-density
    kind: definition
    source: definitions, paragraph 147
    title: The density $w$
    statement: |
      With $\kappa = \lambda/\beta$, put $w = d\nu^*/d\nu_0 = \tilde Z^{-1} e^{\kappa m^{*2}/2} =
      (Z_0/Z_*)\,e^{\kappa m^{*2}/2}$.
    uses: [def:hidden-marginal, def:population-coefficient, def:normalizer]
    proof_uses: [thm:hidden-density]
    check:
      - python: minimizer.density_is_that_of_the_marginal
        scope: >-
          the form with Z tilde, on up to 3 inputs and hidden points and a grid of amplitudes; that
          with Z_0/Z_* is checked at def:normalizer

  - id: thm:gaussian-amplitude
    kind: theorem
    number: '225'
    title: The minimizer has Gaussian amplitudes
    statement: |
      Under the minimizer $\rho^*$ of $\cF$, the law of $a$ given $z$ is
      $\cN(-s^*(z)/\lambda, \beta/\lambda)$, where $s^* = S^* r_{\rho^*}$.
    tags: [external, reconstructed]
    uses: [def:analysis-map, def:free-energy, def:amplitude-kernel, def:residual]
    check:
      - python: minimizer.amplitudes_are_normal
        scope: *grid
      - python: minimizer.dual_agrees_with_primal
        scope: *grid

  - id: thm:hidden-marginal
    kind: theorem
    number: '226'
    title: The hidden marginal of the minimizer
    statement: |
      The hidden marginal $\nu^*$ of $\rho^*$ has the density
      $(Z_0/Z_*)\,e^{s^{*2}/(2\lambda\beta)}$ against $\nu_0$, where
      $Z_* = \int e^{s^{*2}/(2\lambda\beta) - V/\beta}\,dz$.
    tags: [external, reconstructed]
    uses: [def:hidden-marginal, def:free-energy]
    proof_uses: [thm:gaussian-amplitude]
    check:
      - python: minimizer.marginal_is_tilted
        scope: *grid

  - id: thm:mean-amplitude
    kind: theorem
    number: '228'
    title: The mean amplitude of the minimizer
    statement: |
      The conditional mean amplitude of $\rho^*$ is $-S^* r_{\rho^*}/\lambda$.
    tags: [external, reconstructed]
    uses: [def:mean-amplitude, def:free-energy]
    proof_uses: [thm:gaussian-amplitude]
    check:
      - python: minimizer.mean_amplitude_is_the_response
        scope: *grid

  - id: thm:kl-chain-rule
    kind: theorem
    number: '396'
    title: Chain rule at the minimizer
    statement: |
      With $\kappa = \lambda/\beta$, $\KL(\rho^* \| \mu_U) = \KL(\nu^* \| \nu_0) + \frac\kappa2
      \norm{m^*}_{L^2(\nu^*)}^2$.
    tags: [external, reconstructed]
    uses: [def:hidden-marginal, def:mean-amplitude, def:free-energy]
    proof_uses: [thm:gaussian-amplitude]
    check:
      - python: minimizer.chain_rule
        scope: *grid

  - id: thm:bounds-under-R
    kind: theorem
    number: '397'
    title: Bounds on the minimizer under (R)
    statement: |
      Under (R), $\cF(\rho^*) \le \frac\lambda2 \norm{u_0^\dagger}^2$,
      $\norm{m^*}_{L^2(\nu^*)} \le \norm{u_0^\dagger}$ and
      $\KL(\nu^* \| \nu_0) \le \frac\kappa2 \norm{u_0^\dagger}^2$.
    tags: [external, reconstructed]
    uses: [def:free-energy, def:canonical-transform]
    proof_uses: [thm:kl-chain-rule]
    check:
      - python: minimizer.bounds_under_representability
        scope: *finite

  - id: thm:hidden-density
    kind: theorem
    number: '401'
    title: The hidden density through the amplitude
    statement: |
      The density $d\nu^*/d\nu_0$ is proportional to $e^{\kappa m^{*2}/2}$.
    tags: [external, reconstructed]
    uses: [def:hidden-marginal, def:mean-amplitude, def:free-energy]
    proof_uses: [thm:hidden-marginal, thm:mean-amplitude]
    check:
      - python: minimizer.density_is_proportional
        scope: *grid
