"""Giving each variable of a written-out tree its type, and making the casts explicit."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, cast

from harness.errors import ClaimError
from harness.language.analysis import is_never_negative
from harness.language.expansion import within_limits
from harness.language.functions import record_of
from harness.language.functions.operators import OPERATORS
from harness.language.functions.record import ALWAYS
from harness.language.rules import filled
from harness.language.sorts import combined, require, resolved
from harness.language.structures import Apply, Entry, Fold, Items, Recursion, Rule
from harness.language.totality import is_total, partial_items
from harness.language.tree import (
    INF,
    MINUS_INF,
    Binder,
    Call,
    Choice,
    Compare,
    Condition,
    Expr,
    Logic,
    N,
    Name,
    Number,
    Quantifier,
    all_of,
    as_complex,
    call,
    fresh_name,
    map_children,
    negate,
    number,
    substitute,
    walk,
)
from harness.language.types import Sort, Type


def typed(node: N, variables: Mapping[str, Name], *, in_plane: bool = False) -> N:
    """A function takes its principal branch if its argument mentions a complex number.

    With `in_plane` every function does, but for those whose value must be real.
    """
    result: object
    match node:
        case Name(name):
            result = variables.get(name, node)
        case Call(function, args) if formula := record_of(function).formula:
            result = typed(within_limits(filled(formula, *args)), variables, in_plane=in_plane)
        case Call(function, args):
            in_plane &= record_of(function).takes_complex
            args = tuple(typed(arg, variables, in_plane=in_plane) for arg in args)
            if (in_plane or any(a.mentions_complex for a in args)) and needs_cast(function, args):
                args = (as_complex(args[0]), *args[1:])
            result = resolved(Call(function, args))
        case Choice(condition, then, otherwise):
            then, otherwise = (typed(x, variables, in_plane=in_plane) for x in (then, otherwise))
            result = resolved(Choice(typed(condition, variables), then, otherwise))
        case Binder():
            result = resolved(_binder(node, variables, in_plane))
        case Fold() | Quantifier():
            result = _over_members(node, variables, in_plane)
        case Entry(Entry(table, row), column) if (
            isinstance(rows := typed(table, variables), Items) and rows.sort is Sort.TABLE
        ):
            cells = Items(tuple(Entry(each, column) for each in rows.items))
            result = typed(Entry(cells, row), variables, in_plane=in_plane)
        case Recursion(rule, args):
            args = tuple(require(typed(arg, variables), Sort.NUMBER) for arg in args)
            result = Recursion(_typed_rule(rule, tuple(arg.type for arg in args)), args)
        case _:
            result = resolved(map_children(node, lambda x: typed(x, variables, in_plane=in_plane)))
    return cast(N, result)


def _over_members(node: Fold | Quantifier, variables: Mapping[str, Name], in_plane: bool) -> Any:
    over = typed(node.over, variables)
    if rows := _at_rows(node, over):
        rows = [typed(row, variables, in_plane=in_plane) for row in rows]
        if isinstance(node, Quantifier) and not all(map(is_total, rows[:-1])):
            return _if_defined(over, _in_any_order(node, rows))
        return _if_defined(over, typed(combined(node, rows), variables, in_plane=in_plane))
    inside = {**variables, node.variable: Name(node.variable, over.type)}
    body: Any = typed(node.body, inside, in_plane=in_plane)
    return resolved(replace(node, body=body, over=over))


def _if_defined(table: Expr, written_out: Any) -> Any:
    """Like any collection, a table is undefined if one of its entries is, used or not."""
    cells = (
        cell for row in table.children if isinstance(row, Items) for cell in partial_items(row)
    )
    if not (tests := [Compare("==", cell, cell) for cell in cells]):
        return within_limits(written_out)
    if isinstance(written_out, Condition):
        return within_limits(all_of([*tests, written_out]))
    return within_limits(Choice(all_of(tests), written_out, written_out))


def _at_rows(node: Fold | Quantifier, over: Expr) -> list[Any]:
    rows = over.items if isinstance(over, Items) and over.sort is Sort.TABLE else ()
    return [_looked_up(substitute(node.body, {node.variable: row}), row) for row in rows]


def _looked_up(node: Any, row: Expr) -> Any:
    """With the entries of the row in their places. `_if_defined` tests the unused ones."""
    match node:
        case Entry(Items(cells) as items, Number(j)) if items == row and j in range(len(cells)):
            return cells[int(j)]
    return map_children(node, lambda child: _looked_up(child, row))


def _in_any_order(node: Quantifier, rows: Sequence[Condition]) -> Quantifier:
    """Over the numbers of the rows, since `and` and `or` would stop at an undefined one."""
    place = Name(fresh_name("row", node.free), Type.NATURAL)

    def among(first: int, end: int) -> Condition:
        if (middle := (first + end) // 2) == first:
            return rows[first]
        is_early = Compare("<", place, number(middle))
        early, late = among(first, middle), among(middle, end)
        return Logic("or", (all_of([is_early, early]), all_of([negate(is_early), late])))

    places = Items(tuple(map(number, range(len(rows)))))
    return Quantifier(node.kind, among(0, len(rows)), place.name, places)


def row_by_row(relation: Condition, variables: Mapping[str, Name]) -> Condition:
    """A claim of every row of a table as one claim for each. Any of them may fail first."""
    if not (isinstance(relation, Quantifier) and relation.kind == "ForAll"):
        return relation
    if not (rows := _at_rows(relation, table := typed(relation.over, variables))):
        return relation
    each = Logic("and", tuple(row_by_row(row, variables) for row in rows))
    return cast(Condition, _if_defined(table, each))


@lru_cache(maxsize=256)
def _typed_rule(rule: Rule, given: tuple[Type, ...]) -> Rule:
    """The types widen until they hold for every call that the rule makes of itself."""
    types = (Type.NATURAL, *given)
    while True:
        function = Name(rule.function.name, types[0], Sort.FUNCTION)
        parameters = tuple(map(Name, (p.name for p in rule.parameters), types[1:]))
        try:
            body = typed(rule.body, {name.name: name for name in (function, *parameters)})
        except ClaimError as error:
            remedy = "The arguments and values of a recursive definition are numbers."
            raise ClaimError(f"in '{function.name}', {error.cause}", remedy) from None
        calls = [node for node in walk(require(body, Sort.NUMBER)) if isinstance(node, Apply)]
        needed = ((body.type, *(arg.type for arg in each.args)) for each in calls)
        wider = tuple(map(max, types, types, *needed))
        if wider == types:
            return Rule(function, parameters, body)
        types = wider


def needs_cast(function: str, args: tuple[Expr, ...]) -> bool:
    """Whether a real argument may lie on a branch cut, where there is no real value."""
    if any(arg.type is Type.COMPLEX for arg in args):
        return False
    if function == "pow" and args[1].type <= Type.INTEGER:
        return False
    record = record_of(function)
    if record.cuts is None:
        return record.takes_complex and record.defined != ALWAYS
    return any(high > 0 or not is_never_negative(args[0]) for _, high in record.cuts)


def _binder(node: Binder, variables: Mapping[str, Name], in_plane: bool) -> Binder:
    ends = tuple(typed(end, variables) for end in node.ends)
    bound = Type.REAL
    if node.kind in ("Sum", "Product"):
        bound = Type.NATURAL if ends[0].type is Type.NATURAL else Type.INTEGER
    in_plane &= node.kind != "Root"
    inside = {**variables, node.variable: Name(node.variable, bound)}
    body = typed(node.body, inside, in_plane=in_plane)
    outer = variables.get(node.variable, INF)
    is_planar = node.kind == "Limit" and len(ends) == 1 and outer.type is Type.COMPLEX
    if is_planar and ends[0] not in (INF, MINUS_INF) and not _is_meromorphic(body, node.variable):
        ends = (as_complex(ends[0]),)  # so that no engine takes it along the real line alone
    return replace(node, body=body, ends=ends)


def _is_meromorphic(expr: Expr, name: str, may_divide: bool = True) -> bool:
    """If so, its limit along a line is its limit in the plane."""
    if name not in expr.free or isinstance(expr, Name):
        return True
    if not isinstance(expr, Call):
        return False
    if expr.function == "pow":
        widest = Type.INTEGER if may_divide else Type.NATURAL
        is_fit = name not in expr.args[1].free and expr.args[1].type <= widest
    else:
        record = record_of(expr.function)
        is_fit = record.is_analytic and record.cuts == record.imaginary_cuts == ()
        is_fit &= may_divide or (record.defined, record.defined_in_plane) == (ALWAYS, None)
    may_divide &= expr.function in OPERATORS
    return is_fit and all(_is_meromorphic(arg, name, may_divide) for arg in expr.args)


def without_casts(node: Any) -> Any:
    """Each function at its real argument. Where that has a value, it is the principal one."""
    match node:
        case Call(function, (Call("complex", (first,)), *rest)):
            node = call(function, first, *rest)
        case Binder("Limit"):  # of (-1)**x it would be taken along the integers alone
            return node
    return map_children(node, without_casts)
