"""Sums and products that may have no end: a finite head, and an enclosure of the tail."""

from dataclasses import replace

from harness.language.tree import (
    Binder,
    Name,
    call,
    substitute,
)
from harness.language.types import Type
from harness.rigorous.calculus.combinations import Constants
from harness.rigorous.calculus.sequences import head_and_tail
from harness.rigorous.calculus.smooth_pieces import index_range
from harness.rigorous.calculus.sums import over_range
from harness.rigorous.point.arithmetic import add, mul
from harness.rigorous.point.evaluator import BallEvaluator, apply
from harness.rigorous.point.values import (
    Undecided,
    Value,
)


def accumulated(expr: Binder, evaluator: BallEvaluator) -> Value:
    first, last = index_range(expr, evaluator)
    if first is not None and last is not None:
        return over_range(expr, first, last, evaluator)
    if expr.over_primes:
        raise Undecided("no bound is known for a tail over the primes")
    index = Name(expr.variable, Type.INTEGER)
    mirrored = replace(expr, body=substitute(expr.body, {expr.variable: call("neg", index)}))
    if first is not None:
        return _infinite(expr, first, evaluator)
    if last is not None:
        return _infinite(mirrored, -last, evaluator)
    halves = _infinite(expr, 0, evaluator), _infinite(mirrored, 1, evaluator)
    return add(*halves) if expr.kind == "Sum" else mul(*halves)


def _infinite(expr: Binder, first: int, evaluator: BallEvaluator) -> Value:
    head, tail, _ = head_and_tail(expr, first, Constants(evaluator))
    return add(head, tail) if expr.kind == "Sum" else mul(head, apply("exp", tail))
