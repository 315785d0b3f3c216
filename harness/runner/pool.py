"""A pool of isolated workers, on this machine or on a dask cluster, behind one interface."""

import os
import pickle
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Self, TypeVar

from harness.errors import HarnessError
from harness.runner.isolation import Workers
from harness.runner.worker import Done, Failure

__all__ = ["Done", "Failure", "Pool", "open_pool"]

T = TypeVar("T")


class Pool(ABC):
    """Tasks run in the project's root and can import its `checks`. Leaving `with` kills them."""

    def submit(
        self, function: Callable[..., T], *args: object, timeout: float
    ) -> Future[Done[T] | Failure]:
        """Queue a call of a module-level function. `timeout` counts from when it starts.

        Whatever the call does, the future holds a `Done` or a `Failure`. It raises only
        `HarnessError`, when the pool itself no longer works.
        """
        return self._submit(pickle.dumps((function, args)), timeout)

    @abstractmethod
    def _submit(self, call: bytes, timeout: float) -> Future[Any]: ...

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class LocalPool(Pool):
    def __init__(self, root: Path, jobs: int) -> None:
        self._workers = Workers(root)
        self._threads = ThreadPoolExecutor(jobs)

    def _submit(self, call: bytes, timeout: float) -> Future[Any]:
        return self._threads.submit(self._workers.call, call, timeout)

    def close(self) -> None:
        self._workers.close()
        self._threads.shutdown(cancel_futures=True)


def open_pool(root: Path, jobs: int | None = None, dask: str | None = None) -> Pool:
    """`jobs` local workers, by default one for each core, or the cluster at the address `dask`."""
    if dask is None:
        return LocalPool(root, jobs or usable_cores())
    if find_spec("distributed") is None:
        raise HarnessError("--dask needs an optional extra: pip install 'blueprint-harness[dask]'")
    from harness.runner.cluster import ClusterPool

    return ClusterPool(root, dask)


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
