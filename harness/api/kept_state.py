"""What a check's code holds between calls. It is only compared, and never loaded."""

import io
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from types import CellType, FunctionType, GeneratorType, ModuleType
from typing import Any

_PROTOCOL = 4
_SET_BY_PYTHON = {"__builtins__", "__loader__", "__slotnames__", "__spec__", "__warningregistry__"}


class _Snapshot(pickle.Pickler):
    def reducer_override(self, obj: Any) -> Any:
        # As the state of an empty list, because a state is written last and so may hold cycles.
        return NotImplemented if obj is list else (list, (), [_contents(obj)])


def kept_state(function: Callable[..., Any]) -> object:
    """Differs at two moments if a value that the function's modules hold has changed."""
    stream = io.BytesIO()
    try:
        _Snapshot(stream, _PROTOCOL).dump(function)
    except RecursionError:
        return object()
    return stream.getvalue()


def _contents(obj: Any) -> object:
    match obj:
        case ModuleType():
            return _attributes(obj, obj.__name__)
        case type():
            return _attributes(obj, obj.__module__), obj.__bases__
        case FunctionType():
            module = sys.modules.get(obj.__module__)
            return module, obj.__defaults__, obj.__kwdefaults__, obj.__closure__, vars(obj)
        case GeneratorType():
            return obj.gi_frame and (obj.gi_frame.f_lasti, dict(obj.gi_frame.f_locals))
    with suppress(Exception):  # an object may refuse in any way
        if isinstance(obj, CellType):
            return obj.cell_contents
        if isinstance(parts := obj.__reduce_ex__(_PROTOCOL), tuple):
            return parts[:3], [list(items or ()) for items in parts[3:5]]
    return getattr(obj, "__wrapped__", None)


def _attributes(owner: object, module: str) -> dict[str, object]:
    if str(module).partition(".")[0] != "checks":
        return {}
    return {name: value for name, value in vars(owner).items() if name not in _SET_BY_PYTHON}
