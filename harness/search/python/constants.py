"""The constants of big-O claims: the largest ratio seen, and whether it grows without bound.

A large ratio says nothing, since the constant may be large. So the best case is followed outwards
in balls, along rays on which the number of digits of the draws doubles at each step.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from math import exp, inf, log
from typing import Any, NamedTuple

import numpy as np
from flint import arb

from harness.api.ball_system import BallSystem, Special
from harness.api.big_o import Ratio
from harness.api.exact_draws import Draws
from harness.api.loading import BodyError
from harness.api.ranges import Range
from harness.api.relations import Relation
from harness.api.running import Certified, Trial
from harness.api.system import using
from harness.floats.approx import Grid
from harness.language.short_numbers import magnitude
from harness.search.python.search import Search
from harness.search.python.witnesses import shortened

# In bits. The fourth is within the prime sieve, and log(x)**10 / x**0.001 falls before the last.
_DEPTHS = tuple(3 * 2**step for step in range(15))
# For sums of so many terms that balls give out before the fourth of those.
_SHALLOW_DEPTHS = (2, 5, 10, 21)
# A ray that gets this far has passed the scales that ordinary constants set.
_DEEP = 192
# A step must add this to the logarithm of the ratio. At the last depth log log x adds 0.07.
_RISE = 0.03
_OUT_OF_SIGHT = 1e300  # a logarithm beyond which floats cannot compare steps
_LARGEST_FLOAT = 709  # its logarithm
# About a third of a second for all the rays of a constant.
_WORK = 300_000
# An entry this close to a plain value or to another entry may be heading for it.
_NEAR = Fraction(1, 50)

Key = tuple[str, tuple[int, ...]]
Path = Callable[[int], Fraction]


@dataclass(frozen=True)
class Growth:
    case: Certified
    relation: str
    detail: str


class Rung(NamedTuple):
    depth: int
    height: float
    case: Certified


class Constants:
    """Watches a search, and keeps the largest ratio for each name of a constant."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._best: dict[str, tuple[str, Draws]] = {}
        self._heights: dict[str, float] = {}
        self._work = 0.0

    def watch(self, trial: Trial, point: Callable[[int], Draws]) -> None:
        for relation, ratio, claimed in _ratios(trial):
            with using(trial.system):
                values = np.where(claimed, trial.system.floats(ratio.data), -1)
            values = np.where(trial.admitted, values.reshape(-1, values.shape[-1]).max(0), -1)
            index = int(values.argmax())
            height, name = log(values[index]) if values[index] > 0 else -inf, ratio.constant
            if height == inf and isinstance(trial.system, BallSystem):  # perhaps just beyond floats
                height = max(_logarithms(ratio, claimed))
            if values[index] >= 0 and (name not in self._best or height > self._heights[name]):
                self._best[name], self._heights[name] = (relation.label, point(index)), height

    @property
    def observed(self) -> dict[str, str]:
        return {name: _shown(height) for name, height in self._heights.items()}

    def growth(self) -> Growth | None:
        for name, (label, point) in self._best.items():
            start = self._certify(point)
            if _height(start, name) == inf:
                detail = f"The ratio of the sides is infinite here, so no constant {name} will do."
                return Growth(start, label, detail)
            if found := self._follow(start, name):
                detail = f"The ratio of the sides keeps growing beyond this case, so {name} "
                return Growth(found, label, detail + "seems not to exist.")
        return None

    def _follow(self, start: Certified, name: str) -> Certified | None:
        if start.source.taken.drawn:
            return None  # Hypothesis draws from bounded families, and has no rays
        seen, limit = self._heights[name], self._work + _WORK
        short = shortened(self._search, start)
        if (height := _height(short, name)) is not None and seen - 1 < height < inf:
            start = short
        for ray in _rays(start):
            path = partial(_along, start.source.taken, ray)
            rungs, is_open = self._climb(path, _DEPTHS, name, limit)
            if is_open and 0 < len(rungs) < len(_SHALLOW_DEPTHS):
                rungs, is_open = self._climb(path, _SHALLOW_DEPTHS, name, limit)
            if is_open and _grows(rungs, seen):
                return rungs[2].case  # further out the numbers are too long to read
            self._heights[name] = max([self._heights[name], *(rung.height for rung in rungs)])
        return None

    def _climb(
        self, path: Callable[[int], Draws], depths: Sequence[int], name: str, limit: float
    ) -> tuple[list[Rung], bool]:
        """The known ratios along a ray, and whether the claim goes on where they give out."""
        rungs: list[Rung] = []
        for depth in depths:
            if self._work > limit:
                return rungs, depth > _DEEP
            case = self._certify(path(depth))
            height = _height(case, name)
            if height is not None and height < _OUT_OF_SIGHT:
                rungs.append(Rung(depth, height, case))
                if depth >= _DEEP and len(rungs) > 1 and height < rungs[-2].height + _RISE:
                    return rungs, False
            elif rungs or depth > _DEEP:
                return rungs, _is_claimed(case, name)
        return rungs, True

    def _certify(self, point: Draws) -> Certified:
        case = self._search.on_balls(point)
        self._work += case.work
        return case


