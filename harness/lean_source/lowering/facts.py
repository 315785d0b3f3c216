"""What is plain from the hypotheses, so that `a / b` needs no case for `b = 0` where `0 < b`."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from harness.language.analysis import is_never_negative
from harness.language.tree import (
    Binder,
    Call,
    Choice,
    Compare,
    Condition,
    Constant,
    Expr,
    Logic,
    Number,
    call,
    conjuncts,
)
from harness.language.types import Type
from harness.lean_source.lowering.values import ZERO, truth


class Floor(NamedTuple):
    """Of two, the larger says more."""

    value: Fraction
    is_strict: bool = False


_NOT_NEGATIVE, _POSITIVE, _ONE = Floor(Fraction(0)), Floor(Fraction(0), True), Floor(Fraction(1))
_MIRRORED = {">": "<", ">=": "<="}
_CONSTANTS = {"pi": Floor(Fraction(3), True), "E": Floor(Fraction(2), True)}


@dataclass(frozen=True)
class Facts:
    conditions: frozenset[Condition] = frozenset()
    floors: dict[Expr, Floor] = field(default_factory=dict)
    _found: dict[Expr, Floor | None] = field(default_factory=dict)

    def given(self, condition: Condition) -> Facts:
        leaves, floors = list(map(_upright, conjuncts(condition))), dict(self.floors)

        def note(expr: Expr, low: Floor) -> None:
            floors[expr] = max(low, floors.get(expr, low))

        for leaf in leaves:
            match leaf:
                case Compare("<" | "<=" as op, left, right) if not leaf.mentions_complex:
                    note(call("sub", right, left), Floor(Fraction(0), op == "<"))
                    if low := self.floor(left):
                        note(right, Floor(low.value, low.is_strict or op == "<"))
                case Compare("==", Call("isprime", (prime,)), Number(1)):
                    note(prime, Floor(Fraction(2)))
                case Compare("!=", left, Number(0)) if self.floor(left) == _NOT_NEGATIVE:
                    note(left, _POSITIVE)
        return Facts(self.conditions.union(leaves), floors)

    def is_given(self, condition: Condition) -> bool:
        return _upright(condition) in self.conditions

    def shows(self, condition: Condition) -> bool:
        condition = _upright(condition)
        if (decided := truth(condition)) is not None:
            return decided
        if condition in self.conditions:
            return True
        match condition:
            case Logic(op, parts):
                return (all if op == "and" else any)(map(self.shows, parts))
            case Compare("<" | "<=" as op, Number(value), right):
                return self._reaches(right, Floor(value, op == "<"))
            case Compare("<" | "<=" as op, left, right):
                return self._reaches(call("sub", right, left), Floor(Fraction(0), op == "<"))
            case Compare("!=", left, Number(0)):
                return self._is_nonzero(left)
        return False

    def _reaches(self, expr: Expr, wanted: Floor) -> bool:
        return (low := self.floor(expr)) is not None and low >= wanted

    def _is_nonzero(self, expr: Expr) -> bool:
        if self._reaches(expr, _POSITIVE) or Compare("!=", expr, ZERO) in self.conditions:
            return True
        match expr:
            case Number(value):
                return value != 0
            case Call("mul" | "div" | "neg" | "abs" | "complex", args):
                return all(map(self._is_nonzero, args))
            case Call("pow", (base, _)):
                return self._is_nonzero(base)
            case Call("sub", (x, y)):
                ways = (Compare(op, *sides) for op in ("!=", "<") for sides in ((x, y), (y, x)))
                return not self.conditions.isdisjoint(ways)
        return Compare("<", expr, ZERO) in self.conditions or expr == Constant("I")

    def floor(self, expr: Expr) -> Floor | None:
        if expr not in self._found:
            low = None
            if expr.type is not Type.COMPLEX:
                found = self.floors.get(expr), self._of_parts(expr)
                low = max(filter(None, found), default=None)
            if (low is None or low < _NOT_NEGATIVE) and is_never_negative(expr):
                low = _NOT_NEGATIVE
            if low and expr.type <= Type.INTEGER:
                low = Floor(Fraction(floor(low.value) + 1 if low.is_strict else ceil(low.value)))
            self._found[expr] = low
        return self._found[expr]

    def _of_parts(self, expr: Expr) -> Floor | None:
        match expr:
            case Number(value):
                return Floor(value)
            case Constant(name):
                return _CONSTANTS.get(name)
            case Choice(_, then, otherwise) if (x := self.floor(then)) and (
                y := self.floor(otherwise)
            ):
                return min(x, y)
            case Binder("Sum" | "Product", body) if is_never_negative(body):
                return _NOT_NEGATIVE
            case Call("sub", (left, Number(value))) if x := self.floor(left):
                return Floor(x.value - value, x.is_strict)
            case Call("exp" | "cosh"):
                return _POSITIVE
            case Call("abs", (base,)) if self._is_nonzero(base):
                return _POSITIVE
            case Call("pow", (base, Number(value))) if value % 2 == 0 and not self._reaches(
                base, _ONE
            ):
                return _POSITIVE if self._is_nonzero(base) else _NOT_NEGATIVE
            case Call("mul", (left, right)) if left == right and not self._reaches(left, _POSITIVE):
                return _NOT_NEGATIVE
            case Call(function, args):
                return _through(function, list(map(self.floor, args)))
        return None


def _through(function: str, floors: list[Floor | None]) -> Floor | None:
    x, y = floors[0], floors[-1]
    if function == "max":
        return max(filter(None, floors), default=None)
    if x is None:
        return None
    if function in ("pow", "sqrt") and x >= _NOT_NEGATIVE:
        return _ONE if x >= _ONE and y and y >= _NOT_NEGATIVE else min(x, _POSITIVE)
    if function == "log" and x >= _ONE:
        return _POSITIVE if x > _ONE else _NOT_NEGATIVE
    if function == "factorial" and x >= _NOT_NEGATIVE:
        return _POSITIVE
    if function == "floor":
        return Floor(Fraction(floor(x.value)))
    if y is None:
        return None
    if function == "add":
        return Floor(x.value + y.value, x.is_strict or y.is_strict)
    if function in ("mul", "div") and min(x, y) >= _NOT_NEGATIVE:
        product = Floor(x.value * y.value * (function == "mul"))
        return max(product, min(x, y, _POSITIVE))
    return min(x, y) if function == "min" else None


def _upright(condition: Condition) -> Condition:
    if isinstance(condition, Compare) and condition.op in _MIRRORED:
        return Compare(_MIRRORED[condition.op], condition.right, condition.left)  # type: ignore[arg-type]
    return condition
