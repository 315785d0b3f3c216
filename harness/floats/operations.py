"""Every plain function of the language, by name."""

from collections.abc import Callable, Sequence
from functools import partial, reduce

import numpy as np

from harness.floats import arithmetic, divisors, hypergeometric, integers, primes, smooth, steps
from harness.floats.approx import NOWHERE, TINY, Approx, Grid, as_real, better, doubted, unknown
from harness.floats.complex_plane import COMPLEX, argument, real_binomial
from harness.floats.complex_zeta import zeta
from harness.floats.cuts import may_cross
from harness.floats.gaps import completed
from harness.floats.work import Meter
from harness.language.functions import NAMED, record_of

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
    "binomial": real_binomial,
    "digamma": smooth.digamma,
    "harmonic": integers.harmonic,
    "fibonacci": integers.fibonacci,
    "bernoulli": integers.bernoulli,
    **primes.FORMS,
    **divisors.FORMS,
    **hypergeometric.FORMS,
}

_ON_COMPLEX = _ANY_NUMBERS | COMPLEX | hypergeometric.COMPLEX_FORMS


def apply(function: str, *args: Approx) -> Approx:
    with np.errstate(all="ignore"):
        return operate(function, *args)


def operate(
    function: str, *args: Approx, meter: Meter | None = None, on_axis: Grid = NOWHERE
) -> Approx:
    """`apply`, for callers that have already silenced numpy's warnings.

    The meter pays for entries that cost more than the record says, and limits their number.
    `on_axis` is where the argument is known to lie exactly on the line of the function's cuts.
    """
    record = record_of(function)
    in_plane = record.takes_complex and any(arg.is_complex for arg in args)
    if not in_plane:
        args = tuple(map(as_real, args))
    form = (_ON_COMPLEX if in_plane else _ON_REALS).get(function)
    if in_plane and function == "zeta":
        form = partial(zeta, meter=meter or Meter())
    result = form(*args) if form else unknown(np.broadcast_shapes(*(x.shape for x in args)))
    if in_plane:
        result = doubted(result, may_cross(record, args) & ~on_axis)
    if not form or function in hypergeometric.FORMS:
        result = completed(result, function, args, meter or Meter(), on_axis)
    return _still_complex(result, args) if in_plane else result


def _still_complex(z: Approx, args: Sequence[Approx]) -> Approx:
    """An imaginary part that may have underflowed stays nonzero, lest the value pass for real."""
    if not (z.is_complex and (lost := (z.size < TINY**0.5) & (z.value.imag == 0)).any()):
        return z
    lost = lost & (z.error != 0) & reduce(np.logical_or, (arg.value.imag != 0 for arg in args))
    return Approx(z.value + 1j * TINY * lost, z.error + TINY * lost)
