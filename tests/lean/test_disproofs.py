"""`--disproofs` and `--confirm`, with the real Lean."""

import json
import subprocess
from pathlib import Path

import psutil
import pytest

from harness.errors import HarnessError
from harness.lean import check_files, check_statement, check_statements
from harness.lean.disproofs import drafts, toolchain
from harness.lean.disproofs.disprover import Disprover
from harness.lean.disproofs.negation import Negation
from harness.lean_source.modules import Project
from harness.lean_source.source import Source

needs_lean = pytest.mark.usefixtures("lean_on_path")

BACK = "theorem back (n : ℕ) : n - 1 + 1 = n"
FALSE = """
namespace Shapes
private def double (n : ℕ) : ℕ := 2 * n
def Lonely (p : ℕ) : Prop := 2 ≤ p ∧ ∀ d, d ∣ p → d = 1 ∨ d = p
structure Digit (n : ℕ) : Prop where
  positive : 0 < n
  small : n < 10

/-- Of no use below. -/
@[simp] theorem naturals (n : ℕ) : double n - 1 + 1 = double n := sorry
theorem integers {a b : ℤ}  -- a comment
    (h : a ^ 2 = b ^ 2) :
    a = b := sorry
theorem rationals (x : ℚ) (h : 0 < x) : x ≤ x ^ 2 := sorry
theorem lonely (p : ℕ) (h : Lonely p) : p % 2 = 1 := sorry
theorem digit (n : ℕ) (h : Digit n) : Digit (n + 1) := sorry
theorem formula (f : ℚ → ℚ) (h : ∀ x, x ≠ 0 → f x = 1 / x) : f 0 + f 2 = 1 / 2 := sorry
theorem recurrence (a : ℕ → ℤ) (h : a 1 = 2) (k : ∀ n ≥ 1, a (n + 1) - 3 * a n = n) :
    a 4 = 5 := sorry
theorem twice (f : ℤ → ℤ) (h : ∀ x, f x = 3 * x + 2) : f (f 1) = 15 := sorry
mutual
theorem fine : 0 < 1 := by decide
theorem among (n : ℕ) : 0 < n := sorry
end
theorem vector (v : Fin 3 → ℕ) (h : ∀ i, 0 < v i) : v 0 + v 1 ≤ v 2 := sorry
theorem inner (n : ℕ) : (∃ k, n = 2 * k) ↔ n % 4 = 0 := sorry
theorem largest : ∃ m : ℕ, ∀ n : ℕ, n ≤ m := sorry
theorem shadowed (n : ℕ) (h : 3 < n) : ∀ n : ℕ, 0 < n := sorry
theorem alike {α : Type _} (x y : α) : x = y := sorry
theorem columns (n : ℕ) : let m := n + 1
                          m * m > 1 := sorry
section
variable (a : ℕ) {b : ℤ} (hb : 0 < b)
include hb
theorem outer : 0 < b * a := sorry
end
end Shapes
open Nat in
example : succ k < 5 := sorry
"""


def rows_of(run):
    return {row["id"]: row for row in map(json.loads, run.stdout.splitlines())}


def confirmed(text, witness):
    theorem = Project(lambda name: None).theorems(Source("A.lean", text))[-1]
    with Disprover(None, confirm=True) as disprover:
        return disprover.submit(theorem, witness).result()


@needs_lean
def test_lean_confirms_refutations_on_naturals_integers_and_rationals(project, harness):
    project({"A.lean": FALSE})
    run = harness("lean", "A.lean", "--disproofs", "out", "--confirm", "--json", "-")
    rows = rows_of(run)
    assert {name: row.get("lean_error") for name, row in rows.items() if not row["confirmed"]} == {}
    assert run.returncode == 1
    assert "Disproofs: 17 written, 17 confirmed by Lean." in run.stderr
    path = Path(rows["Shapes.integers"]["disproof"])
    text = path.read_text(encoding="utf-8")
    assert "¬ ∀ {a b : ℤ}  -- a comment\n    (h : a ^ 2 = b ^ 2),\n    a = b := by" in text
    assert "sorry" not in text and "no use" not in text
    alone = subprocess.run(["lean", path], capture_output=True, encoding="utf-8")
    assert alone.returncode == 0 and "axioms" in alone.stdout


@needs_lean
def test_a_project_is_checked_by_lake_once_it_is_built(project, harness):
    project(
        {
            "p/lakefile.toml": 'name = "p"\n[[lean_lib]]\nname = "Base"\n',
            "p/Base.lean": "def half (n : Nat) : Nat := n / 2\n",
            "p/Main.lean": "import Base\ntheorem twice (n : Nat) : 2 * half n = n := sorry\n",
        }
    )
    before = harness("lean", "p", "--confirm")
    assert "not confirmed: An import is missing or not built: run `lake build`" in before.stdout
    subprocess.run(["lake", "build", "Base"], cwd="p", check=True, capture_output=True)
    after = harness("lean", "p", "--confirm")
    assert "Disproofs: 1 confirmed by Lean." in after.stdout
    assert before.returncode == after.returncode == 1


@needs_lean
def test_falsify_confirms_a_bare_statement(project, harness):
    project({})
    run = harness("falsify", "--lean", "(x : ℚ) : x / x = 1", "--confirm", "--disproofs", "out")
    assert run.returncode == 1
    assert "confirmed by Lean" in run.stdout and len(list(Path("out").iterdir())) == 1
    assert harness("falsify", "1 < 0", "--confirm").returncode == 2


