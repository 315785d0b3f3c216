"""Each record of a function, held against Arb, FLINT and SymPy."""

import math
import random
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, product

import mpmath
import numpy as np
import pytest
import sympy
from flint import acb, arb, ctx, fmpq

from harness.floats import FloatEvaluator, exact
from harness.language.elaboration import typed
from harness.language.functions import FUNCTIONS, NAMED
from harness.language.functions.record import ALWAYS, LINE, PARAMETERS, Function, Regularity
from harness.language.parser import parse_condition, parse_expression
from harness.language.reading import read_claim
from harness.language.rules import values_of
from harness.language.tree import INF, MINUS_INF, Call, Compare, Name
from harness.language.types import Type
from harness.rigorous.calculus.taylor import taylor
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.operations import OPERATIONS, form_of
from harness.rigorous.point.values import NoValue, as_ball, from_fraction, hull
from harness.search.inline.stages import check_claim
from harness.search.outcome import Effort

RNG = random.Random(0)
FEW = [fmpq(k, 2) for k in range(-6, 7)] + [fmpq(1, 3), fmpq(-22, 7), fmpq(12), fmpq(30)]
MANY = sorted(
    {fmpq(k, 12) for k in range(-72, 73)}
    | {fmpq(RNG.randint(-4000, 4000), 997) for _ in range(100)}
    | {sign * fmpq(x) ** power for sign in (1, -1) for x in (2, 7, 30, 101) for power in (1, -1)}
)
# Beside poles, and where float libraries overflow or underflow.
EXTREME = [
    sign * (size + offset)
    for sign in (1, -1)
    for size in (0, 1, 20, 27, 170, 171, 172, 175, 180, 260, 710, 745, 1e8, 2.0**53)
    for offset in (0, 1e-300, 2.0**-40, -1e-9, 0.5)
]
TINY = fmpq(1, 10**40)
PLANE = [acb(x / 2, y) for x in range(-4, 5) for y in (0, 0, 0, 0.5, 1, -1, 2, -2)]


def log_lcm(x):
    return sympy.log(math.lcm(*range(1, math.floor(x) + 1)))


def gauss(*args):
    with mpmath.workdps(40), suppress(ValueError):
        return mpmath.hyp2f1(*(mpmath.mpmathify(sympy.N(x, 40)) for x in args))
    return 0  # mpmath gives up where it finds no digit but zeros


# For the functions that SymPy lacks, has in another form, or may never finish.
REFERENCES = {
    "isprime": lambda n: int(sympy.isprime(n)),
    "gcd": math.gcd,
    "lcm": math.lcm,
    "mod_inverse": lambda a, m: next(b for b in range(m) if (a * b - 1) % m == 0),
    "liouville": lambda n: (-1) ** sympy.primeomega(n),
    "mangoldt": lambda n: log_lcm(n) - log_lcm(n - 1),
    "chebyshev_theta": lambda x: sympy.log(math.prod(sympy.primerange(int(x) + 1))),
    "chebyshev_psi": log_lcm,
    "lowergamma": lambda s, x: sympy.gamma(s) - sympy.uppergamma(s, x),
    "hyp2f1": gauss,
}


def reference_for(name, record):
    return REFERENCES.get(name) or (record.sympy and getattr(sympy, record.sympy))


@pytest.fixture(autouse=True)
def precise():
    with ctx.workprec(400):
        yield


def value(name, *args):
    """From the function's own form, which knows nothing of the properties. None if it has none."""
    with suppress(NoValue):
        return as_ball(OPERATIONS[name](*args))


def points(record):
    return [(x,) for x in MANY] if record.arity == 1 else tuples(FEW, record.arity)


def tuples(values, arity, most=600):
    every = list(product(values, repeat=arity))
    return every if len(every) <= most else random.Random(0).sample(every, most)


def evaluator(args):
    return BallEvaluator(dict(zip(PARAMETERS, args, strict=False)))


def of_type(x):
    return Type.RATIONAL if x.q > 1 else Type.INTEGER if x < 0 else Type.NATURAL


