"""Sharing the effort between the strategies."""

import time
from dataclasses import dataclass

from harness.engines.outcome import MIN_CASES, Effort
from harness.engines.search import grids
from harness.engines.search.climbing import climbs
from harness.engines.search.hunt import Hunt, Strategy
from harness.engines.search.scatter import doubts, landmarks, scattered

# Counted work, in rough seconds. A claim gets enough for the usual cases, within these bounds.
_LEAST_WORK, _MOST_WORK = 0.05, 0.3
_USUAL_CASES = 2000
# A search may go on to this, to reach the minimum of cases or to finish a sweep of the primes.
_OVERTIME = 1.5
_QUICK = 0.25


@dataclass
class _Share:
    strategy: Strategy
    weight: float
    spent: float = 0.0
    case_work: float | None = None  # strategies visit cases of very different cost


class Schedule:
    """Always advances the strategy that is furthest behind its share."""

    def __init__(self, hunt: Hunt, effort: Effort, started: float) -> None:
        self._hunt, self._effort, self._started = hunt, effort, started
        self._scale = _QUICK if effort.quick else 1.0
        self._allowance = _LEAST_WORK * self._scale
        self._rows = grids.whole_domain(hunt.space)
        self._shares: list[_Share] = []
        self._primes: list[Strategy] = []
        self._is_listed = False

    @property
    def tried_all(self) -> bool:
        return self._is_listed

    def open(self) -> None:
        """A short search, after which a proof is worth trying."""
        hunt = self._hunt
        self._pace()
        if self._rows is not None:
            self._is_listed = self._finish(grids.listed(hunt, self._rows))
            self._settle_urgent(self._overtime if self._is_short() else self._allowance)
            return
        marks = landmarks(hunt.claim)
        self._finish(grids.simple_values(hunt, marks))
        self._allowance = self._scale * min(_LEAST_WORK + _USUAL_CASES * hunt.case_work, _MOST_WORK)
        self._pace()
        self._settle_urgent(self._allowance / 4)
        only_identities = all(relation.op == "==" for relation in hunt.claim.relations)
        self._shares = [
            _Share(scattered(hunt, marks), 4),
            _Share(doubts(hunt), 1.5),
            _Share(climbs(hunt), 1 if only_identities and not hunt.claim.assumptions else 4),
        ]
        if any(axis.is_integer for axis in hunt.space.axes):
            self._shares.append(_Share(grids.integer_runs(hunt), 8 / len(hunt.space.axes)))
        steps = grids.jumps(hunt)
        for step, is_prime in steps.items():
            strategy = grids.across_jumps(hunt, *step, is_prime)
            self._shares.append(_Share(strategy, 3 / len(steps)))
            if is_prime and len(hunt.space.axes) == 1 and not self._effort.quick:
                self._primes.append(strategy)
        limit = hunt.work + self._allowance / 5
        while hunt.work < limit and self._advance():
            pass

    def complete(self) -> None:
        hunt, budget = self._hunt, self._effort.budget
        if self._rows is not None:
            self._settle_urgent(self._overtime if self._is_short() else self._allowance)
        for strategy in self._primes:
            self._finish(strategy)
        while hunt.work < self._allowance and budget is None and self._advance():
            pass
        while budget is not None and self._elapsed < budget and self._advance():
            pass
        del self._shares[2:]
        while hunt.work < self._overtime and self._is_short() and self._advance():
            # What is missing is cases, so they should come from whatever gives some.
            hunt.probe_steps = max(hunt.probe_steps, 20_000)

    @property
    def _elapsed(self) -> float:
        return time.process_time() - self._started

    @property
    def _overtime(self) -> float:
        return max(_OVERTIME * self._scale, self._effort.budget or 0)

    def _is_short(self) -> bool:
        return self._hunt.ledger.cases < MIN_CASES

    def _pace(self) -> None:
        total = max(self._allowance, min(self._effort.budget or 0, 10) / 4)
        self._hunt.batch_work = total / 16
        self._hunt.probe_steps = int(total * 1e6 / 12)
        if self._rows is not None:
            # Each of a handful of cases deserves the work that a violation would get.
            self._hunt.probe_steps += int(self._overtime * 1e6 / 2 / max(len(self._rows), 1))

    def _finish(self, strategy: Strategy) -> bool:
        return not any(self._hunt.finding or self._hunt.work > self._overtime for _ in strategy)

    def _settle_urgent(self, limit: float) -> None:
        hunt = self._hunt
        limit = max(limit, self._effort.budget or 0) if self._rows is not None else limit
        while hunt.ledger.urgent and hunt.work < limit and not hunt.finding:
            hunt.settle(hunt.ledger.urgent.popleft())

    def _advance(self) -> bool:
        hunt = self._hunt
        if hunt.finding or not self._shares:
            return False
        share = min(self._shares, key=lambda share: share.spent / share.weight)
        before, hunt.case_work = hunt.work, share.case_work or hunt.case_work
        if next(share.strategy, True):
            self._shares.remove(share)
        share.spent += hunt.work - before
        share.case_work = hunt.case_work
        return True
