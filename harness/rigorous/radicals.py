"""Writing down a real algebraic number. What comes of it is only a proposal."""

from fractions import Fraction
from typing import cast

from flint import acb, ctx, fmpq_poly, fmpz

from harness.language.rules import filled
from harness.language.tree import Binder, Expr, Name, call, number
from harness.rigorous.point.values import from_fraction, to_fraction

# Two roots that agree to more digits than this are not told apart.
DIGITS = 40


def root_of(minimal: fmpq_poly, near: Fraction) -> Expr | None:
    """By a radical if the polynomial has degree two or only two terms, and otherwise as a Root."""
    terms = list(map(to_fraction, fmpq_poly(minimal.numer()).coeffs()))
    if len(terms) == 2:
        return number(-terms[0] / terms[1])
    if len(terms) == 3:
        centre = -terms[1] / terms[2] / 2
        offset = _square_root(centre**2 - terms[0] / terms[2])
        return call("add" if near > centre else "sub", number(centre), offset)
    if not any(terms[1:-1]):
        size = filled("x**(1/y)", number(abs(terms[0] / terms[-1])), number(len(terms) - 1))
        return size if near > 0 else call("neg", size)
    body: Expr = number(0)
    for power, factor in reversed(list(enumerate(terms))):
        term: Expr = number(abs(factor))
        term = call("mul", term, call("pow", Name("t"), number(power))) if power else term
        body = call("add" if factor > 0 else "sub", body, term) if factor else body
    ends = _bracket(minimal, near)
    return ends and Binder("Root", body, "t", ends)


def _square_root(square: Fraction) -> Expr:
    inside, outside = square.numerator * square.denominator, Fraction(1, square.denominator)
    for prime, times in fmpz(inside).factor_smooth():
        factor = int(prime) ** (times // 2)
        inside, outside = inside // factor**2, outside * factor
    root = filled("x*sqrt(y)", number(outside.numerator), number(inside))
    return call("div", root, number(outside.denominator))


def _bracket(poly: fmpq_poly, near: Fraction) -> tuple[Expr, Expr] | None:
    """Short numbers around the root, with no other root near them."""
    with ctx.workprec(4 * DIGITS):
        centre = acb(from_fraction(near))
        roots = cast(list[tuple[acb, int]], poly.complex_roots())
        distances = sorted(float(abs(root - centre).mid()) for root, _ in roots)
    for digits in range(DIGITS):
        unit = Fraction(1, 10**digits)
        if 2 * unit < distances[1]:
            return number(near // unit * unit), number((near // unit + 1) * unit)
    return None
