"""The engine for checks written in Python."""

from harness.engines.python_check.strength import Ratio, largest_ratios
from harness.engines.python_check.verdict import check_python

__all__ = ["Ratio", "check_python", "largest_ratios"]
