"""A `match` on numbers and pairs, as tests and projections."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from harness.lean_source.source import Unreadable
from harness.lean_source.syntax import Syntax
from harness.lean_source.terms import (
    NAT,
    PROP,
    TYPE,
    Constant,
    Numeral,
    Term,
    Unknown,
    head,
    known,
    named_type,
    parts,
)

if TYPE_CHECKING:
    from harness.lean_source.elaborator import Elaborator, Locals

_SUCCESSORS = ("Nat.succ", "succ")
_NUMERALS = {"Nat.zero": 0, "zero": 0}


def matched(elaborator: Elaborator, syntax: Syntax, scope: Locals, expected: Term | None) -> Term:
    """Lean has checked that the cases leave nothing out, so the last needs no test."""
    solver = elaborator.solver
    solver.wait_for(expected)
    subjects = [elaborator.term(part, scope) for part in syntax.parts if part.kind != "case"]
    for subject in subjects:
        solver.wait_for(subject.type)
    result = expected or Unknown(TYPE)
    branches: list[tuple[list[Term], Term]] = []
    for case in syntax.parts[len(subjects) :]:
        *patterns, value = case.parts
        if len(patterns) != len(subjects):
            raise Unreadable("a case has too few or too many patterns", case.place)
        pattern = _Pattern(elaborator)
        for each, subject in zip(patterns, subjects, strict=True):
            pattern.read(each, subject)
        if not pattern.tests and case is not syntax.parts[-1]:
            raise Unreadable("such a pattern is not read", case.place)  # it names a constructor
        with solver.apart():
            branches.append(
                (pattern.tests, elaborator.checked(value, scope | pattern.names, result))
            )
            solver.use_defaults()
    term = branches[-1][1]
    for tests, branch in reversed(branches[:-1]):
        condition: Term = Constant(PROP, "True")
        for test in reversed(tests):
            condition = (
                test if head(condition) == "True" else Constant(PROP, "And", (test, condition))
            )
        term = Constant(result, "ite", (result, condition, branch, term))
    return term


class _Pattern:
    def __init__(self, elaborator: Elaborator) -> None:
        self._solver = elaborator.solver
        self.tests: list[Term] = []
        self.names: dict[str, Term] = {}

    def read(self, pattern: Syntax, subject: Term) -> None:
        match pattern:
            case Syntax("hole"):
                return
            case Syntax("number" | "name", text) if text.isdigit() or text in _NUMERALS:
                value = Numeral(subject.type, Fraction(_NUMERALS.get(text, text)))
                self._solver.require("OfNat", (subject.type,), pattern.place)
                self.tests.append(Constant(PROP, "Eq", (subject.type, subject, value)))
            case Syntax("name", "true" | "false" as text):
                self.tests.append(subject if text == "true" else Constant(PROP, "Not", (subject,)))
            case Syntax("name", text) if "." not in text and text not in ("nil", "none"):
                self.names[text] = subject
            case Syntax("operator", "HAdd.hAdd", (inner, Syntax("number", text))):
                self._at_least(inner, subject, Fraction(text))
            case Syntax("apply", _, (Syntax("name", name), inner)) if name in _SUCCESSORS:
                self._at_least(inner, subject, Fraction(1))
            case Syntax("apply", _, (Syntax("global", "Prod.mk"), first, second)):
                self._pair(first, second, subject)
            case Syntax("anonymous", _, (first, second, *rest)):
                later = Syntax("anonymous", "", (second, *rest), pattern.place)
                self._pair(first, later if rest else second, subject)
            case _:
                raise Unreadable("such a pattern is not read", pattern.place)

    def _at_least(self, inner: Syntax, subject: Term, offset: Fraction) -> None:
        if not self._solver.unify(subject.type, NAT):
            raise Unreadable("such a pattern is not read", inner.place)
        least = Numeral(NAT, offset)
        self.tests.append(Constant(PROP, "LE.le", (NAT, least, subject)))
        self.read(inner, Constant(NAT, "HSub.hSub", (NAT, NAT, subject, least)))

    def _pair(self, first: Syntax, second: Syntax, subject: Term) -> None:
        if not self._solver.unify(subject.type, named_type("Prod", Unknown(TYPE), Unknown(TYPE))):
            raise Unreadable("such a pattern is not read", first.place)
        types = parts(known(subject.type))
        self.read(first, Constant(types[0], "Prod.fst", (*types, subject)))
        self.read(second, Constant(types[1], "Prod.snd", (*types, subject)))
