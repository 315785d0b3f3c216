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

  - id: def:one-sided-rademacher
    kind: definition
    source: definitions, paragraph 55
    title: One-sided Rademacher complexity
    statement: |
      The \emph{one-sided} complexity leaves out the absolute value:
      $\E_\sigma \sup_{g \in \mathcal{G}} \frac1N \sum_k \sigma_k\,g(\xi_k)$.
    uses: [def:empirical-rademacher]

  - id: def:rademacher
    kind: definition
    source: definitions, paragraph 56
    title: Rademacher complexity
    statement: |
      $\Rad_N(\mathcal{G})$ is the mean of $\hat{\Rad}_N(\mathcal{G})$ over $N$ independent,
      identically distributed points.
    uses: [def:sample-law, def:empirical-rademacher]

  - id: def:feature-class
    kind: definition
    source: definitions, paragraph 57
    title: Feature class
    statement: |
      The features make up the class $\Phi = \{\varphi_z : z \in Z\}$ of functions on $\cX$.
    uses: [def:feature-map]

  - id: def:feature-complexity
    kind: definition
    source: definitions, paragraph 58
    title: Empirical complexity of the features
    statement: |
      At inputs $x_1, \dots, x_N$, $\hat{\Rad}_N(\Phi) = \E_\sigma \sup_z \bigl|\frac1N \sum_k
      \sigma_k\,\varphi_z(x_k)\bigr|$. If $\Phi = -\Phi$, as for tanh, this is also the one-sided
      complexity.
    uses: [def:empirical-rademacher, def:feature-class]

  - id: def:expected-feature-complexity
    kind: definition
    source: definitions, paragraph 59
    title: Expected complexity of the features
    statement: |
      $\Rad_N(\Phi)$ is the mean of $\hat{\Rad}_N(\Phi)$ over the inputs of a sample of size $N$
      from $Q$.
    uses: [def:sample-law, def:feature-complexity]

  - id: def:product-class
    kind: definition
    source: definitions, paragraph 60
    title: Product class
    statement: |
      $\Psi$ is the class of the products $\varphi_z \varphi_{z'}$, for $z, z' \in Z$. Each is
      bounded by $1$.
    uses: [def:feature-map]

  - id: def:product-complexity
    kind: definition
    source: definitions, paragraph 61
    title: Empirical complexity of the products
    statement: |
      At inputs $x_1, \dots, x_N$, $\hat{\Rad}_N(\Psi) = \E_\sigma \sup_{z,z'} \bigl|\frac1N \sum_k
      \sigma_k\,\varphi_z(x_k)\,\varphi_{z'}(x_k)\bigr|$. Its mean over the inputs is written
      $\Rad_N(\Psi)$.
    uses: [def:empirical-rademacher, def:product-class]

  - id: def:expected-product-complexity
    kind: definition
    source: definitions, paragraph 62
    title: Expected complexity of the products
    statement: |
      $\Rad_N(\Psi)$ is the mean of $\hat{\Rad}_N(\Psi)$ over the inputs of a sample of size $N$
      from $Q$.
    uses: [def:sample-law, def:product-complexity]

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

  - id: lem:feature-complexity-bound
    kind: lemma
    number: '314'
    title: Complexity of the tanh class
    statement: |
      There is a constant $C_P$ such that the tanh class has
      $\Rad_N(\Phi) \le C_P \sqrt{(m + 1)/N}$.
    tags: [external, reconstructed]
    uses: [def:tanh-feature, def:expected-feature-complexity]

  - id: lem:product-complexity-bound
    kind: lemma
    number: '315'
    title: Complexity of the tanh products
    statement: |
      There is a constant $C'_P$ such that products of two tanh features have
      $\Rad_N(\Psi) \le C'_P \sqrt{(m + 1)/N}$.
    tags: [external, reconstructed]
    uses: [def:tanh-feature, def:expected-product-complexity]
