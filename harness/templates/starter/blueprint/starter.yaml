chapter: Means
statements:
  - id: def:logarithmic-mean
    kind: definition
    title: The logarithmic mean
    statement: |
      For distinct $a, b > 0$, let $M(a, b) = \dfrac{a - b}{\log a - \log b}$.
    define:
      M(a, b): (a - b)/(log(a) - log(b))
    check:
      for: {a: '(0, inf)', b: '(0, inf)'}
      assume: a != b
      claim: M(a, b) == Integral(a**t*b**(1 - t), (t, 0, 1))

  - id: lem:between-means
    kind: lemma
    title: Between the geometric and the arithmetic mean
    statement: |
      For distinct $a, b > 0$, $\sqrt{ab} < M(a, b) < (a + b)/2$.
    uses: [def:logarithmic-mean]
    check:
      # To see a refutation, change the 2 to 2.001 and run again.
      for: {a: '(0, inf)', b: '(0, inf)'}
      assume: a != b
      claim: sqrt(a*b) < M(a, b) < (a + b)/2

  - id: lem:squared-means
    kind: lemma
    title: The two means, squared
    statement: |
      For $a, b \ge 0$, $ab \le ((a + b)/2)^2$.
    check:
      # `harness mutate` finds that neither `a >= 0` nor `b >= 0` is needed.
      for: {a: '[0, inf)', b: '[0, inf)'}
      claim: a*b <= ((a + b)/2)**2

  - id: lem:sum-of-squares
    kind: lemma
    title: The mean of the first squares
    statement: |
      For every integer $n \ge 1$, $\frac1n \sum_{k=1}^n k^2 = (n + 1)(2n + 1)/6$.
    check:
      for: {n: 'int [1, inf)'}
      claim: Sum(k**2, (k, 1, n))/n == (n + 1)*(2*n + 1)/6

  - id: lem:mean-eigenvalue
    kind: lemma
    title: The mean eigenvalue
    statement: |
      A positive semidefinite $n \times n$ matrix has
      $\frac1n \operatorname{tr} A \le \|A\| \le \operatorname{tr} A$.
    check: {python: starter.mean_eigenvalue, scope: small matrices}
