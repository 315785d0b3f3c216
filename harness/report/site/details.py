"""The typeset text and the evidence of each statement, in batches that the page loads on demand."""

import json
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import quote

import math_core

from harness.catalogue.model import Catalogue, Check, PythonCheck, Statement
from harness.language.printer import show_definition
from harness.report.commands import rerun_command, statement_command
from harness.report.site.files import store_details, stored_warnings
from harness.report.site.latex.references import is_web_address
from harness.report.site.latex.text import Typesetter
from harness.report.sources import check_source
from harness.report.view import Entry, View

# Small enough to load within a frame or two, and large enough to keep the files few.
BATCH = 32
_UNSHOWN = ("replay", "reading", "digest")


def write_details(
    view: View, entries: Sequence[Entry], typesetter: Typesetter, folder: Path
) -> tuple[list[str], list[str]]:
    """Write each batch whose inputs have changed. Returns all the file names and the warnings."""
    shared = _code_stamp() + typesetter.fingerprint()
    names, warnings = [], []
    for start in range(0, len(entries), BATCH):
        batch = entries[start : start + BATCH]
        records = [_record(view, entry) for entry in batch]
        inputs = _to_json([start, records, [entry.statement.statement for entry in batch]])
        path = folder / f"details-{sha256(shared + inputs.encode()).hexdigest()[:16]}.js"
        found = stored_warnings(path)
        if found is None:
            for entry, record in zip(batch, records, strict=True):
                _typeset(record, entry.statement, typesetter)
            found = typesetter.take_warnings()
            store_details(path, f"receiveDetails({start}, {_to_json(records)});", found)
        names.append(path.name)
        warnings += found
    return names, warnings


def _code_stamp() -> bytes:
    """Changes when the code that writes the details does, as after an upgrade."""
    sources = [*sorted(Path(__file__).parent.rglob("*.py")), Path(math_core.__file__)]
    return sha256(b"".join(path.read_bytes() for path in sources)).digest()


def _record(view: View, entry: Entry) -> dict[str, Any]:
    s, catalogue = entry.statement, view.catalogue
    results = dict(enumerate(entry.result.checks if entry.result else ()))
    strengths = {check.index: check for check in entry.strength.checks} if entry.strength else {}
    readings = {check.lean: check.reading for check in entry.derived}
    return {
        "id": s.id,
        "location": str(s.location),
        "source": s.source,
        "note": s.note,
        "unchecked": s.unchecked,
        "aliases": s.aliases,
        "lean": [(name, _lean_address(catalogue, name)) for name in s.lean],
        "definitions": [show_definition(definition) for definition in s.definitions],
        "declared": [
            vars(each) | {"location": str(each.location), "reading": readings.get(each.name)}
            for each in s.declared
        ],
        "stale": entry.stale,
        "accept": entry.stale and statement_command("accept", s.id),
        "seconds": entry.result and entry.result.seconds,
        "command": rerun_command(view, s.id) if s.all_checks else None,
        "checks": [
            _check(catalogue, check)
            | {"result": results.get(index), "strength": strengths.get(index)}
            | {"erratum": index in results and results[index].is_erratum}
            for index, check in enumerate(s.all_checks)
        ],
    }


def _check(catalogue: Catalogue, check: Check) -> dict[str, Any]:
    return {
        "location": str(check.location),
        "scope": check.scope,
        "known": check.known,
        "lean": check.name,
        "code": None if check.name else check_source(catalogue, check),
        "python": check.reference if isinstance(check, PythonCheck) else None,
    }


def _lean_address(catalogue: Catalogue, name: str) -> str | None:
    if not (catalogue.dochome and is_web_address(catalogue.dochome)):
        return None
    return f"{catalogue.dochome.rstrip('/')}/find/#doc/{quote(name, safe='')}"


def _typeset(record: dict[str, Any], statement: Statement, typesetter: Typesetter) -> None:
    record["textHtml"], record["equations"] = typesetter.statement(statement)
    for holder, key in [
        (record, "note"),
        (record, "unchecked"),
        *((check, key) for check in record["checks"] for key in ("scope", "known")),
    ]:
        if text := holder.pop(key):
            holder[f"{key}Html"] = typesetter.remark(text, statement)


def _to_json(data: object) -> str:
    """A JavaScript literal, in which NaN and Infinity are allowed."""
    return json.dumps(data, separators=(",", ":"), default=_fields)


def _fields(instance: object) -> dict[str, Any]:
    """Mappings go as pairs, since JavaScript would reorder some keys and swallow `__proto__`."""
    fields = vars(instance).items()
    return {
        k: list(v.items()) if isinstance(v, dict) else v for k, v in fields if k not in _UNSHOWN
    }
