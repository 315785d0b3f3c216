"""The slips that an author makes in a formula."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, combinations, islice, zip_longest
from typing import Generic, NamedTuple, TypeVar

from harness.language.printer import show
from harness.language.tree import (
    INF,
    MINUS_INF,
    Call,
    Compare,
    Comparison,
    Expr,
    Name,
    Node,
    Number,
    Use,
    call,
    map_children,
    number,
    substitute,
)

T = TypeVar("T")

REVERSED: dict[Comparison, Comparison] = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "!=": "=="}
_STRICT: dict[Comparison, Comparison] = {"<=": "<", ">=": ">"}
_OPPOSITE = {"add": "sub", "sub": "add", "min": "max", "max": "min"}
_FORGOTTEN = ("neg", "abs", "sqrt", "exp", "log")
_ZERO, _ONE, _TWO = number(0), number(1), number(2)
# Longer formulas are cut in the middle when a slip is described.
_MAX_SHOWN = 60


class Slip(NamedTuple, Generic[T]):
    kind: str
    change: str  # in words, for the report
    result: T


def described(before: str, after: str) -> str:
    return f"{_shortened(before)} -> {_shortened(after)}"


def varied(slips: Iterable[Slip[T]], most: int) -> list[Slip[T]]:
    """At most so many distinct slips, taking each kind in turn."""
    kinds: dict[str, dict[str, Slip[T]]] = {}
    for slip in slips:
        kinds.setdefault(slip.kind, {}).setdefault(slip.change, slip)
    in_turn = chain(*zip_longest(*(kind.values() for kind in kinds.values())))
    return list(islice(filter(None, in_turn), most))


def scaled(expr: Expr, factor: Expr = _TWO) -> Slip[Expr]:
    return Slip(
        "scale", f"{_shortened(show(expr))} times {show(factor)}", call("mul", factor, expr)
    )


def expression_slips(expr: Expr) -> Iterator[Slip[Expr]]:
    """Each changes one place, or swaps two variables throughout."""
    yield from _everywhere(expr)
    original = _unordered(expr)
    for a, b in islice(combinations(sorted(filter(str.isidentifier, expr.free)), 2), 10):
        swapped = substitute(expr, {a: Name(b), b: Name(a)})
        if _unordered(swapped) != original:
            yield Slip("swap", f"{a} and {b} swapped in {_shortened(show(expr))}", swapped)


def relation_slips(relation: Compare) -> Iterator[Slip[Compare]]:
    for kind, table in (("reversed", REVERSED), ("strict", _STRICT)):
        if op := table.get(relation.op):
            changed = replace(relation, op=op)
            yield Slip(kind, f"{relation.op} made {op} in {_shortened(show(relation))}", changed)
    left, right = relation.left, relation.right
    # Doubling the smaller side makes the claim stronger; beside 0 it changes nothing.
    if _ZERO not in (left, right):
        doubled = scaled(right if ">" in relation.op else left)
        sides = (left, doubled.result) if ">" in relation.op else (doubled.result, right)
        yield Slip(doubled.kind, doubled.change, Compare(relation.op, *sides))
    for kind, change, side in expression_slips(left):
        yield Slip(kind, change, replace(relation, left=side))
    for kind, change, side in expression_slips(right):
        yield Slip(kind, change, replace(relation, right=side))


def weakening(original: Compare, mutant: Compare) -> Compare | None:
    """A relation that holds everywhere if the mutant says no more than the original."""
    if mutant.op != original.op or mutant.op in ("==", "!="):
        return None
    grows: Comparison = "<=" if "<" in original.op else ">="
    if mutant.left == original.left:
        return Compare(grows, original.right, mutant.right)
    if mutant.right == original.right:
        return Compare(grows, mutant.left, original.left)
    gaps = (call("sub", relation.right, relation.left) for relation in (original, mutant))
    return Compare(grows, *gaps)


def _everywhere(expr: Expr, parent: Expr | None = None) -> Iterator[Slip[Expr]]:
    if expr in (INF, MINUS_INF) or (isinstance(expr, Use) and expr.definition.is_let):
        return
    if isinstance(expr, Number):
        context = f" in {_shortened(show(parent))}" if parent else ""
        larger = number(expr.value + 1)
        yield Slip("constant", described(show(expr), show(larger)) + context, larger)
    for kind, changed in _here(expr):
        yield Slip(kind, described(show(expr), show(changed)), changed)
    for index, child in enumerate(expr.children):
        is_exponent = isinstance(expr, Call) and expr.function == "pow" and index == 1
        if isinstance(child, Expr) and not (is_exponent and isinstance(child, Number)):
            for kind, change, result in _everywhere(child, expr):
                yield Slip(kind, change, _with_child(expr, index, result))


def _here(expr: Expr) -> Iterator[tuple[str, Expr]]:
    match expr:
        case Call(function, (inner,)) if function in _FORGOTTEN:
            yield "sign" if function == "neg" else "dropped function", inner
        case Call("pow", (base, Number(value))):
            yield "exponent", call("pow", base, number(value + 1))
        case Call("pow", (base, exponent)):
            yield "exponent", call("pow", base, call("add", exponent, _ONE))
        case Call("mul" | "div" as function, (left, right)):
            if right != _ONE:
                yield "dropped factor", left
            if function == "mul" and left != _ONE:
                yield "dropped factor", right
        case Call(function, (left, right)) if function in _OPPOSITE:
            yield "sign", call(_OPPOSITE[function], left, right)
            yield "dropped term", left
            yield "dropped term", call("neg", right) if function == "sub" else right


def _with_child(expr: Expr, index: int, child: Expr) -> Expr:
    children = iter((*expr.children[:index], child, *expr.children[index + 1 :]))
    return map_children(expr, lambda _: next(children))


def _unordered(node: Node) -> object:
    """Equal for formulas that differ only in the order of terms, factors or the ends of a gap."""
    match node:
        case Call("abs" | "pow", (Call("sub", ends), *rest)) if rest in ([], [_TWO]):
            return node.function, sorted(map(_unordered, ends), key=repr)
    if isinstance(node, Call) and node.function in ("add", "mul", "min", "max"):
        operands = (_unordered(operand) for operand in _operands(node, node.function))
        return node.function, sorted(operands, key=repr)
    if not node.children:
        return show(node)
    return show(map_children(node, lambda _: _ZERO)), [_unordered(c) for c in node.children]


def _operands(expr: Expr, function: str) -> list[Expr]:
    if isinstance(expr, Call) and expr.function == function:
        return [operand for arg in expr.args for operand in _operands(arg, function)]
    return [expr]


def _shortened(text: str) -> str:
    half = _MAX_SHOWN // 2
    return text if len(text) <= _MAX_SHOWN + 5 else f"{text[:half]} ... {text[-half:]}"
