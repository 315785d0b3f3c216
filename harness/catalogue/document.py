"""Reading YAML into items that know their line.

Every scalar stays text, so that `1.10` is not 1.1 and `no` is not false.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from harness.catalogue.pitfalls import misread_scalar, syntax_remedy
from harness.errors import InvalidFiles, Location, Problem

# 5,000 statements take about 2 MB.
MAX_BYTES = 20_000_000
# The format itself nests seven deep.
MAX_NESTING = 30
# Aliases may repeat this many characters in a file; a few nested ones could repeat billions.
MAX_REPEATED = 2_000_000

_LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})


@dataclass(slots=True)
class Item:
    """A scalar, a list or a mapping. The value of a key is located at that key."""

    value: "str | list[Item] | dict[str, Item] | None"
    location: Location
    is_misread: bool = field(default=False, kw_only=True)  # already reported
    weight: int = 1  # roughly its length in characters, with aliases written out


def read_document(root: Path, path: Path, problems: list[Problem]) -> Item:
    """Adds to `problems` where it can read on, and raises InvalidFiles where it cannot."""
    name = path.relative_to(root).as_posix()
    text = _read_text(path, name)
    composer = _Composer(name, _LINE_BREAK.split(text), problems)
    try:
        for event in yaml.parse(text, Loader=yaml.CBaseLoader):
            composer.take(event)
    except yaml.MarkedYAMLError as error:
        marks = [mark.line for mark in (error.problem_mark, error.context_mark) if mark]
        line, remedy = syntax_remedy(str(error.problem), composer.lines, marks)
        raise _refusal(name, line + 1, f"not valid YAML: {error.problem}", remedy) from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        cause = f"YAML does not allow the character {error.character:#06x}"
        raise _refusal(name, line, cause, "Remove it, and save the file as UTF-8.") from None
    return composer.document or Item(None, Location(name, 1))


def _read_text(path: Path, name: str) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            cause = f"the file is larger than the limit of {MAX_BYTES // 10**6} MB"
            raise _refusal(name, 1, cause, "Split it by topic.")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise _refusal(name, line, "the file is not UTF-8", "Save it as UTF-8.") from None
    except OSError as error:
        raise _refusal(name, 1, f"cannot read the file: {error.strerror}") from None


def _refusal(name: str, line: int, cause: str, suggestion: str = "") -> InvalidFiles:
    return InvalidFiles([Problem(Location(name, line), cause, suggestion)])


@dataclass(slots=True)
class _Open:
    """A list or mapping whose end has not been read yet."""

    item: Item
    anchor: str | None
    in_brackets: bool
    key: Item | None = None
    is_split: bool = False  # YAML cut a value at a comma, so the entries mean nothing


@dataclass
class _Composer:
    """Works from events, because libyaml's own composer recurses until it crashes."""

    name: str
    lines: list[str]
    problems: list[Problem]
    document: Item | None = None
    stack: list[_Open] = field(default_factory=list)
    anchors: dict[str, Item] = field(default_factory=dict)
    repeated: int = 0

    def take(self, event: Any) -> None:
        location = Location(self.name, event.start_mark.line + 1)
        if isinstance(event, yaml.ScalarEvent):
            self.scalar(event, location)
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(self.stack) == MAX_NESTING:
                raise self.refusal(location, f"YAML nests deeper than the limit of {MAX_NESTING}")
            item = Item({} if isinstance(event, yaml.MappingStartEvent) else [], location)
            self.stack.append(_Open(item, event.anchor, bool(event.flow_style)))
        elif isinstance(event, yaml.CollectionEndEvent):
            closed = self.stack.pop()
            if closed.is_split:
                closed.item.value, closed.item.is_misread = None, True
            self.place(closed.item, closed.anchor)
        elif isinstance(event, yaml.AliasEvent):
            self.alias(str(event.anchor), location)

    def scalar(self, event: Any, location: Location) -> None:
        parent = self.stack[-1] if self.stack else None
        if parent is not None:
            key = parent.key.value if parent.key else None
            if misread := misread_scalar(event, self.lines, key, parent.in_brackets):
                self.problems.append(Problem(location, misread.cause, misread.suggestion))
                parent.is_split |= misread.is_split
        is_null = not event.style and event.value in _NULLS
        item = Item(None if is_null else event.value, location, len(event.value) + 1)
        self.place(item, event.anchor)

    def alias(self, anchor: str, location: Location) -> None:
        if anchor not in self.anchors:
            raise self.refusal(location, f"no anchor '&{anchor}' comes before this alias")
        original = self.anchors[anchor]
        self.repeated += original.weight
        if self.repeated > MAX_REPEATED:
            cause = f"aliases repeat more than the limit of {MAX_REPEATED:,} characters"
            raise self.refusal(location, cause)
        self.place(Item(original.value, location, original.weight), None)

    def place(self, item: Item, anchor: str | None) -> None:
        if anchor:
            self.anchors[anchor] = item
        if not self.stack:
            if self.document is None or self.document.value is None:
                self.document = item
            elif item.value is not None:
                raise self.refusal(item.location, "a second YAML document starts here")
            return
        parent = self.stack[-1]
        parent.item.weight += item.weight
        entries = parent.item.value
        if isinstance(entries, list):
            entries.append(item)
        elif parent.key is None:
            parent.key = item
        elif isinstance(entries, dict):
            if not parent.is_split:
                self.enter(entries, parent.key, item)
            parent.key = None

    def enter(self, entries: dict[str, Item], key: Item, item: Item) -> None:
        item.location = key.location
        if not isinstance(key.value, str):
            self.problems.append(Problem(key.location, "a key must be text", "Put it in quotes."))
        elif key.value == "<<" and isinstance(item.value, dict):
            for name, inherited in item.value.items():
                entries.setdefault(name, _Inherited(inherited.value, inherited.location))
        elif type(first := entries.get(key.value.strip())) is Item:
            cause = f"the key '{key.value}' is already given on line {first.location.line}"
            self.problems.append(Problem(key.location, cause, "Keep one, or make it a list."))
        else:
            entries[key.value.strip()] = item

    def refusal(self, location: Location, cause: str) -> InvalidFiles:
        return _refusal(self.name, location.line, cause)


class _Inherited(Item):
    """Merged in by `<<`, so the mapping's own key may replace it."""
