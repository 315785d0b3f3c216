chapter: Deviations
# Y is Y_max, R a Rademacher complexity, and C the constant in its bound, which has no stated value.
variables:
  B: '(0, inf)'
  Y: '[0, inf)'
  R: '[0, inf)'
  C: '(0, inf)'
  lam: '(0, inf)'
  beta: '(0, inf)'
  delta: '(0, 1)'
  m: 'int [1, inf)'
  N: 'int [1, inf)'
define:
  # McDiarmid's bound on missing the mean by the margin, if each of N points can move it by the step.
  both_tails(margin, step, N): 2*exp(-2*margin**2/(N*step**2))
statements:
  - id: def:amplitude-bound
    kind: definition
    source: definitions, paragraph 71
    title: The amplitude bound $B$
    statement: |
      Put $B = \Ymax/\lambda + \sqrt{2\beta/(\pi\lambda)}$. Both $\rho^*$ and $\rho_N^*$ have
      $\int |a|\,d\rho \le B$.
    uses: [def:statistical-setting, def:empirical-minimizer]
    define:
      B_amp(Y, lam, beta): Y/lam + sqrt(2*beta/(pi*lam))
    note: For $\rho_N^*$ this needs all $|y_i| \le \Ymax$, which holds for almost every sample.
    check:
      - python: statistical_constants.both_minimizers_are_in_the_amplitude_ball
        scope: laws on up to 4 atoms, up to 3 hidden points, samples of up to 5
      - scope: >-
          the formula, as the largest mean amplitude plus the mean size of the noise; not the bound on
          the minimizers
        claim: >-
          B_amp(Y, lam, beta)
          == Y/lam + 2*Integral(a*exp(-lam*a**2/(2*beta)), (a, 0, inf))/sqrt(2*pi*beta/lam)

  - id: def:Delta
    kind: definition
    source: definitions, paragraph 72
    title: The threshold $\Delta_N$
    statement: |
      $\Delta_N(\delta) = 4B(B + \Ymax)\,\Rad_N(\Phi) + (B + \Ymax)^2
      \sqrt{\dfrac{\log(2/\delta)}{2N}}$.
    uses: [def:expected-feature-complexity, def:amplitude-bound]
    note: >-
      The threshold is checked through its role. Half of it is the bound on the mean of $G_\pm$, plus
      the margin at which McDiarmid's inequality leaves each of the two the probability $\delta/2$.
    define:
      Delta_N(B, Y, R, N, delta): 4*B*(B + Y)*R + (B + Y)**2*sqrt(log(2/delta)/(2*N))
    check:
      let:
        mean: 2*(B + Y)*B*R
        step: (B + Y)**2/(2*N)
        margin: Delta_N(B, Y, R, N, delta)/2 - mean
      claim:
        - margin > 0
        - both_tails(margin, step, N) == delta

  - id: def:D-delta
    kind: definition
    source: definitions, paragraph 73
    title: The constant $D(\delta)$
    statement: |
      $D(\delta) = 4 C_P B (B + \Ymax) \sqrt{m + 1} + (B + \Ymax)^2 \sqrt{\frac12 \log(2/\delta)}$.
    uses: [def:amplitude-bound, def:Delta, lem:feature-complexity-bound]
    define:
      D_delta(B, Y, C, m, delta): 4*C*B*(B + Y)*sqrt(m + 1) + (B + Y)**2*sqrt(log(2/delta)/2)
    check:
      claim: D_delta(B, Y, C, m, delta) == sqrt(N)*Delta_N(B, Y, C*sqrt((m + 1)/N), N, delta)

  - id: def:sample-threshold
    kind: definition
    source: definitions, paragraph 74
    title: The sample size $N_0$
    statement: |
      $N_0(\varepsilon, \delta)$ is the least integer that is at least
      $(D(\delta)/(\beta\varepsilon))^2$.
    uses: [def:D-delta]
    note: $N_0$ is the first sample size with $D(\delta)/(\beta\sqrt N) \le \varepsilon$.
    define:
      sample_threshold(D, beta, eps): ceiling((D/(beta*eps))**2)
    check:
      - for: &accuracy {D: '(0, inf)', eps: '(0, inf)'}
        assume: N >= sample_threshold(D, beta, eps)
        claim: D <= beta*eps*sqrt(N)
      - for: *accuracy
        assume: N <= sample_threshold(D, beta, eps) - 1
        claim: D > beta*eps*sqrt(N)
      - claim: sample_threshold(beta*sqrt(N), beta, 1) == N

  - id: def:Delta-prime
    kind: definition
    number: '86'
    source: definitions, paragraph 75
    title: The threshold $\Delta'_N$
    statement: |
      $\Delta'_N = 2(B + \Ymax)\,\Rad_N(\Phi) + (B + \Ymax) \sqrt{2 \log(4/\delta)/N}$.
    uses: [def:expected-feature-complexity, def:amplitude-bound]
    proof_uses: [lem:multiplier-deviation]
    define:
      Delta_prime(B, Y, R, N, delta): 2*(B + Y)*R + (B + Y)*sqrt(2*log(4/delta)/N)
    note: >-
      The threshold is checked through its role. It is the bound on the mean of $G_N$ for
      $|e| \le B + \Ymax$, plus the margin at which McDiarmid's inequality leaves the probability
      $\delta/2$.
    check:
      let: {margin: 'Delta_prime(B, Y, R, N, delta) - 2*(B + Y)*R'}
      claim:
        - margin > 0
        - both_tails(margin, 2*(B + Y)/N, N) == delta/2

  - id: def:D-prime
    kind: definition
    source: definitions, paragraph 83
    title: The constant $D'(\delta)$
    statement: |
      Put $D'(\delta) = (B + \Ymax)\bigl[2 C_P \sqrt{m + 1} + \sqrt{2 \log(4/\delta)}\bigr]$. Then
      $\Delta'_N \le D'(\delta)/\sqrt N$.
    uses: [def:amplitude-bound, def:Delta-prime, lem:feature-complexity-bound]
    define:
      D_prime(B, Y, C, m, delta): (B + Y)*(2*C*sqrt(m + 1) + sqrt(2*log(4/delta)))
    check:
      - assume: &complexity R <= C*sqrt((m + 1)/N)
        claim: Delta_prime(B, Y, R, N, delta) <= D_prime(B, Y, C, m, delta)/sqrt(N)
      - claim: Delta_prime(B, Y, C*sqrt((m + 1)/N), N, delta) == D_prime(B, Y, C, m, delta)/sqrt(N)

  - id: def:eta-prime
    kind: definition
    source: definitions, paragraph 94
    title: The threshold $\eta'_N$
    statement: |
      Put $\eta'_N = 2 E_* \Rad_N(\Phi) + E_* \sqrt{2 \log(4/\delta)/N}$, the bound of
      \ref{lem:multiplier-deviation} at $\delta_1 = \delta/2$. Given
      \ref{lem:feature-complexity-bound}, $\eta'_N \le E_* \bigl[2 C_P \sqrt{m + 1} + \sqrt{2
      \log(4/\delta)}\bigr]/\sqrt N$.
    uses: [def:expected-feature-complexity, def:fit-error]
    proof_uses: [lem:multiplier-deviation, lem:feature-complexity-bound, def:D-prime]
    define:
      eta_prime(e_max, R, N, delta): 2*e_max*R + e_max*sqrt(2*log(4/delta)/N)
    check:
      - let: &bracket {e_max: 'E_star(Y, lam)', bracket: 2*C*sqrt(m + 1) + sqrt(2*log(4/delta))}
        claim:
          - eta_prime(e_max, R, N, delta) == multiplier_threshold(e_max, R, N, delta/2)
          - both_tails(eta_prime(1, R, N, delta) - 2*R, 2/N, N) == delta/2
          - eta_prime(e_max, C*sqrt((m + 1)/N), N, delta) == e_max*bracket/sqrt(N)
      - let: *bracket
        assume: *complexity
        claim: eta_prime(e_max, R, N, delta) <= e_max*bracket/sqrt(N)
      - known: >-
          The prose calls the bracket $D'(\delta)$, but paragraph 83 gives that name to $B + \Ymax$
          times the bracket. With that $D'$ the bound fails when $B + \Ymax < 1$. The repair is
          another name for the bracket; the rate $r_N$ needs the $D'$ of paragraph 83.
        let: {e_max: 'E_star(Y, lam)', bound: 'B_amp(Y, lam, beta)'}
        assume: *complexity
        claim: eta_prime(e_max, R, N, delta) <= e_max*D_prime(bound, Y, C, m, delta)/sqrt(N)

  - id: def:eta-double-prime
    kind: definition
    source: definitions, paragraph 95
    title: The threshold $\eta''_N$
    statement: |
      Put $\eta''_N = 2 \Rad_N(\Psi) + \sqrt{2 \log(4/\delta)/N}$, the bound of
      \ref{lem:product-deviation} at $\delta_2 = \delta/2$. Given
      \ref{lem:product-complexity-bound}, $\eta''_N \le D''(\delta)/\sqrt N$, where
      $D''(\delta) = 2 C'_P \sqrt{m + 1} + \sqrt{2 \log(4/\delta)}$.
    uses: [def:expected-product-complexity]
    proof_uses: [lem:product-deviation, lem:product-complexity-bound]
    define:
      eta_double_prime(R, N, delta): 2*R + sqrt(2*log(4/delta)/N)
      D_double_prime(C, m, delta): 2*C*sqrt(m + 1) + sqrt(2*log(4/delta))
    check:
      - claim:
          - eta_double_prime(R, N, delta) == product_threshold(R, N, delta/2)
          - both_tails(eta_double_prime(R, N, delta) - 2*R, 2/N, N) == delta/2
          - eta_double_prime(C*sqrt((m + 1)/N), N, delta) == D_double_prime(C, m, delta)/sqrt(N)
      - assume: *complexity
        claim: eta_double_prime(R, N, delta) <= D_double_prime(C, m, delta)/sqrt(N)

  - id: def:c1
    kind: definition
    source: definitions, paragraph 96
    title: The constant $c_1$
    statement: |
      With $M_* = \Ymax/\lambda$, put $c_1 = \max\{1, 1/\lambda, M_*/\sqrt\beta\}$.
    note: >-
      The theorem that uses $c_1$ is not in the text. It is checked as the least constant with
      $u + v/\lambda + M_* \sqrt K \le c_1 (u + v + \sqrt{\beta K})$ for all $u, v, K \ge 0$.
    define:
      c1_stat(Y, lam, beta): max(1, 1/lam, Y/(lam*sqrt(beta)))
      three_terms(u, v, K, M, lam): u + v/lam + M*sqrt(K)
      # At these three points u + v + sqrt(beta*K) is 1, so no smaller constant will do.
      largest_term(M, lam, beta): >-
        max(three_terms(1, 0, 0, M, lam), three_terms(0, 1, 0, M, lam),
        three_terms(0, 0, 1/beta, M, lam))
    check:
      - for: &terms {u: '[0, inf)', v: '[0, inf)', K: '[0, inf)'}
        claim: three_terms(u, v, K, Y/lam, lam) <= c1_stat(Y, lam, beta)*(u + v + sqrt(beta*K))
      - claim: c1_stat(Y, lam, beta) == largest_term(Y/lam, lam, beta)

  - id: def:c1-general
    kind: definition
    source: definitions, paragraph 97
    title: The constant $c_1(M_1)$
    statement: |
      If $|m^*| \le M_1$ everywhere, put $c_1(M_1) = \max\{1, 1/\lambda, M_1/\sqrt\beta\}$. Then
      $c_1 = c_1(M_*)$.
    uses: [def:population-coefficient, def:c1]
    define:
      c1_general(M, lam, beta): max(1, 1/lam, M/sqrt(beta))
    note: It is checked as the least constant of \ref{def:c1}, with $M_1$ in the place of $M_*$.
    check:
      for: {<<: *terms, M: '[0, inf)'}
      claim:
        - three_terms(u, v, K, M, lam) <= c1_general(M, lam, beta)*(u + v + sqrt(beta*K))
        - c1_general(M, lam, beta) == largest_term(M, lam, beta)
        - c1_general(Y/lam, lam, beta) == c1_stat(Y, lam, beta)

  - id: def:schedule
    kind: definition
    source: definitions, paragraph 136
    title: The schedule $\lambda_N$
    statement: |
      For $p > 0$, put $\lambda_N = N^{-1/p}$. Under a source condition of order $a$, the values
      used are $p = 4(a + 2)$ and $p = 2(a + 3)$.
    note: >-
      The theorems that choose $p$ are not in the text. The two values are those at which
      $\lambda^a$ balances $N^{-1/4}/\lambda^2$ and $N^{-1/2}/\lambda^3$.
    define:
      lambda_N(N, p): N**(-1/p)
    check:
      - for: {p: '(0, inf)'}
        claim:
          - N*lambda_N(N, p)**p == 1
          - Limit(lambda_N(n, p), (n, inf)) == 0
      - for: {a: '[0, inf)'}
        let: {slow: 'lambda_N(N, 4*(a + 2))', fast: 'lambda_N(N, 2*(a + 3))'}
        claim:
          - slow**a == N**(-1/4)/slow**2
          - fast**a == N**(-1/2)/fast**3

  - id: def:C-stat
    kind: definition
    source: definitions, paragraph 137
    title: The constant $C_{\mathrm{stat}}$
    statement: |
      \[ C_{\mathrm{stat}}(m, \delta) = \sqrt{8 C_P \sqrt{m + 1} + 2\sqrt{\tfrac12 \log
         \tfrac4\delta}} + 2 C_P \sqrt{m + 1} + \sqrt{2 \log \tfrac4\delta}. \]
    uses: [def:D-delta, def:D-prime]
    note: >-
      The theorem that uses the constant is not in the text. It is checked as the least one with
      $\sqrt{2 D(\delta/2)} + D'(\delta) \le (B + \Ymax)\,C_{\mathrm{stat}}$.
    define:
      C_stat(C, m, delta): >-
        sqrt(8*C*sqrt(m + 1) + 2*sqrt(log(4/delta)/2)) + 2*C*sqrt(m + 1) + sqrt(2*log(4/delta))
    check:
      claim:
        - >-
          sqrt(2*D_delta(B, Y, C, m, delta/2)) + D_prime(B, Y, C, m, delta)
          <= (B + Y)*C_stat(C, m, delta)
        - sqrt(2*D_delta(B, 0, C, m, delta/2)) + D_prime(B, 0, C, m, delta) == B*C_stat(C, m, delta)

  - id: def:statistical-rate
    kind: definition
    source: definitions, paragraph 149
    title: The rate $r_N$
    statement: |
      \[ r_N = \frac1{2\lambda} \Bigl[\sqrt{\frac{2 D(\delta/2)}{\sqrt N}} +
         \frac{D'(\delta)}{\sqrt N}\Bigr] + \frac{\Ymax}{\lambda}
         \sqrt{\frac{D(\delta/2)}{2\beta\sqrt N}}. \]
      This is the bound of \ref{cor:statistical-bound} once \ref{cor:threshold-rates} is put in. It
      tends to $0$ as $N \to \infty$.
    uses: [def:D-delta, def:D-prime]
    proof_uses: [cor:statistical-bound, cor:threshold-rates]
    define:
      r_N(B, Y, lam, beta, C, m, N, delta): >-
        (sqrt(2*D_delta(B, Y, C, m, delta/2)/sqrt(N)) + D_prime(B, Y, C, m, delta)/sqrt(N))/(2*lam)
        + Y/lam*sqrt(D_delta(B, Y, C, m, delta/2)/(2*beta*sqrt(N)))
    note: >-
      \ref{cor:statistical-bound} is reconstructed from this formula, so the first check shows only
      that the substitution is right. We infer that the bound is one on $\frac12 D_\varsigma$, and
      check that with the deviations of the sample in the place of their thresholds.
    check:
      - let:
          complexity: C*sqrt((m + 1)/N)
          first: Delta_N(B, Y, complexity, N, delta/2)
          second: Delta_prime(B, Y, complexity, N, delta)
        claim: r_N(B, Y, lam, beta, C, m, N, delta) == two_threshold_bound(first, second, Y, lam, beta)
      - claim: Limit(r_N(B, Y, lam, beta, C, m, n, delta), (n, inf)) == 0
      - python: statistical_constants.deviations_bound_the_coefficient_variation
        scope: the inferred role, for laws on 3 atoms, 2 hidden points and samples of up to 5

  - id: cor:statistical-bound
    kind: corollary
    number: '340'
    title: A bound from the two thresholds
    statement: |
      A quantity that the text does not name is at most $\frac1{2\lambda} (\sqrt{2\Delta_N} +
      \Delta'_N) + \frac{\Ymax}{\lambda} \sqrt{\Delta_N/(2\beta)}$.
    tags: [external, reconstructed]
    uses: [def:Delta, def:Delta-prime]
    define:
      two_threshold_bound(first, second, Y, lam, beta): >-
        (sqrt(2*first) + second)/(2*lam) + Y/lam*sqrt(first/(2*beta))
    unchecked: The text gives the bound, but not the quantity that it bounds.

  - id: cor:threshold-rates
    kind: corollary
    number: '341'
    title: The thresholds decay like $N^{-1/2}$
    statement: |
      For the tanh class, $\Delta_N(\delta/2) \le D(\delta/2)/\sqrt N$ and
      $\Delta'_N \le D'(\delta)/\sqrt N$.
    tags: [external, reconstructed]
    uses: [def:Delta, def:D-delta, def:Delta-prime, def:D-prime]
    proof_uses: [lem:feature-complexity-bound]
    check:
      scope: given the bound on the complexity of the tanh class, which is not checked
      assume: *complexity
      claim:
        - Delta_N(B, Y, R, N, delta/2) <= D_delta(B, Y, C, m, delta/2)/sqrt(N)
        - Delta_prime(B, Y, R, N, delta) <= D_prime(B, Y, C, m, delta)/sqrt(N)
