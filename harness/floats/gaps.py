"""Balls, for the entries at which a function has no float form or only a poor one."""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from typing import Any

import numpy as np
from flint import acb, arb, ctx

from harness.floats.approx import EPS, NOWHERE, TINY, Approx, Grid, better
from harness.floats.work import Meter
from harness.language.functions import record_of
from harness.rigorous.point.operations import OPERATIONS
from harness.rigorous.point.values import NoValue, Value

_BITS = 96
# A relative error above this is poor, in a result and in an argument.
_POOR = 2.0**-26
# Below this a result has all but underflowed, and one from balls would be no better.
_NEGLIGIBLE = 1e-250
# Arb's series grow longer with the parameters: each of this size doubles the cost.
_LARGE_PARAMETER = 30
# In the units of `cost`: to convert an entry, and one step of balls at so few bits.
_CONVERSION_COST, _STEP_COST = 8000, 400


def completed(
    found: Approx, function: str, args: Sequence[Approx], meter: Meter, on_axis: Grid = NOWHERE
) -> Approx:
    """As far as the meter allows, and the cheapest entries first."""
    is_settled = (found.error <= _POOR * found.size + _NEGLIGIBLE) | np.isinf(found.value)
    are_sharp = (arg.trusted & (arg.error <= _POOR * np.minimum(arg.size, 1)) for arg in args)
    wanted = reduce(np.logical_and, are_sharp, ~is_settled)
    if not wanted.any():
        return found
    record, shape = record_of(function), wanted.shape
    is_complex = any(arg.is_complex for arg in args)
    value, error = np.full(shape, np.nan, complex if is_complex else float), np.full(shape, np.inf)
    args, on_axis = [arg.spread_to(shape) for arg in args], np.broadcast_to(on_axis, shape)
    bulk = np.asarray(sum((arg.size for arg in args[:-1]), np.zeros(shape)) / _LARGE_PARAMETER + 1)
    deadline = meter.spent + meter.work
    with ctx.workprec(_BITS):
        for row in sorted(map(tuple, np.argwhere(wanted).tolist()), key=bulk.__getitem__):
            if meter.spent > deadline:
                break
            meter.spent += _CONVERSION_COST
            balls = (
                _ball(arg.value[row], arg.error[row], on_axis[row] and place == record.cut_place)
                for place, arg in enumerate(args)
            )
            with suppress(NoValue):
                ball = OPERATIONS[function](*balls)
                meter.spent += _STEP_COST * record.ball_cost * float(bulk[row])
                value[row], error[row] = from_box(ball) if is_complex else from_ball(ball)
    return better(found, Approx(value, error))


def _ball(value: complex, error: float, is_real: bool) -> Value:
    if isinstance(value, complex):
        return acb(arb(value.real, error), arb(value.imag, 0 if is_real else error))
    return arb(value, error)


def from_box(value: Value) -> tuple[complex, float]:
    """An imaginary part that may be nonzero stays so, lest the value pass for real."""
    (x, dx), (y, dy) = from_ball(acb(value).real), from_ball(acb(value).imag)
    return complex(x, y or min(dy, TINY)), dx + dy + min(dy, TINY)


def from_ball(value: Any) -> tuple[float, float]:
    """The middle and the error."""
    ball = arb(value)
    middle = float(ball.mid())
    error = (ball - arb(middle)).abs_upper()
    return middle, 0.0 if error == 0 else float(error) * (1 + EPS) + TINY
