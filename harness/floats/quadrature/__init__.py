"""Adaptive quadrature of a whole batch at once. Its error is an estimate, not a bound."""
