"""The sweep of a claim's only variable, which leaves no gap for as long as it can."""

from contextlib import nullcontext
from fractions import Fraction
from itertools import count

import numpy as np

from harness.rigorous.point.work import DEFAULT_WORK, sieving_steps
from harness.search.inline.rays import Ray, rays_of
from harness.search.inline.state import SearchState, Strategy
from harness.search.inline.sweeps import jumps, settled_prefix

# Until so many cases have counted, none is passed over in a block.
_LISTED_FIRST = 1000
# A relative margin below the first is small. One that keeps less than the second is shrinking.
_SMALL, _SHRINKING = 0.01, 0.75


class March:
    def __init__(self, state: SearchState) -> None:
        self._state = state
        self._legs = [_Leg(state, ray) for ray in rays_of(state)]
        if self._legs and not state.space.axes[0].is_integer:
            state.swept_every_jump = len(self._legs) == len(jumps(state.claim))

    def __bool__(self) -> bool:
        return bool(self._legs)

    @property
    def listed(self) -> int:
        return sum(leg.listed for leg in self._legs)

    @property
    def is_promising(self) -> bool:
        return any(leg.is_promising for leg in self._legs)

    def onwards(self, distance: float, credit: float) -> Strategy:
        """To so far beyond where the hypotheses begin to hold, with so much work for sieves."""
        state = self._state
        while waiting := [leg for leg in self._legs if leg.aim(distance)]:
            with state.on_credit(credit):
                min(waiting, key=lambda leg: leg.ray.passed).advance()
            self._note()
            yield

    def _note(self) -> None:
        state, legs = self._state, self._legs
        up = [leg for leg in legs if leg.ray.sign > 0]
        down = [leg for leg in legs if leg.ray.sign < 0]
        low = -down[0].reach if down and down[0].has_begun else None
        high = min(leg.reach for leg in up) if up else -down[0].ray.start
        start = max(leg.ray.start for leg in up) if up else high
        if high < start:
            return
        state.swept = start if low is None else low, high
        state.swept_cases = min(leg.covered for leg in up or down)
        if state.space.axes[0].is_integer:
            open_sizes = [leg.reach for leg in legs if leg.reach < leg.ray.end]
            size = max(min(open_sizes or [max(leg.reach for leg in legs)]), 0)
            state.box = int(2 * size + 1 if up and down else high - state.swept[0] + 1)


class _Leg:
    def __init__(self, state: SearchState, ray: Ray) -> None:
        self._state, self.ray = state, ray
        ray.lists_all = True
        self._steps = self._walk()
        self._is_done = False
        self._scores: list[tuple[float, float]] = []  # how far each batch went, and its best score
        self.reach = ray.start - 1  # there is no gap up to this size
        self.origin = np.inf  # the least size seen at which the hypotheses hold
        self.listed = 0

    @property
    def covered(self) -> float:
        """Of the part without a gap, the length that lies beyond the origin, or its jumps."""
        jumps_passed = self.listed if self.ray.argument and self.reach >= self.ray.passed else 0
        return max(self.reach - min(self.origin, self.reach), jumps_passed)

    @property
    def has_begun(self) -> bool:
        return self.reach >= self.ray.start

    @property
    def is_promising(self) -> bool:
        """By the last three quarters of the way, against the three quarters before."""
        quarter = (self.ray.passed - self.origin) / 4
        before, last = (
            max(
                (score for size, score in self._scores if low < size - self.origin <= 4 * low),
                default=-1,
            )
            for low in (quarter / 4, quarter)
        )
        return not self._is_done and last > min(-_SMALL, _SHRINKING * max(before, -0.5))

    def aim(self, distance: float) -> bool:
        """Whether there is some way to go."""
        self.ray.goal = self.origin + distance
        return not self._is_done and self.ray.passed < self.ray.goal

    def advance(self) -> None:
        self._is_done = next(self._steps, True) is not None

    def _walk(self) -> Strategy:
        """Where floats give out on an integer, balls go on beside them, with as much work."""
        state, ray = self._state, self.ray
        by_balls: Strategy | None = None
        counted = 0
        for step in ray.batches():
            before = state.work
            if step:
                batch, is_in_order = step
                with nullcontext() if is_in_order else state.on_credit(0):
                    screened = state.test(batch)
                score, sizes = state.note_tightest(screened), ray.sign * screened.columns[0]
                self._scores.append((sizes.max(initial=0), score))
                self.origin = sizes.min(where=screened.sure, initial=self.origin)
                counted += int(screened.counted.sum())
                ray.lists_all = counted < _LISTED_FIRST
                if is_in_order:
                    self.listed += len(batch) // ray.cases_per_level
                    # Balls may have to sieve as far as floats did.
                    extra = min(16 * sieving_steps(int(sizes.max(initial=0))), DEFAULT_WORK // 2)
                    done = len(sizes) if by_balls else settled_prefix(state, screened, extra)
                    if done < len(sizes):
                        self.reach = max(self.reach, sizes[done] - 1)
                        by_balls = iter(()) if ray.argument else self._by_balls(int(sizes[done]))
                    if len(sizes) and not (screened.counted | screened.idle).any() and by_balls:
                        break
            if not by_balls:
                self.reach = max(self.reach, ray.passed)
            yield
            limit = 2 * state.work - before
            while by_balls and state.work < limit and next(by_balls, True) is None:
                yield
        yield from by_balls or ()

    def _by_balls(self, first: int) -> Strategy:
        for size in count(first):
            case = (Fraction(self.ray.sign * size),)
            if size > self.ray.end or not self._state.test_exactly(case) or self._state.finding:
                return
            self.reach = size
            yield
