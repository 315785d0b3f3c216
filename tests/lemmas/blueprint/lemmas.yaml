# Each statement's text is the verdicts that it may get, and then a part of its witness.
define:
  perrin(n): '[3, 0, 2][n] if n < 3 else perrin(n - 2) + perrin(n - 3)'
  korselt(n): ForAll(n % p**2 != 0 and (n - 1) % (p - 1) == 0, (p, primefactors(n)))
  fermat(n): ForAll((a**n - a) % n == 0, (a, 1, n))
  sumset(A, B): '{a + b for a in A for b in B}'
  catalan(n): 1 if n == 0 else Sum(catalan(k)*catalan(n - 1 - k), (k, 0, n - 1))
  collatz(n): 0 if n == 1 else 1 + collatz(n/2 if n % 2 == 0 else 3*n + 1)
  chebyshev(n, x): 1 if n == 0 else x if n == 1 else 2*x*chebyshev(n - 1, x) - chebyshev(n - 2, x)
  endless(n): 0 if n == 0 else endless(n + 1)
  even(n): n == 0 or (n > 0 and not even(n - 1))
  prime_counts: [[10, 4], [100, 25], [1000, 169]]
variables: {x: real, y: real, n: 'int [2, inf)', A: set of int, B: set of int, f: real -> real}
statements:
  - {id: robin, kind: lemma, statement: tested, check: {for: {n: 'int [5041, inf)'}, claim: divisor_sigma(n) < exp(EulerGamma)*n*log(log(n))}}
  - {id: robin-early, kind: lemma, statement: refuted n = 3, check: {for: {n: 'int [3, inf)'}, claim: divisor_sigma(n) < exp(EulerGamma)*n*log(log(n))}}
  - {id: korselt, kind: lemma, statement: tested, check: {claim: 'iff(fermat(n), korselt(n))'}}
  - {id: carmichael, kind: lemma, statement: refuted n = 561, check: {claim: 'iff(fermat(n), isprime(n))'}}
  - {id: perrin, kind: lemma, statement: refuted n = 271441, check: {claim: 'implies(perrin(n) % n == 0, isprime(n))'}}
  - {id: wieferich, kind: lemma, statement: refuted n = 1093, check: {assume: isprime(n), claim: 2**(n - 1) % n**2 != 1}}
  - {id: wilson, kind: lemma, statement: tested, check: {assume: isprime(n), claim: (factorial(n - 1) + 1) % n == 0}}
  - {id: congruence, kind: lemma, statement: proved, check: {claim: (n**13 - n) % 2730 == 0}}
  - {id: beyond-floats, kind: lemma, statement: refuted, check: {claim: (n + 10**9)**2 == (n + 10**9 - 1)*(n + 10**9 + 1)}}
  - id: cauchy-schwarz
    kind: lemma
    statement: tested
    check:
      for: {n: 'int [0, inf)', u: vector(n) of real, v: vector(n) of real}
      claim: Sum(u[i]*v[i], (i, 0, n - 1))**2 <= Sum(t**2, (t, u))*Sum(t**2, (t, v))
  - id: shapiro
    kind: lemma
    statement: refuted
    check:
      for: {n: 'int [3, inf)', u: 'vector(n) of (0, inf)'}
      claim: Sum(u[i]/(u[(i + 1) % n] + u[(i + 2) % n]), (i, 0, n - 1)) >= n/2
  - {id: empty-mean, kind: lemma, statement: 'ill-posed u = []', check: {for: {u: vector of real}, claim: sum(u)/len(u) <= max(u)}}
  - {id: short-vector, kind: lemma, statement: proved, check: {for: {u: vector(3) of real}, claim: 'sum(u)**2 <= 3*Sum(t**2, (t, u))'}}
  - id: missed-solution
    kind: lemma
    statement: refuted f = x -> -x
    check: {assume: 'ForAll(f(s*f(t)) == s*t, (s, real), (t, real))', claim: f(x) == x}
  - id: far-solution
    kind: lemma
    statement: refuted f = x -> 2013*x
    check: {assume: ['ForAll(f(s + t) == f(s) + f(t), (s, real), (t, real))', f(1) == 2013], claim: f(2) == 2}
  - id: involution
    kind: lemma
    statement: proved
    check: {assume: ['ForAll(f(f(t)) == t, (t, real))', f(x) == f(y)], claim: x == y}
  - id: outside-the-domain
    kind: lemma
    statement: ill-posed n = 0
    check: {for: {a: sequence of real, n: 'int [0, inf)'}, claim: a(n - 1)**2 >= 0}
  - id: pigeonhole
    kind: lemma
    statement: tested
    check:
      for: {g: 'int [0, n] -> int [1, n]'}
      claim: Exists(i != j and g(i) == g(j), (i, 0, n), (j, 0, n))
  - {id: sumset, kind: lemma, statement: tested, check: {assume: len(A)*len(B) > 0, claim: 'len(sumset(A, B)) >= len(A) + len(B) - 1'}}
  - {id: sumset-empty, kind: lemma, statement: 'refuted = {}', check: {claim: 'len(sumset(A, B)) >= len(A) + len(B) - 1'}}
  - id: davenport-composite
    kind: lemma
    statement: refuted n = 4
    check:
      for: {A: set of mod n, B: set of mod n}
      assume: len(A)*len(B) > 0
      claim: len(sumset(A, B)) >= min(n, len(A) + len(B) - 1)
  - {id: residue, kind: lemma, statement: refuted a = 5, check: {for: {a: mod 13}, claim: a**2 != -1}}
  - {id: inverse, kind: lemma, statement: proved, check: {for: {a: mod 7}, assume: a != 0, claim: a**5 == 1/a}}
  - {id: irrational, kind: lemma, statement: tested, check: {for: {q: rational}, claim: q**2 != 2}}
  - id: ramanujan-nagell
    kind: lemma
    statement: tested
    check: {for: {m: 'int [0, inf)'}, assume: m**2 + 7 == 2**n, claim: 'n in {3, 4, 5, 7, 15}'}
  - id: ramanujan-nagell-short
    kind: lemma
    statement: refuted m = 181
    check: {for: {m: 'int [0, inf)'}, assume: m**2 + 7 == 2**n, claim: 'n in {3, 4, 5, 7}'}
  - {id: double-root, kind: lemma, statement: proved, check: {assume: (x + 6)**2 == 0, claim: x == -6}}
  - {id: algebraic, kind: lemma, statement: refuted t**5 - t - 1, check: {claim: x**5 - x - 1 != 0}}
  - {id: z3-division, kind: lemma, statement: ill-posed, check: {assume: x**3 + x*y + y**3 == 11, claim: (x - 1)/(x - 1) <= 2}}
  - {id: z3-hypothesis, kind: lemma, statement: ill-posed, check: {assume: 1/(7*x**2 - 2) > 5, claim: x**2 + 1 > 0}}
  - {id: contradiction, kind: lemma, statement: vacuous, check: {assume: [n % 4 == 1, n % 6 == 2], claim: n > 5}}
  - {id: no-such-function, kind: lemma, statement: vacuous, check: {assume: 'ForAll(f(s) > f(t), (s, real), (t, real))', claim: f(0) == 1}}
  - {id: odd-perfect, kind: lemma, statement: inconclusive, check: {assume: [n % 2 == 1, divisor_sigma(n) == 2*n], claim: n > 5}}
  - {id: premise-never-met, kind: lemma, statement: inconclusive, check: {claim: [n > 1, 'implies(totient(n) == 14, isprime(n))']}}
  - {id: prime-gap, kind: lemma, statement: refuted, check: {for: {x: '[10, inf)'}, claim: 'Exists(x < p <= x + sqrt(x), (p, primes))'}}
  - {id: smooth, kind: lemma, statement: refuted n = 5, check: {claim: 'Exists(n == 2**a*3**b, (a, 0, inf), (b, 0, inf))'}}
  - {id: goldbach, kind: lemma, statement: tested, check: {claim: 'Exists(isprime(2*n - p), (p, primes(2, n)))'}}
  - id: far-member
    kind: lemma
    statement: inconclusive
    check: {claim: 'Exists(sum(digits(k)) > 1000 + n, (k, 0, inf))'}
  - id: far-exception
    kind: lemma
    statement: inconclusive
    check: {assume: 'ForAll(sum(digits(k)) < 1000 + n, (k, 0, inf))', claim: n < 0}
  - {id: hoisted, kind: lemma, statement: refuted t = 1, check: {claim: 'ForAll(exp(t) > 3*t, (t, real))'}}
  - id: continuity
    kind: lemma
    statement: proved
    check:
      for: {e: '(0, inf)'}
      claim: Exists(d > 0 and ForAll(implies(abs(t - x) < d, abs(t**2 - x**2) < e), (t, real)), (d, real))
  - {id: catalan, kind: lemma, statement: tested, check: {claim: 'catalan(n) == binomial(2*n, n)/(n + 1)'}}
  - {id: collatz, kind: lemma, statement: refuted, check: {claim: collatz(n) < 200}}
  - {id: chebyshev, kind: lemma, statement: tested, check: {claim: 'chebyshev(n, cos(x)) == cos(n*x)'}}
  - {id: endless, kind: lemma, statement: inconclusive, check: {claim: endless(n) >= 0}}
  - {id: parity, kind: lemma, statement: tested, check: {claim: 'iff(even(n), n % 2 == 0)'}}
  - {id: table, kind: lemma, statement: refuted, check: {claim: 'ForAll(primepi(t) == c, ((t, c), prime_counts))'}}
  - id: table-row
    kind: lemma
    statement: refuted i = 2
    check: {for: {i: 'int [0, len(prime_counts))'}, claim: 'primepi(prime_counts[i][0]) == prime_counts[i][1]'}
  - id: example
    kind: lemma
    statement: refuted
    check:
      claim: len(A) < 9 or sum(A) != 1045
      examples: {A: '{1, 2, 3, 4, 5, 6, 7, 8, 9, 1000}'}
  - id: reciprocal
    kind: lemma
    statement: refuted g = x -> 1/x
    check:
      for: {g: '(0, inf) -> (0, inf)'}
      assume: ForAll(implies(s > 0 and t > 0, g(s*g(t)) == t*g(s)), (s, real), (t, real))
      claim: g(2) == 2
  - id: cosine
    kind: lemma
    statement: refuted f = x -> cos(x)
    check: {assume: 'ForAll(f(s + t) + f(s - t) == 2*f(s)*f(t), (s, real), (t, real))', claim: f(1) == f(0)}
  - id: power-sums
    kind: lemma
    statement: tested
    check:
      for: {a: real, b: real}
      assume: [a + b + x + y == 10, a**2 + b**2 + x**2 + y**2 == 30, a**3 + b**3 + x**3 + y**3 == 100, a**4 + b**4 + x**4 + y**4 == 354]
      claim: sin(a*b*x*y) == sin(24)
  - {id: rational-point, kind: lemma, statement: refuted 3/5, check: {for: {p: rational, q: rational}, assume: p**2 + q**2 == 1, claim: p*q == 0}}
  - {id: undefined-item, kind: lemma, statement: ill-posed x = 0, check: {claim: '2 in {1/x, 2}'}}
  - {id: undefined-entry, kind: lemma, statement: ill-posed x = 0, check: {claim: '[1/x, 2][1] == 2'}}
  - {id: undefined-member, kind: lemma, statement: ill-posed x = 0, check: {claim: 'Exists(t == 1/x, (t, real))'}}
  - {id: whole-quotient, kind: lemma, statement: proved, check: {for: {a: mod 7}, claim: a + 14/7 == a + 2}}
  - {id: euler-criterion, kind: lemma, statement: tested, check: {for: {a: mod n}, assume: [n > 2, isprime(n), a != 0], claim: 'a**((n - 1)/2) in {1, -1}'}}
  - {id: periodic, kind: lemma, statement: proved, check: {for: {g: mod 5 -> int}, claim: g(-1) == g(4)}}
  - {id: large-set, kind: lemma, statement: refuted, check: {claim: len(A) <= 12}}
  - {id: unsettled-early, kind: lemma, statement: inconclusive, check: {claim: 'Exists(totient(m) == 2*n, (m, 1, inf))'}}
  - {id: circular, kind: lemma, statement: inconclusive, check: {for: {n: int}, claim: collatz(n) >= 0}}
  - {id: unit-vector, kind: lemma, statement: tested, check: {for: {u: vector of real}, assume: 'sum([t**2 for t in u]) == 1', claim: max(u) <= 1}}
  - {id: entry-by-root, kind: lemma, statement: refuted Root, check: {for: {u: vector(1) of real}, assume: 'cos(u[0]) == u[0]', claim: 'u[0] > 1'}}
  - {id: no-primes-between, kind: lemma, statement: inconclusive, check: {claim: 'ForAll(totient(p) < 0, (p, primes(n + 1, n)))'}}
  - {id: no-members, kind: lemma, statement: inconclusive, check: {assume: len(A) == 0, claim: 'ForAll(a > 5, (a, A))'}}
