"""Null spaces by elimination, as a route that is independent of eigenvalues."""

from harness import Array, Space, concatenate, eye, solve


def null_basis(operator: Array, rank: int) -> Array:
    """As columns. The leading block of that rank must be invertible, and not the whole matrix."""
    bound = solve(operator[:rank, :rank], operator[:rank, rank:])
    return concatenate([-bound, eye(operator.shape[1] - rank)])


def null_component(operator: Array, rank: int, space: Space, u: Array) -> Array:
    """The orthogonal projection of u onto the null space."""
    basis = null_basis(operator, rank)
    products = basis.T * space.weights
    return basis @ solve(products @ basis, products @ u)
