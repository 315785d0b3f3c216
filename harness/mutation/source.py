"""Slips in Python source. Arithmetic is read as a formula, so it gets the slips of any other."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from harness.errors import HarnessError
from harness.language.printer import show
from harness.language.tree import Call, Compare, Comparison, Expr, Name, call, number
from harness.mutation.slips import (
    REVERSED,
    Slip,
    described,
    expression_slips,
    relation_slips,
    scaled,
    weakening,
)

_OPERATORS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div", ast.Pow: "pow"}
_COMPARISONS: dict[type[ast.cmpop], Comparison] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_FUNCTIONS = ("abs", "sqrt", "exp", "log")
_EXTREMES = {"max": "min", "min": "max", "maximum": "minimum", "minimum": "maximum"}
# Their arguments are sizes and axes, which are not mathematics.
_SHAPING = frozenset(
    {"arange", "broadcast_to", "eye", "len", "ones", "range", "reshape", "transpose", "zeros"}
    | {"max", "mean", "min", "prod", "sum"}
)
_ATOMS = (ast.Name, ast.Attribute, ast.Call, ast.Subscript, ast.Constant, ast.List, ast.ListComp)
_VALUES = (ast.Name, ast.Attribute, ast.Call, ast.Subscript, ast.BinOp, ast.UnaryOp, ast.IfExp)


class Span(NamedTuple):
    """Lines count from 1 and columns are bytes, as in `ast`."""

    line: int
    column: int
    end_line: int
    end_column: int

    @classmethod
    def of(cls, node: ast.expr) -> "Span":
        return cls(node.lineno, node.col_offset, node.end_lineno or 0, node.end_col_offset or 0)


@dataclass(frozen=True)
class Edit:
    """A module's source as it would be with a slip. The file is never touched."""

    module: str
    source: str
    if_weaker: str | None = None  # a source whose check passes if the slip only weakens a claim


class Source:
    def __init__(self, module: str, path: Path) -> None:
        self.module = module
        try:
            self.text = decode_source(path.read_bytes())
            self.tree = ast.parse(self.text)
        except (OSError, SyntaxError, ValueError) as error:
            raise HarnessError(f"cannot read {path}: {error}") from error

    @cached_property
    def functions(self) -> dict[str, ast.FunctionDef]:
        """Functions and methods, by qualified name."""
        found: dict[str, ast.FunctionDef] = {}
        for node in self.tree.body:
            prefix, body = (
                (f"{node.name}.", node.body) if isinstance(node, ast.ClassDef) else ("", [node])
            )
            found |= {prefix + f.name: f for f in body if isinstance(f, ast.FunctionDef)}
        return found

    def definition_slips(self, name: str) -> Iterator[Slip[Edit]]:
        for statement in self.functions[name].body:
            for node, slip in _statement_slips(statement):
                yield Slip(slip.kind, slip.change, Edit(self.module, self._with(node, slip.result)))

    def claim_slips(self, span: Span) -> Iterator[Slip[Edit]]:
        """Slips in the relation that the expression at this place makes."""
        whole = self._expression_at(span)
        claims = list(_claims(whole))
        for node in claims:
            if isinstance(node, ast.Compare):
                yield from self._comparison_slips(node)
                continue
            for kind, change, result in (scaled(_formula(node)), *expression_slips(_formula(node))):
                if _formula(node) != number(0) or kind != "scale":
                    yield Slip(kind, change, Edit(self.module, self._with(node, show(result))))
        if whole not in claims:
            negated = self._with(whole, f"~({ast.unparse(whole)})")
            yield Slip(
                "negated", described(ast.unparse(whole), "its negation"), Edit(self.module, negated)
            )

    def _comparison_slips(self, node: ast.Compare) -> Iterator[Slip[Edit]]:
        left, right = _formula(node.left), _formula(node.comparators[0])
        original = Compare(_COMPARISONS[type(node.ops[0])], left, right)
        for kind, change, mutant in relation_slips(original):
            probe = weakening(original, mutant)
            if_weaker = self._with(node, show(probe)) if probe else None
            yield Slip(kind, change, Edit(self.module, self._with(node, show(mutant)), if_weaker))

    def _expression_at(self, span: Span) -> ast.expr:
        around = (
            node
            for node in ast.walk(self.tree)
            if isinstance(node, ast.expr)
            and Span.of(node)[:2] <= span[:2]
            and Span.of(node)[2:] >= span[2:]
        )
        *_, innermost = around
        return innermost

    def _with(self, node: ast.expr, text: str) -> str:
        span, lines = Span.of(node), self.text.encode().split(b"\n")
        before = [*lines[: span.line - 1], lines[span.line - 1][: span.column]]
        after = [lines[span.end_line - 1][span.end_column :], *lines[span.end_line :]]
        return (b"\n".join(before) + f"({text})".encode() + b"\n".join(after)).decode()


