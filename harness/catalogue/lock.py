"""The text that each check was written for.

The lock file remembers what a statement said. A change is stale until someone accepts it, unless
the checks stand beside the statement and were edited with it.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from difflib import get_close_matches, unified_diff
from hashlib import sha256
from pathlib import Path

from harness.catalogue.model import Catalogue, InlineCheck, Statement
from harness.errors import HarnessError
from harness.files import write_atomically
from harness.language.expansion import definitions_used
from harness.language.printer import show, show_definition, show_domain
from harness.language.tree import PythonCall

LOCK_FILE = "blueprint/harness.lock"
_FORMAT = 1

# After a digit, a bare percent sign is more likely a slip than a comment, and what follows counts.
_TOKEN = re.compile(r"\\verb\*?([^a-zA-Z\s]).*?\1|\\[a-zA-Z]+|\\[\s\S]|(?<!\d)%.*|\S")
_SPACING = {"~", "\\,", "\\;", "\\:", "\\!", "\\", "\\quad", "\\qquad"}
_REFERENCE = re.compile(r"\\(?:eq|auto|[cCvV])?ref\*?\s*\{((?:[^{}]|\{[^{}]*\})*)\}")
_COMMAND = re.compile(r"\\([a-zA-Z]+|.)")

_Wording = dict[str, list[str]]  # a heading, such as "equation eq:1", to lines of LaTeX


@dataclass(frozen=True)
class _Entry:
    checks: list[str]  # digests, by which an entry follows its checks to a renamed label
    text: _Wording
    own: str = ""  # a digest of the checks beside the statement, with all that they use

    @property
    def statement(self) -> str:
        return "\n".join(self.text.get("statement", ()))


def stale_statements(catalogue: Catalogue) -> dict[str, str]:
    """A diff for each statement whose text has changed since its checks were accepted."""
    checked = _checked(catalogue)
    if not checked:
        return {}
    entries = _follow_renames(_read(catalogue.root), catalogue, checked)
    wordings = _Wordings(catalogue)
    return {
        s.id: _diff(entries[s.id].text, now)
        for s in checked
        if s.id in entries and entries[s.id].text != (now := wordings.of(s))
        if _meaning(entries[s.id].text) != _meaning(now)
        and not _was_edited(s, entries[s.id], catalogue)
    }


def record_new_checks(catalogue: Catalogue, also: Iterable[str] = ()) -> None:
    """Record the present text for checks that are new or edited, and for the ids in `also`."""
    if statements := _checked(catalogue) + [catalogue.statements[id_] for id_ in also]:
        before = _read(catalogue.root)
        after = _with_new(before, catalogue, statements)
        if after != before:
            _write(catalogue.root, after)


def accept(catalogue: Catalogue, ids: Iterable[str]) -> None:
    """Sign off the present text of these statements, and forget checks that are gone."""
    checked = _checked(catalogue)
    before = _read(catalogue.root)
    entries = _with_new(before, catalogue, checked)
    wordings = _Wordings(catalogue)
    for id_ in entries.keys() & ids:
        entries[id_] = replace(entries[id_], text=wordings.of(catalogue.find(id_)))
    after = {s.id: entries[s.id] for s in checked}
    if after != before:
        _write(catalogue.root, after)


def recorded_statements(root: Path) -> dict[str, str]:
    """For each id in the lock file, the statement as it was last accepted."""
    return {id_: entry.statement for id_, entry in _read(root).items()}


def closest_text(latex: str, candidates: Mapping[str, str], similarity: float) -> str | None:
    """The key of the most similar text, if it reaches `similarity`, which runs from 0 to 1."""
    # Comparison is quadratic, and the opening of a statement is enough to recognise it.
    keys = {"".join(tokens(text))[:1000]: key for key, text in candidates.items()}
    close = get_close_matches("".join(tokens(latex))[:1000], keys, n=1, cutoff=similarity)
    return keys[close[0]] if close else None


def tokens(latex: str) -> list[str]:
    """The LaTeX without its spacing and comments."""
    found = (match[0].rstrip() for match in _TOKEN.finditer(latex))
    return [t for t in found if t not in _SPACING and (t == "%" or not t.startswith("%"))]


def cited_labels(latex: str) -> Iterator[str]:
    """Every label that a reference in the text may mean: cleveref takes lists."""
    for match in _REFERENCE.finditer(latex):
        for label in dict.fromkeys((match[1], *match[1].split(","))):
            yield " ".join(label.split())


class _Wordings:
    """Each statement's text together with all that gives it its meaning."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._foundations: dict[str, str] = {}

    def of(self, statement: Statement) -> _Wording:
        definitions = self._definitions(statement)
        parts = {f"definition {d.id}": d.statement for d in definitions}
        wording = self._with_cited({"statement": statement.statement, **parts}, statement)
        for definition in definitions:
            if self._definitions(definition):
                heading = f"digest of the definitions behind {definition.id}"
                wording[heading] = [self._foundation(definition)]
        return wording

    def _definitions(self, statement: Statement) -> list[Statement]:
        used = (self._catalogue.statements[id_] for id_ in sorted(statement.uses))
        return [s for s in used if s.is_definition]

    def _foundation(self, definition: Statement) -> str:
        """One digest for all deeper definitions: their text would make the file quadratic."""
        if not self._foundations:
            whole: dict[str, str] = {}
            for s in self._catalogue.statements.values():
                if s.is_definition:
                    below = _digest(sorted(whole[d.id] for d in self._definitions(s)))
                    own = _meaning(self._with_cited({"statement": s.statement}, s))
                    self._foundations[s.id], whole[s.id] = below, _digest([below, own])
        return self._foundations[definition.id]

    def _with_cited(self, parts: dict[str, str], statement: Statement) -> _Wording:
        catalogue = self._catalogue
        for label in [label for text in parts.values() for label in cited_labels(text)]:
            if label in catalogue.equations:
                parts[f"equation {label}"] = catalogue.equations[label]
            elif catalogue.labels.get(label, statement.id) != statement.id:
                cited = catalogue.find(label)
                parts[f"{cited.kind} {cited.id}"] = cited.statement
        pending = list(parts.values())
        for text in pending:
            for name in _COMMAND.findall(text):
                if name in catalogue.macros and (heading := f"macro \\{name}") not in parts:
                    parts[heading] = catalogue.macros[name]
                    pending.append(parts[heading])
        return {heading: latex.strip().split("\n") for heading, latex in parts.items()}


