"""Exact rationals and finite balls, and what can be said of them for certain.

Every comparison of balls means "certainly", so `not a <= b` never stands for `a > b` here.
"""

from fractions import Fraction
from typing import TypeAlias, TypeVar, overload

from flint import acb, arb, ctx, fmpq

from harness.language.tree import Comparison, Expr

Real: TypeAlias = fmpq | arb
Ball: TypeAlias = arb | acb
Value: TypeAlias = fmpq | arb | acb
B = TypeVar("B", bound=Ball)

ZERO = fmpq(0)
ONE = fmpq(1)
HALF = fmpq(1, 2)
# With fewer correct bits, evaluating at the two ends is visibly tighter than Arb's own estimate.
_NARROW_BITS = 20


class NoValue(Exception):
    """`cause` is in plain words; `node` is the innermost expression that it is about."""

    def __init__(self, cause: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.node: Expr | None = None


class Undefined(NoValue):
    """There is certainly no value, at any point of the balls that went in."""


class Undecided(NoValue):
    """More precision, more work or narrower balls may be needed; nothing is known."""


def exact_bits() -> int:
    """The size up to which rationals stay exact. It grows with the precision, as cost does."""
    return 4096 + 32 * ctx.prec


def from_fraction(value: Fraction) -> fmpq:
    return fmpq(value.numerator, value.denominator)


def to_fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


@overload
def as_ball(value: Real) -> arb: ...
@overload
def as_ball(value: Value) -> Ball: ...
def as_ball(value: Value) -> Ball:
    if isinstance(value, fmpq):
        return arb(value.p) if value.q == 1 else arb(value)
    return value


def finite(ball: B) -> B:
    if ball.is_finite():
        return ball
    raise Undecided("no finite enclosure was found")


def rational(value: Value) -> fmpq | None:
    """The value as a rational, if it is exactly one of moderate size."""
    if isinstance(value, fmpq):
        return value
    if not value.is_exact() or not value.is_finite() or not value.imag.is_zero():
        return None
    mantissa, exponent = value.real.man_exp()
    return mantissa * fmpq(2) ** int(exponent) if abs(exponent) <= exact_bits() else None


def integer(value: Value) -> int | None:
    exact = rational(value)
    return int(exact.p) if exact is not None and exact.q == 1 else None


def may_be_integer(value: Value) -> bool:
    return value.q == 1 if isinstance(value, fmpq) else value.contains_integer()


def is_nonzero(value: Value) -> bool:
    return value != 0 if isinstance(value, fmpq) else not value.contains(0)


def is_wide(value: Value) -> bool:
    return isinstance(value, arb) and value.rel_accuracy_bits() < _NARROW_BITS


def real(value: Value) -> Real:
    """The value, for an operation that has no meaning off the real line."""
    if not isinstance(value, acb):
        return value
    if value.imag.is_zero():
        exact = rational(value)
        return value.real if exact is None else exact
    if is_nonzero(value.imag):
        raise Undefined("it needs a real number and has a complex one")
    raise Undecided("a complex value may not be real")


def ends(value: Real) -> tuple[arb, arb]:
    ball = as_ball(value)
    return ball.lower(), ball.upper()


def magnitude(value: Value) -> arb:
    """An exact upper bound of the absolute value."""
    return as_ball(value).abs_upper()


def radius(value: Value) -> arb:
    return arb(0) if isinstance(value, fmpq) else value.rad()


def disc(bound: arb, is_complex: bool = False) -> Ball:
    """A ball that holds every number whose absolute value is at most the bound."""
    around = arb(0, finite(bound).abs_upper())
    return acb(around, around) if is_complex else around


@overload
def hull(*values: Real) -> arb: ...
@overload
def hull(*values: Value) -> Ball: ...
def hull(*values: Value) -> Ball:
    """A ball around all the values. Unlike Arb's union it does not overshoot zero."""
    if any(isinstance(value, acb) for value in values):
        boxes = [acb(value) for value in values]
        return acb(hull(*(box.real for box in boxes)), hull(*(box.imag for box in boxes)))
    balls = [finite(as_ball(real(value))) for value in values]
    low, high = min(ball.lower() for ball in balls), max(ball.upper() for ball in balls)
    whole = low.union(high)
    if low >= 0:
        return whole.nonnegative_part()
    return -(-whole).nonnegative_part() if high <= 0 else whole


def compare(op: Comparison, left: Value, right: Value) -> bool | None:
    """True or False if that is certain, and otherwise None."""
    if op in ("==", "!="):
        if left == right:
            return op == "=="
        if isinstance(left, acb) or isinstance(right, acb):
            return None if acb(left).overlaps(acb(right)) else op == "!="
        return op == "!=" if left < right or left > right else None
    low, high = real(left), real(right)
    if op in (">", ">="):
        low, high = high, low
    if op in ("<", ">"):
        return True if low < high else False if low >= high else None
    return True if low <= high else False if low > high else None
