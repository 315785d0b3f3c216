chapter: Measures and free energy
statements:
  - id: def:population-risk
    kind: definition
    source: definitions, paragraph 19
    title: Population risk
    statement: |
      Given a target $f \in L^2(P_X)$, and $\rho \in \cP(\Theta)$ with $\int |a|\,d\rho < \infty$,
      the \emph{population risk} is $L(\rho) = \frac12 \norm{F_\rho - f}_{L^2(P_X)}^2$.
    uses: [def:realization]

  - id: def:empirical-risk
    kind: definition
    source: definitions, paragraph 20
    title: Empirical risk
    statement: |
      Given a sample $(x_i, y_i)_{i \le N}$, and $\rho \in \cP(\Theta)$ with
      $\int |a|\,d\rho < \infty$, the \emph{empirical risk} is
      $L_N(\rho) = \frac1{2N} \sum_i (F_\rho(x_i) - y_i)^2$.
    uses: [def:realization]

  - id: def:reference-measure
    kind: definition
    source: definitions, paragraph 21
    title: Gibbs reference measure
    statement: |
      Let $\lambda, \beta > 0$, $\nu_0 = Z_0^{-1} e^{-V/\beta}\,dz$ and
      $U(a, z) = \frac\lambda2 a^2 + V(z)$. The \emph{reference measure} is
      $\mu_U = Z_U^{-1} e^{-U/\beta}\,d\theta = \cN(0, \beta/\lambda) \otimes \nu_0$. The last form
      serves for any $\nu_0 \in \cP(Z)$.

  - id: def:free-energy-domain
    kind: definition
    source: definitions, paragraph 22
    title: Domain of the free energy
    statement: |
      $\cD$ is the set of $\rho \in \cP(\Theta)$ with $\KL(\rho \| \mu_U) < \infty$. A member may
      have $\int V\,d\rho = \infty$.
    uses: [def:reference-measure]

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

  - id: lem:entropy-form
    kind: lemma
    number: '183'
    title: Entropy form of the relative entropy
    statement: |
      If $\rho$ has a density and $\int U\,d\rho < \infty$, then
      $\beta \KL(\rho \| \mu_U) = \int U\,d\rho + \beta \Ent(\rho) + \beta \log Z_U$.
    tags: [external, reconstructed]
    uses: [def:reference-measure]

  - id: def:empirical-free-energy
    kind: definition
    source: definitions, paragraph 24
    title: Empirical free energy
    statement: |
      The \emph{empirical free energy} has $L_N$ in the place of $L$:
      $\cF_N(\rho) = L_N(\rho) + \beta \KL(\rho \| \mu_U)$.
    uses: [def:empirical-risk, def:free-energy]

  - id: def:gibbs-measure
    kind: definition
    source: definitions, paragraph 25
    title: Gibbs measure of a potential
    statement: |
      Let $\mu$ be a measure on $\Theta$, $W \colon \Theta \to \R$ and $\beta > 0$, with
      $Z_W = \int e^{-W/\beta}\,d\mu$ finite. The \emph{Gibbs measure} of $W$ is
      $\hat\mu_W = Z_W^{-1} e^{-W/\beta}\,\mu$.

  - id: def:amplitude-kernel
    kind: definition
    source: definitions, paragraph 26
    title: Conditional amplitude kernel
    statement: |
      For measurable $s \colon Z \to \R$ and $\lambda, \beta > 0$, the kernel $\kappa_s(z, da)$ is
      the normal law with mean $-s(z)/\lambda$ and variance $\beta/\lambda$.
