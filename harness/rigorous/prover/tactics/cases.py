"""Tactics that cover the region with parts."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from math import ceil, floor, lcm
from typing import TYPE_CHECKING, cast

from harness.language.tree import Binder, Constant, Expr, N, map_children
from harness.rigorous.prover.algebra import sign_sets
from harness.rigorous.prover.algebra.factoring import cleared
from harness.rigorous.prover.algebra.facts import solved_for
from harness.rigorous.prover.algebra.intervals import Span
from harness.rigorous.prover.algebra.polynomials import Poly
from harness.rigorous.prover.algebra.rewriting import HALF, inversions, switches, without_abs
from harness.rigorous.prover.algebra.sign_sets import ANY, NONNEGATIVE, NONZERO, POSITIVE, ZERO
from harness.rigorous.prover.budget import Stuck
from harness.rigorous.prover.calculus.binders import from_low_end
from harness.rigorous.prover.calculus.derivatives import derivative, is_zero
from harness.rigorous.prover.tactics.goals import ALGEBRA, Goal, each

if TYPE_CHECKING:
    from harness.rigorous.prover.region import Region

# Each value costs about a millisecond.
_MAX_VALUES = 256
MAX_MODULUS = 60


def by_switch(goal: Goal) -> str | None:
    """Open an absolute value, a branch or the like. Stuck if no case split would."""
    region = goal.region
    if goal.allowed in (POSITIVE, NONNEGATIVE) and (halves := without_abs(region, goal.p)):
        return each(map(goal.follows_from, halves))
    for switch in switches(goal.p):
        if switch.free <= region.spans.keys() and region.defines(switch.tree):
            parts = [part.copy() if part is region else part for part in region.cases(switch)]
            if len(parts) != 1 or parts[0].poly(goal.p.tree) != goal.p:
                return goal.on(parts)
    raise Stuck


def by_root(goal: Goal) -> str | None:
    """Turn a root into a variable that meets its equation."""
    for atom in goal.p.all_atoms:
        if atom.kind == "Root" and isinstance(atom.tree, Binder):
            inner, body, _, point = from_low_end(goal.region, atom.tree)
            part = inner.assuming(inner.poly(body), ZERO)
            return part.show(
                part.poly(_replaced(goal.p.tree, atom.tree, point)), goal.allowed, goal.depth
            )
    return None


def _replaced(node: N, old: Expr, new: Expr) -> N:
    """Outside all binders, which could capture."""
    if node == old:
        return cast(N, new)
    return (
        node if isinstance(node, Binder) else map_children(node, lambda c: _replaced(c, old, new))
    )


def by_residues(goal: Goal) -> str | None:
    """Open a floor or a power of -1: n is d*m + r, and a real x is m plus a fraction."""
    region = goal.region
    for atom in goal.p.all_atoms:
        if atom.kind not in ("floor", "parity") or any(
            a.kind != "name" for a in atom.args[0].atoms
        ):
            continue
        inner = atom.args[0] * (HALF if atom.kind == "parity" else 1)
        modulus = lcm(*(c.denominator for monomial, c in inner.terms.items() if monomial))
        for name in (name for name in goal.names if name in atom.free and modulus <= MAX_MODULUS):
            span = region.spans[name]
            if modulus > 1 if span.integer else span.low is None or span.high is None:
                return goal.on(residues(region, name, modulus))
    return None


def residues(region: Region, name: str, modulus: int) -> Iterator[Region]:
    wider, quotient = region.extended(Span(integer=True))
    multiple = wider.variable(quotient) * modulus
    if region.spans[name].integer:
        yield from (wider.pinned(name, multiple + rest) for rest in range(modulus))
    else:
        wider, rest = wider.extended(
            Span(region.ring.zero, region.ring.constant(modulus), low_closed=True)
        )
        yield wider.pinned(name, multiple + wider.variable(rest))


def by_nonzero_facts(goal: Goal) -> str | None:
    for fact, mask in goal.region.facts:
        if mask == NONZERO and fact.free & goal.p.free and goal.region.signs(fact) == NONZERO:
            return goal.on(goal.region.cases(fact))
    return None


def by_contradiction(goal: Goal) -> str | None:
    """A case that cannot occur. The claim as a whole is known to have one that can."""
    region = goal.region
    if region.samples.any_inside:
        return None
    for fact, mask in list(region.facts):
        if method := region.show(fact, ANY & ~mask, goal.depth):
            region.empty = True
            return method
    return None


def by_exhaustion(goal: Goal) -> str | None:
    region = goal.region
    mentioned = goal.p.free.union(*(region.spans[name].free for name in goal.names))
    for name, span in region.spans.items():
        if name in mentioned and (values := _whole_values(span)) is not None:
            parts = (region.pinned(name, region.ring.constant(value)) for value in values)
            method = goal.on(parts)
            return "exhaustion" if method == ALGEBRA else method
    return None


def _whole_values(span: Span) -> range | None:
    low, high = (None if end is None else end.rational for end in (span.low, span.high))
    if not span.integer or low is None or high is None or high - low >= _MAX_VALUES:
        return None
    return range(ceil(low), floor(high) + 1)


def by_both_bounds(goal: Goal) -> str | None:
    if not goal.region.facts:
        return None
    return each(goal.region.show(goal.p * sign, NONNEGATIVE, goal.depth) for sign in (1, -1))


def by_period(goal: Goal) -> str | None:
    region = goal.region
    turn = region.poly(Constant("pi")) * 2
    for name in goal.names if any(a.kind in ("sin", "cos") for a in goal.p.all_atoms) else ():
        if region.spans[name].low is None or region.spans[name].high is None:
            base, _ = region.without(name)
            line, _ = base.extended(Span(), name)
            shifted = line.at(goal.p, name, line.variable(name) + turn)
            if is_zero(line, shifted - line.poly(goal.p.tree)) and line.defines(goal.p.tree):
                return goal.on([base.extended(Span(region.ring.zero, turn, True, True), name)[0]])
    return None


def by_pivot(goal: Goal) -> str | None:
    """Split a variable's span where the goal is tight, or where its derivative turns."""
    region = goal.region
    for gap in _pivots(goal):
        if sign_sets.within(NONZERO, region.signs(gap)):
            return goal.on(region.cases(gap))
    return None


def _pivots(goal: Goal) -> Iterator[Poly]:
    region, ring, p = goal.region, goal.p.ring, goal.p
    variables = {name: region.variable(name) for name in goal.names}
    numerator = cleared(p)[0]
    for name, variable in variables.items():
        for point in (ring.zero, ring.one, -ring.one, ring.constant(HALF), *variables.values()):
            with suppress(Stuck):
                gap = variable - point
                if region.signs(gap) == ANY and is_zero(region, region.at(numerator, name, point)):
                    yield gap
    for name, variable in variables.items() if goal.allowed != ZERO else ():
        with suppress(Stuck):
            for base in region.factors(derivative(region, p, name))[1]:
                for factor in (base, *inversions(region, base)):
                    if found := solved_for(region, factor, name):
                        yield variable - found[1]
    if len(variables) <= 2:
        yield from variables.values()
