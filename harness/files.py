"""Writing files so that a reader sees the old content or the new, never a part."""

import os
from pathlib import Path

from harness.errors import HarnessError


def write_atomically(path: Path, content: str | bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content.encode() if isinstance(content, str) else content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise HarnessError(f"cannot write {path}: {error.strerror}") from error


def is_tracked(name: str) -> bool:
    """Whether a file or folder of `checks/` counts as part of it. Editors litter hidden files."""
    return not name.startswith(".") and name != "__pycache__"
