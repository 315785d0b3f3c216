"""SymPy's closed forms prove true claims, and no proposal proves a false one."""

import subprocess
import sys

import pytest

from harness.language.parser import parse_expression
from harness.language.reading import read_claim
from harness.language.tree import Name, substitute
from harness.rigorous.prover.points import Proof
from harness.rigorous.prover.proving import DEFAULT_STEPS, prove
from harness.rigorous.verdict import on_proof
from harness.search.hints import HINTS
from harness.search.hints.samples import FloatSamples

# claim | variables
TRUE = """
Integral(a/(1 + t**3), (t, 0, inf)) == 2*pi*a/(3*sqrt(3)) | a: real
Integral(sqrt(a**2 - t**2), (t, -a, a)) == pi*a**2/2 | a: (0, inf)
Integral(1/sqrt(a - t**2), (t, 0, sqrt(a))) == pi/2 | a: (0, inf)
Integral(a/cosh(t), (t, -inf, inf)) == pi*a | a: real
Integral(a*sqrt(1 + t**2), (t, 0, 1)) == a*(sqrt(2) + log(1 + sqrt(2)))/2 | a: real
Integral(a/(2 + cos(t)), (t, 0, pi/2)) == a*pi/(3*sqrt(3)) | a: real
Sum(1/(k*(k + 1)), (k, 1, n)) < 1 | n: int
Sum(1000/(k*(k + 1)), (k, 1, n)) < 1000 | n: int [1, inf)
Sum(k/2**k, (k, 0, n)) < 2 | n: int [0, inf)
Sum(exp(-a*k), (k, 1, n)) < 1/(exp(a) - 1) | a: (0, inf); n: int [0, inf)
Sum(k/factorial(k + 1), (k, 1, n)) < 1 | n: int [1, inf)
Sum(1/sqrt(k) - 1/sqrt(k + 1), (k, 1, n)) < 1 | n: int [1, inf)
Sum(Sum(j + n, (j, 1, k)), (k, 1, n)) == n*(n + 1)*(2*n + 1)/3 | n: int [1, inf)
Sum(k*x**k, (k, 0, inf)) == x/(1 - x)**2 | x: (0, 1)
Sum(a*(-1)**k*(2*k + 1)/(k*(k + 1)), (k, 1, inf)) == -a | a: (0, inf)
Sum(2**k, (k, -inf, n)) == 2**(n + 1) | n: int
Product(1 - 1/k**2, (k, 2, n)) > 1/2 | n: int
Product(1 - 1/k**2, (k, n, inf)) == 1 - 1/n | n: int [2, inf)
Product(n*k, (k, 1, n)) == n**n*factorial(n) | n: int [1, inf)
"""
# claim | variables | the proposal that would prove it, if it were believed
FALSE = """
Integral(exp(k**2), (k, 0, x)) == x | x: (0, 1) | k
Integral(a/(2 + cos(k)), (k, 0, 2*pi)) == 0 | a: (0, 1) | 2*a*atan(tan(k/2)/sqrt(3))/sqrt(3)
Integral(2/(1 + 3*sin(k)**2), (k, 0, x)) == atan(2*tan(x)) | x: (2, 3) | atan(2*tan(k))
Integral((1 + k**2)/(1 + k**4), (k, -x, x)) == sqrt(2)*atan((x - 1/x)/sqrt(2)) | x: (1, 2) \
| atan((k - 1/k)/sqrt(2))/sqrt(2)
Integral(cos(log(k))/k, (k, 1, x)) == sin(log(x)) + 2 | x: (3, 4) | sin(log(k)) + sign(k - 2)
Integral(cos(log(k))/k, (k, 1, x)) == sin(log(x)) + 2 | x: (3, 4) | sin(log(k)) + floor(k)
Integral(cos(log(k))/k, (k, 1, x)) == sin(log(x)) + 2 | x: (3, 4) | sin(log(k)) + abs(k - 2)/(k - 2)
Integral(cos(log(k))/k, (k, 1, x)) == sin(log(x)) + 2 | x: (3, 4) \
| sin(log(k)) + (2 if k > 2 else 0)
Integral(a/(k**3 - 2), (k, 0, inf)) < 1 | a: (0, 1) | 0
Sum(1/k**2, (k, 1, n)) < 1 | n: int [1, inf) | -1/(k + 1)
Sum(1/(k*(k + 1)), (k, 1, n)) == 0 | n: int [1, inf) | 0
Sum(1/(k*(k + 1)), (k, 1, n)) < 1 - 1e-30 | n: int [1, inf) | -1/(k + 1)
Sum(1/(k*(k + 1)), (k, 1, n)) > 0 | n: int [0, inf) | -1/(k + 1)
Sum(1/(k*(k + 1)), (k, 5, n)) == 1/5 - 1/(n + 1) | n: int [3, inf) | -1/(k + 1)
Sum(k + n, (k, 1, n)) == n*(3*n + 1)/2 | n: int | k*(k + 1)/2 + n*k
Sum(k, (k, m, n)) == (n*(n + 1) - m*(m - 1))/2 | m n: int | k*(k + 1)/2
Sum(1/(k*(k + 1)), (k, -99, n)) == -1/99 - 1/(n + 1) | n: int [1, inf) | -1/(k + 1)
Sum(1/((k + a)*(k + a + 1)), (k, 0, inf)) == 1/a | a: (-3/2, -1/2) | -1/(k + a + 1)
Sum(1/(k*(k + 1)) + 0/(k - 99), (k, 1, n)) < 1 | n: int [1, inf) | -1/(k + 1)
Sum(x**k, (k, 0, n))*(x - 1)**0 != n + 1 | x: (0, 2); n: int [1, inf) | x**(k + 1)/(x - 1)
Sum(k*x**k, (k, 0, inf)) == x/(1 - x)**2 | x: (1, 2) | x**(k + 1)*(k*x - k - 1)/(x - 1)**2
Sum(a*(-1)**k, (k, 0, inf)) <= a | a: (0, 1) | a*(-1)**k/2
Sum(a*(-1)**k, (k, 0, inf)) == a/2 | a: (0, 1) | a*cos(pi*k)/2
Sum(a, (k, 0, inf)) >= 0 | a: (0, 1) | a*k
Sum(a, (k, 0, inf)) >= 0 | a: (0, 1) | a*k*(1 + sin(pi*k))
Sum(1, (k, primes(1, n))) == n | n: int [1, inf) | k
Product(1 + 1/k, (k, 1, n)) == 0 | n: int [1, inf) | 0
Product(1 + 1/k, (k, 1, n)) == n | n: int [1, inf) | k
Product(1 - 1/k**2, (k, 1, n)) > 0 | n: int [1, inf) | (k + 1)/k
Product(1 - 1/k**2, (k, 5, n)) == 4*(n + 1)/(5*n) | n: int [3, inf) | (k + 1)/k
Product(1 + 1/k, (k, n, inf)) > 0 | n: int [1, inf) | k + 1
Product(-1, (k, n, inf))**2 == 1 | n: int [1, inf) | (-1)**k
"""


