"""Check the statements of a Lean blueprint.

The names for writing Python checks are loaded on first use, so that the command line starts
without any numerical library.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable

    from harness.api.arrays import Array as Array
    from harness.api.public import *  # noqa: F403

    def __getattr__(name: str) -> Callable[..., Array]:
        """The functions of the claim language."""

else:

    def __getattr__(name: str) -> object:
        # `from harness import cli` asks here before it looks for a submodule.
        if name == "__all__" or not (name.startswith("_") or find_spec(f"harness.{name}")):
            api = import_module("harness.api.public")
            if name == "__all__":
                return [each for each in vars(api) if not each.startswith("_")]
            if hasattr(api, name):
                return getattr(api, name)
        raise AttributeError(f"module 'harness' has no attribute '{name}'")
