import numpy as np
import pytest

from harness.search.common.distinct import EXACT_LIMIT, DistinctCounter, keys_of


def counted(*batches):
    counter = DistinctCounter()
    for columns in batches:
        counter.add(keys_of(columns, len(columns[0])))
    return counter.count


def test_repeats_count_once_and_swapped_coordinates_twice():
    grid = list(np.indices((300, 300), dtype=float).reshape(2, -1) - 150)
    assert counted(grid, grid[::-1]) == 90_000
    assert counted([np.array([0.0, -0.0])]) == 1


def test_a_large_count_is_close():
    values = [np.arange(8.0 * EXACT_LIMIT)]
    assert counted(values, values) == pytest.approx(8 * EXACT_LIMIT, rel=0.01)
