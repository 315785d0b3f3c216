"""Laws, finite structures and big-O claims, from a body to its outcome."""

import math
from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from flint import arb

import harness as h
from harness import entropy as H
from harness import kl_divergence as KL
from harness import mutual_information as MI
from harness.api.discrete.groups import abelian_groups
from harness.api.float_system import FloatSystem
from harness.api.system import using
from harness.catalogue.model import PythonCheck
from harness.errors import Location
from harness.language.parser import parse_expression
from harness.language.tree import Definition
from harness.search.outcome import Effort
from harness.search.python.outcomes import check_python

HALF = Fraction(1, 2)
THETA = Definition("theta", ("x",), parse_expression("Sum(log(p), (p, primes(2, x)))", ["x"]))


def run(body, scope="small sizes", examples=(), **effort):
    location = Location("blueprint/a.yaml", 1)
    check = PythonCheck(
        location=location,
        reference="",
        definitions={"theta": THETA},
        scope=scope,
        examples=examples,
    )
    return check_python(check, Effort(**effort), function=body)


def shannon(masses):
    return -sum(p * math.log(p) for p in masses.values() if p)


@pytest.mark.parametrize("seed", range(4))
def test_entropies_agree_with_a_count_over_all_outcomes(seed):
    rng = np.random.default_rng(seed)
    table, noise = rng.integers(0, 4, (3, 4)), rng.integers(1, 5, (4, 2))

    def counted(function):
        masses = Counter()
        for x, y, z, w in product(range(3), range(4), range(2), range(3)):
            masses[function(x, y, z, w)] += (
                table[x, y] / table.sum() * noise[y, z] / noise[y].sum() / 3
            )
        return shannon(masses)

    def computed():
        W = h.uniform(3)
        X, Y = h.with_law(h.array(table) / int(table.sum()))
        Z = h.kernel(h.array(noise) / noise.sum(1, keepdims=True))(Y)
        return H(Z * W - X, Y), H(Z, given=X + W), MI((W, Z), X + W, given=Y * Y)

    expected = (
        counted(lambda x, y, z, w: (z * w - x, y)),
        counted(lambda x, y, z, w: (z, x + w)) - counted(lambda x, y, z, w: x + w),
        counted(lambda x, y, z, w: (w, z, y))
        + counted(lambda x, y, z, w: (x + w, y))
        - counted(lambda x, y, z, w: (w, z, x, y))
        - counted(lambda x, y, z, w: y),
    )
    balls = [x.data[0].item() for x in computed()]
    assert list(map(float, balls)) == pytest.approx(expected)
    with using(FloatSystem()):
        floats = [[part.item() for part in x.data] for x in computed()]
    for ball, (value, error) in zip(balls, floats, strict=True):
        assert error < 1e-12
        assert ball.overlaps(arb(value, error))


def test_there_is_one_group_of_each_kind():
    orders = Counter(map(len, abelian_groups(16)))
    assert [orders[n] for n in (1, 4, 6, 8, 12, 16)] == [0, 2, 1, 3, 2, 5]
    assert list(map(len, abelian_groups(9, exponent=2))) == [2, 4, 8]


def chain_rules(case):
    X, Y, Z = case.joint("X Y Z", 2, 3, "ab")
    yield H(X, Y) == H(Y) + H(X, given=Y)
    yield H(X, Y, given=Z) == h.average(H, X, Y, given=Z)
    yield MI(X, Y, given=Z) == H(X, given=Z) - H(X, given=(Y, Z))
    yield h.law(Z, X) == h.law(X, Y, Z).sum(1).T


def copying(case):
    X, Y = case.joint("X Y")
    A, B = h.copies(X, Y)
    (C,) = h.copies(X, given=Y)
    yield H(A, B, X) == H(X, Y) + H(X)
    yield h.law(C, Y) == h.law(X, Y)
    yield MI(X, C, given=Y) == 0
    yield MI(X, Y) == KL(h.law(X, Y), h.law(A, Y))


def divergences(case):
    P, Q = case.independent("P Q")
    yield h.f_divergence(h.xlogx, P, Q, slope=h.inf) == KL(P, Q)
    yield h.f_divergence(lambda t: -h.log(t), P, Q, slope=0, at_zero=h.inf) == KL(Q, P)
    yield h.f_divergence(lambda t: abs(t - 1) / 2, P, Q, slope=HALF) == h.total_variation(P, Q)


def bayes(case):
    X, Y = case.joint("X Y", 3)
    case.assume("possible", h.law(Y)[1] > 0)
    (A,) = h.conditioned(X, given=Y, equals=1)
    return A.mean() * h.law(Y)[1] == (X * Y.map(lambda y: int(y == 1))).mean()


