chapter: Samples and complexity
statements:
  - id: def:empirical-rademacher
    kind: definition
    source: definitions, paragraph 54
    title: Empirical Rademacher complexity
    statement: |
      Let $\mathcal{G}$ be a class of functions, $\xi_1, \dots, \xi_N$ points, and $\sigma_k$
      independent uniform signs. Put $\hat{\Rad}_N(\mathcal{G}) = \E_\sigma \sup_{g \in
      \mathcal{G}} \bigl|\frac1N \sum_k \sigma_k\,g(\xi_k)\bigr|$. If $\mathcal{G} = -\mathcal{G}$,
      the absolute value makes no difference.
    check:
      - python: rademacher.complexity_has_its_closed_forms
        scope: &finite finite classes at up to 5 points, with every choice of signs
      - python: rademacher.symmetry_makes_the_absolute_value_idle
        scope: *finite

  - id: def:one-sided-rademacher
    kind: definition
    source: definitions, paragraph 55
    title: One-sided Rademacher complexity
    statement: |
      The \emph{one-sided} complexity leaves out the absolute value:
      $\E_\sigma \sup_{g \in \mathcal{G}} \frac1N \sum_k \sigma_k\,g(\xi_k)$.
    uses: [def:empirical-rademacher]
    check:
      - python: rademacher.one_sided_complexity_ignores_shifts
        scope: >-
          its value on two functions, and that it ignores shifts, for finite classes at up to 5
          points

  - id: def:rademacher
    kind: definition
    source: definitions, paragraph 56
    title: Rademacher complexity
    statement: |
      $\Rad_N(\mathcal{G})$ is the mean of $\hat{\Rad}_N(\mathcal{G})$ over $N$ independent,
      identically distributed points.
    uses: [def:sample-law, def:empirical-rademacher]
    check:
      - python: rademacher.complexity_is_the_mean_over_samples
        scope: &laws up to 3 functions and 3 atoms, with every sample of a size up to 4
      - python: rademacher.symmetrization_holds_both_ways
        scope: *laws

  - id: def:feature-class
    kind: definition
    source: definitions, paragraph 57
    title: Feature class
    statement: |
      The features make up the class $\Phi = \{\varphi_z : z \in Z\}$ of functions on $\cX$.
    uses: [def:feature-map]
    check:
      - python: rademacher.tanh_class_is_bounded_and_symmetric
        scope: only that the tanh class is bounded and symmetric, at a few features in dimension up to 3

  - id: def:feature-complexity
    kind: definition
    source: definitions, paragraph 58
    title: Empirical complexity of the features
    statement: |
      At inputs $x_1, \dots, x_N$, $\hat{\Rad}_N(\Phi) = \E_\sigma \sup_z \bigl|\frac1N \sum_k
      \sigma_k\,\varphi_z(x_k)\bigr|$. If $\Phi = -\Phi$, as for tanh, this is also the one-sided
      complexity.
    uses: [def:empirical-rademacher, def:feature-class]
    check:
      - python: rademacher.tanh_complexity_is_one_sided
        scope: a few tanh features and their negatives, in dimension up to 3
      - python: rademacher.networks_add_no_complexity
        scope: *finite

  - id: def:expected-feature-complexity
    kind: definition
    source: definitions, paragraph 59
    title: Expected complexity of the features
    statement: |
      $\Rad_N(\Phi)$ is the mean of $\hat{\Rad}_N(\Phi)$ over the inputs of a sample of size $N$
      from $Q$.
    uses: [def:sample-law, def:feature-complexity]
    check:
      - python: rademacher.feature_complexity_sees_only_the_inputs
        scope: *laws

  - id: def:product-class
    kind: definition
    source: definitions, paragraph 60
    title: Product class
    statement: |
      $\Psi$ is the class of the products $\varphi_z \varphi_{z'}$, for $z, z' \in Z$. Each is
      bounded by $1$.
    uses: [def:feature-map]
    check:
      - python: rademacher.products_are_all_there_and_bounded
        scope: up to 3 features at up to 5 points

  - id: def:product-complexity
    kind: definition
    source: definitions, paragraph 61
    title: Empirical complexity of the products
    statement: |
      At inputs $x_1, \dots, x_N$, $\hat{\Rad}_N(\Psi) = \E_\sigma \sup_{z,z'} \bigl|\frac1N \sum_k
      \sigma_k\,\varphi_z(x_k)\,\varphi_{z'}(x_k)\bigr|$. Its mean over the inputs is written
      $\Rad_N(\Psi)$.
    uses: [def:empirical-rademacher, def:product-class]
    check:
      - python: rademacher.product_complexity_is_a_signed_gram_entry
        scope: *finite

  - id: def:expected-product-complexity
    kind: definition
    source: definitions, paragraph 62
    title: Expected complexity of the products
    statement: |
      $\Rad_N(\Psi)$ is the mean of $\hat{\Rad}_N(\Psi)$ over the inputs of a sample of size $N$
      from $Q$.
    uses: [def:sample-law, def:product-complexity]
    check:
      - python: rademacher.product_complexity_sees_only_the_inputs
        scope: *laws

  - id: def:covering-hypothesis
    kind: definition
    source: definitions, paragraph 99
    title: The covering hypothesis
    statement: |
      For $A > 0$ and $c \in \mathbb{N}$, $\mathrm{HC}(m, A, c)$ says that the covering numbers of
      the tanh class obey $\cN(\varepsilon, \Phi, L_2(P_N)) \le (A/\varepsilon)^{c(m+1)}$, for all
      $0 < \varepsilon \le 1/2$ and any finitely many inputs in $\R^m$. By Haussler's bound it
      holds with $c = 2$ and an absolute constant $A$.
    uses: [def:tanh-feature, def:feature-class]
    note: >-
      The text gives $A$ no value, so no covering is computed. Haussler's bound is taken as known: a
      class with values in $[0, 1]$ and pseudo-dimension $d$ has a cover of radius $r$ in $L_1$ by
      $e(d + 1)(2e/r)^d$ functions. Here $d = m + 1$ and $r = \varepsilon^2/4$, which gives $A = 4e$.
    check:
      - python: rademacher.tanh_class_shatters_no_more_than_its_parameters
        scope: >-
          the premise of Haussler's bound, a pseudo-dimension of at most m + 1, for m up to 3; not
          that bound, nor any covering number
      - scope: the step from Haussler's bound to the hypothesis
        for: {m: 'int [1, inf)', eps: '(0, 1/2]'}
        claim: 1 + log(m + 2) + (m + 1)*log(2*E/(eps**2/4)) <= 2*(m + 1)*log(4*E/eps)

  - id: lem:feature-complexity-bound
    kind: lemma
    number: '314'
    title: Complexity of the tanh class
    statement: |
      There is a constant $C_P$ such that the tanh class has
      $\Rad_N(\Phi) \le C_P \sqrt{(m + 1)/N}$.
    tags: [external, reconstructed]
    uses: [def:tanh-feature, def:expected-feature-complexity]
    unchecked: The constant has no value, and finitely many cases always allow one.

  - id: lem:product-complexity-bound
    kind: lemma
    number: '315'
    title: Complexity of the tanh products
    statement: |
      There is a constant $C'_P$ such that products of two tanh features have
      $\Rad_N(\Psi) \le C'_P \sqrt{(m + 1)/N}$.
    tags: [external, reconstructed]
    uses: [def:tanh-feature, def:expected-product-complexity]
    unchecked: The constant has no value, and finitely many cases always allow one.
