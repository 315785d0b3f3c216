"""Proving a quantified condition in which every other variable has a value."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

import z3

from harness.language.tree import Condition
from harness.rigorous.smt.solver import solve
from harness.rigorous.smt.translation import Translation, Untranslatable

if TYPE_CHECKING:
    from harness.rigorous.point.evaluator import BallEvaluator

# Such conditions are met case after case, and those that can be proved are mostly easy.
_MOST_STEPS = 30_000
_STEPS_PER_CALL = 6000


def is_true(condition: Condition, evaluator: BallEvaluator) -> bool:
    """False means only that no proof was found."""
    work = evaluator.work
    if work.proving > max(work.limit // 2, _MOST_STEPS):
        return False
    with suppress(Untranslatable):
        translation = Translation(evaluator)
        failure = z3.Not(translation.holds(condition))
        answer = solve(translation, [failure], _MOST_STEPS)
        work.proving += _STEPS_PER_CALL + answer.steps
        if answer.is_impossible:
            work.used_z3 = True
            return True
    return False
