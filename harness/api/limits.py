"""Evidence for limits. No finite computation proves or refutes one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil, log2
from typing import Any

from harness.api.arrays import Array, Operand, array
from harness.api.loading import BodyError
from harness.api.maths import maximum, minimum
from harness.api.relations import Relation
from harness.api.system import current

Rate = int | Fraction
# The unknown constant may grow by this factor between the early points and the last.
_SLACK, _DEEP_SLACK = 2, 256
# Values of -log2(t**rate). The first leave floats some digits after cancellation. The deep ones
# lie beyond any scale that a product of draws sets, and are many in case the error oscillates.
_BITS, _DEEP_BITS = (8, 11, 20), (200, 205, 210, 215, 220, 260)
# The predicted change must exceed the slack well, or a constant sequence would pass.
_LEAST_CHANGE = 8


def tends_to(
    function: Callable[[Any], Operand],
    limit: Operand,
    *,
    rate: Rate,
    along: Sequence[Rate] | None = None,
) -> Relation:
    """function(t) = limit + O(t**rate), as t -> 0 if the rate is positive and t -> inf if not.

    `along` lists the values of t, if the default ones, as far as t**rate = 2**-20, are too costly.
    """
    *early, last = _points(rate, along)
    bounds = [
        abs(array(function(t)) - limit).max() * array(Fraction(last) / t) ** rate for t in early
    ]
    value = array(function(last))
    within = abs(value - limit) <= _slack(along) * maximum(*bounds)
    return _asymptotic((value == limit) | within, along)


def diverges(
    function: Callable[[Any], Array], *, rate: Rate, along: Sequence[Rate] | None = None
) -> Relation:
    """function(t) >= c t**rate for some c > 0, as t -> inf if the rate is positive, else t -> 0."""
    *early, last = _points(-rate, along)
    bounds = [abs(function(t)) * array(Fraction(last) / t) ** rate for t in early]
    return _asymptotic(function(last) > minimum(*bounds) / _slack(along), along)


def _is_deep(along: Sequence[Rate] | None) -> bool:
    return current().deep and along is None


def _slack(along: Sequence[Rate] | None) -> int:
    return _DEEP_SLACK if _is_deep(along) else _SLACK


def _asymptotic(relation: Relation, along: Sequence[Rate] | None) -> Relation:
    system = current()
    system.unproven = True
    return replace(
        relation,
        estimated=True,
        # So far out, a miss is no longer slowness, unless an estimate is to blame.
        asymptotic=not _is_deep(along) or system.estimated,
        sides=tuple(side._replace(claimed=False) for side in relation.sides),
    )


def _points(rate: Rate, along: Sequence[Rate] | None) -> Sequence[Rate]:
    """Values of t along which t**rate falls."""
    if not isinstance(rate, int | Fraction) or rate == 0:
        raise BodyError("a rate is a Python int or a Fraction, and is not 0")
    if along is None:
        depths: Sequence[int] = _DEEP_BITS if _is_deep(along) else _BITS
        sizes = [2 ** ceil(depth / abs(Fraction(rate))) for depth in depths]
        return [Fraction(1, size) for size in sizes] if rate > 0 else sizes
    if len(along) < 2 or rate * log2(Fraction(along[-2]) / along[-1]) < log2(_LEAST_CHANGE) - 1e-9:
        raise BodyError(
            f"t**rate must change by a factor of {_LEAST_CHANGE} or more between the last two "
            "points of `along`, which run towards the limit. Otherwise any sequence would pass."
        )
    return along
