"""Proving a quantified condition in which every other variable has a value."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

import z3
from flint import fmpq

from harness.language.analysis import is_algebraic
from harness.language.claim import Claim
from harness.language.parts import parts_of
from harness.language.tree import Condition, number, substitute
from harness.rigorous.point.values import to_fraction
from harness.rigorous.prover.hints import NO_HINTS
from harness.rigorous.prover.proving import prove
from harness.rigorous.smt.solver import solve
from harness.rigorous.smt.translation import Translation, Untranslatable

if TYPE_CHECKING:
    from harness.rigorous.point.evaluator import BallEvaluator

# Such conditions are met case after case, and those that can be proved are mostly easy.
_SOLVER_STEPS, _PROVER_STEPS = 30_000, 8000
_STEPS_PER_CALL = 6000


def is_true(condition: Condition, evaluator: BallEvaluator) -> bool:
    """False means only that no proof was found."""
    if evaluator.work.proving > max(evaluator.work.limit // 2, _SOLVER_STEPS):
        return False
    is_easy = is_algebraic(condition)
    return (not is_easy and _by_prover(condition, evaluator)) or _by_z3(condition, evaluator)


def _by_prover(condition: Condition, evaluator: BallEvaluator) -> bool:
    values = {name: evaluator.env[name] for name in condition.free}
    exact = {n: number(to_fraction(x)) for n, x in values.items() if isinstance(x, fmpq)}
    if len(exact) < len(values):
        return False
    for part in parts_of(Claim({}, (), (substitute(condition, exact),)), for_proof=True):
        if not part.is_plain:
            return False
        evaluator.work.proving += _PROVER_STEPS // 2
        if not prove(part, NO_HINTS, _PROVER_STEPS):
            return False
    return True


def _by_z3(condition: Condition, evaluator: BallEvaluator) -> bool:
    with suppress(Untranslatable):
        translation = Translation(evaluator)
        failure = z3.Not(translation.holds(condition))
        answer = solve(translation, [failure], _SOLVER_STEPS)
        evaluator.work.proving += _STEPS_PER_CALL + answer.steps
        evaluator.work.used_z3 |= answer.is_impossible
        return answer.is_impossible
    return False
