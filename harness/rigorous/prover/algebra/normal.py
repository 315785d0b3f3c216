"""From a tree to its normal form. Every rule holds wherever the tree is defined in the region."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import floor
from typing import TYPE_CHECKING

from flint import fmpz

from harness.language.tree import (
    Binder,
    Call,
    Choice,
    Compare,
    Condition,
    Constant,
    Expr,
    Logic,
    Name,
    Number,
    call,
)
from harness.rigorous.prover.algebra import sign_sets, special
from harness.rigorous.prover.algebra.factoring import cancelled, inverse, raised
from harness.rigorous.prover.algebra.polynomials import Poly
from harness.rigorous.prover.algebra.rewriting import HALF, applied, core, open_factor
from harness.rigorous.prover.algebra.sign_sets import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    POSITIVE,
    ZERO,
)
from harness.rigorous.prover.algebra.signs import is_integer
from harness.rigorous.prover.budget import Stuck
from harness.rigorous.prover.calculus import binders

if TYPE_CHECKING:
    from harness.rigorous.prover.region import Region

# Larger numbers stay whole, since factoring them could take long.
_MAX_FACTORED_BITS = 64
# A floor that stays within this distance of zero is opened, one step at a time.
_MAX_STEP = 16


def form(region: Region, expr: Expr) -> Poly:
    ring = region.ring
    match expr:
        case Number(value):
            return ring.constant(value)
        case Name():
            return ring.power(ring.atom("name", expr))
        case Constant("pi" | "EulerGamma"):
            return ring.power(ring.atom("constant", expr))
        case Constant("E"):
            return _exp(region, ring.one)
        case Call("div", (top, Call("pow", (base, Number(value))))):  # spares expanding the power
            return region.poly(top) * _pow(region, region.poly(base), ring.constant(-value))
        case Call(function, args):
            values = [region.poly(arg) for arg in args]
            if function in _ARITHMETIC:
                return _ARITHMETIC[function](*values)
            rule = _RULES.get(function) or special.RULES.get(function)
            values = [cancelled(value) for value in values]
            return rule(region, *values) if rule else special.opaque(region, function, *values)
        case Choice():
            return _choice(region, expr)
        case Binder():
            return binders.form(region, expr)
    raise Stuck


def _choice(region: Region, choice: Choice) -> Poly:
    decided = _decide(region, choice.condition)
    if isinstance(decided, bool):
        return region.poly(choice.then if decided else choice.otherwise)
    atom = region.ring.atom("choice", choice)
    atom.switches = (open_factor(region, decided),)
    return region.ring.power(atom)


def _decide(region: Region, condition: Condition) -> bool | Poly:
    """The truth of the condition, or the first value whose sign is in the way."""
    if isinstance(condition, Compare):
        gap = region.poly(condition.left) - region.poly(condition.right)
        wanted = sign_sets.OF_RELATION[condition.op]
        if region.signs(gap) & wanted and not region.has(gap, wanted):
            return gap
        return region.has(gap, wanted)
    assert isinstance(condition, Logic)
    for part in condition.parts:
        decided = _decide(region, part)
        if decided is not (condition.op == "and"):
            return decided
    return condition.op == "and"


def _exp(region: Region, p: Poly) -> Poly:
    ring = region.ring
    result = ring.one
    for part in p.parts():
        inner = part.monic.lone_atom
        if inner and inner.kind == "log":
            result *= raised(inner.args[0], part.leading)
        else:
            atom = ring.atom("exp", call("exp", part.monic.tree), part.monic)
            result *= ring.power(atom, part.leading)
    return result


def _magnitudes(region: Region, p: Poly) -> Iterator[tuple[Poly, Fraction]]:
    """Powers of values that are not negative, whose product is abs(p)."""
    constant, powers = region.factors(p)
    if not constant:
        raise Stuck
    for whole, direction in ((abs(constant.numerator), 1), (constant.denominator, -1)):
        small = whole.bit_length() <= _MAX_FACTORED_BITS
        for prime, count in fmpz(whole).factor() if small else [(whole, 1)]:
            yield p.ring.constant(int(prime)), Fraction(direction * int(count))
    for base, exponent in powers.items():
        if exponent.denominator != 1 or region.has(base, NONNEGATIVE):
            size = base
        elif region.has(base, NONPOSITIVE):
            size = -base
        else:
            atom = p.ring.atom("abs", call("abs", base.tree), base, cycle=(2, base * base))
            atom.switches = (base,)
            size = p.ring.power(atom)
        yield size, Fraction(exponent)


def _abs(region: Region, p: Poly) -> Poly:
    if region.has(p, NONNEGATIVE):
        return p
    return -p if region.has(p, NONPOSITIVE) else _rational_power(region, p, Fraction(1))


def _rational_power(region: Region, p: Poly, exponent: Fraction) -> Poly:
    """abs(p)**exponent"""
    return p.ring.product(raised(size, e * exponent) for size, e in _magnitudes(region, p))


def _log(region: Region, p: Poly) -> Poly:
    def of(size: Poly) -> Poly:
        atom = size.lone_atom
        return atom.args[0] if atom and atom.kind == "exp" else p.ring.applied("log", size)

    if region.has(p, NONPOSITIVE):
        raise Stuck
    return p.ring.total(of(size) * e for size, e in _magnitudes(region, p))


def _pow(region: Region, base: Poly, exponent: Poly) -> Poly:
    value = exponent.rational
    if value is not None and value.denominator == 1:
        return base ** int(value) if value >= 0 else inverse(base) ** int(-value)
    sign = region.signs(base) if base and not _vanishes(region, base) else ZERO
    if sign == ZERO and region.has(exponent, sign_sets.NONZERO):
        return base.ring.zero
    if value is not None:
        return _rational_power(region, base, value)
    if sign == POSITIVE:
        return _exp(region, exponent * _log(region, base))
    if sign == NEGATIVE and is_integer(region, exponent):
        return special.parity(region, exponent) * _exp(region, exponent * _log(region, -base))
    if region.signs(exponent) == ZERO:
        return base.ring.one
    switches = (
        () if sign == NEGATIVE else (exponent,) if sign == ZERO else (open_factor(region, base),)
    )
    return base.ring.applied("pow", base, exponent, switches=switches)


def _vanishes(region: Region, p: Poly) -> bool:
    return not region.factors(p)[0]


def _sign(region: Region, p: Poly) -> Poly:
    mask = region.signs(p)
    if mask in sign_sets.EACH:
        return p.ring.constant({POSITIVE: 1, NEGATIVE: -1, ZERO: 0}[mask])
    sign, rest = core(region, p)
    return p.ring.applied("sign", rest, switches=(open_factor(region, rest),)) * (
        1 if sign == POSITIVE else -1
    )


def _floor(region: Region, p: Poly) -> Poly:
    whole = p.ring.total(part for part in p.parts() if is_integer(region, part))
    whole += floor((p - whole).constant_term)
    rest = p - whole
    if (
        not rest.free
        or not region.has(rest + _MAX_STEP, NONNEGATIVE)
        or not region.has(rest - _MAX_STEP, NEGATIVE)
    ):
        return whole + special.opaque(region, "floor", rest)
    step = next(
        k for k in reversed(range(-_MAX_STEP, _MAX_STEP)) if region.has(rest - k, NONNEGATIVE)
    )
    if region.has(rest - step - 1, NEGATIVE):
        return whole + step
    return whole + p.ring.applied("floor", rest, switches=(rest - step - 1,))


def _hyperbolic(region: Region, p: Poly, direction: int) -> Poly:
    return (_exp(region, p) + _exp(region, -p) * direction) * HALF


_ARITHMETIC: dict[str, Callable[..., Poly]] = {
    "add": Poly.__add__,
    "sub": Poly.__sub__,
    "mul": Poly.__mul__,
    "neg": Poly.__neg__,
    "div": lambda x, y: x * inverse(y),
    "re": lambda x: x,
    "conj": lambda x: x,
    "im": lambda x: x.ring.zero,
}
_RULES: dict[str, Callable[..., Poly]] = {
    "pow": _pow,
    "exp": _exp,
    "log": _log,
    "abs": _abs,
    "sign": _sign,
    "floor": _floor,
    "ceiling": lambda r, x: -_floor(r, -x),
    "mod": lambda r, x, y: x - y * applied(r, "floor", x * inverse(y)),
    "sqrt": lambda r, x: _pow(r, x, x.ring.constant(HALF)),
    "min": lambda r, x, y: (x + y - _abs(r, x - y)) * HALF,
    "max": lambda r, x, y: (x + y + _abs(r, x - y)) * HALF,
    "sinh": lambda r, x: _hyperbolic(r, x, -1),
    "cosh": lambda r, x: _hyperbolic(r, x, 1),
    "tanh": lambda r, x: inverse(_exp(r, x * 2) + 1) * -2 + 1,
    "coth": lambda r, x: inverse(_exp(r, x * 2) - 1) * 2 + 1,
}
