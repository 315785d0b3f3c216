"""Asking SymPy for the common zeros of some expressions."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import sympy

from harness.api.from_sympy import Untranslatable
from harness.language.tree import Expr
from harness.language.types import Type
from harness.search.hints.translation import Translation


def solved(
    gaps: Sequence[Expr], names: Sequence[str], types: Mapping[str, Type]
) -> list[dict[str, Expr]]:
    """The values are not yet typed. It raises if SymPy has no method."""
    symbols = {name: _symbol(name, kind) for name, kind in types.items()}
    translation, wanted = Translation(symbols), [symbols[name] for name in names]
    system = list(map(translation.to_sympy, gaps))
    points = []
    for point in sympy.solve(system, wanted, dict=True, simplify=False, quartics=False):
        with suppress(Untranslatable, KeyError):  # a KeyError for an unknown that is left free
            points.append({n: translation.to_tree(_in_parts(point[symbols[n]])) for n in names})
    return points


def _symbol(name: str, kind: Type) -> Any:
    return sympy.Symbol(name, real=kind <= Type.REAL or None, integer=kind <= Type.INTEGER or None)


def _in_parts(value: Any) -> Any:
    """A witness is read from its text, where asin(2) and (-1)**(1/3) have no value."""
    if not value.is_number or value.is_real:
        return value
    return sympy.expand_complex(value.rewrite((sympy.asin, sympy.acos), sympy.log))
