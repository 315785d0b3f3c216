"""The three promises, on random claims and on the structure of the code."""

import ast
from pathlib import Path

import pytest

from benchmarks.soundness import analysis, judge

PACKAGE = Path(__file__).parents[1] / "harness"


@pytest.mark.parametrize("first", range(0, 120, 30))
@pytest.mark.parametrize("is_true", [True, False])
def test_no_random_claim_gets_a_wrong_verdict(is_true, first):
    results = [analysis.attempt(is_true, number) for number in range(first, first + 30)]
    assert [fault for _, fault in results if fault] == []
    right = [verdict.is_green if is_true else verdict.is_violation for verdict, _ in results]
    assert sum(right) >= 15


@pytest.mark.parametrize("family", judge.FAMILIES)
def test_no_random_claim_of_the_wider_language_gets_a_wrong_verdict(family):
    count = 3 * judge.FAMILIES[family][1]
    results = [judge.attempt(family, number) for number in range(count)]
    assert [fault for _, fault in results if fault] == []
    verdicts = [verdict for verdict, _ in results]
    assert count < 10 or ("proved" in verdicts and "refuted" in verdicts)


def test_the_oracle_shares_no_code_with_the_harness():
    paths = (PACKAGE.parent / "benchmarks/soundness").glob("*.py")
    users = {path.stem for path in paths if "from harness" in path.read_text(encoding="utf-8")}
    assert users == {"__main__", "analysis", "judge"}


def test_only_the_core_makes_a_strong_verdict():
    strong = [f"Verdict.{name}" for name in ("REFUTED", "ILL_POSED", "VACUOUS", "PROVED")]

    def makes_one(path):
        return any(
            isinstance(node, ast.Attribute) and ast.unparse(node) in strong
            for parent in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
            if not isinstance(parent, ast.Compare)  # which only reads one
            for node in ast.iter_child_nodes(parent)
        )

    engines = ("rigorous", "floats", "api", "search", "runner", "mutation")
    paths = (path for name in engines for path in (PACKAGE / name).rglob("*.py"))
    # The second carries a verdict over from a claim to the Lean statement that it was read from.
    trusted = {"verdict.py", "deciding.py"}
    assert sorted(path.name for path in paths if makes_one(path)) == sorted(trusted)
