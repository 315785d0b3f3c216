"""Piecewise polynomials from Hypothesis, which shrinks a witness to few pieces of low degree."""

from functools import cache

from flint import fmpq, fmpq_poly
from hypothesis import strategies as st

from checks.models.sign_network import SignNetwork, end_mean
from checks.numerics.piecewise import Piecewise, Rational, X
from harness import Case

# Cuts and points lie on a grid of this many steps across their interval.
STEPS = 24


@cache
def _pieces(degree: int) -> st.SearchStrategy[dict[int, list[int]]]:
    coefficients = st.lists(st.integers(-6, 6), min_size=1, max_size=degree + 1)
    return st.dictionaries(st.integers(0, STEPS - 1), coefficients, min_size=1, max_size=3)


def sign_network(case: Case) -> SignNetwork:
    return SignNetwork(fmpq(case.draw("8 alpha", st.integers(1, 40)), 8))


def point(case: Case, name: str, reach: Rational = 1) -> fmpq:
    return fmpq(case.draw(f"{name} step", st.integers(-STEPS, STEPS)), STEPS) * reach


def piecewise(case: Case, name: str, reach: Rational = 1, degree: int = 2) -> Piecewise:
    """On [-reach, reach]. The draw maps the step where a piece starts to its coefficients."""
    starts, pieces = zip(*sorted(case.draw(name, _pieces(degree)).items()), strict=True)
    cuts = [(fmpq(2 * step, STEPS) - 1) * reach for step in (0, *starts[1:], STEPS)]
    return Piecewise.of(cuts, map(fmpq_poly, pieces))


def continuous(case: Case, name: str, degree: int = 2) -> Piecewise:
    """A member of H^1."""
    return piecewise(case, f"{name}'", 1, degree - 1).primitive(point(case, f"{name}(-1)", 4))


def twice_differentiable(case: Case, name: str) -> Piecewise:
    """A member of H^2."""
    return continuous(case, f"{name}'").primitive(point(case, f"{name}(-1)", 4))


def with_boundary_conditions(network: SignNetwork, f: Piecewise, width: Rational = 1) -> Piecewise:
    """Corrected within `width` of the ends, by cubics that change only the slopes there."""
    wanted, slope = network.alpha * end_mean(f), f.derivative()
    left = (X + 1) * (X + 1 - width) ** 2 * ((wanted - slope(-1)) / width**2)
    right = (X - 1) * (X - 1 + width) ** 2 * ((-wanted - slope(1)) / width**2)
    return f + Piecewise.of([-1, width - 1, 1 - width, 1], [left, 0, right])


def null_vector(case: Case, network: SignNetwork) -> Piecewise:
    """Zero on (-1, 1), with equal integrals over the two outer intervals."""
    ell, raw = network.ell, piecewise(case, "outer part", network.ell)
    excess = raw.on(1, ell).mean() - raw.on(-ell, -1).mean()
    cuts: list[Rational] = [-ell, -1, 1, ell]
    return raw * Piecewise.of(cuts, [1, 0, 1]) + Piecewise.of(cuts, [excess, 0, 0])
