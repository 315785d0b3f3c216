"""Normal forms of the trigonometric functions, and of gamma and its relatives."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import cache
from math import factorial, floor
from typing import TYPE_CHECKING

from flint import fmpq

from harness.language.parser import parse_expression
from harness.language.tree import Constant, Expr, call, number
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import Undecided, Undefined, to_fraction
from harness.rigorous.prover.algebra.factoring import inverse
from harness.rigorous.prover.algebra.polynomials import Monomial, Poly, merged
from harness.rigorous.prover.algebra.rewriting import HALF, applied
from harness.rigorous.prover.algebra.sign_sets import NONNEGATIVE, NONZERO, POSITIVE
from harness.rigorous.prover.algebra.signs import is_integer

if TYPE_CHECKING:
    from harness.rigorous.prover.region import Region

# Sines of k*pi/12, up to a right angle.
_SINES = (
    "0",
    "(sqrt(6) - sqrt(2))/4",
    "1/2",
    "sqrt(2)/2",
    "sqrt(3)/2",
    "(sqrt(6) + sqrt(2))/4",
    "1",
)
# Each step of gamma's recurrence adds a degree.
_MAX_SHIFT = 40


def opaque(region: Region, function: str, *args: Poly) -> Poly:
    """An atom, or the exact value if Arb knows it as a rational."""
    if not any(arg.free for arg in args):
        with region.ring.budget.lent() as work, suppress(Undecided, Undefined):
            value = BallEvaluator({}, work).value(call(function, *(a.tree for a in args)))
            if isinstance(value, fmpq):
                return region.ring.constant(to_fraction(value))
    return region.ring.applied(function, *args)


def parity(region: Region, whole: Poly) -> Poly:
    """(-1)**whole"""
    ring = region.ring
    result = ring.one
    for part in whole.parts():
        if part.leading % 2 and part.atoms:
            tree = call("pow", number(-1), part.monic.tree)
            result *= ring.power(ring.atom("parity", tree, part.monic, cycle=(2, ring.one)))
        elif part.leading % 2:
            result = -result
    return result


def _pi(region: Region) -> Poly:
    return region.poly(Constant("pi"))


@cache
def _sine_of_twelfths(count: int) -> Expr:
    within_half_turn = count % 12
    size = parse_expression(_SINES[min(within_half_turn, 12 - within_half_turn)])
    return size if count % 24 < 12 else call("neg", size)


def _sin(region: Region, angle: Poly) -> Poly:
    pi = _pi(region)
    turns = angle * inverse(pi)
    whole = angle.ring.total(
        part for part in turns.parts() if part.atoms and is_integer(region, part)
    )
    twelfths = turns.constant_term * 12
    if twelfths.denominator != 1:  # take out whole right angles only
        twelfths = Fraction(6 * floor(twelfths / 6))
    rest = angle - (whole + twelfths / 12) * pi
    sine, cosine = _sine_and_cosine(region, rest)
    shift = (region.poly(_sine_of_twelfths(int(twelfths) + k)) for k in (0, 6))
    return (cosine * next(shift) + sine * next(shift)) * parity(region, whole)


def _sine_and_cosine(region: Region, angle: Poly) -> tuple[Poly, Poly]:
    ring = angle.ring
    if not angle:
        return ring.zero, ring.one
    if angle.leading < 0:
        sine, cosine = _sine_and_cosine(region, -angle)
        return -sine, cosine
    if (inner := angle.lone_atom) and inner.kind in ("asin", "atan"):
        x = inner.args[0]
        if inner.kind == "asin":
            return x, applied(region, "sqrt", -x * x + 1)
        cosine = inverse(applied(region, "sqrt", x * x + 1))
        return x * cosine, cosine
    return ring.applied("sin", angle), ring.applied("cos", angle)


def _cos(region: Region, angle: Poly) -> Poly:
    return _sin(region, angle + _pi(region) * HALF)


def _odd(region: Region, function: str, x: Poly) -> Poly:
    if not x:
        return x
    return opaque(region, function, x) if x.leading > 0 else -opaque(region, function, -x)


def _inverse_angle(region: Region, function: str, x: Poly) -> Poly:
    for count in () if x.free else range(-6, 7):
        sine, cosine = (region.poly(_sine_of_twelfths(count + k)) for k in (0, 6))
        if sine == (x if function == "asin" else x * cosine):
            return _pi(region) * Fraction(count, 12)
    return _odd(region, function, x)


def linearized(region: Region, p: Poly) -> Poly:
    """The same value with each product of sines and cosines turned into a sum."""
    ring = p.ring
    done = []
    while p:
        pending = []
        for monomial, c in p.terms.items():
            pair = _two_waves(monomial)
            if pair is None:
                done.append(ring.term(monomial, c))
                continue
            rest = merged(merged(monomial, ((pair[0][0], -1),)), ((pair[1][0], -1),))
            # sin(x) = cos(x - pi/2), and 2*cos(x)*cos(y) = cos(x + y) + cos(x - y)
            x, y = (a.args[0] - _pi(region) * (HALF if a.kind == "sin" else 0) for a, _ in pair)
            waves = applied(region, "cos", x + y) + applied(region, "cos", x - y)
            pending.append(ring.term(rest, c / 2) * waves)
        p = ring.total(pending)
    return ring.total(done)


def _two_waves(monomial: Monomial) -> Monomial | None:
    waves = tuple(
        (atom, 1)
        for atom, exponent in monomial
        if atom.kind in ("sin", "cos")
        for _ in range(min(2, floor(exponent)))
    )
    return waves[:2] if len(waves) > 1 else None


def _gamma(region: Region, x: Poly) -> Poly:
    ring, value = x.ring, x.rational
    if value is not None and value.denominator == 1:
        return opaque(region, "gamma", x)
    rest = x - x.constant_term
    is_mirrored = rest.leading < 0 if rest else x.constant_term > HALF
    if (
        is_mirrored and region.has(x, POSITIVE) and region.has(-x + 1, POSITIVE)
    ):  # Euler's reflection
        return _pi(region) * inverse(
            _sin(region, x * _pi(region)) * applied(region, "gamma", -x + 1)
        )
    shift = floor(x.constant_term)
    if abs(shift) > _MAX_SHIFT:
        return ring.applied("gamma", x)
    if shift > 0 and region.has(x - 1, NONZERO):
        return (x - 1) * applied(region, "gamma", x - 1)
    if shift < 0:
        return applied(region, "gamma", x + 1) * inverse(x)
    if value == HALF:
        return applied(region, "sqrt", _pi(region))
    if x.constant_term == HALF and region.has(rest, POSITIVE):  # Legendre's duplication formula
        scale = applied(region, "pow", ring.constant(2), rest * -2 + 1) * applied(
            region, "sqrt", _pi(region)
        )
        return scale * applied(region, "gamma", rest * 2) * inverse(applied(region, "gamma", rest))
    return ring.applied("gamma", x)


def _binomial(region: Region, n: Poly, k: Poly) -> Poly:
    if not n.free and not k.free:
        return opaque(region, "binomial", n, k)
    if k.rational is not None and k.rational <= _MAX_SHIFT:
        count = int(k.rational)
        falling = n.ring.product(n - i for i in range(count))
        return falling * Fraction(1, factorial(count)) if count >= 0 else n.ring.zero
    if region.has(k, NONNEGATIVE) and region.has(n - k, NONNEGATIVE):
        top, left, right = (applied(region, "gamma", x + 1) for x in (n, k, n - k))
        return top * inverse(left * right)
    return n.ring.applied(
        "binomial", n, k, switches=(x for x in (k, n - k) if not region.has(x, NONNEGATIVE))
    )


def _loggamma(region: Region, x: Poly) -> Poly:
    return applied(region, "log", applied(region, "gamma", x))


def _zeta(region: Region, s: Poly) -> Poly:
    value = s.rational
    if value is None or value % 2 or not 0 < value <= _MAX_SHIFT:
        return opaque(region, "zeta", s)
    n = int(value)
    return (_pi(region) * 2) ** n * (abs(to_fraction(fmpq.bernoulli(n))) / (2 * factorial(n)))


RULES: dict[str, Callable[..., Poly]] = {
    "sin": _sin,
    "cos": _cos,
    "tan": lambda r, x: _sin(r, x) * inverse(_cos(r, x)),
    "asin": lambda r, x: _inverse_angle(r, "asin", x),
    "acos": lambda r, x: _pi(r) * HALF - _inverse_angle(r, "asin", x),
    "atan": lambda r, x: _inverse_angle(r, "atan", x),
    "erf": lambda r, x: _odd(r, "erf", x),
    "erfc": lambda r, x: -_odd(r, "erf", x) + 1,
    "gamma": _gamma,
    "factorial": lambda r, x: _gamma(r, x + 1),
    "loggamma": _loggamma,
    "binomial": _binomial,
    "zeta": _zeta,
}
