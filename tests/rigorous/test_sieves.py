"""The sieves and the sums built on them, against FLINT's factoring and term by term."""

import numpy as np
import pytest
from flint import arb, ctx, fmpq, fmpz

from harness.floats import Approx, FloatEvaluator, exact
from harness.language.reading import read_claim
from harness.rigorous.point.evaluator import BallEvaluator, apply
from harness.rigorous.sieves.functions import BY_FACTORS, values_in
from harness.rigorous.sieves.primes import SEGMENT, primes_in

STARTS = [1, 2**14 - 100, SEGMENT - 100, 906_150_200, 2**31 - 100, 2**33 + 5]
SUMS = [
    "Sum(mobius(k), (k, 1, x))",
    "Sum(liouville(2*k + 1)/k, (k, 1, x))",
    "Sum(mangoldt(k)/sqrt(k), (k, 1, x))",
    "Sum(mobius(k)*mobius(k + 1)*log(k), (k, 1, x))",
    "Sum(totient(k), (k, 1, x))",
    "Sum((mobius(k) if 0 < k else 0)/k if k != 0 else 0, (k, 0, x))",
    "Sum(log(p)/p if isprime(p) == 1 else 0, (p, 0, x))",
    "Sum(1/p if p < 50000 else 2/p, (p, primes(2, x)))",
    "Count(p % 4 == 1 and isprime(p + 2) == 1, (p, primes(2, x)))",
    "Product(1 - 1/p, (p, primes(2, x)))",
]


def expression(text):
    return read_claim(f"{text} == 0", {"x": "[0, inf)"}, ()).relations[0].left


def in_balls(text, x, bits=64, work=10**8):
    with ctx.workprec(bits):
        return arb(BallEvaluator({"x": fmpq(x)}, work).value(expression(text)))


def in_floats(text, x):
    return FloatEvaluator({"x": x}, work=10**8).value(expression(text))


@pytest.mark.parametrize("start", STARTS)
def test_each_sieve_agrees_with_factoring(start):
    numbers = range(start, start + 200)
    assert primes_in(start, start + 200).tolist() == [n for n in numbers if fmpz(n).is_prime()]
    for function in (*BY_FACTORS, "isprime"):
        rest = [fmpq(1)] * (function == "divisor_sigma")
        expected = [apply(function, fmpq(n), *rest) for n in numbers]
        assert values_in(function, start, start + 200).tolist() == expected


@pytest.mark.parametrize("text", SUMS)
def test_a_sieved_sum_agrees_with_its_terms(text):
    last = 70_001 if "primes" in text else 9001
    # A summand that mentions x has neither a sieve nor a table.
    by_terms = text.replace("(", "(0*x + ", 1)
    expected, found = in_balls(by_terms, last), in_balls(text, last)
    floats = in_floats(text, exact([last]))
    assert found.overlaps(expected)
    assert found.rad() < 1e-7
    assert arb(floats.value.item(), floats.error.item()).overlaps(expected)


@pytest.mark.parametrize(
    ("text", "x", "value"),
    [
        ("primepi(x)", 10**7, 664_579),
        ("primepi(x)", 10**8, 5_761_455),
        ("prime(floor(x))", 2 * 10**6, 32_452_843),
        ("Sum(mobius(k), (k, 1, x))", 10**7, 1037),
        ("Sum(liouville(k), (k, 1, x))", 10**7, -842),
        ("Sum(isprime(p + 2), (p, primes(2, x)))", 10**7, 58_980),
    ],
)
def test_known_counts(text, x, value):
    floats = in_floats(text, exact([x]))
    assert in_balls(text, x) == value
    assert (floats.value.item(), floats.error.item()) == (value, 0)


@pytest.mark.parametrize("text", [*SUMS[:3], "chebyshev_psi(x)", "Sum(mobius(k), (k, x/2, x))"])
def test_a_wide_end_encloses_every_total_within_it(text):
    rng = np.random.default_rng(0)
    for middle in (30, 5000, 2**20 + 10, 1_500_000):
        radius = rng.uniform(0.1, middle**0.5)
        block = in_floats(text, Approx(np.array([middle + 0.3]), np.array([radius])))
        inside = in_floats(text, exact(middle + 0.3 + radius * np.linspace(-1, 1, 501)))
        assert block.trusted.all()
        assert (np.abs(inside.value - block.value) <= block.error).all()
