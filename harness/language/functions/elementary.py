"""Roots, exponentials, logarithms, and the circular and hyperbolic functions."""

from math import inf
from typing import Any

from harness.language.functions.record import (
    ALWAYS,
    LINE,
    NEGATIVES,
    POSITIVES,
    REAL_OR_COMPLEX,
    Function,
    Regularity,
)
from harness.language.types import Type


def analytic(name: str, derivative: str | None, defined: str, **facts: Any) -> Function:
    """A function of real and complex numbers that Arb, SymPy and numpy know by this name."""
    names: dict[str, Any] = {"ball": name, "sympy": name, "floats": f"numpy:{name}"}
    return Function(
        types=REAL_OR_COMPLEX,
        regularity=Regularity.ANALYTIC,
        derivative=derivative,
        defined=defined,
        **names | facts,
    )


_OUTSIDE_UNIT = ((-inf, -1), (1, inf))
_ODD_AND_RISING: dict[str, Any] = {"cuts": (), "monotone": (LINE,), "keeps_sign": True}

ELEMENTARY = {
    "sqrt": analytic(
        "sqrt",
        "1/(2*sqrt(x))",
        "x >= 0",
        cuts=(NEGATIVES,),
        monotone=(POSITIVES,),
        values="[0, inf)",
        keeps_sign=True,
        breaks="x",
    ),
    "exp": analytic(
        "exp", "exp(x)", ALWAYS, cuts=(), monotone=(LINE,), values="(0, inf)", saturates=True
    ),
    "log": analytic(
        "log",
        "1/x",
        "x > 0",
        defined_in_plane="x != 0",
        cuts=(NEGATIVES,),
        monotone=(POSITIVES,),
        breaks="x",
    ),
    "sin": analytic("sin", "cos(x)", ALWAYS, cuts=(), values="[-1, 1]"),
    "cos": analytic("cos", "-sin(x)", ALWAYS, cuts=(), values="[-1, 1]"),
    "tan": analytic(
        "tan",
        "1/cos(x)**2",
        "cos(x) != 0",
        defined_in_plane="cos(x) != 0",
        cuts=(),
        monotone=((-1.57, 1.57),),
        breaks="cos(x)",
    ),
    "asin": analytic(
        "asin",
        "1/sqrt(1 - x**2)",
        "-1 <= x <= 1",
        cuts=_OUTSIDE_UNIT,
        monotone=((-1, 1),),
        values="[-pi/2, pi/2]",
        keeps_sign=True,
    ),
    "acos": analytic(
        "acos", "-1/sqrt(1 - x**2)", "-1 <= x <= 1", cuts=_OUTSIDE_UNIT, monotone=((-1, 1),)
    ),
    "atan": analytic(
        "atan",
        "1/(1 + x**2)",
        ALWAYS,
        defined_in_plane="x*x != -1",
        imaginary_cuts=_OUTSIDE_UNIT,
        values="(-pi/2, pi/2)",
        **_ODD_AND_RISING,
    ),
    "sinh": analytic("sinh", "cosh(x)", ALWAYS, saturates=True, **_ODD_AND_RISING),
    "cosh": analytic(
        "cosh",
        "sinh(x)",
        ALWAYS,
        cuts=(),
        monotone=(NEGATIVES, POSITIVES),
        values="[1, inf)",
        saturates=True,
    ),
    "tanh": analytic(
        "tanh",
        "1/cosh(x)**2",
        ALWAYS,
        defined_in_plane="cosh(x) != 0",
        saturates=True,
        **_ODD_AND_RISING,
    ),
    "coth": analytic(
        "coth",
        "-1/sinh(x)**2",
        "x != 0",
        floats=None,
        defined_in_plane="sinh(x) != 0",
        cuts=(),
        monotone=(NEGATIVES, POSITIVES),
        breaks="x",
        saturates=True,
    ),
    "asinh": analytic(
        "asinh", "1/sqrt(1 + x**2)", ALWAYS, imaginary_cuts=_OUTSIDE_UNIT, **_ODD_AND_RISING
    ),
    "acosh": analytic(
        "acosh",
        "1/(sqrt(x - 1)*sqrt(x + 1))",
        "x >= 1",
        cuts=((-inf, 1),),
        monotone=((1, inf),),
        values="[0, inf)",
        breaks="x - 1",
    ),
    "atanh": analytic(
        "atanh",
        "1/(1 - x**2)",
        "-1 < x < 1",
        defined_in_plane="x*x != 1",
        cuts=_OUTSIDE_UNIT,
        monotone=((-1, 1),),
        keeps_sign=True,
        breaks="1 - x**2",
    ),
    "arg": Function(
        types=dict.fromkeys(REAL_OR_COMPLEX, Type.REAL),
        sympy="arg",
        defined="x != 0",
        defined_in_plane="x != 0",
        last_cuts=(NEGATIVES,),
        values="(-pi, pi]",
        breaks="x",
    ),
}
