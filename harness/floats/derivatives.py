"""Derivatives of a function in one argument, for which the language has no formula."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np
from flint import fmpq_mat

from harness.floats.approx import EPS, NOWHERE, TINY, Approx, Grid, better, doubted, exact, unknown
from harness.floats.arithmetic import add
from harness.floats.operations import operate
from harness.floats.smooth import NEAR, SMOOTH, special
from harness.floats.work import OVERHEAD, Meter, operation_cost

# Beyond this, differences would be all rounding.
_MAX_ORDER = 12
# Right of this, so many terms give zeta's derivatives better than differences do.
_FAR_RIGHT, _TERMS = 10, 64

_from_poles = SMOOTH["digamma"].reach


def _zeta_reach(s: Grid) -> Any:
    return np.minimum(np.abs(s - 1), 12 / np.log(20 + np.abs(s)))


# By function and place: the scale on which it changes, and no more than the way to a pole.
_REACH: dict[tuple[str, int], Callable[..., Any]] = {
    ("digamma", 0): _from_poles,
    ("zeta", 0): _zeta_reach,
    ("binomial", 0): lambda x, k: 1 + np.abs(x) / (1 + np.abs(k)),
    ("lowergamma", 0): lambda s, x: np.minimum(_from_poles(s), 1),
    ("uppergamma", 0): lambda s, x: np.where(np.abs(x) < 1e-3, np.minimum(_from_poles(s), 1), 1),
    ("hyp2f1", 2): lambda a, b, c, z: np.minimum(_from_poles(c), 1),
}


def partial_derivative(
    place: int, order: int, function: str, *args: Approx, meter: Meter, on_axis: Grid = NOWHERE
) -> Approx:
    x = args[place]
    if order > _MAX_ORDER:
        return unknown()
    meter.spent += 6 * OVERHEAD
    direct = _DIRECT[function](x, order, meter) if function in _DIRECT else unknown()
    if (direct.error <= 2.0**-40 * direct.size + 2 * TINY).all():
        return direct
    return better(direct, _by_differences(function, args, place, order, meter, on_axis))


def _by_differences(
    function: str, args: Sequence[Approx], place: int, order: int, meter: Meter, on_axis: Grid
) -> Approx:
    """Steps along the real axis, so that an argument on a cut or in a real domain stays there."""
    offsets, weights, checks = _stencil(order)
    reach = known(*(x.value for x in args)) if (known := _REACH.get((function, place))) else 1.0
    step = 2.0 ** np.floor(np.log2(reach / (48 if order < 3 else 24)))
    points = [Approx(arg.value[..., None], arg.error[..., None]) for arg in args]
    points[place] = add(points[place], exact(step[..., None] * offsets))
    found = operate(function, *points, meter=meter, on_axis=on_axis[..., None])
    found = found.spread_to(np.broadcast_shapes(found.shape, points[place].shape))
    meter.spent += (operation_cost(function) + 20) * found.value.size
    noise = ((found.error + len(offsets) * EPS * found.size) * np.abs(weights)).sum(axis=-1)
    truncation = sum(np.abs((found.value * check).sum(axis=-1)) for check in checks)
    scale = step**-order
    value = (found.value * weights).sum(axis=-1) * scale
    return Approx(np.asarray(value), np.asarray((noise + truncation + TINY) * scale + TINY))


@cache
def _stencil(order: int) -> tuple[Grid, Grid, list[Grid]]:
    """Offsets, weights, and the two highest differences, which estimate the truncation.

    They are scaled to what the outermost points change, and do not vanish together.
    """
    half = 4 + order // 2
    offsets = range(-half, half + 1)
    inverse = fmpq_mat([[j**power for power in range(len(offsets))] for j in offsets]).inv()
    rows = np.array([[float(Fraction(str(entry))) for entry in row] for row in inverse.table()])
    weights = rows[order] * math.factorial(order)
    return np.array(offsets, float), weights, [2 * weights[0] / row[0] * row for row in rows[-2:]]


def _polygamma(x: Approx, order: int, meter: Meter) -> Approx:
    """On the positive axis, where sharp inequalities need all the digits."""
    if x.is_complex:
        return unknown()
    meter.spent += operation_cost("zeta") * x.value.size
    hurwitz = special("zeta")(order + 1, np.where(x.value > 0, x.value, np.nan))
    value = hurwitz * math.factorial(order) * (-1) ** (order + 1)
    share = 16 * (order + 1) * EPS + 2 * (order + 1) * x.error / x.size
    error = np.abs(value) * share + TINY * math.factorial(order)
    return doubted(Approx(value, error), x.error > NEAR * x.size)


def _dirichlet_series(s: Approx, order: int, meter: Meter) -> Approx:
    """Far to the right, where zeta is too close to 1 to show a difference."""
    s = s.spread_to(s.shape)
    is_far = (s.value.real > _FAR_RIGHT + order) & (s.error < NEAR * np.maximum(s.value.real, 1))
    far, logs = s[is_far], np.log(np.arange(2, _TERMS + 1))
    meter.spent += _TERMS * (80 if s.is_complex else 20) * int(is_far.sum())
    terms = (-logs) ** order * np.exp(-far.value[..., None] * logs)
    drift = (far.error + 4 * EPS * (far.size + _TERMS))[..., None] * logs
    sizes = logs**order * np.exp(drift - far.value.real[..., None] * logs)
    result = unknown(s.shape)
    result = Approx(result.value.astype(s.value.dtype), result.error)
    result.value[is_far] = terms.sum(axis=-1)
    # The later terms fall faster than 1/n**2.
    result.error[is_far] = (sizes * drift).sum(axis=-1) + _TERMS * sizes[..., -1] + TINY
    return result


_DIRECT: dict[str, Callable[[Approx, int, Meter], Approx]] = {
    "digamma": _polygamma,
    "zeta": _dirichlet_series,
}
