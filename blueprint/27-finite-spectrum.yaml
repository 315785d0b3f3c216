chapter: The spectrum of the limit kernel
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
    proof_uses: [lem:weyl]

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
