"""Operations on collections, in terms of the few nodes that engines know."""

from collections.abc import Callable
from typing import Literal

from harness.language.structures import Entry, Fold, Items, Span
from harness.language.tree import (
    Choice,
    Compare,
    Condition,
    Expr,
    Logic,
    Name,
    Quantifier,
    call,
    fresh_name,
    number,
)
from harness.language.types import Type

NOTHING = Items(())


def quantified(
    kind: Literal["ForAll", "Exists"], over: Expr, body: Callable[[Name], Condition], *others: Expr
) -> Quantifier:
    """`others` are the expressions that the body mentions."""
    taken = over.free.union(*(other.free for other in others))
    member = Name(fresh_name("member", taken) if "member" in taken else "member", over.type)
    return Quantifier(kind, body(member), member.name, over)


def member_of(value: Expr, collection: Expr) -> Quantifier:
    return quantified("Exists", collection, lambda x: Compare("==", x, value), value)


def subset_of(part: Expr, whole: Expr) -> Quantifier:
    return quantified("ForAll", part, lambda x: member_of(x, whole), whole)


def filtered(collection: Expr, test: Callable[[Name], Condition], other: Expr) -> Fold:
    x = Name(fresh_name("x", collection.free | other.free), collection.type)
    return Fold("Set", Choice(test(x), Items((x,)), NOTHING), x.name, collection)


def length_of(collection: Expr) -> Fold:
    return Fold("Sum", number(1), "x", collection)


def same_lists(left: Expr, right: Expr) -> Logic:
    places = Span("int", number(0), call("sub", length_of(left), number(1)))
    entries = quantified(
        "ForAll", places, lambda i: Compare("==", Entry(left, i), Entry(right, i)), left, right
    )
    return Logic("and", (Compare("==", length_of(left), length_of(right)), entries))


def has_type(value: Expr, wanted: Type) -> list[Condition]:
    """What remains to be shown for a real value to be an integer or a rational."""
    if value.type <= max(wanted, Type.INTEGER) or wanted >= Type.REAL:
        return []
    if wanted is Type.RATIONAL:
        return [member_of(value, Span("rational"))]
    return [Compare("==", value, call("floor", value))]
