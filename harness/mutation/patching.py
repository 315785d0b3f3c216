"""Importing the project's code anew in a worker, with a slip made in memory."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any

from harness.mutation.source import Edit


@contextmanager
def fresh_modules(edit: Edit | None = None) -> Iterator[None]:
    """Within this, `checks` is imported again, so nothing that a module has cached survives."""
    finders = [_EditedFinder(edit)] if edit else []
    originals = _forget_checks()
    sys.meta_path[:0] = finders
    try:
        yield
    finally:
        sys.meta_path[:] = [finder for finder in sys.meta_path if finder not in finders]
        _forget_checks()
        sys.modules.update(originals)


def edited_function(edit: Edit, name: str) -> Callable[..., Any]:
    """A function of the edited module alone. The rest of the project stays loaded."""
    original = import_module(edit.module)
    module = ModuleType(edit.module)
    vars(module).update({key: getattr(original, key) for key in ("__file__", "__package__")})
    exec(compile(edit.source, str(original.__file__), "exec", dont_inherit=True), vars(module))
    function: Callable[..., Any] = getattr(module, name)
    return function


def _forget_checks() -> dict[str, ModuleType]:
    names = [name for name in sys.modules if name.partition(".")[0] == "checks"]
    return {name: sys.modules.pop(name) for name in names}


class _EditedLoader(SourceFileLoader):
    source = ""

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.source, self.path, "exec", dont_inherit=True)


class _EditedFinder:
    def __init__(self, edit: Edit) -> None:
        self.edit = edit

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name != self.edit.module:
            return None
        specs = (finder.find_spec(name, path) for finder in sys.meta_path if finder is not self)
        spec = next(filter(None, specs))
        loader = spec.loader = _EditedLoader(name, str(spec.origin))
        loader.source = self.edit.source
        return spec
