"""The value of a recursive definition, with a memo and without Python's stack."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from flint import acb, ctx, fmpq

from harness.language.structures import Rule
from harness.language.types import Type
from harness.rigorous.point.values import NoValue, Undecided, Value

if TYPE_CHECKING:
    from harness.rigorous.point.evaluator import BallEvaluator

CIRCULAR = "the recursion leads back to the same arguments"
_STEPS_PER_CALL = 25


@dataclass
class Memo:
    values: dict[Hashable, Value | NoValue] = field(default_factory=dict)
    is_running: bool = False


class _Missing(Exception):
    """Not a NoValue, so that no evaluator remembers it."""

    def __init__(self, arguments: Sequence[Value]) -> None:
        self.arguments = arguments


def recursive(rule: Rule, args: Sequence[Value], evaluator: BallEvaluator) -> Value:
    memo: Memo = evaluator.work.memos.setdefault((rule, ctx.prec), Memo())
    if (key := _key(args)) not in memo.values:
        if memo.is_running:
            raise _Missing(args)
        memo.is_running = True
        try:
            _fill(memo, rule, args, evaluator)
        finally:
            memo.is_running = False
    if isinstance(found := memo.values[key], NoValue):
        raise found.with_traceback(None)
    return found


def _fill(memo: Memo, rule: Rule, args: Sequence[Value], evaluator: BallEvaluator) -> None:
    waiting = {_key(args): args}
    while waiting:
        evaluator.work.spend(_STEPS_PER_CALL)
        key = next(reversed(waiting))
        env = {
            parameter.name: acb(value) if parameter.type is Type.COMPLEX else value
            for parameter, value in zip(rule.parameters, waiting[key], strict=True)
        }
        try:
            memo.values[key] = type(evaluator)(env, evaluator.work).value(rule.unfolded)
        except _Missing as missing:
            if (needed := _key(missing.arguments)) in waiting:
                raise Undecided(CIRCULAR) from None
            waiting[needed] = missing.arguments
            continue
        except NoValue as failure:
            if evaluator.work.exhausted:
                raise
            memo.values[key] = failure
        waiting.popitem()


def _key(args: Sequence[Value]) -> Hashable:
    def of(value: Value) -> Hashable:
        if isinstance(value, fmpq):
            return int(value.p), int(value.q)
        parts = (value.real, value.imag)
        return tuple(x.man_exp() for part in parts for x in (part.mid(), part.rad()))

    return tuple(map(of, args))
