"""The tanh network under nu_0^(L) on a few Gauss nodes, small enough to minimize over."""

import numpy as np

from checks.models.features import tanh_features
from checks.models.operators import Network
from harness import Array, Space, array, exp, gauss_legendre, log, stack

INPUTS, SLOPES, BIASES = 4, 4, 8


def small_network(alpha: Array, L: int) -> tuple[Network, Array]:
    """With its inputs. Slopes are positive, since the other half only flips the feature's sign."""
    x, lengths = gauss_legendre(INPUTS, -1, 1)
    log_w, widths = gauss_legendre(SLOPES, -log(array(L)), log(array(L)))
    b, heights = gauss_legendre(BIASES, -L, L)
    i, j = np.indices((SLOPES, BIASES)).reshape(2, -1)
    mass = exp(alpha * log_w[i]) * widths[i] * heights[j]
    features = tanh_features(stack([exp(log_w[i]), b[j]], 1), x[:, None])
    return Network(features, Space(lengths / 2), Space(mass / mass.sum())), x
