"""SymPy's solutions are certified, and its effort is bounded."""

import sys

import pytest
import sympy

from harness.language.printer import show
from harness.language.reading import read_claim
from harness.language.types import Type
from harness.rigorous.point.certify import Status, certify
from harness.rigorous.verdict import read_point
from harness.search.hints.allowance import Allowance
from harness.search.hints.solutions import solutions


def solve(text, names, domain):
    claim = read_claim(text, dict.fromkeys(names, domain), [])
    return claim, solutions(claim.relations, [claim.variable(name) for name in names])


@pytest.mark.parametrize(
    ("text", "names", "domain", "count"),
    [
        ("2**x == 8*4**x", "x", "real", 1),
        ("log(x) + log(x - 1) == log(6)", "x", "real", 1),
        ("exp(x) == 0.12345", "x", "real", 1),
        ("sinh(x) == 3", "x", "real", 1),
        ("x**3 == -2", "x", "real", 1),
        ("exp(x) + exp(y) == 5 and exp(x) - exp(y) == 1", "xy", "real", 1),
        ("z**2 + z + 1 == 0", "z", "complex", 2),
        ("z**3 == -2", "z", "complex", 3),
        ("sin(z) == 2", "z", "complex", 2),
    ],
)
def test_solutions_hold_as_they_are_printed(text, names, domain, count):
    claim, found = solve(text, names, domain)
    assert len(found) == count
    for point in found:
        assert domain == "complex" or all(value.type <= Type.REAL for value in point.values())
        printed = read_point({name: show(value) for name, value in point.items()})
        assert certify(claim, printed).status in (Status.HOLDS, Status.AGREES)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("x**2 + x + 1 == 0", "x"),
        ("x + exp(y) == 1", "xy"),
        ("cos(x) == x", "x"),
        ("isprime(x) == 1", "x"),
        ("Integral(t, (t, 0, x)) == 1", "x"),
        # Each of these would hang in a few calls.
        ("log(log(x)/log(30))/log(30) == 30", "x"),
        ("(((x**16 + 1)**16 + x)**16 + x)**16 == x", "x"),
        ("exp(x/31) + exp(x/29) + exp(x/23) + exp(x/19) == 3", "x"),
    ],
)
def test_nothing_is_proposed(text, names):
    assert solve(text, names, "real")[1] == []


def test_a_huge_solution_is_not_computed():
    (point,) = solve("log(x)/log(2) == 10**15", "x", "real")[1]
    assert len(show(point["x"])) < 50


def test_a_parameter_may_stay_in_a_solution():
    claim = read_claim("exp(x) == 1 + a**2", {"a": "real", "x": "real"}, [])
    (point,) = solutions(claim.relations, [claim.variable("x")])
    assert point["x"].free == {"a"}


def test_an_endless_task_is_stopped_though_it_catches_exceptions():
    def endless():
        while True:
            try:
                sympy.expand(sympy.Dummy() + 1)
            except Exception:
                continue

    tracer = sys.gettrace()
    assert Allowance(10_000).run(endless) is None
    assert sys.gettrace() is tracer


def test_an_earlier_task_makes_none_cheaper():
    def calls():
        allowance, x = Allowance(), sympy.Symbol("x")
        assert allowance.run(lambda: sympy.integrate(1 / (1 + x**3), x)) is not None
        return Allowance().left - allowance.left

    assert calls() == pytest.approx(calls(), rel=0.1)
