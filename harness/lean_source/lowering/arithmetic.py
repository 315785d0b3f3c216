"""Lean's operators at each type."""

import operator
from collections.abc import Callable
from fractions import Fraction
from math import floor

from harness.language.rules import filled
from harness.language.tree import Call, Compare, Condition, Expr, Number, as_complex, call, number
from harness.language.types import Type
from harness.lean_source.lowering.context import Context
from harness.lean_source.lowering.values import (
    NUMBERS,
    ONE,
    ZERO,
    Closure,
    Kind,
    Value,
    choice,
    compared,
    conjunction,
    disjunction,
    parameter_of,
)
from harness.lean_source.source import Unreadable

# A larger power of literals is left to the engines, which may need only its remainder.
_MOST_BITS = 2000
_FOLDED: dict[str, Callable[..., Fraction | int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "mod": operator.mod,
    "neg": operator.neg,
    "abs": abs,
    "max": max,
    "min": min,
    "floor": floor,
    "pow": operator.pow,
}
ROUNDED = ("a natural number", "an integer")
_BY_ZERO = "division by 0 gives 0"


def computed(function: str, *args: Expr) -> Expr:
    """The call, or its value if that is plain."""
    values = [arg.value for arg in args if isinstance(arg, Number)]
    if len(values) == len(args) and _may_fold(function, values):
        return number(_FOLDED[function](*values))
    match function, args:
        case "add" | "sub", (x, Number(offset)):
            return _shifted(x, offset if function == "add" else -offset)
        case ("pow", (x, Number(1))) | ("div", (x, Number(1))):
            return x
        case "pow", (_, Number(0)):
            return ONE
        case "floor", (x,) if x.type <= Type.INTEGER:
            return x
        case "abs", (x,) if x.type is Type.NATURAL:
            return x
    return call(function, *args)


def _may_fold(function: str, values: list[Fraction]) -> bool:
    bits = [max(abs(x.numerator), x.denominator).bit_length() for x in values]
    if function == "pow":
        base, exponent = values
        is_defined = exponent.denominator == 1 and (base != 0 or exponent >= 0)
        return is_defined and bits[0] * abs(exponent) <= _MOST_BITS
    is_defined = function not in ("div", "mod") or values[1] != 0
    return function in _FOLDED and is_defined and sum(bits) <= 4 * _MOST_BITS


def _shifted(expr: Expr, offset: Fraction) -> Expr:
    match expr:
        case Call("add" | "sub" as function, (inner, Number(earlier))):
            expr, offset = inner, offset + (earlier if function == "add" else -earlier)
    return call("add" if offset > 0 else "sub", expr, number(abs(offset))) if offset else expr


def size_of(context: Context, kind: Kind) -> Expr:
    size: Expr = kind.args[0]
    if kind.name == "ZMod" and not context.facts.shows(Compare("<", ZERO, size)):
        raise Unreadable("`ZMod n` is read only where `n` is seen to be positive")
    return size


def into(context: Context, kind: Kind, whole: Expr) -> Value:
    """A numeral, or the cast of an integer."""
    match kind.name:
        case "Fin" | "ZMod":
            with context.changed(place=""):
                return remainder(context, whole, kind.args[0])
        case "→":
            return Closure(lambda _: into(context, kind.args[1], whole), "x")
        case "Prod":
            return tuple(into(context, each, whole) for each in kind.args)
    return whole


def operation(context: Context, function: str, kind: Kind, *args: Value) -> Value:
    """`add`, `sub`, `mul`, `div`, `mod` or `neg`."""
    if kind.name == "→":
        return Closure(
            lambda x: operation(context, function, kind.args[1], *(f(x) for f in args)),
            parameter_of(args[0]),
        )
    if kind.name == "Prod":
        rows = zip(kind.args, *args, strict=True)
        return tuple(operation(context, function, *row) for row in rows)
    if kind.name not in NUMBERS:
        raise Unreadable(f"arithmetic on `{kind.name}` is not read")
    if function == "mod" and not kind.is_discrete and context.place not in context.ordinary:
        rest = context.branch(_nonzero(args[1]), lambda: ZERO, lambda: args[0])
        return context.noted(rest, "in a field every division leaves the remainder 0")
    if function == "mod":
        return remainder(context, *args)
    if function == "div":
        return _quotient(context, kind, *args)
    if function == "sub" and kind.name in ("Nat", "NNReal", "PNat"):
        return _truncated(context, args[0], args[1], ONE if kind.name == "PNat" else ZERO)
    return into(context, kind, computed(function, *args))


def _truncated(context: Context, left: Expr, right: Expr, least: Number) -> Expr:
    difference = computed("sub", left, right)
    if context.place in context.ordinary or context.facts.shows(Compare("<=", least, difference)):
        return difference
    result: Expr = context.noted(
        computed("max", difference, least),
        f"subtraction stops at {least.value}",
        Compare("<=" if least == ZERO else "<", right, left),
    )
    return result


def _nonzero(expr: Expr) -> Condition:
    return Compare("!=", expr, ZERO)


def remainder(context: Context, left: Expr, right: Expr) -> Value:
    """It is never negative, unless the divisor is 0."""
    size = right if context.facts.shows(Compare("<=", ZERO, right)) else computed("abs", right)
    why = "the remainder of division by 0 is the number itself"
    return context.convention(
        _nonzero(right), lambda: computed("mod", left, size), lambda: left, why
    )


def _quotient(context: Context, kind: Kind, left: Expr, right: Expr) -> Value:
    if kind.name == "ZMod":
        (modulus,) = kind.args
        is_unit = Compare("==", call("gcd", right, modulus), ONE)
        otherwise = choice(_nonzero(right), context.unknown(), ZERO)
        inverse = choice(is_unit, call("mod_inverse", right, modulus), otherwise)
        size_of(context, kind)
        return into(context, kind, computed("mul", left, inverse))
    if not kind.is_discrete or context.place in context.ordinary:
        return context.convention(
            _nonzero(right), lambda: computed("div", left, right), lambda: ZERO, _BY_ZERO
        )

    def rounded() -> Expr:
        if kind.name != "Int" or context.facts.shows(Compare("<=", ZERO, right)):
            return computed("floor", computed("div", left, right))
        down = computed("floor", computed("div", left, computed("abs", right)))
        return choice(Compare(">", right, ZERO), down, computed("neg", down))  # type: ignore[no-any-return]

    value = context.branch(_nonzero(right), rounded, lambda: ZERO)
    if value == computed("div", left, right):
        return value
    return context.noted(value, ROUNDED[kind.name == "Int"])


def is_prime(expr: Expr) -> Condition:
    return Compare("==", call("isprime", expr), ONE)


def power(context: Context, kind: Kind, exponents: Kind, base: Value, exponent: Expr) -> Value:
    if kind.name == "→":
        return Closure(lambda x: power(context, kind.args[1], exponents, base(x), exponent), "x")
    if kind.name not in NUMBERS:
        raise Unreadable(f"a power in `{kind.name}` is not read")

    def usual() -> Expr:
        return computed("pow", base, exponent)

    if exponents.name == "Nat":
        return into(context, kind, usual())
    if exponents.name == "Int" or exponent.type <= Type.INTEGER:
        is_defined = disjunction(_nonzero(base), Compare("<=", ZERO, exponent))
        return context.convention(is_defined, usual, lambda: ZERO, "a negative power of 0 is 0")

    def of_zero() -> Value:
        return context.branch(_nonzero(exponent), lambda: ZERO, lambda: ONE)

    if kind.name == "Complex":
        principal = call("pow", as_complex(base), exponent)
        return context.convention(_nonzero(base), lambda: principal, of_zero, "a power of 0 is 0")

    def junk() -> Value:
        real_part = filled("(-x)**y*cos(pi*y)", base, exponent)
        return context.branch(Compare("<=", ZERO, base), of_zero, lambda: real_part)

    at_least = Compare(
        "<=" if context.facts.shows(Compare("<=", ZERO, exponent)) else "<", ZERO, base
    )
    why = "a real power of a base that is not positive is the real part of the complex power, or 0"
    return context.convention(at_least, usual, junk, why)


def divides(context: Context, kind: Kind, divisor: Expr, multiple: Expr) -> Value:
    if kind.name in ("ZMod", "Fin"):
        divisor = call("gcd", divisor, kind.args[0])
    elif not kind.is_discrete:
        everything = disjunction(_nonzero(divisor), compared("==", multiple, ZERO))
        if context.place in context.ordinary:
            return Compare("==", computed("mod", multiple, divisor), ZERO)
        return context.noted(everything, "in a field every number but 0 divides every other")
    is_exact = Compare("==", computed("mod", multiple, divisor), ZERO)
    if isinstance(multiple, Number) and multiple.value and divisor.free:
        # The bound lets a search of all integers end.
        is_small = Compare("<=", computed("abs", divisor), computed("abs", multiple))
        return conjunction(is_small, _nonzero(divisor), is_exact)
    return context.branch(
        _nonzero(divisor),
        lambda: is_exact,
        lambda: compared("==", multiple, ZERO),
    )


def is_odd(context: Context, kind: Kind, value: Expr) -> Value:
    if kind.name in ("Nat", "Int"):
        return Compare("==", computed("mod", value, number(2)), ONE)
    if kind.name == "NNReal":
        return Compare("<=", ONE, value)
    return divides(context, kind, number(2), computed("sub", value, ONE))


def is_square(context: Context, kind: Kind, value: Expr) -> Condition:
    if kind.name not in ("Nat", "Int", "Real", "NNReal"):
        raise Unreadable(f"`IsSquare` in `{kind.name}` is not read")
    tests = [Compare("==", filled("floor(sqrt(x))**2", value), value)] * kind.is_discrete
    return conjunction(Compare("<=", ZERO, value), *tests)


def are_coprime(context: Context, kind: Kind, left: Expr, right: Expr) -> Condition:
    if kind.name == "Nat":  # the coefficients of Bézout's identity are naturals too
        return disjunction(Compare("==", left, ONE), Compare("==", right, ONE))
    return Compare("==", call("gcd", left, right), ONE)
