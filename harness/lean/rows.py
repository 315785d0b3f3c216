"""Statements that come one at a time: JSON rows, and texts."""

import json
import re
import time
from collections.abc import Mapping
from dataclasses import replace

from harness.lean.entries import JOINED, Entry, entry_of, without_statement
from harness.lean_source.commands import DEFINITIONS, THEOREMS
from harness.lean_source.modules import Project, Theorem
from harness.lean_source.source import Source, Unreadable
from harness.lean_source.streams import vetted

# Where a data set has `statement` beside one of the others, it is the informal one.
_STATEMENT_FIELDS = ("formal_statement", "lean_code", "statement")
_DECLARATION = re.compile(rf"(?<![\w.'])({'|'.join(THEOREMS + DEFINITIONS)}|import|open)\s")


def line_entry(text: str, project: Project, file: str, line: int) -> Entry:
    try:
        row = json.loads(vetted(text))
    except Unreadable as error:
        return without_statement(error, file, line)
    except (ValueError, RecursionError) as error:
        cause = f"the row is not JSON on one line: {getattr(error, 'msg', 'it is too large')}"
        return without_statement(Unreadable(cause), file, line)
    return row_entry(row, project, file, line)


def row_entry(row: object, project: Project, file: str, line: int) -> Entry:
    """Its statement is the last theorem of its text."""
    if not isinstance(row, Mapping):
        return without_statement(Unreadable("the row is not one JSON object"), file, line)
    try:
        entry = _entry(*_header_and_statement(row), project, file, line)
    except Exception as error:
        entry = without_statement(error, file, line)
    ids = (row.get("id"), row.get("name"), entry.id)
    return replace(entry, id=next(id_ for id_ in ids if isinstance(id_, str | int) and id_ != ""))


def text_entry(text: str, header: str, project: Project, file: str, line: int) -> Entry:
    """Of a declaration, a bare proposition, or binders followed by `: proposition`."""
    if not text.strip() or _DECLARATION.search(text):
        return row_entry({"header": header, "statement": text}, project, file, line)
    # The added words go with the header, so that positions in the text stay as they are.
    opening = "example" if _starts_with_binders(text) else "example :"
    row = {"header": f"{header}\n{opening}", "statement": text}
    return replace(row_entry(row, project, file, line), text=text.strip())


def _header_and_statement(row: Mapping[str, object]) -> tuple[str, str]:
    field = next((name for name in _STATEMENT_FIELDS if row.get(name) not in (None, "")), None)
    if field is None:
        raise Unreadable("there is no `statement`, `formal_statement` or `lean_code`")
    return _lean_text(row, "header"), _lean_text(row, field)


def _lean_text(row: Mapping[str, object], field: str) -> str:
    text = row.get(field) or ""
    if not isinstance(text, str):
        raise Unreadable(f"`{field}` is not a string")
    return vetted(text).removeprefix("\ufeff").replace("\r\n", "\n") + "\n"


def _entry(header: str, statement: str, project: Project, file: str, line: int) -> Entry:
    start = time.thread_time()
    try:
        theorem = _last_theorem(project, header, statement)
    except Unreadable as error:
        entry = without_statement(error, file, line)
    else:
        entry = entry_of(theorem, file)
    seconds = time.thread_time() - start
    return replace(entry, line=line, seconds=seconds, header_lines=header.count("\n"))


def _last_theorem(project: Project, header: str, statement: str) -> Theorem:
    theorems = project.theorems(Source(JOINED, header + statement))
    # A lemma of the header must not lend its verdict to a row that states nothing.
    if not theorems or theorems[-1].start + len(theorems[-1].text) <= len(header):
        raise Unreadable("the text has no theorem")
    return theorems[-1]


def _starts_with_binders(text: str) -> bool:
    """Whether a colon is the first thing outside brackets. `(2 : ℝ) > 0` starts with none."""
    depth = 0
    for index, character in enumerate(text):
        if character in "([{⦃":
            depth += 1
        elif character in ")]}⦄":
            depth -= 1
        elif depth == 0 and not character.isspace():
            return character == ":" and not text.startswith("::", index)
    return False
