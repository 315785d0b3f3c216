"""Derivatives and continuity of normal forms."""

from __future__ import annotations

from typing import TYPE_CHECKING

from harness.language import analysis
from harness.language.calculus import NoDerivative, differentiate
from harness.language.functions import record_of
from harness.language.functions.record import ALWAYS, LINE
from harness.language.tree import INF, MINUS_INF, Binder, Call, Expr, walk
from harness.rigorous.prover.algebra.factoring import cleared
from harness.rigorous.prover.algebra.intervals import Span
from harness.rigorous.prover.algebra.polynomials import Atom, Poly, merged
from harness.rigorous.prover.algebra.sign_sets import NONNEGATIVE, NONZERO, POSITIVE
from harness.rigorous.prover.algebra.signs import length_signs, opened
from harness.rigorous.prover.algebra.special import linearized
from harness.rigorous.prover.budget import Stuck

if TYPE_CHECKING:
    from harness.rigorous.prover.region import Region


def is_zero(region: Region, p: Poly) -> bool:
    numerator = cleared(p)[0]
    return not numerator or not linearized(region, numerator)


def derivative(region: Region, p: Poly, name: str, *, checked: bool = True) -> Poly:
    """Stuck unless `p`, which is defined in the region, is shown to be differentiable there."""
    ring = p.ring
    parts = []
    for atom in p.atoms:
        if name in atom.free:
            powers = {e: c for e, c in p.in_powers_of(atom).items() if e}
            if atom.kind == "exp":
                outer = ring.total(c * ring.power(atom, e) * e for e, c in powers.items())
            else:
                outer = ring.total(
                    ring.term(merged(m, ((atom, -1),)), c * dict(m)[atom])
                    for m, c in p.terms.items()
                    if atom in dict(m)
                )
                base = atom.args[0] if atom.kind == "group" else ring.power(atom)
                is_root = min(powers) > 0 and any(e.denominator != 1 for e in powers)
                if checked and is_root and not region.shows(base, NONZERO):
                    raise Stuck
            parts.append(outer * _inner_derivative(region, atom, name, checked))
    return ring.total(parts)


def _inner_derivative(region: Region, atom: Atom, name: str, checked: bool) -> Poly:
    if atom.kind in ("exp", "group"):
        return derivative(region, atom.args[0], name, checked=checked)
    slope = tree_derivative(atom.tree, name)
    if checked and not region.defines(slope):
        raise Stuck
    return region.poly(slope)


def tree_derivative(expr: Expr, name: str) -> Expr:
    try:
        return differentiate(expr, name)
    except NoDerivative:
        raise Stuck from None


def is_continuous(region: Region, expr: Expr, names: frozenset[str]) -> bool:
    """Jointly in these variables, for an expression that is defined throughout the region."""

    def is_tame(part: Expr) -> bool:
        if isinstance(part, Binder):
            return part.kind == "Integral" and _has_continuous_integral(region, part, names)
        assert isinstance(part, Call)
        return any(region.has(region.poly(arg), POSITIVE) for arg in part.args)

    return analysis.is_continuous(expr, names, is_tame)


def is_continuous_at(region: Region, p: Poly, name: str, point: Poly | None) -> bool:
    """Whether `p` has a value at the point, which is then its limit there."""
    if point is None or not region.defines(p.ring.put(p.tree, name, point.tree)):
        return False
    if any(isinstance(node, Binder) and name in node.body.free for node in walk(p.tree)):
        return False  # its integrand is not known to be tame on the way to the point
    there, _ = region.extended(Span(point, point, True, True), name)
    return is_continuous(there, p.tree, frozenset({name}))


def _has_continuous_integral(region: Region, node: Binder, names: frozenset[str]) -> bool:
    if not all(is_continuous(region, end, names) for end in node.ends):
        return False
    if names.isdisjoint(node.body.free - {node.variable}) and not may_close_up(region, node, names):
        return True
    proper = closed_range(region, node)
    return proper is not None and is_continuous(proper[0], proper[1], names | {proper[2]})


def may_close_up(region: Region, node: Binder, names: frozenset[str]) -> bool:
    """Two moving ends can meet at a pole: the integral of 1/t from x to 2*x does not tend to 0."""
    moving = all(not names.isdisjoint(end.free) for end in node.ends)
    return moving and not region.has(region.poly(node.ends[1]) - region.poly(node.ends[0]), NONZERO)


def closed_range(region: Region, node: Binder) -> tuple[Region, Expr, str] | None:
    """The range, the body and its variable, if the body is defined on a finite closed range."""
    if INF in node.ends or MINUS_INF in node.ends:
        return None
    low, high = map(region.poly, node.ends)
    span = Span(low, high, True, True)
    if length_signs(region, span) & ~NONNEGATIVE:
        return None
    at_ends = (region.ring.put(node.body, node.variable, end) for end in node.ends)
    if not all(map(region.defines, at_ends)):  # the usual obstacle, and the quickest to see
        return None
    inner, body, name = opened(region, node, span)
    return (inner, body, name) if inner.defines(body) else None


def is_bounded(region: Region, expr: Expr, name: str) -> bool:
    """On a closed finite range of the variable, where the expression is defined."""
    names = frozenset({name})
    if not isinstance(expr, Call):
        return is_continuous(region, expr, names)
    if expr.function == "div":
        return is_bounded(region, expr.args[0], name) and is_continuous(region, expr.args[1], names)
    record = record_of(expr.function)
    if record.defined == ALWAYS and (record.is_continuous or LINE in record.monotone):
        return expr.function == "sign" or all(is_bounded(region, arg, name) for arg in expr.args)
    return is_continuous(region, expr, names)
