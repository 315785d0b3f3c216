"""Recognising a linear recurrence, whose far terms can be had by repeated squaring."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from harness.language.structures import Apply, Recursion, Rule
from harness.language.tree import Call, Choice, Compare, Condition, Expr, Logic, Name, Number

# Each squaring costs the square of the order.
_MOST_ORDER = 12


@dataclass(frozen=True)
class Recurrence:
    """From `start` on, a term is the sum of `weights[i]` times the term `i + 1` places back."""

    start: int
    weights: tuple[int, ...]


def linear_recurrence(term: Expr) -> Recurrence | None:
    if isinstance(term, Call) and term.function == "fibonacci":
        return Recurrence(0, (1, 1))
    return _of_rule(term.rule) if isinstance(term, Recursion) else None


@lru_cache(maxsize=256)
def _of_rule(rule: Rule) -> Recurrence | None:
    if len(rule.parameters) != 1:
        return None
    index, body, marks = rule.parameters[0], rule.body, [0]
    while isinstance(body, Choice):
        if (holds := _eventually(body.condition, index, marks)) is None:
            return None
        body = body.then if holds else body.otherwise
    weights: Counter[int] = Counter()
    if not _collect(body, index, 1, weights) or max(weights) > _MOST_ORDER:
        return None
    return Recurrence(max(marks) + 1, tuple(weights[back + 1] for back in range(max(weights))))


def _eventually(condition: Condition, index: Name, marks: list[int]) -> bool | None:
    """Its truth at every index above the marks, to which it adds."""
    match condition:
        case Compare(op, left, Number(value)) if left == index:
            marks.append(ceil(value))
            return op in ("!=", ">", ">=")
        case Compare(op, Number(value), right) if right == index:
            marks.append(ceil(value))
            return op in ("!=", "<", "<=")
        case Logic(op, parts):
            truths = [_eventually(part, index, marks) for part in parts]
            return None if None in truths else (all if op == "and" else any)(truths)
    return None


def _collect(expr: Expr, index: Name, weight: int, weights: Counter[int]) -> bool:
    match expr:
        case Apply(_, (Call("sub", (n, Number(back))),)) if n == index:
            weights[int(back)] += weight
            return back.denominator == 1 and back >= 1
        case Call("add" | "sub" as op, (left, right)):
            signed = weight if op == "add" else -weight
            return _collect(left, index, weight, weights) and _collect(
                right, index, signed, weights
            )
        case Call("neg", (inner,)):
            return _collect(inner, index, -weight, weights)
        case Call("mul", (Number(factor), inner) | (inner, Number(factor))):
            return factor.denominator == 1 and _collect(inner, index, weight * int(factor), weights)
    return False
