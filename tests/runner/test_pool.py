"""The pool, with tasks that misbehave in every way a check can."""

import os
import signal
import subprocess
import sys
import time
from textwrap import dedent
from threading import Timer

import psutil
import pytest

from harness.runner import isolation
from harness.runner.pool import open_pool
from harness.runner.worker import Done, Failure

HANG_IN_C = "import itertools; sum(itertools.repeat(1))"


@pytest.fixture
def pool(project):
    with open_pool(project({"checks/__init__.py": ""}), jobs=1) as opened:
        yield opened


def execute(pool, code, timeout=60):
    return pool.submit(exec, dedent(code), {}, timeout=timeout).result()


def value(pool, function, *args):
    return pool.submit(function, *args, timeout=60).result().value


@pytest.mark.parametrize(
    ("code", "kind", "words"),
    [
        (HANG_IN_C, "time-out", "0.3 s"),
        ("import time; time.sleep(1000)", "time-out", "0.3 s"),
        ("while True: print('x' * 1000)", "time-out", "0.3 s"),
        ("import ctypes; ctypes.string_at(0)", "crash", "Segmentation"),
        ("import os; os._exit(0)", "crash", "exit code 0"),
        ("import sys; sys.exit(0)", "exception", "SystemExit"),
        ("raise KeyboardInterrupt", "exception", "KeyboardInterrupt"),
        ("input()", "exception", "EOFError"),
        ("raise ValueError('\\ud800' + 'x' * 10**6)", "exception", "\\ud800"),
    ],
)
def test_a_bad_task_fails_alone(pool, code, kind, words):
    bad = pool.submit(exec, code, {}, timeout=0.3 if kind == "time-out" else 60)
    assert value(pool, abs, -3) == 3
    assert bad.result().kind == kind
    assert words in bad.result().detail
    assert len(bad.result().detail) < 2000


def test_memory_is_capped(pool, monkeypatch):
    monkeypatch.setattr(isolation, "MAX_MEMORY", 2**27)
    failure = execute(pool, "import time; held = b'x' * 2**27; time.sleep(1000)")
    assert failure.kind == "memory"
    assert "0.125 GiB" in failure.detail
    assert value(pool, abs, -3) == 3


def test_flooded_output_goes_nowhere(pool, capfd):
    code = "import os\nfor _ in range(200): os.write(1, b'x' * 10**5); os.write(2, b'y' * 10**5)"
    assert isinstance(execute(pool, code), Done)
    assert capfd.readouterr() == ("", "")


def test_a_task_does_not_pay_for_what_an_earlier_one_left(pool):
    worker = psutil.Process(value(pool, os.getpid))
    Timer(0.1, worker.kill).start()
    assert isinstance(execute(pool, "import time; time.sleep(0.5)"), Done)


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux tells waiting for a core from sleep")
def test_waiting_for_a_core_is_not_counted(pool):
    core = {min(os.sched_getaffinity(0))}
    worker = value(pool, os.getpid)
    os.sched_setaffinity(worker, core)
    os.setpriority(os.PRIO_PROCESS, worker, 19)
    with subprocess.Popen([sys.executable, "-c", HANG_IN_C]) as rival:
        os.sched_setaffinity(rival.pid, core)
        Timer(1, rival.kill).start()
        spin = """
            import os, time
            end = time.monotonic() + 0.9
            while time.monotonic() < end: os.sched_yield()
        """
        assert isinstance(execute(pool, spin, timeout=0.7), Done)


def test_loading_a_library_is_not_counted(pool):
    assert isinstance(execute(pool, "import sympy", timeout=0.1), Done)
    assert execute(pool, f"import numpy; {HANG_IN_C}", timeout=0.1).kind == "time-out"


def test_a_fork_cannot_answer_for_the_next_task(pool):
    execute(pool, "import os\nif os.fork(): os.wait()")
    assert value(pool, abs, -3) == 3


def test_workers_are_fresh_single_threaded_interpreters(pool):
    assert value(pool, eval, "'pytest' in __import__('sys').modules") is False
    assert value(pool, os.getenv, "OPENBLAS_NUM_THREADS") == "1"
    assert value(pool, eval, "__import__('sys').flags.hash_randomization") == 0


def test_a_value_that_cannot_travel_is_a_failure(pool):
    assert isinstance(pool.submit(eval, "lambda: 0", timeout=60).result(), Failure)


def test_a_stale_pyc_is_never_used(project):
    root = project({"checks/m.py": "x = 1"})
    subprocess.run([sys.executable, "-m", "compileall", "-q", "checks"], check=True)
    before = (root / "checks/m.py").stat()
    project({"checks/m.py": "x = 2"})
    os.utime(root / "checks/m.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    with open_pool(root, jobs=1) as pool:
        assert value(pool, eval, "__import__('checks.m').m.x") == 2


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_no_process_outlives_the_runner(project, stop):
    task = f"import subprocess; subprocess.Popen(['sleep', '99']); open('up', 'w'); {HANG_IN_C}"
    script = f"""
        import pathlib, signal
        from harness.runner.pool import open_pool
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with open_pool(pathlib.Path.cwd(), jobs=1) as pool:
            pool.submit(exec, {task!r}, {{}}, timeout=600).result()
    """
    root = project({"drive.py": script})
    with psutil.Popen([sys.executable, "drive.py"], stderr=subprocess.DEVNULL) as runner:
        while not (root / "up").exists():
            assert runner.poll() is None
            time.sleep(0.05)
        family = runner.children(recursive=True)
        runner.send_signal(stop)
    assert len(family) == 3
    _, left = psutil.wait_procs(family, timeout=1)
    for _ in range(60):
        if left := [p for p in left if p.is_running() and p.status() != psutil.STATUS_ZOMBIE]:
            time.sleep(1)
    assert not left


def test_on_windows_the_worker_is_the_interpreter_and_not_its_launcher(pool, monkeypatch):
    monkeypatch.setattr(isolation, "_HAS_LAUNCHER", True)
    seen = "__import__('sys').orig_argv[0], __import__('sys').prefix"
    assert pool.submit(eval, seen, {}, timeout=60).result().value == (
        sys._base_executable,
        sys.prefix,
    )