def shear(case):
    G = case.group()
    X, Y = case.joint("X Y", G)
    return H(-X + 2 * Y + max(G), given=Y) == H(X, given=Y)


def cauchy_davenport(case):
    G = h.Group(7)
    A, B = case.subset("A", G, 1), case.subset("B", G, 1)
    return h.array(len({a + b for a in A for b in B})) >= min(7, len(A) + len(B) - 1)


def injection(case):
    f, A = case.map("f", 3, 5, injective=True), case.subset("A", 3)
    return h.equal(f.preimage(f.image(A)), A)


def special_functions(case):
    n, x = case.integer("n", 1, 30), case.real("x", 0, 1, "()")
    yield h.divisor_sigma(n) == sum(d for d in range(1, n + 1) if n % d == 0)
    yield h.lcm(n, 4, 6) == math.lcm(n, 12)
    yield h.harmonic(n) == h.digamma(n + 1) + h.EulerGamma
    yield x * h.hyp2f1(1, 1, 2, -x) == h.log(1 + x)


@pytest.mark.parametrize(
    "body",
    [
        chain_rules,
        copying,
        divergences,
        bayes,
        shear,
        cauchy_davenport,
        injection,
        special_functions,
    ],
)
def test_true_statements_are_tested(body):
    outcome = run(body, quick=True)
    assert (outcome.verdict, outcome.detail) == ("tested", None)


def test_draws_include_zeros_point_masses_and_nearly_equal_laws():
    seen = []

    def body(case):
        P, Q = case.independent("P Q", 6)
        if len(h.law(P).data) == 2:
            seen.append([h.law(X).data[0] for X in (P, Q)])
        return KL(P, Q) >= 0

    assert run(body).verdict == "tested"
    p, q = np.concatenate(seen, -1)
    atoms, distance = (p > 0).sum(0), np.abs(p - q).sum(0)
    for kind in (atoms == 1, atoms == 3, atoms == 6, (distance > 0) & (distance < 1e-3)):
        assert kind.mean() > 0.005


@pytest.mark.parametrize("seed", range(3))
def test_a_witness_has_the_smallest_support(seed):
    outcome = run(lambda case: MI(*case.joint("X Y", 5)) <= h.log(2), seed=seed)
    assert outcome.verdict == "refuted"
    assert outcome.witness["X, Y"].count(":") == outcome.witness["X, Y"].count(": 1/3") == 3


def test_ingletons_inequality_fails_on_four_atoms():
    def body(case):
        A, B, C, D = case.joint("A B C D", 2)
        return MI(A, B) <= MI(A, B, given=C) + MI(A, B, given=D) + MI(C, D)

    outcome = run(body)
    assert outcome.verdict == "refuted"
    assert outcome.witness["A, B, C, D"].count(":") == 4


def test_an_infinite_divergence_is_a_value():
    outcome = run(lambda case: KL(*case.independent("P Q")) < h.inf)
    assert (outcome.verdict, outcome.sides) == ("refuted", ("inf", "inf"))
    assert sorted(outcome.witness.values()) == ["2", "{0: 1}", "{1: 1}"]


def test_an_example_gives_the_weights_of_a_law():
    def body(case):
        return h.law(case.variable("X", 2))[0] != Fraction(123, 1000)

    outcome = run(body, examples=({"X": "[123, 877]"},))
    assert outcome.witness == {"X": "{0: 0.123, 1: 0.877}"}


def null_event(case):
    X, Y = case.joint("X Y", 2)
    return H(*h.conditioned(X, given=Y, equals=1)) <= h.log(2)


def no_law(case):
    t = case.real("t", 0, 2)
    return H(*h.with_law([t, 1 - t])) <= h.log(2)


@pytest.mark.parametrize("body", [null_event, no_law])
def test_what_is_not_a_law_is_ill_posed(body):
    assert run(body).verdict == "ill-posed"


def images(case):
    f, A, B = case.map("f", 3, 3), case.subset("A", 3), case.subset("B", 3)
    return h.equal(f.image(A & B), f.image(A) & f.image(B))


def test_sets_and_maps_shrink():
    witness = run(images).witness
    assert witness["f"] == "{0: 0, 1: 0, 2: 0}"
    assert {witness["A"], witness["B"]} == {"{0}", "{1}"}


def test_sequences_shrink():
    def body(case):
        a = case.sequence("a", 0, 5, increasing=True)
        return h.array(a[-1]) <= 2 * a[0] + 1

    assert run(body).witness == {"a": "[0, 2]"}


