"""An elaborated term, written out as Lean that elaborates to it again."""

import re
from itertools import accumulate

from harness.lean_source.lexer import NAME
from harness.lean_source.syntax import INFIX, MAX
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
    substitute,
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


def written(term: Term, is_typed: bool = False) -> str:
    """`is_typed` if its place tells its type. A term that Lean has no words for becomes `_`."""
    term = _reduced(term)
    if not is_typed and _is_numeric(term) and head(term.type) != "Nat":
        return f"({written(term, True)} : {written(term.type)})"
    match term:
        case Variable():
            return term.name
        case Numeral():
            return str(term.value)
        case Application():
            return f"{_operand(term.function)} {atom(written(term.argument, True))}"
        case Binding():
            return _binding(term)
        case Constant():
            return _constant(term)
    return "_"


def atom(text: str) -> str:
    """With brackets, if an argument needs them."""
    depths = accumulate((each in "(⟨[") - (each in ")⟩]") for each in text[:-1])
    return text if all(depths) or re.fullmatch(rf"{NAME}|\d+|\?_", text) else f"({text})"


def _reduced(term: Term) -> Term:
    term = known(term)
    if isinstance(term, Application) and isinstance(inner := _reduced(term.function), Function):
        return _reduced(substitute(inner.body, {inner.variable: term.argument}))
    return term


def _is_numeric(term: Term) -> bool:
    """Nothing in it but its place tells its type."""
    match term := _reduced(term):
        case (
            Constant(name="HPow.hPow", args=(*_, base, _))
            | Constant(name="Neg.neg", args=(_, base))
        ):
            return _is_numeric(base)
        case Constant(name=name, args=(*_, left, right)) if name in _SYMBOLS:
            return name[0] == "H" and _is_numeric(left) and _is_numeric(right)
    return isinstance(term, Numeral)


def _operand(term: Term, level: int = MAX, is_typed: bool = False) -> str:
    term, text = _reduced(term), written(term, is_typed)
    own = INFIX[_SYMBOLS[head(term)]][0] if head(term) in _SYMBOLS else 0
    return text if own > level or isinstance(term, Application) else atom(text)


def _binding(term: Binding) -> str:
    name, kind, body = term.variable.name, term.variable.type, written(term.body, True)
    if isinstance(term, Function):
        return f"fun ({name} : {written(kind)}) => {body}"
    if term.variable in variables_in(term.body):
        return f"∀ {name} : {written(kind)}, {body}"
    return f"{_operand(kind)} → {body}"


def _constant(term: Constant) -> str:
    name, args = term.name, term.args
    definition = term.definition
    if not definition:
        if name == "Coe.coe":
            source, target, value = args
            return f"(({written(value, True)} : {written(source)}) : {written(target)})"
        if symbol := _SYMBOLS.get(name):
            (level, side, *_), (left, right) = INFIX[symbol], args[-2:]
            is_left_typed = name[0] == "H" or not _is_numeric(right)
            first = _operand(left, level - (side == "left"), is_left_typed)
            return f"{first} {symbol} {_operand(right, level, symbol != '^')}"
        if form := _FORMS.get(name):
            operands = args[len(args) - len(set(re.findall(r"{\d}", form))) :]
            return form.format(*(atom(written(each, name == "Neg.neg")) for each in operands))
        if name == "Int.floor" and head(args[0]) == "Rat":
            name = "Rat.floor"
        definition = row(term.name) if table().rows.get(term.name) else None
    modes = [each.mode for each in definition.parameters] if definition else []
    explicit = (arg for arg, mode in zip(args, modes, strict=False) if mode == "(")
    return " ".join([name, *(atom(written(each)) for each in explicit)])
