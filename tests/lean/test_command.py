"""`harness lean`, `harness falsify --lean` and the functions of `harness.lean`."""

import itertools
import json
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from harness.errors import HarnessError
from harness.lean import batches, check_files, check_statement, check_statements
from harness.lean_source import streams

FALSE = "theorem back (n : ℕ) : n - 1 + 1 = n"
TRUE = "theorem square (x : ℝ) : 0 ≤ x ^ 2"
VACUOUS = "theorem never (x : ℝ) (h : x < 0) (k : 1 < x) : x = 5"
UNKNOWN = "theorem odd (x : ℝ) : mystery x x = 1"
# An open problem, so its search uses the whole budget.
ENDLESS = "theorem cubes (x y z : ℤ) : x ^ 3 + y ^ 3 + z ^ 3 ≠ 114"
FILE = f"""import Mathlib

{FALSE} := by sorry

namespace Shapes
{TRUE} := by
  sorry
theorem done (n : ℕ) : n + 0 = n := rfl
end Shapes
"""


def lean(*statements):
    return "".join(f"{statement} := by sorry\n" for statement in statements)


def jsonl(*rows):
    return "".join(f"{row if isinstance(row, str) else json.dumps(row)}\n" for row in rows)


def parsed(text):
    return [json.loads(line) for line in text.splitlines()]


def verdicts(paths, **options):
    return {r.id: r.verdict for r in check_files(paths, jobs=1, cache=False, **options)}


def test_a_finding_reads_like_a_compilers_message(project, harness):
    project({"A.lean": FILE})
    run = harness("lean", "A.lean", "--json", "out/a.jsonl")
    assert run.returncode == 1
    assert run.stdout.startswith(f"A.lean:3: refuted: back\n  {FALSE}\n  witness    n = 0\n")
    assert "A.lean:6: proved: Shapes.square" in run.stdout
    assert "2 statements: 1 refuted, 1 proved." in run.stdout
    assert "Skipped 1 proved declaration" in run.stdout
    refuted, proved = parsed(Path("out/a.jsonl").read_text(encoding="utf-8"))
    assert list(refuted)[:6] == ["id", "file", "line", "verdict", "seconds", "claim"]
    assert (refuted["id"], refuted["file"], refuted["line"]) == ("back", "A.lean", 3)
    assert refuted["witness"] == {"n": "0"}
    assert proved["claim"]
    assert not {"witness", "reason"} & set(proved)


@pytest.mark.parametrize(
    ("statements", "code"), [([TRUE, UNKNOWN], 0), ([TRUE, VACUOUS], 1), ([UNKNOWN], 1), ([], 1)]
)
def test_exit_codes(project, harness, statements, code):
    project({})
    run = harness("lean", "-", input=lean(*statements))
    assert (run.returncode, run.stderr) == (code, "")
    assert ("Nothing was checked" in run.stdout) == (TRUE not in statements)


def test_json_on_standard_output_stands_alone(project, harness):
    project({})
    run = harness("lean", "-", "--json", "-", input="\n" + jsonl({"id": 7, "statement": FALSE}))
    [row] = parsed(run.stdout)
    assert (row["id"], row["file"], row["line"], row["verdict"]) == (7, "<stdin>", 2, "refuted")
    assert "<stdin>:2: refuted: 7" in run.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.lean"], "cannot read absent.lean"),
        (["notes.txt"], "not a folder, a .lean file or a .jsonl file"),
        (["rows.jsonl", "--json", "./rows.jsonl"], "would write over an input"),
        (["--json", "A.lean", "rows.jsonl"], "would write over Lean source"),
        (["A.lean", "--json", "notes.txt/out.jsonl"], "cannot write"),
    ],
)
def test_bad_usage_is_refused_and_destroys_nothing(project, harness, arguments, message):
    files = {"A.lean": FILE, "rows.jsonl": jsonl({"statement": TRUE}), "notes.txt": "notes"}
    project(files)
    run = harness("lean", *arguments)
    assert run.returncode == 2
    assert message in run.stderr
    assert {name: Path(name).read_text(encoding="utf-8") for name in files} == files


def test_the_summary_of_a_long_run_counts_obstacles_and_names_imports_once(project, harness):
    row = {"header": "import Elsewhere.Basic", "statement": UNKNOWN}
    project({"rows.jsonl": jsonl(*[row] * 25, "{")})
    report = harness("lean", "rows.jsonl").stdout
    assert report.count("mystery") == report.count("Elsewhere.Basic") == 1
    assert "     25  " in report
    assert "rows.jsonl:26: unchecked: the row is not JSON on one line: " in report


