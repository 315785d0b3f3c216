"""Reachability in the dependency graph."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import TYPE_CHECKING

from harness.catalogue.model import Catalogue

if TYPE_CHECKING:
    import networkx


def ancestors(catalogue: Catalogue, ids: Iterable[str], depth: int | None = None) -> list[str]:
    """What the statements use, transitively, nearest first."""
    return _reach(catalogue.graph, ids, depth)


def descendants(catalogue: Catalogue, ids: Iterable[str], depth: int | None = None) -> list[str]:
    """What rests on the statements, transitively, nearest first."""
    return _reach(catalogue.graph.reverse(copy=False), ids, depth)


def descendant_counts(catalogue: Catalogue) -> dict[str, int]:
    """How many statements rest on each. Bit sets keep a deep chain cheap."""
    below: dict[str, int] = {}
    for index, id_ in enumerate(reversed(list(catalogue.statements))):
        below[id_] = 1 << index
        for child in catalogue.children[id_]:
            below[id_] |= below[child]
    return {id_: bits.bit_count() - 1 for id_, bits in below.items()}


def _reach(graph: "networkx.DiGraph[str]", ids: Iterable[str], depth: int | None) -> list[str]:
    from networkx import bfs_layers

    nearest = list(dict.fromkeys(other for id_ in ids for other in graph[id_]))
    return list(chain.from_iterable(islice(bfs_layers(graph, nearest), depth)))
