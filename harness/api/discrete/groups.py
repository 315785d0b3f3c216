"""Finite abelian groups, as products of cyclic ones."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from math import prod

import numpy as np

from harness.api.loading import BodyError


@dataclass(frozen=True, order=True, repr=False)
class Element:
    coordinates: tuple[int, ...]
    orders: tuple[int, ...]

    def _with(self, coordinates: Iterable[int]) -> Element:
        reduced = (x % n for x, n in zip(coordinates, self.orders, strict=True))
        return Element(tuple(reduced), self.orders)

    def __add__(self, other: Element) -> Element:
        if not isinstance(other, Element):
            return NotImplemented
        if other.orders != self.orders:
            raise BodyError(f"cannot add across {Group(*self.orders)} and {Group(*other.orders)}")
        return self._with(x + y for x, y in zip(self.coordinates, other.coordinates, strict=True))

    def __rmul__(self, times: int) -> Element:
        if not isinstance(times, int | np.integer):
            return NotImplemented
        return self._with(int(times) * x for x in self.coordinates)

    def __neg__(self) -> Element:
        return -1 * self

    def __sub__(self, other: Element) -> Element:
        return self + -other

    def __getitem__(self, index: int) -> int:
        return self.coordinates[index]

    def __repr__(self) -> str:
        return str(self.coordinates[0] if len(self.coordinates) == 1 else self.coordinates)


@dataclass(frozen=True, init=False, repr=False)
class Group:
    """`Group(2, 4)` is Z/2 x Z/4. Iterating gives its elements, zero first."""

    orders: tuple[int, ...]

    def __init__(self, *orders: int) -> None:
        if not orders or not all(isinstance(n, int | np.integer) and n > 0 for n in orders):
            raise BodyError("give the orders of a group's cyclic factors, as in Group(2, 4)")
        object.__setattr__(self, "orders", tuple(map(int, orders)))

    @property
    def zero(self) -> Element:
        return next(iter(self))

    def span(self, generators: Iterable[Element]) -> frozenset[Element]:
        """The subgroup that they generate."""
        found = {self.zero}
        for generator in generators:
            found = {x + k * generator for x in found for k in range(len(self))}
        return frozenset(found)

    def __iter__(self) -> Iterator[Element]:
        return (Element(x, self.orders) for x in product(*map(range, self.orders)))

    def __len__(self) -> int:
        return prod(self.orders)

    def __contains__(self, item: object) -> bool:
        return isinstance(item, Element) and item.orders == self.orders

    def __repr__(self) -> str:
        return " x ".join(f"Z/{n}" for n in self.orders)


def abelian_groups(largest: int, exponent: int | None = None) -> list[Group]:
    """One of each kind, smallest first, without the trivial group. Orders divide `exponent`."""

    def chains(room: int, step: int) -> Iterator[tuple[int, ...]]:
        for n in range(max(step, 2), room + 1, step):
            if exponent is None or exponent % n == 0:
                yield (n,)
                yield from ((n, *rest) for rest in chains(room // n, n))

    return sorted((Group(*chain) for chain in chains(largest, 1)), key=len)
