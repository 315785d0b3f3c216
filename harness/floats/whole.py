"""Integer arithmetic without rounding, for the rows that floats leave inexact.

Below a modulus whose square fits, the entries are machine integers. Otherwise they are FLINT's.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from flint import fmpq, fmpz

from harness.floats.approx import EPS, EXACT_INTEGERS, Approx, Grid, as_real, is_whole
from harness.floats.by_balls import ball_values
from harness.floats.members import indexed
from harness.floats.rows import Rows, any_of, pairings
from harness.floats.work import OVERHEAD
from harness.language.recurrences import Recurrence, linear_recurrence
from harness.language.structures import COMBINING, Fold, Recursion, Span
from harness.language.tree import (
    Binder,
    Call,
    Choice,
    Compare,
    Expr,
    Name,
    Number,
    call,
    number,
    walk,
)
from harness.language.types import Type

_MACHINE_MODULUS = 2**31
# A power with more bits than this is left to balls.
_MOST_BITS = 2**14
# Of one operation on one entry, in the units of `cost`.
_MACHINE_COST, _FLINT_COST = 8, 120
_TO_FLINT = np.frompyfunc(lambda x: fmpz(int(x)), 1, 1)
_RING: dict[str, Callable[..., Grid]] = {
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "neg": np.negative,
}
_OTHERS: dict[str, Callable[..., Grid]] = {
    "abs": np.abs,
    "min": np.minimum,
    "max": np.maximum,
    "gcd": np.frompyfunc(fmpz.gcd, 2, 1),
}


class Whole(NamedTuple):
    values: Grid  # 0 or any small number where it is not known
    known: Grid


@lru_cache(maxsize=4096)
def is_integral(expr: Expr, may_divide: bool = False) -> bool:
    """An integer by its type, or but for a negative exponent or a quotient that is not exact."""
    if isinstance(expr, Call) and expr.function == "pow" and may_divide:
        return all(is_integral(arg, may_divide) for arg in expr.args)
    if isinstance(expr, Call) and expr.type is Type.RATIONAL:
        is_fit = may_divide or expr.function != "div"
        return is_fit and all(is_integral(arg, may_divide) for arg in expr.args)
    return expr.type <= Type.INTEGER


def has_rule(expr: Expr) -> bool:
    """Whether a step function of integers can be taken without balls."""
    match expr:
        case Call("mod" | "gcd", args) | Call("floor", (Call("div", args),)):
            return all(is_integral(arg, may_divide=True) for arg in args)
    return _root(expr) is not None


def grows_fast(expr: Expr) -> bool:
    """Whether floats would hold it in so few rows that they are not worth trying."""
    return any(
        linear_recurrence(node)
        or (isinstance(node, Call) and node.function == "pow" and node.args[1].free)
        for node in walk(expr)
        if isinstance(node, Expr)
    )


def is_of_integers(compare: Compare) -> bool:
    return is_integral(compare.left) and is_integral(compare.right)


def by_size(rows: Rows, wanted: Grid) -> Iterator[Grid]:
    """These rows in two groups, lest a few vast ones keep the rest from machine integers."""
    sizes = reduce(np.maximum, (x.size for x in rows.evaluator.env.values()), np.zeros(rows.count))
    wanted = wanted[~rows.are_wide[wanted]]
    is_small = sizes[wanted] < _MACHINE_MODULUS
    return (wanted[mask] for mask in (is_small, ~is_small) if mask.any())


def whole_floats(rows: Rows, expr: Expr, wanted: Grid) -> Iterator[tuple[Grid, Approx]]:
    for some in by_size(rows, wanted):
        values, known = _unreduced(rows.taken(some), expr)
        if values.dtype == object:
            known = known & (_bits(values) < sys.float_info.max_exp)
        floats = values[known].astype(float)
        error = np.where(np.abs(floats) < EXACT_INTEGERS, 0, EPS * np.abs(floats))
        yield some[known], Approx(floats, error)


def order(rows: Rows, left: Expr, right: Expr) -> tuple[Grid, Grid, Grid]:
    """Where the left is less than, equal to and greater than the right."""
    gap, known = whole(rows, call("sub", left, right))
    return known & (gap < 0), known & (gap == 0), known & (gap > 0)


def whole(rows: Rows, expr: Expr, modulus: Grid | None = None) -> Whole:
    """The value of an integer expression, or with a positive modulus its remainder."""
    is_machine = modulus is not None and modulus.dtype != object
    rows.meter.spent += OVERHEAD + rows.count * (_MACHINE_COST if is_machine else _FLINT_COST)
    match expr:
        case Call(function, args) if function in _RING:
            parts = [whole(rows, arg, modulus) for arg in args]
            values = _RING[function](*(part.values for part in parts))
            return Whole(values if modulus is None else values % modulus, _all_known(parts))
        case Call("pow", (base, exponent)):
            return _power(rows, whole(rows, base, modulus), _small(rows, exponent), modulus)
        case Call("factorial", (n,)) if is_machine:
            product = Binder("Product", Name("#", Type.NATURAL), "#", (number(1), n))
            values, known = _accumulated(rows, product, modulus)
            return Whole(values, known & (rows.value(n).value >= 0))
        case Binder("Sum" | "Product"):
            return _accumulated(rows, expr, modulus)
        case Recursion(args=(n,)) | Call(args=(n,)) if modulus is not None and (
            recurrence := linear_recurrence(expr)
        ):
            return _far_term(rows, expr, recurrence, _small(rows, n), modulus)
    found = _unreduced(rows, expr)
    return Whole(_flint(found.values), found.known) if modulus is None else _reduced(found, modulus)


def _unreduced(rows: Rows, expr: Expr) -> Whole:
    """In either kind of entry."""
    match expr:
        case Call("mod", (top, bottom)) if has_rule(expr):
            divisor, known = _small(rows, bottom)
            size = np.where(known := known & (divisor != 0), np.abs(divisor), 1)
            size = size.astype(np.int64) if (size < _MACHINE_MODULUS).all() else _flint(size)
            values, is_known = whole(rows, top, size)
            return Whole(
                np.where((divisor < 0) & (values != 0), values - size, values), known & is_known
            )
        case Call("floor", (Call("div", (top, bottom)),)) if has_rule(expr):
            x, y = whole(rows, top), whole(rows, bottom)
            known = _all_known([x, y]) & (y.values != 0)
            return Whole(x.values // np.where(known, y.values, 1), known)
        case Call("div", (top, bottom)):
            x, y = whole(rows, top), whole(rows, bottom)
            known = _all_known([x, y]) & (y.values != 0)
            divisor = np.where(known, y.values, 1)
            return Whole(x.values // divisor, known & (x.values % divisor == 0))
        case Call("floor") if root := _root(expr):
            values, known = whole(rows, root[0])
            take = np.frompyfunc(lambda x: abs(x).root(root[1]), 1, 1)
            return Whole(take(values), known & (values >= 0))
        case Call(function, args) if function in _OTHERS and all(
            is_integral(x, True) for x in args
        ):
            parts = [whole(rows, arg) for arg in args]
            rows.meter.spent += 2 * _FLINT_COST * rows.count
            return Whole(_OTHERS[function](*(part.values for part in parts)), _all_known(parts))
        case Choice(condition, then, otherwise):
            truth, x, y = rows.truth(condition), whole(rows, then), whole(rows, otherwise)
            known = (truth.true & x.known) | (truth.false & y.known)
            return Whole(np.where(truth.true, x.values, y.values), known)
    floats = as_real(rows.value(expr))
    known = is_whole(floats)
    values = np.where(known, floats.value, 0)
    if (known | isinstance(expr, Name)).all() and (np.abs(values) < 2**62).all():
        return Whole(values.astype(np.int64), known)
    values = _flint(values)
    for row, value in ball_values(rows, expr, np.flatnonzero(~known)):
        if isinstance(value, fmpq) and value.q == 1:
            values[row], known[row] = value.p, True
    return Whole(values, known)


def _small(rows: Rows, expr: Expr) -> Whole:
    """In machine integers if floats hold every row."""
    floats = as_real(rows.value(expr))
    if (is_whole(floats) & (floats.size < EXACT_INTEGERS)).all():
        return Whole(floats.value.astype(np.int64), np.ones(rows.count, bool))
    return whole(rows, expr)


def _root(expr: Expr) -> tuple[Expr, int] | None:
    match expr:
        case Call("floor", (Call("sqrt", (x,)),)) if is_integral(x):
            return x, 2
        case Call("floor", (Call("pow", (x, Call("div", (Number(1), Number(degree))))),)):
            if is_integral(x) and degree in range(1, 64):
                return x, int(degree)
    return None


def _flint(values: Grid) -> Grid:
    converted: Grid = values if values.dtype == object else _TO_FLINT(values)
    return converted


def _bits(values: Grid) -> Grid:
    return np.fromiter((x.bit_length() for x in values), int, len(values))


def _all_known(parts: Sequence[Whole]) -> Grid:
    return reduce(np.logical_and, (part.known for part in parts))


def _power(rows: Rows, base: Whole, exponent: Whole, modulus: Grid | None) -> Whole:
    known = base.known & exponent.known & (exponent.values >= 0)
    if modulus is None:
        bits = np.maximum(_bits(base.values), 1)
        known &= exponent.values <= _MOST_BITS // bits
        times = np.where(known, exponent.values, 0).astype(np.int64)
        rows.meter.spent += int((bits * times).sum()) // 4
        return Whole(base.values ** times.astype(object), known)
    times = np.where(known, exponent.values, 0)
    if modulus.dtype == object or times.dtype == object:
        times, sizes = _flint(times), _flint(modulus)
        work = _bits(times) * (10 + _bits(sizes) ** 2 // 1000) + 300
        known &= work.cumsum() < 2 * rows.meter.work + 3000 * rows.count
        rows.meter.spent += int(work[known].sum())
        values = np.array(
            [*map(pow, _flint(base.values), np.where(known, times, 0), sizes)], object
        )
        return Whole(values.astype(modulus.dtype), known)
    result = 1 % modulus
    for bit in reversed(range(int(times.max(initial=0)).bit_length())):
        result = result * result % modulus
        result = np.where((times >> bit) & 1, result * base.values % modulus, result)
        rows.meter.spent += OVERHEAD + 2 * _MACHINE_COST * rows.count
    return Whole(result, known)


def _accumulated(rows: Rows, expr: Binder, modulus: Grid | None) -> Whole:
    span = Span("primes" if expr.over_primes else "int", *expr.ends)
    found, inner = indexed(rows, Fold("Sum", expr.body, expr.variable, span))
    owners = found.owners
    terms, is_known = whole(inner, expr.body, None if modulus is None else modulus[owners])
    known = found.known & ~any_of(owners, ~is_known, rows.count)
    for stay, paired, partners in pairings(owners):
        joint = _RING[COMBINING[expr.kind]](terms[stay[paired]], terms[partners])
        terms, owners = terms[stay], owners[stay]
        terms[paired] = joint if modulus is None else joint % modulus[owners[paired]]
        rows.meter.spent += 2 * OVERHEAD + len(stay) * (
            _FLINT_COST if terms.dtype == object else 40
        )
    values = np.full(rows.count, int(expr.kind == "Product"))
    values = _flint(values) if terms.dtype == object else values
    values[owners] = terms
    return Whole(values if modulus is None else values % modulus, known)


def _far_term(
    rows: Rows, expr: Recursion | Call, recurrence: Recurrence, index: Whole, modulus: Grid
) -> Whole:
    """From a power of the shift, modulo the characteristic polynomial."""
    steps, size = index.values - recurrence.start, len(recurrence.weights)
    is_far = index.known & (steps >= 0) & (steps < 2**62)
    steps = np.where(is_far, steps, 0).astype(np.int64)
    weights = [weight % modulus if abs(weight) > 1 else weight for weight in recurrence.weights]
    zero = modulus * 0
    shift = [1 % modulus, *[zero] * (size - 1)]
    for bit in reversed(range(int(steps.max(initial=0)).bit_length())):
        square = [zero] * (2 * size - 1)
        for i, j in combinations_with_replacement(range(size), 2):
            term = shift[i] * shift[j] % modulus
            square[i + j] = square[i + j] + (term if i == j else 2 * term)
        is_set = (steps >> bit) & 1 == 1
        shift = [
            np.where(is_set, *pair) for pair in zip([zero, *square], [*square, zero], strict=True)
        ]
        while len(shift) > size:
            top = shift.pop() % modulus
            for back, weight in enumerate(weights, start=1):
                shift[-back] = shift[-back] + (
                    top * weight % modulus if np.ndim(weight) else top * weight
                )
        shift = [part % modulus for part in shift]
        each = _FLINT_COST if modulus.dtype == object else _MACHINE_COST
        rows.meter.spent += size**2 * (OVERHEAD // 3 + 2 * each * rows.count)
    values, known = zero, is_far
    for place, part in enumerate(shift):
        first = replace(expr, args=(number(recurrence.start + place),))
        term, is_known = _reduced(_unreduced(rows, first), modulus)
        values, known = (values + term * part) % modulus, known & is_known
    if len(near := np.flatnonzero(~is_far & index.known & (index.values < recurrence.start))):
        values[near], known[near] = _reduced(_unreduced(rows.taken(near), expr), modulus[near])
    return Whole(values, known)


def _reduced(found: Whole, modulus: Grid) -> Whole:
    values = _flint(found.values) if modulus.dtype == object else found.values
    return Whole((values % modulus).astype(modulus.dtype), found.known)
