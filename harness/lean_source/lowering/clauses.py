"""The hypotheses that have the form of a definition."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from harness.lean_source import terms
from harness.lean_source.lowering.values import (
    NUMBERS,
)
from harness.lean_source.terms import Constant, Term, Variable, head, known, variables_in


@dataclass(frozen=True)
class Clause:
    """For all `bound` that meet the `guards`, `subject` at `args` is `value`."""

    hypothesis: Term
    subject: Variable
    args: tuple[Term, ...]
    value: Term
    bound: tuple[Variable, ...]
    guards: tuple[Term, ...]
    is_implicit: bool = False  # `value` is an equation that is still to be solved for it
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


def clauses_of(hypothesis: Term, variables: Sequence[Variable]) -> Iterator[Clause]:
    binders, term = list[Variable](), hypothesis
    while isinstance(term := known(term), terms.Forall):
        binders, term = [*binders, term.variable], term.body
    if not (isinstance(term, Constant) and term.name in ("Eq", "Iff")):
        return
    guards = tuple(each.type for each in binders if terms.is_proposition(each.type))
    bound = tuple(each for each in binders if not terms.is_proposition(each.type))
    left, right = term.args[-2:]
    for side, value in ((left, right), (right, left)):
        args: tuple[Term, ...] = ()
        while isinstance(side := known(side), terms.Application):
            args, side = (known(side.argument), *args), side.function
        if isinstance(side, Constant) and side.name == "Membership.mem" and not args:
            collection, member = map(known, side.args[-2:])
            side, args = collection, (member,)
        if isinstance(side, Variable) and side in variables:
            yield Clause(hypothesis, side, args, value, bound, guards)
    inner = (
        Clause(hypothesis, subject, (known(part.argument),), term, bound, guards, is_implicit=True)
        for part in terms.walk(term)
        if isinstance(part, terms.Application) and (subject := known(part.function)) in variables
        if isinstance(subject, Variable) and term.name == "Eq"
    )
    if latest := max(inner, key=lambda each: each.offset or 0, default=None):
        yield from [latest] * bool(latest.offset)
