"""Hypotheses that define a variable: `x = e`, `∀ x, f x = e`, `∀ x, x ∈ s ↔ p`, or a recurrence.

Such a hypothesis holds exactly if the variable has the value that is built here, whatever the
parts that it leaves free. So it is dropped, and neither search nor proof has to meet it.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from harness.language.tree import Compare
from harness.lean_source import terms
from harness.lean_source.lowering import collections
from harness.lean_source.lowering.clauses import Clause, clauses_of
from harness.lean_source.lowering.evaluation import Evaluator
from harness.lean_source.lowering.recurrences import Recurrence
from harness.lean_source.lowering.telescope import Telescope
from harness.lean_source.lowering.values import (
    ONE,
    ZERO,
    Closure,
    Value,
    conjunction,
)
from harness.lean_source.lowering.variables import Variables
from harness.lean_source.terms import Term, Variable, head, variables_in


class Definitions:
    def __init__(self, telescope: Telescope, refused: set[Variable]) -> None:
        """The `refused` stay variables."""
        self.clauses: dict[Variable, Clause] = {}
        self.used: set[Term] = set()
        variables = [
            each
            for each in telescope.variables
            if each not in refused and terms.known(each.type) is not terms.TYPE
        ]
        found = [x for each in telescope.hypotheses for x in clauses_of(each, variables)]
        for clause in sorted(found, key=_preference):
            if not clause.is_explicit and clause.offset is not None:
                literal = (x for x in found if x.subject is clause.subject and _is_first_term(x))
                clause = replace(clause, first_terms=tuple(literal))
            elif not clause.is_explicit or (head(clause.subject.type) == "List" and clause.args):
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


def _preference(clause: Clause) -> tuple[int, ...]:
    """Functions go first, so that `a 1 = x` gives a first term and does not define `x`."""
    return not clause.args, clause.is_implicit, len(clause.guards), not clause.is_explicit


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
        return Recurrence(clause, evaluator, variables, kind.args[1]).function()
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
