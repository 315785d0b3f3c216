"""The only zero of a function in an open interval, with existence and uniqueness certified."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from flint import arb, ctx, fmpq

from harness.language.tree import (
    INF,
    MINUS_INF,
    Binder,
    Compare,
    Expr,
    Name,
    call,
    fresh_name,
    number,
    substitute,
)
from harness.rigorous.calculus.asymptotics import Asymptotics
from harness.rigorous.calculus.growth import MIN_START, Beyond
from harness.rigorous.calculus.taylor import coefficients
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import (
    ZERO,
    NoValue,
    Real,
    Undecided,
    Undefined,
    Value,
    as_ball,
    from_fraction,
    hull,
    is_nonzero,
    rational,
    real,
    to_fraction,
)

# Off centre, so that a root at a round number does not fall between two pieces.
_SPLIT = fmpq(4099, 8192)
_EXPANSION_LENGTH = 4
_MAX_PIECES = 2000
_MAX_DENOMINATOR = 10**6
_STEPS_PER_PIECE = 20


def root(expr: Binder, evaluator: BallEvaluator) -> Value:
    low, high = expr.ends
    if low == INF or high == MINUS_INF:
        raise Undefined("its interval is empty")
    if low != MINUS_INF and high != INF and not evaluator.truth(Compare("<", low, high)):
        raise Undefined("its interval is empty")
    name = fresh_name(expr.variable, {*evaluator.env, *expr.body.free})
    u = Name(name)
    # Each end is approached as u -> 0, along the positions given here for u in (0, 1).
    from_low, from_high = _positions(low, high, u)
    margins = [
        _margin(substitute(expr.body, {expr.variable: p}), name, evaluator)
        for p in (from_low, from_high)
    ]
    inside = [
        real(evaluator.bind(name, margin).value(position))
        for margin, position in zip(margins, (from_low, from_high), strict=True)
    ]
    found = []
    for enclosure in _zeros(expr, as_ball(inside[0]), as_ball(inside[1]), evaluator):
        found.append(enclosure)
        if len(found) > 1:
            raise Undefined("there is more than one zero in its interval")
    if not found:
        raise Undefined("there is no zero in its interval")
    return _polished(expr, found[0], evaluator)


def _positions(low: Expr, high: Expr, u: Expr) -> tuple[Expr, Expr]:
    far = call("div", number(1), u)
    if low != MINUS_INF and high != INF:
        step = call("mul", call("sub", high, low), u)
        return call("add", low, step), call("sub", high, step)
    if low != MINUS_INF:
        return call("add", low, u), call("add", low, far)
    if high != INF:
        return call("sub", high, far), call("sub", high, u)
    return call("neg", far), far


def _margin(body: Expr, name: str, evaluator: BallEvaluator) -> fmpq:
    """A number h such that the body has no zero for 0 < u <= h."""
    start = MIN_START + fmpq(1, 7)
    while start.height_bits() < 4 * ctx.prec:
        with suppress(Undecided):
            if is_nonzero(evaluator.bind(name, hull(ZERO, 1 / start)).value(body)):
                return 1 / start
        with suppress(Undecided):
            beyond = Beyond(start, _EXPANSION_LENGTH, evaluator.work)
            if is_nonzero(Asymptotics(name, True, beyond, evaluator).leading(body).size):
                return 1 / start
        start *= start.floor()
    raise Undecided("there may be zeros arbitrarily near an end of its interval")


def _at(expr: Binder, ball: Real, evaluator: BallEvaluator) -> Real:
    return real(evaluator.bind(expr.variable, ball).value(expr.body))


def _slope(expr: Binder, ball: arb, evaluator: BallEvaluator) -> Real:
    return real(coefficients(expr.body, expr.variable, evaluator.bind(expr.variable, ball), 1)[1])


def _zeros(expr: Binder, first: arb, last: arb, evaluator: BallEvaluator) -> Iterator[arb]:
    """Balls on which the body is monotone and changes sign; it has no other zero."""
    if not first < last:
        raise Undecided("its interval is too narrow for the precision")
    pending = [(first, last)]
    for _ in range(_MAX_PIECES):
        if not pending:
            return
        evaluator.work.spend(_STEPS_PER_PIECE)
        low, high = pending.pop()
        ball = hull(low, high)
        with suppress(Undecided):
            if is_nonzero(_at(expr, ball, evaluator)):
                continue
            if is_nonzero(_slope(expr, ball, evaluator)):
                signs = _at(expr, low, evaluator) * _at(expr, high, evaluator)
                if signs < 0:
                    yield ball
                if is_nonzero(signs):
                    continue
        middle = (low + (high - low) * _SPLIT).mid()
        if not (low < middle and middle < high):
            break
        pending += [(middle, high), (low, middle)]
    raise Undecided("its zeros could not be told apart")


def _polished(expr: Binder, ball: arb, evaluator: BallEvaluator) -> Real:
    """Interval Newton steps, each of which keeps the zero."""
    region = ball
    for _ in range(ctx.prec):
        middle = ball.mid()
        try:
            step = middle - _at(expr, middle, evaluator) / as_ball(_slope(expr, ball, evaluator))
        except Undecided:
            break
        narrower = ball.intersection(step) if step.is_finite() else ball
        if not narrower.rad() < ball.rad() * fmpq(15, 16):
            break
        ball = narrower
    centre = rational(ball.mid())
    if centre is not None:
        guess = from_fraction(Fraction.limit_denominator(to_fraction(centre), _MAX_DENOMINATOR))
        with suppress(NoValue):
            # The body is monotone on the region, so a zero there is the zero.
            if region.contains(as_ball(guess)) and _at(expr, guess, evaluator) == 0:
                return guess
    return ball
