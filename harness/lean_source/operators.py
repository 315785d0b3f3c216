"""Where the casts go in arithmetic: Lean's `binop%` and `binrel%`.

The operands of a whole tree of operators are elaborated alone, and then each is cast to the widest
type among them. Exponents and scalars stay apart.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from harness.lean_source import classes
from harness.lean_source.solver import is_unknown
from harness.lean_source.source import Unreadable
from harness.lean_source.syntax import Syntax
from harness.lean_source.terms import (
    PROP,
    TYPE,
    Constant,
    Function,
    Term,
    Unknown,
    Variable,
    head,
    is_proposition,
    known,
    named_type,
    parts,
)

if TYPE_CHECKING:
    from harness.lean_source.elaborator import Elaborator, Locals

# Which operand is elaborated apart.
_APART = {"HPow.hPow": 1, "HSMul.hSMul": 0}
_BUNDLED = (
    "ArithmeticFunction.",
    "starRingEnd",
    "Complex.conjugate",
    "NNReal.sqrt",
    "Complex.abs",
    "Complex.normSq",
)
_OF_BOOLEANS = ("BEq.beq", "bne")


@dataclass(frozen=True, slots=True)
class _Node:
    syntax: Syntax
    operands: tuple[_Node | Term, ...]

    @property
    def apart(self) -> int | None:
        return _APART.get(self.syntax.text)


def operation(elaborator: Elaborator, syntax: Syntax, scope: Locals, expected: Term | None) -> Term:
    tree = _tree(elaborator, syntax, scope)
    elaborator.solver.advance()
    assert isinstance(tree, _Node)
    leaves = list(_leaves(tree))
    has_unknown = any(is_unknown(leaf.type) for leaf in leaves)
    widest = _widest(elaborator, syntax, leaves, expected)
    result = _built(elaborator, _cast(elaborator, tree, widest, syntax) if widest else tree)
    if widest and not has_unknown:
        elaborator.solver.unify(result.type, widest)
    return elaborator.coerced(result, expected, syntax.place)


def relation(elaborator: Elaborator, syntax: Syntax, scope: Locals, _: Term | None) -> Term:
    solver = elaborator.solver
    with solver.apart():
        sides = []
        for part in syntax.parts:
            sides.append(_tree(elaborator, part, scope))
            solver.advance()
        leaves = [leaf for side in sides for leaf in _leaves(side)]
        if widest := _widest(elaborator, syntax, leaves, None):
            sides = [_cast(elaborator, side, widest, syntax) for side in sides]
        left, right = (_built(elaborator, side) for side in sides)
        right = elaborator.coerced(right, left.type, syntax.place)
        if is_proposition(left.type):
            raise Unreadable("a comparison of proofs is not read", syntax.place)
        if syntax.text[:2] in ("LE", "LT", "GE", "GT"):
            solver.require("LE", (left.type,), syntax.place)
        solver.advance()
    result = named_type("Bool") if syntax.text in _OF_BOOLEANS else PROP
    return Constant(result, syntax.text, (left.type, left, right), syntax.place.text)


def _tree(elaborator: Elaborator, syntax: Syntax, scope: Locals) -> _Node | Term:
    if syntax.kind != "operator":
        if _is_bundled(leaf := elaborator.term(syntax, scope)):
            raise Unreadable("arithmetic on a bundled function is not read", syntax.place)
        return leaf
    apart = _APART.get(syntax.text)
    operands = (
        elaborator.term(part, scope) if place == apart else _tree(elaborator, part, scope)
        for place, part in enumerate(syntax.parts)
    )
    return _Node(syntax, tuple(operands))


def _is_bundled(term: Term, is_function: bool = False) -> bool:
    """We read such a name as a plain function, but `μ * μ` is a convolution."""
    match term := known(term):
        case Function(body=body):
            return _is_bundled(body, True)
        case Constant(definition=used) if used and used.body and not term.args:
            return _is_bundled(used.body)
    return is_function and head(term).startswith(_BUNDLED)


def _leaves(tree: _Node | Term) -> Iterator[Term]:
    if isinstance(tree, Term):
        yield tree
        return
    for place, operand in enumerate(tree.operands):
        if place != tree.apart:
            yield from _leaves(operand)


def _widest(
    elaborator: Elaborator, syntax: Syntax, leaves: list[Term], expected: Term | None
) -> Term | None:
    widest = None if expected is None or is_unknown(expected) else expected
    for leaf in leaves:
        if is_unknown(leaf.type):
            continue
        if widest is None:
            widest = leaf.type
        elif head(leaf.type) in ("Nat", "Int") and _wraps(elaborator, widest):
            cause = "what `Fin` and an integer mean together depends on the version of Mathlib"
            raise Unreadable(cause, syntax.place)
        elif elaborator.solver.are_equal(widest, leaf.type) or classes.has_cast(leaf.type, widest):
            continue
        elif classes.has_cast(widest, leaf.type):
            widest = leaf.type
        else:
            return None
    return widest


def _wraps(elaborator: Elaborator, finite: Term) -> bool:
    """Until 2025 an integer was cast into a `Fin n` whose `n` is seen not to be 0."""
    if head(finite) != "Fin":
        return False
    return elaborator.has_nonzero or not isinstance(known(parts(known(finite))[0]), Variable)


def _cast(elaborator: Elaborator, tree: _Node | Term, widest: Term, whole: Syntax) -> _Node | Term:
    if isinstance(tree, Term):
        return elaborator.coerced(tree, widest, whole.place)
    operands = (
        operand if place == tree.apart else _cast(elaborator, operand, widest, whole)
        for place, operand in enumerate(tree.operands)
    )
    return _Node(tree.syntax, tuple(operands))


def _built(elaborator: Elaborator, tree: _Node | Term) -> Term:
    if isinstance(tree, Term):
        return tree
    operands = [_built(elaborator, operand) for operand in tree.operands]
    name, place = tree.syntax.text, tree.syntax.place
    types = [operand.type for operand in operands]
    result = types[0] if name == "Neg.neg" else Unknown(TYPE)
    needed = types if name == "Neg.neg" else [*types, result]
    elaborator.solver.require(name.partition(".")[0], tuple(needed), place)
    return Constant(result, name, (*types, *operands), place.text)
