"""Sharing the effort between the strategies."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from harness.floats import FULL
from harness.language.analysis import is_equation
from harness.language.tree import Compare
from harness.rigorous.point.work import STEPS_PER_SECOND
from harness.search.common.optimiser import Floats
from harness.search.inline import grids
from harness.search.inline.boundaries import on_boundaries
from harness.search.inline.climbing import climbs
from harness.search.inline.counts import NOT_FINITE
from harness.search.inline.scatter import doubts, few_ordinary, landmarks, ordinary, scattered
from harness.search.inline.state import SearchState, Strategy
from harness.search.inline.sweep_plan import SweepPlan
from harness.search.outcome import MIN_CASES, Effort

# In steps. A claim gets enough for the usual cases, within these bounds.
_LEAST_WORK, _MOST_WORK = 35_000, 250_000
_USUAL_CASES = 1000
# A search may go on to this to finish a small finite domain, and spend a multiple on sieves.
_OVERTIME, _CREDIT = 3_000_000, 2
# To reach the minimum of cases it may go on for so much more, a spell at a time.
_PATIENCE, _SPELL = 2_000_000, 50_000
_QUICK = 0.3
# An identity that fails below rounding mostly fails everywhere, so one tie gets more work.
_FIRST_DEPTH = 6
# The weight of cheap quadrature in a long search. It takes over most of the ordinary draws.
_BULK = 12


@dataclass
class _Share:
    """`later_weight` applies under a budget, once the default effort is spent."""

    strategy: Strategy
    weight: float
    later_weight: float
    spent: float = 0.0
    case_work: float | None = None  # strategies visit cases of very different cost


class Schedule:
    """Always advances the strategy that is furthest behind its share."""

    def __init__(
        self,
        state: SearchState,
        effort: Effort,
        started: float,
        share: float = 1,
        may_sweep: bool = True,
    ) -> None:
        """`share` is of the default effort, for one of many searches."""
        self._state, self._effort, self._started = state, effort, started
        self._scale = share * (_QUICK if effort.quick else 1.0)
        self._may_sweep = may_sweep and not effort.quick
        self._allowance = _LEAST_WORK * self._scale
        self._budget = effort.budget and effort.budget * STEPS_PER_SECOND
        self._overtime = max(_OVERTIME * self._scale, self._budget or 0)
        self._rows = grids.whole_domain(state.space)
        self._shares: list[_Share] = []
        self._doubts = _Share(doubts(state), 2.5, 1)
        # Climbs and balls would use up the default effort of a costly claim and give no cases.
        self._is_frugal = state.is_costly and effort.budget is None
        self._depth = 1 if effort.quick or self._rows is not None else _FIRST_DEPTH
        self.tried_all = False

    def open(self) -> None:
        """A short search, after which a proof is worth trying."""
        state = self._state
        self._pace(self._allowance)
        if self._rows is not None:
            with state.on_credit(self._overtime):
                self.tried_all = self._finish(grids.listed(state, self._rows))
            self._settle_urgent(self._allowance)
            return
        marks = landmarks(state.claim)
        self._finish(grids.simple_values(state, marks))
        self._allowance = self._scale * min(
            _LEAST_WORK + _USUAL_CASES * state.case_work, _MOST_WORK
        )
        self._pace(self._allowance)
        # A simple case without a value is likely a finding; a tie of an identity hardly ever is.
        ranked = sorted(state.counts.urgent, key=lambda doubt: doubt.reason != NOT_FINITE)
        state.counts.urgent = deque(ranked)
        self._settle_urgent(state.work + self._allowance / 8)
        self._share_out(marks)
        limit = state.work + self._allowance / 8
        # With a small share even one step of each strategy would cost more than most proofs.
        self._run(lambda: state.work < limit and self._effort.share == 1)

    def complete(self) -> None:
        state, budget = self._state, self._budget
        if self._rows is not None:
            self._settle_urgent(self._overtime if self._is_short() else budget or self._allowance)
            return
        # A slow attempt at a proof cannot take more than half of a budget from the search.
        seconds = self._effort.budget or 0.0
        deadline = max(self._started + seconds, time.process_time() + seconds / 2)
        # However costly the opening was, the climbs get their turn.
        limit = max(self._allowance, state.work + self._allowance / 2)
        self._run(lambda: state.work < min(limit, budget or limit))
        if self._may_sweep and not state.is_over:
            self._sweeps.finish(has_budget=budget is not None)
        if budget is not None:
            self._pace(max(self._allowance, min(budget, 10 * STEPS_PER_SECOND) / 2))
            for share in self._shares:
                share.weight, share.spent = share.later_weight, 0.0
            self._shares += (_Share(x, weight, weight) for x, weight in self._sweeps.endless())
            if state.least_precision != FULL:
                self._shares.append(_Share(ordinary(state), _BULK, _BULK))
            if state.counts.cases < state.counts.undecided:
                self._doubts.weight = sum(share.weight for share in self._shares)
            self._run(lambda: time.process_time() < deadline, time.process_time)

    @cached_property
    def _sweeps(self) -> SweepPlan:
        return SweepPlan(self._state, self._scale, _CREDIT * self._overtime)

    def _share_out(self, marks: Floats) -> None:
        state, size = self._state, len(self._state.space.axes)
        # Where an identity holds there is no slope to climb.
        is_identity = all(map(is_equation, state.claim.relations))
        is_flat = is_identity and not state.claim.assumptions
        self._shares = [
            _Share(scattered(state, marks), 2, 7 if state.least_precision == FULL else 3),
            _Share(on_boundaries(state), 1.5, 0.5),
            self._doubts,
            _Share(climbs(state), *((1, 0.5) if is_flat else (6, min(size, 12)))),
        ]
        if not is_flat and size > 1:
            self._shares.insert(
                0, _Share(grids.along_axes(state), 1 if state.batch_size > 100 else 8, 1)
            )
        if self._is_frugal:
            self._shares = [_Share(few_ordinary(state), 1, 1)]
            if not is_identity:
                self._shares.insert(0, _Share(grids.along_axes(state, frugal=True), 2, 2))
        self._shares += (_Share(x, weight, weight) for x, weight in self._sweeps.short())

    def make_up_cases(self) -> None:
        """Go on while there are too few cases, and they come fast enough to reach the minimum."""
        state = self._state
        if self._rows is not None or not self._is_short():
            return
        self._pace(_MOST_WORK)
        if self._is_frugal:
            self._persist()
            # Drawn cases may all miss the hypotheses or defeat the quadrature.
            self._is_frugal = False
            self._share_out(landmarks(state.claim))
        self._persist()

    def _persist(self) -> None:
        """Each strategy in turn gets a spell of work, and another if that one gave enough."""
        state = self._state
        limit = state.work + _PATIENCE * self._scale
        spell = _SPELL * self._scale
        waiting, self._shares = self._shares, []
        while waiting and self._is_short() and state.work < limit and not state.is_over:
            self._shares = [waiting.pop(0)]
            start, before = state.work, state.counts.cases
            while state.work < start + spell and self._is_short() and self._advance(self._work):
                pass
            gained, missing = state.counts.cases - before, MIN_CASES - state.counts.cases
            if gained * (limit - state.work) > missing * (state.work - start):
                waiting += self._shares

    def _work(self) -> float:
        return self._state.work

    def _is_short(self) -> bool:
        return self._state.counts.cases < MIN_CASES

    def _pace(self, work: float) -> None:
        self._state.batch_work = work / 16
        self._state.probe_steps = int(work / 12)
        if self._rows is not None:
            # Each of a handful of cases deserves nearly the work that a violation would get.
            self._state.probe_steps += int(self._overtime / 4 / max(len(self._rows), 1))

    def _finish(self, strategy: Strategy) -> bool:
        return not any(self._state.is_over or self._state.work > self._overtime for _ in strategy)

    def _settle_urgent(self, limit: float) -> None:
        state = self._state
        has_strict = any(
            not isinstance(relation, Compare) or relation.op in ("<", ">", "!=")
            for relation in state.claim.relations
        )
        while state.counts.urgent and state.work < limit and not state.is_over:
            doubt = state.counts.urgent.popleft()
            if doubt.reason or has_strict or self._rows is not None or not self._is_frugal:
                state.settle(doubt, state.probe_steps * self._depth)
                self._depth = 1

    def _run(self, goes_on: Callable[[], bool], clock: Callable[[], float] | None = None) -> None:
        while goes_on() and self._advance(clock or self._work):
            pass

    def _advance(self, clock: Callable[[], float]) -> bool:
        state = self._state
        if state.is_over or not self._shares:
            return False
        share = min(self._shares, key=lambda share: share.spent / share.weight)
        before, state.case_work = clock(), share.case_work or state.case_work
        if next(share.strategy, True):
            self._shares.remove(share)
        share.spent += clock() - before
        share.case_work = state.case_work
        return True
