import pytest

from harness.language.reading import read_claim
from harness.search.inline.stages import check_claim
from harness.search.outcome import Effort

PLANE = {"x": "real", "y": "real"}


def check(claim, assume=(), variables=PLANE, seed=0):
    effort = Effort(seed=seed, prove=False, quick=True)
    return check_claim(read_claim(claim, variables, assume), effort)


@pytest.mark.parametrize(
    ("claim", "assume", "verdict"),
    [
        ("x*y <= 0.49", ["x + y == 1 or x**2 + y**2 == 1"], "refuted"),
        ("x*y <= 1.6", ["x + y == sqrt(2) or x**2 + y**2 == pi"], "tested"),
        ("x + y < 9", ["x + y < 0 or x > 3 and x*y == pi", "x == 7*pi or x < 0"], "refuted"),
        ("log(x) >= y", ["x <= 0 and y == 0 and x > 0 or x > 0 and log(x) == y + pi"], "tested"),
        # Alone, the second part has no value at x = -1, where the first spares it.
        ("x < 3", ["x <= 0 or sqrt(x) == 1 - y**2"], "tested"),
        ("(17*x - 4)**2 + 3*abs(19*y + 5*x - pi) > 0", [], "refuted"),
        ("(17*x - 4)**2 + 3*abs(19*y + 5*x - pi) > 0", ["y < 0"], "tested"),
    ],
)
def test_equalities_that_no_draw_would_meet_are_solved(claim, assume, verdict):
    assert check(claim, assume).verdict == verdict


def test_a_few_solutions_do_not_count_as_many_cases():
    assert check("x < 4", ["x == pi or x == E"], {"x": "real"}).cases <= 2


@pytest.mark.parametrize("seed", range(4))
def test_a_lone_integer_solution_is_found_whatever_the_seed(seed):
    positive = {"a": "int [1, inf)", "b": "int [1, inf)"}
    assert check("a**2 != 1 + 13*b**2", (), positive, seed).verdict == "refuted"
