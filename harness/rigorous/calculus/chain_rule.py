"""Derivatives beyond real series: in the plane, of complex values, and of Bessel's kin."""

from contextlib import suppress
from dataclasses import replace

from flint import acb, arb, ctx

from harness.language.calculus import slope_at_point
from harness.language.functions import record_of
from harness.language.tree import Binder, Call, Choice, Expr, Name, fresh_name, substitute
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
    try:
        return limits.derivative(expr, evaluator)
    except Undecided:
        if slope_at_point(expr) is not None:
            evaluator.value(substitute(expr.body, {expr.variable: expr.ends[0]}))
        # A formula may have no value where the derivative has one.
        with suppress(NoValue):
            name, slope = _checked_slope(expr, frozenset(), evaluator)
            return evaluator.bind(name, evaluator.value(expr.ends[0])).value(slope)
        raise


def _checked_slope(expr: Binder, moving: frozenset[str], outer: BallEvaluator) -> tuple[str, Expr]:
    """A name for the point, and a formula in it.

    That holds if all is defined around the point, and nothing there crosses a cut.
    """
    point = outer.value(expr.ends[0])
    is_complex = isinstance(point, acb)
    name = fresh_name(expr.variable, {*outer.env, *expr.free})
    variable = Name(name, Type.COMPLEX if is_complex else Type.REAL)
    if (slope := slope_at_point(replace(expr, ends=(variable,)))) is None:
        raise Undecided(_NOT_SMOOTH)
    size = magnitude(point)
    margin = (size if size > 0 else arb(1)) * arb(2) ** (8 - ctx.prec)
    nearby = outer.bind(name, as_ball(point) + disc(margin, is_complex))
    body = substitute(expr.body, {expr.variable: variable})
    _require_one_branch(body, moving | {name}, nearby)
    nearby.values((body, slope))
    return name, slope


def _require_one_branch(expr: Expr, moving: frozenset[str], nearby: BallEvaluator) -> None:
    if moving.isdisjoint(expr.free) or isinstance(expr, Name):
        return
    parts: tuple[Expr | None, ...] = (None,)
    if isinstance(expr, Call) and not _may_cross_cut(expr, moving, nearby):
        parts = expr.args
    elif isinstance(expr, Choice):
        parts = (expr.then if nearby.truth(expr.condition) else expr.otherwise,)
    elif isinstance(expr, Binder) and expr.kind == "Derivative":
        _checked_slope(expr, moving, nearby)
        parts = expr.ends
    elif isinstance(expr, Binder) and expr.kind in ("Sum", "Product"):
        parts = (unrolled(expr, nearby, _MAX_UNROLLED),)
    for part in parts:
        if part is None:
            raise Undecided(_NOT_SMOOTH)
        _require_one_branch(part, moving, nearby)


def _may_cross_cut(expr: Call, moving: frozenset[str], nearby: BallEvaluator) -> bool:
    """An argument that moves along a cut does not cross it."""
    record = record_of(expr.function)
    argument = expr.args[record.cut_place]
    if moving.isdisjoint(argument.free) or not (record.real_cuts or record.imaginary_cuts):
        return False
    if (
        record.uncut_by is not None
        and integer(nearby.value(expr.args[record.uncut_by])) is not None
    ):
        return False
    z = acb(nearby.value(argument))
    return not (avoids_cuts(record, z) or (z.real if record.imaginary_cuts else z.imag).is_zero())
