"""A refutation outlives the cache that holds its witness."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

# No search comes upon this case, so only a witness that is carried over refutes these checks.
NEEDLE, MODULUS = 731_862_449_113, 2**61 - 1
RESIDUE = NEEDLE**5 % MODULUS
INLINE = {"for": {"n": "int [1, inf)"}, "claim": f"n**5 % {MODULUS} != {RESIDUE}", "scope": "a"}
WITNESS = json.dumps({"n": str(NEEDLE)})
PYTHON = """
    def above(case):
        return case.real("x", 0, 1) * 2 > 1
"""


def verdict():
    return json.loads(Path("reports/results.json").read_text())["statements"][0]["verdict"]


def forget(*folders):
    for folder in folders:
        shutil.rmtree(folder)


def printed_command(result):
    return shlex.split(re.search(r"rerun +harness (.*)", result.stdout)[1])


@pytest.fixture
def refuted(blueprint, harness):
    blueprint({"a": {"check": INLINE}})
    assert harness("run").returncode == 0
    result = harness("run", "--witness", 1, WITNESS, "a")
    assert (result.returncode, verdict()) == (1, "refuted")
    return result


def test_the_printed_command_refutes_in_a_fresh_copy(refuted, harness):
    forget(".harness", "reports")
    assert harness(*printed_command(refuted)).returncode == 1
    assert verdict() == "refuted"


def test_the_command_carries_the_witness_of_a_python_check(blueprint, harness):
    blueprint({"a": {"check": [INLINE, {"python": "m.above"}]}}, PYTHON)
    first = harness("run")
    forget(".harness", "reports")
    again = harness(*printed_command(first), "--seed", 5)
    assert printed_command(first)[1:3] == ["--witness", "2"]
    assert re.search("witness .*", again.stdout)[0] == re.search("witness .*", first.stdout)[0]


@pytest.mark.usefixtures("refuted")
@pytest.mark.parametrize("options", [(), ("--no-cache",), ("--seed", 7), ("--budget", 0.2)])
def test_stored_results_keep_a_refutation(harness, options):
    forget(".harness")
    assert harness("run", *options).returncode == 1
    assert verdict() == "refuted"


@pytest.mark.usefixtures("refuted")
def test_a_baseline_keeps_a_refutation(harness):
    shutil.copy("reports/results.json", "main.json")
    forget(".harness", "reports")
    assert harness("run", "--baseline", "main.json").returncode == 1


@pytest.mark.usefixtures("refuted")
def test_a_refutation_follows_its_check_through_a_renaming(blueprint, harness):
    blueprint({"b": {"check": [{"for": {"x": "(0, 1)"}, "claim": "x*x < x"}, INLINE]}})
    forget(".harness")
    assert harness("run").returncode == 1
    assert verdict() == "refuted"


@pytest.mark.usefixtures("refuted")
@pytest.mark.parametrize(
    "detour", [{"a": {"check": INLINE | {"claim": "n > 1/0"}}}, {"other": {"check": INLINE}}, {}]
)
def test_a_refutation_returns_with_its_check(blueprint, harness, detour):
    blueprint(detour | {"b": {"check": {"for": {"x": "(0, 1)"}, "claim": "x*x < x"}}})
    harness("run", *(["b"] if "other" in detour else []))
    blueprint({"a": {"check": INLINE}})
    forget(".harness")
    harness("run")
    assert verdict() == "refuted"


@pytest.mark.usefixtures("refuted")
@pytest.mark.parametrize("damage", [lambda text: "<<<<<<< HEAD\n" + text, lambda text: text[:300]])
def test_damaged_results_keep_a_refutation(harness, damage):
    path = Path("reports/results.json")
    path.write_text(damage(path.read_text()))
    forget(".harness")
    harness("run")
    assert verdict() == "refuted"


def test_the_witness_of_a_python_check_needs_no_seed(blueprint, harness):
    code = f"""
        def f(case):
            is_needle = case.integer("k", 0, 10**13) == {NEEDLE}
            return case.real("x", 0, 1) <= (-1 if is_needle else 2)
    """
    blueprint({"a": {"check": {"python": "m.f"}}}, code)
    assert harness("run", "--witness", 1, "[3]", "a").returncode == 2
    harness("run", "--witness", 1, json.dumps({"k": str(NEEDLE), "x": "1"}), "a")
    assert verdict() == "refuted"


@pytest.mark.usefixtures("refuted")
def test_pytest_keeps_a_stored_refutation():
    forget(".harness")
    result = subprocess.run([sys.executable, "-m", "pytest", "blueprint"], capture_output=True)
    assert result.returncode == 1


@pytest.mark.usefixtures("refuted")
def test_a_repaired_claim_turns_green(blueprint, harness):
    blueprint({"a": {"check": INLINE | {"assume": f"n != {NEEDLE}", "for": {"n": "int [1, 99]"}}}})
    forget(".harness")
    assert harness("run").returncode == 0


@pytest.mark.parametrize(
    "arguments", [(1, WITNESS), (2, WITNESS, "a"), (1, "n = 3", "a"), (1, '{"m": "3"}', "a")]
)
def test_a_witness_that_cannot_be_tried_is_an_error(blueprint, harness, arguments):
    blueprint({"a": {"check": INLINE}, "b": {"check": INLINE}})
    result = harness("run", "--witness", *arguments)
    assert result.returncode == 2
    assert "--witness" in result.stderr
