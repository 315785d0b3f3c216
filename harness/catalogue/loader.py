"""Finding a project and reading its catalogue, with every problem reported at once."""

import gc
import re
from contextlib import suppress
from pathlib import Path

from harness.catalogue.checks import read_check
from harness.catalogue.definitions import Definitions
from harness.catalogue.document import read_document
from harness.catalogue.drafts import Draft, draft_statements
from harness.catalogue.keys import FILE_KEYS, FORMAT
from harness.catalogue.lean_side import LeanSide
from harness.catalogue.model import Catalogue, Statement
from harness.catalogue.records import Record, RecordReader, Text
from harness.catalogue.references import References, misencoded_checks
from harness.errors import HarnessError, InvalidFiles, Problem

_CATALOGUE_NAME = re.compile(r"(?!\.)([^.]*|.*\.(y[aml]{1,4}\b.*|txt))(?<!~)", re.IGNORECASE)
_CATALOGUE_KEY = re.compile(rb"(?mi)^(\xef\xbb\xbf)?[ {\"']*(statements|attach)[ \"']*:")
_SNIFFED_BYTES = 1 << 16
_TAGS_WITH_MEANING = ("external", "reconstructed")


def catalogue_files(root: Path) -> list[Path]:
    """In reading order. Hidden files are editors' drafts and locks."""
    return sorted(
        path
        for path in (root / "blueprint").glob("*")
        if path.suffix.lower() in (".yaml", ".yml") and not path.name.startswith(".")
    )


def stray_files(root: Path) -> list[Path]:
    """Files that look like a part of the catalogue, by their name and keys, and are not read."""
    places = ("*", "checks/*", "blueprint/*", "blueprint/*/*", "blueprint/*/*/*")
    read = set(catalogue_files(root))
    return [
        path
        for path in sorted(path for place in places for path in root.glob(place))
        if _CATALOGUE_NAME.fullmatch(path.name) and path not in read and _has_catalogue_keys(path)
    ]


def _has_catalogue_keys(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as stream:
        return bool(_CATALOGUE_KEY.search(stream.read(_SNIFFED_BYTES)))
    return False


def find_root(start: Path) -> Path:
    for folder in (start, *start.parents):
        if catalogue_files(folder):
            return folder
    strays = "".join(f", and {path.relative_to(start)} is not read" for path in stray_files(start))
    raise HarnessError(
        f"no blueprint/*.yaml in {start} or above it{strays}\n"
        "    Start a project with 'harness init', or mirror a blueprint with 'harness import .'"
    )


def load_catalogue(root: Path) -> Catalogue:
    # Loading makes many objects and no garbage; collections would take half of its time.
    gc.disable()
    try:
        return _load(root)
    finally:
        gc.enable()


def _load(root: Path) -> Catalogue:
    problems: list[Problem] = []
    files, unreadable = _read_files(root, problems)
    in_the_yaml = list(problems)
    problems += misencoded_checks(root)
    drafts = draft_statements(files, problems)
    lean = LeanSide(root, files)
    definitions = Definitions(files, drafts, References(root), lean.function, problems)
    lean.supply_meanings(definitions)
    statements = {
        draft.id: lean.joined(_statement(draft, definitions, problems), draft, definitions)
        for draft in drafts
    }
    definitions.parse_unused()
    catalogue = Catalogue(
        root=root,
        statements=statements,
        macros=_merged(files, "macros", problems),
        equations=_merged(files, "equations", problems),
        survivors={
            (name, change): reason.text
            for file in files
            for name, reasons in file.table("survivors").items()
            for change, reason in reasons.items()
        },
        dochome=next(filter(None, (file.text("dochome") for file in files)), None),
        warnings=lean.warnings,
    )
    if unreadable:
        # An id or a name that seems unknown may well be in a file that could not be read.
        certain = (problem for problem in problems if not problem.cause.startswith("unknown "))
        raise InvalidFiles([*unreadable, *in_the_yaml, *certain])
    if problems:
        raise InvalidFiles(problems)
    if not statements:
        raise HarnessError("blueprint/ has no statements\n    List them under 'statements'.")
    return catalogue


def _read_files(root: Path, problems: list[Problem]) -> tuple[list[Record], list[Problem]]:
    files, unreadable = [], []
    for path in catalogue_files(root):
        try:
            document = read_document(root, path, problems)
        except InvalidFiles as error:
            unreadable += error.problems
            continue
        files.append(RecordReader(problems).record(document, FILE_KEYS, "a catalogue file"))
        version: Text | None = files[-1].values.get("format")
        if version and version.text != str(FORMAT):
            cause = f"this release reads format {FORMAT}, not {version.text}"
            problems.append(Problem(version.location, cause, "Upgrade blueprint-harness."))
    return files, unreadable


def _merged(files: list[Record], key: str, problems: list[Problem]) -> dict[str, str]:
    merged: dict[str, Text] = {}
    for file in files:
        for name, entry in file.table(key).items():
            first = merged.setdefault(name.removeprefix("\\"), entry)
            if first.text != entry.text:
                cause = f"'{name}' is given differently at {first.location}"
                problems.append(Problem(entry.location, cause, "Keep one of them."))
    return {name: entry.text for name, entry in merged.items()}


def _statement(draft: Draft, definitions: Definitions, problems: list[Problem]) -> Statement:
    entry, records = draft.entry, [part.record for part in draft.parts]
    own_definitions = definitions.own(draft.id)
    checks = [
        read_check(check, file, definitions.visible(draft.id, file.location.path))
        for record, file in draft.parts
        for check in record.many("check")
    ]
    excuses: list[Text] = [r.values["unchecked"] for r in records if "unchecked" in r.values]
    if checks and excuses:
        cause = f"'{draft.id}' has a check, and also says why it is unchecked"
        suggestion = "Remove 'unchecked'; a check's 'scope' can say what it leaves out."
        problems.append(Problem(excuses[0].location, cause, suggestion))
    tags = (
        tag.lower() if tag.lower() in _TAGS_WITH_MEANING else tag
        for record in records
        for tag in record.texts("tags")
    )
    return Statement(
        id=draft.id,
        kind=(entry.text("kind") or "").lower(),
        statement=entry.text("statement") or "",
        chapter=draft.chapter,
        location=entry.location,
        position=draft.position,
        title=entry.text("title"),
        number=entry.text("number"),
        source=entry.text("source"),
        note="\n\n".join(filter(None, (record.text("note") for record in records))) or None,
        aliases=entry.texts("aliases"),
        tags=tuple(dict.fromkeys(tags)),
        uses=tuple(draft.uses),
        proof_uses=tuple(draft.proof_uses),
        inferred=tuple(filter(draft.parents.__contains__, entry.texts("inferred"))),
        lean=entry.texts("lean"),
        leanok=entry.values.get("leanok"),
        proof_leanok=entry.values.get("proof_leanok"),
        mathlibok=entry.values.get("mathlibok"),
        notready=entry.values.get("notready"),
        definitions=own_definitions,
        checks=tuple(filter(None, checks)),
        unchecked=excuses[0].text if excuses else None,
    )
