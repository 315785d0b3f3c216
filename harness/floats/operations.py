"""Every plain function of the language, by name."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial, reduce
from typing import Any

import numpy as np
from flint import arb

from harness.floats import arithmetic, divisors, hypergeometric, integers, primes, smooth, steps
from harness.floats.approx import EPS, TINY, Approx, as_real, better, unknown
from harness.floats.complex_plane import COMPLEX, argument
from harness.language.functions import NAMED, record_of
from harness.rigorous.point import evaluator
from harness.rigorous.point.values import NoValue

_ANY_NUMBERS: dict[str, Callable[..., Approx]] = {
    "add": arithmetic.add,
    "sub": arithmetic.sub,
    "mul": arithmetic.mul,
    "div": arithmetic.div,
    "neg": arithmetic.neg,
    "complex": lambda x: x,
    "abs": steps.absolute,
    "arg": argument,
    "re": lambda z: Approx(z.value.real + 0 * z.value.imag, z.error),
    "im": lambda z: Approx(z.value.imag + 0 * z.value.real, z.error * z.is_complex),
    "conj": lambda z: Approx(np.conj(z.value), z.error),
}

_ON_REALS: dict[str, Callable[..., Approx]] = {
    **{name: smooth.by_ends(name) for name, r in NAMED.items() if r.floats and r.is_analytic},
    **smooth.SMOOTH,
    **_ANY_NUMBERS,
    "better": better,
    **dict.fromkeys(("outside", "unknown"), lambda x: unknown(x.shape)),
    "pow": arithmetic.power,
    "mod": steps.modulo,
    "min": steps.minimum,
    "max": steps.maximum,
    "sign": partial(steps.step, np.sign),
    "floor": partial(steps.step, np.floor),
    "ceiling": partial(steps.step, np.ceil),
    "sqrt": smooth.square_root,
    "loggamma": smooth.log_gamma,
    "one_minus_tanh_tanh": smooth.one_minus_tanh_tanh,
    "zeta": smooth.zeta,
    "li": smooth.logarithmic_integral,
    "gamma": integers.gamma,
    "factorial": integers.factorial,
    "binomial": integers.binomial,
    "digamma": smooth.digamma,
    "harmonic": integers.harmonic,
    "fibonacci": integers.fibonacci,
    "bernoulli": integers.bernoulli,
    **primes.FORMS,
    **divisors.FORMS,
    **hypergeometric.FORMS,
}

_ON_COMPLEX = _ANY_NUMBERS | COMPLEX


def apply(function: str, *args: Approx) -> Approx:
    with np.errstate(all="ignore"):
        return operate(function, *args)


def operate(function: str, *args: Approx) -> Approx:
    """`apply`, for callers that have already silenced numpy's warnings."""
    if any(arg.is_complex for arg in args) and record_of(function).takes_complex:
        form = _ON_COMPLEX.get(function)
        if form is None:
            return unknown(np.broadcast_shapes(*(arg.shape for arg in args)))
        return _still_complex(form(*args), args)
    return (_ON_REALS.get(function) or partial(_by_balls, function))(*map(as_real, args))


def _still_complex(z: Approx, args: Sequence[Approx]) -> Approx:
    """An imaginary part that may have underflowed stays nonzero, lest the value pass for real."""
    if not (z.is_complex and (lost := (z.size < TINY**0.5) & (z.value.imag == 0)).any()):
        return z
    lost = lost & (z.error != 0) & reduce(np.logical_or, (arg.value.imag != 0 for arg in args))
    return Approx(z.value + 1j * TINY * lost, z.error + TINY * lost)


def _by_balls(function: str, *args: Approx) -> Approx:
    """For a function with no float form: each distinct entry in turn."""

    @cache
    def entry(*parts: float) -> tuple[float, float]:
        with suppress(NoValue):
            return from_ball(evaluator.apply(function, *map(arb, parts[::2], parts[1::2])))
        return np.nan, np.inf

    parts = (part for arg in args for part in (arg.value, arg.error))
    return Approx(*map(np.asarray, np.vectorize(entry, otypes=[float, float])(*parts)))


def from_ball(value: Any) -> tuple[float, float]:
    """The middle and the error."""
    ball = arb(value)
    middle = float(ball.mid())
    error = (ball - arb(middle)).abs_upper()
    return middle, 0.0 if error == 0 else float(error) * (1 + EPS) + TINY
