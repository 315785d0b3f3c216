chapter: Deviations
statements:
  - id: def:amplitude-ball
    kind: definition
    source: definitions, paragraph 63
    title: The amplitude ball
    statement: |
      For $B \ge 0$, $\cP_B$ is the set of $\rho \in \cP(\Theta)$ under which $a$ is integrable
      with $\int |a|\,d\rho \le B$.
    check:
      - python: deviations.amplitude_ball_gives_the_variation_ball
        scope: only that its coefficient measures fill the ball of variation B, on up to 3 hidden points

  - id: def:upper-deviation
    kind: definition
    source: definitions, paragraph 64
    title: Upper deviation
    statement: |
      For a sample $\omega$, put
      $G_+(\omega) = \sup_{\rho \in \cP_B} (\tilde L(\rho) - L_N(\rho))$.
    uses: [def:labelled-risk, def:random-risk, def:amplitude-ball]
    check:
      - python: deviations.upper_deviation_matches_a_lattice
        scope: &atoms laws on up to 4 atoms, up to 3 hidden points, samples of up to 5

  - id: def:lower-deviation
    kind: definition
    source: definitions, paragraph 65
    title: Lower deviation
    statement: |
      For a sample $\omega$, put
      $G_-(\omega) = \sup_{\rho \in \cP_B} (L_N(\rho) - \tilde L(\rho))$.
    uses: [def:labelled-risk, def:random-risk, def:amplitude-ball]
    check:
      - python: deviations.lower_deviation_matches_a_lattice
        scope: *atoms

  - id: def:deviation
    kind: definition
    source: definitions, paragraph 66
    title: Two-sided deviation
    statement: |
      Put $G(\omega) = \sup_{\rho \in \cP_B} |L_N(\rho) - \tilde L(\rho)|$, which is the larger of
      $G_+$ and $G_-$.
    uses: [def:upper-deviation, def:lower-deviation]
    check:
      - python: deviations.deviation_matches_a_lattice
        scope: *atoms

  - id: def:multiplier-deviation
    kind: definition
    source: definitions, paragraph 67
    title: Multiplier deviation
    statement: |
      Given $e \colon \cX \times \R \to \R$, put $G_N(\omega) = \sup_z \bigl|\frac1N \sum_i
      \varphi_z(x_i)\,e(x_i, y_i) - \E[\varphi_z(X)\,e(X, Y)]\bigr|$.
    uses: [def:feature-map, def:sample-law]
    note: >-
      The prose says here that the paper takes $e = y - f(x)$, and in paragraph 79 that it takes
      $F_{\rho^*}(x) - y$. These differ by more than a sign, so $e$ is kept as a parameter.
    check:
      - python: deviations.multiplier_deviation_compares_two_analyses
        scope: *atoms

  - id: def:product-deviation
    kind: definition
    source: definitions, paragraph 68
    title: Product deviation
    statement: |
      Put $H_N(\omega) = \sup_{z,z'} \bigl|\frac1N \sum_i \varphi_z(x_i)\,\varphi_{z'}(x_i) -
      \E[\varphi_z(X)\,\varphi_{z'}(X)]\bigr|$.
    uses: [def:sample-law, def:product-class]
    check:
      - python: deviations.product_deviation_compares_two_gram_matrices
        scope: *atoms

  - id: def:countable-subclass
    kind: definition
    source: definitions, paragraph 69
    title: A countable part of the amplitude ball
    statement: |
      Let $Z_0 \subseteq Z$ be countable. $\cP_B^0$ consists of those empirical particle measures
      in $\cP_B$ whose hidden parameters lie in $Z_0$ and whose amplitudes are all $\pm q$ for one
      rational $q$. It is countable.
    uses: [def:particle-measure, def:amplitude-ball]
    check:
      - python: deviations.signed_particles_have_the_first_moment_q
        scope: only which of these measures lie in the ball, for up to 5 particles; not countability
      - python: deviations.signed_particles_approach_every_network
        scope: only that they approximate the ball, on up to 3 hidden points with up to 1,000 particles

  - id: def:uniform-event
    kind: definition
    source: definitions, paragraph 76
    title: The event $E_\delta$
    statement: |
      $E_\delta$ is the set of samples with all $|y_i| \le \Ymax$ and with
      $G \le \frac12 \Delta_N(\delta)$.
    uses: [def:deviation, def:Delta]
    check:
      - python: deviations.uniform_event_is_likely
        scope: >-
          only that the event is likely, for laws on 3 atoms and samples of 6 to 10; not the condition
          on the labels, which they all meet

  - id: def:joint-event
    kind: definition
    source: definitions, paragraph 80
    title: The event $E'_\delta$
    statement: |
      $E'_\delta = E_{\delta/2} \cap \{G_N \le \Delta'_N\}$, where $G_N$ is taken with
      $e(x, y) = y - F_{\rho^*}(x)$.
    uses: [def:multiplier-deviation, def:Delta-prime, def:uniform-event, def:label-error]
    note: &slack >-
      The probability of failure is far below $\delta$ in every model, so this check sees only gross
      faults. The thresholds are pinned where they are defined.
    check:
      - python: deviations.joint_event_is_likely
        scope: only that the event is likely, for laws on 3 atoms and samples of 6 to 10

  - id: def:good-event
    kind: definition
    source: definitions, paragraph 98
    title: The event $\Omega_\delta$
    statement: |
      $\Omega_\delta = \{G_N \le \eta'_N\} \cap \{H_N \le \eta''_N\}$. Its probability is at least
      $1 - \delta$.
    uses:
      [def:multiplier-deviation, def:product-deviation, def:fit-error, def:eta-prime,
       def:eta-double-prime]
    proof_uses: [lem:product-deviation, lem:multiplier-deviation]
    note: *slack
    check:
      - python: deviations.good_event_is_likely
        scope: &exact exact probabilities for laws on 3 atoms and samples of 6 to 10

  - id: lem:uniform-deviation
    kind: lemma
    number: '302'
    title: The deviation of the risk
    statement: |
      Let $|Y| \le \Ymax$ and $0 < \delta < 1$. With probability at least $1 - \delta$,
      $G \le \frac12 \Delta_N(\delta)$.
    tags: [external, reconstructed]
    uses: [def:deviation, def:Delta]
    check:
      - python: deviations.uniform_event_is_likely
        scope: *exact
      - python: deviations.risk_deviation_is_small_in_mean
        scope: a step of the proof, the bound in mean, for laws on 3 atoms and samples of up to 6
      - python: deviations.one_point_barely_moves_the_risk_deviation
        scope: a step of the proof, the effect of one point, for laws on up to 4 atoms

  - id: lem:product-deviation
    kind: lemma
    number: '303'
    title: The deviation of the products
    statement: |
      Let $0 < \delta_2 < 1$. With probability at least $1 - \delta_2$,
      $H_N \le 2 \Rad_N(\Psi) + \sqrt{2 \log(2/\delta_2)/N}$.
    tags: [external, reconstructed]
    uses: [def:expected-product-complexity, def:product-deviation]
    define:
      product_threshold(R, N, delta): 2*R + sqrt(2*log(2/delta)/N)
    check:
      - python: deviations.product_deviation_concentrates
        scope: exact probabilities for laws on 3 atoms and samples of 6 to 12
      - scope: the margin that McDiarmid's inequality gives; not the deviation itself
        for: {R: '[0, inf)', N: 'int [1, inf)', delta: '(0, 1)'}
        let: {margin: 'product_threshold(R, N, delta) - 2*R', step: 2/N}
        claim: [margin > 0, 2*exp(-2*margin**2/(N*step**2)) == delta]

  - id: lem:multiplier-deviation
    kind: lemma
    number: '305'
    title: The deviation with a multiplier
    statement: |
      Let $|e| \le E$ and $0 < \delta_1 < 1$. With probability at least $1 - \delta_1$,
      $G_N \le 2E\,\Rad_N(\Phi) + E \sqrt{2 \log(2/\delta_1)/N}$.
    tags: [external, reconstructed]
    uses: [def:expected-feature-complexity, def:multiplier-deviation]
    define:
      multiplier_threshold(e_max, R, N, delta): 2*e_max*R + e_max*sqrt(2*log(2/delta)/N)
    check:
      - python: deviations.multiplier_deviation_concentrates
        scope: exact probabilities for laws on 3 atoms and samples of 6 to 12
      - scope: the margin that McDiarmid's inequality gives; not the deviation itself
        for: {e_max: '(0, inf)', R: '[0, inf)', N: 'int [1, inf)', delta: '(0, 1)'}
        let: {margin: 'multiplier_threshold(e_max, R, N, delta) - 2*e_max*R', step: 2*e_max/N}
        claim: [margin > 0, 2*exp(-2*margin**2/(N*step**2)) == delta]
