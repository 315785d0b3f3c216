"""Deciding many statements, on the pool and through the cache."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Self

from harness.language.verdicts import Verdict
from harness.lean.entries import Entry, finding_of
from harness.lean.results import Disproof, Result
from harness.lean.task import decide_in_worker, load_engines
from harness.lean_source.source import Unreadable
from harness.lean_source.statements import Statement
from harness.runner.pool import Done, Failure, open_pool
from harness.search.lean.findings import Finding
from harness.search.outcome import Effort

if TYPE_CHECKING:
    from harness.lean.disproofs.disprover import Disprover

# Several times what the slowest statement takes at default effort.
BASE_TIMEOUT = 10.0
# Enough to keep the other workers busy behind a slow statement, in a few tens of megabytes.
MAX_WAITING = 2_000


@dataclass(frozen=True)
class Decided:
    finding: Finding
    seconds: float


@dataclass(frozen=True)
class _Waiting:
    entry: Entry
    answer: Decided | Future[Done[Finding] | Failure]
    key: str = ""

    @property
    def is_ready(self) -> bool:
        return isinstance(self.answer, Decided) or self.answer.done()


@dataclass(frozen=True)
class _Finished:
    result: Result
    disproof: Future[Disproof] | None = None

    @property
    def is_ready(self) -> bool:
        return self.disproof is None or self.disproof.done()

    def whole(self) -> Result:
        return (
            replace(self.result, disproof=self.disproof.result()) if self.disproof else self.result
        )


class Batch:
    """A context manager. Leaving it kills the workers."""

    def __init__(
        self,
        effort: Effort,
        jobs: int | None = None,
        dask: str | None = None,
        cache: bool = True,
        disprover: "Disprover | None" = None,
    ) -> None:
        self._effort, self._disprover = effort, disprover
        self._timeout = timeout_for(effort)
        self._waiting: deque[_Waiting] = deque()
        self._finished: deque[_Finished] = deque()  # these wait for Lean
        with ExitStack() as stack:
            # Workers can import from their root, so it must hold nothing of the user's.
            root = Path(stack.enter_context(TemporaryDirectory(prefix="harness-")))
            self._pool = stack.enter_context(open_pool(root, jobs, dask))
            # One worker starts while this process opens the cache and reads.
            self._started = self._pool.submit(load_engines, timeout=BASE_TIMEOUT)
            self._cache = _Cache(effort) if cache else None
            self._resources = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._resources.close()

    @property
    def warning(self) -> str | None:
        return self._cache.shelf.warning if self._cache else None

    def results(self, entries: Iterable[Entry]) -> Iterator[Result]:
        """In the order of the entries."""
        for entry in entries:
            self._waiting.append(self._start(entry))
            while self._waiting and (self._waiting[0].is_ready or len(self._waiting) > MAX_WAITING):
                yield from self._advance()
        while self._waiting:
            yield from self._advance()
        yield from self._release(keep=0)

    def finished_out_of_turn(self) -> list[Result]:
        """After an interruption, the results that were waiting for an earlier one."""
        early = [each.whole() if each.is_ready else each.result for each in self._finished]
        return early + [self._finish(waiting) for waiting in self._waiting if waiting.is_ready]

    def _start(self, entry: Entry) -> _Waiting:
        if isinstance(entry.reading, Finding):
            return _Waiting(entry, Decided(entry.reading, 0.0))
        try:
            return self._submit(entry, entry.reading)
        except RecursionError:  # from pickling
            too_deep = finding_of(Unreadable("the statement nests too deeply"))
            return _Waiting(entry, Decided(too_deep, 0.0))

    def _submit(self, entry: Entry, statement: Statement) -> _Waiting:
        key = statement.key if self._cache else ""
        if self._cache and (known := self._cache.read(key)):
            return _Waiting(entry, known)
        self._started.result()  # or a second worker would start, from the beginning
        future = self._pool.submit(decide_in_worker, statement, self._effort, timeout=self._timeout)
        return _Waiting(entry, future, key)

    def _advance(self) -> Iterator[Result]:
        result = self._finish(self._waiting[0])
        disproof = self._waiting[0].entry.disproof(result, self._disprover)
        self._waiting.popleft()
        self._finished.append(_Finished(result, disproof))
        return self._release(keep=MAX_WAITING)

    def _release(self, keep: int) -> Iterator[Result]:
        while self._finished and (self._finished[0].is_ready or len(self._finished) > keep):
            result = self._finished[0].whole()
            self._finished.popleft()
            yield result

    def _finish(self, waiting: _Waiting) -> Result:
        if isinstance(waiting.answer, Decided):
            return waiting.entry.result(waiting.answer.finding, waiting.answer.seconds)
        reply = waiting.answer.result()
        if isinstance(reply, Failure):
            return waiting.entry.result(_failed(reply), reply.seconds)
        if self._cache:
            self._cache.write(waiting.key, Decided(reply.value, reply.seconds))
        return waiting.entry.result(reply.value, reply.seconds)


class _Cache:
    def __init__(self, effort: Effort) -> None:
        from harness.runner.cache import Shelf, platform_digest

        self.shelf = Shelf(Path.cwd(), "lean", Decided)
        self._prefix = f"{platform_digest()} {effort.seed} {float(effort.budget or 0)} "

    def read(self, key: str) -> Decided | None:
        return self.shelf.read(self._prefix + key)

    def write(self, key: str, decided: Decided) -> None:
        self.shelf.write(self._prefix + key, decided)


def timeout_for(effort: Effort) -> float:
    return BASE_TIMEOUT + 2 * (effort.budget or 0)


def _failed(failure: Failure) -> Finding:
    if failure.kind in ("time-out", "memory"):
        return Finding(verdict=Verdict.INCONCLUSIVE, reason=f"the search {failure.detail}")
    return Finding(verdict=Verdict.ERROR, reason=failure.detail)
