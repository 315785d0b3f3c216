import pytest

from harness.language.reading import read_claim
from harness.search.inline.stages import check_claim
from harness.search.outcome import Effort


@pytest.mark.parametrize(
    ("claim", "verdicts"),
    [
        ("sqrt(-1) == I", {"tested", "proved"}),
        ("log(x) == log(-x) + I*pi", {"tested", "proved"}),
        ("log(x) == log(-x) - I*pi", {"refuted"}),
        ("asin(2) != I", {"tested", "proved"}),
        ("sqrt(x)**2 == x", {"ill-posed"}),
        ("sqrt(x) <= abs(I)", {"ill-posed"}),
        ("1/(x + 1) != I", {"ill-posed"}),
    ],
)
def test_real_arguments_take_principal_branches_only_in_a_complex_equation(claim, verdicts):
    assert check_claim(read_claim(claim, {"x": "(-inf, 0)"}), Effort()).verdict in verdicts
