"""Telling what kind of blueprint a path holds, and reading it."""

import os
from pathlib import Path

from harness.errors import HarnessError
from harness.importers import verso
from harness.importers.architect.json_output import read_architect
from harness.importers.draft import Blueprint
from harness.importers.latex.inputs import NotBuilt
from harness.importers.latex.reader import read_latex
from harness.importers.repository import LAKE_OUTPUT, is_file, repository_root
from harness.importers.resolution import resolve

_SOURCE_FOLDERS = ("", "blueprint/src", "src", "blueprint")
# In order of preference. A project without a web build may still have one of the others.
_ENTRY_NAMES = ("web.tex", "print.tex", "main.tex", "blueprint.tex", "content.tex")
_WITHOUT_BUILD = (
    "With no build, edges and `sorry` marks are inferred from the names in the Lean.\n"
    "For Lean's own, run `lake build :blueprint` and import again."
)
_LATER_JSON = (
    "This version of it has only the edges that are listed. The others, and `sorry` marks,"
)
_SITE_FOLDERS = ("", "blueprint", "blueprint/web", "web")


def read_blueprint(given: Path) -> Blueprint:
    """With its labels resolved, and at least one statement."""
    # The last part stays as it is, so that a link is judged by the repository that it lies in.
    path = Path(os.path.realpath(given.parent), given.name) if is_file(given) else given.resolve()
    root = repository_root(path if path.is_dir() else path.parent)
    blueprint = _read_folder(root, path) if path.is_dir() else _read_file(root, path)
    if not blueprint.drafts and path.is_dir():
        blueprint = _read_lean(root, root) or blueprint
    if not blueprint.drafts:
        _refuse_verso(root, path if path.is_dir() else path.parent)
        warnings = "".join(f"{warning}\n" for warning in blueprint.warnings[:10])
        raise HarnessError(f"{warnings}no statements found in {given}, so nothing was written")
    resolve(blueprint)
    return blueprint


def _read_file(root: Path, path: Path) -> Blueprint:
    match path.suffix.lower():
        case ".json":
            return _read_json(root, [path])
        case ".html":
            return _read_site(path.parent)
    return _read_document(root, path, [])


def _read_folder(root: Path, folder: Path) -> Blueprint:
    if _is_site(folder):
        return _read_site(folder)
    libraries = [base / "library" for base in (folder / LAKE_OUTPUT, folder)]
    if folder.name == "library":
        libraries.append(folder)
    as_json = sorted(path for library in libraries for path in library.glob("*.json"))
    entries = [
        *(folder / sub / name for name in _ENTRY_NAMES for sub in _SOURCE_FOLDERS),
        *sorted(path for library in libraries for path in library.glob("*.tex")),
    ]
    if entry := next(filter(is_file, entries), None):
        return _read_document(root, entry, as_json)
    if as_json:
        return _read_json(root, as_json)
    if site := next(filter(_is_site, (folder / sub for sub in _SITE_FOLDERS)), None):
        return _read_site(site)
    if folder == root and (blueprint := _read_lean(root, root)):
        return blueprint
    _refuse_verso(root, folder)
    raise HarnessError(
        f"no blueprint in {folder}\n"
        "    Give a repository with blueprint/src/web.tex or with @[blueprint] attributes,\n"
        "    an entry file or a published site."
    )


def _refuse_verso(root: Path, folder: Path) -> None:
    if verso.is_verso(root, folder):
        raise HarnessError(f"{folder}: {verso.NOT_READ}\n    {verso.REMEDY}")


def _read_document(root: Path, entry: Path, as_json: list[Path]) -> Blueprint:
    try:
        return read_latex(root, entry)
    except NotBuilt:
        if blueprint := _read_json(root, as_json) if as_json else _read_lean(root, entry):
            return blueprint
        raise


def _read_lean(root: Path, entry: Path) -> Blueprint | None:
    from harness.importers.architect.source import LeanBlueprint

    if not (lean := LeanBlueprint(root)).nodes:
        return None
    blueprint = read_latex(root, entry, lean)
    lean.mark(blueprint)
    blueprint.caveat, blueprint.lacks_build = _WITHOUT_BUILD, True
    return blueprint


def _read_json(root: Path, paths: list[Path]) -> Blueprint:
    blueprint = read_architect(root, paths)
    if any(draft.marks.leanok is None for draft in blueprint.drafts):
        from harness.importers.architect.source import LeanBlueprint

        (lean := LeanBlueprint(root)).mark(blueprint)
        remedy = "are inferred from the Lean" if lean.nodes else "are missing"
        blueprint.caveat = f"{blueprint.caveat}\n{_LATER_JSON} {remedy}."
    return blueprint


def _is_site(folder: Path) -> bool:
    return is_file(folder / "index.html") and any(
        any(folder.glob(pattern)) for pattern in ("dep_graph*.html", "sect0*.html")
    )


def _read_site(folder: Path) -> Blueprint:
    from harness.importers.published.reader import read_site

    return read_site(folder)
