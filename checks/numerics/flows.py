"""Following a flow, and differentiating along a direction."""

from collections.abc import Callable
from fractions import Fraction

from harness import Array, Operand, Relation, tends_to


def runge_kutta(
    velocity: Callable[[Array], Array], state: Array, duration: Operand, steps: int
) -> Array:
    """The error is of order steps**-4."""
    for _ in range(steps):
        k1 = velocity(state) * duration / steps
        k2 = velocity(state + k1 / 2) * duration / steps
        k3 = velocity(state + k2 / 2) * duration / steps
        k4 = velocity(state + k3) * duration / steps
        state = state + (k1 + 2 * (k2 + k3) + k4) / 6
    return state


def has_derivative(curve: Callable[[Fraction], Array], derivative: Array) -> Relation:
    """At 0, for a smooth curve."""
    return tends_to(lambda t: (curve(t) - curve(-t)) / (2 * t), derivative, rate=2)
