"""From text to a syntax tree in which names have no meaning yet.

The grammar is Python's. Its own parser would not do: it rounds decimals, reserves `lambda` and
turns `ℓ` into `l`.
"""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from harness.errors import ClaimError
from harness.language import hints

MAX_LENGTH = 100_000
# Each level of brackets costs a few frames of Python's stack.
MAX_NESTING = 100

KEYWORDS = frozenset({"if", "else", "and", "or", "not"})
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
BINARY = {"+": "add", "-": "sub", "*": "mul", "/": "div", "%": "mod", "**": "pow"}

CHOICE, OR, AND, NOT, COMPARISON, UNION, MEET, SUM, PRODUCT, SIGN, POWER, ATOM = range(1, 13)
# `in` and `for` are operators only where an operator may stand, so they remain names.
_RELATIONS = (*COMPARISONS, "in", "not")
PRECEDENCE = {
    "->": CHOICE,
    "if": CHOICE,
    "or": OR,
    "and": AND,
    **dict.fromkeys(_RELATIONS, COMPARISON),
    "|": UNION,
    "&": MEET,
    **dict.fromkeys("+-", SUM),
    **dict.fromkeys("*/%", PRODUCT),
    "**": POWER,
}

_NAME = r"[^\W\d]\w*"
_NUMBER = r"(?:[0-9]+(?:_[0-9]+)*\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_MISTYPED = "==>|<=>|<->|=>|=<|<>|/=|//"  # each is one token, so that it gets its own hint
_TOKEN = re.compile(rf"{_NUMBER}|{_NAME}|{_MISTYPED}|\*\*|->|[<>=!]=|\S")
_CLOSING = {"[": "]", "{": "}"}


@dataclass(frozen=True)
class Syntax:
    """The parts of an `each` are an item, then a `for` or an `if` for every clause."""

    kind: Literal["number", "name", "call", "tuple", "operator", "chain", "items", "each"]
    text: str  # the literal, name, operator or bracket; a chain's operators with commas between
    parts: tuple["Syntax", ...] = ()


def normal_name(text: str) -> str:
    """The name as the parser will read it, or an error if it is not one."""
    name = unicodedata.normalize("NFC", text.strip())
    if not re.fullmatch(_NAME, name) or name in KEYWORDS:
        raise ClaimError(f"'{text}' is not a name", "Use letters, digits and _, one name to a key.")
    return name


def read_syntax(text: str) -> Syntax:
    if len(text) > MAX_LENGTH:
        raise ClaimError(f"the expression is longer than the limit of {MAX_LENGTH:,} characters")
    reader = _Reader(_TOKEN.findall(unicodedata.normalize("NFC", text)))
    syntax = reader.expression()
    reader.expect("")
    return syntax


class _Reader:
    """Precedence climbing over the tokens. The empty token marks the end."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = [*tokens, ""]
        self.index = 0
        self.nesting = 0

    @property
    def token(self) -> str:
        return self.tokens[self.index]

    def take(self) -> str:
        self.index += 1
        return self.tokens[self.index - 1]

    def expect(self, token: str) -> None:
        if self.token != token:
            raise self.unexpected(f"'{token}'" if token else "an operator")
        self.take()

    def unexpected(self, wanted: str) -> ClaimError:
        if not self.token:
            return ClaimError(f"the expression ends where {wanted} should follow")
        previous, following = self.tokens[self.index - 1], self.tokens[self.index + 1]
        remedy = "" if self.token in KEYWORDS else hints.for_token(previous, self.token, following)
        before = " ".join(self.tokens[max(0, self.index - 3) : self.index])
        place = f" after '{before}'" if before else ""
        return ClaimError(f"found '{self.token}'{place}, where {wanted} should be", remedy)

    def expression(self, weakest: int = CHOICE) -> Syntax:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise ClaimError(f"the expression nests deeper than the limit of {MAX_NESTING}")
        left = self.operand()
        while PRECEDENCE.get(self.token, 0) >= weakest:
            left = self.operation(left)
        self.nesting -= 1
        return left

    def operation(self, left: Syntax) -> Syntax:
        if self.token in _RELATIONS:
            operators, sides = [], [left]
            while self.token in _RELATIONS:
                operators.append(self.take())
                if operators[-1] == "not":
                    self.expect("in")
                sides.append(self.expression(UNION))
            return Syntax("chain", ",".join(operators), tuple(sides))
        operator = self.take()
        if operator == "->":
            return Syntax("operator", operator, (left, self.expression()))
        if operator == "if":
            condition = self.expression(OR)
            self.expect("else")
            return Syntax("operator", "if", (condition, left, self.expression()))
        right = self.expression(SIGN if operator == "**" else PRECEDENCE[operator] + 1)
        return Syntax("operator", operator, (left, right))

    def operand(self) -> Syntax:
        if self.token in ("+", "-", "not"):
            operator = self.take()
            inner = self.expression(NOT if operator == "not" else SIGN)
            name = "neg" if operator == "-" else operator
            return inner if operator == "+" else Syntax("operator", name, (inner,))
        operand = self.atom()
        while self.token == "[":
            self.take()
            operand = Syntax("operator", "[", (operand, self.expression()))
            self.expect("]")
        return operand

    def atom(self) -> Syntax:
        if self.token in _CLOSING:
            return self.collection()
        if self.token == "(":
            items = self.bracketed()
            return items[0] if len(items) == 1 else Syntax("tuple", "", items)
        if re.fullmatch(_NUMBER, self.token):
            return Syntax("number", self.take())
        if re.fullmatch(_NAME, self.token) and self.token not in KEYWORDS:
            name = self.take()
            if self.token == "(":
                return Syntax("call", name, self.bracketed())
            return Syntax("name", name)
        raise self.unexpected("a value")

    def collection(self) -> Syntax:
        opening = self.take()
        parts = self.listed(_CLOSING[opening])
        is_each = len(parts) == 1 and self.token == "for"
        found = self.clauses(opening, parts) if is_each else Syntax("items", opening, parts)
        self.expect(_CLOSING[opening])
        return found

    def clauses(self, opening: str, parts: tuple[Syntax, ...]) -> Syntax:
        while self.token in ("for", "if"):
            clause, target = self.take(), []
            if clause == "for":
                target = [self.expression(UNION)]
                self.expect("in")
            parts += (Syntax("operator", clause, (*target, self.expression(OR))),)
        return Syntax("each", opening, parts)

    def bracketed(self) -> tuple[Syntax, ...]:
        self.expect("(")
        items = self.listed(")")
        if len(items) == 1 and self.token == "for":
            items = (self.clauses("[", items),)
        self.expect(")")
        return items

    def listed(self, closing: str) -> tuple[Syntax, ...]:
        items = []
        while self.token != closing:
            items.append(self.expression())
            if self.token != ",":
                break
            self.take()
        return tuple(items)
