"""Translating to and from SymPy, which forgets where an expression is undefined.

The two forms agree in value wherever the tree is defined, and nothing more is promised.
"""

import operator
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import sympy

from harness.language.functions import NAMED
from harness.language.tree import (
    MINUS_INF,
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
    call,
    number,
)

_CONSTANTS = {"pi": sympy.pi, "E": sympy.E, "I": sympy.I, "inf": sympy.oo}
_FORMS: dict[str, Callable[..., Any]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "pow": operator.pow,
    "neg": operator.neg,
    "mod": sympy.Mod,
} | {name: getattr(sympy, row.sympy) for name, row in NAMED.items() if row.sympy}
_NAMES = {form: name for name, form in _FORMS.items()} | {
    sympy.Add: "add",
    sympy.Mul: "mul",
    sympy.Pow: "pow",
}
_ATOMS: dict[Any, Expr] = {value: Constant(name) for name, value in _CONSTANTS.items()}


class Untranslatable(Exception):
    """The other language has no form with the same meaning."""


def to_sympy(node: Node, symbols: Mapping[str, Any]) -> Any:
    """`symbols` gives a SymPy value for each free variable."""
    match node:
        case Number(value):
            return sympy.Rational(value.numerator, value.denominator)
        case Name(name):
            return symbols[name]
        case Constant(name):
            return _CONSTANTS[name]
        case Call(function, args) if function in _FORMS:
            return _FORMS[function](*(to_sympy(arg, symbols) for arg in args))
        case Choice(condition, then, otherwise):
            first = (to_sympy(then, symbols), to_sympy(condition, symbols))
            return sympy.Piecewise(first, (to_sympy(otherwise, symbols), True))
        case Compare(op, left, right):
            return sympy.Rel(to_sympy(left, symbols), to_sympy(right, symbols), op)
        case Logic(op, parts):
            return (sympy.And if op == "and" else sympy.Or)(*(to_sympy(p, symbols) for p in parts))
        case Binder(over_primes=False) if node.kind != "Root":
            return _binder_to_sympy(node, symbols)
    raise Untranslatable


def _binder_to_sympy(node: Binder, symbols: Mapping[str, Any]) -> Any:
    discrete = node.kind in ("Sum", "Product")
    kind = {"integer" if discrete else "real": True}
    bound = sympy.Dummy(node.variable, **kind)
    body = to_sympy(node.body, {**symbols, node.variable: bound})
    ends = [to_sympy(end, symbols) for end in node.ends]
    if node.kind == "Derivative":
        return sympy.Subs(sympy.Derivative(body, bound), bound, ends[0])
    if node.kind == "Limit":
        return sympy.Limit(body, bound, ends[0], "+-" if ends[0].is_finite else "+")
    if discrete and not (ends[1] - ends[0] + 1).is_nonnegative:
        # A reversed range is empty here, but negated in SymPy.
        ends[1] = sympy.Max(ends[1], ends[0] - 1)
    return getattr(sympy, node.kind)(body, (bound, *ends))


def from_sympy(value: Any) -> Expr:
    """The tree of a closed form. Symbols keep their names."""
    if value.is_Rational:
        size: Expr = number(abs(value.p))
        if value.q != 1:
            size = call("div", size, number(value.q))
        return call("neg", size) if value.p < 0 else size
    if value.is_Symbol:
        return Name(value.name)
    if value in _ATOMS or value == -sympy.oo:
        return _ATOMS.get(value, MINUS_INF)
    if value.func not in _NAMES:
        raise Untranslatable
    name = _NAMES[value.func]
    args = [from_sympy(arg) for arg in value.args]
    if name in ("add", "mul", "min", "max"):
        return reduce(lambda x, y: call(name, x, y), args)
    if name in NAMED and len(args) != NAMED[name].arity:
        raise Untranslatable
    return call(name, *args)
