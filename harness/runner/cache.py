"""Outcomes and witnesses of earlier runs, as checksummed JSON in `.harness/`."""

import sys
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from harness.catalogue.sources import digest
from harness.errors import HarnessError
from harness.files import write_atomically
from harness.runner.hashing import tool_digest
from harness.runner.store import state_folder
from harness.search.outcome import Outcome

T = TypeVar("T")

LIBRARIES = ("hypothesis", "numpy", "python-flint", "scipy", "sympy", "z3-solver")


@cache
def platform_digest() -> str:
    """Of the harness and what it computes with; part of every cache key."""
    return digest(tool_digest(), sys.version_info[:2], [*map(version, LIBRARIES)])


class Shelf(Generic[T]):
    """Records of one dataclass by name, a file for each. A damaged record reads as absent."""

    def __init__(self, root: Path, folder: str, record_type: type[T]) -> None:
        self._root = root
        self._folder = root / ".harness" / folder
        self._adapter = TypeAdapter(record_type)
        self.warning: str | None = None  # set once writing fails, which never stops a run

    def read(self, name: str) -> T | None:
        try:
            checksum, _, content = self._path(name).read_bytes().partition(b"\n")
            if checksum.decode() == digest(name, content):
                return self._adapter.validate_json(content)
        except (OSError, ValueError):
            pass
        return None

    def write(self, name: str, record: T) -> None:
        content = self._adapter.dump_json(record)
        try:
            state_folder(self._root)
            write_atomically(self._path(name), f"{digest(name, content)}\n".encode() + content)
        except HarnessError as error:
            self.warning = self.warning or f"results are not being cached: {error}"

    def _path(self, name: str) -> Path:
        return self._folder / digest(name)


@dataclass(frozen=True)
class Attempt:
    outcome: Outcome
    seconds: float
    replayed: str | None  # the witness that it was given to try first


@dataclass(frozen=True)
class Witness:
    index: int  # among the statement's checks
    replay: str


@dataclass
class History:
    """What is remembered of one statement. Both mappings hold the oldest first."""

    attempts: dict[str, Attempt] = field(default_factory=dict)  # by cache key
    witnesses: dict[str, Witness] = field(default_factory=dict)  # by the digest of the check

    def witness(self, check: str, index: int) -> str | None:
        """The check's own witness or, after an edit, the last of the check in its place."""
        if check in self.witnesses:
            return self.witnesses[check].replay
        return next((w.replay for w in reversed(self.witnesses.values()) if w.index == index), None)

    def attempt(self, key: str, witness: str | None) -> Attempt | None:
        """A stored attempt, unless another seed has since found a witness that it never tried."""
        found = self.attempts.get(key)
        if found and (witness is None or witness in (found.replayed, found.outcome.replay)):
            return found
        return None

    def absorb(self, newer: "History", room: int) -> None:
        self.attempts = latest(self.attempts, newer.attempts, room)
        self.witnesses = latest(self.witnesses, newer.witnesses, room)


def latest(older: dict[str, T], newer: dict[str, T], room: int) -> dict[str, T]:
    items = [item for item in older.items() if item[0] not in newer] + list(newer.items())
    return dict(items[-room:])