def test_users_text_cannot_drive_the_terminal(project, harness):
    row = {"id": "\x1b[2J\ud800", "statement": FALSE.replace(" : n", " /-\n::error::x -/ : n")}
    project({"rows.jsonl": jsonl(row)})
    run = harness("lean", "rows.jsonl", "--json", "out.jsonl")
    assert "refuted: \\x1b[2J" in run.stdout
    assert "::error" not in run.stdout
    assert parsed(Path("out.jsonl").read_text(encoding="utf-8"))[0]["id"] == row["id"]


def test_python_in_a_checkout_is_never_imported(project):
    trap = "open(__file__ + '.ran', 'w')"
    names = ("numpy", "gmpy2", "sitecustomize", "checks/__init__", "org/__init__")
    root = project({"A.lean": FILE} | {f"{name}.py": trap for name in names})
    command = [sys.executable, "-P", "-m", "harness", "lean", "."]
    assert b"1 refuted" in subprocess.run(command, capture_output=True).stdout
    assert list(root.rglob("*.ran")) == []


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_an_interrupted_run_keeps_what_has_finished(project):
    project({"A.lean": lean(VACUOUS, ENDLESS, UNKNOWN)})
    command = [sys.executable, "-m", "harness", "lean", "A.lean", "--json", "-", "--budget", "60"]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # background jobs ignore it
    with subprocess.Popen(command, stdout=subprocess.PIPE, preexec_fn=heed) as process:
        process.stdout.readline()
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        assert [row["line"] for row in parsed(process.stdout.read())] == [3]
        assert process.wait() == 130


def test_folders_follow_imports_and_skip_what_is_not_the_projects(project):
    project(
        {
            "p/lakefile.toml": '[[lean_lib]]\nname = "P"\nsrcDir = "src"\n',
            "p/src/P/Defs.lean": "def double (n : ℕ) : ℕ := 2 * n\n",
            "p/src/P/Use.LEAN": "import Mathlib\nimport P.Defs\n"
            + lean("theorem grows (n : ℕ) : n < double n")
            + "theorem done (n : ℕ) : n ≤ double n := by unfold double; omega\n",
            "p/src/Mathlib.lean": "def double (n : ℕ) : ℕ := n + 1\n",
            "p/.lake/packages/Other.lean": lean(FALSE),
            "p/docs/lakefile.lean": lean(FALSE),
        }
    )
    assert verdicts(["p", "p/src/P/Use.LEAN"]) == {"grows": "refuted"}
    assert verdicts("p/src/P/Use.LEAN", include_proved=True)["done"] == "proved"


@pytest.mark.parametrize(
    ("lakefile", "text", "verdict"),
    [
        ("lakefile.toml", "[leanOptions]\nautoImplicit = false", "unchecked"),
        ("lakefile.lean", "package p where leanOptions := #[⟨`autoImplicit, false⟩]", "unchecked"),
        ("lakefile.toml", "# autoImplicit = false", "refuted"),
    ],
)
def test_a_lakefile_can_turn_off_automatic_variables(project, lakefile, text, verdict):
    project({lakefile: text, "P/A.lean": lean("theorem free (n : ℕ) : n ≤ m")})
    assert verdicts("P") == {"free": verdict}


def test_windows_files_read_alike_and_an_unreadable_file_costs_only_itself(project, monkeypatch):
    monkeypatch.setattr(streams, "MAX_CHARACTERS", 500)
    project(
        {
            "A.lean": FILE.replace("\n", "\r\n").encode("utf-8-sig"),
            "B.lean": FILE.encode("utf-16"),
            "C.lean": FILE * 5,
            "D.lean": "import B\n" + lean(TRUE),
        }
    )
    back, square, *unread = check_files(".", jobs=1, cache=False)
    assert (back.line, back.statement, back.verdict, square.line) == (3, FALSE, "refuted", 6)
    assert [result.reason for result in unread] == [
        "the text is not UTF-8 (B.lean:1)",
        "the text is longer than the limit of 500 characters (C.lean:1)",
        "in the import B, the text is not UTF-8 (D.lean:1)",
    ]


