"""The negation of a theorem in its own words, and the commands by which Lean vouches for it."""

import re
from collections.abc import Iterator
from itertools import count

from harness.lean.disproofs.wording import written
from harness.lean_source import binders
from harness.lean_source.declarations import Theorem
from harness.lean_source.statements import Statement
from harness.lean_source.terms import Forall, Variable, known

_CLOSING = {"(": ")", "{": "}", "[": "]"}
_ANY_UNIVERSE = re.compile(r"\b(?:Type|Sort)(?:\*| +(?:_|[uvw][\d_₀-₉]*)(?![\w']))")
_MINDS_COLUMNS = re.compile(r"\b(?:let|have|match|by)\b")


def unused_name(theorem: Theorem, wanted: str) -> str:
    names = (wanted + f"_{number}" * (number > 1) for number in count(1))
    return next(name for name in names if name not in theorem.module.code)


class Negation:
    def __init__(self, theorem: Theorem, statement: Statement) -> None:
        self._theorem, self._statement = theorem, statement
        self._end = theorem.start + len(theorem.text)
        parser = theorem.parser()
        self._start = parser.token.start
        leading = len(binders.telescope(parser))
        self._after_binders = max(parser.done, self._start)
        parser.expect(":")
        self._before_type, result = parser.token.start, parser.term()
        while result.kind == "forall":
            leading, result = leading + 1, result.parts[1]
        variables = list(_leading_variables(statement))
        self._outer = variables[: len(variables) - leading]
        # The namespace in its name is open within its statement.
        own = theorem.module.code[theorem.command.body : theorem.after_name].strip()
        stem = re.sub(r"«[^»]*»$", "statement", own) or "example"
        self.name = unused_name(theorem, f"{stem}_is_false")
        self._copy = unused_name(theorem, f"{stem}_as_stated")

    @property
    def declaration(self) -> str:
        """Up to its `:=`. No variable of the section may be bound outside the negation."""
        own = self._verbatim(self._start, self._after_binders)
        bound = "".join(f" {self._binder(each)}" for each in self._outer) + own
        claim = self._verbatim(self._before_type, self._end)
        negated = f"∀{bound},{claim}" if bound else f"({claim.removeprefix(' ')})"
        omitted = " ".join(
            f"[{self._type(each)}]" if each.name == "_" else each.name for each in self._of_section
        )
        # A witness is a type of the lowest universe.
        declaration = f"theorem {self.name} : ¬ {_ANY_UNIVERSE.sub('Type', negated)}"
        return f"omit {omitted} in\n" * bool(omitted) + declaration

    @property
    def audit(self) -> str:
        """Lean accepts it only if the disproof negates the theorem. Its last line lists axioms."""
        universes = self._theorem.module.code[self._theorem.after_name : self._start].strip()
        included = " ".join(each.name for each in self._of_section if each.name != "_")
        return (
            "set_option warningAsError false\n"
            + f"include {included} in\n" * bool(included)
            + f"theorem {self._copy}{universes}{self._verbatim(self._start, self._end)} := sorry\n"
            + f"example := (@{self.name} : ¬ type_of% @{self._copy})\n"
            + f"set_option pp.fullNames true in #print axioms {self.name}\n"
        )

    @property
    def _of_section(self) -> list[Variable]:
        return self._outer[len(self._statement.auto_bound) :]

    def _verbatim(self, start: int, end: int) -> str:
        """After a space, or on a line of its own if it had one or its layout matters."""
        source = self._theorem.module.source
        text, column = source.text[start:end], source.place(start)[1] - 1
        begins_line = not source.text[start - column : start].strip(" :")
        if text and (begins_line or ("\n" in text and _MINDS_COLUMNS.search(text))):
            return f"\n{' ' * column}{text}"
        return text and f" {text}"

    def _binder(self, variable: Variable) -> str:
        name = "" if variable.name == "_" and variable.mode == "[" else f"{variable.name} : "
        return f"{variable.mode}{name}{self._type(variable)}{_CLOSING[variable.mode]}"

    def _type(self, variable: Variable) -> str:
        for declared in self._theorem.scope.named([variable.name] * (variable.name != "_")):
            if (annotation := declared.binder.parts[0]).kind not in ("hole", "unread"):
                place = annotation.place
                return place.source.text[place.start : place.end]
        return written(variable.type)


def _leading_variables(statement: Statement) -> Iterator[Variable]:
    term = statement.term
    while isinstance(term := known(term), Forall):
        yield term.variable
        term = term.body
