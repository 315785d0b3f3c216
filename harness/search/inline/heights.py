"""An even sweep up the plane, for a function that never settles or repeats along it.

No slope leads from one of its peaks to the next, so only a sweep finds the first high one.
"""

from collections.abc import Iterator
from functools import partial, reduce

import numpy as np

from harness.floats import FloatEvaluator
from harness.language.functions import record_of
from harness.language.tree import Call, walk
from harness.search.common.optimiser import Floats
from harness.search.common.sampling import ORDINARY, draw
from harness.search.inline.state import SearchState, Strategy

# Of the argument. A peak is a few such steps wide.
_STEP = 0.3
_BATCH, _PEAKS = 1024, 6
_AROUND = np.linspace(-0.6, 0.6, 16)


def up_the_plane(state: SearchState) -> Iterator[Strategy]:
    """A sweep for each coordinate that raises the argument of such a function."""
    arguments = {
        part.args[0]: None
        for node in state.claim.nodes
        for part in walk(node)
        if isinstance(part, Call) and record_of(part.function).wanders
        if part.free <= state.claim.variables.keys()
    }
    for index, axis in enumerate(state.space.axes if arguments else ()):
        pair = state.space.place(2, partial(_pick, state, index, np.array([1.0, 2.0]), 0))
        found = map(FloatEvaluator(pair.env).value, arguments)
        rate = max(np.ptp(z.value.imag) for z in found)
        if rate > 0 and not axis.is_integer:
            yield _sweep(state, index, _STEP / rate)


def _pick(
    state: SearchState,
    index: int,
    offsets: Floats,
    spread: float,
    axis: int,
    low: Floats,
    high: Floats,
) -> Floats:
    if axis == index:
        return np.asarray(np.clip(0, low, high) + np.where(high > 0, offsets, -offsets))
    drawn = draw(state.rng, low, high, len(offsets), ORDINARY)
    return drawn if spread else np.full(len(offsets), drawn[0])


def _sweep(state: SearchState, index: int, step: float) -> Strategy:
    offsets = step * (np.arange(_BATCH) + state.rng.random())
    while True:
        batch = state.space.place(_BATCH, partial(_pick, state, index, offsets, ORDINARY))
        screened = state.test(batch)
        if not batch.inside.any() or (
            len(screened.kept) and not (screened.counted | screened.idle).any()
        ):
            return
        if len(screened.kept):
            scores = reduce(np.fmax, (margin.score(margin.sides) for margin in screened.margins))
            best = screened.kept[np.argsort(-scores)[:_PEAKS]]
            rows = np.repeat(np.transpose(batch.columns)[best], len(_AROUND), axis=0)
            rows[:, index] += np.tile(step * _AROUND, len(best))
            state.note_tightest(state.test(state.space.place_rows(rows)))
        offsets = offsets + step * _BATCH
        yield
