"""Balls around infinite series, infinite products and limits of sequences."""

import random
import re
from contextlib import suppress

import pytest
from flint import acb, ctx, fmpq

from harness.language.elaboration import typed
from harness.language.parser import parse_expression
from harness.rigorous.calculus.combinations import Constants
from harness.rigorous.calculus.growth import Beyond
from harness.rigorous.calculus.sequences import Sequences
from harness.rigorous.calculus.summation import summed
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import NoValue, Undecided, Undefined

SERIES = [
    ("2**k*factorial(k)**2/factorial(2*k + 1)", 0, "pi/2"),
    ("(-1)**(k + 1)/(k**3*binomial(2*k, k))", 1, "2*zeta(3)/5"),
    ("factorial(4*k)*(1103 + 26390*k)/(factorial(k)**4*396**(4*k))", 0, "9801/(sqrt(8)*pi)"),
    ("binomial(2*k, k)**3*(42*k + 5)/2**(12*k + 4)", 0, "1/pi"),
    ("(-k)**(k - 1)/factorial(k)/4**k", 1, "lambertw(1/4)"),
    ("k**(k - 1)/factorial(k)/E**k", 1, "1"),
    ("300**k/factorial(k)", 0, "exp(300)"),
    ("(2 + 3*I)**k/factorial(k)", 0, "exp(2 + 3*I)"),
    ("0**k/factorial(k)", 0, "1"),
    ("1/(-3)**k", 0, "3/4"),
    ("1/gamma(k/2 + 1)", 0, "E*erfc(-1)"),
    ("harmonic(k)/2**k", 1, "2*log(2)"),
    ("harmonic(k)/k**2", 1, "2*zeta(3)"),
    ("harmonic(k)**2/k**2", 1, "17*pi**4/360"),
    ("(-1)**(k + 1)*harmonic(k)/k", 1, "pi**2/12 - log(2)**2/2"),
    ("Sum(1/j**2, (j, 1, k))/k**2", 1, "7*pi**4/360"),
    ("fibonacci(k)/2**k", 0, "2"),
    ("(-1)**(k + 1)/(fibonacci(k)*fibonacci(k + 1))", 1, "(sqrt(5) - 1)/2"),
    ("binomial(2*k, k)/4**k/(2*k + 1)", 0, "pi/2"),
    ("(-1)**k*(4*k + 1)*binomial(2*k, k)**3/64**k", 0, "2/pi"),
    ("binomial(1/2, k)", 0, "sqrt(2)"),
    ("binomial(pi, k)/2**k", 0, "(3/2)**pi"),
    ("binomial(I, k)/2**k", 0, "(3/2)**I"),
    ("binomial(40, k)", 0, "2**40"),
    ("binomial(-3, k)/2**k", 0, "8/27"),
    ("binomial(k + 3, 3)/2**k", 0, "16"),
    ("1/gamma(1/2 - k)/factorial(k)/2**k", 0, "sqrt(2/3/pi)"),
    ("gamma(k + I)/gamma(k + 3)", 0, "gamma(I)/(2 - I)"),
    ("Product(1/3 + j, (j, 0, k - 1))/factorial(k)/2**k", 0, "2**(1/3)"),
    ("Product(1/3 - j, (j, 0, k - 1))/factorial(k)/2**k", 0, "(3/2)**(1/3)"),
    ("Product(j - 5, (j, 0, k - 1))/factorial(k)*3**k", 0, "-32"),
    ("Product((2*j - 1)/(2*j), (j, 1, k))/(2*k + 1)", 0, "pi/2"),
    ("factorial(k)/Product(2*j + 1, (j, 0, k))", 0, "pi/2"),
    ("(zeta(k) - 1)/k", 2, "1 - EulerGamma"),
    ("bernoulli(k)*5**k/factorial(k)", 0, "5/(1 - exp(-5))"),
    ("sin(k)/k", 1, "(pi - 1)/2"),
    ("sin(k/20)/k", 1, "(pi - 1/20)/2"),
    ("cos(5*k)/k", 1, "-log(2*sin(5/2))"),
    ("sin(k)**2/k**2", 1, "(pi - 1)/2"),
    ("sin(sqrt(2)*k)**2/k**2", 1, "sqrt(2)*(pi - sqrt(2))/2"),
    ("sin(k)*cos(k/2)/k", 1, "(pi - 1)/2"),
    ("sin(pi*k)/k", 1, "0"),
    ("cos(2*pi*k)/k**2", 1, "pi**2/6"),
    ("sin(2*pi*k/3)/k", 1, "pi/6"),
    ("(-1)**k*cos(pi*k)/k**2", 1, "pi**2/6"),
    ("(-1)**k*sin(2*k + 1)/(2*k + 1)", 0, "log(tan(pi/4 + 1/2))/2"),
    ("I**k/k", 1, "-log(1 - I)"),
    ("((-3 + 4*I)/5)**k/k", 1, "-log(1 - (-3 + 4*I)/5)"),
    ("exp(2*I)**k/k", 1, "-log(1 - exp(2*I))"),
    ("(-1)**k*log(k)/k", 1, "EulerGamma*log(2) - log(2)**2/2"),
    ("(-1)**(k + 1)/sqrt(k)", 1, "(1 - sqrt(2))*zeta(1/2)"),
    ("(-1)**(k + 1)/k**(1/2 + 3*I)", 1, "(1 - 2**(1/2 - 3*I))*zeta(1/2 + 3*I)"),
    ("k**(-2 - I)", 1, "zeta(2 + I)"),
    ("(-1)**k/(k + (-1)**k)", 2, "log(2) - 1"),
    ("(-1)**k/(k - 601/2)", 301, "-pi/2"),
    ("1/k - log(1 + 1/k)", 1, "EulerGamma"),
    ("abs(I**k/k**2 if k != 0 else 0)", 0, "pi**2/6"),
    ("abs(-(-1)**k/k**2)", 1, "pi**2/6"),
]
PRODUCTS = [
    ("1 + (-1)**(k + 1)/(2*k - 1)", 1, "sqrt(2)"),
    ("(1 + 1/k)**(1/3)/(1 + 1/(3*k))", 1, "gamma(4/3)"),
    ("(1 + I/k)*exp(-I/k)", 1, "exp(-EulerGamma*I)/gamma(1 + I)"),
    ("1 + 1/Product(4, (j, 1, k))", 0, "2*Product(1 + 4**-j, (j, 1, inf))"),
    ("1 - 9/k**2", 1, "0"),
]
LIMITS = [
    ("factorial(n)/(sqrt(2*pi*n)*(n/E)**n)", "1"),
    ("factorial(n)*exp(n)/n**(n + 1/2)", "sqrt(2*pi)"),
    ("n/factorial(n)**(1/n)", "E"),
    ("n*(loggamma(n + 1) - (n + 1/2)*log(n) + n - log(2*pi)/2)", "1/12"),
    ("binomial(2*n, n)*sqrt(n)/4**n", "1/sqrt(pi)"),
    ("binomial(3*n, n)**(1/n)", "27/4"),
    ("2**(4*n)*factorial(n)**4/(factorial(2*n)**2*(2*n + 1))", "pi/2"),
    ("gamma(n + pi)/(gamma(n)*n**pi)", "1"),
    ("factorial(n)*n**I/gamma(n + 1 + I)", "1"),
    ("factorial(n)/n**n", "0"),
    ("fibonacci(n + 1)/fibonacci(n)", "(1 + sqrt(5))/2"),
    ("n*(harmonic(n) - log(n) - EulerGamma)", "1/2"),
    ("Sum(1/k, (k, 1, n)) - log(n)", "EulerGamma"),
    ("Sum(1/sqrt(k), (k, 1, n)) - 2*sqrt(n)", "zeta(1/2)"),
    ("Sum((-1)**k/(2*k + 1), (k, 0, n))", "pi/4"),
    ("Sum(1/factorial(k), (k, 0, n))", "E"),
    ("Sum(1/k, (k, n + 1, 3*n))", "log(3)"),
    ("n*Sum(1/k**2, (k, n, inf))", "1"),
    ("Sum(k**4, (k, 1, n))/n**5", "1/5"),
    ("Sum(sqrt(k/n)/n, (k, 1, n))", "2/3"),
    ("Sum(1/(n + k), (k, 1, n))", "log(2)"),
    ("Sum(n/(n**2 + k**2), (k, -n, n))", "pi/2"),
    ("Sum(sin(pi*k/n), (k, 1, n))/n", "2/pi"),
    ("Product(1 + k/n, (k, 1, n))**(1/n)", "4/E"),
    ("Product(4*k**2/(4*k**2 - 1), (k, 1, n))", "pi/2"),
    ("sqrt(n)*Product((2*k - 1)/(2*k), (k, 1, n))", "1/sqrt(pi)"),
    ("factorial(n)*n**pi/Product(pi + k, (k, 0, n))", "gamma(pi)"),
    ("Sum(k, (k, 1, n))/n - n/2", "1/2"),
    ("n**(1/3)/Product(1 + 1/(3*k), (k, 1, n))", "gamma(4/3)"),
    ("n*(E - (1 + 1/n)**n)", "E/2"),
    ("n*((1 + 3/n)**n - exp(3))", "-9*exp(3)/2"),
    ("n*((1 - 1/n)**n - 1/E)", "-1/(2*E)"),
    ("n*(sin(1 + 1/n) - sin(1))", "cos(1)"),
    ("sqrt(2*n**2 + n) - sqrt(2)*n", "1/sqrt(8)"),
    ("factorial(n + 1)**(1/(n + 1)) - factorial(n)**(1/n)", "1/E"),
    ("(n + (-1)**n)/(2*n - (-1)**n)", "1/2"),
    ("(3**n + (-2)**n)**(1/n)", "3"),
    ("(1 + (-1)**n/n**2)**n", "1"),
    ("Sum(n/(n + k), (k, -1, 3))", "5"),
    ("Product(n + k, (k, 1, 3))/n**2 - n", "6"),
    ("fibonacci(n + 1)/fibonacci(n) if fibonacci(n) != 0 else 0", "(1 + sqrt(5))/2"),
]
WITHOUT_VALUE = [
    "Sum(binomial(2*k, k)/4**k, (k, 0, inf))",
    "Sum(binomial(2*k, k)**2/16**k, (k, 0, inf))",
    "Sum((-1)**k*factorial(k)/10**k, (k, 0, inf))",
    "Sum((-1)**k, (k, 0, inf))",
    "Sum((-1)**k*k/(k + 1), (k, 0, inf))",
    "Sum(sin(k)**2/k, (k, 1, inf))",
    "Sum(cos(2*pi*k)/k, (k, 1, inf))",
    "Sum((-1)**k*cos(pi*k)/k, (k, 1, inf))",
    "Sum((-1)**k/(sqrt(k) + (-1)**k), (k, 2, inf))",
    "Sum((-1)**k/k + 1e-30/k, (k, 1, inf))",
    "Sum((-1)**k/(k - 5000), (k, 1, inf))",
    "Sum((-1)**k/(k - 500), (k, 1, inf))",
    "Sum(1/(factorial(k)*(k - 500)), (k, 1, inf))",
    "Sum(gamma(500 - k)/factorial(k)**2, (k, 1, inf))",
    "Sum((-1)**k/(k - 10**6), (k, 1, inf))",
    "Sum(1/(factorial(k)*(k - 10**6)), (k, 1, inf))",
    "Sum(sqrt(10**5 - k)/2**k, (k, 1, inf))",
    "Sum(abs(I**k/k), (k, 1, inf))",
    "Limit(n*(exp(1 + 1e-9) - (1 + 1/n)**n), (n, inf))",
    "Limit(Sum(1/k, (k, 1, n)), (n, inf))",
    "Limit(factorial(n)/10**n, (n, inf))",
]
# None of these has a value either.
NOT_KNOWN = [
    "Sum(sin(k), (k, 1, inf))",
    "Sum(k**(-1 + I), (k, 1, inf))",
    "Sum(cos(log(k))/k, (k, 1, inf))",
    "Sum(cos(8*atan(1)*k)/k, (k, 1, inf))",
    "Sum((-1 - 1e-60)**k/k, (k, 1, inf))",
    "Sum((-1)**k/(2*k - 10**6), (k, 1, inf))",
    "Sum(1/(factorial(k)*(2*k - 10**6)), (k, 1, inf))",
    "Product(1 + (-1)**k/sqrt(k), (k, 2, inf))",
    "Limit((-1)**n, (n, inf))",
    "Limit(sin(pi*n), (n, inf))",
    "Limit(im((I*I)**n), (n, inf))",
    "Limit(Sum((-1)**k, (k, 0, n)), (n, inf))",
    "Limit(Sum(1, (k, 1, floor(n))) - n, (n, inf))",
    "Limit(Sum(1/(2*k - n), (k, 1, n)), (n, inf))",
    "Limit(gamma(-n), (n, inf))",
    "Limit(cos(2*pi*x) + (-0)**x, (x, inf))",
    "Limit((-1)**x/x if x == floor(x) else 1, (x, inf))",
]


