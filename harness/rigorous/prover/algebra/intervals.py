"""Intervals whose ends are normal forms."""

from dataclasses import dataclass, replace

from harness.rigorous.prover.algebra.polynomials import Poly
from harness.rigorous.prover.algebra.sign_sets import NONNEGATIVE, POSITIVE

LOW, HIGH = 1, -1  # each is the direction from that end into the span


@dataclass(frozen=True)
class Span:
    """None is an infinite end."""

    low: Poly | None = None
    high: Poly | None = None
    low_closed: bool = False
    high_closed: bool = False
    integer: bool = False

    def end(self, side: int) -> Poly | None:
        return self.low if side == LOW else self.high

    def closed(self, side: int) -> bool:
        return self.low_closed if side == LOW else self.high_closed

    def with_end(self, side: int, end: Poly | None, closed: bool) -> "Span":
        if side == LOW:
            return replace(self, low=end, low_closed=closed)
        return replace(self, high=end, high_closed=closed)

    @property
    def interior(self) -> "Span":
        return Span(self.low, self.high)

    @property
    def free(self) -> frozenset[str]:
        return frozenset[str]().union(*(e.free for e in (self.low, self.high) if e is not None))

    def facts(self, inside: Poly) -> list[tuple[Poly, int]]:
        return [
            ((inside - end) * side, NONNEGATIVE if self.closed(side) else POSITIVE)
            for side in (LOW, HIGH)
            if (end := self.end(side)) is not None
        ]
