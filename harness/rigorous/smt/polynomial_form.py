"""A comparison without branches or quotients. Under a quantifier Z3 decides only those."""

from dataclasses import replace

from harness.language.rules import filled
from harness.language.tree import (
    Call,
    Choice,
    Compare,
    Condition,
    Expr,
    Logic,
    all_of,
    call,
    negate,
    number,
)

BRANCHES = {
    "abs": "x if x >= 0 else -x",
    "min": "x if x <= y else y",
    "max": "x if x >= y else y",
    "sign": "1 if x > 0 else -1 if x < 0 else 0",
}
_ONE = number(1)


def without_branch(compare: Compare) -> Condition | None:
    """A condition of the same truth, split at the first branch that is always evaluated."""
    for place, side in enumerate((compare.left, compare.right)):
        if found := _split(side):
            test, *values = found
            pairs = ((compare.left, x) if place else (x, compare.right) for x in values)
            then, otherwise = (Compare(compare.op, *pair) for pair in pairs)
            return Logic("or", (all_of([test, then]), all_of([negate(test), otherwise])))
    return None


def _split(expr: Expr) -> tuple[Condition, Expr, Expr] | None:
    if isinstance(expr, Call) and expr.function in BRANCHES:
        expr = filled(BRANCHES[expr.function], *expr.args)
    match expr:
        case Choice(_, then, Call("outside")):  # a guard, which has only one value
            found = _split(then)
            return found and (found[0], replace(expr, then=found[1]), replace(expr, then=found[2]))
    if isinstance(expr, Choice):
        return expr.condition, expr.then, expr.otherwise
    for place, arg in enumerate(expr.args) if isinstance(expr, Call) else ():
        if isinstance(expr, Call) and (found := _split(arg)):
            before, after = expr.args[:place], expr.args[place + 1 :]
            then, otherwise = (call(expr.function, *before, x, *after) for x in found[1:])
            return found[0], then, otherwise
    return None


def cleared(compare: Compare) -> Expr:
    """Wherever the sides are defined, it has the sign of the left less the right."""
    return _times(*_fraction(call("sub", compare.left, compare.right)))


def _fraction(expr: Expr) -> tuple[Expr, Expr]:
    match expr:
        case Choice(_, then, Call("outside")):
            return _fraction(then)
        case Call("add" | "sub" | "mul" | "div" as function, (left, right)) if expr.free:
            (a, b), (c, d) = _fraction(left), _fraction(right)
            if function == "div":
                return _times(a, d), _times(b, c)
            top = _times(a, c) if function == "mul" else call(function, _times(a, d), _times(c, b))
            return top, _times(b, d)
    return expr, _ONE


def _times(x: Expr, y: Expr) -> Expr:
    return y if x == _ONE else x if y == _ONE else call("mul", x, y)
