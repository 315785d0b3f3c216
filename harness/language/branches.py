"""Principal branches for real arguments, in equations that speak of complex numbers."""

from dataclasses import replace

from harness.language.claim import Claim
from harness.language.tree import (
    Binder,
    Call,
    Choice,
    Compare,
    Constant,
    Expr,
    Number,
    call,
    number,
)

_I = Constant("I")
_WITH_A_CUT = frozenset({"sqrt", "log", "pow", "asin", "acos", "loggamma"})
_REAL_ONLY = frozenset(
    {"sign", "min", "max", "floor", "ceiling", "mod", "primepi", "isprime", "mobius", "gcd"}
)


def in_the_plane(claim: Claim) -> Claim:
    """The claim with `sqrt(x)` read as `sqrt(x + 0*I)` in each such equation, and so on."""

    def lifted(relation: Compare) -> Compare:
        if relation.op in ("==", "!=") and claim.mentions_complex(relation):
            return Compare(relation.op, _lifted(relation.left), _lifted(relation.right))
        return relation

    return replace(claim, relations=tuple(map(lifted, claim.relations)))


def _lifted(expr: Expr) -> Expr:
    match expr:
        case Call("pow", (base, Number(value) as exponent)) if value.denominator == 1:
            return call("pow", _lifted(base), exponent)
        case Call(function, args) if function not in _REAL_ONLY:
            first, *rest = map(_lifted, args)
            if function in _WITH_A_CUT:
                first = call("add", first, call("mul", number(0), _I))
            return call(function, first, *rest)
        case Choice(condition, then, otherwise):
            return Choice(condition, _lifted(then), _lifted(otherwise))
        case Binder(kind, body) if kind != "Root":
            return replace(expr, body=_lifted(body))
    return expr
