import re
import subprocess
import sys

import pytest

FILES = {
    "blueprint/a.yaml": """
        variables: {x: '(0, 2)'}
        statements:
          - {id: 'lem:first', kind: lemma, statement: T., check: {claim: x*x < 4, scope: s}}
          - id: 'lem:last'
            kind: lemma
            statement: T.
            uses: ['lem:false']
            check: [{claim: x*x < 3, scope: s, known: A slip.}, {claim: x*x < 5, scope: s}]
    """,
    "blueprint/b.yaml": """
        statements:
          - {id: 'lem:bare', kind: lemma, statement: T., uses: ['lem:first']}
          - id: 'lem:false'
            kind: lemma
            statement: T.
            uses: ['lem:bare']
            check: {for: {x: '(0, 2)'}, claim: x*x <= x, scope: s}
    """,
}


def run_pytest(*args):
    command = [sys.executable, "-m", "pytest", "-v", "-p", "no:hypothesispytest", *args]
    return subprocess.run(command, capture_output=True, text=True)


def outcomes(run):
    return re.findall(r"::lem:(\w+) ([A-Z]+)", run.stdout)


def test_items_in_topological_order_across_files(project):
    project(FILES)
    run = run_pytest("blueprint/")
    expected = [("first", "PASSED"), ("bare", "SKIPPED"), ("false", "FAILED"), ("last", "XFAIL")]
    assert (run.returncode, outcomes(run)) == (1, expected)
    assert "witness" in run.stdout
    assert outcomes(run_pytest("blueprint", "-x", "-k", "not first")) == expected[1:3]
    assert outcomes(run_pytest("blueprint/a.yaml::lem:first")) == expected[:1]


def test_xdist(project):
    pytest.importorskip("xdist")
    project(FILES)
    assert "1 failed, 1 passed, 1 skipped, 1 xfailed" in run_pytest("blueprint", "-n2").stdout


def test_a_bad_catalogue_is_one_collection_error(project):
    project(FILES | {"blueprint/c.yaml": "statements: [{id: c}]"})
    run = run_pytest("blueprint")
    assert (run.returncode, "1 error" in run.stdout) == (2, True)
    assert "blueprint/c.yaml:1" in run.stdout


def test_other_runs_are_left_alone(project):
    test = "import sys\ndef test_light(): assert 'harness.pytest_items' not in sys.modules"
    project(FILES | {"test_other.py": test, "home/blueprint/light.yaml": "trigger: sunset"})
    run = run_pytest()
    assert (run.returncode, "collected 1 item" in run.stdout) == (0, True)
    assert run_pytest("home/blueprint").returncode == pytest.ExitCode.NO_TESTS_COLLECTED
