"""Cases in order and without gaps: runs of integers, and the jumps of step functions."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import count
from math import prod

import numpy as np

from harness.floats import Approx, FloatEvaluator, exact
from harness.floats.approx import EXACT_INTEGERS
from harness.language.analysis import isolate, steps_in
from harness.language.claim import Claim
from harness.language.primes import primes_up_to
from harness.language.tree import Expr, Name, fresh_name
from harness.search.common.optimiser import Floats
from harness.search.common.sampling import ORDINARY, draw
from harness.search.inline.grids import Indexes
from harness.search.inline.screening import Screened
from harness.search.inline.space import Batch, CaseSpace
from harness.search.inline.state import SearchState, Strategy

EVERY_INTEGER = "every integer"
# So many cases of a batch may go to balls to keep a sweep free of gaps.
_BRIDGED = 4
# Far enough from a jump to clear rounding, and close enough to stand for the limit.
_BESIDE = 2.0**-40
# The first prime beyond 10**7, which is as far as two CPU seconds go with a costly bound.
_LAST_PRIME = 10_000_019


def integer_runs(state: SearchState) -> Strategy:
    """All small values of the integer variables. Where floats give out, balls go on alone."""
    axes = state.space.axes
    unbroken = all(axis.is_integer for axis in axes)
    by_balls: Strategy = iter(())
    for batch, side in integer_boxes(state, [i for i, axis in enumerate(axes) if axis.is_integer]):
        before = state.work
        screened = state.test(batch)
        sizes = np.abs(batch.columns[0][batch.inside])
        if unbroken := unbroken and bool(np.all(sizes < EXACT_INTEGERS)):
            done = _settled_prefix(state, screened)
            if unbroken := done == len(screened.kept):
                state.box = max(state.box, side)
            elif len(axes) == 1:
                gap = abs(screened.columns[0][done])
                sizes, by_balls = sizes[sizes < gap], _exact_run(state, int(gap))
                state.box += len(sizes)
            if len(axes) == 1 and len(sizes):
                _note_run(state, sizes[-1])
        yield
        limit = 2 * state.work - before
        while state.work < limit and next(by_balls, True) is None:
            yield
        if len(axes) == 1 and len(screened.kept) and not (screened.counted | screened.idle).any():
            break
    yield from by_balls


def integer_boxes(state: SearchState, integers: Sequence[int]) -> Iterator[tuple[Batch, int]]:
    """These coordinates take all small values, in growing boxes. The others are drawn.

    Each batch comes with the side of the largest box that is then complete.
    """

    def pick(offsets: Indexes, axis: int, low: Floats, high: Floats) -> Floats:
        if axis in integers:
            return _outwards(offsets[integers.index(axis)], low, high)
        return draw(state.rng, low, high, offsets.shape[1], ORDINARY)

    for offsets, side in _boxes(state, [_run_length(state.space, index) for index in integers]):
        if offsets.shape[1]:
            yield state.space.place(offsets.shape[1], partial(pick, offsets)), side


def _exact_run(state: SearchState, first: int) -> Strategy:
    """The sweep of a claim's only variable from here on, until balls fail too."""
    low, high = (end.value.item() for end in state.space.ends(state.space.axes[0], {}))
    for size in count(first):
        values = [value for value in sorted({size, -size}) if low <= value <= high]
        if not (values and all(state.test_exactly((Fraction(value),)) for value in values)):
            return
        _note_run(state, size)
        state.box += len(values)
        yield


def _note_run(state: SearchState, size: float) -> None:
    # Of two integers of one size the positive comes first, so the other may still be to come.
    both_signs = state.space.ends(state.space.axes[0], {})[0].value < 0
    state.swept[EVERY_INTEGER] = {None: size - int(both_signs)}


def jumps(claim: Claim) -> dict[Expr, bool]:
    """What is an integer at each jump of the claim, and whether it is always a prime."""
    found: dict[Expr, bool] = {}
    for node in (*claim.assumptions, *claim.relations):
        for argument, is_prime in steps_in(node):
            is_run = isinstance(argument, Name) and not is_prime
            if argument.free and argument.free <= claim.variables.keys():
                kinds = {claim.variables[name].kind for name in argument.free}
                if "complex" not in kinds and not (is_run and kinds == {"int"}):
                    found[argument] = is_prime and found.get(argument, True)
    return found


