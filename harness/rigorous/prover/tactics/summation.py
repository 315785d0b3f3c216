"""Tactics for integrals and sums that have no closed form."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from harness.language.tree import Binder, Expr, Name, Node, balanced, call, map_children, substitute
from harness.rigorous.prover.algebra.factoring import cancelled, inverse
from harness.rigorous.prover.algebra.intervals import LOW, Span
from harness.rigorous.prover.algebra.polynomials import Poly
from harness.rigorous.prover.algebra.sign_sets import NONNEGATIVE, NONZERO, POSITIVE, ZERO
from harness.rigorous.prover.algebra.signs import is_integer, length_signs, opened, range_of
from harness.rigorous.prover.budget import Stuck
from harness.rigorous.prover.calculus.binders import MAX_WRITTEN_TERMS, in_order
from harness.rigorous.prover.tactics.goals import Goal

if TYPE_CHECKING:
    from harness.rigorous.prover.region import Region

# An inequality often starts to grow only after its first few cases.
_LATER_STARTS = (0, 2, 8)


def by_integrand(goal: Goal) -> str | None:
    """Gather the integrals, or the sums, over each range into one, and look at its body."""
    region = goal.region
    gathered, rest = _gathered(goal.p)
    if not gathered:
        return None
    whole = region.ring.total(map(region.poly, gathered)) + rest
    if len(whole.atoms) < len(goal.p.atoms) and (method := goal.follows_from(whole)):
        return method
    if len(gathered) != 1:
        return None
    (node,) = gathered
    span = range_of(region, node)
    length = length_signs(region, span)
    if length & ~(POSITIVE if node.kind == "Integral" else NONNEGATIVE):
        return None
    inner, body, _ = opened(region, node, span)
    if not inner.defines(body):
        return None
    term = inner.poly(body)
    compared = region.show(rest, goal.weak, 0) and inner.show(term, goal.allowed, goal.depth)
    if not compared and rest and span.low is not None and span.high is not None:
        count = span.high - span.low + (node.kind == "Sum")
        compared = inner.show(term + rest * inverse(count), goal.allowed, goal.depth)
    return (
        "comparison of " + ("integrands" if node.kind == "Integral" else "terms")
        if compared
        else None
    )


def _gathered(p: Poly) -> tuple[list[Binder], Poly]:
    ranges: dict[tuple[str, tuple[Expr, ...]], list[tuple[Binder, Poly]]] = {}
    for atom in p.atoms:
        node, line = atom.tree, p.linear_in(atom)
        if not isinstance(node, Binder) or node.kind not in ("Integral", "Sum"):
            continue
        if line and in_order(node) and not node.over_primes:
            ranges.setdefault((node.kind, node.ends), []).append((node, line[0]))
            p = line[1]
    name = "#"  # no region has this variable
    gathered = []
    for members in ranges.values():
        bodies = [
            call("mul", c.tree, substitute(n.body, {n.variable: Name(name)})) for n, c in members
        ]
        gathered.append(replace(members[0][0], body=balanced("add", bodies), variable=name))
    return gathered, p


def by_induction(goal: Goal) -> str | None:
    for name in goal.names:
        if not goal.region.spans[name].integer:
            continue
        base, span = goal.region.without(name)
        if span.low is None or not span.low_closed or not is_integer(base, span.low):
            continue
        for skipped in _LATER_STARTS if goal.allowed != ZERO else (0,):
            with suppress(Stuck):
                if _steps(goal, base, name, span.with_end(LOW, span.low + skipped, True)):
                    starts = (_at(goal, base, name, span.low + k) for k in range(skipped + 1))
                    if all(starts):
                        return "induction"
    return None


def _at(goal: Goal, base: Region, name: str, value: Poly) -> bool:
    tree = substitute(goal.p.tree, {name: value.tree})
    return base.defines(tree) and base.show(base.poly(tree), goal.allowed, goal.depth) is not None


def _steps(goal: Goal, base: Region, name: str, span: Span) -> bool:
    """Whether the goal passes from each integer of the span to the next."""
    span = replace(span, high=None if span.high is None else span.high - 1)
    region, _ = base.extended(span, name)
    after = cast(Expr, _advanced(region, goal.p.tree, name))
    if not region.defines(goal.p.tree) or not region.defines(after):
        return False
    now, later = region.poly(goal.p.tree), region.poly(after)
    return any(
        region.show(later - now * ratio, goal.weak, goal.depth)
        for ratio in _ratios(region, now, later, name)
        if goal.allowed == ZERO or region.has(ratio, goal.allowed)
    )


def _ratios(region: Region, now: Poly, later: Poly, name: str) -> Iterator[Poly]:
    """Multiples of the hypothesis that cancel a part of the next case."""
    yield now.ring.one
    for atom in reversed(now.atoms):
        if name in atom.free and atom.kind in ("Sum", "Product", "exp", "gamma", "parity"):
            before, after = now.in_powers_of(atom), later.in_powers_of(atom)
            top = max(before, key=lambda exponent: exponent * exponent)
            if top in after and region.has(before[top], NONZERO):
                yield cancelled(after[top] * inverse(before[top]))


def _advanced(region: Region, node: Node, name: str) -> Node:
    """The node at the next integer."""
    if name not in node.free:
        return node
    following = {name: (region.variable(name) + 1).tree}
    if isinstance(node, Binder) and name not in node.body.free - {node.variable}:
        return _lengthened(region, node, following) or substitute(node, following)
    if isinstance(node, Name | Binder):
        return substitute(node, following)
    return map_children(node, lambda child: _advanced(region, child, name))


def _lengthened(region: Region, node: Binder, following: dict[str, Expr]) -> Expr | None:
    """A sum or product whose ends move up, as the old one with a few terms gained and lost."""
    if node.kind not in ("Sum", "Product") or node.over_primes:
        return None
    span = range_of(region, node)
    low, high = span.low, span.high
    if low is None or high is None or not region.has(high - low + 1, NONNEGATIVE):
        return None
    lost, gained = (
        (region.poly(substitute(end.tree, following)) - end).rational for end in (low, high)
    )
    if lost is None or gained is None or not 0 <= lost <= gained <= MAX_WRITTEN_TERMS:
        return None
    new = replace(node, ends=((high + 1).tree, (high + gained).tree))
    old = replace(node, ends=(low.tree, (low + lost - 1).tree))
    join, remove = ("add", "sub") if node.kind == "Sum" else ("mul", "div")
    return call(remove, call(join, node, new), old)
