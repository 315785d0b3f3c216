"""Evidence for limits. No finite computation proves or refutes one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import Any

from harness.claims.bodies.arrays import Array, Operand, array
from harness.claims.bodies.enclosures import estimate
from harness.claims.bodies.loading import BodyError
from harness.claims.bodies.maths import maximum, minimum
from harness.claims.bodies.relations import Relation

Rate = int | Fraction
# The unknown constant may grow by this factor between the early points and the last.
_SLACK = 2
# The predicted change must exceed the slack well, or a constant sequence would pass.
_LEAST_CHANGE = 8


def tends_to(
    function: Callable[[Any], Array],
    limit: Operand,
    *,
    rate: Rate,
    along: Sequence[Rate] | None = None,
) -> Relation:
    """function(t) = limit + O(t**rate), as t -> 0 if the rate is positive and t -> inf if not.

    `along` lists the values of t, if the default ones, as far as t**rate = 2**-20, are too costly.
    """
    *early, last = points = _points(rate, along)
    errors = [abs(function(t) - limit).max() for t in points]
    bounds = [e * array(Fraction(last) / t) ** rate for e, t in zip(errors, early, strict=False)]
    return _asymptotic(estimate(errors[-1], 0) <= _SLACK * maximum(*bounds))


def diverges(
    function: Callable[[Any], Array], *, rate: Rate, along: Sequence[Rate] | None = None
) -> Relation:
    """function(t) >= c t**rate for some c > 0, as t -> inf if the rate is positive, else t -> 0."""
    *early, last = _points(-rate, along)
    bounds = [abs(function(t)) * array(Fraction(last) / t) ** rate for t in early]
    return _asymptotic(estimate(function(last), 0) > minimum(*bounds) / _SLACK)


def _asymptotic(relation: Relation) -> Relation:
    sides = tuple(side._replace(claimed=False) for side in relation.sides)
    return replace(relation, asymptotic=True, sides=sides)


def _points(rate: Rate, along: Sequence[Rate] | None) -> Sequence[Rate]:
    """Values of t along which t**rate falls."""
    if not isinstance(rate, int | Fraction) or rate == 0:
        raise BodyError("a rate is an integer or a Fraction, and is not 0")
    if along is None:
        sizes = [2 ** ceil(bits / abs(rate)) for bits in (8, 11, 20)]
        return [Fraction(1, size) for size in sizes] if rate > 0 else sizes
    if len(along) < 2 or (along[-2] / along[-1]) ** float(rate) < _LEAST_CHANGE:
        raise BodyError(
            f"t**rate must change by a factor of {_LEAST_CHANGE} or more between the last two "
            "points of `along`, which run towards the limit. Otherwise any sequence would pass."
        )
    return along
