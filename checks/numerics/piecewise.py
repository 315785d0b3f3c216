"""Piecewise polynomials with rational coefficients, on which calculus is exact."""

from __future__ import annotations

import operator
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import TypeAlias

from flint import fmpq, fmpq_poly

from harness import Array, array

Rational: TypeAlias = fmpq | int
X = fmpq_poly([0, 1])


@dataclass(frozen=True)
class Piecewise:
    """A function on an interval. Operations on two of them keep the common part of the domains."""

    cuts: Sequence[fmpq]  # increasing, with both ends
    pieces: Sequence[fmpq_poly]

    @classmethod
    def of(cls, cuts: Iterable[Rational], pieces: Iterable[fmpq_poly | Rational]) -> Piecewise:
        """Empty pieces are dropped."""
        spans = zip(pairwise(map(fmpq, cuts)), pieces, strict=True)
        kept = [(low, high, fmpq_poly(piece)) for (low, high), piece in spans if low < high]
        return cls([kept[0][0], *(high for _, high, _ in kept)], [piece for *_, piece in kept])

    @classmethod
    def through(cls, f: Callable[[fmpq], fmpq], cuts: Sequence[fmpq], degree: int) -> Piecewise:
        """From values alone, for an f that is known to have these cuts and at most this degree."""
        return cls(cuts, [_interpolant(f, low, high, degree) for low, high in pairwise(cuts)])

    @property
    def degree(self) -> int:
        return max(0, *(piece.degree() for piece in self.pieces))

    def __call__(self, x: Rational) -> fmpq:
        return fmpq(self._piece_from(x)(x))

    def __add__(self, other: Piecewise) -> Piecewise:
        return self._combined(operator.add, other)

    def __sub__(self, other: Piecewise) -> Piecewise:
        return self._combined(operator.sub, other)

    def __mul__(self, other: Piecewise | Rational) -> Piecewise:
        if isinstance(other, Piecewise):
            return self._combined(operator.mul, other)
        return Piecewise(self.cuts, [piece * other for piece in self.pieces])

    __rmul__ = __mul__

    def on(self, low: Rational, high: Rational) -> Piecewise:
        """Restricted to an interval, or continued to it by the outermost pieces."""
        cuts = [fmpq(low), *(cut for cut in self.cuts[1:-1] if low < cut < high), fmpq(high)]
        return Piecewise(cuts, [self._piece_from(cut) for cut in cuts[:-1]])

    def derivative(self) -> Piecewise:
        """Piece by piece. It is the weak derivative only if there are no jumps."""
        return Piecewise(self.cuts, [piece.derivative() for piece in self.pieces])

    def primitive(self, start: Rational = 0) -> Piecewise:
        pieces, value = [], fmpq(start)
        for low, high, piece in self.spans():
            rising = piece.integral()
            pieces.append(rising - rising(low) + value)
            value = fmpq(pieces[-1](high))
        return Piecewise(self.cuts, pieces)

    def integral(self) -> fmpq:
        total = fmpq(0)
        for low, high, piece in self.spans():
            rising = piece.integral()
            total += rising(high) - rising(low)
        return total

    def mean(self) -> fmpq:
        return self.integral() / (self.cuts[-1] - self.cuts[0])

    def mean_square(self) -> fmpq:
        return (self * self).mean()

    def jumps(self) -> fmpq:
        """The sum of their sizes."""
        meetings = zip(self.cuts[1:-1], pairwise(self.pieces), strict=True)
        return sum((abs(fmpq((b - a)(cut))) for cut, (a, b) in meetings), fmpq(0))

    def spans(self) -> Iterator[tuple[fmpq, fmpq, fmpq_poly]]:
        return zip(self.cuts, self.cuts[1:], self.pieces, strict=False)

    def _piece_from(self, x: Rational) -> fmpq_poly:
        return self.pieces[bisect_right(self.cuts, fmpq(x), 1, len(self.pieces)) - 1]

    def _combined(self, combine: Callable[..., fmpq_poly], other: Piecewise) -> Piecewise:
        low, high = max(self.cuts[0], other.cuts[0]), min(self.cuts[-1], other.cuts[-1])
        every = sorted([*self.cuts, *other.cuts])
        cuts = [low, *(b for a, b in pairwise(every) if a < b and low < b <= high)]
        return Piecewise(
            cuts, [combine(self._piece_from(c), other._piece_from(c)) for c in cuts[:-1]]
        )


def exact(value: Rational) -> Array:
    """As a side of a relation."""
    return array(Fraction(int(fmpq(value).p), int(fmpq(value).q)))


def distance(f: Piecewise, g: Piecewise) -> Array:
    """The mean square of the difference: 0 exactly when they agree almost everywhere."""
    return exact((f - g).mean_square())


def _interpolant(f: Callable[[fmpq], fmpq], low: fmpq, high: fmpq, degree: int) -> fmpq_poly:
    """Newton's form, on interior points."""
    result, vanishing = fmpq_poly(), fmpq_poly([1])
    for step in range(1, degree + 2):
        x = low + (high - low) * step / (degree + 2)
        result += vanishing * ((f(x) - result(x)) / vanishing(x))
        vanishing *= X - x
    return result
