"""Long sums over the primes, or of arithmetic functions.

The terms fall into classes by the values of their atoms. Within a class the summand is smooth, so
exact moments of the members and a Taylor polynomial give its sum.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, reduce
from math import prod
from typing import cast

import numpy as np
from flint import arb, ctx, fmpq

from harness.language.tree import Binder, Expr, Name
from harness.rigorous.calculus.columns import column
from harness.rigorous.calculus.taylor import coefficients
from harness.rigorous.point.arithmetic import add, mul
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import ZERO, NoValue, Value, disc, hull, magnitude
from harness.rigorous.point.work import Work, sieving_steps
from harness.rigorous.sieves.atoms import split
from harness.rigorous.sieves.functions import Column
from harness.rigorous.sieves.primes import SEGMENT, SIEVE_LIMIT, Integers, primes_in

_MOST_CLASSES = 256
_STRETCH_WORK = 400_000
# A block is this many bits shorter than its distance from 0, which leaves about ten digits.
_NARROWING = 8
# The cubes of the distances within such a block add up to less than 2**62.
_WIDEST = 2**16
# A block with fewer members is cheaper term by term.
_FEW = 24


def sieved_sum(expr: Binder, first: int, last: int, work: Work) -> Value | None:
    """For a summand in the index alone. None where this method does not apply."""
    atoms = split(expr.body, expr.variable)[1].values()
    if not max([1, *(atom.first for atom in atoms)]) <= first <= last < SIEVE_LIMIT:
        return None
    work.spend(sieving_steps(last - first))
    total: Value = ZERO
    while first <= last:
        stop = min(1 << first.bit_length(), (first // SEGMENT + 1) * SEGMENT, last + 1)
        part, steps = _stretch(replace(expr, ends=()), first, stop, ctx.prec)
        work.spend(steps)
        if part is None:
            return None
        total, first = add(total, part), stop
    return total


@lru_cache(maxsize=2 * SIEVE_LIMIT // SEGMENT)
def _stretch(expr: Binder, low: int, high: int, precision: int) -> tuple[Value | None, int]:
    """With the steps that it took, which count again each time."""
    body, atoms = split(expr.body, expr.variable)
    columns = [atom.column(low, high) for atom in atoms.values()]
    places = primes_in(low, high) if expr.over_primes else np.arange(low, high, dtype=np.int64)
    if expr.over_primes:
        columns = [each[places - low] for each in columns]
    if isinstance(body, Name) and atoms:
        return fmpq(int(columns[0].sum(dtype=np.int64))), 0
    if not len(places):
        return ZERO, 0
    if prod(int(each.max()) - int(each.min()) + 1 for each in columns) > _MOST_CLASSES:
        return None, 0
    work, total = Work(_STRETCH_WORK), cast(Value, ZERO)
    try:
        for values, members in _classes(columns, places):
            evaluator = BallEvaluator(dict(zip(atoms, map(fmpq, values), strict=True)), work)
            total = reduce(add, _parts(body, expr.variable, members, evaluator), total)
    except NoValue:
        return None, work.spent
    return total, work.spent


def _classes(columns: Sequence[Column], places: Integers) -> Iterator[tuple[list[int], Integers]]:
    if not columns:
        yield [], places
        return
    first, *others = columns
    for value in range(int(first.min()), int(first.max()) + 1):
        if len(rows := np.flatnonzero(first == value)):
            for rest, members in _classes([each[rows] for each in others], places[rows]):
                yield [value, *rest], members


def _parts(body: Expr, index: str, members: Integers, evaluator: BallEvaluator) -> Iterator[Value]:
    low, high = int(members[0]), int(members[-1])
    with suppress(NoValue):
        constant = evaluator.bind(index, hull(fmpq(low), fmpq(high))).value(body)
        is_zero = isinstance(constant, arb) and constant.is_zero()
        if index not in body.free or isinstance(constant, fmpq) or is_zero:
            yield mul(fmpq(len(members)), constant)
            return
    width = min(1 << max(low.bit_length() - _NARROWING, 0), _WIDEST)
    width = width if width >= _FEW else _WIDEST  # and then it is never expanded
    for block in np.split(members, members.searchsorted(np.arange(low + width, high + 1, width))):
        if len(block) >= _FEW and width << _NARROWING - 1 <= low:
            with suppress(NoValue):
                yield _expanded(body, index, block, evaluator)
                continue
        yield from column(body, index, list(map(fmpq, block.tolist())), evaluator)


def _expanded(body: Expr, index: str, block: Integers, evaluator: BallEvaluator) -> Value:
    """The cubic about the middle, with Lagrange's remainder."""
    low, high = int(block[0]), int(block[-1])
    middle = (low + high + 1) // 2
    offsets = block - middle
    squares = offsets * offsets
    moments = [len(block), int(offsets.sum()), int(squares.sum()), int(squares @ offsets)]
    quartic = coefficients(body, index, evaluator.bind(index, hull(fmpq(low), fmpq(high))), 4)[4]
    error = magnitude(quartic) * moments[2] * (middle - low) ** 2
    cubic = coefficients(body, index, evaluator.bind(index, fmpq(middle)), 3)
    return reduce(add, map(mul, cubic, map(fmpq, moments)), cast(Value, disc(error).real))
