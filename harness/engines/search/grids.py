"""Cases that are listed rather than drawn: simple values, runs of integers, and jumps."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import count
from math import prod

import numpy as np
from numpy.typing import NDArray

from harness.claims.floats import FloatEvaluator, exact
from harness.claims.primes import primes_up_to
from harness.claims.tree import Expr, Name, fresh_name
from harness.engines.optimiser import Floats
from harness.engines.search.distinct import keys_of
from harness.engines.search.hunt import Hunt, Strategy
from harness.engines.search.sampling import ORDINARY, SIMPLE, draw
from harness.engines.search.screening import Screened
from harness.engines.search.solving import isolate, step_arguments
from harness.engines.search.space import Batch, Exact, Space

Indexes = NDArray[np.intp]

# A finite domain up to this size is listed, and no case of it is drawn.
_LISTED = 4096
# Of each kind of doubt among the simple values, so many always go to balls.
_URGENT = 12
_SIMPLE_CASES = 1024
# So many cases of a batch may go to balls to keep a sweep free of gaps.
_BRIDGED = 4
# Far enough below a jump to clear rounding, and close enough to stand for the limit.
_BESIDE = 2.0**-40
# The share of the way to an end that is still to go.
_RUNGS = 2.0 ** -np.array([0, 1, 2, 4, 7, 11, 17, 26])
# Explicit bounds on primes are checked at least this far.
PRIME_REACH = 10**7


def simple_values(hunt: Hunt, landmarks: Floats) -> Strategy:
    """Closed ends, zero, small numbers and the claim's own constants, alone and together."""
    values = np.concatenate([SIMPLE[:8], landmarks, SIMPLE[8:]])
    size, kinds = len(hunt.space.axes), len(values) + 5

    def pick(choices: Indexes, axis: int, low: Floats, high: Floats) -> Floats:
        domain = hunt.space.axes[axis].domain
        low, high = (np.reshape(end, (-1, 1)) for end in np.broadcast_arrays(low, high))
        whole = hunt.space.axes[axis].is_integer
        ends = [low if whole or domain.low_closed else low * np.nan]
        ends.append(high if whole or domain.high_closed else high * np.nan)
        inner = [np.broadcast_to(values, (len(low), len(values))), (low + high) / 2]
        inner += [np.floor(low) + 1, np.ceil(high) - 1]
        inner = [np.where((low < part) & (part < high), part, np.nan) for part in inner]
        table = np.concatenate([*ends, *inner], axis=1)
        usable = np.isfinite(table) & ((table == np.rint(table)) | (not whole))
        rows = np.arange(len(choices)) % len(table)
        order = np.argsort(~usable, axis=1, kind="stable")
        places = choices[:, axis] % np.maximum(usable.sum(axis=1), 1)[rows]
        return np.asarray(table[rows, order[rows, places]])

    def run(choices: Indexes) -> None:
        rows = np.column_stack(hunt.space.place(len(choices), partial(pick, choices)).columns)
        hunt.note_tightest(hunt.test(_distinct(hunt.space, rows), urgent=_URGENT))

    run(np.tile(np.arange(kinds)[:, None], size))
    yield
    if size > 1:
        wanted = min(_SIMPLE_CASES, 2 * hunt.batch_size)
        side = min(kinds, int((wanted / 2) ** (1 / size)))
        box = (
            np.indices((side,) * size).reshape(size, -1).T if side > 1 else np.zeros((0, size), int)
        )
        drawn = (kinds * hunt.rng.random((wanted - len(box), size)) ** 3).astype(int)
        run(np.concatenate([box[np.argsort(box.max(axis=1), kind="stable")], drawn]))
        yield


def along_axes(hunt: Hunt) -> Strategy:
    """From the tightest case so far, one variable at a time towards each of its ends.

    Bounds are mostly sharp in a corner, and this reaches it in far fewer cases than a climb.
    """
    for index in [*range(len(hunt.space.axes))] * 2:
        if hunt.tightest:
            rows = np.concatenate(ladders(hunt.space, hunt.tightest[2], index))
            hunt.note_tightest(hunt.test(_distinct(hunt.space, rows)))
            yield


def ladders(space: Space, case: Exact, index: int) -> tuple[Floats, Floats]:
    """Rows that take one coordinate from an ordinary value to its low end, and to its high end."""
    centre = space.place_exactly([case])
    low, high = (end.value.item() for end in space.ends(space.axes[index], centre.env))
    middle = (low + high) / 2 if np.isfinite(high - low) else np.clip(0, low + 1, high - 1)
    rows = np.tile([column[0] for column in centre.columns], (2, len(_RUNGS), 1))
    for ladder, end in zip(rows, (low, high), strict=True):
        outwards = middle + np.sign(end) * (1 / _RUNGS - 1)
        ladder[:, index] = end + (middle - end) * _RUNGS if np.isfinite(end) else outwards
    return rows[0], rows[1]


