"""The pytest entry point. Every pytest run loads it, so it imports the harness only on demand."""

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("harness", "blueprint statements")
    group.addoption("--harness-seed", type=int, default=0, help="As `harness run --seed`.")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.parent.name != "blueprint" or not _was_asked_for(file_path, parent.config):
        return None
    from harness.pytest_items import collect_file

    return collect_file(file_path, parent)


def _was_asked_for(path: Path, config: pytest.Config) -> bool:
    """Only an argument or `testpaths` that names the file or its folder counts."""
    start = config.invocation_params.dir
    asked = {(start / argument.partition("::")[0]).resolve() for argument in config.args}
    return path.resolve() in asked or path.parent.resolve() in asked
