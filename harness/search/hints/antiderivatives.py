"""Guessing antiderivatives. Nothing here is trusted: the caller differentiates the result.

These rules see the signs that the prover knows, and answer in milliseconds what SymPy, which is
asked next, finds slowly or not at all once an integrand has parameters.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from typing import TYPE_CHECKING

from harness.rigorous.prover.algebra.factoring import cancelled, inverse
from harness.rigorous.prover.algebra.polynomials import (
    Atom,
    Exponent,
    Monomial,
    Poly,
    merged,
    scaled,
)
from harness.rigorous.prover.algebra.rewriting import HALF, applied
from harness.rigorous.prover.algebra.sign_sets import NONZERO, POSITIVE
from harness.rigorous.prover.algebra.special import linearized
from harness.rigorous.prover.budget import Stuck
from harness.rigorous.prover.calculus.derivatives import derivative

if TYPE_CHECKING:
    from harness.rigorous.prover.region import Region

# Each round lowers a degree by one or two.
_MAX_ROUNDS = 16
# What a reduction must lower the powers of, the most pressing first.
_BURDENS = (("log", "atan", "asin", "erf"), ("group",), ("name",))


def antiderivative(region: Region, name: str, p: Poly) -> tuple[Poly | None, Poly | None]:
    integrator, hopeless = _Integrator(region, name), region.attempt.without_antiderivative
    if p not in hopeless:
        with suppress(Stuck):
            return integrator.in_rounds(p), integrator.doubt
        if integrator.doubt is None:
            hopeless.add(p)
    return None, integrator.doubt


class _Integrator:
    """Reduces a term to simpler ones by subtracting the derivative of a guess."""

    def __init__(self, region: Region, name: str) -> None:
        self.region, self.name, self.ring = region, name, region.ring
        self.t = region.variable(name)
        self.doubt: Poly | None = None  # a rule failed because this constant may be zero

    def in_rounds(self, p: Poly) -> Poly:
        found = self.ring.zero
        for _ in range(_MAX_ROUNDS):
            left = []
            for moving, c in linearized(self.region, p).by_dependence(self.name).items():
                part, rest = self._reduced(moving)
                found += part * c
                left.append(rest * c)
            p = self.ring.total(left)
            if not p:
                return found
        raise Stuck

    def _reduced(self, moving: Monomial) -> tuple[Poly, Poly]:
        """F and r such that the term is F' + r."""
        term = self.ring.term(moving)
        if (simpler := self._partial_fractions(moving)) is not None:
            return self.ring.zero, simpler
        for guess in self._guesses(moving, term):
            slope = self._slope(guess)
            share = slope.by_dependence(self.name).get(moving)
            if share is not None and (scale := self._inverse(share)) is not None:
                rest = (term * share - slope) * scale
                if self._is_simpler(rest, moving):
                    return guess * scale, rest
        raise Stuck

    def _slope(self, p: Poly) -> Poly:
        return derivative(self.region, p, self.name, checked=False)

    def _inverse(self, c: Poly) -> Poly | None:
        if self.region.has(c, NONZERO):
            return inverse(c)
        if self.region.signs(c) & NONZERO:
            self.doubt = self.doubt or c
        return None

    def _is_simpler(self, rest: Poly, moving: Monomial) -> bool:
        def weight(monomial: Monomial) -> list[float]:
            return [
                sum(abs(float(e)) for a, e in monomial if a.kind in kinds) for kinds in _BURDENS
            ]

        return all(weight(other) < weight(moving) for other in rest.by_dependence(self.name))

    def _guesses(self, moving: Monomial, term: Poly) -> Iterator[Poly]:
        region, t = self.region, self.t
        waves = [atom for atom, e in moving if atom.kind in ("sin", "cos") and e == 1]
        growth = self.ring.total(a.args[0] * e for a, e in moving if a.kind == "exp")
        rate = self._slope(growth)
        if waves:
            yield self._wave(term, waves[0], rate)
            return
        yield term * t
        if rate:
            yield term * inverse(self.ring.term(max(rate.by_dependence(self.name))))
        for atom, exponent in moving:
            base = atom.args[0] if atom.kind == "group" else self.ring.power(atom)
            slope = self._slope(base).by_dependence(self.name)
            if atom.kind != "exp" and len(slope) == 1:
                others = self.ring.term(
                    merged(moving, scaled(merged(((atom, exponent),), *slope), -1))
                )
                if exponent == -1:
                    yield others * applied(region, "log", applied(region, "abs", base))
                else:
                    yield others * self.ring.power(atom, exponent + 1)
        if len(moving) == 1 and moving[0][0].kind == "group":
            yield from self._of_quadratic(*moving[0])
        if all(atom.kind == "exp" for atom, _ in moving):
            yield from self._of_gaussian(term, growth)

    def _wave(self, term: Poly, wave: Atom, rate: Poly) -> Poly:
        """For exp(a*t)*sin(b*t) the guess is exp(a*t)*(a*sin(b*t) - b*cos(b*t))."""
        frequency = self._slope(wave.args[0])
        turned = self._slope(self.ring.power(wave))
        if self.name in frequency.free:
            return term * self.ring.power(wave, -1) * turned * inverse(frequency * frequency)
        return term * rate - term * self.ring.power(wave, -1) * turned

    def _quadratic(self, p: Poly) -> tuple[Poly, Poly] | None:
        """a and s such that `p` is a*s**2 plus a constant, where s is t plus a constant."""
        slope = self._slope(p)
        a = self._slope(slope) * HALF
        if not a or self.name in a.free or (scale := self._inverse(a * 2)) is None:
            return None
        return a, slope * scale

    def _of_gaussian(self, term: Poly, growth: Poly) -> Iterator[Poly]:
        if (found := self._quadratic(growth)) and self.region.has(-found[0], POSITIVE):
            root = applied(self.region, "sqrt", -found[0])
            yield applied(self.region, "erf", root * found[1])

    def _of_quadratic(self, group: Atom, exponent: Exponent) -> Iterator[Poly]:
        region, base = self.region, group.args[0]
        if not (found := self._quadratic(base)):
            return
        a, s = found
        ratio = cancelled((base - a * s * s) * inverse(a))
        yield s * self.ring.power(group, exponent + 1)
        if exponent == -1 and region.has(ratio, POSITIVE):
            yield applied(region, "atan", s * inverse(applied(region, "sqrt", ratio)))

    def _partial_fractions(self, moving: Monomial) -> Poly | None:
        """The term with a denominator or a power less, by an identity between its factors."""
        term = self.ring.term(moving)
        lines = []
        for atom, exponent in moving:
            if atom.kind == "group" and exponent < 0:
                parts = atom.args[0].by_dependence(self.name)
                offset = parts.pop((), None)
                if offset is not None and len(parts) == 1:
                    lines.append((atom.args[0], offset, *next(iter(parts.items()))))
        for (p, p0, first, p1), (q, q0, second, q1) in combinations(lines, 2):
            if first == second and (scale := self._inverse(p1 * q0 - p0 * q1)) is not None:
                return self._times(term, q, p1 * scale) - self._times(term, p, q1 * scale)
        for base, offset, generator, slope in lines:
            if len(generator) != 1:
                continue
            atom, step = generator[0]
            power = dict(moving).get(atom, 0)
            g = self.ring.term(generator)
            # An exponential is wanted once on top, as the derivative of the denominator.
            least = step if atom.kind == "exp" else 0
            if power >= least + step and (scale := self._inverse(slope)) is not None:
                return (
                    self._times(term * inverse(g), base, scale) - term * inverse(g) * offset * scale
                )
            if power < least and (scale := self._inverse(offset)) is not None:
                return self._times(term, base, scale) - term * g * slope * scale
        return None

    def _times(self, term: Poly, base: Poly, scale: Poly) -> Poly:
        """term * base * scale, where the base cancels against a denominator of the term."""
        group = next(atom for atom in term.atoms if atom.kind == "group" and atom.args[0] == base)
        ((exponent, rest),) = term.in_powers_of(group).items()
        return rest * self.ring.power(group, exponent + 1) * scale
