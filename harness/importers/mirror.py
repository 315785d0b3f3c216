"""Bringing the generated files of ./blueprint/ in step with a blueprint."""

import os
from collections.abc import Iterable
from pathlib import Path

from harness.catalogue.document import MAX_BYTES
from harness.catalogue.drafts import MAX_SUGGESTIONS
from harness.catalogue.lock import closest_text, recorded_statements, tokens
from harness.catalogue.model import Catalogue
from harness.errors import HarnessError, InvalidFiles, Problem, did_you_mean
from harness.files import write_atomically
from harness.importers.draft import Blueprint, refusal
from harness.importers.present import read_present
from harness.importers.rendering import WITHOUT_BUILD, render, without_line_numbers

# Below this, two statements share little more than the usual words and symbols.
_RENAMED_SIMILARITY = 0.6


class Mirror:
    """Making one writes nothing, and refuses whatever would lose data or break the catalogue."""

    def __init__(self, root: Path, blueprint: Blueprint) -> None:
        self._folder = root / "blueprint"
        self._blueprint = blueprint
        self._present = present = read_present(root)
        self._labels = {
            label: draft
            for draft in blueprint.drafts
            for label in (str(draft.label), *draft.aliases)
        }
        self.files = render(blueprint, present.macros, present.equations)
        present.refuse_to_lose_edits()
        self._refuse_lost_inputs()
        self._refuse_clashes()

    def differences(self) -> list[str]:
        """The files that are behind. A statement that has only moved down its file is not."""
        was_built = not any(WITHOUT_BUILD in text for text in self._present.generated.values())
        if self._blueprint.lacks_build and was_built and (imported := self._present.imported):
            return self._differences_in_wording(imported)
        old, new = (
            {name: without_line_numbers(text) for name, text in files.items()}
            for files in (self._present.generated, self.files)
        )
        return [name for name in sorted(old | new) if old.get(name) != new.get(name)]

    def _differences_in_wording(self, imported: Catalogue) -> list[str]:
        """A build knows edges and marks that the source does not tell, and CI often has none."""
        old = {
            s.id: (s.kind, tokens(s.statement), _names(s.lean))
            for s in imported.statements.values()
        }
        new = {
            str(d.label): (d.kind, tokens(d.text), _names(d.marks.lean))
            for d in self._blueprint.drafts
        }
        changed = [id_ for id_ in old | new if old.get(id_) != new.get(id_)]
        paths = {imported.statements[id_].location.path for id_ in changed if id_ in old}
        return sorted({Path(path).name for path in paths} or self.files if changed else ())

    def lost_attachments(self) -> list[Problem]:
        """Each `attach` whose label has gone, with the statement that now has its text."""
        present = self._present
        lost = [k for k in present.attached if k not in self._labels and k not in present.labels]
        if not lost:
            return []
        old = present.imported
        texts = recorded_statements(present.root)
        texts |= {label: old.find(label).statement for label in old.labels} if old else {}
        everything = {str(draft.label): draft.text for draft in self._blueprint.drafts}
        new = {id_: text for id_, text in everything.items() if id_ not in texts}
        problems = []
        for index, label in enumerate(lost):
            hint = ""
            if index < MAX_SUGGESTIONS:
                heir = closest_text(texts.get(label, ""), new or everything, _RENAMED_SIMILARITY)
                by_text = f"Judging by its text, it is now '{heir}'."
                hint = by_text if heir and label in texts else did_you_mean(label, self._labels)
            cause = f"'{label}' in 'attach' is not in the blueprint"
            problems.append(Problem(present.attached[label], cause, hint))
        return problems

    def write(self) -> None:
        present = self._present
        present.lock_checks()
        for name, text in self.files.items():
            if present.generated.get(name) != text:
                write_atomically(self._folder / name, text)
        for name in present.generated.keys() - self.files.keys():
            try:
                (self._folder / name).unlink()
            except OSError as error:
                raise HarnessError(f"cannot remove blueprint/{name}: {error.strerror}") from error

    def _refuse_lost_inputs(self) -> None:
        missing = self._blueprint.missing_inputs
        if missing and (old := self._present.imported):
            for statement in old.statements.values():
                if (path := (statement.source or "").rpartition(":")[0]) in missing:
                    cause = (
                        f"{path} is missing or not read, and the catalogue has statements from it"
                    )
                    raise refusal(missing[path], cause, "Restore the file, or remove this input.")

    def _refuse_clashes(self) -> None:
        for name, text in self.files.items():
            if name not in self._present.generated and os.path.lexists(self._folder / name):
                raise HarnessError(f"blueprint/{name} was not written by an import: rename it")
            if len(text.encode()) > MAX_BYTES:
                raise HarnessError(f"blueprint/{name} would exceed {MAX_BYTES:,} bytes")
        clashes = [
            Problem(
                location,
                f"the label '{label}' is also at {self._labels[label].location}",
                "Rename this statement, or move its checks under 'attach'.",
            )
            for label, location in self._present.labels.items()
            if label in self._labels
        ]
        if clashes:
            raise InvalidFiles(clashes)


def _names(lean: Iterable[str]) -> set[str]:
    """Without their namespaces, which a build spells differently for private ones."""
    return {name.rpartition(".")[2].strip("«»") for name in lean}
