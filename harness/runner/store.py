"""Reading and updating `reports/results.json`."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter

from harness.catalogue.model import Catalogue
from harness.errors import HarnessError
from harness.files import write_atomically
from harness.language.verdicts import Verdict
from harness.runner.hashing import is_current
from harness.runner.results import FORMAT, Results, StatementResult, failures_below

RESULTS = Path("reports", "results.json")
# Witnesses of checks that have since been edited or removed, which an undo may bring back.
_MOST_RETIRED = 1000
_WITNESS_LINE = re.compile(rb'^\s*("[0-9a-f]{32}": "(?:[^"\\\n]|\\["\\/bfnrt])*")', re.MULTILINE)

T = TypeVar("T")
_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


class DamagedResults(HarnessError):
    """A run may replace the file."""


def read_results(root: Path) -> Results | None:
    return read_report(root / RESULTS, Results) if (root / RESULTS).exists() else None


def earlier_results(root: Path) -> Results | None:
    """Of a damaged file, as after a merge conflict, only the witnesses: the rest is found again."""
    try:
        return read_results(root)
    except DamagedResults:
        lines = b",".join(_WITNESS_LINE.findall((root / RESULTS).read_bytes()))
        return Results(witnesses=json.loads(f"{{{lines.decode(errors='replace')}}}", strict=False))


def read_report(path: Path, kind: type[T]) -> T:
    try:
        data = json.loads(path.read_bytes())
        if data["format"] > FORMAT:
            raise HarnessError(
                f"{path} has format {data['format']}, from a newer harness. "
                "Upgrade, or move the file away."
            )
        report: T = _adapter(kind).validate_python(data | {"statements": data["statements"]})
        return report
    except OSError as error:
        raise HarnessError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise DamagedResults(
            f"{path} is damaged, or is not a results file. `harness run` writes a new one."
        ) from error


def write_report(path: Path, report: object) -> None:
    write_atomically(path, _adapter(type(report)).dump_json(report, indent=1) + b"\n")


def merge_results(
    catalogue: Catalogue, earlier: Results | None, new: Mapping[str, StatementResult], seed: int
) -> Results:
    """The new results, and the earlier ones of other statements that still exist."""
    kept = [r for r in earlier.statements if r.id not in new] if earlier else []
    current = is_current(catalogue, Results(statements=kept))
    below = failures_below(catalogue, {r.id: r for r in kept if r.id in current} | dict(new))
    merged = {result.id: result for result in kept} | dict(new)
    ordered = [replace(merged[i], rests_on=below[i]) for i in catalogue.statements if i in merged]
    return Results(seed=seed, witnesses=_witnesses(ordered, earlier), statements=ordered)


def _witnesses(statements: list[StatementResult], earlier: Results | None) -> dict[str, str]:
    standing = {
        check.digest: check.replay
        for statement in statements
        for check in statement.checks
        if check.digest and check.replay and check.verdict is not Verdict.SUSPECT
        if not check.verdict.is_green
    }
    retired = [w for w in earlier.witnesses.items() if w[0] not in standing] if earlier else []
    return dict(retired[-_MOST_RETIRED:]) | standing


def state_folder(root: Path) -> Path:
    """`.harness/`, created if need be, with a file that makes git ignore it."""
    folder = root / ".harness"
    if not (folder / ".gitignore").is_file():
        write_atomically(folder / ".gitignore", "*\n")
    return folder


@contextmanager
def reports_lock(root: Path) -> Iterator[None]:
    """Held while updating `reports/`, so that two runs at once lose nothing of each other's."""
    from filelock import FileLock

    lock = FileLock(state_folder(root) / "lock")
    try:
        lock.acquire()
    except OSError as error:
        raise HarnessError(f"cannot write {lock.lock_file}: {error.strerror}") from error
    try:
        yield
    finally:
        lock.release()
