"""The operators."""

from dataclasses import replace

from harness.language.functions.record import (
    ALWAYS,
    NEGATIVES,
    REAL_OR_COMPLEX,
    Function,
    Regularity,
)
from harness.language.types import Type


def _arithmetic(narrowest: Type) -> Function:
    types = {each: each for each in Type if each >= narrowest}
    return Function(
        arity=2, types=types, defined=ALWAYS, regularity=Regularity.ANALYTIC, cuts=(), cost=5
    )


OPERATORS = {
    "add": _arithmetic(Type.NATURAL),
    "sub": _arithmetic(Type.INTEGER),
    "mul": _arithmetic(Type.NATURAL),
    "div": replace(
        _arithmetic(Type.RATIONAL), defined="y != 0", defined_in_plane="y != 0", breaks="y"
    ),
    "neg": replace(_arithmetic(Type.INTEGER), arity=1, derivative="-1", cost=1),
    "mod": Function(
        arity=2, types={t: t for t in Type if t <= Type.REAL}, defined="y != 0", steps="x/y"
    ),
    # Not continuous: 0**y jumps at y = 0.
    "pow": Function(
        arity=2,
        types=REAL_OR_COMPLEX,
        cuts=(NEGATIVES,),
        uncut_by=1,
        breaks="x",
        defined="x > 0 or (x == 0 and y >= 0) or (x < 0 and y == floor(y))",
    ),
    # Stands where a function variable is applied to what is outside its domain.
    "outside": Function(types={Type.REAL: Type.NATURAL}, defined="0 != 0", cost=0),
    # Stands for a value that exists, but that we cannot compute.
    "unknown": Function(types={Type.REAL: Type.NATURAL}, cost=0),
    # The cast that lets a function of a real argument take its principal branch.
    "complex": replace(
        _arithmetic(Type.COMPLEX),
        arity=1,
        types=dict.fromkeys(REAL_OR_COMPLEX, Type.COMPLEX),
        derivative="1",
        cost=0,
    ),
}
