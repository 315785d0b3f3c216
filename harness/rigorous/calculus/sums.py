"""Finite sums and products: term by term, or by Taylor blocks when long."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce

from flint import arb, ctx, fmpq

from harness.language.tree import (
    Binder,
    call,
)
from harness.language.types import Type
from harness.rigorous.calculus.columns import column
from harness.rigorous.calculus.smooth_pieces import indices
from harness.rigorous.calculus.taylor import coefficients
from harness.rigorous.point.arithmetic import add, mul
from harness.rigorous.point.evaluator import BallEvaluator, apply
from harness.rigorous.point.values import (
    ONE,
    ZERO,
    NoValue,
    Undecided,
    Value,
    as_ball,
    disc,
    finite,
    hull,
    magnitude,
)
from harness.rigorous.sieves.atoms import split
from harness.rigorous.sieves.sums import sieved_sum

# Terms are evaluated this many at a time, which bounds the memory.
_CHUNK = 2048
# Shorter sums are added term by term, and so stay exact. Then a block costs less than its terms.
_BLOCKS_FROM = 4096
_MIN_BLOCK = 256
# Each doubling of a range needs a few blocks, so longer ones could never finish.
_MAX_RANGE_BITS = 400
_MAX_BLOCK_ORDER = 60
# The first terms are often the ones with a guard against zero.
_SIEVED_FROM, _SIEVED_BITS, _HOPELESS = 64, 64, 10**7


def over_range(expr: Binder, first: int, last: int, evaluator: BallEvaluator) -> Value:
    if (sieved := _by_sieve(expr, first, last, evaluator)) is not None:
        return sieved
    if expr.over_primes or last - first < _BLOCKS_FROM:
        return _directly(expr, indices(expr, first, last), evaluator)
    if (last - first).bit_length() > _MAX_RANGE_BITS:
        raise Undecided("it has too many terms")
    if expr.kind == "Sum":
        return _in_blocks(expr, first, last, evaluator)
    if expr.type is not Type.COMPLEX:
        with suppress(NoValue):
            return apply("exp", _in_blocks(logarithm(expr), first, last, evaluator))
    return _directly(expr, range(first, last + 1), evaluator)


def _by_sieve(expr: Binder, first: int, last: int, evaluator: BallEvaluator) -> Value | None:
    start = max(first, _SIEVED_FROM)
    if last - start < _BLOCKS_FROM * (16 if expr.over_primes else 1):
        return None
    summed = expr if expr.kind == "Sum" else logarithm(expr)
    smooth, atoms = split(summed.body, expr.variable)
    if expr.body.free - {expr.variable} or not (atoms or expr.over_primes):
        return None
    # It gives about ten digits unless it is exact, so more precision goes term by term if it can.
    is_exact = expr.kind == "Sum" and expr.variable not in smooth.free
    if not (is_exact or ctx.prec <= _SIEVED_BITS or last - start > _HOPELESS):
        return None
    rest = sieved_sum(summed, start, last, evaluator.work)
    if rest is None:
        return None
    head = over_range(expr, first, start - 1, evaluator)
    return add(head, rest) if expr.kind == "Sum" else mul(head, apply("exp", rest))


def logarithm(product: Binder) -> Binder:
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
