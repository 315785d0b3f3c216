"""Cheap reasoning about signs, which the normal form and every tactic rest on."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from math import comb
from typing import TYPE_CHECKING

from flint import ctx

from harness.language.functions import record_of
from harness.language.rules import values_of
from harness.language.tree import Binder, Constant, Expr, Name
from harness.language.types import Type
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import ZERO as BALL_ZERO
from harness.rigorous.point.values import Undecided, Undefined, compare
from harness.rigorous.prover.algebra import sign_sets
from harness.rigorous.prover.algebra.factoring import common_step
from harness.rigorous.prover.algebra.intervals import HIGH, LOW, Span
from harness.rigorous.prover.algebra.polynomials import Atom, Poly
from harness.rigorous.prover.algebra.rewriting import HALF, applied
from harness.rigorous.prover.algebra.sign_sets import (
    ANY,
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    POSITIVE,
    ZERO,
)
from harness.rigorous.prover.budget import Stuck

if TYPE_CHECKING:
    from harness.rigorous.prover.region import Region

_STEPS_PER_QUERY = 25
# Shifting a polynomial costs the square of its degree.
_MAX_SHIFTED_DEGREE = 12
# The second precision tells apart constants that agree to 60 digits.
_PRECISIONS = (64, 256)


def possible(region: Region, p: Poly) -> int:
    if not p.atoms:
        return sign_sets.of_number(p.constant_term)
    monic = p.monic
    known = region.recall(monic)
    if known not in sign_sets.EACH:
        if monic not in region.estimated:
            region.estimated[monic] = ANY  # the answer to a circular question
            region.ring.budget.spend(_STEPS_PER_QUERY + 4 * len(p.terms))
            with suppress(Stuck):
                for mask in _estimates(region, monic):
                    known = region.estimated[monic] = known & mask
                    if known in sign_sets.EACH:
                        region.learn(monic, known)
                        break
        known &= region.estimated.get(monic, ANY)
    return known if p.leading > 0 else sign_sets.flipped(known)


def is_integer(region: Region, p: Poly) -> bool:
    def is_whole(atom: Atom) -> bool:
        if isinstance(atom.tree, Name):
            return atom.tree.name in region.spans and region.spans[atom.tree.name].integer
        if atom.kind == "parity" or record_of(atom.kind).types[Type.REAL] <= Type.INTEGER:
            return True
        return atom.kind == "abs" and is_integer(region, atom.args[0])

    return all(
        c.denominator == 1 and all(e.denominator == 1 and e > 0 and is_whole(a) for a, e in m)
        for m, c in p.terms.items()
    )


def _estimates(region: Region, p: Poly) -> Iterator[int]:
    if atom := p.lone_atom:
        yield _of_atom(region, atom)
    else:
        yield (termwise := _termwise(region, p))
        if len(p.terms) == 1 and termwise != ANY and p.free:
            return
    if not p.free:
        yield _of_constant(region, p)
        return
    if len(p.terms) > 1:
        constant, powers = region.factors(p)
        if powers != {p: 1}:
            parts = (sign_sets.raised(region.signs(base), e) for base, e in powers.items())
            yield reduce(sign_sets.times, parts, sign_sets.of_number(constant))
        else:
            yield from _by_increasing_function(region, p)
            yield _by_span(region, p, max(p.atoms, key=lambda atom: rank(region, atom)))
    yield from _by_facts(region, p)


def _termwise(region: Region, p: Poly) -> int:
    total = ZERO
    for monomial, c in p.terms.items():
        mask = sign_sets.of_number(c)
        for atom, exponent in monomial:
            base = atom.args[0] if atom.kind in ("group", "radicand") else p.ring.power(atom)
            mask = sign_sets.times(mask, sign_sets.raised(region.signs(base), exponent))
        total = sign_sets.plus(total, mask)
        if total == ANY:
            break
    return total


def _of_constant(region: Region, p: Poly) -> int:
    for bits in _PRECISIONS:
        with ctx.workprec(bits), p.ring.budget.lent() as work, suppress(Undecided, Undefined):
            value = BallEvaluator({}, work).value(p.tree)
            for op in (">", "<", "=="):
                if compare(op, value, BALL_ZERO):
                    return sign_sets.OF_RELATION[op]
        if any(isinstance(atom.tree, Binder) for atom in p.all_atoms):
            break
    return ANY


def _by_increasing_function(region: Region, p: Poly) -> Iterator[int]:
    """The difference of two exponentials, or of two sums of logarithms."""
    if len(p.terms) == 2 and all(atom.kind in ("exp", "radicand") for atom in p.atoms):
        x, y = sorted(p.parts(), key=lambda part: -part.leading)
        if x.leading > 0 > y.leading:
            yield region.signs(applied(region, "log", x) - applied(region, "log", -y))
    elif all(len(m) == 1 and m[0][0].kind == "log" and m[0][1] == 1 for m in p.terms):
        yield region.signs(applied(region, "exp", p) - 1)


def _by_facts(region: Region, p: Poly) -> Iterator[int]:
    """`p` as a multiple of one fact, plus terms of one sign."""
    for fact, mask in region.facts:
        shared = next((m for m in fact.terms if m and m in p.terms), None)
        if shared and mask != sign_sets.NONZERO:
            ratio = p.terms[shared] / fact.terms[shared]
            rest = p - fact * ratio
            part = sign_sets.times(sign_sets.of_number(ratio), mask)
            yield sign_sets.plus(part, _termwise(region, rest) if rest.free else region.signs(rest))


def rank(region: Region, atom: Atom) -> tuple[int, int, int]:
    """The ends of an atom's span mention only atoms of lower rank."""
    last = max((i for i, name in enumerate(region.spans) if name in atom.free), default=-1)
    return last, atom.tree.size, atom.index


