"""One record for each function of the claim language, by family."""

from harness.language.functions.elementary import ELEMENTARY
from harness.language.functions.hypergeometric import HYPERGEOMETRIC
from harness.language.functions.number_theory import NUMBER_THEORY
from harness.language.functions.operators import OPERATORS
from harness.language.functions.piecewise import PIECEWISE
from harness.language.functions.record import REAL_OR_COMPLEX, Function
from harness.language.functions.special import SPECIAL

NAMED = PIECEWISE | ELEMENTARY | SPECIAL | HYPERGEOMETRIC | NUMBER_THEORY
FUNCTIONS = OPERATORS | NAMED
CONSTANTS = ("pi", "E", "EulerGamma", "I", "inf")

_UNLISTED = Function(types=REAL_OR_COMPLEX)


def record_of(name: str) -> Function:
    """Nothing is known of a name without a record, such as an engine's own `expm1`."""
    return FUNCTIONS.get(name, _UNLISTED)
