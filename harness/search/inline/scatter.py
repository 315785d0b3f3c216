"""Cases drawn at random, in floats and beyond them."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import cycle

import numpy as np

from harness.floats import FloatEvaluator
from harness.language.claim import Claim
from harness.language.structures import Recursion
from harness.language.tree import (
    INF,
    MINUS_INF,
    Binding,
    Compare,
    Expr,
    Node,
    PythonCall,
    substitute,
    walk,
)
from harness.language.types import Sort
from harness.search.common.optimiser import Floats
from harness.search.common.sampling import EXTREME, ORDINARY, VAST, WIDE, draw, draw_mixed, near
from harness.search.common.shrinking import Coordinates
from harness.search.inline.space import Batch, enclosure, rational
from harness.search.inline.state import SearchState, Strategy
from harness.search.outcome import MIN_CASES

# A claim of many constants would otherwise crowd out the simple values.
_MOST_LANDMARKS = 12
# A mixed batch costs several plain ones, case for case.
_LARGEST_MIXED = 2048
# Binary exponents of the scales that only balls reach, the most telling first.
_FAR = (2000, 200, 20000, 70, 600, 6000, 100, 60000)
# Offsets from a number other than zero need as many bits of precision.
_CLOSEST = 1500
# Batches of a costly claim: smaller ones are mostly overhead, and larger ones hard to interrupt.
_FEW, _MANY = 32, 72
# A few cases will not count, and another batch would cost more than these.
_SPARE = 4


def landmarks(claim: Claim) -> Floats:
    """The constants in the claim. Narrow trouble tends to lie at one of them."""
    found: dict[float, None] = {}
    evaluator = FloatEvaluator({})
    pending: list[Node] = [*claim.relations[::-1], *claim.assumptions[::-1]]
    while pending and len(found) < _MOST_LANDMARKS:
        node = pending.pop()
        is_plain = not node.free and not any(
            isinstance(n, Binding | Recursion | PythonCall) for n in walk(node)
        )
        if is_plain and isinstance(node, Expr) and node.sort is Sort.NUMBER:
            value = evaluator.value(node).value
            if np.isfinite(value) and np.isrealobj(value) and value not in (0, 1, 2, 3, 0.5):
                found.update({float(value): None, -float(value): None})
        else:
            pending.extend(node.children[::-1])
    return np.array(list(found))


def mixed_batch(state: SearchState, count: int, landmarks: Floats) -> Batch:
    """Each coordinate has a scale of its own, or lies on or beside another or a landmark."""
    rng = state.rng
    columns: list[Floats] = []
    pulls = rng.choice([0, 0.1, 0.5, 1], count)

    def pick(axis: int, low: Floats, high: Floats) -> Floats:
        values = draw_mixed(rng, low, high, count)
        others = values
        if len(landmarks):
            others = np.where(rng.random(count) < 0.3, rng.choice(landmarks, count), values)
        if columns:
            earlier = np.array(columns)[rng.integers(axis, size=count), np.arange(count)]
            earlier *= rng.choice([1, 1, 1, 1, -1], count)
            others = np.where(rng.random(count) < 0.85, earlier, others)
        others = near(rng, others)
        pulled = (rng.random(count) < pulls) & (low < others) & (others < high)
        columns.append(np.where(pulled, others, values))
        return columns[-1]

    return state.space.place(count, pick)


def scattered(state: SearchState, landmarks: Floats) -> Strategy:
    """Mostly ordinary sizes, where floats decide nearly every case; every scale in its turn."""
    for spread in cycle([None, ORDINARY, WIDE, VAST, ORDINARY, EXTREME, WIDE, *[ORDINARY] * 5]):
        count = state.batch_size
        if spread is None:
            batch = mixed_batch(state, min(count, _LARGEST_MIXED), landmarks)
            state.note_tightest(state.test(batch))
        else:
            count = count if spread <= WIDE else count // 4
            state.test(state.space.place(count, partial(_drawn, state, count, spread)))
        yield


def ordinary(state: SearchState) -> Strategy:
    """Many cases at little cost: ordinary sizes, and quadrature no sharper than each needs."""
    while True:
        _test_ordinary(state, state.batch_size)
        yield


def few_ordinary(state: SearchState) -> Strategy:
    """For a costly claim: some ordinary cases, and more only while there are too few."""
    while True:
        _test_ordinary(state, min(max(MIN_CASES - state.counts.cases + _SPARE, _FEW), _MANY))
        yield
        if state.counts.cases >= MIN_CASES:
            return


def _test_ordinary(state: SearchState, count: int) -> None:
    batch = state.space.place(count, partial(_drawn, state, count, ORDINARY))
    state.note_tightest(state.test(batch, precision=state.least_precision))


def _drawn(
    state: SearchState, count: int, spread: float, axis: int, low: Floats, high: Floats
) -> Floats:
    # At the usual spreads an integer would take a handful of values over and over.
    wider = state.space.axes[axis].is_integer and np.isinf(high - low).any()
    return draw(state.rng, low, high, count, max(spread, WIDE) if wider else spread)


def doubts(state: SearchState) -> Strategy:
    """The quota of balls: cases that floats left open, and cases that floats cannot hold."""
    far = far_cases(state)
    while True:
        for _ in range(2):
            if doubt := state.counts.next_doubt():
                state.settle(doubt)
                yield
        state.test_exactly(next(far))
        yield


def far_cases(state: SearchState) -> Iterator[Coordinates]:
    """Ordinary cases with some coordinates moved vastly far, or by vastly little."""
    size, rng = len(state.space.axes), state.rng
    exponents = cycle(_FAR)
    while True:
        batch = mixed_batch(state, 32, np.zeros(0))
        state.work += 200 * size
        for row in range(len(batch)):
            exponent = int(next(exponents) * rng.uniform(0.7, 1.4))
            moved = rng.random(size) < rng.choice([0, 0.5, 1])
            moved[rng.integers(size)] = True
            base = batch.case(row) if batch.inside[row] else (Fraction(1),) * size
            case: Coordinates = ()
            for entry, move in zip(base, moved | ~batch.inside[row], strict=True):
                case += (_moved(state, case, entry, exponent) if move else entry,)
            state.work += 50 * size
            yield case


def _moved(
    state: SearchState, earlier: Coordinates, entry: Fraction | Expr, exponent: int
) -> Fraction | Expr:
    axis, rng = state.space.axes[len(earlier)], state.rng
    point = state.space.point(earlier)
    low, high = (
        None
        if end in (INF, MINUS_INF)
        else (bounds := enclosure(substitute(end, point))) and bounds[i]
        for i, end in ((1, axis.domain.low), (0, axis.domain.high))
    )
    digits = Fraction(int(rng.integers(1 << 20, 1 << 21)), 1 << 20)
    large = digits * 2**exponent + int(rng.integers(64))
    small = digits / 2 ** min(exponent, _CLOSEST)
    options = [large, -large]
    if not axis.is_integer:
        options += [digits / 2**exponent, -digits / 2**exponent]
    anchors = [end for end in (low, high, entry, *earlier[-1:]) if isinstance(end, Fraction)]
    for test in state.claim.assumptions:  # an excluded point is often a pole
        if isinstance(test, Compare) and test.op == "!=" and test.left.free == {axis.name}:
            anchors += filter(None, [None if test.right.free else rational(test.right)])
    for anchor in anchors:
        step = int(rng.integers(1, 64)) if axis.is_integer else small * (abs(anchor) or 1)
        options.append(anchor + step if anchor == low or rng.random() < 0.5 else anchor - step)
    if low is not None and high is not None:
        options.append(low + (high - low) * Fraction(int.from_bytes(rng.bytes(12)), 1 << 96))
    elif low is not None or high is not None:
        options += [large * (1 if high is None else -1) + (low or high or 0)]
    if axis.is_integer:
        options = [Fraction(round(option)) for option in options]
    inside = [x for x in options if (low is None or low < x) and (high is None or x < high)]
    return inside[rng.integers(len(inside))] if inside else entry
