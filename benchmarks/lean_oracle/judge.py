"""Set our verdict on a statement against Lean's answer."""

from enum import StrEnum
from typing import NamedTuple

from benchmarks.lean_oracle.cases import Case
from benchmarks.lean_oracle.toolchain import Truth, theorem
from harness.language.verdicts import Verdict
from harness.lean_source.modules import Project
from harness.lean_source.source import Source, Unreadable
from harness.search.lean.deciding import decide
from harness.search.lean.findings import Finding
from harness.search.outcome import Effort

_RIGHT = {
    Truth.TRUE: {Verdict.PROVED, Verdict.TESTED},
    Truth.VACUOUS: {Verdict.PROVED, Verdict.TESTED, Verdict.VACUOUS},
    Truth.FALSE: {Verdict.REFUTED},
}
_DECISIVE = set().union(*_RIGHT.values())


class Outcome(StrEnum):
    REJECTED = "Lean rejected"
    DROPPED = "Lean could not evaluate"
    AGREED = "agreed"
    REFUSED = "we refused"
    UNDECIDED = "undecided"
    LENIENT = "we decided what Lean rejects"
    ERROR = "we failed"
    DISAGREED = "disagreed"


FAULTS = (Outcome.ERROR, Outcome.DISAGREED)


class Judgement(NamedTuple):
    case: Case
    outcome: Outcome
    finding: Finding

    def __str__(self) -> str:
        said = "; ".join(filter(None, [self.finding.claim, self.finding.reason]))
        return (
            f"{self.outcome}: {theorem(self.case.signature)}\n"
            f"  Lean: {self.case.truth}\n  ours: {self.finding.verdict}: {said}"
        )


def judge(case: Case) -> Judgement:
    if case.truth is Truth.UNDECIDABLE:
        return Judgement(case, Outcome.DROPPED, Finding(verdict=Verdict.UNCHECKED))
    finding = _finding(case.signature)
    return Judgement(case, _outcome(case.truth, finding.verdict), finding)


def _finding(signature: str) -> Finding:
    opens = "open scoped Nat\n" if "!" in signature else ""
    source = Source("t.lean", f"import Mathlib\n{opens}{theorem(signature)}\n", auto_implicit=False)
    try:
        statement = Project(lambda name: None).theorems(source)[-1].elaborated()
        return decide(statement, Effort(quick=True))
    except Unreadable as refusal:
        return Finding(verdict=Verdict.UNCHECKED, reason=str(refusal), obstacle=refusal.cause)
    except Exception as error:  # One crash should not hide the other results of a long run.
        return Finding(verdict=Verdict.ERROR, reason=repr(error))


def _outcome(truth: Truth, verdict: Verdict) -> Outcome:
    if verdict is Verdict.ERROR:
        return Outcome.ERROR
    if truth is Truth.REJECTED:
        return Outcome.LENIENT if verdict in _DECISIVE else Outcome.REJECTED
    if verdict in _DECISIVE:
        return Outcome.AGREED if verdict in _RIGHT[truth] else Outcome.DISAGREED
    return Outcome.REFUSED if verdict is Verdict.UNCHECKED else Outcome.UNDECIDED
