"""From text to the expression tree, giving each name its meaning."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, cast, get_args

from harness.errors import ClaimError
from harness.language import binders, hints
from harness.language.expansion import MAX_DEPTH, too_deep, within_limits
from harness.language.functions import CONSTANTS, NAMED
from harness.language.magnitude import literal, rough_value
from harness.language.sets import filtered, length_of, member_of
from harness.language.structures import (
    Apply,
    Entry,
    Fold,
    FoldKind,
    Items,
    Lambda,
    Listing,
    Span,
    SpanKind,
)
from harness.language.syntax import BINARY, COMPARISONS, Syntax, read_syntax
from harness.language.tree import (
    INF,
    MINUS_INF,
    Call,
    Choice,
    Compare,
    Comparison,
    Condition,
    Constant,
    Definition,
    Expr,
    Logic,
    Name,
    Use,
    all_of,
    call,
    fresh_name,
    iff,
    implies,
    indicator,
    negate,
    number,
)

_CONNECTIVES = ("implies", "iff")
_ON_COLLECTIONS: dict[str, FoldKind] = {"sum": "Sum", "prod": "Product", "max": "Max", "min": "Min"}
_LISTINGS = {
    "divisors": 1,
    "primefactors": 1,
    "digits": 2,
    "integers": 2,
    "primes": 2,
    "len": 1,
    "join": 2,
}
_CALLABLE = dict.fromkeys([*NAMED, *binders.FORMS, *_LISTINGS, *_CONNECTIVES, "sum", "prod"])


class UnknownName(ClaimError):
    def __init__(self, name: str, hint: str, remedy: str) -> None:
        super().__init__(f"unknown name '{name}'", hint or remedy)
        self.name = name
        self.hint = hint


@dataclass(frozen=True)
class Scope:
    """What names mean. Variables shadow definitions, and both shadow built-in names."""

    variables: Mapping[str, str] = field(default_factory=dict)  # as written, to as in the tree
    definitions: Mapping[str, Definition] = field(default_factory=dict)
    shadowed: frozenset[str] = frozenset()
    functions: frozenset[str] = frozenset()  # the variables that may be called

    @classmethod
    def of(cls, variables: Iterable[str], definitions: Mapping[str, Definition]) -> "Scope":
        return cls({name: name for name in variables}, definitions)

    def knows(self, name: str) -> bool:
        return name in self.variables or name in self.definitions

    def binding(self, name: str) -> tuple[str, "Scope"]:
        # A `let` used inside still means the outer variable, so the inner one takes a new name.
        taken = self.shadowed.union(self.variables.values())
        inner = fresh_name(name, taken) if name in taken else name
        return inner, Scope(
            {**self.variables, name: inner}, self.definitions, taken, self.functions - {name}
        )

    def expression(self, text: str) -> Expr:
        return Resolver(self).value(read_syntax(text))

    def condition(self, text: str) -> Condition:
        return Resolver(self).condition(read_syntax(text))

    def end(self, syntax: Syntax) -> Expr:
        return Resolver(self).end(syntax)

    def body(self, text: str) -> tuple[Expr, bool]:
        """That of a definition, and whether it is a predicate."""
        resolver, syntax = Resolver(self), read_syntax(text)
        if resolver.is_condition(syntax):
            return indicator(resolver.condition(syntax)), True
        return resolver.value(syntax), False


def parse_expression(text: str, variables: Iterable[str] = ()) -> Expr:
    return Scope.of(variables, {}).expression(text)


def parse_condition(text: str, variables: Iterable[str] = ()) -> Condition:
    return Scope.of(variables, {}).condition(text)


@dataclass(frozen=True)
class Resolver:
    scope: Scope
    depth: int = 0

    def inner(self, scope: Scope | None = None) -> "Resolver":
        if self.depth >= MAX_DEPTH:
            raise too_deep()
        return Resolver(scope or self.scope, self.depth + 1)

    def is_condition(self, syntax: Syntax) -> bool:
        match syntax:
            case Syntax("call" | "name", name) if name in self.scope.variables:
                return False
            case Syntax("call" | "name", name) if name in self.scope.definitions:
                return self.scope.definitions[name].is_predicate
            case Syntax("call", name):
                return name in (*_CONNECTIVES, "ForAll", "Exists", "isprime")
            case Syntax("operator", "if", (_, then, otherwise)):
                # A definition's call of itself is of whichever kind the other branch is.
                told = [x for x in (then, otherwise) if x.text not in self.scope.functions]
                return bool(told) and all(map(self.inner().is_condition, told))
        return syntax.kind == "chain" or syntax.text in ("and", "or", "not")

    def condition(self, syntax: Syntax) -> Condition:
        inner = self.inner()
        is_built_in = not (syntax.kind == "call" and self.scope.knows(syntax.text))
        match syntax:
            case Syntax("chain", operators, parts):
                ops = operators.split(",")
                sides = [inner.value(parts[0])]
                for op, part in zip(ops, parts[1:], strict=True):
                    sides.append(inner.value(part) if op in COMPARISONS else inner.collection(part))
                return all_of(list(map(_link, ops, sides, sides[1:])))
            case Syntax("operator", "and" | "or" as op, parts):
                return Logic("and" if op == "and" else "or", tuple(map(inner.condition, parts)))
            case Syntax("operator", "not", (part,)):
                return negate(inner.condition(part))
            case Syntax("operator", "if", parts) if self.is_condition(syntax):
                test, then, otherwise = map(inner.condition, parts)
                return within_limits(
                    all_of([implies(test, then), implies(negate(test), otherwise)])
                )
            case Syntax("call", "implies" | "iff" as name, parts) if is_built_in:
                require_arity(name, 2, len(parts))
                p, q = map(inner.condition, parts)
                return implies(p, q) if name == "implies" else within_limits(iff(p, q))
            case Syntax("call", "ForAll" | "Exists" as name, parts) if is_built_in:
                return binders.quantifier(inner, "ForAll" if name == "ForAll" else "Exists", parts)
            case Syntax(_, name) if self.is_condition(syntax) or name in self.scope.functions:
                return Compare("==", inner.value(syntax), number(1))
            case Syntax("operator", "->"):
                raise ClaimError("'->' makes a function, not a relation", "Write implies(p, q).")
            case Syntax("call", name) if is_built_in and name not in _CALLABLE:
                raise self.unknown_call(name)
        raise ClaimError(
            "found a value where a relation should be",
            "Compare it with ==, !=, <, <=, > or >=.",
        )

    def end(self, syntax: Syntax) -> Expr:
        """A value, or an infinite end of a range."""
        negative = syntax.kind == "operator" and syntax.text == "neg"
        core = syntax.parts[0] if negative else syntax
        if core.kind == "name" and self.name(core.text) == INF:
            return MINUS_INF if negative else INF
        return self.value(syntax)

    def value(self, syntax: Syntax) -> Expr:
        inner = self.inner()
        match syntax:
            case Syntax("number", text):
                return literal(text)
            case Syntax("name", name):
                if (value := self.name(name)) == INF:
                    raise ClaimError(
                        "values are finite, so 'inf' may stand only at the end of a range",
                        "To say that something is finite, make any claim about its value.",
                    )
                return value
            case Syntax("call", name, parts):
                return inner.application(name, parts)
            case Syntax("operator", "if", (test, then, otherwise)):
                return Choice(inner.condition(test), inner.value(then), inner.value(otherwise))
            case Syntax("operator", op, parts) if op in BINARY or op == "neg":
                operation = Call(BINARY.get(op, op), tuple(map(inner.value, parts)))
                if op == "**":
                    rough_value(operation)  # refuses 9**9**9**9
                return operation
            case Syntax("operator", "[", (collection, index)):
                return Entry(inner.value(collection), inner.value(index))
            case Syntax("operator", "|", parts):
                return Listing("union", tuple(map(inner.value, parts)))
            case Syntax("operator", "&", parts):
                left, right = map(inner.value, parts)
                return filtered(left, lambda x: member_of(x, right), right)
            case Syntax("operator", "->", (Syntax("name", name), body)):
                variable, scope = self.scope.binding(name)
                return Lambda(self.inner(scope).value(body), variable)
            case Syntax("items", bracket, parts):
                return Items(tuple(map(inner.row, parts)), is_set=bracket == "{")
            case Syntax("each", bracket, (item, *clauses)):
                return binders.gathered(inner, "Set" if bracket == "{" else "List", item, clauses)
            case Syntax("tuple"):
                raise ClaimError("found a list in brackets where one value should be")
        raise _misplaced_relation()

    def name(self, name: str) -> Expr:
        if name in self.scope.variables:
            return Name(self.scope.variables[name])
        if definition := self.scope.definitions.get(name):
            if definition.is_let:
                return Use(definition, tuple(map(Name, definition.parameters)))
            require_arity(name, len(definition.parameters), 0)
            return Use(definition, ())
        if name in CONSTANTS:
            return Constant(name)
        if name in NAMED:
            raise ClaimError(
                f"'{name}' is a function", f"Write {name}(...), or declare a variable of that name."
            )
        known = [*self.scope.variables, *self.scope.definitions, *CONSTANTS]
        remedy = "Give it a domain under 'for', or define it."
        raise UnknownName(name, hints.for_value(name, known), remedy)

    def unknown_call(self, name: str) -> UnknownName:
        known = [*self.scope.functions, *self.scope.definitions, *_CALLABLE]
        return UnknownName(name, hints.for_call(name, known), "Define it.")

    def application(self, name: str, parts: tuple[Syntax, ...]) -> Expr:
        if name in self.scope.functions:
            return Apply(Name(self.scope.variables[name]), tuple(map(self.value, parts)))
        definition = self.scope.definitions.get(name)
        if name in self.scope.variables or (definition and definition.is_let):
            raise ClaimError(f"'{name}' is a value here, not a function", "Write * for a product.")
        if definition is None:
            if name in (*_CONNECTIVES, "ForAll", "Exists"):
                raise _misplaced_relation()
            if name in binders.FORMS:
                return binders.binder(self, name, parts)
            if name in _LISTINGS or (name in _ON_COLLECTIONS and len(parts) == 1):
                return self.of_collection(name, parts)
            if name not in NAMED:
                raise self.unknown_call(name)
        args = tuple(map(self.value, parts))
        if definition:
            require_arity(name, len(definition.parameters), len(args))
            return Use(definition, args)
        if NAMED[name].folds and len(args) > 2:
            return reduce(lambda left, right: call(name, left, right), args)
        args += tuple(map(number, NAMED[name].omitted(len(args))))
        require_arity(name, NAMED[name].arity, len(args))
        return Call(name, args)

    def of_collection(self, name: str, parts: tuple[Syntax, ...]) -> Expr:
        if name == "digits" and len(parts) == 1:
            parts += (Syntax("number", "10"),)
        require_arity(
            name, max(len(parts), 1) if name == "join" else _LISTINGS.get(name, 1), len(parts)
        )
        if name in ("integers", "primes"):
            return Span("int" if name == "integers" else "primes", *map(self.end, parts))
        args = tuple(map(self.value, parts))
        if name in _ON_COLLECTIONS:
            return Fold(_ON_COLLECTIONS[name], Name("x"), "x", args[0])
        return length_of(args[0]) if name == "len" else Listing(cast(Any, name), args)

    def collection(self, syntax: Syntax) -> Expr:
        """A value, or a word for all the numbers of a kind."""
        is_free = not self.scope.knows(syntax.text)
        if syntax.kind == "name" and syntax.text in get_args(SpanKind) and is_free:
            return Span(cast(SpanKind, syntax.text))
        return self.value(syntax)

    def row(self, syntax: Syntax) -> Expr:
        if syntax.kind == "tuple":
            return Items(tuple(map(self.inner().value, syntax.parts)))
        return self.value(syntax)


def _link(op: str, left: Expr, right: Expr) -> Condition:
    if op in COMPARISONS:
        return Compare(cast(Comparison, op), left, right)
    return member_of(left, right) if op == "in" else negate(member_of(left, right))


def _misplaced_relation() -> ClaimError:
    return ClaimError("found a relation where a value should be", "Write '1 if condition else 0'.")


def require_arity(name: str, wanted: int, given: int) -> None:
    if wanted != given:
        raise ClaimError(f"'{name}' takes {wanted} argument{'s' * (wanted != 1)}, not {given}")
