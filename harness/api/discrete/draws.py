"""The draws of laws and finite structures that a `Case` offers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from harness.api.arrays import Array, array
from harness.api.discrete.groups import Group, abelian_groups
from harness.api.discrete.structures import Map, StepFunction
from harness.api.discrete.variables import (
    Kernel,
    Values,
    Variable,
    axes_of,
    is_zero,
    listed,
    require_few,
)
from harness.api.enclosures import choose
from harness.api.loading import BodyError
from harness.api.ranges import Range

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

T = TypeVar("T")
Number = int | Fraction

# Exact zeros stand in for fewer values. Four variables with four values each have 256 outcomes.
_FEWEST_VALUES, _MOST_VALUES = 2, 4
# Takes in a group that is not cyclic, one with 2-torsion and more, and one of mixed order.
_LARGEST_GROUP = 6


class Masses(Range):
    """The range of raw entries that are scaled into a law, or into one for each row."""


MASSES = Masses(Fraction(0))


@dataclass(frozen=True, eq=False)
class Table:
    """A drawn law or kernel, with the values along each axis."""

    chances: Array
    values: tuple[tuple[Any, ...], ...]
    by_rows: bool

    @cached_property
    def variables(self) -> tuple[Variable, ...]:
        return axes_of(self.chances, self.values)

    def support(self) -> dict[Any, Any]:
        """For one exact case: the chances that are not 0, by outcome or by row and then outcome."""
        if self.by_rows:
            rows = zip(self.values[0], self.chances, strict=True)
            return {x: Table(row, self.values[1:], False).support() for x, row in rows}
        outcomes = product(*self.values) if len(self.values) > 1 else self.values[0]
        return {x: p for x, p in zip(outcomes, self.chances.data[0].flat, strict=True) if p != 0}


class DiscreteDraws(ABC):
    bounded: list[str]

    @abstractmethod
    def size(self, name: str, low: int, high: int) -> int: ...

    @abstractmethod
    def choice(self, name: str, options: Sequence[T]) -> T: ...

    @abstractmethod
    def draw(self, name: str, strategy: SearchStrategy[T]) -> T: ...

    @abstractmethod
    def _once(self, name: str, request: object, build: Callable[[], T]) -> T: ...

    @abstractmethod
    def _raw(self, name: str, shape: tuple[int, ...], within: Range | None = None) -> Array: ...

    def group(
        self, name: str = "G", largest: int = _LARGEST_GROUP, *, exponent: int | None = None
    ) -> Group:
        """A finite abelian group. With `exponent=2` it is a vector space over two elements."""
        self.bounded.append(name)
        return self.choice(name, abelian_groups(largest, exponent))

    def joint(self, names: str, *values: Values) -> tuple[Variable, ...]:
        """Variables with any joint law. Give the values of all of them, or of each."""
        labels = _split(names)
        if len(values) not in (0, 1, len(labels)):
            raise BodyError(f"give one set of values for all of '{names}', or one for each")
        axes = [self._values(axis) for axis in values or [None]]
        table = self._table(", ".join(labels), axes * (len(labels) // len(axes)), by_rows=False)
        return table.variables

    def variable(self, name: str, values: Values | None = None) -> Variable:
        """Independent of every other draw."""
        return self._table(name, [self._values(values)], by_rows=False).variables[0]

    def independent(self, names: str, values: Values | None = None) -> tuple[Variable, ...]:
        return tuple(self.variable(name, values) for name in _split(names))

    def kernel(
        self, name: str, source: Values | None = None, target: Values | None = None
    ) -> Kernel:
        table = self._table(name, [self._values(source), self._values(target)], by_rows=True)
        return Kernel(table.chances, *table.values)

    def subset(
        self, name: str, of: Values, least: int = 0, most: int | None = None
    ) -> frozenset[Any]:
        from harness.api.discrete.strategies import subsets

        items = listed(of)
        most = len(items) if most is None else min(most, len(items))
        _require(0 <= least <= most, name)
        return self.draw(name, subsets(items, least, most))

    def map(self, name: str, source: Values, target: Values, *, injective: bool = False) -> Map:
        from harness.api.discrete.strategies import maps

        inputs, outputs = listed(source), listed(target)
        _require(len(outputs) >= (len(inputs) if injective else min(len(inputs), 1)), name)
        return self.draw(name, maps(inputs, outputs, injective))

    def sequence(
        self,
        name: str,
        low: Number = -10,
        high: Number = 10,
        *,
        length: int | None = None,
        increasing: bool = False,
    ) -> list[Fraction]:
        """Rational terms; from 1 to 8 of them unless `length` says. `increasing` allows ties."""
        from harness.api.discrete.strategies import rationals, sequences

        least, most = (1, 8) if length is None else (length, length)
        _require(low <= high and least >= 0, name)
        return self.draw(name, sequences(rationals(low, high), least, most, increasing))

    def step_function(
        self,
        name: str,
        low: Number = -10,
        high: Number = 10,
        *,
        on: tuple[Number, Number] = (0, 1),
        pieces: int = 6,
    ) -> StepFunction:
        """Rational heights from `low` to `high`, on at most so many pieces of an interval."""
        from harness.api.discrete.strategies import rationals, step_functions

        start, end = Fraction(on[0]), Fraction(on[1])
        _require(low <= high and start < end and pieces > 0, name)
        self.bounded.append(name)
        return self.draw(name, step_functions(start, end, rationals(low, high), pieces))

    def _values(self, values: Values | None) -> tuple[Any, ...]:
        return listed(
            self.size("values", _FEWEST_VALUES, _MOST_VALUES) if values is None else values
        )

    def _table(self, name: str, axes: Sequence[tuple[Any, ...]], *, by_rows: bool) -> Table:
        def build() -> Table:
            shape = tuple(map(len, axes))
            _require(all(shape), name)
            require_few(prod(shape))
            raw = self._raw(name, shape, MASSES)
            totals = raw.sum(1 if by_rows else None, keepdims=True)
            # No mass at all stands for the simplest law, so that no case is lost.
            first = np.indices(shape)[int(by_rows) :].sum(0) == 0
            chances = choose(is_zero(totals), array(first), raw / totals)
            return Table(chances, tuple(axes), by_rows)

        return self._once(name, (tuple(axes), by_rows), build)


def _split(names: str) -> list[str]:
    labels = names.replace(",", " ").split()
    if not labels or len(set(labels)) < len(labels):
        raise BodyError(f"expected distinct names, as in 'X Y Z', not '{names}'")
    return labels


def _require(is_possible: bool, name: str) -> None:
    if not is_possible:
        raise BodyError(f"nothing meets the conditions on '{name}'")
