"""Series that oscillate or overflow, and limits of sequences."""

import numpy as np
import pytest

ANGLES = [0.1, 1, 2, 3]
WAVES = [
    ("Sum(sin(k*x)/k, (k, 1, inf))", "(pi - x)/2"),
    ("Sum(cos(k*x)/k**2, (k, 1, inf))", "pi**2/6 - pi*x/2 + x**2/4"),
    ("Sum(sin((2*k + 1)*x)/(2*k + 1), (k, 0, inf))", "pi/4 + 0*x"),
    ("Sum((sin(k*x)/k)**2, (k, 1, inf))", "x*(pi - x)/2"),
    ("Sum((1 - cos(k*x))/k**2, (k, 1, inf))", "pi*x/2 - x**2/4"),
    ("Sum(exp(I*k*x)/k, (k, 1, inf))", "-log(1 - exp(I*x))"),
]


@pytest.mark.parametrize(
    ("text", "closed_form"),
    [
        *WAVES,
        ("Sum(binomial(x, k), (k, 0, inf))", "2**x"),
        ("Limit(n**x/Product(1 + x/k, (k, 1, n)), (n, inf))", "gamma(x + 1)"),
        ("Limit(factorial(n)*n**x/gamma(n + x + 1), (n, inf))", "1 + 0*x"),
    ],
)
def test_they_match_closed_forms(assert_matches, text, closed_form):
    assert_matches(text, closed_form, ANGLES, 1e-5 if "Limit" in text else 1e-7)


@pytest.mark.parametrize(("text", "closed_form"), [WAVES[0], WAVES[2], WAVES[5]])
def test_beside_a_resonance_a_value_is_right_or_unknown(evaluate, text, closed_form):
    near = 2.0 ** -np.arange(1, 52, 2)
    x = np.concatenate([near, np.pi - near, [np.pi]])
    found, wanted = evaluate(text, x, work=1e9), evaluate(closed_form, x)
    assert not (np.abs(found.value - wanted.value) > found.error + wanted.error).any()


@pytest.mark.parametrize(
    "text",
    [
        "Sum(sin(k*x), (k, 1, inf))",
        "Sum(sin(k*x)**2/k, (k, 1, inf))",
        "Sum(cos(k*x)*k/(k + 1), (k, 1, inf))",
        "Sum(cos(k*x)*(1/k + 1e-6), (k, 1, inf))",
        "Sum((-1 - x/1e6)**k/k, (k, 1, inf))",
        "Sum((-1 - x/10)**k/k, (k, 1, inf))",
        "Sum(sin(k*x)/k + 1e-8/k, (k, 1, inf))",
        "Limit(x*(-1)**n, (n, inf))",
        "Limit(x*(-1)**(n*(n - 1)/2) + (-1)**n/n, (n, inf))",
        "Limit(Sum(x*(-1)**k, (k, 0, n)), (n, inf))",
        "Limit(Sum(x/k, (k, 1, n)), (n, inf))",
    ],
)
def test_what_diverges_is_not_trusted(evaluate, text):
    assert not evaluate(text, ANGLES).trusted.any()
