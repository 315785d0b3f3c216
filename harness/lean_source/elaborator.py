"""From syntax to terms, with the types that Lean would infer."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Protocol

from harness.errors import ClaimError
from harness.language.magnitude import literal
from harness.lean_source import classes, operators, patterns
from harness.lean_source.applications import PROOF, Call
from harness.lean_source.solver import Postpone, Solver, TooLong, is_unknown
from harness.lean_source.source import Place, Unreadable
from harness.lean_source.syntax import Syntax, applied
from harness.lean_source.terms import (
    PROP,
    TYPE,
    Application,
    Constant,
    Definition,
    Forall,
    Formula,
    Numeral,
    Term,
    Unknown,
    Unread,
    Variable,
    forall,
    function,
    head,
    is_proposition,
    known,
    named_type,
    parts,
    show_type,
    substitute,
)

Locals = dict[str, Term]
Meanings = tuple[list[Term | Definition], list[str]]
"""What a name may be, and the fields that follow it."""

_CONSTRUCTORS = {"Prod": "Prod.mk", "Complex": "Complex.mk"}


class Names(Protocol):
    """What the names that are not local mean, at one declaration."""

    def meanings(self, name: Syntax, scope: Locals) -> Meanings: ...

    def notation(self, name: str) -> Definition: ...

    def member(self, owner: str, field: str) -> Definition | None: ...

    def own(self, definition: Definition) -> Definition | None:
        """The definition, unless it is a row of the table."""


class Elaborator:
    def __init__(self, names: Names, has_nonzero: bool = False) -> None:
        self.names, self.solver = names, Solver()
        self.has_nonzero = has_nonzero  # a `NeZero` may be in scope

    def meanings(self, name: Syntax, scope: Locals) -> Meanings:
        if name.kind == "global":
            return [self.names.notation(name.text)], []
        first, *fields = name.text.split(".")
        if first not in scope:
            return self.names.meanings(name, scope)
        if isinstance(kind := scope[first].type, Unread):
            raise Unreadable(kind.cause, kind.place)
        return [scope[first]], fields

    def term(self, syntax: Syntax, scope: Locals, expected: Term | None = None) -> Term:
        """Its type need not be the expected one."""
        self.solver.spend(4)
        elaborate = _KINDS[syntax.kind]
        if syntax.kind in ("number", "decimal", "operator", "relation", "forall"):
            return elaborate(self, syntax, scope, expected)
        state = self.solver.save()
        try:
            return elaborate(self, syntax, scope, expected)
        except Postpone:
            self.solver.restore(state)

        def resume() -> Term:
            return self.coerced(
                elaborate(self, syntax, scope, result.type), result.type, syntax.place
            )

        result = self.solver.postponed(resume, expected)
        return result

    def checked(self, syntax: Syntax, scope: Locals, expected: Term | None) -> Term:
        return self.coerced(self.term(syntax, scope, expected), expected, syntax.place)

    def coerced(self, term: Term, expected: Term | None, place: Place) -> Term:
        if expected is None or self.solver.unify(term.type, expected):
            return term
        if known(expected) is TYPE and head(term.type) in ("Set", "Finset"):
            return self._as_type(term, place)
        is_set = head(expected) == "Set"
        if classes.has_cast(term.type, expected) and (
            not is_set or self.solver.unify(parts(known(term.type))[0], parts(known(expected))[0])
        ):
            return Constant(expected, "Coe.coe", (term.type, expected, term))
        found, wanted = show_type(term.type), show_type(expected)
        raise Unreadable(f"a value of type `{found}` stands for one of `{wanted}`", place)

    def type(self, syntax: Syntax, scope: Locals) -> Term:
        """A type or a proposition."""
        if syntax.kind == "hole":
            return Unknown(TYPE)
        if syntax.kind == "cast":
            return self.type(syntax.parts[0], scope)
        if syntax.kind in ("if", "match", "let"):
            return self.checked(syntax, scope, PROP)
        return self._as_type(self.term(syntax, scope), syntax.place)

    def _as_type(self, term: Term, place: Place) -> Term:
        if is_unknown(term.type):
            # What waits is a proposition such as `p.Prime`. A variable with no type is a type.
            self.solver.unify(term.type, TYPE if isinstance(term, Variable) else PROP)
        if head(term.type) in ("Set", "Finset"):
            return named_type("Subtype", *parts(known(term.type)), term)
        return term if head(term.type) == "Type" else self.coerced(term, PROP, place)

    def variable(self, binder: Syntax, scope: Locals) -> Variable:
        annotation, *default = binder.parts
        variable = Variable(self.type(annotation, scope), binder.text, binder.mode)
        if default and not is_proposition(variable.type):
            self.checked(default[0], scope, variable.type)
        return variable

    def _call(self, syntax: Syntax, scope: Locals, expected: Term | None) -> Term:
        return Call(self, scope, syntax.place).of(syntax, expected)

    def _numeral(self, syntax: Syntax, scope: Locals, expected: Term | None) -> Term:
        try:
            numeral = Numeral(expected or Unknown(TYPE), literal(syntax.text).value)
        except ClaimError as error:
            raise Unreadable(error.cause, syntax.place) from None
        needed = "OfNat" if syntax.kind == "number" else "OfScientific"
        self.solver.require(needed, (numeral.type,), syntax.place)
        return numeral

    def _formula(self, syntax: Syntax, scope: Locals, expected: Term | None) -> Term:
        variables = tuple(each for each in scope.values() if isinstance(each, Variable))
        return Formula(expected or Unknown(TYPE), syntax.text, variables)

    def _hole(self, syntax: Syntax, scope: Locals, expected: Term | None) -> Term:
        return Unknown(expected or Unknown(TYPE))

    def _unread(self, syntax: Syntax, scope: Locals, expected: Term | None) -> Term:
        raise Unreadable("the type of a `variable` is not read", syntax.place)

    def _proof(self, syntax: Syntax, scope: Locals, expected: Term | None) -> Term:
        if expected is None or not is_proposition(expected):
            raise Unreadable("a value is made by a tactic", syntax.place)
        return Constant(expected, PROOF.name)

    def _ascription(self, syntax: Syntax, scope: Locals, _: Term | None) -> Term:
        inner, annotation = syntax.parts
        with self.solver.apart():
            wanted = self.type(annotation, scope)
            self.solver.use_defaults()
        return self.checked(inner, scope, wanted)

    def _cast(self, syntax: Syntax, scope: Locals, expected: Term | None) -> Term:
        self.solver.wait_for(expected)
        if expected is None:
            raise Unreadable("the target of `↑` cannot be inferred", syntax.place)
        return self.coerced(self.term(syntax.parts[0], scope), expected, syntax.place)

    def _function(self, syntax: Syntax, scope: Locals, expected: Term | None) -> Term:
        binder, body = syntax.parts
        variable, result = self.variable(binder, scope), None
        match wanted := expected and known(expected):
            case Forall():
                self.solver.unify(variable.type, wanted.variable.type)
                result = substitute(wanted.body, {wanted.variable: variable})
            case Constant(name="Set"):
                self.solver.unify(variable.type, wanted.args[0])
                result = PROP
        return function(variable, self.checked(body, scope | {binder.text: variable}, result))

    def _forall(self, syntax: Syntax, scope: Locals, _: Term | None) -> Term:
        binder, body = syntax.parts
        variable = self.variable(binder, scope)
        return forall(variable, self.type(body, scope | {binder.text: variable}))

    def _let(self, syntax: Syntax, scope: Locals, expected: Term | None) -> Term:
        binder, value, body = syntax.parts
        variable = self.variable(binder, scope)
        argument = self.checked(value, scope, variable.type)
        inside = self.checked(body, scope | {binder.text: variable}, expected)
        return Application(inside.type, function(variable, inside), argument)

    def _if(self, syntax: Syntax, scope: Locals, expected: Term | None) -> Term:
        test, *branches = syntax.parts
        condition = self.term(test, scope)
        self.solver.wait_for(condition.type)
        inside = scope | {syntax.text: PROOF}
        call = Call(self, inside, syntax.place)
        return call.applied(self.names.notation("ite"), [condition, *branches], expected)

    def _anonymous(self, syntax: Syntax, scope: Locals, expected: Term | None) -> Term:
        self.solver.wait_for(expected)
        kind = head(expected) if expected else ""
        match syntax.parts:
            case first, second, *rest if kind in _CONSTRUCTORS:
                later = replace(syntax, parts=(second, *rest)) if rest else second
                return self.term(
                    applied(_CONSTRUCTORS[kind], syntax.place, first, later), scope, expected
                )
            case value, _ if expected and kind in ("Fin", "PNat", "NNReal", "Subtype"):
                base = {"Fin": "Nat", "PNat": "Nat", "NNReal": "Real"}.get(kind)
                source = named_type(base) if base else parts(known(expected))[0]
                inner = self.checked(value, scope, source)
                return Constant(expected, "Coe.coe", (source, expected, inner))
        raise Unreadable("such a `⟨...⟩` is not read", syntax.place)

    def _builder(self, syntax: Syntax, scope: Locals, expected: Term | None) -> Term:
        """It is a finite set if one is expected, or if it filters one."""
        test, *over = syntax.parts
        wanted = head(expected) if expected else ""
        if over and wanted not in ("Set", "Finset"):
            wanted = self._kind_of(over[0], scope)
        if wanted == "Finset":
            whole = over[0] if over else applied("Finset.univ", syntax.place)
            return self.term(applied("Finset.filter", syntax.place, test, whole), scope, expected)
        name = "Set.sep" if over else "setOf"
        return self.term(applied(name, syntax.place, *over, test), scope, expected)

    def _kind_of(self, syntax: Syntax, scope: Locals) -> str:
        state = self.solver.save()
        try:
            return head(self.term(syntax, scope).type)
        except TooLong:
            raise
        except Unreadable:
            return ""
        finally:
            self.solver.restore(state)


_KINDS: Mapping[str, Callable[[Elaborator, Syntax, Locals, Term | None], Term]] = {
    **dict.fromkeys(("name", "global", "dotted", "apply", "field"), Elaborator._call),
    "number": Elaborator._numeral,
    "decimal": Elaborator._numeral,
    "formula": Elaborator._formula,
    "hole": Elaborator._hole,
    "unread": Elaborator._unread,
    "proof": Elaborator._proof,
    "operator": operators.operation,
    "relation": operators.relation,
    "ascription": Elaborator._ascription,
    "cast": Elaborator._cast,
    "fun": Elaborator._function,
    "forall": Elaborator._forall,
    "let": Elaborator._let,
    "if": Elaborator._if,
    "match": patterns.matched,
    "anonymous": Elaborator._anonymous,
    "builder": Elaborator._builder,
}
