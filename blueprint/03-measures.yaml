chapter: Measures and free energy
statements:
  - id: def:realization
    kind: definition
    source: definitions, paragraph 7
    title: Realization
    statement: |
      Let $\Theta = \R \times Z$, and let $\rho \in \cP(\Theta)$ have $\int |a|\,d\rho < \infty$.
      Its \emph{realization} is $F_\rho(x) = \int a\,\varphi_z(x)\,\rho(da\,dz)$, and
      $|F_\rho(x)| \le \int |a|\,d\rho$.
    uses: [def:feature-map]

  - id: def:hidden-marginal
    kind: definition
    source: definitions, paragraph 8
    title: Hidden marginal
    statement: |
      The \emph{hidden marginal} $\nu_\rho$ of $\rho \in \cP(\Theta)$ is the law of $z$ when
      $(a, z)$ has the law $\rho$.

  - id: def:mean-amplitude
    kind: definition
    source: definitions, paragraph 9
    title: Conditional mean amplitude
    statement: |
      Let $\rho \in \cP(\Theta)$ have $\int |a|\,d\rho < \infty$, and disintegrate it as
      $\nu_\rho(dz)\,\kappa(z, da)$. Its \emph{conditional mean amplitude} is
      $m_\rho(z) = \E_\rho[a \mid z] = \int a\,\kappa(z, da)$, for $\nu_\rho$-almost every $z$.
    uses: [def:hidden-marginal]

  - id: def:coefficient-measure
    kind: definition
    source: definitions, paragraph 10
    title: Coefficient measure
    statement: |
      If $\rho \in \cP(\Theta)$ has $\int |a|\,d\rho < \infty$, its \emph{coefficient measure} is
      the signed measure $\Pi\rho(A) = \int_{\R \times A} a\,d\rho$ on $Z$. It equals
      $m_\rho\,\nu_\rho$.
    uses: [def:hidden-marginal, def:mean-amplitude]

  - id: def:particle-measure
    kind: definition
    source: definitions, paragraph 11
    title: Empirical particle measure
    statement: |
      Particles $\theta_1, \dots, \theta_M \in \Theta$ give the probability measure
      $\rho_\theta = \frac1M \sum_{\ell} \delta_{\theta_\ell}$.

  - id: def:realization-in-L2
    kind: definition
    source: definitions, paragraph 37
    title: The realization in $L^2$
    statement: |
      If $\int |a|\,d\rho < \infty$, as holds for every $\rho \in \cD$, then $F_\rho$ is bounded
      and measurable, and so belongs to $L^2(P_X)$.
    uses: [def:realization, def:free-energy-domain]

  - id: def:residual
    kind: definition
    source: definitions, paragraph 38
    title: Residual
    statement: |
      For $f \in L^2(P_X)$ and $\rho$ with $\int |a|\,d\rho < \infty$, the \emph{residual} is
      $r_\rho = F_\rho - f$, in $L^2(P_X)$.
    uses: [def:realization-in-L2]
