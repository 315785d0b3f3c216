"""The slips that an author makes in a formula."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, combinations, islice, zip_longest
from typing import Any, Generic, NamedTuple, TypeVar

from harness.language.printer import show
from harness.language.sets import NOTHING
from harness.language.structures import Span
from harness.language.tree import (
    INF,
    MINUS_INF,
    Call,
    Choice,
    Compare,
    Comparison,
    Condition,
    Definition,
    Expr,
    Logic,
    N,
    Name,
    Node,
    Number,
    Quantifier,
    Use,
    call,
    iff,
    implies,
    indicator,
    map_children,
    negate,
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


def definition_slips(definition: Definition) -> Iterator[Slip[Expr]]:
    body = definition.body
    if definition.is_predicate and isinstance(body, Choice):
        return (Slip(k, c, indicator(new)) for k, c, new in condition_slips(body.condition))
    # A recursive one must keep its own name where it is.
    itself = {definition.name} - set(definition.parameters)
    slips = expression_slips(body)
    return (slip for slip in slips if slip.kind != "swap" or not itself & body.free)


def condition_slips(condition: Condition) -> Iterator[Slip[Condition]]:
    if isinstance(condition, Compare):
        yield from (Slip[Condition](*slip) for slip in relation_slips(condition))
        return
    match condition:
        case Logic("and", (Logic(_, (_, q)), Logic(_, (_, p))), "iff"):
            for kind, change, side in condition_slips(p):
                yield Slip(kind, change, iff(side, q))
            for kind, change, side in condition_slips(q):
                yield Slip(kind, change, iff(p, side))
            return
        case Logic("or", (denied, conclusion), "implies"):
            converse = implies(conclusion, negate(denied))
            yield Slip("converse", described(show(condition), show(converse)), converse)
        case Logic("or", parts):
            for part in parts:
                yield Slip("dropped case", described(show(condition), show(part)), part)
        case Quantifier("Exists", over=Span(high=high)) if high != INF:
            stronger = replace(condition, kind="ForAll")
            yield Slip(
                "quantifier", f"Exists made ForAll in {_shortened(show(condition))}", stronger
            )
    yield from _in_children(condition)


def _in_children(node: N) -> Iterator[Slip[N]]:
    for index, child in enumerate(node.children):
        slips: Iterable[Slip[Any]] = ()
        is_exponent = isinstance(node, Call) and node.function == "pow" and index == 1
        if isinstance(child, Expr) and not (is_exponent and isinstance(child, Number)):
            slips = _everywhere(child, node)
        elif isinstance(child, Condition) and not (isinstance(node, Choice) and _is_branch(node)):
            slips = condition_slips(child)
        for kind, change, result in slips:
            yield Slip(kind, change, _with_child(node, index, result))


def _is_branch(choice: Choice) -> bool:
    """As opposed to a predicate, a count or a filter, whose condition is all that they say."""
    return choice != indicator(choice.condition) and choice.otherwise != NOTHING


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


def weakening(original: Condition, mutant: Condition) -> Compare | None:
    """A relation that holds everywhere if the mutant says no more than the original."""
    if not (isinstance(original, Compare) and isinstance(mutant, Compare)):
        return None
    if mutant.op != original.op or mutant.op in ("==", "!="):
        return None
    grows: Comparison = "<=" if "<" in original.op else ">="
    if mutant.left == original.left:
        return Compare(grows, original.right, mutant.right)
    if mutant.right == original.right:
        return Compare(grows, mutant.left, original.left)
    gaps = (call("sub", relation.right, relation.left) for relation in (original, mutant))
    return Compare(grows, *gaps)


def _everywhere(expr: Expr, parent: Node | None = None) -> Iterator[Slip[Expr]]:
    if expr in (INF, MINUS_INF) or (isinstance(expr, Use) and expr.definition.is_let):
        return
    if isinstance(expr, Number):
        context = f" in {_shortened(show(parent))}" if parent else ""
        larger = number(expr.value + 1)
        yield Slip("constant", described(show(expr), show(larger)) + context, larger)
    for kind, changed in _here(expr):
        yield Slip(kind, described(show(expr), show(changed)), changed)
    yield from _in_children(expr)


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


def _with_child(expr: N, index: int, child: Node) -> N:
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
    if not (node.children and node.is_plain) or isinstance(node, Logic):
        return show(node)
    return show(map_children(node, lambda _: _ZERO)), [_unordered(c) for c in node.children]


def _operands(expr: Expr, function: str) -> list[Expr]:
    if isinstance(expr, Call) and expr.function == function:
        return [operand for arg in expr.args for operand in _operands(arg, function)]
    return [expr]


def _shortened(text: str) -> str:
    half = _MAX_SHOWN // 2
    return text if len(text) <= _MAX_SHOWN + 5 else f"{text[:half]} ... {text[-half:]}"
