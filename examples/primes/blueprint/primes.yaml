chapter: Explicit bounds on primes
statements:
  - id: theta
    kind: definition
    title: Chebyshev's function
    statement: $\theta(x) = \sum_{p \le x} \log p$.
    define:
      theta(x): Sum(log(p), (p, primes(2, x)))
    check:
      for: {n: 'int [2, inf)'}
      claim: theta(n) == Sum(isprime(k)*log(k), (k, 2, n))

  - id: chebyshev
    kind: theorem
    title: Chebyshev's upper bound
    statement: $\theta(x) \le x \log 4$ for $x \ge 1$.
    uses: [theta]
    check:
      for: {x: '[1, inf)'}
      claim: theta(x) <= x*log(4)

  - id: theta-bounds
    kind: theorem
    title: Rosser and Schoenfeld's bounds on $\theta$
    statement: $x (1 - 1/(2 \log x)) < \theta(x) < 1.01624\,x$ for $x \ge 563$.
    uses: [theta]
    check:
      for: {x: '[563, inf)'}
      claim: x*(1 - 1/(2*log(x))) < theta(x) < 1.01624*x

  - id: pi-bounds
    kind: theorem
    title: Rosser and Schoenfeld's bounds on $\pi$
    statement: $x/\log x < \pi(x) < 1.25506\,x/\log x$ for $x \ge 17$.
    check:
      - for: {x: '[17, inf)'}
        claim: x/log(x) < primepi(x) < 1.25506*x/log(x)
      - for: {x: '[17, inf)'}
        claim: primepi(x) < 1.255*x/log(x)
        known: The constant cannot be rounded to 1.255.

  - id: dusart
    kind: theorem
    title: Dusart's lower bound
    statement: $\pi(x) \ge x/(\log x - 1)$ for $x \ge 5393$.
    check:
      - for: {x: '[5393, inf)'}
        claim: primepi(x) >= x/(log(x) - 1)
      - for: {x: '[5000, inf)'}
        claim: primepi(x) >= x/(log(x) - 1)
        known: The threshold cannot be lowered to 5000.

  - id: mertens
    kind: theorem
    title: Mertens' first theorem
    statement: $\sum_{p \le x} (\log p)/p = \log x + O(1)$ for $x \ge 2$.
    define:
      mertens_sum(x): Sum(log(p)/p, (p, primes(2, x)))
    check: {python: asymptotics.mertens}
