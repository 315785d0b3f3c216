"""Entropies and divergences in nats, each from its definition so that identities test something."""

from collections.abc import Callable

from harness.api.arrays import Array, Operand, array
from harness.api.discrete.variables import (
    Variable,
    Variables,
    is_zero,
    law,
    outcomes,
    several,
    with_law,
)
from harness.api.enclosures import choose
from harness.api.float_system import FloatSystem
from harness.api.loading import BodyError
from harness.api.maths import inf, log, sqrt, where
from harness.api.system import current

Law = Variable | Array


def entropy(*variables: Variable, given: Variables = ()) -> Array:
    """H(X, Y, ... | given)."""
    known = several(given)
    joint = outcomes((*known, *several(variables)))
    p = joint.chances
    if not known:
        return -_mean_log(p, p)
    return _mean_log(p, joint.marginal(range(len(known))) / p)


def mutual_information(first: Variables, second: Variables, *, given: Variables = ()) -> Array:
    """I(first : second | given). Each is a variable or a tuple of them."""
    xs, ys, zs = several(first), several(second), several(given)
    joint = outcomes((*zs, *xs, *ys))
    columns = range(len(zs) + len(xs) + len(ys))
    z, zx = columns[: len(zs)], columns[: len(zs) + len(xs)]
    p, zy = joint.chances, [*z, *columns[len(zx) :]]
    ratio = p / (joint.marginal(zx) * joint.marginal(zy))
    return _mean_log(p, ratio * joint.marginal(z) if zs else ratio)


def kl_divergence(first: Law, second: Law) -> Array:
    """Infinite where the first has mass and the second has none."""
    p, q = _side_by_side(first, second)
    return where(p == 0, 0, where(q == 0, inf, p * log(p / q))).sum()


def f_divergence(
    f: Callable[[Array], Array],
    first: Law,
    second: Law,
    *,
    slope: Operand,
    at_zero: Operand | None = None,
) -> Array:
    """The sum of q f(p/q). `slope` is the limit of f(t)/t at infinity, and may be `inf`.

    `at_zero` is the limit of f at 0, if f is undefined there.
    """
    p, q = _side_by_side(first, second)
    values = f(p / q) if at_zero is None else where(p == 0, at_zero, f(p / q))
    return where(q == 0, where(p == 0, 0, p * slope), q * values).sum()


def total_variation(first: Law, second: Law) -> Array:
    """The largest difference on an event, from 0 to 1."""
    p, q = _side_by_side(first, second)
    return abs(p - q).sum() / 2


def squared_hellinger(first: Law, second: Law) -> Array:
    """Half the sum of (sqrt p - sqrt q)**2, from 0 to 1."""
    p, q = _side_by_side(first, second)
    return ((sqrt(p) - sqrt(q)) ** 2).sum() / 2


def _mean_log(p: Array, x: Array) -> Array:
    """The sum of p log x over the support."""
    system = current()
    if isinstance(system, FloatSystem):
        return Array(system.mean_log(p.data, x.data), "mean log", p.key, x.key)
    return (p * log(choose(is_zero(p), array(1), x))).sum()


def _side_by_side(first: Law, second: Law) -> tuple[Array, Array]:
    if not isinstance(first, Variable) and not isinstance(second, Variable):
        shapes = array(first).shape, array(second).shape
        if shapes[0] != shapes[1]:
            raise BodyError(f"cannot compare laws of shapes {shapes[0]} and {shapes[1]}")
    x, y = (
        side if isinstance(side, Variable) else with_law(array(side).reshape(-1))[0]
        for side in (first, second)
    )
    values = list(dict.fromkeys(x.values + y.values))
    return law(x, on=values), law(y, on=values)
