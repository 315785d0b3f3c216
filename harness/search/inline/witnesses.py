"""Writing a point as a reader would, and reading a stored one back."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from flint import acb, ctx

from harness.errors import ClaimError
from harness.language.analysis import is_equation
from harness.language.claim import Point
from harness.language.elaboration import needs_cast
from harness.language.parser import parse_expression
from harness.language.printer import show
from harness.language.rules import filled
from harness.language.short_numbers import exact_text
from harness.language.structures import Fold, Items, Lambda
from harness.language.tree import Call, Choice, Expr, Number, call, conjuncts, map_children
from harness.language.types import Sort, Type
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.members import members
from harness.rigorous.point.values import NoValue
from harness.rigorous.verdict import read_point
from harness.search.inline.space import rational

_SHORTENING = 50_000


def written(point: Point) -> dict[str, str]:
    return {name: show(_tidy(value)) for name, value in point.items()}


def shortened(witness: Mapping[str, str]) -> dict[str, str]:
    """Solving a system nests its roots. Each is shorter as a root of its own polynomial."""
    return {name: _shortest(witness[name], value) for name, value in read_point(witness).items()}


def _shortest(text: str, value: Expr) -> str:
    if "(" not in text or isinstance(value, Lambda):
        return text
    if isinstance(value, Items):
        items = (parse_expression(_shortest(show(item), item)) for item in value.items)
        return show(replace(value, items=tuple(items)))
    from harness.search.inline.recognition import BITS, recognised  # seldom needed

    with suppress(NoValue), ctx.workprec(BITS + 100):
        ball = acb(BallEvaluator({}, _SHORTENING).value(value))
        if (x := recognised(ball.real)) and (y := recognised(ball.imag)):
            return min(text, show(_tidy(filled("x + y*I", x, y))), key=len)
    return text


def replayed(text: str | None) -> Point:
    """The stored witness, or nothing if it was written for some other kind of check."""
    with suppress(ValueError, ClaimError):
        stored = json.loads(text or "null")
        if isinstance(stored, dict) and all(isinstance(value, str) for value in stored.values()):
            return read_point(stored)
    return {}


def _default(table: Expr) -> Expr:
    return _default(table.otherwise) if isinstance(table, Choice) else table


def _without_sign(expr: Expr) -> Expr | None:
    match expr:
        case Call("neg", (x,)):
            return x
        case Call("mul" | "div" as function, (x, y)) if positive := _without_sign(x):
            return call(function, positive, y)
    return None


def _tidy(expr: Any) -> Any:
    """The same value, with each part that is rational worked out and written briefly."""
    if not isinstance(expr, Expr):
        return map_children(expr, _tidy)
    if isinstance(expr, Fold) and expr.sort is Sort.SET and not expr.free:
        return _tidy(Items(tuple(members(expr, BallEvaluator({}))), is_set=True))
    value = rational(expr) if not expr.free and expr.sort is Sort.NUMBER else None
    if value is not None:
        return parse_expression(exact_text(value))
    match tidied := map_children(expr, _tidy):
        case Items(items, True):
            return Items(tuple(dict.fromkeys(items)), is_set=True)
        case Choice(condition, then, otherwise) if then == otherwise or (
            all(map(is_equation, conjuncts(condition))) and then == _default(otherwise)
        ):
            return otherwise
        case Call("mul" | "div", (Number(0) as zero, _)):
            return zero
        case Call("add" | "sub", (x, Number(0))) | Call("pow" | "div", (x, Number(1))):
            return x
        case Call("sub", (Number(0), x)) | Call("div", (x, Call("neg", (Number(1),)))):
            return _without_sign(x) or call("neg", x)
        case Call("add", (x, y)) if positive := _without_sign(y):
            return _tidy(call("sub", x, positive))
        case Call("mul", (Number(1), x)) | Call("add", (Number(0), x)) | Call("complex", (x,)):
            return x
        case Call("mul", (Call("neg", (Number(1),)), x)):
            return call("neg", x)
        case Call(function, args) if expr.type is Type.COMPLEX and needs_cast(function, args):
            return call(function, filled("x + 0*I", args[0]), *args[1:])
    return tidied
