"""Elaborating the binders, the type and the body of one declaration."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from harness.lean_source import binders
from harness.lean_source.elaborator import Elaborator, Locals
from harness.lean_source.parser import Parser
from harness.lean_source.source import Unreadable
from harness.lean_source.syntax import Syntax
from harness.lean_source.terms import (
    PROP,
    TYPE,
    Constant,
    Definition,
    Term,
    Unknown,
    Variable,
    forall,
    known,
    unread,
    walk,
)


@dataclass(frozen=True)
class Signature:
    binders: Sequence[Syntax]
    result: Syntax | None


def read_signature(parser: Parser) -> Signature:
    found = binders.telescope(parser)
    for _ in found[::4]:
        parser.deepen()
    result = parser.term() if parser.accept(":") else None
    if not (parser.token.kind == "end" or parser.at(":=", "|", "where")):
        raise parser.unexpected()
    return Signature(found, result)


def read_body(parser: Parser) -> Syntax:
    body = parser.term() if parser.accept(":=") else binders.by_cases(parser.cases())
    if parser.token.kind != "end":
        raise parser.unexpected()
    return body


def bound(elaborator: Elaborator, signature: Signature) -> tuple[list[Variable], Locals]:
    variables, scope = [], Locals()
    for binder in signature.binders:
        variables.append(elaborator.variable(binder, scope))
        scope = scope | {binder.text: variables[-1]}
    return variables, scope


def defined(
    name: str,
    signature: Signature,
    parser: Parser,
    elaborator: Elaborator,
    announce: Callable[[Definition], None] = lambda _: None,
    read: Callable[[Parser], Syntax] = read_body,
) -> Definition:
    """`announce` is given the definition before its body is read, since that may call it."""
    if any(len(binder.parts) > 1 for binder in signature.binders):
        raise Unreadable(f"`{name}` has a default argument")
    parameters, scope = bound(elaborator, signature)
    result = elaborator.type(signature.result, scope) if signature.result else Unknown(TYPE)
    if signature.result:
        elaborator.solver.finish()
    announce(definition := Definition(name, tuple(parameters), known(result)))
    if parser.token.kind != "end":
        definition.body = elaborator.checked(read(parser), scope, result)
        elaborator.solver.finish()
    definition.result = known(result)
    require_known([result, *(parameter.type for parameter in parameters)])
    return definition


def require_known(types: Sequence[Term]) -> None:
    if any(isinstance(part, Unknown) for each in types for part in walk(each)):
        raise Unreadable("a type cannot be inferred")


def as_far_as_read(elaborator: Elaborator, syntax: Syntax, scope: Locals) -> Term:
    """The statement, with an `Unread` for each premise or conjunct that cannot be elaborated.

    Each is elaborated alone. That changes nothing as long as every variable has its type written.
    """
    if syntax.kind == "forall":
        binder, body = syntax.parts
        variable = Variable(_part(elaborator, binder.parts[0], scope), binder.text, binder.mode)
        require_known([variable.type])
        return forall(variable, as_far_as_read(elaborator, body, scope | {binder.text: variable}))
    if syntax.kind == "apply" and (syntax.parts[0].kind, syntax.parts[0].text) == ("global", "And"):
        sides = (as_far_as_read(elaborator, part, scope) for part in syntax.parts[1:])
        return Constant(
            PROP, "And", tuple(elaborator.coerced(x, PROP, syntax.place) for x in sides)
        )
    return _part(elaborator, syntax, scope)


def _part(elaborator: Elaborator, syntax: Syntax, scope: Locals) -> Term:
    state = elaborator.solver.save()
    try:
        term = elaborator.type(syntax, scope)
        elaborator.solver.finish()
    except Unreadable as error:
        elaborator.solver.restore(state)
        return unread(PROP, error)
    return term
