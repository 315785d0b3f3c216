from itertools import product

import numpy as np
import pytest

from harness.search.common.zero_sums import MODULUS, ZeroSums


@pytest.mark.parametrize("times", [(1, 1, 1), (3, 1), (2, 2), (4,), (1, 3, 1)])
def test_every_choice_is_found_up_to_the_order_within_a_table(times):
    rng = np.random.default_rng(0)
    tables = [(rng.integers(-6, 7, 9) % MODULUS, each) for each in times]
    columns = [(kind, table) for kind, (table, each) in enumerate(tables) for _ in range(each)]

    def unordered(places):
        return tuple(sorted((kind, at) for (kind, _), at in zip(columns, places, strict=True)))

    expected = {
        unordered(places)
        for places in product(range(9), repeat=len(columns))
        if sum(int(table[at]) for (_, table), at in zip(columns, places, strict=True)) % MODULUS
        == 2
    }
    assert expected
    assert set(map(unordered, ZeroSums(tables, MODULUS - 2).choices().tolist())) == expected


def test_too_many_choices_are_not_held():
    assert ZeroSums([(np.zeros(200, np.int64), 4)], 0).choices() is None
