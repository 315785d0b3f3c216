"""Writing the values of two sides for a reader."""

from math import e, log10

from flint import acb, ctx, fmpq

from harness.rigorous.point.arithmetic import simplest
from harness.rigorous.point.values import Value, as_ball, is_nonzero, magnitude

_SHOWN_DIGITS = 6
_MAX_SHOWN_DIGITS = 60
_SHOWN_EXACTLY_BITS = 24
_GUARD_BITS = 64


def describe_sides(left: Value, right: Value) -> tuple[str, str]:
    """Both values in decimal, with enough digits to differ if they do."""
    digits = _SHOWN_DIGITS
    gap = left - right
    if is_nonzero(gap):
        ratio = max(magnitude(left), magnitude(right)) / as_ball(gap).abs_lower()
        digits = max(digits, int(min(float(ratio.log()) * log10(e), _MAX_SHOWN_DIGITS)) + 3)
    if digits > _MAX_SHOWN_DIGITS:
        shown = _decimal(right, _SHOWN_DIGITS)
        return f"{shown} + ({_decimal(gap, _SHOWN_DIGITS)})", shown
    return _decimal(left, digits), _decimal(right, digits)


def _decimal(value: Value, digits: int) -> str:
    if isinstance(value, acb):
        parts = (_decimal(simplest(part), digits) for part in (value.real, value.imag))
        return "{} + {}*I".format(*parts).replace("+ -", "- ")
    if isinstance(value, fmpq) and value.height_bits() <= _SHOWN_EXACTLY_BITS:
        return str(value)
    with ctx.workprec(4 * digits + _GUARD_BITS):
        ball = as_ball(value)
        if ball.rel_accuracy_bits() < 3 * digits:
            return ball.str(digits).strip("[]") if ball.contains(0) else ball.str(digits)
        return ball.mid().str(digits, radius=False)
