"""Derivatives of a function in an argument in which it is meromorphic."""

from collections.abc import Sequence
from math import comb, factorial

from flint import acb, arb, ctx, fmpq

from harness.rigorous.point.operations import OPERATIONS
from harness.rigorous.point.values import Undecided, Value, as_ball, disc, finite, magnitude
from harness.rigorous.point.work import Work

# Arb takes a term for each unit of the way from here to the right half-plane.
_FAR_LEFT = -2000


def partial_derivative(
    function: str, args: Sequence[Value], place: int, order: int, work: Work
) -> Value:
    """A central difference, which is a mean of the derivative over the span of its points.

    The mean is symmetric, so it is off by no more than the span squared times the derivative
    two orders higher. Cauchy's estimate bounds that one, from the function on a box.
    """

    def moved(offset: Value) -> Value:
        point = [*args[:place], args[place] + offset, *args[place + 1 :]]
        work.spend_on(function, point[0])
        return OPERATIONS[function](*point)

    if function == "digamma":  # Arb has these, and seldom has a bound on a box to the left
        if not acb(args[0]).real > _FAR_LEFT:
            raise Undecided("the argument of digamma is too far to the left")
        work.spend(ctx.prec)
        value = finite(acb(args[0]).polygamma(order))
        return value if isinstance(args[0], acb) else value.real
    bits = ctx.prec // (order + 2)
    step, radius = fmpq(1, 2**bits), fmpq(1, 2 ** (bits // (order + 2)))
    span = order * step
    is_complex = any(isinstance(arg, acb) for arg in args)
    if not is_complex:
        moved(disc(arb(span)))  # it must be real all along
    # A finite bound shows that the box holds no pole.
    bound = magnitude(moved(disc(arb(radius + span), is_complex=True)))
    error = bound * span**2 * factorial(order + 2) / radius ** (order + 2)
    difference = sum(
        (
            as_ball(moved(span / 2 - j * step)) * (-1) ** j * comb(order, j)
            for j in range(order + 1)
        ),
        arb(0),
    )
    return finite(difference / step**order + disc(error, is_complex))
