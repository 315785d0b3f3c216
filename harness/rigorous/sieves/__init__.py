"""Arithmetic functions of long runs of integers, in arrays of exact machine integers."""
