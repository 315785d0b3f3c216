"""LeanArchitect's JSON: a library lists its modules, and a module is a list of nodes and prose."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from harness.errors import Location
from harness.importers import verso
from harness.importers.draft import (
    Blueprint,
    Draft,
    Marks,
    kind_of,
    printable,
    refusal,
    single_line,
)
from harness.importers.latex.inputs import not_built
from harness.importers.latex.reader import MAX_LATEX_BYTES
from harness.importers.latex.tokens import source_of, tokenize
from harness.importers.repository import LAKE_OUTPUT, Repository, is_file

_CAVEAT = "LeanArchitect's JSON has no numbers, macros or Mathlib marks. The LaTeX has them."
_LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")


class _Malformed(Exception):
    pass


def read_architect(root: Path, paths: list[Path]) -> Blueprint:
    if paths[0].parent == root and root.name == "library":
        root = root.parent  # outside a repository, the modules still lie beside this folder
    repository = Repository(root, MAX_LATEX_BYTES)
    blueprint = Blueprint(caveat=_CAVEAT)
    nodes: list[tuple[dict[str, Any], str, Location]] = []
    seen: set[Path] = set()
    pending = [(path, True) for path in reversed(paths)]
    while pending:
        path, may_be_library = pending.pop()
        if path in seen:
            continue
        seen.add(path)
        start = Location(repository.name(path), 1)
        content = _parse(repository.read(path), start)
        if verso.is_manifest(content):
            raise refusal(start, verso.NOT_READ, verso.REMEDY)
        with _expecting_output(start):
            if may_be_library and isinstance(content, dict):
                names = reversed(_texts(content, "modules"))
                pending += [(_module(repository, path, name), False) for name in names]
            elif isinstance(content, list):
                for item in content:
                    if (type_ := _field(item, "type", str)) == "node":
                        nodes.append((_field(item, "data", dict), path.stem, start))
                    elif type_ != "moduleDoc":
                        blueprint.warn(start, f"an entry of unknown type '{type_}' is left out")
            else:
                raise _Malformed("a module must be a list")
    drafts: dict[str, Draft] = {}
    proved: set[str] = set()
    labels = {str(node.get("name")): str(node.get("latexLabel")) for node, *_ in nodes}
    for node, module, start in nodes:
        with _expecting_output(start):
            _add_node(drafts, proved, labels, node, module, start)
    blueprint.drafts = list(drafts.values())
    blueprint.warnings += repository.newer_than_build("blueprintJson")
    return blueprint


@contextmanager
def _expecting_output(start: Location) -> Iterator[None]:
    try:
        yield
    except _Malformed as error:
        raise refusal(start, f"this is not LeanArchitect's JSON: {error}") from None


def _parse(text: str, start: Location) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise refusal(Location(start.path, error.lineno), f"not valid JSON: {error.msg}") from None
    except (ValueError, RecursionError):
        raise refusal(start, "the JSON nests too deeply, or has too long a number") from None


def _module(repository: Repository, library: Path, name: str) -> Path:
    origin = Location(repository.name(library), 1)
    relative = printable(name).replace("\\", "/").rpartition(f"{LAKE_OUTPUT}/")[2]
    path = repository.inside(library.parent.parent / relative)
    if path is None:
        raise refusal(origin, f"the module '{name}' lies outside the repository")
    if not is_file(path):
        raise not_built(origin, name, target="blueprintJson")
    return path


def _add_node(
    drafts: dict[str, Draft],
    proved: set[str],
    labels: dict[str, str],
    node: dict[str, Any],
    module: str,
    start: Location,
) -> None:
    """Declarations that share a label make one statement, which is done when all of them are."""
    name = single_line(_field(node, "name", str, ""))
    label = single_line(_field(node, "latexLabel", str, "")) or name
    if not label:
        raise _Malformed("a node has neither 'latexLabel' nor 'name'")
    statement, proof = _field(node, "statement", dict), _field(node, "proof", dict, {})
    place = _field(node, "location", dict, {})
    line = _field(_field(_field(place, "range", dict, {}), "pos", dict, {}), "line", int, 1)
    module = _field(place, "module", str, module)
    # `file` may be an absolute path on another machine.
    file = f"{module.replace('.', '/')}.lean" if place else start.path
    location = Location(file, max(line, 1))
    if label not in drafts:
        kind = kind_of(_field(statement, "latexEnv", str, "theorem"))
        drafts[label] = Draft(
            kind, location, module, label, marks=Marks(leanok=True, mathlibok=None)
        )
    draft = drafts[label]
    draft.title = draft.title or _field(node, "title", str, "")
    if not draft.text:
        draft.text = source_of(tokenize(_field(statement, "text", str, ""), file)).strip()
        inner = dict.fromkeys(map(single_line, _LABEL.findall(draft.text)))
        draft.aliases = [alias for alias in inner if alias not in ("", label)]
    draft.marks.notready = draft.marks.notready or _field(node, "notReady", bool, False)
    if name and _field(node, "hasLean", bool, True):
        draft.marks.lean.append(name)
    _add_part(draft.marks, statement, labels, location)
    if proof:
        draft.proof.leanok = draft.proof.leanok or label not in proved
        proved.add(label)
        _add_part(draft.proof, proof, labels, location)


def _add_part(
    marks: Marks, part: dict[str, Any], labels: dict[str, str], location: Location
) -> None:
    """Later versions have no marks, and list Lean names, which `labels` translates, apart."""
    uses = _texts(part, "uses", [])
    if "usesLabels" in part:
        names = (name for name in uses if name not in _texts(part, "excludes", []))
        uses = [*(labels[name] for name in names if name in labels), *_texts(part, "usesLabels")]
        uses = [label for label in uses if label not in _texts(part, "excludesLabels", [])]
    marks.leanok = marks.leanok and _field(part, "leanOk", bool) if "leanOk" in part else None
    for label in filter(None, map(single_line, uses)):
        marks.uses.setdefault(label, location)


def _field(record: object, key: str, kind: type, default: object = None) -> Any:
    """The value of `key`. Without a default it is required."""
    value = record.get(key) if isinstance(record, dict) else None
    if value is None:
        value = default
    if type(value) is not kind:
        raise _Malformed(f"'{key}' is missing or has the wrong type")
    return value


def _texts(record: object, key: str, default: object = None) -> list[str]:
    values: list[str] = _field(record, key, list, default)
    if not all(isinstance(value, str) for value in values):
        raise _Malformed(f"'{key}' must be a list of strings")
    return values
