"""Proving a quantified condition in which every other variable has a value."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import z3
from flint import fmpq

from harness.language.analysis import is_algebraic
from harness.language.claim import Claim
from harness.language.parts import parts_of
from harness.language.structures import Span
from harness.language.tree import Condition, Logic, Quantifier, map_children, number, substitute
from harness.rigorous.point.values import to_fraction
from harness.rigorous.point.work import Work
from harness.rigorous.prover.hints import NO_HINTS
from harness.rigorous.prover.proving import prove
from harness.rigorous.smt.solver import Answer, solve
from harness.rigorous.smt.translation import Translation, Untranslatable

if TYPE_CHECKING:
    from harness.rigorous.point.evaluator import BallEvaluator

# Such conditions are met case after case, and those that can be proved are mostly easy.
_SOLVER_STEPS, _PROVER_STEPS, _MOST_TERMS = 30_000, 8000, 400
_STEPS_PER_CALL, _STEPS_PER_TERM = 6000, 200


def is_true(condition: Condition, evaluator: BallEvaluator) -> bool:
    """False means only that no proof was found."""
    if not _may_go_on(evaluator.work):
        return False
    if not is_algebraic(condition) and _by_prover(condition, evaluator):
        return True
    return _is_impossible(_stronger(condition), False, evaluator)


def is_not_true(condition: Condition, evaluator: BallEvaluator) -> bool:
    """That it is false or undefined."""
    return _may_go_on(evaluator.work) and _is_impossible(condition, True, evaluator)


def _may_go_on(work: Work) -> bool:
    return work.proving <= max(work.limit // 2, _SOLVER_STEPS)


def _stronger(condition: Condition) -> Condition:
    """Z3 has no rationals, but what holds for all reals holds for them."""
    match condition:
        case Quantifier("ForAll", body, variable, Span("rational")):
            return Quantifier("ForAll", _stronger(body), variable, Span("real"))
        case Quantifier(body=body):
            return replace(condition, body=_stronger(body))
    return map_children(condition, _stronger) if isinstance(condition, Logic) else condition


def _by_prover(condition: Condition, evaluator: BallEvaluator) -> bool:
    values = {name: evaluator.env[name] for name in condition.free}
    exact = {n: number(to_fraction(x)) for n, x in values.items() if isinstance(x, fmpq)}
    if len(exact) < len(values):
        return False
    for part in parts_of(Claim({}, (), (substitute(condition, exact),)), for_proof=True):
        if not part.is_plain:
            return False
        evaluator.work.proving += _PROVER_STEPS
        if not prove(part, NO_HINTS, _PROVER_STEPS):
            return False
    return True


def _is_impossible(condition: Condition, is_held: bool, evaluator: BallEvaluator) -> bool:
    """That it is true, or without `is_held` that it is anything else."""
    translation, answer = Translation(evaluator, _MOST_TERMS), Answer()
    with suppress(Untranslatable):
        formula = translation.holds(condition)
        answer = solve(translation, [formula if is_held else z3.Not(formula)], _SOLVER_STEPS)
    evaluator.work.proving += _STEPS_PER_CALL + _STEPS_PER_TERM * translation.size + answer.steps
    evaluator.work.used_z3 |= answer.is_impossible
    return answer.is_impossible
