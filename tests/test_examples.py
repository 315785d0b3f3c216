"""The example projects pass, and each witness fails when it is worked out by other means."""

import cmath
import json
import re
import shutil
from fractions import Fraction
from math import comb, log
from pathlib import Path

import pytest
import sympy

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture
def run_example(project, harness):
    """The checks that hold by statement, and the witnesses of those known to fail."""

    def run(name):
        root = project({})
        for folder in ("blueprint", "checks"):
            shutil.copytree(EXAMPLES / name / folder, root / folder)
        result = harness("run", "--jobs", "1")
        assert result.returncode == 0, result.stdout + result.stderr
        statements = json.loads((root / "reports/results.json").read_bytes())["statements"]
        checks = [(entry["id"], check) for entry in statements for check in entry["checks"]]
        for _, check in checks:
            assert check["verdict"] in (["refuted"] if check["known"] else ["tested", "proved"])
        holding = {name: check for name, check in checks if not check["known"]}
        return holding, {name: check["witness"] for name, check in checks if check["known"]}

    return run


def test_entropy(run_example):
    holding, witnesses = run_example("entropy")
    assert holding.keys() == {
        "submodularity",
        "ruzsa-triangle",
        "data-processing",
        "pinsker",
        "hellinger",
    }
    joint = sympy.sympify(witnesses["conditioning"]["X, Y, Z"])

    def entropy(*axes):
        def mass(atom):
            return sum(p for other, p in joint.items() if all(other[i] == atom[i] for i in axes))

        return -sum(p * log(mass(atom)) for atom, p in joint.items())

    conditional = entropy(0, 2) + entropy(1, 2) - entropy(0, 1, 2) - entropy(2)
    assert conditional > entropy(0) + entropy(1) - entropy(0, 1) + 0.01
    assert len(joint) <= 4
    assert witnesses["self-distance"]["G"] == "Z/2"
    coin = sympy.sympify(witnesses["self-distance"]["X"])
    assert sorted(map(str, coin.values())) == ["1/3", "2/3"]


def test_primes(run_example):
    holding, witnesses = run_example("primes")
    for name in ("chebyshev", "theta-bounds", "pi-bounds", "dusart"):
        reach = re.search(r"to ([\d,]+), on both sides of every jump", holding[name]["searched"])
        assert int(reach[1].replace(",", "")) >= 10**7
    assert holding["mertens"]["observed"] == {"C": "1.33"}
    assert witnesses["pi-bounds"] == {"x": "113"}
    x = Fraction(witnesses["dusart"]["x"])
    assert 5000 <= x < 5393
    assert sympy.primepi(int(x)) < x / (log(x) - 1)


def test_identities(run_example):
    holding, witnesses = run_example("identities")
    assert holding.keys() == {
        "parallelogram",
        "reflection",
        "square-roots",
        "vandermonde",
        "images",
    }
    assert holding["parallelogram"]["verdict"] == "proved"
    z, w = (sympy.sympify(witnesses["square-roots"][name]) for name in "zw")
    assert abs(z) == abs(w) == 1
    assert cmath.sqrt(z * w) == pytest.approx(-cmath.sqrt(z) * cmath.sqrt(w))
    n = int(witnesses["circle-regions"]["n"])
    assert n < 10
    assert comb(n, 4) + comb(n, 2) + 1 != 2 ** (n - 1)
    images = witnesses["images"]
    assert images["f"] == "{0: 0, 1: 0, 2: 0}"
    assert {images["A"], images["B"]} == {"{0}", "{1}"}


def test_triangles_from_the_import_to_leans_confirmation(project, harness, lean_on_path):
    root = project({})
    made = shutil.ignore_patterns(".*", "imported-*", "*.lock", "reports", "disproofs")
    shutil.copytree(EXAMPLES / "triangles", root, dirs_exist_ok=True, ignore=made)
    assert harness("import", ".").returncode == 0
    for _ in ("cold", "from the cache, beside the earlier disproof"):
        run = harness("run", "--confirm", "--disproofs", "disproofs")
        assert run.returncode == 1
        assert "1 statement failed: lem:closed." in run.stdout
        assert "Disproofs: 1 written, 1 confirmed by Lean." in run.stdout
        assert "The prose and the Lean disagree: lem:closed." in run.stdout
    statements = json.loads((root / "reports/results.json").read_bytes())["statements"]
    [check] = [check for each in statements for check in each["checks"] if check["confirmed"]]
    n = int(check["witness"]["n"])
    assert sum(range(n + 1)) != n // 2 * (n + 1)
    lean = root / "Triangles.lean"
    lean.write_bytes(lean.read_bytes().replace(b"n / 2 * (n + 1)", b"n * (n + 1) / 2"))
    assert harness("run", "--fail-under", "80").returncode == 0
