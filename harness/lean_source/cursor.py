"""A position in a stream of Lean's tokens."""

from collections.abc import Callable
from typing import TypeVar

from harness.lean_source.lexer import Token, token_at
from harness.lean_source.source import Place, Source, Unreadable

T = TypeVar("T")

# Of one statement or definition. The longest in the public benchmarks have about 1,500.
MAX_TOKENS = 10_000
OPENING, CLOSING = "([{⟨⦃", ")]}⟩⦄"


class Cursor:
    def __init__(self, source: Source, code: str, start: int, end: int) -> None:
        self.source, self.code, self._end = source, code, end
        self.token = token_at(code, start, end)
        self.done = start  # the end of the last token that was taken
        self._taken = 0

    def take(self) -> Token:
        self._taken += 1
        if self._taken > MAX_TOKENS:
            raise self.refusal(f"it is longer than the limit of {MAX_TOKENS:,} tokens")
        token, self.done = self.token, self.token.end
        self.token = token_at(self.code, self.done, self._end)
        return token

    def at(self, *symbols: str) -> bool:
        return self.token.text in symbols and self.token.kind == "symbol"

    def accept(self, *symbols: str) -> bool:
        return self.at(*symbols) and bool(self.take())

    def expect(self, *symbols: str) -> str:
        if not self.at(*symbols):
            raise self.unexpected()
        return self.take().text

    def attempt(self, parse: Callable[[], T]) -> T | None:
        """What it parses, or else nothing is taken."""
        before = self.token, self.done
        try:
            return parse()
        except Unreadable:
            self.token, self.done = before
            return None

    @property
    def following(self) -> Token:
        return token_at(self.code, self.token.end, self._end)

    @property
    def is_spaced(self) -> bool:
        return self.token.start > self.done

    @property
    def column(self) -> int:
        return self.source.place(self.token.start)[1]

    def since(self, start: int) -> Place:
        return Place(self.source, start, self.done)

    def skip_proof(self) -> None:
        """Up to the bracket or the comma that ends it."""
        depth = 0
        while self.token.kind != "end":
            text = self.token.text if self.token.kind == "symbol" else " "
            if not depth and text[0] in f"{CLOSING},":
                return
            depth += (text[-1] in OPENING or text[0] == "[") - (text[0] in CLOSING)
            self.take()
        raise self.refusal("a proof within it has no brackets")

    def refusal(self, cause: str) -> Unreadable:
        return Unreadable(cause, Place(self.source, self.token.start, self.token.end))

    def unexpected(self) -> Unreadable:
        if self.token.kind == "end":
            return Unreadable("it ends too early", self.since(self.done))
        return self.refusal(f"`{self.token.text[:40]}` is not read here")
