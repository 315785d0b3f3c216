"""Writing the values of two sides for a reader."""

from math import e, log10

from flint import acb, arb, ctx, fmpq

from harness.rigorous.point.arithmetic import simplest
from harness.rigorous.point.values import Value, as_ball, is_nonzero, magnitude, rational

_SHOWN_DIGITS = 6
_MAX_SHOWN_DIGITS = 60
_LONGEST_INTEGER_BITS = 1024
_GUARD_BITS = 64
_ABOUT_ZERO, _BETWEEN = "about 0", "between "


def describe_sides(left: Value, right: Value) -> tuple[str, str]:
    """Integers exactly, and other values in decimal, with enough digits to differ if they do."""
    digits, gap = _SHOWN_DIGITS, left - right
    apart = as_ball(gap).abs_lower()
    if is_nonzero(gap):
        ratio = max(magnitude(left), magnitude(right)) / apart
        digits = max(digits, int(min(float(ratio.log()) * log10(e), _MAX_SHOWN_DIGITS)) + 3)
    if digits > _MAX_SHOWN_DIGITS and not (_integer(left) and _integer(right)):
        shown = _decimal(right, _SHOWN_DIGITS, magnitude(right))
        return f"{shown} + ({_decimal(gap, _SHOWN_DIGITS, apart)})", shown
    return _decimal(left, digits, apart), _decimal(right, digits, apart)


def are_vague(sides: tuple[str, str] | None) -> bool:
    """Whether more precision might show a value better."""
    return any(words in side for side in sides or () for words in (_ABOUT_ZERO, _BETWEEN))


def _integer(value: Value) -> str | None:
    exact = rational(value)
    is_short = exact is not None and exact.q == 1 and exact.height_bits() <= _LONGEST_INTEGER_BITS
    return str(exact) if is_short else None


def _decimal(value: Value, digits: int, gap: arb) -> str:
    if isinstance(value, acb) and not value.imag.is_zero():
        x, y = (_decimal(simplest(part), digits, gap) for part in (value.real, value.imag))
        return f"{x} + {f'({y})' if ' ' in y else y}*I".replace("+ -", "- ")
    if text := _integer(value):
        return text
    with ctx.workprec(4 * digits + _GUARD_BITS):
        ball = as_ball(value).real
        if ball.contains(0) and ball.abs_upper() * 10**digits < gap:
            return _ABOUT_ZERO
        known = min(digits, int(ball.rel_accuracy_bits() * log10(2)))
        if known < digits and (known < 3 or not 10 * ball.rad() < gap):
            ends = (end.str(digits, radius=False) for end in (ball.lower(), ball.upper()))
            return _BETWEEN + " and ".join(ends)
        text = ball.mid().str(known, radius=False)
    # Zeros at the end say that digits follow, so 3/4 has none.
    whole, _, places = text.partition(".")
    is_exact = isinstance(value, fmpq) and places.isdigit() and 10 ** len(places) % value.q == 0
    return f"{whole}.{places.rstrip('0')}" if is_exact else text