def _by_span(region: Region, p: Poly, atom: Atom) -> int:
    coefficients, span = in_basis(region, p, atom, span_of(region, atom))
    total = ZERO
    for coefficient, basis in coefficients:
        total = sign_sets.plus(total, sign_sets.times(region.signs(coefficient), basis))
        if total == ANY:
            return ANY
    for side, (coefficient, _) in ((LOW, coefficients[0]), (HIGH, coefficients[-1])):
        if span.closed(side):
            total |= region.signs(coefficient)
    return total


def in_basis(
    region: Region, p: Poly, atom: Atom, span: Span
) -> tuple[list[tuple[Poly, int]], Span]:
    """Coefficients of `p` in functions of the atom, each with its signs inside the span.

    The first and the last coefficient are the values at the closed ends of the span returned.
    """
    ring = p.ring
    powers = p.in_powers_of(atom)
    step = common_step(powers if atom.kind == "exp" else [1, *powers])
    if step != 1 and span.low is not None and region.has(span.low, NONNEGATIVE):
        ends = (
            None if e is None else applied(region, "pow", e, ring.constant(step))
            for e in (span.low, span.high)
        )
        span, is_scaled = span.with_end(LOW, next(ends), span.low_closed), True
        span = span.with_end(HIGH, next(ends), span.high_closed)
    else:
        is_scaled = step == 1
    degree = int(max(powers) / step)
    unbounded = span.low is None and span.high is None
    if unbounded or not is_scaled or min(powers) < 0 or degree > _MAX_SHIFTED_DEGREE:
        return [(c, region.signs(ring.power(atom, e))) for e, c in powers.items()], Span()
    row = [powers.get(k * step, ring.zero) for k in range(degree + 1)]
    side = HIGH if span.low is None else LOW
    start = span.end(side)
    assert start is not None
    for first in range(degree if start else 0):  # Horner's shift
        for k in range(degree - 1, first - 1, -1):
            row[k] += row[k + 1] * start
    if span.low is None or span.high is None:
        return [(c * side**k, POSITIVE) for k, c in enumerate(row)], Span(
            low_closed=span.closed(side)
        )
    row = [c * (span.high - span.low) ** k for k, c in enumerate(row)]
    bernstein = (
        ring.total(row[k] * Fraction(comb(j, k), comb(degree, k)) for k in range(j + 1))
        for j in range(degree + 1)
    )
    return [(c, POSITIVE) for c in bernstein], span


