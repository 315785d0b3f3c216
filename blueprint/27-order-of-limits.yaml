chapter: The order of the limits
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

  - id: thm:operator-convergence
    kind: theorem
    number: '712'
    source: kernel limit, paragraph 67
    title: Convergence in operator norm
    statement: |
      If $0 < \alpha < 1$, then $\norm{K^{(L)} - K^{(\infty)}} \to 0$ as $L \to \infty$.
    uses: [def:finite-kernel, def:limit-kernel]
    proof_uses: [thm:operator-rate]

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
