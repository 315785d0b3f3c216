"""The sign of a value from the sign of its derivative and from its limit at an end."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from harness.language.tree import Binder
from harness.rigorous.prover.algebra.factoring import cancelled, inverse
from harness.rigorous.prover.algebra.intervals import HIGH, LOW, Span
from harness.rigorous.prover.algebra.polynomials import Atom, Poly
from harness.rigorous.prover.algebra.rewriting import core
from harness.rigorous.prover.algebra.sign_sets import NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE, ZERO
from harness.rigorous.prover.budget import Stuck
from harness.rigorous.prover.calculus.derivatives import derivative
from harness.rigorous.prover.calculus.limits import limit
from harness.rigorous.prover.tactics.goals import Goal, strict_sign

if TYPE_CHECKING:
    from harness.rigorous.prover.region import Region

MONOTONICITY = "monotonicity"
# Differentiating removes these, once their coefficient is constant.
_PRIMITIVES = ("Integral", "erf", "li", "atan", "asin", "log")


def by_derivative(goal: Goal) -> str | None:
    if (
        goal.allowed != ZERO
        and goal.p
        and (lone := goal.p.monic.lone_atom)
        and lone.kind == "Integral"
    ):
        return None  # its integrand tells more, and sooner
    for name in goal.names:
        if any(_is_inside_binder(atom, name) for atom in goal.p.all_atoms):
            continue
        with suppress(Stuck):
            base, span = goal.region.without(name)
            line = _Line(goal, name, base, span)
            if line.holds_inside() and goal.on(line.closed_ends()):
                return "differentiation" if goal.allowed == ZERO else MONOTONICITY
    return None


def _is_inside_binder(atom: Atom, name: str) -> bool:
    node = atom.tree
    return isinstance(node, Binder) and name in node.body.free - {node.variable}


def _moving_binders(p: Poly, name: str) -> int:
    return sum(isinstance(atom.tree, Binder) and name in atom.free for atom in p.all_atoms)


class _Line:
    """The goal as one variable moves through the whole inside of its span."""

    def __init__(self, goal: Goal, name: str, base: Region, span: Span) -> None:
        self.goal, self.name, self.base, self.span = goal, name, base, span
        self.inside, _ = base.extended(span.interior, name)

    def closed_ends(self) -> Iterator[Region]:
        for side in (LOW, HIGH):
            if (end := self.span.end(side)) is not None and self.span.closed(side):
                yield self.goal.region.pinned(self.name, end)

    def holds_inside(self) -> bool:
        tree = self.goal.p.tree
        if self.inside.samples.signs(self.goal.p) & ~self.goal.allowed or not self.inside.defines(
            tree
        ):
            return False
        tried = set()
        for f in self._forms(self.inside.poly(tree)):
            if f and f.monic not in tried:
                tried.add(f.monic)
                with suppress(Stuck):
                    if self._holds_for(f):
                        return True
        return False

    def _forms(self, p: Poly) -> Iterator[Poly]:
        """Values with the sign of `p`, those that differentiate best first."""
        inside = self.inside
        sign, reduced = core(inside, p)
        reduced = reduced if sign == POSITIVE else -reduced
        moving = [atom for atom in reversed(reduced.atoms) if self.name in atom.free]
        primitives = [atom for kind in _PRIMITIVES for atom in moving if atom.kind == kind]
        for atom in primitives[:1]:
            yield from self._isolating(reduced, reduced.linear_in(atom))
        if not primitives:
            yield reduced
        yield p
        for atom in moving if len(moving) > 1 and not primitives else ():
            if atom.kind == "name":
                yield from self._isolating(reduced, reduced.linear_in(atom))

    def _isolating(self, p: Poly, line: tuple[Poly, Poly] | None) -> Iterator[Poly]:
        if line and (sign := strict_sign(self.inside, line[0], self.goal.depth)):
            slope, rest = line
            yield (cancelled((p - rest) * inverse(slope)) + rest * inverse(slope)) * sign

    def _holds_for(self, f: Poly) -> bool:
        goal, inside = self.goal, self.inside
        slope = derivative(inside, f, self.name)
        if 0 < _moving_binders(f, self.name) <= _moving_binders(slope, self.name):
            return False
        seen = inside.samples.signs(slope)
        if seen == NONZERO:
            return goal.allowed != ZERO and self._rises_then_falls(f, slope)
        if seen and goal.allowed == ZERO:
            return False
        for side in (LOW, HIGH) if not seen else (HIGH,) if seen == NEGATIVE else (LOW,):
            with suppress(Stuck):
                if self._rises_from(side, f, slope * side):
                    return True
        return False

    def _rises_from(self, side: int, f: Poly, rise: Poly) -> bool:
        goal, depth = self.goal, self.goal.depth
        if goal.allowed == ZERO and not self.inside.show(rise, ZERO, depth):
            return False
        start = self._limit(f, side)
        if not self.base.show(start, goal.weak, depth):
            return False
        wanted = goal.weak if self.base.show(start, goal.allowed, depth) else goal.allowed
        return self.inside.show(rise, wanted, depth) is not None

    def _rises_then_falls(self, f: Poly, slope: Poly) -> bool:
        """It does if something with the sign of the slope decreases. Then it is least at an end."""
        inside, depth = self.inside, self.goal.depth
        for g in self._forms(slope):
            bend = -derivative(inside, g, self.name)
            if not inside.samples.signs(bend) & NEGATIVE:
                ends = (self._limit(f, side) for side in (LOW, HIGH))
                if not all(self.base.show(end, NONNEGATIVE, depth) for end in ends):
                    return False
                if inside.show(bend, self.goal.allowed, depth):
                    return True
        return False

    def _limit(self, f: Poly, side: int) -> Poly:
        return limit(self.base, f, self.name, self.span.end(side), side)
