"""Each theorem in `statements/` begins its name with the verdicts that it may get."""

from pathlib import Path

import pytest

from harness.language.reading import read_claim
from harness.lean import check_files, check_statement
from harness.lean_source.classes import INSTANCES
from harness.lean_source.lowering.builtins import BUILTINS
from harness.lean_source.modules import Project
from harness.lean_source.solver import SOLVED
from harness.lean_source.source import Source, Unreadable
from harness.lean_source.table import row, table
from harness.lean_source.terms import TYPE
from harness.search.lean.deciding import decide
from harness.search.outcome import Effort

ALLOWED = {
    "example": {"proved"},
    "green": {"tested", "proved"},
    "ungreen": {"refuted", "inconclusive", "unchecked"},
    "unrefuted": {"tested", "proved", "vacuous", "inconclusive", "unchecked"},
}
THEOREMS = [
    pytest.param(theorem, id=f"{path.stem}-{theorem.name}")
    for path in sorted(Path(__file__).with_name("statements").glob("*.lean"))
    for theorem in Project(lambda _: None).theorems(Source(path.name, path.read_text("utf-8")))
]


@pytest.mark.parametrize("theorem", THEOREMS)
def test_verdict(theorem):
    wanted = theorem.name.rpartition(".")[2].partition("_")[0]
    try:
        found = decide(theorem.elaborated(), Effort())
        verdict, told = found.verdict, found
    except Unreadable as error:
        verdict, told = "unchecked", error
    assert verdict in ALLOWED.get(wanted, {wanted}), told


def test_every_row_of_the_table_has_a_meaning():
    lazy = {"And", "Or", "ite", "convention", "Exists"}
    rows = [row(name) for name, text in table().rows.items() if text]
    meaningless = {each.name for each in rows if each.body is None and each.result is not TYPE}
    assert meaningless <= {*BUILTINS, *INSTANCES, *SOLVED, *lazy}


@pytest.mark.parametrize(
    ("statement", "witness", "cause", "repair"),
    [
        (
            "(a : ℝ) (h : a = 8) : a ^ (1 / 3) = 2",
            {"a": "8"},
            "`1 / 3` is a natural number here, so the exponent is 0.",
            None,
        ),
        (
            "(n : ℕ) : n - 1 + 1 = n",
            {"n": "0"},
            "`n - 1` is 0 at n = 0: subtraction stops at 0.",
            "1 ≤ n",
        ),
        (
            "(x : ℝ) : √x ^ 2 = x",
            {"x": "-1"},
            "`√x` is 0 at x = -1: the square root of a negative number is 0.",
            "0 ≤ x",
        ),
        ("(x : ℝ) (h : 0 < x) : 1 / x + x < 2", {"x": "1"}, None, None),
        ("(a b c : ℝ) : 3 * a * b * c ≤ a^3 + b^3 + c^3", None, None, "0 ≤ a ∧ 0 ≤ b ∧ 0 ≤ c"),
        ("(p : ℕ × ℕ) : 0 < p.1 + p.2", {"p": "(0, 0)"}, None, "0 < p.1"),
        ("(s : Set ℕ) : s ≠ Set.univ", {"s": "∅ᶜ"}, None, None),
        ("(p q : Prop) (h : p ∨ q) : p", {"p": "False", "q": "True"}, None, None),
        ("(v : Fin 2 → ℕ) : v 0 < v 1 + 1", {"v": "![1, 0]"}, None, None),
        ("(f : ℕ → ℕ) (h : f 2 = 0) : 0 < f 3", {"f 2": "0", "f 3": "0"}, None, "0 < f 3"),
    ],
)
def test_a_refutation_is_explained_in_leans_terms(statement, witness, cause, repair):
    found = check_statement(statement)
    assert found.verdict == "refuted"
    assert witness in (None, found.witness)
    assert found.causes == ((cause,) if cause else ())
    assert found.repair == repair
    assert found.fails == statement.rpartition(" : ")[2]