def _meaning(wording: _Wording) -> list[list[str]]:
    """What must not change. A label may; the name of a macro is part of the meaning."""
    return sorted(
        [heading if heading.startswith(("statement", "macro")) else "", *tokens("\n".join(lines))]
        for heading, lines in wording.items()
    )


def _diff(before: _Wording, after: _Wording) -> str:
    lines = []
    for heading in before | after:
        old, new = before.get(heading, []), after.get(heading, [])
        if tokens("\n".join(old)) != tokens("\n".join(new)):
            changes = list(unified_diff(old, new, lineterm=""))[2:]
            lines += [f"@@ {heading} @@", *(line for line in changes if not line.startswith("@@"))]
    return "\n".join(lines)


def _digest(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()[:16]


def _attached(statement: Statement) -> list[str]:
    return sorted(
        _digest(check.text if isinstance(check, InlineCheck) else check.reference)
        for check in statement.checks
        if check.location.path != statement.location.path
    )


def _own(statement: Statement, catalogue: Catalogue) -> str:
    """Of the checks as written, so that it outlasts an upgrade, unlike the keys of the cache."""
    parts: list[object] = []
    for check in (c for c in statement.checks if c.location.path == statement.location.path):
        if isinstance(check, InlineCheck):
            used = definitions_used(check.claim.nodes)
            ranges = [(name, show_domain(domain)) for name, domain in check.claim.variables.items()]
            parts += [ranges, *map(show, (*check.claim.assumptions, *check.claim.relations))]
            references = []
        else:
            used, references = list(check.definitions.values()), [check.reference]
        references += (d.body.reference for d in used if isinstance(d.body, PythonCall))
        parts += [
            check.scope,
            *map(show_definition, used),
            *map(catalogue.sources.own_code, references),
        ]
    return _digest(parts) if parts else ""


def _was_edited(statement: Statement, entry: _Entry, catalogue: Catalogue) -> bool:
    return not _attached(statement) and entry.own != _own(statement, catalogue)


def _checked(catalogue: Catalogue) -> list[Statement]:
    return [s for s in catalogue.statements.values() if s.checks]


def _follow_renames(
    entries: Mapping[str, _Entry], catalogue: Catalogue, statements: Iterable[Statement]
) -> dict[str, _Entry]:
    """Move an entry to the statement that has its label as an alias, or else has its checks."""
    moved = dict(entries)
    orphans = {id_: entry for id_, entry in entries.items() if id_ not in catalogue.labels}
    by_check = {check: id_ for id_, e in orphans.items() for check in (*e.checks, e.own) if check}
    # These were recorded while their checks could not be read, so only the text is a guide.
    unread = {
        id_: entry.statement for id_, entry in orphans.items() if not (entry.checks or entry.own)
    }
    for statement in statements:
        if statement.id not in moved:
            former = [
                *statement.aliases,
                *(by_check.get(check) for check in _attached(statement)),
                by_check.get(_own(statement, catalogue)) if by_check else None,
                closest_text(statement.statement, unread, similarity=0)
                if _attached(statement)
                else None,
            ]
            if old := next((id_ for id_ in former if id_ in entries), None):
                moved[statement.id] = entries[old]
                moved.pop(old, None)
    return moved


def _with_new(
    entries: Mapping[str, _Entry], catalogue: Catalogue, statements: list[Statement]
) -> dict[str, _Entry]:
    updated = _follow_renames(entries, catalogue, statements)
    wordings = _Wordings(catalogue)
    for statement in statements:
        entry, own = updated.get(statement.id), _own(statement, catalogue)
        if entry is None or (own and entry.own != own and not _attached(statement)):
            entry = _Entry([], wordings.of(statement))
        updated[statement.id] = replace(entry, checks=_attached(statement) or entry.checks, own=own)
    return updated


def _read(root: Path) -> dict[str, _Entry]:
    remedy = "Restore it from version control, or delete it to accept every statement as it stands."
    try:
        content = json.loads((root / LOCK_FILE).read_bytes())
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise HarnessError(f"cannot read {LOCK_FILE}: {error.strerror}") from error
    except json.JSONDecodeError as error:
        raise HarnessError(f"{LOCK_FILE}:{error.lineno}: {error.msg}. {remedy}") from error
    except (ValueError, RecursionError) as error:
        raise HarnessError(f"{LOCK_FILE} is not JSON text. {remedy}") from error
    match content:
        case {"format": int(number)} if number > _FORMAT:
            raise HarnessError(f"{LOCK_FILE} has format {number}: upgrade blueprint-harness")
        case {"format": 1, "statements": dict(found)} if all(map(_is_entry, found.values())):
            return {
                i: _Entry(e["checks"], e["text"], str(e.get("own", ""))) for i, e in found.items()
            }
    raise HarnessError(f"{LOCK_FILE} is damaged. {remedy}")


def _is_entry(value: object) -> bool:
    match value:
        case {"checks": checks, "text": dict(text)}:
            return all(
                isinstance(lines, list) and all(isinstance(line, str) for line in lines)
                for lines in (checks, *text.values())
            )
    return False


def _write(root: Path, entries: Mapping[str, _Entry]) -> None:
    content = {"format": _FORMAT, "statements": {i: asdict(entries[i]) for i in sorted(entries)}}
    text = json.dumps(content, indent=2, ensure_ascii=False) + "\n"
    write_atomically(root / LOCK_FILE, text.encode(errors="backslashreplace"))
