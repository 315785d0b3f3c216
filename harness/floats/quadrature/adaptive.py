"""Refining the panels of each row until its integral is resolved."""

import numpy as np

from harness.floats.approx import (
    ZERO,
    Approx,
    Grid,
    doubted,
    exact,
    scattered,
    select,
    undefined_at,
)
from harness.floats.arithmetic import mul, sub
from harness.floats.body import Body, runs
from harness.floats.quadrature.breaks import Segments, smooth_pieces
from harness.floats.quadrature.features import features_of
from harness.floats.quadrature.panels import Panels, divided, first_panels, together
from harness.floats.quadrature.rule import Estimates, estimate
from harness.floats.quadrature.tails import closed_off, scan_of

# A row that is still worse than this when refinement stops may be divergent.
_UNRESOLVED = 1e-5
_SAFETY = 10
# Ends that are known to within this share of the range lie beyond the outermost points.
_SLIGHT = 1e-12
_WIDE = 1e-9
# Halving this often reaches the spacing of floats.
_MAX_ROUNDS = 50
# Enough for a few thousand oscillations. With _ROWS it bounds the memory of the list of panels.
_MAX_PANELS = 400
_ROWS = 4096


def integral(body: Body, low: Approx, high: Approx) -> Approx:
    count = len(low.value)
    bounded = np.isfinite(low.error) & np.isfinite(high.error)
    start, stop = np.minimum(low.value, high.value), np.maximum(low.value, high.value)
    parts = [(np.flatnonzero((start == stop) & (low.error + high.error == 0)), ZERO)]
    proper = np.flatnonzero(bounded & (start < stop))
    if body.binder.variable not in body.binder.body.free:
        area = mul(body(ZERO, proper), sub(high, low)[proper])
        parts, proper = [*parts, (proper, area)], proper[:0]
    for run in runs(len(proper), _ROWS):
        rows = proper[run]
        refinement = _Refinement(body.of(rows), len(rows))
        result = refinement.run(start[rows], stop[rows])
        slack = (low.error + high.error)[rows]
        at_ends = np.where(slack == 0, 0, 2 * slack * refinement.height)
        # The ends are looked at closely only where this crude bound would spoil the result.
        matters = ~(at_ends <= _SAFETY * result.error) | (slack > _SLIGHT * (stop - start)[rows])
        if len(some := rows[matters]):
            at_ends[matters] = _from_ends(body, low[some], high[some], some)
        error = result.error + at_ends
        parts.append((rows, Approx(np.sign(high.value - low.value)[rows] * result.value, error)))
    if len(rows := np.flatnonzero(bounded & (start == stop) & (low.error + high.error > 0))):
        parts.append((rows, Approx(np.zeros(()), _from_ends(body, low[rows], high[rows], rows))))
    return scattered(count, parts)


def _from_ends(body: Body, low: Approx, high: Approx, rows: Grid) -> Grid:
    """What the integral may gain or lose because its ends are not known exactly."""
    total = np.zeros(len(rows))
    for end, other in ((low, high), (high, low)):
        if not end.is_exact:
            inside = end.value + np.sign(other.value - end.value) * 64 * end.error
            # A wide end stands for a whole range, over which the integrand may change.
            is_wide = end.error > _WIDE * (end.size + 1)
            f = body(select(is_wide, end, exact(inside)), rows)
            size = f.size + np.where(is_wide, f.error, np.fmin(f.error, f.size))
            total += np.where(end.error == 0, 0, 2 * end.error * size)
    return total


class _Refinement:
    def __init__(self, body: Body, count: int) -> None:
        self.body, self.count = body, count
        self.features = features_of(body.binder.body, body.binder.variable)
        self.value: Grid = np.zeros(count)
        self.error, self.mass, self.unresolved, self.used, self.height = np.zeros((5, count))

    def run(self, low: Grid, high: Grid) -> Approx:
        deadline = self.body.deadline(self.count)
        ranges = Segments(np.arange(self.count), low, high)
        closed, open_ended = first_panels(smooth_pieces(self.body, self.features, ranges))
        for round_number in range(_MAX_ROUNDS):
            panels = together(closed, *self._close(open_ended, outwards=round_number == 0))
            panels = panels.only(np.isfinite(self.error)[panels.row])
            if not len(panels.row):
                break
            final = round_number == _MAX_ROUNDS - 1
            failed, layer = self._settle(panels, -np.inf if final else deadline)
            if not len(failed.row):
                break
            closed, open_ended = divided(failed, layer)
        result = Approx(self.value, self.error + _SAFETY * self.unresolved)
        result = doubted(result, self.unresolved > _UNRESOLVED * self.mass)
        return undefined_at(result, ~result.trusted)

    def _close(self, panels: Panels, outwards: bool) -> list[Panels]:
        closed: list[Panels] = []
        if not len(panels.row):
            return closed
        for run in panels.in_runs(self.body.chunk // len(scan_of(self.body))):
            part, tail = closed_off(self.body, self.features, run, outwards)
            self._accept(run.row, tail.value, tail.error, tail.size)
            closed.append(part)
        if not outwards:
            self.height[panels.row] = np.inf
        return closed

    def _settle(self, panels: Panels, deadline: float) -> tuple[Panels, Grid]:
        """Take in the panels that are good enough or past help, and return the others."""
        # Runs of one kind of panel are cheaper than mixed ones.
        panels = panels.only(np.argsort(panels.near > 0, kind="stable"))
        length = self.body.chunk // self.body.meter.precision.nodes
        parts = [estimate(self.body, self.features, run) for run in panels.in_runs(length)]
        found = Estimates(*map(np.concatenate, zip(*parts, strict=True)))
        row = panels.row
        mass = self.mass + self._by_row(row, found.mass)
        good = found.truncation <= self.body.meter.precision.tolerance * mass[row] + found.noise
        self.used += self._by_row(row, np.ones(len(row)))
        spent = (self.used[row] > _MAX_PANELS) | (self.body.meter.spent > deadline)
        done = good | spent | ~np.isfinite(found.noise)
        error = found.noise + self.body.meter.precision.caution * found.truncation
        self._accept(row[done], found.value[done], error[done], found.mass[done])
        self.height += self._by_row(row, np.where(done, np.where(good, found.height, np.inf), 0))
        self.unresolved += self._by_row(row, np.where(done & ~good, found.truncation, 0))
        return panels.only(~done), found.layer[~done]

    def _accept(self, row: Grid, value: Grid, error: Grid, mass: Grid) -> None:
        self.value = self.value + self._by_row(row, value.real)
        if value.dtype.kind == "c":
            self.value = self.value + 1j * self._by_row(row, value.imag)
        self.error += self._by_row(row, error)
        self.mass += self._by_row(row, mass)

    def _by_row(self, row: Grid, amounts: Grid) -> Grid:
        return np.bincount(row, amounts, self.count)