@pytest.mark.parametrize(
    ("statement", "is_noted"),
    [
        ("(x : ℝ) : x / x * x = x", True),
        ("¬ Summable fun n : ℕ => (1 : ℝ)", False),
        ("∑' n : ℕ, (1 : ℝ) = 0", True),
        ("1 / 2 + 1 / 3 = 1 / 5", True),
        ("(x : ℝ) (h : x ≠ 0) : x / x * x = x", False),
        ("(n : ℕ) : 2 * (n * (n + 1) / 2) = n * (n + 1)", False),
    ],
)
def test_a_statement_that_holds_only_by_a_convention_is_noted(statement, is_noted):
    found = check_statement(statement)
    assert found.verdict.is_green
    assert bool(found.notes) == is_noted


@pytest.mark.parametrize(
    ("variable", "rest"),
    [
        ("f : ℕ → ℕ", "(∀ n, f (f n) = n) → f 0 = 0"),
        ("f : ℕ × ℕ → ℕ", "∀ a < 3, ∀ b < 3, f (a, b) = f (b, a)"),
        ("f : Fin 2 × Fin 3 → ℤ", "f (0, 1) ≤ f (1, 2)"),
        ("f : ℝ → ℝ", "(∀ x, f (-x) = -f x) → f 1 = 1"),
        ("x : NNReal", "x ^ 2 = 2 → x = 1"),
        ("x : ℝ", "x ^ 3 = 2 → x = 1"),
    ],
)
def test_a_witness_is_lean_that_refutes_the_statement(variable, rest):
    name, kind = variable.split(" : ")
    witness = check_statement(f"({variable}) : {rest}").witness
    assert (
        check_statement(f"({variable}) (h : {name} = ({witness[name]} : {kind})) : {rest}").verdict
        == "refuted"
    )


def test_the_reading_is_a_claim_that_can_be_written_by_hand():
    found = check_statement("(n : ℕ) (x : ℝ) (h : n < x) : (n - 1 : ℕ) / x < 1")
    parts = [part.split(" ", 1) for part in found.claim.split("; ")]
    variables = dict(text.split(": ") for word, text in parts if word == "for")
    assume, claim = ([text for word, text in parts if word == w] for w in ("assume", "claim"))
    assert list(read_claim(claim, variables, assume).variables) == ["n", "x"]
    assert claim == ["max(n - 1, 0)/x < 1"]


def test_definitions_are_followed_through_imports(project):
    project(
        {
            "lakefile.toml": 'name = "p"',
            "P/Base.lean": "def gap (n : ℕ) := n + 2\nprivate def gcd (a b : ℕ) := 0\n",
            "P/Middle.lean": "import P.Base\nnamespace P\ndef wide (n : ℕ) := gap (gap n)\nend P\n",
            "P/Other.lean": "def unseen : ℕ := 1\n",
            "P/Top.lean": "import P.Middle\nopen P\ntheorem a : wide 1 = 5 ∧ gcd 4 6 = 2 := sorry\n"
            "theorem b : wide 1 = 3 := sorry\ntheorem c : unseen = 2 := sorry\n",
        }
    )
    found = {each.id: each.verdict for each in check_files(["P"], jobs=1, cache=False)}
    assert found == {"a": "proved", "b": "refuted", "c": "unchecked"}


def test_a_header_may_repeat_mathlibs_notations():
    statement = "theorem back (n : ℕ) : n - 1 + 1 = n"
    assert check_statement(statement, 'notation "ℕ" => Nat').verdict == "refuted"
    assert check_statement(statement, 'notation "ℕ" => Int').verdict in ("unchecked", "proved")


def test_a_finding_has_only_leans_names_and_short_numbers():
    listed = "Nat.nth Nat.Prime n ∈ [2, 3, 5]"
    assert check_statement(f"(n : ℕ) : {listed}").fails == listed
    [value] = check_statement("(x : ℝ) (h : Real.log x ≥ 1000) : 0 < x").witness.values()
    assert value.startswith("-") and len(value) < 20


def test_a_numeral_of_many_digits_passes_through_the_cache(project):
    project({"Tiny.lean": "theorem tiny : (1e-5000 : ℝ) > 0 := sorry"})
    assert [result.verdict for result in check_files("Tiny.lean")] == ["proved"]
