statements:
- id: fresh-01
  kind: lemma
  statement: See the check.
  check:
    for:
      x: (0, pi/2)
    claim: 2*sin(x) + tan(x) >= 3*x + 0.1500001*x**5
- id: fresh-02
  kind: lemma
  statement: See the check.
  check:
    for:
      x: (0, pi/2)
    claim: 2*sin(x) + tan(x) > 3*x + 0.15*x**5
- id: fresh-03
  kind: lemma
  statement: See the check.
  check:
    for:
      p: (0, 1)
      q: (0, 1)
    claim: p*log(p/q) + (1 - p)*log((1 - p)/(1 - q)) >= 2.000001*(p - q)**2
- id: fresh-04
  kind: lemma
  statement: See the check.
  check:
    for:
      p: (0, 1)
      q: (0, 1)
    claim: p*log(p/q) + (1 - p)*log((1 - p)/(1 - q)) >= 2*(p - q)**2
- id: fresh-05
  kind: lemma
  statement: See the check.
  check:
    for:
      a: real
      b: real
      c: real
    claim: abs(a*b*(a**2 - b**2) + b*c*(b**2 - c**2) + c*a*(c**2 - a**2)) <= 0.397747*(a**2 + b**2
      + c**2)**2
- id: fresh-06
  kind: lemma
  statement: See the check.
  check:
    for:
      x: real
      y: real
      z: real
    claim: (11*x - 4)**2 + abs(13*y + 5*x - 1) + (z - x*y)**4 > 0
- id: fresh-07
  kind: lemma
  statement: See the check.
  check:
    for:
      x: (0, inf)
    claim: x/23 + 529/(49*23*x) > 2/7
- id: fresh-08
  kind: lemma
  statement: See the check.
  check:
    for:
      x: (0, inf)
      y: (0, inf)
    claim: 81*x**2 + 169*y**2 > 234*x*y
- id: fresh-09
  kind: lemma
  statement: See the check.
  check:
    for:
      x: '[-50, 50]'
      y: '[-50, 50]'
      z: '[-50, 50]'
    assume:
    - (x - 17.3)**2 + (y + 4.1)**2 + (z - 29)**2 < 1e-8
    claim: x + y + z < 42.20017
- id: fresh-10
  kind: lemma
  statement: See the check.
  check:
    for:
      x: '[-50, 50]'
      y: '[-50, 50]'
      z: '[-50, 50]'
    assume:
    - (x - 17.3)**2 + (y + 4.1)**2 + (z - 29)**2 < 1e-8
    claim: x + y + z < 42.20018
- id: fresh-11
  kind: lemma
  statement: See the check.
  check:
    for:
      x: (0, inf)
      y: (0, inf)
    assume:
    - abs(x**2 - y**3) < 1e-7
    - x > 20
    claim: x > 2.72*y
- id: fresh-12
  kind: lemma
  statement: See the check.
  check:
    for:
      a: (0, inf)
      b: (0, inf)
      c: (0, inf)
    assume:
    - a + b + c == 1
    claim: a**2*b + b**2*c + c**2*a <= 0.148
- id: fresh-13
  kind: lemma
  statement: See the check.
  check:
    for:
      a: (0, inf)
      b: (0, inf)
      c: (0, inf)
    assume:
    - a*b*c == 1
    claim: 1/(a**3*(b + c)) + 1/(b**3*(c + a)) + 1/(c**3*(a + b)) >= 3/2
- id: fresh-14
  kind: lemma
  statement: See the check.
  check:
    for:
      x: (0, inf)
      y: (0, inf)
    assume:
    - x**3 + y**3 == 3*x*y
    claim: x <= 1.587
- id: fresh-15
  kind: lemma
  statement: See the check.
  check:
    for:
      x1: real
      x2: real
      x3: real
      x4: real
      x5: real
      x6: real
      x7: real
      x8: real
    claim: x1*x2 + x2*x3 + x3*x4 + x4*x5 + x5*x6 + x6*x7 + x7*x8 <= 0.93969*(x1**2 + x2**2 + x3**2
      + x4**2 + x5**2 + x6**2 + x7**2 + x8**2)
- id: fresh-16
  kind: lemma
  statement: See the check.
  check:
    for:
      x1: (0, inf)
      x2: (0, inf)
      x3: (0, inf)
      x4: (0, inf)
      x5: (0, inf)
      x6: (0, inf)
    claim: 1/(1/x1) + 2/(1/x1 + 1/x2) + 3/(1/x1 + 1/x2 + 1/x3) + 4/(1/x1 + 1/x2 + 1/x3 + 1/x4) + 5/(1/x1
      + 1/x2 + 1/x3 + 1/x4 + 1/x5) + 6/(1/x1 + 1/x2 + 1/x3 + 1/x4 + 1/x5 + 1/x6) <= 1.25*(x1 + x2
      + x3 + x4 + x5 + x6)
- id: fresh-17
  kind: lemma
  statement: See the check.
  check:
    for:
      n: int [1, inf)
    claim: abs(sin(n)) > 1/(200*n) + 1/10**6*(1 if n > 1000 else 0)
- id: fresh-18
  kind: lemma
  statement: See the check.
  check:
    for:
      n: int [2, inf)
    claim: n**200 >= 1.001**n
