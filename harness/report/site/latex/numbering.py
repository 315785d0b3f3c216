"""The labels of items, as enumitem gives them, and what references to items and tags read as."""

import re
from dataclasses import dataclass, field

from harness.importers.latex.counters import styled
from harness.report.site.latex.scanner import Scanner, Unreadable, split_outside_groups
from harness.report.site.latex.symbols import DISPLAYS, LISTS, VERBATIM

LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
TAG = re.compile(r"\\tag(\*?)\s*\{((?:[^{}]|\{[^{}]*\})*)\}")
# A label is repeated for each item, and tags that cite tags can double in length each time.
MAX_NAME = 200

_MARK = re.compile(
    rf"\\(?P<edge>begin|end)\s*\{{(?P<name>[^{{}}]*)\}}|\\item(?![a-zA-Z])|{LABEL.pattern}|\\.|\$\$?"
)
_DISPLAY_ENDS = {r"\[": r"\]", "$$": "$$"}
_COUNTER = re.compile(r"\\(arabic|[aA]lph|[rR]oman)\s*(?:\*|\{enum(i{1,3}|iv)\})")
_LEVELS = ("i", "ii", "iii", "iv")
# LaTeX's own label at each depth, and what a reference adds to that of the item around it.
_USUAL = (
    (r"\arabic*.", r"\arabic*"),
    (r"(\alph*)", r"\alph*"),
    (r"\roman*.", r"\roman*"),
    (r"\Alph*.", r"\Alph*"),
)
_SHORT = {"1": "arabic", "a": "alph", "A": "Alph", "i": "roman", "I": "Roman"}
_KEY = re.compile(r"[a-z]{4,}\*?|[\w*\s]+=.*", re.DOTALL)
_SHORT_PIECE = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)


@dataclass
class _List:
    is_numbered: bool
    options: dict[str, str] = field(default_factory=dict)
    value: int = 0
    label: str = ""  # of its latest item
    reference: str = ""
    last_inside: "_List | None" = None  # what a `resume` in it continues


class Numbering:
    """Takes the statements in reading order, since a `series` runs on from one to the next."""

    def __init__(self) -> None:
        self.items: dict[str, str] = {}  # labels, to LaTeX
        self.tags: dict[str, str] = {}
        self._series: dict[str, _List] = {}

    def numbered(self, latex: str) -> str:
        r"""The text with each `\item` of an `enumerate` as `\item[label]`."""
        scanner, parts, done = Scanner(latex), [], 0
        lists = [_List(is_numbered=False)]
        while mark := _MARK.search(latex, scanner.position):
            scanner.position = mark.end()
            kind = (mark["name"] or "").removesuffix("*")
            if mark[0] in _DISPLAY_ENDS:
                self._read_tags([scanner.until_maths_ends(_DISPLAY_ENDS[mark[0]])])
            elif mark[0] == "$":
                scanner.until_maths_ends("$")
            elif mark["edge"] == "begin" and kind in VERBATIM:
                scanner.environment(mark["name"])
            elif mark["edge"] == "begin" and kind in DISPLAYS:
                body = scanner.environment(mark["name"])
                has_rows = DISPLAYS[kind] and kind != "multline"
                self._read_tags(split_outside_groups(body, r"\\\\") if has_rows else [body])
            elif mark["edge"] == "begin" and kind in LISTS:
                options = _options(scanner.option() or "")
                lists.append(self._opened(options, lists) if kind == "enumerate" else _List(False))
            elif kind in LISTS and len(lists) > 1:
                lists.pop()
            elif mark[0] == r"\item" and (own := scanner.option()) is not None:
                lists[-1].label = lists[-1].reference = own
            elif mark[0] == r"\item" and lists[-1].is_numbered:
                _step([each for each in lists if each.is_numbered])
                parts += [latex[done : mark.end()], f"[{{{lists[-1].label}}}]"]
                done = mark.end()
            elif mark[3] and (named := [each.reference for each in lists if each.reference]):
                self.items[mark[3].strip()] = named[-1]
        return "".join(parts) + latex[done:]

    def _opened(self, options: dict[str, str], around: list[_List]) -> _List:
        series = options.get("resume") or options.get("resume*")
        earlier = self._series.get(series) if series else around[-1].last_inside
        opened = around[-1].last_inside = _List(True, options)
        if earlier and options.keys() & {"resume", "resume*"}:
            opened.value = earlier.value
            if "resume*" in options:
                opened.options = earlier.options | options
        if re.fullmatch(r"-?[0-9]{1,9}", options.get("start", "")):
            opened.value = int(options["start"]) - 1
        if series := options.get("series") or series:
            self._series[series] = opened
        return opened

    def _read_tags(self, rows: list[str]) -> None:
        for row in rows:
            if tag := TAG.search(row):
                self.tags |= {label.strip(): tag[2] for label in LABEL.findall(row)}


def _step(lists: list[_List]) -> None:
    """Move the innermost to its next item."""
    inner, outer = lists[-1], lists[-2] if len(lists) > 1 else _List(False)
    inner.value += 1
    values = dict(zip(_LEVELS, (each.value for each in lists), strict=False))
    label, reference = _USUAL[min(len(lists), len(_USUAL)) - 1]
    prefix = outer.reference
    if len(lists) == 3 and not outer.options.keys() & {"label", "label*", "ref"}:
        prefix = lists[0].reference + outer.label  # LaTeX refers to 1a, but to 1(a)i
    reference = prefix + reference
    if "label*" in inner.options:
        label = reference = outer.label + inner.options["label*"]
    elif "label" in inner.options:
        label = reference = inner.options["label"]
    if len(label) > MAX_NAME:
        raise Unreadable("the label of a list is too long")
    inner.label, inner.reference = (
        _COUNTER.sub(lambda x: f"{{{styled(values.get(x[2], inner.value), x[1])}}}", form)
        for form in (label, inner.options.get("ref", reference))
    )


def _options(text: str) -> dict[str, str]:
    given = [option.strip() for option in split_outside_groups(text, ",")]
    if given[0] and not _KEY.fullmatch(given[0]):
        given[0] = f"label={_long_form(given[0])}"
    pairs = (option.partition("=") for option in given)
    return {key.strip(): value.strip() for key, _, value in pairs}


def _long_form(short: str) -> str:
    r"""From `(i)` to `(\roman*)`. Braces keep a letter as it is."""
    scanner, pieces = Scanner(short), []
    while piece := scanner.take(_SHORT_PIECE):
        if piece[0] == "{":
            pieces.append(f"{{{scanner.until_closing('}')}}}")
        else:
            pieces.append(rf"\{_SHORT[piece[0]]}*" if piece[0] in _SHORT else piece[0])
    return "".join(pieces)
