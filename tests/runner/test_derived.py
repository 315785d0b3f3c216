"""Checks that are derived from a blueprint's Lean."""

import json
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

LEAN = """\
    import Mathlib
    namespace Demo
    def half (n : ℕ) : ℕ := n / 2
    def Big (x : ℝ) : Prop := 10 < x
    noncomputable def gap (x : ℝ) : ℝ := Unknown.thing x
    def steps : ℕ → ℕ
      | 0 => 1
      | n + 1 => 2 * steps n
    theorem holds (x : ℝ) : 0 ≤ x ^ 2 := sorry
    theorem fails (n : ℕ) : 2 * half n = n := sorry
    theorem unread (p : Polynomial ℝ) : p = p := sorry
    theorem empty (x : ℝ) (h : x < 0) (k : 1 < x) : x = 5 := sorry
    theorem undecided : Irrational (Real.pi + Real.exp 1) := sorry
    theorem of_gap (x : ℝ) (h : 0 < x) : gap x ≤ x - 1 := sorry
    theorem of_library (x : ℝ) : Real.mystery x ≤ 1 := sorry
    theorem rare (n : ℕ) : 7 ^ n % 1000003 ≠ 7 ^ 654321 % 1000003 := sorry
    end Demo
    """


@pytest.fixture
def blueprint(project):
    """Each statement is named after its Lean, and `a+b` has two declarations."""

    def write(*ids, own=""):
        statements = [
            {"id": id_, "kind": "lemma", "statement": "Text."}
            | {"lean": [f"Demo.{name}" for name in id_.split("+")]}
            for id_ in ids
        ]
        catalogue = {"blueprint/a.yaml": json.dumps({"statements": statements})}
        return project({"Demo.lean": LEAN, **catalogue, "blueprint/own.yaml": own or "format: 1"})

    return write


def results():
    return {s["id"]: s for s in json.loads(Path("reports/results.json").read_bytes())["statements"]}


def verdicts():
    return {id_: s["verdict"] for id_, s in results().items()}


def test_verdicts_and_annotations(blueprint, harness):
    root = blueprint(
        "holds", "fails", "empty", "half", "half+holds", "holds+unread", "fails+unread"
    )
    run = harness("run", env={"GITHUB_ACTIONS": "true"})
    assert run.returncode == 1
    assert verdicts() == {
        "holds": "proved",
        "fails": "refuted",
        "empty": "vacuous",
        "half": "unchecked",
        "half+holds": "proved",
        "holds+unread": "unchecked",
        "fails+unread": "refuted",
    }
    assert results()["fails"]["checks"][0]["witness"] == {"n": "1"}
    assert "::error file=Demo.lean,line=10," in run.stdout
    assert ">Demo.lean:10\n" in (root / "reports/junit.xml").read_text()
    shown = harness("show", "fails").stdout
    assert "theorem fails (n : ℕ) : 2 * half n = n" in shown
    assert "read as    for n: int [0, inf)" in shown
    assert not (root / "blueprint/harness.lock").exists()


def test_what_is_not_decided_fails_nothing_and_passes_nothing(blueprint, harness):
    blueprint("holds", "unread", "undecided", "of_gap")
    assert harness("run").returncode == 0
    reasons = {id_: s["checks"][0]["detail"] for id_, s in results().items() if id_ != "holds"}
    assert {verdicts()[id_] for id_ in reasons} == {"unchecked"}
    assert "`Polynomial`" in reasons["unread"]
    assert reasons["of_gap"] == "in `Demo.gap`, `Unknown.thing` is not known"
    alone = harness("run", "unread")
    assert (alone.returncode, "Nothing was checked" in alone.stdout) == (1, True)


def test_an_edit_of_the_lean_is_seen_and_a_shift_of_its_lines_is_not(blueprint, project, harness):
    blueprint("holds", "fails", "of_gap")
    harness("run")
    project({"Demo.lean": "\n\n" + dedent(LEAN).replace("n / 2", "(n + 1) / 2 + 1")})
    assert "out of date" in harness("show", "fails").stdout
    harness("run")
    assert [s["cached"] for s in results().values()] == [True, False, True]
    assert results()["fails"]["checks"][0]["witness"] == {"n": "0"}


