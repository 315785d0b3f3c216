"""Cutting ranges wherever the integrand may have a kink, a jump, a pole or a bump."""

from typing import NamedTuple

import numpy as np

from harness.floats.approx import EPS, ZERO, Grid, exact
from harness.floats.body import Body
from harness.floats.quadrature.features import Features
from harness.floats.roots import close_in, grid, sign_changes
from harness.language.tree import Expr

# A curve that changes sign this often in one scan may have done so unseen, and is scanned again.
_BUSY = 3
_MAX_SCANS = 3
# Each scan can multiply the pieces. Once curves have added this many to a row,
_CROWDED = 8
# such rows share this many scans, and the rest is left to adaptive refinement.
_RATION = 256
# Cuts this close, relative to their size, are the same point rounded differently.
_SAME = 16 * EPS
# A bump within so many of its widths from an end is as good as at the end, where nodes crowd.
_BESIDE = 2


class Segments(NamedTuple):
    row: Grid
    low: Grid
    high: Grid

    def cut(self, which: Grid, points: Grid) -> tuple["Segments", Grid]:
        """Segment `which[i]` cut at `points[i]`, and the segment that each piece came from."""
        margin = _SAME * np.abs(points)
        inside = (points > self.low[which] + margin) & (points < self.high[which] - margin)
        source = np.arange(len(self.row))
        if not inside.any():
            return self, source
        source = np.concatenate([source, which[inside]])
        low = np.concatenate([self.low, points[inside]])
        order = np.lexsort((low, source))
        source, low = source[order], low[order]
        distinct = np.append(True, (np.diff(source) > 0) | (np.diff(low) > _SAME * np.abs(low[1:])))
        source, low = source[distinct], low[distinct]
        last = np.append(np.diff(source) > 0, True)
        high = np.where(last, self.high[source], np.roll(low, -1))
        return Segments(self.row[source], low, high), source


def smooth_pieces(body: Body, features: Features, ranges: Segments) -> Segments:
    """No piece is infinite at both ends."""
    count = len(ranges.row)
    at_zero = body.at(ZERO, ranges.row)
    cuts = [np.where(np.isinf(ranges.low) & np.isinf(ranges.high), 0.0, np.nan)]
    for line, slope in features.lines:
        zero = -at_zero.value(line).value / at_zero.value(slope).value
        cuts.append(np.broadcast_to(zero.real + 0.0, count))
    pieces, _ = ranges.cut(np.tile(np.arange(count), len(cuts)), np.concatenate(cuts))
    for line, slope in features.bends:
        rate = at_zero.value(slope)
        zero = np.broadcast_to((-at_zero.value(line).value / rate.value).real + 0.0, count)
        zero, reach = zero[pieces.row], np.broadcast_to(_BESIDE / rate.size, count)[pieces.row]
        apart = np.flatnonzero((zero - pieces.low > reach) & (pieces.high - zero > reach))
        pieces, _ = pieces.cut(apart, zero[apart])
    for curve in features.curves:
        pending = np.arange(len(pieces.row))
        for _ in range(_MAX_SCANS):
            crowded = np.bincount(pieces.row)[pieces.row[pending]] > len(cuts) + _CROWDED
            pending = np.concatenate([pending[~crowded], pending[crowded][:_RATION]])
            which, points = _zeros(body, curve, pieces, pending)
            busy = np.bincount(which, minlength=len(pieces.row)) >= _BUSY
            pieces, source = pieces.cut(which, points)
            if not len(pending := np.flatnonzero(busy[source])):
                break
    return pieces


def _zeros(body: Body, curve: Expr, pieces: Segments, pending: Grid) -> tuple[Grid, Grid]:
    """The zeros in the pending pieces, and the piece that each lies in."""
    ends = pieces.low[pending], pieces.high[pending]
    if len(pending) > 1 and len(curve.free) == 1 and all((end == end[0]).all() for end in ends):
        _, points = _zeros(body, curve, pieces, pending[:1])
        return np.repeat(pending, len(points)), np.tile(points, len(pending))
    brackets = []
    for run in body.chunks(len(pending), 40):
        which = pending[run]
        points = grid(pieces.low[which], pieces.high[which])
        values = body.at(exact(points), pieces.row[which]).value(curve).spread_to(points.shape)
        before, after, column = sign_changes(values)
        sides = [part[i, column] for part in (points, values.value.real) for i in (before, after)]
        brackets.append((which[column], *sides))
    which, *bracket = map(np.concatenate, zip(*brackets, strict=True))
    if not len(which):
        return which, bracket[0]

    def height(points: Grid, active: Grid) -> Grid:
        return body.at(exact(points), pieces.row[which[active]]).value(curve).value.real

    return which, close_in(height, *bracket)
