"""The files of disproofs. Their names come from users' ids."""

import os
import re
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile

from harness.errors import HarnessError
from harness.lean_source.checkouts import DISPROOF_MARK, is_disproof

MARK = f"{DISPROOF_MARK}\n-- It may be written over while it has this line."
_LONGEST_NAME = 100
_RESERVED = re.compile(r"(?i)con|prn|aux|nul|(?:com|lpt)\d|lakefile")  # by Windows, or by Lake


class Folder:
    def __init__(self, path: Path, inputs: Iterable[Path]) -> None:
        self._path, self._taken = path, set[str]()
        self._inputs = set(map(os.path.realpath, inputs))
        try:
            path.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=path).close()  # to fail before any work is done
        except OSError as error:
            raise HarnessError(f"cannot write {path}: {error.strerror}") from error

    def write(self, name: str, text: str) -> Path:
        stem = re.sub(r"[^A-Za-z0-9_]+", "_", name)[:_LONGEST_NAME].strip("_") or "statement"
        stem += "_" * bool(_RESERVED.fullmatch(stem))
        paths = (self._path / f"{stem}{f'_{n}' * (n > 1)}.lean" for n in count(1))
        try:
            path = next(filter(self._is_free, paths))
            self._taken.add(path.name.lower())
            path.write_text(text, encoding="utf-8", errors="replace", newline="\n")
        except OSError as error:
            raise HarnessError(f"cannot write in {self._path}: {error.strerror}") from error
        return path

    def _is_free(self, path: Path) -> bool:
        if path.name.lower() in self._taken or os.path.realpath(path) in self._inputs:
            return False
        return not os.path.lexists(path) or (
            path.is_file() and not path.is_symlink() and is_disproof(path, MARK)
        )
