"""Each limit in the definitions chapter fails when it, or what should reach it, is made wrong."""

import json

import pytest

# A statement and the place of its check, then a file and a change to it.
WRONG_LIMITS = [
    (
        "def:feature-map",
        0,
        "checks/features.py",
        "x[0]), 1, rate",
        "x[0]), Fraction(99, 100), rate",
    ),
    (
        "def:lipschitz-feature",
        1,
        "checks/features.py",
        "sqrt(x @ x + 1), rate=2",
        "sqrt(x @ x + 1) * 101 / 100, rate=2",
    ),
    ("def:lipschitz-feature", 2, "checks/features.py", "norm(x) + 1, rate", "norm(x) + 2, rate"),
    ("def:restricted-feature", 0, "checks/features.py", "quotient, rate=1", "quotient, rate=2"),
    (
        "def:free-energy-domain",
        0,
        "blueprint/04-free-energy.yaml",
        ">= beta*log(T)",
        ">= beta*(T - 1)",
    ),
    (
        "def:zero-temperature",
        0,
        "checks/signed_measures.py",
        "(frozen), rate",
        "(frozen) * 101 / 100, rate",
    ),
    (
        "def:gradient-flow",
        0,
        "checks/finite_width.py",
        "balance, start.objective",
        "balance, start.objective * 101 / 100",
    ),
    ("def:fixed-flow", 2, "checks/fixed_features.py", "rest, rates = ", "rest, rates = 2 * "),
    (
        "def:ridge-coefficient",
        1,
        "checks/fixed_features.py",
        "limit, rate",
        "limit * 101 / 100, rate",
    ),
    (
        "def:countable-subclass",
        1,
        "checks/deviations.py",
        "- gamma @ Q.features)",
        "- gamma @ Q.features * 9 / 10)",
    ),
    (
        "def:schedule",
        0,
        "blueprint/11-statistical-constants.yaml",
        "p), (n, inf)) == 0",
        "p), (n, inf)) == 1/100",
    ),
    (
        "def:statistical-rate",
        1,
        "blueprint/11-statistical-constants.yaml",
        "delta), (n, inf)) == 0",
        "delta), (n, inf)) == 1/100",
    ),
    ("def:ergodicity", 0, "checks/langevin.py", "mean - target", "mean - target * 101 / 100"),
    (
        "def:C1-prime",
        1,
        "blueprint/16-vanishing-regularization.yaml",
        "== C1_prime(B, u, 0)",
        "== 1.01*C1_prime(B, u, 0)",
    ),
    (
        "def:vanishing-regularization",
        0,
        "checks/vanishing_regularization.py",
        "- u * problem.nu_0",
        "- u * problem.nu_0 * 101 / 100",
    ),
]
# These are made together, so none may touch what another's check relies on.
WRONG_MODELS = [
    (
        "def:zero-temperature",
        0,
        "checks/models/free_energy.py",
        "GaussianMeasure(nu, u, self.beta / self.lam)",
        "GaussianMeasure(nu, u, 1 / self.lam)",
    ),
    ("def:gradient-flow", 0, "checks/models/finite_width.py", "along_a = s +", "along_a = s / 2 +"),
    (
        "def:ridge-coefficient",
        1,
        "checks/fixed_features.py",
        "net, array(lam), y",
        "net, array(lam) + Fraction(1, 100), y",
    ),
    (
        "def:countable-subclass",
        1,
        "checks/deviations.py",
        "2 * floor(pairs * stack",
        "2 * floor(pairs // 2 * stack",
    ),
    (
        "def:statistical-rate",
        1,
        "blueprint/11-statistical-constants.yaml",
        "(2*beta*sqrt(N)))",
        "(2*beta))",
    ),
    (
        "def:ergodicity",
        0,
        "checks/models/finite_width.py",
        "- y)) - lam * gamma",
        "- y)) - 2 * lam * gamma",
    ),
    (
        "def:vanishing-regularization",
        0,
        "checks/vanishing_regularization.py",
        "lam, lam / kappa)",
        "lam, lam)",
    ),
]
HALVED_FEATURE = [
    (id_, place, "checks/models/features.py", "augmented(x).T)\n", "augmented(x).T) / 2\n")
    for id_, place in [
        ("def:feature-map", 0),
        ("def:lipschitz-feature", 1),
        ("def:gradient-field", 0),
    ]
]


@pytest.mark.parametrize(
    "slips", [WRONG_LIMITS, WRONG_MODELS, HALVED_FEATURE], ids=["limit", "model", "feature"]
)
def test_a_wrong_limit_is_noticed(project, harness, slips):
    root = project({})
    assert harness("init", "--example").returncode == 0
    for name, old, new in {slip[2:] for slip in slips}:
        text = (root / name).read_text(encoding="utf-8")
        assert text.count(old) == 1, old
        (root / name).write_text(text.replace(old, new), encoding="utf-8")

    assert harness("run", "--jobs", 1, *(id_ for id_, *_ in slips)).returncode == 1

    statements = json.loads((root / "reports/results.json").read_text())["statements"]
    checks = {result["id"]: result["checks"] for result in statements}
    verdicts = {(id_, place): checks[id_][place]["verdict"] for id_, place, *_ in slips}
    assert {key: v for key, v in verdicts.items() if v not in ("refuted", "suspect")} == {}
