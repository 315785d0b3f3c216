"""An elaborated term, written out as Lean that elaborates to it again."""

import re

from harness.lean_source.lexer import NAME
from harness.lean_source.syntax import INFIX
from harness.lean_source.table import row, table
from harness.lean_source.terms import (
    Application,
    Binding,
    Constant,
    Function,
    Numeral,
    Term,
    Variable,
    head,
    known,
    variables_in,
)

_SYMBOLS = {name: symbol for symbol, (*_, name) in INFIX.items() if symbol not in "∈∉⊔⊓"}
# Of the last arguments. Some avoid a notation that only Mathlib has.
_FORMS = {
    "Neg.neg": "-{0}",
    "Not": "¬{0}",
    "ite": "if {0} then {1} else {2}",
    "abs": "max {0} (-{0})",
    "List.nil": "[]",
    "Matrix.vecOfList": "fun i => List.getD {0} i.val default",
}


def written(term: Term) -> str:
    """A term that Lean has no words for becomes `_`."""
    match term := known(term):
        case Variable():
            return term.name
        case Numeral():
            is_plain = head(term.type) == "Nat"
            return str(term.value) if is_plain else f"({term.value} : {written(term.type)})"
        case Application():
            return f"{_argument(term.function)} {_argument(term.argument)}"
        case Binding():
            return _binding(term)
        case Constant():
            return _constant(term)
    return "_"


def atom(text: str) -> str:
    """With brackets, if an argument needs them."""
    is_enclosed = re.fullmatch(r"\([^()]*\)|⟨[^⟨⟩]*⟩|\[[^\[\]]*\]", text)
    return text if is_enclosed or re.fullmatch(rf"{NAME}|\d+|\?_", text) else f"({text})"


def _argument(term: Term) -> str:
    return atom(written(term))


def _binding(term: Binding) -> str:
    name, kind, body = term.variable.name, term.variable.type, written(term.body)
    if isinstance(term, Function):
        return f"fun ({name} : {written(kind)}) => {body}"
    if term.variable in variables_in(term.body):
        return f"∀ {name} : {written(kind)}, {body}"
    return f"{_argument(kind)} → {body}"


def _constant(term: Constant) -> str:
    name, args = term.name, term.args
    definition = term.definition
    if not definition:
        if name == "Coe.coe":
            source, target, value = map(written, args)
            return f"(({value} : {source}) : {target})"
        if name in _SYMBOLS:
            return f" {_SYMBOLS[name]} ".join(map(_argument, args[-2:]))
        if form := _FORMS.get(name):
            needed = len(set(re.findall(r"{\d}", form)))
            return form.format(*map(_argument, args[len(args) - needed :]))
        if name == "Int.floor" and head(args[0]) == "Rat":
            name = "Rat.floor"
        definition = row(term.name) if table().rows.get(term.name) else None
    modes = [each.mode for each in definition.parameters] if definition else []
    explicit = (arg for arg, mode in zip(args, modes, strict=False) if mode == "(")
    return " ".join([name, *map(_argument, explicit)])
