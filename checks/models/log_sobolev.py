"""The two sides of the log-Sobolev inequality and of its KL form.

A law is given by its expectation. Functions take one argument for each coordinate, so (a, z) on
the parameter space, and a vector field returns its components.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from harness import Array, stack, xlogx

Function: TypeAlias = Callable[..., Array]
Field: TypeAlias = Callable[..., Sequence[Array]]
Law: TypeAlias = Callable[[Function], Array]


def squared_length(vector: Sequence[Array]) -> Array:
    return stack(part**2 for part in vector).sum(0)


def entropy(mu: Law, g: Function) -> Array:
    """Of the square of g."""
    return mu(lambda *at: xlogx(g(*at) ** 2)) - xlogx(mu(lambda *at: g(*at) ** 2))


def entropy_bound(mu: Law, gradient: Field, alpha: Array) -> Array:
    return 2 / alpha * mu(lambda *at: squared_length(gradient(*at)))


def fisher_information(rho: Law, score: Field) -> Array:
    """I(rho | mu), where the score is the gradient of log(d rho / d mu)."""
    return rho(lambda *at: squared_length(score(*at)))


def divergence_bound(rho: Law, score: Field, alpha: Array) -> Array:
    return fisher_information(rho, score) / (2 * alpha)
