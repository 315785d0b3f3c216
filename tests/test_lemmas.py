"""Claims with logic, collections, functions and recursion, through the command line."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

PROJECT = Path(__file__).parent / "lemmas"
CATALOGUE = yaml.safe_load((PROJECT / "blueprint/lemmas.yaml").read_text(encoding="utf-8"))


def test_each_lemma_gets_its_verdict_and_keeps_its_witness(tmp_path):
    shutil.copytree(PROJECT, tmp_path, dirs_exist_ok=True)

    def run(*options):
        subprocess.run(
            [sys.executable, "-m", "harness", "run", *options], cwd=tmp_path, check=False
        )
        results = json.loads((tmp_path / "reports/results.json").read_text(encoding="utf-8"))
        return {each["id"]: each["checks"][0] for each in results["statements"]}

    found, wrong = run(), {}
    for statement in CATALOGUE["statements"]:
        verdict, _, part = statement["statement"].partition(" ")
        result = found[statement["id"]]
        witness = ", ".join(f"{name} = {x}" for name, x in (result.get("witness") or {}).items())
        if result["verdict"] != verdict or part not in witness:
            wrong[statement["id"]] = result["verdict"], witness, result.get("detail")
    assert wrong == {}
    assert found["ramanujan-nagell"]["cases"] == 5
    assert found["ramanujan-nagell"]["reached"]["n"].startswith("every integer from 2 to")
    assert found["double-root"]["method"] == "Z3"
    assert "Z3" in found["missed-solution"]["method"]
    assert found["table"]["relation"] == "primepi(1000) == 169"

    stored = ["shapiro", "missed-solution", "hoisted", "algebraic", "davenport-composite"]
    again = run(*stored, "--seed", "1")
    assert [again[name]["witness"] for name in stored] == [
        found[name]["witness"] for name in stored
    ]


def test_mutation_tries_slips_in_logic_predicates_and_sets(project, harness):
    project(
        {
            "blueprint/a.yaml": """
                statements:
                  - id: odd
                    kind: definition
                    statement: Odd numbers, and doubles.
                    define:
                      odd(n): n % 2 == 1
                      doubled(A): '{2*a for a in A}'
                      steps(n): 0 if n == 0 else 1 + steps(n - 1)
                    check:
                      - for: {n: 'int [0, 40]'}
                        claim: ['iff(odd(n), Exists(n == 2*k + 1, (k, int)))', steps(n) == n]
                      - for: {A: 'set of int [0, 3]', m: 'int [0, 3]'}
                        claim: m*sum(doubled(A)) == 2*m*sum(A)
                """
        }
    )
    result = harness("mutate")
    assert result.returncode == 0, result.stdout + result.stderr
    mutation = json.loads(Path("reports/mutation.json").read_text(encoding="utf-8"))
    caught = {
        d["name"]: [m for m in d["mutants"] if m["caught_by"]] for d in mutation["definitions"]
    }
    assert caught.keys() == {"odd", "doubled", "steps"}
    assert all(caught.values())


@pytest.mark.parametrize(
    ("check", "cause"),
    [
        ("{for: {u: vector of real}, claim: u > 0}", "'u' is a list, where a number"),
        ("{for: {f: real -> real}, claim: 'f(1, 2) > 0'}", "'f' takes 1 argument, not 2"),
        ("{for: {f: real -> real}, claim: f > 0}", "'f' is a function"),
        ("{for: {a: mod 3, b: mod 5}, claim: a + b == 0}", "residues modulo 3 and 5 are mixed"),
        ("{for: {A: set of int}, claim: 'A <= {1}'}", "two sets cannot be compared with <="),
        ("{claim: 'Max(t, (t, real)) > 0'}", "only ForAll and Exists"),
        ("{for: {u: vector(2) of real}, claim: 'u + u == [0, 0]'}", "lists have no arithmetic"),
        ("{for: {a: mod 2.5}, claim: a == 1}", "must be an integer from 1 on"),
        ("{claim: 'ForAll(a > 0, ((a, b), [[1, 2], [3]]))'}", "rows of 2 entries"),
        ("{for: {a: mod 7}, claim: 'power(a, 6) == 1'}", "'power', which is recursive"),
        ("{claim: 'ForAll(k > 0)'}", "ForAll has the wrong form"),
        ("{for: {x: real}, claim: 'iff(x > 0, x > 0)'}", "identical"),
        ("{for: {x: real}, claim: '[x + 1]*2 > 0'}", "Group with round brackets"),
        ("{for: {x: real}, claim: '%s'}" % ("iff(x > 0, " * 60 + "x > 1" + ")" * 60), "limit"),
    ],
)
def test_lint_explains_a_claim_of_the_wrong_shape(check, cause, project, harness):
    define = "{'power(x, n)': '1 if n == 0 else x*power(x, n - 1)'}"
    statement = f"{{id: a, kind: lemma, statement: A., define: {define}, check: {check}}}"
    project({"blueprint/a.yaml": f"statements: [{statement}]"})
    result = harness("lint")
    assert result.returncode != 0
    assert "a.yaml:1" in result.stderr
    assert cause in result.stderr


@pytest.mark.parametrize("claim", ["x**2 >= x", "(x + 1)**2 >= 4*x", "sin(x) <= abs(x)"])
def test_a_simple_claim_loads_neither_z3_nor_sympy(claim, harness):
    result = harness("falsify", claim, "--for", "x: real", env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "flint" in loaded
    assert not loaded & {"z3", "sympy"}
