"""How sharp each inequality of a claim is."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain

import numpy as np

from harness.language.claim import Claim
from harness.language.printer import show
from harness.language.tree import Compare, number
from harness.mutation.bounds import Bound, bound
from harness.search.common.optimiser import Floats
from harness.search.common.shrinking import Coordinates, simplify
from harness.search.inline import grids
from harness.search.inline.climbing import Climb, Violation
from harness.search.inline.scatter import landmarks
from harness.search.inline.solving import solve_assumptions
from harness.search.inline.space import Batch
from harness.search.inline.stages import with_python
from harness.search.inline.state import SearchState, Strategy
from harness.search.outcome import Effort

# Steps for each inequality: enough for the usual cases, within bounds.
_LEAST_WORK, _MOST_WORK = 40_000, 600_000
_USUAL_CASES = 2000
# Ratios this close are the same to a reader.
_SAME = 1e-4
# The few steps of a ladder come only this close to a limit.
_NEARLY = 2e-3


def tightest(claim: Claim, effort: Effort) -> list[Bound]:
    """The largest ratio found for each inequality, less the rounding error.

    An inequality is left out if its sides never had the same sign, as when one of them is 0.
    """
    whole = with_python(claim.expanded())
    with np.errstate(all="ignore"):
        found = (
            _tightest(replace(whole, relations=(relation,)), show(written), effort)
            for written, relation in zip(claim.relations, whole.relations, strict=True)
            if whole.is_scalar and isinstance(relation, Compare) and relation.op not in ("==", "!=")
            if number(0) not in (relation.left, relation.right)
        )
        return [tightness for tightness in found if tightness]


def _tightest(claim: Claim, relation: str, effort: Effort) -> Bound | None:
    state = SearchState(claim, solve_assumptions(claim), np.random.default_rng(effort.seed))
    for _ in _search(state):
        limit = min(_LEAST_WORK + _USUAL_CASES * state.case_work, _MOST_WORK)
        state.batch_work = limit / 40
        if state.finding or state.work > limit:
            break
    if state.finding or not state.tightest or state.tightest[0] <= -0.5:
        return None
    ratio = float(1 + 2 * state.tightest[0])

    def first_as_tight(cases: Sequence[Coordinates]) -> Coordinates | None:
        cases = cases[: state.batch_size]
        close = _ratios(state, state.space.place_exactly(cases))[0] >= ratio * (1 - _SAME)
        return cases[int(close.argmax())] if close.any() else None

    case = simplify(state.tightest[2], first_as_tight)
    ends = _ends_approached(state, case, ratio)
    towards = {name: ends[name] for name in claim.variables if name in ends}
    return bound(relation, ratio, state.witness(case), towards)


def _search(state: SearchState) -> Strategy:
    if (rows := grids.whole_domain(state.space)) is not None:
        yield from grids.listed(state, rows)
        return
    yield from grids.simple_values(state, landmarks(state.claim))
    yield from grids.along_axes(state)
    goal = Violation(state.claim.relations[0], "sides")
    while True:
        climb = Climb(state, [goal] * (8 if state.batch_size > 300 else 2), turn=0)
        for _ in chain([None], climb.evolve(30), climb.polish(6)):
            state.note_tightest(state.screen(climb.batch()))
            yield


def _ratios(state: SearchState, batch: Batch) -> tuple[Floats, Floats]:
    """The least and the most that the ratio can be in each case, or nan."""
    screened = state.screen(batch)
    least, most = np.full((2, len(batch)), np.nan)
    for margin in screened.margins:
        least[screened.kept] = np.where(
            screened.counted, 1 + 2 * margin.score(margin.sides), np.nan
        )
        most[screened.kept] = least[screened.kept] + 4 * margin.noise / margin.sides
    return least, most


def _ends_approached(state: SearchState, case: Coordinates, ratio: float) -> dict[str, str]:
    """The ends towards which the ratio rises to its largest.

    A variable that is far out can hide that another would do as well, so they are tried again
    with the first ones back at ordinary values.
    """
    found: dict[str, str] = {}
    for _ in range(2):
        ordinary = list(case)
        for index, axis in enumerate(state.space.axes):
            if axis.name in found or axis.domain.kind == "complex":
                continue
            ladders = grids.ladders(state.space, case, index)
            for end, rows in zip((axis.domain.low, axis.domain.high), ladders, strict=True):
                least, most = _ratios(state, state.space.place_rows(rows))
                reached = np.flatnonzero(least >= ratio * (1 - _NEARLY))
                falls_short = most < ratio * (1 - _NEARLY)
                if len(reached) and falls_short[0] and not falls_short[reached[0] :].any():
                    found[axis.name], ordinary[index] = show(end), Fraction(rows[0, index])
        if tuple(ordinary) == case:
            break
        case = tuple(ordinary)
    return found
