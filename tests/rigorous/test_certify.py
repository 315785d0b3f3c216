import pytest

from harness.language.parser import parse_expression
from harness.language.reading import read_claim
from harness.rigorous.point.certify import Status, certify

BORWEIN = "Integral(Product(sin(t/(2*k + 1))/(t/(2*k + 1)), (k, 0, x)), (t, 0, inf)) == pi/2"
ROOT = "Root(k*tan(k) - 2, (k, 0, pi/2))"


def at(claim, x, domain="real", assume=(), **limits):
    read = read_claim(claim, {"x": domain}, list(assume))
    return certify(read, {"x": parse_expression(x)}, **limits)


@pytest.mark.parametrize(
    ("claim", "x", "status"),
    [
        ("x*exp(1 - x) < 1", "1", Status.VIOLATED),
        ("0**x == 0", "0", Status.VIOLATED),
        ("sqrt(x)/3 + log(x - 3) > 2/3", "4", Status.VIOLATED),
        ("Integral(1/log(t), (t, x, x)) > 0", "3", Status.VIOLATED),
        ("sin(x) > 0", "pi", Status.VIOLATED),
        ("log(x) < 2*log(2)", "4", Status.VIOLATED),
        ("sqrt(x) > 2*sqrt(2)", "8", Status.VIOLATED),
        ("atan(x) + atan(1/x) < pi/2", "1", Status.VIOLATED),
        ("sin(x) == x", "2**-1500", Status.VIOLATED),
        ("factorial(x) <= 1000**x", "3000", Status.VIOLATED),
        ("Sum(1/k, (k, 1, x)) <= 12", "91380", Status.VIOLATED),
        ("Sum(1/k, (k, 1, x)) <= 12", "91379", Status.HOLDS),
        ("Sum(exp(-(k - x)**2/9), (k, -60, 60)) == 3*sqrt(pi)", "0", Status.VIOLATED),
        ("Integral((s*coth(s) - 1)/s, (s, 0, x)) <= x**2/(2*3.001)", "1/100", Status.VIOLATED),
        (BORWEIN, "7", Status.VIOLATED),
        (BORWEIN, "6", Status.AGREES),
        ("x*tan(x) == 2", ROOT, Status.HOLDS),
        ("0.1*x + 0.2*x == 0.3*x", "1", Status.HOLDS),
        ("factorial(x) > 0", "1e18", Status.HOLDS),
        (
            "primepi(x) + isprime(x) + mobius(x) + gcd(x, 14) + binomial(-x, 2) == 39",
            "7",
            Status.HOLDS,
        ),
        ("sin(x)**2 + cos(x)**2 - 1 == 0", "2", Status.AGREES),
        ("tan(x) >= x", "pi/2", Status.UNDEFINED),
        ("1/x > 0", "0", Status.UNDEFINED),
        ("x**(1/3) < 0", "-8", Status.UNDEFINED),
        ("sqrt(x) <= abs(I)", "-1", Status.UNDEFINED),
        ("x**x**x**x > 0", "9", Status.UNDECIDED),
        ("tanh(x) < 1", "1e900", Status.UNDECIDED),
    ],
)
def test_status(claim, x, status):
    assert at(claim, x).status is status


def test_a_complex_variable_takes_principal_branches():
    assert at("sqrt(x) == I", "-1", "complex").status is Status.HOLDS


@pytest.mark.parametrize(
    ("x", "domain", "status"),
    [
        ("pi/2", "[0, pi/2]", Status.VIOLATED),
        ("pi/2", "[0, pi/2)", Status.EXCLUDED),
        ("1/2", "int", Status.EXCLUDED),
        ("1 + I", "real", Status.EXCLUDED),
    ],
)
def test_domains(x, domain, status):
    assert at("x < 0", x, domain).status is status


def test_assumptions_guard_in_order():
    assert at("x > 5", "-1", assume=["x > 0", "log(x) > 1"]).status is Status.EXCLUDED
    unguarded = at("x > 5", "-1", assume=["log(x) > 1", "x > 0"])
    assert unguarded.status is Status.UNDEFINED
    assert unguarded.reason == "log(x) is undefined: it needs x > 0"


def test_a_doubtful_hypothesis_refutes_nothing():
    assert at("x < 0", "1e9", assume=["tanh(x) >= 1"]).status is Status.UNDECIDED


@pytest.mark.parametrize(
    ("claim", "x", "sides"),
    [
        ("sqrt(x) <= 1.41421356237", "2", ("1.4142135623731", "1.41421356237")),
        ("(x - 16)/log(x/16) < (x + 16)/2.001", "15", ("15.4946", "15.4923")),
        ("x + 1 <= x", "10**30", (str(10**30 + 1), str(10**30))),
        ("sin(x) + 10**37*(sin(x)**2 + cos(x)**2 - 1) > 9", "1", ("0.841471", "9")),
        ("x + exp(-200) <= x", "1/3", ("0.333333 + (1.38390e-87)", "0.333333")),
    ],
)
def test_sides_are_decimals_that_differ_and_integers_are_exact(claim, x, sides):
    assert at(claim, x).sides == sides


def test_work_is_bounded():
    found = at("Sum(log(p), (p, primes(2, x))) < x", "10**6", work=1000)
    assert found.status is Status.UNDECIDED


def test_a_nested_integral_whose_inner_tail_cancels():
    tail = "Integral(1 - tanh(w - b)*tanh(-w - b), (b, x, inf))"
    found = at(f"Integral(w**2*{tail}, (w, 1/x, x)) <= 100", "20")
    assert found.status is Status.VIOLATED
    assert float(found.sides[0]) == pytest.approx(622.859 / 4, abs=0.01)
