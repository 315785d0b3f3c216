"""From a search to a verdict."""

import traceback
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from harness.api.judging import described, judge_case, judge_domain, witness_of
from harness.api.loading import BodyError, load
from harness.api.running import Certified, Subject
from harness.catalogue.model import PythonCheck
from harness.errors import ClaimError
from harness.language.printer import show_point
from harness.language.tree import Definition, Expr
from harness.language.verdicts import Verdict
from harness.rigorous.point.certify import Status
from harness.search.common.slices import unplotted
from harness.search.outcome import NOT_MET, Effort, Outcome
from harness.search.python import counts as reasons
from harness.search.python import witnesses
from harness.search.python.constants import Constants
from harness.search.python.plots import failure_plot
from harness.search.python.search import Found, Search
from harness.search.python.sources import NeedsHypothesis

_REMEDIES = {
    NOT_MET: "Build the hypotheses into the draws, in place of case.assume.",
    reasons.UNDECIDED: "The error is too large, or a side has no value in Arb. Bound the draws, or "
    "refine the model.",
    reasons.LATE: "Bound the draws, or follow the limit further.",
    reasons.VACUOUS: "Draw cases that meet the premises.",
}


def check_python(
    check: PythonCheck,
    effort: Effort,
    *,
    bodies: Mapping[Definition, Expr] | None = None,
    function: Callable[..., Any] | None = None,
    dropped: str | None = None,
) -> Outcome:
    """For mutants, `bodies` stands in for some definitions and `function` for the check's own,
    and `dropped` names a hypothesis to leave out. An exception in the body escapes."""
    try:
        function = function or load(check.reference)
        subject = Subject(
            function, check.definitions, bodies, dropped, check.scope is not None, effort.is_random
        )
        search = Search(subject, effort)
        constants = Constants(search)
        search.watch = constants.watch
        failure, seed = find_failure(search, check)
        if failure:
            return _failed(search, failure, seed)
        return _with_constants(_unrefuted(search), constants)
    except (BodyError, ClaimError) as error:
        return Outcome(verdict=Verdict.ERROR, method="Python check", detail=_located(error))


def find_failure(search: Search, check: PythonCheck) -> tuple[Certified | None, int]:
    """With the seed that Hypothesis would find it from again."""
    replay = witnesses.decode(search.effort.replay)
    seed = search.effort.seed
    try:
        try:
            if replay:
                search.exact(replay[0])
            for example in check.examples:
                search.examples[witnesses.try_example(search, example)] = example
            search.run()
        except NeedsHypothesis:
            from harness.search.python.strategies import search_with_strategies

            if check.examples:
                raise BodyError(
                    "`examples` cannot fix the draws of a check that uses case.draw"
                ) from None
            if replay and replay[1] != seed:
                seed = replay[1]
                search_with_strategies(Search(search.subject, search.effort), seed)
            seed = search.effort.seed
            search_with_strategies(search, seed)
    except Found as found:
        return found.failure, seed
    return search.late if search.counts.diverging else None, seed


def _failed(search: Search, failure: Certified, seed: int) -> Outcome:
    assert failure.relation is not None
    asymptotic = failure.relation.asymptotic
    deep = failure.trial.system.deep
    if not search.effort.quick or search.subject.dropped:  # no report shows a mutant's witness
        failure = witnesses.shortened(search, failure)
    # For a limit, the simplest case that fails may be one that is merely slow.
    if not (asymptotic or deep or search.effort.quick):
        failure = witnesses.simplified(search, failure)
    run = described(failure)
    if asymptotic:
        detail = "Most cases do not approach the limit at this rate."
    elif deep:
        detail = "This case does not approach the limit at this rate."
    elif run.is_rigorous:
        detail = "The violation does not repeat. Take random numbers from case.rng()."
    else:
        detail = "The violation rests on an estimated error."
    outcome = Outcome(
        verdict=Verdict.SUSPECT,
        method="error estimate",
        cases=search.counts.cases,
        detail=detail,
        witness=run.witness,
        relation=run.relation,
        sides=run.sides,
        plot=None if search.effort.quick else failure_plot(search.subject, failure),
        replay=witnesses.encode(failure.source.taken, seed),
    )
    ruling = judge_case(search.subject, failure.source.taken) if run.is_rigorous else None
    return outcome.ruled(ruling) if ruling else outcome


