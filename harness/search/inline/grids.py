"""Cases that are listed rather than drawn: simple values, corners, and small finite domains."""

import sys
from contextlib import suppress
from functools import partial
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from harness.errors import ClaimError
from harness.floats import FULL, FloatEvaluator, Precision, exact
from harness.floats.approx import EXACT_INTEGERS
from harness.floats.rows import spread
from harness.language.claim import Claim
from harness.language.magnitude import rough_value
from harness.language.tree import Expr, call, number, walk
from harness.search.common.distinct import keys_of
from harness.search.common.optimiser import Floats
from harness.search.common.sampling import SIMPLE
from harness.search.common.shrinking import Coordinates
from harness.search.inline.space import Batch, CaseSpace
from harness.search.inline.state import SearchState, Strategy

Indexes = NDArray[np.intp]

# A finite domain up to this size is listed, and no case of it is drawn.
_LISTED = 4096
# Of each kind of doubt among the simple values, so many always go to balls.
_URGENT = 12
_SIMPLE_CASES = 1024
# Integrals are dearest at large and extreme values, so a costly claim stops at these.
_FEW_SIMPLE, _FEW_RUNGS = 10, 4
# The share of the way to an end that is still to go.
_RUNGS = 2.0 ** -np.array([0, 1, 2, 4, 7, 11, 17, 26])


def simple_values(state: SearchState, landmarks: Floats) -> Strategy:
    """Closed ends, zero, small numbers and the claim's own constants, alone and together."""
    values = np.concatenate([SIMPLE[:8], landmarks, SIMPLE[8:]])
    values = SIMPLE[:_FEW_SIMPLE] if state.is_costly else values
    size, kinds = len(state.space.axes), len(values) + 5

    def pick(choices: Indexes, axis: int, low: Floats, high: Floats) -> Floats:
        domain = state.space.axes[axis].domain
        low, high = (np.reshape(end, (-1, 1)) for end in np.broadcast_arrays(low, high))
        whole = state.space.axes[axis].is_integer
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

    def run(choices: Indexes, precision: Precision) -> None:
        rows = np.column_stack(state.space.place(len(choices), partial(pick, choices)).columns)
        batch = _distinct(state.space, rows)
        state.note_tightest(state.test(batch, urgent=_URGENT, precision=precision))
        _try_undefined_ends(state, batch)

    _try_ends_beyond_floats(state)
    run(np.tile(np.arange(kinds)[:, None], size), FULL)
    yield
    if size > 1:
        wanted = min(_SIMPLE_CASES, 2 * state.batch_size)
        side = min(kinds, int((wanted / 2) ** (1 / size)))
        box = (
            np.indices((side,) * size).reshape(size, -1).T if side > 1 else np.zeros((0, size), int)
        )
        drawn = (kinds * state.rng.random((wanted - len(box), size)) ** 3).astype(int)
        choices = np.concatenate([box[np.argsort(box.max(axis=1), kind="stable")], drawn])
        run(choices, state.least_precision if state.is_costly else FULL)
        yield


def _try_undefined_ends(state: SearchState, batch: Batch) -> None:
    """Where an end has no value no case lies inside, yet the claim may be ill-posed there."""
    rows = np.nan_to_num(np.column_stack(batch.columns), posinf=0, neginf=0)
    for axis in state.space.axes:
        ends = (axis.domain.low, axis.domain.high)
        for expr, end in zip(ends, state.space.ends(axis, batch.env), strict=True):
            if expr.free and len(doubtful := rows[~np.broadcast_to(end.trusted, len(rows))]):
                cases = state.space.place_rows(doubtful[:_URGENT])
                for row in range(len(cases)):
                    state.is_settled(cases.case(row))


def _try_ends_beyond_floats(state: SearchState) -> None:
    """Each closed end and constant that floats cannot hold, with the rest at an end or at 1."""
    far = _far_constants(state.claim)
    choices: list[list[Expr]] = []
    for axis in state.space.axes:
        domain = axis.domain
        ends = ((domain.low, domain.low_closed), (domain.high, domain.high_closed))
        choices.append([end for end, closed in ends if closed] or [number(1)])
    for index, ends_of_one in enumerate(choices):
        large = [
            end
            for end in ends_of_one
            if not end.free and not abs(FloatEvaluator({}).value(end).value) < EXACT_INTEGERS
        ]
        for value in (*large, *far):
            state.test_exactly(tuple(value if i == index else c[0] for i, c in enumerate(choices)))


def _far_constants(claim: Claim) -> list[Expr]:
    """The claim's first constant outside the range of floats, and values to either side of it."""
    for node in chain.from_iterable(map(walk, (*claim.relations, *claim.assumptions))):
        if isinstance(node, Expr) and not node.free:
            with suppress(ClaimError):  # written out, definitions may pass the limit on numbers
                if abs(rough_value(node).adjusted()) > sys.float_info.max_10_exp:
                    beside = [call(op, node, number(2)) for op in ("mul", "div")]
                    return [node, *beside, *(call("neg", value) for value in beside)]
    return []


def along_axes(state: SearchState, frugal: bool = False) -> Strategy:
    """From the tightest case so far, one variable at a time towards each of its ends.

    Bounds are mostly sharp in a corner, and this reaches it in far fewer cases than a climb.
    """
    for index in [*range(len(state.space.axes))] * 2:
        if state.tightest:
            rungs = _FEW_RUNGS if frugal else None
            rows = np.concatenate(
                [each[:rungs] for each in ladders(state.space, state.tightest[2], index)]
            )
            precision = state.least_precision if frugal else FULL
            state.note_tightest(state.test(_distinct(state.space, rows), precision=precision))
            yield


def ladders(space: CaseSpace, case: Coordinates, index: int) -> tuple[Floats, Floats]:
    """Rows that take one coordinate from an ordinary value to its low end, and to its high end."""
    centre = space.place_exactly([case])
    low, high = (end.value.item() for end in space.ends(space.axes[index], centre.env))
    middle = (low + high) / 2 if np.isfinite(high - low) else np.clip(0, low + 1, high - 1)
    rows = np.tile([column[0] for column in centre.columns], (2, len(_RUNGS), 1))
    for ladder, end in zip(rows, (low, high), strict=True):
        outwards = middle + np.sign(end) * (1 / _RUNGS - 1)
        ladder[:, index] = end + (middle - end) * _RUNGS if np.isfinite(end) else outwards
    return rows[0], rows[1]


def whole_domain(space: CaseSpace) -> Floats | None:
    """Every case as a row, if the domain is finite and small."""
    rows = np.zeros((1, 0))
    for index, axis in enumerate(space.axes):
        if not ((axis.is_integer and axis.is_bounded) or axis.domain.low == axis.domain.high):
            return None
        env = {space.axes[i].name: exact(rows[:, i]) for i in range(index)}
        low, high = (np.broadcast_to(end.value, len(rows)) for end in space.ends(axis, env))
        sizes = np.maximum(high - low + 1, 0)
        if not (sizes.sum() <= _LISTED and np.all(np.abs(low) < 2.0**52)):
            return None
        owners, offsets = spread(sizes)
        rows = np.column_stack([rows[owners], low[owners] + offsets])
    return rows


def listed(state: SearchState, rows: Floats) -> Strategy:
    while len(rows):
        some, rows = np.split(rows, [state.batch_size])
        state.note_tightest(state.test(state.space.place_rows(some), urgent=len(some)))
        yield


def _distinct(space: CaseSpace, rows: Floats) -> Batch:
    firsts = np.unique(keys_of(rows.T, len(rows)), return_index=True)[1]
    return space.place_rows(rows[np.sort(firsts)])
