"""From the state of a search to an outcome."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from harness.language.claim import Claim
from harness.language.printer import show
from harness.language.tree import Binder, walk
from harness.language.verdicts import Verdict
from harness.rigorous.point.work import OUT_OF_WORK
from harness.rigorous.verdict import on_witness
from harness.search.common.shrinking import Coordinates, simplify
from harness.search.inline.counts import NOT_FINITE, UNCONFIRMED, UNSETTLED, UNSURE, VAGUE
from harness.search.inline.depth import span_text
from harness.search.inline.failing_range import failing_range
from harness.search.inline.margins import Sides
from harness.search.inline.plots import failure_plot, tightest_plot, unsolved
from harness.search.inline.state import Finding, SearchState
from harness.search.inline.sweeps import box_range, box_volume
from harness.search.inline.witnesses import shortened
from harness.search.outcome import MIN_CASES, NOT_MET, Effort, Outcome

# The steps that balls may spend on simplifying a witness.
_SIMPLIFYING = 150_000
# Quadrature misleads at a few extreme cases. More violations than this share are no longer green.
_TOLERATED = 0.05

_REMEDIES = {
    NOT_MET: "Check that the hypotheses can hold together, then move them into the domains or "
    "give a point that meets them under 'examples'.",
    UNSURE: "The hypotheses hold only within rounding, if at all. Check that they can hold, and "
    "write a variable that they fix with 'let'.",
    NOT_FINITE: "Bound the variables where values overflow.",
    VAGUE: "Rewrite the terms that cancel, or give a larger --budget so that balls decide more.",
    UNCONFIRMED: "Floats saw a violation that neither balls nor a second route could confirm.",
}
# For a claim that has a construct of the kind.
_FURTHER_REMEDIES = {
    (NOT_FINITE, "Integral"): "Check that each integral converges.",
    (NOT_FINITE, "Sum"): "Check that each sum has a value.",
    (NOT_FINITE, "Product"): "Check that each product has a value.",
    (NOT_FINITE, "Limit"): "Check that each limit exists.",
    (NOT_FINITE, "Recursion"): "Check that each recursion ends.",
    (UNSETTLED, "Quantifier"): "Bound the variable of each quantifier, in its index or early in "
    "its formula.",
    (UNSETTLED, "Recursion"): "Check that each recursion ends.",
    (UNCONFIRMED, "Integral"): "Split each integral at its peaks and kinks.",
}
_NO_SHAPE = (
    "No value that was tried meets the hypotheses. Give one under 'examples', or write what they "
    "fix with 'define'."
)
_FEW_VALUES = (
    "The variables take too few distinct values. Widen a domain, or give a larger --budget."
)


def violation(state: SearchState, effort: Effort) -> Outcome:
    assert state.finding
    finding, where, searched = state.finding, None, state
    if not effort.quick:
        finding = _simplest(state, finding)
        where, least = failing_range(state, finding.ruling, effort.share)
        if least and least.finding:
            state, finding = least, least.finding
    ruling = finding.ruling
    if (
        ruling.witness
        and not effort.quick
        and (short := shortened(ruling.witness)) != ruling.witness
    ):
        ruling = on_witness(state.written, short, _SIMPLIFYING)[0] or ruling
    case, found = finding.case, finding.certificate
    outcome = replace(_witnessed(searched, state.witness(case)), range=where).ruled(ruling)
    if effort.quick:
        return outcome
    return replace(outcome, plot=failure_plot(state, found.culprit, case, ruling.witness or {}))


def suspicion(state: SearchState, quick: bool) -> Outcome | None:
    if not state.suspicions:
        return None
    first = state.suspicions[0]
    margin = first.margin
    seen, sides = "Floats see a violation", None
    if isinstance(margin, Sides):
        sides = f"{margin.left.value.item():.15g}", f"{margin.right.value.item():.15g}"
        seen = (
            f"Floats put the violation at {margin.gap.item():.3g}, with an estimated error of "
            f"{margin.noise.item():.1g}"
        )
    witness = state.witness(first.case)
    return replace(
        _witnessed(state, witness),
        relation=show(state.written.as_written(unsolved(state, first.relation))),
        plot=None if quick else failure_plot(state, first.relation, first.case, witness),
        verdict=Verdict.SUSPECT,
        detail=f"{seen}, but balls cannot confirm it: {first.obstacle}.",
        sides=sides,
    )


def no_violation(state: SearchState, listed: bool, quick: bool) -> Outcome:
    outcome = evidence(state, quick)
    cases, skipped = outcome.cases, outcome.skipped
    if state.open_case:
        detail = f"{state.open_case} It may fail there. {_remedy(state.written, UNSETTLED)}"
        return replace(outcome, verdict=Verdict.INCONCLUSIVE, detail=detail)
    if listed and cases and skipped.keys() <= {NOT_MET} and not state.has_open_violation:
        return replace(outcome, method="every case of a finite domain")
    if cases < MIN_CASES and not state.has_open_violation:
        if cases and state.listed_by:
            return replace(outcome, method=state.listed_by, skipped={}, reached={})
        if state.counts.has_every_root:
            return replace(outcome, method="every solution that was found", skipped={})
        if cases and state.box and box_volume(state) >= MIN_CASES:
            return replace(
                outcome, method="every solution in a box", skipped={}, reached=_box(state)
            )
    # If balls dismissed every violation that they were shown, it is floats that are at fault.
    unconfirmed = skipped.get(UNCONFIRMED, 0) if state.has_open_violation else 0
    if cases >= MIN_CASES and unconfirmed <= _TOLERATED * cases:
        return replace(outcome, detail=_remedy(state.written, UNCONFIRMED) if unconfirmed else None)
    counts = "".join(f"; {reason}: {count:,}" for reason, count in skipped.items())
    others = [reason for reason in skipped if reason != NOT_MET or not listed] or list(skipped)
    reason = UNCONFIRMED if unconfirmed else max(others, key=skipped.__getitem__, default=None)
    remedy = _remedy(state.written, reason) if reason else _FEW_VALUES
    if not cases and not skipped:
        remedy = "No case was found. Check that the domains and the hypotheses can hold together."
    obstacle = f" In balls, {state.obstacle}." if state.obstacle else ""
    if OUT_OF_WORK in obstacle and "--budget" not in remedy:
        remedy += " A --budget allows more work."
    return replace(
        outcome,
        verdict=Verdict.INCONCLUSIVE,
        detail=f"Cases that count: {cases:,}{counts}.{obstacle} {remedy}",
    )


def _remedy(claim: Claim, reason: str) -> str:
    parts = [part for node in claim.nodes for part in walk(node)]
    kinds = {part.kind if isinstance(part, Binder) else type(part).__name__ for part in parts}
    further = (text for (why, x), text in _FURTHER_REMEDIES.items() if why == reason and x in kinds)
    return " ".join(filter(None, [_REMEDIES.get(reason), *further]))


def together(found: Sequence[Outcome], tried: Mapping[str, str], simple: int) -> Outcome:
    """The outcome for some vectors, sets or functions, from that for each size or family.

    `simple` counts the simple values that met the hypotheses before any was solved.
    """
    cases = max(sum(outcome.cases for outcome in found), simple)
    skipped = sum((Counter(outcome.skipped) for outcome in found), Counter[str]())
    lacking = [
        o for o in found if not o.verdict.is_green and (o.cases or o.skipped.keys() - {NOT_MET})
    ]
    outcome = Outcome(
        verdict=Verdict.TESTED,
        method="float search",
        cases=cases,
        skipped=dict(skipped),
        reached=dict(tried),
    )
    if cases >= MIN_CASES:
        return outcome
    if cases and not lacking:
        return replace(outcome, method="every solution found among the shapes tried")
    detail = lacking[-1].detail if lacking else _NO_SHAPE
    return replace(outcome, verdict=Verdict.INCONCLUSIVE, detail=detail)


def evidence(state: SearchState, quick: bool) -> Outcome:
    """What the search tried, as a `tested` outcome."""
    return Outcome(
        verdict=Verdict.TESTED,
        method="float search",
        cases=state.counts.cases,
        skipped={reason: count for reason, count in state.counts.skipped.items() if count > 0},
        reached=_reached(state),
        plot=None if quick else tightest_plot(state),
    )


def _witnessed(state: SearchState, witness: dict[str, str]) -> Outcome:
    return replace(evidence(state, quick=True), witness=witness, replay=json.dumps(witness))


def _simplest(state: SearchState, finding: Finding) -> Finding:
    """Floats have simplified what they can see. This tries the cases that they leave open."""
    limit = state.work + _SIMPLIFYING
    steps = 4 * finding.certificate.work + 2000

    def first_failing(cases: Sequence[Coordinates]) -> Coordinates | None:
        screened = state.screen(state.space.place_exactly(cases))
        # Floats cannot tell whether a case beyond their reach is inside the domain.
        worth_trying = ~screened.batch.inside
        worth_trying[screened.kept] = ~screened.holds
        for row in map(int, np.flatnonzero(worth_trying)):
            if state.work > limit:
                break
            if state.certify(cases[row], steps).status is finding.certificate.status:
                return cases[row]
        return None

    case = simplify(finding.case, first_failing)
    if case == finding.case:
        return finding
    simpler, _ = state.judge(case, state.certify(case, steps))
    return simpler if simpler and simpler.ruling.verdict is finding.ruling.verdict else finding


def _reached(state: SearchState) -> dict[str, str]:
    ranges: dict[str, list[str]] = {}
    for index, (low, high) in state.counts.extent.items():
        if low <= high:
            ranges.setdefault(state.space.axes[index].name, []).append(span_text(low, high))
    reached = {
        name: spans[0] if len(spans) == 1 else "real part {}, imaginary part {}".format(*spans)
        for name, spans in ranges.items()
        if name not in state.solved.added
    }
    for name, span in _box(state).items() if state.box and not state.swept else ():
        reached[name] = f"{reached[name]}; {span}" if name in reached else span
    return reached


def _box(state: SearchState) -> dict[str, str]:
    axes = enumerate(state.space.axes)
    spans = {x.name: box_range(state, i) for i, x in axes if x.name not in state.solved.added}
    return spans | dict.fromkeys(state.solved.values, "whatever solves the hypotheses")
