"""Python checks, from a body to its outcome."""

import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import strategies as st

import harness as h
from harness.catalogue.model import PythonCheck
from harness.errors import Location
from harness.language.parser import parse_expression
from harness.language.tree import Definition
from harness.search.outcome import Effort
from harness.search.python.outcomes import check_python


def run(body, scope="small sizes", examples=(), definitions=(), hooks=None, **effort):
    check = PythonCheck(
        location=Location("blueprint/a.yaml", 1),
        reference="unused",
        definitions={definition.name: definition for definition in definitions},
        scope=scope,
        examples=examples,
    )
    return check_python(check, Effort(**effort), function=body, **(hooks or {}))


def lipschitz(case, constant=1):
    A, B, lam = case.psd("A"), case.psd("B"), case.positive("lam")
    first, second = (h.inv(K + lam * h.eye(len(K))) for K in (A, B))
    return h.opnorm(first - second) <= constant * h.opnorm(A - B) / lam**2


def square_root(case):
    A = case.psd("A")
    root = h.matrix_power(A, Fraction(1, 2))
    return root @ root == A


def pseudo_inverse(case):
    n = case.size("n", 2)
    A = case.psd("A", n, rank=n - 1)
    case.assume("rank", h.eigvalsh(A)[1] > 0)
    return A @ h.matrix_power(A, -1, rank=n - 1) @ A == A


def orthogonal(case):
    Q = case.orthogonal("Q")
    return [h.eye(len(Q)) == Q.T @ Q, abs(h.det(Q)) == 1]


def entropy(case):
    p = case.weights("p", case.size("n"), zeros=True)
    yield -h.xlogx(p).sum() <= h.log(len(p))
    yield p.sum() == 1


def divergence(case):
    p, q = (case.weights(name, 3, zeros=True) for name in "pq")
    terms = h.where(p == 0, 0, h.where(q == 0, h.inf, p * h.log(p / q)))
    return abs(p - q).sum() ** 2 <= 2 * terms.sum()


def weighted(case):
    n, k = case.size("n"), case.size("k")
    X, Z = h.Space(case.weights("p", n)), h.Space(case.weights("nu", k))
    S = case.matrix("features", n, k, -1, 1) * Z.weights
    u, r = case.vector("u", k), case.vector("r", n)
    yield X.inner(S @ u, r) == Z.inner(u, h.adjoint(S, Z, X) @ r)
    yield h.opnorm(S, Z, X) <= 1


def ridge(case, shift=0):
    A, f = case.matrix("A", 3, 2, -1, 1), case.vector("f", 3)

    def objective(x):
        r = A @ x - f
        return (x @ x + r @ r) / 2, x + r @ A, h.eye(2) + A.T @ A

    x = h.minimize(objective, h.zeros(2), convexity=1)
    return x + shift == A.T @ h.solve(A @ A.T + h.eye(3), f)


def cube_root(case):
    a = case.real("a", 1, 8)
    return h.root(lambda x: x**3 - a, 0, 3) == a ** Fraction(1, 3)


def moments(case):
    mean, variance = case.real("mean"), case.positive("variance")
    x, w = h.gauss_hermite(3, mean, variance)
    yield (w * x * x).sum() == mean**2 + variance
    x, w = h.gauss_legendre(2, 0, variance)
    yield (w * x**3).sum() == variance**4 / 4


def boundary_layer(case):
    c = case.positive("c")
    return h.integral(lambda t: c * h.exp(-c * t), 0, 1) == 1 - h.exp(-c)


def sample_means(case):
    law, f = case.weights("law", 3), case.vector("f", 3)
    (rows, by_row), (counts, by_count) = h.samples(law, 3), h.multinomial(law, 3)
    return by_row @ f[rows].sum(1) ** 2 == by_count @ (counts @ f) ** 2


def ridgeless(case, in_range=True):
    K, g = case.psd("K"), case.vector("g", case.size("n"))
    f = K @ g if in_range else g
    return h.tends_to(lambda t: K @ h.solve(K + t * h.eye(len(K)), f), f, rate=1)


def logic(case):
    x = case.real("x")
    yield h.iff(x * x <= 1, abs(x) <= 1)
    yield h.implies(x > 1, h.log(x) < x)
    yield (x < 1) | ~(x < 0)


def two_routes_to_one_fraction(case):
    a = case.draw("a", st.fractions())
    return h.array((a + 1) ** 2) == a * a + 2 * a + 1


@pytest.mark.parametrize(
    "body",
    [
        *(lipschitz, square_root, pseudo_inverse, orthogonal, entropy, divergence, weighted),
        *(ridge, cube_root, moments, boundary_layer, sample_means, ridgeless, logic),
        two_routes_to_one_fraction,
        lambda c: c.real("x") / 3 <= Fraction(1, 3) * c.real("x"),
        lambda c: h.diverges(lambda t: c.positive("x") / h.sqrt(t), rate=Fraction(-1, 2)),
    ],
)
def test_true_claims_are_tested(body):
    outcome = run(body)
    assert outcome.verdict == "tested"
    assert outcome.cases >= 100


