import os
import re
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]


def test_falsify_prints_a_witness_that_is_one(harness):
    result = harness("falsify", "x**x >= 3/4", "--for", "x: (0, inf)")
    x = float(Fraction(re.search(r"witness +x = (\S+)", result.stdout)[1]))
    assert result.stdout.startswith("refuted")
    assert x**x < 0.75
    assert result.returncode == 1


def test_falsify_passes_a_true_claim_that_starts_with_a_minus(harness):
    options = ["--for", "x, y: real", "--let", "d: x - y", "--assume", "d > 0"]
    result = harness("falsify", "-sinh(d) < 0", *options)
    assert (result.returncode, result.stdout.split()[0]) == (0, "proved")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["falsify", "x > 0"], "add --for 'x: real'"),
        (["falsify", "x > 0", "--for", "x in real"], "NAME: ..."),
        (["falsify", "x^2 > 0", "--for", "x: real"], "Write **"),
        (["run"], "harness init"),
    ],
)
def test_bad_usage_exits_2_with_a_remedy(project, harness, args, message):
    result = harness(*args)
    assert (result.returncode, message in result.stderr) == (2, True)


def test_the_starter_runs_and_its_suggested_edit_is_refuted(project, harness):
    harness("init")
    assert harness("run", "--fail-under", 100).returncode == 0
    path = Path("blueprint/starter.yaml")
    path.write_text(path.read_text().replace("< (a + b)/2\n", "< (a + b)/2.001\n"))
    assert "refuted  lem:between-means" in harness("run").stdout


def test_init_never_overwrites(project, harness):
    root = project({"checks/starter.py": "mine"})
    result = harness("init")
    assert (result.returncode, "checks/starter.py" in result.stderr) == (2, True)
    assert [path.name for path in root.rglob("*.*")] == ["starter.py"]
    assert (root / "checks/starter.py").read_text() == "mine"


def test_init_adds_no_statements_to_a_catalogue(project, harness):
    root = project({"blueprint/mine.yaml": ""})
    assert harness("init").returncode == harness("init", "--example").returncode == 2
    assert [path.name for path in root.rglob("*.*")] == ["mine.yaml"]


def test_init_ci_adds_only_the_workflow_that_this_repository_uses(project, harness):
    root = project({"blueprint/mine.yaml": ""})
    assert harness("init", "--ci").returncode == 0
    workflow = ".github/workflows/harness.yml"
    assert (root / workflow).read_bytes() == (REPOSITORY / workflow).read_bytes()
    assert not (root / "checks").exists()


def test_the_workflow_passes_actionlint():
    if not shutil.which("actionlint") and not os.environ.get("HARNESS_REQUIRE_ACTIONLINT"):
        pytest.skip("actionlint is not on PATH")
    subprocess.run(["actionlint", REPOSITORY / ".github/workflows/harness.yml"], check=True)


@pytest.mark.parametrize("command", ["--help", "lint"])
def test_help_and_lint_load_no_numerical_library(harness, command):
    result = harness(command, cwd=REPOSITORY, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split()[-1] for line in result.stderr.splitlines()}
    assert result.returncode == 0
    assert "click" in imported
    assert not imported & {"numpy", "scipy", "sympy", "flint", "hypothesis", "networkx"}
