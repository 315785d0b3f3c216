"""Nothing is proved that Arb can refute, or can show to be undefined, at some point."""

import random
from fractions import Fraction
from itertools import product

import pytest

from harness.errors import ClaimError
from harness.language.reading import read_claim
from harness.language.tree import number
from harness.rigorous.point.certify import Status, certify
from harness.rigorous.prover.points import Proof
from harness.rigorous.prover.proving import prove
from harness.search.hints import HINTS
from harness.search.hints.samples import FloatSamples

LEAVES = ["x", "x", "x", "y", "y", "0", "1", "2", "1/2", "-1"]
UNARY = [
    *(
        f"{name}({{}})"
        for name in [
            "abs",
            "sign",
            "sqrt",
            "exp",
            "log",
            "sin",
            "cos",
            "tanh",
            "atan",
            "floor",
            "cosh",
            "asin",
        ]
    ),
    *("-{}", "{}**2", "{}**3", "{}**-1", "{}**(1/2)", "{}**(2/3)", "gamma({})", "erf({})"),
    *("Integral(t, (t, 0, {}))", "Integral(1/t, (t, 1, {}))", "Integral(abs(t - {}), (t, 0, 1))"),
]
BINARY = [
    *("{} + {}", "{} - {}", "{}*{}", "{}*{}", "{}/{}", "{}**{}", "min({}, {})", "max({}, {})"),
    "{} if x < y else {}",
]
# Each is an identity somewhere, and is false or undefined somewhere else.
NEAR_IDENTITIES = [
    ("sqrt({0}**2)", "{0}"),
    ("exp(log({0}))", "{0}"),
    ("log({0}*{1})", "log({0}) + log({1})"),
    ("log({0}**2)", "2*log({0})"),
    ("sqrt({0}*{1})", "sqrt({0})*sqrt({1})"),
    ("{0}*{1}/{1}", "{0}"),
    ("({0}**2)**{1}", "{0}**(2*{1})"),
    ("asin(sin({0}))", "{0}"),
    ("atan({0}) + atan(1/{0})", "pi/2"),
    ("abs({0} + {1})", "abs({0}) + abs({1})"),
    ("sign({0})**2", "1"),
    ("0**{0}", "0"),
    ("floor({0} + {1})", "floor({0}) + floor({1})"),
    ("gamma({0} + 1)", "{0}*gamma({0})"),
    ("exp({0})", "1 + {0}"),
]
DOMAINS = [
    "real",
    "(0, inf)",
    "[0, inf)",
    "[0, 1]",
    "(0, 1)",
    "[-1, 1]",
    "[1, 3]",
    "(-inf, 0)",
    "int [0, inf)",
    "int",
]
VALUES = [
    number(Fraction(k, 100)) for k in (0, 1, 50, 99, 100, 150, 200, 300, 900, -50, -100, -300)
]


def expression(rng, depth):
    if not depth or rng.random() < 0.2:
        return f"({rng.choice(LEAVES)})"
    form = rng.choice(rng.choice([UNARY, BINARY]))
    return f"({form.format(expression(rng, depth - 1), expression(rng, depth - 1))})"


def random_claim(rng):
    if rng.random() < 0.4:
        parts = expression(rng, 1), expression(rng, 1)
        left, right = (side.format(*parts) for side in rng.choice(NEAR_IDENTITIES))
    else:
        left, right = expression(rng, 3), expression(rng, 1)
    relation = rng.choice(["==", "<=", ">=", "<", ">", "!="])
    assume = [f"{expression(rng, 1)} {rng.choice(['<', '>=', '==', '!='])} {expression(rng, 1)}"]
    variables = {"x": rng.choice(DOMAINS), "y": rng.choice([*DOMAINS, "[x, x + 1]", "(x, inf)"])}
    return f"{left} {relation} {right}", variables, assume * (rng.random() < 0.3)


def failures(claim):
    points = ({"x": x, "y": y} for x, y in product(VALUES, repeat=2))
    bad = (Status.VIOLATED, Status.UNDEFINED)
    return (point for point in points if certify(claim, point, max_bits=64).status in bad)


@pytest.mark.parametrize("seed", range(3))
def test_no_proved_claim_has_a_certified_counterexample(seed, monkeypatch):
    # Samples would turn away most false goals before any tactic could go wrong on them.
    monkeypatch.setattr(FloatSamples, "signs", lambda self, p: 0)
    rng = random.Random(seed)
    proved = 0
    for _ in range(70):
        parts = random_claim(rng)
        try:
            claim = read_claim(*parts)
        except ClaimError:  # identical sides
            continue
        if isinstance(prove(claim, HINTS, 10_000), Proof):
            proved += 1
            assert next(failures(claim), None) is None, parts
    assert proved >= 3
