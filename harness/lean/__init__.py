"""Check Lean statements from Python, as `harness lean` does.

    from harness.lean import check_statements

    kept = [r.id for r in check_statements(rows) if r.verdict not in ("refuted", "vacuous")]

Each function loads what it needs when it is called.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from math import inf
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from harness.errors import HarnessError
from harness.language.verdicts import Verdict
from harness.lean.results import Result
from harness.search.outcome import Effort

if TYPE_CHECKING:
    from harness.lean.entries import Entry

__all__ = ["Result", "Verdict", "check_files", "check_statement", "check_statements"]

_IN_MEMORY = "<input>"


def check_files(
    paths: Iterable[str | PathLike[str]] | str | PathLike[str],
    *,
    include_proved: bool = False,
    budget: float | None = None,
    seed: int = 0,
    jobs: int | None = None,
    dask: str | None = None,
    cache: bool = True,
) -> Iterator[Result]:
    """Check `.lean` files, folders of them, and JSON Lines files. Results stream in input order.

    Every row is checked, and every unproved declaration; `include_proved` adds the others.
    `budget` is CPU seconds for each statement, in place of a fixed number of cases. The work is
    done by `jobs` processes, by default one for each core, or by the cluster at the address `dask`.
    The cache is `.harness/` in the working directory.

    A bad path or option raises `HarnessError`. Bad content is an `unchecked` result.
    """
    from harness.lean.inputs import Inputs

    listed = [paths] if isinstance(paths, str | PathLike) else paths
    inputs = Inputs(map(Path, listed), include_proved)
    return _results(inputs, _effort(budget, seed), _vetted_jobs(jobs), dask, cache)


def check_statements(
    statements: Iterable[str | Mapping[str, object]],
    *,
    header: str = "",
    budget: float | None = None,
    seed: int = 0,
    jobs: int | None = None,
    dask: str | None = None,
    cache: bool = True,
) -> Iterator[Result]:
    """Check texts, as `check_statement` takes them, or rows, as a JSON Lines file holds them.

    There is one result for each, in order, and its `line` counts them from 1. `header` serves
    those that have none of their own. The other options are those of `check_files`.
    """
    if isinstance(statements, str | Mapping):
        raise HarnessError("check_statements takes a list; for one statement, use check_statement")
    entries = _entries(statements, header)
    return _results(entries, _effort(budget, seed), _vetted_jobs(jobs), dask, cache)


def check_statement(
    text: str, header: str = "", *, budget: float | None = None, seed: int = 0
) -> Result:
    """Check one statement in this process, with no cache and no time-out.

    The text is Lean whose last theorem is meant, with or without a proof; or a bare proposition;
    or binders followed by `: proposition`. `header` is Lean that comes before it.
    """
    from harness.lean.task import decide_here

    return decide_here(next(_entries([text], header)), _effort(budget, seed))


def _entries(statements: Iterable[object], header: str) -> Iterator[Entry]:
    from harness.lean.rows import row_entry, text_entry
    from harness.lean_source.modules import Project

    project = Project(lambda module: None)
    for number, item in enumerate(statements, 1):
        if isinstance(item, str):
            yield text_entry(item, header, project, _IN_MEMORY, number)
        else:
            row = {"header": header, **item} if isinstance(item, Mapping) else item
            yield row_entry(row, project, _IN_MEMORY, number)


def _results(
    entries: Iterable[Entry], effort: Effort, jobs: int | None, dask: str | None, cache: bool
) -> Iterator[Result]:
    from harness.lean.batches import Batch

    with Batch(effort, jobs, dask, cache) as batch:
        yield from batch.results(entries)


def _effort(budget: float | None, seed: int) -> Effort:
    if budget is not None and not 0 < budget < inf:
        raise HarnessError(f"budget={budget} is not a positive number of seconds")
    return Effort(seed=seed, budget=budget)


def _vetted_jobs(jobs: int | None) -> int | None:
    if jobs is not None and jobs < 1:
        raise HarnessError(f"jobs={jobs} is less than 1")
    return jobs
