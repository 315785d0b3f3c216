"""Looking for a failing case: floats propose, and balls decide."""

import hashlib
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from harness.api.exact_draws import Draws
from harness.api.running import RANDOM_SEED, Certified, Subject, Trial
from harness.api.system import NeedsSingleCases
from harness.floats.approx import Grid
from harness.rigorous.point.certify import Status
from harness.search.outcome import MIN_CASES, Effort
from harness.search.python.counts import RelationCounts
from harness.search.python.sampling import Picker
from harness.search.python.sources import FilledDraws, RandomDraws
from harness.search.python.steering import climb

# In steps.
_WORK, _QUICK_WORK = 36_000, 8_000
# A check that is short of cases may go on to this much work before it is inconclusive.
_MOST_WORK = 3_000_000
# Shares of the work: for random cases, and for Arb to spend on those that floats left open.
_SAMPLING, _QUOTA = 0.55, 0.1
# A batch is sized to cost this share, so that there is time for many sizes and choices.
_BATCH_SHARE = 1 / 24
_FIRST_BATCH, _SLOW_BATCH, _LEAST_BATCH, _LARGEST_BATCH = 16, 24, 64, 4096
_MOST_POPULATION, _GENERATIONS, _BATCHES_PER_CLIMB = 256, 25, 12
# Values that each size takes, however slow the body: a slip may need unequal sizes above 1.
_VALUES, _QUICK_VALUES = 5, 3
# Attempts for each case needed, after which the hypotheses are plainly too narrow.
_PATIENCE = 50
# A finite domain of up to this much work is finished, since that proves the claim.
_EXHAUSTION_WORK = 200_000


class Found(BaseException):
    """Ends the search with a certified failure."""

    def __init__(self, failure: Certified) -> None:
        self.failure = failure


