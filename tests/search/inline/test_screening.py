import numpy as np
import pytest

from harness.floats import FULL
from harness.language.reading import read_claim
from harness.search.inline.solving import Solved
from harness.search.inline.state import SearchState


@pytest.mark.parametrize(("op", "slip"), [("<=", 1e-10), ("==", 1e-6)])
def test_cheap_quadrature_decides_each_case_as_the_full_one_does(op, slip):
    text = f"Integral(exp(-t), (t, x, inf)) {op} exp(-x)*(1 + d)"
    claim = read_claim(text, {"x": "[0, 3]", "d": "real"})
    state = SearchState(claim, Solved(claim), np.random.default_rng(0))
    rows = np.array([[x, d] for x in (0, 1, 2.5) for d in (-0.5, -slip, 0, slip, 0.5)])
    batch = state.space.place_rows(rows)
    assert state.least_precision != FULL
    with np.errstate(all="ignore"):
        screened = state.screen(batch, state.least_precision)
        fails = screened.fails.tolist()
    wrong = rows[:, 1] < 0 if op == "<=" else rows[:, 1] != 0
    assert fails == wrong.tolist()
    assert screened.counted.tolist() == (~wrong).tolist()
