"""Where a label leads, and what a reference to it reads as."""

import re
from html import escape
from urllib.parse import quote

from harness.catalogue.model import Catalogue

REFERENCES = ("ref", "cref", "Cref", "autoref", "eqref", "nameref", "vref", "pageref")
LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")


def is_web_address(address: str) -> bool:
    """Anything else, such as `javascript:`, is never made a link."""
    return address.lower().startswith(("https://", "http://"))


class References:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        # Labels of equations and items within a statement.
        self.inner = {
            label.strip(): s.id
            for s in catalogue.statements.values()
            for label in LABEL.findall(s.statement)
        }

    def is_outside_equation(self, label: str) -> bool:
        known = label in self._catalogue.labels or label in self.inner
        return not known and label in self._catalogue.equations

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
