"""A bound on SymPy's effort, counted in function calls so that a busy machine changes nothing."""

import sys
import warnings
from collections.abc import Callable
from inspect import CO_GENERATOR
from types import FrameType
from typing import Any, TypeVar

T = TypeVar("T")

# About a quarter of a second.
DEFAULT_CALLS = 500_000
# Arithmetic on polynomials makes few calls, so there the lines count too.
_LOOPING = ("densearith.py", "rings.py")
_CALLS_PER_LINE = 0.5


class _Spent(BaseException):
    """Not an `Exception`, which SymPy would catch."""


class Allowance:
    def __init__(self, calls: int = DEFAULT_CALLS) -> None:
        self.left: float = calls
        self._is_importing = False

    def run(self, task: Callable[[], T]) -> T | None:
        """What the task returns, or None if it raises or needs more calls than are left."""
        from sympy.core import cache, random

        # SymPy remembers results and shuffles its deductions, which would both alter the count.
        cache.clear_cache()
        random.seed(0)
        previous = sys.gettrace()
        with warnings.catch_warnings(action="ignore"):
            try:
                sys.settrace(self._on_call)
                return task()
            except (_Spent, Exception):
                return None
            finally:
                sys.settrace(previous)

    def _on_call(self, frame: FrameType, event: str, arg: object) -> Any:
        if self._is_importing:
            return None
        code = frame.f_code
        if code.co_name == "_find_and_load":  # which task loads a module is chance
            self._is_importing = True
            return self._on_import
        self.left -= 1
        if self.left < 0 and _may_raise(frame):
            raise _Spent
        return self._on_line if code.co_filename.endswith(_LOOPING) else None

    def _on_line(self, frame: FrameType, event: str, arg: object) -> Any:
        self.left -= _CALLS_PER_LINE
        if self.left < 0 and _may_raise(frame):
            raise _Spent
        return self._on_line

    def _on_import(self, frame: FrameType, event: str, arg: object) -> Any:
        self._is_importing = event != "return"
        return self._on_import


def _may_raise(frame: FrameType) -> bool:
    """A finalizer would swallow the exception, and a cleanup would leave settings changed."""
    code = frame.f_code
    return (
        frame.f_globals.get("__name__", "").startswith(("sympy.", "mpmath.libmp."))
        and not code.co_flags & CO_GENERATOR
        and code.co_name not in ("__del__", "__exit__", "__setattr__")
    )