def test_an_edit_of_an_import_or_of_the_lakefile_is_seen(project, harness):
    main = "import Base\ntheorem main : size = 2 := sorry\ntheorem free : x + 0 = x := sorry"
    catalogue = lemmas({"main": {"lean": "main"}, "free": {"lean": "free"}})
    project({"Base.lean": "def size := 2", "Main.lean": main, "lakefile.toml": ""} | catalogue)
    assert harness("run").returncode == 0
    project({"Base.lean": "def size := 3"})
    assert harness("run").returncode == 1
    project({"lakefile.toml": "[leanOptions]\nautoImplicit = false"})
    harness("run")
    assert verdicts() == {"main": "refuted", "free": "unchecked"}


def test_known_examples_and_off(blueprint, harness):
    own = """
        attach:
          fails: {derived: {known: It needs an even n.}}
          empty: {derived: {known: The hypotheses clash.}}
          unread: {derived: {known: It is wrong.}}
          fails+holds: {derived: {name: Demo.fails, unchecked: It is being rewritten.}}
          empty+holds: {derived: false}
          rare: {derived: {known: The powers repeat., examples: {n: 654321}}}
        """
    blueprint("fails", "empty", "unread", "fails+holds", "empty+holds", "rare", own=own)
    run = harness("run")
    assert run.returncode == 0, run.stdout + run.stderr
    assert "Known errata: fails, empty, rare." in run.stdout
    assert [verdicts()[id_] for id_ in ("unread", "fails+holds", "empty+holds")] == [
        "unchecked"
    ] * 3
    blueprint("holds", own="attach: {holds: {derived: {known: It is wrong.}}}")
    assert "remove `known`" in harness("run").stdout
    blueprint("fails", own="derived: false")
    assert harness("run", "--fail-under", "0").returncode == 0


def test_meanings_stand_for_definitions_that_are_not_read(blueprint, project, harness):
    own = """
        define:
          wave(x): {python: waves.wave}
        meanings:
          'Demo.gap (y : ℝ) : ℝ': log(y) if y > 0 else 0
          'Real.mystery (x : ℝ) : ℝ': 2*wave(x)
        """
    project({"checks/waves.py": "from harness import sin\ndef wave(x): return sin(x)"})
    blueprint("of_gap", "of_library", own=own)
    assert "rests on the meaning that `Real.mystery` is given" in harness("run").stdout
    assert verdicts()["of_gap"] in ("tested", "proved")
    assert verdicts()["of_library"] == "refuted"
    blueprint("of_gap", "of_library", own=own.replace("log(y)", "y").replace("2*", ""))
    harness("run")
    assert verdicts() == {"of_gap": "refuted", "of_library": "tested"}


def test_written_checks_call_lean_and_disagree_with_it(blueprint, project, harness):
    own = """
        variables: {n: 'int [0, inf)', x: real}
        define:
          half(n): {lean: Demo.half}
          big(x): {lean: Demo.Big}
          steps(n): {lean: Demo.steps}
        attach:
          fails: {check: {assume: n % 2 == 0, claim: 2*half(n) == n}}
          holds: {check: {claim: x**2 > 0}}
          unread:
            check:
              - {claim: 'steps(n) == 2**n'}
              - {assume: big(x), claim: x > 9}
              - {python: halves.small}
          half: {check: {claim: half(x) <= abs(x)}}
        """
    python = """
        from harness import defined
        def small(case):
            n = case.integer("n", 0, 500)
            return defined("half")(n) + defined("half")(n + 1) == n
        """
    project({"checks/halves.py": python})
    blueprint("fails", "holds", "unread", "half", own=own)
    run = harness("run")
    assert "The prose and the Lean disagree: fails, holds." in run.stdout
    assert verdicts()["unread"] in ("tested", "proved"), run.stdout
    assert verdicts()["half"] == "ill-posed"
    assert "a written check fails, and the Lean statement holds" in harness("show", "holds").stdout


