"""Bounds on a bound variable, read from the formula in which it stands."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from harness.language.analysis import gap, isolate
from harness.language.rules import filled
from harness.language.structures import Fold, Items, Span
from harness.language.totality import Floors, is_total, least, with_floor
from harness.language.tree import (
    Call,
    Choice,
    Compare,
    Condition,
    Expr,
    Logic,
    Name,
    Node,
    Number,
    Quantifier,
    call,
    negate,
    number,
)
from harness.language.types import Type

_ZERO = number(0)
_WAYS = {"<": 1, "<=": 1, ">": -1, ">=": -1}


@dataclass(frozen=True)
class Bounds:
    """Beyond any bound that has a value, a member adds nothing, if all `needs` have values."""

    lows: list[Expr] = field(default_factory=list)
    highs: list[Expr] = field(default_factory=list)
    needs: list[Expr] = field(default_factory=list)
    guesses: list[Expr] = field(default_factory=list)  # members that may solve an equation

    @property
    def between(self) -> list[Expr]:
        """Reals that are likely to lie within the bounds."""
        return [
            *self.lows,
            *self.highs,
            *(filled("(x + y)/2", x, y) for x in self.lows for y in self.highs),
            *(filled("x + 1", x) for x in self.lows),
            *(filled("x - 1", x) for x in self.highs),
        ]


@lru_cache(maxsize=1024)
def inferred_bounds(node: Quantifier | Fold) -> Bounds:
    match node:
        case Quantifier(kind, body):
            wanted = body if kind == "Exists" else negate(body)
        case Fold("Sum", Choice(test, _, Number(0))) | Fold(_, Choice(test, _, Items(()))):
            wanted = test
        case _:
            return Bounds()
    inference = _Inference(node.variable)
    inference.read(wanted, frozenset({node.variable}), with_floor({}, node.variable, node.over))
    return inference.found


class _Inference:
    def __init__(self, variable: str) -> None:
        self._variable = variable
        self.found = Bounds()

    def read(self, condition: Condition, bound: frozenset[str], floors: Floors) -> bool:
        """Note where it is false. Returns whether it is defined everywhere."""
        if isinstance(condition, Logic) and condition.op == "and":
            return all(self.read(part, bound, floors) for part in condition.parts)
        match condition:
            case Quantifier("Exists", body, variable, Span() as over) if variable not in bound:
                inside = with_floor(floors, variable, over)
                return self._is_total(over, bound, floors) and self.read(
                    body, bound | {variable}, inside
                )
            case Compare("==", left, right) if condition.free & bound == {self._variable}:
                for sign in (number(1), number(-1)):
                    guess = isolate(gap(left, right), _ZERO, self._variable, sign)
                    self.found.guesses.extend([guess] if guess else [])
        if not self._is_total(condition, bound, floors):
            return False
        if isinstance(condition, Compare) and not condition.mentions_complex:
            ways = (1, -1) if condition.op == "==" else (_WAYS.get(condition.op, 0),)
            for way in filter(None, ways):
                sides = (
                    (condition.left, condition.right, way),
                    (condition.right, condition.left, -way),
                )
                for side, limit, turn in sides:
                    if limit.free.isdisjoint(bound):
                        self._solve(side, turn, limit, bound, floors)
        return True

    def _is_total(self, node: Node, bound: frozenset[str], floors: Floors) -> bool:
        def granted(part: Expr) -> bool:
            if is_fixed := part.free.isdisjoint(bound):
                self.found.needs.append(part)
            return is_fixed

        return is_total(node, floors, granted)

    def _solve(
        self, expr: Expr, way: int, limit: Expr, bound: frozenset[str], floors: Floors
    ) -> None:
        """From `expr <= limit` if `way` is 1, and from `expr >= limit` if it is -1."""
        if isinstance(expr, Name) and expr.name == self._variable:
            (self.found.highs if way > 0 else self.found.lows).append(limit)
        elif isinstance(expr, Call) and self._variable in expr.free:
            steps = [*_undone(expr, way, limit, bound)]
            steps += _capped(expr, limit, floors) if way > 0 and not steps else ()
            steps += _rooted(expr, way, limit)
            for step in steps:
                self._solve(*step, bound, floors)


Step = tuple[Expr, int, Expr]


def _undone(expr: Call, way: int, limit: Expr, bound: frozenset[str]) -> Iterator[Step]:
    """Through an operation whose other operand is fixed."""
    if expr.function == "neg":
        yield expr.args[0], -way, call("neg", limit)
    if len(expr.args) != 2:
        return
    for place, (x, other) in enumerate((expr.args, expr.args[::-1])):
        if not other.free.isdisjoint(bound):
            continue
        if expr.function == "add":
            yield x, way, call("sub", limit, other)
        elif expr.function == "sub":
            yield (
                (x, -way, call("sub", other, limit))
                if place
                else (x, way, call("add", limit, other))
            )
        elif expr.function == "mul" or (expr.function == "div" and not place):
            moved = call("div" if expr.function == "mul" else "mul", limit, other)
            if isinstance(other, Number) and other.value > 0:
                yield x, way, moved
                continue
            yield x, way, Choice(Compare(">", other, _ZERO), moved, call("outside", other))
            yield x, -way, Choice(Compare("<", other, _ZERO), moved, call("outside", other))


def _capped(expr: Call, limit: Expr, floors: Floors) -> Iterator[Step]:
    """Through an operation that is at least as large as each operand."""
    first, last = expr.args[0], expr.args[-1]
    if expr.function == "abs":
        yield from ((first, 1, limit), (first, -1, call("neg", limit)))
    elif expr.function == "sqrt":
        yield first, 1, call("mul", limit, limit)
    elif expr.function in ("factorial", "prime") and first.type is Type.NATURAL:
        yield first, 1, limit
    elif expr.function == "mul" and first == last:
        yield from _rooted(call("pow", first, number(2)), 1, limit)
    elif expr.function in ("add", "mul"):
        for x, other in ((first, last), (last, first)):
            if (low := least(other, floors)) is not None:
                if expr.function == "add":
                    yield x, 1, call("sub", limit, number(low))
                elif low > 0:
                    yield x, 1, filled("max(x, 0)/y", limit, number(low))
    elif expr.function == "pow" and not isinstance(last, Number):
        if (least(first, floors) or 0) >= 2:
            yield last, 1, filled("log(max(x, 1))/log(2)", limit)
        if (least(last, floors) or 0) >= 1 and first.type is Type.NATURAL:
            yield first, 1, filled("max(x, 1)", limit)


def _rooted(expr: Call, way: int, limit: Expr) -> Iterator[Step]:
    match expr:
        case Call("pow", (base, Number(power))) if power.denominator == 1 and power >= 1:
            root = filled("sign(x)*abs(x)**(1/y)", limit, number(power))
            if power % 2 or way > 0 or base.type is Type.NATURAL:
                yield base, way, root
            if not power % 2 and way > 0:
                yield base, -1, call("neg", root)
