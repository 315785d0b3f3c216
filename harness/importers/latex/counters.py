"""Counters, and the numbers that LaTeX prints for them."""

import re
from collections import defaultdict
from itertools import pairwise
from string import ascii_lowercase

from harness.importers.latex.macros import Macros
from harness.importers.latex.tokens import source_of

SECTIONS = ("chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph")
_STYLED = re.compile(r"\\(arabic|[aA]lph|[rR]oman)\s*\{([^{}]*)\}|\\the([a-zA-Z]+)\s*")
_ROMAN_LETTERS = ("m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i")
_ROMAN_VALUES = (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1)
# A number such as 1.2.3 has a part for each level; the cap stops formats that refer to each other.
_MAX_PARTS = 20


class Counters:
    def __init__(self, macros: Macros) -> None:
        self.values: defaultdict[str, int] = defaultdict(int)
        self._macros = macros
        self._parents: dict[str, str] = {}
        self._children: defaultdict[str, set[str]] = defaultdict(set)
        self._formats: dict[str, str] = {}
        self._aliases: dict[str, str] = {}
        self._top = "chapter"
        for parent, child in pairwise(SECTIONS):
            self.number_within(child, parent)
        self.reset_by("equation", "chapter")

    def drop_chapters(self) -> None:
        self._top = "section"
        self._formats.pop("section", None)

    def start_appendix(self) -> None:
        self.values[self._top] = 0
        self._macros.defined.pop(f"\\the{self._top}", None)
        self._formats[self._top] = f"\\Alph{{{self._top}}}"

    def real_name(self, name: str) -> str:
        return self._aliases.get(name, name)

    def share(self, name: str, counter: str) -> None:
        self._aliases[name] = self.real_name(counter)

    def reset_by(self, name: str, parent: str) -> None:
        name, parent = self.real_name(name), self.real_name(parent)
        self._children[self._parents.get(name, "")].discard(name)
        self._parents[name] = parent
        self._children[parent].add(name)

    def number_within(self, name: str, parent: str) -> None:
        self.reset_by(name, parent)
        self._formats[self.real_name(name)] = f"\\the{parent}.\\arabic{{{name}}}"

    def number_alone(self, name: str) -> None:
        self.reset_by(name, "")
        self._formats.pop(self.real_name(name), None)

    def step(self, name: str) -> None:
        name = self.real_name(name)
        self.values[name] += 1
        level = {name}
        for _ in range(_MAX_PARTS):
            level = {child for parent in level for child in self._children.get(parent, ())}
            for child in level - {name}:
                self.values[child] = 0

    def number(self, name: str) -> str:
        parts = 0

        def the(counter: str) -> str:
            nonlocal parts
            parts += 1
            real = self.real_name(counter)
            defined = self._macros.defined
            macro = defined.get(f"\\the{counter}") or defined.get(f"\\the{real}")
            form = source_of(macro.body) if macro else self._formats.get(real)
            if form is None or parts > _MAX_PARTS:
                return str(self.values[real])
            return _STYLED.sub(replace, form)

        def replace(match: re.Match[str]) -> str:
            if match[3]:
                return the(match[3])
            return styled(self.values[self.real_name(match[2].strip())], match[1])

        return re.sub(r"[{}]", "", the(name)).strip()


def styled(value: int, style: str) -> str:
    text = str(value)
    if style.lower() == "alph" and 1 <= value <= len(ascii_lowercase):
        text = ascii_lowercase[value - 1]
    elif style.lower() == "roman" and 1 <= value < 4000:
        text = ""
        for letters, worth in zip(_ROMAN_LETTERS, _ROMAN_VALUES, strict=True):
            count, value = divmod(value, worth)
            text += letters * count
    return text.upper() if style[0].isupper() else text
