"""Our reading of Lean against Lean itself."""

import random
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest

from benchmarks.lean_oracle.cases import cases
from benchmarks.lean_oracle.judge import FAULTS, Outcome, judge
from benchmarks.lean_oracle.toolchain import Lean, Truth
from harness.language.verdicts import Verdict
from harness.lean_source.modules import Project
from harness.lean_source.source import Source, Unreadable
from harness.search.lean.deciding import decide
from harness.search.outcome import Effort

LIBRARY = ("Nat/Basic", "Nat/Lemmas", "Nat/Gcd", "Int/Order", "Int/DivMod/Lemmas", "Rat/Lemmas")

pytestmark = pytest.mark.usefixtures("lean_on_path")


def test_lean_answers_each_statement_apart_and_its_answers_are_kept(tmp_path, monkeypatch):
    expected = {
        ": 2 - 3 = 0": (Truth.TRUE, 0),
        ": (1 = = 2": (Truth.REJECTED, None),
        "(n : ℕ) (h : n = 2) : ∀ x : ℝ, x = 3 → (n - 3) / x = 0": (Truth.FALSE, Fraction(-1, 3)),
        ": |(1 : ℕ)| = 1": (Truth.REJECTED, None),
        ": (8 : ℝ) ^ (1 / 3) = 2": (Truth.FALSE, 1),
        ": (8 : ℝ) ^ (1 / 3 : ℝ) = 2": (Truth.UNDECIDABLE, None),
        ": ∀ i < 0, i > 1": (Truth.VACUOUS, None),
    }
    answers = tmp_path / "answers.json"
    assert Lean(answers).ask(list(expected)) == list(expected.values())
    monkeypatch.setenv("PATH", "")
    assert Lean(answers).ask(list(expected)) == list(expected.values())


def test_random_statements_get_the_answers_that_lean_gives():
    count = 300
    judgements = [judge(case) for case in cases(Lean(), count, seed=0)]
    assert [str(j) for j in judgements if j.outcome in FAULTS] == []
    assert sum(j.outcome is Outcome.AGREED for j in judgements) > count / 2


def library_theorems():
    prefix = subprocess.check_output(["lean", "--print-prefix"], encoding="utf-8").strip()
    project = Project(lambda name: None)
    for name in LIBRARY:
        path = Path(prefix, "src/lean/Init/Data", f"{name}.lean")
        yield from project.theorems(Source(str(path), path.read_text(encoding="utf-8")))


def verdict_on(theorem):
    try:
        return decide(theorem.elaborated(), Effort(quick=True)).verdict
    except Unreadable:
        return Verdict.UNCHECKED


def test_no_theorem_of_leans_own_library_is_refuted():
    sample = random.Random(0).sample(list(library_theorems()), 100)
    verdicts = [(theorem.name, verdict_on(theorem)) for theorem in sample]
    assert [pair for pair in verdicts if pair[1] in (Verdict.REFUTED, Verdict.ERROR)] == []
    assert sum(verdict.is_green for _, verdict in verdicts) >= 25
