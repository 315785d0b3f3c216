"""Checking statements in topological order, from the cache or in a pool."""

from collections.abc import Callable, Collection, Iterator, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from graphlib import TopologicalSorter
from queue import SimpleQueue
from typing import TYPE_CHECKING

from pydantic import TypeAdapter

from harness.catalogue.model import Catalogue, InlineCheck, PythonCheck, Statement
from harness.catalogue.sources import digest
from harness.catalogue.traits import Trait, dropped_result
from harness.language.verdicts import Verdict
from harness.runner.cache import Attempt, History, Shelf, Witness, platform_digest
from harness.runner.hashing import Fingerprint, Hasher
from harness.runner.pool import Pool, open_pool
from harness.runner.results import CheckResult, Results, StatementResult, judge, overall_verdict
from harness.runner.store import earlier_results
from harness.runner.task import attempt_check
from harness.runner.witnesses import Place, Witnesses
from harness.runner.worker import Done, Failure
from harness.search.outcome import Effort, Outcome, undecided

if TYPE_CHECKING:
    Reply = Future[Done[tuple[bytes, bool]] | Failure]

# A typical check takes a tenth of a second, so only a hang or a very costly model gets here.
BASE_TIMEOUT = 120.0
# The share of the effort, and the time-out. Nobody has tuned the hundreds of derived checks,
# and a theorem with a proof can be false only by way of one without.
FOR_UNPROVED, FOR_PROVED = (1.0, 15.0), (0.1, 3.0)
# Versions of each check that stay cached, so that undoing an edit or changing branch is free.
VERSIONS_KEPT = 4


@dataclass(frozen=True, kw_only=True)
class Settings:
    seed: int = 0
    budget: float | None = None  # CPU seconds for each statement
    timeout: float | None = None  # for each check
    use_cache: bool = True
    jobs: int | None = None
    dask: str | None = None
    witnesses: Mapping[Place, str] = field(default_factory=dict)  # to be tried first
    baseline: Results | None = None  # whose witnesses count like those in reports/


def seed_for(seed: int, id_: str) -> int:
    """32 bits, which every generator accepts."""
    return int(digest(seed, id_)[:8], 16)


@dataclass
class _Job:
    """A statement that has started."""

    statement: Statement
    hash: str
    attempts: dict[int, Attempt] = field(default_factory=dict)  # by the index of the check
    learned: History = field(default_factory=History)
    cached: bool = True
    digests: dict[int, str] = field(default_factory=dict)
    standing: dict[int, str | None] = field(default_factory=dict)  # witnesses that refuted before

    def result(self, index: int) -> CheckResult:
        """A run that decides nothing hands the witness on to the next."""
        outcome = self.attempts[index].outcome
        replay = outcome.replay or (None if outcome.verdict.is_green else self.standing.get(index))
        result = judge(self.statement.all_checks[index], outcome)
        return replace(result, replay=replay, digest=self.digests[index] if replay else None)


