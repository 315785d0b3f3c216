"""Where the draws of a case come from: a batch of random floats, or one exact point."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from harness.api.exact_draws import Draws, ExactDraws
from harness.api.ranges import Range
from harness.api.system import Data, current
from harness.floats.approx import Grid
from harness.language.short_numbers import short_form, significant
from harness.search.python.sampling import Picker, sample

# What sampling costs for a draw and for each of its entries, in steps.
_DRAW_WORK, _ENTRY_WORK = 120, 0.03


class NeedsHypothesis(BaseException):
    """The body draws from a strategy, so Hypothesis must drive it."""


class RandomDraws:
    """Many cases that share their integers. Values that are not given are sampled."""

    def __init__(
        self,
        picker: Picker,
        count: int,
        picks: Mapping[str, int] | None = None,
        values: Mapping[str, Grid] | None = None,
    ) -> None:
        self.picker = picker
        self.count = count
        self.picks = dict(picks or {})
        self.values = dict(values or {})
        self.ranges: dict[str, Range] = {}

    def entries(self, name: str, shape: tuple[int, ...], within: Range) -> Data:
        if name not in self.values:
            twins = [self.values[other] for other, r in self.ranges.items() if r == within]
            self.values[name] = sample(self.picker.rng, (*shape, self.count), within, twins)
        self.ranges[name] = within
        values = self.values[name]
        current().work += _DRAW_WORK + _ENTRY_WORK * values.size
        return values, np.zeros(values.shape)

    def pick(self, name: str, options: range, labels: Sequence[str] | None = None) -> int:
        if name not in self.picks:
            self.picks[name] = self.picker.pick(name, options, is_choice=labels is not None)
        return self.picks[name]

    def draw(self, name: str, strategy: Any) -> Any:
        raise NeedsHypothesis

    def point(self, index: int) -> Draws:
        entries = {
            name: _exactly(self.values[name][..., index], within, short_form)
            for name, within in self.ranges.items()
        }
        return Draws(dict(self.picks), entries)


class FilledDraws(ExactDraws):
    """One case, in which the values that are not given are sampled."""

    def __init__(
        self, given: Draws, picker: Picker, draw: Callable[[Any], Any] | None = None
    ) -> None:
        super().__init__(given)
        self._picker, self._draw = picker, draw

    def other_entries(self, shape: tuple[int, ...], within: Range) -> Grid:
        current().work += _DRAW_WORK
        rng = np.random.default_rng(self._ask(range(2**32))) if self._draw else self._picker.rng
        floats = sample(rng, (*shape, 1), within, [])[..., 0]
        return _exactly(floats, within, lambda x: significant(Fraction(x), 3))

    def other_pick(self, name: str, options: range, *, is_choice: bool) -> int:
        if self._draw:
            return self._ask(options)
        return self._picker.pick(name, options, is_choice=is_choice)

    def other_draw(self, strategy: Any) -> Any:
        if self._draw is None:
            raise NeedsHypothesis
        return self._draw(strategy)

    def _ask(self, options: range) -> int:
        """Once Hypothesis drives a body it must make every choice, or it cannot shrink."""
        from hypothesis.strategies import integers

        return int(self.other_draw(integers(options.start, options.stop - 1)))


def _exactly(floats: Grid, within: Range, shorten: Callable[[float], Fraction]) -> Grid:
    def exact(x: float) -> Fraction:
        short = shorten(x)
        return short if x not in within.float_ends and short in within else within.exact(x)

    return np.array([exact(x) for x in floats.ravel().tolist()], object).reshape(floats.shape)
