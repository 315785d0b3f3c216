"""The rows that floats cannot hold, one at a time in FLINT's integers and Arb's balls."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial, reduce

import numpy as np
from flint import acb, arb, ctx, fmpq

from harness.floats.approx import Approx, Grid, unknown
from harness.floats.gaps import from_box
from harness.floats.rows import Rows
from harness.language.tree import Expr, Name, free_name
from harness.language.types import Type
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import NoValue, Value
from harness.rigorous.point.work import Work

_BITS = 128
# A step of balls in the units of `cost`, and the steps that setting up a row takes.
_STEP_COST, _STEPS_PER_ROW = 1000, 15
# Rows go from small to large, so after one that needs more than this the rest are hopeless.
_MOST_PER_ROW = 20_000
_MOST_REMEMBERED = 200_000


def ball_values(rows: Rows, expr: Expr, wanted: Grid) -> Iterator[tuple[int, Value]]:
    """Those of the wanted rows that have a value, as far as the allowance goes."""
    wanted = wanted[~rows.are_wide[wanted]]
    names = {name.name: name for name in map(partial(free_name, expr), expr.free)}
    env = {name: rows.value(variable)[wanted] for name, variable in names.items()}
    sizes = reduce(np.add, (x.size + x.error for x in env.values()), np.zeros(len(wanted)))
    meter, memos = rows.meter, rows.meter.kept.memos
    if sum(len(memo.values) for memo in memos.values()) > _MOST_REMEMBERED:
        memos.clear()
    deadline = meter.spent + meter.work
    for place in np.argsort(sizes, kind="stable").tolist():
        if meter.spent > deadline or not np.isfinite(sizes[place]):
            return
        work = Work(_MOST_PER_ROW)
        work.memos, value = memos, None
        with ctx.workprec(_BITS), suppress(NoValue):
            point = {
                name: _ball(x.value[place], x.error[place], names[name]) for name, x in env.items()
            }
            value = BallEvaluator(point, work).value(expr)
        meter.spent += (_STEPS_PER_ROW + min(work.spent, work.limit)) * _STEP_COST
        if work.exhausted:
            return
        if value is not None:
            yield int(wanted[place]), value


def as_floats(rows: Rows, expr: Expr, wanted: Grid) -> Approx:
    found = unknown((rows.count,))
    if expr.type is Type.COMPLEX:
        found = Approx(found.value + 0j, found.error)
    for row, value in ball_values(rows, expr, wanted):
        middle, found.error[row] = from_box(value)
        found.value[row] = middle if found.is_complex else middle.real
    return found


def _ball(value: complex, error: float, name: Name) -> Value:
    if name.type is Type.COMPLEX:
        return acb(arb(value.real, error), arb(value.imag, error))
    return arb(value.real, error) if error else fmpq(*value.real.as_integer_ratio())
