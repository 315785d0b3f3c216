"""Putting a disproof to the user's Lean."""

import json
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any

import psutil

from harness.errors import HarnessError
from harness.lean.disproofs.drafts import Draft

TIME_LIMIT = 120.0  # seconds for one file, of which importing Mathlib takes several
_STANDARD_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
_AXIOMS = re.compile(
    r"'.*' (?:does not depend on any axioms|depends on axioms: \[(.*)\])", re.DOTALL
)
_UNBUILT = re.compile(r"unknown (?:module prefix|package)|object file .* does not exist")
_LONGEST_ERROR = 2_000


def command_in(root: Path | None) -> list[str]:
    """Raises HarnessError if the program is missing."""
    has_lake = root and any((root / f"lakefile.{kind}").is_file() for kind in ("lean", "toml"))
    name, *rest = ["lake", "env", "lean"] if has_lake else ["lean"]
    if not (program := shutil.which(name)):
        raise HarnessError(f"confirming a disproof needs `{name}`, which is not on PATH")
    return [str(Path(program).absolute()), *rest, "--json", "--stdin"]


class Toolchain:
    """Several threads may use it at once."""

    def __init__(self) -> None:
        self._running: set[subprocess.Popen[bytes]] = set()
        self._lock, self._is_closed = Lock(), False

    def objection(self, draft: Draft, root: Path | None) -> str | None:
        """None if Lean accepts it, and the audit finds only the standard axioms."""
        text = draft.text + draft.audit
        pipe = subprocess.PIPE
        with self._lock:
            if self._is_closed:
                return "Lean was not run"
            try:
                process = subprocess.Popen(
                    command_in(root), cwd=root, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT
                )
            except OSError as error:
                return f"Lean cannot be started: {error.strerror}"
            self._running.add(process)
        with process:
            try:
                output, _ = process.communicate(text.encode(errors="replace"), TIME_LIMIT)
            except subprocess.TimeoutExpired:
                _kill_tree(process)
                return f"Lean did not finish in {TIME_LIMIT:g} s"
            finally:
                with self._lock:
                    self._running.remove(process)
        found = _objection(output.decode(errors="replace"), process.returncode, draft, root)
        return found and found[:_LONGEST_ERROR]

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for process in self._running:
                _kill_tree(process)


def _kill_tree(process: subprocess.Popen[bytes]) -> None:
    with suppress(psutil.Error):
        for child in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.Error):
                child.kill()
    process.kill()


def _objection(output: str, status: int, draft: Draft, root: Path | None) -> str | None:
    length = draft.text.count("\n")
    last_line = length + draft.audit.count("\n")
    messages = list(filter(None, map(_message, output.split("\n"))))
    for line, severity, text in messages:
        if severity == "error":
            advice = "An import is missing or not built: run `lake build`. "
            place = f"line {line}" if line <= length else "in comparing it with the statement"
            return advice * bool(root and _UNBUILT.search(text)) + f"{place}: {text}"
    if status:
        return f"Lean ended with status {status}: {output.strip()}"
    listings = [_AXIOMS.fullmatch(text) for line, _, text in messages if line == last_line]
    if len(listings) != 1 or not listings[0]:
        return "Lean did not list the axioms of the proof"
    added = {name.strip() for name in (listings[0][1] or "").split(",")} - {"", *_STANDARD_AXIOMS}
    return f"the proof depends on {', '.join(sorted(added))}" if added else None


def _message(line: str) -> tuple[int, str, str] | None:
    """Lake's own lines, and what the source prints, are not messages."""
    with suppress(ValueError, KeyError, TypeError):
        found: Any = json.loads(line)
        return found["pos"]["line"], found["severity"], str(found["data"]).strip()
    return None
