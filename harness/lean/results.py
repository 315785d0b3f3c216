"""A finding, with the statement that it is about. Plain data only."""

from dataclasses import dataclass, fields

from harness.search.lean.findings import Finding

_ALWAYS_IN_JSON = ("id", "file", "line", "verdict", "seconds", "claim")


@dataclass(frozen=True)
class Disproof:
    path: str | None = None  # of its file, if one was saved
    confirmed: bool | None = None  # by Lean; None if Lean was not asked
    error: str | None = None  # why not: Lean's first error, or an axiom that the proof needs


@dataclass(frozen=True, kw_only=True)
class Result(Finding):
    id: str | int  # the row's, or the full Lean name
    file: str
    line: int  # of the declaration, or of the row
    statement: str  # up to its proof, as written; empty if none was found
    seconds: float  # CPU; of the first run, if it comes from the cache
    disproof: Disproof | None = None  # of a refutation, if asked for

    def as_json(self) -> dict[str, object]:
        """A line of `harness lean --json`."""
        found = {field.name: getattr(self, field.name) for field in fields(Finding)}
        # A statement with no variables is refuted by an empty witness.
        filled = {name: value for name, value in found.items() if value or value == {}}
        always = {name: getattr(self, name) for name in _ALWAYS_IN_JSON}
        if proof := self.disproof:
            told = {"disproof": proof.path, "confirmed": proof.confirmed, "lean_error": proof.error}
            filled |= {name: value for name, value in told.items() if value is not None}
        return always | filled | {"seconds": round(self.seconds, 4)}