def across_jumps(state: SearchState, argument: Expr, is_prime: bool) -> Strategy:
    """Both sides of each jump of one step function in turn, where a bound on it is tightest."""
    axes, level = state.space.axes, fresh_name("level", state.claim.variables)
    index = max(i for i, axis in enumerate(axes) if axis.name in argument.free)
    reach = state.swept.setdefault("both sides of every jump", {})
    reach[argument] = 0
    if not (place := isolate(argument, Name(level), axes[index].name)):
        return

    def pick(
        levels: Floats, env: dict[str, Approx], axis: int, low: Floats, high: Floats
    ) -> Floats:
        if axis != index:
            env[axes[axis].name] = exact(draw(state.rng, low, high, 3 * len(levels), ORDINARY))
            return env[axes[axis].name].value
        at = FloatEvaluator({**env, level: exact(np.repeat(levels, 3))}).value(place).value.real
        side = np.tile([-1.0, 0.0, 1.0], len(levels))
        return np.asarray(at + side * (1 if axes[axis].is_integer else _BESIDE * (np.abs(at) + 1)))

    least = state.space.place(1, lambda axis, low, high: np.atleast_1d(np.clip(0.0, low, high)))
    first = np.nan_to_num(FloatEvaluator(least.env).value(argument).value.real, posinf=0, neginf=0)
    unbroken = len(axes) == 1 and bool(state.space.ends(axes[0], {})[0].value >= 0)
    for levels in _prime_levels(state) if is_prime else _whole_levels(state, first.item()):
        screened = state.test(state.space.place(3 * len(levels), partial(pick, levels, {})))
        tried = screened.columns[index]
        if unbroken and len(tried):
            done = _settled_prefix(state, screened)
            rising = tried[-1] >= max(tried[0], reach[argument])
            if done and rising:
                reach[argument] = tried[done - 1]
            unbroken = rising and done == len(tried)
        yield
        is_past = reach[argument] and not screened.batch.inside.any()
        if is_past or (len(tried) and not screened.counted.any()):
            return


def _whole_levels(state: SearchState, first: float) -> Iterator[Floats]:
    done = 0
    while True:
        steps = np.arange(done, done := done + state.batch_size // 3)
        yield np.rint(first) + _outwards(steps, np.array(-np.inf), np.array(np.inf))


def _prime_levels(state: SearchState) -> Iterator[Floats]:
    done = 0
    # A sieve of the full size is wasted on a claim that fails early or has a short domain.
    for limit in (10**4, 10**6, _LAST_PRIME):
        primes = primes_up_to(limit)
        while done < len(primes):
            some = primes[done : done + state.batch_size // 3]
            done += len(some)
            yield some.astype(float)


def _settled_prefix(state: SearchState, screened: Screened) -> int:
    """How many cases come before the first that neither floats nor balls settle."""
    for bridged, row in enumerate(np.flatnonzero(~(screened.counted | screened.idle))):
        if bridged == _BRIDGED or not state.is_settled(screened.batch.case(screened.kept[row])):
            return int(row)
    return len(screened.kept)


def _outwards(steps: Indexes, low: Floats, high: Floats) -> Floats:
    """The integers of a range in order of size: 0, 1, -1, 2, -2 and so on."""
    start = np.clip(0, low, high)
    if np.all(low >= 0) or np.all(high <= 0):
        return np.asarray(start + steps if np.all(low >= 0) else start - steps)
    return np.asarray(start + np.where(steps % 2, (steps + 1) // 2, -(steps // 2)))


def _run_length(space: CaseSpace, index: int) -> float:
    axis = space.axes[index]
    if axis.domain.low.free or axis.domain.high.free:
        return np.inf
    low, high = (float(end.value) for end in space.ends(axis, {}))
    length = 2 * max(-low, high) + 1 if low < 0 < high else high - low + 1
    return length if length >= 0 else 0


def _boxes(state: SearchState, lengths: Sequence[float]) -> Iterator[tuple[Indexes, int]]:
    """Index tuples as columns, a batch at a time, each box before the next larger one."""
    inner = 0
    while inner < max(lengths) and min(lengths) > 0:
        covered = _volume(inner, lengths)
        side, wanted = inner + 1, covered + max(covered, state.batch_size)
        while side < max(lengths) and _volume(side, lengths) < wanted:
            side += 1 + side // 4
        shape = [int(min(side, length)) for length in lengths]
        if prod(shape) >= 2**62:
            return
        done = inner if len(shape) == 1 else 0
        while done < prod(shape):
            stop = min(done + state.batch_size, prod(shape))
            offsets = np.array(np.unravel_index(np.arange(done, stop), shape))
            done = stop
            complete = done if len(shape) == 1 else side if done == prod(shape) else inner
            yield offsets[:, offsets.max(axis=0) >= inner], complete
        inner = side


def box_volume(state: SearchState) -> float:
    lengths = (_run_length(state.space, index) for index in range(len(state.space.axes)))
    return _volume(state.box, list(lengths))


def box_range(state: SearchState, index: int) -> str:
    domain = state.space.axes[index].domain
    if domain.free:
        return f"each of its first {state.box:,} values"
    low, high = (end.value for end in state.space.ends(state.space.axes[index], {}))
    values = np.clip(
        _outwards(np.array([0, state.box - 2, state.box - 1]).clip(0), low, high), low, high
    )
    return f"every integer from {values.min():,.0f} to {values.max():,.0f}"


def _volume(side: int, lengths: Sequence[float]) -> float:
    return prod(min(side, length) for length in lengths)
