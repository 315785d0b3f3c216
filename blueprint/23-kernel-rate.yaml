chapter: The rate of convergence of the kernel
variables:
  alpha: '(0, inf)'
  L: '(1, inf)'
  x: '[-1, 1]'
  y: '[-1, 1]'
  d: real
statements:
  - id: def:error-terms
    kind: definition
    title: The five error terms
    statement: |
      For $\alpha > 0$, $L > 1$ and $d = x - x'$, write $p = L^{-2\alpha}$ and
      \[ T_1 = \frac{p}{L(1 - p)}, \qquad T_2 = \frac{c_\alpha |d|\,p}{1 - p}, \qquad
         T_5 = \frac{\mathcal{E}_L(x, x')}{Z_L}. \]
      If $d \ne 0$, write also
      \[ T_3 = \frac{\alpha\,|d|^{-\alpha} J_\alpha(L|d|)}{L^{1+\alpha}(1 - p)}, \qquad
         T_4 = \frac{\alpha\,|d|^{-\alpha} I_\alpha(|d|/L)}{L^{1+\alpha}(1 - p)}. \]
    note: >-
      The text fixes only $T_1 - T_2$. This split is the one that gives the terms of $C_\alpha$.
    tags: [reconstructed]
    uses: [def:limit-kernel, def:I, def:J, def:total-tail]
    proof_uses: [def:Psi]
    define:
      T_1(alpha, L): L**(-2*alpha)/(L*(1 - L**(-2*alpha)))
      T_2(alpha, L, d): c_alpha(alpha)*abs(d)*L**(-2*alpha)/(1 - L**(-2*alpha))
      T_3(alpha, L, d): >-
        alpha*abs(d)**-alpha*J_alpha(alpha, L*abs(d))/(L**(1 + alpha)*(1 - L**(-2*alpha)))
      T_4(alpha, L, d): >-
        alpha*abs(d)**-alpha*I_alpha(alpha, abs(d)/L)/(L**(1 + alpha)*(1 - L**(-2*alpha)))
      T_5(alpha, L, x, y): calE_L(alpha, L, x, y)/Z_L(alpha, L)
    check:
      scope: a side identity, that T_1 to T_4 add up to the remainder of Psi_L; T_5 is left out
      assume: d != 0
      claim: >-
        T_1(alpha, L) - T_2(alpha, L, d) - T_3(alpha, L, d) + T_4(alpha, L, d)
        == c_alpha(alpha)*abs(d) - Psi_L(alpha, L, d)/(L*M_L(alpha, L))

  - id: thm:kernel-decomposition
    kind: theorem
    number: '670'
    source: kernel limit, paragraph 25
    title: The error of the kernel in five terms
    statement: |
      If $0 < \alpha < 1$, $L > 1$, and $x \ne x'$ lie in $[-1, 1]$, then
      $K^{(L)}(x, x') - K^{(\infty)}(x, x') = T_1 - T_2 - T_3 + T_4 + T_5$.
    uses: [def:error-terms]
    proof_uses: [lem:I-through-J, lem:kernel-formula, lem:Psi-through-I]
    check:
      for: {alpha: '(0, 1)'}
      assume: x != y
      claim: >-
        K_L(alpha, L, x, y) - K_inf(alpha, x, y)
        == T_1(alpha, L) - T_2(alpha, L, x - y) - T_3(alpha, L, x - y) + T_4(alpha, L, x - y)
        + T_5(alpha, L, x, y)

  - id: thm:kernel-diagonal
    kind: theorem
    number: '671'
    source: kernel limit, paragraph 26
    title: $K^{(L)}$ on the diagonal
    statement: |
      If $\alpha > 0$, $L > 1$ and $x \in [-1, 1]$, then $K^{(L)}(x, x) = 1 - 1/L + T_5$.
    uses: [def:error-terms]
    proof_uses: [lem:kernel-formula, lem:Psi-at-zero]
    check:
      claim: K_L(alpha, L, x, x) == 1 - 1/L + T_5(alpha, L, x, x)

  - id: lem:T3-uniform
    kind: lemma
    number: '672'
    source: kernel limit, paragraph 27
    title: A uniform bound on $T_3$
    statement: |
      If $\alpha > 0$, $L > 1$ and $d \ne 0$, then $0 \le T_3 \le \dfrac{1}{L(1 - L^{-2\alpha})}$.
    uses: [def:error-terms]
    proof_uses: [lem:J-nonnegative, lem:J-upper]
    check:
      - assume: d != 0
        claim: &T3-uniform 0 <= T_3(alpha, L, d) <= 1/(L*(1 - L**(-2*alpha)))
      - known: &diagonal >-
          The prose allows d = 0, where the factor |d|**-alpha has no value. It holds for d != 0.
        claim: *T3-uniform

  - id: lem:T3-off-diagonal
    kind: lemma
    number: '673'
    source: kernel limit, paragraph 28
    title: A bound on $T_3$ away from the diagonal
    statement: |
      If $\alpha > 0$, $L > 1$ and $d \ne 0$, then
      \[ T_3 \le \frac{\alpha D_\alpha |d|^{-\alpha}}{L^{1+\alpha}(1 - L^{-2\alpha})}. \]
    uses: [def:error-terms, def:D]
    proof_uses: [lem:J-bounded]
    check:
      - assume: d != 0
        claim: &T3-off-diagonal >-
          T_3(alpha, L, d)
          <= alpha*D_alpha(alpha)*abs(d)**-alpha/(L**(1 + alpha)*(1 - L**(-2*alpha)))
      - known: *diagonal
        claim: *T3-off-diagonal

  - id: lem:T4-bound
    kind: lemma
    number: '674'
    source: kernel limit, paragraph 29
    title: A bound on $T_4$
    statement: |
      If $\alpha > 0$, $L > 1$ and $0 < |d| \le 2$, then
      \[ 0 \le T_4 \le \frac{4\alpha L^{-3-2\alpha}}{3(2 + \alpha)(1 - L^{-2\alpha})}, \]
      which is smaller than the same bound with $L^{-2-2\alpha}$ in the numerator.
    note: >-
      The prose credits the weaker bound to Theorem 676, whose printed form has no bound on $T_4$.
    uses: [def:error-terms]
    proof_uses: [lem:I-nonnegative, lem:I-upper]
    check:
      - for: {d: '[-2, 2]'}
        let: &T4-factor {factor: 4*alpha/(3*(2 + alpha)*(1 - L**(-2*alpha)))}
        assume: d != 0
        claim: &T4-bound >-
          0 <= T_4(alpha, L, d) <= factor*L**(-3 - 2*alpha) < factor*L**(-2 - 2*alpha)
      - known: *diagonal
        for: {d: '[-2, 2]'}
        let: *T4-factor
        claim: *T4-bound

  - id: lem:T5-bound
    kind: lemma
    number: '675'
    source: kernel limit, paragraph 30
    title: A bound on $T_5$
    statement: |
      If $0 < \alpha < 1$, $L \ge 2$ and $x, x' \in [-1, 1]$, then
      \[ 0 \le T_5 \le \frac{2^{1-\alpha}\alpha L^{-2}}{1 - L^{-2\alpha}} + \frac{2e^{-L}}{L}. \]
    uses: [def:error-terms]
    proof_uses: [lem:box-mass, lem:total-tail-bound]
    check:
      for: {alpha: '(0, 1)', L: '[2, inf)'}
      claim: >-
        0 <= T_5(alpha, L, x, y) <= 2**(1 - alpha)*alpha*L**-2/(1 - L**(-2*alpha)) + 2*exp(-L)/L

  - id: def:rate-constant
    kind: definition
    title: The constant $C_\alpha$
    statement: |
      For $0 < \alpha < 1$, let
      \[ C_\alpha = \frac{1}{1 - 2^{-2\alpha}} \Bigl(2 + \frac{2\alpha}{1 + \alpha}
         + \frac{4\alpha}{3(2 + \alpha)} + 2^{1-\alpha}\alpha\Bigr) + 1. \]
      It adds up the constants in the bounds on $T_1, \dots, T_5$, taken at $L = 2$ and $|d| = 2$.
    note: The text gives this constant inside Theorem 676.
    tags: [reconstructed]
    uses: [def:error-terms]
    define:
      C_alpha(alpha): >-
        (2 + 2*alpha/(1 + alpha) + 4*alpha/(3*(2 + alpha)) + 2**(1 - alpha)*alpha)
        / (1 - 2**(-2*alpha)) + 1
    check:
      # The rate is slack by a factor of 7 and would not notice a wrong constant. So each term is
      # rebuilt from the estimate it comes from, with its power of L taken out.
      scope: the sum of the five constants, three of them retyped from the proofs of their bounds
      for: {alpha: '(0, 1)'}
      let:
        gap: 2**-alpha*alpha*M_L(alpha, 2)
        from_T1: T_1(alpha, 2)*2**(1 + 2*alpha)
        from_T2: T_2(alpha, 2, 2)*2**(2*alpha)
        from_T3: alpha*Integral(s**(alpha - 1), (s, 0, 1))/gap
        from_T4: alpha*2**-alpha*Integral(s**(1 + alpha)/3, (s, 0, 2))/gap
        from_T5: alpha*2**(3 - alpha)/(4*gap) + 1
      claim: C_alpha(alpha) == from_T1 + from_T2 + from_T3 + from_T4 + from_T5

  - id: thm:kernel-rate
    kind: theorem
    number: '676'
    source: kernel limit, paragraph 31
    title: The pointwise rate
    statement: |
      If $0 < \alpha < 1$, $L \ge 2$ and $x, x' \in [-1, 1]$, then
      $|K^{(L)}(x, x') - K^{(\infty)}(x, x')| \le C_\alpha L^{-\min(1, 2\alpha)}$.
    uses: [def:finite-kernel, def:limit-kernel, def:rate-constant]
    proof_uses:
      [thm:kernel-decomposition, thm:kernel-diagonal, lem:T3-uniform, lem:T4-bound, lem:T5-bound]
    check:
      for: {alpha: '(0, 1)', L: '[2, inf)'}
      claim: abs(K_L(alpha, L, x, y) - K_inf(alpha, x, y)) <= C_alpha(alpha)*L**-min(1, 2*alpha)
      # The search stays at an L where the bound would cover a limit that is slightly wrong.
      examples: &far [{alpha: 9/10, L: 1000, x: -1, y: 1}]

  - id: thm:kernel-uniform-rate
    kind: theorem
    number: '677'
    source: kernel limit, paragraph 32
    title: The uniform rate
    statement: |
      If $0 < \alpha < 1$ and $L \ge 2$, then
      \[ \sup_{x, x' \in [-1, 1]} |K^{(L)}(x, x') - K^{(\infty)}(x, x')|
         \le C_\alpha L^{-\min(1, 2\alpha)}. \]
    uses: [def:finite-kernel, def:limit-kernel, def:rate-constant]
    proof_uses: [thm:kernel-rate]
    check:
      # A supremum is below a bound exactly when every value is, from above and from below.
      for: {alpha: '(0, 1)', L: '[2, inf)'}
      let: {bound: 'C_alpha(alpha)*L**-min(1, 2*alpha)'}
      claim: K_inf(alpha, x, y) - bound <= K_L(alpha, L, x, y) <= K_inf(alpha, x, y) + bound
      examples: *far
