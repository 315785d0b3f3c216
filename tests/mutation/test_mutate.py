import json
from pathlib import Path

import pytest

INLINE = """
    survivors:
      spare: {3 times 1.001: Nothing uses it.}
    statements:
      - id: square
        kind: definition
        statement: s
        define: {sq(x): x**2, spare: 3}
      - id: identity
        kind: lemma
        statement: s
        uses: square
        check: {for: {x: real}, claim: sq(x + 1) == x*x + 2*x + 1}
      - id: slack
        kind: lemma
        statement: s
        check:
          for: {x: '[0, 1]', y: '(0, inf)'}
          assume: y < 5
          claim: x*(1 - x)*y <= 2*y
      - id: sharp
        kind: lemma
        statement: s
        check: {for: {x: '(0, inf)'}, claim: log(1 + x) <= x}
      - id: wrong
        kind: lemma
        statement: s
        uses: square
        check: {for: {x: real}, claim: sq(x) > 0}
    """

PYTHON = {
    "blueprint/a.yaml": """
        statements:
          - id: variance
            kind: lemma
            statement: s
            check: {python: moments.two_routes, scope: small}
          - id: bound
            kind: lemma
            statement: s
            check: {python: moments.bound, scope: small}
          - id: blind
            kind: lemma
            statement: s
            check: {python: moments.blind}
        """,
    "checks/models/law.py": """
        from functools import cache

        @cache
        def power():
            return 1 + 1

        def variance(p, x):
            mean = p @ x
            return p @ (x - mean) ** power()

        def ignored(x):
            return x + 1
        """,
    "checks/moments.py": """
        from checks.models.law import ignored, variance

        def two_routes(case):
            n = case.size("n", 1, 3)
            p, x = case.weights("p", n), case.vector("x", n, -1, 1)
            ignored(x)
            return variance(p, x) == p @ (x[:, None] - x) ** 2 @ p / 2

        def _bounded(p, x):
            yield (variance(p, x) <= 1).named("at most one")

        def bound(case):
            n = case.size("n", 1, 3)
            yield from _bounded(case.weights("p", n), case.vector("x", n, -1, 1))

        def blind(case):
            x = case.real("x", 0, 1)
            holds = x <= 100
            return type(holds)(**{**vars(holds), "false": holds.false & False, "true": holds.live,
                                  "passes": holds.live})
        """,
}


def measured(root):
    report = json.loads((root / "reports/mutation.json").read_text())
    checks = {statement["id"]: statement["checks"][0] for statement in report["statements"]}
    return checks, {definition["name"]: definition for definition in report["definitions"]}


def fates(item):
    return {mutant["change"]: mutant["caught_by"] for mutant in item["mutants"]}


def contents(root):
    paths = [*root.glob("blueprint/*"), *root.glob("checks/**/*")]
    return {path: path.read_bytes() for path in paths if path.is_file()}


def test_inline_claims_definitions_hypotheses_and_bounds(project, harness):
    root = project({"blueprint/a.yaml": INLINE})
    result = harness("mutate", "--fail-under", 99)
    checks, definitions = measured(root)

    assert result.returncode == 1
    assert "wrong is refuted" in result.stderr
    assert list(checks) == ["identity", "slack", "sharp"]
    assert set(fates(checks["identity"]).values()) == {"identity"}
    assert set(fates(definitions["sq"]).values()) == {"identity"}
    assert definitions["spare"]["mutants"][0] == {
        "change": "3 times 1.001",
        "caught_by": None,
        "reason": "Nothing uses it.",
    }

    slack = fates(checks["slack"])
    assert slack["<= made >= in x*(1 - x)*y <= 2*y"] == "slack"
    assert slack["x*(1 - x)*y times 2"] is None
    assert "2 -> 3 in 2*y" not in slack
    needed = {h["hypothesis"]: h["needed"] for h in checks["slack"]["hypotheses"]}
    assert needed == {
        "x >= 0": False,
        "x <= 1": False,
        "y > 0": True,
        "y < 5": False,
    }
    assert checks["slack"]["bounds"][0]["ratio"] == pytest.approx(1 / 8, rel=1e-3)

    assert "the constant could be 8 times smaller" in harness("show", "slack").stdout
    assert "sharp as x -> 0" in harness("show", "sharp").stdout
    assert "| spare | 3 times 1.001 | Nothing uses it. |" in Path("reports/coverage.md").read_text()


def test_a_partial_run_keeps_the_rest_and_an_edit_outdates_its_measurement(project, harness):
    root = project({"blueprint/a.yaml": INLINE})
    harness("mutate", "sharp")
    assert "no counterexample without it" in harness("mutate", "slack").stdout
    assert list(measured(root)[0]) == ["slack", "sharp"]
    project({"blueprint/a.yaml": INLINE.replace("2*y", "3*y")})
    assert "mutants" not in harness("show", "slack").stdout
    assert "mutants" in harness("show", "sharp").stdout


def test_python_checks_and_models_are_mutated_in_memory(project, harness):
    root = project(PYTHON)
    before = contents(root)
    result = harness("mutate")
    checks, definitions = measured(root)

    assert (result.returncode, contents(root)) == (0, before)
    variance = fates(definitions["models.law.variance"])
    assert variance["x - mean -> x + mean"] == "variance"
    assert [change for change in variance if not variance[change]] == [
        "mean and x swapped in (x - mean)**power()"
    ]
    assert fates(definitions["models.law.power"])["1 + 1 -> 1"] is not None
    assert not any(fates(definitions["models.law.ignored"]).values())
    assert definitions["models.law.variance"]["crashed"] == ["x - mean -> -mean"]

    assert fates(checks["bound"])["variance(p, x) times 2"] == "bound"
    needed = {h["hypothesis"]: h["needed"] for h in checks["bound"]["hypotheses"]}
    assert needed["x <= 1"]
    assert checks["bound"]["bounds"][0]["summary"] == "sharp"
    assert "Toothless: 1 of 3 checks: blind." in result.stdout

    first = (root / "reports/mutation.json").read_bytes()
    harness("mutate")
    assert (root / "reports/mutation.json").read_bytes() == first
