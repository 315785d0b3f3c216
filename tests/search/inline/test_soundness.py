"""Inline claims that break a rule whose side condition goes unchecked."""

import pytest

from harness.language.parser import parse_expression
from harness.language.reading import read_claim
from harness.language.tree import number
from harness.rigorous.point.certify import Status, certify
from harness.rigorous.prover.points import Proof
from harness.rigorous.prover.proving import prove
from harness.search.hints import HINTS
from harness.search.inline.stages import check_claim
from harness.search.outcome import Effort

QUICK = Effort(prove=False, quick=True)


def read(text, domain, assume=()):
    return read_claim(text, {"x": domain, "y": "real"}, assume)


@pytest.mark.parametrize(
    ("text", "domain"),
    [
        ("Derivative(Integral(t**(3/2), (t, 0, x)), x) == x**(3/2)", "[0, 1]"),
        ("Derivative(Integral(sign(t), (t, 0, x)), x) == sign(x)", "[-1, 1]"),
        ("Derivative(x if sqrt(x) >= 0 else 0, x) == 1", "[0, 1]"),
        ("Integral(1/cos(t)**2, (t, 0, x*pi)) == 0", "int [1, inf)"),
        ("Integral(x*t/(1 + t**2), (t, -inf, inf)) == 0", "real"),
        ("Integral(x*exp(-x*t), (t, 0, inf)) == 1", "[0, 1]"),
        ("Sum(x**k, (k, 0, inf)) == 1/(1 - x)", "[-1, 0]"),
        ("Sum(k, (k, 1, x)) == x*(x + 1)/2", "int"),
        ("Limit(x**t, (t, inf)) == 0", "[0, 1]"),
        ("Limit(Integral(x/t, (t, s**2, 2*s**2)), (s, 0)) == 0", "real"),
        ("Root(x*(t - 1), (t, 0, 2)) == 1", "[0, 1]"),
        ("1/(x**2 - 2)**2 > 0", "[1, 2]"),
    ],
)
def test_what_is_false_or_undefined_somewhere_is_not_proved(text, domain):
    assert not isinstance(prove(read(text, domain), HINTS), Proof)


@pytest.mark.parametrize(
    "text",
    [
        "Derivative(Integral(sin(t)/t, (t, 0, x)), x) == 1",
        "Derivative(Integral(t*log(abs(t)), (t, 0, x)), x) == 0",
        "Derivative(Derivative(Integral(t**3/t, (t, 0, x)), x), x) == 0",
        "Sum((x - 1/2)**k/(k + 1), (k, 0, inf)) > 0",
        "Integral(x**t, (t, 1, inf)) == 0",
    ],
)
def test_a_formula_that_fails_does_not_make_the_value_undefined(text):
    found = certify(read(text, "real"), {"x": number(0), "y": number(0)}, work=20_000)
    assert found.status not in (Status.UNDEFINED, Status.VIOLATED, Status.EXCLUDED)


@pytest.mark.parametrize(
    ("text", "domain", "assume", "status"),
    [
        ("cos(x) != x", "[0, 1]", [], Status.VIOLATED),
        ("cos(x) > -1", "real", [], Status.VIOLATED),
        ("log(x) < x/E", "(0, inf)", [], Status.VIOLATED),
        ("(x**3 - x - 1)**2 > 0", "[1, 2]", [], Status.VIOLATED),
        ("exp(x) + 4*exp(-x) > 4", "real", [], Status.VIOLATED),
        ("sign(x - pi)**2 == 1", "real", [], Status.VIOLATED),
        ("y == 0", "real", ["(x**2 - 2)*y == 0"], Status.VIOLATED),
        ("x < y", "real", ["x < y or x == y + pi"], Status.VIOLATED),
        ("abs(tan(x)) > 0", "[1, 2]", [], Status.UNDEFINED),
        ("sin(2*x)/sin(x) == 2*cos(x)", "(0, 10)", [], Status.UNDEFINED),
    ],
)
def test_a_failure_at_one_irrational_point_is_found(text, domain, assume, status):
    claim = read(text, domain, assume)
    witness = check_claim(claim, QUICK).witness
    point = {name: parse_expression(value) for name, value in witness.items()}
    assert certify(claim, point).status is status


@pytest.mark.parametrize(
    ("text", "domain", "assume"),
    [
        ("cos(x) > -1 - 10**-30", "real", []),
        ("abs(tan(x)) > 0", "(0, pi/2)", []),
        ("sin(2*x)/sin(x) == 2*cos(x)", "real", ["sin(x) != 0"]),
    ],
)
def test_a_zero_that_is_excluded_or_just_missed_raises_no_alarm(text, domain, assume):
    assert check_claim(read(text, domain, assume), QUICK).verdict == "tested"


@pytest.mark.parametrize(
    "text",
    [
        "x*Limit(Sum(1/(n + k), (k, 1, n)), (n, inf)) == x*log(2)",
        "Limit(atan(log(log(t)) - 50*x), (t, inf)) == pi/2",
        "Sum(exp(-(k - 30000*x)**2), (k, 1, inf)) > 1",
    ],
)
def test_floats_that_stop_too_soon_cast_no_suspicion(text):
    assert check_claim(read(text, "[1, 2]"), QUICK).verdict in ("tested", "inconclusive")


@pytest.mark.parametrize(
    "text", ["x + Limit(1/log(log(t)), (t, inf)) > x", "Limit(x*sin(log(t)), (t, inf)) < 100"]
)
def test_a_limit_that_only_seems_to_settle_is_no_evidence(text):
    assert check_claim(read(text, "[1, 2]"), QUICK).verdict != "tested"
