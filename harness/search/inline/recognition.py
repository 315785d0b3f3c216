"""Guessing the algebraic number that a narrow ball holds."""

from flint import arb, fmpq_poly, fmpz_mat

from harness.language.tree import Expr
from harness.rigorous.point.values import rational, to_fraction
from harness.rigorous.radicals import root_of

# Enough for the highest degree, with coefficients of some eight digits.
BITS = 500
_DEGREES = (1, 2, 4, 6, 8, 12)


def recognised(value: arb) -> Expr | None:
    """Use it at a precision above BITS."""
    if (near := rational(value.mid())) is None:
        return None
    for degree in _DEGREES:
        powers = [int((near**k * 2**BITS).floor()) for k in range(degree + 1)]
        lattice = [[int(i == k) for i in range(degree + 1)] + [x] for k, x in enumerate(powers)]
        *terms, _ = fmpz_mat(lattice).lll().tolist()[0]
        # A chance relation uses up all the bits.
        if max(abs(term) for term in terms).bit_length() * (degree + 1) < BITS * 0.8:
            factors = [factor for factor, _ in fmpq_poly(terms).factor()[1]]
            if factors:
                return root_of(min(factors, key=lambda p: abs(p(near))), to_fraction(near))
    return None
