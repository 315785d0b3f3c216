import numpy as np
import pytest

from harness.floats import FloatEvaluator, exact
from harness.language.elaboration import typed
from harness.language.parser import parse_expression


@pytest.fixture
def evaluate():
    """The value of some text at each x."""

    def run(text, x, **options):
        expr = typed(parse_expression(text, ["x"]), {})
        return FloatEvaluator({"x": exact(x)}, **options).value(expr).spread_to(np.shape(x))

    return run


@pytest.fixture
def assert_matches(evaluate):
    """Two routes to one value agree within their errors, and those are small."""

    def check(text, closed_form, x, accuracy=1e-10, **options):
        found, wanted = evaluate(text, x, **options), evaluate(closed_form, x)
        assert (np.abs(found.value - wanted.value) <= found.error + wanted.error).all()
        assert (found.error + wanted.error <= accuracy * wanted.size).all()

    return check
