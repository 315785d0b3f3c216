"""The claim language in batches of float64, with a running bound on the error."""

from harness.claims.floats.approx import Approx, Truth, exact, rounded
from harness.claims.floats.evaluator import FloatEvaluator
from harness.claims.floats.operations import apply

__all__ = ["Approx", "FloatEvaluator", "Truth", "apply", "exact", "rounded"]
