"""Where the draws of a case come from: a batch of random floats, or one exact point."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np

from harness.api.ranges import Range
from harness.api.system import Data, current
from harness.floats.approx import Grid
from harness.search.common.short_numbers import short_form, significant
from harness.search.python.sampling import Picker, sample

# What sampling costs for a draw and for each of its entries, in units of `System.work`.
_DRAW_WORK, _ENTRY_WORK = 120, 0.03


class NeedsHypothesis(BaseException):
    """The body draws from a strategy, so Hypothesis must drive it."""


@dataclass
class Draws:
    """The raw draws of one case."""

    picks: dict[str, int] = field(default_factory=dict)
    entries: dict[str, Grid] = field(default_factory=dict)  # of Fractions
    drawn: dict[str, Any] = field(default_factory=dict)  # by Hypothesis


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


class ExactDraws:
    """One case. It follows a point as far as that fits, and `taken` records what it gave."""

    def __init__(
        self, point: Draws, picker: Picker, draw: Callable[[Any], Any] | None = None
    ) -> None:
        self.point = point
        self.picker = picker
        self._draw = draw
        self.taken = Draws()
        self.ranges: dict[str, Range] = {}
        self.options: dict[str, range] = {}
        self.labels: dict[str, Sequence[str]] = {}

    def entries(self, name: str, shape: tuple[int, ...], within: Range) -> Data:
        values = self.point.entries.get(name)
        if values is not None and values.ndim == len(shape):
            corner: Any = (*map(slice, shape), ...)
            values = values[corner]  # a smaller size keeps the first entries
        if values is None or values.shape != shape or any(x not in within for x in values.flat):
            current().work += _DRAW_WORK
            rng = np.random.default_rng(self._ask(range(2**32))) if self._draw else None
            floats = sample(rng or self.picker.rng, (*shape, 1), within, [])[..., 0]
            values = _exactly(floats, within, lambda x: significant(Fraction(x), 3))
        self.taken.entries[name], self.ranges[name] = values, within
        return current().rationals(values[..., None])

    def pick(self, name: str, options: range, labels: Sequence[str] | None = None) -> int:
        value = self.point.picks.get(name)
        if value is None or value not in options:
            is_choice = labels is not None
            value = (
                self._ask(options)
                if self._draw
                else self.picker.pick(name, options, is_choice=is_choice)
            )
        self.taken.picks[name], self.options[name] = value, options
        if labels is not None:
            self.labels[name] = labels
        return value

    def _ask(self, options: range) -> int:
        """Once Hypothesis drives a body it must make every choice, or it cannot shrink."""
        from hypothesis.strategies import integers

        assert self._draw is not None
        return int(self._draw(integers(options.start, options.stop - 1)))

    def draw(self, name: str, strategy: Any) -> Any:
        if name in self.point.drawn:
            value = self.point.drawn[name]
        elif self._draw is None:
            raise NeedsHypothesis
        else:
            value = self._draw(strategy)
        self.taken.drawn[name] = value
        return deepcopy(value)  # the body may change it, and the case is run again


def _exactly(floats: Grid, within: Range, shorten: Callable[[float], Fraction]) -> Grid:
    def exact(x: float) -> Fraction:
        short = shorten(x)
        return short if x not in within.float_ends and short in within else within.exact(x)

    return np.array([exact(x) for x in floats.ravel().tolist()], object).reshape(floats.shape)
