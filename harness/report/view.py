"""What every report is drawn from: each statement beside its evidence."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from harness.catalogue.graph import descendant_counts
from harness.catalogue.model import Catalogue, Statement
from harness.errors import Location
from harness.language.verdicts import Verdict
from harness.mutation.results import Mutation, StatementStrength
from harness.report.titles import PlainTitles
from harness.runner.results import CheckResult, StatementResult


@dataclass(frozen=True, kw_only=True)
class Entry:
    statement: Statement
    result: StatementResult | None = None  # None unless it is for the checks as they now stand
    out_of_date: bool = False  # there was a result, and something it depends on has changed
    stale: str | None = None  # a diff, if the text has changed since its checks were accepted
    strength: StatementStrength | None = None

    @property
    def verdict(self) -> Verdict:
        return self.result.verdict if self.result else Verdict.UNCHECKED

    @property
    def awaits_run(self) -> bool:
        return bool(self.statement.all_checks) and self.result is None

    @property
    def has_erratum(self) -> bool:
        return self.result is not None and self.result.has_erratum

    @property
    def fails_run(self) -> bool:
        return self.stale is not None or (self.result is not None and self.result.fails_run)

    @property
    def is_covered(self) -> bool:
        return self.verdict.is_green and self.stale is None

    @property
    def is_thin(self) -> bool:
        check = self.result and self.result.shallowest
        return bool(check and check.thin)

    @property
    def is_scoped(self) -> bool:
        """Every check covers only a model, a family or a part of the statement."""
        checks = [check for check in self.statement.checks if check.known is None]
        return bool(checks) and all(check.scope for check in checks) and not self._lean_holds

    @property
    def written(self) -> list[CheckResult]:
        return self.result.checks[: len(self.statement.checks)] if self.result else []

    @property
    def derived(self) -> list[CheckResult]:
        return self.result.checks[len(self.statement.checks) :] if self.result else []

    @property
    def was_tried(self) -> bool:
        decided = (check.verdict is not Verdict.UNCHECKED for check in self.derived)
        return bool(self.statement.checks) or any(decided)

    @property
    def why_unchecked(self) -> str | None:
        reasons = (check.detail for check in self.derived if check.verdict is Verdict.UNCHECKED)
        return self.statement.unchecked or next(reasons, None)

    @property
    def failing_places(self) -> list[Location]:
        """The Lean theorems that fail, and the statement itself if anything else does."""
        is_own = self.stale is not None or any(check.fails_run for check in self.written)
        pairs = zip(self.statement.derived, self.derived, strict=False)
        in_lean = [check.location for check, result in pairs if result.fails_run]
        return in_lean + [self.statement.location] * is_own

    @property
    def disagreement(self) -> str | None:
        """A written check stands for the prose."""
        if any(check.is_against for check in self.written) and self._lean_holds:
            return "a written check fails, and the Lean statement holds"
        if _all_hold(self.written) and any(check.is_against for check in self.derived):
            return "the written checks hold, and the Lean statement fails"
        return None

    @property
    def _lean_holds(self) -> bool:
        return _all_hold(self.derived)


def _all_hold(checks: list[CheckResult]) -> bool:
    return bool(checks) and all(check.verdict.is_green for check in checks)


@dataclass(frozen=True, kw_only=True)
class View:
    catalogue: Catalogue
    entries: Mapping[str, Entry]  # in topological order
    seed: int = 0
    budget: float | None = None
    mutation: Mutation | None = None

    @cached_property
    def titles(self) -> PlainTitles:
        return PlainTitles(self.catalogue)

    @cached_property
    def descendant_counts(self) -> Mapping[str, int]:
        return descendant_counts(self.catalogue)

    @cached_property
    def failures(self) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.fails_run]
