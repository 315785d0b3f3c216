"""Sharing the effort between the strategies."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from harness.floats import FULL
from harness.language.analysis import comparisons, is_equation
from harness.language.claim import Claim
from harness.language.functions import record_of
from harness.language.tree import Call, Compare, walk
from harness.language.types import Type
from harness.rigorous.point.work import STEPS_PER_SECOND
from harness.search.common.optimiser import Floats
from harness.search.inline import grids, sweeps
from harness.search.inline.boundaries import on_boundaries
from harness.search.inline.climbing import climbs
from harness.search.inline.counts import NOT_FINITE
from harness.search.inline.heights import up_the_plane
from harness.search.inline.marching import March, has_sums, is_sieved
from harness.search.inline.scatter import doubts, few_ordinary, landmarks, ordinary, scattered
from harness.search.inline.state import SearchState, Strategy
from harness.search.outcome import MIN_CASES, Effort

# In steps. A claim gets enough for the usual cases, within these bounds.
_LEAST_WORK, _MOST_WORK = 35_000, 250_000
_USUAL_CASES = 1000
# A search may go on to this to finish a small finite domain, and spend a multiple on sieves.
_OVERTIME, _CREDIT = 3_000_000, 2
# To reach the minimum of cases it may go on for so much more, a spell at a time.
_PATIENCE, _SPELL = 2_000_000, 50_000
_QUICK = 0.3
# A claim of arithmetic is swept this far, unless that takes more than this work.
_BOX_CASES, _BOX_WORK = 2**20, 1_500_000
# Blocks take a claim about primes or factors this far, and one with a long sum the second way.
_SIEVED_DISTANCE, _SUMMED_DISTANCE = 10**7, 2**20
# Where the margin is small or shrinking a sweep goes so many times as far, for this much work.
_FURTHER, _FURTHER_WORK = 10, 400_000
# The weight of a sweep through the primes in a long search, where little else can find a failure.
_SIEVING = 60
# This takes zeta to a height of about 20,000.
_HEIGHTS_WORK = 900_000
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
        self._credit = _CREDIT * self._overtime
        self._rows = grids.whole_domain(state.space)
        self._shares: list[_Share] = []
        self._doubts = _Share(doubts(state), 2.5, 1)
        # Climbs and balls would use up the default effort of a costly claim and give no cases.
        self._is_frugal = state.is_costly and effort.budget is None
        self._depth = 1 if effort.quick or self._rows is not None else _FIRST_DEPTH
        self._march: March | None = None
        self._marching: _Share | None = None
        self._boxes: _Share | None = None
        self.tried_all = False

    def open(self) -> None:
        """A short search, after which a proof is worth trying."""
        state = self._state
        self._pace(self._allowance)
        if self._rows is not None:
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
        self._finish_march()
        # However costly the opening was, the climbs get their turn.
        limit = max(self._allowance, state.work + self._allowance / 2)
        self._run(lambda: state.work < min(limit, budget or limit))
        self._sweep_boxes()
        self._march_further()
        self._sweep_heights()
        if budget is not None:
            self._pace(max(self._allowance, min(budget, 10 * STEPS_PER_SECOND) / 2))
            for share in self._shares:
                share.weight, share.spent = share.later_weight, 0.0
            if self._march and self._marching:
                weight = _SIEVING if is_sieved(state.claim) else self._marching.weight
                self._shares = [each for each in self._shares if each is not self._marching]
                self._shares.append(
                    _Share(self._march.onwards(np.inf, self._credit), weight, weight)
                )
            if state.least_precision != FULL:
                self._shares.append(_Share(ordinary(state), _BULK, _BULK))
            if state.counts.cases < state.counts.undecided:
                self._doubts.weight = sum(share.weight for share in self._shares)
            self._run(lambda: time.process_time() < deadline, time.process_time)

    def _finish_march(self) -> None:
        claim, march = self._state.claim, self._march
        # Between its jumps an identity has more places to fail than at them.
        is_flat = all(map(is_equation, claim.relations)) and not _is_of_integers(claim)
        if (
            march
            and self._may_sweep
            and not is_flat
            and (is_sieved(claim) or _is_arithmetic(claim))
        ):
            strategy = march.onwards(
                _SIEVED_DISTANCE if is_sieved(claim) else self._distance, self._credit
            )
            self._sweep(strategy, self._marching, _BOX_WORK, lambda: march.listed < _BOX_CASES)

    def _march_further(self) -> None:
        march = self._march
        if march and self._may_sweep and self._scale >= 1 and not self._budget:
            distance = max(self._distance, _SIEVED_DISTANCE)
            strategy = march.onwards(_FURTHER * distance, self._state.sieving + _FURTHER_WORK)
            self._sweep(strategy, self._marching, _FURTHER_WORK, lambda: march.is_promising)

    @property
    def _distance(self) -> float:
        claim = self._state.claim
        return _SUMMED_DISTANCE if has_sums(claim) or is_sieved(claim) else np.inf

    def _sweep_boxes(self) -> None:
        """No margin leads to a failure of divisibility, so only a long sweep finds a late one."""
        if boxes := self._boxes:
            self._sweep(
                boxes.strategy,
                boxes,
                _BOX_WORK,
                lambda: sweeps.box_volume(self._state) < _BOX_CASES,
            )

    def _sweep(
        self, strategy: Strategy, share: _Share | None, work: float, goes_on: Callable[[], bool]
    ) -> None:
        """In large batches. What it spends on sieves is extra."""
        state = self._state
        limit = state.work - state.sieving + work * self._scale
        self._pace(work * self._scale / 2)
        state.probe_steps = int(self._allowance / 12)
        state.case_work = (share and share.case_work) or state.case_work
        while not state.is_over and state.work - state.sieving < limit and goes_on():
            if next(strategy, True):
                break
        self._pace(self._allowance)

    def _sweep_heights(self) -> None:
        state = self._state
        if not self._may_sweep or all(map(is_equation, state.claim.relations)):
            return
        strategies = list(up_the_plane(state))
        self._pace(_HEIGHTS_WORK)
        for strategy in strategies:
            limit = state.work + _HEIGHTS_WORK * self._scale / len(strategies)
            any(state.is_over or state.work > limit for _ in strategy)
        self._pace(self._allowance)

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
        steps = sweeps.jumps(state.claim)
        self._march = self._march or March(state)
        if self._march:
            weight = 12 if _is_of_integers(state.claim) else 3
            self._marching = _Share(
                self._march.onwards(self._distance, self._credit), weight, weight
            )
            self._shares.append(self._marching)
            if (
                _is_of_integers(state.claim)
                or state.space.ends(state.space.axes[0], {})[0].value < 0
            ):
                steps = {step: False for step, is_prime in steps.items() if not is_prime}
            elif state.swept_every_jump:
                steps = {}
        elif any(axis.is_integer for axis in state.space.axes):
            self._shares.append(runs := _Share(sweeps.integer_runs(state), 3, 3))
            self._boxes = runs if self._may_sweep and _is_arithmetic(state.claim) else None
        for step, is_prime in steps.items():
            strategy = sweeps.across_jumps(state, step, is_prime)
            self._shares.append(_Share(strategy, 3 / len(steps), 3 / len(steps)))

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


def _is_of_integers(claim: Claim) -> bool:
    return all(domain.kind == "int" for domain in claim.variables.values())


def _is_arithmetic(claim: Claim) -> bool:
    """About integers alone, and about their divisors, remainders or equations."""
    calls = (part for node in claim.nodes for part in walk(node) if isinstance(part, Call))
    return _is_of_integers(claim) and (
        any(record_of(each.function).steps and each.type <= Type.RATIONAL for each in calls)
        or not all(node.is_plain for node in claim.nodes)
        or any(map(is_equation, claim.assumptions))
        or any(test.op == "!=" for each in claim.relations for test in comparisons(each))
    )
