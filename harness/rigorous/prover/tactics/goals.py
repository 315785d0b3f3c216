"""What a tactic is given. It returns the name of the method that closed the goal, or None.

A tactic may pass on only values that are defined wherever the goal's value is.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from harness.rigorous.prover.algebra import sign_sets
from harness.rigorous.prover.algebra.polynomials import Poly

if TYPE_CHECKING:
    from harness.rigorous.prover.region import Region

ALGEBRA = "algebra"


@dataclass(frozen=True)
class Goal:
    region: Region
    p: Poly
    allowed: int  # POSITIVE, NONNEGATIVE, ZERO or NONZERO
    depth: int  # how many more steps its subgoals may take

    @property
    def names(self) -> list[str]:
        """Its variables, the last first."""
        return [name for name in reversed(self.region.spans) if name in self.p.free]

    @property
    def weak(self) -> int:
        return self.allowed | sign_sets.ZERO

    def follows_from(self, other: Poly) -> str | None:
        return self.region.show(other, self.allowed, self.depth)

    def on(self, parts: Iterable[Region]) -> str | None:
        """The same goal on each of the parts."""
        return each(
            ALGEBRA if part.empty else part.show(part.poly(self.p.tree), self.allowed, self.depth)
            for part in parts
        )


def each(methods: Iterable[str | None]) -> str | None:
    """None as soon as one fails, and otherwise the first method that is more than algebra."""
    notable = ALGEBRA
    for method in methods:
        if method is None:
            return None
        if notable == ALGEBRA:
            notable = method
    return notable


def strict_sign(region: Region, p: Poly, depth: int) -> int | None:
    """1 or -1, if `p` is shown to have that sign."""
    for sign in (1, -1):
        if region.show(p * sign, sign_sets.POSITIVE, depth):
            return sign
    return None
