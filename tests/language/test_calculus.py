import numpy as np
import pytest

from harness.floats import FloatEvaluator, exact
from harness.language.calculus import NoDerivative, differentiate
from harness.language.parser import parse_expression


def value(expr, x):
    return float(np.real(FloatEvaluator({"x": exact(np.array([x]))}).value(expr).value).item())


@pytest.mark.parametrize(
    "text",
    [
        "x**x/(1 + x**3) - tan(x)*erf(x)",
        "abs(1 - 2*x) + max(x**2, 0.1) + floor(x)*x",
        "x**2 if x < 1 else x",
        "Integral(1/log(t), (t, 2, 3 + x**2)) + Integral(sin(x*t), (t, x, 2))",
        "Sum(x**k, (k, 1, 4))*Product(x + k, (k, 1, 3))",
        "Derivative(sin(x**2), x)",
    ],
)
def test_derivative_matches_a_difference_quotient(text):
    expr, step = parse_expression(text, ["x"]), 2**-16
    quotient = (value(expr, 0.75 + step) - value(expr, 0.75 - step)) / (2 * step)
    assert value(differentiate(expr, "x"), 0.75) == pytest.approx(quotient, rel=1e-7)


@pytest.mark.parametrize(
    "text", ["abs(x)", "sign(x)", "floor(x)", "max(x, 0)", "1 if x > 0 else 0"]
)
def test_derivative_has_no_value_at_a_kink_or_a_jump(text):
    assert np.isnan(value(differentiate(parse_expression(text, ["x"]), "x"), 0.0))


def test_a_jump_is_not_differentiated_under_an_integral():
    with pytest.raises(NoDerivative):
        differentiate(parse_expression("Integral(sign(x - t), (t, 0, 1))", ["x"]), "x")
