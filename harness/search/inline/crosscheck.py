"""Deciding whether a violation that balls cannot confirm is worth an alarm."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from harness.floats import FloatEvaluator
from harness.floats.whole import is_of_integers
from harness.language.claim import Claim
from harness.language.tree import (
    INF,
    MINUS_INF,
    Binder,
    Compare,
    Condition,
    Expr,
    Name,
    Node,
    call,
    fresh_name,
    map_children,
    number,
    substitute,
    walk,
)
from harness.search.inline.margins import Margin, margin_of

# The violation must be this many times the estimated error, and the change between two routes.
_WELL_BEYOND = 100
# Outside these sizes an integrand may have features that both routes miss.
_ORDINARY = 1e3
_UNDERFLOW = 1e-290
# Shares no node with any rule on the whole range.
_CUT = number(Fraction(3819, 10000))


def credible_violation(claim: Claim, evaluator: FloatEvaluator) -> tuple[Condition, Margin] | None:
    """The relation that fails at the evaluator's one case, if a second route agrees."""
    sizes = [abs(number.value.item()) for number in evaluator.env.values()]
    is_ordinary = all(size == 0 or 1 / _ORDINARY <= size <= _ORDINARY for size in sizes)
    for relation in claim.relations:
        if not is_ordinary and any(map(_is_estimated, walk(relation))):
            continue
        first = margin_of(evaluator, relation)
        if first.fails.all() and not _saw_nothing(relation, evaluator):
            if isinstance(relation, Compare) and is_of_integers(relation):
                return relation, first
            second = margin_of(evaluator, _recut(relation))
            doubt = first.noise + second.noise + np.abs(first.gap - second.gap)
            if np.all(first.gap >= _WELL_BEYOND * doubt):
                return relation, first
    return None


def _is_estimated(node: Node) -> bool:
    return isinstance(node, Binder) and (node.kind in ("Integral", "Limit") or INF in node.ends)


def _saw_nothing(relation: Condition, evaluator: FloatEvaluator) -> bool:
    """Whether a series or an integral was zero wherever floats looked, as beside a far peak."""
    return any(
        evaluator.value(node).size.item() < _UNDERFLOW
        for node in walk(relation)
        if isinstance(node, Binder) and node.kind != "Limit" and _is_estimated(node)
        if node.free <= evaluator.env.keys()
    )


def _recut(node: Any) -> Any:
    """The same value by other nodes: integrals and series cut in two, and limits stretched."""
    assert isinstance(node, Node)
    node = map_children(node, _recut)
    if isinstance(node, Binder) and node.kind == "Limit":
        return _stretched(node)
    if not (isinstance(node, Binder) and _is_estimated(node) and node.kind in ("Integral", "Sum")):
        return node
    low, high = node.ends
    cut = after = _cut(low, high)
    if node.kind == "Sum":
        cut = call("add", number(0) if low == MINUS_INF else low, number(37))
        after = call("add", call("floor", cut), number(1))
    return call("add", replace(node, ends=(low, cut)), replace(node, ends=(after, high)))


def _stretched(limit: Binder) -> Binder:
    point, *side = limit.ends
    name = fresh_name(limit.variable, limit.free)
    moved: Expr = call("mul", _CUT, Name(name))
    if point not in (INF, MINUS_INF):
        moved, point = call("add", point, moved), number(0)
    return Binder("Limit", substitute(limit.body, {limit.variable: moved}), name, (point, *side))


def _cut(low: Expr, high: Expr) -> Expr:
    finite = [end for end in (low, high) if end not in (INF, MINUS_INF)]
    if len(finite) == 2:
        return call("add", low, call("mul", _CUT, call("sub", high, low)))
    reach = call("div", number(-7 if MINUS_INF in (low, high) else 7), _CUT)
    return call("add", finite[0], reach) if finite else _CUT
