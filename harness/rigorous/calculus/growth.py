"""Sums of terms c * exp(i*w*x) * scale(x), which describe a function for all x beyond a start.

The meaning is pointwise: at each such x there are numbers in the balls that give the function's
value. In a steady term the numbers are the same for every x; other terms are remainders.
"""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from flint import acb, arb, fmpq

from harness.rigorous.calculus.combinations import identity, without_full_turns
from harness.rigorous.point.arithmetic import add, mul
from harness.rigorous.point.values import (
    ONE,
    ZERO,
    Real,
    Undecided,
    Value,
    as_ball,
    disc,
    finite,
    hull,
    magnitude,
)
from harness.rigorous.point.work import Work

Scale: TypeAlias = tuple[tuple[fmpq, Real], ...]
"""Pairs (level, rate), highest level first, for the product of exp(rate * x**level).

Level POWER stands for x**rate, level LOG for log(x)**rate, and level FACTORIAL for x**(rate * x).
"""
POWER = ZERO
LOG = -ONE
# No power of x may have a level above 1 and up to this one.
FACTORIAL = fmpq(1001, 1000)
# Beyond it log(x) > 1, so that a scale grows with each of its rates.
MIN_START = fmpq(4)
# A product of nine sines has 512 waves.
_MAX_TERMS = 600
_STEPS_PER_TERM = 10


class Term(NamedTuple):
    size: Value
    scale: Scale = ()
    wave: Real = ZERO
    steady: bool = True
    twist: Real = ZERO  # for a further factor x**(i*twist)

    @property
    def turns(self) -> bool:
        return not (self.wave == 0 and self.twist == 0)


Terms: TypeAlias = list[Term]


def times(first: Scale, second: Scale) -> Scale:
    if not first or not second:
        return first or second
    (level, rate), (other_level, other_rate) = first[0], second[0]
    if level > other_level:
        return (first[0], *times(first[1:], second))
    if level < other_level:
        return (second[0], *times(first, second[1:]))
    total, rest = rate + other_rate, times(first[1:], second[1:])
    return rest if total == 0 else ((level, total), *rest)


def raised(scale: Scale, exponent: Real) -> Scale:
    return tuple((level, rate * exponent) for level, rate in scale)


def power_of_x(rate: Real) -> Scale:
    return ((POWER, rate),)


def vanishes(scale: Scale) -> bool:
    return bool(scale) and scale[0][1] < 0


def grows(scale: Scale) -> bool:
    return bool(scale) and scale[0][1] > 0


def _rank(term: Term) -> list[tuple[int, Real, Real]]:
    """Sorts by growth. A wrong order between overlapping balls costs accuracy, not soundness."""
    rank: list[tuple[int, Real, Real]] = []
    for level, rate in term.scale:
        middle = rate if isinstance(rate, fmpq) else rate.mid()
        rank.append((1, level, middle) if middle > 0 else (-1, -level, middle))
    return [*rank, (0, ZERO, ZERO)]


