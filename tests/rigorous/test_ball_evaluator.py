import mpmath
import pytest
from flint import acb, arb, ctx, fmpq

from harness.language.elaboration import typed
from harness.language.parser import parse_expression
from harness.rigorous.calculus.taylor import taylor
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import Undecided, Undefined, as_ball, hull

VALUES = [
    ("Integral(sqrt(t), (t, 1, 4))", "14/3"),
    ("Integral(abs(t - 0.3), (t, -1, 1))", "1.09"),
    ("Integral(sign(0.3 - t)*sign(0.3001 - t), (t, -2, 2))", "3.9998"),
    ("Integral(floor(t), (t, 0, 3.3))", "3.9"),
    ("Integral(t**2 if t < 1/3 else 1, (t, 0, 1))", "1/81 + 2/3"),
    ("Integral(abs(sin(t)), (t, 0, 4))", "3 + cos(4)"),
    ("Integral(sin(t), (t, pi, 0))", "-2"),
    ("Integral(t**-0.999, (t, 0, 1))", "1000"),
    ("Integral(-t**-0.999*log(t), (t, 0, 1))", "10**6"),
    ("Integral(t**(sqrt(2) - 2), (t, 0, 1))", "1/(sqrt(2) - 1)"),
    ("Integral(1/sqrt(1 - t**2), (t, -1, 1))", "pi"),
    ("Integral(log(cos(t)), (t, 0, pi/2))", "-pi*log(2)/2"),
    ("Integral(1/sqrt(abs(t - 1/3)), (t, 0, 1))", "2*sqrt(1/3) + 2*sqrt(2/3)"),
    ("Integral(1/log(t), (t, 2, 10**6))", "li(10**6) - li(2)"),
    ("Integral(2*s**0.01/(exp(2*s) - 1), (s, 0, inf))", "2**-0.01*gamma(1.01)*zeta(1.01)"),
    ("Integral(exp(-(t - 300)**2), (t, -inf, inf))", "sqrt(pi)"),
    ("Integral(1/cosh(t - 300)**2, (t, -inf, inf))", "2"),
    ("Integral(1 - tanh(100 - b)*tanh(99 - b), (b, -inf, inf))", "2*coth(1)"),
    ("Integral(1/(1 + t**2), (t, inf, 0))", "-pi/2"),
    ("Integral(1/(t*log(t)**2), (t, 2, inf))", "1/log(2)"),
    ("Integral(t**3*exp(-t/1000), (t, 0, inf))", "6*10**12"),
    ("Integral(exp(t - exp(t)), (t, -inf, inf))", "1"),
    ("Integral(erfc(t), (t, 0, inf))", "1/sqrt(pi)"),
    ("Integral(sin(t)/t, (t, -inf, inf))", "pi"),
    ("Integral(cos(t)/(1 + t**2), (t, 0, inf))", "pi/(2*E)"),
    ("Integral(Product(sin(t/(2*k + 1))/(t/(2*k + 1)), (k, 0, 3)), (t, 0, inf))", "pi/2"),
    ("Integral(exp(I*t), (t, 0, 1))", "(exp(I) - 1)/I"),
    ("Integral(Integral(exp(x*y)*x, (y, 0, 1)), (x, 0, 1))", "E - 2"),
    ("Integral(Integral(exp(-y), (y, x, inf)), (x, 0, 1))", "1 - 1/E"),
    ("Sum(1/(k*(k + 1)), (k, 1, 10**7))", "10**7/(10**7 + 1)"),
    ("Sum(log(k), (k, 1, 10**12))", "loggamma(10**12 + 1)"),
    ("Sum(cos(k), (k, 0, 10000))", "1/2 + sin(10000.5)/(2*sin(1/2))"),
    ("Sum(k, (k, 0.5, 3.5))", "6"),
    ("Sum(1/k**2, (k, 1, inf))", "pi**2/6"),
    ("Sum(1/(1 + k**2), (k, -inf, inf))", "pi*coth(pi)"),
    ("Sum(k/2**k, (k, 1, inf))", "2"),
    ("Sum((-1)**k/3**k, (k, 0, inf))", "3/4"),
    ("Sum((-2)**k/factorial(k), (k, 0, inf))", "exp(-2)"),
    ("Sum((-1)**(k + 1)/2**k, (k, 1, inf))", "1/3"),
    ("Derivative(abs(x)*x**3, x)", "32"),
    ("Product(1 + 1/k, (k, 1, 10**9))", "10**9 + 1"),
    ("Product(1 - 1/k**2, (k, 2, inf))", "1/2"),
    ("Sum(log(p), (p, primes(3, 11)))", "log(1155)"),
    ("Root(t**2 - 2, (t, 0, inf))", "sqrt(2)"),
    ("Root(k*tan(k) - 5*pi/4, (k, pi, pi + pi/2))", "5*pi/4"),
    ("Root(log(t) - 3, (t, 0, inf))", "exp(3)"),
    ("Limit((1 + 1/x)**x, (x, inf))", "E"),
    ("Limit((1 - cos(x))/x**2, (x, 0))", "1/2"),
    ("Limit((exp(pi*x) - 1)/x, (x, 0))", "pi"),
    ("Limit(x*sin(1/x), (x, 0))", "0"),
]
UNDEFINED = [
    "Integral(2/(exp(2*s) - 1), (s, 0, 1))",
    "Integral((s*coth(s) - 1)*s**-3, (s, 0, 1))",
    "Integral(1/t, (t, -1, 1))",
    "Integral(1/(t - 1/3)**2, (t, 0, 1))",
    "Integral(1/log(t), (t, 1/2, 2))",
    "Integral(tan(t), (t, 0, pi/2))",
    "Integral(1/(1 + t), (t, 0, inf))",
    "Integral(t/(1 + t**2), (t, -inf, inf))",
    "Integral(sqrt(t), (t, -1, 1))",
    "Sum(1/k, (k, 1, inf))",
    "Sum(1/(k - 7000), (k, 1, 10**6))",
    "Root(t**2 - 2, (t, -2, 2))",
    "Root(t**2 + 1, (t, -2, 2))",
    "Root(t, (t, 0, 1))",
    "Limit(abs(x)/x, (x, 0))",
    "Limit(1/x**2, (x, 0))",
]
NOT_KNOWN = [
    "Integral(sin(t), (t, 0, inf))",
    "Sum(sin(k), (k, 0, 10**900))",
    "Limit(sin(1/t), (t, 0))",
]


