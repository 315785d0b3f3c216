"""Sums and products: term by term, by Taylor blocks when long, and by expansion when infinite."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from typing import cast

from flint import acb, arb, ctx, fmpq

from harness.language.tree import (
    Binder,
    Binding,
    Call,
    Constant,
    Expr,
    Name,
    Node,
    call,
    map_children,
    substitute,
)
from harness.language.types import Type
from harness.rigorous.calculus.asymptotics import Asymptotics
from harness.rigorous.calculus.columns import column
from harness.rigorous.calculus.growth import POWER, Beyond, Term, diverges, vanishes
from harness.rigorous.calculus.smooth_pieces import index_range, indices
from harness.rigorous.calculus.taylor import coefficients
from harness.rigorous.point.arithmetic import add, mul
from harness.rigorous.point.evaluator import BallEvaluator, apply
from harness.rigorous.point.values import (
    ONE,
    ZERO,
    NoValue,
    Undecided,
    Undefined,
    Value,
    as_ball,
    disc,
    finite,
    hull,
    is_nonzero,
    magnitude,
    radius,
)

# Terms are evaluated this many at a time, which bounds the memory.
_CHUNK = 2048
# Shorter sums are added term by term, and so stay exact. Then a block costs less than its terms.
_BLOCKS_FROM = 4096
_MIN_BLOCK = 256
# Each doubling of a range needs a few blocks, so longer ones could never finish.
_MAX_RANGE_BITS = 400
_MAX_BLOCK_ORDER = 60
_TAIL_STARTS = (16, 128, 1024, 16384)
_MAX_TAIL_LENGTH = 12


def accumulated(expr: Binder, evaluator: BallEvaluator) -> Value:
    first, last = index_range(expr, evaluator)
    if first is not None and last is not None:
        return _finite(expr, first, last, evaluator)
    if expr.over_primes:
        raise Undecided("no bound is known for a tail over the primes")
    index = Name(expr.variable, Type.INTEGER)
    mirrored = replace(expr, body=substitute(expr.body, {expr.variable: call("neg", index)}))
    if first is not None:
        return _infinite(expr, first, evaluator)
    if last is not None:
        return _infinite(mirrored, -last, evaluator)
    halves = _infinite(expr, 0, evaluator), _infinite(mirrored, 1, evaluator)
    return add(*halves) if expr.kind == "Sum" else mul(*halves)


def _finite(expr: Binder, first: int, last: int, evaluator: BallEvaluator) -> Value:
    if expr.over_primes or last - first < _BLOCKS_FROM:
        return _directly(expr, indices(expr, first, last), evaluator)
    if (last - first).bit_length() > _MAX_RANGE_BITS:
        raise Undecided("it has too many terms")
    if expr.kind == "Sum":
        return _in_blocks(expr, first, last, evaluator)
    if expr.type is not Type.COMPLEX:
        with suppress(NoValue):
            return apply("exp", _in_blocks(_logarithm(expr), first, last, evaluator))
    return _directly(expr, range(first, last + 1), evaluator)


def _logarithm(product: Binder) -> Binder:
    return replace(product, kind="Sum", body=call("log", product.body))


def _directly(expr: Binder, keys: Sequence[int], evaluator: BallEvaluator) -> Value:
    combine, total = (add, ZERO) if expr.kind == "Sum" else (mul, ONE)
    result: Value = total
    # `len` cannot count a range beyond the size of a machine word.
    evaluator.work.spend(max(0, keys.stop - keys.start) if isinstance(keys, range) else len(keys))
    for start in range(0, len(keys), _CHUNK):
        points = list(map(fmpq, map(int, keys[start : start + _CHUNK])))
        terms = column(expr.body, expr.variable, points, evaluator)
        if combine is add and {*map(type, terms)} == {arb}:
            result = sum(terms, result)
        else:
            result = reduce(combine, terms, result)
    return result


def _in_blocks(expr: Binder, first: int, last: int, evaluator: BallEvaluator) -> Value:
    total: Value = ZERO
    pending = [(first, last)]
    failures = 0
    while pending:
        low, high = pending.pop()
        # Terms that never become smooth are added one by one, without further attempts.
        if high - low < _MIN_BLOCK or failures > 2 * (last - first).bit_length() + 16:
            total = add(total, _directly(expr, range(low, high + 1), evaluator))
            continue
        try:
            total = add(total, _block(expr, low, high, magnitude(total), evaluator))
            failures = 0
        except NoValue:
            failures += 1
            middle = (low + high) // 2
            pending += [(middle + 1, high), (low, middle)]
    return total


def _block(expr: Binder, low: int, high: int, so_far: arb, evaluator: BallEvaluator) -> arb:
    """The sum of the Taylor polynomial about the middle, with Lagrange's remainder."""
    order = 2 * (min(ctx.prec // 3, _MAX_BLOCK_ORDER) // 2)
    count = high - low + 1

    def over(ball: Value) -> list[Value]:
        return coefficients(expr.body, expr.variable, evaluator.bind(expr.variable, ball), order)

    whole = over(hull(fmpq(low), fmpq(high)))
    error = magnitude(whole[order]) * _moment(order, count)
    if not error <= (so_far + magnitude(whole[0]) * count) * arb(2) ** (-2 * order):
        raise Undecided
    middle = over(fmpq(low + high, 2))
    parts = (as_ball(middle[k]).real * _moment(k, count) for k in range(0, order, 2))
    return finite(sum(parts, disc(error).real))


def _moment(power: int, count: int) -> arb:
    """The sum of an even power of the distances of consecutive integers from their mean."""
    return 2 * as_ball(fmpq(count + 1, 2)).bernoulli_poly(power + 1) / (power + 1)


def _infinite(expr: Binder, first: int, evaluator: BallEvaluator) -> Value:
    term = expr.body if expr.kind == "Sum" else _logarithm(expr).body
    best: Value | None = None
    for offset in _TAIL_STARTS:
        start = max(first, 0) + offset
        head = _finite(expr, first, start - 1, evaluator)
        try:
            tail = _tail(term, expr.variable, start, evaluator)
        except Undefined:
            if expr.kind == "Sum":
                raise
            continue
        except Undecided:
            continue
        if expr.type is not Type.COMPLEX:
            tail = apply("re", tail)
        best = add(head, tail) if expr.kind == "Sum" else mul(head, apply("exp", tail))
        if radius(best) <= magnitude(best) * arb(2) ** (-ctx.prec // 2):
            break
    if best is None:
        raise Undecided("no bound was found for its tail")
    return best


def _tail(body: Expr, variable: str, start: int, evaluator: BallEvaluator) -> Value:
    beyond = Beyond(fmpq(start), min(ctx.prec // 12, _MAX_TAIL_LENGTH), evaluator.work)
    expansion = Asymptotics(variable, False, beyond, evaluator)
    body = _sign_as_wave(body, variable, evaluator)
    terms = expansion.calm(body)
    try:
        return reduce(add, (_tail_of(term, beyond) for term in terms), cast(Value, ZERO))
    except Undecided:
        lead = expansion.leading(body)
        if is_nonzero(lead.size) and diverges(lead.scale):
            raise Undefined("it diverges") from None
        raise


def _tail_of(term: Term, beyond: Beyond) -> Value:
    if not vanishes(term.scale):
        raise Undecided
    (level, rate), *others = term.scale
    if level == POWER and not others and rate < -1:
        return mul(term.size, finite(as_ball(-rate).zeta(beyond.start)))
    # A falling term lies between the integrals over the steps before and after it.
    unit = Term(ONE, term.scale)
    return mul(term.size, add(beyond.integral(unit), beyond.span(unit)))


def _sign_as_wave(body: Expr, variable: str, evaluator: BallEvaluator) -> Expr:
    """At integers a power of a negative base has the sign cos(pi*k), which has an expansion."""

    def visit(node: Node) -> Node:
        if isinstance(node, Call) and node.function == "pow" and variable not in node.args[0].free:
            base, exponent = node.args
            with suppress(NoValue):
                value = evaluator.value(base)
                if exponent.type <= Type.INTEGER and not isinstance(value, acb) and value < 0:
                    sign = call("cos", call("mul", Constant("pi"), exponent))
                    return call("mul", sign, call("pow", call("neg", base), exponent))
        return node if isinstance(node, Binding) else map_children(node, visit)

    return cast(Expr, visit(body))
