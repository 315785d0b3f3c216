"""Both sides of a relation along a slice through one case."""

import numpy as np

from harness.claims.floats import FAIR, FULL
from harness.claims.printer import show
from harness.claims.tree import Compare, Expr
from harness.engines.optimiser import Floats
from harness.engines.outcome import Plot, Series
from harness.engines.search.hunt import Hunt
from harness.engines.search.space import Exact

_POINTS, _FEW_POINTS = 63, 12
_LONGEST_LABEL = 40


def slice_plot(hunt: Hunt, relation: Compare, case: Exact, through: str) -> Plot | None:
    """Along the first real variable of the relation, or else its first integer."""
    axes, centre = hunt.space.axes, hunt.space.place_exactly([case])
    mentioned = [i for i, axis in enumerate(axes) if axis.name in relation.free]
    row = np.array([column[0] for column in centre.columns])
    if not mentioned or not np.isfinite(row).all():
        return None
    index = min(mentioned, key=lambda i: axes[i].is_integer)
    low, high = (end.value.item() for end in hunt.space.ends(axes[index], centre.env))
    count = _POINTS if hunt.batch_size >= 4 * _POINTS else _FEW_POINTS
    x, log_x = _abscissae(row[index], low, high, count)
    x = np.unique(np.append(np.rint(x) if axes[index].is_integer else x, row[index]))
    rows = np.tile(row, (len(x), 1))
    rows[:, index] = x
    screened = hunt.screen(hunt.space.place_rows(rows), FAIR if hunt.is_costly else FULL)
    if len(screened.kept) < 2:
        return None
    margin = screened.margin(relation)
    series = []
    for name, expr, side in (
        ("left side", relation.left, margin.left),
        ("right side", relation.right, margin.right),
    ):
        y = np.full(len(x), np.nan)
        # Rounding noise, drawn as if it were the function, would look like a violation.
        y[screened.kept] = np.where(side.error <= 1e-3 * margin.sides, side.value.real, np.nan)
        values = [float(value) if np.isfinite(value) else None for value in y]
        series.append(Series(label=_label(expr, name), y=values))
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
