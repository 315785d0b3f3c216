"""A Lean statement's verdict, as the outcome of a check."""

from dataclasses import replace

from harness.language.verdicts import Verdict
from harness.lean_source.source import Unreadable
from harness.lean_source.statements import Statement
from harness.search.lean.deciding import examined
from harness.search.outcome import Effort, Outcome, undecided


def check_lean(statement: Statement, effort: Effort) -> Outcome:
    try:
        finding, outcome = examined(statement, effort, in_bulk=False)
    except Unreadable as error:
        return undecided(error.by_name)
    remarks = [
        *finding.remarks(),
        *(("note", f"It rests on the meaning that `{x}` is given.") for x in statement.meanings),
    ]
    outcome = replace(
        outcome,
        verdict=finding.verdict,
        detail=finding.reason,
        witness=finding.witness,
        relation=finding.fails,
        sides=finding.sides,
        range=finding.range,
        reading=finding.claim and finding.claim.replace("; ", "\n"),
        remarks=remarks,
    )
    is_decided = finding.verdict.is_green or finding.verdict.is_certified
    return outcome if is_decided else replace(outcome, verdict=Verdict.UNCHECKED, replay=None)
