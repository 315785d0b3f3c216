"""Finding the kinks and jumps of an integrand that can only be called.

While it runs, `abs`, `where` and their kin hand in the values whose signs choose their branches.
A place is given as its share of the way along a panel.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from harness.api.arrays import Array
from harness.api.enclosures import choose, floats
from harness.api.system import current
from harness.floats.approx import Grid

# Kinks closer than this to an edge are not sought, and the error allows for them.
_BLIND = 2.0**-40
_SCAN = np.linspace(0, 1, 33)[:, None]
# Each narrows a bracket 16 times, to well within the blind spot.
_NARROWINGS = 10
# A cut may uncover further kinks beside it. Those beyond these limits only widen the error.
_ROUNDS, _MOST_CUTS = 5, 32


@contextmanager
def watching(switches: list[Grid] | None) -> Iterator[None]:
    """With None, an inner integral hides its kinks from an outer one."""
    system = current()
    outer, system.switches = system.switches, switches
    try:
        yield
    finally:
        system.switches = outer


def watched(function: Callable[[Array], Array], nodes: Array) -> tuple[Array, list[Grid]]:
    """The function's values, and the switches that vary along the nodes."""
    with watching(found := list[Grid]()):
        values = function(nodes)
    count = nodes.shape[-1]
    axes = ((switch, np.flatnonzero(np.array(switch.shape[:-1]) == count)) for switch in found)
    return values, [np.moveaxis(switch, axis[-1], -2) for switch, axis in axes if len(axis)]


@dataclass(frozen=True)
class Panels:
    """The last axis of `start` and `width` runs over the panels."""

    function: Callable[[Array], Array]
    start: Array
    width: Array

    def at(self, shares: Grid) -> Array:
        return self.start[..., None] + self.width[..., None] * Array(
            current().rationals(shares), "shares"
        )

    def edges(self) -> Grid:
        """For each panel 0, its kinks and 1, in order. All get equally many, some of them idle."""
        edges = np.broadcast_to([[0.0], [1.0]], (*self.start.shape, 2, 1))
        for _ in range(_ROUNDS):
            low, high = edges[..., :-1, :], edges[..., 1:, :]
            margin = np.minimum(_BLIND, (high - low) / 2)
            found = self._scan(low + margin, high - margin)
            low, high, marks = (x.reshape(*x.shape[:-3], -1, x.shape[-1]) for x in found)
            count = min(int((marks > 0).sum(-2).max(initial=0)), _MOST_CUTS + 2 - edges.shape[-2])
            if count == 0:
                break
            best = np.argsort(-marks, -2, kind="stable")[..., :count, :]
            low, high = (np.take_along_axis(x, best, -2) for x in (low, high))
            for _ in range(_NARROWINGS):
                *ends, marks = self._scan(low, high)
                best = marks.argmax(-2, keepdims=True)
                low, high = (np.take_along_axis(x, best, -2)[..., 0, :] for x in ends)
            edges = np.broadcast_to(edges, (*edges.shape[:-1], low.shape[-1]))
            edges = np.sort(np.concatenate([edges, (low + high) / 2], -2), -2)
        return edges

    def unseen(self, edges: Grid, integral: Array) -> Array:
        """About the most that the blind spots can add to the integral."""
        near = np.clip(edges[..., None, :] + np.array([[-_BLIND], [0], [_BLIND]]), 0, 1)
        nodes = self._flat(near)
        heights = current().floats((self.function(nodes) + 0 * nodes).data)
        heights = heights.reshape(*heights.shape[:-2], -1, 3, heights.shape[-1])
        jumps = np.nan_to_num(np.abs(np.diff(heights, axis=-2)), posinf=0).sum((-3, -2))
        length = abs(self.width).sum(-1)
        at_edges = length * Array(current().rationals(jumps), "jumps")
        # Between two kinks in one blind spot may lie a pulse that no node has seen.
        pulse: Array = choose(floats(integral) == 0, length, abs(integral)) * (edges.shape[-2] > 2)
        return (at_edges + pulse) * Fraction(_BLIND)

    def _flat(self, shares: Grid) -> Array:
        panels = self.start.shape
        return self.at(shares.reshape(*panels, -1, shares.shape[-1])).reshape(*panels[:-1], -1)

    def _scan(self, low: Grid, high: Grid) -> Sequence[Grid]:
        """The neighbours of points across each bracket, and the marks of those points."""
        points = low[..., None, :] + (high - low)[..., None, :] * _SCAN
        nodes = self._flat(points)
        marks = np.zeros((*nodes.shape, 1), int)
        for switch in watched(self.function, nodes)[1]:
            found = _marks(switch.reshape(*switch.shape[:-2], -1, len(_SCAN), switch.shape[-1]))
            found = found.reshape(switch.shape)
            # All the entries of an integrand share the cuts of their limits.
            found = found.max(tuple(range(max(0, found.ndim - marks.ndim))))
            for axis in range(-found.ndim, -2):
                if found.shape[axis] != marks.shape[axis]:
                    found = found.max(axis, keepdims=True)
            marks = np.maximum(marks, found)
        index = np.arange(len(_SCAN))
        before, after = (points.take(index + step, -2, mode="clip") for step in (-1, 1))
        return np.broadcast_arrays(before, after, marks.reshape(*points.shape[:-1], -1))


def _marks(values: Grid) -> Grid:
    """2 before a change of sign, and 1 at a dip towards one."""
    signs, marks = np.sign(values), np.zeros(values.shape, int)
    before, middle, after = (
        values[..., k : k + len(_SCAN) - 2, :] * signs[..., 1:-1, :] for k in range(3)
    )
    bend = before - 2 * middle + after
    # The parabola through three points has its lowest point between them, and may reach zero.
    marks[..., 1:-1, :] = (
        (np.abs(after - before) < 2 * bend) & (middle < bend) & (np.minimum(before, after) > 0)
    )
    marks[..., :-1, :][signs[..., 1:, :] != signs[..., :-1, :]] = 2
    return marks
