"""Writing a point as a reader would, and reading a stored one back."""

import json
from contextlib import suppress

from harness.errors import ClaimError
from harness.language.claim import Point
from harness.language.elaboration import needs_cast
from harness.language.parser import parse_expression
from harness.language.printer import show
from harness.language.rules import filled
from harness.language.short_numbers import exact_text
from harness.language.tree import Call, Expr, Number, call, map_children
from harness.language.types import Type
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


def _tidy(expr: Expr) -> Expr:
    """The same value, with each part that is rational worked out and written briefly."""
    value = rational(expr) if not expr.free else None
    if value is not None:
        return parse_expression(exact_text(value))
    match tidied := map_children(
        expr, lambda part: _tidy(part) if isinstance(part, Expr) else part
    ):
        case Call("mul", (Number(1), x)) | Call("add", (Number(0), x)) | Call("complex", (x,)):
            return x
        case Call("mul", (Call("neg", (Number(1),)), x)):
            return call("neg", x)
        case Call(function, args) if expr.type is Type.COMPLEX and needs_cast(function, args):
            return call(function, filled("x + 0*I", args[0]), *args[1:])
    return tidied