@pytest.mark.parametrize(
    ("own", "message"),
    [
        ("attach: {fails: {derived: {examples: {m: 1}}}}", "has no variable 'm'"),
        ("attach: {fails+holds: {derived: {known: Wrong.}}}", "has several theorems"),
        ("attach: {fails: {derived: {name: Demo.fail}}}", "Did you mean 'Demo.fails'"),
        ("attach: {fails: {derived: maybe}}", "must be true or false"),
        ("define: {f(x): {lean: half}}", "Did you mean 'Demo.half'"),
        ("define: {f(x): {lean: Demo.gap}}", "`Unknown.thing` is not known"),
        ("define: {'f(x, y)': {lean: Demo.half}}", "takes 1 argument"),
        ("define: {f(x): {lean: Demo.fails}}", "cannot be called"),
        ("meanings: {'Demo.gap (x : ℕ) : ℝ': x}", "another type at Demo.lean:5"),
        ("meanings: {'gap (x : ℝ) : ℝ': x}", "Did you mean 'Demo.gap'"),
        ("meanings: {'Demo.gap(x)': x}", "as in Lean"),
        ("meanings: {'Demo.half (n : ℕ) : ℕ': n/2}", "values outside `Nat`"),
        ("meanings: {'Demo.Big (x : ℝ) : Prop': x}", "not a condition"),
        (
            "{meanings: {'Demo.gap (x : ℝ) : ℝ': f(x)}, define: {f(x): {lean: Demo.gap}}}",
            "not valid",
        ),
    ],
)
def test_a_bad_setting_names_its_line(blueprint, harness, own, message):
    blueprint("fails", "fails+holds", own=own)
    lint = harness("lint")
    assert lint.returncode == 2
    assert lint.stderr.startswith("blueprint/own.yaml:1: ")
    assert message in lint.stderr


def test_a_name_that_is_gone_is_reported_and_one_declared_twice_is_not_guessed(
    blueprint, project, harness
):
    blueprint("holds", "hold", "fails")
    project({"Old.lean": "theorem Demo.fails (n : ℕ) : 2 * half n = n := sorry"})
    run = harness("run", env={"GITHUB_ACTIONS": "true"})
    assert run.returncode == 0
    assert "`Demo.hold` of 'hold' is not declared in this repository" in run.stderr
    assert "Did you mean 'Demo.holds'?" in run.stderr
    assert "::warning file=blueprint/a.yaml" in run.stdout
    assert "in Demo.lean and in Old.lean" in results()["fails"]["checks"][0]["detail"]