def whole_domain(space: Space) -> Floats | None:
    """Every case as a row, if the domain is finite and small."""
    rows = np.zeros((1, 0))
    for index, axis in enumerate(space.axes):
        if not (axis.is_integer and axis.is_bounded):
            return None
        env = {space.axes[i].name: exact(rows[:, i]) for i in range(index)}
        low, high = (np.broadcast_to(end.value, len(rows)) for end in space.ends(axis, env))
        sizes = np.maximum(high - low + 1, 0)
        if not (sizes.sum() <= _LISTED and np.all(np.abs(low) < 2.0**52)):
            return None
        sizes = sizes.astype(int)
        offsets = np.arange(sizes.sum()) - np.repeat(sizes.cumsum() - sizes, sizes)
        rows = np.column_stack([np.repeat(rows, sizes, axis=0), np.repeat(low, sizes) + offsets])
    return rows


def listed(hunt: Hunt, rows: Floats) -> Strategy:
    while len(rows):
        some, rows = np.split(rows, [hunt.batch_size])
        hunt.note_tightest(hunt.test(hunt.space.place_rows(some), urgent=len(some)))
        yield


def integer_runs(hunt: Hunt) -> Strategy:
    """All small values of the integer variables. Where floats give out, balls go on alone."""
    axes = hunt.space.axes
    unbroken = len(axes) == 1
    by_balls: Strategy = iter(())
    for batch in integer_boxes(hunt, [i for i, axis in enumerate(axes) if axis.is_integer]):
        before = hunt.work
        screened = hunt.test(batch)
        if unbroken and (gap := _extend_sweep(hunt, screened, "every integer")) is not None:
            unbroken, by_balls = False, _exact_run(hunt, int(screened.columns[0][gap]))
        yield
        limit = 2 * hunt.work - before
        while hunt.work < limit and next(by_balls, True) is None:
            yield
        if len(axes) == 1 and len(screened.kept) and not screened.counted.any():
            break
    yield from by_balls


def integer_boxes(hunt: Hunt, integers: Sequence[int]) -> Iterator[Batch]:
    """These coordinates take all small values, in growing boxes. The others are drawn."""

    def pick(offsets: Indexes, axis: int, low: Floats, high: Floats) -> Floats:
        if axis in integers:
            return _outwards(offsets[integers.index(axis)], low, high)
        return draw(hunt.rng, low, high, offsets.shape[1], ORDINARY)

    for offsets in _boxes(hunt, [_run_length(hunt.space, index) for index in integers]):
        if offsets.shape[1]:
            yield hunt.space.place(offsets.shape[1], partial(pick, offsets))


def _exact_run(hunt: Hunt, first: int) -> Strategy:
    """The sweep of a claim's only variable from here on, until balls fail too."""
    low, high = (end.value.item() for end in hunt.space.ends(hunt.space.axes[0], {}))
    for size in count(abs(first)):
        values = [value for value in sorted({size, -size}) if low <= value <= high]
        if not (values and all(hunt.test_exactly((Fraction(value),)) for value in values)):
            return
        _note_sweep(hunt, "every integer", size)
        yield


def jumps(hunt: Hunt) -> dict[tuple[int, Expr, str], bool]:
    """For each step: its coordinate, its place as a function of a named integer, and if prime."""
    found: dict[tuple[int, Expr, str], bool] = {}
    level = fresh_name("level", hunt.claim.variables)
    for node in (*hunt.claim.assumptions, *hunt.claim.relations):
        for argument, is_prime in step_arguments(node):
            last = [i for i, axis in enumerate(hunt.space.axes) if axis.name in argument.free][-1:]
            if not last or not argument.free <= hunt.claim.variables.keys():
                continue
            axis = hunt.space.axes[last[0]]
            place = isolate(argument, Name(level), axis.name)
            is_run = axis.is_integer and not is_prime and argument == Name(axis.name)
            if place is not None and axis.domain.kind != "complex" and not is_run:
                found[last[0], place, level] = is_prime and found.get((last[0], place, level), True)
    return found


