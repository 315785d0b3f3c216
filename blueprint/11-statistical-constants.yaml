chapter: Deviations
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

  - id: def:Delta
    kind: definition
    source: definitions, paragraph 72
    title: The threshold $\Delta_N$
    statement: |
      $\Delta_N(\delta) = 4B(B + \Ymax)\,\Rad_N(\Phi) + (B + \Ymax)^2
      \sqrt{\dfrac{\log(2/\delta)}{2N}}$.
    uses: [def:expected-feature-complexity, def:amplitude-bound]

  - id: def:D-delta
    kind: definition
    source: definitions, paragraph 73
    title: The constant $D(\delta)$
    statement: |
      $D(\delta) = 4 C_P B (B + \Ymax) \sqrt{m + 1} + (B + \Ymax)^2 \sqrt{\frac12 \log(2/\delta)}$.
    uses: [def:amplitude-bound, def:Delta, lem:feature-complexity-bound]

  - id: def:sample-threshold
    kind: definition
    source: definitions, paragraph 74
    title: The sample size $N_0$
    statement: |
      $N_0(\varepsilon, \delta)$ is the least integer that is at least
      $(D(\delta)/(\beta\varepsilon))^2$.
    uses: [def:D-delta]

  - id: def:Delta-prime
    kind: definition
    number: '86'
    source: definitions, paragraph 75
    title: The threshold $\Delta'_N$
    statement: |
      $\Delta'_N = 2(B + \Ymax)\,\Rad_N(\Phi) + (B + \Ymax) \sqrt{2 \log(4/\delta)/N}$.
    uses: [def:expected-feature-complexity, def:amplitude-bound]

  - id: def:D-prime
    kind: definition
    source: definitions, paragraph 83
    title: The constant $D'(\delta)$
    statement: |
      Put $D'(\delta) = (B + \Ymax)\bigl[2 C_P \sqrt{m + 1} + \sqrt{2 \log(4/\delta)}\bigr]$. Then
      $\Delta'_N \le D'(\delta)/\sqrt N$.
    uses: [def:amplitude-bound, def:Delta-prime, lem:feature-complexity-bound]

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
    proof_uses: [lem:multiplier-deviation, lem:feature-complexity-bound]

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

  - id: def:c1
    kind: definition
    source: definitions, paragraph 96
    title: The constant $c_1$
    statement: |
      With $M_* = \Ymax/\lambda$, put $c_1 = \max\{1, 1/\lambda, M_*/\sqrt\beta\}$.

  - id: def:c1-general
    kind: definition
    source: definitions, paragraph 97
    title: The constant $c_1(M_1)$
    statement: |
      If $|m^*| \le M_1$ everywhere, put $c_1(M_1) = \max\{1, 1/\lambda, M_1/\sqrt\beta\}$. Then
      $c_1 = c_1(M_*)$.
    uses: [def:population-coefficient, def:c1]

  - id: def:schedule
    kind: definition
    source: definitions, paragraph 136
    title: The schedule $\lambda_N$
    statement: |
      For $p > 0$, put $\lambda_N = N^{-1/p}$. Under a source condition of order $a$, the values
      used are $p = 4(a + 2)$ and $p = 2(a + 3)$.

  - id: def:C-stat
    kind: definition
    source: definitions, paragraph 137
    title: The constant $C_{\mathrm{stat}}$
    statement: |
      \[ C_{\mathrm{stat}}(m, \delta) = \sqrt{8 C_P \sqrt{m + 1} + 2\sqrt{\tfrac12 \log
         \tfrac4\delta}} + 2 C_P \sqrt{m + 1} + \sqrt{2 \log \tfrac4\delta}. \]
    uses: [def:D-delta, def:D-prime]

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

  - id: cor:statistical-bound
    kind: corollary
    number: '340'
    title: A bound from the two thresholds
    statement: |
      A quantity that the text does not name is at most $\frac1{2\lambda} (\sqrt{2\Delta_N} +
      \Delta'_N) + \frac{\Ymax}{\lambda} \sqrt{\Delta_N/(2\beta)}$.
    tags: [external, reconstructed]
    uses: [def:Delta, def:Delta-prime]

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
