"""Sharing the effort between the strategies."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from harness.claims.floats import FULL
from harness.engines.optimiser import Floats
from harness.engines.outcome import MIN_CASES, Effort
from harness.engines.search import grids, sweeps
from harness.engines.search.boundaries import on_boundaries
from harness.engines.search.climbing import climbs
from harness.engines.search.hunt import Hunt, Strategy
from harness.engines.search.ledger import NOT_FINITE
from harness.engines.search.scatter import doubts, few_ordinary, landmarks, ordinary, scattered

# Counted work, in rough seconds. A claim gets enough for the usual cases, within these bounds.
_LEAST_WORK, _MOST_WORK = 0.035, 0.25
_USUAL_CASES = 1000
# A search may go on to this, to finish a small finite domain or a sweep of the primes.
_OVERTIME = 3.0
# To reach the minimum of cases it may go on for so much more, a spell at a time.
_PATIENCE, _SPELL = 8.0, 0.05
_QUICK = 0.3
# An identity that fails below rounding mostly fails everywhere, so one tie gets more work.
_FIRST_DEPTH = 6
# The weight of cheap quadrature in a long search. It takes over most of the ordinary draws.
_BULK = 12


@dataclass
class _Share:
    """Climbs find most of what they will find early, so a long search has other weights."""

    strategy: Strategy
    weight: float
    later_weight: float
    spent: float = 0.0
    case_work: float | None = None  # strategies visit cases of very different cost


class Schedule:
    """Always advances the strategy that is furthest behind its share."""

    def __init__(self, hunt: Hunt, effort: Effort, started: float) -> None:
        self._hunt, self._effort, self._started = hunt, effort, started
        self._scale = _QUICK if effort.quick else 1.0
        self._allowance = _LEAST_WORK * self._scale
        self._overtime = max(_OVERTIME * self._scale, effort.budget or 0)
        self._rows = grids.whole_domain(hunt.space)
        self._shares: list[_Share] = []
        self._doubts = _Share(doubts(hunt), 2.5, 1)
        # Climbs and balls would use up the default effort of a costly claim and give no cases.
        self._is_frugal = hunt.is_costly and effort.budget is None
        self._depth = 1 if effort.quick or self._rows is not None else _FIRST_DEPTH
        self._primes: list[Strategy] = []
        self.tried_all = False

    def open(self) -> None:
        """A short search, after which a proof is worth trying."""
        hunt = self._hunt
        self._pace(self._allowance)
        if self._rows is not None:
            self.tried_all = self._finish(grids.listed(hunt, self._rows))
            self._settle_urgent(self._allowance)
            return
        marks = landmarks(hunt.claim)
        self._finish(grids.simple_values(hunt, marks))
        self._allowance = self._scale * min(_LEAST_WORK + _USUAL_CASES * hunt.case_work, _MOST_WORK)
        self._pace(self._allowance)
        # A simple case without a value is likely a finding; a tie of an identity hardly ever is.
        ranked = sorted(hunt.ledger.urgent, key=lambda doubt: doubt.reason != NOT_FINITE)
        hunt.ledger.urgent = deque(ranked)
        self._settle_urgent(hunt.work + self._allowance / 8)
        self._share_out(marks)
        limit = hunt.work + self._allowance / 8
        self._run(lambda: hunt.work < limit)

    def complete(self) -> None:
        hunt, budget = self._hunt, self._effort.budget
        if self._rows is not None:
            self._settle_urgent(self._overtime if self._is_short() else budget or self._allowance)
            return
        # A slow attempt at a proof cannot take more than half of a budget from the search.
        seconds = budget or 0.0
        deadline = max(self._started + seconds, time.process_time() + seconds / 2)
        for strategy in self._primes:
            self._finish(strategy)
        # However costly the opening was, the climbs get their turn.
        limit = max(self._allowance, hunt.work + self._allowance / 2)
        self._run(lambda: hunt.work < min(limit, budget or limit))
        if budget is not None:
            self._pace(max(self._allowance, min(budget, 10) / 2))
            for share in self._shares:
                share.weight, share.spent = share.later_weight, 0.0
            if hunt.least_precision != FULL:
                self._shares.append(_Share(ordinary(hunt), _BULK, _BULK))
            if hunt.ledger.cases < hunt.ledger.undecided:
                self._doubts.weight = sum(share.weight for share in self._shares)
            self._run(lambda: time.process_time() < deadline, time.process_time)
        self._make_up_cases()

    def _share_out(self, marks: Floats) -> None:
        hunt, size = self._hunt, len(self._hunt.space.axes)
        # Where an identity holds there is no slope to climb.
        is_identity = all(relation.op == "==" for relation in hunt.claim.relations)
        is_flat = is_identity and not hunt.claim.assumptions
        self._shares = [
            _Share(scattered(hunt, marks), 2, 7 if hunt.least_precision == FULL else 3),
            _Share(on_boundaries(hunt), 1.5, 0.5),
            self._doubts,
            _Share(climbs(hunt), *((1, 0.5) if is_flat else (6, min(size, 12)))),
        ]
        if not is_flat and size > 1:
            self._shares.insert(
                0, _Share(grids.along_axes(hunt), 1 if hunt.batch_size > 100 else 8, 1)
            )
        if self._is_frugal:
            self._shares = [_Share(few_ordinary(hunt), 1, 1)]
            if not is_identity:
                self._shares.insert(0, _Share(grids.along_axes(hunt, frugal=True), 2, 2))
        if any(axis.is_integer for axis in hunt.space.axes):
            weight = 12 if size == 1 else 3
            self._shares.append(_Share(sweeps.integer_runs(hunt), weight, weight))
        steps = sweeps.jumps(hunt.claim)
        for step, is_prime in steps.items():
            strategy = sweeps.across_jumps(hunt, step, is_prime)
            self._shares.append(_Share(strategy, 3 / len(steps), 3 / len(steps)))
            if is_prime and size == 1 and not self._effort.quick:
                self._primes.append(strategy)

    def _make_up_cases(self) -> None:
        """Go on while there are too few cases, and they come fast enough to reach the minimum."""
        hunt = self._hunt
        if not self._is_short():
            return
        self._pace(_MOST_WORK)
        if self._is_frugal:
            self._persist()
            # Drawn cases may all miss the hypotheses or defeat the quadrature.
            self._is_frugal = False
            self._share_out(landmarks(hunt.claim))
        self._persist()

    def _persist(self) -> None:
        """Each strategy in turn gets a spell of work, and another if that one gave enough."""
        hunt = self._hunt
        limit = hunt.work + _PATIENCE * self._scale
        spell = _SPELL * self._scale
        waiting, self._shares = self._shares, []
        while waiting and self._is_short() and hunt.work < limit and not hunt.is_over:
            self._shares = [waiting.pop(0)]
            start, before = hunt.work, hunt.ledger.cases
            while hunt.work < start + spell and self._is_short() and self._advance(self._work):
                pass
            gained, missing = hunt.ledger.cases - before, MIN_CASES - hunt.ledger.cases
            if gained * (limit - hunt.work) > missing * (hunt.work - start):
                waiting += self._shares

    def _work(self) -> float:
        return self._hunt.work

    def _is_short(self) -> bool:
        return self._hunt.ledger.cases < MIN_CASES

    def _pace(self, work: float) -> None:
        self._hunt.batch_work = work / 16
        self._hunt.probe_steps = int(work * 1e6 / 12)
        if self._rows is not None:
            # Each of a handful of cases deserves nearly the work that a violation would get.
            self._hunt.probe_steps += int(self._overtime * 1e6 / 4 / max(len(self._rows), 1))

    def _finish(self, strategy: Strategy) -> bool:
        return not any(self._hunt.is_over or self._hunt.work > self._overtime for _ in strategy)

    def _settle_urgent(self, limit: float) -> None:
        hunt = self._hunt
        has_strict = any(relation.op in ("<", ">", "!=") for relation in hunt.claim.relations)
        while hunt.ledger.urgent and hunt.work < limit and not hunt.is_over:
            doubt = hunt.ledger.urgent.popleft()
            if doubt.reason or has_strict or self._rows is not None or not self._is_frugal:
                hunt.settle(doubt, hunt.probe_steps * self._depth)
                self._depth = 1

    def _run(self, goes_on: Callable[[], bool], clock: Callable[[], float] | None = None) -> None:
        while goes_on() and self._advance(clock or self._work):
            pass

    def _advance(self, clock: Callable[[], float]) -> bool:
        hunt = self._hunt
        if hunt.is_over or not self._shares:
            return False
        share = min(self._shares, key=lambda share: share.spent / share.weight)
        before, hunt.case_work = clock(), share.case_work or hunt.case_work
        if next(share.strategy, True):
            self._shares.remove(share)
        share.spent += clock() - before
        share.case_work = hunt.case_work
        return True
