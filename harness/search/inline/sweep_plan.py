"""Which sweeps a claim gets, and how far each goes."""

from collections.abc import Callable, Iterator

import numpy as np

from harness.language.analysis import comparisons, is_equation
from harness.language.claim import Claim
from harness.language.functions import record_of
from harness.language.structures import Fold, Span
from harness.language.tree import Binder, Call, Node, walk
from harness.language.types import Type
from harness.search.inline import sweeps
from harness.search.inline.heights import up_the_plane
from harness.search.inline.marching import March
from harness.search.inline.state import SearchState, Strategy

Weighted = tuple[Strategy, float]

# So many cases of a claim of arithmetic are listed, unless that takes more than this work.
_LISTED, _LISTING_WORK = 2**20, 1_500_000
# Blocks take a claim about primes or factors this far, and one with another sum the second way.
_SIEVED_DISTANCE, _SUMMED_DISTANCE = 10**7, 2**20
# A bound that is nearly sharp leaves few blocks to pass over, and most of that way to list.
_SIEVED_WORK = 2_000_000
# Where the margin is small or shrinking a sweep goes so many times as far, for this much work.
_FURTHER, _FURTHER_WORK = 10, 400_000
# This takes zeta to a height of about 20,000.
_HEIGHTS_WORK = 900_000
# The weights in a long search. Little but a sweep can find a late failure about primes.
_USUAL_WEIGHT, _SIEVED_WEIGHT = 12, 60


class SweepPlan:
    def __init__(self, state: SearchState, scale: float, credit: float) -> None:
        """`scale` is of the default effort, and `credit` is the work allowed for sieves."""
        self._state, self._scale, self._credit = state, scale, credit
        self._march = March(state)
        self._is_sieved = any(map(_needs_sieve, state.claim.nodes))
        self._is_identity = all(map(is_equation, state.claim.relations))
        has_sums = any(_is_sum(part) for node in state.claim.nodes for part in walk(node))
        self._distance = _SUMMED_DISTANCE if has_sums or self._is_sieved else np.inf
        self._boxes = None
        if not self._march and any(axis.is_integer for axis in state.space.axes):
            self._boxes = sweeps.integer_runs(state)
        self._heights: list[Strategy] = []

    def short(self) -> Iterator[Weighted]:
        """Those that share the usual effort with the other strategies."""
        state, steps = self._state, sweeps.jumps(self._state.claim)
        if self._boxes:
            yield self._boxes, 3
        if self._march:
            is_whole = state.space.axes[0].is_integer
            yield self._march.onwards(self._distance, self._credit), 12 if is_whole else 3
            if is_whole or state.space.ends(state.space.axes[0], {})[0].value < 0:
                steps = {step: False for step, is_prime in steps.items() if not is_prime}
            elif state.swept_every_jump:
                steps = {}
        for step, is_prime in steps.items():
            yield sweeps.across_jumps(state, step, is_prime), 3 / len(steps)

    def finish(self, has_budget: bool) -> None:
        """No slope leads to a failure of divisibility, so only a long sweep finds a late one."""
        state, march = self._state, self._march
        is_arithmetic = _is_arithmetic(state.claim)
        # Between its jumps an identity has more places to fail than at them.
        if march and (is_arithmetic or (self._is_sieved and not self._is_identity)):
            distance = _SIEVED_DISTANCE if self._is_sieved else self._distance
            onwards = march.onwards(distance, self._credit)
            work = _SIEVED_WORK if self._is_sieved else _LISTING_WORK
            self._run(onwards, work, lambda: march.listed < _LISTED)
        if self._boxes and is_arithmetic:
            self._run(self._boxes, _LISTING_WORK, lambda: sweeps.box_volume(state) < _LISTED)
        if march and self._scale >= 1 and not has_budget:
            distance = _FURTHER * max(self._distance, _SIEVED_DISTANCE)
            onwards = march.onwards(distance, state.sieving + _FURTHER_WORK)
            self._run(onwards, _FURTHER_WORK, lambda: march.is_promising)
        self._heights = [] if self._is_identity else list(up_the_plane(state))
        for strategy in self._heights:
            self._run(strategy, _HEIGHTS_WORK / len(self._heights), lambda: True)

    def endless(self) -> Iterator[Weighted]:
        """Those that go on under a budget, once they have been finished."""
        if self._march:
            weight = _SIEVED_WEIGHT if self._is_sieved else _USUAL_WEIGHT
            yield self._march.onwards(np.inf, self._credit), weight
        yield from ((each, _USUAL_WEIGHT / len(self._heights)) for each in self._heights)

    def _run(self, strategy: Strategy, work: float, goes_on: Callable[[], bool]) -> None:
        """In large batches. What it spends on sieves is extra."""
        state = self._state
        limit = state.work - state.sieving + work * self._scale
        usual, state.batch_work = state.batch_work, work * self._scale / 32
        while not state.is_over and state.work - state.sieving < limit and goes_on():
            if next(strategy, True):
                break
        state.batch_work = usual


def bounds_a_count(claim: Claim) -> bool:
    """Whether it is an inequality in one variable about primepi, or a sum of that kind."""
    parts = (part for node in claim.relations if not is_equation(node) for part in walk(node))
    return len(claim.variables) == 1 and any(
        record_of(x.function).sieves if isinstance(x, Call) else _is_sum(x) and _needs_sieve(x)
        for x in parts
        if x.free
    )


def _is_sum(node: Node) -> bool:
    return isinstance(node, Binder | Fold) and node.kind in ("Sum", "Product")


def _needs_sieve(node: Node) -> bool:
    def is_sieved(part: Node) -> bool:
        if isinstance(part, Call):
            record = record_of(part.function)
            return record.factors or record.steps_at_primes or bool(record.sieves)
        if isinstance(part, Span):
            return part.kind == "primes"
        return isinstance(part, Binder) and part.over_primes

    return any(map(is_sieved, walk(node)))


def _is_arithmetic(claim: Claim) -> bool:
    """About integers alone, and about their divisors, remainders or equations."""
    calls = (part for node in claim.nodes for part in walk(node) if isinstance(part, Call))
    return all(domain.kind == "int" for domain in claim.variables.values()) and (
        any(record_of(each.function).steps and each.type <= Type.RATIONAL for each in calls)
        or any(map(_needs_sieve, claim.nodes))
        or not all(node.is_plain for node in claim.nodes)
        or any(map(is_equation, claim.assumptions))
        or any(test.op == "!=" for each in claim.relations for test in comparisons(each))
    )
