"""Limits and orders of growth at the end of a span.

The variable is replaced by a function of t that runs to the end as t grows. A `Growth` then says
that a value is (coefficient + o(1)) * exp(scale). The coefficient may be zero.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from harness.language.functions import record_of
from harness.language.tree import INF, MINUS_INF, Binder, Constant, Expr, call
from harness.rigorous.prover.algebra import sign_sets
from harness.rigorous.prover.algebra.factoring import inverse, raised
from harness.rigorous.prover.algebra.intervals import Span
from harness.rigorous.prover.algebra.polynomials import Atom, Exponent, Monomial, Poly
from harness.rigorous.prover.algebra.rewriting import HALF, applied
from harness.rigorous.prover.algebra.sign_sets import NEGATIVE, NONZERO, POSITIVE, ZERO
from harness.rigorous.prover.budget import Stuck
from harness.rigorous.prover.calculus.derivatives import derivative, is_continuous_at, is_zero

if TYPE_CHECKING:
    from harness.rigorous.prover.region import Region

Scale = dict[Exponent, Poly]  # the multiple of t**key, but for the two keys below
_LOG, _LOG_LOG = 0, -1
# How often a cancelled leading term may be replaced by the next. None is needed as a rule.
_MAX_REFINEMENTS = 4


@dataclass(frozen=True)
class Growth:
    coefficient: Poly | None  # None: only known to be bounded
    scale: Scale


def limit(region: Region, p: Poly, name: str, end: Poly | None, side: int) -> Poly:
    """The finite limit at an end, near which `p` is defined. The region holds the parameters."""
    if name not in p.free:
        return p
    if end is not None and is_continuous_at(region, p, name, end):
        return region.at(p, name, end)
    approach = Approach(region, p, name, end, side)
    for growth in approach.estimates(approach.value):
        with suppress(Stuck):
            return approach.finite_limit(growth)
    raise Stuck


def is_eventually_positive(region: Region, p: Poly, name: str, end: Poly | None, side: int) -> bool:
    approach = Approach(region, p, name, end, side)
    coefficients = (growth.coefficient for growth in approach.estimates(approach.value))
    return any(c is not None and region.shows(c, POSITIVE) for c in coefficients)


def is_integrable(region: Region, p: Poly, name: str, end: Poly | None, side: int) -> bool:
    """Absolutely, near that end, for a value that is continuous before it."""
    approach = Approach(region, p, name, end, side)
    stretch: Scale = {_LOG: p.ring.constant(1 if end is None else -1)}  # t * dx/dt

    def converges(growth: Growth) -> bool:
        with suppress(Stuck):
            scale = approach.combined(growth.scale, stretch)
            key, sign = approach.trend(scale)
            return sign == NEGATIVE and (key != _LOG_LOG or region.has(scale[key] + 1, NEGATIVE))
        return False

    return any(map(converges, approach.estimates(approach.value))) or all(
        any(map(converges, approach.estimates(part))) for part in approach.value.parts()
    )


def _jumps(atom: Atom) -> bool:
    """Whether it is a sign, or a power of -1 in the terms of a series."""
    return atom.kind in ("sign", "parity") or (atom.kind == "pow" and atom.args[0].rational == -1)


class Approach:
    def __init__(self, region: Region, p: Poly, name: str, end: Poly | None, side: int) -> None:
        self.region, self.ring = region, region.ring
        self.far, self.name = region.extended(Span(self.ring.constant(16)))  # log(log(t)) > 1
        self.t = self.far.variable(self.name)
        self.value = self.far.at(
            p, name, -self.t * side if end is None else end + inverse(self.t) * side
        )
        self._known: dict[tuple[Poly, int], Growth] = {}

    def estimates(self, p: Poly) -> Iterator[Growth]:
        """The cheapest first."""
        for refinements in (0, _MAX_REFINEMENTS):
            try:
                found = self.growth(p, refinements)
            except Stuck:
                continue
            yield found

    def finite_limit(self, growth: Growth) -> Poly:
        sign = self.trend(growth.scale)[1]
        if sign == NEGATIVE:
            return self.ring.zero
        if sign == POSITIVE or growth.coefficient is None:
            raise Stuck
        return growth.coefficient

    def combined(self, x: Scale, y: Scale, factor: Exponent = 1) -> Scale:
        zero = self.ring.zero
        total = {key: x.get(key, zero) + y.get(key, zero) * factor for key in sorted({*x, *y})}
        return {key: value for key, value in total.items() if value}

    def trend(self, scale: Scale) -> tuple[Exponent, int]:
        """The leading key of the scale, and its sign."""
        for key in sorted(scale, reverse=True):
            sign = self.region.signs(scale[key])
            if sign not in sign_sets.EACH:
                raise Stuck
            if sign != ZERO:
                return key, sign
        return _LOG_LOG, ZERO

    def growth(self, p: Poly, refinements: int) -> Growth:
        if self.name not in p.free:
            return Growth(p, {})
        if (p, refinements) not in self._known:
            self.ring.budget.spend(30 * len(p.terms))
            constant, powers = self.region.factors(p) if refinements else (1, {p: 1})
            if len(p.terms) > 1 and powers not in ({p: 1}, {p.monic: 1}):
                factors = [self._raised(self.growth(b, refinements), e) for b, e in powers.items()]
                found = self._product(self.ring.constant(constant), factors)
            else:
                found = self._of_sum(self._with_tame_logs(p, refinements), refinements)
            self._known[p, refinements] = found
        return self._known[p, refinements]

    def _product(self, coefficient: Poly | None, factors: list[Growth]) -> Growth:
        scale: Scale = {}
        for factor in factors:
            c = factor.coefficient
            coefficient = None if coefficient is None or c is None else coefficient * c
            scale = self.combined(scale, factor.scale)
        return Growth(coefficient, scale)

    def _of_sum(self, p: Poly, refinements: int) -> Growth:
        terms = [
            self._product(c, self._of_factors(moving, refinements))
            for moving, c in p.by_dependence(self.name).items()
        ]
        if len(terms) == 1:
            return terms[0]
        return self._refined(p, self._dominant(terms), refinements)

    def _dominant(self, terms: list[Growth]) -> Growth:
        for candidate in (*terms, Growth(None, {})):
            with suppress(Stuck):
                trends = [self.trend(self.combined(g.scale, candidate.scale, -1))[1] for g in terms]
                if POSITIVE not in trends:
                    level = [
                        g.coefficient for g, sign in zip(terms, trends, strict=True) if sign == ZERO
                    ]
                    known = [c for c in level if c is not None]
                    return Growth(
                        self.ring.total(known) if known == level else None, candidate.scale
                    )
        raise Stuck

    def _refined(self, p: Poly, rough: Growth, refinements: int) -> Growth:
        """L'Hôpital's rule: what tends to zero is the integral of its derivative from infinity."""
        if (
            not refinements
            or rough.coefficient is None
            or not is_zero(self.region, rough.coefficient)
        ):
            return rough
        if any(map(_jumps, p.all_atoms)):
            return rough
        with suppress(Stuck):
            vanishing = p * applied(self.far, "exp", -self._exponent(rough.scale))
            change = derivative(self.far, vanishing, self.name, checked=False)
            if is_zero(self.far, change):
                return Growth(self.ring.zero, {1: -self.ring.one})
            slope = self.growth(change, refinements - 1)
            scale = self.combined(slope.scale, {_LOG: self.ring.one})
            key, sign = self.trend(scale)
            if sign == NEGATIVE and key != _LOG_LOG:
                rate = scale[key] * (key or 1)
                scale = self.combined(scale, {_LOG: self.ring.constant(-key)})
                c = None if slope.coefficient is None else slope.coefficient * inverse(rate)
                return Growth(c, self.combined(scale, rough.scale))
        return rough

    def _basis(self, key: Exponent) -> Poly:
        if key > 0:
            return raised(self.t, key)
        log = applied(self.far, "log", self.t)
        return log if key == _LOG else applied(self.far, "log", log)

    def _exponent(self, scale: Scale) -> Poly:
        return self.ring.total(self._basis(key) * c for key, c in scale.items())

    def _with_tame_logs(self, p: Poly, refinements: int) -> Poly:
        """Write log(u) as its scale plus a logarithm with a limit, so that scales can cancel."""
        for atom in p.atoms:
            if atom.kind == "log" and self.name in atom.free and atom.args[0] != self.t:
                exponent = self._exponent(self.growth(atom.args[0], refinements).scale)
                powers = p.in_powers_of(atom)
                if exponent and all(e.denominator == 1 and e >= 0 for e in powers):
                    tame = self.ring.applied(
                        "log", atom.args[0] * applied(self.far, "exp", -exponent)
                    )
                    if tame.atoms[0].args[0] != self.ring.one:
                        p = self.ring.total(
                            c * raised(exponent + tame, e) for e, c in powers.items()
                        )
        return p

    def _of_factors(self, moving: Monomial, refinements: int) -> list[Growth]:
        """The exponentials are taken together, since their powers may cancel."""
        power = self.ring.total(atom.args[0] * e for atom, e in moving if atom.kind == "exp")
        others = ((atom, e) for atom, e in moving if atom.kind != "exp")
        factors = [self._raised(self._of_atom(atom, refinements), e) for atom, e in others]
        return [*factors, self._of_exp(power, refinements)] if power else factors

    def _raised(self, base: Growth, exponent: Exponent) -> Growth:
        c = base.coefficient
        if exponent < 0 and (c is None or not self.region.shows(c, NONZERO)):
            raise Stuck
        if c is not None:  # under a root the value, and so its coefficient, is not negative
            c = applied(self.region, "pow", c, self.ring.constant(exponent))
        return Growth(c, self.combined({}, base.scale, exponent))

    def _of_exp(self, power: Poly, refinements: int) -> Growth:
        """Take the growing terms out of the power one at a time, the largest first."""
        scale: Scale = {}
        for moving, multiple in power.by_dependence(
            self.name
        ).items():  # the usual case, and much quicker
            if moving == next(iter(self._basis(_LOG).terms)):
                scale[_LOG] = multiple
            elif len(moving) == 1 and moving[0][0].kind == "name" and moving[0][1] > 0:
                scale[moving[0][1]] = multiple
        power -= self._exponent(scale)
        for _ in range(_MAX_REFINEMENTS):
            found = self.growth(power, refinements)
            c = found.coefficient
            if self.trend(found.scale)[1] != POSITIVE:
                return Growth(applied(self.region, "exp", self.finite_limit(found)), scale)
            rate = found.scale.get(_LOG, self.ring.zero).rational
            if (
                c is None
                or rate is None
                or found.scale
                not in (
                    {_LOG: self.ring.constant(rate)},
                    {_LOG_LOG: self.ring.one},
                )
            ):
                break
            scale = self.combined(scale, {rate: c})
            power -= self._basis(rate) * c
        raise Stuck

    def _of_atom(self, atom: Atom, refinements: int) -> Growth:
        region, one = self.region, self.ring.one
        if atom.kind == "name":
            return Growth(one, {_LOG: one})
        if _jumps(atom):
            return Growth(None, {})
        if isinstance(atom.tree, Binder):
            return self._refined(
                self.ring.power(atom), self._of_integral(atom.tree, refinements), refinements
            )
        if atom.kind == "pow":
            base, exponent = atom.args
            self._require(self.growth(base, refinements).coefficient, POSITIVE)
            return self._of_exp(exponent * self.ring.applied("log", base), refinements)
        if atom.kind not in ("group", "abs") and not record_of(atom.kind).is_analytic:
            raise Stuck
        inner = self.growth(atom.args[0], refinements)
        c = inner.coefficient
        if atom.kind == "group":
            return inner
        if atom.kind == "abs":
            return Growth(None if c is None else applied(region, "abs", c), inner.scale)
        key, trend = self.trend(inner.scale)
        if atom.kind == "log" and trend != ZERO:
            self._require(c, POSITIVE)
            if key == _LOG_LOG:
                raise Stuck
            return Growth(
                inner.scale[key], {_LOG: self.ring.constant(key)} if key else {_LOG_LOG: one}
            )
        if trend == POSITIVE or (trend == ZERO and c is None):
            if atom.kind in ("sin", "cos"):
                return Growth(None, {})
            if atom.kind not in ("atan", "erf"):
                raise Stuck
            top = one if atom.kind == "erf" else region.poly(Constant("pi")) * HALF
            return Growth(top * applied(region, "sign", self._require(c, NONZERO)), {})
        value = self._defined(call(atom.kind, self.finite_limit(inner).tree))
        return self._refined(self.ring.power(atom), Growth(value, {}), refinements)

    def _of_integral(self, node: Binder, refinements: int) -> Growth:
        if node.kind != "Integral" or self.name in node.body.free - {node.variable}:
            raise Stuck
        ends = tuple(
            self._end(end, refinements) if self.name in end.free else end for end in node.ends
        )
        if all(self.name in end.free for end in node.ends):
            finite = [self.region.poly(end) for end in ends if end not in (INF, MINUS_INF)]
            if len(finite) == 2:  # ends that meet may do so at a pole
                self._require(finite[1] - finite[0], NONZERO)
        elif ends[0] == ends[1]:
            return Growth(self.ring.zero, {})
        return Growth(self._defined(Binder("Integral", node.body, node.variable, ends)), {})

    def _end(self, end: Expr, refinements: int) -> Expr:
        found = self.growth(self.far.poly(end), refinements)
        if self.trend(found.scale)[1] != POSITIVE:
            return self.finite_limit(found).tree
        c = found.coefficient
        if c is not None and self.region.has(c, NEGATIVE):
            return MINUS_INF
        self._require(c, POSITIVE)
        return INF

    def _require(self, c: Poly | None, mask: int) -> Poly:
        if c is None or not self.region.shows(c, mask):
            raise Stuck
        return c

    def _defined(self, value: Expr) -> Poly:
        if not self.region.defines(value):
            raise Stuck
        return self.region.poly(value)