def _ratios(trial: Trial) -> Iterator[tuple[Relation, Ratio, Grid]]:
    for relation in trial.relations:
        for side in relation.sides:
            if isinstance(side.left, Ratio):
                if side.claimed is False:
                    raise BodyError("big_o(...) can be joined only by & and implies(...)")
                yield relation, side.left, side.left.is_known & side.claimed


def _is_claimed(case: Certified, name: str) -> bool:
    sides = (side for relation in case.trial.relations for side in relation.sides)
    own = (side for side in sides if isinstance(side.left, Ratio) and side.left.constant == name)
    return bool(case.trial.admitted.all()) and any(np.any(side.claimed) for side in own)


def _height(case: Certified, name: str) -> float | None:
    """The logarithm of the ratio, which may itself be beyond floats. None if it is not known."""
    ratios = _ratios(case.trial) if case.trial.admitted.all() else ()
    own = (_logarithms(ratio, claimed) for _, ratio, claimed in ratios if ratio.constant == name)
    return max((height for heights in own for height in heights), default=None)


def _logarithms(ratio: Ratio, claimed: Grid) -> Iterator[float]:
    for value in np.broadcast_to(ratio.data[0], claimed.shape)[claimed]:
        if value is Special.INF:
            yield inf
        else:
            yield min(float(arb(value).log()), _OUT_OF_SIGHT) if value > 0 else -inf


def _shown(height: float) -> str:
    return f"{exp(height):.3g}" if height < _LARGEST_FLOAT else f"1e+{height / log(10):.0f}"


def _grows(rungs: list[Rung], seen: float) -> bool:
    """Whether the last steps rise and do not slow down. `seen` is the height of the search."""
    heights = np.array([rung.height for rung in rungs[-4:]])
    if len(heights) < 4 or not np.isfinite(heights).all():
        return False
    steps = np.diff(heights)
    if rungs[-1].depth < _DEEP:
        # So near, only a power tells: its steps double, and those of a logarithm stay the same.
        speeding = steps[2] > 1.5 * steps[1] > 0 and steps[1] > 1.5 * steps[0]
        return bool(speeding and steps[2] > log(8) and heights[-1] > seen - log(8))
    if steps.min() < _RISE or heights[-1] < seen + _RISE:
        return False
    # The logarithms of the gains. Even those of log log x are steady; a bounded ratio's fade.
    gains = heights[1:] + np.log(-np.expm1(-steps))
    return bool(np.diff(gains).min() > -_RISE)


def _rays(start: Certified) -> Iterator[dict[Key, Path]]:
    """Each draw towards either end, then all as the search left them, then towards a meeting."""
    ranges = start.source.ranges
    entries: dict[Key, Any] = {
        (name, index): values[index]
        for name, values in start.source.taken.entries.items()
        for index in np.ndindex(values.shape)
    }
    for name, within in ranges.items():
        for side in (1, -1):
            yield {key: _outwards(within, side) for key in entries if key[0] == name}
    leanings = {key: _leaning(x, ranges[key[0]]) for key, x in entries.items()}
    most = max((abs(leaning) for leaning in leanings.values()), default=0)
    if len(entries) > 1 and most:
        yield {
            key: _outwards(ranges[key[0]], leaning / most, entries[key])
            for key, leaning in leanings.items()
            if abs(leaning) > most / 4
        }
    earlier: list[Fraction] = []
    for key, x in entries.items():
        within = ranges[key[0]]
        for anchor in dict.fromkeys([*within.simple, *earlier]):
            if 0 < abs(x - anchor) < _NEAR * (abs(anchor) or 1) and anchor in within:
                yield {key: _towards(anchor, x)}
        earlier.append(x)


def _leaning(x: Fraction, within: Range) -> float:
    """How many digits the entry has gone towards the upper end, or if negative the lower.

    On the whole line these are infinity, of either sign, and 0.
    """
    if within.low is None and within.high is None:
        return magnitude(x) if x else 0.0
    above = 1 if within.low is None else x - within.low
    below = 1 if within.high is None else within.high - x
    return magnitude(Fraction(above) / below) if above and below else 0.0


def _outwards(within: Range, speed: float, like: Fraction | None = None) -> Path:
    """Towards the upper end for a positive speed. With `like`, the ends are as in `_leaning`."""
    low, high = within.low, within.high

    def at(depth: int) -> Fraction:
        odds = Fraction(2) ** round(speed * depth)
        if low is not None and high is not None:
            return (low + odds * high) / (1 + odds)
        if low is not None:
            return low + odds
        if high is not None:
            return high - 1 / odds
        if like is None:
            return odds if speed > 0 else -1 / odds
        return odds if like > 0 else -odds

    return at


def _towards(anchor: Fraction, x: Fraction) -> Path:
    return lambda depth: anchor + (x - anchor) / 2**depth


def _along(point: Draws, ray: dict[Key, Path], depth: int) -> Draws:
    entries = {name: values.copy() for name, values in point.entries.items()}
    for (name, index), path in ray.items():
        entries[name][index] = path(depth)
    return replace(point, entries=entries)
