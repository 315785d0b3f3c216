"""Executable definitions, each written once and shared by the checks."""
