"""Finding the function that `python:` names, without running anything."""

import re
from functools import cache
from pathlib import Path

from harness.errors import ClaimError, did_you_mean


def module_path(root: Path, reference: str) -> Path:
    """The file under checks/ in which `module.function` should be."""
    folder = root.joinpath("checks", *reference.split(".")[:-1])
    return (
        folder / "__init__.py" if (folder / "__init__.py").is_file() else folder.with_suffix(".py")
    )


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
        if not re.search(rf"\b{function}\b|import \*", source):
            defined = re.findall(r"^def (\w+)", source, re.MULTILINE)
            raise ClaimError(f"{shown} has no '{function}'", did_you_mean(function, defined))
