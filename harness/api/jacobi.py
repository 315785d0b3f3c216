"""Eigenvectors to the working precision. Nothing here is rigorous; callers bound the residual."""

from itertools import combinations

import numpy as np
from flint import arb, arb_mat, ctx

# Jacobi's method converges quadratically, so this many sweeps are never needed.
_MAX_SWEEPS = 30


def eigenvectors(matrix: arb_mat) -> arb_mat:
    """Columns in ascending order of eigenvalue. Unlike Arb's own, it copes with repeated ones."""
    n = matrix.nrows()
    scale = max(entry.abs_upper() for entry in matrix.entries())
    eye = arb_mat(np.eye(n).tolist())
    if scale == 0:
        return eye
    matrix = (matrix / scale).mid()
    basis = arb_mat(np.linalg.eigh(np.array(matrix.tolist(), float)).eigenvectors.tolist())
    for _ in range((ctx.prec // 45).bit_length()):  # each step doubles the orthogonal digits
        basis = (basis * (3 * eye - basis.transpose() * basis) / 2).mid()
    negligible = arb(2) ** (8 - ctx.prec)
    for _ in range(_MAX_SWEEPS):
        turned = (basis.transpose() * matrix * basis).mid()
        pairs = [pair for pair in combinations(range(n), 2) if abs(turned[pair]) > negligible]
        if not pairs:
            break
        for p, q in pairs:
            if abs(turned[p, q]) > negligible:
                rotation = _rotation(turned, p, q, eye)
                basis = (basis * rotation).mid()
                turned = (rotation.transpose() * turned * rotation).mid()
    order = sorted(range(n), key=lambda i: turned[i, i])
    return arb_mat([[basis[row, column] for column in order] for row in range(n)])


def _rotation(matrix: arb_mat, p: int, q: int, eye: arb_mat) -> arb_mat:
    ratio = ((matrix[q, q] - matrix[p, p]) / (2 * matrix[p, q])).mid()
    tangent = (-1 if ratio < 0 else 1) / (abs(ratio) + (ratio * ratio + 1).sqrt())
    cosine = (1 + tangent * tangent).rsqrt()
    rotation = arb_mat(eye)
    rotation[p, p] = rotation[q, q] = cosine
    rotation[p, q], rotation[q, p] = tangent * cosine, -tangent * cosine
    return rotation.mid()
