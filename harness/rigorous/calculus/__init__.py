"""Enclosures of integrals, sums, limits and roots, and exact equality of values."""
