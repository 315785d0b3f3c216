"""How a failure is put into words."""

import json
import shlex
from pathlib import Path

import pytest

import harness as package

MEAN = "M(a, b): (a - b)/(log(a) - log(b))"


def fields(output):
    return {line[:12].strip(): line[13:] for line in output.splitlines() if line.startswith("  ")}


def lemma(**keys):
    statement = {"id": "a", "kind": "lemma", "statement": "s"} | keys
    return {
        "blueprint/a.yaml": json.dumps({"macros": {"R": r"\mathbb{R}"}, "statements": [statement]})
    }


@pytest.fixture
def falsify(harness, project):
    project({})
    return lambda claim, *options: fields(harness("falsify", claim, *options).stdout)


def test_a_failure_keeps_the_names_of_definitions(falsify):
    claim = "M(M(M(x, 7), 8), 9) <= M(x, 6)"
    assert falsify(claim, "--for", "x: (1, 5)", "--define", MEAN)["fails"] == claim


def test_the_cause_of_an_undefined_value_keeps_them_too(falsify):
    found = falsify("log(M(M(x, 7), 8) - 99) <= 1", "--for", "x: (1, 5)", "--define", MEAN)
    assert found["why"] == "log(M(M(x, 7), 8) - 99) is undefined: it needs M(M(x, 7), 8) - 99 > 0"


@pytest.mark.parametrize(
    "left", ["besseli(0, exp(x))", "Integral(besseli(0, exp(t)), (t, x, 2*x))"]
)
def test_a_remedy_mentions_integrals_only_where_there_are_some(falsify, left):
    why = falsify(f"{left} >= besseli(1, exp(x))", "--for", "x: (1000, inf)")["why"]
    assert "Bound the variables where values overflow." in why
    assert ("each integral" in why) == ("Integral" in left)


def test_running_an_erratum_prints_its_witness(project, harness):
    project(lemma(check={"for": {"x": "real"}, "claim": "x**2 > 0", "known": "At 0."}))
    run = harness("run", "a")
    assert (run.returncode, fields(run.stdout)["witness"]) == (0, "x = 0")


def test_a_title_is_plain_text(project, harness):
    project(lemma(title=r"H\"older on $\R^n$", check={"claim": "pi < 3"}))
    for command in ("run", "show"):
        assert "a (lemma: Hölder on ℝ^n)" in harness(command, "a").stdout


def test_a_python_hypothesis_has_a_short_witness(project, harness):
    starter = Path(package.__file__).parent / "templates/starter/checks/starter.py"
    check = {"python": "starter.mean_eigenvalue", "scope": "small"}
    root = project(lemma(check=check) | {"checks/starter.py": starter.read_bytes()})
    assert harness("mutate").returncode == 0
    [measured] = json.loads((root / "reports/mutation.json").read_bytes())["statements"]
    [hypothesis] = measured["checks"][0]["hypotheses"]
    assert len(hypothesis["witness"]["A"]) <= len("[[-1234*10**-20]]")


def test_a_decimal_in_a_python_witness_is_exact(project, harness):
    code = """
        from fractions import Fraction

        def apart(case):
            return case.real("x") != Fraction(12903583, 10**7)
        """
    check = {"python": "own.apart", "examples": [{"x": "12903583/10**7"}]}
    project(lemma(check=check) | {"checks/own.py": code})
    found = fields(harness("run").stdout)
    assert found["witness"] == "x = 1.2903583"
    project(lemma(check={"python": "own.apart"}))
    again = harness(*shlex.split(found["rerun"])[1:], "--no-cache")
    assert (again.returncode, fields(again.stdout)["witness"]) == (1, found["witness"])
