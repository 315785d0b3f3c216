"""What the tree of an integrand says about where it is hard to integrate."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from harness.language.analysis import factors, is_never_negative, linear_part, switches
from harness.language.functions import record_of
from harness.language.tree import Binding, Call, Expr, Node, Number, call, number

_ZERO = number(0)


@dataclass(frozen=True)
class Power:
    """A factor base**(symbolic + rational). Kept apart, alpha - 1 + 1 does not round."""

    base: Expr
    symbolic: Expr
    rational: Fraction


@dataclass(frozen=True)
class Features:
    # At the zeros of these lie the kinks, jumps, poles and bumps.
    lines: tuple[tuple[Expr, Expr], ...]  # the linear ones, each with its slope
    bends: tuple[tuple[Expr, Expr], ...]  # linear too, but only a smooth bump of width 1 lies there
    curves: tuple[Expr, ...]
    arguments: tuple[Expr, ...]  # of the saturating functions
    powers: tuple[Power, ...]


@lru_cache(maxsize=256)
def features_of(integrand: Expr, variable: str) -> Features:
    nodes = list(dict.fromkeys(_varying(integrand, variable)))
    bends = {node: bend for node in nodes if (bend := _bend(node, variable))}
    others = (node for node in nodes if node not in bends)
    zeros = (switch for node in others for switch in _switches(node))
    slopes = {s: _slope(s, variable) for s in zeros if variable in s.free}
    arguments = (n.args[0] for n in nodes if isinstance(n, Call) and _saturates(n))
    exponents = (n.args[1] for n in nodes if isinstance(n, Call) and n.function == "pow")
    return Features(
        tuple((switch, slope) for switch, slope in slopes.items() if slope),
        tuple(bend for bend in dict.fromkeys(bends.values()) if bend[0] not in slopes),
        tuple(switch for switch, slope in slopes.items() if not slope),
        tuple(x for x in dict.fromkeys((*arguments, *exponents)) if variable in x.free),
        tuple(_powers(integrand, variable, _ZERO, Fraction(1))),
    )


def _varying(node: Node, variable: str, bound: frozenset[str] = frozenset()) -> Iterator[Node]:
    """The subtrees that depend on the variable, and on none that is bound further in."""
    if variable not in node.free:
        return
    if not node.free & bound:
        yield node
    if isinstance(node, Binding):
        for end in node.children[1:]:
            yield from _varying(end, variable, bound)
        if node.variable != variable:
            yield from _varying(node.body, variable, bound | {node.variable})
    else:
        for child in node.children:
            yield from _varying(child, variable, bound)


def _bend(node: Node, variable: str) -> tuple[Expr, Expr] | None:
    match node:
        case Call("exp" | "tanh" | "erf" | "erfc", (x,)) if slope := _slope(x, variable):
            return x, slope
    return None


def _switches(node: Node) -> Iterator[Expr]:
    """Zero where the node breaks or jumps, or where it may have a bump."""
    found = switches(node)
    if isinstance(node, Call) and (node.function in ("pow", "atan") or _saturates(node)):
        found.append(node.args[0])
    parts = (factor for each in found for factor in factors(each))
    return (part for part in parts if not is_never_negative(part))


def _saturates(node: Node) -> bool:
    return isinstance(node, Call) and record_of(node.function).saturates


def _slope(expr: Expr, variable: str) -> Expr | None:
    line = linear_part(expr, variable)
    return line[0] if line else None


def _powers(expr: Expr, variable: str, symbolic: Expr, rational: Fraction) -> Iterator[Power]:
    """The factors of expr**(symbolic + rational) whose exponents are not plain integers."""
    if variable not in expr.free:
        return
    match expr:
        case Call("mul" | "neg" | "abs" | "complex", args):
            for arg in args:
                yield from _powers(arg, variable, symbolic, rational)
        case Call("div", (top, bottom)):
            yield from _powers(top, variable, symbolic, rational)
            yield from _powers(bottom, variable, _times(symbolic, Fraction(-1)), -rational)
        case Call("sqrt", (base,)):
            yield from _powers(base, variable, _times(symbolic, Fraction(1, 2)), rational / 2)
        case Call("pow", (base, exponent)) if variable not in exponent.free:
            inner, constant = _split(exponent)
            product = _times(inner, rational)
            if symbolic != _ZERO:
                product = call("add", product, call("mul", symbolic, exponent))
            yield from _powers(base, variable, product, rational * constant)
        case _ if symbolic != _ZERO or rational.denominator != 1:
            yield Power(expr, symbolic, rational)


def _times(expr: Expr, factor: Fraction) -> Expr:
    return expr if factor == 1 or expr == _ZERO else call("mul", number(factor), expr)


def _split(exponent: Expr) -> tuple[Expr, Fraction]:
    match exponent:
        case Number(value):
            return _ZERO, value
        case Call("neg", (x,)):
            symbolic, rational = _split(x)
            return _times(symbolic, Fraction(-1)), -rational
        case Call("div", (x, Number(value))) if value:
            symbolic, rational = _split(x)
            return _times(symbolic, 1 / value), rational / value
        case Call("add" | "sub" as function, (x, y)):
            (left, a), (right, b) = _split(x), _split(y)
            symbolic = left if right == _ZERO else call(function, left, right)
            return symbolic, a + b if function == "add" else a - b
    return exponent, Fraction(0)
