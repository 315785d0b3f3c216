"""Each method proves a true claim, and refuses false ones that differ from it only a little."""

import pytest

from harness.language.reading import read_claim
from harness.language.tree import number
from harness.rigorous.prover.points import Counterexample, Proof, exhaust
from harness.rigorous.prover.proving import DEFAULT_STEPS, prove
from harness.rigorous.verdict import on_proof
from harness.search.hints import HINTS
from harness.search.hints.samples import FloatSamples

# claim | variables | assumptions
TRUE = """
(x**3 - y**3)/(x - y) == x**2 + x*y + y**2 | x y: real | x != y
2*s*coth(s) == 2*abs(s) + 4*abs(s)/(exp(2*abs(s)) - 1) | s: real | s != 0
tan(x/2) == sin(x)/(1 + cos(x)) | x: (-pi, pi)
gamma(x)*gamma(x + 1/2) == 2**(1 - 2*x)*sqrt(pi)*gamma(2*x) | x: (0, inf)
gamma(x)*gamma(1 - x) == pi/sin(pi*x) | x: (0, 1)
(x if x > 1 else 1) == max(x, 1) | x: real
floor(x) + floor(x + 1/2) == floor(2*x) | x: real
(n**3 - n) % 6 == 0 | n: int
x**4 - y**4 == x**2 - y**2 | x y: real | x**2 + y**2 == 1
abs(z*w) == abs(z)*abs(w) | z w: complex
exp(I*x)*exp(-I*x) == 1 | x: real
atan(x) + atan(1/x) == pi/2 | x: (0, inf)
Derivative(x**x, x) == x**x*(1 + log(x)) | x: (0, inf)
Derivative(Integral(t**(3/2), (t, 0, x)), x) == x**(3/2) | x: (0, 1]
Derivative(Derivative(log(x), x), x) == -1/x**2 | x: (0, inf)
Limit((1 - cos(a*x))/x**2, (x, 0)) == a**2/2 | a: (0, inf)
Limit((1 + a/n)**n, (n, inf)) == exp(a) | a: real
a**2*Integral(-t**(a - 1)*log(t), (t, 0, 1)) == 1 | a: (0, 1]
Integral(t**2*exp(-(t - m)**2/2), (t, -inf, inf)) == sqrt(2*pi)*(m**2 + 1) | m: real
Integral(1/(cosh(t - u)*cosh(t)), (t, -inf, inf)) == 2*u/sinh(u) | u: real | u != 0
Integral(sign(x - t)*sign(y - t), (t, -1, 1)) == 2 - 2*abs(x - y) | x y: [-1, 1]
Integral(t**n*exp(-t), (t, 0, inf)) == factorial(n) | n: int [0, inf)
Integral(2*s**a/(exp(2*s) - 1), (s, 0, S)) <= S**a/a | a: (0, inf); S: [0, inf)
Integral(exp(-x*t**2)/(1 + t**4), (t, 0, 1)) <= 1 | x: [0, inf)
Root(k*tan(k) - a, (k, 0, pi/2))**2 <= a | a: (0, inf)
Sum(k**3, (k, 1, n)) == (n*(n + 1)/2)**2 | n: int [1, inf)
Sum(1/k**2, (k, 1, n)) <= 2 - 1/n | n: int [1, inf)
Product(1 + 1/k, (k, 1, n)) == n + 1 | n: int [1, inf)
Sum(r**k, (k, 0, inf)) == 1/(1 - r) | r: (0, 1)
2**n >= n**2 | n: int [4, inf)
isprime(n**2 + n + 41) == 1 | n: int [0, 39]
abs(sin(n*x)) <= n | n: int [1, 4]; x: real
a**2 + b**2 + c**2 >= a*b + b*c + c*a | a b c: real
a**3 + b**3 + c**3 >= 3*a*b*c | a b c: [0, inf)
x**4 - 4*x + 3.0001 > 0 | x: real
x**4 + y**4 - 4*x*y + 2.01 > 0 | x y: real
(a + b + c)*(1/a + 1/b + 1/c) >= 9 | a b c: (0, inf)
cos(sin(x)) > sin(cos(x)) | x: real
sqrt(a + b) <= sqrt(a) + sqrt(b) | a b: [0, inf)
sin(x) >= 2*x/pi | x: [0, pi/2]
(1 + 1/x)**x < E | x: (0, inf)
x*exp(1 - x) <= 1 | x: (0, inf)
sign(x) == 0 | x: real | exp(x) <= 1 + x
sin(x)/x >= -0.2173 | x: [1, 20]
x*y + sin(3*x) + cos(2*y) >= -2.6 | x y: [-1, 1]
x**x >= 0.692 | x: (0, inf)
"""
FALSE = """
(x**3 - y**3)/(x - y) == x**2 + x*y + y**2 | x y: real
((1009*x)**2 - 317**2)/(1009*x - 317) == 1009*x + 317 | x: [0, 1]
log(x*y) == log(x) + log(y) | x y: real | x*y > 0
sqrt(x**2) == x | x: [-1e-30, 1]
0**x == 0 | x: [0, 1]
x**0*0 == 0*log(x) | x: [0, 1]
(x**2)**(n/2) == x**n | x: [-2, -1]; n: int [1, 4]
tan(x) >= x | x: [0, pi/2]
gamma(x + 1) == x*gamma(x) | x: [0, 1]
(1/x if x >= 0 else 0) >= 0 | x: real
floor(x) + floor(x + 0.49) == floor(2*x) | x: real
(n**3 - n) % 12 == 0 | n: int
sqrt(z**2) == z | z: complex
re(z + I/x) == re(z) | z: complex; x: real
abs(z)**2 == z**2 | z: complex
atan(x) + atan(1/x) == pi/2 | x: [-1e-12, 10] | x != 0
asin(sin(x)) == x | x: [0, 1.571]
Derivative(abs(x), x) == sign(x) | x: real
Derivative(x**(3/2), x) == 3/2*sqrt(x) | x: [0, 1]
Derivative(x + 0*sqrt(x), x) == 1 | x: [0, 1]
Derivative(Integral(sign(t), (t, -1, x)), x) == sign(x) | x: [-1/2, 1]
Derivative(Integral(t**(3/2), (t, 0, x)), x) == x**(3/2) | x: [0, 1]
Derivative(Integral(1 + 0*sqrt(t), (t, 0, x)), x) == 1 | x: [0, 1]
Derivative(x if x**(3/2) >= -1 else 0, x) == 1 | x: [0, 1]
Limit(a*abs(x)/x, (x, 0)) == a | a: (0, 1)
Limit(a*sin(x), (x, inf)) == 0 | a: (0, 1)
Limit(x**-a, (x, inf)) == 0 | a: [0, 1]
Limit(Integral(a/t, (t, 1/x, 2/x)), (x, inf)) == 0 | a: (0, 1)
Integral(1/t, (t, x, 2*x)) == 0 | x: (0, 1)
Integral(1/(t - u)**2, (t, -1, 1)) == 2/(u**2 - 1) | u: (-1, 1)
Integral(a/t, (t, -1, 1)) == 0 | a: (0, 1)
Integral(a*t, (t, -inf, inf)) == 0 | a: (0, 1)
a*Integral(t**(a - 1), (t, 0, 1)) == 1 | a: [0, 1]
Integral(t**-a, (t, 1, inf)) > 0 | a: [1, 2]
Integral(1/(t*log(t)**a), (t, 2, inf)) > 0 | a: [1, 2]
Integral(a/(1 - t + floor(t)), (t, 0, 2)) >= 0 | a: (0, 1)
Integral(cos(a*t), (t, 0, inf)) <= 1 | a: (1, 2)
Integral(exp(t**2), (t, 0, x)) >= 0 | x: [-1e-9, 1]
Integral(exp(t**2), (t, 0, x)) > 0 | x: [0, 1]
Integral(1/cos(t)**2, (t, 0, x)) == tan(x) | x: (2, 3)
Integral(2*s**a/(exp(2*s) - 1), (s, 0, S)) <= 0.9999*S**a/a | a: (0, inf); S: [0, inf)
Root(t**2 - a, (t, -2, 2)) < 2 | a: (0, 1)
Root(t - a, (t, 0, 1)) < 1 | a: (0, 1]
Sum(k, (k, 1, n)) == n*(n + 1)/2 | n: int [-2, inf)
Sum(k, (k, 1, n)) == n*(n + 1)/2 + 1e-30 | n: int [1, inf)
Sum(1/(k - 50), (k, 1, n)) <= n | n: int [1, inf)
Sum(k, (k, 1, n)) > 0 | n: int [0, inf)
Sum(r**k, (k, 0, inf)) == 1/(1 - r) | r: (1, 2)
Sum(a/k, (k, 1, inf)) > 0 | a: (0, 1)
2**n >= n**2 | n: int [2, inf)
abs(sin(n*x)) < n | n: int [1, 4]; x: real
a**2 + b**2 + c**2 > a*b + b*c + c*a | a b c: real
a**3 + b**3 + c**3 >= 3*a*b*c | a b c: [-1e-9, inf)
x**4 - 4*x + 3 > 0 | x: real
x**4 + y**4 - 4*x*y + 2 > 0 | x y: real
x**4 + y**4 - 4*x*y + 1.9999999 >= 0 | x y: real
(a + b + c)*(1/a + 1/b + 1/c) > 9 | a b c: (0, inf)
cos(x) + sin(x/2) >= -1.5 | x: real
x**4 - 4*x + 2.99999999 >= 0 | x: real
sin(x) >= 2*x/pi | x: [0, 1.5708]
sin(x) > 2*x/pi | x: (0, pi/2]
sin(x) <= x - x**3/6 + x**5/121 | x: [0, 1]
x*exp(1 - x) < 1 | x: (0, 1]
x - floor(x) <= 1/2 | x: [0, 3]
sin(x)/x >= -0.21723 | x: [1, 20]
x*y + sin(3*x) + cos(2*y) >= -1.9 | x y: [-1, 1]
x + y >= 1.01 | x y: [0, 1] | x**2 + y**2 >= 1
log(log(x)) <= 6 + log(x)**(1/100) | x: [3, inf)
"""
VACUOUS = """
x > 1 | x: [1/4, 3/4] | x**2 > x
x < 0 | x: real | tanh(x) >= 1
n == 1 | n: int [0, 9] | n**2 == 2
n > 0 | n: int [1, inf) | 2*n == 3
"""


