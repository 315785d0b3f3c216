chapter: Measures and free energy
statements:
  - id: def:measure-synthesis
    kind: definition
    source: definitions, paragraph 100
    title: Synthesis of a signed measure
    statement: |
      A finite signed measure $\gamma$ on $Z$ has the synthesis
      $(S\gamma)(x) = \int \varphi_z(x)\,\gamma(dz)$. For $h \in L^2(\nu)$, $S(h\nu) = S_\nu h$;
      and $S\,\Pi\rho = F_\rho$ whenever $\int |a|\,d\rho < \infty$.
    uses: [def:realization, def:coefficient-measure, def:synthesis-operator]
    check:
      - python: signed_measures.synthesis_extends_the_operator
        scope: &atoms finitely many atoms of uneven mass, on a few hidden points and inputs

  - id: def:measure-risk
    kind: definition
    source: definitions, paragraph 101
    title: Risk of a signed measure
    statement: |
      The risk of a finite signed measure $\gamma$ on $Z$ is
      $L(\gamma) = \frac12 \norm{S\gamma - f}_{L^2(P_X)}^2$.
    uses: [def:population-risk, def:measure-synthesis]
    check:
      - python: signed_measures.risk_is_that_of_a_lift
        scope: &signed signed measures on up to 5 points

  - id: def:second-moment-class
    kind: definition
    source: definitions, paragraph 150
    title: The class $\cP_2$
    statement: |
      $\cP_2$ is the set of $\rho \in \cP(\Theta)$ with $\int a^2\,d\rho < \infty$.
    check:
      - python: signed_measures.second_moment_bounds_the_first
        scope: only that members have a realization, for finitely many atoms
      - scope: one measure outside the class, a Pareto amplitude with a mean and no second moment
        for: {T: '[1, inf)'}
        claim:
          - Integral(2/a**3, (a, 1, inf)) == 1
          - Integral(a*2/a**3, (a, 1, inf)) == 2
          - Integral(a**2*2/a**3, (a, 1, T)) == 2*log(T)

  - id: def:jordan-lift
    kind: definition
    source: definitions, paragraph 151
    title: Lift by the Jordan decomposition
    statement: |
      Let $\gamma = \gamma^+ - \gamma^-$ be nonzero, with $c = \norm{\gamma}_{\cM} = |\gamma|(Z)$.
      Then $c^{-1} (\delta_c \otimes \gamma^+ + \delta_{-c} \otimes \gamma^-)$ is the lift
      $\bar\rho$ of \ref{def:polar-lift}.
    uses: [def:coefficient-measure, def:polar-lift]
    check:
      - python: signed_measures.jordan_lift_is_the_polar_lift
        scope: *signed

  - id: def:polar-lift
    kind: definition
    number: '159'
    source: definitions, paragraph 152
    title: Lift by the polar decomposition
    statement: |
      For a signed measure $\gamma \ne 0$, let $c = \norm{\gamma}_{\cM}$ and
      $\vartheta = d\gamma/d|\gamma| \in \{\pm1\}$. Its \emph{lift} $\bar\rho$ draws $z$ from
      $|\gamma|/c$ and sets $a = c\,\vartheta(z)$. The lift of $0$ is $\delta_0 \otimes \nu$, for
      any $\nu \in \cP(Z)$.
    uses: [def:coefficient-measure]
    check:
      - python: signed_measures.lift_has_the_given_coefficients
        scope: *signed

  - id: def:zero-temperature
    kind: definition
    source: definitions, paragraph 153
    title: The functional at zero temperature
    statement: |
      For $\rho \in \cP_2$, put $\mathcal{E}_0(\rho) = L(\rho) + \frac\lambda2 \int a^2\,d\rho$.
      This is the problem at $\beta = 0$.
    uses: [def:population-risk, def:second-moment-class]
    check:
      - python: signed_measures.zero_temperature_is_the_limit
        scope: &normal normal amplitudes on up to 4 hidden points, with bounded parameters
      - python: signed_measures.zero_temperature_energy_is_tikhonov_plus_variance
        scope: *normal

  - id: def:variation-functional
    kind: definition
    source: definitions, paragraph 154
    title: The total-variation functional
    statement: |
      For a finite signed measure $\gamma$ on $Z$, put
      $\mathcal{E}_{TV}(\gamma) = L(\gamma) + \frac\lambda2 \norm{\gamma}_{\cM}^2$.
    uses: [def:measure-risk]
    check:
      - python: signed_measures.variation_energy_is_the_least_over_lifts
        scope: *atoms