- id: fresh-19
  kind: lemma
  statement: See the check.
  check:
    for:
      a: int [1, inf)
      b: int [1, inf)
    claim: a**2 != 1 + 29*b**2
- id: fresh-20
  kind: lemma
  statement: See the check.
  check:
    for:
      n: int [1, inf)
    claim: isprime(n**2 - 79*n + 1601) == 1
- id: fresh-21
  kind: lemma
  statement: See the check.
  check:
    for:
      a: int [1, inf)
      b: int [1, inf)
      c: int [1, inf)
    assume:
    - a**2 + b**2 == c**2
    claim: a*b % 24 == 0
- id: fresh-22
  kind: lemma
  statement: See the check.
  check:
    for:
      n: int [1, inf)
    claim: exp(1/(12*n + 1)) < factorial(n)/(sqrt(2*pi*n)*(n/E)**n) < exp(1/(12*n))
- id: fresh-23
  kind: lemma
  statement: See the check.
  check:
    for:
      x: (0, 1/2)
    claim: x**(1/1000)*log(1/x) <= 360
- id: fresh-24
  kind: lemma
  statement: See the check.
  check:
    for:
      x: (0, inf)
      y: (0, inf)
    assume:
    - x < 1e-20
    claim: x**3*y/(x**6 + y**2) < 0.49
- id: fresh-25
  kind: lemma
  statement: See the check.
  check:
    for:
      x: (0, 1)
    claim: log(log(2/(1 - x))) < 6
- id: fresh-26
  kind: lemma
  statement: See the check.
  check:
    for:
      x: '[0, 1]'
    claim: exp(pi*sqrt(163)) + x >= 640320**3 + 744 + x
- id: fresh-27
  kind: lemma
  statement: See the check.
  check:
    for:
      x: (0, 1)
    claim: cos(x) <= 1 - x**2/2 + x**4/24 - x**6/720 + x**8/40320.01
- id: fresh-28
  kind: lemma
  statement: See the check.
  check:
    for:
      x: (0, 1)
    claim: cos(x) < 1 - x**2/2 + x**4/24 - x**6/720 + x**8/40320
- id: fresh-29
  kind: lemma
  statement: See the check.
  check:
    for:
      x: '[1, 5]'
      y: '[1, 5]'
    assume:
    - x != y
    claim: abs(atan(x) - atan(y))/abs(x - y) <= 0.49999
- id: fresh-30
  kind: lemma
  statement: See the check.
  check:
    for:
      a: (0, inf)
    claim: Integral(exp(-t)/(a + t), (t, 0, inf)) <= log(1 + 0.999/a)
- id: fresh-31
  kind: lemma
  statement: See the check.
  check:
    for:
      a: (0, inf)
    claim: log(1 + 2/a)/2 < Integral(exp(-t)/(a + t), (t, 0, inf)) < log(1 + 1/a)
- id: fresh-32
  kind: lemma
  statement: See the check.
  check:
    for:
      m: real
      s: (0, inf)
    claim: Integral(exp(-(t - m)**2/(2*s**2)), (t, -inf, inf)) == s*sqrt(2*pi)
- id: fresh-33
  kind: lemma
  statement: See the check.
  check:
    for:
      x: '[0, inf)'
    claim: Integral(sin(t)/t, (t, 0, x)) <= 1.85193
- id: fresh-34
  kind: lemma
  statement: See the check.
  check:
    for:
      n: int [1, inf)
    claim: Sum(1/sqrt(k), (k, 1, n)) >= 2*sqrt(n) - 1.459
- id: fresh-35
  kind: lemma
  statement: See the check.
  check:
    for:
      n: int [1, inf)
      x: (0, pi)
    claim: Sum(sin(k*x)/k, (k, 1, n)) > 0
- id: fresh-36
  kind: lemma
  statement: See the check.
  check:
    for:
      x: '[2, inf)'
    claim: primepi(x) < 1.255*x/log(x)
- id: fresh-37
  kind: lemma
  statement: See the check.
  check:
    for:
      x: '[10**5, inf)'
    claim: Sum(log(p), (p, primes(2, x))) > x - 1.8*sqrt(x)
- id: fresh-38
  kind: lemma
  statement: See the check.
  check:
    for:
      x: (0, inf)
    claim: Sum(log(p), (p, primes(2, x))) < 1.01624*x
- id: fresh-39
  kind: lemma
  statement: See the check.
  check:
    for:
      z: complex
    assume:
    - abs(z) <= 1
    claim: abs(exp(z) - 1) >= 0.633*abs(z)
- id: fresh-40
  kind: lemma
  statement: See the check.
  check:
    for:
      z: complex
      w: complex
    assume:
    - abs(z) < 1
    - abs(w) < 1
    claim: abs(z - w) < abs(1 - conj(w)*z)
- id: fresh-41
  kind: lemma
  statement: See the check.
  check:
    for:
      x: '[1, 10**4]'
    claim: x**2 - floor(x)*ceiling(x) < 9999.999
- id: fresh-42
  kind: lemma
  statement: See the check.
  check:
    for:
      x: real
    claim: floor(x) + floor(x + 1/3) + floor(x + 2/3) == floor(3*x)
