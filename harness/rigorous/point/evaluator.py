"""The value of an expression and the truth of a condition, over balls."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import TypeVar

from flint import acb, arb, fmpq

from harness.language.calculus import PARTIAL, partial_parts
from harness.language.elaboration import without_casts
from harness.language.functions import NAMED
from harness.language.functions.record import PARAMETERS
from harness.language.printer import show
from harness.language.rules import domain_of
from harness.language.structures import Entry, Fold, Recursion
from harness.language.tree import (
    Binder,
    Call,
    Choice,
    Compare,
    Condition,
    Constant,
    Expr,
    Logic,
    N,
    Name,
    Number,
    PythonCall,
    Quantifier,
    call,
)
from harness.language.types import Type
from harness.rigorous.calculus.algebraic import Algebraic
from harness.rigorous.calculus.exact_equality import ExactEquality
from harness.rigorous.point import quantifiers
from harness.rigorous.point.integers import whole
from harness.rigorous.point.members import entry, folded
from harness.rigorous.point.operations import OPERATIONS
from harness.rigorous.point.partials import partial_derivative
from harness.rigorous.point.recursion import recursive
from harness.rigorous.point.remainders import remainder
from harness.rigorous.point.values import (
    ZERO,
    NoValue,
    Undecided,
    Undefined,
    Value,
    compare,
    finite,
    from_fraction,
    hull,
)
from harness.rigorous.point.work import DEFAULT_WORK, Work

T = TypeVar("T")

_CONSTANTS: dict[str, Callable[[], Value]] = {
    "pi": arb.pi,
    "E": arb.const_e,
    "EulerGamma": arb.const_euler,
    "I": lambda: acb(0, 1),
}
_STEPS_PER_CALL, _STEPS_PER_COMPARISON = 3, 5
_STEPS_PER_PYTHON_CALL = 200


class BallEvaluator:
    """Values are remembered, so an evaluator serves one working precision.

    `exact` gives closed expressions for variables of `env`. If it is given, even empty,
    algebra settles equalities such as sin(pi) == 0, which is slower.
    """

    def __init__(
        self,
        env: Mapping[str, Value],
        work: int | Work = DEFAULT_WORK,
        exact: Mapping[str, Expr] | None = None,
    ) -> None:
        self.env = env
        self.work = work if isinstance(work, Work) else Work(work)
        self.exact = exact
        self.suggested: Mapping[str, Expr] = {}  # members that quantifiers try first
        self.telling: dict[Quantifier, Expr] = {}  # a member that was decisive, or else undefined
        self._known: dict[Expr, Value | NoValue] = {}
        self._outer: tuple[BallEvaluator, str] | None = None

    def bind(self, name: str, value: Value, *, algebra: bool = False) -> BallEvaluator:
        """An evaluator with one more variable, which shares all values that do not mention it."""
        exact = None
        if algebra and self.exact is not None:
            exact = {other: tree for other, tree in self.exact.items() if other != name}
        inner = BallEvaluator({**self.env, name: value}, self.work, exact)
        inner._outer, inner.suggested = (self, name), self.suggested
        return inner

    @cached_property
    def _equality(self) -> ExactEquality:
        return ExactEquality(self)

    @cached_property
    def _algebraic(self) -> Algebraic:
        return Algebraic(self)

    def value(self, expr: Expr) -> Value:
        if type(expr) is Name:
            given = self.env[expr.name]
            assert isinstance(given, acb) == (expr.declared is Type.COMPLEX), "a tree is not typed"
            return given if isinstance(given, fmpq) else finite(given)
        if self._outer and self._outer[1] not in expr.free:
            return self._outer[0].value(expr)
        known = self._known.get(expr)
        if known is None:
            try:
                known = self._known[expr] = self._compute(expr)
                if self.exact is not None and not isinstance(known, fmpq):
                    known = self._known[expr] = self._equality.sharpened(expr, known)
            except NoValue as failure:
                failure.node = failure.node or expr
                known = self._known[expr] = failure
        if isinstance(known, NoValue):
            raise known.with_traceback(None)
        return known

    def truth(self, condition: Condition) -> bool:
        decided = self.decide(condition)
        if decided is None:
            raise Undecided("the two sides are too close to tell apart")
        return decided

    def decide(self, condition: Condition) -> bool | None:
        """Like `truth`, but None for a condition that is certainly defined and not settled."""
        if isinstance(condition, Compare):
            return self._compare(condition)
        if isinstance(condition, Quantifier):
            return quantifiers.decide(condition, self)
        assert isinstance(condition, Logic)
        decisive = condition.op == "or"
        unsure = False
        for part in condition.parts:
            decided = _if_reached(self.decide, part) if unsure else self.decide(part)
            if decided is decisive:
                return decisive
            unsure = unsure or decided is None
        return None if unsure else not decisive

    def _compare(self, relation: Compare) -> bool | None:
        self.work.spend(_STEPS_PER_COMPARISON)
        left, right = self.values((relation.left, relation.right))
        decided = compare(relation.op, left, right)
        if decided is None and (
            relation.left == relation.right
            or (self.exact is not None and self._equality.equal(relation.left, relation.right))
            or (self.exact is not None and self._algebraic.equal(relation.left, relation.right))
        ):
            return compare(relation.op, ZERO, ZERO)
        return decided

    def values(self, exprs: tuple[Expr, ...]) -> list[Value]:
        values = []
        undecided = None
        for expr in exprs:
            try:
                values.append(self.value(expr))
            except Undecided as failure:
                # A later one may still be undefined for certain.
                undecided = undecided or failure
        if undecided:
            raise undecided
        return values

    def _compute(self, expr: Expr) -> Value:
        if isinstance(expr, Call):
            return self._call(expr)
        if isinstance(expr, Number):
            return from_fraction(expr.value)
        if isinstance(expr, Constant):
            if expr.name not in _CONSTANTS:
                raise Undefined("values are finite")
            return _CONSTANTS[expr.name]()
        # An empty sum or a real branch is complex too, if the type says so.
        value = self._compound(expr)
        return acb(value) if expr.type is Type.COMPLEX else value

    def _compound(self, expr: Expr) -> Value:
        if isinstance(expr, Choice):
            decided = self.decide(expr.condition)
            if decided is None:
                return self._either(expr)
            return self.value(expr.then if decided else expr.otherwise)
        if isinstance(expr, Binder):
            # A real integral has a real error, and so can be compared.
            if expr.type is Type.COMPLEX and (real := without_casts(expr)).type is not Type.COMPLEX:
                with suppress(NoValue):
                    return self.value(real)
            # Binders evaluate their bodies with this class.
            from harness.rigorous.calculus.binders import bound_value

            return bound_value(expr, self)
        if isinstance(expr, Fold):
            return folded(expr, self)
        if isinstance(expr, Entry):
            return self.value(entry(expr, self))
        if isinstance(expr, Recursion):
            return recursive(expr.rule, self.values(expr.args), self)
        assert isinstance(expr, PythonCall)
        if expr.on_balls is None:
            raise Undecided("the project's Python is not at hand")
        self.work.spend(_STEPS_PER_PYTHON_CALL)
        result: Value = expr.on_balls(expr.reference, self.values(expr.args))
        return result if isinstance(result, fmpq) else finite(result)

    def _call(self, expr: Call) -> Value:
        self.work.spend(_STEPS_PER_CALL)
        if expr.function == PARTIAL:
            inner, place, order = partial_parts(expr)
            return partial_derivative(
                inner.function, self.values(inner.args), place, order, self.work
            )
        if expr.function == "mod" and expr.args[0].depth > 1:
            with suppress(NoValue):
                if abs(modulus := whole(self.value(expr.args[1]))) > 1:
                    return fmpq(remainder(expr.args[0], modulus, self))
        args = self.values(expr.args)
        self.work.spend_on(expr.function, args[0])
        try:
            return OPERATIONS[expr.function](*args)
        except Undecided:
            # The operators test their own domains.
            domain = domain_of(expr) if expr.function in NAMED else None
            if domain and self.decide(domain) is False:
                raise Undefined(f"it needs {show(domain)}") from None
            raise

    def _either(self, choice: Choice) -> Value:
        return hull(*(_if_reached(self.value, e) for e in (choice.then, choice.otherwise)))


def apply(function: str, *args: Value) -> Value:
    """Raises Undefined if there is certainly no value, and Undecided if there may be none."""
    for arg in args:
        if not isinstance(arg, fmpq):
            finite(arg)
    try:
        return OPERATIONS[function](*args)
    except Undecided:
        env = dict(zip(PARAMETERS, args, strict=False))
        names = (Name(n, Type.COMPLEX if isinstance(x, acb) else Type.REAL) for n, x in env.items())
        return BallEvaluator(env).value(call(function, *names))


def _if_reached(evaluate: Callable[[N], T], node: N) -> T:
    """Evaluate a part that may lie behind a guard, where being undefined would do no harm."""
    try:
        return evaluate(node)
    except Undefined as failure:
        doubt = Undecided(f"perhaps {failure.cause}")
        doubt.node = failure.node
        raise doubt from None
