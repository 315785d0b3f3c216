"""Series whose terms oscillate, by partial sums whose last terms fade out smoothly.

Such a sum misses the limit by less than any power of its length, whatever the frequencies.
"""

import math
from fractions import Fraction
from functools import cache, lru_cache

import numpy as np

from harness.floats.approx import EPS, Approx, Grid, joined, scattered
from harness.floats.arithmetic import add, mul, sub
from harness.floats.folding import Terms
from harness.language.tree import Call, Expr, Number, call, number

# The longest serves frequencies from 0.03 on.
_LENGTHS = tuple(64 << doublings for doublings in range(8))
# The fade then starts at 1 and ends at 0 within rounding.
_STEEPNESS = 11.5
# Terms that cancel this well do oscillate. Beside a resonance they only are small.
_CANCELLED = 1e-9
_MAX_POWER = 32


@lru_cache(maxsize=256)
def mean_of_waves(expr: Expr, variable: str) -> Expr | None:
    """With each power of a sine or cosine at its mean. None if that changes or leaves nothing."""
    mean = _averaged(expr, variable)
    return None if mean in (expr, number(0)) else mean


def _averaged(expr: Expr, variable: str) -> Expr:
    if variable not in expr.free:
        return expr
    match expr:
        case Call("sin" | "cos"):
            return number(0)
        case Call("pow", (Call("sin" | "cos"), Number(n))) if n in range(_MAX_POWER):
            half, is_odd = divmod(int(n), 2)
            return number(0 if is_odd else Fraction(math.comb(2 * half, half), 4**half))
        case Call("pow", (Call("mul" | "div" as function, args), Number() as n)):
            powers = call(function, *(call("pow", arg, n) for arg in args))
            if (mean := _averaged(powers, variable)) != powers:
                return mean
        case Call("add" | "sub" | "neg" | "mul" | "div" as function, args):
            parts = [_averaged(arg, variable) for arg in args]
            is_zero = function in ("neg", "mul", "div") and number(0) in parts
            return number(0) if is_zero else call(function, *parts)
    return expr


def tapered(terms: Terms, first: Grid, rows: Grid, deadline: float) -> Approx:
    """The terms must tend to 0, since this would also give sums to those that do not."""
    total = terms.over(first, np.full(len(rows), _LENGTHS[0]), rows, deadline)
    parts, active, left_out = [], np.arange(len(rows)), None
    for length in _LENGTHS:
        if not len(active) or terms.body.meter.spent > deadline:
            break
        runs = (active[run] for run in terms.body.chunks(len(active), length))
        blocks = joined([_block(terms, first[run], rows[run], length) for run in runs], axis=1)
        whole, faded, mass = blocks[0], blocks[1], blocks[2]
        done = ~whole.trusted
        if left_out is not None:
            step = add(left_out, faded)
            settled = step.size + step.error <= _CANCELLED * mass.size
            found = add(total, faded)
            parts.append((active[settled], Approx(found.value, found.error + step.size)[settled]))
            done |= settled
        total, left_out = add(total, whole)[~done], sub(whole, faded)[~done]
        active = active[~done]
    return scattered(len(rows), parts)


@cache
def _fade(length: int) -> Grid:
    places = (np.arange(length) + 0.5) / length - 0.5
    return np.array([[math.erfc(_STEEPNESS * place) / 2] for place in places])


def _block(terms: Terms, first: Grid, rows: Grid, length: int) -> Approx:
    """The terms from `length` to twice that, summed plainly, faded and without their signs."""
    offsets = np.arange(length)[:, None]
    origin = first[:1] if (first == first[0]).all() else first
    values = terms.at(origin + length + offsets, rows)
    fade = _fade(length)
    parts = values, mul(values, Approx(fade, EPS * fade)), Approx(values.size, values.error)
    return joined([terms.fold(part).spread_to((1, len(rows))) for part in parts])
