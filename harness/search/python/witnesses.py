"""Simplifying a failing case, showing it, and reading cases back."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np
from flint import ctx, fmpq

from harness.api.arrays import Array
from harness.api.ball_system import BallSystem, Special
from harness.api.discrete.draws import Masses, Table
from harness.api.loading import BodyError
from harness.api.relations import Relation
from harness.floats.approx import Grid
from harness.language.parser import parse_expression
from harness.rigorous.point.certify import describe_sides
from harness.rigorous.point.evaluator import BallEvaluator
from harness.search.common.short_numbers import complexity, exact_text, significant, simpler_values
from harness.search.python import masses
from harness.search.python.search import Search
from harness.search.python.sources import Draws, NeedsHypothesis
from harness.search.python.trials import Certified

# About half a second, which only a failing check pays.
_SIMPLIFY_WORK = 400_000
_SCALAR_CANDIDATES = 24
_ROUNDS_FOR_LAWS = 3


def simplified(search: Search, failure: Certified) -> Certified:
    """Smaller sizes and shorter numbers, for as long as the failure stays of its kind."""
    work = 0.0

    def first_failing(points: Iterator[Draws]) -> None:
        nonlocal failure, work
        for point in points:
            if work > _SIMPLIFY_WORK:
                return
            search.picker.restart()
            try:
                other = search.subject.certify(point, search.picker)
            except NeedsHypothesis:
                continue
            work += other.work
            if (other.status, other.is_rigorous) == (failure.status, failure.is_rigorous):
                failure = other
                return

    # A law that has lost atoms may fit a smaller size, and then lose more.
    for _ in range(_ROUNDS_FOR_LAWS if _laws(failure) else 1):
        if laws := _laws(failure):
            for point in masses.packed(failure.source.taken, laws):
                first_failing(iter([point]))
        for name in list(failure.source.options):
            first_failing(_smaller_picks(failure, name))
        for names in (_laws(failure), *([name] for name in _laws(failure))):
            first_failing(masses.lighter(failure.source.taken, names))
        first_failing(_rounded(failure, list(failure.source.ranges)))
        for name in list(failure.source.ranges):
            first_failing(_rounded(failure, [name]))
        for name, values in list(failure.source.taken.entries.items()):
            for index in np.ndindex(values.shape):
                first_failing(_simpler_entry(failure, name, index))
    return failure


def _laws(failure: Certified) -> list[str]:
    return [name for name, within in failure.source.ranges.items() if isinstance(within, Masses)]


def _smaller_picks(failure: Certified, name: str) -> Iterator[Draws]:
    point, options = failure.source.taken, failure.source.options.get(name, range(0))
    for value in options[:8]:
        if value < point.picks[name]:
            yield replace(point, picks={**point.picks, name: value})


def _rounded(
    failure: Certified, names: list[str], steps: tuple[int, ...] = (0, 1, 2, 3, 5, 8)
) -> Iterator[Draws]:
    point = failure.source.taken
    for digits in steps:
        entries = dict(point.entries)
        for name in entries.keys() & names:
            within = failure.source.ranges[name]
            old = list(entries[name].flat)
            new = [significant(x, digits) if digits else Fraction(round(x)) for x in old]
            short = [
                y if y in within and complexity(y) < complexity(x) else x
                for x, y in zip(old, new, strict=True)
            ]
            entries[name] = np.array(short, object).reshape(entries[name].shape)
        yield replace(point, entries=entries)


def _simpler_entry(failure: Certified, name: str, index: tuple[int, ...]) -> Iterator[Draws]:
    point = failure.source.taken
    candidates = [
        x for x in simpler_values(point.entries[name][index]) if x in failure.source.ranges[name]
    ]
    for candidate in candidates[: 4 if index else _SCALAR_CANDIDATES]:
        values = point.entries[name].copy()
        values[index] = candidate
        yield replace(point, entries={**point.entries, name: values})


def shortened(search: Search, case: Certified) -> Certified:
    """A case close by that is easier to read, if it fares the same."""
    (point,) = _rounded(case, list(case.source.ranges), (4,))
    short = search.subject.certify(point, search.picker, deep=case.trial.system.deep)
    return short if short.status == case.status else case


def witness_of(certified: Certified) -> dict[str, str]:
    source = certified.source
    shown = {
        name: source.labels[name][source.taken.picks[name]]
        if name in source.labels
        else _text(source.taken.drawn.get(name, value))
        for name, value in certified.trial.case.values.items()
    }
    return shown | dict(certified.relation.witness if certified.relation is not None else ())


def _text(value: Any) -> str:
    if isinstance(value, Table):
        return _text(value.support())
    if isinstance(value, Array):
        return _text(BallSystem().adopt(value.data)[0][..., 0].tolist())
    if isinstance(value, fmpq | Fraction):
        return exact_text(Fraction(int(value.numerator), int(value.denominator)))
    if isinstance(value, Special):
        return str(value.value[1])
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_text(k)}: {_text(v)}" for k, v in value.items()) + "}"
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(map(_text, value), key=lambda s: (len(s), s))) + "}"
    if type(value) in (list, tuple):
        return ("[{}]" if isinstance(value, list) else "({})").format(", ".join(map(_text, value)))
    return repr(value)


def failing_part(certified: Certified) -> tuple[str, tuple[str, str] | None]:
    """The relation that fails, with the entry if it has several, and the values of its sides."""
    relation = certified.relation
    assert relation is not None
    wrong = relation.undefined if relation.undefined.any() else relation.false
    index = tuple(int(i) for i in np.argwhere(wrong[..., 0])[0])
    label = relation.label + (f", at entry {list(index)}" if wrong.size > 1 else "")
    with ctx.workprec(512):
        return label, None if relation.undefined.any() else _sides(relation, index)


def _sides(relation: Relation, index: tuple[int, ...]) -> tuple[str, str] | None:
    for side in relation.sides:
        false = side.false[..., 0]
        at = index if false.shape == relation.shape else next(map(tuple, np.argwhere(false)), None)
        if at is None or not false[at]:
            continue
        if not isinstance(side.left, Array):
            return _text(side.left), _text(side.right)
        a, b = (np.broadcast_to(x.data[0][..., 0], false.shape)[at] for x in side[1:3])
        if isinstance(a, Special) or isinstance(b, Special):
            left, right = (
                _text(x) if isinstance(x, Special) else describe_sides(x, x)[0] for x in (a, b)
            )
            return left, right
        return describe_sides(a, b)
    return None


def encode(point: Draws, seed: int) -> str:
    """Values from Hypothesis may be any objects, so they are drawn again from the seed."""
    entries = {
        name: [values.shape, [[hex(x.numerator), hex(x.denominator)] for x in values.flat]]
        for name, values in point.entries.items()
    }
    return json.dumps({"picks": point.picks, "entries": entries, "seed": seed})


def decode(text: str | None) -> tuple[Draws, int] | None:
    """None for text that another engine wrote."""
    try:
        data = json.loads(text or "")
        entries = {
            name: np.array([Fraction(int(p, 16), int(q, 16)) for p, q in flat]).reshape(shape)
            for name, (shape, flat) in data["entries"].items()
        }
        return Draws({k: int(v) for k, v in data["picks"].items()}, entries), int(data["seed"])
    except (ValueError, KeyError, TypeError, AttributeError, ZeroDivisionError):
        return None


def try_example(search: Search, example: Mapping[str, str]) -> None:
    """Draws that the example does not give are sampled."""
    point = Draws()
    for name, text in example.items():
        point.entries[name] = values = _rationals(name, text)
        if not values.ndim and values.item().denominator == 1:
            point.picks[name] = int(values.item())
    taken = search.subject.certify(point, search.picker).source.taken
    for name, values in point.entries.items():
        if not np.array_equal(taken.entries.get(name, np.array(taken.picks.get(name))), values):
            raise BodyError(
                f"the example's value for '{name}' fits no draw. Give sizes too, and keep within "
                f"the bounds. The raw draws are {', '.join([*taken.picks, *taken.entries])}."
            )
    search.exact(taken)


def _rationals(name: str, text: str) -> Grid:
    def rational(part: str) -> Fraction:
        value = BallEvaluator({}).value(parse_expression(part))
        if not isinstance(value, fmpq):
            raise BodyError(f"the example's value for '{name}' must be rational")
        return Fraction(int(value.p), int(value.q))

    def read(part: str) -> Any:
        part = part.strip()
        if not part.startswith("["):
            return rational(part)
        depth = np.cumsum([(c in "[(") - (c in "])") for c in part])
        cuts = [0, *(i for i, c in enumerate(part) if c == "," and depth[i] == 1), len(part) - 1]
        return [read(part[start + 1 : end]) for start, end in pairwise(cuts)]

    return np.array(read(text), object)
