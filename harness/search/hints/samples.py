"""Float samples of a region. They only steer the search, by showing which goals are false."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from harness.floats import FloatEvaluator, exact
from harness.language.claim import Point
from harness.language.tree import Binder, Expr, Name, number, substitute, walk
from harness.rigorous.prover.algebra.intervals import Span
from harness.rigorous.prover.algebra.polynomials import Atom, Poly
from harness.rigorous.prover.algebra.sign_sets import NEGATIVE, POSITIVE, ZERO
from harness.search.common.optimiser import Floats

if TYPE_CHECKING:
    from harness.rigorous.prover.region import Region


# NumPy's overhead per call hides the cost of about this many points.
_COUNT = 64
# Well above the rounding of a long sum of large powers.
_TOLERANCE = 1e-9
_STEPS_PER_NODE = 25


class FloatSamples:
    def __init__(self, region: Region) -> None:
        self._budget, self._solved = region.ring.budget, region.values
        self._atoms: dict[Atom, tuple[Floats, Floats]] = {}
        self._seen: dict[Poly, int] = {}
        self._drawn: dict[str, Floats] = {}
        self._inside = np.ones(_COUNT, dtype=bool)
        with np.errstate(all="ignore"):
            for position, (name, span) in enumerate(region.spans.items()):
                self._drawn[name] = self._draw(span, _uniform(position))
                self._inside &= np.isfinite(self._drawn[name])
            for fact, mask in region.facts:
                value, error = self._evaluate(fact)
                self._inside &= (
                    ((value > error) & bool(mask & POSITIVE))
                    | ((value < -error) & bool(mask & NEGATIVE))
                    | ((value == 0) & (error == 0) & bool(mask & ZERO))
                )

    @property
    def any_inside(self) -> bool:
        return bool(self._inside.any())

    def points(self) -> Iterator[Point]:
        for index in np.flatnonzero(self._inside):
            point: dict[str, Expr] = {n: number(Fraction(x[index])) for n, x in self._drawn.items()}
            yield point | {name: substitute(value, point) for name, value in self._solved.items()}

    def signs(self, p: Poly) -> int:
        """The strict signs that `p` is seen to take."""
        if p not in self._seen:
            with np.errstate(all="ignore"):
                value, error = self._evaluate(p)
                above, below = (value > error) & self._inside, (value < -error) & self._inside
            self._seen[p] = POSITIVE * bool(above.any()) | NEGATIVE * bool(below.any())
        return self._seen[p]

    def _draw(self, span: Span, u: Floats) -> Floats:
        self._budget.spend(_STEPS_PER_NODE)
        low, high = (None if e is None else self._evaluate(e)[0] for e in (span.low, span.high))
        distance = 12 * u**2 if span.integer else (u / (1 - u)) ** 1.25
        if low is not None and high is not None:
            self._inside &= low <= high
            drawn = low + (high - low) * u * u * (3 - 2 * u)
        elif low is not None:
            drawn = low + distance
        elif high is not None:
            drawn = high - distance
        else:
            drawn = np.tan(np.pi * (u - 0.5)) * 1.5
        return np.round(drawn) if span.integer else drawn

    def _evaluate(self, p: Poly) -> tuple[Floats, Floats]:
        total, error = np.zeros(_COUNT), np.zeros(_COUNT)
        for monomial, c in p.terms.items():
            self._budget.spend(6 + 4 * len(monomial))
            huge = max(c.numerator.bit_length(), c.denominator.bit_length()) > 1000
            term: Floats | float = np.nan if huge else float(c)
            doubt: Floats | float = _TOLERANCE
            for atom, exponent in monomial:
                value, relative = self._atom(atom)
                term = term * (value if exponent == 1 else value ** float(exponent))
                doubt = doubt + relative * abs(float(exponent))
            total += term
            # The floor covers a product that underflowed.
            error += np.abs(term) * doubt + 1e-200 * (len(monomial) > 1)
        return total, error

    def _atom(self, atom: Atom) -> tuple[Floats, Floats]:
        """Its values and their relative errors. Extreme values are left out."""
        if atom not in self._atoms:
            if atom.kind == "name" and isinstance(atom.tree, Name):
                value, error = (
                    self._drawn.get(atom.tree.name, np.full(_COUNT, np.nan)),
                    np.zeros(_COUNT),
                )
            elif atom.kind in ("group", "prime"):
                value, error = self._evaluate(atom.args[0])
            elif atom.kind == "exp":
                power, doubt = self._evaluate(atom.args[0])
                value = np.where(np.abs(power) < 100, np.exp(power), np.nan)
                error = value * doubt
            else:
                value, error = self._through_tree(atom)
            self._atoms[atom] = value, np.where(error == 0, 0, 4 * error / np.abs(value))
        return self._atoms[atom]

    def _through_tree(self, atom: Atom) -> tuple[Floats, Floats]:
        has_binder = any(isinstance(node, Binder) for node in walk(atom.tree))
        if has_binder or not atom.free <= self._drawn.keys():  # quadrature costs more than it saves
            return np.full(_COUNT, np.nan), np.zeros(_COUNT)
        self._budget.spend(_STEPS_PER_NODE * atom.tree.size)
        found = FloatEvaluator({name: exact(self._drawn[name]) for name in atom.free}).value(
            atom.tree
        )
        return np.real(found.value) + np.zeros(_COUNT), found.error + np.zeros(_COUNT)


@cache
def _uniform(position: int) -> Floats:
    """Evenly spread over (0, 1), in an order that differs for each variable."""
    return (
        np.random.default_rng(position).permutation(_COUNT) + 0.37 + 0.01 * (position % 50)
    ) / _COUNT
