"""The syntax tree of a Lean term, and the notations that are read."""

from dataclasses import dataclass
from typing import Literal

from harness.lean_source.source import Place

Kind = Literal[
    "name",  # as the user wrote it
    "global",  # from a notation, so that no name in scope captures it
    "dotted",  # `.Icc`, in the namespace of the type that is expected
    "number",
    "decimal",
    "formula",  # in the claim language; only the table of names has them
    "hole",
    "unread",  # the type of a `variable` that cannot be parsed, with the names in it
    "proof",
    "apply",  # the function, then its arguments
    "field",  # of its one part
    "operator",  # casts pass through it to its operands
    "relation",  # its sides are brought to one type
    "ascription",
    "cast",
    "binder",  # its text is the name, and its parts the type and perhaps a default value
    "fun",  # a binder and the body, like the next
    "forall",
    "let",  # a binder, the value and the body
    "if",  # its text names the hypothesis, if any
    "match",  # the terms that are matched, and then each `case`
    "case",  # a pattern for each of them, and the value
    "anonymous",  # ⟨a, b⟩
    "builder",  # {x ∈ s | p}: the `fun`, and `s` if there is one
]
Mode = Literal["(", "{", "["]


@dataclass(frozen=True, slots=True, eq=False)
class Syntax:
    kind: Kind
    text: str
    parts: tuple["Syntax", ...]
    place: Place
    mode: Mode = "("  # of a binder


def applied(name: str, place: Place, *args: Syntax) -> Syntax:
    head = Syntax("global", name, (), place)
    return Syntax("apply", "", (head, *args), place) if args else head


def hole(place: Place) -> Syntax:
    return Syntax("hole", "", (), place)


def names_in(syntax: Syntax) -> set[str]:
    """The first word of each name, bound or not."""
    own = {syntax.text.partition(".")[0]} if syntax.kind == "name" else set()
    return own.union(*map(names_in, syntax.parts))


MAX, ARGUMENT, LEAD = 1024, 1023, 1022
Side = Literal["left", "right", "none"]

# The precedence, the side to which it groups, the kind of node, and the name in the table.
INFIX: dict[str, tuple[int, Side, Kind, str]] = {
    "↔": (20, "none", "apply", "Iff"),
    "∨": (30, "right", "apply", "Or"),
    "||": (30, "left", "apply", "Bool.or"),
    "∧": (35, "right", "apply", "And"),
    "&&": (35, "left", "apply", "Bool.and"),
    "×": (35, "right", "apply", "Prod"),
    "=": (50, "none", "relation", "Eq"),
    "≠": (50, "none", "relation", "Ne"),
    "==": (50, "none", "relation", "BEq.beq"),
    "!=": (50, "none", "relation", "bne"),
    "<": (50, "none", "relation", "LT.lt"),
    "≤": (50, "none", "relation", "LE.le"),
    ">": (50, "none", "relation", "GT.gt"),
    "≥": (50, "none", "relation", "GE.ge"),
    "∣": (50, "none", "apply", "Dvd.dvd"),
    "∈": (50, "none", "apply", "Membership.mem"),
    "∉": (50, "none", "apply", "Membership.mem"),
    "⊆": (50, "none", "apply", "HasSubset.Subset"),
    "⊂": (50, "none", "apply", "HasSSubset.SSubset"),
    "⊇": (50, "none", "apply", "Superset"),
    "+": (65, "left", "operator", "HAdd.hAdd"),
    "-": (65, "left", "operator", "HSub.hSub"),
    "++": (65, "left", "operator", "HAppend.hAppend"),
    "∪": (65, "left", "apply", "Union.union"),
    "::": (67, "right", "apply", "List.cons"),
    "⊔": (68, "left", "apply", "Max.max"),
    "⊓": (69, "left", "apply", "Min.min"),
    "*": (70, "left", "operator", "HMul.hMul"),
    "/": (70, "left", "operator", "HDiv.hDiv"),
    "%": (70, "left", "operator", "HMod.hMod"),
    "∩": (70, "left", "apply", "Inter.inter"),
    "\\": (70, "none", "apply", "SDiff.sdiff"),
    "•": (73, "right", "operator", "HSMul.hSMul"),
    "^": (80, "right", "operator", "HPow.hPow"),
    "''": (80, "right", "apply", "Set.image"),
    "⁻¹'": (80, "right", "apply", "Set.preimage"),
    "×ˢ": (82, "right", "apply", "SProd.sprod"),
    "∘": (90, "right", "apply", "Function.comp"),
}
# The precedence of the operand.
PREFIX = {
    "¬": (40, "Not"),
    "!": (40, "Bool.not"),
    "√": (MAX, "Real.sqrt"),
    "#": (ARGUMENT, "Finset.card"),
    "𝓝[>]": (100, "nhdsGT"),
    "𝓝[<]": (100, "nhdsLT"),
    "𝓝[≠]": (100, "nhdsNE"),
}
POSTFIX = {"⁻¹": "Inv.inv", "!": "Nat.factorial", "ᶜ": "HasCompl.compl"}
BRACKETS = {
    "|": {"|": "abs"},
    "‖": {"‖": "Norm.norm"},
    "⌊": {"⌋": "Int.floor", "⌋₊": "Nat.floor"},
    "⌈": {"⌉": "Int.ceil", "⌉₊": "Nat.ceil"},
}
CONSTANTS = {
    "∅": "EmptyCollection.emptyCollection",
    "ℕ+": "PNat",
    "ℝ≥0": "NNReal",
    "Type*": "Type",
    "Sort*": "Type",
}
CONGRUENCES = {"[MOD": "Nat.ModEq", "[ZMOD": "Int.ModEq"}
BIG_OPERATORS = {"∑": "Finset.sum", "∏": "Finset.prod"}
BINDER_RELATIONS = ("<", "≤", ">", "≥", "≠", "∈", "∉", "⊆", "⊂", "⊇")
# In a big operator a bound stands for an interval.
BOUNDED = {"<": "Finset.Iio", "≤": "Finset.Iic"}


def infix(symbol: str, left: Syntax, right: Syntax, place: Place) -> Syntax:
    _, _, kind, name = INFIX[symbol]
    if kind != "apply":
        return Syntax(kind, name, (left, right), place)
    if symbol in ("∈", "∉"):
        member = applied(name, place, right, left)
        return member if symbol == "∈" else applied("Not", place, member)
    return applied(name, place, left, right)
