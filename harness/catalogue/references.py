"""Finding the function that `python:` names, without running anything."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from harness.errors import ClaimError, Location, Problem, did_you_mean
from harness.files import is_tracked


def module_path(root: Path, reference: str) -> Path:
    """The file under checks/ in which `module.function` should be."""
    folder = root.joinpath("checks", *reference.split(".")[:-1])
    return (
        folder / "__init__.py" if (folder / "__init__.py").is_file() else folder.with_suffix(".py")
    )


def misencoded_checks(root: Path) -> Iterator[Problem]:
    """Any of them may be imported, and Python's own refusal of UTF-16 names no file."""
    for path in sorted(root.glob("checks/**/*.py")):
        name = path.relative_to(root)
        with suppress(OSError):  # whatever needs the file reports that
            if all(map(is_tracked, name.parts)) and b"\0" in path.read_bytes():
                cause = "the file is not UTF-8: it holds null bytes, as UTF-16 does"
                yield Problem(Location(name.as_posix(), 1), cause, "Save it as UTF-8.")


class References:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.source = cache(lambda path: path.read_text(encoding="utf-8-sig", errors="replace"))

    def require(self, reference: str) -> None:
        *modules, function = reference.split(".")
        if not modules or not all(part.isidentifier() for part in (*modules, function)):
            raise ClaimError(
                f"'{reference}' does not name a Python function",
                "Write module.function, for a function in checks/module.py.",
            )
        path = module_path(self.root, reference)
        shown = path.relative_to(self.root).as_posix()
        try:
            source = self.source(path)
        except OSError as error:
            siblings = (sibling.stem for sibling in path.parent.glob("*.py"))
            suggestion = did_you_mean(path.stem, siblings)
            raise ClaimError(f"cannot read {shown}: {error.strerror}", suggestion) from None
        # A module may import or assign the name, so only its complete absence is certain.
        # A file with null bytes has its own error.
        if not re.search(rf"\b{function}\b|import \*|\x00", source):
            defined = re.findall(r"^def (\w+)", source, re.MULTILINE)
            raise ClaimError(f"{shown} has no '{function}'", did_you_mean(function, defined))
