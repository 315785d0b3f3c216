"""The inside of a worker process: take a call from standard input, answer on standard output."""

import faulthandler
import os
import pickle
import time
import traceback
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, Literal, TypeVar

from harness.errors import HarnessError
from harness.runner.project_code import make_importable

T = TypeVar("T")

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
    """For each call, send the CPU clock as it starts and then a `Done` or a `Failure`."""
    root = Path.cwd()
    calls, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # The project's code must not be able to read or write the channel, even from C.
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    faulthandler.enable()
    make_importable(root)

    def send(message: object) -> None:
        replies.write(pickle.dumps(message))
        replies.flush()

    with suppress(EOFError):
        while True:
            call = pickle.load(calls)
            start = time.process_time()
            try:
                os.chdir(root)
                function, args = pickle.loads(call)  # imports, which the time-out does not count
                start = time.process_time()
                send(start)
                send(Done(function(*args), time.process_time() - start))
            except BaseException as error:  # sys.exit in a check is that check's error
                send(Failure("exception", describe(error, root), time.process_time() - start))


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
