import math

import numpy as np
import pytest

from harness.floats import FAIR, FULL, ROUGH, Approx, FloatEvaluator, exact
from harness.language.parser import parse_expression

POWERS = [1e-12, 1e-6, 0.03, 0.5, 1, 2.5, 30]
SCALES = [1e-9, 0.3, 1, 7, 300, 1e6, 1e30]
MODERATE = [0.3, 1, 7, 300]
COUNTS = [0, 1, 5, 100, 10_000]


CLOSED_FORMS = [
    ("Integral(t**(x - 1), (t, 0, 1))", "1/x", POWERS),
    ("Integral(-t**(x - 1)*log(t), (t, 0, 1))", "1/x**2", POWERS),
    ("Integral(t**(x - 1)*exp(-t), (t, 0, inf))", "gamma(x)", POWERS),
    ("Integral(t**(-1 - x), (t, 1, inf))", "1/x", POWERS),
    ("Integral(t**(x - 1)*(1 - t)**(x - 1), (t, 0, 1))", "gamma(x)**2/gamma(2*x)", POWERS),
    ("Integral(t**x/(exp(t) - 1), (t, 0, 1e9))", "gamma(1 + x)*zeta(1 + x)", POWERS[2:]),
    ("Integral(1/sqrt(x**2 - t**2), (t, -x, x))", "pi", SCALES),
    ("Integral(log(t), (t, x, 0))", "x - x*log(x)", SCALES),
    ("Integral(t*exp(-t**2), (t, 0, x))", "(1 - exp(-x**2))/2", SCALES),
    ("Integral(1/(x**2 + t**2), (t, -inf, inf))", "pi/x", SCALES),
    ("Integral(exp(-(t - x)**2), (t, -inf, inf))", "sqrt(pi)", MODERATE),
    ("Integral(1 - tanh(t)*tanh(t - x), (t, -inf, inf))", "2*x*coth(x)", MODERATE),
    ("Integral(sign(x - t)*sign(x + 1e-4 - t), (t, -1, 400))", "401 - 2e-4", MODERATE),
    ("Integral(1 if t**2 < x else 0, (t, -20, 30))", "2*sqrt(x)", [1e-9, *MODERATE]),
    ("Integral(abs(sin(t)), (t, 0, x*pi))", "2*x", [1, 5, 100]),
    ("Integral(floor(t), (t, 0, x))", "x*(x - 1)/2", [2, 5, 100]),
    ("Integral(exp(I*t), (t, 0, x))", "(exp(I*x) - 1)/I", MODERATE[:3]),
    ("Integral(Integral(abs(s - t), (s, 0, x)), (t, 0, x))", "x**3/3", SCALES),
    ("Integral(Sum(t**k, (k, 0, x)), (t, 0, 1))", "Sum(1/k, (k, 1, x + 1))", COUNTS[:4]),
    ("Sum(1/(k*(k + 1)), (k, 1, x))", "x/(x + 1)", [*COUNTS, 2**20 + 77]),
    ("Sum(1/(k*(k - 1)), (k, x + 2, 2*x + 1))", "x/((x + 1)*(2*x + 1))", COUNTS),
    ("Sum(Sum(j*x, (j, 1, k)), (k, 1, x))", "x*binomial(x + 2, 3)", COUNTS[:4]),
    ("Product(k + x, (k, 1, x))", "factorial(2*x)/factorial(x)", [0, 1, 5, 60]),
    ("Sum(1, (p, primes(x/2 + 0.1, x)))", "primepi(x) - primepi(x/2)", [1, 2, 11, 1e5]),
    ("Sum(x**k/factorial(k), (k, 0, inf))", "exp(x)", POWERS),
    ("Sum(1/k**x, (k, 1, inf))", "zeta(x)", [2.5, 4, 30]),
    ("Sum(x**-abs(k), (k, -inf, inf))", "(x + 1)/(x - 1)", [1.5, 7]),
    ("Root(t**3 - x, (t, 0, inf))", "x**(1/3)", SCALES),
    ("Root(tan(t) - x, (t, pi/2, 3*pi/2))", "pi + atan(x)", POWERS),
    ("Limit(sin(x*t)/t, (t, 0))", "x", SCALES[:-1]),
    ("Limit((1 + x/t)**t, (t, inf))", "exp(x)", POWERS),
    ("Limit(x + t*log(t), (t, 0, right))", "x", MODERATE),
    ("Derivative(x**x, x)", "x**x*(1 + log(x))", POWERS),
    (
        "Integral(tanh(t - x)*tanh(t + x), (t, -3, 3))",
        "6 - 2*coth(2*x)*log(cosh(3 + x)/cosh(3 - x))",
        MODERATE[:3],
    ),
    ("Integral(exp(-x*t) + exp(-t/1e9)/1e13, (t, 0, inf))", "1/x + 1e-4", MODERATE),
    ("Integral(1/cosh(x*t - 1)**2, (t, 0, 1))", "(tanh(x - 1) + tanh(1))/x", SCALES[1:]),
    (
        "Integral(1 - tanh(x*t - 1.9), (t, 0, 1))",
        "(log(1 + exp(3.8)) - log(1 + exp(3.8 - 2*x)))/x",
        SCALES[1:],
    ),
]


@pytest.mark.parametrize(("text", "closed_form", "x"), CLOSED_FORMS)
def test_binders_match_closed_forms(assert_matches, text, closed_form, x):
    assert_matches(text, closed_form, x)


