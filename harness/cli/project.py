"""Opening the project that the working directory belongs to."""

from pathlib import Path
from typing import TYPE_CHECKING

from harness.catalogue.loader import find_root, load_catalogue
from harness.catalogue.model import Catalogue

if TYPE_CHECKING:
    from harness.report.view import View


def open_catalogue() -> Catalogue:
    return load_catalogue(find_root(Path.cwd()))


def open_view() -> "View":
    """The catalogue with the results of the last run, if any."""
    from harness.report.building import build_view
    from harness.runner.store import read_results

    catalogue = open_catalogue()
    return build_view(catalogue, read_results(catalogue.root))
