"""Other values that have the sign of a given one, or that decide it."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from harness.language.tree import call
from harness.rigorous.prover.algebra import sign_sets
from harness.rigorous.prover.algebra.factoring import common_step, raised
from harness.rigorous.prover.algebra.polynomials import Poly
from harness.rigorous.prover.algebra.sign_sets import NONNEGATIVE, NONPOSITIVE, POSITIVE

if TYPE_CHECKING:
    from harness.rigorous.prover.region import Region


HALF = Fraction(1, 2)


def core(region: Region, p: Poly) -> tuple[int, Poly]:
    """`p` without its factors of one strict sign, and the sign of those."""
    constant, powers = region.factors(p)
    if not constant:
        return POSITIVE, p.ring.zero
    sign, rest = sign_sets.of_number(constant), p.ring.one
    for base, exponent in powers.items():
        mask = sign_sets.raised(region.signs(base), exponent)
        if sign_sets.is_strict(mask):
            sign = sign_sets.times(sign, mask)
        elif exponent.denominator == 1:
            rest *= base if exponent % 2 else base * base
        else:
            rest *= base if region.has(base, NONNEGATIVE) else raised(base, exponent)
    return sign, rest


def open_factor(region: Region, p: Poly) -> Poly:
    """A factor whose sign is in doubt. Its cases are simpler than those of the product."""
    bases = (base for base in region.factors(p)[1] if region.signs(base) not in sign_sets.EACH)
    return next(bases, p)


def switches(p: Poly) -> list[Poly]:
    return [switch for atom in p.all_atoms for switch in atom.switches]


def without_abs(region: Region, p: Poly) -> tuple[Poly, ...]:
    """Two values of which `p` is the lesser, if it subtracts an absolute value."""
    for atom in p.atoms:
        if atom.kind == "abs" and (line := p.linear_in(atom)) and region.has(line[0], NONPOSITIVE):
            return line[1] + line[0] * atom.args[0], line[1] - line[0] * atom.args[0]
    return ()


def inversions(region: Region, p: Poly, *, simpler: bool = False) -> Iterator[Poly]:
    """Values with the sign of `p`, got by applying an increasing function to both sides.

    With `simpler`, only those that free a lone term from a logarithm, exponential or root.
    """
    if simpler and (len(p.terms) != 2 or sum(bool(atom.free) for atom in p.atoms) != 1):
        return
    left = p.ring.total(part for part in p.parts() if part.leading > 0)
    right = left - p
    kinds = {atom.kind for atom in p.atoms if atom.free or not simpler}
    if any(len(m) == 1 and m[0][0].kind == "log" and m[0][1] == 1 for m in p.terms):
        if "log" in kinds:
            gap = applied(region, "exp", left) - applied(region, "exp", right)
            if _exponentials(gap) <= _exponentials(p):
                yield gap
    elif "exp" in kinds:
        yield from _logarithms(region, p, left, right)
    yield from _powers(region, p, left, right)


def _exponentials(p: Poly) -> int:
    return sum(atom.kind == "exp" and bool(atom.free) for atom in p.all_atoms)


def _logarithms(region: Region, p: Poly, left: Poly, right: Poly) -> Iterator[Poly]:
    pairs = [(left, right)]
    for atom in p.atoms:
        powers = p.in_powers_of(atom)
        if atom.kind == "exp" and atom.free and len(powers) == 2:
            first, second = (c * p.ring.power(atom, e) for e, c in powers.items())
            pairs += [(first, -second), (second, -first)]
    for x, y in dict.fromkeys(pairs):
        if region.has(x, POSITIVE) and region.has(y, POSITIVE):
            gap = applied(region, "log", x) - applied(region, "log", y)
            if not _exponentials(gap):
                yield gap
                return


def _powers(region: Region, p: Poly, left: Poly, right: Poly) -> Iterator[Poly]:
    for atom in reversed(p.atoms):
        powers = p.in_powers_of(atom)
        order = 2 if atom.kind == "abs" else common_step(powers).denominator
        if order == 1 or atom.kind == "exp" or not atom.free:
            continue
        whole = [e for e in powers if e % (2 if atom.kind == "abs" else 1) == 0]
        rest = p.ring.total(powers[e] * p.ring.power(atom, e) for e in whole)
        for x, y in ((p - rest, -rest), (rest, rest - p), (left, right)):
            if region.has(x, NONNEGATIVE) and region.has(y, NONNEGATIVE):
                yield x**order - y**order
                return


def applied(region: Region, function: str, *args: Poly) -> Poly:
    return region.poly(call(function, *(arg.tree for arg in args)))
