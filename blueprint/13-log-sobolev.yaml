chapter: Langevin dynamics
statements:
  - id: def:proximal-gibbs
    kind: definition
    source: definitions, paragraph 102
    title: Proximal Gibbs measure
    statement: |
      For $\rho \in \cD$, let $s_\rho = S^* r_\rho$, which is bounded by $c_\rho = \norm{r_\rho}$,
      and let $W_\rho(a, z) = a\,s_\rho(z) + U(a, z)$. Then
      $Z_\rho = \int e^{-W_\rho/\beta}\,d\theta$ is finite, and the \emph{proximal Gibbs measure}
      is
      \[ \hat\mu_\rho = Z_\rho^{-1} e^{-W_\rho/\beta}\,d\theta = \frac{Z_U}{Z_\rho}\,e^{-a
         s_\rho(z)/\beta}\,\mu_U. \]
    uses: [def:analysis-map, def:reference-measure, def:gibbs-measure, def:residual]

  - id: def:log-sobolev
    kind: definition
    source: definitions, paragraph 103
    title: Log-Sobolev inequality
    statement: |
      Let $\alpha > 0$. A probability measure $\mu$ on $\R^d$ satisfies $\LSI(\alpha)$ if every
      compactly supported $C^1$ function $g$ has
      \[ \int g^2 \log g^2\,d\mu - \int g^2\,d\mu \cdot \log \int g^2\,d\mu \le \frac2\alpha \int
         |\nabla g|^2\,d\mu. \]
      Asking this only of $C^\infty$ functions gives the same notion.
    tags: [reconstructed]

  - id: def:smooth-density
    kind: definition
    source: definitions, paragraph 105
    title: Smooth density
    statement: |
      $\rho$ has a \emph{smooth density} against $\mu$ if $\rho = p\mu$, where $p$ is positive and
      $C^1$, and $\nabla \log p \in L^2(\rho)$.

  - id: def:fisher-information
    kind: definition
    source: definitions, paragraph 106
    title: Relative Fisher information
    statement: |
      If $\rho$ has the smooth density $p$ against $\mu$, put
      $I(\rho | \mu) = \int |\nabla \log p|^2\,d\rho$.
    uses: [def:smooth-density]

  - id: def:log-sobolev-kl
    kind: definition
    source: definitions, paragraph 107
    title: The KL form of the log-Sobolev inequality
    statement: |
      A probability measure $\mu$ satisfies the \emph{KL form} of $\LSI(\alpha)$ if
      $\KL(\rho \| \mu) \le I(\rho | \mu)/(2\alpha)$ for each probability measure $\rho$ with a
      smooth density and finite $\KL(\rho \| \mu)$. It is $\LSI(\alpha)$ at
      $g = \sqrt{d\rho/d\mu}$.
    tags: [reconstructed]
    uses: [def:log-sobolev, def:smooth-density, def:fisher-information]

  - id: def:shear
    kind: definition
    source: definitions, paragraph 109
    title: Shear
    statement: |
      For $s \colon Z \to \R$ and $\lambda > 0$, the \emph{shear}
      $T_s(a, z) = (a + s(z)/\lambda, z)$ is a bijection of $\Theta$. Its inverse subtracts
      $s(z)/\lambda$.
    uses: [def:amplitude-kernel]

  - id: def:euclidean-parameters
    kind: definition
    source: definitions, paragraph 110
    title: The Euclidean parameter space
    statement: |
      $\Theta = \R \times Z$ carries the norm with $|\theta|^2 = a^2 + |z|^2$, and measures on
      $\Theta$ are read as measures on this Euclidean space.

  - id: def:fisher-on-parameters
    kind: definition
    source: definitions, paragraph 111
    title: Fisher information on $\Theta$
    statement: |
      For measures on $\Theta$, $I(\rho | \mu)$ is taken with the Euclidean gradient
      $(\partial_a, \nabla_z)$.
    uses: [def:fisher-information, def:euclidean-parameters]

  - id: def:log-sobolev-on-parameters
    kind: definition
    source: definitions, paragraph 112
    title: The log-Sobolev inequality on $\Theta$
    statement: |
      A probability measure on $\Theta$ satisfies $\LSI(\alpha)$ if it does so for the Euclidean
      structure of \ref{def:euclidean-parameters}.
    uses: [def:log-sobolev, def:euclidean-parameters]

  - id: def:log-sobolev-kl-on-parameters
    kind: definition
    source: definitions, paragraph 113
    title: The KL form on $\Theta$
    statement: |
      A probability measure $\mu$ on $\Theta$ satisfies the KL form of $\LSI(\alpha)$ if
      $\KL(\rho \| \mu) \le I(\rho | \mu)/(2\alpha)$ for each $\rho \in \cP(\Theta)$ with a smooth
      density and finite $\KL(\rho \| \mu)$.
    uses: [def:log-sobolev-kl, def:euclidean-parameters, def:fisher-on-parameters]

  - id: def:gaussian-confinement
    kind: definition
    source: definitions, paragraph 114
    title: Gaussian confinement (A8)
    statement: |
      The potential is $V(z) = \frac{\lambda_z}2 |z|^2$, with $\lambda_z > 0$. Then
      $\nu_0 = \cN(0, (\beta/\lambda_z) I)$.
    uses: [def:reference-measure]

  - id: def:log-sobolev-constant
    kind: definition
    source: definitions, paragraph 115
    title: The log-Sobolev constant $\alpha(c)$
    statement: |
      For $c \ge 0$, put
      \[ \alpha(c) = \frac{\min\{\lambda,\ \lambda_z e^{-c^2/(2\lambda\beta)}\}}{\beta\,(1 +
         \sqrt{R_X^2 + 1}\,c/\lambda)^2}. \]
      It does not increase with $c$, and $\hat\mu_\rho$ satisfies $\LSI(\alpha(c_\rho))$.
    uses:
      [def:lipschitz-feature, def:proximal-gibbs, def:log-sobolev-on-parameters,
       def:gaussian-confinement]

  - id: def:energy-level-constant
    kind: definition
    source: definitions, paragraph 116
    title: The constants at an energy level
    statement: |
      For $E \ge 0$, put $c_E = \sqrt{2E}$ and
      \[ \alpha_E = \alpha(c_E) = \frac{\min\{\lambda,\ \lambda_z
         e^{-E/(\lambda\beta)}\}}{\beta\,(1 + \sqrt{R_X^2 + 1}\,\sqrt{2E}/\lambda)^2}. \]
    tags: [reconstructed]
    uses: [def:free-energy, def:log-sobolev-constant]
