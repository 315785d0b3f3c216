"""Writing definitions out in full, within the limits on size."""

import sys
from collections.abc import Iterable, Mapping, MutableMapping
from typing import cast
from weakref import WeakKeyDictionary

from harness.errors import ClaimError
from harness.language.structures import Recursion, Rule
from harness.language.tree import (
    Choice,
    Compare,
    Definition,
    Expr,
    N,
    Name,
    Node,
    Number,
    Use,
    indicator,
    map_children,
    negate,
    number,
    substitute,
    walk,
)

# Evaluators and pickle recurse over the tree, many Python frames for each level.
MAX_DEPTH = 150
sys.setrecursionlimit(max(sys.getrecursionlimit(), 25 * MAX_DEPTH))
# Twenty definitions that each use the last one twice would have a million nodes.
MAX_SIZE = 20_000

_WRITTEN_OUT: WeakKeyDictionary[Definition, Expr] = WeakKeyDictionary()


def too_deep() -> ClaimError:
    return ClaimError(
        f"the expression nests deeper than the limit of {MAX_DEPTH} operations",
        "Write long sums with Sum(...), or use a Python check.",
    )


def within_limits(node: N) -> N:
    if node.depth > MAX_DEPTH:
        raise too_deep()
    if node.size > MAX_SIZE:
        raise ClaimError(
            f"written out, the expression is larger than the limit of {MAX_SIZE:,} operations",
            "Use a Python check, which computes each value once.",
        )
    return node


def expand(node: N, bodies: Mapping[Definition, Expr] | None = None) -> N:
    """The node without any `Use`. `bodies` stands in for the bodies of some definitions."""
    overrides = bodies or {}
    expanded: MutableMapping[Definition, Expr] = {} if overrides else _WRITTEN_OUT

    def visit(current: Node, level: int) -> Node:
        if level > MAX_DEPTH:
            raise too_deep()
        match current:
            case Compare("==" | "!=" as op, Use(Definition(is_predicate=True)) as use, Number(1)):
                value = cast(Expr, visit(use, level + 1))
                if isinstance(value, Choice) and value == indicator(value.condition):
                    return value.condition if op == "==" else negate(value.condition)
                return Compare(op, value, number(1))
        current = map_children(current, lambda child: visit(child, level + 1))
        if isinstance(current, Use):
            definition = current.definition
            if definition not in expanded:
                body = overrides.get(definition, definition.body)
                expanded[definition] = cast(Expr, visit(body, level + 1))
            if definition.name in expanded[definition].free - set(definition.parameters):
                parameters = tuple(map(Name, definition.parameters))
                rule = Rule(Name(definition.name), parameters, expanded[definition])
                return within_limits(Recursion(rule, current.args))
            values = dict(zip(definition.parameters, current.args, strict=True))
            current = substitute(expanded[definition], values)
        return within_limits(current)

    return cast(N, visit(node, 0))


def definitions_used(nodes: Iterable[Node]) -> list[Definition]:
    """The definitions and lets that the nodes reach, directly or through one another."""
    found: dict[Definition, None] = {}
    pending = list(nodes)
    while pending:
        for node in walk(pending.pop()):
            if isinstance(node, Use) and node.definition not in found:
                found[node.definition] = None
                pending.append(node.definition.body)
    return list(found)