@pytest.mark.parametrize(("precision", "accuracy"), [(FAIR, 1e-6), (ROUGH, 0.05)])
@pytest.mark.parametrize(
    ("text", "closed_form", "x"), [c for c in CLOSED_FORMS if "Integral" in c[0]]
)
def test_cheap_quadrature_stays_within_its_error(
    assert_matches, text, closed_form, x, precision, accuracy
):
    assert_matches(text, closed_form, x, accuracy, precision=precision)


def test_sharpening_gives_full_precision_where_it_is_asked_for():
    expr = parse_expression("2*Integral(exp(-t), (t, x, inf))", ["x"])
    evaluator = FloatEvaluator({"x": exact([1, 2, 3])}, precision=ROUGH)
    assert (evaluator.value(expr).error > 1e-9).all()
    evaluator.sharpen(np.array([False, True, False]))
    found = evaluator.value(expr)
    assert (found.error < 1e-12).tolist() == [False, True, False]
    assert (np.abs(found.value - 2 * np.exp([-1, -2, -3])) <= found.error).all()


@pytest.mark.parametrize("text", ["abs(cos(3*t))*exp(-x*t)", "t**(x - 1)*log(t)"])
def test_rows_that_share_their_nodes_get_their_own_values(evaluate, text):
    x = np.linspace(0.5, 3, 3000)
    shared = evaluate(f"Integral({text}, (t, 0, 2))", x)
    for row in (0, 1499, 2999):
        alone = evaluate(f"Integral({text}, (t, 0, 2))", x[[row]])
        assert shared.value[row] == pytest.approx(alone.value[0], rel=1e-11)


def test_the_error_of_an_end_reaches_the_integral():
    expr = parse_expression("Integral(exp(t), (t, 0, x))", ["x"])
    slack = np.array([1e-14, 1e-13, 1e-9, 1e-4])
    found = FloatEvaluator({"x": Approx(np.full(4, 5.0), slack)}).value(expr)
    assert (found.error > math.exp(5) * slack).all()


@pytest.mark.parametrize(
    "text",
    [
        "Integral(1/(t - x)**2, (t, -1, 2*x))",
        "Integral(1/t, (t, -x, x))",
        "Integral(1/t, (t, x, inf))",
        "Integral(t**(-1 - x/1e9), (t, 0, 1))",
        "Integral(1/(t*log(t)), (t, x + 2, inf))",
        "Integral(tan(t), (t, 0, x + 2))",
        "Integral(sin(x*t), (t, 0, inf))",
        "Integral(sqrt(t), (t, -x, 1))",
        "Sum(x/k, (k, 1, inf))",
        "Sum(x*(-1)**k, (k, 0, inf))",
        "Sum(1/k**2 + x/1e10/k, (k, 1, inf))",
        "Sum(x + k, (k, 1, 1e15))",
        "Root(1/(t - x), (t, 0, 2*x))",
        "Root(t**2 - x**2, (t, -2*x, 2*x))",
        "Limit(x*abs(t)/t, (t, 0))",
        "Limit(x*log(t), (t, 0))",
        "Limit(sin(x*pi/t), (t, 0))",
        "Limit(tanh(1e25*x/t), (t, inf))",
    ],
)
@pytest.mark.parametrize("precision", [FULL, FAIR, ROUGH])
def test_what_is_divergent_or_out_of_reach_is_not_trusted(evaluate, text, precision):
    assert not evaluate(text, MODERATE, precision=precision).trusted.any()


def test_sums_of_integers_are_exact_and_run_over_the_integers_between_the_ends(evaluate):
    found = evaluate("Sum(k**3, (k, -x/2, x))", [-3, 0.5, 2.5, 101])
    assert found.value.tolist() == [0, 0, 8, sum(k**3 for k in range(-50, 102))]
    assert not found.error.any()


def test_an_end_that_may_be_on_either_side_of_a_term_allows_for_both(evaluate):
    low, high = evaluate("Sum(k, (k, 1, x/10*10))", [3]).ends()
    assert low <= 3
    assert high >= 6


def test_theta_steps_at_each_prime(evaluate):
    found = evaluate("Sum(log(p), (p, primes(2, x)))", [1, 2, 7 - 1e-9, 7, 1e300])
    assert found.value[:4] == pytest.approx([0, math.log(2), math.log(30), math.log(210)])
    assert not found.trusted[4]


def test_a_row_that_is_too_long_does_not_spoil_the_others(evaluate):
    assert evaluate("Sum(x + k, (k, 1, x))", [1e12, 3]).value[1] == 15


def test_values_and_cost_do_not_depend_on_what_was_cached():
    def run(x):
        evaluator = FloatEvaluator({"x": exact(x)}, work=1e6)
        found = evaluator.value(parse_expression("Sum(1/(k + 7), (k, 1, x))", ["x"]))
        return found.value, evaluator.cost

    sizes = np.geomspace(1, 1e8, 50).round()
    first, first_cost = run(sizes)
    FloatEvaluator({}).value(parse_expression("Sum(1/(k + 7), (k, 1, 3e6))"))
    again, again_cost = run(sizes)
    np.testing.assert_array_equal(first, again)
    assert first_cost == again_cost > 0
    assert np.isnan(first[-1])


def test_nested_sums_do_a_bounded_amount_of_work():
    evaluator = FloatEvaluator({"x": exact(np.arange(1, 5000))}, work=1e6)
    text = "Sum(Sum(Sum(x, (i, 1, j)), (j, 1, k)), (k, 1, x))"
    assert evaluator.value(parse_expression(text, ["x"])).value[2] == 30
    assert evaluator.cost < 1e8
