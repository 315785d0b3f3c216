"""Guesses that steer the prover, which verifies all that it takes from them."""
