"""Asking Z3, with its effort counted."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import z3

from harness.language.claim import Claim
from harness.language.instances import by_entries
from harness.language.totality import is_total
from harness.language.tree import Condition, all_of, negate
from harness.language.types import Sort
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.work import STEPS_PER_SECOND
from harness.rigorous.prover.algebra.complexes import over_the_reals
from harness.rigorous.prover.budget import Stuck
from harness.rigorous.smt.translation import Formula, Translation

# At its fastest Z3 counts about this many of its own units in the time of one of our steps.
UNITS_PER_STEP = 25
# It counts nothing within one operation on vast numbers, so a clock stops what takes far longer
# than its count allows.
_SLOWEST, _LEAST_MILLISECONDS = 4, 120
_CONSTANT_WORK = 50_000


@dataclass(frozen=True)
class Answer:
    is_impossible: bool = False
    model: Any = None
    steps: int = 0


def solve(translation: Translation, formulas: Sequence[Formula], steps: int) -> Answer:
    context = translation.context
    is_polynomial = translation.is_polynomial
    solver = z3.Tactic("qfnra-nlsat", context).solver() if is_polynomial else z3.Solver(ctx=context)
    milliseconds = max(_SLOWEST * steps * 1000 // STEPS_PER_SECOND, _LEAST_MILLISECONDS)
    solver.set(rlimit=max(steps, 1) * UNITS_PER_STEP, timeout=milliseconds)
    solver.add(*translation.facts, *formulas)
    before = _counted(solver)
    with suppress(z3.Z3Exception):
        if (result := solver.check()) != z3.unknown:
            spent = (_counted(solver) - before) // UNITS_PER_STEP
            return Answer(result == z3.unsat, solver.model() if result == z3.sat else None, spent)
    return Answer(steps=_SLOWEST * steps)


def _counted(solver: Any) -> int:
    return int(dict(iter(solver.statistics())).get("rlimit count", 0))


class Problem:
    """A claim in Z3's terms. Raises Untranslatable."""

    def __init__(self, claim: Claim) -> None:
        self.translation = translation = Translation(BallEvaluator({}, _CONSTANT_WORK))
        hypotheses: list[Condition] = []
        for name, domain in claim.variables.items():
            translation.declare(name, domain)
            hypotheses += domain.bounds(claim.variable(name)) if domain.sort is Sort.NUMBER else []
        hypotheses += claim.assumptions
        self.met = [translation.holds(hypothesis) for hypothesis in hypotheses]
        # Each is a way to fail. The first is that a hypothesis is reached and is undefined.
        self.failures: list[list[Formula]] = []
        if not all(map(is_total, hypotheses)):
            excluded = translation.holds(negate(all_of(hypotheses)))
            self.failures.append([z3.Not(excluded), z3.Not(z3.And(self.met))])
        self.failures += ([*self.met, z3.Not(translation.holds(r))] for r in claim.relations)


def problem_of(claim: Claim) -> Problem:
    """Short vectors become their entries, and complex numbers their parts."""
    claim = by_entries(claim)
    if claim.is_plain and any(node.mentions_complex for node in claim.nodes):
        with suppress(Stuck):
            claim = over_the_reals(claim)
    return Problem(claim)
