"""What ./blueprint/ holds before an import. It need not be a valid catalogue."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.catalogue.document import MAX_BYTES, Item, read_document
from harness.catalogue.loader import catalogue_files, load_catalogue
from harness.catalogue.lock import record_new_checks
from harness.catalogue.model import Catalogue
from harness.errors import HarnessError, InvalidFiles, Location
from harness.files import write_atomically
from harness.importers.draft import refusal
from harness.importers.rendering import marker

_USERS_KEY = re.compile(
    r"^(?:    (?:check|define|derived|unchecked|note|tags)"
    r"|attach|define|variables|meanings|derived):",
    re.MULTILINE,
)


@dataclass
class Present:
    root: Path
    generated: dict[str, str] = field(default_factory=dict)  # file name to text
    # From the user's own files:
    labels: dict[str, Location] = field(default_factory=dict)
    attached: dict[str, Location] = field(default_factory=dict)
    checked: set[str] = field(default_factory=set)
    macros: set[str] = field(default_factory=set)
    equations: set[str] = field(default_factory=set)
    unparsed: list[str] = field(default_factory=list)  # the text of those that are not YAML

    @cached_property
    def imported(self) -> Catalogue | None:
        """The generated files by themselves, unless there are none or they are damaged."""
        with TemporaryDirectory() as folder, suppress(HarnessError):
            for name, text in self.generated.items():
                write_atomically(Path(folder, "blueprint", name), text)
            return replace(load_catalogue(Path(folder)), root=self.root)
        return None

    def refuse_to_lose_edits(self) -> None:
        for name, text in self.generated.items():
            if match := _USERS_KEY.search(text):
                raise refusal(
                    Location(f"blueprint/{name}", text.count("\n", 0, match.start()) + 1),
                    f"an import would erase the '{match[0].strip(' :')}' in this generated file",
                    "Move it to a file of your own, under 'attach'.",
                )

    def lock_checks(self) -> None:
        """Record the text that new checks were written for, while it is still there."""
        if not (self.checked or self.unparsed):
            return
        try:
            catalogue = load_catalogue(self.root)
        except HarnessError:
            if self.imported:
                labels = self.imported.labels
                mentioned = (label for label in labels if self._may_check(label))
                record_new_checks(self.imported, also=[labels[label] for label in mentioned])
        else:
            record_new_checks(catalogue)

    def _may_check(self, label: str) -> bool:
        keys = (f" {quote}{label}{quote}:" for quote in ("", "'", '"'))
        return label in self.checked or any(key in text for key in keys for text in self.unparsed)


def read_present(root: Path) -> Present:
    present = Present(root)
    for path in catalogue_files(root):
        try:
            with path.open(encoding="utf-8-sig", errors="replace") as file:
                text = file.read(MAX_BYTES)
        except OSError as error:
            raise HarnessError(f"cannot read blueprint/{path.name}: {error.strerror}") from error
        if text.startswith(marker(path.name)):
            present.generated[path.name] = text
            continue
        try:
            _note_contents(present, _entries(read_document(root, path, [])))
        except InvalidFiles:
            present.unparsed.append(text)
    return present


def _note_contents(present: Present, file: dict[str, Item]) -> None:
    present.macros |= {name.removeprefix("\\") for name in _entries(file.get("macros"))}
    present.equations |= _entries(file.get("equations")).keys()
    for label, attachment in _entries(file.get("attach")).items():
        present.attached[label] = attachment.location
        if "check" in _entries(attachment):
            present.checked.add(label)
    for statement in map(_entries, _items(file.get("statements"))):
        for item in (*_items(statement.get("id")), *_items(statement.get("aliases"))):
            if isinstance(item.value, str):
                present.labels[item.value.strip()] = item.location


def _entries(item: Item | None) -> dict[str, Item]:
    return item.value if item and isinstance(item.value, dict) else {}


def _items(item: Item | None) -> list[Item]:
    return [] if item is None else item.value if isinstance(item.value, list) else [item]
