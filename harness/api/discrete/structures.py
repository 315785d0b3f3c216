"""Maps and step functions, as a check receives them."""

from bisect import bisect_right
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any


class Map(dict[Any, Any]):
    """A dictionary that can be called."""

    def __call__(self, *arguments: Any) -> Any:
        return self[arguments[0] if len(arguments) == 1 else arguments]

    def image(self, items: Any) -> frozenset[Any]:
        return frozenset(self[x] for x in items)

    def preimage(self, items: Any) -> frozenset[Any]:
        return frozenset(x for x, y in self.items() if y in items)


@dataclass(frozen=True, repr=False)
class StepFunction:
    """`heights[i]` from `cuts[i]` up to but not at `cuts[i + 1]`, and 0 outside."""

    cuts: tuple[Fraction, ...]
    heights: tuple[Fraction, ...]

    def __call__(self, x: int | Fraction) -> Fraction:
        return (Fraction(0), *self.heights, Fraction(0))[bisect_right(self.cuts, x)]

    def __repr__(self) -> str:
        pieces = zip(self.heights, pairwise(self.cuts), strict=True)
        return ", ".join(f"{height} on [{a}, {b})" for height, (a, b) in pieces if height) or "0"


def step_integral(function: Any, *steps: StepFunction) -> Any:
    """The integral of function(f(x), g(x), ...) from the first cut of any of them to the last."""
    cuts = sorted({cut for step in steps for cut in step.cuts})
    return sum((b - a) * function(*(step(a) for step in steps)) for a, b in pairwise(cuts))
