"""Parsing the forms that bind a variable."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, cast

from harness.errors import ClaimError
from harness.language.expansion import expand
from harness.language.sets import NOTHING
from harness.language.structures import Entry, Fold, FoldKind, Items, Span
from harness.language.syntax import Syntax
from harness.language.tree import (
    INF,
    MINUS_INF,
    Binder,
    BinderKind,
    Choice,
    Condition,
    Expr,
    N,
    Name,
    Quantifier,
    fresh_name,
    indicator,
    number,
    substitute,
)

if TYPE_CHECKING:
    from harness.language.parser import Resolver

_INDEX = "INDEX is (k, a, b), (p, primes(a, b)), (d, divisors(n)) or (x, COLLECTION)"
FORMS = {
    "Integral": "Integral(f, (t, a, b))",
    "Root": "Root(f, (t, a, b))",
    "Limit": "Limit(f, (x, a)), Limit(f, (x, a, right)) or Limit(f, (x, a, left))",
    "Derivative": "Derivative(f, x)",
    **{kind: f"{kind}(f, INDEX), where {_INDEX}" for kind in ("Sum", "Product", "Max", "Min")},
    "Count": f"Count(condition, INDEX), where {_INDEX}",
    **{
        kind: f"{kind}(condition, INDEX), where {_INDEX}, or else (y, real) or (m, int)"
        for kind in ("ForAll", "Exists")
    },
}


def binder(resolver: Resolver, kind: str, parts: tuple[Syntax, ...]) -> Expr:
    scope = resolver.scope
    match kind, parts:
        case "Derivative", (body, Syntax("name", name)) if name in scope.variables:
            variable = scope.variables[name]
            return Binder("Derivative", resolver.value(body), variable, (Name(variable),))
        case "Limit", (body, Syntax("tuple", _, (Syntax("name", name), point))):
            # The limit runs through the variable itself, so a `let` of it moves too.
            if name in scope.variables:
                moving = scope.variables[name]
                return Binder("Limit", resolver.value(body), moving, (resolver.end(point),))
            ends: tuple[Syntax, ...] = (point,)
        case "Limit", (
            body,
            Syntax("tuple", _, (name_part, point, Syntax("name", "left" | "right" as side))),
        ):
            both = binder(resolver, kind, (body, Syntax("tuple", "", (name_part, point))))
            assert isinstance(both, Binder)
            return replace(
                both, ends=(resolver.value(point), INF if side == "right" else MINUS_INF)
            )
        case "Integral" | "Root", (body, Syntax("tuple", _, (Syntax("name", name), low, high))):
            ends = (low, high)
        case "Sum" | "Product" | "Max" | "Min", (body, index):
            value, variable, over = _indexed(resolver, kind, index, lambda inner: inner.value(body))
            return _folded(cast(FoldKind, kind), value, variable, over)
        case "Count", (body, index):
            test, variable, over = _indexed(resolver, kind, index, lambda i: i.condition(body))
            return _finite(Fold("Sum", indicator(test), variable, over))
        case _:
            raise _wrong_form(kind)
    variable, inside = scope.binding(name)
    value = resolver.inner(inside).value(body)
    return Binder(cast(BinderKind, kind), value, variable, tuple(map(resolver.end, ends)))


def quantifier(
    resolver: Resolver, kind: Literal["ForAll", "Exists"], parts: tuple[Syntax, ...]
) -> Condition:
    """Of several indices the first is the outermost."""
    if len(parts) < 2:
        raise _wrong_form(kind)
    body, first, *rest = parts

    def inside(inner: Resolver) -> Condition:
        return quantifier(inner, kind, (body, *rest)) if rest else inner.condition(body)

    return Quantifier(kind, *_indexed(resolver, kind, first, inside))


def gathered(resolver: Resolver, kind: FoldKind, item: Syntax, clauses: Sequence[Syntax]) -> Expr:
    """The rest of a comprehension."""
    if not clauses:
        return Items((resolver.value(item),))

    def rest(inner: Resolver) -> Expr:
        return gathered(inner.inner(), "List", item, clauses[1:])

    if clauses[0].text == "if":
        return Choice(resolver.condition(clauses[0].parts[0]), rest(resolver), NOTHING)
    target, over = clauses[0].parts
    return _finite(Fold(kind, *_bound(resolver, target, resolver.collection(over), rest)))


def _indexed(
    resolver: Resolver, kind: str, index: Syntax, body: Callable[[Resolver], N]
) -> tuple[N, str, Expr]:
    match index:
        case Syntax("tuple", _, (Syntax("name") as target, low, high)):
            over: Expr = Span("int", resolver.end(low), resolver.end(high))
        case Syntax("tuple", _, (target, Syntax("call", "primes", (low, high)))):
            over = Span("primes", resolver.end(low), resolver.end(high))
        case Syntax("tuple", _, (target, collection)):
            over = resolver.collection(collection)
        case _:
            raise _wrong_form(kind)
    return _bound(resolver, target, over, body)


def _bound(
    resolver: Resolver, target: Syntax, over: Expr, body: Callable[[Resolver], N]
) -> tuple[N, str, Expr]:
    """Several names stand for the entries of one row."""
    targets = target.parts if target.kind == "tuple" else (target,)
    if not targets or any(each.kind != "name" for each in targets):
        raise ClaimError("an index must be a name, or names in brackets for the rows of a table")
    scope, variables = resolver.scope, []
    for each in targets:
        variable, scope = scope.binding(each.text)
        variables.append(variable)
    inside = body(resolver.inner(scope))
    if target.kind == "name":
        return inside, variables[0], over
    table = expand(over)
    if isinstance(table, Items) and {len(row.children) for row in table.items} != {len(variables)}:
        raise ClaimError(f"the table needs one or more rows of {len(variables)} entries each")
    row = fresh_name("row", inside.free)
    entries = {name: Entry(Name(row), number(place)) for place, name in enumerate(variables)}
    return substitute(inside, entries), row, over


def _folded(kind: FoldKind, body: Expr, variable: str, over: Expr) -> Expr:
    if isinstance(over, Span) and over.is_discrete and (kind == "Sum" or kind == "Product"):
        return Binder(kind, body, variable, (over.low, over.high), over.kind == "primes")
    return _finite(Fold(kind, body, variable, over))


def _finite(fold: Fold) -> Fold:
    if isinstance(fold.over, Span) and not fold.over.is_discrete:
        raise ClaimError(
            f"only ForAll and Exists can run through all {fold.over.kind} numbers",
            "State a bound with ForAll, and that it is reached with Exists.",
        )
    return fold


def _wrong_form(kind: str) -> ClaimError:
    return ClaimError(f"{kind} has the wrong form", f"Write {FORMS[kind]}.")
