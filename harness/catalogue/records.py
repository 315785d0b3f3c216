"""Holding YAML items to the shapes in `keys`. A wrong part is reported and left out."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from harness.catalogue import keys
from harness.catalogue.document import Item
from harness.catalogue.keys import Key, Shape
from harness.errors import Location, Problem, did_you_mean

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Text(NamedTuple):
    text: str
    location: Location


@dataclass
class Record:
    """A mapping with known keys, whose values have their shapes."""

    location: Location
    values: dict[str, Any]
    is_whole: bool  # nothing had to be left out

    def text(self, key: str) -> str | None:
        return self.values[key].text if key in self.values else None

    def many(self, key: str) -> list[Any]:
        return list(self.values.get(key, ()))

    def texts(self, key: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(entry.text for entry in self.many(key)))

    def table(self, key: str) -> dict[str, Any]:
        return dict(self.values.get(key, ()))


@dataclass
class RecordReader:
    problems: list[Problem]

    def record(self, item: Item, known: Mapping[str, Key], what: str) -> Record:
        before = len(self.problems)
        entries = self.mapping(item, what)
        values = {}
        for name, entry in entries.items():
            if name not in known:
                suggestion = did_you_mean(name, known) or f"Its keys are {', '.join(known)}."
                self.report(entry, f"unknown key '{name}' in {what}", suggestion)
            elif (value := self.shaped(entry, name, known[name].shape)) is not None:
                values[name] = value
        if entries or not (item.value or item.is_misread):
            for name, key in known.items():
                if key.required and (name not in entries or entries[name].value is None):
                    self.report(item, f"{what} has no '{name}'", f"Add it: {key.meaning}")
        is_misread = any(part.is_misread for part in (item, *entries.values()))
        return Record(item.location, values, len(self.problems) == before and not is_misread)

    def shaped(self, item: Item, name: str, shape: Shape) -> Any:
        if item.value is None and shape not in (Shape.REASON, Shape.CHECKS):
            return None
        what = f"'{name}'"
        match shape:
            case Shape.TEXT:
                return self.text(item, what)
            case Shape.REASON:
                return self.reason(item, what)
            case Shape.TEXTS:
                return [text for entry in _listed(item) if (text := self.text(entry, what))]
            case Shape.FLAG:
                return self.flag(item, what)
            case Shape.TABLE:
                return self.table(item, what)
            case Shape.TABLES:
                return [
                    Record(entry.location, self.table(entry, what), True) for entry in _listed(item)
                ]
            case Shape.NAMED_TABLES:
                return {n: self.table(e, f"'{n}'") for n, e in self.mapping(item, what).items()}
            case Shape.DEFINITIONS:
                entries = self.mapping(item, what).items()
                return {head: body for head, entry in entries if (body := self.body(entry, head))}
            case Shape.CHECKS:
                return [self.record(entry, keys.CHECK_KEYS, "a check") for entry in _listed(item)]
            case Shape.DERIVED if isinstance(item.value, str):
                return self.flag(item, what)
            case Shape.DERIVED:
                return [self.record(entry, keys.DERIVED_KEYS, what) for entry in _listed(item)]
            case Shape.STATEMENTS:
                return [self.record(e, keys.STATEMENT_KEYS, "a statement") for e in _listed(item)]
            case Shape.ATTACHMENTS:
                return {
                    label: self.record(entry, keys.ATTACHMENT_KEYS, "an attachment")
                    for label, entry in self.mapping(item, what).items()
                }

    def text(self, item: Item, what: str) -> Text | None:
        if isinstance(item.value, str):
            return Text(item.value.strip(), item.location)
        if item.value is None:
            self.report(item, f"{what} has no value")
        else:
            found = "a list" if isinstance(item.value, list) else "a mapping"
            suggestion = "Put the whole value in single quotes, as in '[0, 1]'."
            self.report(item, f"YAML reads {what} as {found}, where text should be", suggestion)
        return None

    def reason(self, item: Item, what: str) -> Text | None:
        words = item.value.strip().lower() if isinstance(item.value, str) else item.value
        if not words or (isinstance(words, str) and words in _FLAGS):
            self.report(item, f"{what} needs words that explain it", "Add them, or remove the key.")
            return None
        return self.text(item, what)

    def flag(self, item: Item, what: str) -> bool | None:
        flag = _FLAGS.get(item.value.strip().lower()) if isinstance(item.value, str) else None
        if flag is None:
            self.report(item, f"{what} must be true or false")
        return flag

    def table(self, item: Item, what: str) -> dict[str, Text]:
        entries = self.mapping(item, what).items()
        return {name: text for name, entry in entries if (text := self.text(entry, f"'{name}'"))}

    def body(self, item: Item, head: str) -> Text | Record | None:
        if isinstance(item.value, dict):
            record = self.record(item, keys.DEFINITION_KEYS, "a definition")
            if record.is_whole and len(record.values) != 1:
                self.report(item, "a definition needs either 'python' or 'lean'")
                record.is_whole = False
            return record
        if isinstance(item.value, list):
            return Text(self.listing(item, f"'{head}'"), item.location)
        return self.text(item, f"'{head}'")

    def listing(self, item: Item, what: str) -> str:
        """A YAML list, or a list of rows, in the claim language."""
        if isinstance(item.value, list):
            return f"[{', '.join(self.listing(entry, what) for entry in item.value)}]"
        return text.text if (text := self.text(item, what)) else "0"

    def mapping(self, item: Item, what: str) -> dict[str, Item]:
        if isinstance(item.value, dict):
            return item.value
        if item.value is not None:
            self.report(item, f"{what} must be a mapping", "Write a 'key: value' on each line.")
        return {}

    def report(self, item: Item, cause: str, suggestion: str = "") -> None:
        self.problems.append(Problem(item.location, cause, suggestion))


def _listed(item: Item) -> list[Item]:
    return item.value if isinstance(item.value, list) else [item]