def value(text, bits=64):
    with ctx.workprec(bits):
        return acb(BallEvaluator({}, exact={}).value(typed(parse_expression(text), {})))


@pytest.mark.parametrize(
    ("text", "closed_form"),
    [(f"Sum({term}, (k, {first}, inf))", total) for term, first, total in SERIES]
    + [(f"Product({term}, (k, {first}, inf))", total) for term, first, total in PRODUCTS]
    + [(f"Limit({term}, (n, inf))", total) for term, total in LIMITS],
)
@pytest.mark.parametrize(("bits", "accuracy"), [(64, 1e-7), (128, 1e-16)])
def test_a_tight_ball_holds_the_closed_form(text, closed_form, bits, accuracy):
    found, wanted = value(text, bits), value(closed_form, 256)
    assert found.overlaps(wanted)
    assert found.rad() <= accuracy * (1 + abs(wanted))


@pytest.mark.parametrize("text", WITHOUT_VALUE)
def test_what_diverges_or_meets_a_pole_is_undefined(text):
    with pytest.raises(Undefined):
        value(text)


@pytest.mark.parametrize("text", NOT_KNOWN)
def test_what_only_seems_to_converge_gets_no_value(text):
    with pytest.raises(Undecided):
        value(text)


def test_a_vast_exponent_returns_at_high_precision():
    assert abs(value("Sum(k**-1e400, (k, 1, inf))", 2048) - 1) < 1e-100


