"""A page as a tree of elements, and an element as LaTeX again."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import unquote

from harness.errors import Location
from harness.importers.draft import refusal, single_line

# plasTeX's pages nest about twenty deep, and the tree is walked by recursion.
MAX_ELEMENT_DEPTH = 150

_VOID = {"area", "br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}
_WRAPPERS = {
    "p": ("", "\n\n"),
    "em": ("\\emph{", "}"),
    "i": ("\\emph{", "}"),
    "b": ("\\textbf{", "}"),
    "strong": ("\\textbf{", "}"),
    "ol": ("\\begin{enumerate}\n", "\\end{enumerate}\n"),
    "ul": ("\\begin{itemize}\n", "\\end{itemize}\n"),
    "li": ("\\item ", "\n"),
}


@dataclass
class Element:
    tag: str
    attributes: dict[str, str]
    line: int
    children: "list[Element | str]" = field(default_factory=list)

    @property
    def role(self) -> str:
        """Its first class."""
        return self.attributes.get("class", "").partition(" ")[0]

    @property
    def target(self) -> str:
        """The label that a link leads to."""
        return single_line(unquote(self.attributes.get("href", "").partition("#")[2]))

    def walk(self) -> Iterator["Element"]:
        pending = [self]
        while pending:
            yield (element := pending.pop())
            pending += (c for c in reversed(element.children) if isinstance(c, Element))

    def part(self, suffix: str) -> "Element":
        """The first element whose class ends like this, or an empty one."""
        return next((e for e in self.walk() if e.role.endswith(suffix)), Element("", {}, 0))

    def text(self) -> str:
        return "".join(c if isinstance(c, str) else c.text() for c in self.children)

    def latex(self) -> str:
        lines = (line.strip() for line in self._latex().split("\n"))
        return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()

    def _latex(self) -> str:
        if self.role == "equation_label" or self.tag in ("svg", "script", "style"):
            return ""
        if self.role in ("displaymath", "equation_content"):
            return re.sub(r"\n\s*", "\n", self.text())
        before, after = _WRAPPERS.get(self.tag, ("", ""))
        parts = (
            re.sub(r"(?<!\\)%", r"\\%", c) if isinstance(c, str) else c._latex()
            for c in self.children
        )
        return before + "".join(parts) + after


def parse_page(source: str, path: str) -> Element:
    builder = _Builder(path)
    try:
        builder.feed(source)
    except AssertionError:  # how html.parser rejects a malformed declaration
        raise refusal(Location(path, builder.getpos()[0]), "this is not valid HTML") from None
    return builder.open[0]


class _Builder(HTMLParser):
    def __init__(self, path: str) -> None:
        super().__init__()
        self.path = path
        self.open = [Element("", {}, 1)]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = Element(tag, {name: value or "" for name, value in attrs}, self.getpos()[0])
        self.open[-1].children.append(element)
        if len(self.open) > MAX_ELEMENT_DEPTH:
            cause = f"elements are nested more than {MAX_ELEMENT_DEPTH} deep"
            raise refusal(Location(self.path, element.line), cause)
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        for depth in range(len(self.open) - 1, 0, -1):
            if self.open[depth].tag == tag:
                del self.open[depth:]
                return
            if tag == "p" and self.open[depth].tag == "div":
                return

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)
