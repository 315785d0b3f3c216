"""The solutions of as many equations as unknowns, by Newton's method from many starts.

Each is then named as an algebraic number, so that balls can confirm it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import takewhile
from typing import cast

import numpy as np
from flint import acb, arb, ctx

from harness.floats.evaluator import FloatEvaluator
from harness.language.analysis import gap
from harness.language.short_numbers import snapped
from harness.language.tree import Compare, Expr, Number, call
from harness.language.types import Type
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import NoValue, Value, as_ball, real
from harness.search.common.optimiser import Floats
from harness.search.common.shrinking import Coordinates
from harness.search.inline.recognition import BITS, recognised
from harness.search.inline.state import SearchState

_STARTS, _STEPS, _MOST_SOLUTIONS = 300, 60, 30
_DIFFERENCE, _CONVERGED, _SAME = 1e-7, 1e-9, 1e-5
# With the slopes from floats, each step in balls gains some twenty bits.
_POLISHING_STEPS = BITS // 18


def newton_solutions(state: SearchState, equations: Sequence[Compare]) -> Iterator[Coordinates]:
    """Those that can be named."""
    gaps = [gap(each.left, each.right) for each in equations]
    parts = [call(part, x) for x in gaps for part in ("re", "im")[: 1 + (x.type is Type.COMPLEX)]]
    size = len(state.space.axes)
    if len(parts) < size or any(axis.is_integer for axis in state.space.axes):
        return

    def heights(rows: Floats) -> Floats:
        evaluator = FloatEvaluator(state.space.place_rows(rows).env)
        return np.column_stack(
            [np.broadcast_to(evaluator.value(x).value, len(rows)) for x in parts]
        )

    def inverse_slopes(rows: Floats) -> Floats:
        moved = (rows[:, None] + _DIFFERENCE * np.eye(size)).reshape(-1, size)
        rises = heights(moved).reshape(len(rows), size, -1) - heights(rows)[:, None]
        return np.linalg.pinv(np.nan_to_num(rises.mT / _DIFFERENCE, posinf=0, neginf=0))

    rows = state.rng.normal(size=(_STARTS, size)) * 10 ** state.rng.uniform(-0.5, 1.3, (_STARTS, 1))
    for _ in range(_STEPS):
        steps = np.nan_to_num((inverse_slopes(rows) @ heights(rows)[..., None])[..., 0])
        reach = 1 + np.abs(rows).max(axis=1, keepdims=True)
        rows = rows - steps / np.maximum(np.abs(steps).max(axis=1, keepdims=True) / reach, 1)
    is_root = np.abs(heights(rows)).max(axis=1) < _CONVERGED * (1 + np.abs(rows).max(axis=1)) ** 3
    rows = rows[is_root & state.space.place_rows(rows).inside]
    firsts = np.unique(np.rint(rows / _SAME), axis=0, return_index=True)[1]
    for row in rows[firsts[:_MOST_SOLUTIONS]]:
        short = tuple(snapped(Fraction(x), 100) for x in row)
        if np.allclose(np.array(short, float), row, rtol=0, atol=_SAME):
            yield short
        elif case := _named(state, parts, row, inverse_slopes(row[None])[0]):
            yield case


def _named(state: SearchState, parts: Sequence[Expr], row: Floats, inverse: Floats) -> Coordinates:
    with ctx.workprec(BITS + 100), suppress(NoValue):
        point = list(map(arb, row.tolist()))
        for _ in range(_POLISHING_STEPS):
            env: dict[str, Value] = {}
            for axis, x in zip(state.space.axes, point, strict=True):
                env[axis.name] = acb(real(env[axis.name]), x) if axis.name in env else x
            evaluator = BallEvaluator(env)
            errors = [as_ball(real(evaluator.value(part))) for part in parts]
            moves = (sum(map(arb.__mul__, errors, line.tolist()), arb(0)) for line in inverse)
            point = [(x - move).mid() for x, move in zip(point, moves, strict=True)]
        names = list(takewhile(bool, map(recognised, point)))
        if len(names) == len(point):
            return tuple(x.value if isinstance(x, Number) else cast(Expr, x) for x in names)
    return ()
