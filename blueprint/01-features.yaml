chapter: Features and operators
statements:
  - id: def:feature-map
    kind: definition
    number: '1'
    source: definitions, paragraph 1
    title: Feature map
    statement: |
      Let $\cX$ and $Z$ be measurable spaces. A \emph{feature map} is a jointly measurable
      $(z, x) \mapsto \varphi_z(x)$ on $Z \times \cX$ with values in $[-1, 1]$. The main example is
      (A3): $\varphi_{(w,b)}(x) = \tanh(w^\top x - b)$.
    check:
      - python: features.tanh_is_bounded
        scope: the bound for the main example, with m up to 3; not measurability

  - id: def:lipschitz-feature
    kind: definition
    number: '2'
    source: definitions, paragraph 2
    title: Lipschitz feature
    statement: |
      Let $Z$ carry a metric $d$. A feature map is \emph{Lipschitz in the hidden parameter} if some
      $L \ge 0$ has $|\varphi_z(x) - \varphi_{z'}(x)| \le L\,d(z, z')$ for all $x$, $z$ and $z'$.
      For the tanh feature on inputs with $|x| \le R_X$, and the Euclidean metric,
      $L = \sqrt{R_X^2 + 1}$ will do.
    uses: [def:feature-map]
    proof_uses: [def:restricted-feature, def:euclidean-feature]
    note: >-
      The prose names no metric. In the metric $\max(|w|, |b|)$ of the product the best constant is
      $R_X + 1$, which is larger. In any dimension, the first check has $s = w^\top x - b$ and
      $r = |x|$, and $w$ moves by the length $dw$ at some angle to $x$.
    check:
      - for: {s: real, R_X: '[0, inf)', r: '[0, R_X]', dw: '[0, inf)', cosine: '[-1, 1]', db: real}
        claim: abs(tanh(s + dw*r*cosine - db) - tanh(s)) <= sqrt(R_X**2 + 1)*sqrt(dw**2 + db**2)
      - python: features.lipschitz_constant_is_sharp
        scope: &tanh the tanh feature for m up to 3, with inputs in [-3, 3]^m
      - {python: features.product_metric_needs_more, scope: *tanh}

  - id: def:restricted-feature
    kind: definition
    number: '3'
    source: definitions, paragraph 3
    title: Restriction to a set of inputs
    statement: |
      The \emph{restriction} of a feature map to $A \subseteq \cX$ is the feature map that keeps
      only the inputs in $A$. Assumption (A1) is the case $A = \{|x| \le R_X\}$.
    uses: [def:feature-map]
    check:
      - python: features.unrestricted_is_not_lipschitz
        scope: >-
          only why (A1) is needed, as tanh is not Lipschitz without it, along rays for m up to 3; not
          that a restriction is measurable

  - id: def:reparametrized-feature
    kind: definition
    number: '4'
    source: definitions, paragraph 4
    title: Reparametrized feature
    statement: |
      A feature map $\varphi$ and a measurable $e \colon Z' \to Z$ give the \emph{reparametrized}
      feature map $(z', x) \mapsto \varphi_{e(z')}(x)$ on $Z' \times \cX$.
    uses: [def:feature-map]
    check:
      - python: features.reparametrization_pushes_the_law
        scope: >-
          only that synthesis sees the image of the hidden law, for maps from up to 5 points to 3;
          not measurability

  - id: def:tanh-feature
    kind: definition
    number: '5'
    source: definitions, paragraph 5
    title: The tanh feature (A3)
    statement: |
      Let $m \ge 1$, $\cX = \R^m$ and $Z = \R^m \times \R$. For $z = (w, b)$ put
      $\varphi_z(x) = \tanh(w^\top x - b)$. This is continuous in $(z, x)$ and bounded by $1$, so
      it is a feature map.
    uses: [def:feature-map]
    note: >-
      In any dimension, the first check has $s = w^\top x - b$. A move to $(w', b', x')$ adds
      $(w' - w)^\top x + w'^\top (x' - x) - (b' - b)$ to it, and each product is given by two lengths
      and a cosine.
    check:
      - for:
          s: real
          db: real
          dw: &length '[0, inf)'
          x: *length
          w: *length
          dx: *length
          cos_1: '[-1, 1]'
          cos_2: '[-1, 1]'
        claim:
          - abs(tanh(s)) <= 1
          - abs(tanh(s + dw*x*cos_1 + w*dx*cos_2 - db) - tanh(s)) <= dw*x + w*dx + abs(db)
      - {python: features.tanh_through_exponentials, scope: *tanh}

  - id: def:euclidean-feature
    kind: definition
    source: definitions, paragraph 6
    title: The tanh feature on a Euclidean space
    statement: |
      The feature of \ref{def:tanh-feature}, reparametrized so that $z = (w, b)$ ranges over
      $\R^{m+1}$ with the norm $|z| = \sqrt{|w|^2 + b^2}$.
    uses: [def:reparametrized-feature, def:tanh-feature]
    check:
      - python: features.euclidean_feature_is_a_ridge
        scope: >-
          only that the feature is a ridge along (x, -1) and ignores rotations, for m up to 3; the
          norm itself is checked at def:lipschitz-feature

  - id: def:smooth-feature
    kind: definition
    source: definitions, paragraph 117
    title: Smooth feature
    statement: |
      A feature map is \emph{smooth with bounded derivatives} if it is $C^\infty$ in $z$ and
      $\sup_{x,z} \norm{\nabla_z^n \varphi_z(x)} < \infty$ for each $n \ge 1$. The tanh feature on
      $|x| \le R_X$ is so, with $\norm{\nabla_z \varphi_z(x)} \le \sqrt{R_X^2 + 1}$ and
      $\norm{\nabla_z^2 \varphi_z(x)} \le c_2 (R_X^2 + 1)$, where
      $c_2 = \sup |\tanh''| = 4/(3\sqrt3)$.
    uses: [def:feature-map]
    proof_uses: [def:restricted-feature, def:euclidean-feature]
    define:
      c_tanh: 4/(3*sqrt(3))
    check:
      - scope: orders 2 to 4, along the one direction in which the feature varies; no higher order
        for: {s: real}
        let: {second: 'Derivative(Derivative(tanh(s), s), s)', third: 'Derivative(second, s)'}
        claim: [abs(second) <= c_tanh, abs(third) <= 2, 'abs(Derivative(third, s)) <= 5']
      - python: features.derivatives_fit_taylor
        scope: &orders orders 1 and 2 only, for m up to 3, with inputs in [-3, 3]^m
      - {python: features.derivatives_are_bounded, scope: *orders}
      - {python: features.derivative_bounds_are_attained, scope: *orders}
