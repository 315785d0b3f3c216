"""`harness run`."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from harness.cli import options
from harness.errors import HarnessError
from harness.report.text import counted

if TYPE_CHECKING:
    from harness.catalogue.model import Catalogue
    from harness.report.view import View
    from harness.runner.results import StatementResult


@click.command(short_help="Check the statements and write reports/.")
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
@click.option(
    "--witness",
    "witnesses",
    type=(click.IntRange(min=1), str),
    multiple=True,
    metavar="CHECK JSON",
    help="Try this first in that check of the one statement, counted from 1. Repeatable.",
)
@options.no_cache
@click.option(
    "--fail-under",
    type=options.PERCENT,
    metavar="PERCENT",
    help="Fail if coverage is lower. With 0, a run may check nothing.",
)
@click.option(
    "--baseline",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="List what has changed since this results.json.",
)
@options.dask
@options.disproofs
@options.confirm
def command(
    names: tuple[str, ...],
    witnesses: tuple[tuple[int, str], ...],
    no_cache: bool,
    fail_under: float | None,
    baseline: Path | None,
    disproofs: Path | None,
    confirm: bool,
    **chosen: Any,
) -> None:
    """Check all statements, or those named by id, alias or number, and write reports/."""
    from harness.catalogue.lock import record_new_checks
    from harness.cli.checking import check_statements, save_results, selected
    from harness.cli.project import open_catalogue, warn
    from harness.report.baseline import print_changes
    from harness.report.github import publish
    from harness.report.terminal import print_run
    from harness.runner.results import Results
    from harness.runner.scheduler import Settings
    from harness.runner.store import earlier_results, read_report

    catalogue = open_catalogue(warns=True)
    ids = selected(catalogue, names)
    before = read_report(baseline, Results) if baseline else None
    given = _given(catalogue, ids, witnesses)
    settings = Settings(use_cache=not no_cache, witnesses=given, baseline=before, **chosen)
    earlier_results(catalogue.root)  # refuses a newer format before any work is done
    try:
        record_new_checks(catalogue)
        trouble = None
    except HarnessError as error:
        trouble = error

    finished: dict[str, StatementResult] = {}
    summary = None
    try:
        if disproofs or confirm:
            from harness.cli.disproving import disprove, disprover_of

            with disprover_of(catalogue, ids, disproofs, confirm, settings.jobs) as disprover:
                check_statements(catalogue, ids, settings, finished)
                summary = disprove(disprover, catalogue, finished)
        else:
            check_statements(catalogue, ids, settings, finished)
    except (KeyboardInterrupt, HarnessError):
        warn(f"stopped after {len(finished)} of {counted(len(ids), 'statement')}")
        if finished and (unsaved := save_results(catalogue, finished, settings)[1]):
            warn(str(unsaved))
        raise
    view, unsaved = save_results(catalogue, finished, settings)

    print_run(view, ids)
    if summary:
        click.echo(summary)
    if before is not None:
        print_changes(view, before)
    publish(view)
    passed = _passes(view, ids, fail_under)
    if trouble := trouble or unsaved:
        raise trouble
    if not passed:
        raise click.exceptions.Exit(1)


def _given(
    catalogue: Catalogue, ids: list[str], witnesses: Sequence[tuple[int, str]]
) -> dict[tuple[str, int], str]:
    from harness.catalogue.model import InlineCheck, PythonCheck

    for number, text in witnesses:
        if len(ids) != 1:
            raise click.UsageError("With --witness, name one statement.")
        checks = catalogue.statements[ids[0]].all_checks
        if number > len(checks):
            raise click.BadParameter(f"{ids[0]} has no check {number}.", param_hint="--witness")
        try:
            json.loads(text)
        except (ValueError, RecursionError):
            hint = 'Copy it whole from the report, or write it like {"x": "3/2"}.'
            raise click.BadParameter(f"It is not JSON. {hint}", param_hint="--witness") from None
        if isinstance(check := checks[number - 1], InlineCheck):
            from harness.search.inline.witnesses import replayed

            if missing := [name for name in check.claim.variables if name not in replayed(text)]:
                hint = 'Give each variable as text, like {"x": "3/2"}.'
                message = f"It has no readable value for {missing[0]}. {hint}"
                raise click.BadParameter(message, param_hint="--witness")
        elif isinstance(check, PythonCheck):
            from harness.search.python.witnesses import decode

            if not decode(text):
                message = "It is not a case of a Python check. Copy it whole from the report."
                raise click.BadParameter(message, param_hint="--witness")
    return {(ids[0], number - 1): text for number, text in witnesses}


def _passes(view: View, ids: list[str], fail_under: float | None) -> bool:
    """Whether the run is green, saying why not where the report of failures would not."""
    from harness.report.coverage import coverage

    entries = [view.entries[id_] for id_ in ids]
    is_empty = not any(entry.was_tried or entry.awaits_run for entry in entries)
    if is_empty:
        remedy = "" if fail_under == 0 else " To pass all the same, give --fail-under 0."
        lean = ", and no Lean theorem was decided" * any(entry.derived for entry in entries)
        click.echo(f"Nothing was checked: no statement in this run has a `check`{lean}.{remedy}")
    if outdated := sum(entry.awaits_run for entry in entries):
        click.echo(f"checks/ changed during the run, outdating {counted(outdated, 'result')}.")
    share = coverage(view.entries.values()).total
    is_short = fail_under is not None and share.percent < fail_under
    if is_short:
        click.echo(f"Coverage of {share} ({share.rounded}) is under the required {fail_under:g}%.")
    is_short |= is_empty and fail_under != 0
    return not (outdated or is_short or any(entry.fails_run for entry in entries))
