"""Checking one inline claim, in stages. The first strong verdict ends the check."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from harness.errors import ClaimError
from harness.language.claim import Claim, Point
from harness.language.domains import Domain
from harness.language.parts import parts_of
from harness.language.printer import show_point
from harness.language.tree import PythonCall, walk
from harness.language.types import Sort
from harness.language.verdicts import Verdict
from harness.rigorous.point.certify import Certificate, Status, certify
from harness.rigorous.point.work import DEFAULT_WORK, STEPS_PER_SECOND
from harness.rigorous.verdict import Ruling, on_proof, on_witness, read_point
from harness.search.common.slices import unplotted
from harness.search.inline import outcomes
from harness.search.inline.common_factors import sharing_factors
from harness.search.inline.depth import with_depth
from harness.search.inline.part_search import PartSearch, try_simple_values
from harness.search.inline.solving import Solved, solve_assumptions
from harness.search.inline.state import SearchState
from harness.search.inline.sweep_plan import bounds_a_count
from harness.search.inline.witnesses import replayed, written
from harness.search.outcome import Effort, Outcome

# For an example that floats have counted, though its sides agree only within rounding.
_TIE_WORK = DEFAULT_WORK // 30
_AGAIN = 10
# The prover knows little of the count of primes and its kin, and proves that little quickly.
_FOR_COUNTS = 0.05
# The prover gets this share of a second, or of the budget if that is longer, up to a limit.
_PROOF_SHARE, _LONGEST_BUDGET = 0.2, 25
# So many parts of a claim get the whole default effort each. More must share it.
_FULL_PARTS = 2
_IDLE = "No case met one of its premises or ranges, so that part may hold for want of any."


def check_claim(claim: Claim, effort: Effort) -> Outcome:
    """The verdict on an expanded claim."""
    claim = with_python(claim)
    with np.errstate(all="ignore"):
        check = _Check(claim, effort)
        for stage in check.stages():
            stage()
            if outcome := check.decided():
                return outcome
        return check.undecided()


def at_simple_values(claim: Claim) -> dict[str, str] | None:
    """A witness among the simplest cases of a claim about numbers, if there is one."""
    if not claim.variables:
        return {} if certify(claim, {}, work=_TIE_WORK).status.is_failure else None
    with np.errstate(all="ignore"):
        for solved in (False, True):
            start = solve_assumptions(claim) if solved else Solved(claim)
            if not start.claim.variables or (solved and start.claim is claim):
                break
            try_simple_values(state := SearchState(claim, start, np.random.default_rng(0), True))
            if state.finding:
                return state.finding.ruling.witness
    return None


def with_python(claim: Claim) -> Claim:
    """The API is slow to load, so only a claim that calls the project's Python is linked to it."""
    nodes = (*claim.nodes, *(value for point in claim.examples for value in point.values()))
    if not any(isinstance(part, PythonCall) for node in nodes for part in walk(node)):
        return claim
    from harness.api.external import linked

    return claim.map(linked)


def _is_numbers(point: Point) -> bool:
    return all(value.sort is Sort.NUMBER for value in point.values())


def _has_values(point: Point) -> bool:
    numbers = {name: value for name, value in point.items() if value.sort is Sort.NUMBER}
    return certify(Claim(dict.fromkeys(numbers, Domain("complex")), (), ()), numbers).admissible


