"""The free energy minimized over all masses on a grid of amplitudes.

Nothing here assumes a normal law or uses the dual, so the form of the minimizer can be tested.
"""

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from checks.models.free_energy import Problem, gibbs_measure
from checks.models.measures import AtomicMeasure
from harness import estimate, sqrt

# In standard deviations of the reference amplitude. Sums on this grid give the integrals of a
# normal law to 1e-19 while its mean is within 4 of 0, which |f| <= 4 sqrt(lam beta) ensures.
_SPACING, _NODES_EACH_SIDE = Fraction(2, 3), 21
# Rounding leaves this much in log-masses, which reach -170.
_ROUNDING = 1e-13
# Ten are usually enough. An early stop shows in the error estimate.
_NEWTON_STEPS = 60

Floats = NDArray[np.float64]


def reference_on_grid(problem: Problem) -> AtomicMeasure:
    steps = np.arange(-_NODES_EACH_SIDE, _NODES_EACH_SIDE + 1)
    a = sqrt(problem.beta / problem.lam) * _SPACING * steps
    flat = problem.nu_0[:, None].broadcast_to(len(problem.nu_0), len(a))
    return AtomicMeasure(a, gibbs_measure(flat, problem.lam * a**2 / 2, problem.beta))


def primal_minimizer(problem: Problem) -> AtomicMeasure:
    """Newton's method on the log-masses, until the first variation is the same at every atom."""
    grid = reference_on_grid(problem)
    features, law = problem.network.features.numpy(), problem.network.inputs.weights.numpy()
    outputs = (features[:, None] * grid.amplitudes.numpy()[:, None]).reshape(-1, len(law))
    prior, f, beta = np.log(grid.masses.numpy()).ravel(), problem.f.numpy(), float(problem.beta)

    def masses(x: Floats) -> Floats:
        rho: Floats = np.exp(x - x.max())
        rho /= rho.sum()
        return rho

    def variation(x: Floats) -> Floats:
        return beta * (x - prior) + outputs @ (law * (masses(x) @ outputs - f))

    x = prior
    for _ in range(_NEWTON_STEPS):
        rho, slope = masses(x), variation(x)
        coupling = (outputs * law) @ ((outputs - rho @ outputs).T * rho)
        step = np.linalg.solve(beta * np.eye(len(x)) + coupling, slope)
        error = np.abs(step).max() + _ROUNDING
        if error < 2 * _ROUNDING:
            break
        while (
            np.abs(step).max() > _ROUNDING and np.square(variation(x - step)).sum() > slope @ slope
        ):
            step = step / 2
        x = x - step
    rho = rho.reshape(grid.masses.shape)
    return AtomicMeasure(grid.amplitudes, estimate(rho, error * rho))
