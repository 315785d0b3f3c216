"""Pieces of ranges, and how a piece that proves too hard is divided."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from harness.floats.approx import EPS, Approx, Grid
from harness.floats.quadrature.breaks import Segments

# A range whose ends differ by this factor is integrated in the logarithm from the start.
_MANY_SCALES = 8
# How much of a failed panel stays at its anchor, by depth. After these comes an open panel.
_ZOOM = np.array([1 / 2, 1 / 4, 1 / 32])
# A run has a fixed cost, which sharing repays if it has this fraction of the full length.
_WORTH_A_RUN = 3


class Panels(NamedTuple):
    """Each is the points anchor + direction*d, for distances d from `near` to `far`.

    With `near` zero it is integrated in d, and the integrand may have a power of d as a factor.
    Otherwise it is integrated in log(d), where features of every scale are equally wide.
    """

    row: Grid
    anchor: Grid
    direction: Grid
    near: Grid
    far: Grid
    depth: Grid

    def only(self, which: Grid | slice) -> "Panels":
        return Panels(*(part[which] for part in self))

    def in_runs(self, length: int) -> Iterator["Panels"]:
        """Runs of at most this length. Long stretches of equal panels get runs of their own."""
        count, length = len(self.row), max(length, 1)
        edges = np.concatenate([[0], 1 + np.flatnonzero(self._changes()), [count]])
        long = np.flatnonzero(np.diff(edges) >= length // _WORTH_A_RUN + 1)
        for start, stop in pairwise(sorted({0, *edges[long], *edges[long + 1], count})):
            parts = -((start - stop) // length)
            for ends in pairwise(start + (stop - start) * i // parts for i in range(parts + 1)):
                yield self.only(slice(*ends))

    def places(self) -> "Panels":
        """One for all, if all lie alike. What depends on the variable alone is then shared."""
        return self if self._changes().any() else self.only(slice(1))

    def _changes(self) -> Grid:
        parts = self.anchor, self.direction, self.near, self.far
        changes: Grid = np.logical_or.reduce([part[1:] != part[:-1] for part in parts])
        return changes

    def points(self, distance: Grid) -> Approx:
        error = 2 * EPS * distance + EPS * np.abs(self.anchor)
        return Approx(self.anchor + self.direction * distance, error)


def together(*groups: Panels) -> Panels:
    return Panels(*map(np.concatenate, zip(*groups, strict=True)))


def first_panels(pieces: Segments) -> tuple[Panels, Panels]:
    """Closed panels, and open ones that run from `near` to infinity."""
    row, low, high = pieces
    upwards = np.abs(low) <= np.abs(high)
    start, end = np.where(upwards, low, high), np.where(upwards, high, low)
    direction = np.where(upwards, 1.0, -1.0)
    infinite = np.isinf(end)
    length = np.where(infinite, np.maximum(1, np.abs(start) / 1024), high - low)
    whole = Panels(row, start, direction, 0 * length, length, infinite.astype(np.int64))
    outer = whole._replace(near=length, far=np.abs(end)).only(infinite)
    scales = (start * direction > 0) & (np.abs(end) > _MANY_SCALES * np.abs(start)) & ~infinite
    logarithmic = whole._replace(
        anchor=0 * start, near=np.abs(start), far=np.abs(end), depth=-1 + whole.depth
    )
    return together(whole.only(~scales), logarithmic.only(scales)), outer


def divided(panels: Panels, layer: Grid) -> tuple[Panels, Panels]:
    """Closed panels, and open ones that run from `far` down to the anchor.

    `layer` is the distance from the anchor within which the integrand is thought to change.
    """
    linear = panels.near == 0
    zooming = linear & (panels.depth > 0) & (panels.depth < len(_ZOOM))
    closed = [
        *_halves(panels.only(linear & (panels.depth == 0))),
        *_log_parts(panels.only(~linear)),
    ]
    if zooming.any():
        wide = panels.only(zooming)
        cut = np.fmin(wide.far * _ZOOM[wide.depth], layer[zooming])
        closed += [wide._replace(far=cut, depth=wide.depth + 1), wide._replace(near=cut)]
    return together(*closed), panels.only(linear & (panels.depth >= len(_ZOOM)))


def _halves(panels: Panels) -> tuple[Panels, Panels]:
    """Each anchored at its own end of the range."""
    near_half = panels._replace(far=panels.far / 2, depth=panels.depth + 1)
    end = panels.anchor + panels.direction * panels.far
    return near_half, near_half._replace(anchor=end, direction=-panels.direction)


def _log_parts(panels: Panels) -> tuple[Panels, ...]:
    # A whole range, marked by a negative depth, first gives each end a panel anchored there.
    whole, part = panels.only(panels.depth < 0), panels.only(panels.depth >= 0)
    middle = np.sqrt(part.near) * np.sqrt(part.far)
    zero, one = np.zeros_like(whole.near), np.ones_like(whole.depth)
    start, end = whole.direction * whole.near, whole.direction * whole.far
    return (
        part._replace(far=middle),
        part._replace(near=middle),
        Panels(whole.row, start, whole.direction, zero, whole.near, one),
        Panels(whole.row, end, -whole.direction, zero, whole.far / 2, one),
        whole._replace(near=2 * whole.near, far=whole.far / 2, depth=one),
    )
