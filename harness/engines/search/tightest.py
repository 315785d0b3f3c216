"""How sharp each inequality of a claim is."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain

import numpy as np

from harness.claims.claim import Claim
from harness.claims.printer import show
from harness.claims.tree import Compare, number
from harness.engines.optimiser import Floats
from harness.engines.outcome import Effort
from harness.engines.search import grids
from harness.engines.search.climbing import Climb, Violation
from harness.engines.search.hunt import Hunt, Strategy
from harness.engines.search.scatter import landmarks
from harness.engines.search.shrinking import simplify
from harness.engines.search.solving import solve_assumptions
from harness.engines.search.space import Batch, Exact
from harness.engines.search.verdict import written

# Counted work for each inequality, in rough seconds: enough for the usual cases, within bounds.
_LEAST_WORK, _MOST_WORK = 0.04, 0.6
_USUAL_CASES = 2000
# Ratios this close are the same to a reader.
_SAME = 1e-4
# The few steps of a ladder come only this close to a limit.
_NEARLY = 2e-3


@dataclass(frozen=True)
class Tightness:
    relation: Compare
    ratio: float  # of the smaller side to the larger, in size: 1 is sharp, and 0.1 slack tenfold
    where: dict[str, str]  # variable to exact value
    towards: dict[str, str]  # variable to an end of its domain towards which the ratio is reached


def tightest(claim: Claim, effort: Effort) -> list[Tightness]:
    """The largest ratio found for each inequality, less the rounding error.

    An inequality is left out if its sides never had the same sign, as when one of them is 0.
    """
    with np.errstate(all="ignore"):
        found = (
            _tightest(claim, relation, effort)
            for relation in claim.relations
            if relation.op not in ("==", "!=") and number(0) not in (relation.left, relation.right)
        )
        return [tightness for tightness in found if tightness]


def _tightest(claim: Claim, relation: Compare, effort: Effort) -> Tightness | None:
    alone = Claim(claim.variables, claim.assumptions, (relation,))
    hunt = Hunt(solve_assumptions(alone), np.random.default_rng(effort.seed))
    for _ in _search(hunt):
        limit = effort.budget or min(_LEAST_WORK + _USUAL_CASES * hunt.case_work, _MOST_WORK)
        hunt.batch_work = limit / 40
        if hunt.finding or hunt.work > limit:
            break
    if hunt.finding or not hunt.tightest or hunt.tightest[0] <= -0.5:
        return None
    ratio = float(1 + 2 * hunt.tightest[0])

    def first_as_tight(cases: Sequence[Exact]) -> Exact | None:
        cases = cases[: hunt.batch_size]
        close = _ratios(hunt, hunt.space.place_exactly(cases))[0] >= ratio * (1 - _SAME)
        return cases[int(close.argmax())] if close.any() else None

    case = simplify(hunt.tightest[2], first_as_tight)
    where = written(hunt.original_point(case))
    ends = _ends_approached(hunt, case, ratio)
    towards = {name: ends[name] for name in claim.variables if name in ends}
    return Tightness(relation, ratio, {name: where[name] for name in claim.variables}, towards)


def _search(hunt: Hunt) -> Strategy:
    if (rows := grids.whole_domain(hunt.space)) is not None:
        yield from grids.listed(hunt, rows)
        return
    yield from grids.simple_values(hunt, landmarks(hunt.claim))
    yield from grids.along_axes(hunt)
    goal = Violation(hunt.claim.relations[0], "sides")
    while True:
        climb = Climb(hunt, [goal] * (8 if hunt.batch_size > 300 else 2), turn=0)
        for _ in chain([None], climb.evolve(30), climb.polish(6)):
            hunt.note_tightest(hunt.screen(climb.batch()))
            yield


def _ratios(hunt: Hunt, batch: Batch) -> tuple[Floats, Floats]:
    """The least and the most that the ratio can be in each case, or nan."""
    screened = hunt.screen(batch)
    least, most = np.full((2, len(batch)), np.nan)
    for margin in screened.margins:
        least[screened.kept] = np.where(
            screened.counted, 1 + 2 * margin.score(margin.sides), np.nan
        )
        most[screened.kept] = least[screened.kept] + 4 * margin.noise / margin.sides
    return least, most


def _ends_approached(hunt: Hunt, case: Exact, ratio: float) -> dict[str, str]:
    """The ends towards which the ratio rises to its largest.

    A variable that is far out can hide that another would do as well, so they are tried again
    with the first ones back at ordinary values.
    """
    found: dict[str, str] = {}
    for _ in range(2):
        ordinary = list(case)
        for index, axis in enumerate(hunt.space.axes):
            if axis.name in found or axis.domain.kind == "complex":
                continue
            ladders = grids.ladders(hunt.space, case, index)
            for end, rows in zip((axis.domain.low, axis.domain.high), ladders, strict=True):
                least, most = _ratios(hunt, hunt.space.place_rows(rows))
                reached = np.flatnonzero(least >= ratio * (1 - _NEARLY))
                falls_short = most < ratio * (1 - _NEARLY)
                if len(reached) and falls_short[0] and not falls_short[reached[0] :].any():
                    found[axis.name], ordinary[index] = show(end), Fraction(rows[0, index])
        if tuple(ordinary) == case:
            break
        case = tuple(ordinary)
    return found
