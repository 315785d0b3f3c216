"""Floats in the plane, on cuts and for derivatives, held against balls and against mpmath."""

import random

import mpmath
import numpy as np
import pytest
from flint import acb, arb, ctx, fmpq

from harness.floats import Approx, FloatEvaluator, apply, exact
from harness.language.elaboration import typed
from harness.language.functions import NAMED
from harness.language.parser import parse_expression
from harness.language.tree import Name
from harness.language.types import Type
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import NoValue, Undecided

AMPLE = 1e10
CALLS = [
    *(f"{name}(@)" for name, r in NAMED.items() if r.arity == 1 and r.is_holomorphic),
    *(f"bessel{kind}({order}, @)" for kind in "jyik" for order in ("2", "-11/2", "1/3 + I")),
    *(f"bessel{kind}(@, 3/2)" for kind in "jyik"),
    *(f"{side}gamma({args})" for side in ("lower", "upper") for args in ("-1/3, @", "@, 2")),
    *("hyp2f1(1/2, 1/3, 2, @)", "hyp2f1(@, 1/3, 2, 1/4)", "hyp2f1(1, 1/3, @, -2)"),
    *("binomial(@, 5)", "binomial(@, 70)", "(@)**(1/3)"),
]


def tree(text):
    return typed(parse_expression(text, ["x", "z"]), {"z": Name("z", Type.COMPLEX)})


def by_balls(expr, x, bits=256):
    point = {"z": acb(x)} if isinstance(x, complex) else {"x": fmpq(*x.as_integer_ratio())}
    with ctx.workprec(bits):
        return acb(BallEvaluator(point).value(expr))


def drawn(seed, count, *, in_plane):
    rng = np.random.default_rng(random.Random(seed).getrandbits(32))
    x, y = rng.choice([1, -1], (2, count)) * 10 ** rng.uniform(-1.5, 1.3, (2, count))
    return x + 1j * y if in_plane else x


def hold(text, points, accuracy):
    """Floats keep their promise wherever balls have a value, and are mostly accurate."""
    expr = tree(text)
    found = FloatEvaluator(dict.fromkeys("xz", exact(points)), AMPLE).value(expr)
    found, accurate = found.spread_to(points.shape), []
    for x, value, error in zip(points.tolist(), found.value, found.error, strict=True):
        try:
            ball = by_balls(expr, x)
        except NoValue:
            assert not np.isfinite(value + error), (text, x)
            continue
        with ctx.workprec(256):
            assert not abs(ball - acb(complex(value))) > error, (text, x)
        accurate.append(error <= accuracy * (abs(value) + 1e-3))
    assert accurate, text
    assert np.mean(accurate) > 0.8, text


@pytest.mark.parametrize("call", [*CALLS, "arg(@)"])
def test_values_in_the_plane_and_on_both_axes(call):
    hold(call.replace("@", "z"), drawn(call, 40, in_plane=True), 1e-8)
    line = drawn(call, 20, in_plane=False)
    for axis in (line + 0j, 1j * line):
        hold(call.replace("@", "z"), axis, 1e-8)
    for inexact in ("x/3 + 0*I", "I*x/3", "(I*x)**2/7"):
        hold(call.replace("@", inexact), line, 1e-8)


@pytest.mark.parametrize("call", CALLS)
def test_derivatives_in_the_plane_and_along_both_axes(call):
    slope = f"Derivative({call.replace('@', 'z')}, z)"
    hold(slope, drawn(call, 12, in_plane=True), 1e-6)
    hold(f"Derivative({slope}, z)", drawn(call, 6, in_plane=True), 1e-4)
    for axis in ("x + 0*I", "I*x"):
        hold(f"Derivative({call.replace('@', axis)}, x)", drawn(call, 8, in_plane=False), 1e-6)


@pytest.mark.parametrize("call", [*CALLS, "abs(zeta(@))", "arg(gamma(@))", "sign(@)"])
def test_balls_agree_with_differences_of_their_own_values(call):
    """The steps go along the cuts, and across the plane."""
    step = 2.0**-30
    for path in ("x + 0*I", "I*x", "x + I*x/2"):
        height = call.replace("@", path)
        for x in (-2.25, 0.625, 1.75):
            slope = by_balls(tree(f"Derivative({height}, x)"), x)
            above, below = (by_balls(tree(height), x + side * step) for side in (1, -1))
            with ctx.workprec(256):
                assert abs((above - below) / (2 * step) - slope) < 1e-12 * (1 + abs(slope)), height


