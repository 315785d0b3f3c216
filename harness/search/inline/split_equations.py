"""Equations in integers that are sums of parts in separate variables, met in the middle.

Their solutions are the only cases that can fail. Listing them takes about the square root of the
work of a sweep.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby, islice, permutations, product
from math import ceil, factorial, prod

import numpy as np

from harness.floats import FloatEvaluator, exact
from harness.floats.approx import EXACT_INTEGERS
from harness.floats.rows import Rows
from harness.floats.whole import is_integral, whole
from harness.language.analysis import is_equation
from harness.language.claim import Claim
from harness.language.tree import Call, Compare, Expr, balanced, call, conjuncts, negate, number
from harness.search.common.zero_sums import MODULUS, Integers, ZeroSums
from harness.search.inline.solving import Solved, solve_lines
from harness.search.inline.state import LARGEST_BATCH, SearchState

# Two parts are swept as fast by solving for one. With many, even choosing a split is slow.
_PARTS = range(3, 11)
# Solutions that take more than this share of the work to test are common enough to be drawn.
_TESTING = 0.15
# Each round takes about so many times the work of the one before.
_GROWTH = 2.5
# A part may have so many variables, each of which gains a value when its rows grow so many times.
_MOST_JOINED, _LARGE_STEP = 4, 16
_MOST_ORDERS, _MOST_DOUBTS = 720, 4
_PER_SOLUTION, _PER_ENTRY = 0.5, 1.0
# Its powers scatter the residues, and weigh several equations so that their sum stands for all.
_WEIGHT = 0x1E3779B97F4A7C15

Ranges = dict[str, range]


def split_equations(claim: Claim) -> Iterator[Solved]:
    """The claim under the equations that any failure must meet, where those split."""
    if any(domain.kind != "int" for domain in claim.variables.values()):
        return
    denials = (filter(is_equation, conjuncts(negate(each))) for each in claim.relations)
    for equations in dict.fromkeys(map(tuple, denials)):
        narrowed = replace(claim, assumptions=(*claim.assumptions, *equations))
        if _parts(narrowed) and _parts((solved := solve_lines(narrowed)).claim):
            yield solved


@dataclass(frozen=True)
class _Table:
    """The values of the variables of one part, as rows, and its residue at each."""

    names: list[str]
    values: Integers
    residues: Integers

    @property
    def kind(self) -> tuple[bytes, bytes]:
        return self.values.tobytes(), self.residues.tobytes()


class Meeting:
    """Tests the solutions in growing boxes."""

    def __init__(self, state: SearchState, work: float) -> None:
        self._state, self._limit, self._testing = state, work, _TESTING * work
        self._parts = _parts(state.claim)
        self._is_unbroken = True
        self._covered: Ranges = {}
        state.batch_work = self._testing / 8

    @property
    def covered(self) -> str:
        """The box in which every solution was settled, if there is one."""
        spans = (
            f"{', '.join(names)} from {span[0]:,} to {span[-1]:,}"
            for span, names in groupby(self._covered, self._covered.__getitem__)
        )
        return " and ".join(spans)

    def run(self) -> None:
        state, size, spent = self._state, 8.0, 0.0
        done: Ranges = {}
        while state.work + _GROWTH * spent < self._limit and self._testing > 0:
            before, ranges = state.work, self._ranges(size)
            if ranges == done != self._ranges(_LARGE_STEP * size):
                size *= _GROWTH
                continue
            if ranges == done or not all(ranges.values()) or not self._meet(ranges, done):
                return
            if self._is_unbroken:
                self._covered = ranges
            done, spent = ranges, state.work - before
            # The first rounds are all overhead.
            size *= 2 if spent < self._limit / 200 else _GROWTH ** (1 / ceil(len(self._parts) / 2))

    def _ranges(self, size: float) -> Ranges:
        """About so many rows for each part, from the integers of least size."""
        sides = {
            name: ceil(size ** (1 / len(names))) + 1 for names in self._parts for name in names
        }
        ranges: Ranges = {}
        for axis in self._state.space.axes:
            # An end that depends on other variables is taken at its widest.
            env = {name: exact([span[0], span[-1]]) for name, span in ranges.items()}
            first, last = self._state.space.ends(axis, env)
            low, high, side = first.value.min(), last.value.max(), sides[axis.name]
            if axis.domain.low.free and axis.domain.low.free <= ranges.keys():
                low = min(low, *(ranges[name][0] for name in axis.domain.low.free))
            start = max(low, min(-(side // 2), high - side + 1))
            if not (abs(start) < EXACT_INTEGERS / 2 and start <= high):
                return {axis.name: range(0)}
            ranges[axis.name] = range(int(start), int(min(start + side, high + 1)))
        return ranges

    def _meet(self, ranges: Ranges, done: Ranges) -> bool:
        """Test the solutions that the last box did not hold. Returns whether to go on."""
        state = self._state
        tables = [self._table(names, part, ranges) for names, part in self._parts.items()]
        if not all(len(table.residues) for table in tables):
            return True
        constant = int(tables.pop().residues[0])
        kinds = [[x for x in tables if x.kind == k] for k in dict.fromkeys(x.kind for x in tables)]
        tables = [table for kind in kinds for table in kind]
        sums = ZeroSums([(kind[0].residues, len(kind)) for kind in kinds], constant)
        if state.work + sums.work > self._limit or (choices := sums.choices()) is None:
            return False
        state.work += sums.work + _PER_SOLUTION * len(choices)
        is_new = np.full(len(choices), not done)
        for table, places in zip(tables, choices.T, strict=True):
            for name, values in zip(table.names, table.values.T, strict=True) if done else ():
                is_new |= ((values < done[name].start) | (values >= done[name].stop))[places]
        blocks = np.split(
            choices[is_new], np.cumsum([len(kind) for kind in kinds[:-1]], dtype=int), 1
        )
        choices = np.hstack([np.sort(block) for block in blocks])
        # Those whose terms cancel in pairs are many, and must not crowd out the others.
        terms = [table.residues[places] for table, places in zip(tables, choices.T, strict=True)]
        residues = np.column_stack([*terms, np.full(len(choices), constant)])
        is_trivial = (np.sort(residues) == np.sort(-residues % MODULUS)).all(axis=1)
        orders = _orders(tuple(map(len, kinds)))
        self._is_unbroken &= len(orders) == prod(factorial(len(kind)) for kind in kinds)
        self._test(tables, choices[~is_trivial], orders, 0)
        if self._is_unbroken:
            self._test(tables, choices[is_trivial], orders, _TESTING * self._limit / 2)
        return not state.is_over

    def _table(self, names: frozenset[str], part: Expr, ranges: Ranges) -> _Table:
        own = [name for name in ranges if name in names]
        shape = [len(ranges[name]) for name in own]
        values = np.indices(shape).reshape(len(own), prod(shape)).T
        values += np.array([ranges[name].start for name in own], int)
        evaluator = FloatEvaluator(dict(zip(own, map(exact, values.T), strict=True)))
        is_met = np.ones(len(values), bool)
        for assumption in self._state.claim.assumptions:
            if assumption.free <= names:
                is_met &= ~evaluator.truth(assumption).false
        modulus = np.full(len(values), MODULUS, object)
        residues, known = whole(Rows(evaluator, len(values)), part, modulus)
        self._state.charge(evaluator)
        self._state.work += _PER_ENTRY * len(values)
        self._is_unbroken &= bool(known[is_met].all())
        return _Table(own, values[is_met & known], residues[is_met & known].astype(np.int64))

    def _test(
        self, tables: Sequence[_Table], choices: Integers, orders: Integers, spare: float
    ) -> None:
        """In each order of the equal parts, which the rest of the claim may tell apart."""
        state, names = self._state, [name for table in tables for name in table.names]
        columns = [names.index(axis.name) for axis in state.space.axes]
        while len(choices) and self._testing > spare and not state.is_over:
            count = ceil(min(8 * state.batch_size, LARGEST_BATCH) / len(orders))
            some, choices = np.split(choices, [count])
            places = some[:, orders].reshape(-1, len(tables))
            rows = np.hstack([x.values[each] for x, each in zip(tables, places.T, strict=True)])
            before = state.work
            screened = state.test(state.space.place_rows(rows[:, columns].astype(float)))
            doubts = screened.kept[~(screened.counted | screened.idle)]
            settled = (state.is_settled(screened.batch.case(row)) for row in doubts[:_MOST_DOUBTS])
            self._is_unbroken &= not state.is_over and sum(settled) == len(doubts)
            self._testing -= state.work - before
        self._is_unbroken &= not len(choices)


@cache
def _orders(counts: tuple[int, ...]) -> Integers:
    """Ways to rearrange columns within consecutive groups of these sizes."""
    groups = np.split(np.arange(sum(counts)), np.cumsum(counts)[:-1])
    each = product(*(islice(permutations(group), _MOST_ORDERS) for group in groups))
    return np.array([sum(order, ()) for order in islice(each, _MOST_ORDERS)])


def _parts(claim: Claim) -> dict[frozenset[str], Expr]:
    """The assumed equations as one sum, by variables, with the constant last. Or nothing."""
    terms: list[Expr] = []
    for index, test in enumerate(claim.assumptions, start=1):
        if isinstance(test, Compare) and test.op == "==":
            own = list(_terms(call("sub", test.left, test.right)))
            if all(is_integral(x, True) for x in own) and len(_separate(own)) in _PARTS:
                weight = number(pow(_WEIGHT, index, int(EXACT_INTEGERS)))
                terms += (call("mul", weight, term) for term in own)
    groups = _separate(terms)
    if len(groups) not in _PARTS or sum(map(len, groups)) < len(claim.variables):
        return {}
    if max(map(len, groups)) > _MOST_JOINED:
        return {}
    parts = {names: [x for x in terms if x.free & names] for names in groups}
    parts[frozenset()] = [number(0), *(x for x in terms if not x.free)]
    return {names: balanced("add", own) for names, own in parts.items()}


def _terms(expr: Expr) -> Iterator[Expr]:
    match expr:
        case Call("add", args):
            yield from (term for arg in args for term in _terms(arg))
        case Call("sub", (left, right)):
            yield from (*_terms(left), *_terms(call("neg", right)))
        case Call("neg", (inner,)):
            yield from (call("neg", term) for term in _terms(inner))
        case Call("mul", (factor, inner)) | Call("mul", (inner, factor)) if not all(
            x.free for x in expr.args
        ):
            factor, inner = sorted((factor, inner), key=lambda x: len(x.free))
            yield from (call("mul", factor, term) for term in _terms(inner))
        case _:
            yield expr


def _separate(terms: Sequence[Expr]) -> list[frozenset[str]]:
    """The finest groups of variables such that no term mentions two."""
    groups: list[frozenset[str]] = []
    for names in (term.free for term in terms if term.free):
        joined = names.union(*(group for group in groups if group & names))
        groups = [*(group for group in groups if not group & names), joined]
    return groups
