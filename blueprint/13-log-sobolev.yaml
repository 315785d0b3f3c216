chapter: Langevin dynamics
variables:
  lam: '(0, inf)'
  lam_z: '(0, inf)'
  beta: '(0, inf)'
  R: '[0, inf)'
  c: '[0, inf)'
  a: real
  s: real
statements:
  - id: def:proximal-gibbs
    kind: definition
    source: definitions, paragraph 102
    title: Proximal Gibbs measure
    statement: |
      For $\rho \in \cD$, let $s_\rho = S^* r_\rho$, which is bounded by $c_\rho = \norm{r_\rho}$,
      and let $W_\rho(a, z) = a\,s_\rho(z) + U(a, z)$. Then
      $Z_\rho = \int e^{-W_\rho/\beta}\,d\theta$ is finite, and the \emph{proximal Gibbs measure}
      is
      \[ \hat\mu_\rho = Z_\rho^{-1} e^{-W_\rho/\beta}\,d\theta = \frac{Z_U}{Z_\rho}\,e^{-a
         s_\rho(z)/\beta}\,\mu_U. \]
    uses: [def:analysis-map, def:reference-measure, def:gibbs-measure, def:residual]
    proof_uses: [def:amplitude-kernel]
    check:
      - &forms
        scope: that the two forms agree at each point; not the bound on s, nor that Z_rho is finite
        for: {V: real, Z_0: '(0, inf)', Z_rho: '(0, inf)'}
        let:
          W: a*s + lam*a**2/2 + V
          Z_U: Z_0*sqrt(2*pi*beta/lam)
          mu_U: amplitude_density(a, 0, beta/lam)*exp(-V/beta)/Z_0
        claim: exp(-W/beta)/Z_rho == Z_U/Z_rho*exp(-a*s/beta)*mu_U
      - <<: *forms
        claim: exp(-W/beta)/Z_rho == exp(-a*s/beta)*mu_U/Z_rho
        known: >-
          The prose has $Z_\rho^{-1}$ in front of both forms, so that the second has mass $1/Z_U$.
          Its factor must be $Z_U/Z_\rho$.
      - scope: that Z_rho is finite, through the integral over a at one hidden point
        for: {s: '[-c, c]'}
        claim: >-
          Integral(exp(-(t*s + lam*t**2/2)/beta), (t, -inf, inf))
          <= sqrt(2*pi*beta/lam)*exp(c**2/(2*lam*beta))
      - python: log_sobolev.proximal_measure_minimizes_the_linearized_energy
        scope: up to 4 hidden points and inputs of uneven weight, with bounded parameters
      - python: log_sobolev.proximal_measure_integrates_by_parts
        scope: a tanh feature with one hidden coordinate and up to 2 inputs, with bounded parameters

  - id: def:log-sobolev
    kind: definition
    source: definitions, paragraph 103
    title: Log-Sobolev inequality
    statement: |
      Let $\alpha > 0$. A probability measure $\mu$ on $\R^d$ satisfies $\LSI(\alpha)$ if every
      compactly supported $C^1$ function $g$ has
      \[ \int g^2 \log g^2\,d\mu - \int g^2\,d\mu \cdot \log \int g^2\,d\mu \le \frac2\alpha \int
         |\nabla g|^2\,d\mu. \]
      Asking this only of $C^\infty$ functions gives the same notion.
    tags: [reconstructed]
    note: Test functions can refute the inequality, and never establish it.
    check:
      - python: log_sobolev.normal_law_attains_its_constant
        scope: >-
          normal laws on the line, and exponentials, which are limits of test functions; not that
          smooth ones suffice
      - python: log_sobolev.bumps_obey_the_normal_inequality
        scope: normal laws on the line, and quartic bumps; not that smooth ones suffice

  - id: def:smooth-density
    kind: definition
    source: definitions, paragraph 105
    title: Smooth density
    statement: |
      $\rho$ has a \emph{smooth density} against $\mu$ if $\rho = p\mu$, where $p$ is positive and
      $C^1$, and $\nabla \log p \in L^2(\rho)$.
    proof_uses: [def:reference-measure]
    note: Against the standard normal law, every normal law has one, and Cauchy's law has none.
    check:
      - scope: only an example, the normal laws on the line
        for: {m: real, v: '(0, inf)'}
        claim:
          - >-
            Derivative(log(amplitude_density(a, m, v)/amplitude_density(a, 0, 1)), a)
            == a - (a - m)/v
          - >-
            Integral((t - (t - m)/v)**2*amplitude_density(t, m, v), (t, -inf, inf))
            == m**2 + (v - 1)**2/v
      - scope: only a counterexample, Cauchy's law
        for: {T: '[0, inf)'}
        claim:
          - Derivative(log(1/(pi*(1 + a**2))/amplitude_density(a, 0, 1)), a) == a - 2*a/(1 + a**2)
          - T/pi - 5/4 <= Integral((t - 2*t/(1 + t**2))**2/(pi*(1 + t**2)), (t, 0, T)) <= T/pi

  - id: def:fisher-information
    kind: definition
    source: definitions, paragraph 106
    title: Relative Fisher information
    statement: |
      If $\rho$ has the smooth density $p$ against $\mu$, put
      $I(\rho | \mu) = \int |\nabla \log p|^2\,d\rho$.
    uses: [def:smooth-density]
    check:
      - python: log_sobolev.fisher_information_of_normal_laws
        scope: &line normal laws on the line, with bounded parameters

  - id: def:log-sobolev-kl
    kind: definition
    source: definitions, paragraph 107
    title: The KL form of the log-Sobolev inequality
    statement: |
      A probability measure $\mu$ satisfies the \emph{KL form} of $\LSI(\alpha)$ if
      $\KL(\rho \| \mu) \le I(\rho | \mu)/(2\alpha)$ for each probability measure $\rho$ with a
      smooth density and finite $\KL(\rho \| \mu)$. It is $\LSI(\alpha)$ at
      $g = \sqrt{d\rho/d\mu}$.
    tags: [reconstructed]
    uses: [def:log-sobolev, def:smooth-density, def:fisher-information]
    check:
      - python: log_sobolev.kl_form_is_the_inequality_at_the_root_of_the_density
        scope: *line
      - python: log_sobolev.normal_laws_obey_the_kl_form
        scope: *line

  - id: def:shear
    kind: definition
    source: definitions, paragraph 109
    title: Shear
    statement: |
      For $s \colon Z \to \R$ and $\lambda > 0$, the \emph{shear}
      $T_s(a, z) = (a + s(z)/\lambda, z)$ is a bijection of $\Theta$. Its inverse subtracts
      $s(z)/\lambda$.
    uses: [def:amplitude-kernel]
    define:
      shear(a, s, lam): a + s/lam
    note: It is also checked to turn the kernel $\kappa_s$ into the amplitude law of $\mu_U$.
    check:
      claim:
        - shear(a - s/lam, s, lam) == a
        - shear(a, s, lam) - s/lam == a
        - amplitude_density(shear(a, s, lam), 0, beta/lam) == amplitude_density(a, -s/lam, beta/lam)

  - id: def:euclidean-parameters
    kind: definition
    source: definitions, paragraph 110
    title: The Euclidean parameter space
    statement: |
      $\Theta = \R \times Z$ carries the norm with $|\theta|^2 = a^2 + |z|^2$, and measures on
      $\Theta$ are read as measures on this Euclidean space.
    check:
      - python: log_sobolev.length_ignores_rotations_that_mix_a_and_z
        scope: >-
          only that the norm ignores rotations, for up to 3 hidden coordinates; not the reading of
          measures

  - id: def:fisher-on-parameters
    kind: definition
    source: definitions, paragraph 111
    title: Fisher information on $\Theta$
    statement: |
      For measures on $\Theta$, $I(\rho | \mu)$ is taken with the Euclidean gradient
      $(\partial_a, \nabla_z)$.
    uses: [def:fisher-information, def:euclidean-parameters]
    check:
      - python: log_sobolev.fisher_information_sees_both_coordinates
        scope: >-
          one hidden coordinate, and normal laws with the same principal axes and bounded
          parameters; no z of higher dimension

  - id: def:log-sobolev-on-parameters
    kind: definition
    source: definitions, paragraph 112
    title: The log-Sobolev inequality on $\Theta$
    statement: |
      A probability measure on $\Theta$ satisfies $\LSI(\alpha)$ if it does so for the Euclidean
      structure of \ref{def:euclidean-parameters}.
    uses: [def:log-sobolev, def:euclidean-parameters]
    note: It is checked on $\mu_U$, whose best constant is $\min\{\lambda, \lambda_z\}/\beta$.
    check:
      - python: log_sobolev.reference_measure_attains_its_constant
        scope: >-
          only an example, mu_U under Gaussian confinement in one hidden coordinate, with
          exponential test functions

  - id: def:log-sobolev-kl-on-parameters
    kind: definition
    source: definitions, paragraph 113
    title: The KL form on $\Theta$
    statement: |
      A probability measure $\mu$ on $\Theta$ satisfies the KL form of $\LSI(\alpha)$ if
      $\KL(\rho \| \mu) \le I(\rho | \mu)/(2\alpha)$ for each $\rho \in \cP(\Theta)$ with a smooth
      density and finite $\KL(\rho \| \mu)$.
    uses: [def:log-sobolev-kl, def:euclidean-parameters, def:fisher-on-parameters]
    check:
      - python: log_sobolev.reference_measure_obeys_the_kl_form
        scope: >-
          only an example, mu_U under Gaussian confinement in one hidden coordinate, against normal
          laws

  - id: def:gaussian-confinement
    kind: definition
    source: definitions, paragraph 114
    title: Gaussian confinement (A8)
    statement: |
      The potential is $V(z) = \frac{\lambda_z}2 |z|^2$, with $\lambda_z > 0$. Then
      $\nu_0 = \cN(0, (\beta/\lambda_z) I)$.
    uses: [def:reference-measure]
    note: In the check, $r = |z|$ in dimension $d$, and $Z_0$ is a product over the coordinates.
    define:
      confinement(r, lam_z): lam_z*r**2/2
    check:
      - for: {r: '[0, inf)', d: 'int [1, inf)'}
        let:
          Z_0: Integral(exp(-confinement(t, lam_z)/beta), (t, -inf, inf))**d
          variance: beta/lam_z
        claim: >-
          exp(-confinement(r, lam_z)/beta)/Z_0 == exp(-r**2/(2*variance))/sqrt(2*pi*variance)**d
      - for: {z: real}
        claim: >-
          exp(-confinement(z, lam_z)/beta)
          == amplitude_density(z, 0, beta/lam_z)/amplitude_density(0, 0, beta/lam_z)

  - id: def:log-sobolev-constant
    kind: definition
    source: definitions, paragraph 115
    title: The log-Sobolev constant $\alpha(c)$
    statement: |
      For $c \ge 0$, put
      \[ \alpha(c) = \frac{\min\{\lambda,\ \lambda_z e^{-c^2/(2\lambda\beta)}\}}{\beta\,(1 +
         \sqrt{R_X^2 + 1}\,c/\lambda)^2}. \]
      It does not increase with $c$, and $\hat\mu_\rho$ satisfies $\LSI(\alpha(c_\rho))$.
    uses:
      [def:lipschitz-feature, def:proximal-gibbs, def:log-sobolev-on-parameters,
       def:gaussian-confinement]
    proof_uses: [def:shear]
    define:
      lsi_alpha(c, lam, lam_z, beta, R): >-
        min(lam, lam_z*exp(-c**2/(2*lam*beta)))/(beta*(1 + sqrt(R**2 + 1)*c/lam)**2)
    note: >-
      The second check rebuilds the constant. After the shear the measure is a product, whose hidden
      factor is $\nu_0$ times a weight between 1 and the integral there. The shear itself stretches
      lengths by at most $1 + \sqrt{R_X^2 + 1}\,c/\lambda$.
    check:
      - scope: that the constant does not increase; not the log-Sobolev inequality
        for: {larger: '[c, inf)'}
        claim: lsi_alpha(larger, lam, lam_z, beta, R) <= lsi_alpha(c, lam, lam_z, beta, R)
      - scope: the formula, from the steps of a proof; not the log-Sobolev inequality
        let:
          weight: Integral(exp(-t*c/beta)*amplitude_density(t, 0, beta/lam), (t, -inf, inf))
          stretch: shear(1, sqrt(R**2 + 1)*c, lam)
        claim: lsi_alpha(c, lam, lam_z, beta, R) == min(lam/beta, lam_z/beta/weight)/stretch**2
      - python: log_sobolev.constant_bounds_the_covariance
        scope: one input, bounded parameters, and test functions that are nearly constant
      - python: log_sobolev.constant_survives_two_wells
        scope: one input, a large weight decay, and a smooth step between two wells

  - id: def:energy-level-constant
    kind: definition
    source: definitions, paragraph 116
    title: The constants at an energy level
    statement: |
      For $E \ge 0$, put $c_E = \sqrt{2E}$ and
      \[ \alpha_E = \alpha(c_E) = \frac{\min\{\lambda,\ \lambda_z
         e^{-E/(\lambda\beta)}\}}{\beta\,(1 + \sqrt{R_X^2 + 1}\,\sqrt{2E}/\lambda)^2}. \]
    tags: [reconstructed]
    uses: [def:free-energy, def:log-sobolev-constant]
    define:
      residual_level(E): sqrt(2*E)
      level_alpha(E, lam, lam_z, beta, R): lsi_alpha(residual_level(E), lam, lam_z, beta, R)
    note: >-
      A measure with free energy at most $E$ has $c_\rho \le c_E$, and so the constant $\alpha_E$.
    check:
      - for: {E: '[0, inf)'}
        claim: &closed-form >-
          level_alpha(E, lam, lam_z, beta, R)
          == min(lam, lam_z*exp(-E/(lam*beta)))/(beta*(1 + sqrt(R**2 + 1)*sqrt(2*E)/lam)**2)
      - for: {E: real}
        claim: *closed-form
        known: >-
          The prose lets $E$ be any real number, but the root needs $E \ge 0$. Nothing is lost, as the
          free energy is never negative.
      - for: {KL: '[0, inf)'}
        claim:
          - c <= residual_level(c**2/2 + beta*KL)
          - c == residual_level(c**2/2)
