"""Sums of squares. Floats propose a Gram matrix, and exact arithmetic accepts or rejects it."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import prod

from harness.rigorous.prover.algebra.polynomials import Poly
from harness.rigorous.prover.algebra.sign_sets import NONNEGATIVE
from harness.rigorous.prover.tactics.goals import Goal

Degrees = tuple[int, ...]
Cells = dict[Degrees, list[tuple[int, int]]]  # where each monomial stands in the Gram matrix

SQUARES = "sum of squares"
# An eigenvalue decomposition of this size takes about as long as NumPy's own overhead.
_MAX_BASIS = 21
_MAX_CANDIDATES = 1000
_STEPS_PER_GUESS = 12_000
# Small denominators come first: a polynomial with zeros has few Gram matrices, and simple ones.
_DENOMINATORS = (2, 12, 10**6)
# Pushing eigenvalues up to this share of the largest coefficient leaves room for rounding.
_MARGINS = (0.0, 1e-4)


def by_squares(goal: Goal) -> str | None:
    p, key = goal.p, (SQUARES, goal.p, goal.allowed)
    exponents = [e for monomial in p.terms for _, e in monomial]
    if key in goal.region.failures or any(a.kind != "name" for a in p.atoms) or len(p.atoms) < 2:
        return None
    goal.region.failures[key] = goal.depth
    if any(e < 0 or e.denominator != 1 for e in exponents):
        return None
    terms = _terms(p)
    basis = _basis(terms)
    cells: Cells = {}
    for (i, x), (j, y) in product(enumerate(basis), repeat=2):
        cells.setdefault(_added(x, y), []).append((i, j))
    if len(basis) > _MAX_BASIS or not terms.keys() <= cells.keys():
        return None
    sums = [(places, terms.get(degrees, Fraction(0))) for degrees, places in cells.items()]
    for margin in _MARGINS:
        p.ring.budget.spend(_STEPS_PER_GUESS + len(basis) ** 3)
        found = goal.region.attempt.hints.gram_matrix(sums, margin)
        for gram in _roundings(found, terms, cells, len(basis)):
            pivots = _pivots(gram)
            # The last square is the constant's, if that is in the basis.
            if pivots and (goal.allowed == NONNEGATIVE or (not any(basis[-1]) and pivots[-1] > 0)):
                return SQUARES
    return None


def _terms(p: Poly) -> dict[Degrees, Fraction]:
    """Scaled so that the largest coefficient is 1."""
    top = max(max(p.terms.values()), -min(p.terms.values()))
    return {tuple(int(dict(m).get(a, 0)) for a in p.atoms): c / top for m, c in p.terms.items()}


def _added(x: Degrees, y: Degrees) -> Degrees:
    return tuple(a + b for a, b in zip(x, y, strict=True))


def _basis(terms: dict[Degrees, Fraction]) -> list[Degrees]:
    """The monomials that can occur in the squares, the constant last."""
    ranges = [range(max(column) // 2, -1, -1) for column in zip(*terms, strict=True)]
    if prod(map(len, ranges)) > _MAX_CANDIDATES:
        return []
    least, most = min(map(sum, terms)), max(map(sum, terms))
    basis = [x for x in product(*ranges) if least <= 2 * sum(x) <= most]
    while len(basis) <= 2 * _MAX_BASIS:
        mixed = {_added(x, y) for i, x in enumerate(basis) for y in basis[:i]}
        kept = [x for x in basis if _added(x, x) in terms or _added(x, x) in mixed]
        if kept == basis:
            break
        basis = kept
    return basis


def _roundings(
    found: list[list[float]], terms: dict[Degrees, Fraction], cells: Cells, size: int
) -> Iterator[list[list[Fraction]]]:
    """Symmetric matrices near the one found that give the polynomial exactly."""
    unit = min(max(c, -c) for c in terms.values())
    for denominator in _DENOMINATORS:
        gram = [[Fraction(0)] * size for _ in range(size)]
        for degrees, places in cells.items():
            near = (Fraction(found[max(i, j)][min(i, j)]) / unit for i, j in places)
            entries = [entry.limit_denominator(denominator) * unit for entry in near]
            shortfall = (terms.get(degrees, Fraction(0)) - sum(entries)) / len(places)
            for (i, j), entry in zip(places, entries, strict=True):
                gram[i][j] = entry + shortfall
        yield gram


def _pivots(gram: list[list[Fraction]]) -> list[Fraction] | None:
    """The weights of the squares, by completing them in turn. None if one would be negative."""
    pivots = []
    while gram:
        (pivot, *row), *rest = gram
        if pivot < 0 or (pivot == 0 and any(row)):
            return None
        pivots.append(pivot)
        gram = [
            [x - first * y / (pivot or 1) for x, y in zip(others, row, strict=True)]
            for first, *others in rest
        ]
    return pivots
