"""The static site: one page, and beside it the details that the page loads when they are wanted."""

from pathlib import Path

from harness.report.site.details import write_details
from harness.report.site.files import ASSETS, remove_old_details, write_font, write_if_changed
from harness.report.site.latex.text import Typesetter
from harness.report.site.page import page
from harness.report.site.summary import summary
from harness.report.view import View


def write_site(view: View, folder: Path) -> list[str]:
    """Write `index.html` and what it loads into the folder, and return any warnings."""
    typesetter = Typesetter(view.catalogue)
    entries = sorted(view.entries.values(), key=lambda entry: entry.statement.position)
    write_font(folder / ASSETS)
    names, detail_warnings = write_details(view, entries, typesetter, folder / ASSETS)
    data, title_warnings = summary(view, entries, typesetter, names)
    # The page comes after all that it names, so a reader sees the old report or the new.
    write_if_changed(folder / "index.html", page(data))
    remove_old_details(folder / ASSETS, keep=names)
    return list(dict.fromkeys(title_warnings + detail_warnings))
