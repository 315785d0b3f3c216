"""Linear algebra with enclosed results."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from harness.api.arrays import Array, Axes, Operand, array, concatenate, elementwise
from harness.api.enclosures import (
    choose,
    floats,
    lower,
    middle,
    on_nonnegative,
    requiring,
    spoil,
    upper,
    widen,
)
from harness.api.loading import BodyError
from harness.api.maths import diag, exp, eye, log, sqrt, zeros
from harness.api.system import DrawnKey, current


def _size(matrix: Array) -> int:
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or not len(matrix):
        raise BodyError(f"expected a square matrix, not shape {matrix.shape}")
    return len(matrix)


def solve(matrix: Array, right: Array) -> Array:
    """The x with matrix @ x == right, for a vector or a matrix on the right."""
    if right.ndim not in (1, 2) or len(right) != _size(matrix):
        raise BodyError(f"cannot solve shape {matrix.shape} against shape {right.shape}")
    if right.ndim == 1:
        return solve(matrix, right[:, None])[:, 0]
    return Array(current().solve(matrix.data, right.data), "solve", matrix.key, right.key)


def inv(matrix: Array) -> Array:
    return solve(matrix, eye(_size(matrix)))


def det(matrix: Array) -> Array:
    _size(matrix)
    return Array(current().det(matrix.data), "det", matrix.key)


def logdet(matrix: Array) -> Array:
    """For a symmetric positive definite matrix. Otherwise write log(det(matrix))."""
    return log(eigvalsh(matrix)).sum()


def eigvalsh(matrix: Array) -> Array:
    """The eigenvalues of a symmetric matrix, ascending. Undefined if it is not symmetric."""
    _size(matrix)
    return requiring((matrix == matrix.T).all(), _eigenvalues((matrix + matrix.T) / 2))


def _eigenvalues(symmetric: Array) -> Array:
    return Array(current().eigenvalues(symmetric.data), "eigenvalues", symmetric.key)


def _root(square: Array) -> Array:
    return on_nonnegative(lambda x: elementwise("sqrt", x), square)


def norm(x: Array, axis: Axes = None) -> Array:
    """The Euclidean norm; for a matrix, the Frobenius norm."""
    return _root((x * x).sum(axis))


def _gram(matrix: Array) -> Array:
    if matrix.ndim != 2:
        raise BodyError(f"expected a matrix, not shape {matrix.shape}")
    return matrix.T @ matrix if matrix.shape[1] <= matrix.shape[0] else matrix @ matrix.T


def singular_values(matrix: Array) -> Array:
    """Descending. Small ones lose half their digits."""
    return _root(_eigenvalues(_gram(matrix))[::-1])


def opnorm(matrix: Array, source: "Space | None" = None, target: "Space | None" = None) -> Array:
    """The largest singular value, between weighted spaces if they are given."""
    if source is not None:
        target = target or source
        matrix = sqrt(target.weights)[:, None] * matrix / sqrt(source.weights)
    elif target is not None:
        matrix = sqrt(target.weights)[:, None] * matrix
    return _root(_eigenvalues(_gram(matrix))[-1])


def matrix_function(function: Callable[[Array], Array], matrix: Array) -> Array:
    """A function of a symmetric matrix. `function` acts on each entry of the eigenvalues."""
    n = _size(matrix)
    symmetric = (matrix == matrix.T).all()
    matrix = (matrix + matrix.T) / 2
    basis = Array(current().eigenvectors(matrix.data), "eigenvectors", matrix.key)
    # This enclosure holds the orthogonal polar factor U, and U'AU = diag(centres) + E.
    basis = widen(basis, abs(basis.T @ basis - eye(n)).sum(0).max())
    turned = basis.T @ matrix @ basis
    centres = middle(diag(turned))
    residual = upper(abs(turned - diag(centres)).sum(0).max())  # at least the norm of E
    values = function(widen(centres, residual))
    # In the eigenbases of the two matrices, entry (i, j) of f(D + E) - f(D) is a difference of
    # values times the overlap of two eigenvectors, which is at most |E| over their separation.
    separation = lower(abs(centres[:, None] - centres) - residual)
    apart = (separation > residual).true
    overlap = choose(apart, residual / separation, array(1))
    error = (abs(values[:, None] - values) * overlap).sum()
    result = widen((basis * values) @ basis.T, error)
    return requiring(symmetric, result)


def expm(matrix: Array) -> Array:
    """The exponential of a symmetric matrix."""
    return matrix_function(exp, matrix)


def matrix_power(matrix: Array, exponent: Operand, *, rank: int | None = None) -> Array:
    """A real power of a positive semidefinite matrix, or an integer power of any square one.

    With `rank`, the eigenvalues below the largest `rank` are sent to 0, whatever the exponent:
    -1 gives the pseudo-inverse and 0 the projection on the range.
    """
    n = _size(matrix)
    if rank is None and (whole := _fixed_integer(array(exponent))) is not None:
        factor, result = matrix if whole >= 0 else inv(matrix), eye(n)
        for bit in f"{abs(whole):b}":
            result = result @ result @ factor if bit == "1" else result @ result
        return result

    def power(values: Array) -> Array:
        powers = on_nonnegative(lambda x: x**exponent, values)
        powers = requiring(values >= 0, powers)
        if rank is None or rank >= n:
            return powers
        kept = concatenate([zeros(n - rank), powers[n - rank :]])
        if rank == 0:
            return kept
        # The cut is a function of the eigenvalue only if it falls in a gap.
        return spoil(kept, ~(values[n - rank] > values[n - rank - 1]).true)

    return matrix_function(power, matrix)


def _fixed_integer(x: Array) -> int | None:
    guess = floats(x).flat[0]
    is_fixed = not x.shape and not isinstance(x.key, DrawnKey) and np.isfinite(guess)
    return int(guess) if is_fixed and (x == int(guess)).true.all() else None


@dataclass(frozen=True, eq=False)
class Space:
    """Functions on a finite set, with <f, g> = sum(weights * f * g) over the last axis."""

    weights: Array

    def integral(self, f: Array) -> Array:
        return (f * self.weights).sum(-1)

    def inner(self, f: Array, g: Array) -> Array:
        return self.integral(f * g)

    def norm(self, f: Array) -> Array:
        return sqrt(self.inner(f, f))


def adjoint(matrix: Array, source: Space, target: Space | None = None) -> Array:
    """The adjoint of a map from `source` to `target`, which by default is `source`."""
    return matrix.T * (target or source).weights / source.weights[:, None]
