"""What a Lean term evaluates to.

A number is an `Expr`, a proposition or a Boolean a `Condition`, a pair a tuple, and a function a
Python function. Types, collections and filters have classes of their own.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from harness.language.sets import NOTHING
from harness.language.structures import Listing
from harness.language.tree import (
    NEGATION,
    Choice,
    Compare,
    Condition,
    Expr,
    Logic,
    Number,
    balanced,
    implies,
    negate,
    number,
)
from harness.language.types import Type
from harness.lean_source.source import Unreadable

Value = Any
Gathering = Literal["ForAll", "Exists", "Sum", "Product", "List"]
Through = Callable[[Gathering, Callable[[Value], Any], str], Any]

ZERO, ONE = number(0), number(1)
TRUE, FALSE = Compare("==", ZERO, ZERO), Compare("!=", ZERO, ZERO)
ABSENT = number(0)  # for a limit that does not exist; told from any other 0 by identity
NUMBERS = {
    **dict.fromkeys(("Nat", "PNat", "Fin", "ZMod"), Type.NATURAL),
    "Int": Type.INTEGER,
    "Rat": Type.RATIONAL,
    "Real": Type.REAL,
    "NNReal": Type.REAL,
    "Complex": Type.COMPLEX,
}
_NEUTRAL: dict[Gathering, Any] = {
    "ForAll": TRUE,
    "Exists": FALSE,
    "Sum": ZERO,
    "Product": ONE,
    "List": NOTHING,
}


@dataclass(frozen=True)
class Kind:
    """A Lean type. That of a function is named `→`."""

    name: str
    args: tuple[Value, ...] = ()

    @property
    def base(self) -> Kind:
        return self.args[0].base if self.name == "Subtype" else self

    @property
    def is_discrete(self) -> bool:
        return NUMBERS.get(self.base.name, Type.REAL) <= Type.INTEGER


@dataclass(frozen=True)
class Closure:
    call: Callable[[Value], Value]
    parameter: str

    def __call__(self, argument: Value) -> Value:
        return self.call(argument)


@dataclass(frozen=True)
class Collection:
    """A set, a finite set or a list.

    `through` gathers a body over the members, which only a list repeats. Its last argument
    suggests a name for them.
    """

    contains: Callable[[Value], Condition]
    through: Through
    is_finite: bool
    items: tuple[Value, ...] | None = None  # if they are written out
    expr: Expr | None = None  # if the claim language has it whole
    ends: tuple[Expr, Expr] | None = None  # of an interval

    def __call__(self, member: Value) -> Condition:
        return self.contains(member)


@dataclass(frozen=True)
class Filter:
    name: str
    point: Value = None


def parameter_of(function: Value) -> str:
    return function.parameter if isinstance(function, Closure) else "x"


def truth(condition: Condition) -> bool | None:
    """Where it compares two literals."""
    match condition:
        case Compare(op, Number(left), Number(right)):
            sign = "<" if left < right else ">" if left > right else "="
            return sign in op if op != "!=" else sign != "="
    return None


def conjunction(*parts: Condition) -> Condition:
    left = [part for part in parts if truth(part) is not True]
    if failing := [part for part in left if truth(part) is False]:
        return failing[0]
    flat = (
        x for p in left for x in (p.parts if _is_plain(p, "and") and isinstance(p, Logic) else [p])
    )
    return Logic("and", tuple(flat)) if len(left) > 1 else left[0] if left else TRUE


def disjunction(*parts: Condition) -> Condition:
    left = [part for part in parts if truth(part) is not False]
    if any(map(truth, left)):
        return TRUE
    flat = (
        x for p in left for x in (p.parts if _is_plain(p, "or") and isinstance(p, Logic) else [p])
    )
    return Logic("or", tuple(flat)) if len(left) > 1 else left[0] if left else FALSE


def _is_plain(condition: Condition, op: str) -> bool:
    return isinstance(condition, Logic) and condition.op == op and not condition.written


def implication(premise: Condition, conclusion: Condition) -> Condition:
    if truth(premise) is False or truth(conclusion) or premise == conclusion:
        return TRUE
    if truth(premise):
        return conclusion
    return negate(premise) if conclusion == FALSE else implies(premise, conclusion)


def compared(op: str, left: Expr, right: Expr) -> Condition:
    """Every term of Lean's has a value, so one that is compared with itself need not be found."""
    if left == right and not isinstance(left, Number):
        left = right = ZERO
    return Compare(NEGATION[NEGATION[op]], left, right)  # type: ignore[index]


def choice(condition: Condition, then: Value, otherwise: Value) -> Value:
    if (decided := truth(condition)) is not None:
        return then if decided else otherwise
    match then:
        case Expr():
            return then if then == otherwise else Choice(condition, then, otherwise)
        case Condition():
            return conjunction(
                implication(condition, then), implication(negate(condition), otherwise)
            )
        case tuple():
            return tuple(choice(condition, x, y) for x, y in zip(then, otherwise, strict=True))
        case Collection() if isinstance(otherwise, Collection):
            return Collection(
                lambda x: choice(condition, then(x), otherwise(x)),
                lambda *how: choice(condition, then.through(*how), otherwise.through(*how)),
                then.is_finite and otherwise.is_finite,
            )
    if not callable(then):
        raise Unreadable("a choice between types or filters is not read")
    return Closure(lambda x: choice(condition, then(x), otherwise(x)), parameter_of(then))


def guarded(how: Gathering, condition: Condition, body: Any) -> Any:
    """The body where the condition holds, and elsewhere what adds nothing."""
    if how == "ForAll":
        return implication(condition, body)
    if how == "Exists":
        return conjunction(condition, body)
    if isinstance(body, Choice) and body.otherwise == _NEUTRAL[how]:
        condition, body = conjunction(condition, body.condition), body.then
    return choice(condition, body, _NEUTRAL[how])


def gathered(how: Gathering, bodies: Sequence[Any]) -> Any:
    if how in ("ForAll", "Exists"):
        return (conjunction if how == "ForAll" else disjunction)(*bodies)
    bodies = [body for body in bodies if body != _NEUTRAL[how]]
    if len(bodies) <= 1:
        return bodies[0] if bodies else _NEUTRAL[how]
    if how == "List":
        return Listing("join", tuple(bodies))
    return balanced("add" if how == "Sum" else "mul", bodies)


def as_number(value: Value) -> Expr:
    if not isinstance(value, Expr):
        raise Unreadable("only numbers can be summed, listed or passed through a recursion")
    return value
