chapter: Bounds without representability
statements:
  - id: lem:competitor-energy
    kind: lemma
    number: '755'
    source: kernel limit, paragraph 111
    title: The free energy of the competitor
    statement: |
      For $u \in L^2(\nu_0)$, the competitor $\tilde\rho_u$ lies in $\cD$. It has
      $F_{\tilde\rho_u} = S_{\nu_0} u$, $L(\tilde\rho_u) = \frac12 \norm{S_{\nu_0} u - f}^2$ and
      $\KL(\tilde\rho_u \| \mu_U) = \frac\lambda{2\beta} \norm{u}^2$. So $\cF(\tilde\rho_u) =
      \frac12 \norm{S_{\nu_0} u - f}^2 + \frac\lambda2 \norm{u}^2$.
    uses: [def:synthesis-operator, def:free-energy, def:gaussian-competitor]
    check:
      - python: free_energy_bounds.competitor_has_the_tikhonov_energy
        scope: the four formulas, on up to 4 inputs and hidden points; not the membership in D
      - scope: the relative entropy above one hidden point
        for: {lam: '(0, inf)', beta: '(0, inf)', u: real}
        claim: >-
          Integral(amplitude_density(a, u, beta/lam)
          *log(amplitude_density(a, u, beta/lam)/amplitude_density(a, 0, beta/lam)), (a, -inf, inf))
          == lam*u**2/(2*beta)

  - id: prop:competitor-bound
    kind: proposition
    number: '756'
    source: kernel limit, paragraph 112
    title: Every competitor bounds the minimum
    statement: |
      Assume (A1), (A3), (A4) and (A5). Let $f \in L^2(P_X)$, and let $\rho^*$ minimize $\cF$. Then
      every $u \in L^2(\nu_0)$ has
      $\cF(\rho^*) \le \frac12 \norm{S_{\nu_0} u - f}^2 + \frac\lambda2 \norm{u}^2$.
    tags: [reconstructed]
    uses: [def:synthesis-operator, def:free-energy]
    proof_uses: [lem:competitor-energy]
    check:
      - python: free_energy_bounds.competitors_bound_the_minimum
        scope: &finite up to 4 inputs and hidden points, uneven weights, λ and β from 0.1 to 10

  - id: prop:energy-below-Q
    kind: proposition
    number: '757'
    source: kernel limit, paragraph 114
    title: The minimum is below $Q_\lambda$
    statement: |
      In the setting of \ref{prop:competitor-bound}, the bound is least at
      $u = R_{\lambda,\nu_0} f$. This gives
      $L(\rho^*) + \beta \KL(\rho^* \| \mu_U) \le \frac\lambda2 Q^{\nu_0}_\lambda(f)$.
    uses: [prop:competitor-bound, def:quadratic-form]
    proof_uses: [prop:tikhonov-minimum]
    check:
      - python: free_energy_bounds.minimum_is_below_Q
        scope: *finite

  - id: cor:energy-under-R
    kind: corollary
    number: '758'
    source: kernel limit, paragraph 115
    title: The bound under (R)
    statement: |
      In the setting of \ref{prop:competitor-bound} and under (R), $L(\rho^*) + \beta \KL(\rho^* \|
      \mu_U) \le \frac\lambda2 Q^{\nu_0}_\lambda(f) \le \frac\lambda2 \norm{u_0^\dagger}^2$. This
      is the first bound of \ref{thm:bounds-under-R}.
    uses: [prop:energy-below-Q, def:canonical-transform]
    proof_uses: [lem:Q-below-representer]
    check:
      - python: free_energy_bounds.minimum_is_below_the_representer
        scope: *finite

  - id: prop:three-bounds
    kind: proposition
    number: '759'
    source: kernel limit, paragraph 116
    title: Risk, hidden marginal and amplitude
    statement: |
      In the setting of \ref{prop:competitor-bound}, write $Q = Q^{\nu_0}_\lambda(f)$ and
      $\kappa = \lambda/\beta$. Then
      \[ \norm{m^*}_{L^2(\nu^*)}^2 + \frac2\kappa \KL(\nu^* \| \nu_0) + \frac2\lambda L(\rho^*) \le
         Q. \]
      In particular $L(\rho^*) \le \lambda Q/2$, $\KL(\nu^* \| \nu_0) \le \kappa Q/2$ and
      $\norm{m^*}_{L^2(\nu^*)}^2 \le Q$.
    tags: [reconstructed]
    uses: [prop:competitor-bound, def:quadratic-form, def:hidden-marginal, def:mean-amplitude]
    proof_uses: [thm:gaussian-amplitude, thm:kl-chain-rule, prop:energy-below-Q]
    note: >-
      The bound on $\KL$ is never sharp. By 763 its term in the display is at most the first, so
      $\KL(\nu^* \| \nu_0) \le \kappa Q/4$, which is checked too.
    check:
      - python: free_energy_bounds.three_bounds
        scope: *finite

  - id: cor:asymptotic-energy
    kind: corollary
    number: '760'
    source: kernel limit, paragraph 118
    title: The minimum along converging kernels
    statement: |
      Let hidden laws $\nu_L$ have $\norm{K_{\nu_L} - K_\infty} \to 0$, where $K_\infty$ is the
      kernel operator of some feature and hidden law over the same $P_X$. Fix $\lambda, \beta > 0$
      and $f \in L^2(P_X)$, and let $\rho_L^*$ minimize the free energy with $\nu_0 = \nu_L$. Then
      $\limsup_L \cF(\rho_L^*) \le \frac\lambda2 Q^{(\infty)}_\lambda(f)$.
    tags: [reconstructed]
    uses: [def:free-energy, def:quadratic-form]
    proof_uses: [thm:Q-continuous, prop:energy-below-Q]
    check:
      - python: free_energy_bounds.energy_along_converging_kernels
        scope: &stray finite models in which ν_L has a stray atom of mass 1/L, with an explicit error term

  - id: cor:asymptotic-kl
    kind: corollary
    number: '761'
    source: kernel limit, paragraph 120
    title: The hidden marginal along converging kernels
    statement: |
      In the setting of \ref{cor:asymptotic-energy}, with $\kappa = \lambda/\beta$,
      $\limsup_L \KL(\nu_L^* \| \nu_L) \le \frac\kappa2 Q^{(\infty)}_\lambda(f)$.
    uses: [cor:asymptotic-energy]
    proof_uses: [thm:Q-continuous, prop:three-bounds]
    check:
      - python: free_energy_bounds.entropy_along_converging_kernels
        scope: *stray

  - id: cor:asymptotic-amplitude
    kind: corollary
    number: '762'
    source: kernel limit, paragraph 121
    title: The amplitude along converging kernels
    statement: |
      In the setting of \ref{cor:asymptotic-energy},
      $\limsup_L \norm{m_L^*}_{L^2(\nu_L^*)}^2 \le Q^{(\infty)}_\lambda(f)$.
    uses: [cor:asymptotic-energy]
    proof_uses: [thm:Q-continuous, prop:three-bounds]
    check:
      - python: free_energy_bounds.amplitude_along_converging_kernels
        scope: *stray

  - id: lem:log-normalizer
    kind: lemma
    number: '763'
    source: kernel limit, paragraph 122
    title: An identity for $\log q$
    statement: |
      Assume (A1), (A3), (A4) and (A5), with $f \in L^2(P_X)$. Put
      $q = Z_*/Z_0 = \int e^{\kappa m^{*2}/2}\,d\nu_0$. Then $q \ge 1$ and
      $\log q = \frac\kappa2 \norm{m^*}_{L^2(\nu^*)}^2 - \KL(\nu^* \| \nu_0)$.
    tags: [reconstructed]
    uses: [def:normalizer]
    proof_uses: [thm:hidden-marginal]
    check:
      - python: free_energy_bounds.log_normalizer_identity
        scope: >-
          up to 3 inputs and hidden points, λ and β from 1/4 to 4, solved on a grid of amplitudes;
          q is the integral, and its equality with Z_*/Z_0 is left to def:normalizer

  - id: lem:normalizer-bounds
    kind: lemma
    number: '764'
    source: kernel limit, paragraph 124
    title: Bounds on $q$
    statement: |
      In the setting of \ref{lem:log-normalizer}, $1 \le q \le \exp\bigl(\frac\kappa2
      \norm{m^*}_{L^2(\nu^*)}^2\bigr) \le \exp\bigl(\frac\kappa2 Q^{\nu_0}_\lambda(f)\bigr)$.
    uses: [lem:log-normalizer, def:quadratic-form]
    proof_uses: [prop:three-bounds]
    check:
      - python: free_energy_bounds.normalizer_bounds
        scope: *finite

  - id: lem:pinsker
    kind: lemma
    number: '850'
    title: Pinsker's inequality
    statement: |
      Probability measures $\mu$ and $\nu$ have $|\mu - \nu|(Z) \le \sqrt{2 \KL(\mu \| \nu)}$.
    tags: [external, reconstructed]
    check:
      - python: free_energy_bounds.pinsker
        scope: measures on up to 5 points
      - scope: two points, where the constant is sharp
        for: {p: '(0, 1)', q: '(0, 1)'}
        claim: (2*(p - q))**2 <= 2*(p*log(p/q) + (1 - p)*log((1 - p)/(1 - q)))

  - id: lem:hidden-variation
    kind: lemma
    number: '765'
    source: kernel limit, paragraph 125
    title: The hidden marginal in total variation
    statement: |
      Whether or not (R) holds, $\norm{\nu^* - \nu_0}_{\cM} = \norm{w - 1}_{L^1(\nu_0)} \le \sqrt{2
      \KL(\nu^* \| \nu_0)}$. Here $\norm{\mu}_{\cM} = |\mu|(Z)$ is twice the usual total-variation
      norm.
    uses: [def:hidden-density]
    proof_uses: [lem:pinsker]
    check:
      - python: free_energy_bounds.hidden_marginal_in_variation
        scope: *finite
