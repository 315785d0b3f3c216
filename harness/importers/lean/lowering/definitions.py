"""Hypotheses that define a variable: `x = e`, `∀ x, f x = e`, `∀ x, x ∈ s ↔ p`, or a recurrence.

Such a hypothesis holds exactly if the variable has the value that is built here, whatever the
parts that it leaves free. So it is dropped, and neither search nor proof has to meet it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from math import floor

from harness.importers.lean import terms
from harness.importers.lean.lowering import collections
from harness.importers.lean.lowering.arithmetic import computed
from harness.importers.lean.lowering.evaluation import Evaluator
from harness.importers.lean.lowering.recursion import Calling, recursive
from harness.importers.lean.lowering.telescope import Telescope
from harness.importers.lean.lowering.values import (
    NUMBERS,
    ONE,
    ZERO,
    Closure,
    Kind,
    Value,
    choice,
    conjunction,
)
from harness.importers.lean.lowering.variables import Variables
from harness.importers.lean.source import Unreadable
from harness.importers.lean.terms import Constant, Term, Variable, head, known, variables_in
from harness.language.tree import Call, Compare, Expr, Name, Number, number
from harness.language.types import Type

# A recurrence is written out at literal arguments, while its terms stay this small.
_MOST_FIRST_TERMS, _LAST_WRITTEN_OUT, _LARGEST_TERM = 12, 2100, 400


@dataclass(frozen=True)
class Clause:
    """For all `bound` that meet the `guards`, `subject` at `args` is `value`."""

    hypothesis: Term
    subject: Variable
    args: tuple[Term, ...]
    value: Term
    bound: tuple[Variable, ...]
    guards: tuple[Term, ...]
    first_terms: tuple[Clause, ...] = ()  # of a recurrence

    @property
    def mentioned(self) -> set[Variable]:
        own = set[Variable]().union(*map(variables_in, (self.value, *self.guards)))
        return own.union(*(each.mentioned for each in self.first_terms))

    @property
    def is_explicit(self) -> bool:
        is_general = len(self.args) == len(self.bound) and set(self.args) == set(self.bound)
        may_be_guarded = bool(self.args) and head(self.subject.type) == ""
        return (
            is_general
            and self.subject not in self.mentioned
            and (may_be_guarded or not self.guards)
        )

    @property
    def offset(self) -> int | None:
        """The `k` of a recurrence for `a (n + k)`."""
        if len(self.args) != 1 or len(self.bound) != 1 or head(self.bound[0].type) != "Nat":
            return None
        match self.args[0]:
            case Variable() as n:
                offset = Fraction(0)
            case Constant(name="Nat.succ", args=(n,)):
                offset = Fraction(1)
            case Constant(name="HAdd.hAdd", args=(_, _, n, k)) if isinstance(
                k := known(k), terms.Numeral
            ):
                offset = k.value
            case _:
                return None
        is_sequence = (
            isinstance(kind := known(self.subject.type), terms.Forall)
            and head(kind.body) in NUMBERS
        )
        return int(offset) if known(n) is self.bound[0] and is_sequence else None


def _clauses(hypothesis: Term, variables: Sequence[Variable]) -> Iterator[Clause]:
    binders, term = [], hypothesis
    while isinstance(term := known(term), terms.Forall):
        binders, term = [*binders, term.variable], term.body
    if not (isinstance(term, Constant) and term.name in ("Eq", "Iff")):
        return
    guards = tuple(each.type for each in binders if terms.is_proposition(each.type))
    bound = tuple(each for each in binders if not terms.is_proposition(each.type))
    for side, value in (term.args[-2:], term.args[:-3:-1]):
        args: tuple[Term, ...] = ()
        while isinstance(side := known(side), terms.Application):
            args, side = (known(side.argument), *args), side.function
        if isinstance(side, Constant) and side.name == "Membership.mem" and not args:
            side, args = known(side.args[-2]), (known(side.args[-1]),)
        if isinstance(side, Variable) and side in variables:
            yield Clause(hypothesis, side, args, value, bound, guards)


class Definitions:
    def __init__(self, telescope: Telescope, refused: set[Variable]) -> None:
        """The `refused` stay variables."""
        self.clauses: dict[Variable, Clause] = {}
        self.used: set[Term] = set()
        variables = [each for each in telescope.variables if each not in refused]
        found = [x for each in telescope.hypotheses for x in _clauses(each, variables)]
        for clause in sorted(found, key=lambda each: (len(each.guards), not each.is_explicit)):
            if not clause.is_explicit and clause.offset is not None:
                literal = (x for x in found if x.subject is clause.subject and _is_first_term(x))
                clause = replace(clause, first_terms=tuple(literal))
            elif (
                not clause.is_explicit
                or head(clause.subject.type) in ("List", "Type")
                and clause.args
            ):
                continue
            is_new = clause.subject not in self.clauses and clause.hypothesis not in self.used
            if is_new and not self._leads_to(clause.mentioned - {clause.subject}, clause.subject):
                self.clauses[clause.subject] = clause
                self.used.add(clause.hypothesis)

    def _leads_to(self, variables: set[Variable], target: Variable) -> bool:
        seen, pending = set(variables), list(variables)
        while pending:
            variable = pending.pop()
            further = variables_in(variable.type)
            further |= self.clauses[variable].mentioned if variable in self.clauses else set()
            pending += further - seen
            seen |= further
        return target in seen


def _is_first_term(clause: Clause) -> bool:
    is_literal = len(clause.args) == 1 and isinstance(clause.args[0], terms.Numeral)
    return (
        is_literal
        and not (clause.bound or clause.guards)
        and clause.subject not in clause.mentioned
    )


def defined_value(clause: Clause, evaluator: Evaluator, variables: Variables) -> Value:
    context, kind = evaluator.context, evaluator.value(clause.subject.type, {})
    if not clause.is_explicit:
        return _Recurrence(clause, evaluator, variables, kind.args[1]).function()
    # Where no guard holds the function is free.
    free = cache(lambda: variables.fresh(clause.subject.name, kind))

    def given(*values: Value) -> Value:
        if len(values) < len(clause.args):
            return Closure(
                lambda x: given(*values, x), getattr(clause.args[len(values)], "name", "x")
            )
        env = {
            x: value
            for x, value in zip(clause.args, values, strict=True)
            if isinstance(x, Variable)
        }

        def elsewhere() -> Value:
            function = free()
            for value in values:
                function = function(value)
            return function

        guard = conjunction(*(evaluator.value(each, env) for each in clause.guards))
        return context.branch(guard, lambda: evaluator.value(clause.value, env), elsewhere)

    if kind.name != "Finset" or not clause.args:
        return given()
    members = collections.as_set(context, kind.args[0], given())
    # The hypothesis also says that the set is finite, as it is if it can be counted.
    variables.assume(Compare("<=", ZERO, members.through("Sum", lambda _: ONE, "x")))
    return replace(members, is_finite=True)


class _Recurrence:
    def __init__(
        self, clause: Clause, evaluator: Evaluator, variables: Variables, kind: Kind
    ) -> None:
        self._clause, self._evaluator, self._context = clause, evaluator, evaluator.context
        self._variables, self._kind, self._offset = variables, kind, clause.offset or 0
        self._start = self._checked_start()
        self._terms: list[Expr] = []
        self._first = cache(self._first_term)

    def _step(self, itself: Callable[[Expr], Expr], n: Expr) -> Value:
        env = {self._clause.bound[0]: n, self._clause.subject: Closure(itself, "n")}
        return self._evaluator.value(self._clause.value, env)

    def _checked_start(self) -> int:
        """The least `n` of the hypothesis. Each term must follow from earlier ones."""
        clause, context = self._clause, self._context
        with context.bound("n", Type.NATURAL) as n:
            if any(clause.subject in variables_in(each) for each in clause.guards):
                raise Unreadable("the recurrence has a condition")
            guard = conjunction(
                *(self._evaluator.value(x, {clause.bound[0]: n}) for x in clause.guards)
            )
            low = context.facts.given(guard).floor(n)
            start = int(low.value) if low else 0
            is_from_start = Compare("<=", number(start), n)
            is_bound = context.facts.given(is_from_start).shows(guard)
            if not is_bound or start + self._offset > _MOST_FIRST_TERMS:
                raise Unreadable("the recurrence has a condition")

            def earlier(index: Expr) -> Expr:
                excess = self._excess(index, n, start)
                if excess is None or excess >= self._offset:
                    raise Unreadable("the recurrence may not end")
                return Name("term", NUMBERS[self._kind.name])

            context.where(is_from_start, lambda: self._step(earlier, n))
        return start

    def _excess(self, index: Expr, n: Name, start: int) -> Fraction | None:
        """A bound on `index - n`, for every `n` from the start."""
        match index:
            case Number(value):
                return value - start
            case Name() if index == n:
                return Fraction(0)
            case Name():
                tests = (x for x in self._context.facts.conditions if isinstance(x, Compare))
                highs = (x.right for x in tests if x.op == "<=" and x.left == index)
                found = (self._excess(high, n, start) for high in highs if high.free <= {n.name})
                return min((x for x in found if x is not None), default=None)
            case Call(function, (inner, Number(value))) if (
                x := self._excess(inner, n, start)
            ) is not None:
                by_function = {"add": x + value, "sub": x - value, "max": max(x, value - start)}
                return by_function.get(function)
            case Call("sub", (inner, other)) if other.type is Type.NATURAL:
                return self._excess(inner, n, start)
            case Call("floor", (Call("div", (inner, Number(value))),)) if value >= 1:
                x = self._excess(inner, n, start)
                return None if x is None else Fraction(floor((start + x) / value) - start)
        return None

    def _first_term(self, index: int) -> Expr:
        with self._context.changed(facts=self._context.outermost):
            for clause in self._clause.first_terms:
                if getattr(clause.args[0], "value", None) == index:
                    return self._evaluator.value(clause.value, {})  # type: ignore[no-any-return]
            return self._variables.fresh(f"{self._clause.subject.name} {index}", self._kind)  # type: ignore[no-any-return]

    def _written_out(self, index: int) -> Expr | None:
        first = self._start + self._offset
        if index < first:
            return self._first(index)
        with self._context.changed(facts=self._context.outermost):
            while len(self._terms) <= index - first:
                if self._terms and self._terms[-1].size > _LARGEST_TERM:
                    return None
                self._terms.append(self._step(self._at, number(self._start + len(self._terms))))
        return self._terms[index - first]

    def _at(self, index: Expr) -> Expr:
        is_early = isinstance(index, Number) and 0 <= index.value <= _LAST_WRITTEN_OUT
        found = (
            self._written_out(int(index.value)) if is_early and isinstance(index, Number) else None
        )
        return found or self._by_rule(index)

    def _by_rule(self, index: Expr) -> Expr:
        first, context = self._start + self._offset, self._context
        early = list(map(self._first, range(first)))

        def body(itself: Calling, n: Name) -> Expr:
            is_late = Compare("<=", number(first), n)
            value = context.where(
                is_late, lambda: self._step(itself, computed("sub", n, number(self._offset)))
            )
            for place, term in reversed(list(enumerate(early))):
                value = choice(Compare("==", n, number(place)), term, value)
            return value  # type: ignore[no-any-return]

        name, numbers = self._clause.subject.name, NUMBERS[self._kind.name]
        return recursive(context, name, [("index", Type.NATURAL)], numbers, body)(index)

    def function(self) -> Closure:
        return Closure(self._at, "n")
