chapter: Resolvents and the Tikhonov problem
statements:
  - id: def:min-max
    kind: definition
    title: Min-max values
    statement: |
      Let $A$ be a bounded operator on a real Hilbert space $H$, and $0 \le k < \dim H$. Then
      $\mu_k(A)$ is the supremum, over subspaces of dimension $k + 1$, of the least value of
      $\ip{Ag}{g}$ on their unit vectors.
    tags: [reconstructed]
    check:
      - python: perturbation.min_max_is_the_best_subspace
        scope: &matrices matrices up to size 4

  - id: lem:weyl
    kind: lemma
    number: '693'
    source: kernel limit, paragraph 48
    title: Weyl's inequality
    statement: |
      Bounded operators $A$ and $B$ on a real Hilbert space $H$ have
      $|\mu_k(A) - \mu_k(B)| \le \norm{A - B}$ for $0 \le k < \dim H$.
    uses: [def:min-max]
    note: >-
      The prose says all $k \ge 0$. For $k \ge \dim H$ the supremum is over no subspace, and the
      inequality holds only if both values are then read as one number, such as $0$.
    check:
      - {python: perturbation.weyl, scope: *matrices}

  - id: lem:kernel-integral-form
    kind: lemma
    number: '753'
    source: kernel limit, paragraph 109
    title: The integral form of $K_\nu$
    statement: |
      For $g \in L^2(P_X)$ and almost every $x$,
      $(K_\nu g)(x) = \int k_\nu(x, x')\,g(x')\,P_X(dx')$. Also $|k_\nu| \le 1$.
    uses: [def:kernel-operator]
    check:
      - python: perturbation.kernel_integral_form
        scope: &finite up to 4 inputs and 4 hidden points, with uneven weights and any rank

  - id: lem:sup-bounds-operator
    kind: lemma
    number: '754'
    source: kernel limit, paragraph 110
    title: A uniform bound on the kernel bounds the operator
    statement: |
      Take two features, each with a hidden law, over the same $P_X$. If their kernels have
      $|k_\nu - k_{\nu'}| \le \varepsilon$ everywhere, then
      $\norm{K_\nu - K_{\nu'}} \le \varepsilon$. In the setting of \ref{thm:kernel-rate},
      $\norm{K^{(L)} - K^{(\infty)}} \le \sup |K^{(L)} - K^{(\infty)}| \le C_\alpha L^{-\min(1,
      2\alpha)}$.
    uses: [def:kernel-operator, def:finite-kernel, def:limit-kernel, def:rate-constant]
    proof_uses: [thm:kernel-rate, lem:kernel-integral-form]
    check:
      - {python: perturbation.kernel_bounds_operator, scope: *finite}
      - python: perturbation.scalar_kernel_is_an_instance
        scope: only that the tanh kernel is an instance, on 2 inputs and 2 hidden points
      - python: order_of_limits.operator_rate
        scope: the last sentence, by the Galerkin method, with a grid for the supremum
      - known: >-
          The prose ends by bounding the supremum by epsilon_L, which 711 defines as the operator
          norm. The supremum is the larger of the two. It holds with C_alpha L**-min(1, 2 alpha)
          for epsilon_L.
        python: perturbation.operator_gap_bounds_kernel
        scope: L up to 8, by the Galerkin method

  - id: lem:ae-bounds-operator
    kind: lemma
    number: '710'
    source: kernel limit, paragraph 65
    title: An almost-everywhere bound is enough
    statement: |
      Take two features, each with a hidden law, over the same $P_X$. If
      $|k_\nu(x, x') - k_{\nu'}(x, x')| \le \varepsilon$ for almost every $x$ and almost every
      $x'$, then $\norm{K_\nu - K_{\nu'}} \le \varepsilon$.
    uses: [def:kernel-operator]
    proof_uses: [lem:sup-bounds-operator]
    check:
      - python: perturbation.null_inputs_do_not_count
        scope: up to 4 inputs, one of them of mass 0, and up to 4 hidden points

  - id: lem:resolvent-contractions
    kind: lemma
    number: '197'
    title: Two contractions
    statement: |
      If $K \ge 0$ is bounded and $\lambda > 0$, then $\lambda (K + \lambda)^{-1}$ and
      $K (K + \lambda)^{-1}$ have norm at most $1$.
    tags: [external, reconstructed]
    check:
      - {python: perturbation.two_contractions, scope: *matrices}

  - id: lem:resolvent-vanishes
    kind: lemma
    number: '723'
    source: kernel limit, paragraph 79
    title: $\lambda (K + \lambda)^{-1}$ vanishes on the closure of the range
    statement: |
      Let $K \ge 0$ be a bounded operator on a Hilbert space, and let $x$ lie in the closure of its
      range. Then $\lambda (K + \lambda)^{-1} x \to 0$ as $\lambda \downarrow 0$.
    proof_uses: [lem:resolvent-contractions]
    check:
      - {python: perturbation.resolvent_vanishes_on_the_range, scope: *finite}
      - python: perturbation.resolvent_vanishes_on_the_closure
        scope: a diagonal network on all natural numbers, with geometric weights and power targets

  - id: lem:resolvent-identity
    kind: lemma
    number: '737'
    source: kernel limit, paragraph 93
    title: The resolvent identity
    statement: |
      Let $\lambda$ be real, and let bounded operators have $R_1 (A_1 + \lambda) = \mathrm{id}$ and
      $(A_2 + \lambda) R_2 = \mathrm{id}$. Then $R_1 - R_2 = R_1 (A_2 - A_1) R_2$.
    check:
      - python: perturbation.resolvent_identity

  - id: lem:resolvent-lipschitz
    kind: lemma
    number: '738'
    source: kernel limit, paragraph 94
    title: The difference of two resolvents
    statement: |
      In the setting of \ref{lem:resolvent-identity}, let $\lambda > 0$ and
      $\norm{R_1}, \norm{R_2} \le 1/\lambda$. Then $\norm{R_1 - R_2} \le \norm{R_1} \norm{A_1 -
      A_2} \norm{R_2} \le \norm{A_1 - A_2}/\lambda^2$.
    uses: [lem:resolvent-identity]
    check:
      - python: perturbation.resolvent_is_lipschitz
        scope: &accretive matrices up to size 3 whose symmetric part is positive semidefinite

  - id: lem:form-lipschitz
    kind: lemma
    number: '739'
    source: kernel limit, paragraph 95
    title: The difference of two quadratic forms
    statement: |
      In the setting of \ref{lem:resolvent-lipschitz}, every $f$ has
      $|\ip{f}{R_1 f} - \ip{f}{R_2 f}| \le \norm{A_1 - A_2} \norm{f}^2/\lambda^2$.
    uses: [lem:resolvent-lipschitz]
    check:
      - {python: perturbation.form_is_lipschitz, scope: *accretive}

  - id: thm:Q-lipschitz
    kind: theorem
    number: '740'
    source: kernel limit, paragraph 96
    title: $Q_\lambda$ is Lipschitz in the kernel operator
    statement: |
      Take two features, each with a hidden law, over the same $P_X$. For $\lambda > 0$ and
      $f \in L^2(P_X)$, $|Q^\nu_\lambda(f) - Q^{\nu'}_\lambda(f)| \le \norm{K_\nu - K_{\nu'}}
      \norm{f}^2/\lambda^2$. In particular, $|Q^{(L)}_\lambda(f) - Q^{(\infty)}_\lambda(f)| \le
      \varepsilon_L \norm{f}^2/\lambda^2$ whenever
      $\norm{K^{(L)} - K^{(\infty)}} \le \varepsilon_L$.
    uses: [def:quadratic-form, def:finite-kernel, def:limit-kernel]
    proof_uses:
      [lem:resolvent-identity, lem:resolvent-lipschitz, lem:form-lipschitz, def:rate-constant]
    check:
      - {python: perturbation.quadratic_form_is_lipschitz, scope: *finite}
      - python: order_of_limits.form_converges
        scope: polynomial targets at L = 2**24, with the bound of 711 for epsilon_L

  - id: thm:transform-lipschitz
    kind: theorem
    number: '741'
    source: kernel limit, paragraph 97
    title: The transform is Lipschitz in the kernel operator
    statement: |
      For $\lambda > 0$, $f \in L^2(P_X)$ and $\nu, \nu' \in \cP(Z)$, $\sup_z |R_{\lambda,\nu} f(z)
      - R_{\lambda,\nu'} f(z)| \le \norm{K_\nu - K_{\nu'}} \norm{f}/\lambda^2$. For
      $\nu = \nu_0^{(L)}$ the same bound holds with $K^{(\infty)}$ in the place of $K_{\nu'}$, and
      $S^* (K^{(\infty)} + \lambda)^{-1} f$ in the place of $R_{\lambda,\nu'} f$. Here $S^*$ is
      still the analysis map of the tanh feature: no law on $Z$ has the kernel $K^{(\infty)}$.
    uses: [def:ridgelet-transform, def:finite-kernel, def:limit-kernel]
    proof_uses: [lem:resolvent-lipschitz]
    check:
      - {python: perturbation.transform_is_lipschitz, scope: *finite}
      - python: perturbation.transform_nears_that_of_the_limit_kernel
        scope: &polynomials polynomial targets and L up to 8, by the Galerkin method
      - scope: the reason why no law on Z has the limit kernel
        for: {alpha: '(0, inf)', w: real, b: real, x: '[-1, 1]'}
        claim: g_w(w, b, x, x) < K_inf(alpha, x, x)
      - known: >-
          The prose takes for nu' a limit law with kernel K^(inf), and there is none on Z. The
          natural candidate, the sign network at t = b/w, breaks the bound. It holds for the tanh
          analysis map applied to the resolvent of K^(inf).
        python: perturbation.transform_nears_that_of_the_sign_network
        scope: *polynomials

  - id: thm:Q-continuous
    kind: theorem
    number: '742'
    source: kernel limit, paragraph 98
    title: $Q_\lambda$ is continuous in the kernel operator
    statement: |
      If $\norm{K_{\nu_L} - K_{\nu'}} \to 0$ along a filter, then
      $Q^{\nu_L}_\lambda(f) \to Q^{\nu'}_\lambda(f)$ along it, for all $\lambda > 0$ and
      $f \in L^2(P_X)$.
    uses: [def:quadratic-form]
    proof_uses: [thm:Q-lipschitz]
    check:
      - python: perturbation.quadratic_form_is_continuous
        scope: segments between two networks of up to 3 points, and lambda in [1/10, 10]
