"""Statements as their files give them: labels resolved and put in order, claims still text."""

import heapq
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from pathlib import PurePosixPath
from typing import NamedTuple

from harness.catalogue.records import Record, Text
from harness.errors import Location, Problem, did_you_mean

# Looking for a near miss reads every label, so thousands of misses would be quadratic.
MAX_SUGGESTIONS = 30


class Part(NamedTuple):
    """A statement's own entry or an attachment to it, with the file that holds it."""

    record: Record
    file: Record


@dataclass
class Draft:
    id: str
    position: int
    parts: list[Part]  # its own entry first
    uses: dict[str, Location] = field(default_factory=dict)
    proof_uses: dict[str, Location] = field(default_factory=dict)

    @property
    def entry(self) -> Record:
        return self.parts[0].record

    @property
    def chapter(self) -> str:
        file = self.parts[0].file
        return file.text("chapter") or PurePosixPath(file.location.path).stem

    @property
    def parents(self) -> dict[str, Location]:
        return self.uses | self.proof_uses


class _Labels:
    def __init__(self, problems: list[Problem]) -> None:
        self.problems = problems
        self.owners: dict[str, Draft] = {}
        self.misses = 0

    def add(self, label: Text, draft: Draft) -> bool:
        owner = self.owners.setdefault(label.text, draft)
        if owner is not draft:
            cause = f"the label '{label.text}' is already taken at {owner.entry.location}"
            self.problems.append(Problem(label.location, cause, "Rename one of them."))
        return owner is draft

    def find(self, label: Text, key: str) -> Draft | None:
        if label.text not in self.owners:
            self.misses += 1
            near = did_you_mean(label.text, self.owners) if self.misses <= MAX_SUGGESTIONS else ""
            if all(part.strip() in self.owners for part in label.text.split(",")):
                near = f"Write a list: [{label.text}]."
            cause = f"unknown id '{label.text}' in '{key}'"
            self.problems.append(Problem(label.location, cause, near or "Add it, or remove this."))
        return self.owners.get(label.text)


def draft_statements(files: list[Record], problems: list[Problem]) -> list[Draft]:
    """In topological order, and otherwise in reading order."""
    labels = _Labels(problems)
    drafts: dict[str, Draft] = {}
    for file in files:
        for entry in file.many("statements"):
            if entry.text("id") == "":
                problems.append(Problem(entry.location, "the id is empty"))
            elif id_ := entry.values.get("id"):
                draft = Draft(id_.text, len(drafts), [Part(entry, file)])
                if labels.add(id_, draft):
                    drafts[draft.id] = draft
    for draft in drafts.values():
        for alias in draft.entry.many("aliases"):
            labels.add(alias, draft)
    for draft in drafts.values():
        for key, edges in (("uses", draft.uses), ("proof_uses", draft.proof_uses)):
            for label in draft.entry.many(key):
                if parent := labels.find(label, key):
                    edges[parent.id] = label.location
    for file in files:
        for name, attachment in file.table("attach").items():
            if owner := labels.find(Text(name, attachment.location), "attach"):
                owner.parts.append(Part(attachment, file))
    try:
        return _topological(drafts)
    except CycleError:
        problems.extend(_break_cycles(drafts))
        return _topological(drafts)


def _topological(drafts: Mapping[str, Draft]) -> list[Draft]:
    """Not by networkx: loading it would double the time of `lint` on a small project."""
    listed = list(drafts.values())
    sorter = TopologicalSorter(
        {d.position: [drafts[p].position for p in d.parents] for d in listed}
    )
    sorter.prepare()
    ready: list[int] = []
    order = []
    while sorter.is_active():
        for position in sorter.get_ready():
            heapq.heappush(ready, position)
        order.append(listed[heapq.heappop(ready)])
        sorter.done(order[-1].position)
    return order


def _break_cycles(drafts: Mapping[str, Draft]) -> Iterable[Problem]:
    """Report a cycle of each tangle, and drop its forward edges so that linting can go on."""
    import networkx

    graph: networkx.DiGraph[str] = networkx.DiGraph()
    graph.add_edges_from(
        (draft.id, parent) for draft in drafts.values() for parent in draft.parents
    )
    for tangle in networkx.strongly_connected_components(graph):
        members = sorted((drafts[id_] for id_ in tangle), key=lambda draft: draft.position)
        first = members[0]
        if onward := next((parent for parent in first.parents if parent in tangle), None):
            cycle = " -> ".join([first.id, *networkx.shortest_path(graph, onward, first.id)])
            suggestion = "Each uses the next. Remove one of these edges."
            yield Problem(first.parents[onward], f"dependency cycle: {cycle}", suggestion)
        for draft in members:
            for parent in tangle & draft.parents.keys():
                if drafts[parent].position >= draft.position:
                    draft.uses.pop(parent, None)
                    draft.proof_uses.pop(parent, None)