def test_every_row_gets_a_result_in_order(project, monkeypatch):
    monkeypatch.setattr(streams, "MAX_CHARACTERS", 500)
    rows = [
        ({"id": "a", "name": "b", "statement": FALSE}, "a", "refuted"),
        ({"name": "b", "statement": "In words.", "formal_statement": lean(TRUE)}, "b", "proved"),
        ({"lean_code": f"import Mathlib\r\n{lean(TRUE, FALSE)}"}, "back", "refuted"),
        ({"id": "d", "header": "open Real", "lean_code": FILE}, "d", "proved"),
        ({"id": "e", "header": lean(TRUE), "statement": "def one := 1"}, "e", "unchecked"),
        ({"id": "f", "statement": 5}, "f", "unchecked"),
        ({"id": "g"}, "g", "unchecked"),
        ("[1, 2]", "rows.JSONL:8", "unchecked"),
        ({"statement": TRUE + " " * 2000}, "rows.JSONL:9", "unchecked"),
        ({"id": 0, "header": None, "statement": VACUOUS + " := by"}, 0, "vacuous"),
    ]
    project({"rows.JSONL": jsonl(*(row for row, _, _ in rows))})
    results = list(check_files("rows.JSONL", jobs=1, cache=False))
    assert [(r.id, r.verdict) for r in results] == [row[1:] for row in rows]
    assert [r.line for r in results] == list(range(1, 11))
    assert all(f"(rows.JSONL:{r.line})" in r.reason for r in results[4:9])


def test_a_position_in_a_row_counts_from_the_start_of_its_statement():
    reason = check_statement(UNKNOWN, header="import Mathlib\nopen Real").reason
    assert f"line 1, column {UNKNOWN.index('mystery') + 1} of the statement" in reason


def test_statements_stream_from_an_endless_supply(project, monkeypatch):
    project({})
    monkeypatch.setattr(batches, "MAX_WAITING", 4)
    supply = itertools.cycle([FALSE, {"id": "row", "statement": TRUE}, None])
    results = check_statements(supply, jobs=1, cache=False)
    found = [(r.line, r.verdict) for r in itertools.islice(results, 3)]
    results.close()
    assert found == [(1, "refuted"), (2, "proved"), (3, "unchecked")]
    assert not Path(".harness").exists()


def test_the_cache_answers_only_for_the_same_statement_and_effort(project):
    root = project({})

    def records_after(statement, **options):
        [result] = check_statements([statement], **options)
        return result, {path: path.stat().st_mtime_ns for path in root.glob(".harness/lean/*")}

    first, records = records_after(FALSE)
    again, unchanged = records_after(FALSE)
    assert unchanged == records
    assert again.as_json() | {"seconds": 0} == first.as_json() | {"seconds": 0}
    assert len(records_after(FALSE, seed=1)[1]) == 2
    assert records_after(FALSE.replace("ℕ", "ℤ"))[0].verdict == "proved"


def test_a_statement_that_takes_too_long_costs_only_itself(project, monkeypatch):
    project({})
    monkeypatch.setattr(batches, "timeout_for", lambda effort: 1)
    slow, quick = check_statements([ENDLESS, VACUOUS], budget=60, jobs=1)
    assert (slow.verdict, slow.reason) == ("inconclusive", "the search timed out after 1 s")
    assert quick.verdict == "vacuous"
    assert len(list(Path(".harness/lean").iterdir())) == 1


@pytest.mark.parametrize(
    "function",
    ["harness.lean_source.modules.Theorem.elaborated", "harness.search.lean.deciding.decide"],
)
def test_a_fault_of_ours_is_an_error(monkeypatch, function):
    monkeypatch.setattr(function, lambda *_: 1 / 0)
    result = check_statement(TRUE)
    assert result.verdict == "error"
    assert "ZeroDivisionError" in result.reason


@pytest.mark.parametrize(
    "call",
    [
        lambda: check_files("absent.lean"),
        lambda: check_statements(TRUE),
        lambda: check_statements([TRUE], jobs=0),
        lambda: check_statement(TRUE, budget=float("nan")),
    ],
)
def test_bad_arguments_raise_at_the_call(call):
    with pytest.raises(HarnessError):
        call()


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (f"import Mathlib\nopen Real\n{lean(FALSE)}", "refuted"),
        ("∀ n : ℕ, n - 1 + 1 = n", "refuted"),
        ("(n : ℕ) (h : 0 < n) : n - 1 + 1 = n", "proved"),
        ("(1 : ℝ) / 2 > 0 := by sorry", "proved"),
        ("", "unchecked"),
    ],
)
def test_the_forms_of_one_statement(text, verdict):
    assert check_statement(text).verdict == verdict


@pytest.mark.parametrize(
    ("text", "code", "start"),
    [
        ("-(1 : ℤ) < 0", 0, "proved"),
        (FALSE, 1, "refuted"),
        (UNKNOWN, 1, "unchecked"),
    ],
)
def test_falsify_passes_only_what_is_green(harness, text, code, start):
    run = harness("falsify", "--lean", text)
    assert (run.returncode, run.stdout.split()[0]) == (code, start)


def test_the_package_is_light_to_import():
    code = "import sys, harness.lean; print({'numpy', 'flint', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
