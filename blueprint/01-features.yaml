chapter: Features and operators
statements:
  - id: def:tanh-feature
    kind: definition
    number: '5'
    source: definitions, paragraph 5
    title: The tanh feature
    statement: |
      A hidden parameter is a pair $z = (w, b) \in \mathbb{R}^m \times \mathbb{R}$, and its feature
      on inputs $x \in \mathbb{R}^m$ is $\varphi_z(x) = \tanh(w^\top x - b)$.
