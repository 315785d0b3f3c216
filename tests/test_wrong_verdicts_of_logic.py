"""Claims with quantifiers, collections and functions on which the fuzzers found a fault."""

import pytest

from harness.language.reading import read_claim
from harness.rigorous.attempts import by_z3
from harness.search.inline.stages import check_claim
from harness.search.outcome import Effort

GREEN = {"tested", "proved"}
TABLE = "((a, b), [[0, 1], [1, 1], [2, 1]])"
CASES = {
    "row-decides-after-undefined-one": (f"Exists(1/a == b, {TABLE})", {}, [], {"proved"}),
    "row-denies-after-undefined-one": (f"not ForAll(1/a == b, {TABLE})", {}, [], {"proved"}),
    "unused-entry-is-undefined": (
        "Exists(a == b, ((a, b), [[1, 1], [2, 1/0]]))",
        {},
        [],
        {"ill-posed"},
    ),
    "no-row-decides": (f"not Exists(1/a == 3*b, {TABLE})", {}, [], {"ill-posed"}),
    "each-row-is-proved": (f"ForAll(log(x) < x + a, {TABLE})", {"x": "(0, inf)"}, [], {"proved"}),
    "integer-joins-residues": ("a in {a + 1} | {7}", {"a": "mod 5"}, ["a == 2"], {"proved"}),
    "integer-for-residues": (
        "a in ([a] if a < 1 else [7])",
        {"a": "mod 5"},
        ["a == 2"],
        {"proved"},
    ),
    "quotient-among-residues": ("3*a in [a/2]", {"a": "mod 5"}, [], {"proved"}),
    "size-is-natural": (
        "a != 2**abs(k)",
        {"a": "mod 5", "k": "int [-3, 3]"},
        ["a < 1"],
        {"proved"},
    ),
    "empty-range-before-dependent-one": (
        "n >= 0 or ForAll(v[n - 1] <= j or n < i, (j, v[n - 1], 2), (i, j, 2))",
        {"n": "int [0, 2]", "v": "vector(n) of int [0, 1]"},
        [],
        GREEN | {"inconclusive"},
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_verdict_is_right(name):
    *parts, verdicts = CASES[name]
    assert check_claim(read_claim(*parts), Effort()).verdict in verdicts


def test_a_model_need_not_mention_every_function():
    claim = read_claim("x > 2", {"f": "int -> int", "x": "int"})
    assert by_z3(claim, 1000).point.keys() == {"f", "x"}


def test_an_angle_with_a_vast_exponent_does_not_end_the_process(harness):
    angle = "atan(tan(exp(-10**30)))"
    result = harness("falsify", f"{angle} == floor({angle}) + exp(-10**30)")
    assert result.stdout.split()[0] in GREEN
