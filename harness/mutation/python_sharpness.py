"""How tight the bounds of a Python check are."""

from collections.abc import Callable

import numpy as np

from harness.api.exact_draws import Draws
from harness.api.judging import witness_of
from harness.api.loading import load
from harness.api.relations import Sides
from harness.api.running import Subject, Trial
from harness.api.system import using
from harness.catalogue.model import PythonCheck
from harness.floats.approx import Grid
from harness.mutation.bounds import Bound, bound
from harness.search.outcome import Effort
from harness.search.python.outcomes import find_failure
from harness.search.python.search import Search
from harness.search.python.witnesses import shortened

# A ratio is reported to three digits, so both sides must be known to more.
_ACCURACY = 1e-4


def largest_ratios(check: PythonCheck, effort: Effort) -> list[Bound]:
    """One for each inequality whose sides were somewhere both positive."""
    search = Search(Subject(load(check.reference), check.definitions), effort)
    best: dict[object, tuple[float, str, Draws]] = {}

    def watch(trial: Trial, point: Callable[[int], Draws]) -> None:
        for relation in trial.relations:
            for number, side in enumerate(relation.sides):
                if side.op in ("==", "!=") or side.claimed is False or relation.identical:
                    continue
                ratios = np.where(trial.admitted, _ratios(trial, side), 0)
                key, index = (relation.name, relation.origin, number), int(ratios.argmax())
                if ratios[index] > best.get(key, (0,))[0]:
                    best[key] = float(ratios[index]), relation.label, point(index)

    search.watch = watch
    find_failure(search, check)
    return [
        bound(label, ratio, witness_of(shortened(search, search.on_balls(point))), {})
        for ratio, label, point in best.values()
    ]


def _ratios(trial: Trial, side: Sides) -> Grid:
    """The largest over the entries, for each case; 0 where there is none."""
    system = trial.system
    with using(system):
        small, large = (side.left, side.right) if "<" in side.op else (side.right, side.left)
        quotient = (small / large).data
        ratios = system.floats(quotient)
        error = system.floats(system.point(quotient, 1)) - ratios
        usable = (large > 0).true & (error <= _ACCURACY * ratios) & side.claimed
    ratios = np.where(usable, ratios, 0)
    return np.asarray(ratios.reshape(-1, ratios.shape[-1]).max(0, initial=0))
