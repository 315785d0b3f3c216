"""Values and readings, put into words: a witness in Lean's syntax, a claim in our own."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from textwrap import shorten

from harness.errors import ClaimError
from harness.language.claim import Point
from harness.language.elaboration import typed
from harness.language.functions import CONSTANTS, NAMED
from harness.language.parser import Scope
from harness.language.printer import show, show_domain
from harness.language.structures import Apply, Items, Lambda
from harness.language.tree import (
    Compare,
    Condition,
    Expr,
    Name,
    Number,
    number,
    substitute,
    walk,
)
from harness.language.types import Sort, Type
from harness.lean_source.lowering.reading import Reading
from harness.lean_source.lowering.recursion import rules_in
from harness.lean_source.lowering.values import NUMBERS, Kind
from harness.lean_source.syntax import INFIX
from harness.rigorous.point.certify import certify
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import NoValue, rational, to_fraction
from harness.rigorous.verdict import read_point
from harness.search.lean.printer import has_lean_names, in_lean

_LONGEST_CLAIM = 4000
_WORK = 20_000
_COMPARISONS = {name for _, _, kind, name in INFIX.values() if kind == "relation"}
_FROM = {
    "Nat": "Int.toNat ({})",
    "PNat": "Nat.toPNat' (Int.toNat ({}))",
    "Fin": "Fin.ofNat _ (Int.toNat ({}))",
    "ZMod": "(({} : ℤ) : ZMod _)",
    "NNReal": "Real.toNNReal ({})",
}
_TYPES = {"Nat": "ℕ", "Int": "ℤ", "Rat": "ℚ", "Real": "ℝ", "Complex": "ℂ", "Fin": "Fin 3"}


def witness_in_lean(reading: Reading, witness: Mapping[str, str]) -> dict[str, str]:
    point = read_point(witness)
    spelled = {name: _TYPES[x] for name, x in reading.types.items()}
    for name, value in point.items():
        label, kind = reading.labels.get(name, (name, Kind("Real")))
        spelled[label] = _value(_plainest(value), kind, point)
    for label, (kind, labels) in reading.composites.items():
        if all(each in spelled for each in labels):
            spelled[label] = _composite(kind, list(map(spelled.pop, labels)))
    for label, value in reading.defined.items():
        if all(name in point and point[name].sort is Sort.NUMBER for name in value.free):
            spelled.setdefault(label, in_lean(_plainest(substitute(value, point))))
    return spelled


def _composite(kind: Kind, parts: list[str]) -> str:
    match kind.name, parts:
        case "Prod", _:
            return f"({', '.join(parts)})"
        case "Subtype", [value]:
            return f"⟨{value}, _⟩"
        case "Set", [is_infinite, finite]:
            return finite + "ᶜ" * (is_infinite == "True")
    size, *items = parts
    listed = ", ".join(items[: int(size)])
    return f"[{listed}]" if kind.name == "List" else f"{{{listed}}}"


def _plainest(value: Expr) -> Expr:
    with suppress(NoValue):
        if (
            value.sort is Sort.NUMBER
            and (exact := rational(BallEvaluator({}, _WORK).value(value))) is not None
        ):
            return number(to_fraction(exact))
    return value


def _value(value: Expr, kind: Kind, point: Point) -> str:
    match value:
        case Lambda():
            return _function(value, kind)
        case Items(items) if kind.name == "→":
            return _vector(items, kind, point)
        case Number(truth) if kind.name in ("Prop", "Bool"):
            return str(bool(truth)) if kind.name == "Prop" else str(bool(truth)).lower()
    return _of_kind(value, kind, {})


def _vector(items: Sequence[Expr], kind: Kind, point: Point) -> str:
    arguments, values = kind.args
    if arguments.name == "Prod":
        curried = Kind("→", (arguments.args[0], Kind("→", (arguments.args[1], values))))
        return f"Function.uncurry {_vector(items, curried, point)}"
    size = _plainest(substitute(arguments.args[0], point)) if arguments.args else None
    if values.name == "→" and isinstance(size, Number) and items:
        step = len(items) // int(size.value)
        items = [Items(tuple(items[i : i + step])) for i in range(0, len(items), step)]
    return f"![{', '.join(_value(item, values, point) for item in items)}]"


def _function(value: Expr, kind: Kind) -> str:
    variables: dict[str, Name] = {}

    def pattern(argument: Kind) -> str:
        nonlocal value
        if argument.name == "Prod":
            return f"({', '.join(map(pattern, argument.args))})"
        assert isinstance(value, Lambda)
        name, value = value.variable, value.body
        variables[name] = Name(name, NUMBERS.get(argument.base.name, Type.REAL))
        return name if name in value.free else "_"

    patterns: list[str] = []
    while kind.name == "→":
        patterns, kind = [*patterns, pattern(kind.args[0])], kind.args[1]
    body = typed(value, variables)
    # Left as naturals, they would make a subtraction or a negative numeral mean something else.
    is_signed = any(getattr(part, "type", None) is Type.INTEGER for part in walk(body))
    casts = {x: f"({x} : ℤ)" for x in variables if is_signed and variables[x].type is Type.NATURAL}
    return f"fun {' '.join(patterns)} => {_of_kind(body, kind, casts)}"


def _of_kind(value: Expr, kind: Kind, names: Mapping[str, str]) -> str:
    if kind.name in ("Prop", "Bool"):
        return in_lean(Compare("==", value, number(1)), names)
    is_whole = kind.name in ("Nat", "Fin", "ZMod", "PNat")
    is_plain = isinstance(value, Number) or (
        kind.name == "Nat" and not names and value.type is Type.NATURAL and "%" not in show(value)
    )
    if is_plain or not (is_whole or kind.name == "NNReal"):
        return in_lean(value, names)
    return _FROM[kind.name].format(in_lean(value, names))


def value_at(reading: Reading, expr: Expr, point: Point) -> str | None:
    """Its value at a witness, unless it has a variable of its own."""
    if not expr.free <= reading.claim.variables.keys():
        return None
    with suppress(ClaimError):
        claim = replace(reading.claim, assumptions=(), relations=(Compare("!=", expr, expr),))
        if sides := certify(claim.expanded(), point, work=_WORK).sides:
            return None if "+/-" in sides[0] else sides[0]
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
    labels = {name: label for name, (label, _) in reading.labels.items()}
    for name, (label, kind) in reading.labels.items():
        if kind.name in ("Prop", "Bool") and relation in (f"{name} == 1", f"{name} != 1"):
            return "¬" * ("!=" in relation) + label, False
    # It comes from within a name of Mathlib's, such as `IsLeast`.
    words = set(re.findall(r"\w+", relation)) - {*NAMED, *CONSTANTS, "int", "real"}
    functions = frozenset(x for x, domain in reading.claim.variables.items() if domain.arguments)
    with suppress(ClaimError):
        condition = replace(Scope.of(words, {}), functions=functions).condition(relation)
        if has_lean_names(condition):
            return in_lean(condition, labels), True
        around = (term for whole, term in reading.texts if _holds(whole, relation))
        return next((term.text for term in around), ""), False
    return "", True


def _holds(whole: Condition, relation: str) -> bool:
    return any(isinstance(part, Compare) and show(part) == relation for part in walk(whole))