FACTORS = """k; k + a; 1/k; k**a; k**-2; log(k); 1/log(k); sqrt(k + a); (-1)**k; a**k; k**k
cos(a*k + 1); cos(pi*k/3); exp(I*a*k); (a + I)**k; k**(a*I); factorial(k); gamma(k + a)
gamma(a - k); sin(a*k)
gamma(k/2 + a*I); binomial(2*k, k)/4**k; binomial(a, k); gamma(k + a)/factorial(k); harmonic(k)
digamma(k + a*I); loggamma(2*k + a); fibonacci(k); bernoulli(2*k); zeta(k); k + (-1)**k
Sum(1/(j + a), (j, 1, k)); Sum(j**a, (j, k, 2*k)); Sum((-1)**j/j, (j, 1, k/2))
Sum(log(j)/j**2, (j, 1, k)); Product(j + a, (j, 1, k)); Product(a - j, (j, 0, k))
Product(1 + a*I/j, (j, 1, k)); Sum(1/(k + a*j), (j, -2, k)); Product(1 + a/2**j, (j, 1, k))"""


def random_term(rng):
    def factor():
        text = rng.choice(FACTORS.replace("\n", "; ").split("; "))
        a = rng.choice(["1/3", "-1/2", "2", "-7/3", "sqrt(2)", "-pi/4", "21/2"])
        return f"({re.sub(r'(?<![a-z])a(?![a-z])', f'({a})', text)})"

    return factor() + "".join(rng.choice("**/+") + factor() for _ in range(rng.randrange(3)))


