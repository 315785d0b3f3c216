"""The contents of `reports/results.json`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from harness.catalogue.model import Catalogue, Check
from harness.language.verdicts import Verdict, weakest
from harness.search.outcome import Outcome

FORMAT = 1
# Complete lists would grow as the square of a chain of failures.
MAX_RESTS_ON = 50


@dataclass(frozen=True, kw_only=True)
class CheckResult(Outcome):
    scope: str | None = None
    known: str | None = None
    lean: str | None = None  # the theorem that it was derived from
    confirmed: bool | None = None  # whether Lean accepted the disproof, if it was asked
    digest: str | None = None  # of the check, if `replay` holds a witness against it

    @property
    def is_against(self) -> bool:
        """Evidence against the mathematics. A theorem's own hypotheses are part of that."""
        is_certain = self.verdict.is_failure and self.verdict.is_certified
        return self.verdict.is_violation or (self.lean is not None and is_certain)

    @property
    def is_erratum(self) -> bool:
        return self.known is not None and self.is_against

    @property
    def fails_run(self) -> bool:
        return self.verdict.is_failure and not self.is_erratum


@dataclass(frozen=True, kw_only=True)
class StatementResult:
    id: str
    verdict: Verdict
    cases: int = 0
    seconds: float = 0.0  # CPU
    cached: bool = False
    rests_on: list[str] = field(default_factory=list)  # failed statements it uses, transitively
    checks: list[CheckResult] = field(default_factory=list)  # in the catalogue's order
    hash: str = ""  # of everything that the result depends on
    seed: int = 0  # of the run that gave this result, which a later partial run may not share
    budget: float | None = None

    @property
    def has_erratum(self) -> bool:
        return any(check.is_erratum for check in self.checks)

    @property
    def shallowest(self) -> CheckResult | None:
        """For `tested`, the check with the least evidence, of those that give the verdict."""
        tested = [check for check in self.checks if check.verdict is Verdict.TESTED]
        tested = [check for check in tested if check.lean is None] or tested
        least = min(tested, key=lambda check: (not check.thin, check.cases), default=None)
        return least if self.verdict is Verdict.TESTED else None

    @property
    def fails_run(self) -> bool:
        return any(check.fails_run for check in self.checks)


@dataclass(frozen=True, kw_only=True)
class Results:
    format: int = FORMAT
    seed: int = 0
    witnesses: dict[str, str] = field(default_factory=dict)  # by the digest of what each refuted
    statements: list[StatementResult] = field(default_factory=list)  # in topological order


def judge(check: Check, outcome: Outcome) -> CheckResult:
    """The outcome in the light of what the catalogue says: a `known` check has to fail."""
    result = CheckResult(**vars(outcome), scope=check.scope, known=check.known, lean=check.name)
    is_unknown = outcome.verdict in (Verdict.ERROR, Verdict.UNCHECKED)
    if check.known is None or result.is_erratum or is_unknown:
        return result
    remedy = "If it has been repaired, remove `known`." if outcome.verdict.is_green else None
    detail = f"The check is marked as known to fail, but came out {outcome.verdict}."
    return replace(
        result, verdict=Verdict.ERROR, detail=f"{detail} {remedy or outcome.detail or ''}".strip()
    )


def overall_verdict(checks: Sequence[CheckResult]) -> Verdict:
    """The weakest verdict. Written errata are left out, unless nothing else is written.

    Beside a written check, a derived one counts only if it fails the run.
    """
    if written := [check for check in checks if check.lean is None]:
        counted = [check for check in written if not check.is_erratum] or written
        checks = counted + [check for check in checks if check.fails_run]
    return weakest(check.verdict for check in checks)


def failures_below(
    catalogue: Catalogue, results: Mapping[str, StatementResult]
) -> dict[str, list[str]]:
    """For each statement, the failed ones that it uses, transitively; direct uses first."""
    failed = {id_ for id_, result in results.items() if result.verdict.is_failure}
    below: dict[str, list[str]] = {}
    for id_, statement in catalogue.statements.items():
        parents = statement.parents
        found = [p for p in parents if p in failed] + [f for p in parents for f in below[p]]
        below[id_] = list(islice(dict.fromkeys(found), MAX_RESTS_ON))
    return below
