"""The witnesses that outlive the cache: those in stored results, and those given by hand."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from harness.runner.cache import History
from harness.runner.results import Results

Place = tuple[str, int]  # a statement, and the index of one of its checks


@dataclass(frozen=True)
class Lead:
    replay: str | None = None
    has_refuted: bool = False  # this very check, and not an earlier one in its place


class Witnesses:
    def __init__(self, stored: Iterable[Results | None], given: Mapping[Place, str]) -> None:
        """Later results win."""
        self._given = given
        self._by_place: dict[Place, str] = {}
        self._by_digest: dict[str, str] = {}
        for results in filter(None, stored):
            self._by_digest |= results.witnesses
            for statement in results.statements:
                for index, check in enumerate(statement.checks):
                    if check.replay and not check.verdict.is_green:
                        self._by_place[statement.id, index] = check.replay

    def lead(self, place: Place, digest: str, history: History) -> Lead:
        """What to try first. A witness of the check as it stands beats one from before an edit."""
        if digest in self._by_digest:
            return Lead(self._by_digest[digest], has_refuted=True)
        cached = history.witness(digest, place[1])
        own = cached if digest in history.witnesses else None
        return Lead(self._given.get(place) or own or self._by_place.get(place) or cached)