def _unrefuted(search: Search) -> Outcome:
    counts = search.counts
    cases, skipped = counts.cases, dict(+counts.skipped)
    if counts.admitted and not counts.records:
        raise BodyError("the check gave no relation. Return or yield one, such as a <= b.")
    if counts.circular:
        raise BodyError(
            f"the two sides of {counts.circular.label} are the same computation, so it tests "
            "nothing. Compute one side by another route."
        )
    if forgotten := counts.forgotten:
        raise BodyError(
            f"the relation {forgotten}, on line {forgotten.position[0]} of "
            f"{forgotten.code.co_name}, is never used. Yield it, assume it or remove it."
        )
    complete = search.exhausted and cases > 0 and reasons.UNDECIDED not in skipped
    method = "exhaustion" if complete else search.method
    shortfall = _shortfall(search, complete)
    excluded = search.examples.get(Status.EXCLUDED)
    outcome = Outcome(
        verdict=Verdict.INCONCLUSIVE if shortfall else Verdict.TESTED,
        method=f"{method} with error estimates" if counts.estimated else method,
        cases=cases,
        detail=shortfall or (f"{_example(excluded)} misses a hypothesis." if excluded else None),
        skipped=skipped,
        plot=None if search.effort.quick else counts.plot(),
    )
    may_prove = (
        complete and search.all_hold and search.effort.prove and not search.subject.has_scope
    )
    ruling = judge_domain(search.subject) if may_prove and not shortfall else None
    if ruling or shortfall:
        return outcome.ruled(ruling) if ruling else outcome
    if complete:
        return outcome.searched_so("every case", counts.closeness)
    return outcome.searched_so("samples only", counts.closeness, outcome.skipped_most())


def _shortfall(search: Search, complete: bool) -> str | None:
    """Why the cases are not evidence enough, and the remedy."""
    counts = search.counts
    if counts.cases < search.needed and not complete:
        reason = max(+counts.skipped, key=counts.skipped.__getitem__, default=reasons.VACUOUS)
        remedy = _REMEDIES[reason]
        if search.subject.is_random and not +counts.skipped:
            remedy = "It has a random generator of its own. Use case.integer or case.rng()."
        counted = f"Only {counts.cases} of {counts.tried} cases counted"
        return f"{counted}, and {search.needed} are needed. {remedy}"
    if counts.untested:
        return f"No case could have failed {counts.untested.label}. {_REMEDIES[reasons.VACUOUS]}"
    if example := search.examples.get(Status.UNDECIDED):
        return f"{_example(example)} could not be evaluated. Give another, or remove it."
    return None


def _example(values: Mapping[str, str]) -> str:
    return f"The example {show_point(values)}"


def _with_constants(outcome: Outcome, constants: Constants) -> Outcome:
    if growth := constants.growth():
        return Outcome(
            verdict=Verdict.SUSPECT,
            method="growth of a ratio",
            cases=outcome.cases,
            detail=growth.detail,
            witness=witness_of(growth.case),
            relation=growth.relation,
            plot=unplotted("no single case fails where the constant is free"),
        )
    # Margins mean nothing where the constant is free.
    if constants.observed and outcome.searched:
        outcome = outcome.searched_so(
            "samples only", "its constant stayed bounded", outcome.skipped_most()
        )
    return (
        replace(outcome, observed=constants.observed, plot=None) if constants.observed else outcome
    )


def _located(error: Exception) -> str:
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        module = frame.f_globals.get("__name__", "")
        if module.startswith("checks."):
            return f"{module.replace('.', '/')}.py:{line}: {error}"
    return str(error)