def values_at(terms, k, work):
    point = Beyond(fmpq(k), 1, work)
    angles = (acb(0, term.wave * k + term.twist * point.log_start) for term in terms)
    parts = zip(terms, angles, strict=True)
    return sum((t.size * point.at_start(t.scale) * angle.exp() for t, angle in parts), acb(0))


@pytest.mark.parametrize("seed", range(2))
def test_short_expansions_hold_the_terms_and_their_partial_sums(seed):
    rng, compared = random.Random(seed), 0
    for _ in range(20):
        text = random_term(rng)
        body = typed(parse_expression(f"Sum({text}, (k, 1, inf))"), {}).body
        with ctx.workprec(128), suppress(NoValue):
            evaluator = BallEvaluator({})
            beyond = Beyond(fmpq(24), rng.randrange(1, 8), evaluator.work, at_integers=True)
            terms = Sequences("k", beyond, Constants(evaluator)).terms(body)
            true = {k: acb(evaluator.bind("k", fmpq(k)).value(body)) for k in range(24, 70)}
            for k in (24, 25, 69):
                assert values_at(terms, k, evaluator.work).overlaps(true[k]), text
            compared += 1
            tail = summed(terms, beyond, is_whole=False)
            for stop in (24, 25, 70):
                found = tail.constant() + values_at(tail.moving(), stop, evaluator.work)
                assert found.overlaps(sum((true[k] for k in range(24, stop)), acb(0))), text
    assert compared >= 8
