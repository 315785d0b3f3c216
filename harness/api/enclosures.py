"""Working with the ends of enclosures, for algorithms that bound their own error."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from harness.api.arrays import Array, Operand, array, elementwise
from harness.api.loading import BodyError
from harness.api.relations import Relation
from harness.api.system import current
from harness.floats.approx import Grid

# An author's estimate is often right only in its order of magnitude.
_INFLATION = 10


def lower(x: Array) -> Array:
    return Array(current().point(x.data, -1), "lower", x.key)


def middle(x: Array) -> Array:
    return Array(current().point(x.data, 0), "middle", x.key)


def upper(x: Array) -> Array:
    return Array(current().point(x.data, 1), "upper", x.key)


def widen(x: Array, radius: Operand) -> Array:
    radius = array(radius)
    return Array(current().widen(x.data, radius.data), "widen", x.key, radius.key)


def choose(mask: Grid, a: Array, b: Array) -> Array:
    """`where` for a mask that has the hidden axis."""
    return Array(current().select(mask, ~mask, np.zeros(1, bool), a.data, b.data), a.key, b.key)


def hull(a: Array, b: Array) -> Array:
    never = np.zeros(1, bool)
    return Array(current().select(never, never, never, a.data, b.data), "hull", a.key, b.key)


def spoil(x: Array, mask: Grid, *, undefined: bool = False) -> Array:
    """Unknown, or certainly undefined, where a mask that has the hidden axis is set."""
    return Array(current().spoil(x.data, mask, undefined=undefined), x.key)


def requiring(condition: Relation, x: Array) -> Array:
    """Undefined where the condition fails. Where it is too close to call, it is taken to hold."""
    current().unproven |= not condition.true.all()
    return spoil(x, condition.false, undefined=True)


def floats(x: Array) -> Grid:
    """Midpoints with the hidden axis, to steer an iteration whose result is verified later."""
    return current().floats(x.data)


def on_nonnegative(function: Callable[[Array], Array], x: Array) -> Array:
    """A monotone function of a quantity that cannot be negative, though its enclosure may be."""
    direct = function(x)
    safe = current().nonnegative(x.data)
    if safe.all():
        return direct
    ends = (function(elementwise("max", end, 0)) for end in (lower(x), upper(x)))
    return Array(choose(safe, direct, hull(*ends)).data, direct.key)


def from_floats(values: Any) -> Array:
    """Floats taken as exact numbers."""
    grid = np.asarray(values, float)
    return Array(current().rationals(grid[..., None]), grid.shape, grid.tobytes())


def estimate(value: "Operand | ArrayLike", error: "Operand | ArrayLike") -> Array:
    """A value known to within about `error`. A violation that rests on it is only `suspect`."""
    current().estimated = True
    value, error = (x if isinstance(x, Array) else _with_rounding(x) for x in (value, error))
    if (floats(error) < 0).any():
        raise BodyError("an error estimate cannot be negative")
    return widen(value, _INFLATION * error)


def _with_rounding(values: Any) -> Array:
    grid = np.asarray(values, float)
    return widen(from_floats(grid), from_floats(np.abs(grid) * 2.0**-50))
