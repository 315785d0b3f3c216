"""Tactics that treat the atoms as unknowns."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise
from typing import TYPE_CHECKING

from flint import fmpq, fmpq_poly

from harness.rigorous.point.values import from_fraction
from harness.rigorous.prover.algebra import sign_sets
from harness.rigorous.prover.algebra.factoring import cleared, common_step, inverse
from harness.rigorous.prover.algebra.intervals import HIGH, LOW, Span
from harness.rigorous.prover.algebra.polynomials import Atom, Poly, merged, scaled
from harness.rigorous.prover.algebra.rewriting import HALF, inversions
from harness.rigorous.prover.algebra.sign_sets import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    POSITIVE,
    ZERO,
)
from harness.rigorous.prover.algebra.signs import in_basis, rank, span_of
from harness.rigorous.prover.budget import Stuck
from harness.rigorous.prover.tactics.goals import ALGEBRA, Goal, each, strict_sign

if TYPE_CHECKING:
    from harness.rigorous.prover.region import Region

# The coefficients of a Sturm sequence grow quickly with the degree.
_MAX_STURM_DEGREE = 40
# The multiples of facts tried on one goal.
_MAX_MULTIPLES = 12


def by_nonzero_factors(goal: Goal) -> str | None:
    region = goal.region
    constant, powers = region.factors(goal.p)
    bases = (base for base, e in powers.items() if e > 0 and not region.has(base, NONZERO))
    return ALGEBRA if constant and all(strict_sign(region, b, goal.depth) for b in bases) else None


def by_factors(goal: Goal) -> str | None:
    region = goal.region
    constant, powers = region.factors(goal.p)
    if not constant:
        return ALGEBRA if goal.allowed & ZERO else None
    if powers == {goal.p.monic: 1}:
        return None
    sign = 1 if constant > 0 else -1
    unsettled, methods = [], []
    for base, exponent in powers.items():
        mask = sign_sets.raised(region.signs(base), exponent)
        if sign_sets.within(NONZERO, mask):
            unsettled.append(base)
            continue
        sign *= -1 if mask & NEGATIVE else 1
        if mask & ZERO and not goal.allowed & ZERO:
            methods.append(region.show(base, NONZERO, goal.depth))
    for base in sorted(unsettled, key=lambda base: len(base.terms)):
        seen = region.samples.signs(base)
        if base is max(unsettled, key=lambda base: (len(base.terms), unsettled.index(base))):
            direction = sign
        elif seen == NONZERO:
            return goal.on(region.cases(base))
        else:
            direction = -1 if seen == NEGATIVE else 1
        sign *= direction
        wanted = goal.allowed if powers[base] > 0 else NONNEGATIVE
        methods.append(region.show(base * direction, wanted, goal.depth))
        if methods[-1] is None:
            return None
    return each(methods) if sign > 0 else None


def by_real_roots(goal: Goal) -> str | None:
    """A polynomial in one atom that has no zero in the atom's span, by Sturm's theorem."""
    p = goal.p
    if len(p.atoms) != 1 or not p.free:
        return None
    atom = p.atoms[0]
    powers = {e: c.constant_term for e, c in p.in_powers_of(atom).items()}
    span = span_of(goal.region, atom)
    ends = [None if end is None else end.rational for end in (span.low, span.high)]
    step = common_step([1, *powers])
    if step != 1:  # a root of the atom is the unknown, and only the ends 0 and 1 carry over
        ends = [ends[0] if ends[0] == 1 else step * 0, ends[1] if ends[1] == 1 else None]
    degree = int(max(powers) / step)
    if min(powers) < 0 or degree > _MAX_STURM_DEGREE:
        return None
    p.ring.budget.spend(50 + degree**3)
    chain = [fmpq_poly([from_fraction(powers.get(k * step, step * 0)) for k in range(degree + 1)])]
    chain.append(chain[0].derivative())
    while not (remainder := -(chain[-2] % chain[-1])).is_zero():
        chain.append(remainder / abs(remainder.leading_coefficient()))
    at_low, at_high = (
        [
            f.leading_coefficient() * side ** f.degree() if end is None else f(from_fraction(end))
            for f in chain
        ]
        for end, side in zip(ends, (-1, 1), strict=True)
    )
    holds = at_low[0] > 0 and at_high[0] > 0 and _changes(at_low) == _changes(at_high)
    return ALGEBRA if holds else None


def _changes(values: list[fmpq]) -> int:
    positive = [value > 0 for value in values if value != 0]
    return sum(x != y for x, y in pairwise(positive))


def by_discriminant(goal: Goal) -> str | None:
    """a*g**2 + b*g + c, where g is a power of an atom."""
    region, zero = goal.region, goal.p.ring.zero
    for atom in reversed(goal.p.atoms):
        powers = goal.p.in_powers_of(atom)
        top = max(powers)
        middle = top * HALF
        if (
            not atom.free
            or top <= 0
            or middle not in powers
            or not powers.keys() <= {0, middle, top}
        ):
            continue
        a, b, c = powers[top], powers[middle], powers.get(0, zero)
        conditions = [(a * c * 4 - b * b, goal.allowed), (a, NONNEGATIVE)]
        if not region.has(a, POSITIVE):
            conditions.append((c, NONNEGATIVE))
        if method := each(region.show(value, mask, goal.depth) for value, mask in conditions):
            return method
        if not a.atoms and span_of(region, atom) == Span() and top == 2:
            return None  # nothing was lost, so another atom would fare no better
    return None


def by_inversion(goal: Goal) -> str | None:
    if any(atom.kind in ("erf", "li", "atan", "asin") and atom.free for atom in goal.p.atoms):
        return None  # it would bury what one derivative removes
    return next(filter(None, map(goal.follows_from, inversions(goal.region, goal.p))), None)


def by_equations(goal: Goal) -> str | None:
    """Take the remainder on division by a fact that is an equation."""
    region = goal.region
    p = cleared(goal.p)[0] if goal.allowed == ZERO else goal.p
    for fact, mask in region.facts:
        for atom in (
            sorted(fact.atoms, key=lambda a: rank(region, a), reverse=True) if mask == ZERO else ()
        ):
            reduced = _remainder(region, p, fact, atom) if atom.free else p
            if reduced != p:
                p = reduced
                break
    return goal.follows_from(p) if p != goal.p else None


def _remainder(region: Region, p: Poly, divisor: Poly, atom: Atom) -> Poly:
    lower = divisor.in_powers_of(atom)
    degree = max(lower)
    if degree <= 0 or not region.has(lower[degree], NONZERO):
        return p
    unit = divisor * inverse(lower[degree])
    for _ in range(_MAX_STURM_DEGREE):
        powers = p.in_powers_of(atom)
        if not p or max(powers) < degree:
            return p
        p -= unit * powers[max(powers)] * p.ring.power(atom, max(powers) - degree)
    raise Stuck


def by_facts(goal: Goal) -> str | None:
    """Subtract a multiple of a fact that cancels a term."""
    rests = islice(_less_facts(goal.region, goal.p), _MAX_MULTIPLES)
    for part, mask in rests:
        wanted = NONNEGATIVE if mask == POSITIVE else goal.allowed
        if method := goal.region.show(goal.p - part, wanted, min(goal.depth, 2)):
            return method
    return None


def _less_facts(region: Region, p: Poly) -> Iterator[tuple[Poly, int]]:
    for fact, mask in region.facts:
        for divisor, d in fact.terms.items() if mask != NONZERO else ():
            for monomial, c in p.terms.items():
                ratio = merged(monomial, scaled(divisor, -1))
                if (divisor or not monomial) and all(e > 0 or a.kind == "exp" for a, e in ratio):
                    multiple = p.ring.term(ratio, c / d)
                    signs = sign_sets.times(region.signs(multiple), mask)
                    if sign_sets.within(signs, NONNEGATIVE):
                        yield multiple * fact, signs


def by_estimates(goal: Goal) -> str | None:
    """Replace an atom by the ends of its span, or by a tangent."""
    region, p = goal.region, goal.p
    for atom in sorted(p.atoms, key=lambda atom: rank(region, atom), reverse=True):
        if not atom.free:
            break
        with suppress(Stuck):
            if method := _by_span(goal, atom) or _by_tangent(goal, atom):
                return method
    return None


def _by_span(goal: Goal, atom: Atom) -> str | None:
    region = goal.region
    coefficients, span = in_basis(region, goal.p, atom, span_of(region, atom))
    if len(coefficients) < 2 or any(
        not sign_sets.within(basis, NONNEGATIVE) for _, basis in coefficients
    ):
        return None
    if any(region.samples.signs(c) & NEGATIVE for c, _ in coefficients):
        return None
    weaker = replace(goal, allowed=NONNEGATIVE)
    method = each(weaker.follows_from(c) for c, _ in coefficients)
    if method is None or goal.allowed == NONNEGATIVE:
        return method
    ends = [coefficients[k][0] for k, side in ((0, LOW), (-1, HIGH)) if span.closed(side)]
    inside = any(basis == POSITIVE and goal.follows_from(c) for c, basis in coefficients)
    return method if inside and all(map(goal.follows_from, ends)) else None


def _by_tangent(goal: Goal, atom: Atom) -> str | None:
    region = goal.region
    powers = goal.p.in_powers_of(atom)
    rest = powers.pop(0, goal.p.ring.zero)
    if len(powers) != 1 or not atom.args:
        return None
    ((exponent, slope),) = powers.items()
    if atom.kind != "exp" and exponent != 1:
        return None
    for side, bound in _tangents(region, atom.kind, atom.args[0] * exponent):
        if region.has(slope * side, NONNEGATIVE) and (
            method := goal.follows_from(rest + slope * bound)
        ):
            return method
    return None


def _tangents(region: Region, function: str, u: Poly) -> Iterator[tuple[int, Poly]]:
    """Lower and upper bounds of function(u)."""
    if function == "exp":
        yield LOW, u + 1
        if region.has(u - 1, NEGATIVE):
            yield HIGH, inverse(-u + 1)
    elif function == "log":
        yield HIGH, u - 1
        yield LOW, -inverse(u) + 1
    elif function == "cos":
        yield LOW, -u * u * HALF + 1
    elif function in ("sin", "atan"):
        if region.has(u, NONNEGATIVE):
            yield HIGH, u
        if region.has(u, NONPOSITIVE):
            yield LOW, u
