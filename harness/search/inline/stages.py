"""Checking one inline claim, in stages. The first strong verdict ends the check."""

import time
from dataclasses import replace

import numpy as np

from harness.language.claim import Claim, Point
from harness.language.domains import Domain
from harness.language.printer import show_point
from harness.language.tree import PythonCall, walk
from harness.language.verdicts import Verdict
from harness.rigorous.point.certify import Status, certify
from harness.rigorous.point.work import DEFAULT_WORK, STEPS_PER_SECOND
from harness.rigorous.verdict import Ruling, on_proof, read_point
from harness.search.inline import grids, outcomes
from harness.search.inline.equality_cases import equality_cases
from harness.search.inline.scatter import landmarks
from harness.search.inline.schedule import Schedule
from harness.search.inline.solving import Solved, solve_assumptions
from harness.search.inline.state import SearchState
from harness.search.inline.witnesses import replayed, written
from harness.search.inline.zeros import exact_zeros
from harness.search.outcome import MIN_CASES, Effort, Outcome

# Algebra settles an equality at an exact zero within a few milliseconds, or not at all.
_ZERO_WORK = 10_000
# For an example that floats have counted, though its sides agree only within rounding.
_TIE_WORK = DEFAULT_WORK // 30
# The prover gets this share of a second, or of the budget if that is longer, up to a limit.
_PROOF_SHARE, _LONGEST_BUDGET = 0.2, 25


def check_claim(claim: Claim, effort: Effort) -> Outcome:
    """The verdict on an expanded claim."""
    claim = with_python(claim)
    with np.errstate(all="ignore"):
        check = _Check(claim, effort)
        for stage in (
            check.try_stored_witness,
            check.try_examples,
            check.try_simple_values,
            check.schedule.open,
            check.try_proof,
            check.schedule.complete,
            check.try_exact_zeros,
            check.try_equality_cases,
        ):
            stage()
            if outcome := check.decided():
                return outcome
        return check.undecided()


def with_python(claim: Claim) -> Claim:
    """The API is slow to load, so only a claim that calls the project's Python is linked to it."""
    nodes = (*claim.nodes, *(value for point in claim.examples for value in point.values()))
    if not any(isinstance(part, PythonCall) for node in nodes for part in walk(node)):
        return claim
    from harness.api.external import linked

    return claim.map(linked)


def _has_values(point: Point) -> bool:
    return certify(Claim(dict.fromkeys(point, Domain("complex")), (), ()), point).admissible


class _Check:
    def __init__(self, claim: Claim, effort: Effort) -> None:
        started = time.process_time()
        self._claim, self._effort = claim, effort
        self._rng = np.random.default_rng(effort.seed)
        # Given points are tried on the claim as written, and the rest with its equalities solved.
        self._given = self._main = self._state(Solved(claim))
        if (solved := solve_assumptions(claim)).claim is not claim:
            self._main = self._state(solved)
        self._parts: list[SearchState] = []
        self._ruling: Ruling | None = None
        self._open_example: str | None = None
        self._excluded_example: str | None = None
        self.schedule = Schedule(self._main, effort, started)

    def try_stored_witness(self) -> None:
        point = replayed(self._effort.replay)
        if point and point.keys() == self._claim.variables.keys():
            self._given.try_point(point)

    def try_examples(self) -> None:
        for point in self._claim.examples if self._claim.variables else ():
            state = self._given
            screened = state.test(state.space.place_exactly([state.space.case(point)]))
            state.note_tightest(screened)
            if state.finding or screened.holds.any():
                continue
            is_counted = bool(screened.counted.any())
            found = state.try_point(point, _TIE_WORK if is_counted else DEFAULT_WORK)
            values = show_point(written(point))
            if found.status is Status.UNDECIDED and not (is_counted or found.admissible):
                # A hypothesis may hold exactly, beyond what balls can show. Then the rest must.
                rest = certify(replace(self._claim, assumptions=()), point)
                is_counted = rest.status in (Status.HOLDS, Status.AGREES)
            if (found.status is Status.UNDECIDED and not is_counted) or not _has_values(point):
                self._open_example = f"The example {values} could not be evaluated: {found.reason}."
            elif found.status is Status.EXCLUDED:
                self._excluded_example = f"The example {values} tests nothing: {found.reason}."

    def try_simple_values(self) -> None:
        """They reach what solving an assumption sets aside, such as a coefficient of zero."""
        state = self._given
        if state is not self._main:
            for _ in grids.simple_values(state, landmarks(state.claim)):
                pass
            while state.counts.urgent and not state.finding:
                state.settle(state.counts.urgent.popleft())

    def try_proof(self) -> None:
        if not self._effort.prove:
            return
        from harness.search.hints import HINTS

        proposals: list[Point] = []
        for state in (self._given, self._main):
            cases = (state.counts.inhabitant, state.tightest and state.tightest[2])
            proposals += (state.original_point(case) for case in cases if case)
        steps = (
            min(max(self._effort.budget or 1, 1), _LONGEST_BUDGET) * _PROOF_SHARE * STEPS_PER_SECOND
        )
        self._ruling = on_proof(self._claim, HINTS, int(steps), proposals)

    def try_exact_zeros(self) -> None:
        for point in exact_zeros(self._given):
            if self._given.try_point(point, _ZERO_WORK).status.is_failure:
                return

    def try_equality_cases(self) -> None:
        for claim in () if self.schedule.tried_all else equality_cases(self._claim):
            self._parts.append(part := self._state(solve_assumptions(claim)))
            schedule = Schedule(part, replace(self._effort, budget=None), time.process_time())
            schedule.open()
            schedule.complete()
            if part.finding or part.suspicions:
                return

    def decided(self) -> Outcome | None:
        quick, ruling = self._effort.quick, self._ruling
        if ruling and ruling.witness is not None:
            # Tried again, it is simplified and plotted like any other.
            self._given.try_point(read_point(ruling.witness))
        for state in (self._given, self._main, *self._parts):
            if state.finding:
                return outcomes.violation(state, quick)
        if ruling is None:
            return None
        outcome = outcomes.evidence(self._main, quick).ruled(ruling)
        return replace(outcome, detail=outcome.detail or self._excluded_example)

    def undecided(self) -> Outcome:
        quick = self._effort.quick
        for state in (*self._parts, self._given, self._main):
            if suspected := outcomes.suspicion(state, quick):
                return suspected
        enough = (state for state in (self._main, *self._parts) if state.counts.cases >= MIN_CASES)
        outcome = outcomes.no_violation(next(enough, self._main), self.schedule.tried_all, quick)
        if outcome.verdict.is_green and self._open_example:
            remedy = "Give another, or remove it."
            return replace(
                outcome, verdict=Verdict.INCONCLUSIVE, detail=f"{self._open_example} {remedy}"
            )
        return replace(outcome, detail=outcome.detail or self._excluded_example)

    def _state(self, solved: Solved) -> SearchState:
        return SearchState(self._claim, solved, self._rng, self._effort.quick)
