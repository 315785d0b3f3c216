"""The eigenvalues of the two kernel operators, by the Galerkin method."""

import numpy as np

from checks.draws.cutoffs import cutoff
from checks.draws.polynomials import sign_network
from checks.models.spectra import finite_operator, limit_operator, min_max_values
from checks.numerics.legendre import at_two_resolutions
from checks.numerics.piecewise import exact
from harness import Case, Relation, array, costly, defined

RESOLVED = 8


@costly(cases=20)
def limit_eigenvalues(case: Case) -> Relation:
    alpha = sign_network(case).alpha
    found = at_two_resolutions(lambda n: min_max_values(limit_operator(float(alpha), n))[:RESOLVED])
    return found == defined("eigenvalue")(exact(alpha), array(np.arange(RESOLVED)))


@costly(cases=20)
def eigenvalues_move_little(case: Case) -> Relation:
    at = cutoff(case)
    finite = at_two_resolutions(
        lambda n: min_max_values(finite_operator(at.alpha, at.L, n))[:RESOLVED]
    )
    limit = at_two_resolutions(lambda n: min_max_values(limit_operator(at.alpha, n))[:RESOLVED])
    return abs(finite - limit) <= at.gap
