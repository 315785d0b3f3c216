"""The contents of `reports/results.json`."""

from dataclasses import dataclass, field

from harness.engines.outcome import Outcome
from harness.verdicts import Verdict


@dataclass(frozen=True, kw_only=True)
class CheckResult(Outcome):
    scope: str | None = None
    known: str | None = None

    @property
    def is_erratum(self) -> bool:
        return self.known is not None and self.verdict.is_violation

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

    @property
    def has_erratum(self) -> bool:
        return any(check.is_erratum for check in self.checks)

    @property
    def fails_run(self) -> bool:
        return any(check.fails_run for check in self.checks)


@dataclass(frozen=True, kw_only=True)
class Results:
    format: int = 1
    seed: int = 0
    statements: list[StatementResult] = field(default_factory=list)  # in topological order