def value(text, x=-2):
    with ctx.workprec(64):
        return BallEvaluator({"x": fmpq(x)}, 300_000).value(
            typed(parse_expression(text, ["x"]), {})
        )


@pytest.mark.parametrize(("text", "closed_form"), VALUES)
def test_a_tight_ball_holds_the_closed_form(text, closed_form):
    found = acb(value(text))
    assert found.overlaps(acb(value(closed_form)))
    # Nested integrals aim at 20 bits here, and single ones at 32.
    assert found.rel_accuracy_bits() >= (18 if text.count("Integral") > 1 else 24)


@pytest.mark.parametrize("text", UNDEFINED)
def test_what_has_no_value_is_undefined(text):
    with pytest.raises(Undefined):
        value(text)


@pytest.mark.parametrize("text", NOT_KNOWN)
def test_what_cannot_be_bounded_gets_no_value(text):
    with pytest.raises(Undecided):
        value(text)


def test_a_kink_has_no_derivative():
    with pytest.raises(Undefined):
        value("Derivative(abs(x), x)", x=0)


@pytest.mark.parametrize(
    ("text", "reference"),
    [
        ("x*coth(x) - tanh(x)", lambda x: x * mpmath.coth(x) - mpmath.tanh(x)),
        ("sinh(x)*cosh(x*x)", lambda x: mpmath.sinh(x) * mpmath.cosh(x * x)),
        ("li(x + 2) + x**x + abs(x)**-3", lambda x: mpmath.li(x + 2) + x**x + x**-3),
        ("Integral(exp(-t**2), (t, 0, 2*x))", lambda x: mpmath.erf(2 * x) * mpmath.pi**0.5 / 2),
    ],
)
def test_taylor_coefficients_beyond_arbs_default_length(text, reference):
    found = taylor(parse_expression(text, ["x"]), "x", {"x": fmpq(1, 2)}, 12)
    expected = [float(c) for c in mpmath.taylor(reference, 0.5, 12)]
    assert [float(as_ball(c)) for c in found] == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize(
    "text",
    [
        "x**2 + sqrt(abs(x))",
        "x**3*cosh(x) - max(x, 1/2)",
        "(x + 2)**x/(x + 3)",
        "floor(3*x) + x % 0.7 + sign(x)",
        "gamma(x + 2) + zeta(x + 3) + erfc(x)",
        "x if x > 0 else 5",
    ],
)
def test_a_wide_ball_holds_every_point(text):
    expr = parse_expression(text, ["x"])
    for low, high in [(-8, 16), (-8, 0), (0, 3), (5, 16)]:
        whole = as_ball(BallEvaluator({"x": hull(fmpq(low, 8), fmpq(high, 8))}).value(expr))
        for k in range(low, high + 1):
            with ctx.workprec(200):
                assert whole.contains(as_ball(BallEvaluator({"x": fmpq(k, 8)}).value(expr)))


@pytest.mark.parametrize(
    "text", ["log(x)**0", "sign(1/x)", "0*sqrt(x)", "log(x) if x > -1/2 else 0"]
)
def test_a_doubtful_domain_does_not_vanish(text):
    with pytest.raises(Undecided):
        BallEvaluator({"x": arb(0, 1)}).value(typed(parse_expression(text, ["x"]), {}))
