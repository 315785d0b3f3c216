"""Refusing numbers so large that merely writing them down would exhaust the machine."""

from collections.abc import Callable
from decimal import Context, Decimal, DecimalException, Overflow, Underflow
from fractions import Fraction

from harness.errors import ClaimError
from harness.language.tree import Call, Expr, Number

# Far beyond any scale that a search reaches, and still instant as an exact integer.
MAX_DIGITS = 100_000

_CONTEXT = Context(prec=30, Emax=MAX_DIGITS, Emin=-MAX_DIGITS, traps=[Overflow, Underflow])
_ARITHMETIC: dict[str, Callable[..., Decimal]] = {
    "add": _CONTEXT.add,
    "sub": _CONTEXT.subtract,
    "mul": _CONTEXT.multiply,
    "div": _CONTEXT.divide,
    "pow": _CONTEXT.power,
    "neg": _CONTEXT.minus,
}


def literal(text: str) -> Number:
    try:
        if abs(Decimal(text).adjusted()) <= MAX_DIGITS:
            return Number(Fraction(Decimal(text)), text=text)
    except DecimalException:  # an exponent beyond even Decimal's range
        pass
    raise _too_large()


def rough_value(expr: Expr) -> Decimal:
    """Plain arithmetic on literals, to 30 digits, and NaN for anything else."""
    try:
        if isinstance(expr, Number):
            return _CONTEXT.divide(expr.value.numerator, expr.value.denominator)
        if isinstance(expr, Call) and expr.function in _ARITHMETIC and not expr.free:
            return _ARITHMETIC[expr.function](*map(rough_value, expr.args))
    except (Overflow, Underflow):
        raise _too_large() from None
    return Decimal("NaN")


def _too_large() -> ClaimError:
    return ClaimError(
        f"a number lies outside the limits of 1e-{MAX_DIGITS} to 1e{MAX_DIGITS}",
        "State the claim for its logarithm.",
    )
