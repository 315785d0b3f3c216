"""Reading and updating `reports/results.json`."""

import json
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
from harness.runner.hashing import is_current
from harness.runner.results import FORMAT, Results, StatementResult, failures_below

RESULTS = Path("reports", "results.json")

T = TypeVar("T")
_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


class DamagedResults(HarnessError):
    """The file holds nothing worth keeping, so a run may replace it."""


def read_results(root: Path) -> Results | None:
    return read_report(root / RESULTS, Results) if (root / RESULTS).exists() else None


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
    ordered = (id_ for id_ in catalogue.statements if id_ in merged)
    return Results(seed=seed, statements=[replace(merged[i], rests_on=below[i]) for i in ordered])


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
