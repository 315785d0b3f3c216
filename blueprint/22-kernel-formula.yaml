chapter: The finite-L kernel
variables:
  alpha: '(0, inf)'
  L: '(1, inf)'
  x: '[-1, 1]'
  y: '[-1, 1]'
statements:
  - id: def:Psi
    kind: definition
    title: The integral $\Psi_L$
    statement: |
      For $\alpha > 0$, $L \ge 1$ and real $d$, let
      $\Psi_L(d) = \int_{1/L}^L wd \coth(wd)\,w^{\alpha-1}\,dw$.
    tags: [reconstructed]
    uses: [def:s-coth]
    define:
      Psi_L(alpha, L, d): Integral(s_coth(w*d)*w**(alpha - 1), (w, 1/L, L))
    check:
      scope: a side identity, by the substitution w = 1/v
      for: {d: real}
      claim: Psi_L(alpha, L, d) == Integral(s_coth(d/v)*v**(-alpha - 1), (v, 1/L, L))

  - id: def:total-tail
    kind: definition
    title: The total tail $\mathcal{E}_L$
    statement: |
      For $\alpha > 0$ and $L \ge 1$, let
      $\mathcal{E}_L(x, x') = \int_{1/L \le |w| \le L} E_L(w; x, x')\,|w|^{\alpha-1}\,dw$.
    tags: [reconstructed]
    uses: [lem:bias-tail]
    define:
      calE_L(alpha, L, x, y): >-
        Integral(E_L(L, w, x, y)*abs(w)**(alpha - 1), (w, -L, -1/L))
        + Integral(E_L(L, w, x, y)*abs(w)**(alpha - 1), (w, 1/L, L))
    check:
      scope: the origin, where each tail is 1 - tanh(L) whatever w is
      claim: calE_L(alpha, L, 0, 0) == 8*M_L(alpha, L)/(exp(2*L) + 1)

  - id: lem:truncated-bias
    kind: lemma
    number: '663'
    source: kernel limit, paragraph 18
    title: The bias integral over $[-L, L]$
    statement: |
      Let $L \ge 0$, let $w$, $x$ and $x'$ be real, and put $d = x - x'$. Then
      \[ \int_{-L}^L g_w(b)\,db = 2L - \int_{\mathbb{R}} (1 - g_w)\,db + E_L(w; x, x')
         = 2L - 2wd \coth(wd) + E_L(w; x, x'). \]
    note: At $wd = 0$ this needs the convention of \ref{def:s-coth}.
    uses: [lem:bias-tail, def:s-coth]
    proof_uses: [lem:bias-integral]
    check:
      for: {L: '[0, inf)', w: real, x: real, y: real}
      let:
        inside: Integral(g_w(w, b, x, y), (b, -L, L))
      claim:
        - inside == 2*L - Integral(1 - g_w(w, b, x, y), (b, -inf, inf)) + E_L(L, w, x, y)
        - inside == 2*L - 2*s_coth(w*(x - y)) + E_L(L, w, x, y)

  - id: lem:kernel-box-integral
    kind: lemma
    number: '664'
    source: kernel limit, paragraph 19
    title: $K^{(L)}$ as an integral over the box
    statement: |
      If $\alpha > 0$ and $L > 1$, then for real $x$ and $x'$,
      \[ Z_L K^{(L)}(x, x') = \int_{B_L} \tanh(wx - b)\tanh(wx' - b)\,|w|^{\alpha-1}\,dw\,db. \]
    uses: [def:finite-kernel]
    check:
      # With s = w*(x - y), the product is 1 - coth(s)*(tanh(w*x - b) - tanh(w*y - b)).
      - scope: >-
          x != x', with the bias integral in closed form; as printed, the statement only unfolds
          the definition, and the diagonal is left to 671
        for: {x: real, y: real}
        assume: x != y
        claim: >-
          Z_L(alpha, L)*K_L(alpha, L, x, y)
          == 2*Integral(w**(alpha - 1)*(2*L - coth(w*(x - y))
          *log(cosh(w*x + L)*cosh(w*y - L)/(cosh(w*x - L)*cosh(w*y + L)))), (w, 1/L, L))
      - known: >-
          The prose puts no condition on L. At L = 1 the box has no mass, so there is no hidden law
          and no kernel. It holds for L > 1.
        for: {L: '[1, inf)'}
        claim: >-
          Z_L(alpha, L)*K_L(alpha, L, x, y)
          == 2*Integral(Integral(tanh(w*x - b)*tanh(w*y - b)*w**(alpha - 1), (w, 1/L, L)), (b, -L, L))

  - id: lem:kernel-through-Psi
    kind: lemma
    number: '665'
    source: kernel limit, paragraph 20
    title: $Z_L K^{(L)}$ through $\Psi_L$ and $\mathcal{E}_L$
    statement: |
      If $\alpha > 0$, $L > 1$ and $x, x' \in [-1, 1]$, then
      $Z_L K^{(L)}(x, x') = 4 L M_L - 4\Psi_L(x - x') + \mathcal{E}_L(x, x')$.
    uses: [def:finite-kernel, def:Psi, def:total-tail]
    proof_uses: [lem:two-sided-weight, lem:truncated-bias, lem:kernel-box-integral]
    check:
      claim: >-
        Z_L(alpha, L)*K_L(alpha, L, x, y)
        == 4*L*M_L(alpha, L) - 4*Psi_L(alpha, L, x - y) + calE_L(alpha, L, x, y)

  - id: lem:kernel-formula
    kind: lemma
    number: '666'
    source: kernel limit, paragraph 21
    title: An exact formula for $K^{(L)}$
    statement: |
      If $\alpha > 0$, $L > 1$ and $x, x' \in [-1, 1]$, then
      \[ K^{(L)}(x, x') = 1 - \frac{\Psi_L(x - x')}{L M_L} + \frac{\mathcal{E}_L(x, x')}{4 L M_L}. \]
    uses: [def:finite-kernel, def:Psi, def:total-tail]
    proof_uses: [lem:box-mass, lem:kernel-through-Psi]
    check:
      let: {M: 'M_L(alpha, L)'}
      claim: K_L(alpha, L, x, y) == 1 - Psi_L(alpha, L, x - y)/(L*M) + calE_L(alpha, L, x, y)/(4*L*M)

  - id: lem:total-tail-bound
    kind: lemma
    number: '667'
    source: kernel limit, paragraph 22
    title: A bound on the total tail
    statement: |
      If $0 < \alpha < 1$, $L \ge 2$ and $x, x' \in [-1, 1]$, then
      $0 \le \mathcal{E}_L(x, x') \le 2^{3-\alpha} L^{\alpha-1} + 8 e^{-L} M_L$.
    uses: [def:total-tail]
    proof_uses: [lem:bias-tail]
    check:
      for: {alpha: '(0, 1)', L: '[2, inf)'}
      claim: 0 <= calE_L(alpha, L, x, y) <= 2**(3 - alpha)*L**(alpha - 1) + 8*exp(-L)*M_L(alpha, L)

  - id: lem:Psi-at-zero
    kind: lemma
    number: '668'
    source: kernel limit, paragraph 23
    title: $\Psi_L$ at zero
    statement: |
      If $\alpha > 0$ and $L \ge 1$, then $\Psi_L(0) = M_L$.
    note: This needs the convention of \ref{def:s-coth}.
    uses: [def:Psi, def:hidden-box]
    check:
      for: {L: '[1, inf)'}
      claim: Psi_L(alpha, L, 0) == M_L(alpha, L)

  - id: lem:Psi-through-I
    kind: lemma
    number: '669'
    source: kernel limit, paragraph 24
    title: $\Psi_L$ in terms of $I_\alpha$
    statement: |
      If $\alpha > 0$, $L \ge 1$ and $d \ne 0$, then
      $\Psi_L(d) = M_L + |d|^{-\alpha}\bigl[I_\alpha(L|d|) - I_\alpha(|d|/L)\bigr]$.
    uses: [def:Psi, def:I, def:hidden-box]
    check:
      for: {L: '[1, inf)', d: real}
      assume: d != 0
      claim: >-
        Psi_L(alpha, L, d)
        == M_L(alpha, L) + abs(d)**-alpha*(I_alpha(alpha, L*abs(d)) - I_alpha(alpha, abs(d)/L))
