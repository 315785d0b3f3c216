"""Replacing a failing case by a simpler one that still fails."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import floor

from harness.language.short_numbers import (
    complexity,
    magnitude,
    significant,
    simpler_values,
    snapped,
)
from harness.language.tree import Expr

Coordinates = tuple[Fraction | Expr, ...]
"""One case. An expression, such as the end of a domain, may mention earlier variables."""

FirstFailing = Callable[[Sequence[Coordinates]], Coordinates | None]

# Enough for a violation that floats can see at all.
_MOST_DIGITS = 12


def simplify(
    case: Coordinates, first_failing: FirstFailing, most: int | None = None
) -> Coordinates:
    """Round all coordinates together, then try each in turn at the `most` simplest values."""
    limit = _complexity(case)
    together = [other for other in dict.fromkeys(_rounded(case)) if _complexity(other) < limit]
    case = (together and first_failing(sorted(together, key=_complexity))) or case
    for _ in range(2):
        before = case
        for index, entry in enumerate(case):
            if isinstance(entry, Fraction) and (values := simpler_values(entry)[:most]):
                others = [(*case[:index], value, *case[index + 1 :]) for value in values]
                case = first_failing(others) or case
        if case == before or not 1 < len(case) <= 4:
            break
    return case


def snappings(case: Coordinates) -> Iterator[Coordinates]:
    """Nearby cases in small fractions: where a strict inequality may fail and nowhere else."""
    for form in _forms(case):
        for denominator in (12, 100, 1000, 10**4, 10**6):
            yield _each(form, snapped, denominator)


def _rounded(case: Coordinates) -> Iterator[Coordinates]:
    yield from snappings(case)
    for form in _forms(case):
        if largest := _largest(form):
            for digits in range(1, _MOST_DIGITS + 1):
                yield _each(form, significant, digits)
                yield _each(form, _to_place, floor(magnitude(largest)) + 1 - digits)
                yield _each(form, _as_whole, floor(magnitude(largest)) + 1 - digits)


def _forms(case: Coordinates) -> Iterator[Coordinates]:
    """The case, and the case scaled to size 1, which fails too if the claim is homogeneous."""
    yield case
    if len(case) > 1 and (largest := _largest(case)):
        yield tuple(entry / largest if isinstance(entry, Fraction) else entry for entry in case)


def _largest(case: Coordinates) -> Fraction:
    return max((abs(entry) for entry in case if isinstance(entry, Fraction)), default=Fraction(0))


def _each(
    case: Coordinates, change: Callable[[Fraction, int], Fraction], setting: int
) -> Coordinates:
    return tuple(change(entry, setting) if isinstance(entry, Fraction) else entry for entry in case)


def _as_whole(value: Fraction, place: int) -> Fraction:
    return Fraction(round(value / Fraction(10) ** place) or (value > 0) - (value < 0))


def _to_place(value: Fraction, place: int) -> Fraction:
    return _as_whole(value, place) * Fraction(10) ** place


def _complexity(case: Coordinates) -> int:
    return sum(complexity(entry)[0] for entry in case if isinstance(entry, Fraction))
