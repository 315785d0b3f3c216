"""Reading a LaTeX blueprint from its entry file."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from harness.errors import HarnessError
from harness.importers.draft import Blueprint
from harness.importers.latex.document import Document
from harness.importers.repository import Repository, is_file

if TYPE_CHECKING:
    from harness.importers.architect.source import LeanBlueprint

# Twenty times the largest public blueprint, and it keeps the tokens within a gigabyte of memory.
MAX_LATEX_BYTES = 20_000_000


def read_latex(root: Path, entry: Path, lean: "LeanBlueprint | None" = None) -> Blueprint:
    repository = Repository(root, MAX_LATEX_BYTES)
    document = Document(repository, entry, lean)
    blueprint = document.read()
    blueprint.warnings += repository.newer_than_build("blueprint")
    for name in _print_theorems(root, entry) & document.undeclared.keys():
        cause = f"'{name}' is declared for the print build only, so it is not imported"
        blueprint.warn(document.undeclared[name], cause, "Declare it for the web build too.")
    return blueprint


def _print_theorems(root: Path, entry: Path) -> set[str]:
    sibling = entry.parent / "print.tex"
    if entry in (root, sibling) or not is_file(sibling):
        return set()
    document = Document(Repository(root, MAX_LATEX_BYTES), sibling, preamble_only=True)
    with suppress(HarnessError):  # it only serves a warning, so its faults must not stop the import
        document.read()
    return set(document.declarations.captions)
