"""From a search to a verdict."""

import traceback
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from harness.api.loading import BodyError, load
from harness.catalogue.model import PythonCheck
from harness.errors import ClaimError
from harness.language.tree import Definition, Expr
from harness.language.verdicts import Verdict
from harness.search.outcome import Effort, Outcome
from harness.search.python import counts as reasons
from harness.search.python import witnesses
from harness.search.python.constants import Constants
from harness.search.python.search import Found, Search
from harness.search.python.sources import NeedsHypothesis
from harness.search.python.trials import Certified, Status, Subject

_REMEDIES = {
    reasons.UNMET: "Build the hypotheses into the draws, in place of case.assume.",
    reasons.UNDECIDED: "The error is too large. Bound the draws, or refine the model.",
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
        subject = Subject(function, check.definitions, bodies, dropped, check.scope is not None)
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
                witnesses.try_example(search, example)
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
    if asymptotic or deep:  # the simplest case that fails may be one that is merely slow
        failure = witnesses.shortened(search, failure)
    elif not search.effort.quick:
        failure = witnesses.simplified(search, failure)
    relation, sides = witnesses.failing_part(failure)
    verdict, detail = Verdict.REFUTED, None
    if asymptotic:
        verdict, detail = Verdict.SUSPECT, "Most cases do not approach the limit at this rate."
    elif deep:
        verdict, detail = Verdict.SUSPECT, "This case does not approach the limit at this rate."
    elif not failure.is_rigorous:
        verdict, detail = Verdict.SUSPECT, "The violation rests on an estimated error."
    elif failure.status == Status.UNDEFINED:
        verdict, detail = Verdict.ILL_POSED, f"A side of {relation} is undefined here."
    return Outcome(
        verdict=verdict,
        method="error estimate" if verdict == Verdict.SUSPECT else "certified in balls",
        cases=search.counts.distinct.count,
        detail=detail,
        witness=witnesses.witness_of(failure),
        relation=relation,
        sides=sides,
        replay=witnesses.encode(failure.source.taken, seed),
    )


def _unrefuted(search: Search) -> Outcome:
    counts = search.counts
    cases, skipped = counts.distinct.count, dict(+counts.skipped)
    if counts.admitted and not counts.records:
        raise BodyError("the check gave no relation. Return or yield one, such as a <= b.")
    if counts.circular:
        raise BodyError(
            f"the two sides of {counts.circular.label} are the same computation, so it tests "
            "nothing. Compute one side by another route."
        )
    complete = search.exhausted and cases > 0 and reasons.UNDECIDED not in skipped
    verdict, detail = Verdict.TESTED, None
    if complete and search.all_hold and search.effort.prove:
        verdict = Verdict.TESTED if search.subject.has_scope else Verdict.PROVED
    if cases < search.needed and not complete:
        verdict = Verdict.INCONCLUSIVE
        detail = f"Only {cases} of {counts.tried} cases counted, and {search.needed} are needed."
    elif counts.untested:
        verdict = Verdict.INCONCLUSIVE
        detail = f"No case could have failed {counts.untested.label}."
    if detail:
        reason = max(skipped, key=skipped.__getitem__, default=reasons.VACUOUS)
        detail += f" {_REMEDIES[reason]}"
    method = "exhaustion" if complete else search.method
    return Outcome(
        verdict=verdict,
        method=f"{method} with error estimates" if counts.estimated else method,
        cases=cases,
        detail=detail,
        skipped=skipped,
        plot=None if search.effort.quick else counts.plot(),
    )


def _with_constants(outcome: Outcome, constants: Constants) -> Outcome:
    if growth := constants.growth():
        return Outcome(
            verdict=Verdict.SUSPECT,
            method="growth of a ratio",
            cases=outcome.cases,
            detail=growth.detail,
            witness=witnesses.witness_of(growth.case),
            relation=growth.relation,
        )
    # Margins mean nothing where the constant is free.
    return (
        replace(outcome, observed=constants.observed, plot=None) if constants.observed else outcome
    )


def _located(error: Exception) -> str:
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        module = frame.f_globals.get("__name__", "")
        if module.startswith("checks."):
            return f"{module.replace('.', '/')}.py:{line}: {error}"
    return str(error)
