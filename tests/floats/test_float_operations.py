import math

import numpy as np
import pytest

from harness.floats import FloatEvaluator, exact
from harness.language.parser import parse_condition
from harness.rigorous.sieves.primes import first_primes, primes_up_to


def truth(text, x):
    found = FloatEvaluator({"x": exact(x)}).truth(parse_condition(text, ["x"]))
    return True if found.true else False if found.false else None


@pytest.mark.parametrize(
    ("text", "x", "wanted"),
    [
        ("x*(x + 1)/2 == 500000500000", 10**6, True),
        ("2**x > x**2", 4, False),
        ("x % 2 == 0", -7, False),
        ("x % -3 == -2", 7, True),
        ("floor(sqrt(x)) == 12", 144, True),
        ("binomial(x, 3) == factorial(x)/(6*factorial(x - 3))", 15, True),
        ("binomial(-x, 2) == 6", 3, True),
        ("gcd(x, -12) + isprime(x) + mobius(x) + primepi(x) == 15", 30, True),
        ("isprime(x) == 1", 999_999_937, True),
        ("0**x == 1", 0, True),
        ("x + 1 > x", 2.0**53, None),
        ("x*x > 0", 1e-200, None),
        ("exp(-x) == 0", 1000, None),
        ("1/exp(x) == 0", 1000, None),
        ("floor(x/10*10) == x", 3, None),
        ("primepi(x/3*3) == 4", 7, True),
        ("0.1*x + 0.2*x == 0.3*x", 1, None),
        ("sin(x/3) < 1/2", 1e20, None),
        ("tan(x*pi/2) > 0", 1, None),
        ("x != 0 and 1/x > 0", 0, False),
        ("1/x > 0 and x != 0", 0, None),
        ("x == 0 or 1/x > 0", 0, True),
        ("(1 if x == 0 else 1/x) == 1", 0, True),
        ("x*I < 2", 1, None),
        ("(x + I)*(x - I) == 5", 2, True),
        ("im(log(conj(x + 0*I))) > 3", -1, True),
        ("im(log(exp(I*pi*x))) > 0", 1, None),
    ],
)
def test_only_what_is_certain_is_decided(text, x, wanted):
    assert truth(text, x) is wanted


@pytest.mark.parametrize(
    "text",
    [
        *("(1/x)**0", "1**log(x)", "0*log(x)", "exp(-1/x)", "min(1/x, 0)", "sign(x**-1)"),
        *("sqrt(x - 1)", "(x - 8)**(1/3)", "x % x", "im(1/x)", "x*coth(x) - 1", "binomial(1/x, 0)"),
        *("Sum(1/k, (k, x, 3))", "Derivative(log(x - 1), x)", "Product(k/x, (k, 0, 1))"),
    ],
)
def test_undefined_never_vanishes(evaluate, text):
    assert np.isnan(evaluate(text, [0.0]).value).all()


@pytest.mark.parametrize(
    ("text", "x", "wanted"),
    [
        ("exp(x) - 1", 1e-30, 1e-30),
        ("log(1 + x)", 1e-30, 1e-30),
        ("1 - cos(x)", 1e-30, 5e-61),
        ("(1 if x == 0 else x*coth(x)) - 1", 3e-30, 3e-60),
        ("1 - tanh(x)*tanh(x + 1)", 100, 2 * math.exp(-200) * (1 + math.exp(-2))),
        ("1 - 2**-x", 1e-30, math.log(2) * 1e-30),
        ("(1 + 1/x)**x", 1e30, math.e),
        ("log(1 + exp(x))", 1000, 1000),
        ("1 + x/(exp(x) - 1)", 1e6, 1),
    ],
)
def test_cancelling_shapes_keep_their_accuracy(evaluate, text, x, wanted):
    found = evaluate(text, x)
    assert found.value == pytest.approx(wanted, rel=1e-13, abs=0)
    assert found.error < 1e-12 * wanted


def test_the_sieve_agrees_with_trial_division():
    primes = [n for n in range(2, 12_000) if all(n % d for d in range(2, math.isqrt(n) + 1))]
    assert primes_up_to(11_999).tolist() == primes
    assert first_primes(len(primes)).tolist() == primes
    assert primes_up_to(1).size == 0
