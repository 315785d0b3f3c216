"""The shipped definitions against values that were computed without them."""

import math
from pathlib import Path

import pytest
from scipy.special import zeta

from harness.catalogue.loader import load_catalogue
from harness.floats import FAIR, FULL, ROUGH, FloatEvaluator, exact
from harness.language.expansion import expand

# By quadrature in multiple precision, each confirmed by a second formula.
REFERENCE = [
    ("Z_L", (0.37, 3.3), 32.55474542423582866967546),
    ("K_L", (0.37, 3.3, 0.61, -0.27), 0.5195306981950764027904681),
    ("K_L", (0.37, 3.3, 0.61, 0.61), 0.7013297951083213903953459),
    ("Psi_L", (0.37, 3.3, 0.88), 3.933391337277899378780352),
    ("E_L", (3.3, 2.1, 0.61, -0.27), 0.02223272053227286611876113),
    ("calE_L", (0.37, 3.3, 0.61, -0.27), 0.09200954469197766193023094),
    ("J_alpha", (0.37, 1.9), 2.243968979005914374852276),
    ("I_alpha", (0.37, 1.9), 0.5754068777621825454733343),
    ("D_alpha", (0.37,), 2.275099854925558457378331),
]


@pytest.fixture(scope="module")
def evaluate():
    statements = load_catalogue(Path(__file__).parents[1]).statements.values()
    definitions = {each.name: each for statement in statements for each in statement.definitions}

    def run(name, arguments, precision=FULL):
        definition = definitions[name]
        env = dict(zip(definition.parameters, map(exact, arguments), strict=True))
        found = FloatEvaluator(env, precision=precision).value(expand(definition.body))
        return found.value.item(), found.error.item()

    return run


@pytest.mark.parametrize(("name", "arguments", "wanted"), REFERENCE)
@pytest.mark.parametrize(("precision", "accuracy"), [(FULL, 1e-10), (FAIR, 1e-7), (ROUGH, 1e-2)])
def test_reference_values(evaluate, name, arguments, wanted, precision, accuracy):
    value, error = evaluate(name, arguments, precision)
    assert abs(value - wanted) <= error <= accuracy * wanted


def power_series(alpha, end, first):
    """The integral from 0 of s**(alpha - 1) times the series of s*coth(s), from this term on."""
    return math.fsum(
        (-1) ** (k + 1)
        * 2
        * zeta(2 * k)
        * (end / math.pi) ** (2 * k)
        * end**alpha
        / (2 * k + alpha)
        for k in range(first, 80)
    )


@pytest.mark.parametrize("alpha", [2.0**-7, 2.0**-20, 2.0**-40])
def test_closed_forms_near_alpha_zero(evaluate, alpha):
    size, end, d = 3.3, 1.9, 0.5
    mass = 2 * math.sinh(alpha * math.log(size)) / alpha
    excess = power_series(alpha, size * d, 1) - power_series(alpha, d / size, 1)
    for name, arguments, wanted in [
        ("Z_L", (size,), 4 * size * mass),
        ("K_L", (size, 0, 0), 1 - math.tanh(size) / size),
        ("Psi_L", (size, d), mass + excess / d**alpha),
        ("I_alpha", (end,), power_series(alpha, end, 1)),
        ("J_alpha", (end,), power_series(alpha, end, 0) - end ** (1 + alpha) / (1 + alpha)),
        ("D_alpha", (), 2**-alpha * math.gamma(1 + alpha) * zeta(1 + alpha)),
    ]:
        value, error = evaluate(name, (alpha, *arguments))
        assert value == pytest.approx(wanted, rel=1e-10), name
        assert error <= 1e-10 * wanted, name
