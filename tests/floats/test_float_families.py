"""The float forms of number theory and of the special functions, over their whole reach."""

import random

import numpy as np
import pytest
import sympy
from flint import acb, arb, ctx, fmpq

from harness.floats.approx import EXACT_INTEGERS, Approx, exact
from harness.floats.factoring import MAX_FACTORED, factorised
from harness.floats.operations import apply
from harness.language.functions import NAMED
from harness.language.types import Type
from harness.rigorous.point import evaluator
from harness.rigorous.point.values import Undecided

RNG = random.Random(0)
SCATTERED = [
    *range(1, 40),
    *range(2**20 - 20, 2**20 + 20),
    *(int(2 ** RNG.uniform(0, 30.99)) for _ in range(300)),
    *(2**30, 3**19, 46337**2, 46327 * 46337, 1031**3, 223092870, 735134400, 2**31 - 1000),
]
SIEVED = [n for n in SCATTERED if n < 2**20 + 20]
LARGE = [RNG.choice([1, -1]) * int(2 ** RNG.uniform(0, 53)) for _ in SCATTERED]
OF_FACTORS = "totient divisor_count mobius liouville primenu primeomega mangoldt isprime nextprime"


def test_a_batch_is_factored_as_sympy_does_it():
    numbers = [*SCATTERED, MAX_FACTORED - 1, MAX_FACTORED]
    found = [{} for _ in numbers]
    for layer in factorised(np.array(numbers)):
        for row, prime, exponent in zip(*layer, strict=True):
            found[row][prime] = exponent
    assert found == list(map(sympy.factorint, numbers))


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        *((name, [SCATTERED]) for name in OF_FACTORS.split()),
        *((name, [SIEVED]) for name in ("prime", "chebyshev_theta", "chebyshev_psi", "harmonic")),
        ("divisor_sigma", [SCATTERED, [RNG.choice([0, 1, 2, 3, 30]) for _ in SCATTERED]]),
        ("lcm", [SCATTERED, LARGE]),
        ("multiplicity", [[RNG.choice([2, 3, 4, 6]) for _ in LARGE], LARGE]),
        ("mod_inverse", [LARGE, [sympy.nextprime(abs(n)) for n in LARGE]]),
        ("fibonacci", [range(-1476, 1477)]),
        ("bernoulli", [range(259)]),
    ],
)
def test_integers_give_exact_integers_and_otherwise_tight_bounds(name, columns):
    found = apply(name, *map(exact, columns)).spread_to((len(columns[0]),))
    assert found.trusted.all()
    assert (found.error <= 1e-12 * found.size).all()
    if NAMED[name].types[Type.REAL] <= Type.INTEGER:
        assert not found.error[found.size < EXACT_INTEGERS].any()
    with ctx.workprec(200):
        for value, error, *args in zip(found.value, found.error, *columns, strict=True):
            assert abs(evaluator.apply(name, *map(fmpq, args)) - arb(value)) <= error, args


def awkward(rng):
    sign, kind = rng.choice([1, 1, 1, -1]), rng.random()
    if kind < 0.2:
        return sign * rng.randint(0, 12) / 2
    if kind < 0.3:
        return rng.choice([*range(-4, 3), -1 / np.e]) + sign * 10 ** rng.uniform(-16, -1)
    return sign * 10 ** rng.uniform(*rng.choice([(-1, 0), (-1, 2), (-20, 12), (-320, 300)]))


ANALYTIC = "asinh acosh atanh arg lambertw digamma harmonic"
REAL_ONLY = "erfinv besselj bessely besseli besselk lowergamma uppergamma hyp2f1"


@pytest.mark.parametrize(
    ("name", "unit"),
    [
        *((name, 0) for name in f"{ANALYTIC} {REAL_ONLY}".split()),
        *((n, 1j) for n in ANALYTIC.split()),
    ],
)
def test_the_error_covers_the_rounding_and_the_errors_of_the_arguments(name, unit):
    rng, shape = random.Random(name), (NAMED[name].arity, 1500)
    values = np.fromiter((awkward(rng) + unit * awkward(rng) for _ in np.ndindex(shape)), complex)
    values = (values if unit else values.real).reshape(shape)
    shares = rng.choices([0, 1e-16, 1e-9, 1e-5, 1e-2], [4, 1, 1, 1, 1], k=values.size)
    errors = np.abs(values) * np.reshape(shares, shape)
    found = apply(name, *map(Approx, values, errors)).spread_to(shape[1:])
    assert found.trusted.mean() > 0.2
    ball = acb if unit else arb
    with ctx.workprec(128):
        for i in np.flatnonzero(found.trusted):
            pairs = zip(values[:, i].tolist(), errors[:, i].tolist(), strict=True)
            args = [ball(x) + rng.choice([1, -1]) * error for x, error in pairs]
            try:
                gap = abs(evaluator.apply(name, *args) - acb(complex(found.value[i])))
            except Undecided:
                continue
            assert not gap > found.error[i], args


@pytest.mark.parametrize("name", REAL_ONLY.split()[1:-1])
def test_a_parameter_beside_a_round_number_loses_no_digits_unnoticed(name):
    centres = np.array([-20, -3, -1.5, -1, -0.5, 0, 0.5, 1, 2, 2.5, 3, 50])[:, None]
    beside = [np.nextafter(centres, side) for side in (-99, 99)]
    orders = np.hstack([*beside, centres + np.array([-1e-7, -1e-13, 0, 1e-13, 1e-7])])
    s, x = (grid.ravel() for grid in np.meshgrid(orders, [1e-8, 0.5, 1, 2, 3, 12, 25, 50, 700]))
    found = apply(name, exact(s), exact(x))
    with ctx.workprec(256):
        for i in np.flatnonzero(found.trusted):
            ball = evaluator.apply(name, arb(s[i]), arb(x[i]))
            assert not abs(ball - arb(found.value[i])) > found.error[i], (s[i], x[i])
