"""Elaborating a name or an application: overloads, dot notation and implicit arguments."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from harness.lean_source.solver import SOLVED, Instance, TooLong, is_unknown, require_small
from harness.lean_source.source import Place, Unreadable
from harness.lean_source.syntax import Syntax
from harness.lean_source.terms import (
    PROP,
    TYPE,
    Application,
    Constant,
    Definition,
    Forall,
    Term,
    Unknown,
    Variable,
    function,
    head,
    is_proposition,
    known,
    parts,
    show_type,
    substitute,
    variables_in,
)

if TYPE_CHECKING:
    from harness.lean_source.elaborator import Elaborator, Locals

Argument = Syntax | Term
_NUMBERED = {"Prod": ("fst", "snd"), "Subtype": ("val",), "Fin": ("val",), "Complex": ("re", "im")}
PROOF = Constant(Constant(PROP, "True"), "trivial")


@dataclass(frozen=True)
class Call:
    elaborator: Elaborator
    scope: Locals
    place: Place

    def of(self, syntax: Syntax, expected: Term | None) -> Term:
        callee, *args = syntax.parts if syntax.kind == "apply" else (syntax,)
        fields: list[str] = []
        while callee.kind == "field":
            fields, callee = [callee.text, *fields], callee.parts[0]
        if callee.kind == "dotted":
            if fields:
                raise Unreadable(
                    "the type of a name that begins with a dot is not known", self.place
                )
            self.elaborator.solver.wait_for(expected)
            return self.applied(self._member(head(expected or TYPE), callee.text), args, expected)
        if callee.kind not in ("name", "global"):
            return self._through(self.elaborator.term(callee, self.scope), fields, args, expected)
        meanings, more = self.elaborator.meanings(callee, self.scope)
        attempts = [partial(self._through, x, [*more, *fields], args, expected) for x in meanings]
        return attempts[0]() if len(attempts) == 1 else self._overloaded(attempts, callee, expected)

    def _overloaded(
        self, attempts: Sequence[Callable[[], Term]], name: Syntax, expected: Term | None
    ) -> Term:
        """The one that fits, at once or else when all that is pending has been settled."""
        solver, errors = self.elaborator.solver, []

        def fits(attempt: Callable[[], Term], to_the_end: bool) -> bool:
            state = solver.save()
            try:
                self.elaborator.coerced(attempt(), expected, self.place)
                if to_the_end:
                    solver.finish()
            except TooLong:
                raise
            except Unreadable as error:
                errors.append(error)
                return False
            finally:
                solver.restore(state)
            return True

        fitting = [attempt for attempt in attempts if fits(attempt, False)]
        if not fitting:
            raise next((e for e in errors if e.cause.endswith("is not known")), errors[0])
        if len(fitting) > 1:
            fitting = [attempt for attempt in fitting if fits(attempt, True)]
        if len(fitting) != 1:
            raise Unreadable(f"`{name.text}` is ambiguous", name.place)
        return self.elaborator.coerced(fitting[0](), expected, self.place)

    def _through(
        self,
        callee: Term | Definition,
        fields: Sequence[str],
        args: Sequence[Argument],
        expected: Term | None,
    ) -> Term:
        if not fields:
            return self.applied(callee, args, expected)
        subject = self.applied(callee, (), None)
        for field in fields[:-1]:
            subject = self._method(subject, field, (), None)
        return self._method(subject, fields[-1], args, expected)

    def _member(self, owner: str, field: str) -> Definition:
        if not (definition := self.elaborator.names.member(owner, field)):
            raise Unreadable(f"`{owner}.{field}` is not known", self.place)
        return definition

    def _method(
        self, subject: Term, field: str, args: Sequence[Argument], expected: Term | None
    ) -> Term:
        solver = self.elaborator.solver
        solver.wait_for(subject.type)
        if is_unknown(subject.type):
            solver.use_defaults()
        if is_proposition(subject.type):
            return PROOF
        owner = "Function" if isinstance(known(subject.type), Forall) else head(subject.type)
        if field.isdigit():
            field = dict(enumerate(_NUMBERED.get(owner, ()), 1)).get(int(field[:9]), field)
        if owner == "Subtype" and field in ("2", "property", "prop"):
            return PROOF
        definition = self._member(owner or show_type(subject.type), field)
        explicit = [p for p in definition.parameters if p.mode == "("]
        for place, parameter in enumerate(explicit):
            is_function = owner == "Function" and isinstance(parameter.type, Forall)
            if is_function or head(parameter.type) == owner:
                if place > len(args):
                    return self._declared(definition, args, expected, {parameter: subject})
                return self.applied(definition, [*args[:place], subject, *args[place:]], expected)
        return self.applied(definition, [subject, *args], expected)

    def applied(
        self, callee: Term | Definition, args: Sequence[Argument], expected: Term | None
    ) -> Term:
        if isinstance(callee, Definition):
            return self._declared(callee, args, expected, {})
        if args:
            self.elaborator.solver.wait_for(callee.type)
        for arg in args:
            callee = self._at(callee, arg)
        return callee

    def _at(self, callee: Term, arg: Argument) -> Term:
        if is_unknown(callee.type):
            self.elaborator.solver.use_defaults()
        match kind := known(callee.type):
            case _ if is_proposition(kind):
                return PROOF
            case Forall(variable=variable) if variable.mode == "(":
                value = self._argument(arg, variable.type)
                return Application(substitute(kind.body, {variable: value}), callee, value)
            case Constant(name="Set"):
                return Application(PROP, callee, self._argument(arg, kind.args[0]))
        raise Unreadable(f"a value of type `{show_type(kind)}` is applied", self.place)

    def _argument(self, arg: Argument, wanted: Term) -> Term:
        if is_proposition(wanted):
            return PROOF
        if isinstance(arg, Term):
            return self.elaborator.coerced(arg, wanted, self.place)
        return self.elaborator.checked(arg, self.scope, wanted)

    def _declared(
        self,
        definition: Definition,
        args: Sequence[Argument],
        expected: Term | None,
        given: dict[Variable, Term],
    ) -> Term:
        solver, waiting = self.elaborator.solver, list(args)
        values: dict[Variable, Term] = {}
        instances: list[Instance] = []
        missing: list[Variable] = []
        may_propagate = expected is not None and head(expected) != "Prop"
        for place, parameter in enumerate(definition.parameters):
            wanted = substitute(parameter.type, values)
            if parameter.mode == "[":
                values[parameter] = PROOF
                if head(wanted) in SOLVED:
                    instances.append(Instance(head(wanted), parts(wanted), self.place))
            elif parameter.mode == "{":
                values[parameter] = PROOF if is_proposition(wanted) else Unknown(wanted)
            elif parameter in given:
                values[parameter] = self._argument(given[parameter], wanted)
            elif waiting:
                if may_propagate and isinstance(waiting[0], Syntax) and expected:
                    result = _resulting(definition, place, len(waiting), values)
                    may_propagate = not (result and solver.unify(expected, result))
                instances = [each for each in instances if not solver.solve(each)]
                values[parameter] = self._argument(waiting.pop(0), wanted)
            else:
                missing.append(variable := replace(parameter, type=wanted))
                values[parameter] = variable
        term = self._constant(definition, values)
        for variable in reversed(missing):
            term = function(variable, term)
        for arg in waiting:
            term = self._at(term, arg)
        instances = [each for each in instances if not solver.solve(each)]
        if expected is not None:
            solver.unify(expected, term.type)
        solver.pending += [each for each in instances if not solver.solve(each)]
        return term

    def _constant(self, definition: Definition, values: dict[Variable, Term]) -> Term:
        if definition.name == "Type":
            return TYPE
        if definition.result is TYPE and definition.body is not None:
            require_small(definition.body)
            return substitute(definition.body, values)
        own = self.elaborator.names.own(definition)
        result = substitute(definition.result, values)
        return Constant(result, definition.name, tuple(values.values()), self.place.text, own)


def _resulting(
    definition: Definition, place: int, count: int, values: dict[Variable, Term]
) -> Term | None:
    """The type after `count` more arguments, unless it depends on them."""
    rest = definition.parameters[place:]
    result, missing = definition.result, [p for p in rest if p.mode == "("][count:]
    for _ in range(count - sum(p.mode == "(" for p in rest)):
        if not isinstance(result := known(result), Forall):
            return None
        result = result.body
    for parameter in reversed(missing):
        result = Forall(TYPE, parameter, result)
    is_dependent = not variables_in(result).isdisjoint(set(rest) - set(missing))
    return None if is_dependent else substitute(result, values)
