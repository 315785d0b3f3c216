import os
import shutil
import subprocess
import sys
from textwrap import dedent

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def outside_github_actions(monkeypatch):
    for name in ("GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "GITHUB_WORKSPACE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def lean_on_path():
    if not shutil.which("lean"):
        stop = pytest.fail if os.environ.get("HARNESS_REQUIRE_LEAN") else pytest.skip
        stop("lean is not on PATH")


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Write files into an empty folder, which becomes the working directory."""
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return tmp_path

    return write


@pytest.fixture
def harness():
    """Run the real command line in the working directory."""

    def run(*args, env=None, **options):
        return subprocess.run(
            [sys.executable, "-m", "harness", *map(str, args)],
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, **(env or {})},
            timeout=600,
            **options,
        )

    return run
