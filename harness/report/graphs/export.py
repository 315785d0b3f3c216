"""The dependency graph in formats that other tools read. Arrows run from what is used."""

import json
from collections.abc import Iterator, Sequence
from textwrap import wrap

from harness.errors import HarnessError
from harness.report.graphs.states import STATES, lean_states, state_of
from harness.report.view import Entry, View

# Graphviz runs in this process and cannot be interrupted; 1,000 nodes already take it seconds.
MAX_SVG_NODES = 1000

# The border and the fill of each tone.
_COLOURS = {
    "red": ("#c22b2b", "#f6dcdc"),
    "orange": ("#b3540a", "#fbebdc"),
    "yellow": ("#8a6d00", "#faf4d9"),
    "violet": ("#7a43c2", "#f0e9fa"),
    "grey": ("#616875", "#ffffff"),
    "faint": ("#a9aeb8", "#ffffff"),
    "teal": ("#0b7a85", "#e4f3f4"),
    "green": ("#237a35", "#e2f2e4"),
}


def as_json(view: View, ids: Sequence[str]) -> str:
    lean = lean_states(view.catalogue)
    nodes = []
    for id_ in ids:
        entry = view.entries[id_]
        s = entry.statement
        nodes.append(
            {"id": id_, "kind": s.kind, "number": s.number, "title": s.title, "chapter": s.chapter}
            | {"verdict": entry.verdict, "state": state_of(entry)}
            | {"lean": vars(lean[id_]) if lean else None}
        )
    edges = [{"from": ids[a], "to": ids[b], "kind": kind} for a, b, kind in _edges(view, ids)]
    return json.dumps({"format": 1, "nodes": nodes, "edges": edges}, indent=2) + "\n"


def as_dot(view: View, ids: Sequence[str]) -> str:
    """Nodes are named by position, since DOT has no way to quote every id."""
    lines = [
        "digraph blueprint {",
        '  node [shape=box, fontname="Helvetica", fontsize=11, margin="0.16,0.08"];',
        '  edge [color="#969ca8", arrowsize=0.7];',
    ]
    for place, id_ in enumerate(ids):
        entry = view.entries[id_]
        border, fill = _COLOURS[STATES[state_of(entry)].tone]
        label = r"\n".join(map(_dot_text, _label(entry)))
        style = "filled" if entry.statement.is_definition else "filled,rounded"
        lines.append(
            f'  n{place} [label="{label}", style="{style}", color="{border}", fillcolor="{fill}"];'
        )
    lines += [
        f"  n{a} -> n{b}{' [style=dashed]' if kind == 'statement' else ''};"
        for a, b, kind in _edges(view, ids)
    ]
    return "\n".join([*lines, "}", ""])


def as_svg(view: View, ids: Sequence[str]) -> str:
    """Edges that a longer path implies are left out."""
    if len(ids) > MAX_SVG_NODES:
        raise HarnessError(
            f"{len(ids):,} statements are too many to draw as SVG (the limit is {MAX_SVG_NODES:,})."
            " Name a statement and a --depth, choose another --format, or browse the site."
        )
    from pygraphviz import AGraph

    graph = AGraph(string=as_dot(view, ids))
    graph.tred()
    drawing: bytes = graph.draw(format="svg", prog="dot")
    return drawing.decode()


def as_mermaid(view: View, ids: Sequence[str]) -> str:
    lines = ["flowchart TB"]
    for place, id_ in enumerate(ids):
        entry = view.entries[id_]
        label = "<br>".join(map(_mermaid_text, _label(entry)))
        shape = f'["{label}"]' if entry.statement.is_definition else f'("{label}")'
        lines.append(f"  n{place}{shape}:::{STATES[state_of(entry)].tone}")
    lines += [
        f"  n{a} {'-.->' if kind == 'statement' else '-->'} n{b}"
        for a, b, kind in _edges(view, ids)
    ]
    lines += [
        f"  classDef {tone} stroke:{border},fill:{fill},color:#1d2129"
        for tone, (border, fill) in _COLOURS.items()
    ]
    return "\n".join([*lines, ""])


EXPORTS = {"svg": as_svg, "dot": as_dot, "json": as_json, "mermaid": as_mermaid}


def _edges(view: View, ids: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    places = {id_: place for place, id_ in enumerate(ids)}
    for id_, place in places.items():
        s = view.entries[id_].statement
        uses = set(s.uses)
        for parent in s.parents:
            if parent in places:
                yield places[parent], place, "statement" if parent in uses else "proof"


def _label(entry: Entry) -> list[str]:
    s = entry.statement
    name = f"{s.kind.capitalize()} {s.number or ''}".strip()
    title = wrap(s.title, 28, max_lines=3, placeholder="…") if s.title else []
    lines = [name, *title, *wrap(s.id, 40), f"[{state_of(entry)}]"]
    return ["".join(c if c.isprintable() else "\ufffd" for c in line) for line in lines]


def _dot_text(text: str) -> str:
    """Graphviz reads both backslash escapes and HTML entities in a label."""
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")


def _mermaid_text(text: str) -> str:
    """Mermaid reads HTML, Markdown, maths and directives in a label; entity codes stay text."""
    return "".join(c if c.isalnum() or c in " .,-" else f"#{ord(c)};" for c in text)
