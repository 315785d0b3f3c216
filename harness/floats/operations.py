"""Every plain function of the language, by name."""

from collections.abc import Callable
from functools import partial

import numpy as np

from harness.floats import arithmetic, integers, smooth, steps
from harness.floats.approx import Approx, better, unknown
from harness.floats.complex_plane import COMPLEX

_ANY_NUMBERS: dict[str, Callable[..., Approx]] = {
    "add": arithmetic.add,
    "sub": arithmetic.sub,
    "mul": arithmetic.mul,
    "div": arithmetic.div,
    "neg": arithmetic.neg,
    "abs": steps.absolute,
    "re": lambda z: Approx(z.value.real + 0 * z.value.imag, z.error),
    "im": lambda z: Approx(z.value.imag + 0 * z.value.real, z.error * z.is_complex),
    "conj": lambda z: Approx(np.conj(z.value), z.error),
}

_ON_REALS: dict[str, Callable[..., Approx]] = {
    **smooth.SMOOTH,
    **_ANY_NUMBERS,
    "better": better,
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
    "gcd": integers.gcd,
    "primepi": integers.primepi,
    "isprime": integers.isprime,
    "mobius": integers.mobius,
}

_ON_COMPLEX = _ANY_NUMBERS | COMPLEX


def apply(function: str, *args: Approx) -> Approx:
    with np.errstate(all="ignore"):
        return operate(function, *args)


def operate(function: str, *args: Approx) -> Approx:
    """`apply`, for callers that have already silenced numpy's warnings."""
    if not any(arg.is_complex for arg in args):
        return _ON_REALS[function](*args)
    if function in _ON_COMPLEX:
        return _ON_COMPLEX[function](*args)
    return unknown(np.broadcast_shapes(*(arg.shape for arg in args)))
