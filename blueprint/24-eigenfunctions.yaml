chapter: The spectrum of the limit kernel
variables:
  alpha: '(0, inf)'
  x: '[-1, 1]'
  j: 'int [0, inf)'
statements:
  - id: def:distance-operator
    kind: definition
    title: The operator $T$
    statement: |
      For integrable $g$, let $(Tg)(x) = \int_{-1}^1 |x - y|\,g(y)\,dy$, with Lebesgue measure.
      Then $K^{(\infty)} g = \int g\,dP_X - \frac{c_\alpha}{2}\,Tg$.
    tags: [reconstructed]
    uses: [def:limit-kernel]
    check:
      scope: the formula for the kernel operator, on exponentials g(y) = exp(k y)
      for: {k: real}
      claim: >-
        Integral(K_inf(alpha, x, y)*exp(k*y), (y, -1, 1))/2
        == Integral(exp(k*y), (y, -1, 1))/2
        - c_alpha(alpha)/2*Integral(abs(x - y)*exp(k*y), (y, -1, 1))

  - id: lem:T-sine
    kind: lemma
    number: '678'
    source: kernel limit, paragraph 33
    title: $T$ applied to a sine
    statement: |
      If $\varkappa \ne 0$ and $x \in [-1, 1]$, then
      \[ T[\sin \varkappa\,\cdot](x)
         = -\frac{2}{\varkappa^2}\sin \varkappa x + \frac{2\cos \varkappa}{\varkappa}\,x. \]
    uses: [def:distance-operator]
    check:
      for: {k: real}
      assume: k != 0
      claim: Integral(abs(x - y)*sin(k*y), (y, -1, 1)) == -2/k**2*sin(k*x) + 2*cos(k)/k*x

  - id: lem:T-cosine
    kind: lemma
    number: '679'
    source: kernel limit, paragraph 34
    title: $T$ applied to a cosine
    statement: |
      If $\varkappa \ne 0$ and $x \in [-1, 1]$, then
      \[ T[\cos \varkappa\,\cdot](x) = -\frac{2}{\varkappa^2}\cos \varkappa x
         + \frac{2\sin \varkappa}{\varkappa} + \frac{2\cos \varkappa}{\varkappa^2}. \]
    uses: [def:distance-operator]
    check:
      for: {k: real}
      assume: k != 0
      claim: >-
        Integral(abs(x - y)*cos(k*y), (y, -1, 1)) == -2/k**2*cos(k*x) + 2*sin(k)/k + 2*cos(k)/k**2

  - id: thm:odd-eigenfunctions
    kind: theorem
    number: '680'
    source: kernel limit, paragraph 35
    title: The odd eigenfunctions
    statement: |
      Let $\alpha > 0$, and let $\varkappa > 0$ have $\cos \varkappa = 0$, that is,
      $\varkappa = (j + \frac12)\pi$ for an integer $j \ge 0$. Then on $[-1, 1]$,
      $K^{(\infty)}[\sin \varkappa\,\cdot](x) = \dfrac{c_\alpha}{\varkappa^2}\sin \varkappa x$.
    uses: [def:limit-kernel]
    proof_uses: [lem:T-sine]
    check:
      let: {k: (j + 1/2)*pi}
      claim: Integral(K_inf(alpha, x, y)*sin(k*y), (y, -1, 1))/2 == c_alpha(alpha)/k**2*sin(k*x)

  - id: thm:even-eigenfunctions
    kind: theorem
    number: '681'
    source: kernel limit, paragraph 36
    title: The even eigenfunctions
    statement: |
      Let $\alpha > 0$, and let $\varkappa > 0$ have $\varkappa \sin \varkappa = \alpha \cos \varkappa$,
      that is, $\varkappa \tan \varkappa = \alpha$. Then on $[-1, 1]$,
      $K^{(\infty)}[\cos \varkappa\,\cdot](x) = \dfrac{c_\alpha}{\varkappa^2}\cos \varkappa x$.
    uses: [def:limit-kernel]
    proof_uses: [lem:T-cosine]
    check:
      for: {k: '(0, inf)'}
      assume: k*sin(k) == alpha*cos(k)
      claim: Integral(K_inf(alpha, x, y)*cos(k*y), (y, -1, 1))/2 == c_alpha(alpha)/k**2*cos(k*x)

  - id: lem:even-root
    kind: lemma
    number: '682'
    source: kernel limit, paragraph 37
    title: One even frequency in each interval
    statement: |
      Let $\alpha > 0$ and let $j \ge 0$ be an integer. On $(j\pi, j\pi + \frac\pi2)$ the function
      $\varkappa \tan \varkappa$ increases strictly from $0$ to $+\infty$. So it takes the value
      $\alpha$ there exactly once, at a point called $\varkappa^e_j$.
    define:
      kappa_even(alpha, j): Root(k*tan(k) - alpha, (k, j*pi, j*pi + pi/2))
    check:
      - let: {k: 'kappa_even(alpha, j)'}
        claim:
          - j*pi < k < j*pi + pi/2
          - k == j*pi + atan(alpha/k)
      # With k = j*pi + t, tan(k) = tan(t). The last two bounds give the limits at the ends.
      - for: {t: '(0, pi/2)'}
        let: {f: (j*pi + t)*tan(t)}
        claim:
          - Derivative(f, t) > 0
          - t*tan(t) <= f <= (j + 1/2)*pi*tan(t)

  - id: lem:even-root-location
    kind: lemma
    number: '683'
    source: kernel limit, paragraph 38
    title: Where the even frequencies lie
    statement: |
      If $\alpha > 0$ and $j \ge 1$ is an integer, then
      $j\pi < \varkappa^e_j < j\pi + \dfrac{\alpha}{j\pi}$.
    uses: [lem:even-root]
    check:
      for: {j: 'int [1, inf)'}
      claim: j*pi < kappa_even(alpha, j) < j*pi + alpha/(j*pi)

  - id: lem:first-root
    kind: lemma
    number: '684'
    source: kernel limit, paragraph 39
    title: The lowest frequency
    statement: |
      If $\alpha > 0$, then $(\varkappa^e_0)^2 \le \alpha$.
    uses: [lem:even-root]
    check:
      claim: kappa_even(alpha, 0)**2 <= alpha

  - id: def:frequencies
    kind: definition
    title: Frequencies and eigenvalues in order
    statement: |
      For integers $j \ge 0$, let $\varkappa_{(2j)} = \varkappa^e_j$ and
      $\varkappa_{(2j+1)} = (j + \frac12)\pi$. The eigenvalue of $K^{(\infty)}$ at the frequency
      $\varkappa_{(k)}$ is $\mu_k = c_\alpha/\varkappa_{(k)}^2$.
    tags: [reconstructed]
    uses: [def:limit-kernel, lem:even-root]
    proof_uses: [thm:odd-eigenfunctions, thm:even-eigenfunctions]
    define:
      frequency(alpha, k): kappa_even(alpha, k/2) if k % 2 == 0 else ((k - 1)/2 + 1/2)*pi
      eigenvalue(alpha, k): c_alpha(alpha)/frequency(alpha, k)**2
    check:
      let:
        even: frequency(alpha, 2*j)
        odd: frequency(alpha, 2*j + 1)
      claim:
        - Integral(K_inf(alpha, x, y)*cos(even*y), (y, -1, 1))/2 == eigenvalue(alpha, 2*j)*cos(even*x)
        - Integral(K_inf(alpha, x, y)*sin(odd*y), (y, -1, 1))/2 == eigenvalue(alpha, 2*j + 1)*sin(odd*x)
        # The equations hold at every frequency of the right parity. This says which one is meant.
        - j*pi < even < odd < (j + 1)*pi

  - id: thm:interlacing
    kind: theorem
    number: '685'
    source: kernel limit, paragraph 40
    title: The frequencies interlace
    statement: |
      Let $\alpha > 0$. Then $\varkappa_{(k)}$ increases strictly with $k$, and
      $\dfrac{k\pi}{2} \le \varkappa_{(k)} \le \dfrac{(k + 1)\pi}{2}$ for every integer $k \ge 0$.
    uses: [def:frequencies]
    proof_uses: [lem:even-root]
    check:
      for: {k: 'int [0, inf)'}
      claim:
        - k*pi/2 <= frequency(alpha, k) <= (k + 1)*pi/2
        - frequency(alpha, k) < frequency(alpha, k + 1)

  - id: thm:eigenvalue-decay
    kind: theorem
    number: '686'
    source: kernel limit, paragraph 41
    title: The eigenvalues decay like $k^{-2}$
    statement: |
      Let $\alpha > 0$. Then $\dfrac{1}{1 + \alpha} \le \mu_0 < 1$, and for every integer $k \ge 1$,
      \[ \frac{4c_\alpha}{\pi^2 (k + 1)^2} \le \mu_k \le \frac{4c_\alpha}{\pi^2 k^2}. \]
      So $\mu_k \asymp k^{-2}$, with the same exponent for all $\alpha$.
    uses: [def:frequencies]
    proof_uses: [lem:first-root, thm:interlacing]
    check:
      - claim: 1/(1 + alpha) <= eigenvalue(alpha, 0) < 1
      - for: {k: 'int [1, inf)'}
        let: {c: c_alpha(alpha)}
        claim: 4*c/(pi**2*(k + 1)**2) <= eigenvalue(alpha, k) <= 4*c/(pi**2*k**2)
