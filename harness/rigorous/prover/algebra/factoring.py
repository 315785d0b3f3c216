"""Common denominators and factors of normal forms."""

from collections.abc import Iterable
from fractions import Fraction
from math import gcd, lcm

from flint import fmpq_mpoly_ctx

from harness.rigorous.point.values import from_fraction, to_fraction
from harness.rigorous.prover.algebra.polynomials import (
    Atom,
    Exponent,
    Monomial,
    Poly,
    merged,
    scaled,
)
from harness.rigorous.prover.budget import Stuck

Factors = tuple[Fraction, dict[Poly, Exponent]]

# FLINT cannot be interrupted. Within these limits it factors in about a millisecond.
_MAX_TERMS = 150
_MAX_DEGREE = 40


def cleared(p: Poly) -> tuple[Poly, Monomial]:
    """A numerator with no negative exponent, and the monomial that multiplies it."""
    rows = [dict(monomial) for monomial in p.terms]
    least = ((atom, min(row.get(atom, 0) for row in rows)) for atom in p.atoms)
    content = tuple(pair for pair in least if pair[1])
    if not content:
        return p, ()
    inverse = scaled(content, -1)
    p.ring.budget.spend(10 * len(rows))
    return p.ring.total(p.ring.term(merged(m, inverse), c) for m, c in p.terms.items()), content


def factored(p: Poly) -> Factors:
    """A constant and the powers whose product is `p`. Each base is an atom or a sum."""
    ring = p.ring
    numerator, content = cleared(p)
    constant, sums = _irreducible(numerator)
    powers: dict[Poly, Exponent] = {}
    for factor, multiplicity in sums:
        if len(factor.terms) == 1:
            ((monomial, c),) = factor.terms.items()
            constant *= c**multiplicity
            content = merged(content, scaled(monomial, multiplicity))
        else:
            constant *= factor.leading**multiplicity
            powers[factor.monic] = powers.get(factor.monic, 0) + multiplicity
    for atom, exponent in content:
        base = atom.args[0] if atom.kind == "group" else Poly(ring, {((atom, 1),): Fraction(1)})
        if atom.kind == "radicand":
            base = atom.args[0]
        powers[base] = powers.get(base, 0) + exponent
    return constant, {base: exponent for base, exponent in powers.items() if exponent and constant}


def raised(base: Poly, exponent: Exponent) -> Poly:
    """A power of a base from `factored`. Under a root the base must not be negative."""
    if exponent.denominator == 1 and (exponent >= 0 or len(base.terms) == 1):
        return base ** int(exponent)
    kind = "group" if base.atoms else "radicand"
    atom = base.lone_atom or base.ring.atom(kind, base.tree, base, cycle=(1, base))
    return base.ring.power(atom, exponent)


def inverse(p: Poly) -> Poly:
    """1/p, for a value that is not zero."""
    if len(p.terms) == 1:
        return p**-1
    constant, powers = factored(p)
    if not constant:
        raise Stuck
    return p.ring.product(raised(base, -e) for base, e in powers.items()) * (1 / constant)


def cancelled(p: Poly) -> Poly:
    """The value over one denominator, in lowest terms."""
    if not any(a.kind == "group" and e < 0 for monomial in p.terms for a, e in monomial):
        return p
    constant, powers = factored(p)
    return p.ring.product(raised(base, e) for base, e in powers.items()) * constant


def common_step(exponents: Iterable[Exponent]) -> Fraction:
    """The largest number of which all are whole multiples."""
    listed = list(exponents)
    return Fraction(gcd(*(e.numerator for e in listed)), lcm(*(e.denominator for e in listed)))


def _irreducible(p: Poly) -> tuple[Fraction, list[tuple[Poly, int]]]:
    if not p.atoms:
        return p.constant_term, []
    rows = [dict(monomial) for monomial in p.terms]
    is_linear = all(len(row) < 2 and all(e == 1 for e in row.values()) for row in rows)
    if is_linear or not 1 < len(rows) <= _MAX_TERMS:
        return Fraction(1), [(p, 1)]
    steps = {atom: _step(atom, [row[atom] for row in rows if atom in row]) for atom in p.atoms}
    degrees = [tuple(row.get(atom, 0) // step for atom, step in steps.items()) for row in rows]
    if max(map(max, degrees)) > _MAX_DEGREE:
        return Fraction(1), [(p, 1)]
    p.ring.budget.spend(100 + len(rows) * (20 + 5 * len(steps)))
    context = fmpq_mpoly_ctx.get(("a", len(steps)))
    terms = dict(zip(degrees, map(from_fraction, p.terms.values()), strict=True))
    constant, factors = context.from_dict(terms).factor()
    if len(factors) == 1 and factors[0][1] == 1:
        return Fraction(1), [(p, 1)]

    def monomial(degree: Iterable[int]) -> Monomial:
        pairs = zip(steps.items(), degree, strict=True)
        return scaled(tuple((atom, step * int(d)) for (atom, step), d in pairs if d), 1)

    return to_fraction(constant), [
        (Poly(p.ring, {monomial(d): to_fraction(c) for d, c in factor.terms()}), int(multiplicity))
        for factor, multiplicity in factors
    ]


def _step(atom: Atom, exponents: list[Exponent]) -> Exponent:
    """The power of the atom that serves as a variable: exp(2*x) - 1 is better left whole."""
    step = common_step(exponents if atom.kind == "exp" else [1, *exponents])
    return step.numerator if step.denominator == 1 else step
