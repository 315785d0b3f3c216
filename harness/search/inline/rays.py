"""The only variable of a claim in order: each integer, or both sides of each jump.

Floats first take whole blocks at once, as intervals. Only what they leave in doubt is listed.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from harness.floats import Approx, FloatEvaluator, apply, exact
from harness.floats.approx import EPS, EXACT_INTEGERS
from harness.language.analysis import is_equation, isolate
from harness.language.structures import Recursion
from harness.language.tree import INF, MINUS_INF, Binder, Expr, Name, Node, PythonCall, walk
from harness.search.common.optimiser import Floats
from harness.search.inline.margins import Mask
from harness.search.inline.space import Batch
from harness.search.inline.state import SearchState
from harness.search.inline.sweeps import beside, jumps

_LEVEL = "#level"
# A stretch is cut into about so many blocks, and a doubtful block into so many smaller ones.
_BLOCKS, _FAN = 512, 16
# Stretches grow fourfold up to this length, and then stay an eighth of the way gone.
_LONG = 2**25


@dataclass
class Ray:
    """Levels are the integers at which a step function jumps. Sizes are `sign` times values."""

    state: SearchState
    start: float  # a size
    end: float
    sign: int = 1
    argument: Expr | None = None  # the level at each value; None for an integer variable
    is_prime: bool = False
    goal: float = np.inf  # it rests at this size
    lists_all: bool = False  # whatever meets the hypotheses, even in a block that holds
    skips_failures: bool = False  # of a block that fails throughout, only the ends are listed
    passed: float = -np.inf  # up to here everything has been cleared or listed

    @property
    def cases_per_level(self) -> int:
        """Of a real: the jump, either side of it, and a point on the way to the next."""
        return 4 if self.argument else 1

    def batches(self) -> Iterator[tuple[Batch, bool] | None]:
        """Cases, and whether they come in order. None is a pause."""
        first = level = self._level_at(self.start)
        length = float(self.state.batch_size // self.cases_per_level)
        while self.passed < self.end and level < EXACT_INTEGERS / 4:
            if self.passed >= self.goal:
                yield None
                continue
            last = np.fmin(self._level_at(min(self.goal, self.end)), EXACT_INTEGERS / 4)
            stop = max(min(level + length, last + 1), level + 1)
            low, high = self._sizes(np.array([level, stop]))
            if not low < high < np.inf:
                return
            width = _FAN ** max(round(np.log((stop - level) / _BLOCKS) / np.log(_FAN)), 1)
            yield from self._doubtful(np.arange(level, stop, width), width, stop, is_top=True)
            self.passed = min(high - (not self.argument), self.end)
            level, gone = stop, stop - first
            length = max(min(3 * gone, _LONG), gone // 8)
            yield None

    def _doubtful(
        self, starts: Floats, width: int, stop: float, is_top: bool = False
    ) -> Iterator[tuple[Batch, bool] | None]:
        if width > 1:
            lasts = np.minimum(starts + width, stop) - 1
            holds, fails = self._judged(starts, lasts)
            if self.skips_failures and fails.any():
                yield self._cases(np.concatenate([starts[fails], lasts[fails]])), False
                holds |= fails
            elif is_top and holds.any() and not self.skips_failures:
                yield self._cases(starts[holds]), False
            yield None
            starts, width = starts[~holds], width // _FAN
            sparseness = 8 if self.is_prime and width == 1 else 1
            while len(starts):
                count = self.state.batch_size * sparseness // _FAN // self.cases_per_level
                some, starts = np.split(starts, [max(count, 1)])
                parts = (some[:, None] + width * np.arange(_FAN)).ravel()
                yield from self._doubtful(parts[parts < stop], width, stop)
            return
        if self.is_prime:
            starts = starts[apply("isprime", exact(starts)).value != 0]
        if len(starts):
            batch = self._cases(starts)
            self.passed = min(self.sign * batch.columns[0][-1], self.end)
            yield batch, True

    def _judged(self, firsts: Floats, lasts: Floats) -> tuple[Mask, Mask]:
        """The blocks in which nothing fails, and those in which everything does."""
        claim, holds = self.state.claim, np.ones(len(firsts), bool)
        is_whole = not self.lists_all and all(map(_takes_intervals, claim.relations))
        if not is_whole or (all(map(is_equation, claim.relations)) and not self.skips_failures):
            claim = replace(claim, relations=())
        claim = replace(claim, assumptions=tuple(filter(_takes_intervals, claim.assumptions)))
        if not (claim.relations or claim.assumptions):
            return ~holds, ~holds
        low, high = self._sizes(firsts), self._sizes(lasts + bool(self.argument))
        low = np.maximum(low - bool(self.argument) * 2 * beside(low), self.start)
        high = np.maximum(np.minimum(high, self.end), low)
        middle, slack = self.sign * (low + high) / 2, bool(self.argument) * 2 * EPS * high
        blocks = Approx(middle, (high - low) / 2 + slack)
        batch = Batch([middle], {self.state.space.axes[0].name: blocks}, holds.copy(), {})
        screened, fails = self.state.screen(batch, claim=claim), ~holds
        margins = (margin.holds for margin in screened.margins)
        holds[screened.kept] = reduce(np.logical_and, margins, np.asarray(bool(claim.relations)))
        if screened.margins and not self.skips_failures:
            # The closest of the blocks that hold is listed too, for the sake of the report.
            scores = reduce(np.fmax, (each.score(each.sides) for each in screened.margins))
            scores = np.where(holds[screened.kept], scores, -np.inf)
            holds[screened.kept[scores.argmax()]] = False
        if len(claim.assumptions) == len(self.state.claim.assumptions):
            fails[screened.kept] = screened.fails & screened.sure
        return holds, fails

    def _cases(self, levels: Floats) -> Batch:
        values = self.sign * self._sizes(levels)
        if self.argument:
            nexts = apply("nextprime", exact(levels)).value if self.is_prime else levels + 1
            between = self._sizes((levels + np.fmax(nexts, levels + 1)) / 2 + self.is_prime / 2)
            around = values[:, None] + beside(values)[:, None] * [-1, 0, 1]
            values = np.column_stack([around, between]).ravel()
        return self.state.space.place_rows(values[:, None])

    def _sizes(self, levels: Floats) -> Floats:
        if not self.argument:
            return levels
        place = isolate(self.argument, Name(_LEVEL), self.state.space.axes[0].name)
        assert place
        return FloatEvaluator({_LEVEL: exact(levels)}).value(place).value.real

    def _level_at(self, size: float) -> float:
        if not self.argument:
            return float(np.floor(size))
        env = {self.state.space.axes[0].name: exact(size)}
        return float(np.floor(FloatEvaluator(env).value(self.argument).value.real))


def rays_of(state: SearchState) -> list[Ray]:
    """An integer has one on either side of 0. A real has one for each step function, or none."""
    if len(state.space.axes) != 1:
        return []
    (axis,) = state.space.axes
    low, high = (end.value.item() for end in state.space.ends(axis, {}))
    if axis.is_integer:
        rays = [Ray(state, max(low, 0), high), Ray(state, max(-high, 1), -low, sign=-1)]
        return [ray for ray in rays if ray.start <= min(ray.end, EXACT_INTEGERS / 4)]
    steps = jumps(state.claim).items()
    rays = [Ray(state, max(low, 0), high, 1, argument, is_prime) for argument, is_prime in steps]
    return list(filter(_rises, rays)) if max(low, 0) < high else []


def _rises(ray: Ray) -> bool:
    assert ray.argument
    if not isolate(ray.argument, Name(_LEVEL), ray.state.space.axes[0].name):
        return False
    if not np.isfinite(ray._level_at(ray.start)):  # as that of a logarithm is not at 0
        ray.start = max(ray.start, min(1, ray.end))
    sizes = ray._sizes(np.full(3, ray._level_at(ray.start)) + np.array([0.0, 1, 2]))
    return bool(sizes[0] - beside(sizes[0]) <= ray.start < sizes[1] < sizes[2])


def _takes_intervals(node: Node) -> bool:
    """Estimates of integrals, limits and series promise nothing about a range of parameters."""

    def is_fit(part: Node) -> bool:
        if not isinstance(part, Binder):
            return not isinstance(part, PythonCall | Recursion)
        is_finite = part.kind in ("Sum", "Product") and {INF, MINUS_INF}.isdisjoint(part.ends)
        is_fixed = part.kind == "Integral" and part.body.free <= {part.variable}
        return is_finite or is_fixed or not part.free

    return all(map(is_fit, walk(node)))
