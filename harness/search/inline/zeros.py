"""Irrational points where a strict relation ties or a value stops existing.

No float is pi or the zero of cos(x) - x, so drawn cases cannot fail there. Floats locate the
place along one variable, and it is then named exactly for balls to judge.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import islice

import numpy as np

from harness.floats import FloatEvaluator, exact
from harness.language.analysis import break_point, comparisons, gap
from harness.language.claim import Claim, Point
from harness.language.functions import record_of
from harness.language.parser import parse_expression
from harness.language.rules import filled
from harness.language.short_numbers import short_form
from harness.language.structures import Recursion
from harness.language.tree import (
    Binder,
    Binding,
    Call,
    Compare,
    Expr,
    Node,
    PythonCall,
    number,
    substitute,
    walk,
)
from harness.search.common.optimiser import Floats
from harness.search.inline.boundaries import guards
from harness.search.inline.state import SearchState

# A line costs about a millisecond, and so does each point that goes to balls.
_MOST_LINES, _MOST_DIPS, _MOST_POINTS = 8, 4, 8
# Distances from the middle of an unbounded range, and shares of a bounded one.
_DISTANCES = np.sinh(np.linspace(-7, 7, 400))
_SHARES = np.linspace(0, 1, 402)[1:-1]
# Each round narrows a dip 64 times. Floats locate a double zero no better than this.
_ROUNDS, _STEPS = 4, np.linspace(0, 1, 129)
# A dip is a zero if narrowing it makes it this much deeper.
_DEEPER = 1e-3
_CLOSE = 1e-6
_MOST_DENOMINATOR = 12
# Each form in a fraction r, with the r that gives a value x.
_FORMS: dict[str, Callable[[Floats], Floats]] = {
    "r": lambda x: x,
    "r*pi": lambda x: x / np.pi,
    "sqrt(r)": lambda x: x * np.maximum(x, 0),
    "-sqrt(r)": lambda x: x * np.minimum(x, 0),
    "exp(r)": np.log,
    "log(r)": np.exp,
}


def exact_zeros(state: SearchState) -> Iterator[Point]:
    """Points worth certifying, with all variables but one at ordinary values."""
    lines = (
        (part, index)
        for part in dict.fromkeys(_critical_parts(state.claim))
        if part.free <= state.claim.variables.keys()
        and not any(isinstance(node, Binding | Recursion | PythonCall) for node in walk(part))
        for index, axis in enumerate(state.space.axes)
        if axis.name in part.free and axis.domain.kind == "real"
    )
    points = (point for line in islice(lines, _MOST_LINES) for point in _along(state, *line))
    return islice(points, _MOST_POINTS)


def _critical_parts(claim: Claim) -> Iterator[Expr]:
    """Values at whose zeros the claim may fail, though it holds all around them."""
    tests: list[Compare] = []
    for relation in claim.relations:
        tests += (test for test in comparisons(relation) if test.op in ("<", ">", "!="))
        tests += guards(relation)
        tests += (test for side in relation.children for test in _isolated(side))
    assumed = (node for assumption in claim.assumptions for node in walk(assumption))
    tests += (test for test in assumed if isinstance(test, Compare) and test.op == "==")
    for test in tests:
        # Each factor: g**2 does not cross zero, and solving x*y == 0 for y sets x = 0 aside.
        yield from (
            g.left for g in guards(filled("1/x", gap(test.left, test.right))) if g.op == "!="
        )


def _isolated(node: Node) -> Iterator[Compare]:
    """Where a value may differ from its limits on both sides."""
    if isinstance(node, Compare):
        yield node
    elif isinstance(node, Call) and record_of(node.function).steps and (zero := break_point(node)):
        yield Compare("==", zero, number(0))
    for child in () if isinstance(node, Binding) else node.children:
        yield from _isolated(child)


def _ordinary(axis: int, low: Floats, high: Floats) -> Floats:
    return np.atleast_1d(
        np.where(np.isfinite(high - low), (low + high) / 2, np.clip(1, low + 1, high - 1))
    )


def _along(state: SearchState, part: Expr, index: int) -> Iterator[Point]:
    space, name = state.space, state.space.axes[index].name
    base = space.place(1, _ordinary)
    if not base.inside.all():
        return
    low, high = (end.value.item() for end in space.ends(space.axes[index], base.env))
    if np.isfinite(high - low):
        grid = low + (high - low) * _SHARES
    else:
        grid = np.clip(0, low, high) + _DISTANCES
        grid = grid[(low < grid) & (grid < high)]

    def heights(x: Floats) -> Floats:
        evaluator = FloatEvaluator({**base.env, name: exact(x.ravel())})
        values = np.broadcast_to(evaluator.value(part).value, x.size).reshape(x.shape)
        state.charge(evaluator)
        return values

    others = {k: v for k, v in space.point(base.case(0)).items() if k != name}
    for left, x, right in _zeros(grid, lambda x: np.fmin(np.abs(heights(x)), np.inf)):
        if value := closed_form(x):
            yield {**others, name: value}
        elif np.sign(heights(np.array([left, right]))).prod() == -1:
            ends = number(short_form(left)), number(short_form(right))
            yield {**others, name: Binder("Root", substitute(part, others), name, ends)}


def _zeros(
    grid: Floats, heights: Callable[[Floats], Floats]
) -> Iterator[tuple[float, float, float]]:
    """The dips nearest to 0 that reach zero, each between two short numbers."""
    found = heights(grid)
    dips = 1 + np.flatnonzero((found[1:-1] < found[:-2]) & (found[1:-1] <= found[2:]))
    dips = dips[np.argsort(np.abs(grid[dips]), kind="stable")][:_MOST_DIPS]
    if not len(dips):
        return
    x, reach = grid[dips], np.maximum(np.diff(grid)[dips - 1], np.diff(grid)[dips])
    digits = np.ceil(-np.log10(reach)) + 1
    for _ in range(_ROUNDS):
        rows = x[:, None] + reach[:, None] * (2 * _STEPS - 1)
        depths = heights(rows)
        x, reach = rows[np.arange(len(x)), depths.argmin(1)], reach * 2 * _STEPS[1]
    rims = np.minimum(found[dips - 1], found[dips + 1])
    for row in np.flatnonzero(depths.min(1) < _DEEPER * rims):
        rounded, unit = partial(round, ndigits=int(digits[row])), 10.0 ** -digits[row]
        yield rounded(float(x[row] - unit)), float(x[row]), rounded(float(x[row] + unit))


def closed_form(x: float) -> Expr | None:
    if abs(x) < _CLOSE**2:
        return number(0)
    for text, inverse in _FORMS.items():
        wanted = float(inverse(np.array(x)))
        if np.isfinite(wanted) and abs(wanted) < 1 / np.sqrt(_CLOSE):
            r = Fraction(wanted).limit_denominator(_MOST_DENOMINATOR)
            if r and abs(r - wanted) < _CLOSE:
                return substitute(parse_expression(text, ("r",)), {"r": number(r)})
    return None
