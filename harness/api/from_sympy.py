"""Reading a closed form of SymPy's as a tree."""

from fractions import Fraction
from functools import reduce
from typing import Any

import sympy

from harness.language.functions import CONSTANTS, NAMED
from harness.language.tree import Constant, Expr, Name, call, number

_NAMES = {getattr(sympy, record.sympy): name for name, record in NAMED.items() if record.sympy}
_NAMES |= {sympy.Add: "add", sympy.Mul: "mul", sympy.Pow: "pow", sympy.Mod: "mod"}
_ATOMS = {getattr(sympy, name): Constant(name) for name in CONSTANTS if name != "inf"}


class Untranslatable(Exception):
    """The claim language has no form with the same meaning."""


def from_sympy(value: Any) -> Expr:
    """The tree of a closed form. Symbols keep their names."""
    if isinstance(value, sympy.MatrixBase):
        raise Untranslatable
    if value.is_Rational:
        return number(Fraction(value.p, value.q))
    if value.is_Symbol:
        return Name(value.name)
    if value in _ATOMS:
        return _ATOMS[value]
    if value.func not in _NAMES:
        raise Untranslatable
    name = _NAMES[value.func]
    args = [from_sympy(arg) for arg in value.args]
    if name in ("add", "mul", "min", "max"):
        return reduce(lambda x, y: call(name, x, y), args)
    if name in NAMED and len(args) != NAMED[name].arity:
        raise Untranslatable
    return call(name, *args)
