"""Giving every statement an id, and leaving only the edges that a catalogue allows."""

from collections.abc import Iterable
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from hashlib import sha256
from itertools import dropwhile, islice

from harness.catalogue.document import MAX_BYTES
from harness.catalogue.drafts import MAX_SUGGESTIONS
from harness.catalogue.lock import cited_labels, tokens
from harness.errors import HarnessError, Location, did_you_mean
from harness.importers.draft import Blueprint, Draft

# YAML allows a key of 1,024 bytes, and a label must be usable as one under `attach`.
MAX_LABEL_LENGTH = 250
_MAX_CYCLE_SHOWN = 12


def resolve(blueprint: Blueprint) -> None:
    """Afterwards each draft has a label of its own, and its edges are ids and form no cycle."""
    owners = _claim_labels(blueprint)
    _name_unlabelled(blueprint, owners)
    _resolve_edges(blueprint, owners)
    _break_cycles(blueprint, owners)
    cited = {
        label
        for draft in blueprint.drafts
        for label in cited_labels(f"{draft.title} {draft.text}")
        if len(label) <= MAX_LABEL_LENGTH
    }
    blueprint.equations = {k: v for k, v in blueprint.equations.items() if k in cited}
    if sum(map(len, blueprint.equations.values())) > MAX_BYTES:
        raise HarnessError(f"the cited equations come to more than {MAX_BYTES:,} characters")


def _claim_labels(blueprint: Blueprint) -> dict[str, Draft]:
    """As in LaTeX, the last use of a label wins. But an alias never displaces an id."""
    owners: dict[str, Draft] = {}

    def claim(label: str, draft: Draft) -> bool:
        if len(label) > MAX_LABEL_LENGTH:
            cause = f"a label of more than {MAX_LABEL_LENGTH} characters is left out"
        elif owners.setdefault(label, draft) is not draft:
            cause = f"the label '{label}' is also at {owners[label].location}, which keeps it"
        else:
            return True
        blueprint.warn(draft.location, cause)
        return False

    for draft in reversed(blueprint.drafts):
        if not (draft.label and claim(draft.label, draft)):
            draft.label = None
    for draft in reversed(blueprint.drafts):
        draft.aliases = [alias for alias in draft.aliases if claim(alias, draft)]
    return owners


def _name_unlabelled(blueprint: Blueprint, owners: dict[str, Draft]) -> None:
    """The id comes from the text alone, so that edits elsewhere leave it as it is."""
    copies: dict[str, int] = {}
    for draft in blueprint.drafts:
        if draft.label is None:
            digest = sha256("".join(tokens(f"{draft.title or ''} {draft.text}")).encode())
            stem = label = f"{draft.kind[:50]}:{digest.hexdigest()[:8]}"
            while label in owners:
                copies[stem] = copies.get(stem, 1) + 1
                label = f"{stem}-{copies[stem]}"
            draft.label, owners[label] = label, draft


def _resolve_edges(blueprint: Blueprint, owners: dict[str, Draft]) -> None:
    targets = {label: d for d in blueprint.drafts for label in d.proof_labels} | owners
    misses = 0
    for draft in blueprint.drafts:
        draft.inferred = {str(targets[x].label) for x in draft.inferred if x in targets}
        for marks in (draft.marks, draft.proof):
            edges: dict[str, Location] = {}
            for label, location in marks.uses.items():
                target = targets.get(label)
                if target is draft:
                    blueprint.warn(location, f"'{draft.label}' uses itself: the edge is left out")
                elif target:
                    edges.setdefault(str(target.label), location)
                elif label in blueprint.other_labels:
                    blueprint.warn(location, f"'{label}' is not a statement: the edge is left out")
                else:
                    misses += 1
                    near = did_you_mean(label, owners) if misses <= MAX_SUGGESTIONS else ""
                    blueprint.warn(location, f"no label '{label}': the edge is left out", near)
            marks.uses = edges


def _break_cycles(blueprint: Blueprint, owners: dict[str, Draft]) -> None:
    """Searching from the end tends to cut the edge that points forwards, which is the suspect."""
    edges: dict[str, Iterable[str]] = {str(d.label): d.edges for d in reversed(blueprint.drafts)}
    with suppress(CycleError):
        TopologicalSorter(edges).prepare()
        return
    import networkx  # slow to load, and few blueprints have a cycle

    path: dict[str, None] = {}
    for user, used, kind in networkx.dfs_labeled_edges(networkx.DiGraph(edges)):
        if kind == "forward":
            path[used] = None
        elif kind == "reverse":
            del path[used]
        elif used in path:
            shown = list(islice(dropwhile(used.__ne__, path), _MAX_CYCLE_SHOWN))
            _cut(
                blueprint,
                owners[user],
                [user, *shown, *([] if shown[-1] == user else ["...", user])],
            )


def _cut(blueprint: Blueprint, draft: Draft, cycle: list[str]) -> None:
    for marks in (draft.marks, draft.proof):
        if location := marks.uses.pop(cycle[1], None):
            cause = f"dependency cycle: {' -> '.join(cycle)}: its first edge is left out"
            blueprint.warn(location, cause)
