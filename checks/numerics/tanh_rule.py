"""Quadrature nodes for the tanh kernel. Each rule is finer for more modes."""

from functools import cache
from math import log

import numpy as np

from checks.models.features import tanh_features
from checks.models.operators import Network
from checks.numerics.legendre import Floats, panels
from harness import Array, Space, concatenate, gauss_legendre, ones, stack

# Up to this L, even panels resolve every feature. In a larger box they follow each transition.
GENTLE = 8
# This far from its centre, tanh is within 1e-10 of the sign.
_TRANSITION = 12


@cache
def hidden_nodes(L: int, modes: int) -> tuple[Floats, Floats, Floats]:
    """w, b and area on the half of B_L where w > 0. The rest only flips the feature's sign.

    Beyond GENTLE they serve only for averages over x, which are smooth in b/w.
    """
    cuts = np.linspace(-1, 1, min(2 * L.bit_length() - 1, 9)) * log(L)
    log_w, widths = panels(cuts, modes // (4 if L <= GENTLE else 2))
    rules = [_bias_nodes(w, L, modes) for w in np.exp(log_w)]
    b, heights = map(np.concatenate, zip(*rules, strict=True))
    w, widths = np.repeat([np.exp(log_w), widths], [len(each) for each, _ in rules], axis=1)
    return w, b, w * widths * heights


def _bias_nodes(w: float, L: int, modes: int) -> tuple[Floats, Floats]:
    if L <= GENTLE:
        return panels(np.linspace(-L, L, L + 1), modes // 4)
    inner, heights = panels([-w, w], modes + 1)
    outer, outer_heights = panels([w, min(w + _TRANSITION, L), L], modes // 2)
    return np.r_[-outer, inner, outer], np.r_[outer_heights, heights, outer_heights]


def input_nodes(L: int, modes: int) -> tuple[Floats, Floats]:
    """Points and their masses under P_X: one row for all hidden nodes, or one for each."""
    if L <= GENTLE:
        x, lengths = panels([-1, 1], 2 * modes)
        return x[None], lengths[None] / 2
    (w, b, _), (x, lengths) = hidden_nodes(L, modes), panels([0, 1], modes // 2 + 1)
    offsets = np.array([-np.inf, -_TRANSITION, 0, _TRANSITION, np.inf])
    cuts = np.clip((b[:, None] + offsets) / w[:, None], -1, 1)[..., None]
    spans = np.diff(cuts, axis=1)
    return (cuts[:, :-1] + spans * x).reshape(len(w), -1), (spans * lengths / 2).reshape(len(w), -1)


@cache
def triangle_nodes(modes: int) -> tuple[Floats, Floats, Floats]:
    """x, y and mass under P_X twice, where y < x. Exact for a kernel that is linear there."""
    x, lengths = panels([-1, 1], modes + 2)
    y = -1 + np.outer(x + 1, x + 1) / 2
    return np.repeat(x, len(x)), y.ravel(), np.outer(lengths * (x + 1), lengths).ravel() / 8


def lumped_network(alpha: Array, L: int) -> tuple[Network, Array]:
    """The tanh network at a large L on four Gauss inputs, small enough to minimize over; and those.

    Nearly every feature is then a sign pattern, whose mass is linear in w. So the mean slope stands
    for all slopes, and one bias for all that lie between the same two transitions.
    """
    x, lengths = gauss_legendre(4, -1, 1)
    w = (L ** (1 + alpha) - L ** -(1 + alpha)) / (1 + alpha) / ((L**alpha - L**-alpha) / alpha)
    cuts = concatenate([-L, w * x, L])
    b, mass = (cuts[1:] + cuts[:-1]) / 2, (cuts[1:] - cuts[:-1]) / (2 * L)
    features = tanh_features(stack([w * ones(len(b)), b], 1), x[:, None])
    return Network(features, Space(lengths / 2), Space(mass)), x
