"""Moving a case towards a violation."""

from collections.abc import Callable, Iterator

import numpy as np

from harness.api.ranges import Range
from harness.floats.approx import Grid
from harness.search.common.optimiser import Best, evolve
from harness.search.python.sources import RandomDraws

# Magnitudes from 1e-11 to 1e11. Beyond, products of a few draws leave what floats can resolve.
_REACH = 25.0
_FIRST_STEP = 0.4
# The optimiser's own cost grows with the cube of this. Further entries keep their values.
MAX_DIMENSION = 48


def climb(
    start: RandomDraws,
    index: int,
    population: int,
    score: Callable[[RandomDraws], Grid],
) -> Iterator[Best]:
    """Each step scores one batch of neighbours of the case."""
    rng = start.picker.rng
    shapes = {name: start.values[name].shape[:-1] for name in start.ranges}
    parts = [_encode(start.values[n][..., index].ravel(), r) for n, r in start.ranges.items()]
    origin = np.clip(np.nan_to_num(np.concatenate(parts)), -_REACH, _REACH)
    free = rng.permutation(len(origin))[:MAX_DIMENSION]
    cuts = np.cumsum([len(part) for part in parts])[:-1]

    def objective(points: Grid) -> Grid:
        coordinates = np.repeat(origin[:, None], population, 1)
        coordinates[free] = np.clip(points[0].T, -_REACH, _REACH)
        values = {
            name: _decode(rows, within).reshape(*shapes[name], population)
            for (name, within), rows in zip(
                start.ranges.items(), np.split(coordinates, cuts), strict=True
            )
        }
        return score(RandomDraws(start.picker, population, start.picks, values))[None]

    return evolve(objective, origin[free][None], _FIRST_STEP, rng, population)


def _encode(values: Grid, within: Range) -> Grid:
    low, high = within.float_ends
    with np.errstate(all="ignore"):
        if within.low is not None and within.high is not None:
            share = (values - low) / (high - low)
            closed = within.low_closed and within.high_closed
            return np.asarray(2 * share if closed else np.log(share / (1 - share)))
        if within.low is None and within.high is None:
            return np.asarray(np.arcsinh(values))
        return np.asarray(np.log(values - low if within.high is None else high - values))


def _decode(coordinates: Grid, within: Range) -> Grid:
    low, high = within.float_ends
    if within.low is not None and within.high is not None:
        closed = within.low_closed and within.high_closed
        share = coordinates / 2 if closed else 1 / (1 + np.exp(-coordinates))
        values = low + (high - low) * share
    elif within.low is None and within.high is None:
        values = np.sinh(coordinates)
    else:
        values = low + np.exp(coordinates) if within.high is None else high - np.exp(coordinates)
    return np.asarray(np.clip(values, low, high))
