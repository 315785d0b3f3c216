"""Projects in which a careless run exits 0 without checking what they now say."""

import json
from textwrap import dedent

import pytest
import yaml


@pytest.mark.parametrize(
    "count",
    [
        "len(os.listdir('data'))",
        "len(list(Path('data').iterdir()))",
        "1 + Path('data/two').exists()",
        "len(subprocess.check_output(['ls', 'data']).split())",
        "len(Path('data/one').read_text())",
    ],
)
def test_a_green_is_not_kept_when_outside_data_changes(project, harness, count):
    code = f"""
        import os, subprocess
        from pathlib import Path
        from harness import array

        def listing(case):
            return array({count}) <= 1

        def pure(case):
            return array(case.integer("n", 0, 1)) <= 1
    """
    statements = [
        {"id": name, "kind": "lemma", "statement": "s", "check": {"python": f"found.{name}"}}
        for name in ("pure", "listing")
    ]
    root = project(
        {
            "blueprint/a.yaml": yaml.dump({"statements": statements}),
            "checks/found.py": dedent(code),
            "data/one": "x",
        }
    )
    assert harness("run", "-j", 1).returncode == 0
    project({"data/one": "xx", "data/two": "x"})
    assert harness("run").returncode == 1
    pure, listing = json.loads((root / "reports/results.json").read_bytes())["statements"]
    assert (pure["cached"], listing["verdict"]) == (True, "refuted")


BARE = "statements:\n  - {id: a, kind: lemma, statement: s}\n"


def test_a_run_that_checks_nothing_fails_unless_that_is_allowed(project, harness):
    project({"blueprint/a.yaml": BARE})
    result = harness("run")
    assert (result.returncode, "Nothing was checked" in result.stdout) == (1, True)
    assert harness("run", "--fail-under", 0).returncode == 0


@pytest.mark.parametrize(
    "name",
    [
        "blueprint/checks.yaml.txt",
        "blueprint/checks.yam",
        "blueprint/more/checks.yml",
        "checks/checks.yaml",
        "checks.yaml",
    ],
)
def test_lint_names_a_file_that_looks_like_a_catalogue(project, harness, name):
    project(
        {
            "blueprint/a.yaml": BARE,
            name: "attach:\n  a: {check: {claim: 1 < 0}}\n",
            "blueprint/src/other.yaml": "x: 1\n",
        }
    )
    warnings = harness("lint").stderr
    assert name in warnings
    assert "other.yaml" not in warnings


@pytest.mark.parametrize("check", ["{claim: 2 < LIMIT}", "{python: found.bound}"])
def test_text_that_changes_without_its_check_is_stale(project, harness, check):
    def run(text, limit):
        entry = f"statements:\n  - {{id: a, kind: lemma, statement: {text}, check: {check}}}\n"
        code = "from harness import array\ndef bound(case):\n    return array(2) < LIMIT\n"
        project(
            {
                "blueprint/a.yaml": entry.replace("LIMIT", limit),
                "checks/found.py": code.replace("LIMIT", limit),
            }
        )
        return harness("run")

    assert run("two is below 3", "3").returncode == 0
    changed = run("two is below 1", "3")
    assert (changed.returncode, "stale" in changed.stdout) == (1, True)
    project({"checks/notes.csv": "1"})
    assert run("two is below 1", "3 # a comment" if "python" in check else "3").returncode == 1
    assert run("two is below 4", "4").returncode == 0
    assert run("two is less than 4", "4").returncode == 1
    assert "Accepted a" in harness("accept", "a").stdout
    assert run("two is less than 4", "4").returncode == 0
