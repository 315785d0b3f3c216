chapter: The hidden law and the bias integral
variables:
  alpha: '(0, inf)'
  L: '(1, inf)'
statements:
  - id: lem:scalar-feature
    kind: lemma
    number: '646'
    source: kernel limit, paragraph 1
    title: The feature in one dimension
    statement: |
      When $m = 1$, identify $\mathbb{R}^1$ with $\mathbb{R}$. The feature of
      \ref{def:tanh-feature} then reads $\varphi_{(w,b)}(x) = \tanh(wx - b)$.
    uses: [def:tanh-feature]
    define:
      phi(w, b, x): tanh(w*x - b)
    check:
      python: hidden_law.scalar_feature

  - id: lem:coth-exponential
    kind: lemma
    number: '647'
    source: kernel limit, paragraph 2
    title: $s \coth s$ through the exponential
    statement: |
      Every real $s \ne 0$ satisfies $2s \coth s = 2|s| + \dfrac{4|s|}{e^{2|s|} - 1}$.
    check:
      for: {s: real}
      assume: s != 0
      claim: 2*s*coth(s) == 2*abs(s) + 4*abs(s)/(exp(2*abs(s)) - 1)

  - id: def:s-coth
    kind: definition
    title: $s \coth s$ at the origin
    statement: |
      The function $s \coth s$ is given the value $1$ at $s = 0$, which makes it continuous.
    tags: [reconstructed]
    define:
      s_coth(s): 1 if s == 0 else s*coth(s)
    check:
      - claim: s_coth(0) == Limit(s*coth(s), (s, 0))
      - for: {s: real}
        claim: s_coth(s)*sinh(s) == s*cosh(s)

  - id: def:limit-kernel
    kind: definition
    title: The limit kernel $K^{(\infty)}$
    statement: |
      Inputs follow the uniform law $P_X$ on $[-1, 1]$. For $\alpha > 0$ put
      $c_\alpha = \alpha/(1 + \alpha)$, $\ell_\alpha = 1/c_\alpha$ and
      $K^{(\infty)}(x, x') = 1 - c_\alpha |x - x'|$. The same symbol denotes the integral operator
      with this kernel on $L^2(P_X)$.
    tags: [reconstructed]
    define:
      c_alpha(alpha): alpha/(1 + alpha)
      ell_alpha(alpha): 1/c_alpha(alpha)
      K_inf(alpha, x, y): 1 - c_alpha(alpha)*abs(x - y)
    check:
      scope: the two constants, and the kernel between the ends of the interval
      claim:
        - ell_alpha(alpha) - 1 == 1/alpha
        - K_inf(alpha, 1, -1) == (1 - alpha)/(1 + alpha)

  - id: def:hidden-box
    kind: definition
    title: The box $B_L$ and its mass
    statement: |
      For $L > 0$ let $B_L = \{(w, b) : 1/L \le |w| \le L,\ |b| \le L\}$, which is empty if $L < 1$.
      For $\alpha > 0$ let $Z_L = \int_{B_L} |w|^{\alpha-1}\,dw\,db$ and
      $M_L = \int_{1/L}^L w^{\alpha-1}\,dw$.
    tags: [reconstructed]
    define:
      M_L(alpha, L): Integral(w**(alpha - 1), (w, 1/L, L))
      Z_L(alpha, L): >-
        Integral(Integral(abs(w)**(alpha - 1), (b, -L, L)), (w, -L, -1/L))
        + Integral(Integral(abs(w)**(alpha - 1), (b, -L, L)), (w, 1/L, L))
        if L >= 1 else 0
    check:
      scope: alpha = 1, where the masses are a length and an area
      for: {L: '(0, inf)'}
      claim:
        - M_L(1, L) == L - 1/L
        - Z_L(1, L) == 4*max(L**2 - 1, 0)

  - id: lem:two-sided-weight
    kind: lemma
    number: '648'
    source: kernel limit, paragraph 3
    title: The weight over both signs of $w$
    statement: |
      If $\alpha > 0$ and $L \ge 1$, then $\int_{1/L \le |w| \le L} |w|^{\alpha-1}\,dw = 2 M_L$.
    uses: [def:hidden-box]
    check:
      for: {L: '[1, inf)'}
      claim: >-
        Integral(abs(w)**(alpha - 1), (w, -L, -1/L)) + Integral(abs(w)**(alpha - 1), (w, 1/L, L))
        == 2*M_L(alpha, L)

  - id: lem:box-mass
    kind: lemma
    number: '649'
    source: kernel limit, paragraph 4
    title: Closed forms of $M_L$ and $Z_L$
    statement: |
      If $\alpha > 0$ and $L \ge 1$, then $M_L = (L^\alpha - L^{-\alpha})/\alpha$ and
      \[ Z_L = 4 L M_L = \frac{4L\,(L^\alpha - L^{-\alpha})}{\alpha}. \]
    uses: [def:hidden-box]
    proof_uses: [lem:two-sided-weight]
    check:
      - for: {L: '[1, inf)'}
        claim:
          - M_L(alpha, L) == (L**alpha - L**-alpha)/alpha
          - Z_L(alpha, L) == 4*L*M_L(alpha, L) == 4*L*(L**alpha - L**-alpha)/alpha
      - known: >-
          The prose puts no condition on L. Below L = 1 the box is empty, yet the formula is
          negative. It holds for L >= 1.
        for: {L: '(0, inf)'}
        claim: Z_L(alpha, L) == 4*L*(L**alpha - L**-alpha)/alpha

  - id: def:finite-kernel
    kind: definition
    number: '610'
    title: The hidden law $\nu_0^{(L)}$ and its kernel
    statement: |
      For $\alpha > 0$ and $L > 1$, the law $\nu_0^{(L)}$ has density $|w|^{\alpha-1}/Z_L$ on $B_L$.
      With $g_w(b) = \tanh(wx - b)\tanh(wx' - b)$, its kernel is
      $K^{(L)}(x, x') = \int g_w(b)\,\nu_0^{(L)}(dw\,db)$.
    tags: [external, reconstructed]
    uses: [def:hidden-box, lem:scalar-feature]
    define:
      g_w(w, b, x, y): phi(w, b, x)*phi(w, b, y)
      K_L(alpha, L, x, y): >-
        (Integral(Integral(g_w(w, b, x, y), (b, -L, L))*abs(w)**(alpha - 1), (w, -L, -1/L))
        + Integral(Integral(g_w(w, b, x, y), (b, -L, L))*abs(w)**(alpha - 1), (w, 1/L, L)))
        / Z_L(alpha, L)
    check:
      scope: the origin, where the feature does not depend on w
      claim: K_L(alpha, L, 0, 0) == 1 - tanh(L)/L

  - id: lem:hidden-law-mass
    kind: lemma
    number: '650'
    source: kernel limit, paragraph 5
    title: $\nu_0^{(L)}$ has mass one
    statement: |
      If $\alpha > 0$ and $L > 1$, then $Z_L > 0$ and $\nu_0^{(L)}$ is a probability measure.
    uses: [def:finite-kernel]
    proof_uses: [lem:box-mass]
    check:
      claim:
        - Z_L(alpha, L) > 0
        - Integral(Integral(2*w**(alpha - 1), (w, 1/L, L)), (b, -L, L))/Z_L(alpha, L) == 1

  - id: lem:cone-mass
    kind: lemma
    number: '651'
    source: kernel limit, paragraph 6
    title: Mass of the cone $|b| \le |w|$
    statement: |
      If $\alpha > 0$ and $L > 1$, then
      \[ \nu_0^{(L)}\bigl(\{|b| \le |w|\}\bigr)
         = \frac{\alpha}{1 + \alpha} \cdot \frac{1 - L^{-2-2\alpha}}{1 - L^{-2\alpha}}, \]
      and this has the limit $c_\alpha$ as $L \to \infty$.
    uses: [def:finite-kernel, def:limit-kernel]
    proof_uses: [lem:box-mass]
    check:
      - let:
          cone: >-
            Integral(Integral(abs(w)**(alpha - 1), (b, w, -w)), (w, -L, -1/L))
            + Integral(Integral(abs(w)**(alpha - 1), (b, -w, w)), (w, 1/L, L))
        claim: cone/Z_L(alpha, L) == alpha/(1 + alpha)*(1 - L**(-2 - 2*alpha))/(1 - L**(-2*alpha))
      - claim: >-
          Limit(alpha/(1 + alpha)*(1 - L**(-2 - 2*alpha))/(1 - L**(-2*alpha)), (L, inf))
          == c_alpha(alpha)

  - id: lem:tanh-product
    kind: lemma
    number: '652'
    source: kernel limit, paragraph 7
    title: A product of two tanh
    statement: |
      For real $u_1$, $u_2$ and $b$,
      \[ 1 - \tanh(u_1 - b)\tanh(u_2 - b) = \frac{\cosh(u_1 - u_2)}{\cosh(b - u_1)\cosh(b - u_2)}. \]
    check:
      for: {u1: real, u2: real, b: real}
      claim: 1 - tanh(u1 - b)*tanh(u2 - b) == cosh(u1 - u2)/(cosh(b - u1)*cosh(b - u2))

  - id: lem:sech-integral
    kind: lemma
    number: '653'
    source: kernel limit, paragraph 8
    title: The integral of two sech
    statement: |
      If $u_1$ and $u_2$ are real and $s = u_1 - u_2 \ne 0$, then
      \[ \int_{\mathbb{R}} \frac{db}{\cosh(b - u_1)\cosh(b - u_2)} = \frac{2s}{\sinh s}. \]
    check:
      for: {u1: real, u2: real}
      let: {s: u1 - u2}
      assume: s != 0
      claim: Integral(1/(cosh(b - u1)*cosh(b - u2)), (b, -inf, inf)) == 2*s/sinh(s)

  - id: lem:bias-integral
    kind: lemma
    number: '654'
    source: kernel limit, paragraph 9
    title: The integral over the bias
    statement: |
      Let $u_1$ and $u_2$ be real and $s = u_1 - u_2$. By \ref{lem:tanh-product} and
      \ref{lem:sech-integral},
      \[ \int_{\mathbb{R}} \bigl[1 - \tanh(u_1 - b)\tanh(u_2 - b)\bigr]\,db = 2s \coth s. \]
      The value is $2|s| + 4|s|/(e^{2|s|} - 1)$ if $s \ne 0$, and $2$ if $s = 0$.
    note: At $s = 0$, both $s \coth s$ and $s/\sinh s$ are read as $1$.
    uses: [def:s-coth]
    proof_uses: [lem:coth-exponential, lem:tanh-product, lem:sech-integral]
    check:
      - for: {u1: real, u2: real}
        let:
          s: u1 - u2
          total: Integral(1 - tanh(u1 - b)*tanh(u2 - b), (b, -inf, inf))
        assume: s != 0
        claim: total == 2*s_coth(s) == 2*abs(s) + 4*abs(s)/(exp(2*abs(s)) - 1)
      - for: {u: real}
        claim: Integral(1 - tanh(u - b)**2, (b, -inf, inf)) == 2*s_coth(0) == 2

  - id: rem:sign-kernel
    kind: remark
    number: '655'
    source: kernel limit, paragraph 10
    title: $K^{(\infty)}$ is the kernel of a sign network
    statement: |
      Let $\alpha > 0$, and let $\varpi$ be the uniform law on $[-\ell_\alpha, \ell_\alpha]$.
      For $x, x' \in [-1, 1]$,
      \[ \int \operatorname{sgn}(x - t)\operatorname{sgn}(x' - t)\,\varpi(dt)
         = 1 - \frac{|x - x'|}{\ell_\alpha} = K^{(\infty)}(x, x'). \]
    uses: [def:limit-kernel]
    check:
      for: {x: '[-1, 1]', y: '[-1, 1]'}
      let: {ell: ell_alpha(alpha)}
      claim: >-
        Integral(sign(x - t)*sign(y - t), (t, -ell, ell))/(2*ell)
        == 1 - abs(x - y)/ell == K_inf(alpha, x, y)

  - id: lem:bias-tail
    kind: lemma
    number: '656'
    source: kernel limit, paragraph 11
    title: The tail of the bias integral
    statement: |
      Put $E_L(w; x, x') = \int_{|b| > L} [1 - g_w(b)]\,db$. If $|x| \le 1$, $|x'| \le 1$ and
      $|w| \le L$, then $0 \le E_L(w; x, x') \le 4 e^{-2(L - |w|)}$.
    uses: [def:finite-kernel]
    proof_uses: [lem:tanh-product]
    define:
      E_L(L, w, x, y): >-
        Integral(1 - g_w(w, b, x, y), (b, -inf, -L)) + Integral(1 - g_w(w, b, x, y), (b, L, inf))
    check:
      for: {L: '[0, inf)', w: '[-L, L]', x: '[-1, 1]', y: '[-1, 1]'}
      claim: 0 <= E_L(L, w, x, y) <= 4*exp(-2*(L - abs(w)))
