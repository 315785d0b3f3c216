"""Cases in order: boxes of integers, and the jumps of step functions."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from math import prod

import numpy as np

from harness.floats import Approx, FloatEvaluator, exact
from harness.floats.approx import EXACT_INTEGERS
from harness.language.analysis import isolate, steps_in
from harness.language.bounds import inferred_bounds
from harness.language.claim import Claim
from harness.language.structures import Fold, Span
from harness.language.tree import (
    Call,
    Expr,
    Name,
    Node,
    Number,
    Quantifier,
    fresh_name,
    walk,
)
from harness.language.types import Type
from harness.rigorous.sieves.primes import SIEVE_LIMIT, primes_in
from harness.search.common.optimiser import Floats
from harness.search.common.sampling import ORDINARY, draw
from harness.search.inline.grids import Indexes
from harness.search.inline.screening import Screened
from harness.search.inline.space import Batch, CaseSpace
from harness.search.inline.state import SearchState, Strategy

# So many cases of a batch may go to balls to keep a sweep free of gaps.
_BRIDGED = 4
# No two primes that the sieve reaches are further apart.
_WIDEST_GAP = 400


def integer_runs(state: SearchState) -> Strategy:
    """All small values of the integer variables."""
    axes = state.space.axes
    unbroken = all(axis.is_integer for axis in axes)
    for batch, side in integer_boxes(state, [i for i, axis in enumerate(axes) if axis.is_integer]):
        screened = state.test(batch)
        is_exact = all(np.all(np.abs(x[batch.inside]) < EXACT_INTEGERS) for x in batch.columns)
        unbroken = unbroken and is_exact and settled_prefix(state, screened) == len(screened.kept)
        if unbroken:
            state.box = max(state.box, side)
        yield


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


def jumps(claim: Claim) -> dict[Expr, bool]:
    """What is an integer at each jump of the claim, and whether it is always a prime."""
    found: dict[Expr, bool] = {}
    for node in (*claim.assumptions, *claim.relations):
        for argument, is_prime in chain(steps_in(node), *map(_ends_of_members, walk(node))):
            argument = _unrounded(argument)
            is_run = isinstance(argument, Name) and not is_prime
            if argument.free and argument.free <= claim.variables.keys():
                kinds = {claim.variables[name].kind for name in argument.free}
                # An integer jumps only with its own parts, which are listed too.
                is_made = argument.type <= Type.INTEGER and kinds != {"int"}
                if "complex" not in kinds and not is_made and not (is_run and kinds == {"int"}):
                    found[argument] = is_prime and found.get(argument, True)
    return found


def _unrounded(argument: Expr) -> Expr:
    match argument:
        case Call("floor", (inner,)) | Call("max", (inner, Number(0))):
            return _unrounded(inner)
    return argument


def _ends_of_members(node: Node) -> Iterator[tuple[Expr, bool]]:
    if (
        isinstance(node, Quantifier | Fold)
        and isinstance(node.over, Span)
        and node.over.is_discrete
    ):
        bounds = inferred_bounds(node)
        tested = (
            x.args[0] for x in walk(node.body) if isinstance(x, Call) and x.function == "isprime"
        )
        is_tested = node.kind == "Exists" and any(
            isinstance(x, Name) and x.name == node.variable for x in tested
        )
        is_prime = node.over.kind == "primes" or is_tested
        yield from (
            (end, is_prime) for end in (node.over.low, node.over.high, *bounds.lows, *bounds.highs)
        )


def beside(values: Floats) -> Floats:
    """Far enough from a jump to clear rounding, and close enough to stand for the limit."""
    return np.asarray(2.0**-40 * (np.abs(values) + 1))


def across_jumps(state: SearchState, argument: Expr, is_prime: bool) -> Strategy:
    """Both sides of each jump of one step function in turn, with any other variables drawn."""
    axes, level = state.space.axes, fresh_name("level", state.claim.variables)
    index = max(i for i, axis in enumerate(axes) if axis.name in argument.free)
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
        return np.asarray(at + side * (1 if axes[axis].is_integer else beside(at)))

    least = state.space.place(1, lambda axis, low, high: np.atleast_1d(np.clip(0.0, low, high)))
    first = np.nan_to_num(FloatEvaluator(least.env).value(argument).value.real, posinf=0, neginf=0)
    for levels in (_prime_levels if is_prime else _whole_levels)(state, first.item()):
        screened = state.test(state.space.place(3 * len(levels), partial(pick, levels, {})))
        yield
        if len(screened.kept) and not screened.counted.any():
            return


def _whole_levels(state: SearchState, first: float) -> Iterator[Floats]:
    done = 0
    while True:
        steps = np.arange(done, done := done + state.batch_size // 3)
        yield np.rint(first) + _outwards(steps, np.array(-np.inf), np.array(np.inf))


def _prime_levels(state: SearchState, first: float) -> Iterator[Floats]:
    low = max(int(first), 0)
    while low < SIEVE_LIMIT:
        primes = primes_in(low, low := low + max(4 * state.batch_size, _WIDEST_GAP))
        yield primes.astype(float)


def settled_prefix(state: SearchState, screened: Screened, extra_steps: int = 0) -> int:
    """How many cases come before the first that neither floats nor balls settle."""
    for bridged, row in enumerate(np.flatnonzero(~(screened.counted | screened.idle))):
        case = screened.batch.case(screened.kept[row])
        if bridged == _BRIDGED or not state.is_settled(case, extra_steps):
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
