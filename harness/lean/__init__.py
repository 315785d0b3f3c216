"""Check Lean statements from Python, as `harness lean` does.

    from harness.lean import check_statements

    kept = [r.id for r in check_statements(rows) if r.verdict not in ("refuted", "vacuous")]

Each function loads what it needs when it is called.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from math import inf
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from harness.errors import HarnessError
from harness.language.verdicts import Verdict
from harness.lean.results import Disproof, Result
from harness.search.outcome import Effort

if TYPE_CHECKING:
    from harness.lean.disproofs.disprover import Disprover
    from harness.lean.entries import Entry

__all__ = ["Disproof", "Result", "Verdict", "check_files", "check_statement", "check_statements"]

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
    disproofs: str | PathLike[str] | None = None,
    confirm: bool = False,
) -> Iterator[Result]:
    """Check `.lean` files, folders of them, and JSON Lines files. Results stream in input order.

    Every row is checked, and every unproved declaration; `include_proved` adds the others.
    `budget` is CPU seconds for each statement, in place of a fixed number of cases. The work is
    done by `jobs` processes, by default one for each core, or by the cluster at the address `dask`.
    The cache is `.harness/` in the working directory. Each refutation is written as a Lean file in
    the folder `disproofs`, and with `confirm` is put to Lean; see `Result.disproof`.

    A bad path or option raises `HarnessError`. Bad content is an `unchecked` result.
    """
    from harness.lean.inputs import Inputs

    listed = [paths] if isinstance(paths, str | PathLike) else paths
    inputs = Inputs(map(Path, listed), include_proved)
    options = _effort(budget, seed), _vetted_jobs(jobs), dask, cache
    return _results(inputs, disprover_for(disproofs, confirm, jobs, inputs.files), *options)


def check_statements(
    statements: Iterable[str | Mapping[str, object]],
    *,
    header: str = "",
    budget: float | None = None,
    seed: int = 0,
    jobs: int | None = None,
    dask: str | None = None,
    cache: bool = True,
    disproofs: str | PathLike[str] | None = None,
    confirm: bool = False,
) -> Iterator[Result]:
    """Check texts, as `check_statement` takes them, or rows, as a JSON Lines file holds them.

    There is one result for each, in order, and its `line` counts them from 1. `header` serves
    those that have none of their own. The other options are those of `check_files`.
    """
    if isinstance(statements, str | Mapping):
        raise HarnessError("check_statements takes a list; for one statement, use check_statement")
    entries = _entries(statements, header)
    options = _effort(budget, seed), _vetted_jobs(jobs), dask, cache
    return _results(entries, disprover_for(disproofs, confirm, jobs), *options)


def check_statement(
    text: str,
    header: str = "",
    *,
    budget: float | None = None,
    seed: int = 0,
    disproofs: str | PathLike[str] | None = None,
    confirm: bool = False,
) -> Result:
    """Check one statement in this process, with no cache and no time-out.

    The text is Lean whose last theorem is meant, with or without a proof; or a bare proposition;
    or binders followed by `: proposition`. `header` is Lean that comes before it.
    """
    from harness.lean.task import decide_here

    entry, effort = next(_entries([text], header)), _effort(budget, seed)
    with disprover_for(disproofs, confirm) as disprover:
        result = decide_here(entry, effort)
        disproof = entry.disproof(result, disprover)
        return replace(result, disproof=disproof.result()) if disproof else result


def disprover_for(
    folder: str | PathLike[str] | None,
    confirm: bool,
    jobs: int | None = None,
    inputs: Iterable[Path] = (),
) -> AbstractContextManager[Disprover | None]:
    """What the options `--disproofs` and `--confirm` ask for, which may be nothing."""
    if folder is None and not confirm:
        return nullcontext()
    from harness.lean.disproofs.disprover import Disprover

    return Disprover(None if folder is None else Path(folder), confirm, jobs, inputs)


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
    entries: Iterable[Entry],
    disproving: AbstractContextManager[Disprover | None],
    effort: Effort,
    jobs: int | None,
    dask: str | None,
    cache: bool,
) -> Iterator[Result]:
    from harness.lean.batches import Batch

    with disproving as disprover, Batch(effort, jobs, dask, cache, disprover) as batch:
        yield from batch.results(entries)


def _effort(budget: float | None, seed: int) -> Effort:
    if budget is not None and not 0 < budget < inf:
        raise HarnessError(f"budget={budget} is not a positive number of seconds")
    return Effort(seed=seed, budget=budget)


def _vetted_jobs(jobs: int | None) -> int | None:
    if jobs is not None and jobs < 1:
        raise HarnessError(f"jobs={jobs} is less than 1")
    return jobs
