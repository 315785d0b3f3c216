"""Points that meet hypotheses which drawn cases do not, as Z3 finds them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import z3

from harness.language.claim import Claim, Point
from harness.rigorous.smt.models import point_of
from harness.rigorous.smt.solver import problem_of, solve
from harness.rigorous.smt.translation import Untranslatable

# What one more solution costs, beside Z3's own count.
_STEPS_PER_SOLUTION = 3000
_MOST_PER_SOLUTION = 60_000


class Solutions:
    def __init__(self, claim: Claim, steps: int) -> None:
        self._claim, self._steps = replace(claim, relations=()), steps
        self.are_all = False  # the hypotheses have no other solution

    def __iter__(self) -> Iterator[Point]:
        with suppress(Untranslatable):
            problem = problem_of(self._claim)
            translation, wanted = problem.translation, list(problem.met)
            while self._steps > 0:
                answer = solve(translation, wanted, min(self._steps, _MOST_PER_SOLUTION))
                self._steps -= answer.steps + _STEPS_PER_SOLUTION
                self.are_all = answer.is_impossible and translation.is_exact
                if (
                    answer.model is None
                    or (point := point_of(self._claim, translation, answer.model)) is None
                ):
                    return
                yield point
                constants = translation.constants.values()
                differs = [x != answer.model.eval(x, model_completion=True) for x in constants]
                wanted.append(z3.Or(*differs, translation.context))