class Search:
    def __init__(self, subject: Subject, effort: Effort) -> None:
        self.subject = subject
        self.effort = effort
        self.picker = Picker(np.random.default_rng(effort.seed))
        self.counts = RelationCounts()
        self.declared: int | None = getattr(subject.function, "declared_cases", None)
        self.needed = self.declared or MIN_CASES
        self.limit = 0 if self.declared else _QUICK_WORK if effort.quick else _WORK
        self.work = 0.0
        self.single = False  # the body looks at its values, so a batch is one case
        self.exhausted = False  # every case of a finite domain has been decided
        self.all_hold = True  # and each of them exactly
        self.examples: dict[Status, Mapping[str, str]] = {}  # one that fared in each way
        self.late: Certified | None = None
        self.method = "float search"
        self.watch: Callable[[Trial, Callable[[int], Draws]], None] | None = None
        self._quota_work = 0.0
        self._best: list[tuple[float, RandomDraws, int, int | None]] = []
        self._started = time.process_time()

    def spent(self, share: float = 1.0) -> bool:
        if self.effort.budget is None:
            return self.work >= share * self.limit
        return time.process_time() - self._started >= share * self.effort.budget

    @property
    def starved(self) -> bool:
        """Whether too few cases have counted, and it is still worth trying for more."""
        counts = self.counts
        varied = self.picker.is_varied(
            min(self.needed, _QUICK_VALUES if self.effort.quick else _VALUES)
        )
        if counts.has(self.needed) and not counts.untested and varied:
            return False
        if counts.circular and counts.admitted >= _PATIENCE * self.needed:
            return False
        if counts.diverging and counts.diverging.late >= self.needed:
            return False
        if self.declared or self.single:
            return counts.tried < _PATIENCE * self.needed and self.work < 10 * _MOST_WORK
        hopeful = counts.has(1) and not counts.untested
        return self.work < (_MOST_WORK if hopeful else _MOST_WORK / 10)

    def run(self) -> None:
        try:
            self._run()
        except NeedsSingleCases:
            self.single = True
            self.picker.restart()
            self._run()

    def _run(self) -> None:
        count = max(2, self.needed // 6) if self.declared else _FIRST_BATCH
        self.picker.restart()
        batch = RandomDraws(self.picker, 1 if self.single else count)
        trial = self._floats(batch, walk=True)
        if not batch.ranges:
            self.picker = batch.picker = Picker(self.picker.rng)
            if self._enumerate():
                return
        self.all_hold, overhead = False, trial.system.work
        while True:
            self._judge(batch, trial)
            if not self.declared and not self.single:
                count = self._resized(count, trial.system.work, overhead)
                if self._worth_steering():
                    self._steer(int(np.clip(count // 2, _LEAST_BATCH, _MOST_POPULATION)))
            if self.spent() and not self.starved:
                return
            self.picker.restart()
            batch = RandomDraws(self.picker, 1 if self.single else count)
            trial = self._floats(batch, walk=True)

    def _enumerate(self) -> bool:
        """Walk the integers exactly. False as soon as the body draws anything else."""
        while not self.exhausted:
            may_prove = self.effort.prove and self.all_hold and self.work < _EXHAUSTION_WORK
            if self.spent() and not self.starved and not may_prove:
                break
            if self.exact(Draws(), walk=True).source.ranges:
                return False
            self.exhausted = self.picker.laps > 0
        self.method = "exact cases"
        return True

    def _worth_steering(self) -> bool:
        enough = self.counts.has(self.needed) or self.counts.admitted < self.needed
        due = len(self._best) >= _BATCHES_PER_CLIMB if self.effort.budget else self.spent(_SAMPLING)
        return enough and due and len(self._best) >= 3 and self._may_steer()

    def _may_steer(self) -> bool:
        """Past the limit, steering goes on only to reach narrow hypotheses."""
        return not self.spent() or (self.counts.admitted < self.needed and self.starved)

    def _resized(self, count: int, work: float, overhead: float) -> int:
        """`overhead` is the work of the first batch, which is small in both count and size."""
        target = max(_BATCH_SHARE * _WORK, 1.5 * overhead) * (6 if self.effort.budget else 1)
        wanted = count * min(4, min(target, _WORK) / work)
        return int(
            np.clip(wanted, _SLOW_BATCH if work > _WORK / 2 else _LEAST_BATCH, _LARGEST_BATCH)
        )

    def _floats(self, batch: RandomDraws, *, walk: bool = False) -> Trial:
        trial = self.subject.on_floats(batch, batch.count)
        self.work += trial.system.work
        if walk:
            self.picker.finish()
        return trial

    def _judge(self, batch: RandomDraws, trial: Trial, *, steered: bool = False) -> None:
        keys = _keys(batch)
        self.counts.add(trial, keys, fair=not steered)
        if self.watch:
            self.watch(trial, batch.point)
        if not steered and batch.ranges:
            self._remember(batch, trial)
        failing = np.flatnonzero(trial.fails)
        for index in failing[np.argsort(-trial.score()[failing])[:2]] if len(failing) else ():
            self._retry(batch, index, keys)
        if not steered and trial.late.any():
            self._follow(batch.point(int(self.picker.rng.choice(np.flatnonzero(trial.late)))))
        undecided = np.flatnonzero(~(trial.passes | trial.rejected | trial.fails | trial.late))
        chosen = self.picker.rng.permutation(undecided)[: self._quota(len(undecided), trial)]
        before = self.work
        for index in chosen:
            self._retry(batch, index, keys)
        # A tie may hide a violation below the rounding of floats.
        if trial.tied.any() and not len(chosen) and not self.declared and self._quota(0, trial):
            self._certify(batch.point(self.picker.rng.choice(np.flatnonzero(trial.tied))))
        self._quota_work += self.work - before

    def _remember(self, batch: RandomDraws, trial: Trial) -> None:
        """Keep a start for steering. It aims at one relation, lest a sharp one mask the others."""
        open_ = [
            i
            for i, r in enumerate(trial.wholes)
            if not r.asymptotic and ((r.score > -1) | ~r.live).any()
        ]
        if open_ or not trial.admitted.any():
            target = int(self.picker.rng.choice(open_)) if open_ else None
            score = trial.score(target)
            self._best.append((float(score.max()), batch, int(score.argmax()), target))

    def _follow(self, point: Draws) -> None:
        """Look again at a case that missed a limit, at first nearby and then much further out."""
        if self.late is None:
            self._certify(point)
        if not self.declared and self._quota_work <= 2 * _QUOTA * self.work:
            deep = self.on_balls(point, deep=True)
            self.work += deep.work
            self._quota_work += deep.work
            if (
                deep.status == Status.VIOLATED
                and deep.relation is not None
                and not deep.relation.asymptotic
            ):
                raise Found(deep)

    def _quota(self, undecided: int, trial: Trial) -> int:
        if trial.system.estimated and (self.single or not undecided):
            return 0  # balls know no more than the estimate
        if undecided > trial.passes.sum() and self.spent() and self.starved:
            return 8
        return int(self._quota_work <= _QUOTA * self.work)

    def _retry(self, batch: RandomDraws, index: int, keys: Grid) -> None:
        certified = self._certify(batch.point(index))
        self.counts.add(certified.trial, keys[index : index + 1], retry=True)

    def on_balls(
        self, point: Draws, draw: Callable[[Any], Any] | None = None, *, deep: bool = False
    ) -> Certified:
        """Run one case without counting it."""
        self.picker.restart()
        filled = partial(FilledDraws, picker=self.picker, draw=draw)
        return self.subject.certify(point, filled, deep=deep)

    def _certify(self, point: Draws, draw: Callable[[Any], Any] | None = None) -> Certified:
        certified = self.on_balls(point, draw)
        self.work += certified.work
        if certified.is_failure and certified.relation is not None:
            if not certified.relation.asymptotic:
                raise Found(certified)
            self.late = self.late or certified
        return certified

    def exact(
        self, point: Draws, draw: Callable[[Any], Any] | None = None, *, walk: bool = False
    ) -> Certified:
        """Try one case on balls. With `walk`, its integers are a new leaf of their tree."""
        certified = self._certify(point, draw)
        if walk:
            self.picker.finish()
        else:
            self.picker.restart()
        taken = certified.source.taken
        key = _key(taken)
        if self.subject.is_random:  # another seed makes a new case only if the values change
            picks = {name: x for name, x in taken.picks.items() if name != RANDOM_SEED}
            key = _key((_key(replace(taken, picks=picks)), certified.trial.fingerprint))
        self.counts.add(certified.trial, np.array([key], np.uint64))
        if self.watch:
            self.watch(certified.trial, lambda _: taken)
        system = certified.trial.system
        self.all_hold &= certified.status in (Status.HOLDS, Status.EXCLUDED)
        self.all_hold &= not system.unproven and not system.estimated
        return certified

    def _steer(self, population: int) -> None:
        def score(batch: RandomDraws) -> Grid:
            trial = self._floats(batch)
            self._judge(batch, trial, steered=True)
            return trial.score(target)

        # The best case is often a sharp but true one, so the start is any of the better ones.
        self._best.sort(key=lambda best: -best[0])
        _, batch, index, target = self._best[int(len(self._best) * self.picker.rng.random() ** 2)]
        self._best = []
        if not any(values.size for values in batch.values.values()):
            return
        steps = climb(batch, index, population, score)
        for _ in range(_GENERATIONS * (2 if self.effort.budget else 1)):
            if not self._may_steer():
                return
            next(steps)


def _key(value: object) -> int:
    if isinstance(value, Draws):
        value = value.picks, {name: x.tolist() for name, x in value.entries.items()}, value.drawn
    return int.from_bytes(hashlib.blake2b(repr(value).encode(), digest_size=8).digest())


def _keys(batch: RandomDraws) -> Grid:
    """A hash of each case. A sum of bit patterns with odd multipliers takes one pass."""
    rows = [values.reshape(-1, batch.count) for values in batch.values.values()]
    bits = (np.concatenate([np.zeros((1, batch.count)), *rows]) + 0.0).view(np.uint64)
    steps = np.arange(1, len(bits) + 1, dtype=np.uint64)
    multipliers = (steps * np.uint64(0x9E3779B97F4A7C15)) ** 3 | np.uint64(1)
    keys: Grid = multipliers @ (bits ^ (bits >> np.uint64(32))) + np.uint64(_key(batch.picks))
    return keys
