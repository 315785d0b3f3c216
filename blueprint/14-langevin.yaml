chapter: Langevin dynamics
variables: {lam: '(0, inf)', beta: '(0, inf)'}
define:
  # Under a constant feature phi and target f, a normal amplitude stays normal.
  flow_mean(t, m, phi, f, lam): >-
    phi*f/(phi**2 + lam) + (m - phi*f/(phi**2 + lam))*exp(-(phi**2 + lam)*t)
  flow_variance(t, v, lam, beta): beta/lam + (v - beta/lam)*exp(-2*lam*t)
  normal_free_energy(m, v, phi, f, lam, beta): >-
    (phi*m - f)**2/2 + (lam*(m**2 + v) - beta - beta*log(lam*v/beta))/2
  normal_information(m, v, phi, f, lam, beta): >-
    ((phi*(phi*m - f) + lam*m)/beta)**2 + v*(lam/beta - 1/v)**2
statements:
  - id: def:langevin-flow
    kind: definition
    source: definitions, paragraph 118
    title: Mean-field Langevin flow
    statement: |
      A weakly continuous curve $(\rho_t)_{t \ge 0}$ in $\cD$ is a \emph{mean-field Langevin flow}
      if:
      \begin{itemize}
      \item (W1) $\int |\theta|^2\,d\rho_t$ is bounded on bounded intervals, and at almost every
      time $\rho_t$ has a smooth density against $\hat\mu_{\rho_t}$;
      \item (W2) $u \mapsto I(\rho_u | \hat\mu_{\rho_u})$ is locally integrable, and for
      $0 \le s \le t$,
      $\cF(\rho_t) = \cF(\rho_s) - \beta^2 \int_s^t I(\rho_u | \hat\mu_{\rho_u})\,du$.
      \end{itemize}
    uses:
      [def:free-energy-domain, def:free-energy, def:proximal-gibbs, def:smooth-density,
       def:fisher-on-parameters]
    note: >-
      The checks show that solutions of $d\theta = -\nabla W_\rho\,dt + \sqrt{2\beta}\,dB$ meet the
      definition: over an interval where the solution is known, and at one instant where the feature
      couples $a$ and $z$.
    check:
      - scope: >-
          the second moment of (W1) and the identity of (W2) from s = 0, for a constant feature and a
          normal amplitude with bounded parameters; not weak continuity or the smooth density
        for:
          lam: '[1/10, 10]'
          beta: '[1/10, 10]'
          v: '[1/10, 10]'
          m: '[-3, 3]'
          f: '[-3, 3]'
          phi: '[-1, 1]'
          t: '[0, 3]'
        let: {m_t: 'flow_mean(t, m, phi, f, lam)', v_t: 'flow_variance(t, v, lam, beta)'}
        claim:
          - Derivative(m_t, t) == -(phi*(phi*m_t - f) + lam*m_t)
          - Derivative(v_t, t) == 2*beta - 2*lam*v_t
          - m_t**2 + v_t <= max(m**2, f**2/(4*lam)) + max(v, beta/lam)
          - >-
            normal_free_energy(m_t, v_t, phi, f, lam, beta)
            == normal_free_energy(m, v, phi, f, lam, beta) - beta**2*Integral(normal_information(
            flow_mean(u, m, phi, f, lam), flow_variance(u, v, lam, beta), phi, f, lam, beta),
            (u, 0, t))
      - python: langevin.free_energy_falls_by_the_fisher_information
        scope: >-
          the derivative of (W2) alone, for a tanh feature with one hidden coordinate, at an instant
          when the law is normal

  - id: def:particle-risk
    kind: definition
    source: definitions, paragraph 123
    title: Particle risk
    statement: |
      The risk of particles $\theta \in \Theta^M$ is
      $L(\rho_\theta) = \frac12 \norm{F_{\rho_\theta} - f}_{L^2(P_X)}^2$, where
      $F_{\rho_\theta} = \frac1M \sum_\ell a_\ell\,\varphi_{z_\ell}$.
    uses: [def:particle-measure, def:population-risk]
    check:
      - python: langevin.particle_risk_is_the_risk_of_the_particle_measure
        scope: up to 5 particles on 4 hidden points, and inputs of uneven weight

  - id: def:particle-gibbs
    kind: definition
    source: definitions, paragraph 124
    title: The $M$-particle Gibbs measure
    statement: |
      $\pi_M = Z_M^{-1} e^{-M L(\rho_\theta)/\beta}\,\mu_U^{\otimes M}$, where $Z_M$ makes the mass
      one. Its Lebesgue density is proportional to $e^{-MJ/\beta}$, with
      $J(\theta) = L(\rho_\theta) + \frac1M \sum_\ell U(\theta_\ell)$. It is invariant under the
      noisy gradient descent of $M$ particles, in continuous time.
    uses: [def:reference-measure, def:particle-risk]
    note: >-
      The text does not say that time is continuous. Steps of size $\eta$ leave a free amplitude with
      the larger variance $\beta/(\lambda(1 - \eta\lambda/2))$, as the last check shows.
    check:
      - python: langevin.gibbs_measure_has_mass_one
        scope: &small up to 3 particles on 2 hidden points and 2 inputs, with bounded parameters
      - python: langevin.gibbs_measure_has_no_flux
        scope: >-
          the density, and invariance only as a flux of 0, for up to 3 tanh particles and 3 inputs,
          bounded parameters and a rippled quadratic V
      - scope: one amplitude whose feature is 0, in discrete time
        for: {eta: '(0, 2/lam)'}
        let: {v: beta/(lam*(1 - eta*lam/2))}
        claim: (1 - eta*lam)**2*v + 2*beta*eta == v > beta/lam

  - id: def:particle-free-energy
    kind: definition
    source: definitions, paragraph 125
    title: The $M$-particle free energy
    statement: |
      For $\mu \in \cP(\Theta^M)$, put $\cF^M(\mu) = M \int L(\rho_\theta)\,\mu(d\theta) + \beta
      \KL(\mu \| \mu_U^{\otimes M})$. The form $M \int J\,d\mu + \beta \Ent(\mu)$ is this
      less $M \beta \log Z_U$.
    uses: [def:reference-measure, def:particle-risk, def:particle-gibbs]
    check:
      - python: langevin.gibbs_measure_has_the_least_free_energy
        scope: &independent up to 3 independent particles with normal amplitudes, on 2 hidden points
      - python: langevin.entropy_form_differs_by_the_reference_normalizer
        scope: *independent
      - python: langevin.entropy_form_differs_by_the_gibbs_normalizer
        scope: *independent
        known: >-
          The prose calls the dropped constant $-\beta \log Z_{\pi_M}$, and never defines that symbol.
          If the paper uses the entropy form, as it does for $\cF$, then neither normalizer of $\pi_M$
          fits, and the constant is $-M \beta \log Z_U$.

  - id: def:product-law
    kind: definition
    source: definitions, paragraph 126
    title: Product law
    statement: |
      $\rho^{\otimes M}$ is the law of $M$ independent particles, each of law $\rho$. Static chaos
      compares $\pi_M$ with $\rho^{*\otimes M}$.
    check:
      - python: langevin.product_law_tensorizes
        scope: *small
      - python: langevin.chaos_bounds_the_partition_function
        scope: only a comparison of the two free energies, for up to 3 particles on 2 hidden points

  - id: def:ergodicity
    kind: definition
    source: definitions, paragraph 127
    title: Ergodicity (E)
    statement: |
      Laws $(\mu_t)_{t \ge 0}$ on $\Theta^M$ are \emph{ergodic to} $\pi$ if $\mu_t \to \pi$ in
      total variation, and $\int \frac1M \sum_\ell a_\ell^2\,d\mu_t$ is bounded in $t$. The laws of
      the noisy gradient descent of $M$ particles are ergodic to $\pi_M$.
    uses: [def:particle-gibbs]
    check:
      - python: langevin.amplitudes_are_ergodic
        scope: >-
          up to 3 amplitudes with a normal initial law, up to time 10/lambda; not the motion of the
          hidden points, which stay fixed

  - id: def:empirical-particle-gibbs
    kind: definition
    source: definitions, paragraph 128
    title: The empirical $M$-particle Gibbs measure
    statement: |
      For a sample, $\pi_M \propto e^{-M L_N(\rho_\theta)/\beta}\,\mu_U^{\otimes M}$. It is
      invariant under the noisy gradient descent of $J_N$, and is the measure of
      \ref{def:particle-gibbs} for the empirical feature, the uniform law on the indices and the
      target $y$.
    uses: [def:finite-objective, def:empirical-feature, def:uniform-index-law, def:particle-gibbs]
    proof_uses: [lem:empirical-as-population]
    note: >-
      Time is continuous here too. The last clause is checked at \ref{lem:empirical-as-population}.
    check:
      - python: langevin.empirical_gibbs_measure_has_no_flux
        scope: >-
          the density, and invariance only as a flux of 0, for up to 3 tanh particles and 3 inputs;
          not the last clause

  - id: lem:empirical-as-population
    kind: lemma
    number: '271'
    title: Empirical objects as population objects
    statement: |
      Take the empirical feature, the uniform law on the indices and the target $y$. The population
      risk, and the objects built from it, are then the empirical ones.
    tags: [external, reconstructed]
    uses: [def:population-risk, def:empirical-risk, def:empirical-feature, def:uniform-index-law]
    check:
      - python: langevin.empirical_objects_are_population_objects
        scope: the risk, the free energy, its slope and Z_2, on up to 4 samples with a repeat

  - id: def:C-g
    kind: definition
    source: definitions, paragraph 129
    title: The constant $C_g$
    statement: |
      For a constant $C$, put
      \[ C_g = \frac1{2\beta} \Bigl(\frac{\Ymax^2}{\lambda^2} + \frac\beta\lambda\Bigr) + \log 2 +
         4 e^{2CB} \exp\Bigl(\frac\beta{2\lambda} \Bigl(2C + \frac{\Ymax}\beta\Bigr)^2\Bigr). \]
      Because $A_N \le \Ymax^2/\lambda^2 + \beta/\lambda$, it bounds the constant $C_g^N$ of
      \ref{thm:sample-constant} for every sample.
    uses: [def:amplitude-bound, thm:sample-constant]
    proof_uses: [def:reference-measure]
    define:
      C_g(C, Y, lam, beta): >-
        (Y**2/lam**2 + beta/lam)/(2*beta) + log(2)
        + 4*exp(2*C*B_amp(Y, lam, beta))*exp(beta/(2*lam)*(2*C + Y/beta)**2)
    note: >-
      Neither $C$ nor $C_g^N$ is given, so the bound on $C_g^N$ cannot be checked. What is checked is
      the bound on $A_N$, read as $\int a^2\,d\rho_N^*$, and that the terms of $C_g$ are moments of
      normal amplitudes.
    check:
      - python: langevin.second_moment_depends_on_the_labels_only_through_their_bound
        scope: the bound on A_N, for up to 4 hidden points and samples; not the bound on C_g^N
      - scope: the terms of the constant, with bounded parameters; not the bound on C_g^N
        for: {C: '[0, 1]', Y: '[0, 1]', lam: '[1/2, 4]', beta: '[1/2, 4]'}
        let:
          second: Integral(a**2*amplitude_density(a, Y/lam, beta/lam), (a, -inf, inf))
          exponential: >-
            Integral(exp((2*C + Y/beta)*a)*amplitude_density(a, 0, beta/lam), (a, -inf, inf))
        claim: >-
          C_g(C, Y, lam, beta)
          == second/(2*beta) + log(2) + 4*exp(2*C*B_amp(Y, lam, beta))*exponential

  - id: thm:sample-constant
    kind: theorem
    number: '550'
    title: An estimate with a constant that depends on the sample
    statement: |
      An estimate whose statement is lost. Its constant $C_g^N$ depends on the sample through a
      quantity $A_N$, which fits $\int a^2\,d\rho_N^*$.
    tags: [external, reconstructed]
    uses: [def:empirical-minimizer]
    unchecked: The text cites this theorem without stating it.
