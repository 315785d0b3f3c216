"""The limit of a sequence whose distance from it shrinks geometrically."""

import numpy as np

from harness.floats.approx import ONE, TINY, ZERO, Approx, Grid, best, doubted, joined
from harness.floats.arithmetic import add, div, sub

# Each level of Wynn's table removes one geometric component, and amplifies rounding.
_LEVELS = 4
# Steps that shrink by this ratio leave a tail of three steps at most.
_SETTLING = 0.75
# Wynn's table also finds a "limit" for sequences that diverge, so theirs must shrink at all.
_SHRINKING = 0.99
_SAFETY = 4
# Terms that only wander agree this well, relative to their size, too rarely to matter.
_CONVINCING = 1e-4


def extrapolate(terms: Approx, later: Approx | None = None) -> Approx:
    """The limit along the first axis, with an error of inf if the terms show none.

    `later` holds terms from much further on, which can only contradict an estimate.
    """
    count = terms.shape[0]
    shrinking = _steps_shrink(terms, _SHRINKING)
    everything = terms if later is None else joined([terms, later])
    scale = np.max(terms.size, axis=0, where=terms.trusted, initial=TINY**0.5)
    candidates, before, column = [], ZERO, terms
    for level in range(min(_LEVELS + 1, (count - 2) // 2)):
        for _ in range(2 if level else 0):
            before, column = column, add(before[1:-1], div(ONE, sub(column[1:], column[:-1])))
        steps = np.abs(np.diff(column.value, axis=0))
        spread = steps[2:] + steps[1:-1] + column.error[3:] + column.error[2:-1]
        estimate = Approx(column.value[3:], _SAFETY * spread)
        last = 2 * level + 3  # the latest term behind the first estimate
        sound = _steps_shrink(column, _SETTLING) & shrinking[2 * level :]
        sound &= _never_left(estimate, terms[last:], everything, last)
        sound &= estimate.error <= _CONVINCING * scale
        candidates.append(doubted(estimate, ~sound))
    return best(joined(candidates))


def _steps_shrink(terms: Approx, ratio: float) -> Grid:
    """For each run of four terms, whether its steps shrink or are lost in rounding."""
    steps = np.abs(np.diff(terms.value, axis=0))
    shrinks = (steps[1:] <= ratio * steps[:-1]) | (steps[1:] <= terms.error[2:] + terms.error[1:-1])
    both: Grid = shrinks[1:] & shrinks[:-1]
    return both


def _never_left(estimate: Approx, latest: Approx, terms: Approx, start: int) -> Grid:
    """Whether no later term lies further from the estimate than the latest one that made it."""
    allowed = np.abs(latest.value - estimate.value) + latest.error + estimate.error
    stays = np.ones(allowed.shape, dtype=bool)
    for part in (np.real, np.imag) if terms.is_complex else (np.real,):
        for sign in (1, -1):
            least = sign * part(terms.value) - terms.error
            furthest = np.fmax.accumulate(least[::-1])[::-1][start : start + len(allowed)]
            stays &= ~(furthest - sign * part(estimate.value) > allowed)
    return stays
