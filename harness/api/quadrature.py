"""Gaussian rules, whose nodes are enclosed, and integrals estimated with them."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from flint import arb, ctx, fmpz_poly

from harness.api.arrays import Array, Operand, array, concatenate
from harness.api.enclosures import estimate, spoil
from harness.api.float_system import FloatSystem
from harness.api.maths import sqrt
from harness.api.system import Data, System, current

_GUARD_BITS = 40
_LEAST_AGREEMENT = 100


def _legendre(n: int) -> list[tuple[arb, arb]]:
    return [arb.legendre_p_root(n, n - 1 - k, weight=True) for k in range(n)]


def _hermite(n: int) -> list[tuple[arb, arb]]:
    before, last = fmpz_poly([0]), fmpz_poly([1])
    for k in range(n):
        before, last = last, fmpz_poly([0, 1]) * last - k * before
    with ctx.workprec(ctx.prec + 4 * n):  # evaluating the polynomial cancels
        roots: list[Any] = last.complex_roots()
        nodes = [root.real for root, _ in roots]
        return [(x, arb.fac_ui(n) / (n * before(x)) ** 2) for x in nodes]


@cache
def _table(
    rule: Callable[[int], list[tuple[arb, arb]]], n: int, system: type[System], bits: int
) -> Data:
    with ctx.workprec(bits + _GUARD_BITS):
        return system().adopt((np.array(rule(n), object).T[..., None],))


def _rule(rule: Callable[[int], list[tuple[arb, arb]]], n: int) -> tuple[Array, Array]:
    table = Array(_table(rule, n, type(current()), current().bits), rule.__name__, n)
    return table[0], table[1]


def gauss_legendre(n: int, low: Operand = -1, high: Operand = 1) -> tuple[Array, Array]:
    """Nodes and weights, along a new last axis. Exact up to degree 2n - 1."""
    nodes, weights = _rule(_legendre, n)
    start = array(low)[..., None]
    half = (array(high)[..., None] - start) / 2
    return start + half * (1 + nodes), half * weights


def gauss_hermite(n: int, mean: Operand = 0, variance: Operand = 1) -> tuple[Array, Array]:
    """Nodes, along a new last axis, and probabilities for a normal law. Exact to degree 2n - 1."""
    nodes, weights = _rule(_hermite, n)
    return array(mean)[..., None] + sqrt(variance)[..., None] * nodes, weights


def integral(function: Callable[[Array], Array], *points: Operand, nodes: int = 16) -> Array:
    """From the first point to the last, split at those between. An estimate.

    The function gets the nodes along a new last axis, and must keep them there.
    """

    def rule(n: int) -> tuple[Array, Array]:
        panels = [gauss_legendre(n, low, high) for low, high in pairwise(points)]
        return concatenate((p[0] for p in panels), -1), concatenate((p[1] for p in panels), -1)

    return _estimated(function, rule, nodes)


def gaussian_mean(
    function: Callable[[Array], Array], mean: Operand = 0, variance: Operand = 1, *, nodes: int = 16
) -> Array:
    """The expectation under a normal law. An estimate, with nodes as in `integral`."""
    return _estimated(function, lambda n: gauss_hermite(n, mean, variance), nodes)


def _estimated(
    function: Callable[[Array], Array], rule: Callable[[int], tuple[Array, Array]], n: int
) -> Array:
    # Two rules agree by accident somewhere, and a search would find the place. Three do not.
    # Balls confirm what floats proposed, so they look closer.
    finest = 2 * n if isinstance(current(), FloatSystem) else 4 * n
    terms = [w * function(x) for x, w in map(rule, (finest, n, n + 1))]
    fine, *others = (term.sum(-1) for term in terms)
    error = abs(fine - others[0]) + abs(fine - others[1])
    # Rules that disagree this much have not resolved the function, and their gap means nothing.
    unresolved = (error * _LEAST_AGREEMENT > abs(terms[0]).sum(-1)).true
    return spoil(estimate(fine, error), unresolved)
