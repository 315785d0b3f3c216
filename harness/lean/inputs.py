"""From the paths that a user gives to the statements in them."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from harness.errors import HarnessError
from harness.lean.disproofs.folder import is_disproof
from harness.lean.entries import Entry, entry_of, without_statement
from harness.lean.rows import line_entry
from harness.lean_source.checkouts import Checkout, project_root
from harness.lean_source.source import Source, Unreadable
from harness.lean_source.streams import STANDARD_INPUT, lines, opened, remainder

_ROW_SUFFIXES = (".jsonl", ".ndjson", ".json")


class Inputs:
    """Refuses a bad path at once, and reads each file only when its turn comes."""

    def __init__(self, paths: Iterable[Path], include_proved: bool = False) -> None:
        self._include_proved = include_proved
        self._checkouts: dict[Path, Checkout] = {}
        self._default_roots: dict[Path, Path] = {}  # of each file, for want of a lakefile
        self.skipped_proved = 0
        seen = set()
        for path in paths:
            for file in _files(path):
                if (real := os.path.realpath(file)) not in seen:
                    seen.add(real)
                    self._default_roots[file] = file.parent if file == path else path

    @property
    def files(self) -> list[Path]:
        return list(self._default_roots)

    @property
    def missing_imports(self) -> set[str]:
        return {name for each in self._checkouts.values() for name in each.project.missing_imports}

    def count(self) -> int | None:
        """How many statements there are, if that is known without reading any Lean."""
        if not all(holds_rows(file) and file.is_file() for file in self.files):
            return None
        return sum(map(_count_rows, self.files))

    def __iter__(self) -> Iterator[Entry]:
        for file in self.files:
            try:
                yield from self._entries(file)
            except Exception as error:
                yield without_statement(error, shown(file))

    def _entries(self, file: Path) -> Iterator[Entry]:
        checkout = self._checkout(file)
        if file == STANDARD_INPUT:
            yield from self._piped(checkout)
        elif holds_rows(file):
            with opened(file) as stream:
                yield from _rows(lines(stream), checkout, shown(file))
        else:
            yield from self._declarations(checkout.source(file), checkout, shown(file))

    def _piped(self, checkout: Checkout) -> Iterator[Entry]:
        name = shown(STANDARD_INPUT)
        with opened(STANDARD_INPUT) as stream:
            unread = lines(stream)
            numbered = ((index, line) for index, line in enumerate(unread) if line.strip())
            blanks, first = next(numbered, (0, ""))
            if first.lstrip().startswith("{"):
                yield from _rows(chain([first], unread), checkout, name, start=blanks + 1)
            else:
                source = checkout.source_of(name, "\n" * blanks + first + remainder(stream))
                yield from self._declarations(source, checkout, name)

    def _declarations(self, source: Source, checkout: Checkout, name: str) -> Iterator[Entry]:
        for theorem in checkout.project.theorems(source):
            if theorem.is_proved and not self._include_proved:
                self.skipped_proved += 1
            else:
                yield entry_of(theorem, name)

    def _checkout(self, file: Path) -> Checkout:
        root = project_root(file.parent) or self._default_roots[file].resolve()
        if root not in self._checkouts:
            self._checkouts[root] = Checkout(root)
        return self._checkouts[root]


def holds_rows(file: Path) -> bool:
    return file.suffix.lower() in _ROW_SUFFIXES


def is_lean(file: Path) -> bool:
    return file.suffix.lower() == ".lean"


def shown(file: Path) -> str:
    return "<stdin>" if file == STANDARD_INPUT else str(file)


def _files(path: Path) -> Iterable[Path]:
    if path == STANDARD_INPUT:
        return [path]
    try:
        path.stat()
        if path.is_dir():
            return [file for file in _lean_files(path) if not is_disproof(file)]
    except OSError as error:
        raise HarnessError(f"cannot read {error.filename}: {error.strerror}") from error
    if not (is_lean(path) or holds_rows(path)):
        raise HarnessError(f"{path} is not a folder, a .lean file or a .jsonl file")
    return [path]


def _lean_files(top: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise error

    for folder, folders, names in os.walk(top, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            path = Path(folder, name)
            is_source = is_lean(path) and not name.startswith(".")
            if is_source and name.lower() != "lakefile.lean" and path.is_file():
                yield path


def _rows(texts: Iterable[str], checkout: Checkout, name: str, start: int = 1) -> Iterator[Entry]:
    for number, text in enumerate(texts, start):
        if text.strip():
            yield line_entry(text, checkout.project, name, number)


def _count_rows(file: Path) -> int:
    with suppress(Unreadable), opened(file) as stream:
        return sum(1 for line in lines(stream) if line.strip())
    return 1
