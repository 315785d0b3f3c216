"""Reading the files of the repository that is imported, and no others."""

import os
from pathlib import Path

from harness.errors import HarnessError, Location, Problem
from harness.importers.draft import refusal

# The largest public blueprints are near 1 MB of LaTeX, and their sites near 10 MB of HTML.
MAX_FILE_BYTES = 10_000_000
# LeanArchitect writes a file for each statement.
MAX_FILES = 50_000

LAKE_OUTPUT = ".lake/build/blueprint"
_LEAN_MARKERS = ("lakefile.lean", "lakefile.toml", "blueprint/src")


class Repository:
    def __init__(self, root: Path, max_bytes: int) -> None:
        self.root = root
        self._max_bytes = max_bytes
        self._bytes = self._files = 0
        self._built: list[float] = []  # when each file of a build that was read was written

    def name(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def inside(self, path: Path) -> Path | None:
        """The real path, unless it lies outside the repository or among git's own files."""
        real = Path(os.path.realpath(path))
        if real.is_relative_to(self.root) and ".git" not in real.relative_to(self.root).parts:
            return real
        return None

    def read(self, path: Path) -> str:
        start = Location(self.name(path), 1)
        if self.inside(path) is None:
            raise refusal(start, "this file is a link that leaves the repository")
        if not is_file(path):
            raise refusal(start, "there is no such file")
        try:
            with path.open("rb") as file:
                content = file.read(MAX_FILE_BYTES + 1)
            if LAKE_OUTPUT in start.path:
                self._built.append(path.stat().st_mtime)
        except OSError as error:
            raise HarnessError(f"cannot read {start.path}: {error.strerror}") from error
        self._bytes += len(content)
        self._files += 1
        if len(content) > MAX_FILE_BYTES:
            raise refusal(start, f"the file is larger than {MAX_FILE_BYTES:,} bytes")
        if self._bytes > self._max_bytes or self._files > MAX_FILES:
            limits = f"{self._max_bytes:,} bytes or {MAX_FILES:,} files"
            raise refusal(start, f"with this file the import reads more than {limits}")
        try:
            return content.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError as error:
            where = Location(start.path, content.count(b"\n", 0, error.start) + 1)
            raise refusal(where, "this is not UTF-8 text", "Save the file as UTF-8.") from error

    def newer_than_build(self, target: str) -> list[Problem]:
        """A warning, if a build was read and a Lean file has been saved since."""
        if not self._built:
            return []
        from harness.lean_source.checkouts import lean_files

        built = max(self._built)
        newer = [self.name(x) for x in lean_files(self.root) if x.stat().st_mtime > built]
        others = f" and {len(newer) - 1:,} more are" if newer[1:] else " is"
        cause = f"this file{others} newer than {LAKE_OUTPUT}, which is what the import reads"
        remedy = f"Run `lake build :{target}`, or remove that folder to read the source."
        return [Problem(Location(name, 1), cause, remedy) for name in newer[:1]]


def is_file(path: Path) -> bool:
    """Unlike Path.is_file, false for a name that is too long or otherwise impossible."""
    return os.path.isfile(path)  # noqa: PTH113


def is_lean_project(folder: Path) -> bool:
    return any((folder / marker).exists() for marker in _LEAN_MARKERS)


def repository_root(folder: Path) -> Path:
    """The nearest folder, upwards, that looks like the top of a Lean project; else this one."""
    for candidate in (folder, *folder.parents):
        if (candidate / ".git").exists() or is_lean_project(candidate):
            return candidate
    return folder