def test_step_functions_shrink():
    def body(case):
        f = case.step_function("f", 0, 1, pieces=2)
        return h.array(h.step_integral(lambda y: y * y, f)) <= h.step_integral(abs, f) ** 2

    assert run(body).witness["f"] in ("1 on [0, 1/2)", "1 on [1/2, 1)")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda case: H(*case.joint("X X")) >= 0, "distinct names"),
        (lambda case: H(*case.joint("X Y Z", 2, 3)) >= 0, "one for each"),
        (lambda case: H(*case.joint("X Y Z", 100)) >= 0, "more outcomes than"),
        (lambda case: H(case.variable("X", 0)) >= 0, "nothing meets"),
        (lambda case: H(case.weights("p", 3)) >= 0, "with_law"),
        (lambda case: H(case.kernel("K", 2, 2)(case.variable("X", 3))) >= 0, "kernel's source"),
        (lambda case: H(case.variable("X") * 0.5) >= 0, "exact Python values"),
        (lambda case: case.variable("X") == case.variable("Y"), "compare laws"),
        (lambda case: h.equal(case.map("f", 3, 2, injective=True), {}), "nothing meets"),
        (lambda case: h.big_o(case.real("x"), 1) | (case.real("x") > 0), "joined only by"),
    ],
)
def test_misuse_is_explained(body, message):
    outcome = run(body)
    assert outcome.verdict == "error"
    assert message in outcome.detail


@pytest.mark.parametrize(
    "body",
    [
        lambda case: H(case.variable("X")) >= 0,
        lambda case: H(case.variable("X", case.group())) >= 0,
        lambda case: h.array(case.step_function("f", 0, 1)(0)) >= 0,
    ],
)
def test_bounded_draws_need_a_scope(body):
    assert "`scope`" in run(body, scope=None).detail


def from_three(sides):
    return lambda case: h.big_o(*sides(case.real("x", 3)))


@pytest.mark.parametrize(
    ("sides", "constant"),
    [
        (lambda x: (h.sin(1 / x) - 1 / x, x**-3), "0.167"),
        (lambda x: (h.sin(x), 1), "1"),
        (lambda x: (x, 1 + x / 10**30), "1e+30"),
        (lambda x: (h.primepi(x), x / h.log(x)), None),
        (lambda x: (h.log(x) ** 10, x ** Fraction(1, 100)), None),
        (lambda x: (h.log(x), x ** Fraction(1, 1000)), None),
        (lambda x: (1 - 1 / h.log(h.log(x + 13)), 1), None),
        (lambda x: (h.primepi(x) * h.log(x) ** 10, x * h.sqrt(x)), None),
    ],
)
def test_a_bounded_ratio_is_tested_however_late_it_settles(sides, constant):
    outcome = run(from_three(sides), scope=None)
    assert outcome.verdict == "tested"
    assert outcome.observed["C"] == constant or constant is None


@pytest.mark.parametrize(
    "body",
    [
        from_three(lambda x: (h.log(h.log(x)), 1)),
        from_three(lambda x: (x * h.sin(x), 1)),
        from_three(lambda x: (h.exp(x), x**50)),
        from_three(lambda x: (x ** Fraction(101, 100), x)),
        from_three(lambda x: (h.primepi(x), h.sqrt(x))),
        from_three(lambda x: (h.defined("theta")(x), h.sqrt(x))),
        from_three(lambda x: (1, x - 3)),
        lambda case: h.big_o(h.log(case.real("x", 0, 1, "(]")), 1),
        lambda case: h.big_o(h.minimum(case.positive("a"), case.positive("b")), 1),
        lambda case: h.big_o(h.sqrt(abs(gap := case.real("a", 0, 1) - case.real("b", 0, 1))), gap),
    ],
)
def test_growth_without_bound_is_suspect(body):
    outcome = run(body, quick=True)
    assert outcome.verdict == "suspect"
    assert outcome.witness


def test_a_hypothesis_that_ends_the_range_bounds_the_ratio():
    def assumed(case):
        case.assume("small", case.positive("x") <= 10**8)
        return h.big_o(case.positive("x"), 1)

    def implied(case):
        return h.implies(case.positive("x") <= 10**8, h.big_o(case.positive("x"), 1))

    assert run(assumed).verdict == run(implied).verdict == "tested"


def test_constants_are_named_and_follow_their_premises():
    def body(case):
        x = case.positive("x")
        yield h.implies(x >= 1, h.big_o(2 * x, x**2, "far"))
        yield h.implies(x <= 1, h.big_o(3 * x**2, x, "near"))

    outcome = run(body)
    assert (outcome.verdict, outcome.observed) == ("tested", {"far": "2", "near": "3"})


def test_a_big_o_claim_is_never_proved():
    outcome = run(lambda case: h.big_o(case.integer("n", 1, 5) ** 2, 1), scope=None)
    assert (outcome.verdict, outcome.observed) == ("tested", {"C": "25"})