def read(line):
    claim, variables, assume = (*map(str.strip, line.split("|")), "")[:3]
    groups = (group.split(":") for group in variables.split(";"))
    domains = {name: domain.strip() for names, domain in groups for name in names.split()}
    return read_claim(claim, domains, [assume] if assume else [])


def attempt(line, steps=DEFAULT_STEPS):
    return prove(read(line), HINTS, steps)


@pytest.mark.parametrize("line", TRUE.strip().splitlines())
def test_true_claim_is_proved(line):
    assert (
        on_proof(read(line), HINTS, DEFAULT_STEPS, [{"x": number(0), "y": number(1)}]).verdict
        == "proved"
    )


@pytest.mark.parametrize("line", FALSE.strip().splitlines())
def test_false_claim_is_not_proved_even_when_no_sample_shows_it(line, monkeypatch):
    monkeypatch.setattr(FloatSamples, "signs", lambda self, p: 0)
    assert not isinstance(attempt(line, 40_000), Proof)


@pytest.mark.parametrize("line", VACUOUS.strip().splitlines())
def test_hypotheses_that_nothing_meets_prove_nothing(line):
    assert on_proof(read(line), HINTS, DEFAULT_STEPS, [{"x": number(20), "n": number(1)}]) is None


def test_exhaustion_counts_the_points_that_meet_the_hypotheses():
    assert exhaust(
        read("gcd(k, n) == 1 | n: int [7, 7]; k: int [0, n] | k % n != 0"), DEFAULT_STEPS
    ) == Proof("exhaustion", 6)


