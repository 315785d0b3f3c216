"""Measuring whether checks can fail, and how sharp their bounds are."""