def across_jumps(hunt: Hunt, index: int, place: Expr, level: str, is_prime: bool) -> Strategy:
    """Both sides of each jump of one step function in turn, where a bound on it is tightest."""
    axes = hunt.space.axes

    def pick(
        levels: Floats, env: dict[str, Floats], axis: int, low: Floats, high: Floats
    ) -> Floats:
        if axis != index:
            env[axes[axis].name] = draw(hunt.rng, low, high, 3 * len(levels), ORDINARY)
            return env[axes[axis].name]
        known = {name: exact(values) for name, values in env.items()}
        at = FloatEvaluator({**known, level: exact(np.repeat(levels, 3))}).value(place).value.real
        side = np.tile([-1.0, 0.0, 1.0], len(levels))
        return np.asarray(at + side * (1 if axes[axis].is_integer else _BESIDE * (np.abs(at) + 1)))

    unbroken = len(axes) == 1
    for levels in _levels(hunt, is_prime):
        batch = hunt.space.place(3 * len(levels), partial(pick, levels, {}))
        was_inside = axes[index].name in hunt.swept
        screened = hunt.test(batch)
        unbroken = unbroken and _extend_sweep(hunt, screened, "both sides of every jump") is None
        yield
        if was_inside and not batch.inside.any():
            return


def _levels(hunt: Hunt, is_prime: bool) -> Iterator[Floats]:
    done = 0
    if not is_prime:
        while True:
            size = max(hunt.batch_size // 3, 1)
            yield _outwards(np.arange(done, done + size), np.array(-np.inf), np.array(np.inf))
            done += size
    for limit in (10**4, 10**6, PRIME_REACH + 19):  # the first prime beyond
        primes = primes_up_to(limit)
        while done < len(primes):
            some = primes[done : done + max(hunt.batch_size // 3, 1)]
            done += len(some)
            yield some.astype(float)


def _extend_sweep(hunt: Hunt, screened: Screened, what: str) -> int | None:
    """Note how far a sweep has come. Returns the row of its first gap, if it has one."""
    open_rows = [int(row) for row in np.flatnonzero(~screened.counted)[: _BRIDGED + 1]]
    for _ in range(_BRIDGED):
        if open_rows and hunt.is_settled(screened.batch.case(screened.kept[open_rows[0]])):
            del open_rows[0]
        else:
            break
    if done := open_rows[0] if open_rows else len(screened.kept):
        _note_sweep(hunt, what, abs(screened.columns[0][done - 1]))
    return open_rows[0] if open_rows else None


def _note_sweep(hunt: Hunt, what: str, reach: float) -> None:
    if not hunt.finding:
        hunt.swept[hunt.space.axes[0].name] = f"{what} up to {reach:,.8g} in size"


def _outwards(steps: Indexes, low: Floats, high: Floats) -> Floats:
    """The integers of a range in order of size: 0, 1, -1, 2, -2 and so on."""
    start = np.clip(0, low, high)
    if np.all(low >= 0) or np.all(high <= 0):
        return np.asarray(start + steps if np.all(low >= 0) else start - steps)
    return np.asarray(start + np.where(steps % 2, (steps + 1) // 2, -(steps // 2)))


def _run_length(space: Space, index: int) -> float:
    axis = space.axes[index]
    if axis.domain.low.free or axis.domain.high.free:
        return np.inf
    low, high = (float(end.value) for end in space.ends(axis, {}))
    length = 2 * max(-low, high) + 1 if low < 0 < high else high - low + 1
    return length if length >= 0 else 0


def _boxes(hunt: Hunt, lengths: Sequence[float]) -> Iterator[Indexes]:
    """Index tuples as columns, a batch at a time, each box before the next larger one."""
    inner = 0
    while inner < max(lengths):
        side = inner + 1
        while side < max(lengths) and _volume(side, lengths) < 2 * _volume(inner, lengths) + 64:
            side += 1 + side // 4
        shape = [int(min(side, length)) for length in lengths]
        if prod(shape) >= 2**62:
            return
        done = inner if len(shape) == 1 else 0
        while done < prod(shape):
            stop = min(done + hunt.batch_size, prod(shape))
            offsets = np.array(np.unravel_index(np.arange(done, stop), shape))
            done = stop
            yield offsets[:, offsets.max(axis=0) >= inner]
        inner = side


def _volume(side: int, lengths: Sequence[float]) -> float:
    return prod(min(side, length) for length in lengths)


def _distinct(space: Space, rows: Floats) -> Batch:
    firsts = np.unique(keys_of(rows.T, len(rows)), return_index=True)[1]
    return space.place_rows(rows[np.sort(firsts)])
