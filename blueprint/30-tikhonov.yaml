chapter: Resolvents and the Tikhonov problem
statements:
  - id: def:quadratic-form
    kind: definition
    title: The form $Q_\lambda$ and the Tikhonov functional
    statement: |
      For $\lambda > 0$, put $Q^\nu_\lambda(f) = \ip{f}{(K_\nu + \lambda)^{-1} f}$; with $K^{(L)}$
      or $K^{(\infty)}$ it is written $Q^{(L)}_\lambda$ or $Q^{(\infty)}_\lambda$. The
      \emph{Tikhonov functional} on $L^2(\nu)$ is
      $J_\lambda(u) = \frac12 \norm{S_\nu u - f}^2 + \frac\lambda2 \norm{u}^2$.
    tags: [reconstructed]
    uses: [def:synthesis-operator, def:resolvent]
    check:
      - python: tikhonov.form_is_a_conjugate
        scope: a side identity, that Q is a convex conjugate, on up to 4 inputs and hidden points
      - python: tikhonov.functional_expands
        scope: a side identity, the expansion of J, on up to 4 inputs and hidden points
      - python: tikhonov.diagonal_network_is_a_network
        scope: only that the diagonal model has this Q, on up to 4 points

  - id: lem:Q-squares
    kind: lemma
    number: '743'
    source: kernel limit, paragraph 99
    title: $Q_\lambda$ as a sum of squares
    statement: |
      Let $\lambda > 0$, $g = (K_\nu + \lambda)^{-1} f$ and
      $u_\lambda = S_\nu^* g = R_{\lambda,\nu} f$. Then $Q^\nu_\lambda(f) = \ip{K_\nu g}{g} +
      \lambda \norm{g}^2 = \norm{u_\lambda}^2 + \lambda \norm{g}^2 \ge 0$.
    uses: [def:quadratic-form, def:ridgelet-transform]
    check:
      - python: tikhonov.form_is_a_sum_of_squares
        scope: &finite up to 4 inputs and 4 hidden points, with uneven weights and any rank

  - id: prop:tikhonov-minimum
    kind: proposition
    number: '744'
    source: kernel limit, paragraph 100
    title: The Tikhonov minimum
    statement: |
      Let $\lambda > 0$ and $u_\lambda = R_{\lambda,\nu} f$. Then
      $S_\nu u_\lambda - f = -\lambda (K_\nu + \lambda)^{-1} f$, and
      $J_\lambda(u_\lambda) = \frac\lambda2 Q^\nu_\lambda(f)$ is the minimum of $J_\lambda$ over
      $L^2(\nu)$.
    uses: [def:quadratic-form, def:ridgelet-transform]
    proof_uses: [lem:Q-squares]
    check:
      - {python: tikhonov.ridgelet_minimizes_the_functional, scope: *finite}

  - id: lem:Q-below-representer
    kind: lemma
    number: '745'
    source: kernel limit, paragraph 101
    title: $Q_\lambda$ is below every representer
    statement: |
      If $\lambda > 0$ and $S_\nu u = f$, then $Q^\nu_\lambda(f) \le \norm{u}_{L^2(\nu)}^2$. So
      under (R), $Q^\nu_\lambda(f) \le \norm{S_\nu^\dagger f}^2$.
    uses: [def:quadratic-form, def:canonical-transform]
    proof_uses: [prop:tikhonov-minimum]
    check:
      - {python: tikhonov.form_is_below_every_representer, scope: *finite}
      - python: tikhonov.form_is_below_the_least_representer
        scope: &small up to 3 inputs and 3 hidden points, with uneven weights and any rank

  - id: lem:Q-monotone
    kind: lemma
    number: '746'
    source: kernel limit, paragraph 102
    title: $Q_\lambda$ does not increase with $\lambda$
    statement: |
      If $0 < \lambda \le \lambda'$, then $Q^\nu_{\lambda'}(f) \le Q^\nu_\lambda(f)$.
    uses: [def:quadratic-form]
    proof_uses: [prop:tikhonov-minimum]
    check:
      - {python: tikhonov.form_does_not_increase, scope: *finite}

  - id: lem:tikhonov-cauchy
    kind: lemma
    number: '747'
    source: kernel limit, paragraph 103
    title: A Cauchy estimate for $u_\lambda$
    statement: |
      If $0 < \lambda' \le \lambda$, then $\norm{u_{\lambda'} - u_\lambda}_{L^2(\nu)}^2 \le
      Q^\nu_{\lambda'}(f) - Q^\nu_\lambda(f)$.
    uses: [def:quadratic-form, def:tikhonov-solution]
    proof_uses: [prop:tikhonov-minimum]
    check:
      - {python: tikhonov.cauchy_estimate, scope: *finite}

  - id: lem:tikhonov-error
    kind: lemma
    number: '453'
    title: The error of the Tikhonov solution
    statement: |
      Under (R), and for $\lambda > 0$,
      $u_\lambda - u^\dagger = -\lambda (T_0 + \lambda)^{-1} u^\dagger$.
    tags: [external, reconstructed]
    uses: [def:tikhonov-solution, def:canonical-transform]
    check:
      - {python: tikhonov.error_of_the_solution, scope: *small}

  - id: lem:tikhonov-converges
    kind: lemma
    number: '748'
    source: kernel limit, paragraph 104
    title: $u_\lambda$ tends to the least representer
    statement: |
      Under (R), $u_\lambda = R_{\lambda,\nu} f \to S_\nu^\dagger f$ in $L^2(\nu)$ as
      $\lambda \downarrow 0$.
    uses: [def:tikhonov-solution, def:canonical-transform]
    proof_uses: [lem:tikhonov-error, lem:resolvent-vanishes]
    check:
      - {python: tikhonov.solution_converges, scope: *small}
      - python: tikhonov.solution_converges_without_closed_range
        scope: &infinite a diagonal network on all natural numbers, with geometric weights and power targets

  - id: lem:Q-limit
    kind: lemma
    number: '749'
    source: kernel limit, paragraph 105
    title: $Q_\lambda$ increases to the least norm
    statement: |
      Under (R), $Q^\nu_\lambda(f)$ increases to $\norm{S_\nu^\dagger f}_{L^2(\nu)}^2$ as
      $\lambda \downarrow 0$.
    uses: [def:quadratic-form, def:canonical-transform]
    proof_uses: [lem:Q-below-representer, lem:Q-monotone, lem:tikhonov-converges]
    check:
      - {python: tikhonov.form_rises_to_the_least_norm, scope: *small}
      - {python: tikhonov.form_converges_without_closed_range, scope: *infinite}

  - id: lem:bounded-Q
    kind: lemma
    number: '750'
    source: kernel limit, paragraph 106
    title: Bounded $Q_\lambda$ gives a representer
    statement: |
      If $Q^\nu_\lambda(f)$ is bounded over $\lambda > 0$, then $f$ lies in the range of $S_\nu$.
    uses: [def:quadratic-form, def:representability]
    proof_uses: [lem:Q-squares, prop:tikhonov-minimum, lem:tikhonov-cauchy]
    check:
      - python: tikhonov.form_bounds_the_distance_to_the_range
        scope: the two bounds behind it, on up to 4 inputs and hidden points; not the limit step
      - python: tikhonov.form_bounds_the_preimage
        scope: >-
          a bound by Q on the first 16 entries of the preimage, in a diagonal network on all natural
          numbers; not the limit step

  - id: lem:Q-diverges
    kind: lemma
    number: '751'
    source: kernel limit, paragraph 107
    title: $Q_\lambda$ diverges off the range
    statement: |
      If $f$ is not in the range of $S_\nu$, then $Q^\nu_\lambda(f)$ increases to $+\infty$ as
      $\lambda \downarrow 0$. So the limit is finite if and only if (R) holds for $\nu$.
    uses: [def:quadratic-form, def:representability]
    proof_uses: [lem:Q-monotone, lem:Q-limit, lem:bounded-Q]
    check:
      - python: tikhonov.form_diverges_off_the_range
        scope: >-
          the divergence, on up to 3 inputs and hidden points; that Q is monotone is left to 746,
          and that its limit is finite under (R) to 749
      - python: tikhonov.form_diverges_within_the_closure
        scope: the divergence, for power targets in a diagonal network on all natural numbers

  - id: thm:Q-dichotomy
    kind: theorem
    number: '752'
    source: kernel limit, paragraph 108
    title: The dichotomy for $Q_\lambda$
    statement: |
      For $\nu \in \cP(Z)$ and $f \in L^2(P_X)$, $Q^\nu_\lambda(f)$ does not increase with
      $\lambda > 0$. As $\lambda \downarrow 0$ it tends to $\norm{S_\nu^\dagger f}^2$ if $f$ is in
      the range of $S_\nu$, and to $+\infty$ if not. For $K^{(\infty)}$ that range is $H^1(-1, 1)$,
      and that norm is $\norm{f}_{\cH_\infty}$.
    uses: [def:quadratic-form, def:canonical-transform, def:sign-representer]
    proof_uses: [thm:range-is-H1, thm:limit-norm, lem:Q-monotone, lem:Q-limit, lem:Q-diverges]
    check:
      - python: tikhonov.dichotomy
        scope: finite networks for the monotonicity, and the infinite diagonal one for the limits
      - python: order_of_limits.form_tends_to_norm
        scope: K^(inf) and polynomials in its range, by the Galerkin method; not the rest of H1
      - python: order_of_limits.form_diverges_at_a_jump
        scope: K^(inf) and piecewise polynomials with a jump; no continuous f outside H1
