"""The tanh feature as a table: entry (j, i) belongs to hidden point z[j] and input x[i].

An input is a row of m numbers. A hidden point is a row (w, b) of m + 1.
"""

from harness import Array, concatenate, ones, tanh


def augmented(x: Array) -> Array:
    """The rows (x, -1), whose product with (w, b) is w.x - b."""
    return concatenate([x, -ones(len(x), 1)], 1)


def tanh_features(z: Array, x: Array) -> Array:
    return tanh(z @ augmented(x).T)


def tanh_gradients(z: Array, x: Array) -> Array:
    """The last axis holds the gradient in z."""
    return (1 - tanh_features(z, x) ** 2)[:, :, None] * augmented(x)


def tanh_hessians(z: Array, x: Array) -> Array:
    """The last two axes hold the Hessian in z."""
    rows = -2 * tanh_features(z, x)[:, :, None] * tanh_gradients(z, x)
    return rows[:, :, :, None] * augmented(x)[:, None, :]
