chapter: Measures and free energy
variables: {lam: '(0, inf)', beta: '(0, inf)', a: real}
statements:
  - id: def:population-risk
    kind: definition
    source: definitions, paragraph 19
    title: Population risk
    statement: |
      Given a target $f \in L^2(P_X)$, and $\rho \in \cP(\Theta)$ with $\int |a|\,d\rho < \infty$,
      the \emph{population risk} is $L(\rho) = \frac12 \norm{F_\rho - f}_{L^2(P_X)}^2$.
    uses: [def:realization]
    note: The text omits that the amplitude is integrable, here and in the empirical risk.
    check:
      - python: free_energy.risk_expands_through_the_kernel
        scope: &atoms finitely many atoms of uneven mass, on a few hidden points and inputs

  - id: def:empirical-risk
    kind: definition
    source: definitions, paragraph 20
    title: Empirical risk
    statement: |
      Given a sample $(x_i, y_i)_{i \le N}$, and $\rho \in \cP(\Theta)$ with
      $\int |a|\,d\rho < \infty$, the \emph{empirical risk} is
      $L_N(\rho) = \frac1{2N} \sum_i (F_\rho(x_i) - y_i)^2$.
    uses: [def:realization]
    check:
      - python: free_energy.empirical_risk_is_risk_plus_noise
        scope: &sample up to 9 samples, with repeated inputs and noisy labels

  - id: def:reference-measure
    kind: definition
    source: definitions, paragraph 21
    title: Gibbs reference measure
    statement: |
      Let $\lambda, \beta > 0$, $\nu_0 = Z_0^{-1} e^{-V/\beta}\,dz$ and
      $U(a, z) = \frac\lambda2 a^2 + V(z)$. The \emph{reference measure} is
      $\mu_U = Z_U^{-1} e^{-U/\beta}\,d\theta = \cN(0, \beta/\lambda) \otimes \nu_0$. The last form
      serves for any $\nu_0 \in \cP(Z)$.
    define:
      amplitude_density(a, mean, variance): exp(-(a - mean)**2/(2*variance))/sqrt(2*pi*variance)
    check:
      for: {V: real, Z_0: '(0, inf)'}
      let:
        Z_U: Z_0*Integral(exp(-lam*t**2/(2*beta)), (t, -inf, inf))
      claim: >-
        exp(-(lam*a**2/2 + V)/beta)/Z_U == amplitude_density(a, 0, beta/lam)*exp(-V/beta)/Z_0

  - id: def:free-energy-domain
    kind: definition
    source: definitions, paragraph 22
    title: Domain of the free energy
    statement: |
      $\cD$ is the set of $\rho \in \cP(\Theta)$ with $\KL(\rho \| \mu_U) < \infty$. A member may
      have $\int V\,d\rho = \infty$.
    uses: [def:reference-measure]
    note: >-
      The example is $\rho = \mu_U$ with $Z = [e, \infty)$ and $V = \beta \log(z \log^2 z)$. In
      $t = \log z$ its hidden law is $dt/t^2$, of mass 1, and the integral of $V$ is unbounded.
    check:
      scope: one member for which the integral of V is infinite; not which measures are members
      for: {T: '[1, inf)'}
      claim:
        - Integral(exp(t - beta*(t + 2*log(t))/beta), (t, 1, T)) == 1 - 1/T
        - Integral(beta*(t + 2*log(t))/t**2, (t, 1, T)) >= beta*log(T)

  - id: def:free-energy
    kind: definition
    source: definitions, paragraph 23
    title: Free energy
    statement: |
      The \emph{free energy} of $\rho \in \cD$ is $\cF(\rho) = L(\rho) + \beta \KL(\rho \| \mu_U)$.
      With $\Ent(\rho) = \int \rho \log \rho$, and provided that $\int U\,d\rho < \infty$,
      \[ \cF(\rho) = L(\rho) + \int U\,d\rho + \beta \Ent(\rho) + \beta \log Z_U. \]
    uses: [def:population-risk, def:reference-measure, def:free-energy-domain]
    proof_uses: [lem:entropy-form]
    check:
      - python: free_energy.entropy_form
        scope: &normal normal amplitudes on up to 4 hidden points, with bounded parameters
      - python: free_energy.entropy_form_as_printed
        scope: *normal
        known: >-
          The prose ends the entropy form with $-\beta \log Z_U$. The sign must be $+$: it is the
          paper's free energy, $\cF - \beta \log Z_U$, that has the minus.

  - id: lem:entropy-form
    kind: lemma
    number: '183'
    title: Entropy form of the relative entropy
    statement: |
      If $\rho$ has a density and $\int U\,d\rho < \infty$, then
      $\beta \KL(\rho \| \mu_U) = \int U\,d\rho + \beta \Ent(\rho) + \beta \log Z_U$.
    tags: [external, reconstructed]
    uses: [def:reference-measure]
    check:
      scope: the integrands, at a point where the density is p; not that their integrals exist
      for: {V: real, Z_0: '(0, inf)', p: '(0, inf)'}
      let:
        reference: amplitude_density(a, 0, beta/lam)*exp(-V/beta)/Z_0
        Z_U: Z_0*sqrt(2*pi*beta/lam)
      claim: beta*log(p/reference) == lam*a**2/2 + V + beta*log(p) + beta*log(Z_U)

  - id: def:empirical-free-energy
    kind: definition
    source: definitions, paragraph 24
    title: Empirical free energy
    statement: |
      The \emph{empirical free energy} has $L_N$ in the place of $L$:
      $\cF_N(\rho) = L_N(\rho) + \beta \KL(\rho \| \mu_U)$.
    uses: [def:empirical-risk, def:free-energy]
    check:
      - python: free_energy.empirical_free_energy_is_free_energy_plus_noise
        scope: *sample

  - id: def:gibbs-measure
    kind: definition
    source: definitions, paragraph 25
    title: Gibbs measure of a potential
    statement: |
      Let $\mu \ne 0$ be a measure on $\Theta$, $W \colon \Theta \to \R$ and $\beta > 0$, with
      $Z_W = \int e^{-W/\beta}\,d\mu$ finite. The \emph{Gibbs measure} of $W$ is
      $\hat\mu_W = Z_W^{-1} e^{-W/\beta}\,\mu$.
    check:
      - python: free_energy.gibbs_variational_principle
        scope: &points measures on up to 5 points

  - id: def:amplitude-kernel
    kind: definition
    source: definitions, paragraph 26
    title: Conditional amplitude kernel
    statement: |
      For measurable $s \colon Z \to \R$ and $\lambda, \beta > 0$, the kernel $\kappa_s(z, da)$ is
      the normal law with mean $-s(z)/\lambda$ and variance $\beta/\lambda$.
    note: It is checked as the Gibbs measure of $a\,s(z)$ over the amplitude of $\mu_U$.
    proof_uses: [def:reference-measure, def:gibbs-measure]
    check:
      for: {s: real}
      let:
        partition: Integral(exp(-t*s/beta)*amplitude_density(t, 0, beta/lam), (t, -inf, inf))
      claim: >-
        exp(-a*s/beta)*amplitude_density(a, 0, beta/lam)/partition
        == amplitude_density(a, -s/lam, beta/lam)
