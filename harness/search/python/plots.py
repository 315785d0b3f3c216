"""The slices of a Python check through its witness, a case at a time and in balls."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, zip_longest

import numpy as np
from flint import ctx

from harness.api.arrays import Array
from harness.api.ball_system import Special
from harness.api.discrete.draws import Masses
from harness.api.exact_draws import Draws, NotGiven
from harness.api.judging import failing_entry, values_at
from harness.api.running import Certified, Subject
from harness.language.short_numbers import short_form
from harness.rigorous.point.values import Value, as_ball
from harness.search.common.optimiser import Floats
from harness.search.common.slices import (
    FEW_POINTS,
    MOST_SLICES,
    POINTS,
    Slice,
    Values,
    best_plot,
    unplotted,
)
from harness.search.outcome import Plot

# In steps: at most two seconds, which only a failing check pays.
_WORK = 1_600_000
# A plot takes about so many runs for each of its points.
_RUNS = 8
_BITS = 512
_SEEDS = range(2**31 + 1)


def failure_plot(subject: Subject, failure: Certified) -> Plot:
    relation = failure.relation
    assert relation is not None
    if relation.asymptotic or failure.trial.system.deep:
        return unplotted("what fails is a limit")
    places = [i for i, each in enumerate(failure.trial.relations) if each is relation]
    if relation.undefined.any():
        return unplotted("a side has no value")
    entry = failing_entry(relation)
    if not (places and entry and isinstance(relation.sides[entry[0]].left, Array)):
        return unplotted("what fails is not a comparison of two numbers")
    if failure.work * _RUNS * FEW_POINTS > _WORK:
        return unplotted("each case is slow to evaluate")
    if not (slices := list(islice(_Slicer(subject, failure, places[0], *entry), MOST_SLICES))):
        return unplotted("the check draws no number that is free to vary")
    with np.errstate(all="ignore"):
        return best_plot(slices, "the witness", True) or unplotted(
            "no other case along one draw meets the hypotheses and has values that floats hold"
        )


class _Slicer:
    """It follows one entry of one comparison of one of the relations."""

    def __init__(
        self, subject: Subject, failure: Certified, place: int, side: int, at: tuple[int, ...]
    ) -> None:
        self._subject, self._failure = subject, failure
        self._place, self._side, self._at = place, side, at
        self._work = 0.0

    def __iter__(self) -> Iterator[Slice]:
        """An entry of each draw in turn, and then the integers."""
        source = self._failure.source
        taken = source.taken
        each = ([(name, i) for i in np.ndindex(x.shape)] for name, x in taken.entries.items())
        for name, index in (entry for turn in zip_longest(*each) for entry in turn if entry):
            with suppress(OverflowError):
                yield self._slice(
                    self._label(name, index),
                    (float(taken.entries[name][index]), *source.ranges[name].float_ends),
                    partial(_with_entry, taken, name, index),
                )
        for name, options in source.options.items():
            if name not in source.labels and options != _SEEDS and abs(taken.picks[name]) < 2**53:
                ends = max(options[0], -(2**53)), min(options[-1], 2**53)
                line = self._slice(
                    name, (taken.picks[name], *ends), partial(_with_pick, taken, name)
                )
                yield replace(line, is_integer=True)

    def _label(self, name: str, index: tuple[int, ...]) -> str:
        """Probabilities are drawn freely, and then divided by their sum."""
        is_scaled = isinstance(self._failure.source.ranges[name], Masses)
        is_scaled |= f"{name} sums to 1" in self._failure.trial.case.hypotheses
        return name + str(list(index)) * bool(index) + " before scaling" * is_scaled

    def _slice(
        self, name: str, span: tuple[float, float, float], draws_at: Callable[[float], Draws]
    ) -> Slice:
        def measure(x: Floats) -> Values:
            left, right, difference, fails = np.array([self._run(draws_at(t)) for t in x]).T
            return Values(left, right, difference, fails == 1)

        centre, low, high = map(float, span)
        return Slice(
            name=name,
            centre=centre,
            low=low,
            high=high,
            is_integer=False,
            op=self._failure.trial.relations[self._place].sides[self._side].op,
            measure=measure,
            count=POINTS if self._failure.work * _RUNS * POINTS <= _WORK else FEW_POINTS,
        )

    def _run(self, draws: Draws) -> tuple[float, ...]:
        # Whatever the body does at another case, such as to crash, the witness stands.
        with suppress(Exception, NotGiven):
            if self._work <= _WORK:
                case = self._subject.certify(draws)
                self._work += case.work
                relation = case.trial.relations[self._place]
                is_same = relation.label == self._failure.trial.relations[self._place].label
                if is_same and case.trial.admitted.all():
                    side = relation.sides[self._side]
                    fails = side.false[self._at].all() and relation.false.any()
                    return *_floats(*values_at(side, self._at)), bool(fails)
        return (np.nan,) * 4


def _floats(left: Special | Value, right: Special | Value) -> list[float]:
    if isinstance(left, Special) or isinstance(right, Special):
        return [np.nan] * 3
    with ctx.workprec(_BITS):
        balls = [as_ball(x) for x in (left, right, left - right)]
    return [0.0 if ball.contains(0) else float(ball.real) for ball in balls]


def _with_entry(draws: Draws, name: str, index: tuple[int, ...], x: float) -> Draws:
    values = draws.entries[name].copy()
    if x != float(values[index]):
        values[index] = short_form(float(x))
    return replace(draws, entries={**draws.entries, name: values})


def _with_pick(draws: Draws, name: str, x: float) -> Draws:
    return replace(draws, picks={**draws.picks, name: int(x)})
