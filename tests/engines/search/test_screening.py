import numpy as np
import pytest

from harness.claims.floats import FULL
from harness.claims.reading import read_claim
from harness.engines.search.hunt import Hunt
from harness.engines.search.solving import Solved


@pytest.mark.parametrize(("op", "slip"), [("<=", 1e-10), ("==", 1e-6)])
def test_cheap_quadrature_decides_each_case_as_the_full_one_does(op, slip):
    text = f"Integral(exp(-t), (t, x, inf)) {op} exp(-x)*(1 + d)"
    claim = read_claim(text, {"x": "[0, 3]", "d": "real"})
    hunt = Hunt(Solved(claim), np.random.default_rng(0))
    rows = np.array([[x, d] for x in (0, 1, 2.5) for d in (-0.5, -slip, 0, slip, 0.5)])
    batch = hunt.space.place_rows(rows)
    assert hunt.least_precision != FULL
    with np.errstate(all="ignore"):
        screened = hunt.screen(batch, hunt.least_precision)
        fails = screened.fails.tolist()
    wrong = rows[:, 1] < 0 if op == "<=" else rows[:, 1] != 0
    assert fails == wrong.tolist()
    assert screened.counted.tolist() == (~wrong).tolist()
