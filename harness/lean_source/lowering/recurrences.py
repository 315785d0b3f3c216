"""A sequence that a hypothesis gives by its earlier terms."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from math import floor

from harness.language.tree import Call, Compare, Expr, Name, Number, number
from harness.language.types import Type
from harness.lean_source.lowering.arithmetic import computed
from harness.lean_source.lowering.clauses import Clause
from harness.lean_source.lowering.equations import solution
from harness.lean_source.lowering.evaluation import Evaluator
from harness.lean_source.lowering.recursion import Calling, recursive
from harness.lean_source.lowering.values import (
    NUMBERS,
    Closure,
    Kind,
    Value,
    choice,
    conjunction,
)
from harness.lean_source.lowering.variables import Variables
from harness.lean_source.source import Unreadable
from harness.lean_source.terms import variables_in

# A recurrence is written out at literal arguments, while its terms stay this small.
_MOST_FIRST_TERMS, _LAST_WRITTEN_OUT, _LARGEST_TERM = 12, 2100, 400


class Recurrence:
    def __init__(
        self, clause: Clause, evaluator: Evaluator, variables: Variables, kind: Kind
    ) -> None:
        self._clause, self._evaluator, self._context = clause, evaluator, evaluator.context
        self._variables, self._kind, self._offset = variables, kind, clause.offset or 0
        self._start = self._checked_start()
        self._terms: list[Expr] = []
        self._first = cache(self._first_term)

    def _step(self, itself: Callable[[Expr], Expr], n: Expr) -> Value:
        clause, context = self._clause, self._context

        def at(function: Callable[[Expr], Expr]) -> Value:
            env = {clause.bound[0]: n, clause.subject: Closure(function, "n")}
            return self._evaluator.value(clause.value, env)

        if not clause.is_implicit:
            return at(itself)
        latest, numbers = computed("add", n, number(self._offset)), NUMBERS[self._kind.name]
        with context.bound("term", numbers) as term:
            equation = at(lambda index: term if index == latest else itself(index))
        is_group = self._kind.name in ("Int", "Rat", "Real", "Complex")
        if not is_group or (value := solution(equation, term.name, numbers)) is None:
            raise Unreadable("the recurrence cannot be solved for its last term")
        return value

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
                return Name("earlier term", NUMBERS[self._kind.name])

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