def read(line):
    claim, variables = map(str.strip, line.split("|")[:2])
    groups = (group.split(":") for group in variables.split(";"))
    domains = {name: domain.strip() for names, domain in groups for name in names.split()}
    return read_claim(claim, domains, [])


def proposing(text):
    tree = parse_expression(text.strip(), ("k", "a", "n", "x", "y"))
    return HINTS._replace(
        antiderivative=lambda *_: (None, None),
        primitives=lambda: lambda question: substitute(tree, {"k": Name(question.variable)}),
    )


@pytest.mark.parametrize("line", TRUE.strip().splitlines())
def test_true_claim_is_proved(line):
    assert on_proof(read(line), HINTS, DEFAULT_STEPS, []).verdict == "proved"


@pytest.mark.parametrize("line", FALSE.strip().splitlines())
@pytest.mark.parametrize("source", ["sympy", "planted"])
def test_false_claim_is_not_proved_even_when_no_sample_shows_it(line, source, monkeypatch):
    monkeypatch.setattr(FloatSamples, "signs", lambda self, p: 0)
    hints = HINTS if source == "sympy" else proposing(line.split("|")[2])
    assert not isinstance(prove(read(line), hints, 40_000), Proof)


@pytest.mark.parametrize(
    ("proposal", "is_accepted"),
    [
        ("-1/(k + 1)", True),
        ("-1/(k + 2)", False),
        ("y - 1/(k + 1)", False),
        ("-k/(k*k + k)", False),
    ],
)
def test_a_true_claim_is_proved_only_by_a_right_proposal(proposal, is_accepted):
    claim = read("Sum(1/(k*(k + 1)), (k, 1, n)) < 1 | n: int [1, inf)")
    assert isinstance(prove(claim, proposing(proposal)), Proof) == is_accepted


@pytest.mark.parametrize(
    ("claim", "is_loaded"),
    [
        ("Sum(k, (k, 1, n)) == n*(n + 1)/2", False),
        ("Integral(t*exp(-t), (t, 0, n)) < 1", False),
        ("Integral(exp(-t**4), (t, 0, n)) < n", False),
        ("Sum(mobius(k), (k, 1, n))**2 <= n", False),
        ("Sum(1/(k*(k + 1)), (k, 1, n)) < 1/2", False),
        ("Sum(1/(k*(k + 1)), (k, 1, n)) < 1", True),
    ],
)
def test_sympy_is_loaded_only_when_nothing_else_settles_a_claim(claim, is_loaded):
    command = ["-X", "importtime", "-m", "harness", "falsify", claim, "--for", "n: int [1, inf)"]
    result = subprocess.run([sys.executable, *command], capture_output=True, text=True)
    assert result.stdout
    assert (" sympy.core" in result.stderr) == is_loaded
