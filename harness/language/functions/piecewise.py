"""Functions that are linear between their kinks or jumps."""

from functools import partial

from harness.language.functions.record import ALWAYS, LINE, Function, Regularity
from harness.language.types import Type

_ORDERED = {each: each for each in Type if each <= Type.REAL}
_TO_REAL = _ORDERED | {Type.COMPLEX: Type.REAL}
_continuous = partial(Function, defined=ALWAYS, regularity=Regularity.CONTINUOUS, cost=1)
_staircase = partial(
    Function, types={Type.REAL: Type.INTEGER}, defined=ALWAYS, monotone=(LINE,), cost=5
)

PIECEWISE = {
    "abs": _continuous(
        types=_TO_REAL | {Type.INTEGER: Type.NATURAL}, sympy="Abs", values="[0, inf)", breaks="x"
    ),
    "min": _continuous(arity=2, folds=True, types=_ORDERED, sympy="Min", breaks="x - y", cost=5),
    "max": _continuous(arity=2, folds=True, types=_ORDERED, sympy="Max", breaks="x - y", cost=5),
    "re": _continuous(types=_TO_REAL, sympy="re"),
    "im": _continuous(types=_TO_REAL, sympy="im"),
    "conj": _continuous(types={each: each for each in Type}, sympy="conjugate"),
    "floor": _staircase(sympy="floor", steps="x"),
    "ceiling": _staircase(sympy="ceiling", steps="x"),
    "sign": _staircase(
        types={Type.REAL: Type.INTEGER, Type.COMPLEX: Type.COMPLEX},
        sympy="sign",
        values="[-1, 1]",
        keeps_sign=True,
        breaks="x",
        steps="x",
    ),
}
