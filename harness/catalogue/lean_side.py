"""Joining a catalogue to the Lean of its repository. A project without any loads no reader."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from harness.catalogue.definitions import Definitions
from harness.catalogue.drafts import MAX_SUGGESTIONS, Draft
from harness.catalogue.model import Declared, Statement
from harness.catalogue.records import Record
from harness.errors import ClaimError, Location, Problem, did_you_mean
from harness.language.reading import read_definition
from harness.language.tree import Definition
from harness.lean_source.source import Unreadable

if TYPE_CHECKING:
    from harness.catalogue.derived import DerivedCheck
    from harness.lean_source.declarations import Theorem
    from harness.lean_source.library import Library

# A definition may be a table of many pages.
_LONGEST_SHOWN = 3_000


class LeanSide:
    def __init__(self, root: Path, files: list[Record]) -> None:
        self._root, self._files = root, files
        self._is_on = all(file.values.get("derived", True) for file in files)
        self._about_names: list[Problem] = []

    @cached_property
    def _library(self) -> Library:
        from harness.lean_source.library import Library

        return Library(self._root)

    @property
    def warnings(self) -> tuple[Problem, ...]:
        unread = self._library.problems() if "_library" in vars(self) else []
        return (*unread, *self._about_names)

    def supply_meanings(self, definitions: Definitions) -> None:
        """All are in place before any is read, since one may call Lean that needs another."""
        given = [(f, *entry) for f in self._files for entry in f.table("meanings").items()]
        if not given:
            return
        from harness.lean_source.meanings import Meaning, declared_by

        library, locations = self._library, dict[str, Location]()
        for file, header, formula in given:
            with definitions.reporting(formula.location):
                name = (declaration := declared_by(header, library.meanings)).name
                if name in locations:
                    raise ClaimError(f"`{name}` has a meaning at {locations[name]} already")
                visible = definitions.all_for(file.location.path)
                # Under this name it hides nothing, so that `li` can mean the built-in `li`.
                read = partial(read_definition, f"`{name}`", text=formula.text, definitions=visible)
                is_foreign = name not in library.declarations
                library.meanings[name] = Meaning(declaration, read, is_foreign)
                locations[name] = formula.location
        for name, location in locations.items():
            with definitions.reporting(location):
                library.meanings[name].require_valid(library.declarations.get(name, []))
                if library.meanings[name].is_foreign and not library.may_use_foreign(name):
                    raise ClaimError(f"no Lean file uses `{name}`", self._suggestion(name))

    def function(self, lean_name: str, name: str, arity: int) -> Definition:
        from harness.lean_source.lowering.functions import as_function

        try:
            if declaration := self._library.declaration(lean_name):
                return as_function(declaration.definition(), name, arity)
        except Unreadable as error:
            remedy = "Give what cannot be read a formula under 'meanings'."
            raise ClaimError(f"`{lean_name}` cannot be called: {error}", remedy) from None
        except RecursionError:
            raise ClaimError(f"the definitions behind `{lean_name}` nest too deeply") from None
        raise ClaimError(f"no Lean file declares `{lean_name}`", self._suggestion(lean_name))

    def joined(self, statement: Statement, draft: Draft, definitions: Definitions) -> Statement:
        """With its declarations, and a check for each that is a theorem."""
        settings = [part.record.values.get("derived", True) for part in draft.parts]
        if not (self._is_on and statement.lean and self._library.modules):
            return statement
        statement, ambiguous = self._with_declarations(statement)
        if False in settings:
            return replace(statement, derived=(), undeclared=())
        self._about_names += ambiguous
        for name in statement.undeclared:
            hint = self._suggestion(name) if len(self._about_names) < MAX_SUGGESTIONS else ""
            cause = f"`{name}` of '{statement.id}' is not declared in this repository"
            self._about_names.append(Problem(statement.origin, cause, hint))
        return replace(statement, derived=tuple(self._settled(statement, draft, definitions)))

    def _with_declarations(self, statement: Statement) -> tuple[Statement, list[Problem]]:
        """Also a warning for each name that several files declare."""
        from harness.catalogue.derived import DerivedCheck

        library, declared, derived, undeclared = self._library, [], [], []
        ambiguous = []

        def derive(
            name: str, theorem: Theorem | str, location: Location = statement.origin
        ) -> None:
            derived.append(DerivedCheck(location=location, name=name, theorem=theorem))

        for name in statement.lean:
            try:
                found = library.declaration(name, statement.origin.path)
            except Unreadable as error:
                derive(name, error.cause)
                ambiguous.append(Problem(statement.origin, error.cause, "Rename one of them."))
                continue
            if found is None:
                undeclared += [name] * (not (statement.mathlibok or library.may_exist(name)))
                continue
            cut = " …" * (len(found.text) > _LONGEST_SHOWN)
            declared.append(Declared(name, found.location, found.text[:_LONGEST_SHOWN] + cut))
            if theorem := found.as_theorem():
                derive(name, theorem, found.location)
            elif found.command.keyword == "alias":
                derive(name, "an `alias` is not read", found.location)
        for name in undeclared if derived else ():  # or the others would speak for the whole
            derive(name, f"`{name}` is not declared in this repository")
        joined = replace(
            statement,
            declared=tuple(declared),
            derived=tuple(derived),
            undeclared=tuple(undeclared),
        )
        return joined, ambiguous

    def _settled(
        self, statement: Statement, draft: Draft, definitions: Definitions
    ) -> Iterator[DerivedCheck]:
        from harness.catalogue.derived import with_settings

        checks = {check.name: check for check in statement.derived}
        for record, file in draft.parts:
            given = record.values.get("derived")
            for settings in given if isinstance(given, list) else ():
                with definitions.reporting(settings.location):
                    name = _meant(settings, statement)
                    if name in checks:
                        visible = definitions.visible(draft.id, file.location.path)
                        checks[name] = with_settings(checks[name], settings, visible)
        return iter(checks.values())

    def _suggestion(self, name: str) -> str:
        """A declaration that has moved to another namespace, or else one of a similar name."""
        names, last = self._library.declarations, name.rpartition(".")[2]
        moved = [each for each in names if each.rpartition(".")[2] == last]
        near = [each for each in names if each.rpartition(".")[0] == name.rpartition(".")[0]]
        return did_you_mean(name, moved) or (
            f"Did you mean '{moved[0]}'?" if moved else did_you_mean(name, near)
        )


def _meant(settings: Record, statement: Statement) -> str | None:
    names = [check.name for check in statement.derived]
    if (name := settings.text("name")) and name not in statement.lean:
        cause = f"`{name}` is not a Lean name of '{statement.id}'"
        raise ClaimError(cause, did_you_mean(name, statement.lean))
    if not name and len(names) > 1:
        raise ClaimError(
            f"'{statement.id}' has several theorems", f"Add 'name: {names[0]}' or another."
        )
    return name or next(iter(names), None)
