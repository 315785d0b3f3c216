"""Normal forms of integrals, sums, products, derivatives and limits that are defined."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from harness.language.analysis import break_point
from harness.language.tree import INF, MINUS_INF, Binder, Expr, Name, call, substitute, walk
from harness.rigorous.prover.algebra.factoring import cancelled, inverse, raised
from harness.rigorous.prover.algebra.facts import solved_for
from harness.rigorous.prover.algebra.intervals import HIGH, LOW, Span
from harness.rigorous.prover.algebra.polynomials import Poly
from harness.rigorous.prover.algebra.rewriting import applied, core, open_factor, switches
from harness.rigorous.prover.algebra.sign_sets import NEGATIVE, NONPOSITIVE, NONZERO, POSITIVE, ZERO
from harness.rigorous.prover.algebra.signs import length_signs, opened, range_of
from harness.rigorous.prover.budget import Stuck
from harness.rigorous.prover.calculus.derivatives import is_zero, tree_derivative
from harness.rigorous.prover.calculus.limits import limit
from harness.rigorous.prover.calculus.primitives import (
    integral_by,
    proposed,
    series_primitive,
    telescoped,
)

if TYPE_CHECKING:
    from harness.rigorous.prover.region import Region

# A longer sum is left to induction or to balls.
MAX_WRITTEN_TERMS = 64
# A limit needs its body defined only near the point, and a millionth is near enough in practice.
_CLOSE = 10**6


def form(region: Region, node: Binder) -> Poly:
    match node.kind:
        case "Integral":
            return _integral(region, node)
        case "Sum" | "Product":
            return _series(region, node)
        case "Derivative":
            return region.poly(derivative_at(node))
        case "Limit":
            return _limit(region, node)
    return _atom(region, _over(node, range_of(region, node), node.body, node.variable))


def from_low_end(region: Region, node: Binder) -> tuple[Region, Expr, str, Expr]:
    """Like `opened`, but the new variable is the distance from the low end. Last is the old one."""
    span = range_of(region, node)
    start = region.ring.zero if span.low is None else span.low
    low, high = (None if end is None else end - start for end in (span.low, span.high))
    inner, name = region.extended(Span(low, high))
    point = (start + inner.variable(name)).tree
    return inner, substitute(node.body, {node.variable: point}), name, point


def derivative_at(node: Binder) -> Expr:
    return substitute(tree_derivative(node.body, node.variable), {node.variable: node.ends[0]})


def _atom(region: Region, node: Binder, *undecided: Poly) -> Poly:
    ends = (region.poly(end) for end in node.ends if end not in (INF, MINUS_INF))
    atom = region.ring.atom(node.kind, node, *ends)
    atom.switches = undecided
    return region.ring.power(atom)


def _over(node: Binder, span: Span, body: Expr, name: str) -> Binder:
    ends = (
        MINUS_INF if span.low is None else span.low.tree,
        INF if span.high is None else span.high.tree,
    )
    return replace(node, body=body, variable=name, ends=ends)


def in_order(node: Binder) -> bool:
    """Whether no infinity stands at the wrong end."""
    return node.ends[0] != INF and node.ends[1] != MINUS_INF


def reversal(node: Binder) -> Binder:
    return replace(node, ends=node.ends[::-1])


def _integral(region: Region, node: Binder) -> Poly:
    if not in_order(node):
        if not in_order(reversal(node)):
            raise Stuck
        return -region.poly(reversal(node))
    span = range_of(region, node)
    length = length_signs(region, span)
    if length == ZERO:
        return region.ring.zero
    if length == NEGATIVE:
        return -region.poly(reversal(node))
    if length != POSITIVE:
        assert span.low is not None and span.high is not None
        return _atom(region, node, span.high - span.low)
    if span.high is not None and region.has(span.high, NONPOSITIVE):
        mirrored = substitute(node.body, {node.variable: call("neg", Name(node.variable))})
        image = Span(-span.high, None if span.low is None else -span.low)
        return region.poly(_over(node, image, mirrored, node.variable))
    inner, body, name = opened(region, node, span)
    cut = pieces(region, node, span)
    if isinstance(cut, Poly):
        return _atom(region, node, cut)
    if cut:
        return region.ring.total(map(region.poly, cut))
    integrand = inner.poly(body)
    undecided = [switch for switch in switches(integrand) if name not in switch.free]
    if not switches(integrand):
        guess, doubt = region.attempt.hints.antiderivative(inner, name, integrand)
        with suppress(Stuck):
            if guess is not None:
                return integral_by(region, inner, guess, integrand, name)
        with suppress(Stuck):
            return _euler_integral(region, inner, integrand, name, span)
        if doubt is not None:
            undecided.append(open_factor(region, doubt))
        else:
            with suppress(Stuck):
                guess = inner.poly(proposed(inner, node.kind, integrand, name))
                return integral_by(region, inner, guess, integrand, name)
    # A factor that may vanish stays inside, since the rest might diverge without it.
    constant, powers = region.factors(integrand)
    if not constant:
        return region.ring.zero
    outside, rest = region.ring.constant(constant), region.ring.one
    for base, exponent in powers.items():
        if name not in base.free and region.has(base, NONZERO):
            outside *= raised(base, exponent)
        else:
            rest *= raised(base, exponent)
    return outside * _atom(region, _over(node, span, rest.tree, name), *undecided)


def pieces(region: Region, node: Binder, span: Span) -> tuple[Binder, ...] | Poly:
    """The integral cut at a kink or a pole, or the value whose sign decides if one is inside."""
    inner, body, name = opened(region, node, span)
    for switch in filter(None, map(break_point, walk(body))):
        if name not in switch.free or not switch.free <= {*inner.spans, *inner.values}:
            continue
        with suppress(Stuck):
            for base in inner.factors(core(inner, inner.poly(switch))[1])[1]:
                found = None if inner.has(base, NONZERO) else solved_for(inner, base, name)
                if found is None or not region.defines(found[1].tree):
                    continue
                point = found[1]
                gaps = [gap for gap, _ in span.facts(point)]
                if any(region.has(gap, NONPOSITIVE) for gap in gaps):
                    continue
                for gap in gaps:
                    if not region.has(gap, POSITIVE):
                        return gap
                halves = Span(span.low, point), Span(point, span.high)
                return tuple(_over(node, half, node.body, node.variable) for half in halves)
    return ()


def _euler_integral(region: Region, inner: Region, integrand: Poly, name: str, span: Span) -> Poly:
    """t**(a - 1)*exp(-b*t**q) from 0 to infinity is gamma(a/q)/(q*b**(a/q))."""
    if span.high is not None or span.low is None or span.low:
        raise Stuck
    t = inner.variable(name)
    total = region.ring.zero
    for moving, c in integrand.by_dependence(name).items():
        if any(atom.kind not in ("name", "exp") for atom, _ in moving):
            raise Stuck
        parts = applied(inner, "log", region.ring.term(moving)).by_dependence(name)
        a = parts.pop(next(iter(applied(inner, "log", t).terms)), region.ring.zero) + 1
        match list(parts.items()):
            case [(((atom, q),), rate)] if atom.kind == "name" and q > 0:
                shape = a * inverse(region.ring.constant(q))
                if not region.has(a, POSITIVE) or not region.has(rate, NEGATIVE):
                    raise Stuck
                total += (
                    c
                    * applied(region, "gamma", shape)
                    * inverse(applied(region, "pow", -rate, shape) * q)
                )
            case _:
                raise Stuck
    return total


def written_out(node: Binder, span: Span) -> list[Expr] | None:
    """The terms of a short sum or product."""
    if span.low is None or span.high is None or node.over_primes:
        return None
    last = (span.high - span.low).rational
    if last is None or last >= MAX_WRITTEN_TERMS:
        return None
    return [
        span.low.ring.put(node.body, node.variable, (span.low + k).tree)
        for k in range(int(last) + 1)
    ]


def _series(region: Region, node: Binder) -> Poly:
    if not in_order(node):
        raise Stuck
    ring, span = region.ring, range_of(region, node)
    terms = written_out(node, span)
    if terms is None and length_signs(region, span) == NEGATIVE:
        terms = []
    if terms is not None:
        return (ring.total if node.kind == "Sum" else ring.product)(map(region.poly, terms))
    inner, body, name = opened(region, node, span)
    if node.kind == "Sum" and not node.over_primes and span.low is not None and span.high is None:
        with suppress(Stuck):
            groups = inner.poly(body).by_dependence(name).items()
            return ring.total(
                c * _known_series(region, inner, ring.term(m), name, span.low) for m, c in groups
            )
    undecided = []
    if not node.over_primes:
        with suppress(Stuck):
            primitive = series_primitive(region, node, span)
            if span.low is not None and span.high is not None:
                count = span.high - span.low + 1
                undecided = [] if region.has(count, POSITIVE) else [count]
            return telescoped(region, node, span, primitive)
    return _atom(region, _over(node, span, body, name), *undecided)


def _known_series(region: Region, inner: Region, term: Poly, name: str, low: Poly) -> Poly:
    """A geometric series, or one of zeta or of the exponential."""
    k = inner.variable(name)
    if any(atom.kind not in ("name", "exp", "parity", "gamma") for atom in term.atoms):
        raise Stuck
    first = substitute(term.tree, {name: low.tree})
    if not region.defines(first):
        raise Stuck
    ratio = (
        cancelled(inner.at(term, name, k + 1) * inverse(term)) if inner.has(term, NONZERO) else k
    )
    if name not in ratio.free and region.shows(-ratio * ratio + 1, POSITIVE):
        return region.poly(first) * inverse(-ratio + 1)
    if not low and name not in (rate := cancelled(ratio * (k + 1))).free:
        return region.poly(first) * applied(region, "exp", rate)
    if low == region.ring.one and inner.has(term, POSITIVE):
        s = -applied(inner, "log", term) * inverse(applied(inner, "log", k))
        if name not in s.free and region.has(s - 1, POSITIVE):
            return applied(region, "zeta", s)
    raise Stuck


def approaches(region: Region, node: Binder, reach: Poly) -> list[tuple[Span, int]]:
    """The spans from which a limit is taken, each with the side at which the point lies."""
    point = region.end(node.ends[0])
    if point is not None:
        sides = {
            INF: (Span(point, point + reach), LOW),
            MINUS_INF: (Span(point - reach, point), HIGH),
        }
        return [sides[end] for end in node.ends[1:] or sides]
    far = inverse(reach)
    return [(Span(low=far), HIGH)] if node.ends[0] == INF else [(Span(high=-far), LOW)]


def _limit(region: Region, node: Binder) -> Poly:
    """Stuck unless the body is defined near the point and the limit is finite."""
    squares = region.ring.total(
        region.variable(name) ** 2 for name in region.spans if name in node.free
    )
    for closeness in (region.ring.one, (squares + 1) * _CLOSE):
        values = []
        for span, side in approaches(region, node, inverse(closeness)):
            inner, body, name = opened(region, node, span)
            if not inner.defines(body):
                break
            values.append(limit(region, inner.poly(body), name, span.end(side), side))
        else:
            if is_zero(region, values[0] - values[-1]):
                return values[0]
            break
    raise Stuck