class Beyond:
    """Arithmetic on terms for x >= start, keeping `length` scales before the remainder."""

    def __init__(self, start: fmpq, length: int, work: Work, at_integers: bool = False) -> None:
        self.start = as_ball(start)
        self.log_start = self.start.log()
        self.length = length
        self.work = work
        self.at_integers = at_integers

    def at_start(self, scale: Scale) -> arb:
        total = arb(0)
        for level, rate in scale:
            if level == FACTORIAL:
                total += rate * self.start * self.log_start
            elif level > 0:
                total += rate * self.start ** as_ball(level)
            else:
                total += rate * (self.log_start if level == POWER else self.log_start.log())
        return finite(total.exp())

    def slope(self, scale: Scale) -> arb:
        """A bound, at most 0, on x * scale'(x) / scale(x) for the highest rates in the balls."""
        total = arb(0)
        for position, (level, rate) in enumerate(scale):
            highest = as_ball(rate).upper()
            # The leading part outgrows the others, so it is enough to compare them at the start.
            if position == 0 or highest > 0:
                if level == FACTORIAL:
                    if position and scale[0][0] < 2:  # it may gain on such a power for long
                        raise Undecided("no bound was found near an end of the range")
                    total += highest * self.start * (self.log_start + 1)
                elif level > 0:
                    total += highest * level * self.start ** as_ball(level)
                else:
                    total += highest if level == POWER else highest / self.log_start
        if not (total <= 0 and as_ball(scale[0][1]).upper() <= 0):
            raise Undecided("no bound was found near an end of the range")
        return arb(0) if scale[0][0] == LOG else total.upper()

    def span(self, term: Term) -> Value:
        """A ball around all the values of a term."""
        size = disc(magnitude(term.size), is_complex=True) if term.turns else term.size
        if not term.scale:
            return size
        self.slope(term.scale)
        return mul(size, hull(ZERO, self.at_start(term.scale)))

    def range(self, terms: Terms) -> Value:
        total: Value = ZERO
        for term in terms:
            total = add(total, self.span(term))
        return total

    def leading(self, terms: Terms) -> Term:
        """All the terms as one."""
        if not terms:
            return Term(ZERO)
        inverse = raised(terms[0].scale, -ONE)
        rest = [term._replace(scale=times(term.scale, inverse)) for term in terms[1:]]
        size = add(self.span(terms[0]._replace(scale=())), self.range(rest))
        return Term(size, terms[0].scale, ZERO, not rest)

    def collect(self, terms: Iterable[Term]) -> Terms:
        """Merge like terms, order them, and fold the small ones into a remainder."""
        merged: dict[Hashable, Term] = {}
        for term in terms:
            self.work.spend(_STEPS_PER_TERM)
            key: Hashable = tuple((level.p, level.q, identity(rate)) for level, rate in term.scale)
            if term.turns:
                if self.at_integers:
                    term = term._replace(wave=without_full_turns(term.wave))
                key = (key, identity(term.wave), identity(term.twist)) if term.turns else key
            if (like := merged.get(key)) is not None:
                size, steady = add(like.size, term.size), like.steady and term.steady
                term = Term(size, term.scale, term.wave, steady, term.twist)
            merged[key] = term
        ordered = sorted((t for t in merged.values() if not t.size == 0), key=_rank, reverse=True)  # noqa: SIM201
        kept: Terms = []
        scales = 0
        remainder = None
        for term in ordered:
            if remainder is not None:
                with suppress(Undecided):
                    ratio = times(term.scale, raised(remainder.scale, -ONE))
                    size = add(remainder.size, self.span(term._replace(scale=ratio)))
                    remainder = remainder._replace(size=size)
                    continue
            scales += not kept or kept[-1].scale != term.scale
            if remainder is None and (scales > self.length or not term.steady):
                remainder = Term(self.span(term._replace(scale=())), term.scale, ZERO, False)
            else:
                kept.append(term)
        if len(kept) > _MAX_TERMS:
            raise Undecided("an expansion has too many terms")
        return kept if remainder is None else sorted([*kept, remainder], key=_rank, reverse=True)

    def product(self, first: Terms, second: Terms) -> Terms:
        return self.collect(
            Term(
                mul(a.size, b.size),
                times(a.scale, b.scale),
                a.wave + b.wave,
                a.steady and b.steady,
                a.twist + b.twist,
            )
            for a in first
            for b in second
        )

    def integral(self, term: Term) -> Value:
        """The integral of a term from the start to infinity."""
        size, scale, wave, steady, twist = term
        is_power = len(scale) == 1 and scale[0][0] == POWER
        if is_power and steady and twist == 0 and vanishes(scale) and (wave > 0 or wave < 0):
            rate = as_ball(scale[0][1])
            tail = acb(0, -wave * self.start).expint(acb(-rate))
            return finite(size * tail * self.start ** (rate + 1))
        return mul(self.span(term._replace(scale=())), self._area(scale))

    def _area(self, scale: Scale) -> arb:
        if vanishes(scale) and scale[0][0] > 0 and (slope := self.slope(scale)) < -1:
            return hull(ZERO, self.at_start(scale) * self.start / (-slope - 1))
        if scale and scale[0][0] == POWER:
            decay = -scale[0][1] - 1
            logs = (scale[1][1] if scale[1:] else ZERO) + 1
            if decay > 0 and not scale[1:]:
                return finite(self.start ** as_ball(-decay) / decay)
            if decay > 0:
                tail = (decay * self.log_start).expint(as_ball(1 - logs))
                return finite(self.log_start ** as_ball(logs) * tail)
            if decay == 0 and logs < 0:
                return finite(self.log_start ** as_ball(logs) / -logs)
        raise Undecided("no bound was found near an end of the range")


def diverges(scale: Scale) -> bool:
    """Whether the integral of the scale up to infinity is certainly infinite."""
    excess = times(scale, ((POWER, ONE), (LOG, ONE)))
    return not excess or grows(excess)


def scaled(terms: Terms, factor: Value) -> Terms:
    return [term._replace(size=mul(term.size, factor)) for term in terms]
