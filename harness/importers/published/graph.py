"""The edges and colours on a site's graph pages."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from harness.importers.draft import single_line

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"?|->|[;\[\]=]|[^\s;,\[\]={}"]+', re.DOTALL)
_LEGEND = re.compile(r"<dt>([^<]*) border</dt>\s*<dd>(.{0,200}?)</dd>")
# For each border: words from its legend entry, the default's description, the default colour.
_BORDERS = {
    "mathlib": ("in Mathlib", "darkgreen", "darkgreen"),
    "notready": ("is not ready", "orange", "#ffaa33"),
}


@dataclass
class Graph:
    # For each label, what it uses, and whether the statement does so rather than the proof.
    parents: defaultdict[str, dict[str, bool]] = field(default_factory=lambda: defaultdict(dict))
    borders: dict[str, str] = field(default_factory=dict)
    colours: set[str] = field(default_factory=set)  # of all borders
    fills: dict[str, str] = field(default_factory=dict)
    palette: dict[str, str] = field(default_factory=lambda: {k: v[2] for k, v in _BORDERS.items()})

    def add_page(self, source: str) -> None:
        for description, meaning in _LEGEND.findall(source):
            name = description.replace(" ", "").lower()
            for key, (words, default, _) in _BORDERS.items():
                if words in meaning and name != default:
                    self.palette[key] = name
        statement: list[str] = []
        for token in _TOKEN.findall(source.partition("renderDot(`")[2].partition("`)")[0]):
            if token == ";":
                self._add(statement)
                statement = []
            else:
                statement.append(token)

    def has_border(self, label: str, key: str) -> bool | None:
        """Unknown if the legend describes a colour in words that no node has."""
        colour = self.palette[key]
        if label in self.borders and (colour == _BORDERS[key][2] or colour in self.colours):
            return self.borders[label] == colour
        return None

    def _add(self, tokens: list[str]) -> None:
        words = [
            single_line(t.removeprefix('"').removesuffix('"').replace('\\"', '"')) for t in tokens
        ]
        attributes = {
            words[i - 1]: words[i + 1].lower() for i in range(1, len(words) - 1) if tokens[i] == "="
        }
        if tokens[1:2] == ["->"] and len(words) > 2:
            self.parents[words[2]][words[0]] = attributes.get("style") == "dashed"
        elif "shape" in attributes:
            self.borders[words[0]] = attributes.get("color", "")
            self.colours.add(self.borders[words[0]])
            self.fills[words[0]] = attributes.get("fillcolor", "")
