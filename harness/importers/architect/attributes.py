"""The syntax of LeanArchitect's `@[blueprint ...]` and `blueprint_comment`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from harness.errors import Location
from harness.lean_source.lexer import NAME, hidden, plain_name
from harness.lean_source.modules import Module

# These match code, in which comments and the insides of strings are blank.
_ATTRIBUTE = re.compile(r"""[\[,=]\s*+blueprint\b\s*+\??\s*+("[^"]*")?""")
_OPTION = re.compile(r"\s*+\(\s*+(\w+)\s*+:=([^()]*)\)")
_ITEM = re.compile(rf"""(-\s*)?(?:("[^"]*")|({NAME}))""")
_END = re.compile(r"\s*+[,\])]")
_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|(\n\s*)|(.))")
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r"}


class Passage(NamedTuple):
    latex: str
    location: Location


class Reference(NamedTuple):
    text: str
    is_label: bool  # and not a Lean name
    is_excluded: bool
    location: Location


@dataclass
class Attribute:
    module: Module
    location: Location
    options: dict[str, list[tuple[int, int]]]  # where each value stands
    is_whole: bool

    def passage(self, key: str) -> Passage | None:
        return next(filter(None, (passage(self.module, *x) for x in self._last_first(key))), None)

    def text(self, key: str) -> str:
        return found.latex.strip() if (found := self.passage(key)) else ""

    def flag(self, key: str) -> bool | None:
        return next(("true" in self.module.code[a:b] for a, b in self._last_first(key)), None)

    def references(self, key: str) -> Iterator[Reference]:
        for span in self.options.get(key, ()):
            for item in _ITEM.finditer(self.module.code, *span):
                label = passage(self.module, *item.span(2)) if item[2] else None
                text = label.latex if label else plain_name(item[3])
                yield Reference(text, bool(label), bool(item[1]), _at(self.module, item.start()))

    def _last_first(self, key: str) -> list[tuple[int, int]]:
        return self.options.get(key, [])[::-1]


def attribute(module: Module, start: int, end: int) -> Attribute | None:
    """The first in this stretch."""
    if not (found := _ATTRIBUTE.search(module.code, start, end)):
        return None
    options = {"latexLabel": [found.span(1)]} if found[1] else {}
    done = found.end()
    while option := _OPTION.match(module.code, done, end):
        options.setdefault(option[1], []).append(option.span(2))
        done = option.end()
    is_whole = bool(_END.match(module.code, done, end))
    return Attribute(module, _at(module, found.start()), options, is_whole)


def passage(module: Module, start: int, end: int) -> Passage | None:
    """The first documentation comment or string in this stretch."""
    source = module.source
    for first, last in hidden(source, start, end):
        text = source.text[first:last]
        if text.startswith("/--"):
            return Passage(text[3:-2], _at(module, first))
        if text.startswith('"'):
            is_raw = source.text[first - 1] in "r#"
            inside = text[1:-1] if is_raw else _ESCAPE.sub(_unescaped, text[1:-1])
            return Passage(inside, _at(module, first))
    return None


def _unescaped(escape: re.Match[str]) -> str:
    if digits := escape[1] or escape[2]:
        return chr(int(digits, 16))
    return "" if escape[3] else _ESCAPED.get(escape[4], escape[4])


def _at(module: Module, offset: int) -> Location:
    return Location(module.source.path, module.source.place(offset)[0])
