"""Opening the project that the working directory belongs to."""

import gc
from pathlib import Path
from typing import TYPE_CHECKING

import click

from harness.catalogue.loader import find_root, load_catalogue, stray_files
from harness.catalogue.model import Catalogue
from harness.report.text import plain

if TYPE_CHECKING:
    from harness.report.view import View

MAX_WARNINGS = 20


def open_catalogue(warns: bool = False) -> Catalogue:
    root = find_root(Path.cwd())
    for path in stray_files(root):
        cause = "looks like a catalogue, but only blueprint/*.yaml and *.yml are read"
        warn(f"{path.relative_to(root).as_posix()} {cause}")
    catalogue = load_catalogue(root)
    gc.freeze()  # it lives to the end, and with its Lean it would slow every collection
    problems = catalogue.warnings if warns else ()
    for problem in problems[:MAX_WARNINGS]:
        warn(str(problem))
    if len(problems) > MAX_WARNINGS:
        warn(f"and {len(problems) - MAX_WARNINGS:,} more, which a run lists in reports/coverage.md")
    return catalogue


def open_view() -> "View":
    """The catalogue with the results of the last run, if any."""
    from harness.report.building import build_view
    from harness.runner.store import read_results

    catalogue = open_catalogue()
    return build_view(catalogue, read_results(catalogue.root))


def warn(message: str) -> None:
    click.echo(plain(f"warning: {message}"), err=True)
