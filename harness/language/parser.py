"""From text to the expression tree, giving each name its meaning."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import cast

from harness.errors import ClaimError, did_you_mean
from harness.language.expansion import MAX_DEPTH, too_deep
from harness.language.functions import CONSTANTS, NAMED
from harness.language.magnitude import literal, rough_value
from harness.language.syntax import BINARY, Syntax, read_syntax
from harness.language.tree import (
    INF,
    MINUS_INF,
    Binder,
    BinderKind,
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
    call,
    fresh_name,
    negate,
    number,
)

BINDER_FORMS = {
    "Integral": "Integral(f, (t, a, b))",
    "Sum": "Sum(f, (k, a, b)) or Sum(f, (p, primes(a, b)))",
    "Product": "Product(f, (k, a, b)) or Product(f, (p, primes(a, b)))",
    "Root": "Root(f, (t, a, b))",
    "Limit": "Limit(f, (x, a)), Limit(f, (x, a, right)) or Limit(f, (x, a, left))",
    "Derivative": "Derivative(f, x)",
}
_OTHER_SPELLINGS = {
    "ln": "log",
    "ceil": "ceiling",
    "sgn": "sign",
    "oo": "inf",
    "π": "pi",
    "e": "E",
    "arcsin": "asin",
    "arccos": "acos",
    "arctan": "atan",
}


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

    @classmethod
    def of(cls, variables: Iterable[str], definitions: Mapping[str, Definition]) -> "Scope":
        return cls({name: name for name in variables}, definitions)

    def binding(self, name: str) -> tuple[str, "Scope"]:
        # A `let` used inside still means the outer variable, so the inner one takes a new name.
        taken = self.shadowed.union(self.variables.values())
        inner = fresh_name(name, taken) if name in taken else name
        return inner, Scope({**self.variables, name: inner}, self.definitions, taken)

    def expression(self, text: str) -> Expr:
        return _Resolver(self).value(read_syntax(text))

    def condition(self, text: str) -> Condition:
        return _Resolver(self).condition(read_syntax(text))

    def end(self, syntax: Syntax) -> Expr:
        return _Resolver(self).end(syntax)


def parse_expression(text: str, variables: Iterable[str] = ()) -> Expr:
    return Scope.of(variables, {}).expression(text)


def parse_condition(text: str, variables: Iterable[str] = ()) -> Condition:
    return Scope.of(variables, {}).condition(text)


@dataclass(frozen=True)
class _Resolver:
    scope: Scope
    depth: int = 0

    def inner(self, scope: Scope | None = None) -> "_Resolver":
        if self.depth >= MAX_DEPTH:
            raise too_deep()
        return _Resolver(scope or self.scope, self.depth + 1)

    def condition(self, syntax: Syntax) -> Condition:
        inner = self.inner()
        match syntax:
            case Syntax("chain", operators, parts):
                sides = [inner.value(part) for part in parts]
                links = tuple(
                    Compare(cast(Comparison, op), left, right)
                    for op, left, right in zip(operators.split(), sides, sides[1:], strict=False)
                )
                return links[0] if len(links) == 1 else Logic("and", links)
            case Syntax("operator", "and" | "or" as op, parts):
                return Logic("and" if op == "and" else "or", tuple(map(inner.condition, parts)))
            case Syntax("operator", "not", (part,)):
                return negate(inner.condition(part))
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
            case Syntax("tuple"):
                raise ClaimError("found a list in brackets where one value should be")
        raise ClaimError(
            "found a relation where a value should be", "Write '1 if condition else 0'."
        )

    def name(self, name: str) -> Expr:
        if name in self.scope.variables:
            return Name(self.scope.variables[name])
        if definition := self.scope.definitions.get(name):
            if definition.is_let:
                return Use(definition, tuple(map(Name, definition.parameters)))
            _require_arity(name, len(definition.parameters), 0)
            return Use(definition, ())
        if name in CONSTANTS:
            return Constant(name)
        if name in NAMED:
            raise ClaimError(
                f"'{name}' is a function", f"Write {name}(...), or declare a variable of that name."
            )
        known = [*self.scope.variables, *self.scope.definitions, *CONSTANTS]
        raise _unknown(name, known, "Give it a domain under 'for', or define it.")

    def application(self, name: str, parts: tuple[Syntax, ...]) -> Expr:
        definition = self.scope.definitions.get(name)
        if name in self.scope.variables or (definition and definition.is_let):
            raise ClaimError(f"'{name}' is a value here, not a function", "Write * for a product.")
        if definition is None and name in BINDER_FORMS:
            return self.binder(cast(BinderKind, name), parts)
        if definition is None and name not in NAMED:
            raise _unknown(name, [*self.scope.definitions, *NAMED, *BINDER_FORMS], "Define it.")
        args = tuple(map(self.value, parts))
        if definition:
            _require_arity(name, len(definition.parameters), len(args))
            return Use(definition, args)
        if NAMED[name].folds and len(args) > 2:
            return reduce(lambda left, right: call(name, left, right), args)
        args += tuple(map(number, NAMED[name].omitted(len(args))))
        _require_arity(name, NAMED[name].arity, len(args))
        return Call(name, args)

    def binder(self, kind: BinderKind, parts: tuple[Syntax, ...]) -> Binder:
        over_primes = False
        match kind, parts:
            case "Derivative", (body, Syntax("name", name)) if name in self.scope.variables:
                variable = self.scope.variables[name]
                return Binder(kind, self.value(body), variable, (Name(variable),))
            case "Limit", (body, Syntax("tuple", _, (Syntax("name", name), point))):
                # The limit runs through the variable itself, so a `let` of it moves too.
                if name in self.scope.variables:
                    moving = self.scope.variables[name]
                    return Binder(kind, self.value(body), moving, (self.end(point),))
                ends: tuple[Syntax, ...] = (point,)
            case "Limit", (
                body,
                Syntax("tuple", _, (name_part, point, Syntax("name", "left" | "right" as side))),
            ):
                both = self.binder(kind, (body, Syntax("tuple", "", (name_part, point))))
                return replace(
                    both, ends=(self.value(point), INF if side == "right" else MINUS_INF)
                )
            case "Sum" | "Product", (
                body,
                Syntax("tuple", _, (Syntax("name", name), Syntax("call", "primes", (low, high)))),
            ):
                ends, over_primes = (low, high), True
            case "Integral" | "Sum" | "Product" | "Root", (
                body,
                Syntax("tuple", _, (Syntax("name", name), low, high)),
            ):
                ends = (low, high)
            case _:
                raise ClaimError(f"{kind} has the wrong form", f"Write {BINDER_FORMS[kind]}.")
        variable, scope = self.scope.binding(name)
        value = self.inner(scope).value(body)
        return Binder(kind, value, variable, tuple(map(self.end, ends)), over_primes)


def _require_arity(name: str, wanted: int, given: int) -> None:
    if wanted != given:
        raise ClaimError(f"'{name}' takes {wanted} argument{'s' * (wanted != 1)}, not {given}")


def _unknown(name: str, known: list[str], remedy: str) -> UnknownName:
    return UnknownName(name, did_you_mean(_OTHER_SPELLINGS.get(name, name), known), remedy)
