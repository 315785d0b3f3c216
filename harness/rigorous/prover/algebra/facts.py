"""Taking facts into a region: as solved variables, as ends of spans, or just as they are.

To drop or weaken a fact is always sound, because it only makes a goal harder.
"""

from __future__ import annotations

from contextlib import suppress
from math import ceil, floor
from typing import TYPE_CHECKING

from harness.rigorous.prover.algebra import sign_sets
from harness.rigorous.prover.algebra.factoring import cancelled, inverse
from harness.rigorous.prover.algebra.intervals import HIGH, LOW, Span
from harness.rigorous.prover.algebra.polynomials import Poly
from harness.rigorous.prover.algebra.rewriting import core, inversions, switches, without_abs
from harness.rigorous.prover.algebra.sign_sets import ANY, NONNEGATIVE, NONZERO, POSITIVE, ZERO
from harness.rigorous.prover.algebra.signs import is_integer
from harness.rigorous.prover.budget import Stuck

if TYPE_CHECKING:
    from harness.rigorous.prover.region import Region


def restricted(region: Region, p: Poly, mask: int) -> Region:
    mask &= region.signs(p)
    if mask == ZERO:
        _, reduced = core(region, p)
        latest_first = list(reversed(region.spans))
        # Solving for an integer would lose that it is one.
        for name in sorted(latest_first, key=lambda name: region.spans[name].integer):
            if (found := solved_for(region, reduced, name)) is not None:
                return region.pinned(name, found[1])
    child = region.copy()
    add(child, p, mask)
    for fact, allowed in region.facts:
        if switches(fact):
            child.facts = [other for other in child.facts if other[0] is not fact]
            with suppress(Stuck):
                add(child, child.poly(fact.tree), allowed, is_old=True)
    return child


def solved_for(region: Region, p: Poly, name: str) -> tuple[int, Poly] | None:
    """If `p` is linear in the variable with a slope of one strict sign: that sign, and the zero."""
    if name not in p.free:
        return None
    groups = p.by_dependence(name)
    rest = groups.pop((), p.ring.zero)
    if groups.keys() != region.variable(name).terms.keys():
        return None
    (slope,) = groups.values()
    sign = region.signs(slope)
    return (sign, cancelled(-rest * inverse(slope))) if sign_sets.is_strict(sign) else None


def add(region: Region, p: Poly, mask: int, *, is_old: bool = False) -> None:
    """Changes a region under construction. An old fact is known, but not yet in the spans."""
    possible = region.signs(p)
    if not possible & mask:
        region.empty = True
    if region.empty or not p.free or (sign_sets.within(possible, mask) and not is_old):
        return
    mask &= possible
    sign, reduced = (POSITIVE, p) if is_old else core(region, p)
    region.learn(p, mask)
    p, mask = reduced, sign_sets.times(sign, mask)
    if not mask & POSITIVE:
        p, mask = -p, sign_sets.flipped(mask)
    region.learn(p, mask)
    region.history.append((p, mask))
    if not mask & ZERO:
        for base in region.factors(p)[1]:
            region.learn(base, NONZERO)
    if mask in (ZERO, NONZERO, ANY) or not _tighten(region, p, mask):
        region.facts.append((p, mask))
    region.forget()
    if mask in (POSITIVE, NONNEGATIVE) and not is_old:
        with suppress(Stuck):
            for other in (*without_abs(region, p), *inversions(region, p, simpler=True)):
                add(region, other, mask)


def add_nonempty(region: Region, span: Span) -> None:
    if span.low is not None and span.high is not None:
        closed = span.low_closed and span.high_closed
        add(region, span.high - span.low, NONNEGATIVE if closed else POSITIVE)


def _tighten(region: Region, p: Poly, mask: int) -> bool:
    """Make the fact an end of the span of its last variable."""
    name = next((name for name in reversed(region.spans) if name in p.free), None)
    if name is None or (found := solved_for(region, p, name)) is None:
        return False
    side, end = LOW if found[0] == POSITIVE else HIGH, found[1]
    span, closed = region.spans[name], mask == NONNEGATIVE
    if span.integer:
        end, closed = whole_end(region, side, end, closed)
    if (old := span.end(side)) is not None:
        gain = region.signs((end - old) * side)
        if sign_sets.within(gain, sign_sets.NONPOSITIVE) and (closed or not span.closed(side)):
            return True
        if not sign_sets.within(gain, NONNEGATIVE):
            return False
        if closed and gain & ZERO and not span.closed(side):
            region.facts.append(((region.variable(name) - old) * side, POSITIVE))
    region.spans[name] = span.with_end(side, end, closed)
    region.forget()
    add_nonempty(region, region.spans[name])
    return True


def whole_end(region: Region, side: int, end: Poly, closed: bool) -> tuple[Poly, bool]:
    """The same bound on an integer, as a closed whole end if possible."""
    if is_integer(region, end):
        return end if closed else end + side, True
    if (value := end.rational) is not None:
        return region.ring.constant(ceil(value) if side == LOW else floor(value)), True
    return end, closed


def reordered(region: Region, name: str) -> Region:
    """The same points, described with the variable last."""
    if not any(name in span.free for span in region.spans.values()) and not any(
        name in fact.free for fact, _ in region.facts
    ):
        return region
    child = region.copy()
    replay(child, name, keep=True)
    return child


def replay(region: Region, name: str, *, keep: bool) -> None:
    """Rebuild all that mentions a variable, which moves to the end or is removed."""
    affected = {name} | {other for other, span in region.spans.items() if name in span.free}
    for other in affected:
        region.reset(other)
    span = region.spans.pop(name)
    if keep:
        region.spans[name] = span
    again = [fact for fact in region.history if fact[0].free & affected]
    region.history = [fact for fact in region.history if not fact[0].free & affected]
    region.facts = [fact for fact in region.facts if not fact[0].free & affected]
    for p, mask in again:
        with suppress(Stuck):
            add(region, region.poly(p.tree), mask, is_old=True)
