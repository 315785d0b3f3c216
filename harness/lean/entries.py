"""A statement that has been read and awaits its verdict."""

import re
import time
from concurrent.futures import Future
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from harness.language.verdicts import Verdict
from harness.lean.results import Disproof, Result
from harness.lean_source.modules import Theorem
from harness.lean_source.source import Unreadable
from harness.lean_source.statements import Statement
from harness.runner.worker import describe
from harness.search.lean.findings import Finding

if TYPE_CHECKING:
    from harness.lean.disproofs.disprover import Disprover

# The path of a source that joins a header to a statement. No file has its lines.
JOINED = "<joined>"
_JOINED_PLACE = re.compile(rf"{JOINED}:(\d+):(\d+)")


@dataclass(frozen=True, kw_only=True)
class Entry:
    id: str | int
    file: str
    line: int
    reading: Statement | Finding  # a finding if it could not be read
    text: str = ""
    seconds: float = 0.0  # CPU, to read it
    header_lines: int = 0  # that a joined source has before the statement
    theorem: Theorem | None = None

    def result(self, finding: Finding, seconds: float = 0.0) -> Result:
        reason = finding.reason and self._with_users_places(finding.reason)
        notes = tuple(map(self._with_users_places, finding.notes))
        return Result(
            id=self.id,
            file=self.file,
            line=self.line,
            statement=self.text,
            seconds=self.seconds + seconds,
            **vars(replace(finding, reason=reason, notes=notes)),
        )

    def disproof(self, result: Result, disprover: "Disprover | None") -> Future[Disproof] | None:
        if not (disprover and self.theorem and result.verdict is Verdict.REFUTED):
            return None
        return disprover.submit(self.theorem, result.witness or {}, str(self.id), Path(self.file))

    def _with_users_places(self, sentence: str) -> str:
        def place(match: re.Match[str]) -> str:
            line = int(match[1])
            if line <= self.header_lines:
                return f"line {line}, column {match[2]} of the header"
            return f"line {line - self.header_lines}, column {match[2]} of the statement"

        return _JOINED_PLACE.sub(place, sentence)


def entry_of(theorem: Theorem, file: str) -> Entry:
    start = time.thread_time()
    reading: Statement | Finding
    try:
        reading = theorem.elaborated()
    except Exception as error:
        reading = finding_of(error)
    return Entry(
        id=theorem.name,
        file=file,
        line=theorem.line,
        text=theorem.text,
        reading=reading,
        theorem=theorem,
        seconds=time.thread_time() - start,
    )


def finding_of(error: Exception) -> Finding:
    """Lean that we cannot read is `unchecked`; any other exception is our own fault."""
    if isinstance(error, Unreadable):
        return Finding(verdict=Verdict.UNCHECKED, reason=str(error), obstacle=error.cause)
    return Finding(verdict=Verdict.ERROR, reason=describe(error, Path(__file__).parents[2]))


def without_statement(error: Exception, file: str, line: int = 1) -> Entry:
    """Stands for a file or a row in which no statement could be found."""
    finding = finding_of(error)
    if isinstance(error, Unreadable) and error.place is None:
        finding = replace(finding, reason=f"{error.cause} ({file}:{line})")
    return Entry(id=f"{file}:{line}", file=file, line=line, reading=finding)
