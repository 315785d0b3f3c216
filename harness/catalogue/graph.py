"""Reachability in the dependency graph."""

from collections.abc import Iterable

from harness.catalogue.model import Catalogue


def surroundings(catalogue: Catalogue, name: str, depth: int | None) -> list[str]:
    """A statement with its ancestors and descendants, in topological order."""
    import networkx  # slow to load, and few commands need it

    edges: dict[str, Iterable[str]] = {id_: s.parents for id_, s in catalogue.statements.items()}
    graph, focus = networkx.DiGraph(edges), catalogue.find(name).id
    up, down = (
        networkx.single_source_shortest_path_length(g, focus, depth)
        for g in (graph, graph.reverse())
    )
    return [id_ for id_ in catalogue.statements if id_ in up or id_ in down]


def descendant_counts(catalogue: Catalogue) -> dict[str, int]:
    """How many statements rest on each. Bit sets keep a deep chain cheap."""
    below: dict[str, int] = {}
    for index, id_ in enumerate(reversed(list(catalogue.statements))):
        below[id_] = 1 << index
        for child in catalogue.children[id_]:
            below[id_] |= below[child]
    return {id_: bits.bit_count() - 1 for id_, bits in below.items()}
