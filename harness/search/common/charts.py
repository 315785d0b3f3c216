"""Unconstrained coordinates for the optimiser: any real vector stands for a case in the domain.

The even chart suits features of ordinary size. The logarithmic one suits those that live at a
particular scale, or along a power law.
"""

import numpy as np

from harness.floats.approx import Grid
from harness.search.common.optimiser import Floats

# Below this size the logarithmic chart turns linear, so that it can pass through zero.
_CORE = 1e-40
# Keeps a start that lies on an end at a finite place.
_NUDGE = 1e-12


def from_chart(
    place: Floats, low: Floats, high: Floats, logarithmic: Grid, core: float = _CORE
) -> Floats:
    width = high - low
    if np.isfinite(width).all():
        even = low + width * np.sin(place) ** 2
        scaled = low + width / (1 + np.exp(-place))
    elif np.isfinite(low).all() or np.isfinite(high).all():
        end, sign = (low, 1) if np.isfinite(low).all() else (high, -1)
        even, scaled = end + sign * place**2, end + sign * np.exp(place)
    else:
        even = scaled = place
    scaled = np.where((low < 0) & (high > 0), core * np.sinh(place), scaled)
    return np.asarray(np.clip(np.where(logarithmic, scaled, even), low, high))


def to_chart(
    value: Floats, low: Floats, high: Floats, logarithmic: Grid, core: float = _CORE
) -> tuple[Floats, Floats]:
    """The place of each value, and a first step that suits it."""
    width = high - low
    if np.isfinite(width).all():
        share = np.clip((value - low) / width, _NUDGE, 1)
        even, scaled = np.arcsin(np.sqrt(share)), np.log(share / (1 + _NUDGE - share))
        step = np.full_like(value, 0.1)
    else:
        distance = np.minimum(value - low, high - value)
        scaled = np.log(np.where(distance > 0, distance, _NUDGE))
        even = np.sqrt(distance) if np.isfinite(distance).all() else value
        step = np.full_like(value, np.nan)
    scaled = np.where((low < 0) & (high > 0), np.arcsinh(value / core), scaled)
    return np.where(logarithmic, scaled, even), np.where(logarithmic, 1.0, step)


def fill_steps(places: Floats, steps: Floats) -> Floats:
    """An unbounded coordinate steps in proportion to its own size and to that of the others."""
    sizes = np.where(np.isnan(steps), np.abs(places), 0)
    usual = sizes.sum(axis=1, keepdims=True) / np.isnan(steps).sum(axis=1, keepdims=True)
    return np.where(np.isnan(steps), np.where(usual > 0, (sizes + usual) / 8, 0.5), steps)
