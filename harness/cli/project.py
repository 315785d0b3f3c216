"""Opening the project that the working directory belongs to."""

from pathlib import Path

from harness.catalogue.loader import find_root, load_catalogue
from harness.catalogue.model import Catalogue


def open_catalogue() -> Catalogue:
    return load_catalogue(find_root(Path.cwd()))
