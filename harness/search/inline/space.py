"""The domain of a claim as coordinates: one for each variable, and two for a complex one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from flint import arb, ctx, fmpq

from harness.floats import Approx, FloatEvaluator, exact, rounded
from harness.language.claim import Claim, Point
from harness.language.domains import Domain
from harness.language.magnitude import MAX_DIGITS
from harness.language.short_numbers import short_form
from harness.language.tree import INF, MINUS_INF, Call, Constant, Expr, Number, call, substitute
from harness.language.types import Type
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import Undecided, Undefined, to_fraction
from harness.search.common.optimiser import Floats
from harness.search.common.shrinking import Coordinates
from harness.search.inline.margins import Mask

Pick = Callable[[int, Floats, Floats], Floats]
"""Gives the values of a coordinate, from its index and its ends in each case."""

# Enough to step inside an irrational end by far less than floats can.
_END_BITS = 256


@dataclass(frozen=True)
class Axis:
    name: str
    domain: Domain

    @property
    def is_integer(self) -> bool:
        return self.domain.kind == "int"

    @property
    def is_bounded(self) -> bool:
        return self.domain.low != MINUS_INF and self.domain.high != INF


@dataclass(frozen=True)
class Batch:
    """Cases in floats. `at_ends` marks where each coordinate stands for its exact closed ends."""

    columns: list[Floats]
    env: dict[str, Approx]
    inside: Mask
    at_ends: dict[tuple[int, Expr], Mask]
    exacts: Sequence[Coordinates] | None = None

    def __len__(self) -> int:
        return len(self.inside)

    def case(self, index: int, convert: Callable[[float], Fraction] = short_form) -> Coordinates:
        if self.exacts is not None:
            return self.exacts[index]
        ends = {axis: end for (axis, end), mask in self.at_ends.items() if mask[index]}
        return tuple(
            ends[axis] if axis in ends else convert(float(column[index]))
            for axis, column in enumerate(self.columns)
        )


class CaseSpace:
    def __init__(self, claim: Claim) -> None:
        self.axes = [
            Axis(name, domain)
            for name, domain in claim.variables.items()
            for _ in range(2 if domain.kind == "complex" else 1)
        ]
        self._constants = FloatEvaluator({})

    def place(self, count: int, pick: Pick) -> Batch:
        """Cases whose coordinates are picked in turn, as the ends of each may need the others."""
        batch = Batch([], {}, np.ones(count, bool), {})
        for index, axis in enumerate(self.axes):
            low, high = self.ends(axis, batch.env)
            values = pick(index, low.value, high.value)
            values = np.rint(values) if axis.is_integer else values
            self._extend(batch, self._onto_ends(batch, exact(values), low, high), low, high)
        return batch

    def place_rows(self, rows: Floats) -> Batch:
        return self.place(len(rows), lambda axis, low, high: rows[:, axis])

    def place_exactly(self, cases: Sequence[Coordinates]) -> Batch:
        batch = Batch([], {}, np.ones(len(cases), bool), {}, cases)
        for index, axis in enumerate(self.axes):
            values, errors = np.zeros((2, len(cases)))
            rows: dict[Fraction | Expr, list[int]] = {}
            for row, case in enumerate(cases):
                rows.setdefault(case[index], []).append(row)
            for entry, where in rows.items():
                if isinstance(entry, Fraction):
                    number = rounded(entry)
                    values[where], errors[where] = number.value, number.error
                else:
                    number = FloatEvaluator(batch.env).value(entry)[where]
                    values[where], errors[where] = number.value.real, number.error
            self._extend(batch, Approx(values, errors), *self.ends(axis, batch.env))
        return batch

    def ends(self, axis: Axis, env: dict[str, Approx]) -> tuple[Approx, Approx]:
        """For an integer, the first and last values."""
        domain = axis.domain
        low, high = (self._end(end, env) for end in (domain.low, domain.high))
        if not axis.is_integer:
            return low, high
        first = _first_integer(low.value, low.error, domain.low_closed)
        return exact(first), exact(-_first_integer(-high.value, high.error, domain.high_closed))

    def point(self, case: Coordinates) -> Point:
        """The values of the variables, for as many coordinates as the case has."""
        point: dict[str, Expr] = {}
        for axis, entry in zip(self.axes, case, strict=False):
            value = Number(entry) if isinstance(entry, Fraction) else substitute(entry, point)
            if axis.name not in point:
                point[axis.name] = value
            elif entry != 0:
                point[axis.name] = call("add", point[axis.name], call("mul", value, Constant("I")))
        return point

    def case(self, point: Point) -> Coordinates:
        parts = [
            part
            for name, kind in {axis.name: axis.domain.kind for axis in self.axes}.items()
            for part in (_parts(point[name]) if kind == "complex" else (point[name],))
        ]
        return tuple(part if (value := rational(part)) is None else value for part in parts)

    def _end(self, end: Expr, env: dict[str, Approx]) -> Approx:
        if end in (INF, MINUS_INF):
            return exact(np.array(np.inf if end == INF else -np.inf))
        value = (FloatEvaluator(env) if end.free else self._constants).value(end)
        return Approx(np.real(value.value), value.error)

    def _onto_ends(self, batch: Batch, values: Approx, low: Approx, high: Approx) -> Approx:
        """A float that cannot be told from a closed end stands for that end."""
        index = len(batch.columns)
        domain = self.axes[index].domain
        for expr, end, closed in (
            (domain.low, low, domain.low_closed),
            (domain.high, high, domain.high_closed),
        ):
            if closed and np.any(end.error):
                on = (np.abs(values.value - end.value) <= end.error) & np.isfinite(end.error)
                if on.any():
                    batch.at_ends[index, expr] = on
                    values = Approx(
                        np.where(on, end.value, values.value), np.where(on, end.error, values.error)
                    )
        return values

    def _extend(self, batch: Batch, values: Approx, low: Approx, high: Approx) -> None:
        axis = self.axes[len(batch.columns)]
        column, inside = values.value, batch.inside
        domain = axis.domain
        inside &= np.isfinite(column)
        if axis.is_integer:
            inside &= (low.value <= column) & (column <= high.value)
        else:
            inside &= column >= low.value if domain.low_closed else column > low.value + low.error
            inside &= (
                column <= high.value if domain.high_closed else column < high.value - high.error
            )
        batch.columns.append(column)
        if real := batch.env.get(axis.name):
            values = Approx(real.value + 1j * column, real.error + values.error)
        batch.env[axis.name] = values


def _parts(value: Expr) -> tuple[Expr, Expr]:
    match value:
        case Call("add", (x, Call("mul", (y, Constant("I"))))) if (
            max(x.type, y.type) < Type.COMPLEX
        ):
            return x, y
    return call("re", value), call("im", value)


def _first_integer(end: Floats, error: Floats, closed: bool) -> Floats:
    # An end within rounding of an integer is taken for it. Balls have the last word on a witness.
    end = np.where(np.abs(end - np.rint(end)) <= error, np.rint(end), end)
    return np.ceil(end) if closed else np.floor(end) + 1


def enclosure(expr: Expr) -> tuple[Fraction, Fraction] | None:
    """Rational bounds on a real expression without variables, if balls can give them."""
    if isinstance(expr, Number):
        return expr.value, expr.value
    try:
        with ctx.workprec(_END_BITS):
            value = BallEvaluator({}).value(expr)
            if isinstance(value, fmpq):
                return (to_fraction(value),) * 2
            if isinstance(value, arb) and value.is_finite():
                return _fraction(value.lower()), _fraction(value.upper())
    except (Undecided, Undefined, OverflowError):
        pass
    return None


def rational(expr: Expr) -> Fraction | None:
    bounds = enclosure(expr)
    return bounds[0] if bounds and bounds[0] == bounds[1] else None


def _fraction(value: arb) -> Fraction:
    mantissa, exponent = map(int, value.man_exp())
    if abs(exponent) > 3 * MAX_DIGITS:
        raise OverflowError
    return mantissa * Fraction(2) ** exponent
