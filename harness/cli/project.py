"""Opening the project that the working directory belongs to."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from harness.catalogue.loader import find_root, load_catalogue, stray_files
from harness.catalogue.model import Catalogue
from harness.report.text import plain

if TYPE_CHECKING:
    from harness.report.view import View


def open_catalogue() -> Catalogue:
    root = find_root(Path.cwd())
    for path in stray_files(root):
        cause = "looks like a catalogue, but only blueprint/*.yaml and *.yml are read"
        warn(f"{path.relative_to(root).as_posix()} {cause}")
    return load_catalogue(root)


def open_view() -> "View":
    """The catalogue with the results of the last run, if any."""
    from harness.report.building import build_view
    from harness.runner.store import read_results

    catalogue = open_catalogue()
    return build_view(catalogue, read_results(catalogue.root))


def warn(message: str) -> None:
    click.echo(plain(f"warning: {message}"), err=True)
