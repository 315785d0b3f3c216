"""Running a body once, on a batch of floats or on one exact case."""

import random
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from flint import ctx

from harness.api.arrays import Array
from harness.api.ball_system import BallSystem
from harness.api.case import Case, DrawSource, Excluded
from harness.api.exact_draws import Draws, ExactDraws
from harness.api.float_system import FloatSystem
from harness.api.loading import BodyError
from harness.api.relations import Relation, not_a_relation
from harness.api.system import System, using
from harness.floats.approx import Grid
from harness.language.tree import Definition, Expr
from harness.rigorous.point.certify import Status, precisions

_ADDRESS = re.compile(r" at 0x\w+")
RANDOM_SEED = "random seed"

# The last resolves a relative gap of 1e-600, which covers anything that products of draws reach.
_FIRST_BITS, _MOST_BITS = 128, 2048
# A case that has cost this much is not worth another try at higher precision.
_RETRY_WORK = 300_000
# The bookkeeping for a run of a body, and for each case in it.
_RUN_WORK, _CASE_WORK = 200, 0.2


@dataclass(frozen=True)
class Trial:
    """What a run of the body found. Each mask has an entry for every case."""

    case: Case
    relations: list[Relation]
    system: System
    count: int
    is_finished: bool  # no assumption has cut the body short

    @property
    def fingerprint(self) -> int:
        """Equal for two runs that compare the same values."""
        relations = (*self.case.assumptions, *self.relations)
        sides = (x for r in relations for side in r.sides for x in (side.left, side.right))
        return hash(
            tuple(x.key if isinstance(x, Array) else hash(_ADDRESS.sub("", repr(x))) for x in sides)
        )

    @cached_property
    def wholes(self) -> list[Relation]:
        return [relation.all() if relation.shape else relation for relation in self.relations]

    def _every(self, masks: Iterable[Grid]) -> Grid:
        result = np.ones(self.count, bool)
        for mask in masks:
            result &= mask
        return result

    @cached_property
    def admitted(self) -> Grid:
        return self._every(a.true for a in self.case.assumptions)

    @cached_property
    def rejected(self) -> Grid:
        return ~self._every(~a.false for a in self.case.assumptions)

    @cached_property
    def passes(self) -> Grid:
        return self.admitted & self._every(r.passes for r in self.wholes)

    @cached_property
    def tied(self) -> Grid:
        return self.passes & ~self._every(r.true for r in self.wholes if not r.asymptotic)

    @cached_property
    def fails(self) -> Grid:
        return self.admitted & ~self._every(~r.false for r in self.wholes if not r.asymptotic)

    @cached_property
    def late(self) -> Grid:
        """A limit was not reached at its rate."""
        return self.admitted & ~self._every(~r.false for r in self.wholes if r.asymptotic)

    def score(self, target: int | None = None) -> Grid:
        """The margin of the worst relation, or of one alone.

        Where the assumptions fail it is below every margin, and rises as they come closer.
        """
        score, distance = np.full(self.count, np.nan), np.zeros(self.count)
        for relation in self.wholes if target is None else self.wholes[target : target + 1]:
            if not relation.asymptotic:
                score = np.fmax(score, relation.score)
        for assumption in self.case.assumptions:
            distance += np.where(assumption.true, 0, np.abs(assumption.score))
        score = np.where(self.admitted, score, -3 - distance)
        return np.where(np.isnan(score), -2 - 3 * ~self.admitted, score)

    @cached_property
    def verdict(self) -> tuple[Status, Relation | None]:
        """For a single case: its status, and the relation that decides it."""
        for assumption in self.case.assumptions:
            if assumption.undefined.any():
                return Status.UNDEFINED, assumption
            if not assumption.true.all():
                return Status.EXCLUDED if self.rejected.all() else Status.UNDECIDED, assumption
        ranked = sorted(self.relations, key=lambda r: (r.asymptotic, r.estimated))
        for relation in ranked:
            if relation.undefined.any():
                return Status.UNDEFINED, relation
            if relation.false.any():
                return Status.VIOLATED, relation
        for relation in ranked:
            if not relation.passes.all():
                return Status.UNDECIDED, relation
        return Status.HOLDS if all(r.true.all() for r in ranked) else Status.AGREES, None


@dataclass(frozen=True)
class Certified:
    trial: Trial
    source: ExactDraws
    work: float

    @property
    def status(self) -> Status:
        return self.trial.verdict[0]

    @property
    def relation(self) -> Relation | None:
        return self.trial.verdict[1]

    @property
    def is_failure(self) -> bool:
        return self.status.is_failure

    @property
    def is_rigorous(self) -> bool:
        relations = [*self.trial.case.assumptions, self.relation]
        return not any(r is not None and r.estimated for r in relations)


@dataclass(frozen=True)
class Subject:
    """A body, with all that it needs to run."""

    function: Callable[..., Any]
    definitions: Mapping[str, Definition]
    bodies: Mapping[Definition, Expr] | None = None
    dropped: str | None = None
    has_scope: bool = True
    is_random: bool = False  # it calls a random generator other than `case.rng`

    def on_floats(self, batch: DrawSource, count: int) -> Trial:
        system = FloatSystem(self.definitions, self.bodies)
        system.single = count == 1
        return self._run(batch, system, count)

    def certify(
        self,
        draws: Draws,
        source_of: Callable[[Draws], ExactDraws] = ExactDraws,
        *,
        deep: bool = False,
    ) -> Certified:
        """Run on balls, with more precision for as long as that may help."""
        work = 0.0
        for bits in [_MOST_BITS] if deep else precisions(_FIRST_BITS, _MOST_BITS):
            source = source_of(draws)
            system = BallSystem(self.definitions, self.bodies)
            system.deep = deep
            with ctx.workprec(bits):
                trial = self._run(source, system, 1)
            draws = source.taken
            work += trial.system.work
            if trial.verdict[0] != Status.UNDECIDED or work > _RETRY_WORK or trial.system.estimated:
                break
        return Certified(trial, source, work)

    def _run(self, source: DrawSource, system: System, count: int) -> Trial:
        case = Case(source, self.dropped)
        system.work += _RUN_WORK + _CASE_WORK * count
        if self.is_random:
            # The seed is then a draw like any other, and a witness can be run again.
            seed = case.integer(RANDOM_SEED, 0, 2**31)
            random.seed(seed)
            np.random.seed(seed)
        relations = None
        with using(system), suppress(Excluded):
            relations = relations_in(self.function(case))
        for relation in (*case.assumptions, *(relations or ())):
            _ = relation.true  # marks it as used
        if case.bounded and not self.has_scope:
            raise BodyError(
                f"'{case.bounded[0]}' is drawn with a bounded size, so the check covers only part "
                "of its statement. Say which part with `scope`, such as 'matrices up to size 5'."
            )
        return Trial(case, relations or [], system, count, relations is not None)


def _with_returned(relations: Any) -> Iterator[Any]:
    returned = yield from relations
    yield from () if returned is None else relations_in(returned)


def relations_in(result: Any) -> list[Relation]:
    if result is None:
        raise BodyError("the check returned nothing. Return or yield a relation such as a <= b.")
    many = isinstance(result, list | tuple) or hasattr(result, "__next__")
    relations = list(_with_returned(result)) if many else [result]
    for relation in relations:
        if not isinstance(relation, Relation):
            raise not_a_relation(relation)
    return relations
