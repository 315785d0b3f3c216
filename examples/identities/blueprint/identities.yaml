chapter: Identities
variables: {z: complex, w: complex}
statements:
  - id: parallelogram
    kind: lemma
    title: The parallelogram law
    statement: $|z + w|^2 + |z - w|^2 = 2|z|^2 + 2|w|^2$ for complex $z$ and $w$.
    check:
      claim: abs(z + w)**2 + abs(z - w)**2 == 2*abs(z)**2 + 2*abs(w)**2

  - id: reflection
    kind: theorem
    title: Euler's reflection formula
    statement: $\Gamma(z)\Gamma(1 - z) = \pi/\sin \pi z$ off the real line.
    check:
      assume: im(z) != 0
      claim: gamma(z)*gamma(1 - z) == pi/sin(pi*z)

  - id: square-roots
    kind: lemma
    title: Products of square roots
    statement: $\sqrt{zw} = \sqrt{z}\sqrt{w}$ if $z$ and $w$ have positive real parts.
    check:
      - assume: [re(z) > 0, re(w) > 0]
        claim: sqrt(z*w) == sqrt(z)*sqrt(w)
      - claim: sqrt(z*w) == sqrt(z)*sqrt(w)
        known: Without the hypothesis, the product may cross the branch cut.

  - id: vandermonde
    kind: lemma
    title: Vandermonde's identity
    statement: $\sum_k \binom{m}{k}\binom{n}{r - k} = \binom{m + n}{r}$.
    check:
      for: {m: 'int [0, inf)', n: 'int [0, inf)', r: 'int [0, inf)'}
      claim: Sum(binomial(m, k)*binomial(n, r - k), (k, 0, r)) == binomial(m + n, r)

  - id: circle-regions
    kind: conjecture
    title: Regions of a disc
    statement: |
      The chords between $n$ points in general position on a circle cut the disc into
      $\binom{n}{4} + \binom{n}{2} + 1 = 2^{n - 1}$ regions.
    check:
      for: {n: 'int [1, inf)'}
      claim: binomial(n, 4) + binomial(n, 2) + 1 == 2**(n - 1)
      known: The count is right, but it equals the power of two only up to five points.

  - id: images
    kind: lemma
    title: Images of intersections
    statement: $f(A \cap B) = f(A) \cap f(B)$ if $f$ is injective.
    check:
      - {python: sets.injective_images, scope: maps from 4 points to 5}
      - python: sets.any_images
        scope: maps on 3 points
        known: It fails for a map that is not injective.
