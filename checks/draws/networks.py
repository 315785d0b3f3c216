"""Finite networks with uneven weights and unequal sizes, so that one operator is singular."""

from checks.models.operators import Network
from harness import Case, Space


def network(case: Case, largest: int = 4) -> Network:
    n, k = case.size("inputs", 1, largest), case.size("hidden points", 1, largest)
    features = case.matrix("features", k, n, -1, 1)
    return Network(features, Space(case.weights("P_X", n)), Space(case.weights("nu", k)))
