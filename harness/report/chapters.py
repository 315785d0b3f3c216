"""The names of chapters, for places that cannot show LaTeX."""

import re

from harness.catalogue.model import Catalogue

_LATEX = re.compile(r"[\\${~`]|--")


def plain_chapter_names(catalogue: Catalogue) -> dict[str, str]:
    """Each chapter as it is written, to its name as text: `H\\"older` to `Hölder`."""
    names = {chapter: chapter for chapter in catalogue.chapters}
    if in_latex := list(filter(_LATEX.search, names)):
        from harness.report.site.latex.plain import plain_text
        from harness.report.site.latex.text import Typesetter

        typesetter = Typesetter(catalogue)
        for chapter in in_latex:
            markup = typesetter.title(chapter, catalogue.chapters[chapter][0])
            names[chapter] = plain_text(markup) or chapter
    return names