def has_a_meaning(name, record):
    assert record.formula or name in OPERATIONS
    assert Type.REAL in record.types
    assert record.formula or any(value(name, *args) is not None for args in points(record))
    # Without a domain nothing about it can be proved. No condition says that a number is rational.
    assert record.formula or record.defined or name == "multiplicity"
    if name in NAMED and record.arity > 1:
        # The engines would read these as facts about a function of one argument.
        assert not (record.is_analytic or record.derivative or record.keeps_sign or record.monotone)


def agrees_with_sympy(name, record):
    call = typed(Call(name, tuple(map(Name, PARAMETERS[: record.arity]))), {})
    reference = reference_for(name, record)
    for args in tuples(FEW, record.arity) if reference else ():
        with suppress(NoValue):
            ours = complex(acb(evaluator(args).value(call)).mid())
            theirs = reference(*(sympy.Rational(str(x)) for x in args))
            assert ours == pytest.approx(complex(sympy.N(theirs, 30)), rel=1e-12, abs=1e-25), args


def agrees_with_sympy_in_the_plane(name, record):
    """The points include some on each cut."""
    reference = reference_for(name, record)
    for args in tuples(PLANE, record.arity, 150) if reference and record.takes_complex else ():
        if (ours := value(name, *args)) is not None:
            exact_args = (sympy.nsimplify(complex(z)) for z in args)
            theirs = complex(sympy.N(reference(*exact_args), 30))
            assert complex(ours.mid()) == pytest.approx(theirs, rel=1e-12, abs=1e-25), args


def domain_is_exact(name, record):
    for args in points(record) if record.defined else ():
        is_inside = evaluator(args).truth(parse_condition(record.defined, PARAMETERS))
        assert is_inside == (value(name, *args) is not None), args
    for args in tuples(PLANE, record.arity) if record.defined_in_plane else ():
        types = {name: Name(name, Type.COMPLEX) for name in PARAMETERS}
        condition = typed(parse_condition(record.defined_in_plane, PARAMETERS), types)
        assert evaluator(args).truth(condition) == (value(name, *args) is not None), args


def domain_has_no_gap(name, record):
    """Arb has no value on a ball with a pole or the end of the domain, however narrow it is."""
    pending = [(fmpq(k, 2), fmpq(k + 1, 2)) for k in range(-40, 40)] if record.ball else []
    while pending:
        low, high = pending.pop()
        ball = hull(low, high)
        try:
            is_inside = evaluator([ball]).decide(parse_condition(record.defined, "x"))
        except NoValue:
            is_inside = None
        if is_inside is not False and value(name, ball) is None:
            if high - low > fmpq(1, 10**9):
                pending += [(low, (low + high) / 2), ((low + high) / 2, high)]
            else:
                wider = hull(low - (high - low) * 9, high + (high - low) * 9)
                assert not (
                    is_inside and evaluator([wider]).decide(parse_condition(record.defined, "x"))
                ), ball


def values_fit(name, record):
    domain = values_of(name)
    ends = [(domain.low, domain.low_closed, ">"), (domain.high, domain.high_closed, "<")]
    for args in points(record):
        if (found := value(name, *args)) is None:
            continue
        for end, is_closed, op in (each for each in ends if each[0] not in (INF, MINUS_INF)):
            bound = Compare(op + "=" * is_closed, Name("x"), end)
            assert evaluator([found]).decide(bound) is not False, args
        kind = record.type_for(max(map(of_type, args)))
        assert kind is Type.COMPLEX or isinstance(found, arb), args
        assert kind > Type.RATIONAL or isinstance(OPERATIONS[name](*args), fmpq) or found.is_exact()
        assert kind > Type.INTEGER or found.is_integer(), args
        assert kind > Type.NATURAL or found >= 0, args
        assert not record.keeps_sign or found.sgn() == arb(args[0]).sgn(), args


