"""What every report is drawn from: each statement beside its evidence."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from harness.catalogue.graph import descendant_counts
from harness.catalogue.model import Catalogue, Statement
from harness.language.verdicts import Verdict
from harness.mutation.results import Mutation, StatementStrength
from harness.runner.results import StatementResult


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
        return bool(self.statement.checks) and self.result is None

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
    def is_scoped(self) -> bool:
        """Every check covers only a model, a family or a part of the statement."""
        checks = [check for check in self.statement.checks if check.known is None]
        return bool(checks) and all(check.scope for check in checks)


@dataclass(frozen=True, kw_only=True)
class View:
    catalogue: Catalogue
    entries: Mapping[str, Entry]  # in topological order
    seed: int = 0
    budget: float | None = None
    mutation: Mutation | None = None

    @cached_property
    def descendant_counts(self) -> Mapping[str, int]:
        return descendant_counts(self.catalogue)

    @cached_property
    def failures(self) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.fails_run]
