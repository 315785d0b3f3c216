"""The errors that users see. The command line catches `HarnessError` once and exits 2."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches


class HarnessError(Exception):
    """Bad input or usage, described in words that need no traceback."""


@dataclass(frozen=True, order=True)
class Location:
    path: str  # relative to the project root, with forward slashes
    line: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


@dataclass(frozen=True, order=True)
class Problem:
    location: Location
    cause: str
    suggestion: str = ""

    def __str__(self) -> str:
        hint = f"\n    {self.suggestion}" if self.suggestion else ""
        return f"{self.location}: {self.cause}{hint}"


class InvalidFiles(HarnessError):
    """Every problem found in the user's files, so that one pass can fix them all."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class ClaimError(HarnessError):
    """Text that is not valid in the claim language."""

    def __init__(self, cause: str, suggestion: str = "") -> None:
        super().__init__(cause, suggestion)
        self.cause = cause
        self.suggestion = suggestion

    def __str__(self) -> str:
        return f"{self.cause}\n    {self.suggestion}" if self.suggestion else self.cause


def did_you_mean(word: str, candidates: Iterable[str]) -> str:
    """A suggestion naming the closest candidate, or nothing when none is close."""
    by_folded = {candidate.casefold(): candidate for candidate in candidates}
    close = get_close_matches(word.casefold(), by_folded, n=1)
    return f"Did you mean '{by_folded[close[0]]}'?" if close else ""
