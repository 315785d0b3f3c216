"""The pool on a dask.distributed cluster.

dask cannot stop a task, so each of its threads drives an isolated worker, as a local thread does.
"""

import logging
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

import distributed

from harness.catalogue.sources import tracked_files
from harness.errors import HarnessError
from harness.runner.cache import platform_digest
from harness.runner.isolation import Workers
from harness.runner.pool import Pool
from harness.runner.worker import Done, Failure

# A scheduler that is up answers at once; dask's own 30 s is a long wait for a mistyped address.
CONNECT_TIMEOUT = 10


class ClusterPool(Pool):
    def __init__(self, root: Path, address: str) -> None:
        files = {p.relative_to(root).as_posix(): p.read_bytes() for p in tracked_files(root)}
        self._name = f"harness-{uuid4().hex}"
        self._address = address
        if not address.strip():  # dask would start a cluster of its own
            raise HarnessError("--dask needs the address of a scheduler")
        try:
            self._client: Any = distributed.Client(  # type: ignore[no-untyped-call]
                address, timeout=CONNECT_TIMEOUT, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise HarnessError(f"cannot reach a dask scheduler at {address}: {error}") from error
        try:
            self._client.register_plugin(_Janitor(self._client.id, self._name), name=self._name)
            self._client.register_plugin(_Project(files), name=self._name)
        except Exception as error:
            self.close()
            raise self._broken(error) from error
        if not self._client.nthreads():  # type: ignore[no-untyped-call]
            logging.getLogger(__name__).warning("waiting for a worker to join %s", address)

    def _submit(self, call: bytes, timeout: float) -> Future[Any]:
        reply: Future[Any] = Future()

        def deliver(task: Any) -> None:
            if not reply.set_running_or_notify_cancel():
                return
            try:
                reply.set_result(task.result())
            except distributed.KilledWorker:
                reply.set_result(Failure("crash", "every dask worker that took the task was lost"))
            except BaseException as error:  # dask's CancelledError is no Exception
                reply.set_exception(self._broken(error))

        try:
            task = self._client.submit(
                _call, self._name, platform_digest(), call, timeout, pure=False
            )
        except Exception as error:
            raise self._broken(error) from error
        task.add_done_callback(deliver)
        return reply

    def close(self) -> None:
        self._client.close()

    def _broken(self, error: BaseException) -> HarnessError:
        return HarnessError(f"the dask cluster at {self._address} failed: {error}")


class _Project(distributed.WorkerPlugin):
    """A copy of `checks/` on each dask worker, also on those that join later."""

    def __init__(self, files: dict[str, bytes]) -> None:
        self._files = files

    def setup(self, worker: Any) -> None:
        self._folder = TemporaryDirectory(prefix="harness-", dir=worker.local_directory)
        root = Path(self._folder.name).resolve()
        for name, content in self._files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content)
        self.workers = Workers(root)
        self.is_removed = False

    def teardown(self, worker: Any) -> None:
        self.is_removed = True
        self.workers.close()
        self._folder.cleanup()


class _Janitor(distributed.SchedulerPlugin):
    """Clears a run off the cluster when its client leaves, even if that client was killed."""

    def __init__(self, client: str, name: str) -> None:
        self._client = client
        self._name = name

    def remove_client(self, scheduler: Any, client: str) -> None:
        async def clear() -> None:
            # dask may report a departure twice, or before the project has arrived.
            with suppress(ValueError):
                scheduler.remove_plugin(self._name)
                await scheduler.unregister_worker_plugin(None, self._name)

        if client == self._client:
            scheduler.loop.add_callback(clear)


def _call(name: str, platform: str, call: bytes, timeout: float) -> Done[Any] | Failure:
    if platform != platform_digest():
        raise HarnessError(
            "a worker has other versions of Python, the harness or its numerical libraries"
        )
    project: Any = distributed.get_worker().plugins[name]
    reply: Done[Any] | Failure = project.workers.call(call, timeout)
    if project.is_removed:  # the dask worker is shutting down, and killed the call
        raise distributed.Reschedule
    return reply
