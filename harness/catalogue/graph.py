"""Reachability in the dependency graph."""

from collections.abc import Callable, Iterable

from harness.catalogue.model import Catalogue


def ancestors(catalogue: Catalogue, ids: Iterable[str], depth: int | None = None) -> list[str]:
    """What the statements use, transitively, nearest first."""
    return _reach(lambda id_: catalogue.statements[id_].parents, ids, depth)


def descendants(catalogue: Catalogue, ids: Iterable[str], depth: int | None = None) -> list[str]:
    """What rests on the statements, transitively, nearest first."""
    return _reach(catalogue.children.__getitem__, ids, depth)


def descendant_counts(catalogue: Catalogue) -> dict[str, int]:
    """How many statements rest on each. Bit sets keep a deep chain cheap."""
    below: dict[str, int] = {}
    for index, id_ in enumerate(reversed(list(catalogue.statements))):
        below[id_] = 1 << index
        for child in catalogue.children[id_]:
            below[id_] |= below[child]
    return {id_: bits.bit_count() - 1 for id_, bits in below.items()}


def _reach(
    neighbours: Callable[[str], Iterable[str]], ids: Iterable[str], depth: int | None
) -> list[str]:
    found: dict[str, None] = {}
    frontier, distance = list(ids), 0
    while frontier and distance != depth:
        layer = dict.fromkeys(n for id_ in frontier for n in neighbours(id_) if n not in found)
        found |= layer
        frontier, distance = list(layer), distance + 1
    return list(found)
