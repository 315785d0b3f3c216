"""Floats that know how wrong they may be."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from harness.language.caching import cached_property

Grid = NDArray[Any]

# Twice the unit roundoff. The slack pays for the rounding of the bounds themselves.
EPS = 2.0**-52
# Charged for any result that may have underflowed. Subnormal numbers would do, but are slow.
TINY = 2.0**-1022
# A tie counts as a case only if a slip in the seventh digit of a term would have shown.
RESOLUTION = 1e-7
# Every integer below this is a float.
EXACT_INTEGERS = 2.0**53


@dataclass(frozen=True, eq=False)
class Approx:
    """The true value is defined and within `error` of `value`; the two shapes broadcast.

    An error of inf or nan promises nothing. A value of nan is undefined or unknown.
    """

    value: Grid
    error: Grid

    @cached_property
    def size(self) -> Grid:
        size: Grid = np.abs(self.value)
        return size

    @cached_property
    def has_exact(self) -> bool:
        """Whether some entry has no error. Most have, and need no test for exact results."""
        return bool(self.flawless.any() if self.error.ndim else self.flawless)

    @cached_property
    def is_exact(self) -> bool:
        return self.has_exact and (not self.error.ndim or bool(self.flawless.all()))

    @cached_property
    def spare_bits(self) -> Grid:
        """The trailing zeros of a real value's significand, and 53 for a power of two."""
        bits = np.asarray(self.value).view(np.uint64) | np.uint64(3 << 52)
        zeros: Grid = np.bitwise_count(~bits & (bits - np.uint64(1)))
        spare: Grid = zeros + (zeros == 52)
        return spare

    @cached_property
    def flawless(self) -> Grid:
        flawless: Grid = self.error == 0
        return flawless

    @property
    def is_complex(self) -> bool:
        return self.value.dtype.kind == "c"

    @property
    def trusted(self) -> Grid:
        trusted: Grid = np.isfinite(self.value) & np.isfinite(self.error)
        return trusted

    @property
    def shape(self) -> tuple[int, ...]:
        if not self.error.ndim or self.error.shape == self.value.shape:
            return self.value.shape
        return np.broadcast_shapes(self.value.shape, self.error.shape)

    def spread_to(self, shape: tuple[int, ...]) -> Approx:
        return Approx(_spread(self.value, shape), _spread(self.error, shape))

    def __getitem__(self, index: Any) -> Approx:
        """Some entries. A value or an error that is the same for all stays a scalar."""
        shape = self.shape
        value, error = (
            _spread(part, shape)[index] if part.ndim else part for part in (self.value, self.error)
        )
        return Approx(value, error)

    def ends(self) -> tuple[Grid, Grid]:
        """Floats that enclose a real value."""
        reach = np.where(self.error == 0, 0, self.error * (1 + 4 * EPS) + EPS * self.size)
        return self.value - reach, self.value + reach


def _spread(array: Grid, shape: tuple[int, ...]) -> Grid:
    return array if array.shape == shape else np.broadcast_to(array, shape)


@dataclass(frozen=True, eq=False)
class Truth:
    """Where a condition certainly holds and certainly fails. Neither means undecided."""

    true: Grid
    false: Grid


def exact(array: ArrayLike) -> Approx:
    value = np.asarray(array)
    kind = np.complex128 if value.dtype.kind == "c" else np.float64
    return Approx(value.astype(kind, copy=False), np.zeros(()))


def rounded(number: Fraction) -> Approx:
    try:
        value = float(number)
    except OverflowError:
        return Approx(np.asarray(math.inf if number > 0 else -math.inf), np.asarray(math.inf))
    error = 0.0 if value == number else EPS * abs(value) + TINY
    return Approx(np.asarray(value), np.asarray(error))


def unknown(shape: tuple[int, ...] = ()) -> Approx:
    """Fresh arrays, which the caller may fill in."""
    return Approx(np.full(shape, np.nan), np.full(shape, np.inf))


def select(mask: Grid, then: Approx, otherwise: Approx) -> Approx:
    return Approx(
        np.where(mask, then.value, otherwise.value), np.where(mask, then.error, otherwise.error)
    )


def doubted(x: Approx, mask: Grid) -> Approx:
    """The same values, with no promise where the mask is set."""
    return Approx(x.value, np.where(mask, np.inf, x.error)) if mask.any() else x


def undefined_at(x: Approx, mask: Grid) -> Approx:
    return select(mask, unknown(), x) if mask.any() else x


def as_real(x: Approx) -> Approx:
    """Undefined where it has an imaginary part, or is so small that one may have underflowed."""
    if not x.is_complex:
        return x
    is_real = (x.value.imag == 0) & ((x.size > TINY**0.5) | (x.error == 0))
    return undefined_at(Approx(x.value.real, x.error), ~is_real)


def is_whole(x: Approx) -> Grid:
    """Where the value is certainly an integer."""
    whole: Grid = (x.error == 0) & (x.value - np.floor(x.value) == 0)
    return whole


ZERO, ONE = exact(0), exact(1)
NOWHERE: Grid = np.asarray(False)


def joined(parts: Sequence[Approx], axis: int = 0) -> Approx:
    full = [part.spread_to(part.shape) for part in parts]
    return Approx(
        np.concatenate([part.value for part in full], axis),
        np.concatenate([part.error for part in full], axis),
    )


def scattered(count: int, parts: Iterable[tuple[Grid, Approx]]) -> Approx:
    """Each part at its rows, later ones over earlier ones, and unknown elsewhere."""
    result = unknown((count,))
    for rows, part in parts:
        if part.is_complex and not result.is_complex:
            result = Approx(result.value.astype(complex), result.error)
        result.value[rows], result.error[rows] = part.value, part.error
    return result


def better(first: Approx, second: Approx) -> Approx:
    """Of two estimates of the same thing, the one with the smaller error."""
    return select((second.error < first.error) | (second.trusted & ~first.trusted), second, first)


def best(candidates: Approx) -> Approx:
    """Along the first axis, the estimate with the smallest error."""
    errors = np.where(candidates.trusted, candidates.error, np.inf)
    index = errors.argmin(axis=0), np.arange(errors.shape[1])
    return Approx(candidates.value[index], errors[index])
