"""The minimizer of the free energy through its dual, which is strongly convex in the residual."""

from checks.models.free_energy import Problem
from harness import Array, exp, eye, logsumexp, minimize, outer, sqrt, zeros


def optimal_correlation(problem: Problem) -> Array:
    """s* = S* r*, enclosed.

    r* minimizes |r|^2/2 + <r, f> + beta log int exp((S* r)^2 / (2 lam beta)) d nu_0. The unknown is
    y = sqrt(P_X) r, in which the Hessian is at least the identity.
    """
    lam, beta, nu_0 = problem.lam, problem.beta, problem.nu_0
    root = sqrt(problem.network.inputs.weights)
    table, target = problem.network.features * root, problem.f * root
    identity, width = eye(len(root)), 2 * lam * beta

    def dual(y: Array) -> tuple[Array, Array, Array]:
        s = table @ y
        exponent = s**2 / width
        total = logsumexp(exponent, weights=nu_0)
        tilted = nu_0 * exp(exponent - total) / lam
        pull = (tilted * s) @ table
        hessian = identity + (table.T * (tilted * (1 + 2 * exponent))) @ table
        value = y @ (y / 2 + target) + beta * total
        return value, y + target + pull, hessian - outer(pull, pull / beta)

    return table @ minimize(dual, zeros(len(root)), convexity=1)
