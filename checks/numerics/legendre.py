"""Functions on [-1, 1] as floats: Legendre coefficients, orthonormal in L2(P_X), and quadrature."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.polynomial import legendre
from numpy.typing import ArrayLike, NDArray

from checks.numerics.piecewise import Piecewise
from harness import Array, estimate

Floats: TypeAlias = NDArray[np.float64]

# Numbers of modes. Everything is computed at both, and their difference estimates the error.
COARSE, FINE = 32, 40

_gauss = cache(legendre.leggauss)


def at_two_resolutions(compute: Callable[[int], ArrayLike]) -> Array:
    coarse, fine = np.asarray(compute(COARSE)), np.asarray(compute(FINE))
    # Sums of thousands of terms near 1 round to about this, whatever the resolution.
    rounding = 1e-13 * (1 + np.abs(fine))
    return estimate(fine, np.abs(fine - coarse) + rounding)


def panels(cuts: Iterable[float], nodes: int) -> tuple[Floats, Floats]:
    """Gauss nodes and Lebesgue weights between successive cuts."""
    ends, (points, weights) = np.unique(list(cuts)), _gauss(nodes)
    half = np.diff(ends)[:, None] / 2
    return (ends[:-1, None] + half * (1 + points)).ravel(), (half * weights).ravel()


def basis(x: Floats, modes: int) -> Floats:
    """A row for each point."""
    return np.asarray(legendre.legvander(x, modes - 1) * np.sqrt(2 * np.arange(modes) + 1))


def values(f: Piecewise, x: Floats) -> Floats:
    result = np.zeros_like(x)
    for low, _, piece in f.spans():
        coefficients = [float(c) for c in reversed(piece.coeffs())]
        result = np.where(x >= float(low), np.polyval(coefficients or [0], x), result)
    return result


def coefficients(f: Piecewise, modes: int) -> Floats:
    x, weights = panels(map(float, f.cuts), FINE)
    return np.asarray((weights * values(f, x) / 2) @ basis(x, modes))


def graded_rule(f: Piecewise, w: float, b: float, modes: int) -> tuple[Floats, Floats]:
    """Points and masses under P_X, which resolve both f and the transition of tanh(wx - b)."""
    offsets = 2.0 ** np.arange(-1, 7)
    graded = np.clip((b + np.concatenate([-offsets, [0], offsets])) / w, -1, 1)
    x, lengths = panels([*map(float, f.cuts), *graded], modes // 2)
    return x, lengths / 2
