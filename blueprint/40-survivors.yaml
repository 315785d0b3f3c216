# Mutants of definitions that `harness mutate` does not catch, and why.
survivors:
  T_5:
    x and y swapped in calE_L(alpha, L, x, y)/Z_L(alpha, L): The total tail is symmetric in x and y.
  models.particle_gibbs.particle_partition:
    M and misfit swapped in exp(-M*problem.kappa*misfit/2)/sqrt(volume): They are factors of one product.
  models.particle_gibbs.ProductLaw.expectation:
    ? mean + sqrt(variance)*signs(len(self.factors))[:, None] -> mean - sqrt(variance)*signs(len(self.factors))[:, None]
    : The sum is over all sign vectors, so flipping them changes nothing.
  models.sign_network.SignNetwork.synthesis:
    1 -> 2 in u.degree + 1: &degree A larger bound on the degree gives the same interpolant.
  models.sign_network.SignNetwork.analysis:
    1 -> 2 in r.degree + 1: *degree
  models.sign_network.SignNetwork.kernel_operator:
    2 -> 3 in g.degree + 2: *degree
  models.sign_network.distance_from:
    1 -> 2 in -1: &domain It only extends the function beyond [-1, 1], where it is not used.
    1 -> 2: *domain
  models.sign_network.sign_analysis:
    1 -> 2 in -1: *domain
    1 -> 2: *domain
  models.spectra.finite_operator:
    table.T*hidden_law(alpha, L, modes) -> table.T: &unresolved >-
      Without the masses the matrix depends on the resolution. Its checks then fail as
      inconclusive, which is not counted as a catch.
  models.spectra.finite_kernel:
    features.T*hidden_law(alpha, L, modes) -> features.T: *unresolved