def is_monotone(name, record):
    for low, high in record.monotone:
        inside = [x for x in MANY if low < Fraction(str(x)) < high]
        if math.isfinite(high - low):
            inside = [from_fraction(Fraction(low + (high - low) * k / 500)) for k in range(1, 500)]
        values = [value(name, x) for x in inside]
        assert all(found is not None for found in values)
        steps = [b - a for a, b in pairwise(values)]
        assert not (any(step > 0 for step in steps) and any(step < 0 for step in steps))


def is_regular(name, record):
    """No jump, and no kink, at a round number or at a place that bisection closes in on."""
    if not record.is_continuous:
        return
    for y in [(x,) for x in FEW[::3]] if record.arity == 2 else [()]:
        places = MANY if record.arity == 1 else FEW

        def slope(x, y=y):
            near = value(name, x + TINY**2, *y), value(name, x, *y)
            return None if any(v is None for v in near) else (near[0] - near[1]) / TINY**2

        for f in [lambda x, y=y: value(name, x, *y), *[slope] * record.is_analytic]:
            for x in [*places, *(steepest(f, a, b) for a, b in pairwise(places[::8]))]:
                left, here, right = (f(x + step * TINY) for step in (-1, 0, 1))
                if all(v is not None and abs(v) < 1e15 for v in (left, here, right)):
                    assert not abs(left - here) + abs(right - here) > 1e-12, x


def steepest(f, low, high):
    for _ in range(140):
        a, middle, b = f(low), f((low + high) / 2), f(high)
        if any(v is None for v in (a, middle, b)):
            break
        low, high = (
            (low, (low + high) / 2)
            if abs(middle - a) > abs(b - middle)
            else ((low + high) / 2, high)
        )
    return low


def has_the_derivative(name, record):
    for (x,) in points(record) if record.derivative else ():
        left, right = value(name, x - TINY), value(name, x + TINY)
        if left is not None and right is not None and value(name, x) is not None:
            stated = evaluator([x]).value(parse_expression(record.derivative, "x"))
            assert abs((right - left) / (2 * TINY) - stated) < (1 + abs(stated)) / 10**20, x


def has_the_series(name, record):
    for x in FEW if record.is_analytic and record.arity == 1 and name in NAMED else ():
        with suppress(NoValue):
            _, slope, _ = taylor(Call(name, (Name("x"),)), "x", {"x": x}, 2)
            quotient = (value(name, x + TINY) - value(name, x - TINY)) / (2 * TINY)
            assert abs(quotient - slope) < (1 + abs(slope)) / 10**20, x


def has_no_other_cut(name, record):
    if record.cuts is None:
        return
    assert record.takes_complex
    rest = [fmpq(1, 3) if name == "pow" else fmpq(2)] * (record.arity - 1)
    for cuts, unit in ((record.cuts, acb(1)), (record.imaginary_cuts, acb(0, 1))):
        for x in (x + fmpq(1, 101) for x in FEW):
            on, above, below = (
                value(name, unit * acb(x, side * TINY), *rest) for side in (0, 1, -1)
            )
            if not any(low <= float(x) <= high for low, high in cuts):
                assert abs(above - below) < 1e-12 * (1 + abs(above)), (x, unit)
            real = value(name, x, *rest) if unit == 1 else None
            assert real is None or on.overlaps(acb(real)), x


def floats_stay_within_their_error(name, record):
    call = typed(Call(name, tuple(map(Name, PARAMETERS[: record.arity]))), {})
    xs = [*EXTREME, *map(float, MANY)]
    columns = [xs, *([RNG.choice([*xs, *[2, 3] * 20]) for _ in xs] for _ in range(3))]
    env = dict(zip(PARAMETERS, map(exact, columns), strict=True))
    found = FloatEvaluator(env).value(call).spread_to((len(xs),))
    assert found.trusted.sum() >= 2
    for i in np.flatnonzero(found.trusted):
        args = [from_fraction(Fraction(v[i])) for v in columns][: record.arity]
        ball = as_ball(evaluator(args).value(call)) if record.formula else value(name, *args)
        assert ball is None or not abs(ball - acb(complex(found.value[i]))) > found.error[i], args


