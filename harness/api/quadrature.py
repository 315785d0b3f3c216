"""Gaussian rules, whose nodes are enclosed, and integrals estimated with them."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
from flint import arb, ctx, fmpz_poly

from harness.api.arrays import Array, Operand, array, stack
from harness.api.enclosures import estimate, spoil
from harness.api.float_system import FloatSystem
from harness.api.kinks import Panels, watched, watching
from harness.api.maths import exp, pi, sqrt
from harness.api.system import Data, System, current

_GUARD_BITS = 40
_LEAST_AGREEMENT = 100
# As far as floats hold the normal density.
_DEVIATIONS = (-37, -12, -5, 0, 5, 12, 37)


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


@watching(None)
def integral(function: Callable[[Array], Array], *points: Operand, nodes: int = 16) -> Array:
    """From the first point to the last, split at those between and at kinks. An estimate.

    The function gets the nodes along a new last axis, and must keep them there.
    """
    ends = stack(points, -1)
    rule = partial(_composite, ends[..., :-1], ends[..., 1:])
    x, weights = rule(nodes + 1)
    values, switches = watched(function, x)
    if not switches:
        return _estimated(function, rule, nodes, weights * values)
    panels = Panels(function, ends[..., :-1], ends[..., 1:] - ends[..., :-1])
    edges = panels.edges()
    if edges.shape[-2] > 2:
        cuts = panels.at(edges)
        low, high = (part.reshape(*ends.shape[:-1], -1) for part in (cuts[..., :-1], cuts[..., 1:]))
        rule = partial(_composite, low, high)
        x, weights = rule(nodes + 1)
        values = function(x)
    found = _estimated(function, rule, nodes, weights * values)
    return estimate(found, panels.unseen(edges, found))


@watching(None)
def gaussian_mean(
    function: Callable[[Array], Array], mean: Operand = 0, variance: Operand = 1, *, nodes: int = 16
) -> Array:
    """The expectation under a normal law. An estimate, with nodes as in `integral`."""
    rule = partial(gauss_hermite, mean=mean, variance=variance)
    x, weights = rule(nodes + 1)
    values, switches = watched(function, x)
    if not switches:
        return _estimated(function, rule, nodes, weights * values)
    centre, spread = array(mean)[..., None], sqrt(variance)[..., None]

    def weighted(z: Array) -> Array:
        return function(centre + spread * z) * (exp(-z * z / 2) / sqrt(2 * pi))

    # A rule for the whole line cannot be cut, so this takes a finite range and allows for the rest.
    stops = array(_DEVIATIONS).broadcast_to(*x.shape[:-1], len(_DEVIATIONS))
    tails = abs(weighted(stops))[..., [0, -1]].sum(-1) + exp(array(-(_DEVIATIONS[-1] ** 2)) / 2)
    ends = (stops[..., i] for i in range(len(_DEVIATIONS)))
    return estimate(integral(weighted, *ends, nodes=max(nodes, 16)), tails)


def _composite(low: Array, high: Array, n: int) -> tuple[Array, Array]:
    """One rule for the panels along the last axis."""
    nodes, weights = (part.reshape(*low.shape[:-1], -1) for part in gauss_legendre(n, low, high))
    return nodes, weights


def _estimated(
    function: Callable[[Array], Array],
    rule: Callable[[int], tuple[Array, Array]],
    n: int,
    next_terms: Array,
) -> Array:
    """`next_terms` are those of the rule with n + 1 nodes."""
    # Two rules agree by accident somewhere, and a search would find the place. Three do not.
    # Balls confirm what floats proposed, so they look closer.
    finest = 2 * n if isinstance(current(), FloatSystem) else 4 * n
    terms = [w * function(x) for x, w in map(rule, (finest, n))]
    fine, *others = (term.sum(-1) for term in (*terms, next_terms))
    error = abs(fine - others[0]) + abs(fine - others[1])
    # Rules that disagree this much have not resolved the function, and their gap means nothing.
    unresolved = (error * _LEAST_AGREEMENT > abs(terms[0]).sum(-1)).true
    return spoil(estimate(fine, error), unresolved)
