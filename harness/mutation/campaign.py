"""Scheduling mutants on the pool, a task for each, and caching what becomes of them."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Generic, TypeVar

from harness.catalogue.model import Catalogue, InlineCheck
from harness.catalogue.sources import digest
from harness.catalogue.traits import Trait
from harness.mutation import trials
from harness.mutation.claims import SLIPS_PER_RELATION, claim_slips, without_each_hypothesis
from harness.mutation.results import (
    CheckStrength,
    DefinitionStrength,
    HypothesisResult,
    MutantResult,
)
from harness.mutation.slips import varied
from harness.mutation.source import Span
from harness.mutation.survey import Survey, survey
from harness.mutation.targets import Catcher, ProjectModules, Target
from harness.mutation.trials import Fate, measure_bounds
from harness.runner.cache import Shelf, platform_digest
from harness.runner.hashing import Hasher
from harness.runner.pool import Pool, open_pool
from harness.runner.results import StatementResult
from harness.runner.scheduler import Settings, seed_for
from harness.runner.worker import Done, Failure
from harness.search.outcome import Effort

T = TypeVar("T")
Reply = Future[Done[Any] | Failure]

# A mutant may loop for ever, so it gets this long, plus a multiple of what the original took.
BASE_TIMEOUT, TIMEOUT_FACTOR = 10.0, 10


@dataclass
class _Stored(Generic[T]):
    key: str
    value: T


class Campaign:
    """Each `start_` method queues its tasks, and gives a function that waits for the result."""

    def __init__(self, catalogue: Catalogue, settings: Settings) -> None:
        self._catalogue = catalogue
        self._settings = settings
        self.hasher = Hasher(catalogue)
        self.sources = ProjectModules(catalogue.root)
        self._surveys = Shelf(catalogue.root, "surveys", _Stored[Survey])
        self._checks = Shelf(catalogue.root, "claim-mutants", _Stored[CheckStrength])
        self._definitions = Shelf(catalogue.root, "definition-mutants", _Stored[DefinitionStrength])

    def close(self) -> None:
        if "_pool" in vars(self):
            self._pool.close()

    def catchers(self, results: Mapping[str, StatementResult]) -> Iterator[Catcher]:
        """The green checks. One that fails already would seem to catch everything."""
        for id_, statement in self._catalogue.statements.items():
            seed = seed_for(self._settings.seed, id_)
            for index, result in enumerate(results[id_].checks if id_ in results else ()):
                if result.verdict.is_green and result.lean is None:
                    check = statement.checks[index]
                    fingerprint = self.hasher.check(check)
                    is_random = Trait.RANDOM in self.hasher.traits(fingerprint)
                    effort = Effort(seed=seed, prove=False, quick=True, is_random=is_random)
                    key = digest(platform_digest(), fingerprint.digest, seed)
                    yield Catcher(id_, index, check, effort, key, results[id_].seconds)

    def start_survey(self, catcher: Catcher) -> Callable[[], Survey]:
        def start() -> Callable[[], Survey]:
            reply = self._submit([catcher], survey, catcher.check, catcher.effort)
            return lambda: _value(reply) or Survey()

        if not self.hasher.check(catcher.check).references:
            return lambda: catcher.survey
        return self._cached(self._surveys, f"{catcher.index} {catcher.id}", catcher.key, start)

    def start_check(self, catcher: Catcher) -> Callable[[], CheckStrength]:
        name = f"{catcher.index} {catcher.id}"
        return self._cached(self._checks, name, catcher.key, partial(self._start_check, catcher))

    def start_definition(self, target: Target) -> Callable[[], DefinitionStrength]:
        changes = [slip.change for slip in target.slips]
        key = digest(changes, [(catcher.id, catcher.key) for catcher in target.catchers])
        start = partial(self._start_definition, target)
        return self._cached(self._definitions, f"{target.name} {target.statement}", key, start)

    @cached_property
    def _pool(self) -> Pool:
        return open_pool(self._catalogue.root, self._settings.jobs, self._settings.dask)

    def _submit(
        self, on: Collection[Catcher], function: Callable[..., Any], *args: object
    ) -> Reply:
        timeout = BASE_TIMEOUT + TIMEOUT_FACTOR * sum(catcher.seconds for catcher in on)
        return self._pool.submit(function, *args, timeout=timeout)

    def _cached(
        self, shelf: Shelf[_Stored[T]], name: str, key: str, start: Callable[[], Callable[[], T]]
    ) -> Callable[[], T]:
        stored = shelf.read(name) if self._settings.use_cache else None
        if stored and stored.key == key:
            return lambda: stored.value
        wait = start()

        def finish() -> T:
            value = wait()
            if not self.hasher.sources.have_changed():
                shelf.write(name, _Stored(key, value))
            return value

        return finish

    def _start_check(self, catcher: Catcher) -> Callable[[], CheckStrength]:
        check, effort, submit = catcher.check, catcher.effort, partial(self._submit, [catcher])
        if isinstance(check, InlineCheck):
            mutants = [
                (slip.change, submit(trials.try_inline_claim, slip.result, effort))
                for slip in claim_slips(check.claim)
            ]
            hypotheses = [
                (name, submit(trials.try_wider_claim, claim, effort))
                for name, claim in without_each_hypothesis(check.claim)
            ]
        else:
            mutants = [
                (slip.change, submit(trials.try_python_claim, check, slip.result, effort))
                for module, *span in catcher.survey.relations
                for slip in varied(
                    self.sources.of(module).claim_slips(Span(*span)), SLIPS_PER_RELATION
                )
            ]
            hypotheses = [
                (name, submit(trials.try_without, check, name, effort))
                for name in catcher.survey.hypotheses
            ]
        bounds = submit(measure_bounds, check, Effort(seed=effort.seed, prove=False))

        def wait() -> CheckStrength:
            fates = [
                (change, _value(reply) or Fate.CRASHED, catcher.id) for change, reply in mutants
            ]
            outcomes = [(name, _value(reply)) for name, reply in hypotheses]
            return CheckStrength(
                index=catcher.index,
                **_tally(fates),
                hypotheses=[
                    HypothesisResult(
                        hypothesis=name,
                        needed=outcome.verdict.is_violation,
                        witness=outcome.witness,
                    )
                    for name, outcome in outcomes
                    if outcome and (outcome.verdict.is_violation or outcome.cases)
                ],
                bounds=_value(bounds) or [],
            )

        return wait

    def _start_definition(self, target: Target) -> Callable[[], DefinitionStrength]:
        catchers = target.catchers
        checks = [(catcher.check, catcher.effort) for catcher in catchers]
        replies = [
            self._submit(catchers, trials.try_definition, checks, slip.result) if checks else None
            for slip in target.slips
        ]

        def fate(reply: Reply | None) -> tuple[Fate, str]:
            if reply is None:
                return Fate.SURVIVED, ""
            found, index = _value(reply) or (Fate.CRASHED, 0)
            return found, catchers[index].id

        return lambda: DefinitionStrength(
            name=target.name,
            statement=target.statement,
            **_tally([(s.change, *fate(r)) for s, r in zip(target.slips, replies, strict=True)]),
            users=list(dict.fromkeys(catcher.id for catcher in catchers)),
        )


def _value(reply: Reply) -> Any:
    """None if the task crashed or timed out."""
    result = reply.result()
    return result.value if isinstance(result, Done) else None


def _tally(fates: Sequence[tuple[str, Fate, str]]) -> dict[str, Any]:
    mutants = [
        MutantResult(change=change, caught_by=id_ if fate is Fate.CAUGHT else None)
        for change, fate, id_ in fates
        if fate in (Fate.CAUGHT, Fate.SURVIVED)
    ]
    return {"mutants": mutants, "crashed": [c for c, fate, _ in fates if fate is Fate.CRASHED]}
