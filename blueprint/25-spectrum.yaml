chapter: The spectrum of the limit kernel
statements:
  - id: thm:injective-on-continuous
    kind: theorem
    number: '687'
    source: kernel limit, paragraph 42
    title: Injectivity on continuous functions
    statement: |
      Let $\alpha > 0$. If $g \in C[-1, 1]$ and $K^{(\infty)} g = 0$ on $[-1, 1]$, then $g = 0$.
      Indeed $(Tg)'' = 2g$, so that $(K^{(\infty)} g)'' = -c_\alpha g$.
    uses: [def:limit-kernel]
    proof_uses: [def:distance-operator]

  - id: thm:eigenfunction-equation
    kind: theorem
    number: '688'
    source: kernel limit, paragraph 43
    title: The equation of an eigenfunction
    statement: |
      Let $\alpha > 0$ and $\mu > 0$. If $g \in C[-1, 1]$ has $K^{(\infty)} g = \mu g$, then $g$ is
      twice differentiable on $(-1, 1)$, with $\mu g'' = -c_\alpha g$.
    uses: [def:limit-kernel]
    proof_uses: [def:distance-operator]

  - id: lem:boundary-value-problem
    kind: lemma
    number: '689'
    source: kernel limit, paragraph 44
    title: The boundary value problem
    statement: |
      Let $\varkappa > 0$, and let $g \in C^1[-1, 1]$ solve $g'' = -\varkappa^2 g$ on $(-1, 1)$
      with $g'(\pm1) = \mp\frac\alpha2 (g(1) + g(-1))$. Then
      $g = A \sin \varkappa x + B \cos \varkappa x$, where $A \cos \varkappa = 0$ and
      $B (\varkappa \sin \varkappa - \alpha \cos \varkappa) = 0$.

  - id: thm:no-other-eigenpairs
    kind: theorem
    number: '690'
    source: kernel limit, paragraph 45
    title: There are no other eigenpairs
    statement: |
      Let $\alpha > 0$ and $\mu > 0$, and let a nonzero $g \in C[-1, 1]$ have
      $K^{(\infty)} g = \mu g$. Then $\mu = c_\alpha/\varkappa^2$ with $\varkappa > 0$, and either
      $\cos \varkappa = 0$ and $g$ is a multiple of $\sin \varkappa x$, or
      $\varkappa \tan \varkappa = \alpha$ and $g$ is a multiple of $\cos \varkappa x$. So every
      eigenvalue is simple.
    uses: [def:limit-kernel]
    proof_uses:
      [thm:odd-eigenfunctions, thm:even-eigenfunctions, thm:eigenfunction-equation,
       lem:boundary-value-problem]

  - id: thm:positive-form
    kind: theorem
    number: '691'
    source: kernel limit, paragraph 46
    title: The quadratic form is nonnegative
    statement: |
      For $\alpha > 0$ and $g \in L^1(P_X)$,
      \[ \iint K^{(\infty)}(x, x')\,g(x)\,g(x')\,P_X(dx)\,P_X(dx') = \int (S_\varpi^* g)^2\,d\varpi
         \ge 0. \]
    uses: [def:limit-kernel, def:sign-network]
    proof_uses: [rem:sign-kernel]

  - id: thm:trace
    kind: theorem
    number: '692'
    source: kernel limit, paragraph 47
    title: The trace is one
    statement: |
      For $\alpha > 0$, $\sum_k \mu_k = \operatorname{Tr} K^{(\infty)} = 1$. The odd frequencies
      give $\sum_j ((j + \frac12)\pi)^{-2} = \frac12$, and the even ones
      $\sum_j (\varkappa^e_j)^{-2} = \frac1\alpha + \frac12$; the trace is $c_\alpha$ times their
      sum.
    uses: [def:frequencies]
    proof_uses: [thm:no-other-eigenpairs]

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

  - id: thm:injective
    kind: theorem
    number: '724'
    source: kernel limit, paragraph 80
    title: Injectivity on $L^2$
    statement: |
      For $\alpha > 0$, the only $r \in L^2(P_X)$ with $K^{(\infty)} r = 0$ is $r = 0$.
    uses: [def:limit-kernel]
    proof_uses: [lem:sign-analysis, thm:kernel-factorization]

  - id: thm:dense-range
    kind: theorem
    number: '725'
    source: kernel limit, paragraph 81
    title: The range is dense
    statement: |
      For $\alpha > 0$, the closure of the range of $K^{(\infty)}$ is
      $(\ker K^{(\infty)})^\perp = L^2(P_X)$.
    uses: [def:limit-kernel]
    proof_uses: [thm:injective]
