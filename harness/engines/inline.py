"""Checking one inline claim: replay, examples, search, proof, verdict."""

import json
import time
from dataclasses import replace

import numpy as np

from harness.claims.balls import DEFAULT_WORK
from harness.claims.branches import in_the_plane
from harness.claims.claim import Claim, Point
from harness.claims.parser import parse_expression
from harness.engines.certify import Status
from harness.engines.outcome import MIN_CASES, Effort, Outcome
from harness.engines.search import grids, verdict
from harness.engines.search.hunt import VIOLATIONS, Finding, Hunt
from harness.engines.search.scatter import landmarks
from harness.engines.search.schedule import Schedule
from harness.engines.search.solving import Solved, solve_assumptions
from harness.engines.search.thin_cases import thin_cases
from harness.engines.search.zeros import exact_zeros
from harness.errors import ClaimError
from harness.verdicts import Verdict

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
    written = hunt = Hunt(Solved(claim), rng, effort.quick)
    if (solved := solve_assumptions(claim)).claim is not claim:
        hunt = Hunt(solved, rng, effort.quick)
    schedule = Schedule(hunt, effort, started)

    def found() -> Outcome | None:
        first = next((each for each in (written, hunt) if each.finding), None)
        return verdict.violation(claim, first, effort.quick) if first else None

    if replayed := _replayed(effort.replay):
        for each in (written, hunt):
            if replayed.keys() == each.claim.variables.keys():
                _try(each, replayed)
                break
    if claim.variables and not written.finding:
        _try_examples(written, with_simple_values=hunt is not written)
    if outcome := found():
        return outcome
    schedule.open()
    if not hunt.finding and effort.prove and (proved := _proved(written, hunt, effort)):
        return proved
    if not written.finding:
        schedule.complete()
    if not (written.finding or hunt.finding):
        _try_zeros(written)
    if outcome := found():
        return outcome
    fullest = hunt
    for thin in () if schedule.tried_all else thin_cases(claim):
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
        if fullest.ledger.cases < MIN_CASES <= part.ledger.cases:
            fullest = part
    suspected = verdict.suspicion(claim, written if written.suspicions else hunt, effort.quick)
    return suspected or verdict.no_violation(fullest, schedule.tried_all, effort.quick)


def _searched(claim: Claim, rng: np.random.Generator, effort: Effort) -> Hunt:
    hunt = Hunt(solve_assumptions(claim), rng, effort.quick)
    schedule = Schedule(hunt, replace(effort, budget=None), time.process_time())
    schedule.open()
    schedule.complete()
    return hunt


def _replayed(text: str | None) -> Point | None:
    """The stored witness, unless it was written for some other kind of check."""
    try:
        stored = json.loads(text or "null")
        if isinstance(stored, dict) and all(isinstance(value, str) for value in stored.values()):
            return {name: parse_expression(value) for name, value in stored.items()}
    except (ValueError, ClaimError):
        pass
    return None


def _try(hunt: Hunt, point: Point, work: int = DEFAULT_WORK) -> None:
    case = hunt.space.case(point)
    certificate = hunt.certify(case, work)
    if certificate.status in VIOLATIONS:
        hunt.finding = Finding(case, certificate)


def _try_examples(hunt: Hunt, with_simple_values: bool) -> None:
    """Simple values also reach what solving an assumption sets aside, like a zero coefficient."""
    if cases := [hunt.space.case(point) for point in hunt.claim.examples]:
        batch = hunt.space.place_exactly(cases)
        screened = hunt.test(batch, urgent=len(cases))
        hunt.note_tightest(screened)
        for row in np.flatnonzero(~batch.inside):
            hunt.is_settled(cases[row])
    if with_simple_values:
        for _ in grids.simple_values(hunt, landmarks(hunt.claim)):
            pass
    while hunt.ledger.urgent and not hunt.finding:
        doubt = hunt.ledger.urgent.popleft()
        hunt.settle(doubt, steps=DEFAULT_WORK // 30 if doubt.case in cases else None)


def _try_zeros(hunt: Hunt) -> None:
    for point in exact_zeros(hunt):
        _try(hunt, point, _ZERO_WORK)
        if hunt.finding:
            return


def _proved(written: Hunt, hunt: Hunt, effort: Effort) -> Outcome | None:
    from harness.engines.prove import Counterexample, prove

    inhabitant = None
    for each in (hunt, written):
        if (case := each.ledger.inhabitant) is not None:
            point = each.original_point(case)
            inhabitant = {name: point[name] for name in written.claim.variables}
    proof = prove(written.claim, effort, inhabitant)
    if isinstance(proof, Counterexample):
        _try(written, proof.point)
    elif proof:
        outcome = verdict.evidence(hunt, effort.quick)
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
