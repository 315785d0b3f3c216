"""Writing out the short sums and quantifiers of a claim whose sizes have been fixed."""

from contextlib import suppress
from typing import Any

from flint import fmpq

from harness.language.sorts import combined, resolved
from harness.language.structures import Entry, Fold, Items, Span
from harness.language.totality import partial_items
from harness.language.tree import (
    Binder,
    Choice,
    Expr,
    Name,
    Node,
    Quantifier,
    free_name,
    map_children,
    number,
    substitute,
)
from harness.language.types import Sort, Type
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.members import members
from harness.rigorous.point.values import NoValue, to_fraction

# A longer sum is cheaper to evaluate as it stands.
_MOST_NODES = 1200
_CONSTANT_WORK = 5000


def unrolled(node: Any) -> Any:
    """The items of a literal set are taken to differ, as those of a set variable do."""
    with suppress(NoValue):
        is_integer = (
            isinstance(node, Expr) and node.sort is Sort.NUMBER and node.type <= Type.INTEGER
        )
        if is_integer and not node.free and isinstance(value := _evaluator().value(node), fmpq):
            return number(to_fraction(value))
    if isinstance(node, Binder) and node.kind in ("Sum", "Product"):
        span = Span("primes" if node.over_primes else "int", *node.ends)
        fold = Fold("Sum" if node.kind == "Sum" else "Product", node.body, node.variable, span)
        return _written_out(fold) or map_children(node, unrolled)
    if isinstance(node, Fold | Quantifier) and (found := _written_out(node)):
        return found
    if isinstance(node, Choice):
        with suppress(NoValue):
            if not (condition := unrolled(node.condition)).free:
                return unrolled(node.then if _evaluator().truth(condition) else node.otherwise)
    node = map_children(node, unrolled)
    return resolved(node) if isinstance(node, Entry) else node


def _written_out(node: Fold | Quantifier) -> Node | None:
    over, found = unrolled(node.over), None
    # An undefined item must stay in sight, unless the body uses each one.
    if (
        isinstance(over, Items)
        and partial_items(over)
        and node.body != free_name(node.body, node.variable)
    ):
        return None
    if isinstance(over, Items) and (isinstance(node, Quantifier) or _are_distinct(over)):
        found = list(over.items)
    elif not over.free:
        with suppress(NoValue):
            found = members(over, _evaluator())
    if found is None or node.kind == "Set":
        return None
    if node.kind == "List":
        lists = [unrolled(substitute(node.body, {node.variable: x})) for x in found]
        is_plain = all(isinstance(each, Items) for each in lists)
        return Items(tuple(x for each in lists for x in each.items)) if is_plain else None
    if not found:
        return {"Sum": number(0), "Product": number(1)}.get(node.kind)
    if len(found) * _size(node.body, len(found)) > _MOST_NODES:
        return None
    return combined(node, [unrolled(substitute(node.body, {node.variable: x})) for x in found])


def _are_distinct(items: Items) -> bool:
    return not items.is_set or all(isinstance(x, Name) and "[" in x.name for x in items.items)


def _size(node: Node, members: int) -> int:
    """Once written out, if each binder within has so many members."""
    if isinstance(node, Items):
        return 1
    inner = sum(_size(child, members) for child in node.children)
    return 1 + inner * (members if isinstance(node, Binder | Quantifier) else 1)


def _evaluator() -> BallEvaluator:
    return BallEvaluator({}, _CONSTANT_WORK)
