"""Lay out Lean as people do: few parentheses, uneven spacing, ASCII here and there.

Lean says what a text means, so a parenthesis too few only makes another statement.
"""

from random import Random
from typing import NamedTuple

ATOM, APPLICATION = 1024, 1022
_INFIX = {
    **dict.fromkeys(["*", "/", "%"], (70, 70, 71)),
    **dict.fromkeys(["+", "-", "++"], (65, 65, 66)),
    **dict.fromkeys(["=", "≠", "<", "≤", ">", "≥", "∣", "∈", "∉", "==", "!="], (50, 51, 51)),
    "^": (80, 81, 80),
    "::": (67, 68, 67),
    "&&": (35, 35, 36),
    "||": (30, 30, 31),
    "∧": (35, 36, 35),
    "∨": (30, 31, 30),
    "→": (25, 26, 25),
    "↔": (20, 21, 21),
}
_OTHER_SPELLING = {
    "≤": "<=",
    "≥": ">=",
    "→": "->",
    "↔": "<->",
    "∧": "/\\",
    "∨": "\\/",
    "=>": "↦",
    "ℕ": "Nat",
    "ℤ": "Int",
    "ℚ": "Rat",
    "ℝ": "Real",
    "fun": "λ",
    "∀": "forall",
}


class Text(NamedTuple):
    text: str
    level: int = ATOM
    reach: int = ATOM  # an operator of this level or above, put after it, would be drawn into it


class Writer:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._tightness = random.choice([0, 0, 0.3, 0.9])
        self._asciiness = random.choice([0, 0, 0, 0.6])

    def spell(self, symbol: str) -> str:
        other = self._random.random() < self._asciiness
        return _OTHER_SPELLING.get(symbol, symbol) if other else symbol

    def gap(self) -> str:
        return "" if self._random.random() < self._tightness else " "

    def at(self, level: int, term: Text) -> Text:
        if term.level < level or self._random.random() < 0.03:
            return Text(f"({term.text})")
        return term

    def argument(self, term: Text) -> str:
        return self.at(ATOM, term).text

    def call(self, function: str, *arguments: Text) -> Text:
        return Text(" ".join([function, *map(self.argument, arguments)]), APPLICATION)

    def field(self, term: Text, name: str, *arguments: Text) -> Text:
        owner = term.text if term.text.isalpha() else f"({term.text})"
        return self.call(f"{owner}.{name}", *arguments) if arguments else Text(f"{owner}.{name}")

    def infix(self, left: Text, operator: str, right: Text) -> Text:
        level, left_level, right_level = _INFIX[operator]
        left, right = self.at(left_level, left), self.at(right_level, right)
        if left.reach <= level and self._random.random() < 0.9:
            left = Text(f"({left.text})")
        # `--` and `/-` open comments, `<-` is an arrow, and `!` can be part of a name.
        gap = " " if right.text[0] in "-|!" or left.text[-1] in "|!" else self.gap()
        return Text(gap.join([left.text, self.spell(operator), right.text]), level, right.reach)

    def prefix(self, operator: str, term: Text, level: int, inner: int) -> Text:
        term = self.at(inner, term)
        body = f"({term.text})" if term.text[0] == "-" else term.text
        return Text(operator + body, level, min(inner, term.reach))

    def binder(self, head: str, body: Text, inner: int = 0) -> Text:
        gap = "\n    " if self._random.random() < 0.04 else " "
        return Text(head + gap + self.at(inner, body).text, APPLICATION, inner)

    def typed(self, text: str, type_: str) -> str:
        gap = self.gap()
        return f"{text}{gap}:{gap}{self.spell(type_)}"

    def ascribed(self, term: Text, type_: str) -> Text:
        return Text(f"({self.typed(term.text, type_)})")
