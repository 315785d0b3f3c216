"""Parameters of the finite-L kernel, and smooth targets, for the Galerkin models."""

from dataclasses import dataclass

from flint import fmpq, fmpq_poly
from hypothesis import strategies as st

from checks.models.sign_network import SignNetwork, end_mean
from checks.models.spectra import operator_gap
from checks.numerics.legendre import at_two_resolutions
from checks.numerics.piecewise import Piecewise, X, exact
from harness import Array, Case, defined, minimum


@dataclass(frozen=True)
class Cutoff:
    network: SignNetwork
    L: int

    @property
    def alpha(self) -> float:
        return float(self.network.alpha)

    @property
    def gap(self) -> Array:
        return at_two_resolutions(lambda modes: operator_gap(self.alpha, self.L, modes))

    @property
    def rate(self) -> Array:
        """The bound of theorem 676."""
        alpha = exact(self.network.alpha)
        return defined("C_alpha")(alpha) * self.L ** -minimum(1, 2 * alpha)


def cutoff(case: Case, largest: int = 8) -> Cutoff:
    """With 0 < alpha < 1."""
    network = SignNetwork(fmpq(case.draw("16 alpha", st.integers(1, 15)), 16))
    return Cutoff(network, case.draw("L", st.sampled_from([L for L in (2, 4, 8) if largest >= L])))


def regularization(case: Case, smallest: int = 10) -> fmpq:
    return fmpq(2) ** case.draw("log2 lambda", st.integers(-smallest, 2))


def polynomial(case: Case, name: str) -> Piecewise:
    coefficients = case.draw(name, st.lists(st.integers(-6, 6), min_size=1, max_size=5))
    return Piecewise.of([-1, 1], [fmpq_poly(coefficients)])


def boundary_polynomial(case: Case, network: SignNetwork) -> tuple[Piecewise, Piecewise]:
    """An f that meets the boundary conditions, and g = -ell f''."""
    f = polynomial(case, "f before correction")
    wanted, slope = network.alpha * end_mean(f), f.derivative()
    right, left = -wanted - slope(1), wanted - slope(-1)
    f += Piecewise.of([-1, 1], [(X**2 - 1) * ((right - left) + (right + left) * X) / 4])
    return f, f.derivative().derivative() * -network.ell
