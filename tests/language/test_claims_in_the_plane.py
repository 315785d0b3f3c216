"""Bounds on special functions in the plane, on their cuts and of their derivatives."""

import pytest

from harness.language.reading import read_claim
from harness.search.inline.stages import check_claim
from harness.search.outcome import Effort

# A claim, what makes it true, what makes it false, and its variables.
PAIRS = """
abs(zeta(1 + I*t)) <= @*log(t) | 3/4 | 0.63 | t: [3, inf)
abs(zeta(1/2 + I*t)) <= @*t**(1/6)*log(t) | 0.618 | 0.36 | t: [1000, inf)
abs(zeta(1/2 + I*t)) <= @*t**(1/6)*log(t) | 0.618 | 0.05 | t: [10**6, 2*10**6]
re(zeta(1 + I*t)) > @ | 0 | 0.1 | t: [1, 10**4]
1/abs(zeta(1 + I*t)) <= @*log(t) | 42.9 | 1.1 | t: [10, inf)
abs(zeta(-1/2 + I*t)) <= @*abs(1/2 + I*t)/(2*pi) | zeta(3/2) | 2 | t: [10, inf)
abs(Derivative(zeta(1 + I*t), t)/zeta(1 + I*t)) <= @*log(t) | 40 | 0.4 | t: [10, inf)
abs(Derivative(Derivative(zeta(2 + I*t), t), t)) <= @ | 2 | 0.5 | t: [5, inf)
Derivative(abs(zeta(x + I*t)), x) < 0 | 8 | 6 | x: (-5, 0) | t: [@, 1000]
Derivative(digamma(x), x) < 1/x + 1/(2*x**2) + 1/(@*x**3) | 6 | 6.01 | x: (0, inf)
Derivative(factorial(x), x) > 0 | 0.47 | 0.46 | x: (@, 100)
Derivative(im(loggamma(1/4 + I*t/2)), t) > log(pi)/2 | 6.29 | 6.28 | t: [@, inf)
abs(Derivative(besselj(0, x), x)) <= @ | 0.582 | 0.58 | x: real
Derivative(besselj(v, x), v) < 0 | 1/2 | 1.2 | v: (0, 5) | x: (0, @)
abs(besselj(1, z)) <= abs(z)/2*exp(@*abs(im(z))) | 1 | 1/2 | z: complex
re(besselk(I*t, 1)) > 0 | 2.9 | 3 | t: (0, @)
uppergamma(a, x) <= x**(a - 1)*exp(-x) | 1 | 1.01 | a: (-5, @) | x: (0, 100)
z*Derivative(z*hyp2f1(1, 1, 2, -z), z) == z/(@ + z) | 1 | 1.001 | z: complex | abs(z + 1) > 0.1
im(li(-x + 0*I)) > @ | pi | 3.2 | x: (0, inf)
im(atan(I*sqrt(y))) > @/sqrt(y) | 1 | 1.001 | y: (1, inf)
im(lambertw(-x/3 + 0*I)) < @ | pi | 3 | x: (2, inf)
"""


def outcome(line, is_true):
    _, true, false, *_ = line.split(" | ")
    claim, _, _, *rest = line.replace("@", true if is_true else false).split(" | ")
    variables = dict(part.split(": ") for part in rest if ": " in part)
    assumed = [part for part in rest if ": " not in part]
    return check_claim(read_claim(claim, variables, assumed), Effort())


@pytest.mark.parametrize("line", PAIRS.strip().splitlines())
def test_a_bound_is_green_on_most_cases_and_its_slip_is_refuted(line):
    found = outcome(line, is_true=True)
    assert found.verdict.is_green
    assert sum(found.skipped.values()) < found.cases / 2
    assert outcome(line, is_true=False).verdict == "refuted"
