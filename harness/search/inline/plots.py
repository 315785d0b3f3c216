"""Both sides of a relation along a slice through one case."""

from dataclasses import replace

import numpy as np

from harness.floats import FAIR, FULL
from harness.language.printer import show
from harness.language.tree import Compare, Condition, Expr
from harness.search.common.optimiser import Floats
from harness.search.common.shrinking import Coordinates
from harness.search.inline.margins import Sides
from harness.search.inline.state import SearchState
from harness.search.outcome import Plot, Series

_POINTS, _FEW_POINTS = 63, 12
_LONGEST_LABEL = 40
_MOST_SLICES = 3
_WIDE = 1e8


def slice_plot(
    state: SearchState, relation: Condition, case: Coordinates, through: str
) -> Plot | None:
    """Along the variable that best parts the two sides. Real ones come before integers."""
    if not isinstance(relation, Compare):
        return None
    axes = state.space.axes
    # The coefficients of a trial function mean nothing to a reader.
    shown = relation.free - (frozenset() if state.written.is_scalar else state.solved.added)
    mentioned = [i for i, axis in enumerate(axes) if axis.name in shown]
    mentioned.sort(key=lambda i: axes[i].is_integer)
    tried = mentioned[: 1 if relation.op == "==" else _MOST_SLICES]
    plots = (_along(state, relation, case, index, through) for index in tried)
    best = max(filter(None, plots), key=_parting, default=None)
    return best and _readable(best, through)


def _readable(plot: Plot, through: str) -> Plot:
    """Over many orders of magnitude any two curves look like one, so their ratio is drawn."""
    left, right = (np.array(line.y, float) for line in plot.series)
    ratio = left / right
    sizes = abs(right[np.isfinite(ratio)])
    if not len(sizes) or (ratio <= 0).any() or sizes.max() < _WIDE * sizes.min():
        return plot
    # Rounded, or the axis would magnify the last bits of an identity.
    series = [
        Series(label="left side / right side", y=_drawn(ratio.astype(np.float32).astype(float))),
        Series(label="equality", y=[1.0] * len(ratio)),
    ]
    return replace(plot, caption=f"The ratio of the sides through {through}", series=series)


def _drawn(y: Floats) -> list[float | None]:
    return [float(value) if np.isfinite(value) else None for value in y]


def _parting(plot: Plot) -> float:
    """How much the relative gap between the sides varies, to one digit."""
    left, right = (np.array(line.y, float) for line in plot.series)
    gaps = (right - left) / (abs(left) + abs(right))
    gaps = gaps[np.isfinite(gaps)]
    return float(f"{np.ptp(gaps):.0e}") if len(gaps) else 0.0


def _along(
    state: SearchState, relation: Compare, case: Coordinates, index: int, through: str
) -> Plot | None:
    axes, centre = state.space.axes, state.space.place_exactly([case])
    row = np.array([column[0] for column in centre.columns])
    if not np.isfinite(row).all():
        return None
    low, high = (end.value.item() for end in state.space.ends(axes[index], centre.env))
    count = _POINTS if state.batch_size >= 4 * _POINTS else _FEW_POINTS
    x, log_x = _abscissae(row[index], low, high, count)
    x = np.unique(np.append(np.rint(x) if axes[index].is_integer else x, row[index]))
    rows = np.tile(row, (len(x), 1))
    rows[:, index] = x
    screened = state.screen(state.space.place_rows(rows), FAIR if state.is_costly else FULL)
    if len(screened.kept) < 2:
        return None
    margin = Sides(screened.evaluator, relation)
    series = []
    for name, expr, side in (
        ("left side", relation.left, margin.left),
        ("right side", relation.right, margin.right),
    ):
        y = np.full(len(x), np.nan)
        # Rounding noise, drawn as if it were the function, would look like a violation.
        y[screened.kept] = np.where(side.error <= 1e-3 * margin.sides, side.value.real, np.nan)
        series.append(
            Series(
                label=name if expr.free & state.solved.added else _label(expr, name), y=_drawn(y)
            )
        )
    if all(value is None for line in series for value in line.y):
        return None
    is_complex = margin.left.is_complex or margin.right.is_complex
    name = axes[index].name
    return Plot(
        caption=f"{'The real parts of both' if is_complex else 'Both'} sides through {through}",
        x_label=f"re({name})" if axes[index].domain.kind == "complex" else name,
        x=x.tolist(),
        series=series,
        log_x=log_x,
        mark=float(row[index]),
    )


def _abscissae(centre: float, low: float, high: float, count: int) -> tuple[Floats, bool]:
    if np.isfinite(high - low) and not (low >= 0 and 0 < centre < high / 1000):
        return np.linspace(low, high, count), False
    if low >= 0 and centre > 0 and not 0.1 <= centre - low <= 10:
        start, stop = max(low, min(centre / 30, 0.1)), min(high, max(centre * 30, 10))
        if start > 0 and np.isfinite(stop):
            return np.geomspace(start, stop, count), True
    reach = min(max(2 * abs(centre), 4), 1e300)
    return np.linspace(max(low, centre - reach), min(high, centre + reach), count), False


def _label(expr: Expr, fallback: str) -> str:
    text = show(expr)
    return text if len(text) <= _LONGEST_LABEL else fallback
