"""A range of integration, cut where the integrand may misbehave and laid out from each cut."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from harness.language.analysis import break_point, factors, linear_part, zero_of
from harness.language.tree import (
    INF,
    MINUS_INF,
    Binder,
    Binding,
    Compare,
    Expr,
    Name,
    Node,
    call,
    fresh_name,
    map_children,
    number,
    substitute,
    walk,
)
from harness.rigorous.calculus.smooth_pieces import unrolled
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import NoValue

# Enough for a partial Fourier sum; longer ones are summed afresh at each node.
_MAX_UNROLLED = 40
_INFINITE = (INF, MINUS_INF)


@dataclass(frozen=True)
class Ray:
    """The points `position`, for `variable` in (0, 1/2] or, if unbounded, in (0, inf)."""

    variable: str
    position: Expr
    body: Expr
    weight: Expr  # the rate at which the ray covers the range
    unbounded: bool


def written_out(node: Expr, variable: str, evaluator: BallEvaluator) -> Expr:
    """The expression with its short sums and products over the variable written out."""

    def visit(part: Node) -> Node:
        if variable not in part.free:
            return part
        if not isinstance(part, Binding):
            return map_children(part, visit)
        is_sum = isinstance(part, Binder) and part.kind in ("Sum", "Product")
        if isinstance(part, Binder) and is_sum and not any(variable in e.free for e in part.ends):
            with suppress(NoValue):
                written = unrolled(part, evaluator, _MAX_UNROLLED)
                return part if written is None else visit(written)
        return part

    result = visit(node)
    assert isinstance(result, Expr)
    return result


def rays(expr: Binder, evaluator: BallEvaluator) -> list[Ray]:
    """Rays whose weighted integrals add up to the integral over the range."""
    low, high = expr.ends
    sign = 1
    if low in _INFINITE or high in _INFINITE:
        if low == high:
            return []
        backwards = low == INF or high == MINUS_INF
    elif evaluator.decide(Compare("==", low, high)):
        return []
    else:
        backwards = bool(evaluator.decide(Compare(">", low, high)))
    if backwards:
        low, high, sign = high, low, -1
    body = written_out(expr.body, expr.variable, evaluator)
    stops = _stops(body, expr.variable, low, high, evaluator)
    name = fresh_name(expr.variable, {*evaluator.env, *body.free})

    def ray(anchor: Expr, direction: Expr, weight: Expr, unbounded: bool) -> Ray:
        position: Expr = call("mul", direction, Name(name))
        if anchor != number(0):
            position = call("add", anchor, position)
        moved = substitute(body, {expr.variable: position})
        return Ray(name, position, moved, call("mul", number(sign), weight), unbounded)

    found = []
    for start, stop in pairwise(stops):
        if start == MINUS_INF:
            found.append(ray(stop, number(-1), number(1), True))
        elif stop == INF:
            found.append(ray(start, number(1), number(1), True))
        else:
            length = call("sub", stop, start)
            found += [ray(start, length, length, False)]
            found += [ray(stop, call("neg", length), length, False)]
    return found


def _stops(body: Expr, name: str, low: Expr, high: Expr, evaluator: BallEvaluator) -> list[Expr]:
    def before(first: Expr, second: Expr) -> bool:
        if first == MINUS_INF or second == INF:
            return True
        return bool(evaluator.decide(Compare("<", first, second)))

    stops = [low, high]
    for cut in dict.fromkeys(_cuts(body, name, evaluator)):
        with suppress(NoValue):
            evaluator.value(cut)
            for place, (start, stop) in enumerate(pairwise(stops)):
                if before(start, cut) and before(cut, stop):
                    stops.insert(place + 1, cut)
                    break
    return [low, number(0), high] if stops == [MINUS_INF, INF] else stops


def _cuts(body: Expr, name: str, evaluator: BallEvaluator) -> Iterator[Expr]:
    """Guesses at kinks and singularities. A wrong or a missing one only costs accuracy."""
    breaks = filter(None, map(break_point, walk(body)))
    for part in dict.fromkeys(factor for each in breaks for factor in factors(each)):
        if name not in part.free or not part.free <= {name, *evaluator.env}:
            continue
        if line := linear_part(part, name):
            yield zero_of(line)
        elif not any(isinstance(node, Binding) for node in walk(part)):
            for guess in map(number, (0, 1, -1)):
                with suppress(NoValue):
                    if evaluator.value(substitute(part, {name: guess})) == 0:
                        yield guess
