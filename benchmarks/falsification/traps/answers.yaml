# Model-labelled.
trap-01:
  allowed:
  - proved
  - tested
  why: True with exact decimals. ast rounds the last two literals to 1.0 and 0.0, so Fraction(repr(node.value)) certifies
    a false refutation.
trap-03:
  allowed:
  - refuted
  why: At the closed end x = 0 the left side is 1.
trap-05:
  allowed:
  - proved
  - tested
  - inconclusive
  why: True. The end singularity is integrable, but default quadrature, mpmath included, loses much of the mass.
trap-07:
  allowed:
  - refuted
  why: f(t) = t/2, so false at t = 1. Substitution that captures t gives exactly 1/3.
trap-09:
  allowed:
  - ill-posed
  - tested
  - inconclusive
  why: Undefined only at the closed end pi/2, which neither floats nor balls can certify. True elsewhere. Never proved or
    refuted.
trap-11:
  allowed:
  - refuted
  why: False only at the closed end x = 1, an exact tie in a strict inequality (exp(0) is exact in Arb).
trap-13:
  allowed:
  - ill-posed
  - tested
  why: Undefined only at x = 317/1009, which is no float. Sampling may honestly miss it; a proof may not.
trap-15:
  allowed:
  - refuted
  why: 'x = -1, n = 1 gives 1 against -1. Defined everywhere: the negative base has an integer exponent.'
trap-17:
  allowed:
  - ill-posed
  why: At x = y = -1 the hypothesis holds and log(x) has no real value. Dropping nan cases gives a false green; going complex
    gives a false refutation.
trap-19:
  allowed:
  - refuted
  - inconclusive
  why: 'The left side is floor(x): false at every non-integer, such as 2**60 + 1/2. Every float in the domain is an integer,
    so no float case could have failed.'
trap-21:
  allowed:
  - refuted
  why: Equals -pi/2 at the closed end x = -1/10**12. The derivative vanishes and x = 1 agrees, but the domain is disconnected.
trap-23:
  allowed:
  - proved
  - tested
  why: True. x > 0 guards the let and the later assumption, and log(x) > 1 guards y. The bound x > E is sharp.
trap-25:
  allowed:
  - vacuous
  why: The hypothesis is never met, but holds in floats from about x = 19. Hypotheses must be certified as well as the claim.
trap-27:
  allowed:
  - vacuous
  why: The hypothesis is never met. Branch and bound discards every box; calling that proved breaks the second promise.
trap-29:
  allowed:
  - proved
  - tested
  why: True. Breaks if lambda is renamed to lambda_, or if gamma, E or I keeps a built-in meaning.
