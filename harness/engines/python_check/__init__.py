"""The engine for checks written in Python."""

from harness.engines.python_check.verdict import check_python

__all__ = ["check_python"]
