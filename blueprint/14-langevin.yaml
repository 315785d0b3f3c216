chapter: Langevin dynamics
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

  - id: def:particle-risk
    kind: definition
    source: definitions, paragraph 123
    title: Particle risk
    statement: |
      The risk of particles $\theta \in \Theta^M$ is
      $L(\rho_\theta) = \frac12 \norm{F_{\rho_\theta} - f}_{L^2(P_X)}^2$, where
      $F_{\rho_\theta} = \frac1M \sum_\ell a_\ell\,\varphi_{z_\ell}$.
    uses: [def:particle-measure, def:population-risk]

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

  - id: def:particle-free-energy
    kind: definition
    source: definitions, paragraph 125
    title: The $M$-particle free energy
    statement: |
      For $\mu \in \cP(\Theta^M)$, put $\cF^M(\mu) = M \int L(\rho_\theta)\,\mu(d\theta) + \beta
      \KL(\mu \| \mu_U^{\otimes M})$. The form with the entropy of $\mu$ differs from it by a
      constant.
    uses: [def:reference-measure, def:particle-risk]

  - id: def:product-law
    kind: definition
    source: definitions, paragraph 126
    title: Product law
    statement: |
      $\rho^{\otimes M}$ is the law of $M$ independent particles, each of law $\rho$. Static chaos
      compares $\pi_M$ with $\rho^{*\otimes M}$.

  - id: def:ergodicity
    kind: definition
    source: definitions, paragraph 127
    title: Ergodicity (E)
    statement: |
      Laws $(\mu_t)_{t \ge 0}$ on $\Theta^M$ are \emph{ergodic to} $\pi$ if $\mu_t \to \pi$ in
      total variation, and $\int \frac1M \sum_\ell a_\ell^2\,d\mu_t$ is bounded in $t$. The laws of
      the noisy gradient descent of $M$ particles are ergodic to $\pi_M$.
    uses: [def:particle-gibbs]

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

  - id: lem:empirical-as-population
    kind: lemma
    number: '271'
    title: Empirical objects as population objects
    statement: |
      Take the empirical feature, the uniform law on the indices and the target $y$. The population
      risk, and the objects built from it, are then the empirical ones.
    tags: [external, reconstructed]
    uses: [def:population-risk, def:empirical-risk, def:empirical-feature, def:uniform-index-law]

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

  - id: thm:sample-constant
    kind: theorem
    number: '550'
    title: An estimate with a constant that depends on the sample
    statement: |
      An estimate whose statement is lost. Its constant $C_g^N$ depends on the sample through a
      quantity $A_N$, which fits $\int a^2\,d\rho_N^*$.
    tags: [external, reconstructed]
    uses: [def:empirical-minimizer]
