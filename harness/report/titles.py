"""Titles as text, for places that cannot show LaTeX."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from harness.catalogue.model import Catalogue, Statement

if TYPE_CHECKING:
    from harness.report.site.latex.text import Typesetter

_LATEX = re.compile(r"[\\${~`]|--")


class PlainTitles:
    """`H\\"older` becomes `Hölder`. The typesetter is slow to load, so it waits for some LaTeX."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def of(self, statement: Statement) -> str:
        return self.text(statement.title or "", statement)

    def text(self, title: str, owner: Statement) -> str:
        if not _LATEX.search(title):
            return title
        from harness.report.site.latex.plain import plain_text

        return plain_text(self._typesetter.title(title, owner)) or title

    @cached_property
    def _typesetter(self) -> "Typesetter":
        from harness.report.site.latex.text import Typesetter

        return Typesetter(self._catalogue)
