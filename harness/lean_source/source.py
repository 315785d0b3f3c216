"""A text of Lean, and the one way in which reading it fails."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

from harness.errors import HarnessError

_LONGEST_QUOTED = 120


@dataclass(frozen=True, eq=False)
class Source:
    path: str  # as shown to the user
    text: str  # with no BOM, and "\n" at the end of each line
    auto_implicit: bool = True  # False if the project's lakefile turns it off

    def place(self, offset: int) -> tuple[int, int]:
        """The line and the column, both from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]


class Unreadable(HarnessError):
    """Lean that we cannot be sure to understand. Its statement is `unchecked`.

    `cause` has no position in it, so that equal causes can be counted.
    """

    def __init__(
        self, cause: str, place: "Place | str | None" = None, within: str | None = None
    ) -> None:
        super().__init__(cause, place)
        self.cause, self.place = cause, place
        self.within = within  # the innermost definition that holds it

    @property
    def line(self) -> int:
        return self.place.source.place(self.place.start)[0] if isinstance(self.place, Place) else 1

    def inside(self, definition: str) -> "Unreadable":
        self.within = self.within or definition
        return self

    @property
    def by_name(self) -> str:
        """In words that stay true when lines move."""
        is_told = not self.within or f"`{self.within}`" in self.cause
        return self.cause if is_told else f"in `{self.within}`, {self.cause}"

    def __str__(self) -> str:
        return f"{self.cause} ({self.place})" if self.place else self.cause


@dataclass(frozen=True, slots=True)
class Place:
    """A stretch of a source."""

    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        end = min(self.end, self.start + _LONGEST_QUOTED)
        return " ".join(self.source.text[self.start : end].split()) + " ..." * (end < self.end)

    def __str__(self) -> str:
        line, column = self.source.place(self.start)
        return f"{self.source.path}:{line}:{column}"
