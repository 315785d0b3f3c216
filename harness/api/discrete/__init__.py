"""Finite laws, groups and other finite structures for Python checks."""