@needs_lean
@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("def c : Nat := sorry\ntheorem t (n : Nat) : n * c = 1", "sorryAx"),
        ("axiom a : 0 < 1\ndef c : Fin 1 := ⟨0, a⟩\ntheorem t (n : Nat) : n * c.val = 1", "on a"),
        ("theorem t (n : Nat) : n + 0 = n", "line"),
        ("variable (n : Nat) (h : n < 0)\ninclude h\ntheorem t : n = 1", "line"),
        ("variable (h : 1 < 0)\ninclude h\ntheorem t (n : Nat) : n = 1", "line"),
    ],
)
def test_no_sorry_axiom_or_true_statement_is_confirmed(text, error):
    disproof = confirmed(f"{text} := sorry\n", {"n": "0"})
    assert disproof.confirmed is False
    assert error in disproof.error


@needs_lean
def test_lean_must_agree_that_it_is_the_negation(monkeypatch):
    other = "theorem t_is_false : ¬ ∀ n : Nat, n + 1 = n"
    monkeypatch.setattr(Negation, "declaration", other)
    disproof = confirmed("theorem t (n : Nat) : n + 0 = n := sorry\n", {"n": "0"})
    assert disproof.confirmed is False
    assert disproof.error.startswith("in comparing it with the statement")


@needs_lean
def test_lean_is_killed_at_the_time_limit(monkeypatch):
    monkeypatch.setattr(toolchain, "TIME_LIMIT", 1.0)
    result = check_statement(BACK, "#eval IO.sleep 600000", confirm=True)
    assert result.verdict == "refuted"
    assert result.disproof.error == "Lean did not finish in 1 s"
    assert "lean" not in [each.name() for each in psutil.Process().children(recursive=True)]


def test_a_missing_lean_is_an_error_before_any_work(project, harness, monkeypatch):
    project({"A.lean": f"{BACK} := sorry"})
    monkeypatch.setenv("PATH", "")
    run = harness("lean", "A.lean", "--confirm")
    assert (run.returncode, run.stdout) == (2, "")
    assert "needs `lean`" in run.stderr
    with pytest.raises(HarnessError, match="needs `lean`"):
        check_files("A.lean", confirm=True)


def test_files_have_safe_distinct_names_and_spare_the_users(project):
    project({"out/a.lean": "-- mine\n"})
    rows = [{"id": name, "statement": BACK} for name in ("a", "B", "b", "b", "../up", "nul", "∀")]
    rows.append({"id": "never", "statement": "theorem t (n : ℕ) (h : n < 0) : n = 1"})
    for _ in range(2):
        *refuted, vacuous = check_statements(rows, disproofs="out", jobs=1)
        names = [Path(each.disproof.path).stem for each in refuted]
        assert names == ["a_2", "B", "b_2", "b_3", "up", "nul_", "statement"]
    assert vacuous.disproof is None and "confirmed" not in refuted[0].as_json()
    assert Path("out/a.lean").read_text() == "-- mine\n"


def test_earlier_disproofs_in_a_folder_are_not_checked(project):
    project({"A.lean": f"{BACK} := sorry"})
    for _ in range(2):
        results = check_files(".", include_proved=True, disproofs="out", jobs=1)
        assert [each.id for each in results] == ["back"]


def test_mathlibs_tactics_appear_only_where_the_statement_needs_mathlib(tmp_path):
    def text(statement):
        result = check_statement(statement, "import Mathlib", disproofs=tmp_path)
        return Path(result.disproof.path).read_text(encoding="utf-8")

    assert "norm_num" in text("(x : ℝ) : x / x = 1")
    assert "norm_num" not in text("(x : ℚ) : x / x = 1")


def test_a_fault_in_the_proof_loses_neither_the_refutation_nor_the_file(tmp_path, monkeypatch):
    monkeypatch.setattr(drafts.Outline, "disproof", lambda *_: 1 / 0)
    result = check_statement(BACK, disproofs=tmp_path)
    assert result.verdict == "refuted"
    assert "back_is_false" in Path(result.disproof.path).read_text(encoding="utf-8")


@needs_lean
def test_leanarchitects_prose_is_left_out_of_the_header(project, harness):
    lean = """
        blueprint_comment /-- Prose. -/
        theorem first : 0 < 1 := by decide
        blueprint_comment /-- More. -/
        /-- Its own. -/
        def three := 3
        blueprint_comment /-- The last. -/
        theorem wrong : three = 4 := sorry
        """
    project({"A.lean": lean})
    assert "Disproofs: 1 confirmed by Lean." in harness("lean", "A.lean", "--confirm").stdout


def test_a_disproof_that_is_kept_is_neither_written_over_nor_read(project, harness):
    root = project({"A.lean": f"{BACK} := sorry"})
    harness("lean", ".", "--disproofs", "out")
    first, _, *rest = (root / "out/back.lean").read_bytes().split(b"\n")
    (root / "out/back.lean").write_bytes(kept := b"\r\n".join([first, *rest]))
    assert "1 statement: 1 refuted." in harness("lean", ".", "--all", "--disproofs", "out").stdout
    assert (root / "out/back.lean").read_bytes() == kept
