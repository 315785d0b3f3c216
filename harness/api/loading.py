"""Finding a function in the project's `checks/`."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from harness.errors import HarnessError, did_you_mean


class BodyError(HarnessError):
    """A Python check uses the API in a way that cannot give a sound verdict."""


def load(reference: str) -> Callable[..., Any]:
    """The function `module.function`. The project root must be on `sys.path`."""
    module_name, _, name = f"checks.{reference}".rpartition(".")
    module = import_module(module_name)
    function: Callable[..., Any] | None = getattr(module, name, None)
    if not callable(function):
        hint = did_you_mean(name, vars(module))
        raise BodyError(f"{module_name} has no function '{name}'. {hint}".strip())
    return function
