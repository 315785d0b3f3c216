"""Laws on the line and on the plane of (a, z), as quadrature rules."""

from collections.abc import Callable
from dataclasses import dataclass

from checks.models.langevin import Plane, amplitude_energy
from checks.models.log_sobolev import Function, Law
from harness import Array, array, exp, gauss_hermite, gaussian_mean, integral, log, pi, sqrt

# In standard deviations. The tails beyond 9 hold 2e-19 of a normal law, less than a rule's error.
_PANELS = (-9, -3, 0, 3, 9)


@dataclass(frozen=True, eq=False)
class Normal:
    mean: Array
    variance: Array

    def log_density(self, t: Array) -> Array:
        return -((t - self.mean) ** 2 / self.variance + log(2 * pi * self.variance)) / 2

    def score(self, t: Array) -> Array:
        return (self.mean - t) / self.variance

    def moments(self, function: Function) -> Array:
        """The expectation, exactly, of a polynomial of degree up to 5."""
        nodes, weights = gauss_hermite(3, self.mean, self.variance)
        return (weights * function(nodes)).sum(-1)

    def law(self, nodes: int) -> Law:
        """An estimate, for other smooth functions."""
        return lambda function: gaussian_mean(function, self.mean, self.variance, nodes=nodes)


def joint(amplitude: Callable[[Array], Law], hidden: Law) -> Law:
    """From the law of a given z, and that of z. Functions get z as a column."""
    return lambda f: hidden(lambda z: amplitude(z)(lambda a: f(a, z[:, None])))


def independent(amplitude: Law, hidden: Law) -> Law:
    return joint(lambda _: amplitude, hidden)


def proximal_marginal(plane: Plane, r: Array) -> Law:
    """The law of z under the proximal Gibbs measure."""
    deviation = sqrt(plane.beta / plane.lam_z)

    def weighted(f: Function) -> Array:
        def integrand(z: Array) -> Array:
            s = plane.correlation(r, z[:, None])[:, 0]
            energy = amplitude_energy(s, plane.lam) + plane.lam_z * z**2 / 2
            return f(z) * exp(-energy / plane.beta)

        return integral(integrand, *(end * deviation for end in _PANELS), nodes=12)

    total = weighted(lambda _: array(1))
    return lambda f: weighted(f) / total


def proximal_law(plane: Plane, r: Array) -> Law:
    """The proximal Gibbs measure, for functions that are polynomials in a."""

    def amplitude(z: Array) -> Law:
        s = plane.correlation(r, z[:, None])[:, 0]
        return Normal(-s / plane.lam, plane.beta / plane.lam).moments

    return joint(amplitude, proximal_marginal(plane, r))
