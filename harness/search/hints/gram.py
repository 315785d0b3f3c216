"""Guessing the Gram matrix of a sum of squares, by the Douglas-Rachford iteration."""

from fractions import Fraction

import numpy as np

_ROUNDS = 200


def gram_matrix(
    sums: list[tuple[list[tuple[int, int]], Fraction]], margin: float
) -> list[list[float]]:
    size = 1 + max(row for cells, _ in sums for row, _ in cells)
    group = np.zeros((size, size), dtype=np.intp)
    for index, (cells, _) in enumerate(sums):
        group[tuple(zip(*cells, strict=True))] = index
    targets = np.array([float(total) for _, total in sums])
    counts = np.bincount(group.ravel())
    state = found = np.zeros((size, size))
    for _ in range(_ROUNDS):
        found = state + ((targets - np.bincount(group.ravel(), state.ravel())) / counts)[group]
        values, vectors = np.linalg.eigh(2 * found - state)
        state = state + (vectors * np.maximum(values, margin)) @ vectors.T - found
    return list(found.tolist())
