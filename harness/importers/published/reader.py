"""Statements from a site's chapter pages, with marks and edges from its graph pages."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from harness.errors import Location
from harness.importers.draft import Blueprint, Draft, kind_of, single_line
from harness.importers.published.graph import Graph
from harness.importers.published.markup import Element, parse_page
from harness.importers.repository import Repository

# Twenty times the site of the largest public blueprint.
MAX_SITE_BYTES = 100_000_000

_CAVEAT = (
    "A site's edges are incomplete: its graph leaves out those that others imply, and its lists"
    " do not tell a statement's from its proof's. Import the LaTeX if you can."
)
_AUTOMATIC_ID = re.compile(r"a\d{10}")
_STATED_BORDER = "green"
_PROVED_FILLS = {"#9cec8b", "#1cac78"}


@dataclass
class _Shown:
    """A statement on a chapter page."""

    id: str
    draft: Draft
    ticked: bool  # the statement is formalized, and so is its proof if it has one
    has_proof: bool
    listed: list[str] = field(default_factory=list)


def read_site(folder: Path) -> Blueprint:
    repository = Repository(folder, MAX_SITE_BYTES)
    blueprint, graph = Blueprint(caveat=_CAVEAT), Graph()
    pages = {}
    for path in sorted(folder.glob("*.html")):
        if path.name.startswith("dep_graph"):
            graph.add_page(repository.read(path))
        else:
            pages[path.name] = parse_page(repository.read(path), path.name)
    shown = []
    for name in _reading_order(pages):
        chapter = ""
        for element in pages[name].part("main-text").walk():
            if element.tag == "h1" and not chapter:
                chapter = re.sub(r"^(\d+|[A-Z](?=\.\d))(\.\d+)* ", "", single_line(element.latex()))
            elif element.role.endswith("_thmwrapper"):
                shown.append(_statement(element, Location(name, element.line), chapter, blueprint))
    _add_marks(shown, graph)
    shown = [item for item in shown if item.draft.label or item.id in graph.borders]
    for item in shown:
        edges = graph.parents[item.id]
        for label in dict.fromkeys([*item.listed, *sorted(edges)]):
            in_statement = edges.get(label, not item.has_proof)
            marks = item.draft.marks if in_statement else item.draft.proof
            marks.uses[label] = item.draft.location
    blueprint.drafts = [item.draft for item in shown]
    return blueprint


def _reading_order(pages: dict[str, Element]) -> list[str]:
    order: dict[str, None] = {}
    name = "index.html"
    while name in pages and name not in order:
        order[name] = None
        links = (e.attributes for e in pages[name].walk() if e.tag == "link")
        name = next((link.get("href", "") for link in links if link.get("rel") == "next"), "")
    return list(order | dict.fromkeys(pages))


def _statement(wrapper: Element, location: Location, chapter: str, blueprint: Blueprint) -> _Shown:
    id_ = single_line(wrapper.attributes.get("id", ""))
    heading, content = wrapper.part("_thmheading"), wrapper.part("_thmcontent")
    draft = Draft(kind_of(wrapper.role.removesuffix("_thmwrapper")), location, chapter)
    draft.label = None if _AUTOMATIC_ID.fullmatch(id_) else id_
    draft.number = single_line(heading.part("_thmlabel").text())
    draft.title = heading.part("_thmtitle").latex()
    draft.text = content.latex()
    for element in content.walk():
        label = single_line(element.attributes.get("id", ""))
        if label and not _AUTOMATIC_ID.fullmatch(label) and element.role == "equation":
            draft.aliases.append(label)
    links = [element for element in heading.part("_hidden_extras").walk() if element.tag == "a"]
    for link in links:
        if link.role == "lean_decl":
            draft.marks.lean.append(single_line(link.text()))
            home, found, _ = link.attributes.get("href", "").partition("/find/#doc/")
            blueprint.dochome = blueprint.dochome or (home.rstrip("/") if found else None)
    return _Shown(
        id_,
        draft,
        ticked="✓" in heading.part("thm_header_extras").text(),
        has_proof=sum(link.role == "icon" for link in links) > 1,  # the first links to itself
        listed=[link.target for link in links if not link.role and link.target],
    )


def _add_marks(shown: list[_Shown], graph: Graph) -> None:
    """A project may change the palette, so the ticked statements show what its colours mean."""
    ticked = [item for item in shown if item.ticked and item.id in graph.borders]
    stated = {_STATED_BORDER, graph.palette["mathlib"], *(graph.borders[i.id] for i in ticked)}
    proved = _PROVED_FILLS | {
        graph.fills[i.id] for i in ticked if i.has_proof and i.draft.kind != "definition"
    }
    for item in shown:
        marks, proof = item.draft.marks, item.draft.proof
        if item.id in graph.borders:
            marks.leanok = item.ticked or graph.borders[item.id] in stated
            proof.leanok = item.has_proof and (item.ticked or graph.fills[item.id] in proved)
        else:
            marks.leanok = item.ticked or None
            proof.leanok = item.has_proof and (item.ticked or None)
        marks.mathlibok = graph.has_border(item.id, "mathlib")
        marks.notready = graph.has_border(item.id, "notready")
