"""The site's files on disk. Details are named after their inputs, so a name implies the content."""

import json
from collections.abc import Collection
from importlib.machinery import PathFinder
from pathlib import Path

from harness.errors import HarnessError
from harness.files import write_atomically

ASSETS = "site"
STATIC = Path(__file__).parent / "static"
FONT = "STIXTwoMath-Regular.ttf"
FONT_LICENCE = "STIXTwoMath-LICENSE.txt"

# Starts each file of details. It marks the file as ours, and the file's warnings follow it.
_SIGNATURE = b"// harness details, with warnings: "


def write_if_changed(path: Path, text: str) -> None:
    content = text.encode()
    try:
        if path.read_bytes() == content:
            return
    except OSError:
        pass  # If it cannot be written either, that is the error to report.
    write_atomically(path, content)


def write_font(folder: Path) -> None:
    """Browsers' own fonts draw sums, integrals and accents badly."""
    if not (folder / FONT).is_file():
        package = PathFinder.find_spec("ziamath")  # Importing it would parse the font.
        if package is None or package.origin is None:
            raise HarnessError("the site takes its font from ziamath, which is not installed")
        write_atomically(folder / FONT, (Path(package.origin).parent / "fonts" / FONT).read_bytes())
    write_if_changed(folder / FONT_LICENCE, (STATIC / FONT_LICENCE).read_text(encoding="utf-8"))


def store_details(path: Path, script: str, warnings: list[str]) -> None:
    write_atomically(path, _SIGNATURE + f"{json.dumps(warnings)}\n{script}\n".encode())


def stored_warnings(path: Path) -> list[str] | None:
    """The warnings kept in a file of details, or None if there is no such file of ours."""
    try:
        with path.open("rb") as file:
            if file.read(len(_SIGNATURE)) != _SIGNATURE:
                return None
            return list(json.loads(file.readline()))
    except (OSError, ValueError):
        return None


def remove_old_details(folder: Path, keep: Collection[str]) -> None:
    for path in folder.glob(f"details-{'[0-9a-f]' * 16}.js"):
        if path.name not in keep and stored_warnings(path) is not None:
            path.unlink(missing_ok=True)
