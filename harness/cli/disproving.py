"""`--disproofs` and `--confirm` for a catalogue's derived checks."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path

from harness.catalogue.model import Catalogue
from harness.language.verdicts import Verdict
from harness.lean.disproofs.disprover import Disprover
from harness.lean.results import Disproof
from harness.lean_source.declarations import Theorem
from harness.report.lean import disproof_remarks, disproofs_summary
from harness.runner.results import StatementResult


def disprover_of(
    catalogue: Catalogue, ids: Iterable[str], folder: Path | None, confirm: bool, jobs: int | None
) -> Disprover:
    derived = (check for id_ in ids for check in catalogue.statements[id_].derived)
    files = {catalogue.root / x.location.path for x in derived if isinstance(x.theorem, Theorem)}
    return Disprover(folder, confirm, jobs, files)


def disprove(
    disprover: Disprover, catalogue: Catalogue, results: dict[str, StatementResult]
) -> str:
    """Add each disproof to its result, and give a summary."""
    disproofs = []
    for id_, index, future in list(_submitted(disprover, catalogue, results)):
        disproofs.append(disproof := future.result())
        check = results[id_].checks[index]
        remarks = [*check.remarks, *disproof_remarks(disproof)]
        results[id_].checks[index] = replace(check, confirmed=disproof.confirmed, remarks=remarks)
    return disproofs_summary(disproofs)


def _submitted(
    disprover: Disprover, catalogue: Catalogue, results: dict[str, StatementResult]
) -> Iterator[tuple[str, int, Future[Disproof]]]:
    """In the catalogue's order, so that the names of the files repeat."""
    for statement in (each for each in catalogue.statements.values() if each.id in results):
        for index, check in enumerate(statement.derived, len(statement.checks)):
            result, file = results[statement.id].checks[index], catalogue.root / check.location.path
            if result.verdict is Verdict.REFUTED and isinstance(check.theorem, Theorem):
                future = disprover.submit(check.theorem, result.witness or {}, file=file)
                yield statement.id, index, future
