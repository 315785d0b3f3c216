"""Joining the catalogue with what is stored about it, and writing `reports/`."""

from harness.catalogue.lock import stale_statements
from harness.catalogue.model import Catalogue
from harness.files import write_atomically
from harness.mutation.store import read_mutation
from harness.report.view import Entry, View
from harness.runner.hashing import is_current
from harness.runner.results import Results


def build_view(catalogue: Catalogue, results: Results | None, budget: float | None = None) -> View:
    stored = {result.id: result for result in results.statements} if results else {}
    current = is_current(catalogue, results) if results else set()
    stale = stale_statements(catalogue)
    mutation = read_mutation(catalogue)
    strengths = {strength.id: strength for strength in mutation.statements} if mutation else {}
    entries = {
        id_: Entry(
            statement=statement,
            result=stored[id_] if id_ in current else None,
            out_of_date=id_ in stored and id_ not in current,
            stale=stale.get(id_),
            strength=strengths.get(id_),
        )
        for id_, statement in catalogue.statements.items()
    }
    return View(
        catalogue=catalogue,
        entries=entries,
        seed=results.seed if results else 0,
        budget=budget,
        mutation=mutation,
    )


def write_reports(view: View) -> list[str]:
    """Returns warnings, such as formulas that could not be rendered."""
    from harness.report.badge import badge
    from harness.report.junit import junit
    from harness.report.markdown import coverage_report
    from harness.report.site import write_site

    folder = view.catalogue.root / "reports"
    write_atomically(folder / "coverage.md", coverage_report(view))
    write_atomically(folder / "junit.xml", junit(view))
    write_atomically(folder / "badge.svg", badge(view))
    return write_site(view, folder)
