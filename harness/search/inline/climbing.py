"""Steering towards a violation, into narrow hypotheses, and towards undefined points."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, cycle, islice
from typing import Literal

import numpy as np

from harness.language.analysis import is_equation
from harness.language.claim import Claim
from harness.language.tree import Condition, number
from harness.search.common.charts import fill_steps, from_chart, to_chart
from harness.search.common.optimiser import Best, Floats, ascend, evolve, polish, polish_points
from harness.search.common.sampling import ORDINARY, VAST, WIDE, draw, draw_near_ends
from harness.search.inline.boundaries import guards, try_snapped
from harness.search.inline.screening import Screened
from harness.search.inline.space import Batch
from harness.search.inline.state import SearchState, Strategy

Goal = Callable[[Screened], Floats]
"""A score within [-1, 1] for each case that the hypotheses do not rule out."""

# More climbers cost little more than a few, but the first rounds must fit the default effort.
_FIRST_CLIMBERS, _MOST_CLIMBERS = 12, 48
_POPULATION = 40
# Newton's method costs the square of the number of variables.
_MOST_POLISHED = 40
# A score above this is a near miss, worth trying in small fractions.
_NEAR_MISS = -1e-4
# With more variables than this, the usual effort ends long before a climb does.
_FEW_VARIABLES = 6
_LONG_CLIMBERS, _LONGEST = 24, 200
# A long climb goes on while its recent steps close a share of its margin: more of a wide one.
_RECENT, _NEEDED_SHARES, _LEAST_GAIN = 5, (0.03, 0.5), 1e-11
# Peaks whose scores agree to so many places are taken for one.
_PEAK_DIGITS = 6
_PER_VARIABLE = 150  # steps, for placing it twice


@dataclass(frozen=True)
class Violation:
    """Each way of scaling a margin has blind alleys of its own, so the climbers share them out."""

    relation: Condition
    scale: Literal["sides", "terms", "none"]

    def __call__(self, screened: Screened) -> Floats:
        margin = screened.margin(self.relation)
        if self.scale == "none":
            return margin.score(1.0)
        return margin.score(margin.sides if self.scale == "sides" else margin.terms)


def climbs(state: SearchState) -> Strategy:
    """Rounds of climbs from fresh starts, short ones first."""
    goals = _goals(state.claim)
    many = len(state.space.axes) > _FEW_VARIABLES
    for turn in count():
        most = _FIRST_CLIMBERS if turn < 2 or many else _MOST_CLIMBERS
        climbers = min(max(state.batch_size // _POPULATION, 2), most) // 2
        climb = Climb(state, [goal for goal in islice(goals, climbers) for _ in range(2)], turn)
        yield
        if turn == 0 and not many and not state.claim.assumptions:
            # Where the margin is smooth this is all it takes, in a fraction of the steps.
            yield from climb.polish(4)
            climb.snap()
        if not (many and turn % 3 != 2):
            yield from climb.evolve(10 if turn % 2 == 0 else 30 + 10 * len(state.space.axes))
        yield from climb.polish(60 if many else 6)
        climb.snap()
        yield


def long_climbs(state: SearchState, rounds: int) -> Strategy:
    """In many variables, from near the faces of the domain, and for as long as it may pay.

    From the middle nearly every climb ends at the plain case of equality.
    """
    reals = sum(not axis.is_integer for axis in state.space.axes)
    relations = [each for each in state.claim.relations if not is_equation(each)]
    if not (_FEW_VARIABLES < reals <= _MOST_POLISHED and relations) or state.is_costly:
        return
    goals = cycle(Violation(each, "terms") for each in relations)
    for _ in range(rounds):
        climb = Climb(state, list(islice(goals, _LONG_CLIMBERS)), turn=None)
        yield from climb.ascend()
        if not climb.best.scores.max() > _NEAR_MISS:
            return
        climb.snap()
        yield
        if len(np.unique(climb.best.scores.round(_PEAK_DIGITS))) == 1:
            return


class Climb:
    """One climber for each goal. Every other one works in the logarithmic chart.

    Without a `turn` they start near faces, and nearly all work in the even chart, which can
    reach a face and leave it again.
    """

    def __init__(self, state: SearchState, goals: Sequence[Goal], turn: int | None) -> None:
        self._state, self._goals = state, goals
        self._climbers_of = {goal: np.array([goal == g for g in goals]) for goal in goals}
        self._logarithmic = np.arange(len(goals)) % (7 if turn is None else 2) == 1
        self._population = min(max(state.batch_size // len(goals), 8), _POPULATION)
        self.best, self._steps = self._start(turn)

    def evolve(self, generations: int) -> Strategy:
        rng, population = self._state.rng, self._population
        steps = evolve(self._objective, self.best.points, self._steps, rng, population)
        return self._follow(islice(steps, generations), patience=8)

    def polish(self, iterations: int) -> Strategy:
        size = len(self._state.space.axes)
        affordable = polish_points(size) * len(self._goals) <= 8 * self._state.batch_size
        if size <= _MOST_POLISHED and affordable:
            steps = polish(self._objective, self.best.points, self._steps)
            yield from self._follow(islice(steps, iterations), patience=2)

    def ascend(self) -> Strategy:
        recent = deque([self.best.scores], maxlen=_RECENT)
        for best in islice(ascend(self._objective, self.best.points, self._steps), _LONGEST):
            self.best = best
            self._state.work += 300 + _PER_VARIABLE * best.points.shape[1]
            yield
            gains = best.scores - recent[0]
            margins = np.abs(best.scores + 2 * (best.scores < -1))
            needed = np.maximum(margins * np.clip(2 * margins, *_NEEDED_SHARES), _LEAST_GAIN)
            if len(recent) == _RECENT and not (gains > needed).any():
                return
            recent.append(best.scores)

    def snap(self) -> None:
        state, batch = self._state, self.batch()
        state.note_tightest(state.test(batch))
        # A climber that cannot get inside the hypotheses may be closing in on their only point.
        scores = self.best.scores
        close = (scores > _NEAR_MISS) | (np.abs(scores + 2) < -_NEAR_MISS)
        try_snapped(state, batch, np.where(close, scores, np.nan))

    def batch(self) -> Batch:
        """The best case of each climber."""
        return self._place(self.best.points[:, None, :])

    def _follow(self, steps: Iterator[Best], patience: int) -> Strategy:
        idle = 0
        for step in steps:
            gains = step.scores - self.best.scores
            useful = (gains > 1e-3 * np.abs(self.best.scores + 2 * (step.scores < -1))) & (
                gains > 1e-15
            )
            self.best.improve(step.points[:, None], step.scores[:, None])
            self._state.work += 300
            yield
            idle = 0 if useful.any() else idle + 1
            if idle >= patience:
                return

    def _start(self, turn: int | None) -> tuple[Best, Floats]:
        """Each climber starts from the best of some random cases of its own."""
        state, climbers = self._state, len(self._goals)
        each = self._population
        logarithmic = np.repeat(self._logarithmic, each)
        next_to_faces = _face_draws(state, climbers, each) if turn is None else None
        charted: list[tuple[Floats, Floats]] = []

        def pick(axis: int, low: Floats, high: Floats) -> Floats:
            if next_to_faces:
                values = next_to_faces(low, high)
            else:
                spreads = (VAST if (turn or 0) % 3 == 1 else WIDE, ORDINARY)
                wide, even = (draw(state.rng, low, high, climbers * each, s) for s in spreads)
                values = np.where(logarithmic, wide, even)
            charted.append(to_chart(values, low, high, logarithmic))
            return values

        scores = self._scores(state.space.place(climbers * each, pick))
        rows = np.arange(climbers) * each + np.nan_to_num(scores, nan=-np.inf).argmax(axis=1)
        places, steps = (np.column_stack(parts)[rows] for parts in zip(*charted, strict=True))
        places = np.nan_to_num(places, posinf=0, neginf=0)
        first = np.nan_to_num(scores.ravel()[rows], nan=-np.inf)
        return Best(places, first), fill_steps(places, steps)

    def _objective(self, points: Floats) -> Floats:
        return self._scores(self._place(points))

    def _place(self, points: Floats) -> Batch:
        places = points.reshape(-1, points.shape[2])
        logarithmic = np.repeat(self._logarithmic, points.shape[1])
        return self._state.space.place(
            len(places), lambda axis, low, high: from_chart(places[:, axis], low, high, logarithmic)
        )

    def _scores(self, batch: Batch) -> Floats:
        screened = self._state.test(batch)
        climbers = np.arange(len(self._goals))
        owners = screened.kept // (len(batch) // len(climbers))
        scores = np.full(len(screened.kept), np.nan)
        if len(screened.kept):
            for goal, wanted in self._climbers_of.items():
                scores = np.where(wanted[owners], goal(screened), scores)
                self._state.work += 40
        return screened.scores(scores).reshape(len(climbers), -1)


def _face_draws(state: SearchState, climbers: int, each: int) -> Callable[[Floats, Floats], Floats]:
    """Some coordinates of a case lie beside an end, and more of them for each further climber."""
    rng, count = state.rng, climbers * each
    shares = np.repeat(np.linspace(0.1, 0.7, climbers), each)
    upward = np.repeat(np.resize([0, 1, 0, 0.5], climbers), each)
    # A hypothesis on the sum may need them all to be small.
    scales = np.minimum(len(state.space.axes) ** rng.uniform(-1.2, 0.8, count), 1)
    return lambda low, high: draw_near_ends(
        rng, low, high, upward, scales * np.where(rng.random(count) < shares, 0.01, 1)
    )


def _goals(claim: Claim) -> Iterator[Goal]:
    """Without end: the relations under each scaling, with a guard now and then."""
    relations = cycle(
        Violation(relation, scale)
        for scale in ("terms", "sides", "none")
        for relation in claim.relations
        if scale != "sides" or number(0) not in relation.children
    )
    checks = cycle(dict.fromkeys(guard for node in claim.relations for guard in guards(node)))
    while True:
        yield from islice(relations, 5)
        yield from (Violation(guard, "terms") for guard in islice(checks, 1))
