"""The runs of a Python check that a strong verdict rests on, made afresh and put in words."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np
from flint import ctx, fmpq

from harness.api.arrays import Array
from harness.api.ball_system import BallSystem, Special
from harness.api.discrete.draws import Table
from harness.api.exact_draws import Draws, ExactDraws, NotGiven
from harness.api.kept_state import kept_state
from harness.api.loading import BodyError
from harness.api.relations import Relation, Sides
from harness.api.running import Certified, Subject
from harness.floats.approx import Grid
from harness.language.short_numbers import plainest_text
from harness.rigorous.point.certify import Status
from harness.rigorous.point.decimals import describe_sides
from harness.rigorous.verdict import ExactRun, Ruling, on_every_run, on_run


class _FirstOptions(ExactDraws):
    def other_pick(self, name: str, options: range, *, is_choice: bool) -> int:
        return options[0]


def judge_case(subject: Subject, draws: Draws) -> Ruling | None:
    with suppress(NotGiven):
        return on_run(described(subject.certify(draws)))
    return None


def judge_domain(subject: Subject) -> Ruling | None:
    """For a body that draws only a few integers."""
    with suppress(NotGiven):
        return on_every_run(_every_run(subject))
    return None


def _every_run(subject: Subject) -> Iterator[ExactRun]:
    """If the body keeps state, its draws are not its whole domain, and the rest is undecided."""
    runs = map(described, _every_case(subject))
    before = kept_state(subject.function)
    yield next(runs)
    after_one = kept_state(subject.function)  # the other runs might undo what the first changed
    yield from runs
    if not before == after_one == kept_state(subject.function):
        yield ExactRun(status=Status.UNDECIDED, is_rigorous=False)


def _every_case(subject: Subject) -> Iterator[Certified]:
    """In order: the last integer that has a larger value takes it, and later ones start again."""
    first = case = subject.certify(Draws(), _FirstOptions)
    while True:
        yield case
        picks = list(case.source.taken.picks.items())
        while picks and picks[-1][1] == case.source.options[picks[-1][0]][-1]:
            picks.pop()
        if not picks:
            break
        name, value = picks.pop()
        case = subject.certify(Draws({**dict(picks), name: value + 1}), _FirstOptions)
    for _ in range(2):
        if subject.certify(first.source.taken).trial.fingerprint != first.trial.fingerprint:
            raise BodyError(
                "the same draws gave different values. Keep no state between calls, and take "
                "random numbers from case.rng()."
            )


def described(case: Certified) -> ExactRun:
    if not case.is_failure:
        system = case.trial.system
        is_whole = all(r.is_used for r in system.receipts) or not case.trial.is_finished
        is_rigorous = is_whole and not (system.unproven or system.estimated)
        return ExactRun(status=case.status, is_rigorous=is_rigorous)
    relation, sides = _failing_part(case)
    return ExactRun(
        status=case.status,
        is_rigorous=case.is_rigorous,
        witness=witness_of(case),
        relation=relation,
        sides=sides,
    )


def witness_of(certified: Certified) -> dict[str, str]:
    source = certified.source
    shown = {
        name: source.labels[name][source.taken.picks[name]]
        if name in source.labels
        else as_text(source.taken.drawn.get(name, value))
        for name, value in certified.trial.case.values.items()
    }
    return shown | dict(certified.relation.witness if certified.relation is not None else ())


def as_text(value: Any) -> str:
    if isinstance(value, Table):
        return as_text(value.support())
    if isinstance(value, Array):
        return as_text(BallSystem().adopt(value.data)[0][..., 0].tolist())
    if isinstance(value, fmpq | Fraction):
        return plainest_text(Fraction(int(value.numerator), int(value.denominator)))
    if isinstance(value, Special):
        return str(value.value[1])
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_text(k)}: {as_text(v)}" for k, v in value.items()) + "}"
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(map(as_text, value), key=lambda s: (len(s), s))) + "}"
    if type(value) in (list, tuple):
        return ("[{}]" if isinstance(value, list) else "({})").format(
            ", ".join(map(as_text, value))
        )
    return repr(value)


def _failing_part(certified: Certified) -> tuple[str, tuple[str, str] | None]:
    """The relation that fails, with the entry if it has several, and the values of its sides."""
    relation = certified.relation
    assert relation is not None
    wrong = relation.undefined if relation.undefined.any() else relation.false
    label = relation.label + (f", at entry {list(_first(wrong))}" if wrong.size > 1 else "")
    if relation.undefined.any() or not (entry := failing_entry(relation)):
        return label, None
    side = relation.sides[entry[0]]
    if not isinstance(side.left, Array):
        return label, (as_text(side.left), as_text(side.right))
    a, b = values_at(side, entry[1])
    with ctx.workprec(512):
        if isinstance(a, Special) or isinstance(b, Special):
            left, right = (
                as_text(x) if isinstance(x, Special) else describe_sides(x, x)[0] for x in (a, b)
            )
            return label, (left, right)
        return label, describe_sides(a, b)


def failing_entry(relation: Relation) -> tuple[int, tuple[int, ...]] | None:
    """Which comparison of a false relation fails, and at which of its entries."""
    for number, side in enumerate(relation.sides):
        mask = relation.false if side.false.shape == relation.false.shape else side.false
        if mask.any() and side.false[_first(mask)].all():
            return number, _first(mask)
    return None


def values_at(side: Sides, at: tuple[int, ...]) -> tuple[Any, Any]:
    shape = side.false.shape[:-1]
    a, b = (np.broadcast_to(x.data[0][..., 0], shape)[at] for x in (side.left, side.right))
    return a, b


def _first(mask: Grid) -> tuple[int, ...]:
    return tuple(int(i) for i in np.argwhere(mask[..., 0])[0])
