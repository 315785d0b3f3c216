"""Claims about the functions of number theory and the special functions, from end to end."""

import time
from contextlib import suppress

import pytest
from flint import ctx, fmpq

from harness.language.elaboration import typed
from harness.language.parser import parse_expression
from harness.language.reading import read_claim
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import Undecided
from harness.search.inline.stages import check_claim
from harness.search.outcome import Effort

ROBIN = "divisor_sigma(n) < exp(EulerGamma)*n*log(log(n))"
NATURAL, POSITIVE, PLANE = {"n": "int [1, inf)"}, {"x": "(0, inf)"}, {"z": "complex"}
UNIT = {"x": "(0, 1)"}


def verdict(claim, variables):
    return check_claim(read_claim(claim, variables), Effort()).verdict


def value(text):
    return BallEvaluator({}).value(typed(parse_expression(text), {}))


@pytest.mark.parametrize(
    ("claim", "variables"),
    [
        (ROBIN, {"n": "int [5041, inf)"}),
        ("prime(n) > n*log(n)", NATURAL),
        ("n < nextprime(n) <= 2*n", NATURAL),
        ("2**primenu(n) <= divisor_count(n) <= 2**primeomega(n)", NATURAL),
        ("Sum(mangoldt(k), (k, 1, n)) == chebyshev_psi(n)", NATURAL),
        ("chebyshev_theta(x) < 1.000081*x", POSITIVE),
        ("lcm(n, n + 1, 2) == n*(n + 1)", NATURAL),
        ("mod_inverse(2, 2*n + 1) == n + 1", NATURAL),
        ("multiplicity(2, harmonic(n)) <= 0", {"n": "int [1, 200]"}),
        ("fibonacci(n + 1)*fibonacci(n - 1) - fibonacci(n)**2 == (-1)**n", {"n": "int"}),
        ("0 < harmonic(n) - log(n) - EulerGamma < 1/(2*n)", NATURAL),
        ("Sum(totient(k)/k**4, (k, 1, inf)) < 2", {}),
        ("log(x) - 1/x < digamma(x) < log(x)", POSITIVE),
        ("lambertw(x)*exp(lambertw(x)) == x", POSITIVE),
        ("erf(erfinv(x)) == x", UNIT),
        ("tanh(atanh(z/(1 + abs(z)))) == z/(1 + abs(z))", PLANE),
        ("besselj(0, x)**2 + besselj(1, x)**2 <= 1", POSITIVE),
        ("besselj(1, z) == -I*besseli(1, I*z)", PLANE),
        ("besselk(0, x) < besselk(1, x)", POSITIVE),
        ("Integral(exp(-t)*besselj(0, t), (t, 0, inf)) == 1/sqrt(2)", {}),
        ("lowergamma(x, 2) + uppergamma(x, 2) == gamma(x)", POSITIVE),
        ("x*hyp2f1(1, 1, 2, -x) == log(1 + x)", POSITIVE),
    ],
)
def test_a_true_claim_is_green(claim, variables):
    assert verdict(claim, variables).is_green


@pytest.mark.parametrize(
    ("claim", "variables"),
    [
        (ROBIN, {"n": "int [3, inf)"}),
        ("totient(n) > n/5", NATURAL),
        ("prime(n) == n", NATURAL),
        ("sqrt(prime(n)) <= sqrt(n) + 5", NATURAL),
        ("chebyshev_psi(x) < 1.03*x", POSITIVE),
        ("bernoulli(1) == -1/2", {}),
        ("EulerGamma == pi", {}),
        ("acosh(cosh(x)) == x", {"x": "real"}),
        ("arg(z*z + 5*I + 1/7) > -3", PLANE),
        ("besselj(0, x) > -0.4", POSITIVE),
        ("hyp2f1(1, 1, 2, x) < 3", UNIT),
    ],
)
def test_a_false_claim_is_refuted(claim, variables):
    assert verdict(claim, variables) == "refuted"


@pytest.mark.parametrize(
    "claim",
    [
        "hyp2f1(1, 1, 2, 1/2) == hyp2f1(1, 1, 2, 1/2 + 1e-2000)",
        "Limit(besselj(0, t), (t, 1)) == besselj(0, 0)",
        "Derivative(besselj(0, x), x) == 0",
        "Integral(uppergamma(1, t), (t, 0, 1)) == uppergamma(1, 0)",
    ],
)
def test_no_argument_is_overlooked(claim):
    assert verdict(claim, {"x": "[1, 2]"} if "(0, x)" in claim else {}) != "proved"


@pytest.mark.parametrize(
    "call",
    ["totient(0)", "mod_inverse(2, 4)", "multiplicity(2, 0)", "arg(0)", "hyp2f1(1, 1, -2, 0)"],
)
def test_a_call_outside_the_domain_is_ill_posed(call):
    assert verdict(f"{call} < 5", {}) == "ill-posed"


@pytest.mark.parametrize(
    "call",
    [
        *(f"{name}(10**{k})" for name in ("fibonacci", "bernoulli", "harmonic") for k in (9, 900)),
        *(f"{name}(10**15)" for name in ("prime", "chebyshev_theta", "chebyshev_psi")),
        *("totient(10**900 + 7)", "nextprime(10**900)", "divisor_sigma(6, 10**900)"),
        *("besselj(1, 1e300)", "bessely(1e300, 1e300)", "lowergamma(1e6, 1e6)"),
        *("besselk(1, 2 + (1e1230*pi - 1e1230*pi))", "hyp2f1(1e9, -1e9, 1/2, 1/3)"),
    ],
)
def test_a_huge_argument_takes_no_time(call):
    start = time.process_time()
    with ctx.workprec(4096), suppress(Undecided):
        value(call)
    assert time.process_time() - start < 2


def test_a_large_number_with_small_factors_has_exact_values():
    assert value("primenu(factorial(200))") == fmpq(46)
    assert value("totient(10**100)") == fmpq(4 * 10**99)


def test_a_member_that_is_a_value_of_a_function_is_shown_plainly():
    claim = read_claim("2 not in {f(1)}", {"f": "int [0, 1] -> int [0, 2]"}, ())
    outcome = check_claim(claim, Effort())
    assert (outcome.verdict, value(outcome.witness["member"])) == ("refuted", 2)
