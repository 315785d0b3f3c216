"""Complex cases on the axes, the unit circle and the branch cuts, which drawn ones never meet.

Floats seldom vouch for a value on a cut. But between one branch point and the next an identity
holds throughout or hardly anywhere, so balls need only one case for each set of cuts.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil, floor, inf, isfinite
from typing import NamedTuple

import numpy as np

from harness.floats import FloatEvaluator, exact
from harness.floats.approx import Grid
from harness.language.claim import Claim
from harness.language.functions import record_of
from harness.language.functions.record import NEGATIVES, Interval
from harness.language.rules import filled
from harness.language.tree import Call, Expr, Name, walk
from harness.language.types import Type
from harness.search.common.optimiser import Floats
from harness.search.common.sampling import WIDE, draw, draw_mixed
from harness.search.inline.boundaries import secant
from harness.search.inline.margins import Sides
from harness.search.inline.scatter import landmarks
from harness.search.inline.space import Batch
from harness.search.inline.state import SearchState, Strategy
from harness.search.inline.zeros import closed_form

_MOST_CUTS, _MOST_SOLVED, _MOST_CASES, _MOST_FORMS = 16, 256, 1024, 16
# One in so many solved cases puts the argument at an integer.
_WHOLE_EVERY = 4
# Short numbers keep the arithmetic of balls exact, and so on the cut.
_BITS, _DENOMINATORS = (3, 6, 12, 24), (2**8 * 3**2 * 5**2 * 7 * 11 * 13, 2**6)
_DIRECTIONS = np.array([1, 1, 1, 1j, 1j, 1j, 1 + 1j, 1 - 1j])
_CLOSE, _FARTHEST, _PLAIN_GAP = 1e-11, 1e8, 1e-6
# A case that balls cannot decide says nothing of its kind.
_TRIES = 2


@dataclass(frozen=True)
class _Cut:
    argument: Expr
    span: Interval
    direction: complex

    @property
    def whole_level(self) -> int:
        low, high = self.span
        return floor(low) + 1 if isfinite(low) else min(ceil(high) - 1, -1)

    def levels(self, evaluator: FloatEvaluator) -> Floats:
        """Where along the cut the argument lies, or nan."""
        z = evaluator.value(self.argument).value / self.direction
        is_within = (self.span[0] < z.real) & (z.real < self.span[1])
        # At a vast or a tiny size, a case beside the cut would pass for one on it.
        is_within &= (np.abs(z) > 1 / _FARTHEST) & (np.abs(z) < _FARTHEST)
        return np.where(is_within & (np.abs(z.imag) <= _CLOSE * np.abs(z)), z.real, np.nan)


class _Kind(NamedTuple):
    is_on: tuple[bool, ...]  # each cut
    looks_wrong: bool  # by estimates, which may be those of the other side of a cut


def on_cuts(state: SearchState) -> Strategy:
    names = {axis.name for axis in state.space.axes if axis.domain.kind == "complex"}
    if not names:
        return
    cuts = [cut for cut in dict.fromkeys(_cuts(state.claim)) if cut.argument.free & names]
    cuts, settled = cuts[:_MOST_CUTS], set[_Kind]()
    count = min(state.batch_size, _MOST_CASES)
    yield from _try_each_kind(state, _on_lines(state, count), cuts, settled)
    for index, cut in enumerate(cuts):
        for name in sorted(cut.argument.free & names):
            rows = _moved(state, cut, name)
            yield from _try_each_kind(state, state.space.place_rows(_snapped(rows)), cuts, settled)
            if not any(kind.is_on[index] for kind in settled):
                _try_closed_forms(state, rows[::_WHOLE_EVERY])
                yield


def _cuts(claim: Claim) -> Iterator[_Cut]:
    calls = (node for each in claim.nodes for node in walk(each) if isinstance(node, Call))
    for node in calls:
        record = record_of(node.function)
        if node.function == "pow" and node.args[1].type <= Type.INTEGER:
            continue
        arguments, spans = node.args[:1], record.cuts or ()
        if node.function == "arg":
            spans = (NEGATIVES,)
        elif record.cuts is None and node.type is Type.COMPLEX and record.arity > 1:
            # The Bessel functions and their kin state none, and have theirs on the real axis.
            arguments, spans = node.args[-1:], (NEGATIVES, (1, inf))
        for argument in (x for x in arguments if x.free <= claim.variables.keys()):
            yield from (_Cut(argument, span, 1) for span in spans)
            yield from (_Cut(argument, span, 1j) for span in record.imaginary_cuts)


def _on_lines(state: SearchState, count: int) -> Batch:
    """Each complex variable is on an axis, a diagonal or the circle, or else is merely short."""
    rng, axes, marks = state.rng, state.space.axes, landmarks(state.claim)
    points: dict[str, Grid] = {}

    def pick(index: int, low: Floats, high: Floats) -> Floats:
        axis = axes[index]
        if axis.name in points:
            return points[axis.name].imag
        sizes = draw_mixed(rng, low, high, count)
        if axis.domain.kind != "complex":
            return _short(rng, sizes)
        if len(marks):
            offsets = rng.choice([1, -1], count) * 2 ** rng.uniform(-12, 0, count)
            sizes = np.where(
                rng.random(count) < 0.4, rng.choice(marks, count) * (1 + offsets), sizes
            )
        on_line = _short(rng, sizes) * rng.choice(_DIRECTIONS, count)
        p, q = rng.integers(-12, 13, count), rng.integers(1, 13, count)
        on_circle = (q * q - p * p) / (q * q + p * p) + 1j * (2 * p * q / (q * q + p * p))
        anywhere = rng.integers(-8, 9, (count, 2)) @ np.array([0.25, 0.25j])
        kinds = rng.choice([0, 0, 0, 0, 0, 0, 1, 2], count)
        points[axis.name] = np.choose(kinds, [on_line, on_circle, anywhere])
        return points[axis.name].real

    return state.space.place(count, pick)


def _short(rng: np.random.Generator, values: Floats) -> Floats:
    fractions, exponents = np.frexp(values)
    bits = rng.choice(_BITS, len(values))
    return np.asarray(np.ldexp(np.rint(np.ldexp(fractions, bits)), exponents - bits))


def _moved(state: SearchState, cut: _Cut, name: str) -> Floats:
    """Short cases in which one variable is moved until the argument is on the cut."""
    rng, space, count = state.rng, state.space, min(state.batch_size, _MOST_SOLVED)
    low, high = map(np.array, cut.span)
    levels = _drawn(rng, low, high, np.full(count, 16))
    levels[::_WHOLE_EVERY] = cut.whole_level
    parts = rng.choice([1, 1, 4], count)
    base = space.place(count, lambda _, low, high: _drawn(rng, low, high, parts))
    level = Name("[level]", Type.COMPLEX)
    match cut.argument:
        case Call("div", (top, bottom)):  # a pole would throw the secant off
            difference = filled("x - y*z", top, bottom, level)
        case _:
            difference = filled("x - y", cut.argument, level)
    env = {**base.env, level.name: exact(levels * cut.direction)}
    zeros = secant(state, difference, name, replace(base, env=env))
    rows, index = np.column_stack(base.columns), [axis.name for axis in space.axes].index(name)
    rows[:, index], rows[:, index + 1] = zeros.real, zeros.imag
    return rows


def _drawn(rng: np.random.Generator, low: Floats, high: Floats, parts: Grid) -> Floats:
    """Multiples of one over `parts`."""
    return np.rint(parts * draw(rng, low, high, len(parts), WIDE / 2)) / parts


def _snapped(values: Floats) -> Floats:
    """A coordinate that is no simple fraction may be free to move along the cut."""
    fine, coarse = (np.rint(values * each) / each for each in _DENOMINATORS)
    return np.where(np.abs(fine - values) <= _CLOSE, fine, coarse)


def _try_closed_forms(state: SearchState, rows: Floats) -> None:
    """For a cut on which no fraction lies, such as that of log(z + pi*I)."""
    screened = state.screen(state.space.place_rows(rows))
    forms = (tuple(map(closed_form, rows[row])) for row in screened.kept[:_MOST_FORMS])
    for case in list(dict.fromkeys(filter(all, forms)))[:_TRIES]:
        if not state.is_over:
            state.is_settled(tuple(filter(None, case)))


def _try_each_kind(
    state: SearchState, batch: Batch, cuts: Sequence[_Cut], settled: set[_Kind]
) -> Strategy:
    """Test the cases, and put one of each kind that floats leave open to balls."""
    screened = state.test(batch)
    yield
    is_open = ~(screened.counted | screened.idle)
    if not (cuts and is_open.any()):
        return
    looks_wrong = np.zeros(len(is_open), bool)
    for margin in screened.margins:
        if isinstance(margin, Sides):
            looks_wrong |= margin.gap > _PLAIN_GAP * (1 + margin.sides)
    levels = np.array([cut.levels(screened.evaluator) for cut in cuts])
    is_on = np.isfinite(levels)
    # Balls stay on a cut if the case is in binary fractions, or if the argument is an integer.
    columns = np.array(screened.columns)
    is_binary = (columns == columns.astype(np.float32)).all(axis=0)
    strays = np.where(is_binary, 0, (np.abs(levels - np.rint(levels)) > _CLOSE).sum(axis=0))
    oddness = np.abs(np.frexp(columns)[1]).sum(axis=0)
    order = np.lexsort((oddness, strays, ~looks_wrong, ~screened.sure))
    tries = Counter[_Kind]()
    for row in order[(is_open & is_on.any(axis=0))[order]]:
        kind = _Kind(tuple(is_on[:, row].tolist()), bool(looks_wrong[row]))
        if kind not in settled and tries[kind] < _TRIES:
            tries[kind] += 1
            if state.is_settled(batch.case(screened.kept[row])) and screened.sure[row]:
                settled.add(kind)
            yield