FACTS = [
    has_the_series,
    agrees_with_sympy_in_the_plane,
    domain_is_exact,
    domain_has_no_gap,
    values_fit,
    is_monotone,
    is_regular,
    has_the_derivative,
    has_no_other_cut,
]


def hold(name):
    record = FUNCTIONS[name]
    has_a_meaning(name, record)
    for check in [agrees_with_sympy, floats_stay_within_their_error, *FACTS * (not record.formula)]:
        check(name, record)


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if name not in ("outside", "unknown")])
def test_a_record_says_only_what_is_so(name):
    hold(name)


@pytest.fixture
def add(monkeypatch):
    def add_record(name, record):
        for table in (FUNCTIONS, NAMED):
            monkeypatch.setitem(table, name, record)
        if record.ball or record.exact:
            monkeypatch.setitem(OPERATIONS, name, form_of(name))
        values_of.cache_clear()

    yield add_record
    values_of.cache_clear()


STAIRS = Function(ball="floor", defined=ALWAYS)
ASINH = Function(ball="asinh", sympy="asinh", defined=ALWAYS)
TOTIENT = Function(
    exact="euler_phi",
    least_argument=1,
    defined="x >= 1 and x == floor(x)",
    types={Type.REAL: Type.NATURAL},
)


@pytest.mark.parametrize(
    "record",
    [
        Function(),
        Function(ball="asinh"),
        replace(STAIRS, regularity=Regularity.CONTINUOUS),
        replace(STAIRS, types={Type.REAL: Type.NATURAL}),
        Function(ball="abs_upper", defined=ALWAYS, regularity=Regularity.ANALYTIC),
        Function(ball="acosh", defined=ALWAYS),
        Function(ball="acosh", defined="x > 1"),
        Function(ball="sec", defined=ALWAYS),
        Function(ball="cot", defined="x != 0"),
        Function(ball="lambertw", defined="x >= -0.37"),
        Function(ball="sinc", defined=ALWAYS, monotone=(LINE,)),
        replace(ASINH, values="[-5, 5]"),
        replace(ASINH, derivative="1/(1 + x**2)"),
        replace(ASINH, sympy="sinh"),
        replace(ASINH, types=FUNCTIONS["sin"].types, cuts=()),
        replace(TOTIENT, least_argument=0),
        replace(TOTIENT, keeps_sign=True, values="[2, inf)"),
    ],
)
def test_a_wrong_or_missing_property_is_noticed(add, record):
    add("new", record)
    with pytest.raises(AssertionError):
        hold("new")


@pytest.mark.parametrize(
    ("name", "record", "true", "false"),
    [
        ("round", Function(formula="floor(x + 1/2)"), "abs(round(x) - x) <= 1/2", "round(x) <= x"),
        ("stairs", STAIRS, "stairs(x) > x - 1", "stairs(x) < x"),
        ("Ei", Function(ball="ei", defined="x != 0"), "Ei(x) > log(x)", "Ei(x) > x"),
        ("arsinh", ASINH, "sinh(arsinh(x)) == x", "arsinh(x) <= log(2*x)"),
        ("phi", TOTIENT, "phi(ceiling(x)) < x + 1", "phi(ceiling(x)) > x/3"),
    ],
)
def test_one_record_is_all_that_a_function_needs(add, name, record, true, false):
    add(name, record)
    hold(name)

    def verdict(claim):
        return check_claim(read_claim(claim, {"x": "(0, 1000)"}), Effort()).verdict

    assert verdict(true).is_green
    assert verdict(false) == "refuted"
    assert verdict(f"Limit({name}(t) - {name}(t + 1/2), (t, 1)) == 0") != "proved"
    assert verdict(f"Limit({name}(t), (t, 1/2)) == 1") != "proved"


def test_a_function_with_unknown_cuts_takes_its_principal_branch(add):
    add("arcosh", Function(ball="acosh", defined="x >= 1", types=FUNCTIONS["sin"].types))
    assert check_claim(read_claim("arcosh(0) == I*pi/2"), Effort()).verdict.is_green
