"""A Lean project on disk: its root, its lakefile, and the file of each module."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from weakref import WeakValueDictionary

from harness.lean_source.meanings import Meaning
from harness.lean_source.modules import Project
from harness.lean_source.source import Source, Unreadable
from harness.lean_source.streams import opened, remainder, vetted

# The reader has its own table of what these declare.
_BUILT_IN = ("Mathlib", "Batteries", "Init", "Std", "Lean")
_LAKEFILE_COMMENTS = {"lakefile.lean": r"(?s:/-.*?(?:-/|\Z))|--.*", "lakefile.toml": r"#.*"}
DISPROOF_MARK = "-- A disproof by blueprint-harness."
_ROOT_MARKS = (*_LAKEFILE_COMMENTS, "lean-toolchain")
# Each fits both kinds of lakefile, and the first also `-DautoImplicit=false`.
_NO_AUTO_IMPLICIT = re.compile(r"\bautoImplicit\W+(?:ofBool\W+)?false\b")
_SOURCE_FOLDER = re.compile(r"""\bsrcDir\s*:?=\s*["']([^"'\n]*)""")


def project_root(folder: Path) -> Path | None:
    folder = folder.resolve()
    above = (folder, *folder.parents)
    return next((f for f in above if any(_is_file(f / mark) for mark in _ROOT_MARKS)), None)


class Checkout:
    """With a `base`, its files are named from there, and none outside it is read."""

    def __init__(
        self, root: Path, base: Path | None = None, meanings: Mapping[str, Meaning] | None = None
    ) -> None:
        self._base, self._is_confined = base or Path.cwd(), base is not None
        settings = _lakefile(root)
        named = _SOURCE_FOLDER.findall(settings)
        # A library's folder lies within the package's, which comes first.
        nested = [Path(named[0], name) for name in named[1:]]
        self._folders = [root / name for name in (*nested, *named, ".")]
        self._auto_implicit = not _NO_AUTO_IMPLICIT.search(settings)
        self._sources: WeakValueDictionary[Path, Source] = WeakValueDictionary()
        self.project = Project(self._locate, meanings)

    def source(self, path: Path) -> Source:
        """One object for each file, whether it is checked or imported."""
        real = (self._base / path).resolve()
        # What is read may be published in a report.
        if self._is_confined and not real.is_relative_to(self._base):
            raise Unreadable("the file lies outside the repository")
        if (source := self._sources.get(real)) is None:
            with opened(self._base / path) as stream:
                source = self._sources[real] = self.source_of(path.as_posix(), remainder(stream))
        return source

    def source_of(self, name: str, text: str) -> Source:
        return Source(name, vetted(text).removesuffix("\n") + "\n", self._auto_implicit)

    def module_name(self, path: Path) -> str:
        folder = next(filter(path.is_relative_to, self._folders), path.parent)
        return ".".join(path.relative_to(folder).with_suffix("").parts)

    def _locate(self, module: str) -> Source | None:
        parts = [part.strip("«»") for part in module.split(".")]
        if parts[0] in _BUILT_IN or any(Path(part).name != part for part in parts):
            return None
        paths = (folder / f"{Path(*parts)}.lean" for folder in self._folders)
        if (path := next(filter(_is_file, paths), None)) is None:
            return None
        try:
            return self.source(
                path.relative_to(self._base) if path.is_relative_to(self._base) else path
            )
        except Unreadable as error:
            raise Unreadable(f"in the import {module}, {error.cause}") from error


def _lakefile(root: Path) -> str:
    """Its text without comments, or nothing."""
    for name, comment in _LAKEFILE_COMMENTS.items():
        if _is_file(root / name):
            with opened(root / name) as stream:
                return re.sub(comment, "", remainder(stream))
    return ""


def _is_file(path: Path) -> bool:
    # Unlike Path's method, this never raises for a name that is too long or out of bounds.
    return os.path.isfile(path)  # noqa: PTH113


def is_lean(file: Path) -> bool:
    return file.suffix.lower() == ".lean"


def is_disproof(path: Path, mark: str = DISPROOF_MARK) -> bool:
    with suppress(OSError), path.open(encoding="utf-8-sig", errors="replace") as stream:
        return stream.read(len(mark)) == mark
    return False


def lean_files(top: Path, on_error: Callable[[OSError], None] | None = None) -> Iterator[Path]:
    """Hidden folders hold builds and dependencies, and a disproof repeats others' declarations."""
    for folder, folders, names in os.walk(top, onerror=on_error):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            path = Path(folder, name)
            is_source = is_lean(path) and not name.startswith(".")
            if (
                is_source
                and name.lower() != "lakefile.lean"
                and _is_file(path)
                and not is_disproof(path)
            ):
                yield path
