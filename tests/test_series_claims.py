"""Series and limits from the tables, and slips in them, from end to end."""

import pytest

from harness.language.reading import read_claim
from harness.search.inline.stages import check_claim
from harness.search.outcome import Effort

TURN, POSITIVE = {"x": "(0, 2*pi)"}, {"x": "(0, inf)"}
# The left side, its value, a slip in that, and the variables.
IDENTITIES = [
    ("Sum(2**n*factorial(n)**2/factorial(2*n + 1), (n, 0, inf))", "pi/2", "pi", {}),
    ("Sum(binomial(2*k, k)/4**k/(2*k + 1), (k, 0, inf))", "pi/2", "11/7", {}),
    ("Sum(binomial(x, k), (k, 0, inf))", "2**x", "1 + x", POSITIVE),
    ("Sum(z**k/factorial(k), (k, 1, inf))", "exp(z) - 1", "exp(conj(z)) - 1", {"z": "complex"}),
    ("Sum(sin(k*x)/k, (k, 1, inf))", "(pi - x)/2", "(pi + x)/2", TURN),
    ("Sum(exp(I*k*x)/k, (k, 1, inf))", "-log(1 - exp(I*x))", "-log(1 - exp(-I*x))", TURN),
    ("Sum(sin(k*x)**2/k**2, (k, 1, inf))", "x*(pi - x)/2", "x*(pi - x)", {"x": "[0, pi]"}),
    ("Sum((-1)**k*log(k)/k, (k, 1, inf))", "log(2)*(EulerGamma - log(2)/2)", "0.16", {}),
    ("Limit(factorial(n)/(sqrt(n)*(n/E)**n), (n, inf))", "sqrt(2*pi)", "sqrt(pi)", {}),
    ("Limit(binomial(2*n, n)*sqrt(n)/4**n, (n, inf))", "1/sqrt(pi)", "1/pi", {}),
    ("Limit(Sum(1/k, (k, 1, n)) - log(n), (n, inf))", "EulerGamma", "1/sqrt(3)", {}),
    ("Limit(Sum(1/(n + k*x), (k, 1, n)), (n, inf))", "log(1 + x)/x", "log(1 + x)", POSITIVE),
    (
        "Limit(factorial(n)*n**x/Product(x + k, (k, 0, n)), (n, inf))",
        "gamma(x)",
        "gamma(x + 1)",
        POSITIVE,
    ),
]


def verdict(claim, variables):
    return check_claim(read_claim(claim, variables), Effort()).verdict


@pytest.mark.parametrize(("left", "right", "slip", "variables"), IDENTITIES)
def test_an_identity_is_green_and_its_slip_refuted(left, right, slip, variables):
    assert verdict(f"{left} == {right}", variables) in ("tested", "proved")
    assert verdict(f"{left} == {slip}", variables) == "refuted"


@pytest.mark.parametrize(
    ("claim", "variables", "expected"),
    [
        ("Sum(sin(k*x)/k, (k, 1, inf)) == (pi - x)/2", {"x": "(0, 2*pi]"}, "refuted"),
        ("Sum(cos(k*x)/k, (k, 1, inf)) == -log(2*sin(x/2))", {"x": "[0, pi]"}, "ill-posed"),
        ("Sum(x**k, (k, 0, inf)) == 1/(1 - x)", {"x": "[-1, 0]"}, "ill-posed"),
        ("Sum(sin(k*x), (k, 1, inf)) == 1/(2*tan(x/2))", {"x": "(0, pi)"}, "inconclusive"),
        ("Limit((-1)**(2*x), (x, inf)) == 1 + 0*I", {}, "inconclusive"),
    ],
)
def test_a_series_beyond_its_range_is_not_green(claim, variables, expected):
    assert verdict(claim, variables) == expected
