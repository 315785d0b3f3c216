"""Each limit theorem of the shipped blueprint fails when its model or its limit is made wrong."""

from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checks.draws.cutoffs import polynomial
from harness.catalogue.loader import load_catalogue
from harness.language.parser import parse_expression
from harness.mutation.patching import fresh_modules
from harness.mutation.source import Edit
from harness.search.check import run_check
from harness.search.outcome import Effort

REPOSITORY = Path(__file__).parents[1]

# The module in checks/, its text, what replaces that, and the statements that must notice.
MODEL_FAULTS = {
    "half the feature": (
        "models.spectra",
        "np.asarray(np.tanh(",
        "np.asarray(0.5 * np.tanh(",
        "695 711 712 713 717 718 729 731 733 734 735 736 740",
    ),
    "the hidden law of another alpha": (
        "models.spectra",
        "w ** (alpha - 1)",
        "w ** (alpha - 0.99)",
        "695 711 712 713 729 731",
    ),
    "a shifted limit kernel": (
        "models.spectra",
        "np.asarray(1 - alpha /",
        "np.asarray(0.99 - alpha /",
        "694 711 712 713 714 717 718 726 728 752",
    ),
    "a shifted pairing": (
        "models.sign_network",
        "1 - piece / self.ell",
        "fmpq(999, 1000) - piece / self.ell",
        "729 731",
    ),
    "a larger limit norm": (
        "models.sign_network",
        "self.representer(f).mean_square()",
        "self.representer(f).mean_square() * fmpq(101, 100)",
        "714 718 752",
    ),
    "a shifted limit along rays": (
        "models.sign_network",
        "[-1, 1]) * r).mean()",
        "[-1, 1]) * r).mean() + fmpq(1, 100)",
        "733",
    ),
    "a kernel that does not smooth a jump": (
        "models.sign_network",
        "lambda t: sign_analysis(r, t)",
        "lambda t: sign_analysis(r, t) + r(t) / 100",
        "715 717 718 752",
    ),
    "half the feature of the small network": (
        "models.features",
        "return tanh(z @ augmented(x).T)",
        "return tanh(z @ augmented(x).T) / 2",
        "646 720 721 722",
    ),
    "a lambda that stops short of 0": (
        "models.operators",
        "inv(operator + lam * eye(len(operator)))",
        "inv(operator + (100 * lam + 1) / 100 * eye(len(operator)))",
        "748 749 751",
    ),
    "a lambda that stops short of 0 on the diagonal": (
        "models.operators",
        "f / (self.law.weights**2 + lam)",
        "100 * f / (100 * (self.law.weights**2 + lam) + 1)",
        "748 749 751 752",
    ),
    "a resolvent that ignores the operator": (
        "models.operators",
        "inv(operator + lam * eye(len(operator)))",
        "inv(lam * eye(len(operator)))",
        "723",
    ),
    "another limit of the hidden laws": (
        "perturbation",
        "limit.quadratic_form(lam, f), rate=1",
        "start.quadratic_form(lam, f), rate=1",
        "742",
    ),
    "another limit of the kernels": (
        "free_energy_bounds",
        "features=-net.features",
        "features=-2 * net.features",
        "760 761 762",
    ),
}
DEFINITION_FAULTS = [
    ("phi", "tanh(w*x - b)/2", "676"),
    ("K_inf", "0.99 - alpha/(1 + alpha)*abs(x - y)", "677 692"),
    ("K_inf", "1.01*(1 - alpha/(1 + alpha)*abs(x - y))", "720"),
    ("c_alpha", "1.01*alpha/(1 + alpha)", "651 692"),
]


@pytest.fixture(scope="module")
def catalogue():
    return load_catalogue(REPOSITORY)


def unaware(catalogue, numbers, bodies=None):
    """The statements among these in which no check finds a violation."""

    def fails(number):
        checks = [check for check in catalogue.find(number).checks if not check.known]
        effort = Effort(quick=True, prove=False)
        return any(run_check(check, effort, bodies).verdict.is_violation for check in checks)

    return [number for number in numbers.split() if not fails(number)]


def edited(module, old, new):
    source = (REPOSITORY / "checks" / f"{module.replace('.', '/')}.py").read_text(encoding="utf-8")
    assert source.count(old) == 1
    return fresh_modules(Edit(f"checks.{module}", source.replace(old, new)))


@pytest.mark.parametrize("fault", MODEL_FAULTS)
def test_a_wrong_model_is_noticed(catalogue, fault):
    module, old, new, numbers = MODEL_FAULTS[fault]
    with edited(module, old, new):
        assert unaware(catalogue, numbers) == []


@pytest.mark.parametrize(("name", "body", "numbers"), DEFINITION_FAULTS)
def test_a_wrong_definition_is_noticed(catalogue, name, body, numbers):
    statements = catalogue.statements.values()
    (definition,) = (each for s in statements for each in s.definitions if each.name == name)
    bodies = {definition: parse_expression(body, definition.parameters)}
    assert unaware(catalogue, numbers, bodies) == []


@given(st.data())
def test_no_target_is_zero(data):
    """Zero passes in any model, even in one that settles at no resolution."""
    case = SimpleNamespace(draw=lambda _, strategy: data.draw(strategy))
    assert polynomial(case, "f").mean_square() > 0


def test_nothing_is_noticed_without_a_fault(catalogue):
    with fresh_modules():
        assert unaware(catalogue, "712 713 731") == ["712", "713", "731"]
