"""The claim language in batches of float64, with a running bound on the error."""

from harness.claims.floats.approx import Approx, Truth, exact, rounded
from harness.claims.floats.evaluator import FloatEvaluator
from harness.claims.floats.operations import apply
from harness.claims.floats.quadrature.precision import FAIR, FULL, ROUGH, Precision
from harness.claims.floats.work import DEFAULT_WORK, cost

__all__ = [
    "DEFAULT_WORK",
    "FAIR",
    "FULL",
    "ROUGH",
    "Approx",
    "FloatEvaluator",
    "Precision",
    "Truth",
    "apply",
    "cost",
    "exact",
    "rounded",
]