class Runner:
    """Holds the pool, which starts with the first check that is not in the cache."""

    def __init__(self, catalogue: Catalogue, settings: Settings) -> None:
        self._catalogue = catalogue
        self._settings = settings
        self._hasher = Hasher(catalogue)
        self._shelf = Shelf(catalogue.root, "cache", History)
        self._outcomes = TypeAdapter(Outcome)
        self._open: dict[str, _Job] = {}
        self._arrivals: SimpleQueue[Callable[[], _Job]] = SimpleQueue()

    def close(self) -> None:
        """Stop the workers, and cache the finished checks of unfinished statements."""
        if "_pool" in vars(self):
            self._pool.close()
        for job in self._open.values():
            self._remember(job)
        self._hasher.save()

    @property
    def warning(self) -> str | None:
        return self._shelf.warning

    def run(self, ids: Collection[str]) -> Iterator[StatementResult]:
        """Results as they finish, without `rests_on`. Each starts after all that it uses."""
        selected = set(ids)
        statements = self._catalogue.statements
        order = TopologicalSorter({id_: s.parents for id_, s in statements.items()})
        order.prepare()
        while order.is_active():
            if ready := order.get_ready():
                order.done(*(id_ for id_ in ready if id_ not in selected))
                jobs = (self._start(statements[id_]) for id_ in ready if id_ in selected)
            else:
                jobs = (arrive() for arrive in [self._arrivals.get()])
            for job in jobs:
                if len(job.attempts) == len(job.statement.all_checks):
                    yield self._finish(job)
                    order.done(job.statement.id)

    def check(self, id_: str) -> StatementResult:
        """One statement alone, for a caller that keeps the order itself."""
        job = self._start(self._catalogue.statements[id_])
        while len(job.attempts) < len(job.statement.all_checks):
            self._arrivals.get()()
        return self._finish(job)

    @cached_property
    def _pool(self) -> Pool:
        return open_pool(self._catalogue.root, self._settings.jobs, self._settings.dask)

    @cached_property
    def _witnesses(self) -> Witnesses:
        stored = [self._settings.baseline, earlier_results(self._catalogue.root)]
        return Witnesses(stored, self._settings.witnesses)

    def _start(self, statement: Statement) -> _Job:
        settings = self._settings
        job = _Job(statement, self._hasher.statement(statement, settings.seed, settings.budget))
        self._open[statement.id] = job
        history = self._shelf.read(statement.id) or History()
        seed = seed_for(settings.seed, statement.id)
        for index, check in enumerate(statement.all_checks):
            fingerprint = self._hasher.check(check)
            if fingerprint.obstacle is not None:
                job.attempts[index] = Attempt(undecided(fingerprint.obstacle), 0.0, None)
                continue
            budget, share, timeout = self._allowance(statement, index)
            key = digest(
                platform_digest(), fingerprint.digest, seed, budget, check.name and timeout
            )
            lead = self._witnesses.lead((statement.id, index), fingerprint.digest, history)
            witness, job.digests[index] = lead.replay, fingerprint.digest
            if lead.has_refuted:
                job.standing[index], timeout = (
                    witness,
                    settings.timeout or max(timeout, BASE_TIMEOUT),
                )
            if settings.use_cache and (attempt := history.attempt(key, witness)):
                job.attempts[index] = job.learned.attempts[key] = attempt
                continue
            job.cached = False
            if isinstance(check, PythonCheck) and (
                place := dropped_result(self._hasher.sources, check.reference)
            ):
                detail = f"{place}: this result is never used. Write `yield` or `yield from`."
                fault = Outcome(verdict=Verdict.ERROR, method="Python check", detail=detail)
                job.attempts[index] = Attempt(fault, 0.0, None)
                continue
            is_random = Trait.RANDOM in self._hasher.traits(fingerprint)
            effort = Effort(
                seed=seed,
                budget=budget,
                replay=witness,
                was_refuted=lead.has_refuted,
                is_random=is_random,
                share=share,
            )
            task = check if isinstance(check, InlineCheck | PythonCheck) else check.reading
            try:
                future = self._pool.submit(
                    attempt_check, task, effort, bool(fingerprint.references), timeout=timeout
                )
            except RecursionError:  # from pickling
                if check.name is None:  # a written check must never pass as unchecked
                    raise
                job.attempts[index] = Attempt(undecided("it nests too deeply"), 0.0, None)
                continue
            receive = partial(self._receive, job, index, fingerprint, key, witness)
            future.add_done_callback(partial(self._announce, receive))
        return job

    def _allowance(self, statement: Statement, index: int) -> tuple[float | None, float, float]:
        """A check's budget, its share of the default effort, and its time-out."""
        settings, check = self._settings, statement.all_checks[index]
        if isinstance(check, InlineCheck | PythonCheck):
            peers, share, timeout = len(statement.checks), 1.0, BASE_TIMEOUT
        else:
            is_brief = check.is_proved and not settings.budget
            peers, (share, timeout) = (
                len(statement.derived),
                FOR_PROVED if is_brief else FOR_UNPROVED,
            )
        budget = settings.budget and settings.budget / peers
        return budget, share, settings.timeout or timeout + 2 * (budget or 0)

    def _announce(self, receive: Callable[["Reply"], _Job], future: "Reply") -> None:
        self._arrivals.put(partial(receive, future))

    def _receive(
        self,
        job: _Job,
        index: int,
        fingerprint: Fingerprint,
        key: str,
        witness: str | None,
        future: "Reply",
    ) -> _Job:
        reply = future.result()
        is_derived = index >= len(job.statement.checks)
        if isinstance(reply, Failure) and is_derived and reply.kind == "time-out":
            # Nobody will make it cheaper, and each run would wait for it again.
            outcome, repeatable = undecided(f"the search {reply.detail}"), True
        elif isinstance(reply, Failure) and is_derived and not fingerprint.references:
            outcome, repeatable = undecided(reply.detail), False
        elif isinstance(reply, Failure):
            outcome, repeatable = _outcome_of(reply), False
        else:
            outcome, repeatable = self._outcomes.validate_json(reply.value[0]), reply.value[1]
        job.attempts[index] = Attempt(outcome, reply.seconds, witness)
        if outcome.replay and outcome.verdict.is_violation:
            job.learned.witnesses[fingerprint.digest] = Witness(index, outcome.replay)
        repeatable &= Trait.READS_OUTSIDE not in self._hasher.traits(fingerprint)
        if fingerprint.references and self._hasher.sources.have_changed():
            job.hash = ""  # nobody knows which version ran, so the result is out of date
        elif repeatable and outcome.verdict is not Verdict.ERROR:
            job.learned.attempts[key] = job.attempts[index]
        return job

    def _finish(self, job: _Job) -> StatementResult:
        statement = job.statement
        self._remember(job)
        del self._open[statement.id]
        checks = [job.result(index) for index in range(len(statement.all_checks))]
        return StatementResult(
            id=statement.id,
            verdict=overall_verdict(checks),
            cases=sum(check.cases for check in checks),
            seconds=round(sum(attempt.seconds for attempt in job.attempts.values()), 4),
            cached=job.cached and bool(checks),
            checks=checks,
            hash=job.hash,
            seed=self._settings.seed,
            budget=self._settings.budget,
        )

    def _remember(self, job: _Job) -> None:
        if not job.cached and (job.learned.attempts or job.learned.witnesses):
            # Read again, since another run may have found a witness meanwhile.
            history = self._shelf.read(job.statement.id) or History()
            history.absorb(job.learned, room=VERSIONS_KEPT * len(job.statement.all_checks))
            self._shelf.write(job.statement.id, history)


def _outcome_of(failure: Failure) -> Outcome:
    if failure.kind == "time-out":
        detail = f"The check {failure.detail}. Make it cheaper, or raise --timeout."
        return Outcome(verdict=Verdict.INCONCLUSIVE, method=failure.kind, detail=detail)
    return Outcome(verdict=Verdict.ERROR, method=failure.kind, detail=failure.detail)
