chapter: The limit of the ridgelet transform
statements:
  - id: def:limit-transform
    kind: definition
    title: The limiting ridgelet transforms
    statement: |
      With $S^*$ the analysis map of the tanh feature and $\lambda > 0$, put
      $R^{(\infty)}_\lambda f = S^* (K^{(\infty)} + \lambda)^{-1} f$. If $f = K^{(\infty)} g$ with
      $g \in L^2(P_X)$, put $u_\infty^\dagger = S^* g$.
    tags: [reconstructed]
    uses: [def:analysis-map, def:tanh-feature, def:limit-kernel]
    check:
      - python: limit_transform.transform_inverts
        scope: a side identity, that the transform of (K + lambda) g is S* g, for polynomials

  - id: thm:transform-converges
    kind: theorem
    number: '726'
    source: kernel limit, paragraph 82
    title: The transform converges uniformly
    statement: |
      If $\alpha > 0$ and $f = K^{(\infty)} g$ with $g \in L^2(P_X)$, then
      $R^{(\infty)}_\lambda f \to u_\infty^\dagger$ uniformly on $Z$ as $\lambda \downarrow 0$.
    uses: [def:limit-transform]
    proof_uses: [lem:resolvent-vanishes, thm:injective, thm:dense-range]
    check:
      - python: limit_transform.converges_uniformly
        scope: &uniform polynomials, by the Galerkin method, with a grid in the box B_4 for all of Z

  - id: thm:transform-formula
    kind: theorem
    number: '727'
    source: kernel limit, paragraph 83
    title: The limit through $f''$
    statement: |
      Let $\alpha > 0$ and $g = -\ell_\alpha f''$ almost everywhere. Then
      \[ (S^* g)(w, b) = -\frac{1 + \alpha}{2\alpha} \int_{-1}^1 \tanh(wx - b)\,f''(x)\,dx. \]
      If $f$ also meets the boundary conditions of \ref{thm:kernel-range-necessary}, then
      $f = K^{(\infty)} g$ and this is $u_\infty^\dagger$.
    uses: [def:limit-transform]
    proof_uses: [thm:kernel-range-necessary, thm:kernel-range-sufficient]
    check:
      - python: limit_transform.formula_for_any_target
        scope: the formula for S* g, for polynomials
      - python: limit_transform.kernel_inverts
        scope: that f = K g under the boundary conditions, for polynomials
      - known: >-
          The prose treats g = -ell f'' as the same thing as f = K g. That needs the boundary
          conditions of 708.
        python: limit_transform.kernel_inverts_without_conditions
        scope: polynomials

  - id: thm:transform-on-H2
    kind: theorem
    number: '728'
    source: kernel limit, paragraph 84
    title: The limit for a target in $H^2$
    statement: |
      Let $\alpha > 0$, let $f \in H^2(-1, 1)$ meet the boundary conditions of
      \ref{thm:kernel-range-necessary}, and put $g = -\ell_\alpha f''$. Then $f = K^{(\infty)} g$,
      and as $\lambda \downarrow 0$, $R^{(\infty)}_\lambda f$ tends uniformly on $Z$ to
      $u_\infty^\dagger(w, b) = -\frac{1 + \alpha}{2\alpha} \int_{-1}^1 \tanh(wx - b)\,f''(x)\,dx$.
    uses: [def:limit-transform]
    proof_uses: [thm:kernel-range-sufficient, thm:transform-converges, thm:transform-formula]
    check:
      - python: limit_transform.limit_on_H2
        scope: *uniform

  - id: thm:reconstruction-error
    kind: theorem
    number: '729'
    source: kernel limit, paragraph 85
    title: Reconstruction at finite $L$
    statement: |
      Let $0 < \alpha < 1$, $L \ge 2$ and $f = K^{(\infty)} g$ with $g \in L^2(P_X)$. Then
      $\norm{S_{\nu_0^{(L)}} u_\infty^\dagger - f} \le \varepsilon_L \norm{g} \le C_\alpha
      L^{-\min(1, 2\alpha)} \norm{g}$.
    uses: [def:limit-transform, def:finite-kernel, def:synthesis-operator]
    proof_uses: [thm:operator-rate]
    check:
      - python: limit_transform.reconstruction_error
        scope: >-
          polynomials, by the Galerkin method: L up to 8, and L = 2**24 without the middle term

  - id: lem:analysis-norm
    kind: lemma
    number: '730'
    source: kernel limit, paragraph 86
    title: The norm of $S^* g$
    statement: |
      If $\alpha > 0$, $L > 1$ and $g \in L^2(P_X)$, then
      $\norm{S^* g}_{L^2(\nu_0^{(L)})}^2 = \ip{K^{(L)} g}{g}$.
    uses: [def:finite-kernel, def:analysis-map]
    note: The prose says every $L$; see the erratum of \ref{lem:kernel-box-integral}.
    check:
      - python: limit_transform.analysis_norm
        scope: &quadrature the formula for the norm, for polynomials and L up to 4, by quadrature

  - id: thm:transform-norm-limit
    kind: theorem
    number: '731'
    source: kernel limit, paragraph 87
    title: The limit of the norm
    statement: |
      If $0 < \alpha < 1$ and $f = K^{(\infty)} g$, then
      $\norm{u_\infty^\dagger}_{L^2(\nu_0^{(L)})}^2 = \ip{K^{(L)} g}{g}$. This is within
      $\varepsilon_L \norm{g}^2$ of $\ip{f}{g}$, and tends to it as $L \to \infty$.
    uses: [def:limit-transform, def:finite-kernel]
    proof_uses: [thm:operator-rate, lem:analysis-norm]
    check:
      - {python: limit_transform.analysis_norm, scope: *quadrature}
      - python: limit_transform.norm_approaches_pairing
        scope: >-
          polynomials, by the Galerkin method: the bound for L up to 8, and the limit at L = 2**24
          against the rate of 711

  - id: thm:pairing-is-norm
    kind: theorem
    number: '732'
    source: kernel limit, paragraph 88
    title: The pairing is the norm
    statement: |
      Let $f \in H^2(-1, 1)$ meet the boundary conditions of \ref{thm:kernel-range-necessary}, and
      put $g = -\ell_\alpha f''$. Then $\ip{f}{g} = \ip{K^{(\infty)} g}{g} = \norm{S_\varpi^* g}^2
      = \norm{S_\varpi^\dagger f}^2 = \norm{f}_{\cH_\infty}^2$.
    uses: [def:sign-representer]
    proof_uses:
      [thm:kernel-factorization, thm:least-representer, thm:limit-norm,
       thm:kernel-range-sufficient]
    check:
      - python: limit_transform.pairing_is_norm
        scope: piecewise polynomials, with the explicit representer for the least one, as 704 allows

  - id: lem:ray-limit
    kind: lemma
    number: '733'
    source: kernel limit, paragraph 89
    title: The analysis map along a ray
    statement: |
      For $r \in L^1(P_X)$ and real $t$, $(S^* r)(w, wt) \to \pm (S_\varpi^* r)(t)$ as
      $w \to \pm\infty$.
    uses: [def:analysis-map, def:tanh-feature, def:sign-network]
    check:
      - python: limit_transform.ray_limit
        scope: &rays piecewise polynomials, through a bound of order |w|**(-1/2)

  - id: thm:transform-ray-limit
    kind: theorem
    number: '734'
    source: kernel limit, paragraph 90
    title: The transform along a ray
    statement: |
      If $f = K^{(\infty)} g$ and $t$ is real, then
      $u_\infty^\dagger(w, wt) \to \pm (S_\varpi^* g)(t)$ as $w \to \pm\infty$. Here
      $S_\varpi^* g = u_\varpi^\dagger$, continued by the same formula beyond $\pm\ell_\alpha$.
    uses: [def:limit-transform, def:sign-representer]
    proof_uses: [thm:kernel-range-necessary, thm:kernel-range-sufficient, lem:ray-limit]
    check:
      - python: limit_transform.transform_ray_limit
        scope: *rays

  - id: thm:sign-analysis-values
    kind: theorem
    number: '735'
    source: kernel limit, paragraph 91
    title: The values of $S_\varpi^* g$
    statement: |
      Let $f \in H^2(-1, 1)$ meet the boundary conditions of \ref{thm:kernel-range-necessary}, and
      put $g = -\ell_\alpha f''$. Then $(S_\varpi^* g)(t)$ is $\ell_\alpha f'(t)$ for $|t| < 1$,
      and $-\sgn(t)(1 + \alpha)\,c_0$ for $|t| > 1$. As $w \to \pm\infty$,
      $u_\infty^\dagger(w, wt)$ tends to $\pm$ these values.
    uses: [def:limit-transform, def:sign-representer]
    proof_uses: [lem:sign-analysis, thm:kernel-range-sufficient, thm:transform-ray-limit]
    check:
      - python: limit_transform.sign_analysis_values
        scope: the values, for piecewise polynomials with rational coefficients
      - python: limit_transform.explicit_ray_limits
        scope: the limits, for piecewise polynomials, through a bound of order |w|**(-1/2)

  - id: thm:explicit-ray-limits
    kind: theorem
    number: '736'
    source: kernel limit, paragraph 92
    title: The limits along rays
    statement: |
      Let $f \in H^2(-1, 1)$ meet the boundary conditions of \ref{thm:kernel-range-necessary}. For
      $|t| < 1$, $u_\infty^\dagger(w, wt) \to \pm \ell_\alpha f'(t)$ as $w \to \pm\infty$. For
      $|t| > 1$, $u_\infty^\dagger(w, wt) \to -\sgn(t)(1 + \alpha)\,c_0$ as $w \to +\infty$.
    uses: [def:limit-transform, def:sign-representer]
    proof_uses: [thm:transform-ray-limit, thm:sign-analysis-values]
    check:
      - python: limit_transform.explicit_ray_limits
        scope: *rays
