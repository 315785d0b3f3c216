"""Values and readings, put into words: a witness in Lean's syntax, a claim in our own."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from textwrap import shorten

from harness.errors import ClaimError
from harness.importers.lean.lowering.reading import Reading
from harness.importers.lean.lowering.recursion import rules_in
from harness.importers.lean.lowering.values import Kind
from harness.importers.lean.syntax import INFIX
from harness.language.claim import Point
from harness.language.printer import show, show_domain
from harness.language.structures import Apply, Items, Lambda
from harness.language.tree import (
    Binder,
    Call,
    Choice,
    Compare,
    Constant,
    Expr,
    Logic,
    Name,
    Node,
    Number,
    number,
    substitute,
)
from harness.language.types import Sort
from harness.rigorous.point.certify import certify
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import NoValue, rational, to_fraction
from harness.rigorous.verdict import read_point

_LONGEST_CLAIM = 4000
_WORK = 20_000
_ATOM, _APPLICATION = 1024, 1022
_INFIX = {
    "add": ("+", 65),
    "sub": ("-", 65),
    "mul": ("*", 70),
    "div": ("/", 70),
    "mod": ("%", 70),
    "pow": ("^", 80),
}
_TYPES = {"Nat": "ℕ", "Int": "ℤ", "Rat": "ℚ", "Real": "ℝ", "Complex": "ℂ", "Fin": "Fin 3"}
_RELATIONS = {"==": "=", "!=": "≠", "<=": "≤", ">=": "≥", "and": "∧", "or": "∨"}
_COMPARISONS = {name for _, _, kind, name in INFIX.values() if kind == "relation"}
_BRACKETS = {"abs": "||", "floor": "⌊⌋", "ceiling": "⌈⌉"}
_CONSTANTS = {"pi": "Real.pi", "E": "(Real.exp 1)", "I": "Complex.I"}
_RENAMED = {
    "asin": "Real.arcsin",
    "acos": "Real.arccos",
    "atan": "Real.arctan",
    "max": "max",
    "min": "min",
}


def in_lean(node: Node, names: Mapping[str, str] | None = None, weakest: int = 0) -> str:
    """Of a number, a function or a condition, in a place where its type is known."""
    text, level = _spelled(node, names or {})
    return text if level >= weakest else f"({text})"


def _spelled(node: Node, names: Mapping[str, str]) -> tuple[str, int]:
    def part(child: Node, weakest: int = 0) -> str:
        return in_lean(child, names, weakest)

    match node:
        case Number(value):
            return show(node).replace(
                "/", " / "
            ), 70 if value.denominator != 1 else 75 if value < 0 else _ATOM
        case Name(name):
            return names.get(name, name), _APPLICATION if " " in names.get(name, "") else _ATOM
        case Constant(name) if name in _CONSTANTS:
            return _CONSTANTS[name], _ATOM
        case Call("complex", (inner,)):
            return _spelled(inner, names)
        case Call("neg", (inner,)):
            return f"-{part(inner, 76)}", 75
        case Call("pow", (base, exponent)) if not isinstance(
            exponent, Name | Number
        ) or "/" in show(exponent):
            return f"{part(base, 81)} ^ ({part(exponent)} : ℝ)", 80
        case Call(function, (left, right)) if function in _INFIX:
            symbol, level = _INFIX[function]
            return (
                f"{part(left, level + (function == 'pow'))} {symbol} {part(right, level + 1)}",
                level,
            )
        case Call(function, (inner,)) if function in _BRACKETS:
            return part(inner).join(_BRACKETS[function]), _ATOM
        case Call(function, args):
            words = (_RENAMED.get(function, f"Real.{function}"), *(part(x, _ATOM) for x in args))
            return " ".join(words), _APPLICATION
        case Choice(condition, then, otherwise):
            return f"if {part(condition)} then {part(then)} else {part(otherwise)}", 0
        case Compare(op, left, right):
            return f"{part(left, 51)} {_RELATIONS.get(op, op)} {part(right, 51)}", 50
        case Logic(op, parts):
            return f" {_RELATIONS[op]} ".join(part(each, 36) for each in parts), 30
        case Lambda(body, variable):
            return f"fun {variable if variable in body.free else '_'} => {part(body)}", 0
        case Items(items, is_set):
            listed = ", ".join(map(part, items))
            return f"[{listed}]" if not is_set else f"{{{listed}}}" if items else "∅", _ATOM
        case Binder("Root", body, variable, (low, high)):
            between = f"Set.Ioo {part(low, _ATOM)} {part(high, _ATOM)}"
            return f"sInf {{{variable} ∈ {between} | {part(body)} = 0}}", _APPLICATION
    return show(node), 0


def witness_in_lean(reading: Reading, witness: Mapping[str, str]) -> dict[str, str]:
    point = read_point(witness)
    spelled = {name: _TYPES[x] for name, x in reading.types.items()}
    for name, value in point.items():
        label, kind = reading.labels.get(name, (name, Kind("Real")))
        spelled[label] = _value(_plainest(value), kind, point)
    for label, (kind, labels) in reading.composites.items():
        if all(each in spelled for each in labels):
            parts = list(map(spelled.pop, labels))
            listed = ", ".join(parts if kind.name == "Prod" else parts[1 : 1 + int(parts[0])])
            spelled[label] = listed.join({"Prod": "()", "List": "[]"}.get(kind.name, "{}"))
    for label, value in reading.defined.items():
        if all(name in point and point[name].sort is Sort.NUMBER for name in value.free):
            spelled.setdefault(label, in_lean(_plainest(substitute(value, point))))
    return spelled


def _plainest(value: Expr) -> Expr:
    with suppress(NoValue):
        if (
            value.sort is Sort.NUMBER
            and (exact := rational(BallEvaluator({}, _WORK).value(value))) is not None
        ):
            return number(to_fraction(exact))
    return value


def _value(value: Expr, kind: Kind, point: Point) -> str:
    if kind.name in ("Prop", "Bool") and isinstance(value, Number):
        return str(bool(value.value)) if kind.name == "Prop" else str(bool(value.value)).lower()
    if kind.name == "→" and isinstance(value, Items):
        size = (
            _plainest(substitute(kind.args[0].args[0], point))
            if kind.args[0].name in ("Fin", "ZMod")
            else None
        )
        if kind.args[1].name != "→" or not (isinstance(size, Number) and value.items):
            return f"![{', '.join(_value(item, kind.args[1], point) for item in value.items)}]"
        step = len(value.items) // int(size.value)
        rows = (Items(value.items[i : i + step]) for i in range(0, len(value.items), step))
        return f"![{', '.join(_value(each, kind.args[1], point) for each in rows)}]"
    if kind.name == "→" and isinstance(value, Lambda) and kind.args[1].name in ("Prop", "Bool"):
        return f"fun {value.variable} => {in_lean(Compare('==', value.body, number(1)))}"
    return in_lean(value)


def value_at(reading: Reading, expr: Expr, point: Point) -> str | None:
    """Its value at a witness, unless it has a variable of its own."""
    if not expr.free <= reading.claim.variables.keys():
        return None
    with suppress(ClaimError):
        claim = replace(reading.claim, assumptions=(), relations=(Compare("!=", expr, expr),))
        if sides := certify(claim.expanded(), point, work=_WORK).sides:
            return sides[0]
    return None


def claim_in_words(reading: Reading) -> str:
    claim = reading.claim
    rules = [
        f"define {show(Apply(rule.function, rule.parameters))}: {show(rule.body)}"
        for rule in rules_in(claim.nodes)
    ]
    parts = [
        *rules,
        *(f"for {name}: {show_domain(domain)}" for name, domain in claim.variables.items()),
        *(f"assume {show(each)}" for each in claim.assumptions),
        *(f"claim {show(each)}" for each in claim.relations),
    ]
    text = "; ".join(parts)
    return (
        text if len(text) <= _LONGEST_CLAIM else shorten(text[: 2 * _LONGEST_CLAIM], _LONGEST_CLAIM)
    )


def as_written(reading: Reading, relation: str) -> tuple[str, bool]:
    """The Lean text of a condition that the engines print so, and whether it has two sides."""
    for condition, term in reading.texts:
        if show(condition) == relation:
            return term.text, term.name in _COMPARISONS
    return relation, True
