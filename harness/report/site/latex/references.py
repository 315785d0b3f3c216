"""Where a label leads, and what a reference to it reads as."""

import re
from contextlib import suppress
from html import escape
from urllib.parse import quote

from harness.catalogue.model import Catalogue
from harness.report.site.latex.macros import Macros
from harness.report.site.latex.numbering import LABEL, MAX_NAME, Numbering
from harness.report.site.latex.scanner import Unreadable
from harness.report.site.latex.symbols import DISPLAYS

REFERENCES = ("ref", "cref", "Cref", "autoref", "eqref", "nameref", "vref", "pageref")
REFERENCE = re.compile(rf"\\({'|'.join(REFERENCES)})\*?\s*\{{([^{{}}]*)\}}")


def is_web_address(address: str) -> bool:
    """Anything else, such as `javascript:`, is never made a link."""
    return address.lower().startswith(("https://", "http://"))


def as_display(equation: str) -> str:
    """An entry of `equations` may lack its environment."""
    opening = re.match(r"\s*(\\\[|\$|\\begin\{(\w+))", equation)
    if opening and (opening[2] is None or opening[2] in DISPLAYS):
        return equation
    return rf"\begin{{align}}{equation}\end{{align}}"


class References:
    def __init__(self, catalogue: Catalogue, macros: Macros) -> None:
        self._catalogue = catalogue
        # Labels of equations and items within a statement.
        self.inner = {
            label.strip(): s.id
            for s in catalogue.statements.values()
            for label in LABEL.findall(s.statement)
        }
        numbering = Numbering()
        self.numbered: dict[str, str] = {}  # by id: the text, with the label of each item in it
        for s in sorted(catalogue.statements.values(), key=lambda s: s.position):
            if r"\item" in s.statement or r"\tag" in s.statement:
                with suppress(Unreadable):  # it is then typeset as it stands
                    self.numbered[s.id] = numbering.numbered(macros.expand(s.statement))
        for equation in catalogue.equations.values():
            if r"\tag" in equation:
                with suppress(Unreadable):
                    numbering.numbered(macros.expand(as_display(equation)))
        self.tagged = numbering.tags.keys()
        self.names: dict[str, str] = {}  # what items and tagged equations are called, in LaTeX
        for label, written in (numbering.items | numbering.tags).items():
            name = REFERENCE.sub(lambda match: self.latex(match[1], match[2]), written)
            if label not in catalogue.statements and len(name) <= MAX_NAME:
                self.names[label] = name

    def is_outside_equation(self, label: str) -> bool:
        known = label in self._catalogue.labels or label in self.inner
        return not known and label in self._catalogue.equations

    def latex(self, command: str, label: str) -> str:
        if label not in self.names:
            return re.sub(r"[_&#%$]", r"\\\g<0>", self.text(command, label).replace("\\", ""))
        name = f"{{{self.names[label]}}}"
        if command == "ref":
            return name
        return f"({name})" if label in self.tagged or command == "eqref" else f"Item {name}"

    def text(self, command: str, label: str) -> str:
        is_inner = label in self.inner and label not in self._catalogue.statements
        if is_inner or label not in self._catalogue.labels:
            is_equation = command == "eqref" or (
                command != "ref" and (is_inner or label in self._catalogue.equations)
            )
            return f"({label})" if is_equation else label
        target = self._catalogue.statements[self._catalogue.labels[label]]
        name = target.number or target.id
        if command == "eqref":
            return f"({name})"
        return name if command == "ref" else f"{target.kind.capitalize()} {name}"

    def link(self, label: str, content: str, within: str) -> str:
        """An equation from outside the statements is shown beneath the one that cites it."""
        if target := self._catalogue.labels.get(label) or self.inner.get(label):
            address = quote(target, safe=":")
        elif label in self._catalogue.equations:
            address = f"{quote(within, safe=':')}?equation={quote(label, safe='')}"
        else:
            return f'<span class="elsewhere" title="Not in this catalogue">{content}</span>'
        return f'<a href="#/statement/{escape(address)}">{content}</a>'
