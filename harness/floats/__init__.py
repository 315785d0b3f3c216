"""The claim language in batches of float64, with a running bound on the error."""

from harness.floats.approx import Approx, Truth, exact, rounded
from harness.floats.evaluator import FloatEvaluator
from harness.floats.operations import apply
from harness.floats.quadrature.precision import FAIR, FULL, ROUGH, Precision
from harness.floats.work import DEFAULT_WORK, cost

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