def span_of(region: Region, atom: Atom) -> Span:
    """An interval that holds the atom."""
    ring = region.ring
    if isinstance(atom.tree, Name) and atom.kind == "name":
        return region.spans.get(atom.tree.name, Span())
    if atom.kind == "Root":
        assert isinstance(atom.tree, Binder)
        return range_of(region, atom.tree)
    if atom.kind == "floor":
        return Span(atom.args[0] - 1, atom.args[0], high_closed=True)
    if atom.kind == "exp":
        return _narrowed(Span(ring.zero), ring.one, region.signs(atom.args[0]))
    if atom.kind == "zeta" and region.has(atom.args[0] - 1, POSITIVE):
        return Span(ring.one)
    if atom.kind in ("group", "radicand"):
        return _narrowed(Span(), ring.zero, region.signs(atom.args[0]))
    values = values_of("sign" if atom.kind == "parity" else atom.kind)
    low, high = map(region.end, (values.low, values.high))
    span = Span(low, high, values.low_closed, values.high_closed)
    return _narrowed(span, ring.zero, region.signs(ring.power(atom)))


def _narrowed(span: Span, pivot: Poly, mask: int) -> Span:
    """The part of the span on the side of the pivot that the mask gives."""
    if sign_sets.within(mask, NONNEGATIVE):
        return span.with_end(LOW, pivot, bool(mask & ZERO))
    if sign_sets.within(mask, NONPOSITIVE):
        return span.with_end(HIGH, pivot, bool(mask & ZERO))
    return span


def _of_atom(region: Region, atom: Atom) -> int:
    match atom.kind:
        case "exp" | "constant":
            return POSITIVE
        case "name" | "Root":
            return _by_span(region, region.ring.power(atom), atom)
        case "abs":
            return sign_sets.raised(region.signs(atom.args[0]), 2)
        case kind if record_of(kind).keeps_sign:
            return region.signs(atom.args[0])
        case "log":
            return region.signs(atom.args[0] - 1)
        case "sin":
            return _of_sine(region, atom.args[0])
        case "cos":
            return _of_sine(region, atom.args[0] + region.poly(Constant("pi")) * HALF)
        case "gamma":
            return POSITIVE if region.has(atom.args[0], NONNEGATIVE) else sign_sets.NONZERO
        case "zeta" if region.has(atom.args[0] - 1, POSITIVE):
            return POSITIVE
        case "floor" | "pow" if region.has(atom.args[0], NONNEGATIVE):
            return POSITIVE if region.has(atom.args[0] - 1, NONNEGATIVE) else NONNEGATIVE
        case "parity":
            return sign_sets.NONZERO
        case "Integral" | "Sum" | "Product":
            assert isinstance(atom.tree, Binder)
            return _of_binder(region, atom.tree)
    return NONNEGATIVE if values_of(atom.kind).low.type is Type.NATURAL else ANY


def _of_sine(region: Region, angle: Poly) -> int:
    pi = region.poly(Constant("pi"))
    for turn, sign in ((0, POSITIVE), (-1, NEGATIVE), (1, NEGATIVE)):
        above = region.signs(angle - pi * turn)
        if sign_sets.within(above, NONNEGATIVE):
            below = region.signs(pi * (turn + 1) - angle)
            if sign_sets.within(below, NONNEGATIVE):
                return sign | (above | below) & ZERO
    return ANY


def range_of(region: Region, node: Binder) -> Span:
    """The values of the bound variable, if the ends are in order."""
    low, high = map(region.end, node.ends)
    if node.kind in ("Sum", "Product"):
        whole = all(is_integer(region, end) for end in (low, high) if end is not None)
        if not whole:
            raise Stuck
        return Span(low, high, low is not None, high is not None, integer=True)
    return Span(low, high)


def opened(region: Region, node: Binder, span: Span) -> tuple[Region, Expr, str]:
    """The region with the bound variable in a span, the body, and the variable's new name."""
    inner, name = region.extended(span)
    return inner, region.ring.put(node.body, node.variable, Name(name)), name


def length_signs(region: Region, span: Span) -> int:
    return POSITIVE if span.low is None or span.high is None else region.signs(span.high - span.low)


def _of_binder(region: Region, node: Binder) -> int:
    span = range_of(region, node)
    length = length_signs(region, span)
    if node.kind == "Integral" and length & NEGATIVE:
        return ANY
    inner, tree, _ = opened(region, node, span)
    body = inner.signs(inner.poly(tree))
    if node.kind == "Product":
        return body | POSITIVE if sign_sets.within(body, NONNEGATIVE) else body | sign_sets.NONZERO
    may_be_empty = length & (ZERO if node.kind == "Integral" else NEGATIVE) or node.over_primes
    if body & POSITIVE and body & NEGATIVE:
        return ANY
    return body | (ZERO if may_be_empty else 0)