class _Check:
    def __init__(self, claim: Claim, effort: Effort) -> None:
        self._claim, self._effort = claim, effort
        started, rng = time.process_time(), np.random.default_rng(effort.seed)
        parts = parts_of(claim)
        shared = replace(effort, budget=effort.budget and effort.budget / len(parts))
        share = min(_FULL_PARTS / len(parts), 1) * effort.share
        self._parts = [PartSearch(claim, part, shared, rng, started, share) for part in parts]
        # Given points are tried on the claim as written, and the rest with its equalities solved.
        self._given = (
            SearchState(claim, Solved(claim), rng, effort.quick) if claim.is_scalar else None
        )
        self._ruling: Ruling | None = None
        self._open_case: str | None = None
        self._excluded_example: str | None = None

    def stages(self) -> Iterator[Callable[[], None]]:
        yield from (self._try_stored_witness, self._try_examples, self._try_simple_values)
        yield from (part.open for part in self._parts)
        yield from (self._try_common_factors, self._try_proof)
        yield from (part.complete for part in self._parts)
        yield from (part.try_narrow_places for part in self._parts)
        for part in self._parts:
            yield from (part.make_up_cases, part.try_exact_zeros, part.try_equality_cases)
            if part is not self._parts[-1] and not part.outcome(quick=True).verdict.is_green:
                return

    @property
    def _states(self) -> list[SearchState]:
        given = [self._given] if self._given else []
        return [*given, *(state for part in self._parts for state in part.every_state)]

    def _try_point(self, point: Point, steps: int = DEFAULT_WORK) -> Certificate:
        if self._given and point.keys() == self._claim.variables.keys() and _is_numbers(point):
            return self._given.try_point(point, steps)
        ruling, found = on_witness(self._claim, written(point), steps)
        self._ruling = self._ruling or ruling
        return found

    def _try_stored_witness(self) -> None:
        point = replayed(self._effort.replay)
        if point and point.keys() >= self._claim.variables.keys():
            # A long search may have certified it with more work than is usual.
            found = self._try_point(
                point, DEFAULT_WORK * (_AGAIN if self._effort.was_refuted else 1)
            )
            if self._effort.was_refuted and found.status is Status.UNDECIDED:
                self._open_case = (
                    f"An earlier run refuted it at {show_point(written(point))}, where now "
                    f"{found.reason}. Run it as before, or repair the claim."
                )

    def _try_common_factors(self) -> None:
        if self._given and not self._effort.quick:
            for point in sharing_factors(self._claim):
                if self._given.try_point(point, _TIE_WORK).status.is_failure:
                    return

    def _try_examples(self) -> None:
        for point in self._claim.examples if self._claim.variables else ():
            is_counted = False
            if (state := self._given) and _is_numbers(point):
                screened = state.test(state.space.place_exactly([state.space.case(point)]))
                state.note_tightest(screened)
                if state.finding or screened.holds.any():
                    continue
                is_counted = bool(screened.counted.any())
            found = self._try_point(point, _TIE_WORK if is_counted else DEFAULT_WORK)
            values = show_point(written(point))
            if found.status is Status.UNDECIDED and not (is_counted or found.admissible):
                # A hypothesis may hold exactly, beyond what balls can show. Then the rest must.
                rest = certify(replace(self._claim, assumptions=()), point)
                is_counted = rest.status in (Status.HOLDS, Status.AGREES)
            if (found.status is Status.UNDECIDED and not is_counted) or not _has_values(point):
                self._open_case = (
                    f"The example {values} could not be evaluated: {found.reason}. "
                    "Give another, or remove it."
                )
            elif found.status is Status.EXCLUDED:
                self._excluded_example = f"The example {values} tests nothing: {found.reason}."

    def _try_simple_values(self) -> None:
        if self._given and solve_assumptions(self._claim).claim is not self._claim:
            try_simple_values(self._given)

    def _try_proof(self) -> None:
        if not self._effort.prove:
            return
        from harness.search.hints import HINTS

        proposals: list[Point] = []
        for state in self._states:
            cases = (state.counts.inhabitant, state.tightest and state.tightest[2])
            proposals += (state.original_point(case) for case in cases if case is not None)
        seconds = min(max(self._effort.budget or 0, self._effort.share), _LONGEST_BUDGET)
        steps = seconds * _PROOF_SHARE * STEPS_PER_SECOND
        steps *= _FOR_COUNTS if bounds_a_count(self._claim) else 1
        with suppress(ClaimError):  # a proposed witness may pass a limit of the language
            self._ruling = on_proof(self._claim, HINTS, int(steps), proposals, written)

    def decided(self) -> Outcome | None:
        quick, ruling = self._effort.quick, self._ruling
        if ruling and ruling.witness is not None and self._given:
            # Tried again, it is simplified and plotted like any other.
            self._given.try_point(read_point(ruling.witness))
        for state in self._states:
            if state.finding:
                return outcomes.violation(state, self._effort)
        if ruling is None:
            return None
        searched = [state for part in self._parts for state in part.states]
        outcome = Outcome(
            verdict=Verdict.TESTED, method="", cases=sum(s.counts.cases for s in searched)
        )
        if len(searched) == 1:
            outcome = outcomes.evidence(searched[0], quick)
        replay = None if ruling.witness is None else json.dumps(ruling.witness)
        outcome = outcome.ruled(ruling)
        if ruling.witness:
            outcome = replace(outcome, plot=unplotted("floats cannot follow this witness"))
        is_idle = any(not any(state.counts.cases for state in part.states) for part in self._parts)
        is_split = [part.claim for part in self._parts] != [self._claim]
        note = _IDLE if ruling.verdict.is_green and is_idle and is_split else None
        return replace(
            outcome, detail=outcome.detail or self._excluded_example or note, replay=replay
        )

    def undecided(self) -> Outcome:
        quick = self._effort.quick
        for state in reversed(self._states):
            if suspected := outcomes.suspicion(state, quick):
                return suspected
        found = [part.outcome(quick) for part in self._parts]
        outcome = min(found, key=lambda each: (each.verdict.strength, each.cases))
        if outcome.verdict.is_green and self._open_case:
            return replace(outcome, verdict=Verdict.INCONCLUSIVE, detail=self._open_case)
        if outcome.verdict.is_green:
            outcome = with_depth(outcome, [part.states for part in self._parts])
        return replace(outcome, detail=outcome.detail or self._excluded_example)
