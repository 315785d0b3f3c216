"""Running statements and storing their results, for `run` and `mutate`."""

from collections.abc import Iterable
from contextlib import closing

from harness.catalogue.model import Catalogue
from harness.cli.progress import progress
from harness.cli.project import warn
from harness.errors import HarnessError
from harness.language.verdicts import Verdict
from harness.report.building import build_view, write_reports
from harness.report.view import View
from harness.runner.results import Results, StatementResult
from harness.runner.scheduler import Runner, Settings
from harness.runner.store import (
    RESULTS,
    earlier_results,
    merge_results,
    reports_lock,
    write_report,
)


def selected(catalogue: Catalogue, names: Iterable[str]) -> list[str]:
    """The ids of the named statements, or of all."""
    return list(dict.fromkeys(catalogue.find(name).id for name in names) or catalogue.statements)


def check_statements(
    catalogue: Catalogue, ids: list[str], settings: Settings, finished: dict[str, StatementResult]
) -> None:
    runner = Runner(catalogue, settings)
    with closing(runner), progress("Checking", len(ids)) as advance:
        for result in runner.run(ids):
            finished[result.id] = result
            ran = result.verdict is not Verdict.UNCHECKED and not result.cached
            erratum = " (erratum)" if result.has_erratum else ""
            check = result.shallowest
            searched = f", {check.searched}" if check and check.searched else ""
            advance(f"{result.id}: {result.verdict}{erratum}{searched}" if ran else None)
    if runner.warning:
        warn(runner.warning)


def save_results(
    catalogue: Catalogue, finished: dict[str, StatementResult], settings: Settings
) -> tuple[View, HarnessError | None]:
    """Write the reports. The verdicts are worth showing even if that fails."""

    def merged() -> Results:
        return merge_results(catalogue, earlier_results(catalogue.root), finished, settings.seed)

    try:
        with reports_lock(catalogue.root):
            results = merged()
            write_report(catalogue.root / RESULTS, results)
            view = build_view(catalogue, results, settings.budget)
            for warning in write_reports(view):
                warn(warning)
            return view, None
    except HarnessError as error:
        return build_view(catalogue, merged(), settings.budget), error
