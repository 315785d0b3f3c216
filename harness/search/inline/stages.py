"""Checking one inline claim: replay, examples, search, proof, verdict."""

import json
import time
from dataclasses import replace

import numpy as np

from harness.errors import ClaimError
from harness.language.branches import in_the_plane
from harness.language.claim import Claim, Point
from harness.language.parser import parse_expression
from harness.language.verdicts import Verdict
from harness.rigorous.point.certify import Status
from harness.rigorous.point.work import DEFAULT_WORK
from harness.search.inline import grids
from harness.search.inline import outcomes as verdict
from harness.search.inline.equality_cases import equality_cases
from harness.search.inline.scatter import landmarks
from harness.search.inline.schedule import Schedule
from harness.search.inline.solving import Solved, solve_assumptions
from harness.search.inline.state import VIOLATIONS, Finding, SearchState
from harness.search.inline.zeros import exact_zeros
from harness.search.outcome import MIN_CASES, Effort, Outcome

# Algebra settles a tie at an exact zero within a few milliseconds, or not at all.
_ZERO_WORK = 10_000


def check_claim(claim: Claim, effort: Effort) -> Outcome:
    """The verdict on an expanded claim."""
    with np.errstate(all="ignore"):
        outcome = _check(claim, effort)
        # Both readings agree wherever the real one is defined, and that one is easier to prove.
        if outcome.verdict is Verdict.ILL_POSED and (lifted := in_the_plane(claim)) != claim:
            return _check(lifted, effort)
        return outcome


def _check(claim: Claim, effort: Effort) -> Outcome:
    started = time.process_time()
    rng = np.random.default_rng(effort.seed)
    # Given points and proposals are points of the claim as it was written.
    written = state = SearchState(Solved(claim), rng, effort.quick)
    if (solved := solve_assumptions(claim)).claim is not claim:
        state = SearchState(solved, rng, effort.quick)
    schedule = Schedule(state, effort, started)

    def found() -> Outcome | None:
        first = next((each for each in (written, state) if each.finding), None)
        return verdict.violation(claim, first, effort.quick) if first else None

    if replayed := _replayed(effort.replay):
        for each in (written, state):
            if replayed.keys() == each.claim.variables.keys():
                _try(each, replayed)
                break
    if claim.variables and not written.finding:
        _try_examples(written, with_simple_values=state is not written)
    if outcome := found():
        return outcome
    schedule.open()
    if not state.finding and effort.prove and (proved := _proved(written, state, effort)):
        return proved
    if not written.finding:
        schedule.complete()
    if not (written.finding or state.finding):
        _try_zeros(written)
    if outcome := found():
        return outcome
    fullest = state
    for thin in () if schedule.tried_all else equality_cases(claim):
        part = _searched(thin, rng, effort)
        if part.finding and part.finding.certificate.status is Status.VIOLATED:
            return verdict.violation(claim, part, effort.quick)
        if part.finding:
            # What has no value there may be guarded in the claim as it was written.
            point = part.original_point(part.finding.case)
            _try(written, {name: point[name] for name in claim.variables})
        if written.finding:
            return verdict.violation(claim, written, effort.quick)
        if suspected := verdict.suspicion(claim, part, effort.quick):
            return suspected
        if fullest.counts.cases < MIN_CASES <= part.counts.cases:
            fullest = part
    suspected = verdict.suspicion(claim, written if written.suspicions else state, effort.quick)
    return suspected or verdict.no_violation(fullest, schedule.tried_all, effort.quick)


def _searched(claim: Claim, rng: np.random.Generator, effort: Effort) -> SearchState:
    state = SearchState(solve_assumptions(claim), rng, effort.quick)
    schedule = Schedule(state, replace(effort, budget=None), time.process_time())
    schedule.open()
    schedule.complete()
    return state


def _replayed(text: str | None) -> Point | None:
    """The stored witness, unless it was written for some other kind of check."""
    try:
        stored = json.loads(text or "null")
        if isinstance(stored, dict) and all(isinstance(value, str) for value in stored.values()):
            return {name: parse_expression(value) for name, value in stored.items()}
    except (ValueError, ClaimError):
        pass
    return None


def _try(state: SearchState, point: Point, work: int = DEFAULT_WORK) -> None:
    case = state.space.case(point)
    certificate = state.certify(case, work)
    if certificate.status in VIOLATIONS:
        state.finding = Finding(case, certificate)


def _try_examples(state: SearchState, with_simple_values: bool) -> None:
    """Simple values also reach what solving an assumption sets aside, like a zero coefficient."""
    if cases := [state.space.case(point) for point in state.claim.examples]:
        batch = state.space.place_exactly(cases)
        screened = state.test(batch, urgent=len(cases))
        state.note_tightest(screened)
        for row in np.flatnonzero(~batch.inside):
            state.is_settled(cases[row])
    if with_simple_values:
        for _ in grids.simple_values(state, landmarks(state.claim)):
            pass
    while state.counts.urgent and not state.finding:
        doubt = state.counts.urgent.popleft()
        state.settle(doubt, steps=DEFAULT_WORK // 30 if doubt.case in cases else None)


def _try_zeros(state: SearchState) -> None:
    for point in exact_zeros(state):
        _try(state, point, _ZERO_WORK)
        if state.finding:
            return


def _proved(written: SearchState, state: SearchState, effort: Effort) -> Outcome | None:
    from harness.rigorous.prover.points import Counterexample
    from harness.rigorous.prover.proving import prove

    inhabitant = None
    for each in (state, written):
        if (case := each.counts.inhabitant) is not None:
            point = each.original_point(case)
            inhabitant = {name: point[name] for name in written.claim.variables}
    proof = prove(written.claim, effort, inhabitant)
    if isinstance(proof, Counterexample):
        _try(written, proof.point)
    elif proof:
        outcome = verdict.evidence(state, effort.quick)
        cases = max(outcome.cases, proof.cases)
        return replace(
            outcome,
            verdict=Verdict.PROVED,
            method=proof.method,
            cases=cases,
            skipped={},
            reached={},
        )
    return None
