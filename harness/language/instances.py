"""Giving values to the variables that are vectors, sets and functions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from harness.language.claim import Claim
from harness.language.domains import Domain
from harness.language.elaboration import typed
from harness.language.expansion import within_limits
from harness.language.sets import has_type
from harness.language.structures import Apply, Items, Lambda, Span
from harness.language.totality import is_total
from harness.language.tree import (
    Binding,
    Call,
    Choice,
    Compare,
    Condition,
    Expr,
    N,
    Name,
    Number,
    Quantifier,
    all_of,
    as_complex,
    avoiding,
    call,
    implies,
    map_children,
    number,
    rebuilt,
    substitute,
)
from harness.language.types import Sort, Type

_MOST_ENTRIES = 12


def within(value: Expr, domain: Domain) -> list[Condition]:
    """That a real number, or a complex one, is among the numbers of the domain."""
    return [*has_type(value, domain.type), *domain.bounds(value)]


def value_for(value: Expr, domain: Domain) -> Expr | None:
    """The value with the types that the domain gives it, unless it is of another shape."""
    if domain.sort is Sort.FUNCTION:
        return _function(value, domain, domain.arguments)
    if not isinstance(value, Items) or value.sort is Sort.TABLE:
        return None
    items = [_number(item, domain) for item in value.items]
    if None in items or (value.is_set and domain.sort is Sort.LIST):
        return None
    return Items(tuple(filter(None, items)), is_set=domain.sort is Sort.SET)


def _number(value: Expr, domain: Domain) -> Expr | None:
    if value.sort is not Sort.NUMBER or (value.type is Type.COMPLEX and domain.kind != "complex"):
        return None
    return as_complex(value) if domain.kind == "complex" else value


def _function(value: Expr, domain: Domain, arguments: Sequence[Domain]) -> Expr | None:
    if not arguments:
        return _number(value, domain)
    if not isinstance(value, Lambda):
        return None
    value = avoiding(value, domain.free)
    body = typed(value.body, {value.variable: Name(value.variable, arguments[0].type)})
    rest = _function(body, domain, arguments[1:])
    return rest and Lambda(rest, value.variable)


def membership(value: Expr, domain: Domain) -> list[Condition]:
    """What must hold for a result of `value_for` to lie in the domain."""
    if isinstance(value, Items):
        sized = [Compare("==", number(len(value.items)), domain.length)] if domain.length else []
        return [*sized, *(test for item in value.items for test in _is_member(item, domain))]
    if not isinstance(value, Lambda):
        return _is_member(value, domain)
    first, *rest = domain.arguments
    if not (inside := membership(value.body, replace(domain, arguments=tuple(rest)))):
        return []
    body, bounds = all_of(inside), first.bounds(Name(value.variable, first.type))
    over = Span("int" if first.kind == "int" else "real")
    body = implies(all_of(bounds), body) if bounds else body
    # The variable runs through negative numbers too, and so is no natural.
    body = typed(body, {value.variable: Name(value.variable, over.type)})
    return [Quantifier("ForAll", body, value.variable, over)]


def _is_member(value: Expr, domain: Domain) -> list[Condition]:
    is_defined = [] if is_total(value) else [Compare("==", value, value)]
    return [*is_defined, *within(value, domain)]


def instance(claim: Claim, values: Mapping[str, Expr]) -> Claim:
    """The claim at these results of `value_for`. Their variables stay, unused."""
    return claim.map(lambda node: placed(node, claim.variables, values))


def placed(root: N, variables: Mapping[str, Domain], values: Mapping[str, Expr]) -> N:
    taken = {*variables, *(name for value in values.values() for name in value.free)}

    def visit(node: Any) -> Any:
        if node.free.isdisjoint(values):
            return node
        if isinstance(node, Name):
            return values[node.name]
        if isinstance(node, Binding):
            node = avoiding(node, taken)
            return rebuilt(node, visit(node.body), visit)
        if isinstance(node, Apply) and isinstance(node.function, Name):
            domains = [domain.map(visit) for domain in variables[node.function.name].arguments]
            return _applied(values[node.function.name], domains, list(map(visit, node.args)))
        return map_children(node, visit)

    return within_limits(cast(N, visit(root)))


def _applied(function: Expr, domains: Sequence[Domain], args: Sequence[Expr]) -> Expr:
    result = function
    for arg in args:
        assert isinstance(result, Lambda)
        result = substitute(result.body, {result.variable: arg})
    for arg, domain in zip(args, domains, strict=True):
        if tests := in_domain(arg, domain):
            result = Choice(all_of(tests), result, call("outside", arg))
    return within_limits(result)


def unguarded(node: Any) -> Any:
    """For what is known to have a value. The guards of functions cannot be written in a claim."""
    match node:
        case Choice(_, then, Call("outside")):
            return unguarded(then)
    return map_children(node, unguarded)


def in_domain(arg: Expr, domain: Domain) -> list[Condition]:
    """What remains to be shown for a function to have a value at its argument."""
    natural = Compare("<=", number(0), arg) if arg.type is Type.NATURAL else None
    is_defined = [] if is_total(arg) else [Compare("==", arg, arg)]
    return [*is_defined, *(test for test in within(arg, domain) if test != natural)]


def by_entries(claim: Claim) -> Claim:
    """The same claim, with a variable for each entry of a short vector of a literal length."""
    variables: dict[str, Domain] = {}
    values: dict[str, Expr] = {}
    for name, domain in claim.variables.items():
        match domain.length:
            case Number(length) if length.denominator == 1 and length <= _MOST_ENTRIES:
                entries = [Name(f"{name}[{i}]", domain.type) for i in range(int(length))]
                variables |= {entry.name: domain.numbers for entry in entries}
                values[name] = Items(tuple(entries))
            case _:
                variables[name] = domain
    if not values:
        return claim
    return replace(claim, variables=variables, examples=()).map(
        lambda x: placed(x, claim.variables, values)
    )
