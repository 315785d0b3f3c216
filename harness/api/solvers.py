"""Minimisers and roots. An iteration proposes a point, and a bound is then derived around it."""

from collections.abc import Callable

import numpy as np

from harness.api.arrays import Array, Operand, array, common_shape
from harness.api.ball_system import BallSystem
from harness.api.enclosures import choose, floats, hull, middle, spoil, widen
from harness.api.linalg import eigvalsh, norm, solve
from harness.api.loading import BodyError
from harness.api.system import current

# Damped Newton needs about 20 steps on stiff problems. Slower cases are left undecided.
_NEWTON_STEPS = 40
# The rest of a batch is not worth waiting for.
_ENOUGH_CONVERGED = 0.9


def minimize(
    objective: Callable[[Array], tuple[Array, Array, Array]], start: Array, *, convexity: Operand
) -> Array:
    """The minimiser of a function whose Hessian is everywhere at least `convexity` > 0.

    `objective(x)` gives the value, the gradient and the Hessian at the vector x. The result is
    enclosed within |gradient| / convexity of the last iterate, so it holds even if Newton stalls.
    """
    x = middle(start)
    value, gradient, hessian = objective(x)
    key, length = value.key, array(1)
    for _ in range(_NEWTON_STEPS):
        if (~(gradient != 0).true.any(0)).mean() >= _ENOUGH_CONVERGED:
            break
        trial = middle(x - length * middle(solve(middle(hessian), middle(gradient))))
        new = objective(trial)
        change = new[0] < value
        flatter = (middle(new[1] @ new[1]) < middle(gradient @ gradient)).true
        better = change.true | (~change.false & flatter)
        old = x, value, gradient, hessian
        x, value, gradient, hessian = (
            choose(better, a, b) for a, b in zip((trial, *new), old, strict=True)
        )
        length = choose(better, choose(floats(length) < 1, length * 4, length), length / 4)
    # The enclosure rests on the author's word, so a wrong one must not refute the statement.
    if isinstance(current(), BallSystem):
        least = eigvalsh((hessian + hessian.T) / 2)[0]
        if (least < convexity).true.any():
            raise BodyError("the Hessian has an eigenvalue below the `convexity` given to minimize")
    radius = norm(gradient) / convexity
    enclosure = spoil(widen(x, radius), ~(array(convexity) > 0).true)
    return Array(enclosure.data, "minimize", key)


def root(function: Callable[[Array], Array], low: Operand, high: Operand) -> Array:
    """The only zero of a continuous function that changes sign inside (low, high), by entry."""
    ends = array(low), array(high)
    at_low = function(ends[0])
    shape = common_shape(*ends, at_low)
    a, b = (middle(end).broadcast_to(*shape) for end in ends)
    rising = (middle(at_low) < 0).true | (middle(function(ends[1])) > 0).true
    width = abs(b - a)
    bits = min(current().bits, 200)
    for _ in range(bits):
        centre = middle((a + b) / 2)
        beyond = (middle(function(centre)) > 0).true == rising
        a, b = choose(beyond, a, centre), choose(beyond, centre, b)
    result = spoil(a, np.ones(1, bool))
    for lost in (bits // 2, bits // 4, 5):  # each certain change of sign narrows the enclosure
        step = (width + abs(a)) / 2 ** (bits - lost)
        left, right = middle(a - step), middle(b + step)
        inside = (left > ends[0]).true & (right < ends[1]).true  # an end may be a pole
        certain = inside & (function(left) * function(right) < 0).true
        result = choose(certain, hull(left, right), result)
    return Array(result.data, "root", at_low.key, ends[1].key)
