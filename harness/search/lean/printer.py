"""An expression of the claim language, in Lean's syntax."""

import re
from collections.abc import Mapping

from harness.language.printer import show
from harness.language.rules import filled
from harness.language.short_numbers import exact_text
from harness.language.structures import Apply, Entry, Items
from harness.language.tree import (
    Binder,
    Call,
    Choice,
    Compare,
    Constant,
    Logic,
    Name,
    Node,
    Number,
    Quantifier,
    walk,
)
from harness.language.types import Type
from harness.lean_source.table import table

_ATOM, _APPLICATION = 1024, 1022
_INFIX = {
    "add": ("+", 65),
    "sub": ("-", 65),
    "mul": ("*", 70),
    "div": ("/", 70),
    "pow": ("^", 80),
}
_RELATIONS = {"==": "=", "!=": "≠", "<=": "≤", ">=": "≥", "and": "∧", "or": "∨"}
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
    """Of a number, a collection or a condition, in a place where its type is known."""
    text, level = _spelled(node, names or {})
    return text if level >= weakest else f"({text})"


def has_lean_names(node: Node) -> bool:
    spelled = {*_INFIX, *_BRACKETS, *_RENAMED, "complex", "neg", "mod"}
    functions = {part.function for part in walk(node) if isinstance(part, Call)}
    return all(table().rows.get(f"Real.{name}") for name in functions - spelled)


def _spelled(node: Node, names: Mapping[str, str]) -> tuple[str, int]:
    def part(child: Node, weakest: int = 0) -> str:
        return in_lean(child, names, weakest)

    match node:
        case Number(value) if value.denominator != 1:
            return show(node).replace("/", " / "), 70
        case Number(value) if "**" in (short := exact_text(value)) and abs(value) > 10**20:
            return re.sub(r"\*+", lambda stars: " ^ " if stars[0] == "**" else " * ", short), 65
        case Number(value):
            return show(node), 75 if value < 0 else _ATOM
        case Name(name):
            text = names.get(name, name)
            return text, _APPLICATION if " " in text and text[0] != "(" else _ATOM
        case Constant(name) if name in _CONSTANTS:
            return _CONSTANTS[name], _ATOM
        case Call("complex", (inner,)):
            return _spelled(inner, names)
        case Call("neg", (inner,)):
            return f"-{part(inner, 76)}", 75
        case Call("pow", (base, exponent)) if exponent.type > Type.NATURAL:
            typed = part(base, 81) if base.free else f"({part(base)} : ℝ)"
            return (
                f"{typed} ^ ({part(exponent)} : {'ℤ' if exponent.type is Type.INTEGER else 'ℝ'})",
                80,
            )
        case Call("mod", (left, right)) if node.type <= Type.INTEGER:
            return f"({part(left, 70)} % {part(right, 71)} : ℤ)", _ATOM
        case Call("mod", (left, right)):
            return _spelled(filled("x - y*floor(x/y)", left, right), names)
        case Apply(function, args):
            return " ".join([part(function), *(part(x, _ATOM) for x in args)]), _APPLICATION
        case Entry(vector, index):
            return f"{part(vector, _ATOM)} {part(index, _ATOM)}", _APPLICATION
        case Quantifier(kind, Compare("==" | "!=" as op, Name(name), value), variable, over) if (
            name == variable and (kind == "Exists") == (op == "==")
        ):
            return f"{part(value, 51)} {'∈' if op == '==' else '∉'} {part(over, 51)}", 50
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
        case Items(items, is_set):
            listed = ", ".join(map(part, items))
            return f"[{listed}]" if not is_set else f"{{{listed}}}" if items else "∅", _ATOM
        case Binder("Root", body, variable, (low, high)):
            between = f"Set.Ioo {part(low, _ATOM)} {part(high, _ATOM)}"
            return f"sInf {{{variable} ∈ {between} | {part(body)} = 0}}", _APPLICATION
    return show(node), 0
