"""Rigorous evaluation of the claim language, in exact rationals and Arb balls.

A value encloses the true one at every point of the balls that went in, and is returned only if the
expression is defined at all of them. The working precision is that of `flint.ctx`.
"""

from harness.claims.balls.evaluator import BallEvaluator
from harness.claims.balls.operations import apply
from harness.claims.balls.values import Undecided, Undefined, Value, as_ball, compare, hull
from harness.claims.balls.work import DEFAULT_WORK, Work

__all__ = [
    "DEFAULT_WORK",
    "BallEvaluator",
    "Undecided",
    "Undefined",
    "Value",
    "Work",
    "apply",
    "as_ball",
    "compare",
    "hull",
]
