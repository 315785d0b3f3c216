"""Writing a point as a reader would, and reading a stored one back."""

import json
from contextlib import suppress
from typing import Any

from harness.errors import ClaimError
from harness.language.claim import Point
from harness.language.elaboration import needs_cast
from harness.language.parser import parse_expression
from harness.language.printer import show
from harness.language.rules import filled
from harness.language.short_numbers import exact_text
from harness.language.structures import Items
from harness.language.tree import Call, Choice, Expr, Number, call, map_children
from harness.language.types import Sort, Type
from harness.rigorous.verdict import read_point
from harness.search.inline.space import rational


def written(point: Point) -> dict[str, str]:
    return {name: show(_tidy(value)) for name, value in point.items()}


def replayed(text: str | None) -> Point:
    """The stored witness, or nothing if it was written for some other kind of check."""
    with suppress(ValueError, ClaimError):
        stored = json.loads(text or "null")
        if isinstance(stored, dict) and all(isinstance(value, str) for value in stored.values()):
            return read_point(stored)
    return {}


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
    value = rational(expr) if not expr.free and expr.sort is Sort.NUMBER else None
    if value is not None:
        return parse_expression(exact_text(value))
    match tidied := map_children(expr, _tidy):
        case Items(items, True):
            return Items(tuple(dict.fromkeys(items)), is_set=True)
        case Choice(_, then, otherwise) if then == otherwise:
            return then
        case Call("mul" | "div", (Number(0) as zero, _)):
            return zero
        case Call("add" | "sub", (x, Number(0))) | Call("pow" | "div", (x, Number(1))):
            return x
        case Call("sub", (Number(0), x)):
            return call("neg", x)
        case Call("add", (x, y)) if positive := _without_sign(y):
            return call("sub", x, positive)
        case Call("mul", (Number(1), x)) | Call("add", (Number(0), x)) | Call("complex", (x,)):
            return x
        case Call("mul", (Call("neg", (Number(1),)), x)):
            return call("neg", x)
        case Call(function, args) if expr.type is Type.COMPLEX and needs_cast(function, args):
            return call(function, filled("x + 0*I", args[0]), *args[1:])
    return tidied
