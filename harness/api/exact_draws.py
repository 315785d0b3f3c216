"""The draws of one case, as exact values."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from harness.api.ranges import Range
from harness.api.system import Data, current
from harness.floats.approx import Grid


class NotGiven(BaseException):
    """The body draws something for which there is no fitting value."""


@dataclass
class Draws:
    """The raw draws of one case."""

    picks: dict[str, int] = field(default_factory=dict)
    entries: dict[str, Grid] = field(default_factory=dict)  # of Fractions
    drawn: dict[str, Any] = field(default_factory=dict)  # by Hypothesis


class ExactDraws:
    """It hands out only values that fit their draw, and `taken` records them."""

    def __init__(self, given: Draws) -> None:
        self._given = given
        self.taken = Draws()
        self.ranges: dict[str, Range] = {}
        self.options: dict[str, range] = {}
        self.labels: dict[str, Sequence[str]] = {}

    def entries(self, name: str, shape: tuple[int, ...], within: Range) -> Data:
        values = self._given.entries.get(name)
        if values is not None and values.ndim == len(shape):
            corner: Any = (*map(slice, shape), ...)
            values = values[corner]  # a smaller size keeps the first entries
        if values is None or values.shape != shape or any(x not in within for x in values.flat):
            values = self.other_entries(shape, within)
        self.taken.entries[name], self.ranges[name] = values, within
        return current().rationals(values[..., None])

    def pick(self, name: str, options: range, labels: Sequence[str] | None = None) -> int:
        value = self._given.picks.get(name)
        if value is None or value not in options:
            value = self.other_pick(name, options, is_choice=labels is not None)
        self.taken.picks[name], self.options[name] = value, options
        if labels is not None:
            self.labels[name] = labels
        return value

    def draw(self, name: str, strategy: Any) -> Any:
        value = self._given.drawn[name] if name in self._given.drawn else self.other_draw(strategy)
        self.taken.drawn[name] = value
        return deepcopy(value)  # the body may change it, and the case is run again

    def other_entries(self, shape: tuple[int, ...], within: Range) -> Grid:
        raise NotGiven

    def other_pick(self, name: str, options: range, *, is_choice: bool) -> int:
        raise NotGiven

    def other_draw(self, strategy: Any) -> Any:
        raise NotGiven
