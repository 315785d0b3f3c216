"""Typeset markup as one line of text."""

import re
from html.parser import HTMLParser

# What stands before each child of these elements.
_SIGNS = {
    "msub": ("", "_"),
    "msup": ("", "^"),
    "msubsup": ("", "_", "^"),
    "mfrac": ("", "/"),
    "mroot": ("", "^1/"),
}
_SINGLE = re.compile(r"\d+|.?")


def plain_text(markup: str) -> str:
    reader = _Reader()
    reader.feed(markup.replace("<br>", " "))
    reader.close()
    return " ".join("".join(reader.open[0]).split())


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open: list[list[str]] = [[]]  # the children so far of each open element

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.open.append([])

    def handle_data(self, data: str) -> None:
        self.open[-1].append(re.sub("[\ufe00\ufe01\u2002\u2061]", "", data))

    def handle_endtag(self, tag: str) -> None:
        children = self.open.pop()
        if tag == "msqrt":
            children = ["√", _grouped("".join(children))]
        elif tag in _SIGNS and children[1:] != ["′"]:
            pairs = zip(_SIGNS[tag], children, strict=False)
            children = [sign + (_grouped(x) if sign or tag == "mfrac" else x) for sign, x in pairs]
        self.open[-1].append("".join(children))


def _grouped(text: str) -> str:
    return text if _SINGLE.fullmatch(text) else f"({text})"
