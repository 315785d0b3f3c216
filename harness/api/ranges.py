"""The interval that the entries of a draw lie in."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property


@dataclass(frozen=True)
class Range:
    low: Fraction | None = None
    high: Fraction | None = None
    low_closed: bool = True
    high_closed: bool = True

    def __contains__(self, x: Fraction) -> bool:
        above = self.low is None or x > self.low or (self.low_closed and x == self.low)
        below = self.high is None or x < self.high or (self.high_closed and x == self.high)
        return above and below

    @cached_property
    def float_ends(self) -> tuple[float, float]:
        """The least and the greatest float in the range."""
        low = -math.inf if self.low is None else float(self.low)
        high = math.inf if self.high is None else float(self.high)
        if self.low is not None and Fraction(low) not in self:
            low = math.nextafter(low, math.inf)
        if self.high is not None and Fraction(high) not in self:
            high = math.nextafter(high, -math.inf)
        return low, high

    @cached_property
    def simple(self) -> tuple[Fraction, ...]:
        """Small integers, closed ends and other plain values, the plainest first."""
        ends = [end for end in (self.low, self.high) if end is not None]
        near = [sum(ends, Fraction(0)) / 2] if len(ends) == 2 else []
        near += [end + step for end in ends for step in (1, -1)]
        values = [
            *map(Fraction, (0, 1, -1)),
            *ends,
            *map(Fraction, (2, 0.5, -2, -0.5, 3)),
            *near,
        ]
        return tuple(dict.fromkeys(value for value in values if value in self))

    def exact(self, x: float) -> Fraction:
        """The number that a float stands for: itself, or the closed end that it is nearest to."""
        for end, nearest in zip((self.low, self.high), self.float_ends, strict=True):
            if x == nearest and end is not None and end in self:
                return end
        return Fraction(x)
