"""Failures on a cut, beside a face of many variables, and at a lone solution in integers."""

import re

import pytest

from harness.language.reading import read_claim
from harness.search.inline.stages import check_claim
from harness.search.outcome import Effort

PLANE = {"z": "complex"}
FIFTH_POWERS = "a**5 + b**5 + c**5 + d**5"
# The other searches of integers are long, and these cases need only a part of the usual effort.
BRIEF = 0.2
SOLUTIONS = "every solution of the equation"


def check(claim, variables, assume=(), **effort):
    return check_claim(read_claim(claim, variables, assume), Effort(prove=False, **effort))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        (
            "atan(2*z) == atan(z) + atan(z/(1 + 2*z**2))",
            ["1 + z**2 != 0", "1 + 2*z**2 != 0", "1 + 4*z**2 != 0"],
        ),
        ("atan(z) == I/2*log((I + z)/(I - z))", ["20 < abs(z) < 21"]),
        ("log(z - 1000) - log(z - 1001) == log((z - 1000)/(z - 1001))", ["z != 1000", "z != 1001"]),
        ("asin(conj(z/50 + I/7)) == conj(asin(z/50 + I/7))", []),
        ("arg(1/(z + pi*I)) == -arg(z + pi*I)", ["z + pi*I != 0"]),
        ("sqrt(1/z**3) == 1/sqrt(z**3)", ["re(z) > 0"]),
    ],
)
def test_an_identity_that_fails_only_on_a_cut_is_refuted(claim, assume, seed):
    assert check(claim, PLANE, assume, seed=seed).verdict == "refuted"


def test_a_cut_is_reached_in_several_variables():
    claim, assume = "(1/(z - w))**(1/3) == 1/(z - w)**(1/3)", ["z != w", "im(z) > 3", "re(w) > 5"]
    assert check(claim, {**PLANE, "w": "complex"}, assume).verdict == "refuted"


@pytest.mark.parametrize(
    "claim", ["asin(z) + acos(z) == pi/2", "acosh(z) == log(z + sqrt(z + 1)*sqrt(z - 1))"]
)
def test_an_identity_that_holds_on_its_cuts_is_tested(claim):
    assert check(claim, PLANE).verdict == "tested"


def shapiro(n, bound):
    terms = (f"x{i}/(x{(i + 1) % n} + x{(i + 2) % n})" for i in range(n))
    return f"{' + '.join(terms)} >= {bound}", {f"x{i}": "(0, inf)" for i in range(n)}


@pytest.mark.parametrize(("n", "verdict"), [(8, "tested"), (14, "refuted"), (20, "refuted")])
def test_shapiros_inequality(n, verdict):
    assert check(*shapiro(n, n // 2)).verdict == verdict


def test_shapiros_inequality_for_a_vector():
    claim = "Sum(x[i]/(x[(i + 1) % 16] + x[(i + 2) % 16]), (i, 0, 15)) >= 8"
    assert check(claim, {"x": "vector(16) of (0, inf)"}).verdict == "refuted"


def test_a_narrow_margin_gets_more_cases_than_a_wide_one():
    assert check(*shapiro(12, 6)).cases > 1.5 * check(*shapiro(12, 1)).cases


def positive(names):
    return dict.fromkeys(names, "int [1, inf)")


@pytest.mark.parametrize(
    ("claim", "variables", "assume", "witness"),
    [
        (f"{FIFTH_POWERS} != e**5", positive("abcde"), [], {27, 84, 110, 133, 144}),
        ("a < d", positive("abcde"), [f"{FIFTH_POWERS} == e**5"], {27, 84, 110, 133, 144}),
        (
            "implies(a**4 + b**4 == n and c**4 + d**4 == n, a == c or a == d)",
            positive("nabcd"),
            [],
            {635318657, 59, 158, 133, 134},
        ),
        ("a**3 + b**3 + c**3 != 51", dict.fromkeys("abc", "int"), [], {-796, 602, 659}),
        ("2**a + 3*(b**5 + c**4) != 2**70 + 3*(77**5 + 91**4)", positive("abc"), [], {70, 77, 91}),
    ],
)
def test_a_lone_solution_is_met_in_the_middle(claim, variables, assume, witness):
    outcome = check(claim, variables, assume, share=BRIEF)
    assert outcome.verdict == "refuted"
    assert set(map(int, outcome.witness.values())) == witness


def test_the_box_of_solutions_stops_short_of_one_that_was_missed():
    outcome = check(f"{FIFTH_POWERS} != e**5", positive("abcde"), share=0.01)
    box = re.fullmatch(r"the box of a, b, c, d, e from 1 to (\d+)", outcome.reached[SOLUTIONS])
    assert outcome.verdict == "tested"
    assert 8 < int(box[1]) < 144


def test_a_quick_search_does_not_meet_in_the_middle():
    outcome = check(f"{FIFTH_POWERS} != e**5", positive("abcde"), quick=True)
    assert outcome.verdict == "tested"
    assert SOLUTIONS not in outcome.reached