def test_a_link_brings_no_text_from_outside(blueprint, harness, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "Secret.lean"
    outside.write_text("def Demo.secret : Nat := 424242")
    root = blueprint("holds", "secret", "leak")
    (root / "Secret.lean").symlink_to(outside)
    (root / "Leak.lean").write_text("import Secret\ntheorem Demo.leak : Demo.secret = 1 := sorry")
    assert "424242" not in harness("run").stdout + harness("show", "secret").stdout
    assert not any(b"424242" in x.read_bytes() for x in root.glob("reports/**/*.*"))


def test_pytest_and_mutate(blueprint, harness):
    def run_pytest(*options):
        command = [sys.executable, "-m", "pytest", "-q", "blueprint", *options]
        return subprocess.run(command, capture_output=True, encoding="utf-8")

    own = "attach: {holds: {check: {for: {x: real}, claim: x**2 >= 0}}}"
    blueprint("holds", "fails", "unread", own=own)
    assert "1 failed, 1 passed, 1 skipped" in run_pytest().stdout
    assert run_pytest("-k", "unread").returncode == pytest.ExitCode.NO_TESTS_COLLECTED
    assert harness("mutate").returncode == 0


def test_one_green_theorem_does_not_speak_for_the_rest(blueprint, project, harness):
    own = """
        attach:
          holds: {check: {claim: 2 < 1, known: A misprint.}}
          holds+fails: {derived: {name: Demo.fails, known: It needs an even n.}}
        """
    blueprint("holds", "holds+fails", "holds+gone", "holds+other", own=own)
    project({"Alias.lean": "import Demo\nalias Demo.other := Demo.fails"})
    assert harness("run").returncode == 0
    assert list(verdicts().values()) == ["refuted", "refuted", "unchecked", "unchecked"]


def lemmas(entries, **keys):
    statements = [{"id": k, "kind": "lemma", "statement": "T."} | v for k, v in entries.items()]
    return {"blueprint/a.yaml": json.dumps({"statements": statements, **keys})}


def assert_verdicts_begin_the_ids():
    found = {k: "green" if v in ("tested", "proved") else v for k, v in verdicts().items()}
    assert found == {id_: id_.partition("_")[0] for id_ in found}


def test_a_called_definition_takes_only_numbers_of_its_lean_types(project, harness):
    lean = """
        def half (n : ℕ) := n / 2
        def before (a : ZMod 7) := a.val - 1
        def ratio (q : ℚ) := q * q
        def square (x : ℝ) := x * x
        def factors (n : ℕ) : Finset ℕ := n.divisors
        """
    claims = {
        "green_residue": "half(a) <= 3",
        "green_value": "before(a) <= 5",
        "refuted_residue": "square(a) < 7",
        "green_rational": "ratio(q) >= 0",
        "green_real": "square(x) >= 0",
        "green_set": "len(factors(6)) == 4",
        "ill-posed_complex": "square(I) == -1",
        "ill-posed_negative": "half(-2) <= 0",
        "ill-posed_set": "len(factors(1/2)) >= 0",
    }
    checks = {id_: {"check": {"claim": claim}} for id_, claim in claims.items()}
    irrational = {"irrational": {"check": {"claim": "ratio(sqrt(2)) == 2"}}}
    define = {f"{x}(x)": {"lean": x} for x in ("half", "before", "ratio", "square", "factors")}
    variables = {"a": "mod 7", "q": "rational", "x": "real"}
    project({"A.lean": lean} | lemmas(checks, define=define, variables=variables))
    harness("run")
    assert_verdicts_begin_the_ids()
    project(lemmas(irrational, define=define))
    harness("run")
    assert verdicts()["irrational"] in ("ill-posed", "inconclusive", "suspect")


def test_a_meaning_gives_only_values_of_its_lean_type(project, harness):
    theorems = {
        "unchecked_branch": "(x : ℝ) (h : x < 0) : (lg x : ℂ) ≠ Complex.log x",
        "green_branch": "(x : ℝ) (h : 0 < x) : (lg x : ℂ) = Complex.log x",
        "unchecked_sign": ": (before 0 : ℤ) = -1",
        "green_natural": "(n : ℕ) : before (after n) = n",
        "green_proposition": "(x : ℝ) (h : Pos x) : Pos (2 * x)",
        "refuted_proposition": "(x : ℝ) : Pos x",
        "green_section": "(n : ℤ) : shift 1 n > n",
    }
    lean = [
        *("opaque lg (x : ℝ) : ℝ", "opaque before (n : ℕ) : ℕ", "opaque after (n : ℕ) : ℕ"),
        "opaque Pos (x : ℝ) : Prop",
        "variable (a : ℤ) in partial def shift (n : ℤ) : ℤ := n + a",
        *(f"theorem {name} {text} := sorry" for name, text in theorems.items()),
    ]
    meanings = {
        "lg (x : ℝ) : ℝ": "log(x)",
        "before (n : ℕ) : ℕ": "n - 1",
        "after (n : ℕ) : ℕ": "n + 1",
        "Pos (x : ℝ) : Prop": "x > 0",
        "shift (a n : ℤ) : ℤ": "n + a",
    }
    catalogue = lemmas({name: {"lean": name} for name in theorems}, meanings=meanings)
    project({"A.lean": "\n".join(lean)} | catalogue)
    harness("run")
    assert_verdicts_begin_the_ids()
    project({"B.lean": "private def lg (x : ℝ) : ℝ := x"})
    assert "declared at A.lean:1 and at B.lean:1" in harness("lint").stderr


def test_a_called_definition_that_doubles_in_size_is_refused(project, harness):
    lines = [f"def d{i + 1} (n : ℕ) : ℕ := d{i} (d{i} n) - d{i} n" for i in range(60)]
    lean = "\n".join(["def d0 (n : ℕ) : ℕ := n + 1", *lines])
    project({"A.lean": lean} | lemmas({"a": {}}, define={"d(n)": {"lean": "d60"}}))
    assert "limit" in harness("lint").stderr


def test_a_time_out_in_a_meanings_python_fails_nothing(blueprint, project, harness):
    own = """
        define: {slow(x): {python: stuck.slow}}
        meanings: {'Real.mystery (x : ℝ) : ℝ': slow(x)}
        """
    project({"checks/stuck.py": "def slow(x):\n    while True:\n        pass"})
    blueprint("of_library", own=own)
    assert harness("run", "--timeout", "1", "--fail-under", "0").returncode == 0
    [check] = results()["of_library"]["checks"]
    assert (check["verdict"], check["detail"]) == ("unchecked", "the search timed out after 1 s")


def test_turning_the_derived_checks_off_ends_the_warning_of_a_namesake(blueprint, project, harness):
    project({"Old.lean": "theorem Demo.fails : 1 = 1 := rfl"})
    blueprint("fails")
    assert "in Demo.lean and in Old.lean" in harness("lint").stderr
    blueprint("fails", own="attach: {fails: {derived: false}}")
    assert harness("lint").stderr == ""
