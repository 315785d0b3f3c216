"""`harness run`, and the scheduler behind it."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

from harness.catalogue.loader import load_catalogue
from harness.runner.hashing import is_current
from harness.runner.store import read_results

# Scoped, so that no time goes into proofs.
TRUE = {"for": {"x": "(0, 1)"}, "claim": "x*x < x", "scope": "a part"}
FALSE = {"for": {"x": "(0, 2)"}, "claim": "x*x <= x", "scope": "a part"}
PYTHON = """
    import ctypes, itertools, pathlib, sys, time

    def bound(case, high):
        x = case.positive("x")
        return x / (1 + x) <= high

    def good(case): return bound(case, 2)
    def other(case): return bound(case, 3)
    def reads(case): return bound(case, int(pathlib.Path("limit.txt").read_text()))
    def hangs(case): sum(itertools.repeat(1))
    def segfaults(case): ctypes.string_at(0)
    def exits(case): sys.exit(0)
    def raises(case): return bound(case, 1 // 0)
    def waits(case):
        pathlib.Path("waiting").touch()
        while not pathlib.Path("go").exists(): time.sleep(0.02)
        return bound(case, 2)
"""


def python(name):
    return {"python": f"m.{name}"}


def stored():
    data = json.loads(Path("reports/results.json").read_text())
    return {entry["id"]: entry for entry in data["statements"]}


def rerun(results):
    return [id_ for id_, result in results.items() if not result.cached]


def start_waiting(*args):
    command = [sys.executable, "-m", "harness", "run", "-j1", *args]
    run = subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), text=True
    )
    while not Path("waiting").exists():
        assert run.poll() is None
        time.sleep(0.05)
    return run


def test_a_run_then_a_partial_run(blueprint, harness):
    statements = {
        "top": {"uses": ["middle", "erratum"], "check": TRUE, "number": "7"},
        "middle": {"proof_uses": ["base"]},
        "base": {"check": FALSE, "aliases": ["old"]},
        "erratum": {"check": [FALSE | {"known": "As printed."}, TRUE]},
    }
    root = blueprint(statements)
    assert harness("run", "-j1").returncode == 1
    entries = stored()
    assert list(entries).index("base") < list(entries).index("middle") < list(entries).index("top")
    assert {id_: e["verdict"] for id_, e in entries.items()} == {
        "base": "refuted",
        "middle": "unchecked",
        "erratum": "tested",
        "top": "tested",
    }
    assert entries["top"]["rests_on"] == ["base"]
    assert (root / ".harness/.gitignore").read_text() == "*\n"

    short = harness("run", "7", "--fail-under", "51")
    assert short.returncode == 1
    assert "under the required 51%" in short.stdout

    blueprint(statements | {"base": {"check": TRUE, "aliases": ["old"]}})
    fixed = harness("run", "old", "--seed", "5", "--baseline", "reports/results.json")
    assert fixed.returncode == 0
    assert "fixed" in fixed.stdout.lower()
    assert stored()["top"]["rests_on"] == []
    assert is_current(load_catalogue(root), read_results(root)) == set(statements)


def test_bad_checks_cost_only_their_own_verdicts(blueprint, check_all):
    names = ["hangs", "segfaults", "exits", "raises", "good"]
    blueprint({"a": {"check": list(map(python, names))}, "b": {"uses": ["a"]}}, PYTHON)
    results = check_all(timeout=1)
    checks = dict(zip(names, results["a"].checks, strict=True))
    assert list(results) == ["a", "b"]
    assert [c.verdict for c in checks.values()] == ["inconclusive", *["error"] * 3, "tested"]
    assert "--timeout" in checks["hangs"].detail
    assert "checks/m.py:12 in segfaults" in checks["segfaults"].detail
    assert "ZeroDivisionError" in checks["raises"].detail
    assert "checks/m.py:14 in raises" in checks["raises"].detail
    assert "harness/" not in checks["raises"].detail


def test_only_what_could_differ_runs_again(blueprint, project, check_all):
    statements = {name: {"check": python(name)} for name in ("good", "other", "exits")}
    statements["inline"] = {"check": TRUE}
    statements["reads"] = {"uses": list(statements), "check": python("reads")}
    project({"limit.txt": "2"})
    blueprint(statements, PYTHON)
    check_all()
    blueprint(statements, PYTHON.replace("case, 3", "case, 4"))
    project({"limit.txt": "0"})
    results = check_all()
    assert sorted(rerun(results)) == ["exits", "other", "reads"]
    assert results["reads"].verdict == "refuted"


def test_code_from_outside_checks_is_never_taken_for_unchanged(blueprint, project, check_all):
    project({"outside.py": "HIGH = 2"})
    subprocess.run([sys.executable, "-m", "compileall", "-q", "outside.py"], check=True)
    blueprint({"a": {"check": python("good")}}, PYTHON + "    import outside\n")
    assert check_all()["a"].verdict == "tested"
    assert rerun(check_all()) == ["a"]


def test_results_do_not_depend_on_the_number_of_jobs(blueprint, check_all):
    blueprint({f"s{i}": {"check": [TRUE, python("good")]} for i in range(3)}, PYTHON)
    one, two = (check_all(jobs=jobs, use_cache=False) for jobs in (1, 2))
    assert len(rerun(two)) == 3
    assert all(replace(one[i], seconds=0) == replace(two[i], seconds=0) for i in one)


def test_a_witness_is_replayed_after_an_edit_and_with_other_seeds(blueprint, check_all):
    # No search finds this needle without being shown it.
    check = {"for": {"n": "int [1, 10**9]"}, "claim": "f(n) > 0", "scope": "a part"}
    statement = {
        "define": {"f(x)": f"-1 if x**3 % 999999937 == {pow(31415926, 3, 999999937)} else 1"}
    }
    blueprint({"a": statement | {"check": check}})
    assert check_all()["a"].verdict != "refuted"
    blueprint({"a": statement | {"check": check | {"examples": [{"n": "31415926"}]}}})
    assert check_all(seed=1)["a"].verdict == "refuted"
    blueprint({"a": statement | {"check": check}})
    assert check_all()["a"].verdict == "refuted"


def test_an_unchanged_rerun_starts_no_worker_and_imports_nothing_numerical(
    blueprint, check_all, harness
):
    blueprint({"a": {"check": [TRUE, python("good")]}}, PYTHON)
    check_all()
    run = harness("run", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert run.returncode == 0
    assert stored()["a"]["cached"]
    assert "harness.runner.scheduler" in imported
    assert not imported & {"numpy", "flint", "sympy", "scipy", "hypothesis", "distributed"}


def test_damaged_files_never_give_a_wrong_green(blueprint, harness):
    root = blueprint({"a": {"check": FALSE}})
    harness("run")
    (cache,), results = (root / ".harness/cache").iterdir(), root / "reports/results.json"
    results.write_text(results.read_text().replace('"refuted"', '"proved"', 1))
    assert not is_current(load_catalogue(root), read_results(root))
    cache.write_bytes(cache.read_bytes().replace(b"refuted", b"proved"))
    results.write_bytes(results.read_bytes()[:50] + b"\xff")
    assert harness("run").returncode == 1
    assert (stored()["a"]["verdict"], stored()["a"]["cached"]) == ("refuted", False)


def test_a_newer_format_is_refused_and_kept(blueprint, project, harness):
    blueprint({"a": {"check": TRUE}})
    root = project({"reports/results.json": '{"format": 2}'})
    run = harness("run")
    assert (run.returncode, "newer" in run.stderr) == (2, True)
    assert (root / "reports/results.json").read_text() == '{"format": 2}'


def test_a_run_without_checks_says_so(blueprint, harness):
    blueprint({"a": {}})
    assert "Nothing was checked" in harness("run").stdout
    assert harness("run", "--fail-under", "nan").returncode == 2


def test_ctrl_c_keeps_what_finished(blueprint):
    blueprint({"a": {"check": TRUE}, "b": {"uses": ["a"], "check": python("waits")}}, PYTHON)
    with start_waiting() as run:
        run.send_signal(signal.SIGINT)
    assert run.returncode == 130
    assert {id_: entry["verdict"] for id_, entry in stored().items()} == {"a": "tested"}


def test_kill_9_loses_no_finished_work(blueprint, check_all):
    blueprint({"a": {"check": TRUE}, "b": {"uses": ["a"], "check": python("waits")}}, PYTHON)
    with start_waiting() as run:
        run.kill()
    Path("go").touch()
    assert rerun(check_all()) == ["b"]


def test_two_runs_at_once_keep_each_others_results(blueprint, harness):
    blueprint({"a": {"check": FALSE}, "b": {"check": python("waits")}}, PYTHON)
    with start_waiting("b") as slow:
        quick = harness("run", "a")
        Path("go").touch()
    assert (quick.returncode, slow.returncode) == (1, 0)
    assert {id_: e["verdict"] for id_, e in stored().items()} == {"a": "refuted", "b": "tested"}


def test_an_edit_during_the_run_is_neither_green_nor_cached(blueprint, check_all):
    blueprint({"a": {"check": python("waits")}}, PYTHON)
    with start_waiting() as run:
        Path("checks/m.py").write_bytes(Path("checks/m.py").read_bytes() + b"\n")
        Path("go").touch()
    assert run.returncode == 1
    assert rerun(check_all()) == ["a"]


def test_a_full_disk_leaves_the_old_reports_whole(blueprint, harness):
    root = blueprint({"a": {}})
    harness("run")
    before = {path: path.read_bytes() for path in root.glob("reports/**/*") if path.is_file()}
    blueprint({"a": {"check": FALSE}})
    run = harness(
        "run",
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert (run.returncode, "refuted" in run.stdout) == (2, True)
    assert "cannot write" in run.stderr
    assert "Traceback" not in run.stderr
    assert {p: p.read_bytes() for p in root.glob("reports/**/*") if p.is_file()} == before


def test_a_read_only_folder_still_shows_its_verdicts(blueprint):
    # Root ignores permissions unless it gives that power up.
    modest = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if modest and not shutil.which("setpriv"):
        pytest.skip("running as root")
    root = blueprint({"a": {"check": [FALSE, python("good")]}}, PYTHON)
    root.chmod(0o555)
    run = subprocess.run(
        [*modest, sys.executable, "-m", "harness", "run", "-j1"], capture_output=True, text=True
    )
    root.chmod(0o755)
    assert (run.returncode, "refuted" in run.stdout) == (2, True)
    assert "Permission denied" in run.stderr
    assert "Traceback" not in run.stderr + run.stdout


def test_a_chain_5000_deep(blueprint, check_all):
    chain = {f"s{i}": {"uses": [f"s{i - 1}"]} for i in range(1, 5000)}
    blueprint(chain | {"s0": {"check": FALSE}})
    assert list(check_all()) == ["s0", *chain]
