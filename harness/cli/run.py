"""`harness run`."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from harness.cli import options
from harness.cli.progress import progress
from harness.errors import HarnessError
from harness.report.text import counted, plain

if TYPE_CHECKING:
    from harness.catalogue.model import Catalogue
    from harness.report.view import View
    from harness.runner.results import Results, StatementResult
    from harness.runner.scheduler import Settings


@click.command()
@click.argument("names", nargs=-1, metavar="[ID]...")
@options.jobs
@options.seed
@click.option(
    "--budget",
    type=options.SECONDS,
    metavar="SECONDS",
    help="Search for this much CPU time per statement, instead of a fixed number of cases.",
)
@click.option(
    "--timeout",
    type=options.SECONDS,
    metavar="SECONDS",
    help="Stop a check after this long. [default: 120 plus twice its budget]",
)
@options.no_cache
@click.option(
    "--fail-under", type=options.PERCENT, metavar="PERCENT", help="Fail if coverage is lower."
)
@click.option(
    "--baseline",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="List what has changed since this results.json.",
)
@options.dask
def command(
    names: tuple[str, ...],
    no_cache: bool,
    fail_under: float | None,
    baseline: Path | None,
    **chosen: Any,
) -> None:
    """Check all statements, or those named by id, alias or number, and write reports/."""
    from harness.catalogue.lock import record_new_checks
    from harness.cli.project import open_catalogue
    from harness.report.baseline import print_changes
    from harness.report.github import publish
    from harness.report.terminal import print_run
    from harness.runner.scheduler import Settings
    from harness.runner.store import read_results_file

    catalogue = open_catalogue()
    ids = list(dict.fromkeys(catalogue.find(name).id for name in names) or catalogue.statements)
    settings = Settings(use_cache=not no_cache, **chosen)
    before = read_results_file(baseline) if baseline else None
    _earlier_results(catalogue)  # refuses a newer format before any work is done
    try:
        record_new_checks(catalogue)
        trouble = None
    except HarnessError as error:
        trouble = error

    finished: dict[str, StatementResult] = {}
    try:
        _check(catalogue, ids, settings, finished)
    except (KeyboardInterrupt, HarnessError):
        _warn(f"stopped after {len(finished)} of {counted(len(ids), 'statement')}")
        if finished and (unsaved := _save(catalogue, finished, settings)[1]):
            _warn(str(unsaved))
        raise
    view, unsaved = _save(catalogue, finished, settings)

    print_run(view, ids)
    if before is not None:
        print_changes(view, before)
    publish(view)
    passed = _passes(view, ids, fail_under)
    if trouble := trouble or unsaved:
        raise trouble
    if not passed:
        raise click.exceptions.Exit(1)


def _check(
    catalogue: Catalogue, ids: list[str], settings: Settings, finished: dict[str, StatementResult]
) -> None:
    from harness.runner.scheduler import Runner

    runner = Runner(catalogue, settings)
    with closing(runner), progress("Checking", len(ids)) as advance:
        for result in runner.run(ids):
            finished[result.id] = result
            ran = result.checks and not result.cached
            erratum = " (erratum)" if result.has_erratum else ""
            advance(f"{result.id}: {result.verdict}{erratum}" if ran else None)
    if runner.warning:
        _warn(runner.warning)


def _earlier_results(catalogue: Catalogue) -> Results | None:
    from harness.runner.store import DamagedResults, read_results

    try:
        return read_results(catalogue.root)
    except DamagedResults:
        return None


def _save(
    catalogue: Catalogue, finished: dict[str, StatementResult], settings: Settings
) -> tuple[View, HarnessError | None]:
    """Write the reports. The verdicts are worth showing even if that fails."""
    from harness.report.building import build_view, write_reports
    from harness.runner.store import merge_results, reports_lock, write_results

    def merged() -> Results:
        return merge_results(catalogue, _earlier_results(catalogue), finished, settings.seed)

    try:
        with reports_lock(catalogue.root):
            results = merged()
            write_results(catalogue.root, results)
            view = build_view(catalogue, results, settings.budget)
            for warning in write_reports(view):
                _warn(warning)
            return view, None
    except HarnessError as error:
        return build_view(catalogue, merged(), settings.budget), error


def _passes(view: View, ids: list[str], fail_under: float | None) -> bool:
    """Whether the run is green, saying why not where the report of failures would not."""
    from harness.report.coverage import coverage

    entries = [view.entries[id_] for id_ in ids]
    if not any(entry.statement.checks for entry in entries):
        click.echo("Nothing was checked: no statement in this run has a `check`.")
    if outdated := sum(entry.awaits_run for entry in entries):
        click.echo(f"checks/ changed during the run, outdating {counted(outdated, 'result')}.")
    share = coverage(view.entries.values()).total
    is_short = fail_under is not None and share.percent < fail_under
    if is_short:
        click.echo(f"Coverage of {share} ({share.rounded}) is under the required {fail_under:g}%.")
    return not (outdated or is_short or any(entry.fails_run for entry in entries))


def _warn(message: str) -> None:
    click.echo(plain(f"warning: {message}"), err=True)
