"""Parameters of the finite-L kernel, and smooth targets, for the Galerkin models."""

from collections.abc import Callable
from dataclasses import dataclass

from flint import fmpq, fmpq_poly
from hypothesis import strategies as st
from numpy.typing import ArrayLike

from checks.models.sign_network import SignNetwork, end_mean
from checks.models.spectra import operator_gap
from checks.numerics.legendre import at_two_resolutions
from checks.numerics.piecewise import Piecewise, X, exact
from checks.numerics.tanh_rule import GENTLE
from harness import Array, Case, defined, minimum

# A limit in L is checked here, against the printed rate: below 1e-6 for alpha >= 1/2. The measured
# gap would not do as the bound, since it grows with any fault in the model.
FAR = 2**24


def kernel_rate(alpha: Array, L: int) -> Array:
    """The bound of theorem 676."""
    return defined("C_alpha")(alpha) * L ** -minimum(1, 2 * alpha)


@dataclass(frozen=True)
class Cutoff:
    network: SignNetwork
    L: int

    @property
    def alpha(self) -> float:
        return float(self.network.alpha)

    @property
    def far(self) -> "Cutoff":
        return Cutoff(self.network, FAR)

    @property
    def gap(self) -> Array:
        return self.resolved(lambda modes: operator_gap(self.alpha, self.L, modes))

    @property
    def rate(self) -> Array:
        return kernel_rate(exact(self.network.alpha), self.L)

    def resolved(self, compute: Callable[[int], ArrayLike]) -> Array:
        """A large box gets half the modes, since each of its features needs its own nodes."""
        return at_two_resolutions(lambda modes: compute(modes if self.L <= GENTLE else modes // 2))


def _network(case: Case) -> SignNetwork:
    """With 0 < alpha < 1."""
    return SignNetwork(fmpq(case.draw("16 alpha", st.integers(1, 15)), 16))


def cutoff(case: Case, largest: int = GENTLE) -> Cutoff:
    sizes = [L for L in (2, 4, 8) if largest >= L]
    return Cutoff(_network(case), case.draw("L", st.sampled_from(sizes)))


def far_cutoff(case: Case) -> Cutoff:
    return Cutoff(_network(case), FAR)


def regularization(case: Case, smallest: int = 10) -> fmpq:
    return fmpq(2) ** case.draw("log2 lambda", st.integers(-smallest, 2))


def polynomial(case: Case, name: str) -> Piecewise:
    """Not zero: that holds in any model, and would count when no other case can be decided."""
    coefficients = case.draw(name, st.lists(st.integers(-6, 6), min_size=1, max_size=5).filter(any))
    return Piecewise.of([-1, 1], [fmpq_poly(coefficients)])


def boundary_polynomial(case: Case, network: SignNetwork) -> tuple[Piecewise, Piecewise]:
    """An f that meets the boundary conditions, and g = -ell f''."""
    f = polynomial(case, "f before correction")
    wanted, slope = network.alpha * end_mean(f), f.derivative()
    right, left = -wanted - slope(1), wanted - slope(-1)
    f += Piecewise.of([-1, 1], [(X**2 - 1) * ((right - left) + (right + left) * X) / 4])
    return f, f.derivative().derivative() * -network.ell
