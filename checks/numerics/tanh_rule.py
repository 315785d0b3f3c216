"""Quadrature nodes for the tanh kernel. Each rule is finer for more modes."""

from functools import cache

import numpy as np

from checks.numerics.legendre import Floats, panels


@cache
def hidden_nodes(L: int, modes: int) -> tuple[Floats, Floats, Floats]:
    """w, b and area on the half of B_L where w > 0. The rest only flips the feature's sign."""
    w, widths = panels(np.geomspace(1 / L, L, 2 * L.bit_length() - 1), modes // 4)
    b, heights = panels(np.linspace(-L, L, L + 1), modes // 4)
    return np.repeat(w, len(b)), np.tile(b, len(w)), np.outer(widths, heights).ravel()


@cache
def input_nodes(modes: int) -> tuple[Floats, Floats]:
    """Points and their masses under P_X."""
    x, lengths = panels([-1, 1], 2 * modes)
    return x, lengths / 2


@cache
def triangle_nodes(modes: int) -> tuple[Floats, Floats, Floats]:
    """x, y and mass under P_X twice, where y < x. Exact for a kernel that is linear there."""
    x, lengths = panels([-1, 1], modes + 2)
    y = -1 + np.outer(x + 1, x + 1) / 2
    return np.repeat(x, len(x)), y.ravel(), np.outer(lengths * (x + 1), lengths).ravel() / 8
