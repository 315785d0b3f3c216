"""Guesses that steer the prover, which verifies all that it takes from them."""

from harness.rigorous.prover.hints import Hints
from harness.search.hints.antiderivatives import antiderivative
from harness.search.hints.primitives import SympyPrimitives
from harness.search.hints.samples import FloatSamples

HINTS = Hints(FloatSamples, antiderivative, SympyPrimitives)
