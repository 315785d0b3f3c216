"""Where a quadratic, definite or not, can be largest on a ball of the 1-norm."""

from functools import cache
from itertools import product

import numpy as np

from checks.models.samples import Indices
from harness import Array, Space, array, concatenate, maximum, where


@cache
def _corners(k: int, dimension: int) -> Indices:
    """For each face of that dimension, points of the unit ball whose affine hull holds it."""
    axes = np.eye(k, dtype=int)
    if dimension == k:
        return np.array([[0 * axes[0], *axes]])
    patterns = (np.array(s) for s in product((-1, 0, 1), repeat=k))
    return np.array([(s * axes)[s != 0] for s in patterns if abs(s).sum() == dimension + 1])


def peak_candidates(table: Array, y: Array, weights: Array, radius: Array) -> Array:
    """Points x of the ball, as rows. One maximizes sum(weights * (x @ table - y)**2) on it.

    The weights have either sign, and their leading axes run over problems. Some maximum is a
    vertex, or the peak of a face along which the quadratic is strictly concave. Conjugate
    directions reach that peak; on the other faces they end at a harmless point.
    """
    k, form = len(table), Space(weights[..., None, :])
    peaks = []
    for dimension in range(k + 1):
        first, *others = _corners(k, dimension).swapaxes(0, 1)
        x, directions = radius * first, [array(corner - first) for corner in others]
        while directions:
            u = directions.pop()
            slope = u @ table
            curvature = form.inner(slope, slope)
            step = u / where(curvature < 0, curvature, -1)[..., None]
            x = x - step * form.inner(slope, x @ table - y)[..., None]
            directions = [v - step * form.inner(slope, v @ table)[..., None] for v in directions]
        peaks.append(x.broadcast_to(*weights.shape[:-1], *first.shape))
    points = concatenate(peaks, -2)
    return points * (radius / maximum(radius, abs(points).sum(-1, keepdims=True)))
