"""The contents of `reports/mutation.json`."""

from dataclasses import dataclass, field

from harness.mutation.bounds import Bound


@dataclass(frozen=True, kw_only=True)
class MutantResult:
    change: str  # such as "S**alpha -> S**(alpha + 1)"
    caught_by: str | None  # the id of the statement that failed; None for a survivor
    reason: str | None = None  # why a survivor is acceptable


@dataclass(frozen=True, kw_only=True)
class HypothesisResult:
    hypothesis: str  # such as "alpha < 1"
    needed: bool
    witness: dict[str, str] | None = None


@dataclass(frozen=True, kw_only=True)
class CheckStrength:
    index: int  # among the statement's checks
    mutants: list[MutantResult] = field(default_factory=list)
    crashed: list[str] = field(default_factory=list)  # changes that left nothing to run
    hypotheses: list[HypothesisResult] = field(default_factory=list)
    bounds: list[Bound] = field(default_factory=list)

    @property
    def is_toothless(self) -> bool:
        return not any(mutant.caught_by for mutant in self.mutants)


@dataclass(frozen=True, kw_only=True)
class StatementStrength:
    id: str
    checks: list[CheckStrength] = field(default_factory=list)
    hash: str = ""


@dataclass(frozen=True, kw_only=True)
class DefinitionStrength:
    name: str  # of a `define`, or of a model function such as `models.kernel.gram`
    statement: str | None  # the id that holds the `define`
    mutants: list[MutantResult] = field(default_factory=list)
    crashed: list[str] = field(default_factory=list)
    users: list[str] = field(default_factory=list)  # the ids whose checks depend on it
    hash: str = ""


@dataclass(frozen=True, kw_only=True)
class Mutation:
    format: int = 1
    statements: list[StatementStrength] = field(default_factory=list)
    definitions: list[DefinitionStrength] = field(default_factory=list)
    definitions_in_all: int = 0  # that could be mutated, whether or not they were
