chapter: Samples and complexity
statements:
  - id: def:labelled-risk
    kind: definition
    source: definitions, paragraph 46
    title: Risk with labels
    statement: |
      If $(X, Y)$ has the law $Q$ on $\cX \times \R$, put
      $\tilde L(\rho) = \frac12 \E (F_\rho(X) - Y)^2$.
    uses: [def:realization]
    check:
      - python: samples.labelled_risk_adds_the_noise
        scope: &atoms laws on up to 4 atoms, up to 3 hidden points, samples of up to 5

  - id: def:random-risk
    kind: definition
    source: definitions, paragraph 47
    title: The empirical risk as a random functional
    statement: |
      $L_N(\rho) = \frac1{2N} \sum_i (F_\rho(x_i) - y_i)^2$, seen as a function of the sample
      $\omega = (x_i, y_i)_{i \le N}$.
    uses: [def:empirical-risk]
    check:
      - python: samples.empirical_risk_is_unbiased
        scope: *atoms

  - id: def:sample-free-energy
    kind: definition
    source: definitions, paragraph 48
    title: Free energy of a sample
    statement: |
      For a sample $\omega$, put $\cF_N(\rho) = L_N(\rho) + \beta \KL(\rho \| \mu_U)$, with no
      additive constant.
    uses: [def:reference-measure, def:random-risk]
    check:
      - python: samples.sample_free_energy_has_no_constant
        scope: *atoms

  - id: def:sample-law
    kind: definition
    source: definitions, paragraph 49
    title: Law of the sample
    statement: |
      The sample is $N$ independent draws from $Q$, so that its law on $(\cX \times \R)^N$ is
      $Q^{\otimes N}$.
    check:
      - python: samples.draws_are_independent
        scope: *atoms

  - id: def:regression-function
    kind: definition
    source: definitions, paragraph 50
    title: Regression function
    statement: |
      A measurable $f \colon \cX \to \R$ is a \emph{regression function} of $Q$, written
      $f = \E[Y \mid X]$, if $\E[(Y - f(X))\,g(X)] = 0$ for all bounded measurable $g$.
    check:
      - python: samples.regression_residual_is_orthogonal
        scope: *atoms

  - id: def:empirical-residual
    kind: definition
    source: definitions, paragraph 52
    title: Empirical residual of a measure
    statement: |
      On a sample, $\rho \in \cP(\Theta)$ leaves the residual $r_{N,\rho} \in \R^N$ with entries
      $F_\rho(x_i) - y_i$.
    uses: [def:realization]
    check:
      - python: samples.residual_is_the_slope_of_the_risk_in_the_labels
        scope: *atoms

  - id: def:labelled-free-energy
    kind: definition
    source: definitions, paragraph 53
    title: Free energy with labels
    statement: |
      Put $\tilde{\cF}(\rho) = \tilde L(\rho) + \beta \KL(\rho \| \mu_U)$. When the target is the
      regression function, $\tilde{\cF} - \cF$ is constant, so the two have the same minimizer.
    uses: [def:free-energy, def:labelled-risk, def:regression-function]
    check:
      - python: samples.labelled_free_energy_adds_a_constant
        scope: *atoms

  - id: def:square-loss
    kind: definition
    source: definitions, paragraph 86
    title: Square loss
    statement: |
      The loss of a function $F$ is $\ell_F(x, y) = \frac12 (F(x) - y)^2$. Thus
      $\tilde L(\rho) = P \ell_{F_\rho}$ and $L_N(\rho) = P_N \ell_{F_\rho}$.
    uses: [def:labelled-risk, def:random-risk, def:means]
    check:
      - python: samples.risks_are_means_of_the_loss
        scope: *atoms

  - id: def:means
    kind: definition
    source: definitions, paragraph 87
    title: Sample and population means
    statement: |
      For $g \colon \cX \times \R \to \R$, write $P_N g = \frac1N \sum_i g(x_i, y_i)$ and
      $P g = \E\,g(X, Y)$.
    uses: [def:sample-law]
    check:
      - python: samples.sample_mean_is_unbiased
        scope: *atoms

  - id: def:empirical-process
    kind: definition
    source: definitions, paragraph 88
    title: Centred empirical process
    statement: |
      $(P_N - P) g$ stands for $P_N g - P g$.
    uses: [def:means]
    check:
      - python: samples.empirical_process_has_the_covariance_over_n
        scope: *atoms
