"""Summing an expansion over the integers beyond its start.

For a term z**k * g(k), where g is a power of k times one of log(k), take the series
1/(z*exp(t) - 1) = sum of b[j] * t**j. By Taylor's formula, z**k times the sum of b[j] times the
j-th derivative of g has the term as its difference, but for a multiple of the next derivative.
That is repeated summation by parts. For z = 1, with a primitive of g, it is Euler-Maclaurin's.
"""

from contextlib import suppress
from functools import reduce
from math import factorial
from typing import NamedTuple

from flint import acb, arb, fmpq

from harness.rigorous.calculus.growth import (
    LOG,
    POWER,
    Beyond,
    Term,
    Terms,
    power_of_x,
    times,
    vanishes,
)
from harness.rigorous.point.arithmetic import add, div, mul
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
    integer,
    magnitude,
)

_MAX_ORDER = 64
# Arb's Hurwitz zeta function may not return for a vast exponent.
_MAX_ZETA = 1000
_STEPS_PER_TERM = 10


class Summed(NamedTuple):
    """At each integer k beyond the start, the terms equal closed(k + 1) - closed(k) + rest(k)."""

    beyond: Beyond
    closed: Terms
    rest: Terms

    def constant(self) -> Value:
        """The limit of the sum from the start to x - 1, less closed(x)."""
        parts = [-self._at_start(term) for term in self.closed] + list(map(self._tail, self.rest))
        return reduce(add, parts) if parts else ZERO

    def moving(self) -> Terms:
        """The sum from the start to x - 1, less the constant."""
        return self.beyond.collect([*self.closed, *map(self._less_tail, self.rest)])

    def _at_start(self, term: Term) -> Value:
        value = mul(term.size, self.beyond.at_start(term.scale))
        angle = term.wave * self.beyond.start + term.twist * self.beyond.log_start
        return value * acb(0, angle).exp() if term.turns else value

    def _tail(self, term: Term) -> Value:
        if not vanishes(term.scale):
            raise Undecided
        size = self.beyond.span(term._replace(scale=()))
        if _is_zeta(term):
            return mul(size, finite(as_ball(-term.scale[0][1]).zeta(self.beyond.start)))
        # A falling term lies between the integrals over the steps before and after it.
        unit = Term(ONE, term.scale)
        return mul(size, add(self.beyond.integral(unit), self.beyond.span(unit)))

    def _less_tail(self, term: Term) -> Term:
        """From x on the scale falls like k**slope at least, which bounds its integral."""
        if not (vanishes(term.scale) and (slope := self.beyond.slope(term.scale)) < -1):
            raise Undecided
        share = hull(ZERO, 1 / self.beyond.start + 1 / (-slope - 1))
        size = mul(self.beyond.span(term._replace(scale=())), -share)
        return Term(size, times(term.scale, power_of_x(ONE)), steady=False)


def summed(terms: Terms, beyond: Beyond, is_whole: bool) -> Summed:
    """If only the whole sum is wanted, powers are left to the zeta function."""
    result = Summed(beyond, [], [])
    powers = [as_ball(dict(term.scale).get(POWER, ZERO)) for term in terms]
    for term, power in zip(terms, powers, strict=True):
        closed: Terms = []
        rest = [term]
        is_slow = all(level in (POWER, LOG) for level, _ in term.scale)
        if term.steady and is_slow and not (is_whole and not term.turns and _is_zeta(term)):
            # All terms are taken down to about the same power.
            order = float(power) - min(float(powers[0]), 0) + beyond.length + 1
            with suppress(Undecided):
                closed, rest = _telescoped(term, int(min(max(2, order), _MAX_ORDER)), beyond)
        result.closed.extend(closed)
        result.rest.extend(rest)
    return result


def _is_zeta(term: Term) -> bool:
    return len(term.scale) == 1 and term.scale[0][0] == POWER and -_MAX_ZETA < term.scale[0][1] < -1


class _Smooth(NamedTuple):
    """x**(power + I*twist) times the sum of sizes[i] * log(x)**(logs - i)."""

    power: Real
    twist: Real
    logs: Real
    sizes: list[Value]

    @property
    def exponent(self) -> Value:
        return self.power if self.twist == 0 else acb(self.power, self.twist)

    def derivative(self) -> "_Smooth":
        sizes = [*(mul(size, self.exponent) for size in self.sizes), ZERO]
        for i, size in enumerate(self.sizes):
            sizes[i + 1] = add(sizes[i + 1], mul(size, self.logs - i))
        return self._replace(power=self.power - 1, sizes=sizes[:-1] if sizes[-1] == 0 else sizes)

    def primitive(self) -> "_Smooth":
        [size], higher = self.sizes, self._replace(power=self.power + 1)
        if higher.exponent == 0 and not self.logs == -1:  # noqa: SIM201
            return higher._replace(logs=self.logs + 1, sizes=[div(size, self.logs + 1)])
        logs = integer(self.logs)
        if logs is None or not 0 <= logs <= _MAX_ORDER:
            raise Undecided
        sizes = [div(size, higher.exponent)]
        for i in range(logs):
            sizes.append(div(mul(sizes[-1], fmpq(i - logs)), higher.exponent))
        return higher._replace(sizes=sizes)

    def terms(self, factor: Value, wave: Real) -> Terms:
        rates = (((POWER, self.power), (LOG, self.logs - i)) for i in range(len(self.sizes)))
        scales = (tuple(pair for pair in pairs if not pair[1] == 0) for pairs in rates)  # noqa: SIM201
        return [
            Term(product, scale, wave, True, self.twist)
            for size, scale in zip(self.sizes, scales, strict=True)
            if not (product := mul(size, factor)) == 0  # noqa: SIM201
        ]


def _telescoped(term: Term, order: int, beyond: Beyond) -> tuple[Terms, Terms]:
    rates = dict(term.scale)
    smooth = _Smooth(rates.get(POWER, ZERO), term.twist, rates.get(LOG, ZERO), [term.size])
    z: Value = ONE
    if term.wave == 0:
        smooth = smooth.primitive()
    else:
        z = acb(0, term.wave).exp()
        # Near a resonance each step gains only once the wave has had room to turn.
        turned = (z - 1).abs_lower() * beyond.start
        if not turned > 2:
            raise Undecided
        order = int(min(order, float(turned)))
    weights = _weights(z, order)
    closed: Terms = []
    for weight in weights:
        beyond.work.spend(_STEPS_PER_TERM * len(smooth.sizes) + order)
        closed += smooth.terms(weight, term.wave)
        smooth = smooth.derivative()
    slack = sum((magnitude(b) / factorial(order - j) for j, b in enumerate(weights)), arb(0))
    rest = []
    for last in smooth.terms(slack, ZERO):
        if not vanishes(last.scale):
            raise Undecided
        beyond.slope(last.scale)  # it falls, so from k to k + 1 it is largest at k
        size = disc(magnitude(last.size), term.turns or isinstance(last.size, acb))
        rest.append(Term(size, last.scale, steady=False))
    return closed, rest


def _weights(z: Value, count: int) -> list[Value]:
    """The series of 1/(z*exp(t) - 1), or for z = 1 of t/(exp(t) - 1)."""
    if isinstance(z, fmpq):
        return [fmpq.bernoulli(j) / factorial(j) for j in range(count)]
    weights: list[Value] = [1 / (z - 1)]
    for n in range(1, count):
        weights.append(sum(b / factorial(n - j) for j, b in enumerate(weights)) * z / (1 - z))
    return weights
