"""Laws with noisy bounded labels, and samples from them."""

from fractions import Fraction

import numpy as np

from checks.draws.problems import parameter
from checks.models.samples import Indices, JointLaw
from checks.models.two_minimizers import Setting
from harness import Array, Case


def label_bound(case: Case) -> Array:
    """Y_max, within the range of targets for which the minimizer is found quickly."""
    return case.real("Y_max", Fraction(1, 10), 2)


def joint_law(case: Case, hidden_points: int = 3, inputs: int = 3) -> JointLaw:
    """The first input has two labels. The arguments are the largest sizes."""
    k, n = case.size("hidden points", 2, hidden_points), case.size("inputs", 2, inputs)
    y = label_bound(case) * case.vector("y / Y_max", n + 1, -1, 1)
    features = case.matrix("features", k, n, -1, 1)
    return JointLaw(features, np.arange(n + 1) % n, y, case.weights("Q", n + 1))


def setting(case: Case, hidden_points: int = 3, inputs: int = 3) -> Setting:
    Q = joint_law(case, hidden_points, inputs)
    nu_0 = case.weights("nu_0", len(Q.features))
    return Setting(Q, nu_0, parameter(case, "lam"), parameter(case, "beta"))


def sample_from(case: Case, Q: JointLaw) -> Indices:
    """Counting back from atom i, so that the simplest sample does not repeat one atom."""
    atoms = len(Q.y)
    shifts = [case.integer(f"shift of point {i}", 0, atoms - 1) for i in range(case.size("N", 2))]
    return (np.arange(len(shifts)) - shifts) % atoms
