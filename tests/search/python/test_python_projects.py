"""What needs a real `checks/` package: loading, Python definitions and the hooks for mutation."""

import sys

import numpy as np
import pytest
from flint import arb, fmpq

from harness.api.external import call_balls, call_floats
from harness.catalogue.model import PythonCheck
from harness.errors import Location
from harness.floats import exact
from harness.mutation.python_sharpness import largest_ratios
from harness.mutation.survey import survey
from harness.rigorous.point.values import Undecided, Undefined
from harness.search.outcome import Effort
from harness.search.python.outcomes import check_python

SOURCE = """
import math
from harness import estimate, sqrt

def slack(case):
    A, x, c = case.psd("A", 2), case.vector("x", 2), case.real("c", 0, 1, "(]")
    case.assume("x is not 0", x @ x > 0)
    yield (c * abs(x[0] * x[1]) <= 2 * (x @ x)).named("slack")
    yield A.T == A

def rounded(case):
    return case.real("x") <= 0.5

def root(x):
    return sqrt(x)

def plain(x):
    return estimate(math.exp(float(x)), 1e-12)
"""


@pytest.fixture(autouse=True)
def checks(project, monkeypatch):
    def forget():
        for name in [name for name in sys.modules if name.split(".")[0] == "checks"]:
            del sys.modules[name]

    monkeypatch.syspath_prepend(project({"checks/__init__.py": "", "checks/m.py": SOURCE}))
    forget()
    yield
    forget()


def check(name):
    return PythonCheck(location=Location("a.yaml", 1), reference=f"m.{name}", definitions={})


def test_errors_name_their_place():
    assert check_python(check("rounded"), Effort()).detail.startswith("checks/m.py:12: ")
    assert "Did you mean 'slack'?" in check_python(check("slak"), Effort()).detail


def test_hypotheses_are_listed():
    hypotheses = survey(check("slack"), Effort(quick=True, prove=False)).hypotheses
    assert hypotheses == ["A psd", "c > 0", "c <= 1", "x is not 0"]


def test_the_largest_ratio_is_found():
    (found,) = largest_ratios(check("slack"), Effort())
    assert (found.relation, found.at["c"]) == ("slack", "1")
    assert found.ratio == pytest.approx(1 / 4, rel=1e-3)


def test_a_python_definition_runs_in_both_systems():
    assert call_floats("m.root", [exact([[4.0], [9.0]])]).value.tolist() == [[2], [3]]
    assert call_balls("m.root", [fmpq(9, 4)]) == fmpq(3, 2)
    with pytest.raises(Undefined):
        call_balls("m.root", [fmpq(-1)])
    with pytest.raises(Undecided):
        call_balls("m.root", [arb(0, 1)])


def test_an_estimated_definition_certifies_nothing():
    np.testing.assert_allclose(call_floats("m.plain", [exact([0.0, 1.0])]).value, [1, np.e])
    with pytest.raises(Undecided):
        call_balls("m.plain", [fmpq(1)])
