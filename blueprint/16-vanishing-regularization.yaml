chapter: The minimizer
variables: {B: '[0, inf)', u: '[0, inf)', kappa_0: '(0, inf)', kappa: '(0, kappa_0]'}
define:
  # A bound on the norm of m* in L2(nu_0), since w is at least exp(-kappa_0*u**2/2).
  base_amplitude_bound(u, kappa_0): u/sqrt(exp(-kappa_0*u**2/2))
statements:
  - id: def:uniform-amplitude-bound
    kind: definition
    source: definitions, paragraph 133
    title: Uniform bound on the amplitude (S$_\infty$)
    statement: |
      A family of pairs $(\lambda, \beta)$, such as those with $\lambda \le \lambda_0$ and
      $\kappa \le \kappa_0$, satisfies (S$_\infty$) if one finite $B_\infty$ bounds
      $|m^*_{\lambda,\beta}(z)|$ for all its members and all $z$. Here $m^*_{\lambda,\beta}$ is the
      conditional mean amplitude of the minimizer.
    uses: [def:mean-amplitude, def:free-energy]
    note: >-
      This is a hypothesis. The check shows that under (R) a finite $Z$ meets it, with
      $B_\infty = \norm{u^\dagger} e^{\kappa_0 \norm{u^\dagger}^2/4} / \min \sqrt{\nu_0}$.
    check:
      - python: vanishing_regularization.finite_models_have_a_uniform_bound
        scope: only an example, with up to 4 inputs and hidden points, and λ and β from 0.1 to 10

  - id: def:coefficient-density
    kind: definition
    source: definitions, paragraph 134
    title: Density of the coefficient measure
    statement: |
      $v = w\,m^*$ is bounded, hence in $L^2(\nu_0)$, and $\Pi\rho^* = m^* \nu^* = v\,\nu_0$.
    uses: [def:coefficient-measure, def:population-coefficient, def:hidden-density]
    check:
      - python: vanishing_regularization.coefficient_measure_has_density_v
        scope: up to 3 inputs and hidden points, λ and β from 1/4 to 4, solved on a grid of amplitudes

  - id: def:base-measure-term
    kind: definition
    source: definitions, paragraph 135
    title: The term $\Xi$
    statement: |
      $\Xi = \norm{(w - 1)\,m^*}_{L^2(\nu_0)}$. It is all that the learned hidden law adds to the
      rate.
    uses: [def:population-coefficient, def:coefficient-density, def:hidden-density]
    note: The rate is not in the text. We check $\norm{m^* - R_{\lambda,\nu_0} f} \le \Xi$.
    check:
      - python: vanishing_regularization.base_measure_term_bounds_the_drift
        scope: >-
          the inferred bound, on up to 4 inputs and hidden points; not the rate, which is not in the
          text

  - id: def:C1
    kind: definition
    source: definitions, paragraph 138
    title: The constant $C_1$
    statement: |
      $C_1 = \frac12 \bigl(B_\infty^2 e^{\kappa_0 B_\infty^2/2} +
      \norm{u^\dagger}^2\bigr)\,e^{\kappa_0 \norm{u^\dagger}^2/4}\,\norm{u^\dagger}$.
    uses: [def:uniform-amplitude-bound, def:base-measure-term, def:canonical-transform]
    note: >-
      The theorem that uses it is not in the text. We infer $\Xi \le C_1 \kappa$ for
      $\kappa \le \kappa_0$, as the product of bounds on $|w - 1|$ and on $\norm{m^*}_{L^2(\nu_0)}$.
    proof_uses: [def:C1-prime]
    define:
      C1_drift(B, u, kappa_0): (B**2*exp(kappa_0*B**2/2) + u**2)*exp(kappa_0*u**2/4)*u/2
    check:
      - python: vanishing_regularization.base_measure_term_is_within_C1
        scope: &inferred the inferred bound at κ = κ_0, on up to 4 inputs and hidden points
      - scope: &step a scalar step of the inferred bound
        claim: C1_drift(B, u, kappa_0) == C1_prime(B, u, kappa_0)*base_amplitude_bound(u, kappa_0)

  - id: def:C1-prime
    kind: definition
    source: definitions, paragraph 139
    title: The constant $C_1'$
    statement: |
      $C_1' = \frac12 \bigl(B_\infty^2 e^{\kappa_0 B_\infty^2/2} + \norm{u^\dagger}^2\bigr)$.
    uses: [def:uniform-amplitude-bound, def:canonical-transform, def:hidden-density]
    note: >-
      The theorem that uses it is not in the text. We infer $|w - 1| \le C_1' \kappa$ for
      $\kappa \le \kappa_0$, since $w$ and $1$ lie between $e^{-\kappa \norm{u^\dagger}^2/2}$ and
      $e^{\kappa B_\infty^2/2}$.
    define:
      C1_prime(B, u, kappa_0): (B**2*exp(kappa_0*B**2/2) + u**2)/2
    check:
      - python: vanishing_regularization.density_is_within_C1_prime
        scope: *inferred
      - scope: *step
        claim:
          - exp(kappa*B**2/2) - exp(-kappa*u**2/2) <= C1_prime(B, u, kappa_0)*kappa
          - Limit((exp(k*B**2/2) - exp(-k*u**2/2))/k, (k, 0)) == C1_prime(B, u, 0)

  - id: def:C2
    kind: definition
    source: definitions, paragraph 140
    title: The constant $C_2$
    statement: |
      With $\zeta = \frac{\kappa_0}2 \norm{u^\dagger}^2$,
      \[ C_2 = \norm{u^\dagger}^3 e^{\zeta/2} \max\Bigl\{\frac{e^\zeta}8 \exp\Bigl(\frac{e^\zeta
         \norm{u^\dagger}^2}{8\beta_0}\Bigr),\ \frac12\Bigr\}. \]
    uses: [def:base-measure-term, def:canonical-transform]
    note: >-
      The theorem that uses it is not in the text. We infer $\Xi \le C_2 \max(\kappa, 1/\beta)$ for
      $\kappa \le \kappa_0$ and $\beta \ge \beta_0$, without (S$_\infty$). It comes from
      $\kappa m^{*2}/2 \le x = e^\zeta \norm{u^\dagger}^2/(8\beta)$, so that
      $-\zeta \le w - 1 \le x e^x$.
    define:
      C2_drift(u, kappa_0, beta_0): >-
        u**3*exp(kappa_0*u**2/4)
        *max(exp(kappa_0*u**2/2)/8*exp(exp(kappa_0*u**2/2)*u**2/(8*beta_0)), 1/2)
      tilt_bound(u, kappa_0, beta): exp(kappa_0*u**2/2)*u**2/(8*beta)
    check:
      - python: vanishing_regularization.base_measure_term_is_within_C2
        scope: the inferred bound at κ = κ_0 and β = β_0, on up to 4 inputs and hidden points
      - scope: *step
        for: {beta_0: '(0, inf)'}
        let:
          x: tilt_bound(u, kappa_0, beta_0)
          zeta: kappa_0*u**2/2
        claim: >-
          C2_drift(u, kappa_0, beta_0)
          == max(x*exp(x)*beta_0, zeta/kappa_0)*base_amplitude_bound(u, kappa_0)

  - id: def:vanishing-regularization
    kind: definition
    source: definitions, paragraph 148
    title: Vanishing regularization
    statement: |
      Assume (A1), (A3), (A5) and (R), with $f \in L^2(P_X)$ and $\nu_0$ held fixed. Let
      $\lambda_n \to 0$ and $\kappa_n = \lambda_n/\beta_n \to 0$. The minimizer $\rho_n^*$ at
      $(\lambda_n, \beta_n)$ has the hidden marginal $\nu_n^*$, the mean amplitude $m_n^*$ and the
      coefficient measure $\gamma_n = m_n^* \nu_n^*$. Put $\gamma_\infty = u_0^\dagger \nu_0$.
    uses:
      [def:hidden-marginal, def:mean-amplitude, def:coefficient-measure, def:free-energy,
       def:representability, def:canonical-transform]
    proof_uses: [def:C1]
    note: The theorem on this setting is not in the text. We check that $\gamma_n \to \gamma_\infty$.
    check:
      - python: vanishing_regularization.coefficient_measures_converge
        scope: >-
          the inferred limit, with an explicit error term for λ and κ from 1e-6 to 1, on finite
          models with any feature; not (A1), (A3) or (A5)
