"""The inside of a worker process: take a call from standard input, answer on standard output."""

import faulthandler
import os
import pickle
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from threading import current_thread, main_thread
from types import ModuleType
from typing import Generic, Literal, TypeVar

from harness.errors import HarnessError
from harness.runner.project_code import make_importable

T = TypeVar("T")

PAUSED = "paused"
LIBRARIES = ("flint", "harness", "hypothesis", "mpmath", "numpy", "scipy", "sympy")

# Enough to place a fault, and short enough to read in a terminal.
MAX_FRAMES = 4
MAX_MESSAGE = 1_000


@dataclass(frozen=True)
class Done(Generic[T]):
    value: T
    seconds: float  # CPU


@dataclass(frozen=True)
class Failure:
    kind: Literal["exception", "time-out", "memory", "crash"]
    detail: str
    seconds: float = 0.0  # CPU


def serve() -> None:
    """For each call, send the state of its clock at every change, then a `Done` or a `Failure`."""
    root = Path.cwd()
    calls, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # The project's code must not read or write the channel, even from C or from a fork.
    _disconnect(0, 1)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: _disconnect(calls.fileno(), replies.fileno()))
    faulthandler.enable()
    make_importable(root)

    def send(message: object) -> None:
        replies.write(pickle.dumps(message))
        replies.flush()

    clock = _Clock(send)
    sys.meta_path.insert(0, clock)
    with suppress(EOFError):
        while True:
            call = pickle.load(calls)
            try:
                os.chdir(root)
                function, args = pickle.loads(call)
                clock.start()
                value = function(*args)
                send(Done(value, clock.stop()))
            except BaseException as error:  # sys.exit in a check is that check's error
                seconds = clock.stop()
                send(Failure("exception", describe(error, root), seconds))


def _disconnect(*descriptors: int) -> None:
    with Path(os.devnull).open("r+b") as nowhere:
        for descriptor in descriptors:
            os.dup2(nowhere.fileno(), descriptor)


class _Clock:
    """The CPU time of a call, paused while libraries load: which call loads them is chance.

    It sends the reading of the process's clock that stands for zero, or `PAUSED`.
    """

    def __init__(self, send: Callable[[object], None]) -> None:
        self._send = send
        self._zero: float | None = None

    def start(self, elapsed: float = 0.0) -> None:
        self._zero = time.process_time() - elapsed
        self._send(self._zero)

    def stop(self) -> float:
        zero, self._zero = self._zero, None
        return 0.0 if zero is None else time.process_time() - zero

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        is_library = name.partition(".")[0] in LIBRARIES
        if not is_library or self._zero is None or current_thread() is not main_thread():
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader.exec_module = partial(self._load, spec.loader)  # type: ignore[method-assign]
        return spec

    def _load(self, loader: SourceFileLoader, module: ModuleType) -> None:
        del loader.exec_module
        elapsed = self.stop()
        self._send(PAUSED)
        try:
            loader.exec_module(module)
        finally:
            self.start(elapsed)


def describe(error: BaseException, root: Path) -> str:
    """The exception, then the project's innermost frames; or the last frame if it has none."""
    if isinstance(error, HarnessError):
        message = str(error)
    else:
        message = "".join(traceback.format_exception_only(error)).strip()
    frames = traceback.extract_tb(error.__traceback__)
    if error.__cause__:
        frames.extend(traceback.extract_tb(error.__cause__.__traceback__))
    own = [frame for frame in frames if Path(frame.filename).is_relative_to(root / "checks")]
    shown = own[-MAX_FRAMES:] or ([] if isinstance(error, HarnessError) else frames[-1:])
    lines = [message[:MAX_MESSAGE]]
    for frame in shown:
        lines.append(f"  {frame.filename}:{frame.lineno} in {frame.name}: {frame.line}")
    text = "\n".join(lines).replace(f"{root}{os.sep}", "")
    return text.encode(errors="backslashreplace").decode()
