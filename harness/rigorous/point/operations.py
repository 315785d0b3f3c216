"""Each row of the function table, on rationals and balls."""

from collections.abc import Callable
from functools import partial
from typing import cast

from flint import acb, arb, ctx, fmpq

from harness.language.functions import NAMED
from harness.rigorous.point import arithmetic, integers
from harness.rigorous.point.arithmetic import absolute, require_nonzero, simplest
from harness.rigorous.point.values import (
    HALF,
    ONE,
    B,
    Real,
    Undecided,
    Undefined,
    Value,
    as_ball,
    ends,
    finite,
    hull,
    integer,
    is_wide,
    magnitude,
)

_MONOTONE = frozenset(
    {"sqrt", "exp", "log", "tan", "asin", "acos", "atan", "sinh", "tanh", "coth", "erf", "erfc"}
)
# Gamma has its one positive minimum between these.
_GAMMA_FALLS_TO = fmpq(146, 100)
_GAMMA_RISES_FROM = fmpq(147, 100)
# Away from the positive real axis the cost of zeta grows with its argument, without bound.
_MAX_ZETA = 10**5


def _require(holds: bool, fails: bool, cause: str) -> None:
    if not holds:
        raise Undefined(cause) if fails else Undecided(f"perhaps {cause}")


def _check_real_domain(function: str, x: Real) -> None:
    if function in ("log", "loggamma"):
        _require(x > 0, x <= 0, "its argument is not positive")
    elif function in ("sqrt", "li"):
        _require(x >= 0, x < 0, "its argument is negative")
    elif function in ("asin", "acos"):
        _require(x >= -1 and x <= 1, x < -1 or x > 1, "its argument is outside [-1, 1]")


def _check_poles(function: str, x: Value) -> None:
    cause = "its argument is a pole"
    if function in ("coth", "log"):
        require_nonzero(x, cause)
    elif function in ("zeta", "li"):
        require_nonzero(x - 1, cause)
    elif function == "tan":
        require_nonzero(as_ball(x).cos(), cause)
    elif function == "atan" and isinstance(x, acb):
        require_nonzero(x * x + 1, cause)
    elif function in ("gamma", "loggamma") and (n := integer(x)) is not None and n <= 0:
        raise Undefined(cause)


def _is_monotone(function: str, x: arb) -> bool:
    """On a ball that lies in the function's domain."""
    if function in ("gamma", "loggamma"):
        return x > _GAMMA_RISES_FROM or (x > 0 and x < _GAMMA_FALLS_TO)
    return function in _MONOTONE or function == "li" or (function == "zeta" and x > 1)


def ball_form(function: str, x: B) -> B:
    """Arb's own function, with principal branches and no test of the real domain."""
    if function == "zeta" and not magnitude(x) < _MAX_ZETA:
        if isinstance(x, arb) and x > _MAX_ZETA:
            return cast(B, 1 + hull(arb(0), arb(2) ** -ctx.prec))
        raise Undecided("the argument of zeta is too large")
    return finite(cast(B, getattr(x, str(NAMED[function].ball))()))


def _analytic(function: str, x: Value) -> Value:
    if isinstance(x, acb):
        _check_poles(function, x)
        return ball_form(function, x)
    _check_real_domain(function, x)
    _check_poles(function, x)
    ball = as_ball(x)
    if is_wide(ball):
        if function == "cosh":
            return hull(*(end.cosh() for end in ends(absolute(ball))))
        if _is_monotone(function, ball):
            return hull(*(ball_form(function, end) for end in ends(ball)))
    return simplest(ball_form(function, ball))


def _sqrt(x: Value) -> Value:
    return arithmetic.power(x, HALF) if isinstance(x, fmpq) and x > 0 else _analytic("sqrt", x)


def _gamma(x: Value) -> Value:
    if isinstance(x, fmpq) and x.q == 1 and x > 0:
        exact = integers.exact_factorial(int(x.p) - 1)
        if exact is not None:
            return exact
    return _analytic("gamma", x)


def _part(name: str, x: Value) -> Value:
    if isinstance(x, acb):
        return simplest(getattr(x, name))
    return x if name == "real" else fmpq(0)


OPERATIONS: dict[str, Callable[..., Value]] = {
    **{name: partial(_analytic, name) for name, row in NAMED.items() if row.ball},
    "add": arithmetic.add,
    "sub": arithmetic.sub,
    "mul": arithmetic.mul,
    "div": arithmetic.div,
    "mod": arithmetic.mod,
    "pow": arithmetic.power,
    "neg": arithmetic.neg,
    "abs": absolute,
    "sign": arithmetic.sign,
    "min": arithmetic.minimum,
    "max": arithmetic.maximum,
    "floor": arithmetic.floor,
    "ceiling": arithmetic.ceiling,
    "sqrt": _sqrt,
    "gamma": _gamma,
    "factorial": lambda x: _gamma(x + ONE),
    "binomial": integers.binomial,
    "re": partial(_part, "real"),
    "im": partial(_part, "imag"),
    "conj": lambda x: x.conjugate() if isinstance(x, acb) else x,
    "primepi": integers.primepi,
    "isprime": integers.isprime,
    "mobius": integers.mobius,
    "gcd": integers.gcd,
}


def apply(function: str, *args: Value) -> Value:
    """Raises Undefined if there is certainly no value, and Undecided if there may be none."""
    for arg in args:
        if not isinstance(arg, fmpq):
            finite(arg)
    return OPERATIONS[function](*args)
