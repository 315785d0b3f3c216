"""Holding each part of a node to its sort, and giving operators their meaning on collections."""

from collections.abc import Sequence
from typing import Any, cast

from harness.errors import ClaimError
from harness.language.printer import show
from harness.language.sets import filtered, member_of, same_lists, subset_of
from harness.language.structures import COMBINING, Apply, Entry, Fold, Items, Listing, Span
from harness.language.totality import partial_items
from harness.language.tree import (
    Binder,
    Call,
    Choice,
    Compare,
    Comparison,
    Condition,
    Expr,
    Logic,
    Node,
    Number,
    PythonCall,
    Quantifier,
    balanced,
    negate,
    number,
)
from harness.language.types import Sort

_COLLECTIONS = (Sort.SET, Sort.LIST)
_LONGEST_SHOWN = 60


def require(expr: Expr, *sorts: Sort) -> Expr:
    if expr.sort in sorts:
        return expr
    text = show(expr)
    text = text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}..."
    remedies = {
        Sort.NUMBER: "Write 'and' and 'or' between conditions, and x[i] only of a vector.",
        Sort.TABLE: "Write T[i][j] for one entry, or run through the rows with ((a, b), T).",
        Sort.FUNCTION: "Give it its arguments.",
    }
    remedy = remedies.get(expr.sort, "Group with round brackets, and write x[i] for one entry.")
    wanted = " or a ".join(sorts)
    raise ClaimError(f"'{text}' is a {expr.sort}, where a {wanted} should be", remedy)


def resolved(node: Node) -> Node:
    """The node's children have been resolved."""
    match node:
        case Call("add" | "sub" | "mul", args) if all(arg.sort is Sort.LIST for arg in args):
            raise ClaimError(
                "lists have no arithmetic",
                "Write [x[i] + y[i] for i in integers(0, n - 1)], or join(x, y) to append one.",
            )
        case Call("sub", (left, right)) if left.sort is right.sort is Sort.SET:
            return filtered(left, lambda x: negate(member_of(x, right)), right)
        case Compare(op, left, right) if left.sort is right.sort in _COLLECTIONS:
            return _compared(op, left, right)
        case Choice(_, then, otherwise):
            require(then, Sort.NUMBER, *_COLLECTIONS)
            require(otherwise, then.sort)
        case Items(items, is_set) if node.sort is Sort.TABLE:
            for item in items:
                require(item, Sort.NUMBER if is_set else Sort.LIST)
            if len({len(row.items) for row in items if isinstance(row, Items)}) > 1:
                raise ClaimError("the rows of a table differ in length")
        case Listing("union" | "join", args):
            for arg in args:
                require(arg, *_COLLECTIONS)
        case Entry(Items(items, False) as listed, Number(place)) if (
            place.denominator == 1
            and 0 <= place < len(items)
            and (listed.sort is Sort.TABLE or not partial_items(listed))
        ):
            return items[int(place)]
        case Entry(collection, index):
            require(collection, *_COLLECTIONS)
            require(index, Sort.NUMBER)
        case Fold(kind, body, _, over):
            require(over, *_COLLECTIONS)
            require(body, *(_COLLECTIONS if kind in ("List", "Set") else [Sort.NUMBER]))
        case Quantifier(over=over):
            require(over, *_COLLECTIONS)
        case Apply(function, args):
            require(function, Sort.FUNCTION)
            for arg in args:
                require(arg, Sort.NUMBER)
        case Call() | Compare() | Binder() | PythonCall() | Span() | Listing():
            for child in node.children:
                require(cast(Expr, child), Sort.NUMBER)
    return node


def combined(node: Fold | Quantifier, bodies: Sequence[Any]) -> Node:
    """A fold or a quantifier written out, from its body at each of one or more members."""
    match node.kind:
        case "ForAll" | "Exists":
            return Logic("and" if node.kind == "ForAll" else "or", tuple(bodies))
        case "List" | "Set":
            return Listing("join" if node.kind == "List" else "union", tuple(bodies))
        case "Sum" if node.body == number(1):
            return number(len(bodies))
    return balanced(COMBINING[node.kind], bodies)


def _compared(op: Comparison, left: Expr, right: Expr) -> Condition:
    if op == "!=":
        return negate(_compared("==", left, right))
    if left.sort is Sort.LIST and op == "==":
        return same_lists(left, right)
    if left.sort is Sort.SET and op == "==":
        return Logic("and", (subset_of(left, right), subset_of(right, left)))
    raise ClaimError(
        f"two {left.sort}s cannot be compared with {op}",
        "For a subset write ForAll(x in B, (x, A)).",
    )