def test_exhaustion_proposes_the_point_that_fails():
    assert exhaust(
        read("isprime(n**2 + n + 41) == 1 | n: int [0, 50]"), DEFAULT_STEPS
    ) == Counterexample({"n": number(40)})


@pytest.mark.parametrize(
    ("line", "method"),
    [
        ("(x + 1)**2 == x**2 + 2*x + 1 | x: real", "algebra"),
        ("sin(x) <= x | x: [0, inf)", "monotonicity"),
        ("Sum(k, (k, 1, n)) == n*(n + 1)/2 | n: int [0, inf)", "induction"),
        ("cos(x) + cos(3*x) >= -1.9 | x: [0, 2]", "branch and bound"),
    ],
)
def test_the_method_is_named(line, method):
    assert attempt(line).method == method


@pytest.mark.parametrize(
    "line",
    [
        "exp(1e400*x) >= x + 2 | x: real",
        "(x + 1e5000)**200 >= 1 | x: real",
        "(x + y)**1000000 >= x | x y: real",
        "x**(10**30)*y**2 + 1 >= 2*x*y | x y: real",
        "2**(10**9*x + 10**9) >= 3 | x: real",
        "n**2 > n | n: int [0, 10**30]",
        "x > 1e400 | x: [1e400, inf)",
    ],
)
def test_a_false_claim_with_huge_numbers_is_given_up(line):
    assert attempt(line) is None
