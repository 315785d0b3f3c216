"""What the tree of an integrand says about where it is hard to integrate."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from harness.language.tree import (
    Binder,
    Call,
    Compare,
    Constant,
    Expr,
    Name,
    Node,
    Number,
    call,
    number,
)

# These do all their changing where the argument is moderate, however wide the range.
_SATURATING = ("exp", "tanh", "coth", "sinh", "cosh", "erf", "erfc")
_SPECIAL_AT_ZERO = (*_SATURATING, "abs", "sign", "sqrt", "log", "atan", "pow", "gamma")
_ZERO, _ONE = number(0), number(1)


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
    switches = (factor for node in others for s in _switches(node) for factor in _factors(s))
    slopes = {s: _slope(s, variable) for s in switches if variable in s.free}
    arguments = (n.args[0] for n in nodes if isinstance(n, Call) and n.function in _SATURATING)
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
    if isinstance(node, Binder):
        for end in node.ends:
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
    match node:
        case Compare(_, left, right) | Call("min" | "max", (left, right)):
            yield left if right == _ZERO else call("sub", left, right)
        case Call("div", (_, x)):
            yield x
        case Call("floor" | "ceiling" | "primepi", (x,)):
            yield _zero_at_integers(x)
        case Call("mod", (x, y)):
            yield _zero_at_integers(call("div", x, y))
        case Binder("Sum" | "Product", _, _, ends):
            yield from map(_zero_at_integers, ends)
        case Call("tan", (x,)):
            yield call("cos", x)
        case Call(function, (x, *_)) if function in _SPECIAL_AT_ZERO:
            yield x


def _zero_at_integers(x: Expr) -> Expr:
    return call("sin", call("mul", Constant("pi"), x))


def _factors(expr: Expr) -> Iterator[Expr]:
    """Simpler expressions whose zeros include every zero and change of sign of this one."""
    match expr:
        case Call("mul" | "div", args):
            for arg in args:
                yield from _factors(arg)
        case Call(
            "neg" | "abs" | "sqrt" | "pow" | "sinh" | "tanh" | "atan" | "erf", (x, *_)
        ) | Call("sub", (Call("exp", (x,)), Number(1)) | (Number(1), Call("exp", (x,)))):
            yield from _factors(x)
        case Call("log", (x,)):
            yield call("sub", x, _ONE)
        case _ if not _is_never_negative(expr):
            yield expr


def _is_never_negative(expr: Expr) -> bool:
    match expr:
        case Number(value):
            return value >= 0
        case Call("add" | "mul" | "div", args):
            return all(map(_is_never_negative, args))
        case Call("pow", (_, Number(exponent))):
            return exponent % 2 == 0
    return isinstance(expr, Call) and expr.function in ("exp", "cosh", "abs", "sqrt")


def _slope(expr: Expr, variable: str) -> Expr | None:
    """The slope of an expression that is plainly linear."""
    if variable not in expr.free:
        return _ZERO
    match expr:
        case Name():
            return _ONE
        case Call("add" | "sub" | "neg" as function, args):
            slopes = [slope for arg in args if (slope := _slope(arg, variable))]
            return call(function, *slopes) if len(slopes) == len(args) else None
        case Call("mul" | "div" as function, (x, factor)) if variable not in factor.free:
            return (slope := _slope(x, variable)) and call(function, slope, factor)
        case Call("mul", (factor, x)) if variable not in factor.free:
            return (slope := _slope(x, variable)) and call("mul", factor, slope)
    return None


def _powers(expr: Expr, variable: str, symbolic: Expr, rational: Fraction) -> Iterator[Power]:
    """The factors of expr**(symbolic + rational) whose exponents are not plain integers."""
    if variable not in expr.free:
        return
    match expr:
        case Call("mul", args) | Call("neg" | "abs", args):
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
