chapter: The spectrum of the limit kernel
variables:
  alpha: '(0, inf)'
statements:
  - id: lem:limit-min-max
    kind: lemma
    number: '694'
    source: kernel limit, paragraph 49
    title: The min-max values of $K^{(\infty)}$
    statement: |
      For $\alpha > 0$ and $k \ge 0$, the $k$-th min-max value of $K^{(\infty)}$ on $L^2(P_X)$ is
      $c_\alpha/\varkappa_{(k)}^2$.
    uses: [def:min-max, def:frequencies]
    proof_uses: [thm:interlacing, thm:no-other-eigenpairs]
    check:
      - python: finite_spectrum.limit_eigenvalues
        scope: the first eight values, by the Galerkin method

  - id: thm:eigenvalue-perturbation
    kind: theorem
    number: '695'
    source: kernel limit, paragraph 50
    title: The eigenvalues at finite $L$
    statement: |
      Let $\alpha > 0$ and $L > 1$. If $\norm{K^{(L)} - K^{(\infty)}} \le \varepsilon_L$ on
      $L^2(P_X)$, then $|\mu_k(K^{(L)}) - \mu_k(K^{(\infty)})| \le \varepsilon_L$ for all
      $k \ge 0$.
    uses: [def:min-max, def:limit-kernel, def:finite-kernel]
    proof_uses: [lem:weyl, def:rate-constant]
    check:
      - python: finite_spectrum.eigenvalues_move_little
        scope: >-
          alpha < 1, by the Galerkin method: eight values for L up to 8, and four at L = 2**24 with
          the bound of 711 for epsilon_L

  - id: thm:eigenvalue-window
    kind: theorem
    number: '696'
    source: kernel limit, paragraph 51
    title: The window of $k^{-2}$ decay
    statement: |
      Let $\varepsilon_L > 0$ bound $|\mu_k(K^{(L)}) - \mu_k(K^{(\infty)})|$ for all $k$. An
      integer $k \ge 1$ is at most $\lfloor \sqrt{2c_\alpha/(\pi^2 \varepsilon_L)} \rfloor - 1$ if
      and only if $\varepsilon_L \le 2c_\alpha/(\pi^2 (k + 1)^2)$, and then
      \[ \frac{2c_\alpha}{\pi^2 (k + 1)^2} \le \mu_k(K^{(L)}) \le \frac{6c_\alpha}{\pi^2 k^2}. \]
    uses: [def:min-max, def:limit-kernel, def:finite-kernel]
    proof_uses: [thm:eigenvalue-decay, lem:limit-min-max, thm:eigenvalue-perturbation]
    check:
      # A bound epsilon that leaves k in the window is a share of the largest one allowed.
      - for: {k: 'int [1, inf)', share: '(0, 1]', shift: '[-1, 1]'}
        let:
          unit: c_alpha(alpha)/pi**2
          mu_L: eigenvalue(alpha, k) + shift*share*2*unit/(k + 1)**2
        claim: 2*unit/(k + 1)**2 <= mu_L <= 6*unit/k**2
      - for: &window {k: 'int [1, inf)', epsilon: '(0, inf)'}
        let: &largest {k_max: floor(sqrt(2*c_alpha(alpha)/(pi**2*epsilon))) - 1}
        assume: k <= k_max
        claim: epsilon <= 2*c_alpha(alpha)/(pi**2*(k + 1)**2)
      - for: *window
        let: *largest
        assume: epsilon <= 2*c_alpha(alpha)/(pi**2*(k + 1)**2)
        claim: k <= k_max
