"""Moving a case towards a violation."""

from collections.abc import Callable, Iterator

import numpy as np

from harness.api.ranges import Range
from harness.floats.approx import Grid
from harness.search.common.charts import from_chart, to_chart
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
    with np.errstate(all="ignore"):
        parts = [
            to_chart(start.values[name][..., index].ravel(), *_chart(within))[0]
            for name, within in start.ranges.items()
        ]
    origin = np.clip(np.nan_to_num(np.concatenate(parts)), -_REACH, _REACH)
    free = rng.permutation(len(origin))[:MAX_DIMENSION]
    cuts = np.cumsum([len(part) for part in parts])[:-1]

    def objective(points: Grid) -> Grid:
        coordinates = np.repeat(origin[:, None], population, 1)
        coordinates[free] = np.clip(points[0].T, -_REACH, _REACH)
        values = {
            name: from_chart(rows, *_chart(within)).reshape(*shapes[name], population)
            for (name, within), rows in zip(
                start.ranges.items(), np.split(coordinates, cuts), strict=True
            )
        }
        return score(RandomDraws(start.picker, population, start.picks, values))[None]

    return evolve(objective, origin[free][None], _FIRST_STEP, rng, population)


def _chart(within: Range) -> tuple[Grid, Grid, Grid, float]:
    """Even between two closed ends, and otherwise logarithmic beyond sizes of 1."""
    low, high = map(np.array, within.float_ends)
    is_even = np.isfinite(high - low) and within.low_closed and within.high_closed
    return low, high, np.array(not is_even), 1.0
