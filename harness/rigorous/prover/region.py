"""A set of points, described by spans and facts, with all that has been learnt about it.

What is learnt of a value holds at those points of the region where the value is defined.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from harness.language.tree import (
    INF,
    MINUS_INF,
    Compare,
    Condition,
    Expr,
    Logic,
    Name,
    fresh_name,
    negate,
    substitute,
)
from harness.rigorous.prover.algebra import facts, normal, sign_sets, signs
from harness.rigorous.prover.algebra.factoring import Factors, factored
from harness.rigorous.prover.algebra.intervals import Span
from harness.rigorous.prover.algebra.polynomials import Poly, Ring
from harness.rigorous.prover.budget import Stuck
from harness.rigorous.prover.calculus import definedness
from harness.rigorous.prover.hints import Hints, Primitive, Samples
from harness.rigorous.prover.tactics import attempts

Fact = tuple[Poly, int]  # a value and the signs that it may have

_STEPS_PER_REGION = 60
_STEPS_PER_NODE = 12
_STEPS_PER_QUESTION = 6


@dataclass(frozen=True)
class Attempt:
    """What all the regions of one proof attempt share."""

    ring: Ring
    hints: Hints
    primitive: Primitive
    factors: dict[Poly, Factors] = field(default_factory=dict)
    without_antiderivative: set[Poly] = field(default_factory=set)


class Region:
    def __init__(self, attempt: Attempt, parent: Region | None = None) -> None:
        self.attempt = attempt
        self.ring = attempt.ring
        self.ring.budget.spend(_STEPS_PER_REGION)
        self.parent = parent
        self.hidden: str | None = None  # nothing the parent knows of this variable carries over
        self.spans: dict[str, Span] = dict(parent.spans) if parent else {}  # ends look backwards
        self.facts: list[Fact] = list(parent.facts) if parent else []  # those not in the spans
        self.history: list[Fact] = list(parent.history) if parent else []  # all of them
        self.values: dict[str, Expr] = parent.values if parent else {}  # variables solved for
        self.empty: bool = parent.empty if parent else False
        self.is_tail: bool = parent.is_tail if parent else False  # cut off, so not to be cut again
        self.known: dict[Poly, int] = {}  # by monic value
        self.estimated: dict[Poly, int] = {}
        self.failures: dict[object, int] = {}  # the depth to which a goal was tried
        self.methods: dict[Fact, str] = {}
        self._settled: dict[object, bool] = {}
        self._forms: dict[Expr, Poly] = {}
        self._children: dict[object, Region] = {}

    def poly(self, expr: Expr) -> Poly:
        """A normal form that equals the expression wherever that is defined."""
        if expr not in self._forms:
            self.ring.budget.spend(_STEPS_PER_NODE)
            if expr.free.isdisjoint(self.values):
                self._forms[expr] = normal.form(self, expr)
            else:
                self._forms[expr] = self.poly(self.solved(expr))
        return self._forms[expr]

    def solved(self, expr: Expr) -> Expr:
        """Without the variables that have been solved for."""
        for name, value in self.values.items():
            expr = self.ring.put(expr, name, value)
        return expr

    def variable(self, name: str) -> Poly:
        return self.poly(Name(name))

    def at(self, p: Poly, name: str, value: Poly) -> Poly:
        return self.poly(self.ring.put(p.tree, name, value.tree))

    def end(self, expr: Expr) -> Poly | None:
        return None if expr in (INF, MINUS_INF) else self.poly(expr)

    def factors(self, p: Poly) -> Factors:
        if p not in self.attempt.factors:
            self.attempt.factors[p] = factored(p)
        return self.attempt.factors[p]

    def signs(self, p: Poly) -> int:
        """The signs that cheap reasoning cannot rule out."""
        return signs.possible(self, p)

    def has(self, p: Poly, allowed: int) -> bool:
        return sign_sets.within(self.signs(p), allowed)

    def shows(self, p: Poly, allowed: int) -> bool:
        """Like `has`, but with a search fit for a side condition."""
        return attempts.search(self, p, allowed, attempts.SIDE_DEPTH) is not None

    def defines(self, expr: Expr) -> bool:
        return definedness.is_defined(self, expr)

    def settles(self, question: object, names: frozenset[str], test: Callable[[], bool]) -> bool:
        """A remembered test about these variables, which holds of every part if of the whole."""
        if question not in self._settled:
            self.ring.budget.spend(_STEPS_PER_QUESTION)
            self._settled[question] = False  # the answer to a circular question
            inherited = any(larger._settled.get(question) for larger in self.lineage(names))
            with suppress(Stuck):
                self._settled[question] = self.empty or inherited or test()
        return self._settled[question]

    def learn(self, p: Poly, mask: int) -> None:
        if p.atoms:
            mask = mask if p.leading > 0 else sign_sets.flipped(mask)
            if not sign_sets.within(self.known.get(p.monic, sign_sets.ANY), mask):
                self.known[p.monic] = self.known.get(p.monic, sign_sets.ANY) & mask

    def lineage(self, names: frozenset[str]) -> Iterator[Region]:
        """This region, and the larger ones whose knowledge of these variables holds here."""
        region: Region | None = self
        while region:
            yield region
            region = None if region.hidden in names else region.parent

    def recall(self, monic: Poly) -> int:
        mask = sign_sets.ANY
        for region in self.lineage(monic.free):
            mask &= region.known.get(monic, sign_sets.ANY)
        return mask

    def forget(self) -> None:
        """Drop the weaker conclusions that were drawn before the latest fact."""
        self.estimated.clear()
        self.failures.clear()
        self._forms.clear()
        self._children.clear()
        self.__dict__.pop("samples", None)

    @cached_property
    def samples(self) -> Samples:
        return self.attempt.hints.samples(self)

    def show(self, p: Poly, allowed: int, depth: int) -> str | None:
        """The method by which `p` is shown to have only these signs, within so many steps."""
        return attempts.show(self, p, allowed, depth)

    def fresh_name(self) -> str:
        return fresh_name("#", self.spans.keys() | self.values.keys())

    def extended(self, span: Span, name: str | None = None) -> tuple[Region, str]:
        """The region with one more variable, and its name."""
        name = name or self.fresh_name()
        if (name, span) not in self._children:
            child = self._children[name, span] = Region(self.attempt, self)
            child.spans[name] = span
            child.history += span.facts(child.variable(name))
            facts.add_nonempty(child, span)
        return self._children[name, span], name

    def assuming(self, p: Poly, mask: int) -> Region:
        """The part where `p`, which is defined throughout, has one of the given signs."""
        if self.has(p, mask):
            return self
        if (p, mask) not in self._children:
            self._children[p, mask] = facts.restricted(self, p, mask)
        return self._children[p, mask]

    def cases(self, p: Poly) -> Iterator[Region]:
        """A cover by parts on each of which `p` has one sign."""
        parts = (self.assuming(p, mask) for mask in sign_sets.EACH if mask & self.signs(p))
        return (part for part in parts if not part.empty)

    def given(self, condition: Condition) -> list[Region]:
        """A cover of the part where a defined condition holds."""
        if isinstance(condition, Compare):
            gap = self.poly(condition.left) - self.poly(condition.right)
            part = self.assuming(gap, sign_sets.OF_RELATION[condition.op])
            return [] if part.empty else [part]
        assert isinstance(condition, Logic)
        settled: list[Region] = []
        reached = [self]
        for test in condition.parts:
            if condition.op == "or":
                settled += (part for region in reached for part in region.given(test))
                test = negate(test)
            reached = [part for region in reached for part in region.given(test)]
        return settled if condition.op == "or" else reached

    def without(self, name: str) -> tuple[Region, Span]:
        """The projection along a variable, and a span that holds it at each point."""
        if name not in self._children:
            self._children[name] = facts.reordered(self, name)
        ordered = self._children[name]
        span = ordered.spans[name]
        if ("without", name) not in self._children:
            base = self._children["without", name] = Region(self.attempt, ordered)
            base.hidden = name
            base.values = {}
            del base.spans[name]
            base.facts = [fact for fact in base.facts if name not in fact[0].free]
            base.history = [fact for fact in base.history if name not in fact[0].free]
            facts.add_nonempty(base, span)
        return self._children["without", name], span

    def pinned(self, name: str, value: Poly) -> Region:
        """The part where a variable has a value, which is defined and does not mention it."""
        if name in value.free:
            raise Stuck
        child = self.copy()
        child.hidden = name
        solved = {name: value.tree}
        child.values = {n: substitute(v, solved) for n, v in self.values.items()} | solved
        facts.replay(child, name, keep=False)
        return child

    def copy(self) -> Region:
        return Region(self.attempt, self)

    def reset(self, name: str) -> None:
        self.spans[name] = replace(Span(), integer=self.spans[name].integer)
