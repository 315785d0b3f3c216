"""Calling a function in another process, which is killed if it takes too long or too much."""

import os
import pickle
import re
import signal
import subprocess
import sys
from collections import deque
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from typing import IO, Any, cast

import psutil

from harness.errors import HarnessError
from harness.runner.worker import PAUSED, Done, Failure

# Several times what any shipped check needs, and small enough for a laptop to run one per core.
MAX_MEMORY = 2 * 2**30
# How often a busy worker is looked at. It can allocate a few hundred megabytes in this time.
TICK = 0.1
# For starting Python or importing a library, which takes about a second.
IMPORT_TIMEOUT = 120.0

# On Windows a venv's python.exe only launches the process that we must watch (bpo-35797).
_HAS_LAUNCHER = psutil.WINDOWS

_SERVE = "from harness.runner.worker import serve; serve()"
# Kills a worker and its children once its own input closes. That happens too when the runner is
# killed outright, and needs no help from a worker that is stuck in C.
_GUARD = "import os, sys; sys.stdin.read(); getattr(os, 'killpg', os.kill)(int(sys.argv[1]), 9)"
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # SymPy's choices, and the order of a set, follow string hashes
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}


class Workers:
    """Worker processes for one project, started on demand: one for each thread that calls."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._lock = Lock()
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._closed = False

    def call(self, call: bytes, timeout: float) -> Done[Any] | Failure:
        """Run a pickled `(function, args)` and wait for it."""
        while True:
            with self._lock:
                if self._closed:
                    return Failure("crash", "the run was stopped")
                worker = self._idle.pop() if self._idle else _Worker(self._root)
                self._busy.add(worker)
            is_reused = worker.has_started
            result = worker.call(call, timeout)
            survived = isinstance(result, Done) or result.kind == "exception"
            with self._lock:
                self._busy.remove(worker)
                if survived and not self._closed:
                    self._idle.append(worker)
                    return result
            worker.close()
            # What an earlier call left behind, such as a leak or a timer, is not this one's fault.
            if survived or not is_reused or cast(Failure, result).kind == "time-out":
                return result
            self._retire_idle()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.kill()
        self._retire_idle()

    def _retire_idle(self) -> None:
        with self._lock:
            idle, self._idle = self._idle, []
        for worker in idle:
            worker.close()


class _Worker:
    """A fresh interpreter, never a fork: the same on every platform, and inside pytest or dask."""

    def __init__(self, root: Path) -> None:
        storage = {"HYPOTHESIS_STORAGE_DIRECTORY": str(root / ".harness" / "hypothesis")}
        python, venv = sys.executable, {}
        if _HAS_LAUNCHER:
            python, venv = getattr(sys, "_base_executable", python), {"__PYVENV_LAUNCHER__": python}
        try:
            # Sessions of their own keep Ctrl-C from them, and give the guard a group to kill.
            self._process = subprocess.Popen(
                [python, "-P", "-c", _SERVE],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=root,
                env=os.environ | _ENVIRONMENT | storage | venv,
                start_new_session=True,
            )
            self._guard = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _GUARD, str(self._process.pid)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except OSError as error:
            raise HarnessError(f"cannot start a worker: {error.strerror}") from error
        self.has_started = False
        self._usage = psutil.Process(self._process.pid)
        self._calls = cast(IO[bytes], self._process.stdin)
        self._replies: SimpleQueue[Any] = SimpleQueue()
        self._last_words: deque[bytes] = deque(maxlen=256)  # the dump of a deep stack fits
        Thread(target=self._read_replies, daemon=True).start()
        self._listener = Thread(target=self._read_errors, daemon=True)
        self._listener.start()

    def call(self, call: bytes, timeout: float) -> Done[Any] | Failure:
        self.has_started = True
        self._last_words.clear()
        with suppress(OSError):  # a dead worker shows in the wait
            pickle.dump(call, self._calls)
            self._calls.flush()
        reply: Any = PAUSED
        while not isinstance(reply, Done | Failure):
            reply = self._wait(IMPORT_TIMEOUT) if reply == PAUSED else self._wait(timeout, reply)
        return reply

    def kill(self) -> None:
        cast(IO[bytes], self._guard.stdin).close()

    def close(self) -> None:
        self.kill()
        self._guard.wait()
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._calls.close()

    def _wait(self, timeout: float, start: float | None = None) -> Any:
        """The next reply. Time spent computing or asleep counts; waiting for a core does not."""
        used = asleep = 0.0
        while True:
            with suppress(Empty):
                reply = self._replies.get(timeout=TICK)
                return self._crash(used) if reply is None else reply
            try:
                status, memory = self._usage.status(), self._usage.memory_info().rss
                clock = sum(self._usage.cpu_times()[:2])
            except psutil.Error:
                return self._crash(used)
            if status == psutil.STATUS_ZOMBIE:
                return self._crash(used)
            start = clock if start is None else start
            # Only Linux tells a sleeping process from one that is waiting for a core.
            if (status != psutil.STATUS_RUNNING) if psutil.LINUX else (clock - start == used):
                asleep += TICK
            used = clock - start
            if memory > MAX_MEMORY:
                limit = f"{MAX_MEMORY / 2**30:g} GiB"
                return Failure("memory", f"used more than the limit of {limit} of memory", used)
            if used + asleep > timeout:
                return Failure("time-out", f"timed out after {timeout:g} s", max(used, 0))

    def _crash(self, seconds: float) -> Failure:
        self.close()
        self._listener.join(timeout=1)  # a child that left the group may hold the pipe open
        code = self._process.returncode
        cause = signal.strsignal(-code) if code < 0 else f"exit code {code}"
        output = b"".join(self._last_words.copy()).decode(errors="replace")
        frame = re.search(r'File ".*[/\\](checks[/\\].*)", line (\d+) in (.*)', output)
        where = "{}:{} in {}".format(*frame.groups()) if frame else output.strip()[-300:]
        detail = f"the worker process died ({cause})\n  {where}".strip()
        return Failure("crash", detail, max(seconds, 0))

    def _read_replies(self) -> None:
        with cast(IO[bytes], self._process.stdout) as stream, suppress(Exception):
            while True:
                self._replies.put(pickle.load(stream))
        self._replies.put(None)

    def _read_errors(self) -> None:
        with cast(IO[bytes], self._process.stderr) as stream:
            while line := stream.readline(4096):
                self._last_words.append(line)
