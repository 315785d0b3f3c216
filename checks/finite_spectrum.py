"""The eigenvalues of the two kernel operators, by the Galerkin method."""

import numpy as np

from checks.draws.cutoffs import Cutoff, cutoff
from checks.draws.polynomials import sign_network
from checks.models.spectra import finite_operator, limit_operator, min_max_values
from checks.numerics.legendre import at_two_resolutions
from checks.numerics.piecewise import exact
from harness import Array, Case, Relation, Relations, array, costly, defined

# How many eigenvalues the modes resolve. A large box has half of each.
RESOLVED = 8


@costly(cases=20)
def limit_eigenvalues(case: Case) -> Relation:
    alpha = sign_network(case).alpha
    found = at_two_resolutions(lambda n: min_max_values(limit_operator(float(alpha), n))[:RESOLVED])
    return found == defined("eigenvalue")(exact(alpha), array(np.arange(RESOLVED)))


@costly(cases=20)
def eigenvalues_move_little(case: Case) -> Relations:
    def finite(at: Cutoff, count: int) -> Array:
        return at.resolved(lambda n: min_max_values(finite_operator(at.alpha, at.L, n))[:count])

    at, few = cutoff(case), RESOLVED // 2
    limit = at_two_resolutions(lambda n: min_max_values(limit_operator(at.alpha, n))[:RESOLVED])
    yield abs(finite(at, RESOLVED) - limit) <= at.gap
    yield abs(finite(at.far, few) - limit[:few]) <= at.far.rate
