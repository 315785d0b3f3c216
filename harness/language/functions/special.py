"""The error, gamma and zeta functions, and their relatives."""

from math import inf
from typing import Any

from harness.language.functions.elementary import analytic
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


def _special(name: str, derivative: str | None, defined: str, **facts: Any) -> Function:
    return analytic(name, derivative, defined, floats=f"scipy.special:{name}", **facts)


_ERROR_FUNCTION: dict[str, Any] = {"cuts": (), "monotone": (LINE,), "saturates": True}
# Gamma has its one positive minimum between these intervals.
_GAMMA: dict[str, Any] = {
    "defined_in_plane": "im(x) != 0 or re(x) > 0 or re(x) != floor(re(x))",
    "monotone": ((0, 1.46), (1.47, inf)),
    "cost": 60,
}

SPECIAL = {
    "erf": _special(
        "erf", "2*exp(-x**2)/sqrt(pi)", ALWAYS, values="(-1, 1)", keeps_sign=True, **_ERROR_FUNCTION
    ),
    "erfc": _special("erfc", "-2*exp(-x**2)/sqrt(pi)", ALWAYS, **_ERROR_FUNCTION),
    "erfinv": Function(
        ball="erfinv",
        sympy="erfinv",
        floats="scipy.special:erfinv",
        defined="-1 < x < 1",
        regularity=Regularity.ANALYTIC,
        monotone=((-1, 1),),
        keeps_sign=True,
        derivative="sqrt(pi)*exp(erfinv(x)**2)/2",
        cost=60,
        ball_cost=20,
    ),
    "gamma": _special(
        "gamma", "gamma(x)*digamma(x)", "x > 0 or x != floor(x)", cuts=(), breaks="x", **_GAMMA
    ),
    "loggamma": _special(
        "loggamma", "digamma(x)", "x > 0", ball="lgamma", cuts=(NEGATIVES,), **_GAMMA
    ),
    "digamma": _special(
        "digamma",
        None,
        "x > 0 or x != floor(x)",
        cuts=(),
        breaks="x",
        **_GAMMA | {"monotone": (POSITIVES,)},
    ),
    # The principal branch. The decimal lies just above the branch point -1/E.
    "lambertw": _special(
        "lambertw",
        "1/(x + exp(lambertw(x)))",
        "x >= -1/E",
        sympy="LambertW",
        cuts=((-inf, -0.3678794411),),
        monotone=((-0.3678794411, inf),),
        values="[-1, inf)",
        keeps_sign=True,
        cost=300,
    ),
    "zeta": _special(
        "zeta",
        None,
        "x != 1",
        defined_in_plane="x != 1",
        cuts=(),
        monotone=((1, inf),),
        cost=300,
        wanders=True,
    ),
    "li": analytic(
        "li",
        "1/log(x)",
        "x >= 0 and x != 1",
        floats=None,
        defined_in_plane="x != 1",
        cuts=((-inf, 1),),
        monotone=((0, 1), (1, inf)),
        cost=300,
    ),
    # gamma(x + 1)
    "factorial": Function(
        types={Type.INTEGER: Type.NATURAL} | REAL_OR_COMPLEX,
        sympy="factorial",
        defined="x >= 0 or x != floor(x)",
        defined_in_plane="im(x) != 0 or re(x) >= 0 or re(x) != floor(re(x))",
        regularity=Regularity.ANALYTIC,
        cuts=(),
        cost=60,
    ),
    # x(x - 1)...(x - y + 1)/y!, and 0 when y < 0
    "binomial": Function(
        arity=2,
        types={each: each for each in Type},
        sympy="binomial",
        defined="y == floor(y)",
        cuts=(),
        cost=60,
    ),
}
