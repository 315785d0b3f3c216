"""Each function on rationals and balls."""

from collections.abc import Callable
from functools import partial
from operator import methodcaller
from typing import cast

from flint import acb, arb, ctx, fmpq, fmpz

from harness.language.functions import FUNCTIONS
from harness.rigorous.point import arithmetic, divisors, hypergeometric, integers, primes
from harness.rigorous.point.arithmetic import absolute, simplest
from harness.rigorous.point.values import (
    HALF,
    ONE,
    Undecided,
    Undefined,
    Value,
    as_ball,
    ends,
    exact_bits,
    finite,
    hull,
    is_wide,
    magnitude,
    real,
)

# Away from the positive real axis the cost of zeta grows with its argument, without bound.
_MAX_ZETA = 10**5
# Near the critical strip it grows only as the square root, if the precision is modest.
_MAX_HEIGHT, _NEAR_STRIP = 10**11, 10


def _by_arb(function: str, x: Value) -> Value:
    """Arb gives no finite ball if there is a point without a value."""
    record = FUNCTIONS[function]
    ball = as_ball(x if record.takes_complex else real(x))
    form = methodcaller(str(record.ball))
    if isinstance(ball, acb):
        return finite(cast(acb, form(ball)))
    if is_wide(ball) and any(ball >= low and ball <= high for low, high in record.monotone):
        return hull(*(cast(arb, form(end)) for end in ends(ball)))
    return simplest(cast(arb, form(ball)))


def _by_flint(function: str, *args: Value) -> Value:
    record = FUNCTIONS[function]
    first, *rest = (fmpz(integers.whole(arg)) for arg in args)
    if int(min([first, *rest])) < record.least_argument:
        raise Undefined(f"it needs an integer from {record.least_argument} on")
    if max(n.bit_length() for n in (first, *rest)) > record.most_bits:
        raise Undecided("an argument is too large")
    return fmpq(getattr(first, str(record.exact))(*rest))


def _sqrt(x: Value) -> Value:
    return arithmetic.power(x, HALF) if isinstance(x, fmpq) and x > 0 else _by_arb("sqrt", x)


def _gamma(x: Value) -> Value:
    if isinstance(x, fmpq) and x.q == 1 and x > 0:
        exact = integers.exact_factorial(int(x.p) - 1)
        if exact is not None:
            return exact
    return _by_arb("gamma", x)


def _has_short_sum(s: Value) -> bool:
    """Whether Arb takes zeta from the formula of Riemann and Siegel."""
    return isinstance(s, acb) and abs(s.real) < _NEAR_STRIP and abs(s.imag) > 24 * ctx.prec**1.5


def zeta_steps(s: acb) -> int:
    height = float(abs(s.imag).mid())
    if not height < (_MAX_HEIGHT if _has_short_sum(s) else _MAX_ZETA):
        return 0
    return int(ctx.prec / 2 + (400 + height**0.5 / 4 if _has_short_sum(s) else height / 10))


def _zeta(x: Value) -> Value:
    if magnitude(x) < _MAX_ZETA or (_has_short_sum(x) and magnitude(x) < _MAX_HEIGHT):
        return _by_arb("zeta", x)
    if not isinstance(x, acb) and x > _MAX_ZETA:
        return 1 + hull(arb(0), arb(2) ** -ctx.prec)
    if not isinstance(x, acb) and is_wide(x) and x > 1:
        return hull(*map(_zeta, ends(x)))
    raise Undecided("the argument of zeta is too large")


def _outside(x: Value) -> Value:
    raise Undefined("a function is applied outside its domain")


def _unknown(x: Value) -> Value:
    raise Undecided("it is not read")


def _digamma(x: Value) -> Value:
    if isinstance(x, arb) and x < 0 and not x.contains_integer():
        # It rises between its poles, close to which Arb gives up on a ball.
        return hull(*(_by_arb("digamma", end) for end in ends(x)))
    return _by_arb("digamma", x)


def _harmonic(x: Value) -> Value:
    if isinstance(x, fmpq) and x.q == 1 and 0 <= 2 * x <= exact_bits():
        return fmpq.harmonic(int(x.p))
    return _digamma(x + ONE) + arb.const_euler()


def _arg(x: Value) -> Value:
    arithmetic.require_nonzero(x, "zero has no argument")
    return simplest(acb(x).arg())


def _part(name: str, x: Value) -> Value:
    if isinstance(x, acb):
        return simplest(getattr(x, name))
    return x if name == "real" else fmpq(0)


OWN_FORMS: dict[str, Callable[..., Value]] = {
    "add": arithmetic.add,
    "sub": arithmetic.sub,
    "mul": arithmetic.mul,
    "div": arithmetic.div,
    "mod": arithmetic.mod,
    "pow": arithmetic.power,
    "neg": arithmetic.neg,
    "complex": acb,
    "outside": _outside,
    "unknown": _unknown,
    "abs": absolute,
    "sign": arithmetic.sign,
    "min": arithmetic.minimum,
    "max": arithmetic.maximum,
    "floor": arithmetic.floor,
    "ceiling": arithmetic.ceiling,
    "sqrt": _sqrt,
    "cosh": lambda x: _by_arb("cosh", x if isinstance(x, acb) else absolute(x)),
    "gamma": _gamma,
    "zeta": _zeta,
    "factorial": lambda x: _gamma(x + ONE),
    "binomial": integers.binomial,
    "re": partial(_part, "real"),
    "im": partial(_part, "imag"),
    "conj": lambda x: x.conjugate() if isinstance(x, acb) else x,
    "arg": _arg,
    "digamma": _digamma,
    "harmonic": _harmonic,
    "fibonacci": integers.fibonacci,
    "bernoulli": integers.bernoulli,
    **primes.FORMS,
    **divisors.FORMS,
    **hypergeometric.FORMS,
}


def form_of(function: str) -> Callable[..., Value]:
    return partial(_by_arb if FUNCTIONS[function].ball else _by_flint, function)


OPERATIONS = {name: form_of(name) for name, r in FUNCTIONS.items() if r.ball or r.exact} | OWN_FORMS
