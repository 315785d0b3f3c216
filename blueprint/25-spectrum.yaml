chapter: The spectrum of the limit kernel
variables:
  alpha: '(0, inf)'
  x: '[-1, 1]'
define:
  wave(A, B, k, t): A*sin(k*t) + B*cos(k*t)
  wave_slope(A, B, k, t): Derivative(wave(A, B, k, t), t)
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
    check:
      python: spectrum.second_derivative_inverts
      scope: &exact piecewise polynomials with rational coefficients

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
    check:
      - python: spectrum.second_derivative_inverts
        scope: the identity (Kg)'' = -c g behind it, on piecewise polynomials; not the regularity of g
      # mu is read off from the integral operator at one point, not from its formula.
      - scope: the equation for the odd eigenfunctions; not the even ones, nor that there are no others
        for: {j: 'int [0, inf)'}
        let:
          k: (j + 1/2)*pi
          mu: Integral(K_inf(alpha, 1, y)*sin(k*y), (y, -1, 1))/(2*sin(k))
        claim: mu*Derivative(Derivative(sin(k*x), x), x) == -c_alpha(alpha)*sin(k*x)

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
    check:
      # At one point a quadratic has any value, slope and curvature. So for every solution, A and B
      # below are constant, and they give back g.
      - scope: the identities that make A and B constant; not the step from them to every solution
        for: {k: '(0, inf)', p0: real, p1: real, p2: real}
        let:
          g: p0 + p1*x + p2*x**2
          slope: Derivative(g, x)
          A: g*sin(k*x) + slope*cos(k*x)/k
          B: g*cos(k*x) - slope*sin(k*x)/k
          defect: Derivative(slope, x) + k**2*g
        claim:
          - Derivative(A, x) == defect*cos(k*x)/k
          - Derivative(B, x) == -defect*sin(k*x)/k
          - g == A*sin(k*x) + B*cos(k*x)
      # The two boundary conditions say that `right` and `left` vanish.
      - scope: the conditions on A and B, for a g that is known to have this form
        for: {alpha: real, k: '(0, inf)', A: real, B: real}
        let:
          ends: wave(A, B, k, 1) + wave(A, B, k, -1)
          right: wave_slope(A, B, k, 1) + alpha/2*ends
          left: wave_slope(A, B, k, -1) - alpha/2*ends
        claim:
          - left + right == 2*k*A*cos(k)
          - left - right == 2*B*(k*sin(k) - alpha*cos(k))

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
    uses: [def:limit-kernel, def:frequencies]
    proof_uses:
      [thm:odd-eigenfunctions, thm:even-eigenfunctions, thm:eigenfunction-equation,
       lem:boundary-value-problem]
    check:
      # The squares of all eigenvalues, with multiplicity, add up to the integral of the squared
      # kernel. A missing or repeated one would leave more than the tail that 686 allows.
      scope: the eigenvalues and their simplicity, through the sum of their squares; not the form of g
      for: {n: 'int [1, 40]'}
      let:
        total: Integral((2 - d)*K_inf(alpha, d, 0)**2, (d, 0, 2))/2
        listed: Sum(eigenvalue(alpha, k)**2, (k, 0, n))
        unit: (4*c_alpha(alpha)/pi**2)**2
      claim: listed + unit/(3*(n + 2)**3) < total < listed + unit/(3*n**3)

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
    check:
      python: spectrum.form_is_a_square
      scope: *exact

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
    check:
      - claim:
          - Sum(1/((j + 1/2)*pi)**2, (j, 0, inf)) == 1/2
          - Integral(K_inf(alpha, t, t), (t, -1, 1))/2 == c_alpha(alpha)*(1/2 + (1/alpha + 1/2)) == 1
      # An infinite sum of roots cannot be certified. These brackets, whose tails come from 682 and
      # 685, close on the two sums as n grows.
      - for: {n: 'int [1, inf)'}
        let:
          even: Sum(1/kappa_even(alpha, j)**2, (j, 0, n))
          both: Sum(eigenvalue(alpha, k), (k, 0, n))
          unit: 4*c_alpha(alpha)/pi**2
        claim:
          - even + 1/(pi**2*(n + 3/2)) < 1/alpha + 1/2 < even + 1/(pi**2*n)
          - both + unit/(n + 2) < 1 < both + unit/n

  - id: thm:injective
    kind: theorem
    number: '724'
    source: kernel limit, paragraph 80
    title: Injectivity on $L^2$
    statement: |
      For $\alpha > 0$, the only $r \in L^2(P_X)$ with $K^{(\infty)} r = 0$ is $r = 0$.
    uses: [def:limit-kernel]
    proof_uses: [lem:sign-analysis, thm:kernel-factorization]
    check:
      python: spectrum.injective
      scope: *exact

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
    check:
      - python: spectrum.range_is_dense
        scope: piecewise polynomials in H2 are limits from the range; not that they are dense in L2
      - python: spectrum.self_adjoint
        scope: the symmetry behind the first equality, on piecewise linear functions
