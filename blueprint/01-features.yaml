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
    note: Measurability cannot be tested. The bound is checked for the main example.
    check:
      - python: features.tanh_is_bounded
        scope: &tanh the tanh feature for m up to 3, with inputs in [-3, 3]^m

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
      $R_X + 1$, which is larger.
    check:
      - {python: features.lipschitz_on_a_ball, scope: *tanh}
      - {python: features.lipschitz_constant_is_sharp, scope: *tanh}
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
      - {python: features.restriction_keeps_values, scope: *tanh}
      - python: features.unrestricted_is_not_lipschitz
        scope: the tanh feature along rays, for m up to 3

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
        scope: maps from up to 4 hidden points to 3, with uneven weights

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
    check:
      - {python: features.tanh_through_exponentials, scope: *tanh}
      - {python: features.tanh_is_jointly_continuous, scope: *tanh}

  - id: def:euclidean-feature
    kind: definition
    source: definitions, paragraph 6
    title: The tanh feature on a Euclidean space
    statement: |
      The feature of \ref{def:tanh-feature}, reparametrized so that $z = (w, b)$ ranges over
      $\R^{m+1}$ with the norm $|z| = \sqrt{|w|^2 + b^2}$.
    uses: [def:reparametrized-feature, def:tanh-feature]
    check:
      - {python: features.euclidean_feature_is_a_ridge, scope: *tanh}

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
      - for: {s: real}
        claim: abs(Derivative(Derivative(tanh(s), s), s)) <= c_tanh
      - scope: derivatives of order 3 and 4, along the one direction in which the feature varies
        for: {s: real}
        let: {third: 'Derivative(Derivative(Derivative(tanh(s), s), s), s)'}
        claim: [abs(third) <= 2, 'abs(Derivative(third, s)) <= 5']
      - {python: features.derivatives_fit_taylor, scope: *tanh}
      - {python: features.derivatives_are_bounded, scope: *tanh}
      - {python: features.derivative_bounds_are_attained, scope: *tanh}
