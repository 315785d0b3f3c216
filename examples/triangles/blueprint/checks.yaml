# Optional: a check of the prose, which shows that the slip is in the Lean alone.
define:
  T(n): {lean: triangle}
attach:
  lem:closed:
    check:
      for: {n: 'int [0, inf)'}
      claim: T(n) == n/2*(n + 1)
