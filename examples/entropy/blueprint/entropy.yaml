chapter: Entropy
statements:
  - id: submodularity
    kind: lemma
    title: Submodularity
    statement: $H(X,Y,Z) + H(Z) \le H(X,Z) + H(Y,Z)$.
    check: {python: information.submodularity, scope: up to 4 values each}

  - id: conditioning
    kind: conjecture
    title: Conditioning lowers information
    statement: $I(X;Y \mid Z) \le I(X;Y)$.
    check:
      python: information.conditioning_lowers_information
      scope: up to 4 values each
      known: It lowers entropy, but a shared effect makes its causes informative about each other.

  - id: ruzsa-triangle
    kind: theorem
    title: The Ruzsa triangle inequality
    statement: |
      In an abelian group let $d(X,Y) = H(X' - Y') - H(X)/2 - H(Y)/2$, where $X'$ and $Y'$ are
      independent copies. Then $d(X,Z) \le d(X,Y) + d(Y,Z)$.
    proof_uses: [submodularity]
    check: {python: information.ruzsa_triangle, scope: groups of order up to 6}

  - id: self-distance
    kind: conjecture
    title: The Ruzsa distance of a variable to itself
    statement: $d(X,X) = 0$.
    uses: [ruzsa-triangle]
    check:
      python: information.distance_to_itself
      scope: groups of order up to 6
      known: This holds only if $X$ is uniform on a coset of a subgroup.

  - id: data-processing
    kind: theorem
    title: Data processing
    statement: |
      For a Markov kernel $K$, $I(X;KY) \le I(X;Y)$ and $D(KX \| KY) \le D(X \| Y)$.
    proof_uses: [submodularity]
    check: {python: information.data_processing, scope: up to 4 values each}

  - id: pinsker
    kind: theorem
    title: Pinsker's inequality
    statement: $2\,\mathrm{TV}(P,Q)^2 \le D(P \| Q)$.
    proof_uses: [data-processing]
    check: {python: information.pinsker, scope: up to 4 values}

  - id: hellinger
    kind: lemma
    title: Hellinger distance against total variation
    statement: |
      With $h^2 = \frac12 \sum (\sqrt{p} - \sqrt{q})^2$, we have
      $h^2 \le \mathrm{TV}(P,Q) \le h \sqrt{2 - h^2}$.
    check: {python: information.hellinger, scope: up to 4 values}
