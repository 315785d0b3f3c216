"""What can be seen of a tree without evaluating it: that it is defined, and how small it gets."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import ceil

from harness.language.analysis import is_never_negative
from harness.language.rules import domain_of
from harness.language.structures import Items, Span
from harness.language.tree import (
    MINUS_INF,
    Call,
    Choice,
    Compare,
    Condition,
    Constant,
    Expr,
    Logic,
    Name,
    Node,
    Number,
    Quantifier,
    call,
)
from harness.language.types import Sort, Type

Floors = Mapping[str, Fraction]
"""The least values of some variables."""

# Beyond this a power is a needlessly good bound.
_LARGEST_EXPONENT = 8


def least(expr: Expr, floors: Floors) -> Fraction | None:
    """A lower bound on a real value, if one is plain."""
    match expr:
        case Number(value):
            return value
        case Name(name) if name in floors:
            return floors[name]
        case Call("neg", (Number(value),)):
            return -value
        case Call("sub", (x, Number(value))) if (low := least(x, floors)) is not None:
            return low - value
        case Call("add" | "mul" | "pow" as function, args):
            a, b = (least(arg, floors) for arg in args)
            if a is not None and b is not None:
                if function == "add":
                    return a + b
                if function == "mul" and min(a, b) >= 0:
                    return a * b
                if function == "pow" and a >= 1 and b >= 0:
                    return min(a, Fraction(2**32)) ** min(int(b), _LARGEST_EXPONENT)
    return Fraction(0) if is_never_negative(expr) else None


def with_floor(floors: Floors, variable: str, over: Expr) -> Floors:
    inside = {name: low for name, low in floors.items() if name != variable}
    if isinstance(over, Span) and (low := least(over.low, floors)) is not None:
        inside[variable] = Fraction(ceil(low))
    if isinstance(over, Span) and over.kind == "primes":
        inside[variable] = max(inside.get(variable, Fraction(2)), Fraction(2))
    return inside


def is_total(
    node: Node, floors: Floors | None = None, granted: Callable[[Expr], bool] = lambda _: False
) -> bool:
    """Defined at all values of its variables, if the parts that are `granted` are."""
    floors = floors or {}
    if isinstance(node, Name | Number | Constant) or node == MINUS_INF:
        return True
    if isinstance(node, Expr) and node.sort is Sort.NUMBER and granted(node):
        return True
    match node:
        case Quantifier(_, body, variable, Span() as over):

            def inside(part: Expr) -> bool:
                return variable not in part.free and granted(part)

            return is_total(over, floors, granted) and is_total(
                body, with_floor(floors, variable, over), inside
            )
        case Call("pow", (_, exponent)) if exponent.type is Type.NATURAL:
            is_defined = True
        case Call(function, args):
            is_real = all(arg.type is not Type.COMPLEX for arg in args)
            is_ring = function in ("add", "sub", "mul", "neg")
            is_defined = is_ring or (is_real and _is_plain(domain_of(node), floors))
        case Compare(op, left, right):
            is_defined = op in ("==", "!=") or Type.COMPLEX not in (left.type, right.type)
        case _:
            is_defined = isinstance(node, Logic | Choice | Span)
    return is_defined and all(is_total(child, floors, granted) for child in node.children)


def _is_plain(condition: Condition | None, floors: Floors) -> bool:
    match condition:
        case Logic(op, parts):
            return (all if op == "and" else any)(_is_plain(part, floors) for part in parts)
        case Compare("==", x, y):
            return x == y or (y == call("floor", x) and x.type <= Type.INTEGER)
        case Compare(">" | ">=" | "!=" as op, x, Number(value)):
            low = least(x, floors)
            return low is not None and (low > value or (op == ">=" and low == value))
    return False


@lru_cache(maxsize=256)
def partial_items(items: Items) -> list[Expr]:
    """Those that may be undefined, and then make the whole collection so."""
    return [item for item in items.items if not is_total(item)]
