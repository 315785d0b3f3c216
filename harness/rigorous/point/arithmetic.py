"""The operators, and the functions that are linear between their kinks or jumps."""

from flint import acb, arb, fmpq

from harness.rigorous.point.values import (
    ONE,
    ZERO,
    Real,
    Undecided,
    Undefined,
    Value,
    as_ball,
    ends,
    exact_bits,
    finite,
    hull,
    integer,
    is_nonzero,
    is_wide,
    may_be_integer,
    rational,
    real,
)

# Below this size a rational is cheap at any precision, which spares most results a second test.
_SMALL_BITS = 4096
# A rational has an exact root of a higher degree only if it is 1 or enormous.
_MAX_ROOT = 64


def _bounded(value: Value) -> Value:
    if isinstance(value, fmpq) and _SMALL_BITS < value.height_bits() > exact_bits():
        return arb(value)
    return value


def simplest(ball: arb) -> Real:
    """The ball, or the rational that it is exactly, so that exp(0)/3 stays exact."""
    if not ball.is_exact():
        return finite(ball)
    exact = rational(ball)
    return finite(ball) if exact is None else exact


def add(x: Value, y: Value) -> Value:
    return _bounded(x + y)


def sub(x: Value, y: Value) -> Value:
    return _bounded(x - y)


def neg(x: Value) -> Value:
    return -x


def mul(x: Value, y: Value) -> Value:
    if isinstance(x, arb) and isinstance(y, arb) and is_wide(x) and is_wide(y):
        return hull(*(a * b for a in ends(x) for b in ends(y)))
    return _bounded(x * y)


def require_nonzero(value: Value, cause: str) -> None:
    if value == 0:
        raise Undefined(cause)
    if not is_nonzero(value):
        raise Undecided(f"perhaps {cause}")


def div(x: Value, y: Value) -> Value:
    require_nonzero(y, "it divides by zero")
    if isinstance(y, arb) and is_wide(y) and not isinstance(x, acb):
        return hull(*(a / b for a in ends(x) for b in ends(y)))
    quotient = x / y
    return _bounded(quotient) if isinstance(quotient, fmpq) else finite(quotient)


def mod(x: Value, y: Value) -> Value:
    x, y = real(x), real(y)
    whole = floor(div(x, y))
    return sub(x, mul(y, whole)) if isinstance(whole, fmpq) else hull(ZERO, y)


def absolute(x: Value) -> Real:
    if isinstance(x, acb):
        return simplest(abs(x)) if not x.imag.is_zero() else absolute(real(x))
    if isinstance(x, fmpq) or is_nonzero(x):
        return -x if x < 0 else x
    return hull(ZERO, x.abs_upper())


def sign(x: Value) -> Value:
    if isinstance(x, acb):
        return finite(x.sgn())
    if x > 0:
        return ONE
    if x < 0:
        return -ONE
    return ZERO if x == 0 else hull(ZERO if x >= 0 else -ONE, ZERO if x <= 0 else ONE)


def floor(x: Value) -> Real:
    x = real(x)
    if isinstance(x, fmpq):
        return fmpq(x.floor())
    if x.is_exact():
        return simplest(x.floor())
    low, high = (end.floor() for end in ends(x))
    return simplest(low) if low == high else hull(low, high)


def ceiling(x: Value) -> Real:
    return -floor(-x)


def maximum(x: Value, y: Value) -> Real:
    x, y = real(x), real(y)
    if x >= y:
        return x
    if y >= x:
        return y
    return hull(*map(max, ends(x), ends(y)))


def minimum(x: Value, y: Value) -> Real:
    return -maximum(-x, -y)


def power(x: Value, y: Value) -> Value:
    if isinstance(x, acb) or isinstance(y, acb):
        return _complex_power(acb(x), y)
    n = integer(y)
    if n is not None:
        return _integer_power(x, n)
    if x > 0:
        return _positive_power(x, y)
    if x < 0 and not may_be_integer(y):
        raise Undefined("a negative base needs an integer exponent")
    if x == 0 and y < 0:
        raise Undefined("it raises zero to a negative power")
    if x >= 0 and y >= 0:
        largest = ZERO if x == 0 else _positive_power(ends(x)[1], y)
        if y > 0:
            return ZERO if x == 0 else hull(ZERO, largest)
        return hull(ZERO, ONE, largest)
    raise Undecided("the base of a power may not be positive")


def _integer_power(x: Real, n: int) -> Real:
    if n == 0:
        return ONE
    if n < 0:
        require_nonzero(x, "it raises zero to a negative power")
    if isinstance(x, fmpq):
        if x.height_bits() <= 1:
            return x if n % 2 else abs(x)
        if x.height_bits() * abs(n) <= exact_bits():
            return x**n
    if not is_wide(x):
        return _signed_power(as_ball(x), n)
    return hull(*(_signed_power(end, n) for end in ends(x if n % 2 else absolute(x))))


def _signed_power(x: arb, n: int) -> arb:
    # Arb takes logarithms when the exponent is long, and then refuses a negative base.
    size = finite(abs(x) ** n)
    return -size if n % 2 and x < 0 else size


def _positive_power(x: Real, y: Real) -> Real:
    if x == 1:
        return ONE
    if isinstance(x, fmpq) and isinstance(y, fmpq) and y.q <= _MAX_ROOT:
        root = fmpq(x.p.root(int(y.q)), x.q.root(int(y.q)))
        if root ** int(y.q) == x:
            return _integer_power(root, int(y.p))
    if is_wide(x) or is_wide(y):
        return hull(*(a**b for a in ends(x) for b in ends(y)))
    return finite(as_ball(x) ** as_ball(y))


def _complex_power(x: acb, y: Value) -> acb:
    n = integer(y)
    if n is not None and n >= 0:
        return finite(x**n)
    exponent = acb(y)
    if x == 0:
        if exponent.real > 0:
            return x
        if exponent.real <= 0 and is_nonzero(exponent):
            raise Undefined("it raises zero to a power whose real part is not positive")
    if not is_nonzero(x) and not exponent.real > 0:
        raise Undecided("the base of a power may be zero")
    return finite(x**exponent)
