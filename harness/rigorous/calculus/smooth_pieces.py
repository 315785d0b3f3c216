"""Rewriting a node as a plainer one that has the same value throughout an evaluator's balls."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from flint import acb, fmpq

from harness.language.functions import record_of
from harness.language.tree import (
    INF,
    MINUS_INF,
    Binder,
    Call,
    Expr,
    Number,
    balanced,
    call,
    number,
    substitute,
)
from harness.rigorous.point.arithmetic import ceiling, floor
from harness.rigorous.point.integers import primes_between
from harness.rigorous.point.values import Undecided, integer, real, to_fraction

if TYPE_CHECKING:
    from harness.rigorous.point.evaluator import BallEvaluator


def branch(expr: Call, evaluator: BallEvaluator) -> Expr | None:
    """The one smooth piece that applies, of a function that is not known to be analytic."""
    function, first = expr.function, expr.args[0]
    if record_of(function).is_analytic or function == "pow":
        return None
    x, *others = map(evaluator.value, expr.args)
    if isinstance(x, acb) or any(isinstance(other, acb) for other in others):
        return None
    if function in ("re", "im", "conj"):
        return number(0) if function == "im" else first
    if function == "abs":
        return first if x >= 0 else call("neg", first) if x <= 0 else None
    if function in ("min", "max"):
        y = real(others[0])
        if not (x <= y or x >= y):
            return None
        return first if (x <= y) == (function == "min") else expr.args[1]
    step = call("floor", call("div", *expr.args)) if function == "mod" else expr
    level = evaluator.value(step)
    if not isinstance(level, fmpq):
        return None
    constant = Number(to_fraction(level))
    return constant if step is expr else call("sub", first, call("mul", constant, expr.args[1]))


def index_range(expr: Binder, evaluator: BallEvaluator) -> tuple[int | None, int | None]:
    """The first and last integers between the ends of a sum, with None for an infinite end."""
    low, high = expr.ends
    if low == INF or high == MINUS_INF:
        return 1, 0

    def rounded(end: Expr, upwards: bool) -> int:
        whole = integer((ceiling if upwards else floor)(evaluator.value(end)))
        if whole is None:
            raise Undecided("an end of the range is too close to an integer, or too large")
        return whole

    first = None if low == MINUS_INF else rounded(low, upwards=True)
    if expr.over_primes:
        first = max(first or 2, 2)
    return first, None if high == INF else rounded(high, upwards=False)


def indices(expr: Binder, first: int, last: int) -> Sequence[int]:
    if not expr.over_primes:
        return range(first, last + 1)
    return primes_between(first, last)


def unrolled(expr: Binder, evaluator: BallEvaluator, limit: int) -> Expr | None:
    """A sum or product written out, if its range is no longer than the limit."""
    first, last = index_range(expr, evaluator)
    if first is None or last is None or last - first >= limit:
        return None
    terms = [
        substitute(expr.body, {expr.variable: number(int(k))}) for k in indices(expr, first, last)
    ]
    if not terms:
        return number(0 if expr.kind == "Sum" else 1)
    return balanced("add" if expr.kind == "Sum" else "mul", terms)
