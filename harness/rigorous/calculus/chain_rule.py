"""Derivatives beyond real series: in the plane, of complex values, and of Bessel's kin."""

from contextlib import suppress
from dataclasses import replace

from flint import acb, arb, ctx

from harness.language.calculus import slope_at_point
from harness.language.functions import record_of
from harness.language.tree import Binder, Call, Expr, Name, fresh_name, substitute
from harness.language.types import Type
from harness.rigorous.calculus import limits
from harness.rigorous.calculus.holomorphic import avoids_cuts
from harness.rigorous.calculus.smooth_pieces import unrolled
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import (
    NoValue,
    Undecided,
    Value,
    as_ball,
    disc,
    integer,
    magnitude,
)

_MAX_UNROLLED = 256
_NOT_SMOOTH = "it may not be smooth"


def derivative(expr: Binder, evaluator: BallEvaluator) -> Value:
    evaluator.value(substitute(expr.body, {expr.variable: expr.ends[0]}))
    try:
        return limits.derivative(expr, evaluator)
    except Undecided:
        # A formula may have no value where the derivative has one.
        with suppress(NoValue):
            return _by_formula(expr, evaluator)
        raise


def _by_formula(expr: Binder, evaluator: BallEvaluator) -> Value:
    """The formula holds if all is defined around the point, and nothing there crosses a cut."""
    point = evaluator.value(expr.ends[0])
    is_complex = isinstance(point, acb)
    name = fresh_name(expr.variable, {*evaluator.env, *expr.free})
    variable = Name(name, Type.COMPLEX if is_complex else Type.REAL)
    moving = replace(expr, ends=(variable,))
    margin = (magnitude(point) or arb(1)) * arb(2) ** (8 - ctx.prec)
    nearby = evaluator.bind(name, as_ball(point) + disc(margin, is_complex))
    slope = _checked_slope(moving, name, nearby)
    return evaluator.bind(name, point).value(slope)


def _checked_slope(expr: Binder, name: str, nearby: BallEvaluator) -> Expr:
    if (slope := slope_at_point(expr)) is None:
        raise Undecided(_NOT_SMOOTH)
    there = substitute(expr.body, {expr.variable: expr.ends[0]})
    _require_one_branch(there, name, nearby)
    nearby.values((there, slope))
    return slope


def _require_one_branch(expr: Expr, name: str, nearby: BallEvaluator) -> None:
    if name not in expr.free or isinstance(expr, Name):
        return
    parts: tuple[Expr, ...]
    if isinstance(expr, Call) and not _may_cross_cut(expr, name, nearby):
        parts = expr.args
    elif isinstance(expr, Binder) and expr.kind == "Derivative" and name in expr.ends[0].free:
        parts = (_checked_slope(expr, name, nearby),)
    elif isinstance(expr, Binder) and expr.kind in ("Sum", "Product"):
        if (written := unrolled(expr, nearby, _MAX_UNROLLED)) is None:
            raise Undecided(_NOT_SMOOTH)
        parts = (written,)
    else:
        raise Undecided(_NOT_SMOOTH)
    for part in parts:
        _require_one_branch(part, name, nearby)


def _may_cross_cut(expr: Call, name: str, nearby: BallEvaluator) -> bool:
    """An argument that moves along a cut does not cross it."""
    record = record_of(expr.function)
    argument = expr.args[record.cut_place]
    if name not in argument.free or not (record.real_cuts or record.imaginary_cuts):
        return False
    if (
        record.uncut_by is not None
        and integer(nearby.value(expr.args[record.uncut_by])) is not None
    ):
        return False
    z = acb(nearby.value(argument))
    return not (avoids_cuts(record, z) or (z.real if record.imaginary_cuts else z.imag).is_zero())