def test_a_witness_is_small_and_replays():
    def commuting(case):
        A, B = case.psd("A"), case.psd("B")
        return h.trace(A @ A @ B @ B) <= h.trace(A @ B @ A @ B)

    outcome = run(commuting)
    assert (outcome.verdict, outcome.witness["n"]) == ("refuted", "2")
    assert outcome.relation == "h.trace(A @ A @ B @ B) <= h.trace(A @ B @ A @ B)"
    A, B = (sympy.Matrix(sympy.sympify(outcome.witness[name])) for name in "AB")
    assert outcome.sides == (str((A * A * B * B).trace()), str((A * B * A * B).trace()))
    again = run(commuting, seed=5, replay=outcome.replay)
    assert (again.witness, again.cases) == (outcome.witness, 0)


@pytest.mark.parametrize("replay", ["", "x = 1", "[]", '{"picks": 3}'])
def test_a_replay_that_does_not_fit_is_ignored(replay):
    assert run(logic, replay=replay, quick=True).verdict == "tested"


@pytest.mark.parametrize(
    "body",
    [
        lambda c: lipschitz(c, Fraction(999, 1000)),
        lambda c: ridge(c, Fraction(1, 10**6)),
        lambda c: c.real("x") ** 2 > 0,
        lambda c: c.real("x", -c.positive("L"), c.positive("L")) < c.positive("L"),
        lambda c: c.real("x", 0, Fraction(1, 3)) < Fraction(1, 3),
        lambda c: h.exp(h.log(c.positive("x"))) == c.positive("x") * (1 + Fraction(1, 10**25)),
        lambda c: h.iff(c.real("x") > 0, c.real("x") > 1),
        lambda c: h.equal(
            sympy.sqrt(sympy.Symbol("x", real=True) ** 2), sympy.Symbol("x", real=True)
        ),
    ],
)
def test_false_claims_are_refuted(body):
    assert run(body).verdict == "refuted"


@pytest.mark.parametrize(
    "body",
    [
        lambda c: h.trace(h.inv(c.psd("A"))) >= 0,
        lambda c: h.log(c.real("x", 0)) < c.real("x", 0),
        lambda c: h.eigvalsh(c.matrix("A", 2, 2, -1, 1)) <= 3,
    ],
)
def test_undefined_sides_are_ill_posed(body):
    assert run(body).verdict == "ill-posed"


@pytest.mark.parametrize(
    "body",
    [
        lambda c: h.estimate(np.sin(float(c.real("x"))), 1e-12) <= c.real("x"),
        lambda c: h.integral(h.exp, 0, c.real("x", 1, 2)) == h.exp(c.real("x", 1, 2)),
        lambda c: ridgeless(c, in_range=False),
        lambda c: h.tends_to(lambda t: c.real("x") * t, 0, rate=2),
        lambda c: h.tends_to(lambda n: c.real("x") + Fraction(1, n), 0, rate=-1, along=[2, 32]),
        lambda c: h.diverges(lambda t: c.positive("x") + Fraction(1, t), rate=1),
        lambda c: h.frequency(c.rng().random(10_000) < 0.5) <= Fraction(2, 5),
    ],
)
def test_estimates_reach_only_suspect(body):
    assert run(body, quick=True).verdict == "suspect"


@pytest.mark.parametrize(
    ("body", "remedy"),
    [
        (lambda c: c.real("x") <= 1 / 3, "Fraction(1, 3)"),
        (lambda c: 0 <= c.real("x") <= 1, "two relations"),
        (lambda c: True, "bare boolean"),
        (lambda c: None, "returned nothing"),
        (lambda c: [], "no relation"),
        (lambda c: h.exp(c.real("x")) == h.exp(c.real("x")), "same computation"),
        (lambda c: c.real("x") <= c.positive("x"), "drawn twice"),
        (lambda c: c.vector("x", 2) <= c.vector("y", 3), "do not fit"),
        (lambda c: h.defined("f")(c.real("x")) > 0, "no definition of 'f'"),
        (lambda c: h.equal([0.1], [0.1]), "already rounded"),
    ],
)
def test_misuse_is_an_error_with_a_remedy(body, remedy):
    outcome = run(body, quick=True)
    assert outcome.verdict == "error"
    assert remedy in outcome.detail


def test_bounded_sizes_need_a_scope():
    outcome = run(lipschitz, scope=None)
    assert outcome.verdict == "error"
    assert "`scope`" in outcome.detail


