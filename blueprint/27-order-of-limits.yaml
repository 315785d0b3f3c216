chapter: The order of the limits
variables:
  alpha: '(0, inf)'
  lam: '(0, inf)'
  x: '[-1, 1]'
define:
  # (K + lam) g = f becomes g'' = omega**2 g away from the jumps of f. For sgn, g is odd.
  frequency_of(alpha, lam): 1/sqrt(lam*ell_alpha(alpha))
  solution_for_x(omega, lam, y): sinh(omega*y)/(lam*omega*cosh(omega))
  solution_for_sign(omega, lam, y): cosh(omega*(1 - y))/(lam*cosh(omega))
  kl_bound(alpha, lam, beta): lam/beta/2*ell_alpha(alpha)
statements:
  - id: thm:operator-rate
    kind: theorem
    number: '711'
    source: kernel limit, paragraph 66
    title: The rate in operator norm
    statement: |
      Let $0 < \alpha < 1$ and $L \ge 2$, and put $\varepsilon_L = \norm{K^{(L)} - K^{(\infty)}}$,
      the operator norm on $L^2(P_X)$. Then
      \[ \varepsilon_L \le \sup_{x, x' \in [-1, 1]} |K^{(L)}(x, x') - K^{(\infty)}(x, x')| \le
         C_\alpha L^{-\min(1, 2\alpha)}. \]
    uses: [def:finite-kernel, def:limit-kernel, def:rate-constant]
    proof_uses:
      [rem:sign-kernel, thm:kernel-rate, thm:kernel-uniform-rate, lem:ae-bounds-operator]
    check:
      - python: order_of_limits.operator_rate
        scope: >-
          by the Galerkin method: L up to 8 with a grid for the supremum, and L = 2**24 without the
          middle term
      - python: order_of_limits.kernel_is_the_defined_one
        scope: only that the kernels of the Galerkin model are the defined ones, for L up to 8

  - id: thm:operator-convergence
    kind: theorem
    number: '712'
    source: kernel limit, paragraph 67
    title: Convergence in operator norm
    statement: |
      If $0 < \alpha < 1$, then $\norm{K^{(L)} - K^{(\infty)}} \to 0$ as $L \to \infty$.
    uses: [def:finite-kernel, def:limit-kernel]
    proof_uses: [thm:operator-rate]
    check:
      - python: order_of_limits.gap_vanishes
        scope: L = 2**24 against the bound of 711, by the Galerkin method

  - id: thm:Q-converges
    kind: theorem
    number: '713'
    source: kernel limit, paragraph 68
    title: $Q^{(L)}_\lambda$ converges
    statement: |
      If $0 < \alpha < 1$, $\lambda > 0$ and $f \in L^2(P_X)$, then
      $Q^{(L)}_\lambda(f) \to Q^{(\infty)}_\lambda(f)$ as $L \to \infty$.
    uses: [def:quadratic-form, def:finite-kernel, def:limit-kernel]
    proof_uses: [thm:operator-convergence, thm:Q-lipschitz, thm:Q-continuous]
    check:
      - python: order_of_limits.form_converges
        scope: &converges >-
          the limit in L for polynomial targets, at L = 2**24 against the bounds of 711 and 740, by
          the Galerkin method

  - id: thm:Q-limit-on-H1
    kind: theorem
    number: '714'
    source: kernel limit, paragraph 69
    title: The limit of $Q^{(\infty)}_\lambda$ on $H^1$
    statement: |
      If $\alpha > 0$ and $f \in H^1(-1, 1)$, then
      $Q^{(\infty)}_\lambda(f) \to \norm{f}_{\cH_\infty}^2$ as $\lambda \downarrow 0$.
    uses: [def:quadratic-form, def:sign-representer]
    proof_uses: [thm:range-is-H1, thm:limit-norm, lem:Q-limit]
    check:
      - python: order_of_limits.form_tends_to_norm
        scope: &range the limit in lambda for polynomials in the range of K, by the Galerkin method
      - scope: a closed form of Q for f(x) = x; the limit is left to be read from it
        let:
          omega: frequency_of(alpha, lam)
          Q: Integral(y*solution_for_x(omega, lam, y), (y, -1, 1))/2
        claim:
          - >-
            Integral(K_inf(alpha, x, y)*solution_for_x(omega, lam, y), (y, -1, 1))/2
            + lam*solution_for_x(omega, lam, x) == x
          - Q == ell_alpha(alpha)*(1 - tanh(omega)/omega)

  - id: thm:Q-diverges-off-H1
    kind: theorem
    number: '715'
    source: kernel limit, paragraph 70
    title: $Q^{(\infty)}_\lambda$ diverges off $H^1$
    statement: |
      If $\alpha > 0$ and $f \in L^2(P_X)$ is not in $H^1(-1, 1)$, then
      $Q^{(\infty)}_\lambda(f) \to \infty$ as $\lambda \downarrow 0$.
    uses: [def:quadratic-form, def:limit-kernel]
    proof_uses: [thm:range-is-H1, lem:Q-diverges]
    check:
      - python: order_of_limits.form_diverges_at_a_jump
        scope: &jump >-
          the divergence for piecewise polynomials with a jump, through a lower bound on Q; no
          continuous f outside H1
      - scope: a closed form of Q for f(x) = sgn x, which is of order lambda**(-1/2)
        for: {x: '(0, 1]'}
        let:
          omega: frequency_of(alpha, lam)
          Q: Integral(solution_for_sign(omega, lam, y), (y, 0, 1))
        claim:
          - >-
            Integral((K_inf(alpha, x, y) - K_inf(alpha, x, -y))*solution_for_sign(omega, lam, y), (y, 0, 1))/2
            + lam*solution_for_sign(omega, lam, x) == 1
          - Q == tanh(omega)*sqrt(ell_alpha(alpha)/lam)

  - id: lem:Q-below-limit-norm
    kind: lemma
    number: '716'
    source: kernel limit, paragraph 71
    title: $Q^{(\infty)}_\lambda$ is below the norm
    statement: |
      If $\alpha > 0$, $\lambda > 0$ and $f \in H^1(-1, 1)$, then $Q^{(\infty)}_\lambda(f) \le
      \norm{S_\varpi^\dagger f}_{L^2(\varpi)}^2 = \norm{f}_{\cH_\infty}^2$.
    uses: [def:quadratic-form, def:sign-representer]
    proof_uses: [thm:limit-norm, lem:Q-below-representer]
    check:
      - python: order_of_limits.form_below_norm
        scope: &continuous >-
          Q of the limit kernel falls with lambda and is below the norm, for continuous piecewise
          polynomials, by the Galerkin method

  - id: thm:bounded-iff-H1
    kind: theorem
    number: '717'
    source: kernel limit, paragraph 72
    title: The iterated limit is finite exactly on $H^1$
    statement: |
      Let $0 < \alpha < 1$ and $f \in L^2(P_X)$. The function $\lambda \mapsto \lim_{L \to \infty}
      Q^{(L)}_\lambda(f) = Q^{(\infty)}_\lambda(f)$ does not increase. It is bounded on
      $(0, \infty)$ if and only if $f$ has a representative in $H^1(-1, 1)$.
    tags: [reconstructed]
    uses: [def:quadratic-form, def:finite-kernel, def:limit-kernel]
    proof_uses:
      [thm:Q-converges, thm:Q-limit-on-H1, thm:Q-diverges-off-H1, lem:Q-below-limit-norm,
       lem:Q-monotone]
    check:
      - python: order_of_limits.form_converges
        scope: *converges
      - python: order_of_limits.form_below_norm
        scope: *continuous
      - python: order_of_limits.form_diverges_at_a_jump
        scope: *jump

  - id: thm:iterated-limit
    kind: theorem
    number: '718'
    source: kernel limit, paragraph 74
    title: The value of the iterated limit
    statement: |
      Let $0 < \alpha < 1$ and $f \in L^2(P_X)$. Then
      $\lim_{\lambda \downarrow 0} \lim_{L \to \infty} Q^{(L)}_\lambda(f)$ is
      $\norm{f}_{\cH_\infty}^2$ if $f \in H^1(-1, 1)$, and $+\infty$ if not.
    uses: [def:quadratic-form, def:finite-kernel, def:sign-representer]
    proof_uses: [thm:Q-converges, thm:Q-limit-on-H1, thm:Q-diverges-off-H1]
    check:
      - python: order_of_limits.form_converges
        scope: *converges
      - python: order_of_limits.form_tends_to_norm
        scope: *range
      - python: order_of_limits.form_diverges_at_a_jump
        scope: *jump

  - id: cor:free-energy-on-H1
    kind: corollary
    number: '720'
    source: kernel limit, paragraph 75
    title: The free energy for large $L$
    statement: |
      Let $0 < \alpha < 1$, $\lambda, \beta > 0$ and $f \in H^1(-1, 1)$. For $L \ge 2$, let
      $\rho_L^*$ minimize the free energy with $\nu_0 = \nu_0^{(L)}$. Then
      \[ \limsup_{L \to \infty} \cF(\rho_L^*) \le \frac\lambda2 Q^{(\infty)}_\lambda(f) \le
         \frac\lambda2 \norm{f}_{\cH_\infty}^2. \]
    tags: [reconstructed]
    uses: [def:free-energy, def:finite-kernel, def:sign-representer, def:quadratic-form]
    proof_uses: [thm:operator-convergence, lem:Q-below-limit-norm, cor:asymptotic-energy]
    note: >-
      The bound can fail at a finite $L$, so it is checked with an error term from 711 and 740
      that vanishes in the limit.
    check:
      - python: order_of_limits.free_energy_bound
        scope: &nodes affine targets at L = 2**24, on 4 inputs and a hidden law lumped into 5 points
      - python: order_of_limits.form_below_norm
        scope: *continuous

  - id: cor:kl-on-H1
    kind: corollary
    number: '721'
    source: kernel limit, paragraph 77
    title: The hidden marginal for large $L$
    statement: |
      In the setting of \ref{cor:free-energy-on-H1}, with $\kappa = \lambda/\beta$, $\limsup_L
      \KL(\nu_L^* \| \nu_0^{(L)}) \le \frac\kappa2 \norm{f}_{\cH_\infty}^2$. The bound depends on
      $\lambda$ and $\beta$ only through $\kappa$.
    uses: [cor:free-energy-on-H1, def:hidden-marginal]
    proof_uses: [lem:Q-below-limit-norm, cor:asymptotic-kl]
    check:
      - python: order_of_limits.hidden_marginal_bound
        scope: *nodes
      - scope: the remark on lambda and beta, for f(x) = x
        for: {beta: '(0, inf)', t: '(0, inf)'}
        let:
          omega: frequency_of(alpha, lam)
          Q: Integral(y*solution_for_x(omega, lam, y), (y, -1, 1))/2
        claim:
          - kl_bound(alpha, t*lam, t*beta) == kl_bound(alpha, lam, beta)
          # The bound of 761, which this one replaces by its limit as lambda -> 0.
          - lam*Q/(2*beta) == kl_bound(alpha, lam, beta)*(1 - tanh(omega)/omega)
      - known: >-
          The prose says that the bound does not depend on lambda or beta, but kappa is their ratio.
          It depends on them only through that ratio.
        for: {beta: '(0, inf)'}
        claim: kl_bound(alpha, lam, beta) == kl_bound(alpha, 1, 1)

  - id: cor:amplitude-on-H1
    kind: corollary
    number: '722'
    source: kernel limit, paragraph 78
    title: The amplitude for large $L$
    statement: |
      In the setting of \ref{cor:free-energy-on-H1},
      $\limsup_L \norm{m_L^*}_{L^2(\nu_L^*)}^2 \le \norm{f}_{\cH_\infty}^2$. So the bounds of
      \ref{thm:bounds-under-R} hold in the limit, with $H^1$ in the place of (R).
    uses: [cor:free-energy-on-H1, def:mean-amplitude]
    proof_uses: [lem:Q-below-limit-norm, cor:asymptotic-amplitude]
    check:
      - python: order_of_limits.amplitude_bound
        scope: >-
          affine targets at L = 2**24, on 4 inputs and a hidden law lumped into 5 points; not the
          other bounds of 397
