"""Solving the equations that pin a variable down."""

from itertools import islice

from harness.language.analysis import linear_part
from harness.language.claim import Claim
from harness.language.domains import Domain
from harness.language.structures import Span
from harness.language.tree import (
    INF,
    MINUS_INF,
    Call,
    Compare,
    Condition,
    Expr,
    Number,
    call,
    conjuncts,
    substitute,
)
from harness.language.types import Type
from harness.lean_source.lowering.arithmetic import computed
from harness.lean_source.lowering.values import conjunction

_MOST_ROOTS, _SOLVER_STEPS = 8, 60_000


def _folded(expr: Expr) -> Expr:
    if isinstance(expr, Call) and not expr.free:
        return computed(expr.function, *map(_folded, expr.args))
    return expr


def solution(equation: Condition, name: str, numbers: Type) -> Expr | None:
    """The one value of that type for which it holds, if it is linear with a literal slope."""
    if not (isinstance(equation, Compare) and equation.op == "==" and name in equation.free):
        return None
    line = linear_part(call("sub", equation.left, equation.right), name)
    if not line or not isinstance(slope := _folded(line[0]), Number) or not slope.value:
        return None
    offset = _folded(line[1])
    value = computed(
        "div", offset if slope.value < 0 else computed("neg", offset), computed("abs", slope)
    )
    return value if value.type <= numbers else None


def at_only_member(condition: Condition, variable: str, over: Span) -> Condition | None:
    """`∃ x, x = e ∧ p x` is `p e`."""
    equation, *rest = conjuncts(condition)
    if over.low != MINUS_INF or over.high != INF or over.kind == "primes":
        return None
    if (value := solution(equation, variable, over.type)) is None:
        return None
    return conjunction(*(substitute(each, {variable: value}) for each in rest))


def proposed_members(test: Condition, name: str) -> list[Expr]:
    """Reals that may be all those that meet a test with no other variable."""
    from harness.rigorous.smt.solutions import Solutions  # slow to load, and seldom needed

    claim = Claim({name: Domain("real")}, (test,), ()).expanded()
    return [point[name] for point in islice(Solutions(claim, _SOLVER_STEPS), _MOST_ROOTS)]