def test_hypotheses_that_are_never_met_are_inconclusive():
    def empty(case):
        case.assume("impossible", case.real("x") ** 2 < -1)
        return case.real("x") > 0

    outcome = run(empty, quick=True)
    assert (outcome.verdict, outcome.cases) == ("inconclusive", 0)
    assert outcome.skipped["hypotheses not met"] > 100


def test_a_premise_that_is_never_met_is_inconclusive():
    def vacuous(case):
        x = case.real("x")
        return [x < x + 1, h.implies(x * x < -1, x > 0).named("the second part")]

    outcome = run(vacuous, quick=True)
    assert outcome.verdict == "inconclusive"
    assert "the second part" in outcome.detail


def test_only_exact_exhaustion_without_a_scope_proves():
    def gauss(case):
        n = case.integer("n", 1, 20)
        return h.array(range(n + 1)).sum() == n * (n + 1) // 2

    def inexact(case):
        n = case.integer("n", 2, 20)
        return h.exp(h.log(n)) == n

    proof = run(gauss, scope=None, examples=({"n": "7"},))
    assert (proof.verdict, proof.cases) == ("proved", 20)
    assert run(gauss).verdict == "tested"
    assert run(inexact, scope=None).verdict == "tested"
    assert run(lambda c: h.tends_to(h.array, 0, rate=1), scope=None).verdict == "tested"
    assert run(lambda c: h.array(c.integer("n", 0, 300)) != 137, scope=None).witness == {"n": "137"}


def test_a_sympy_identity_is_never_proved_since_it_may_hide_a_pole():
    S, T = sympy.symbols("S T", commutative=False)
    x = sympy.Symbol("x")
    assert run(lambda c: h.equal(T * (S * T + x), (T * S + x) * T), None).verdict == "tested"
    assert run(lambda c: h.equal(x**2 / x * (x + 1), x**2 + x), None).verdict == "tested"
    assert run(lambda c: h.equal((x**2 - 1) / (x - 1), x + 1), None).verdict == "tested"
    assert run(lambda c: h.equal(S * T, T * S), None).verdict == "refuted"


def test_hypothesis_shrinks_the_witness():
    def disjoint(case):
        A, B = (case.draw(name, st.frozensets(st.integers(0, 9))) for name in "AB")
        return h.equal(len(A | B), len(A) + len(B))

    outcome = run(disjoint)
    assert outcome.witness["A"] == outcome.witness["B"]
    assert len(outcome.witness["A"]) == len("{0}")


def test_a_costly_model_declares_its_cases():
    body = h.costly(cases=7)(lambda c: h.estimate(np.tanh(float(c.real("x"))), 1e-12) <= 1)
    outcome = run(body)
    assert (outcome.verdict, outcome.cases) == ("tested", 7)


def test_examples_are_tried_and_must_fit():
    def needle(case):
        return abs(case.vector("x", 2) - [Fraction(123, 457), 5]).sum() > 0

    assert run(needle, examples=({"x": "[123/457, 5]"},)).witness == {"x": "[123/457, 5]"}
    assert run(needle, examples=({"y": "1"},)).verdict == "error"


def test_definitions_can_be_called_and_replaced():
    f = Definition("f", ("x",), parse_expression("Integral(2*t, (t, 0, x))", ["x"]))

    def body(case):
        x = case.vector("x", 2, 0, 3)
        return h.defined("f")(x) == x * x

    assert run(body, definitions=[f], quick=True).verdict == "tested"
    hooks = {"bodies": {f: parse_expression("x**3", ["x"])}}
    assert run(body, definitions=[f], hooks=hooks, quick=True).verdict == "refuted"


@pytest.mark.parametrize("dropped", ["A psd", "lam > 0"])
def test_dropping_a_needed_hypothesis_gives_a_violation(dropped):
    assert run(lipschitz, hooks={"dropped": dropped}, quick=True).verdict.is_violation


def test_a_seed_repeats():
    assert run(weighted, seed=3, quick=True) == run(weighted, seed=3, quick=True)


def test_importing_the_package_loads_nothing_numerical():
    code = "import sys; from harness import errors; assert not {'numpy', 'flint'} & {*sys.modules}"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_every_option_of_a_choice_is_tried():
    def body(case):
        x = case.vector("x", case.size("n"))
        return x - 1 < x - (2 if case.choice("k", range(24)) == 17 else 0)

    assert all(run(body, seed=seed, quick=True).witness["k"] == "17" for seed in range(3))


def test_an_identity_does_not_blind_the_search():
    def body(case):
        x = case.vector("x", 3, -1, 1)
        yield h.exp(x) ** 2 == h.exp(2 * x)
        yield 1 + h.norm(x - Fraction(3, 7)) >= Fraction(1001, 1000)

    assert run(body).verdict == "refuted"
