chapter: The finite-L kernel
variables:
  alpha: '(0, inf)'
  S: '[0, inf)'
statements:
  - id: def:J
    kind: definition
    title: The integral $J_\alpha$
    statement: |
      For $\alpha > 0$ and $S \ge 0$, let $J_\alpha(S) = \int_0^S \dfrac{2 s^\alpha}{e^{2s} - 1}\,ds$.
    tags: [reconstructed]
    define:
      J_alpha(alpha, S): Integral(2*s**alpha/(exp(2*s) - 1), (s, 0, S))
    check:
      scope: a side identity for exponents above 1, by an integration by parts
      for: {S: '(0, inf)'}
      claim: >-
        J_alpha(alpha + 1, S) == S**(alpha + 1)*log(1 - exp(-2*S))
        - (alpha + 1)*Integral(s**alpha*log(1 - exp(-2*s)), (s, 0, S))

  - id: def:D
    kind: definition
    title: The constant $D_\alpha$
    statement: |
      For $\alpha > 0$, let $D_\alpha = \int_0^\infty \dfrac{2 s^\alpha}{e^{2s} - 1}\,ds$. Its value
      is $2^{-\alpha}\,\Gamma(1 + \alpha)\,\zeta(1 + \alpha)$.
    tags: [reconstructed]
    define:
      D_alpha(alpha): Integral(2*s**alpha/(exp(2*s) - 1), (s, 0, inf))
    check:
      claim: D_alpha(alpha) == 2**-alpha*gamma(1 + alpha)*zeta(1 + alpha)

  - id: def:I
    kind: definition
    title: The integral $I_\alpha$
    statement: |
      For $\alpha > 0$ and $S \ge 0$, let $I_\alpha(S) = \int_0^S (s \coth s - 1)\,s^{\alpha-1}\,ds$.
    tags: [reconstructed]
    define:
      I_alpha(alpha, S): Integral((s*coth(s) - 1)*s**(alpha - 1), (s, 0, S))
    check:
      # coth(s) - 1/s is the derivative of log(sinh(s)/s).
      scope: a side identity, by an integration by parts
      for: {S: '(0, inf)'}
      claim: >-
        I_alpha(alpha, S) == S**alpha*log(sinh(S)/S)
        - alpha*Integral(s**(alpha - 1)*log(sinh(s)/s), (s, 0, S))

  - id: lem:J-nonnegative
    kind: lemma
    number: '657'
    source: kernel limit, paragraph 12
    title: $J_\alpha$ is nonnegative
    statement: |
      $J_\alpha(S) \ge 0$ whenever $\alpha > 0$ and $S \ge 0$.
    uses: [def:J]
    check:
      - claim: J_alpha(alpha, S) >= 0
      - known: >-
          The prose puts no condition on alpha, and the integral diverges for alpha <= 0.
          It holds for alpha > 0.
        for: {alpha: real}
        claim: J_alpha(alpha, S) >= 0

  - id: lem:J-upper
    kind: lemma
    number: '658'
    source: kernel limit, paragraph 13
    title: A power bound on $J_\alpha$
    statement: |
      $J_\alpha(S) \le S^\alpha/\alpha$ whenever $\alpha > 0$ and $S \ge 0$.
    uses: [def:J]
    check:
      claim: J_alpha(alpha, S) <= S**alpha/alpha

  - id: lem:J-bounded
    kind: lemma
    number: '659'
    source: kernel limit, paragraph 14
    title: $J_\alpha$ is bounded
    statement: |
      If $\alpha > 0$, then $D_\alpha$ is finite, and $J_\alpha(S) \le D_\alpha$ for all $S \ge 0$.
    uses: [def:J, def:D]
    check:
      claim: J_alpha(alpha, S) <= D_alpha(alpha)

  - id: lem:I-nonnegative
    kind: lemma
    number: '660'
    source: kernel limit, paragraph 15
    title: $I_\alpha$ is nonnegative
    statement: |
      $I_\alpha(S) \ge 0$ whenever $\alpha > 0$ and $S \ge 0$.
    uses: [def:I]
    check:
      - claim: I_alpha(alpha, S) >= 0
      - known: >-
          The prose puts no condition on alpha, and the integral diverges for alpha <= -2.
          It holds for alpha > 0.
        for: {alpha: real}
        claim: I_alpha(alpha, S) >= 0

  - id: lem:I-upper
    kind: lemma
    number: '661'
    source: kernel limit, paragraph 16
    title: The Langevin bound on $I_\alpha$
    statement: |
      If $\alpha > 0$ and $S \ge 0$, then $I_\alpha(S) \le \dfrac{S^{2+\alpha}}{3(2 + \alpha)}$.
    uses: [def:I]
    check:
      claim: I_alpha(alpha, S) <= S**(2 + alpha)/(3*(2 + alpha))

  - id: lem:I-through-J
    kind: lemma
    number: '662'
    source: kernel limit, paragraph 17
    title: $I_\alpha$ in terms of $J_\alpha$
    statement: |
      If $\alpha > 0$ and $S \ge 0$, then
      \[ I_\alpha(S) = \frac{S^{1+\alpha}}{1 + \alpha} - \frac{S^\alpha}{\alpha} + J_\alpha(S). \]
    uses: [def:I, def:J]
    proof_uses: [lem:coth-exponential]
    check:
      claim: I_alpha(alpha, S) == S**(1 + alpha)/(1 + alpha) - S**alpha/alpha + J_alpha(alpha, S)
