"""Python checks whose helpers are used at the edge of what they assume."""

from fractions import Fraction

import pytest
import sympy

import harness as h
from harness.catalogue.model import PythonCheck
from harness.errors import Location
from harness.search.outcome import Effort
from harness.search.python.outcomes import check_python

X = sympy.Symbol("x", positive=True)


def run(body):
    location = Location("blueprint/a.yaml", 1)
    check = PythonCheck(location=location, reference="unused", definitions={}, scope="small")
    return check_python(check, Effort(quick=True), function=body)


@pytest.mark.parametrize("wrap", [lambda x: [x], lambda x: (x, 1), lambda x: {1: x}])
def test_expressions_in_containers_are_not_compared_by_their_spelling(wrap):
    outcome = run(lambda case: h.equal(wrap((X + 1) ** 2), wrap(X**2 + 2 * X + 1)))
    assert outcome.verdict == "error"
    assert "sympy.Matrix" in outcome.detail


def test_a_polynomial_object_is_an_expression():
    assert run(lambda case: h.equal(sympy.Poly((X + 1) ** 2), (X + 1) ** 2)).verdict == "tested"
    assert run(lambda case: h.equal(sympy.Poly((X + 1) ** 2), X**2 + 1)).verdict == "refuted"


@pytest.mark.parametrize("piecewise", [sympy.Min(X, 100), sympy.Max(X, sympy.Rational(1, 100))])
def test_an_identity_is_tried_far_from_one(piecewise):
    assert run(lambda case: h.equal(piecewise, X)).verdict == "refuted"


def test_an_integer_power_needs_no_definite_matrix():
    def powers(case):
        A = case.matrix("A", 2, 2, -1, 1)
        yield h.matrix_power(A, 5) == A @ A @ A @ A @ A
        B = A + 3 * h.eye(2)
        yield h.matrix_power(B, -2) @ B @ B == h.matrix_power(A, 0)

    assert run(powers).verdict == "tested"


def test_a_wrong_convexity_is_the_fault_of_the_check():
    def quartic(case):
        a = case.real("a", 1, 2)

        def objective(x):
            return ((x - a) ** 4).sum(), 4 * (x - a) ** 3, h.diag(12 * (x - a) ** 2)

        return h.minimize(objective, h.zeros(1), convexity=1)[0] == a

    outcome = run(quartic)
    assert outcome.verdict == "error"
    assert "convexity" in outcome.detail


def test_a_sequence_may_be_of_fractions():
    assert run(lambda case: h.tends_to(lambda t: t + 1, 1, rate=1)).verdict == "tested"
    assert run(lambda case: h.tends_to(lambda t: t, Fraction(1, 99), rate=1)).verdict == "suspect"