def _called(node: ast.AST) -> str:
    function = getattr(node, "func", None)
    return str(getattr(function, "id", None) or getattr(function, "attr", ""))


def _is_comparison(node: ast.AST) -> bool:
    return (
        isinstance(node, ast.Compare) and len(node.ops) == 1 and type(node.ops[0]) in _COMPARISONS
    )


def _claims(node: ast.expr) -> Iterator[ast.expr]:
    """The comparisons that a relation asserts, and the values that a limit or `equal` names."""
    match node:
        case ast.Compare() if _is_comparison(node):
            yield node
        case ast.BinOp(left, ast.BitAnd() | ast.BitOr(), right):
            yield from _claims(left)
            yield from _claims(right)
        case ast.Call(ast.Attribute(inner, "named" | "all" | "any")):
            yield from _claims(inner)
        case ast.Call(args=[_, conclusion]) if _called(node) in ("implies", "iff"):
            yield from _claims(conclusion)
        case ast.Call(args=[_, value, *_]) if _called(node) in ("equal", "tends_to"):
            yield value


def _formula(node: ast.expr, opaque: list[ast.expr] | None = None) -> Expr:
    """Whatever is not plain arithmetic becomes a name, spelt as its source, and joins `opaque`."""
    match node:
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            return call(_OPERATORS[type(op)], _formula(left, opaque), _formula(right, opaque))
        case ast.UnaryOp(ast.USub(), operand):
            return call("neg", _formula(operand, opaque))
        case ast.Call(ast.Name(name), [argument], []) if name in _FUNCTIONS:
            return Call(name, (_formula(argument, opaque),))
        case ast.Constant(value) if type(value) is int:
            return number(value)
    if opaque is not None:
        opaque.append(node)
    text = ast.unparse(node)
    return Name(text if isinstance(node, _ATOMS) else f"({text})")


def _statement_slips(node: ast.AST) -> Iterator[tuple[ast.expr, Slip[str]]]:
    """Control flow is left alone: a slip there is a fault in the code, not in the definition."""
    if isinstance(node, ast.Return) and node.value:
        for value in node.value.elts if isinstance(node.value, ast.Tuple) else [node.value]:
            builds_object = _called(value)[:1].isupper() or _called(value) in ("replace", "cls")
            if isinstance(value, _VALUES) and not builds_object:
                kind, change, result = scaled(_formula(value))
                yield value, Slip(kind, change, show(result))
    if isinstance(node, ast.Return | ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Expr):
        if node.value:
            yield from _value_slips(node.value)
        return
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt | ast.match_case):
            yield from _statement_slips(child)


def _value_slips(node: ast.expr) -> Iterator[tuple[ast.expr, Slip[str]]]:
    opaque: list[ast.expr] = []
    for kind, change, result in expression_slips(_formula(node, opaque)):
        yield node, Slip(kind, change, show(result))
    for part in opaque:
        text = ast.unparse(part)
        if changed := _opposite(part):
            yield part, Slip("opposite", described(text, changed), changed)
        for inner in _values_within(part):
            yield from _value_slips(inner)


def _opposite(node: ast.expr) -> str | None:
    """With the minimum for the maximum, or a comparison reversed."""
    if isinstance(node, ast.Call) and (name := _called(node)) in _EXTREMES:
        function = ast.unparse(node.func)
        return function.removesuffix(name) + _EXTREMES[name] + ast.unparse(node)[len(function) :]
    if isinstance(node, ast.Compare) and _is_comparison(node):
        op = REVERSED.get(_COMPARISONS[type(node.ops[0])], "!=")
        return show(Compare(op, _formula(node.left), _formula(node.comparators[0])))
    return None


def _values_within(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.Subscript(value) | ast.Attribute(value) | ast.Lambda(_, value):
            return [value]
        case ast.ListComp(value) | ast.GeneratorExp(value) | ast.Starred(value):
            return [value]
        case ast.IfExp(_, then, otherwise):
            return [then, otherwise]
        case ast.Call(function, args, keywords):
            # The built-in sum(...) takes values; the method .sum(...) takes an axis.
            is_reduction = isinstance(function, ast.Name) and _called(node) in ("sum", "max", "min")
            if _called(node) in _SHAPING and not is_reduction:
                return [function]
            given = [*args, *(keyword.value for keyword in keywords)]
            return [function, *(value for value in given if _formula(value).free)]
        case ast.JoinedStr():
            return []
    return [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]
