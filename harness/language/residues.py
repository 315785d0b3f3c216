"""Arithmetic on residues, as arithmetic on integers with explicit remainders."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from harness.errors import ClaimError
from harness.language.domains import Domain
from harness.language.printer import show
from harness.language.sets import NOTHING
from harness.language.structures import Apply, Entry, Fold, Items, Listing, Recursion
from harness.language.tree import (
    Binder,
    Binding,
    Call,
    Choice,
    Compare,
    Expr,
    Name,
    Number,
    Quantifier,
    avoiding,
    call,
    fresh_name,
    map_children,
    number,
    rebuilt,
)
from harness.language.types import Sort, Type

_RING = ("add", "sub", "mul", "neg", "div")
Moduli = Mapping[str, Expr]
"""By the name of a variable, or for the arguments of a function by `f/0`, `f/1` and so on."""


def moduli_of(variables: Mapping[str, Domain]) -> Moduli:
    arguments = {
        f"{name}/{i}": x for name, d in variables.items() for i, x in enumerate(d.arguments)
    }
    return {name: d.high for name, d in {**variables, **arguments}.items() if d.is_residue}


def reduced(node: Any, moduli: Moduli) -> Any:
    """A residue is reduced wherever it leaves the ring, and so is all that it is equated with."""
    if isinstance(node, Compare) and node.op in ("==", "!="):
        if modulus := _common([node.left, node.right], moduli):
            sides = (_remainder(side, modulus, moduli) for side in (node.left, node.right))
            return Compare(node.op, *sides)
    elif isinstance(node, Expr) and node.sort is Sort.NUMBER and not _is_stored(node):
        if modulus := _modulus(node, moduli):
            return _remainder(node, modulus, moduli)
    elif isinstance(node, Items) and (modulus := _modulus(node, moduli)):
        return map_children(node, partial(_remainder, modulus=modulus, moduli=moduli))
    elif isinstance(node, Listing | Choice) and (modulus := _modulus(node, moduli)):
        return map_children(node, partial(_as_residues, modulus=modulus, moduli=moduli))
    return _on_children(node, moduli, reduced)


def _as_residues(part: Any, modulus: Expr, moduli: Moduli) -> Any:
    """Integers that share a collection with residues become residues."""
    if not isinstance(part, Expr) or part == NOTHING or _modulus(part, moduli):
        return reduced(part, moduli)
    member = Name(fresh_name("x", {*moduli, *modulus.free}), part.type)
    body = Items((_remainder(member, modulus, moduli),))
    return Fold(
        "Set" if part.sort is Sort.SET else "List", body, member.name, reduced(part, moduli)
    )


def _is_stored(expr: Expr) -> bool:
    return isinstance(expr, Name | Entry | Apply)


def _on_children(node: Any, moduli: Moduli, change: Callable[[Any, Moduli], Any]) -> Any:
    """For a binding, `change` is for the body alone."""
    if isinstance(node, Recursion) and _common(node.args, moduli):
        raise ClaimError(
            f"a residue is given to '{node.rule.function.name}', which is recursive",
            "Give it floor(a), the integer that stands for a residue, and write % in its body.",
        )
    if isinstance(node, Apply) and isinstance(function := node.function, Name):
        wanted = (moduli.get(f"{function.name}/{i}") for i in range(len(node.args)))
        pairs = zip(node.args, wanted, strict=True)
        return Apply(
            function, tuple(_remainder(x, m, moduli) if m else reduced(x, moduli) for x, m in pairs)
        )
    if not isinstance(node, Binding):
        return map_children(node, lambda child: change(child, moduli))
    node = avoiding(node, {name for modulus in moduli.values() for name in modulus.free})
    return rebuilt(node, change(node.body, _inside(node, moduli)), lambda x: reduced(x, moduli))


def _inside(node: Binding, moduli: Moduli) -> Moduli:
    inside = {name: modulus for name, modulus in moduli.items() if name != node.variable}
    if isinstance(node, Fold | Quantifier) and (modulus := _modulus(node.over, moduli)):
        inside[node.variable] = modulus
    return inside


def _modulus(expr: Expr, moduli: Moduli) -> Expr | None:
    """That of a residue, or of the members of a collection."""
    match expr:
        case Name(name):
            return moduli.get(name)
        case Entry(inner) | Apply(inner) | Call("pow", (inner, _)):
            return _modulus(inner, moduli)
        case Call(function, parts) if function in _RING:
            return _common(parts, moduli)
        case Items(parts) | Listing("union" | "join", parts):
            return _common(parts, moduli)
        case Choice(_, then, otherwise):
            return _common([then, otherwise], moduli)
        case Fold("Sum" | "Product" | "List" | "Set") | Binder("Sum" | "Product"):
            return _modulus(expr.body, _inside(expr, moduli))
    return None


def _common(parts: Sequence[Expr], moduli: Moduli) -> Expr | None:
    found = {modulus for part in parts if (modulus := _modulus(part, moduli))}
    if len(found) > 1:
        raise ClaimError(
            f"residues modulo {' and '.join(sorted(map(show, found)))} are mixed",
            "Write floor(a) for the integer that stands for a residue.",
        )
    return next(iter(found), None)


def _remainder(expr: Expr, modulus: Expr, moduli: Moduli) -> Expr:
    lifted = _lifted(expr, moduli, modulus)
    is_reduced = expr == number(0) or (_is_stored(expr) and _modulus(expr, moduli))
    return lifted if is_reduced else call("mod", lifted, modulus)


def _lifted(expr: Any, moduli: Moduli, modulus: Expr) -> Any:
    """An integer in the class of the expression."""
    if expr.type is Type.RATIONAL and not _modulus(expr, moduli):
        # 4/2 is 2, even where 2 has no inverse.
        return _if_whole(reduced(expr, moduli), _in_ring(expr, moduli, modulus))
    return _in_ring(expr, moduli, modulus)


def _if_whole(value: Expr, otherwise: Expr) -> Expr:
    return Choice(Compare("==", value, call("floor", value)), call("floor", value), otherwise)


def _in_ring(expr: Any, moduli: Moduli, modulus: Expr) -> Any:
    lift = partial(_lifted, modulus=modulus)
    match expr:
        case Call("div", (top, bottom)):
            return call(
                "mul", lift(top, moduli), call("mod_inverse", lift(bottom, moduli), modulus)
            )
        case Call("pow", (base, exponent)) if exponent.type <= Type.RATIONAL:
            base, exponent = lift(base, moduli), reduced(exponent, moduli)
            if exponent.type is Type.RATIONAL:
                exponent = _if_whole(exponent, call("outside", exponent))
            if exponent.type is Type.NATURAL:
                return call("pow", base, exponent)
            inverse = call("mod_inverse", base, modulus)
            chosen = Choice(Compare(">=", exponent, number(0)), base, inverse)
            return call("pow", chosen, call("abs", exponent))
        case Call(function) if function in _RING:
            return _on_children(expr, moduli, lift)
        case Fold("Sum" | "Product") | Binder("Sum" | "Product"):
            return _on_children(expr, moduli, lift)
        case Choice(condition, then, otherwise):
            return Choice(reduced(condition, moduli), lift(then, moduli), lift(otherwise, moduli))
    if expr.type is Type.RATIONAL and not _modulus(expr, moduli) and not isinstance(expr, Number):
        return call("outside", reduced(expr, moduli))
    if expr.type > Type.INTEGER and not (_is_stored(expr) and _modulus(expr, moduli)):
        raise ClaimError(
            f"'{show(expr)}' is combined with a residue, and may be no integer",
            "Write floor(a) for the integer that stands for a residue.",
        )
    return _on_children(expr, moduli, reduced)
