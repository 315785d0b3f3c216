"""The members of a collection at one point, and the folds over them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cmp_to_key, reduce
from itertools import count, islice, product
from math import prod
from typing import TYPE_CHECKING, Any, cast

from flint import acb, fmpq

from harness.language.bounds import inferred_bounds
from harness.language.structures import COMBINING, Entry, Fold, Items, Listing, Span
from harness.language.totality import partial_items
from harness.language.tree import (
    Binder,
    Choice,
    Compare,
    Expr,
    Number,
    Quantifier,
    balanced,
    number,
    substitute,
)
from harness.language.types import Sort, Type
from harness.rigorous.calculus.smooth_pieces import index_range, unrolled
from harness.rigorous.point.arithmetic import floor
from harness.rigorous.point.divisors import prime_factors
from harness.rigorous.point.integers import whole
from harness.rigorous.point.operations import OPERATIONS
from harness.rigorous.point.values import (
    ONE,
    ZERO,
    NoValue,
    Undecided,
    Undefined,
    Value,
    ends,
    from_fraction,
    integer,
    real,
    to_fraction,
)
from harness.rigorous.point.work import Work, factoring_steps

if TYPE_CHECKING:
    from harness.rigorous.point.evaluator import BallEvaluator

STEPS_PER_MEMBER = 12
_MOST_SPELLED = 16
# A longer count or sum is left to the methods for series.
_LONG = 4096


def members(collection: Expr, evaluator: BallEvaluator) -> list[Expr]:
    """Those of a finite collection, as expressions so that algebra can compare them."""
    found = list(drawn(collection, evaluator))
    return _distinct(found, evaluator) if collection.sort is Sort.SET else found


def drawn(collection: Expr, evaluator: BallEvaluator) -> Iterable[Expr]:
    """Like `members`, but a set may repeat them, in any order."""
    match collection:
        case Items(items):
            evaluator.values(tuple(partial_items(collection)))
            return items
        case Span():
            return _finite(collection, *_ends(collection, evaluator), evaluator)
        case Choice(condition, then, otherwise):
            return drawn(then if evaluator.truth(condition) else otherwise, evaluator)
        case Listing("union" | "join", args):
            return [member for arg in args for member in members(arg, evaluator)]
        case Listing(function, args):
            found = _of_integer(
                function, *(whole(evaluator.value(arg)) for arg in args), work=evaluator.work
            )
            return map(number, found)
    assert isinstance(collection, Fold)
    bodies = (_at(collection, member) for member in _indices(collection, evaluator))
    return [member for body in bodies for member in members(body, evaluator)]


def folded(fold: Fold, evaluator: BallEvaluator) -> Value:
    if fold.kind == "Sum" and isinstance(fold.over, Span) and fold.over.is_discrete:
        first, last = narrowed(fold, evaluator)
        if first is not None and last is not None and last - first > _LONG:
            ends, over_primes = (number(first), number(last)), fold.over.kind == "primes"
            return evaluator.value(Binder("Sum", fold.body, fold.variable, ends, over_primes))
    terms = [
        inner.value(body)
        for member in _indices(fold, evaluator)
        for inner, body in [bound_to(fold, member, evaluator)]
    ]
    if terms:
        combine = OPERATIONS[COMBINING[fold.kind]]
        # The first meets itself in a Max or a Min, which must refuse even one complex term.
        return reduce(combine, terms if fold.kind in ("Max", "Min") else terms[1:], terms[0])
    if fold.kind in ("Max", "Min"):
        raise Undefined("it has no members")
    return ZERO if fold.kind == "Sum" else ONE


def entry(expr: Entry, evaluator: BallEvaluator) -> Expr:
    collection = expr.collection
    if collection.sort is Sort.SET and collection.type is Type.COMPLEX:
        raise Undefined("complex numbers have no order")
    place, found = whole(evaluator.value(expr.index)), members(collection, evaluator)
    if not 0 <= place < len(found):
        raise Undefined(f"there is no entry {place} among {len(found)}, counted from 0")
    return found[place]


def spelled_out(expr: Expr, evaluator: BallEvaluator) -> Expr | None:
    """An entry or a short fold as plain arithmetic, for algebra to work on."""
    if isinstance(expr, Entry):
        return entry(expr, evaluator)
    if isinstance(expr, Binder) and expr.kind in ("Sum", "Product"):
        return unrolled(expr, evaluator, _MOST_SPELLED)
    if isinstance(expr, Fold):
        terms = [_at(expr, x) for x in islice(_indices(expr, evaluator), _MOST_SPELLED + 1)]
        if 0 < len(terms) <= _MOST_SPELLED:
            return balanced(COMBINING[expr.kind], terms)
    return None


def bound_to(node: Any, member: Expr, evaluator: BallEvaluator) -> tuple[BallEvaluator, Any]:
    """The body of a fold or a quantifier at one member, and the evaluator for it."""
    evaluator.work.spend(STEPS_PER_MEMBER)
    if isinstance(member, Number) and node.over.type is not Type.COMPLEX:
        return evaluator.bind(node.variable, from_fraction(member.value), algebra=True), node.body
    evaluator.work.spend(3 * node.body.size)
    return evaluator, _at(node, member)


def narrowed(node: Quantifier | Fold, evaluator: BallEvaluator) -> tuple[int | None, int | None]:
    """The first and last integers of a span that can matter. None is no end."""
    assert isinstance(node.over, Span)
    first, last = _ends(node.over, evaluator)
    bounds = inferred_bounds(node)
    if has_values(bounds.needs, evaluator):
        lows = [first, *(_outwards(low, -1, evaluator) for low in bounds.lows)]
        highs = [last, *(_outwards(high, 1, evaluator) for high in bounds.highs)]
        first = max((low for low in lows if low is not None), default=None)
        last = min((high for high in highs if high is not None), default=None)
    return first, last


def has_values(exprs: Iterable[Expr], evaluator: BallEvaluator) -> bool:
    with suppress(NoValue):
        for expr in exprs:
            evaluator.value(expr)
        return True
    return False


def in_order(span: Span, first: int | None, last: int | None, work: Work) -> Iterator[int]:
    """Its members between these ends, from an end or else outwards from zero."""
    if first is not None:
        every: Iterable[int] = count(first) if last is None else range(first, last + 1)
    elif last is not None:
        every = count(last, -1)
    else:
        every = (sign * size for size in count() for sign in ((1, -1) if size else (1,)))
    return (n for n in every if span.kind == "int" or _is_prime(n, work))


def _is_prime(n: int, work: Work) -> bool:
    work.spend(1 + n.bit_length() ** 2 // 2000)
    return whole(OPERATIONS["isprime"](fmpq(n))) == 1


def _at(node: Any, member: Expr) -> Any:
    return substitute(node.body, {node.variable: member})


def _indices(fold: Fold, evaluator: BallEvaluator) -> Iterable[Expr]:
    if isinstance(fold.over, Span):
        return _finite(fold.over, *narrowed(fold, evaluator), evaluator)
    return members(fold.over, evaluator)


def _finite(
    span: Span, first: int | None, last: int | None, evaluator: BallEvaluator
) -> Iterator[Expr]:
    if first is None or last is None or not span.is_discrete:
        raise Undecided("it may have infinitely many members")
    evaluator.work.spend(STEPS_PER_MEMBER * max(last - first, 0))
    return map(number, in_order(span, first, last, evaluator.work))


def _ends(span: Span, evaluator: BallEvaluator) -> tuple[int | None, int | None]:
    over_primes = span.kind == "primes"
    return index_range(Binder("Sum", span.low, "", (span.low, span.high), over_primes), evaluator)


def _outwards(bound: Expr, way: int, evaluator: BallEvaluator) -> int | None:
    """The last integer that may lie within a bound, going up if `way` is 1 and down if -1."""
    with suppress(NoValue):
        value = way * real(evaluator.value(bound))
        last = integer(floor(value if isinstance(value, fmpq) else ends(value)[1]))
        return None if last is None else way * last
    return None


def _of_integer(function: str, n: int, base: int = 10, *, work: Work) -> list[int]:
    if function == "digits":
        if n < 0 or base < 2:
            raise Undefined("digits need a natural number, and a base from 2 on")
        work.spend(n.bit_length() * (1 + n.bit_length() // 2000))
        digits = []
        while n:
            n, digit = divmod(n, base)
            digits.append(digit)
        return digits[::-1] or [0]
    work.spend(factoring_steps(n.bit_length()))
    factors = prime_factors(fmpq(n)).items()
    if function == "primefactors":
        return [prime for prime, _ in factors]
    work.spend(prod(times + 1 for _, times in factors))
    powers = ([prime**k for k in range(times + 1)] for prime, times in factors)
    return list(map(prod, product(*powers)))


def _distinct(found: list[Expr], evaluator: BallEvaluator) -> list[Expr]:
    evaluator.work.spend(STEPS_PER_MEMBER * len(found))
    values = {member: evaluator.value(member) for member in found}
    if all(isinstance(value, fmpq) for value in values.values()):
        return [
            number(to_fraction(x)) for x in sorted(set(cast(list[fmpq], list(values.values()))))
        ]
    evaluator.work.spend(len(values) ** 2)
    kept: list[Expr] = []
    for member in values:
        if all(evaluator.truth(Compare("!=", member, other)) for other in kept):
            kept.append(member)
    if any(isinstance(value, acb) for value in values.values()):
        return kept

    def order(left: Expr, right: Expr) -> int:
        return -1 if evaluator.truth(Compare("<", left, right)) else 1

    return sorted(kept, key=cmp_to_key(order))
