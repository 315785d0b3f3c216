"""Balls that remember how they were added up, so that log(4) - 2*log(2) is exactly 0.

Whether a rate of growth or a frequency is 0 decides convergence, and plain balls never tell.
"""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar, cast

from flint import arb, fmpq

from harness.language.elaboration import without_casts
from harness.language.tree import Call, Constant, Expr, Name
from harness.language.types import Type
from harness.rigorous.calculus.rewriting import split_logarithm
from harness.rigorous.point.evaluator import BallEvaluator, apply
from harness.rigorous.point.values import HALF, ONE, ZERO, NoValue, Real, Value

V = TypeVar("V", bound=Value)

_MAX_FACTORED_BITS = 64


@dataclass(frozen=True, eq=False)
class _Unknown:
    """One number in the ball, equal only to itself."""

    ball: arb


_Symbol: TypeAlias = _Unknown | str | int  # an integer stands for its logarithm
_UNIT, _PI = "1", "pi"


class Combination(arb):
    """A rational combination of symbols. Any other arithmetic on it gives a plain ball."""

    def __init__(self, parts: dict[_Symbol, fmpq]) -> None:
        super().__init__(sum((_ball(symbol) * c for symbol, c in parts.items()), arb(0)))
        self.parts = parts

    def __add__(self, other: Any) -> Any:
        if isinstance(other, int | fmpq):
            more: dict[_Symbol, fmpq] = {_UNIT: fmpq(other)}
        elif isinstance(other, Combination):
            more = other.parts
        else:
            return super().__add__(other)
        return _combined(self.parts | {s: self.parts.get(s, ZERO) + c for s, c in more.items()})

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, int | fmpq):
            return _combined({symbol: c * other for symbol, c in self.parts.items()})
        return super().__mul__(other)

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, other: Any) -> Any:
        return self * (ONE / other) if isinstance(other, fmpq) else super().__truediv__(other)

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other


def _ball(symbol: _Symbol) -> arb:
    if isinstance(symbol, _Unknown):
        return symbol.ball
    if isinstance(symbol, int):
        return arb(symbol).log()
    return arb.pi() if symbol == _PI else arb(1)


def _combined(parts: dict[_Symbol, fmpq]) -> Real:
    parts = {symbol: c for symbol, c in parts.items() if c != 0}
    return Combination(parts) if parts.keys() - {_UNIT} else parts.get(_UNIT, ZERO)


def remembered(value: V) -> V:
    if isinstance(value, arb) and not isinstance(value, Combination):
        return cast(V, Combination({_Unknown(value): ONE}))
    return value


def identity(value: Real) -> Hashable:
    """Equal only for numbers that are certainly equal."""
    if isinstance(value, fmpq):
        return value.p, value.q
    if isinstance(value, Combination):
        return frozenset((symbol, c.p, c.q) for symbol, c in value.parts.items())
    return object()


def without_full_turns(angle: Real) -> Real:
    """The angle less a multiple of 2*pi, so that its multiple of pi is in (-1, 1]."""
    half_turns = angle.parts.get(_PI, ZERO) if isinstance(angle, Combination) else ZERO
    turns = ((half_turns - 1) / 2).ceil()
    return angle - Combination({_PI: fmpq(2 * turns)}) if turns else angle


def exact_log(value: Value) -> Value:
    if not (isinstance(value, fmpq) and value > 0):
        return apply("log", value)
    parts: dict[_Symbol, fmpq] = {}
    for side, sign in (value.p, 1), (value.q, -1):
        factors = side.factor() if side.bit_length() <= _MAX_FACTORED_BITS else [(side, 1)]
        parts |= {int(factor): fmpq(sign * count) for factor, count in factors}
    return _combined(parts)


class Constants:
    """The values of an evaluator, as combinations where they are real."""

    def __init__(self, evaluator: BallEvaluator) -> None:
        self.evaluator = evaluator
        self._known: dict[Expr, Value] = {}
        self._applied: dict[Hashable, Value] = {}

    def applied(self, function: str, *args: Value) -> Value:
        """The same symbol for the same arguments, so that E cancels in E - (1 + 1/n)**n."""
        if function == "log":
            return exact_log(*args)
        exact = [arg for arg in args if isinstance(arg, fmpq | Combination)]
        if len(exact) < len(args):
            return apply(function, *args)
        key = (function, *map(identity, exact))
        if key not in self._applied:
            self._applied[key] = remembered(apply(function, *args))
        return self._applied[key]

    def value(self, expr: Expr) -> Value:
        if expr not in self._known:
            value = self.evaluator.value(expr)
            if not isinstance(value, fmpq):
                with suppress(NoValue):
                    if isinstance(found := self._by_parts(expr), fmpq | Combination):
                        value = found
            self._known[expr] = remembered(value)
        return self._known[expr]

    def _by_parts(self, expr: Expr) -> Value | None:
        if expr.type is Type.COMPLEX:
            real = without_casts(expr)
            return None if real.type is Type.COMPLEX else self.value(real)
        match expr:
            case Constant("pi"):
                return Combination({_PI: ONE})
            case Constant("E"):
                return self.applied("exp", ONE)
            case Call("sqrt", (argument,)):
                return self.applied("pow", self.value(argument), HALF)
            case Call("pow", (Constant("E"), exponent)):
                return self.applied("exp", self.value(exponent))
            case Call("exp" | "sin" | "cos" | "sinh" | "cosh" | "pow" as function, args):
                return self.applied(function, *map(self.value, args))
            case Name(name) if name in (exact := self.evaluator.exact or {}):
                return None if exact[name].free else self.value(exact[name])
            case Call("div", (top, Constant("E"))):
                return apply("mul", self.value(top), self.applied("exp", -ONE))
            case Call("add" | "sub" | "neg" | "mul" | "div" as function, args):
                return apply(function, *map(self.value, args))
            case Call("log", (argument,)):
                if isinstance(value := self.value(argument), fmpq):
                    return exact_log(value)
                split = split_logarithm(argument)
                return None if split is None else self.value(split)
        return None
