chapter: The minimizer
statements:
  - id: def:uniform-amplitude-bound
    kind: definition
    source: definitions, paragraph 133
    title: Uniform bound on the amplitude (S$_\infty$)
    statement: |
      A family of pairs $(\lambda, \beta)$, such as those with $\lambda \le \lambda_0$ and
      $\kappa \le \kappa_0$, satisfies (S$_\infty$) if one finite $B_\infty$ bounds
      $|m^*_{\lambda,\beta}(z)|$ for all its members and all $z$. Here $m^*_{\lambda,\beta}$ is the
      conditional mean amplitude of the minimizer.
    uses: [def:mean-amplitude, def:free-energy]

  - id: def:coefficient-density
    kind: definition
    source: definitions, paragraph 134
    title: Density of the coefficient measure
    statement: |
      $v = w\,m^*$ is bounded, hence in $L^2(\nu_0)$, and $\Pi\rho^* = m^* \nu^* = v\,\nu_0$.
    uses: [def:coefficient-measure, def:population-coefficient, def:hidden-density]

  - id: def:base-measure-term
    kind: definition
    source: definitions, paragraph 135
    title: The term $\Xi$
    statement: |
      $\Xi = \norm{(w - 1)\,m^*}_{L^2(\nu_0)}$. It is all that the learned hidden law adds to the
      rate.
    uses: [def:population-coefficient, def:coefficient-density, def:hidden-density]

  - id: def:C1
    kind: definition
    source: definitions, paragraph 138
    title: The constant $C_1$
    statement: |
      $C_1 = \frac12 \bigl(B_\infty^2 e^{\kappa_0 B_\infty^2/2} +
      \norm{u^\dagger}^2\bigr)\,e^{\kappa_0 \norm{u^\dagger}^2/4}\,\norm{u^\dagger}$.
    uses: [def:uniform-amplitude-bound, def:base-measure-term, def:canonical-transform]

  - id: def:C1-prime
    kind: definition
    source: definitions, paragraph 139
    title: The constant $C_1'$
    statement: |
      $C_1' = \frac12 \bigl(B_\infty^2 e^{\kappa_0 B_\infty^2/2} + \norm{u^\dagger}^2\bigr)$.
    uses: [def:uniform-amplitude-bound, def:canonical-transform, def:hidden-density]

  - id: def:C2
    kind: definition
    source: definitions, paragraph 140
    title: The constant $C_2$
    statement: |
      With $\zeta = \frac{\kappa_0}2 \norm{u^\dagger}^2$,
      \[ C_2 = \norm{u^\dagger}^3 e^{\zeta/2} \max\Bigl\{\frac{e^\zeta}8 \exp\Bigl(\frac{e^\zeta
         \norm{u^\dagger}^2}{8\beta_0}\Bigr),\ \frac12\Bigr\}. \]
    uses: [def:base-measure-term, def:canonical-transform]

  - id: def:vanishing-regularization
    kind: definition
    source: definitions, paragraph 148
    title: Vanishing regularization
    statement: |
      Assume (A1), (A3), (A5) and (R), with $f \in L^2(P_X)$ and $\nu_0$ held fixed. Let
      $\lambda_n \to 0$ and $\kappa_n = \lambda_n/\beta_n \to 0$. The minimizer $\rho_n^*$ at
      $(\lambda_n, \beta_n)$ has the hidden marginal $\nu_n^*$, the mean amplitude $m_n^*$ and the
      coefficient measure $\gamma_n = m_n^* \nu_n^*$. Put $\gamma_\infty = u_0^\dagger \nu_0$.
    uses:
      [def:hidden-marginal, def:mean-amplitude, def:coefficient-measure, def:free-energy,
       def:representability, def:canonical-transform]
