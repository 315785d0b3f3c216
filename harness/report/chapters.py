"""The names of chapters, for places that cannot show LaTeX."""

from harness.catalogue.model import Catalogue
from harness.report.titles import PlainTitles


def plain_chapter_names(catalogue: Catalogue) -> dict[str, str]:
    """Each chapter as it is written, to its name as text."""
    titles = PlainTitles(catalogue)
    return {name: titles.text(name, members[0]) for name, members in catalogue.chapters.items()}
