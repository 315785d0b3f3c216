# True statements that serve only to measure throughput, beside the true claims of the catalogue.
statements:
  - id: resolvent_lipschitz
    kind: lemma
    statement: The resolvent of a positive matrix is Lipschitz, with constant $\lambda^{-2}$.
    check: {python: matrices.resolvent_lipschitz, scope: size 4}
  - id: trace_of_product
    kind: lemma
    statement: The trace is submultiplicative on positive matrices.
    check: {python: matrices.trace_of_product, scope: size 4}
  - id: submultiplicative
    kind: lemma
    statement: The operator norm is submultiplicative.
    check: {python: matrices.submultiplicative, scope: size 4}
  - id: bose-integral
    kind: lemma
    statement: A bound on an integral with a singular end.
    check:
      for: {a: '(0, 4]', s: '(0, 20]'}
      claim: Integral(2*t**a/(exp(2*t) - 1), (t, 0, s)) <= s**a/a
  - id: gaussian-tail
    kind: lemma
    statement: The Gaussian tail is at most the density over the distance.
    check:
      for: {x: '(0, 20]'}
      claim: Integral(exp(-t**2/2), (t, x, inf)) <= exp(-x**2/2)/x
  - id: elliptic-integral
    kind: lemma
    statement: A quarter of an ellipse is no shorter than that of the mean circle.
    check:
      for: {a: '(0, 10]', b: '(0, 10]'}
      claim: Integral(sqrt(a**2*cos(t)**2 + b**2*sin(t)**2), (t, 0, pi/2)) >= pi*(a + b)/4
  - id: mean-distance
    kind: lemma
    statement: A bound on an integral with a kink.
    check:
      for: {x: '[0, 1]', k: '(0, 5]'}
      claim: Integral(abs(x - t)*exp(-k*t), (t, 0, 1)) <= (x**2 + (1 - x)**2)/2
  - id: damped-pole
    kind: lemma
    statement: A bound on an integral over a half-line.
    check:
      for: {p: '(0, inf)', c: '(0, inf)'}
      claim: Integral(exp(-p*t)/(c + t), (t, 0, inf)) <= 1/(p*c)
