"""Simplifying a failing case, storing it, and reading cases back."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice, pairwise
from typing import Any

import numpy as np
from flint import fmpq

from harness.api.discrete.draws import Masses
from harness.api.exact_draws import Draws
from harness.api.judging import as_text
from harness.api.loading import BodyError
from harness.api.running import Certified
from harness.errors import HarnessError
from harness.floats.approx import Grid
from harness.language.parser import parse_expression
from harness.language.short_numbers import complexity, significant
from harness.rigorous.point.certify import Status
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import to_fraction
from harness.search.common.shrinking import Coordinates, simplify
from harness.search.python import masses
from harness.search.python.search import Search
from harness.search.python.sources import NeedsHypothesis

# About half a second, which only a failing check pays.
_SIMPLIFY_WORK = 400_000
_ROUNDS_FOR_LAWS = 3
# Simpler values to try, shared between the entries.
_CANDIDATES = 64
_DIGITS = (4, 8, 12)


def simplified(search: Search, failure: Certified) -> Certified:
    """Smaller sizes and shorter numbers, for as long as the failure stays of its kind."""
    work = 0.0

    def fails(point: Draws) -> bool:
        nonlocal failure, work
        with suppress(NeedsHypothesis):
            if work <= _SIMPLIFY_WORK:
                other = search.on_balls(point)
                work += other.work
                if (other.status, other.is_rigorous) == (failure.status, failure.is_rigorous):
                    failure = other
                    return True
        return False

    def first_failing(start: Certified, cases: Sequence[Coordinates]) -> Coordinates | None:
        return next((c for c in cases if (p := _with_entries(start, c)) and fails(p)), None)

    # A law that has lost atoms may fit a smaller size, and then lose more.
    for _ in range(_ROUNDS_FOR_LAWS if _laws(failure) else 1):
        for point in masses.packed(failure.source.taken, _laws(failure)) if _laws(failure) else ():
            fails(point)
        for name in list(failure.source.options):
            any(map(fails, _smaller_picks(failure, name)))
        for names in (_laws(failure), *([name] for name in _laws(failure))):
            any(map(fails, masses.lighter(failure.source.taken, names)))
        entries = _entries(failure)
        simplify(
            entries, partial(first_failing, failure), max(4, _CANDIDATES // (1 + len(entries)))
        )
    return failure


def _entries(case: Certified) -> tuple[Fraction, ...]:
    return tuple(x for values in case.source.taken.entries.values() for x in values.flat)


def _with_entries(case: Certified, entries: Coordinates) -> Draws | None:
    """The case with these in place of its own, unless one is out of its range."""
    given, changed = iter(entries), {}
    for name, values in case.source.taken.entries.items():
        changed[name] = np.array(list(islice(given, values.size)), object).reshape(values.shape)
        if any(x not in case.source.ranges[name] for x in changed[name].flat):
            return None
    return replace(case.source.taken, entries=changed)


def _laws(failure: Certified) -> list[str]:
    return [name for name, within in failure.source.ranges.items() if isinstance(within, Masses)]


def _smaller_picks(failure: Certified, name: str) -> Iterator[Draws]:
    point, options = failure.source.taken, failure.source.options.get(name, range(0))
    for value in options[:8]:
        if value < point.picks[name]:
            yield replace(point, picks={**point.picks, name: value})


def shortened(search: Search, case: Certified) -> Certified:
    """A case close by that is easier to read, if it fares the same."""
    for digits in _DIGITS:
        entries = tuple(min(x, significant(x, digits), key=complexity) for x in _entries(case))
        if entries == _entries(case):
            break
        with suppress(NeedsHypothesis):
            if point := _with_entries(case, entries):
                short = search.on_balls(point, deep=case.trial.system.deep)
                if (short.status, short.is_rigorous) == (case.status, case.is_rigorous):
                    return short
    return case


def encode(point: Draws, seed: int) -> str:
    """In the form of an example. Values from Hypothesis are drawn again from the seed."""
    entries = {name: as_text(values.tolist()) for name, values in point.entries.items()}
    return json.dumps({name: str(x) for name, x in point.picks.items()} | entries | {"": seed})


def decode(text: str | None) -> tuple[Draws, int] | None:
    """None for text that is not of that form."""
    with suppress(ValueError, KeyError, TypeError, AttributeError, HarnessError):
        stored = json.loads(text or "")
        seed = int(stored.pop("", 0))
        return _read(stored), seed
    return None


def _read(example: Mapping[str, str]) -> Draws:
    entries = {name: _rationals(name, text) for name, text in example.items()}
    whole = {
        n: int(x.item()) for n, x in entries.items() if not x.ndim and x.item().denominator == 1
    }
    return Draws(whole, entries)


def try_example(search: Search, example: Mapping[str, str]) -> Status:
    """Draws that the example does not give are sampled."""
    point = _read(example)
    taken = search.on_balls(point).source.taken
    for name, values in point.entries.items():
        if not np.array_equal(taken.entries.get(name, np.array(taken.picks.get(name))), values):
            raise BodyError(
                f"the example's value for '{name}' fits no draw. Give sizes too, and keep within "
                f"the bounds. The raw draws are {', '.join([*taken.picks, *taken.entries])}."
            )
    return search.exact(taken).status


def _rationals(name: str, text: str) -> Grid:
    def rational(part: str) -> Fraction:
        value = BallEvaluator({}).value(parse_expression(part))
        if not isinstance(value, fmpq):
            raise BodyError(f"the example's value for '{name}' must be rational")
        return to_fraction(value)

    def read(part: str) -> Any:
        part = part.strip()
        if not part.startswith("["):
            return rational(part)
        depth = np.cumsum([(c in "[(") - (c in "])") for c in part])
        cuts = [0, *(i for i, c in enumerate(part) if c == "," and depth[i] == 1), len(part) - 1]
        return [read(part[start + 1 : end]) for start, end in pairwise(cuts) if start + 1 < end]

    return np.array(read(text), object)
