"""`harness lean`."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from harness.cli import options
from harness.errors import HarnessError

if TYPE_CHECKING:
    from harness.lean.batches import Batch
    from harness.lean.inputs import Inputs
    from harness.lean.results import Result


@click.command(short_help="Find false statements in Lean source.")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...", type=Path)
@click.option(
    "--json",
    "json_file",
    metavar="FILE",
    help="Write a line of JSON for each statement. With -, the report goes to standard error.",
)
@click.option("--all", "include_proved", is_flag=True, help="Check proved declarations too.")
@click.option(
    "--budget",
    type=options.SECONDS,
    metavar="SECONDS",
    help="Search for this much CPU time per statement, instead of a fixed number of cases.",
)
@options.disproofs
@options.confirm
@options.jobs
@options.dask
@options.seed
@options.no_cache
def command(
    paths: tuple[Path, ...],
    json_file: str | None,
    include_proved: bool,
    budget: float | None,
    disproofs: Path | None,
    confirm: bool,
    jobs: int | None,
    dask: str | None,
    seed: int,
    no_cache: bool,
) -> None:
    """Check the statements of .lean files, folders, JSON Lines files, or - for standard input.

    Needs no Lean and no project. Exits 1 if a statement is refuted or vacuous, or if none could
    be checked.
    """
    from harness.lean import disprover_for
    from harness.lean.batches import Batch
    from harness.lean.inputs import Inputs
    from harness.search.outcome import Effort

    inputs = Inputs(paths, include_proved)
    if json_file not in (None, "-"):
        _refuse_to_overwrite(Path(json_file), inputs)
    with (
        disprover_for(disproofs, confirm, jobs, inputs.files) as disprover,
        Batch(Effort(seed=seed, budget=budget), jobs, dask, not no_cache, disprover) as batch,
        _json_lines(json_file) as write,
    ):
        passes = _check(inputs, batch, write, json_to_stdout=json_file == "-")
    if not passes:
        raise click.exceptions.Exit(1)


def _check(
    inputs: Inputs, batch: Batch, write: Callable[[Result], None], json_to_stdout: bool
) -> bool:
    from harness.cli.progress import Meter
    from harness.cli.project import warn
    from harness.report.lean import Report

    meter = Meter("Checking", inputs.count())
    report = Report(make_way=meter.clear, to_stderr=json_to_stdout)
    shares_terminal = json_to_stdout and sys.stdout.isatty()

    def record(result: Result) -> None:
        if shares_terminal:
            meter.clear()
        write(result)
        report.add(result)

    try:
        for result in batch.results(inputs):
            record(result)
            meter.advance(report.tally)
    except KeyboardInterrupt:
        meter.clear()
        for result in batch.finished_out_of_turn():
            record(result)
        warn(f"stopped early, with {report.tally or 'no results'}")
        raise
    finally:
        meter.clear()
    report.finish(inputs.missing_imports, inputs.skipped_proved)
    if batch.warning:
        warn(batch.warning)
    return report.passes


def _refuse_to_overwrite(target: Path, inputs: Inputs) -> None:
    from harness.lean_source.checkouts import is_lean
    from harness.lean_source.streams import STANDARD_INPUT

    if is_lean(target):
        raise HarnessError(f"--json would write over Lean source: {target}")
    for file in inputs.files:
        with suppress(OSError):
            status = os.fstat(sys.stdin.fileno()) if file == STANDARD_INPUT else file.stat()
            if os.path.samestat(status, target.stat()):
                raise HarnessError(f"--json would write over an input: {target}")


@contextmanager
def _json_lines(name: str | None) -> Iterator[Callable[[Result], None]]:
    """Gives a function that writes one result, at once, so that a stopped run keeps it."""
    if name is None:
        yield lambda result: None
        return
    try:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        # What escapes a lone surrogate in Python does so in JSON too.
        with click.open_file(name, "w", encoding="utf-8", errors="backslashreplace") as stream:
            yield lambda result: print(
                json.dumps(result.as_json(), ensure_ascii=False), file=stream, flush=True
            )
    except BrokenPipeError:  # click ends quietly, as befits a pipe into `head`
        raise
    except OSError as error:
        raise HarnessError(f"cannot write {name}: {error.strerror}") from error
