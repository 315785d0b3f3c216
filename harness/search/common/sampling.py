"""Random values in an interval: uniform, at every scale, close to the ends, and simple."""

from math import sqrt

import numpy as np

from harness.search.common.optimiser import Floats

# Simplest first, so that the first failure among them is the best witness.
SIMPLE = np.array([0, 1, -1, 2, 0.5, -2, 3, -0.5, 4, 1.5, -3, 0.25, 5, 0.75, 10, 6, 7, 8, -10, 100])

# The standard deviation of the natural logarithm of a magnitude, for each kind of draw.
ORDINARY, WIDE, VAST, EXTREME = 1.0, 3.5, 14.0, 170.0


def draw(
    rng: np.random.Generator, low: Floats | float, high: Floats | float, count: int, spread: float
) -> Floats:
    """Values in [low, high], whose ends may be infinite and may differ from case to case.

    With `ORDINARY` spread a bounded interval is sampled uniformly. Wider spreads crowd towards
    the ends and towards zero, and reach further out.
    """
    with np.errstate(all="ignore"):
        width = np.subtract(high, low)
        bounded = np.isfinite(width).all()
        if bounded and spread <= ORDINARY:
            return np.asarray(low + width * rng.random(count))
        logs = spread * _bell(rng, count)
        if bounded:
            return _between(low, high, logs)
        sizes = np.exp(logs)
        if np.isfinite(low).all():
            return _beyond(low, sizes)
        if np.isfinite(high).all():
            return -_beyond(-high, sizes)
        return np.clip(_with_signs(sizes), low, high)


def draw_mixed(
    rng: np.random.Generator, low: Floats | float, high: Floats | float, count: int
) -> Floats:
    """Values of every kind in random order, exact ends and simple numbers among them."""
    low, high = np.broadcast_to(low, count), np.broadcast_to(high, count)
    kinds = [draw(rng, low, high, count, spread) for spread in (ORDINARY, WIDE, VAST)]
    simple = SIMPLE[(len(SIMPLE) * rng.random(count) ** 2).astype(int)]
    special = np.choose(rng.integers(4, size=count), [low, high, simple, simple])
    usable = np.isfinite(special) & (low <= special) & (special <= high)
    kinds.append(np.where(usable, special, kinds[0]))
    return np.asarray(np.choose(rng.choice([0, 0, 0, 1, 1, 2, 3, 3], count), kinds))


def draw_near_ends(
    rng: np.random.Generator, low: Floats, high: Floats, upward: Floats, shrinking: Floats
) -> Floats:
    """Ordinary values, each shrunk towards an end, or towards zero if there is none.

    Of two ends, `upward` is the chance of the high one.
    """
    count = len(shrinking)
    ends = np.where(np.isfinite(high) & (np.isinf(low) | (rng.random(count) < upward)), high, low)
    ends = np.where(np.isfinite(ends), ends, 0)
    return ends + (draw(rng, low, high, count, ORDINARY / 2) - ends) * shrinking


def near(rng: np.random.Generator, values: Floats) -> Floats:
    """The values themselves, or others that share from one to fifteen digits with them."""
    offsets = _with_signs(np.exp(-45 * rng.random(len(values)) ** 2))
    return values * (1 + offsets)


def _bell(rng: np.random.Generator, count: int) -> Floats:
    """Triangular with unit variance: cheaper than a normal draw, and it cannot overflow."""
    return (rng.random(count) - rng.random(count)) * sqrt(6)


def _with_signs(sizes: Floats) -> Floats:
    # The last bit of a random magnitude is itself a fair coin.
    bits = sizes.view(np.uint64)
    return (bits | (bits << np.uint64(63))).view(np.float64)


def _beyond(low: Floats | float, sizes: Floats) -> Floats:
    """Above the end: at a distance of each size, or of that size itself where it is inside."""
    if not np.any(low):
        return sizes
    own = _with_signs(sizes)
    return np.where(own > low, own, low + sizes * np.maximum(1, np.abs(low) / 8))


def _between(low: Floats | float, high: Floats | float, logs: Floats) -> Floats:
    """Close to either end, or of each magnitude where that is inside."""
    offsets = (high - low) / (1 + np.exp(np.abs(logs)))
    values = np.where(logs < 0, low + offsets, high - offsets)
    own = _with_signs(np.exp(logs))
    return np.where((low < own) & (own < high), own, values)
