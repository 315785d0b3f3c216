"""Sets of possible signs, as bit masks."""

from fractions import Fraction

from harness.language.tree import Comparison

NEGATIVE, ZERO, POSITIVE = 1, 2, 4
NONPOSITIVE, NONZERO, NONNEGATIVE, ANY = 3, 5, 6, 7
EACH = (POSITIVE, NEGATIVE, ZERO)
OF_RELATION: dict[Comparison, int] = {
    "<": NEGATIVE,
    "<=": NONPOSITIVE,
    "==": ZERO,
    "!=": NONZERO,
    ">=": NONNEGATIVE,
    ">": POSITIVE,
}


def within(mask: int, allowed: int) -> bool:
    return not mask & ~allowed


def is_strict(mask: int) -> bool:
    return mask in (POSITIVE, NEGATIVE)


def of_number(value: Fraction) -> int:
    return POSITIVE if value > 0 else NEGATIVE if value < 0 else ZERO


def flipped(mask: int) -> int:
    return (mask & ZERO) | (mask & NEGATIVE) << 2 | (mask & POSITIVE) >> 2


def times(x: int, y: int) -> int:
    zero = (x | y) & ZERO if x and y else 0
    return zero | (y if x & POSITIVE else 0) | (flipped(y) if x & NEGATIVE else 0)


def plus(x: int, y: int) -> int:
    if (x & POSITIVE and y & NEGATIVE) or (x & NEGATIVE and y & POSITIVE):
        return ANY
    return (x | y) & NONZERO | (x & y & ZERO)


def raised(mask: int, exponent: int | Fraction) -> int:
    """The signs of a power where it is defined."""
    if exponent < 0:
        mask &= NONZERO
    if exponent.denominator != 1:
        return mask & NONNEGATIVE
    return mask if exponent % 2 else (mask | flipped(mask)) & NONNEGATIVE
