"""A catalogue that has been read and validated."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from harness.catalogue.sources import Sources
from harness.errors import HarnessError, Location, Problem, did_you_mean
from harness.language.claim import Claim
from harness.language.tree import Definition

if TYPE_CHECKING:
    from harness.catalogue.derived import DerivedCheck


@dataclass(frozen=True, kw_only=True)
class Check:
    location: Location
    scope: str | None = None
    known: str | None = None
    name: str | None = None  # of the Lean theorem that it is derived from


@dataclass(frozen=True, kw_only=True)
class InlineCheck(Check):
    claim: Claim  # not yet expanded
    text: str  # the check as its author wrote it, a line for each of for, let, assume and claim


@dataclass(frozen=True, kw_only=True)
class PythonCheck(Check):
    reference: str  # `module.function`, relative to checks/
    definitions: Mapping[str, Definition]  # all that the statement can see
    examples: tuple[Mapping[str, str], ...] = ()


@dataclass(frozen=True)
class Declared:
    """A declaration in the repository's Lean."""

    name: str
    location: Location
    text: str  # of a theorem, up to its proof


@dataclass(frozen=True, kw_only=True)
class Statement:
    """An entry with its attachments merged in. Edges hold ids, never aliases."""

    id: str
    kind: str
    statement: str
    chapter: str
    location: Location
    position: int  # in reading order: by file name, then by line
    title: str | None = None
    number: str | None = None
    source: str | None = None
    note: str | None = None
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()
    proof_uses: tuple[str, ...] = ()
    inferred: tuple[str, ...] = ()  # those of its edges that are guesses
    lean: tuple[str, ...] = ()
    declared: tuple[Declared, ...] = ()
    undeclared: tuple[str, ...] = ()  # Lean names that should be in the repository, and are not
    leanok: bool | None = None
    proof_leanok: bool | None = None
    mathlibok: bool | None = None
    notready: bool | None = None
    definitions: tuple[Definition, ...] = ()
    checks: tuple[InlineCheck | PythonCheck, ...] = ()  # those that someone wrote
    derived: tuple[DerivedCheck, ...] = ()
    unchecked: str | None = None

    @property
    def all_checks(self) -> tuple[InlineCheck | PythonCheck | DerivedCheck, ...]:
        return (*self.checks, *self.derived)

    @property
    def origin(self) -> Location:
        """Where it is written: the source of an imported one, if that is a file and a line."""
        path, _, line = (self.source or "").rpartition(":")
        is_place = path.endswith((".tex", ".lean")) and line.isdecimal() and len(line) < 10
        return Location(path, int(line)) if is_place else self.location

    @property
    def parents(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.uses + self.proof_uses))

    @property
    def is_definition(self) -> bool:
        return self.kind == "definition"

    @property
    def is_excused(self) -> bool:
        """Left out of coverage: only cited here, or it says why it cannot be checked."""
        return "external" in self.tags or self.unchecked is not None


@dataclass(frozen=True, kw_only=True)
class Catalogue:
    root: Path
    statements: Mapping[str, Statement]  # in topological order
    macros: Mapping[str, str] = field(default_factory=dict)  # name, without backslash, to body
    dochome: str | None = None  # a Lean name is documented at DOCHOME/find/#doc/NAME
    # Labelled LaTeX outside any statement, such as displayed equations that statements cite.
    equations: Mapping[str, str] = field(default_factory=dict)
    # A definition's name and a mutant's change, to why no check catches it.
    survivors: Mapping[tuple[str, str], str] = field(default_factory=dict)
    warnings: tuple[Problem, ...] = ()

    @cached_property
    def labels(self) -> Mapping[str, str]:
        """Every id and alias, to the id."""
        return {label: s.id for s in self.statements.values() for label in (s.id, *s.aliases)}

    @cached_property
    def sources(self) -> Sources:
        return Sources(self.root)

    @cached_property
    def children(self) -> Mapping[str, list[str]]:
        """For each id, the statements that use it directly."""
        children: dict[str, list[str]] = {id_: [] for id_ in self.statements}
        for statement in self.statements.values():
            for parent in statement.parents:
                children[parent].append(statement.id)
        return children

    @cached_property
    def chapters(self) -> Mapping[str, list[Statement]]:
        """Chapters and their statements, both in reading order."""
        chapters: dict[str, list[Statement]] = {}
        for statement in sorted(self.statements.values(), key=lambda s: s.position):
            chapters.setdefault(statement.chapter, []).append(statement)
        return chapters

    def find(self, name: str) -> Statement:
        """The statement with this id or alias, or the only one with this number."""
        if name in self.labels:
            return self.statements[self.labels[name]]
        numbered = [s for s in self.statements.values() if s.number == name]
        if len(numbered) == 1:
            return numbered[0]
        if numbered:
            ids = ", ".join(s.id for s in numbered)
            raise HarnessError(f"several statements are numbered {name}: {ids}")
        raise HarnessError(f"no statement '{name}'. {did_you_mean(name, self.labels)}".strip())