@pytest.mark.parametrize("order", [1, 2, 3, 4])
@pytest.mark.parametrize("name", ["zeta", "digamma"])
def test_higher_derivatives(name, order):
    text = "Derivative(" * order + f"{name}(@)" + ", @)" * order
    hold(text.replace("@", "x"), 3 * drawn(name, 10, in_plane=False), 1e-4)
    hold(text.replace("@", "z"), 3 * drawn(name, 10, in_plane=True), 1e-3)
    with mpmath.workdps(30):
        z = 0.75 + 20j
        wanted = mpmath.zeta(z, derivative=order) if name == "zeta" else mpmath.psi(order, z)
    found = by_balls(tree(text.replace("@", "z")), z, 512)
    assert complex(found) == pytest.approx(complex(wanted), rel=1e-13)


@pytest.mark.parametrize(
    ("text", "x"),
    [
        ("Derivative(log(z), z)", -1 + 0j),
        ("Derivative(Derivative(sqrt(z), z), z)", -1 + 0j),
        ("Derivative(besselk(0, z), z)", -1 + 0j),
        ("Derivative(atan(z), z)", 2j),
        ("Derivative(conj(z), z)", 1j),
        ("Derivative(abs(z), z)", 1j),
        ("Derivative(log(-1 + I*x), x)", 0.0),
        ("Derivative(arg(-1 + I*x), x)", 0.0),
        ("Derivative(hyp2f1(1, 1, 2, 2 + I*x), x)", 0.0),
        ("Derivative(abs(I*x), x)", 0.0),
        ("Derivative(besselj(3/2, x), x)", 0.0),
        ("Derivative(besselj(x, -1), x)", 1.0),
        ("Derivative(besselj(0, floor(x)), x)", 1.0),
        ("Derivative(besselj(0, x) if x != 1 else 0, x)", 1.0),
        ("Derivative(binomial(5, x), x)", 2.0),
    ],
)
def test_balls_give_no_derivative_where_there_is_none(text, x):
    with pytest.raises(NoValue):
        by_balls(tree(text), x)


@pytest.mark.parametrize("height", [0.1, 10, 119, 200, 450, 3000, 10**6])
def test_zeta_keeps_its_bound_across_the_strip_and_beside_it(height):
    rng = np.random.default_rng(0)
    sigma = np.concatenate([[0, 0.5, 1], rng.uniform(-1, 2, 15), rng.uniform(-9, 9, 10)])
    sigma = np.append(sigma, [-30, -11.5, 12.5, 30] * (height < 10**5))
    s = sigma + 1j * height * rng.uniform(0.5, 1, len(sigma)) * rng.choice([1, -1], len(sigma))
    hold("zeta(z)", s, 1e-10 * (1 + height))
    found = apply("zeta", Approx(s, np.asarray(1e-6)))
    for point, value, error in zip(s, found.value, found.error, strict=True):
        assert abs(acb(point + 1e-6j).zeta() - acb(value)) < arb(error)


def test_zeta_serves_the_low_heights_first_and_stays_within_its_allowance():
    heights = np.geomspace(1, 1e12, 2000)
    evaluator = FloatEvaluator({"x": exact(heights)}, work=1e6)
    found = evaluator.value(tree("zeta(1 + I*x)"))
    assert found.trusted[heights < 1e4].all()
    assert evaluator.cost < 2e7
    with pytest.raises(Undecided):
        by_balls(tree("zeta(1 + I*x)"), 1e15)


def test_balls_fill_gaps_only_within_the_allowance():
    evaluator = FloatEvaluator({"x": exact(np.linspace(1, 2, 1000))}, work=1e6)
    assert 10 < evaluator.value(tree("besselk(I, x)")).trusted.sum() < 100
    assert evaluator.cost < 4e6


def test_a_reflected_order_keeps_its_bound_beside_a_zero():
    hold("besselj(-11/2, x)", np.array([7.293712859856082, 7.2937, 7.2936]), 1e-6)


@pytest.mark.parametrize("name", [name for name, record in NAMED.items() if record.last_cuts])
def test_the_last_argument_has_no_other_cut(name):
    record = NAMED[name]
    for parameter in ("1/3", "2"):
        is_uncut = parameter == "2" and record.uncut_by is not None
        expr = tree(f"{name}({f'{parameter}, ' * (record.arity - 1)}z)")
        for x in (-7.5, -0.5, 0.5, 7.5):
            if is_uncut or not any(low < x < high for low, high in record.last_cuts):
                above, below = (by_balls(expr, complex(x, y)) for y in (1e-30, -1e-30))
                assert abs(above - below) < 1e-12, x
