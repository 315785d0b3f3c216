"""Recognising a Verso blueprint, which is not read yet."""

from pathlib import Path

from harness.importers.repository import is_file

NOT_READ = "this is a Verso blueprint, and Verso blueprints are not read yet"
REMEDY = "`harness lean` checks Lean theorems with no blueprint."

_MANIFEST = "blueprint-manifest.json"


def is_manifest(content: object) -> bool:
    return isinstance(content, dict) and bool(content.keys() & {"previews", "graphs"})


def is_verso(root: Path, folder: Path) -> bool:
    """Whether the folder holds a built site, or the repository requires the package."""
    lakefiles = filter(is_file, (*root.glob("lakefile.*"), *root.glob("*/lakefile.*")))
    return any(is_file(folder / sub / _MANIFEST) for sub in ("", "-verso-data")) or any(
        b"versoblueprint" in path.read_bytes().lower().replace(b"-", b"") for path in lakefiles
    )
