"""Where two polynomials in one integer share a prime factor, however late that is.

Such a prime divides their resultant, and the integer is then a common root modulo the prime.
"""

from collections.abc import Iterator
from itertools import islice

from flint import fmpz_mod_poly_ctx, fmpz_poly

from harness.language.claim import Claim, Point
from harness.language.tree import Call, Expr, Name, Number, number, walk
from harness.search.inline.space import enclosure

_HIGHEST_DEGREE, _MOST_POINTS = 200, 24
# Factors of up to the first size are sought, in a resultant of up to the second.
_SMOOTH_BITS, _LARGEST_BITS = 32, 2000


def sharing_factors(claim: Claim) -> Iterator[Point]:
    if len(claim.variables) != 1 or next(iter(claim.variables.values())).kind != "int":
        return iter(())
    ((name, domain),) = claim.variables.items()
    start = int(bounds[0]) if (bounds := enclosure(domain.low)) else 0
    calls = (part for node in claim.nodes for part in walk(node) if isinstance(part, Call))
    pairs = dict.fromkeys(each.args for each in calls if each.function == "gcd")
    values = (
        start + (root - start) % prime for pair in pairs for prime, root in _common_roots(*pair)
    )
    return ({name: number(value)} for value in islice(values, _MOST_POINTS))


def _common_roots(left: Expr, right: Expr) -> Iterator[tuple[int, int]]:
    first, second = _polynomial(left), _polynomial(right)
    if first is None or second is None or min(first.degree(), second.degree()) < 1:
        return
    resultant = first.resultant(second)
    if not 1 < resultant.bit_length() <= _LARGEST_BITS:
        return
    for prime, _ in resultant.factor_smooth(_SMOOTH_BITS):
        if prime.is_probable_prime():
            ring = fmpz_mod_poly_ctx(prime)
            shared = ring(first).gcd(ring(second))
            yield from ((int(prime), int(root)) for root, _ in (shared.roots() if shared else ()))


def _polynomial(expr: Expr) -> fmpz_poly | None:
    match expr:
        case Name():
            return fmpz_poly([0, 1])
        case Number(value) if value.denominator == 1:
            return fmpz_poly([int(value)])
        case Call("pow", (base, Number(power))) if power in range(_HIGHEST_DEGREE):
            found = _polynomial(base)
            is_small = found is not None and found.height_bits() * power < _LARGEST_BITS
            if found is not None and is_small and found.degree() * power <= _HIGHEST_DEGREE:
                return found ** int(power)
        case Call("neg", (inner,)) if (found := _polynomial(inner)) is not None:
            return -found
        case Call("add" | "sub" | "mul" as op, (left, right)):
            x, y = _polynomial(left), _polynomial(right)
            if x is not None and y is not None and x.degree() + y.degree() <= 2 * _HIGHEST_DEGREE:
                return x + y if op == "add" else x - y if op == "sub" else x * y
    return None
