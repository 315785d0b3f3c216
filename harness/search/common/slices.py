"""Plotting a relation along one variable: its sides, and its margin around a failure."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from harness.language.tree import Comparison
from harness.search.common.optimiser import Floats
from harness.search.outcome import Plot, Series

POINTS, FEW_POINTS = 63, 12
MOST_SLICES = 3
LARGEST = 1e300
# Sides that vary by more than this factor would hide their difference at the small end.
_WIDE = 1e4
# Of the height of a plot: curves that stay closer look like one, and a larger kink may be a jump.
_VISIBLE = 0.05
# So many steps of a curve are cut into so many parts, to see whether it jumps there.
_ROUGHEST, _PARTS = 16, 8
# A narrower failure, relative to its place, is shown as a point.
_NARROWEST = 1e-12
_ZOOMS = 2
# A failure that goes on much further on one side would dwarf the margin at the witness.
_LOPSIDED = 10
_NEIGHBOURS = 11  # integers in a close view

Part = Literal["real", "imaginary"] | None


class Values(NamedTuple):
    """At each point. The sides are nan where they are unknown, or the hypotheses fail."""

    left: Floats
    right: Floats
    difference: Floats  # left less right, and 0 if that is only noise
    fails: NDArray[np.bool_]


@dataclass(frozen=True, kw_only=True)
class Slice:
    name: str
    centre: float
    low: float
    high: float
    is_integer: bool
    op: Comparison
    measure: Callable[[Floats], Values]
    count: int
    labels: tuple[str, str] = ("left side", "right side")
    fixed: dict[str, str] = field(default_factory=dict)
    part: Part = None  # of complex sides, whose gap is a modulus


def unplotted(reason: str) -> Plot:
    return Plot(caption=f"No plot, as {reason}.", x_label="", x=[], series=[])


def best_plot(slices: Iterable[Slice], through: str, is_failure: bool) -> Plot | None:
    """Along the slice that best parts the two sides. Of equals, the first is taken."""
    curves = (_Curve(each, *_abscissae(each)) for each in slices if abs(each.centre) < LARGEST)
    best = max((curve for curve in curves if curve.is_drawable), key=_Curve.parting, default=None)
    if best is None:
        return None
    best = best.trimmed()
    plot = best.sides(through)
    if not is_failure:
        margin = best.margin("") if best.looks_like_one else None
        return replace(plot, margin=margin) if best.is_known.sum() > 2 else None
    near = _zoomed(best)
    failing = near.failing()
    beyond = [span for span in best.failing() if span[0] < near.x[0] or near.x[-1] < span[1]]
    margin = near.margin(" near the witness" * (near is not best))
    if margin is None:
        plot = replace(plot, caption=f"{plot.caption}. They are too close to draw apart.")
    return replace(
        plot, failing=[*beyond, *failing], margin=margin and replace(margin, failing=failing)
    )


class _Curve:
    def __init__(self, line: Slice, x: Floats, log_x: bool = False) -> None:
        self.line, self.log_x = line, log_x
        self.x = np.unique(np.append(np.rint(x) if line.is_integer else x, line.centre))
        self.values = line.measure(self.x)
        self._at = int(np.searchsorted(self.x, line.centre))
        self.is_known = np.isfinite(self.values.left) & np.isfinite(self.values.right)
        self._sizes = abs(self.values.left) + abs(self.values.right)

    @property
    def is_drawable(self) -> bool:
        return all(len(_finite(side)) > 1 for side in self.values[:2])

    @property
    def is_wide(self) -> bool:
        if self.line.part or not all(_finite(side).any() for side in self.values[:2]):
            return False  # a part is not a size, and against 0 a relative margin is only a sign
        sizes = self._sizes[self._sizes > 0]
        return bool(len(sizes) and np.quantile(sizes, 0.9) > _WIDE * np.quantile(sizes, 0.1))

    @property
    def looks_like_one(self) -> bool:
        gaps = _finite(abs(self.values.difference))
        if self.line.op == "==" or not gaps.any():
            return False
        return self.is_wide or gaps.max() < _VISIBLE * np.ptp(_finite(np.append(*self.values[:2])))

    def parting(self) -> tuple[bool, bool, float, bool]:
        """Whether a failure ends in it, it is a line, how much the gap varies, and there is one."""
        gaps = _finite(self.values.difference / self._sizes)
        spread = float(f"{np.ptp(gaps):.0e}") if len(gaps) else 0.0
        has_end = self.values.fails.any() and self._holds.any()
        return bool(has_end), spread > 0 and not self.line.is_integer, spread, bool(gaps.any())

    def sides(self, through: str) -> Plot:
        picks = (lambda values: values.left, lambda values: values.right)
        caption = f"The {self.line.part} parts of both sides" if self.line.part else "Both sides"
        labels = dict(zip(picks, self.line.labels, strict=True))
        plot = self._plot(f"{caption} through {through}", labels)
        return replace(plot, fixed=self.line.fixed)

    def margin(self, where: str) -> Plot | None:
        gaps = self.values.difference
        if not _finite(gaps).any() or (np.isnan(gaps[self._at]) and not self.values.fails.any()):
            return None
        sign, is_relative = -1 if "<" in self.line.op else 1, self.is_wide
        label = " − ".join(("left side", "right side")[::sign])
        label = f"|{label}|" if self.line.part else label

        def pick(values: Values) -> Floats:
            size = abs(values.left) + abs(values.right) if is_relative else 1
            return np.asarray(sign * values.difference / size)

        caption = f"The margin{where}"
        if gaps[self._at] == 0:
            caption += ". At the mark the sides are equal, or too close to draw apart."
        return self._plot(caption, {pick: label + ", relative to their size" * is_relative})

    def failing(self) -> list[tuple[float, float]]:
        """Each run of failing points, as far as where the margin crosses zero."""
        x, gaps = self.x, self.values.difference
        fails = self.values.fails | (x == self.line.centre)
        is_joined = fails[:-1] & fails[1:] & (np.diff(x) == 1 if self.line.is_integer else True)
        is_crossed = (gaps[:-1] * gaps[1:] <= 0) & (gaps[:-1] != gaps[1:])
        zeros = x[:-1] + np.diff(x) * gaps[:-1] / (gaps[:-1] - gaps[1:])
        zeros[~is_crossed | self.line.is_integer | (self.line.op in ("==", "!="))] = np.nan
        starts = np.fmin(x, np.append(np.nan, zeros))[fails & ~np.append(False, is_joined)]
        ends = np.fmax(x, np.append(zeros, np.nan))[fails & ~np.append(is_joined, False)]
        return list(zip(starts.tolist(), ends.tolist(), strict=True))

    def around_failure(self) -> tuple[float, float]:
        """The nearest points on each side at which the relation holds, or else the ends."""
        x, centre = self.x, self.line.centre
        below = x.max(where=self._holds & (x < centre), initial=-np.inf)
        above = x.min(where=self._holds & (x > centre), initial=np.inf)
        gaps = abs(self.values.difference)
        deepest = gaps.max(where=self.values.fails & (below < x) & (x < above), initial=0)
        is_dwarfed = not (np.isfinite(above - below) and gaps[self._at] > deepest / 2)
        reach = _LOPSIDED * min(centre - below, above - centre) if is_dwarfed else np.inf
        return max(x[0], below, centre - reach), min(x[-1], above, centre + reach)

    def trimmed(self) -> "_Curve":
        """Drawn again, if the hypotheses or a side with no values leave most of it empty."""
        first, last = np.union1d(np.flatnonzero(self.is_known), [self._at])[[0, -1]]
        if self.line.is_integer or self.line.count < POINTS or 2 * (last - first) > len(self.x):
            return self
        first, last = min(max(first - 1, 0), self._at), max(last + 1, self._at)
        return _between(self.line, self.x[first], self.x[min(last, len(self.x) - 1)], self.log_x)

    @property
    def _holds(self) -> NDArray[np.bool_]:
        return np.asarray(np.isfinite(self.values.difference) & ~self.values.fails)

    def _plot(self, caption: str, labels: dict[Callable[[Values], Floats], str]) -> Plot:
        """Where a curve jumps, as at a pole, it gets one more point, which has no value."""
        x, ys = self.x, np.array([pick(self.values) for pick in labels])
        may_jump = self.line.count == POINTS and not self.line.is_integer
        if may_jump and len(steps := _rough_steps(ys)):
            finer = np.linspace(x[steps], x[steps + 1], _PARTS + 1, axis=1)
            values = self.line.measure(finer.ravel())
            parts = np.array([pick(values).reshape(finer.shape) for pick in labels])
            jumps = _jumps(ys, steps, parts)
            cut, middle = jumps.any(0), _PARTS // 2
            x = np.insert(x, steps[cut] + 1, finer[cut, middle])
            added = np.where(jumps, np.nan, parts[..., middle])
            ys = np.insert(ys, steps[cut] + 1, added[:, cut], axis=1)
        return Plot(
            caption=caption,
            x_label=self.line.name,
            x=x.tolist(),
            series=[
                Series(label=label, y=[value if np.isfinite(value) else None for value in y])
                for label, y in zip(labels.values(), ys.tolist(), strict=True)
            ],
            log_x=self.log_x,
            mark=self.line.centre,
            is_discrete=self.line.is_integer,
        )


def _finite(values: Floats) -> Floats:
    return values[np.isfinite(values)]


def _rough_steps(ys: Floats) -> NDArray[np.intp]:
    """Those that differ most from both neighbours, if that is visible."""
    if len(known := _finite(ys)) == 0 or ys.shape[1] < 3:
        return np.empty(0, int)
    kinks = np.pad(np.nan_to_num(abs(np.diff(ys, 2))).max(0), 1, constant_values=np.inf)
    roughness = np.minimum(kinks[:-1], kinks[1:])
    roughest = np.argsort(-roughness)[:_ROUGHEST]
    height = np.ptp(np.quantile(known, (0.1, 0.9)))
    return np.sort(roughest[roughness[roughest] > _VISIBLE * height])


def _jumps(ys: Floats, steps: NDArray[np.intp], parts: Floats) -> NDArray[np.bool_]:
    """Where a curve is continuous, a part of a step is well below that step or one beside it."""
    sizes = np.nan_to_num(abs(np.diff(ys)))
    nearby = np.max([sizes.take(steps + offset, 1, mode="clip") for offset in (-1, 0, 1)], axis=0)
    noise = 1e-9 * abs(ys[:, steps])
    return np.asarray(~(abs(np.diff(parts)).max(-1) <= 0.75 * nearby + noise))


def _zoomed(wide: _Curve) -> _Curve:
    """The failure around the centre, with a little of what holds on each side."""
    line, first, last = wide.line, wide.x[0], wide.x[-1]
    if line.is_integer:
        return _Curve(line, _integers(line, _NEIGHBOURS))
    least = max(_NARROWEST * (abs(line.centre) or last - first), 1 / LARGEST)
    offsets = np.geomspace(least, last - first, line.count // 2)
    near = _Curve(line, np.clip(line.centre + np.append(-offsets, offsets), first, last))
    if not near.values.difference[near.x == line.centre].any():
        return wide
    for _ in range(_ZOOMS):
        low, high = near.around_failure()
        if high - low < 2 * _LOPSIDED * least:
            return wide
        pad = 0.4 * (high - low)
        low, high = max(first, low - pad, low / 2 if wide.log_x else first), min(last, high + pad)
        if (low, high) == (first, last):
            return wide
        near = _between(line, low, high, wide.log_x)
    return near


def _between(line: Slice, low: float, high: float, may_be_log: bool) -> _Curve:
    log_x = may_be_log and bool(high > 100 * low)
    return _Curve(line, (np.geomspace if log_x else np.linspace)(low, high, line.count), log_x)


def _integers(line: Slice, count: int) -> Floats:
    start = max(line.low, min(line.centre - count // 2, line.high - count + 1))
    return np.asarray(np.minimum(start + np.arange(count), line.high))


def _abscissae(line: Slice) -> tuple[Floats, bool]:
    centre, low, high, count = line.centre, line.low, line.high, line.count
    if line.is_integer and min(abs(centre), high - low) < POINTS:
        return _integers(line, min(count, 2 * max(int(abs(centre)), _NEIGHBOURS) + 1)), False
    if np.isfinite(high - low) and not (low >= 0 and 0 < centre < high / 1000):
        return np.linspace(low, high, count), False
    if low >= 0 and centre > 0 and not 0.1 <= centre - low <= 10:
        start, stop = max(low, min(centre / 30, 0.1)), min(high, max(centre * 30, 10))
        if start > 0:
            return np.geomspace(start, stop, count), True
    reach = max(2 * abs(centre), 4)
    return np.linspace(max(low, centre - reach), min(high, centre + reach), count), False
