"""`--dask`, on a real cluster on the loopback interface."""

import os
import shutil
import signal
import socket
import time
from dataclasses import replace

import psutil
import pytest

from harness.errors import HarnessError
from harness.runner import cluster as cluster_module
from harness.runner import pool as pool_module
from harness.runner.pool import open_pool
from harness.runner.worker import Done

distributed = pytest.importorskip("distributed")

CHECKS = """
    from pathlib import Path

    def bounded(case):
        x = case.positive("x")
        return x / (1 + x) <= int(Path(__file__).with_name("limit.txt").read_text())
"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with distributed.LocalCluster(
        host="127.0.0.1",
        n_workers=1,
        threads_per_worker=1,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address=None,
        local_directory=str(tmp_path_factory.mktemp("dask")),
    ) as local:
        yield local


def eventually(condition):
    for _ in range(1200):
        if condition():
            return True
        time.sleep(0.05)
    return False


def test_verdicts_equal_a_local_run(blueprint, project, check_all, cluster):
    project({"checks/limit.txt": "2"})
    false = {"for": {"x": "(0, 2)"}, "claim": "x*x <= x", "scope": "a part"}
    blueprint(
        {"a": {"check": false}, "b": {"uses": ["a"], "check": {"python": "m.bounded"}}}, CHECKS
    )
    remote = check_all(dask=cluster.scheduler_address)
    shutil.rmtree(".harness")  # or the local run would be handed the witness
    local = check_all()
    assert [result.verdict for result in remote.values()] == ["refuted", "tested"]
    assert all(replace(remote[i], seconds=0) == replace(local[i], seconds=0) for i in local)


def test_mutation_equals_a_local_one(blueprint, project, harness, cluster):
    root = project({"checks/limit.txt": "1"})
    blueprint({"b": {"check": {"python": "m.bounded"}}}, CHECKS)
    reports = []
    for options in (["--dask", cluster.scheduler_address], ["--no-cache"]):
        assert harness("mutate", *options).returncode == 0
        reports.append((root / "reports/mutation.json").read_text())
    assert '"caught_by": "b"' in reports[0]
    assert reports[0] == reports[1]


def test_a_time_out_then_the_loss_of_a_worker(project, cluster):
    root = project({"checks/m.py": "x = 1"})
    marker = root / "worker"
    once = f"""if True:
        import os, pathlib, time, checks.m
        assert not checks.m.__file__.startswith({str(root)!r})
        if not os.path.exists({str(marker)!r}):
            pathlib.Path({str(marker)!r}).write_text(str(os.getppid()))
            time.sleep(1000)
    """
    with open_pool(root, dask=cluster.scheduler_address) as pool:
        hang = pool.submit(exec, "import itertools; sum(itertools.repeat(1))", {}, timeout=0.3)
        assert hang.result().kind == "time-out"
        task = pool.submit(exec, once, {}, timeout=600)
        assert eventually(lambda: marker.exists() and marker.read_text())
        os.kill(int(marker.read_text()), signal.SIGKILL)
        assert isinstance(task.result(), Done)
        last = pool.submit(os.getpid, timeout=60).result().value
    assert eventually(lambda: not psutil.pid_exists(last))
    assert eventually(lambda: not any("harness" in n for n in cluster.scheduler.worker_plugins))


def test_a_scheduler_that_does_not_answer(project, monkeypatch):
    monkeypatch.setattr(cluster_module, "CONNECT_TIMEOUT", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(HarnessError, match="cannot reach"):
            open_pool(project({}), dask=f"tcp://127.0.0.1:{silent.getsockname()[1]}")


def test_the_extra_is_named_when_missing(project, monkeypatch):
    monkeypatch.setattr(pool_module, "find_spec", lambda name: None)
    with pytest.raises(HarnessError, match=r"blueprint-harness\[dask\]"):
        open_pool(project({}), dask="unused")
