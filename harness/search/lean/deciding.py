"""The verdict on one Lean statement.

The engines judge the claim that was read from it. That verdict is the statement's only as far as
the reading is whole.
"""

from dataclasses import replace

from harness.errors import ClaimError
from harness.language.printer import show_point
from harness.language.tree import Call, walk
from harness.language.verdicts import Verdict
from harness.lean_source.lowering.reading import Reading, lowered
from harness.lean_source.source import Unreadable
from harness.lean_source.statements import Statement
from harness.search.lean import explaining, spelling
from harness.search.lean.findings import Finding
from harness.search.lean.junk_values import checked
from harness.search.outcome import Effort, Outcome

# Of the effort for a written check. Statements come by the thousand, and most fail early or never.
_SHARE = 0.08
_FOR_FAMILIES = 0.3  # enough to reach the common solutions of a functional equation
_FOR_REPAIRS = 0.1
_OF_PRIMES = ("primepi", "prime", "mangoldt", "mobius", "chebyshev_theta", "chebyshev_psi")
_TOO_FEW = "Too few cases met the hypotheses and could be evaluated"
_NO_VALUE = "Which value Mathlib gives it there is not certain."


def decide(statement: Statement, effort: Effort) -> Finding:
    """With `quick` nothing is explained."""
    try:
        return examined(statement, effort, in_bulk=True)[0]
    except Unreadable as error:
        return Finding(verdict=Verdict.UNCHECKED, reason=str(error), obstacle=error.cause)


def examined(statement: Statement, effort: Effort, in_bulk: bool) -> tuple[Finding, Outcome]:
    """Also the engines' outcome for the claim. Raises Unreadable where there is no verdict."""
    try:
        reading = lowered(statement)
        if reading.unread_hypothesis and (reading.is_instance or reading.unread_conclusion):
            raise reading.unread_hypothesis
        if reading.unread_hypothesis and not effort.budget:  # then only a proof would count
            effort = replace(effort, share=_SHARE)
        elif in_bulk and not effort.budget:
            effort = replace(effort, share=_share(reading))
        may_prove = not (reading.is_instance or reading.unread_conclusion)
        reading, outcome = checked(statement, reading, replace(effort, prove=may_prove))
    except ClaimError as error:
        raise Unreadable(error.cause) from None
    if outcome.verdict is Verdict.VACUOUS and statement.has_guesses:
        raise Unreadable("which hypotheses of its section it has is not clear")
    finding = replace(_finding(reading, outcome), claim=spelling.claim_in_words(reading))
    if not effort.quick:
        finding = _explained(finding, statement, reading, outcome, effort)
    return finding, outcome


def _share(reading: Reading) -> float:
    """With a limit or a count of primes, a small share of the effort would try too little."""
    claim = reading.claim
    calls = (x for node in claim.nodes for x in walk(node) if isinstance(x, Call))
    if reading.limits or any(each.function in _OF_PRIMES for each in calls):
        return 1
    return _FOR_FAMILIES if any(x.arguments for x in claim.variables.values()) else _SHARE


def _finding(reading: Reading, outcome: Outcome) -> Finding:
    verdict = outcome.verdict
    if reading.unread_hypothesis and verdict not in (Verdict.PROVED, Verdict.VACUOUS):
        raise reading.unread_hypothesis
    if reading.unread_conclusion and verdict is not Verdict.REFUTED:
        raise reading.unread_conclusion
    finding = Finding(verdict=verdict, method=outcome.method, cases=outcome.cases)
    match verdict:
        case Verdict.TESTED:
            return replace(finding, searched=outcome.searched, thin=outcome.thin)
        case Verdict.VACUOUS if reading.concludes_false:
            return replace(finding, verdict=Verdict.PROVED)
        case Verdict.VACUOUS:
            return replace(finding, reason="The hypotheses contradict one another.")
        case Verdict.ILL_POSED:
            where = show_point(spelling.witness_in_lean(reading, outcome.witness or {}))
            cause = f"At {where}, " * bool(where) + (outcome.detail or "").rstrip(".")
            reason = f"{cause}. {_NO_VALUE}"
            return replace(finding, verdict=Verdict.INCONCLUSIVE, reason=reason)
        case Verdict.REFUTED | Verdict.SUSPECT:
            fails, has_sides = spelling.as_written(reading, outcome.relation or "")
            return replace(
                finding,
                witness=spelling.witness_in_lean(reading, outcome.witness or {}),
                fails=fails or None,
                range=None if reading.is_instance or reading.unread_conclusion else outcome.range,
                sides=outcome.sides if has_sides else None,
                reason=outcome.detail if verdict is Verdict.SUSPECT else None,
            )
        case Verdict.INCONCLUSIVE:
            # What follows is advice for the author of a check.
            reason = (outcome.detail or "").split(". ")[0].rstrip(".") + "."
            return replace(finding, reason=reason.replace("Cases that count", _TOO_FEW))
    return finding


def _explained(
    finding: Finding, statement: Statement, reading: Reading, outcome: Outcome, effort: Effort
) -> Finding:
    notes = [
        f"`{name}` is not declared, so Lean takes it for any value."
        for name in statement.auto_bound
    ]
    if finding.verdict is Verdict.REFUTED:
        witness = outcome.witness or {}
        blamed = explaining.blamed(statement, reading, witness)
        causes = [*(explaining.cause(reading, each, witness) for each in blamed), *notes]
        # A long search for a repair could lose the refutation to the time-out.
        brief = replace(effort, share=min(effort.share, _FOR_REPAIRS))
        repair = explaining.repair(reading, blamed, witness, brief)
        return replace(finding, causes=tuple(causes), repair=repair)
    if finding.verdict.is_green:
        return replace(finding, notes=tuple(explaining.by_convention(statement, reading)))
    return finding
