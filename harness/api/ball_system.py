"""Arrays for one case, as exact rationals and Arb balls."""

import math
from collections.abc import Callable, Mapping
from enum import Enum
from fractions import Fraction
from functools import partial, reduce
from typing import Any

import numpy as np
from flint import acb, arb, arb_mat, ctx, fmpq, fmpq_mat

from harness.api.jacobi import eigenvectors
from harness.api.loading import BodyError
from harness.api.system import EXTENDED, Data, Order, System
from harness.floats.approx import Grid
from harness.language.tree import Binder, Expr, walk
from harness.rigorous.point.evaluator import BallEvaluator, apply
from harness.rigorous.point.values import Undecided, Undefined

# Work for one operation, for each of its entries, and for a rigorous integral or sum.
_CALL, _ENTRY, _BINDER = 8.0, 2.5, 10_000.0
# Beyond this many bits in an entry, exact linear algebra is slower than balls by far.
_EXACT_BITS = 2000


class Special(Enum):
    """Entries that are no number. They spread, so a branch that is not taken does no harm."""

    UNDEFINED = (math.nan, "undefined")
    UNKNOWN = (math.nan, "unknown")
    INF = (math.inf, "inf")
    MINUS_INF = (-math.inf, "-inf")

    @property
    def is_infinite(self) -> bool:
        return self in (Special.INF, Special.MINUS_INF)


Entry = Any  # fmpq, arb or Special


class BallSystem(System):
    @property
    def bits(self) -> int:
        return int(ctx.prec)

    def adopt(self, data: Data) -> Data:
        if len(data) == 1:
            return data
        if data[0].shape[-1] > 1:
            raise BodyError("an array from an earlier case was reused. Keep no state in a check.")
        # A cached constant. Its float bound is good, but is no certificate.
        self.estimated |= bool(data[1].any())
        return self.widen(self.rationals(data[0]), self.rationals(2 * data[1]))

    def rationals(self, values: Grid) -> Data:
        return self._map(_rational, (values.astype(object),))

    def apply(self, function: str, *args: Data) -> Data:
        return self._map(partial(_apply, function), *args)

    def evaluate(self, expr: Expr, env: Mapping[str, Data]) -> Data:
        def value(*args: Entry) -> Entry:
            self.work += sum(_BINDER if isinstance(n, Binder) else _ENTRY for n in walk(expr))
            evaluator = BallEvaluator(dict(zip(env, args, strict=False)))
            return _missing(args) or _attempt(evaluator.value, expr)

        return self._map(value, *env.values(), (np.zeros(1, object),))

    def reduce(self, function: str, data: Data) -> Data:
        return reduce(partial(self.apply, function), ((row,) for row in data[0]))

    def matmul(self, a: Data, b: Data) -> Data:
        if a[0].ndim == b[0].ndim == 3 and not _missing([*a[0].flat, *b[0].flat]):
            left, right = _matrices(a[0], b[0])
            return self._from_matrix(left * right)
        terms = self.apply("mul", (a[0][..., None, :],), (b[0][..., None, :, :, :],))
        return self.reduce("add", (np.moveaxis(terms[0], -3, 0),))

    def order(self, a: Data, b: Data) -> Order:
        columns: Any = np.frompyfunc(_compare, 2, 6)(a[0], b[0])
        below, above, equal, undefined = (column.astype(bool) for column in columns[:4])
        gap, noise = (column.astype(float) for column in columns[4:])
        left, right = self.floats(a), self.floats(b)
        size, largest = np.abs(left) + np.abs(right), float(self.scale(left, right)[0])
        # Half the working digits may cancel. Rounding shrinks with precision; a real gap does not.
        allowed = 2.0 ** -min(self.bits // 2, 1000) * max(largest, 1.0)
        if self.estimated:
            allowed = max(allowed, self.tolerance * largest)
        tied = ~below & ~above & (noise <= allowed)
        unit = size + noise + 1e-300
        self.work += 4 * _CALL + _ENTRY * gap.size
        return Order(below, above, equal, undefined, gap / unit, noise / unit, tied)

    def nonnegative(self, data: Data) -> Grid:
        return self._map(lambda x: not isinstance(x, Special) and x >= 0, data)[0].astype(bool)

    def select(self, true: Grid, false: Grid, undefined: Grid, a: Data, b: Data) -> Data:
        def chosen(yes: bool, no: bool, neither: bool, x: Entry, y: Entry) -> Entry:
            if neither:
                return Special.UNDEFINED
            if yes or no:
                return x if yes else y
            return Special.UNKNOWN if _missing((x, y)) else arb(x).union(arb(y))

        return self._map(chosen, (true,), (false,), (undefined,), a, b)

    def point(self, data: Data, side: int) -> Data:
        method = (arb.mid, arb.upper, arb.lower)[side]
        return self._map(lambda x: x if isinstance(x, Special) else method(arb(x)), data)

    def widen(self, data: Data, radius: Data) -> Data:
        def widened(x: Entry, r: Entry) -> Entry:
            if isinstance(r, Special) and not isinstance(x, Special):
                return Special.UNKNOWN
            return x if isinstance(x, Special) or r == 0 else x + arb(0, arb(r).abs_upper())

        return self._map(widened, data, radius)

    def spoil(self, data: Data, where: Grid, *, undefined: bool) -> Data:
        mark = np.array(Special.UNDEFINED if undefined else Special.UNKNOWN, object)
        return (np.where(where, mark, data[0]),)

    def floats(self, data: Data) -> Grid:
        return self._map(_float, data)[0].astype(float)

    def numpy(self, data: Data) -> Grid:
        return self.floats(data)[..., 0]

    def solve(self, a: Data, b: Data) -> Data:
        if missing := _missing([*a[0].flat, *b[0].flat]):
            return (np.full(b[0].shape, missing, object),)
        left, right = _matrices(a[0], b[0])
        try:
            return self._from_matrix(left.solve(right))
        except ZeroDivisionError:
            singular = isinstance(_matrices(a[0])[0], fmpq_mat) and self.det(a)[0][0] == 0
            return (np.full(b[0].shape, Special.UNDEFINED if singular else Special.UNKNOWN),)

    def det(self, a: Data) -> Data:
        self.work += _CALL + _ENTRY * a[0].size
        return (np.full(1, _missing(list(a[0].flat)) or _matrices(a[0])[0].det(), object),)

    def eigenvalues(self, a: Data) -> Data:
        if missing := _missing(list(a[0].flat)):
            return (np.full(a[0].shape[1:], missing, object),)
        if len(a[0]) == 1:
            return (a[0][0],)
        # Weyl's inequality, after a change of basis whose ball holds an orthogonal matrix.
        n = len(a[0])
        matrix, basis = (arb_mat(m[0][..., 0].tolist()) for m in (a, self.eigenvectors(a)))
        eye = arb_mat(n, n, [int(i == j) for i in range(n) for j in range(n)])
        basis += arb_mat(n, n, [arb(0, _total(basis.transpose() * basis - eye))] * n**2)
        turned = basis.transpose() * matrix * basis
        values = [turned[i, i].mid() for i in range(n)]
        for i, value in enumerate(values):
            turned[i, i] -= value
        error = arb(0, _total(turned))
        return (np.array([[value + error] for value in sorted(values)], object),)

    def eigenvectors(self, a: Data) -> Data:
        if missing := _missing(list(a[0].flat)):
            return (np.full(a[0].shape, missing, object),)
        self.work += 3 * _ENTRY * len(a[0]) ** 3
        return self._from_matrix(eigenvectors(arb_mat(a[0][..., 0].tolist()).mid()))

    def _map(self, function: Callable[..., Entry], *args: Data) -> Data:
        result = np.frompyfunc(function, len(args), 1)(*(arg[0] for arg in args))
        self.work += _CALL + _ENTRY * result.size
        return (result,)

    def _from_matrix(self, matrix: Any) -> Data:
        entries = np.array(matrix.entries(), object).reshape(matrix.nrows(), matrix.ncols(), 1)
        return self._map(_finite, (entries,))


def _total(matrix: arb_mat) -> arb:
    """An upper bound on every norm in use."""
    return sum((entry.abs_upper() for entry in matrix.entries()), arb(0)).upper()


def _matrices(*grids: Grid) -> list[Any]:
    entries = (x for grid in grids for x in grid.flat)
    exact = all(isinstance(x, fmpq) and x.height_bits() <= _EXACT_BITS for x in entries)
    return [(fmpq_mat if exact else arb_mat)(grid[..., 0].tolist()) for grid in grids]


def _rational(value: int | float | Fraction) -> Entry:
    if isinstance(value, float) and not math.isfinite(value):
        return Special.UNKNOWN
    return fmpq(*value.as_integer_ratio())


def _float(x: Entry) -> float:
    return float(x.value[0] if isinstance(x, Special) else arb(x).mid())


def _finite(x: Entry) -> Entry:
    if isinstance(x, acb):
        x = x.real if x.imag == 0 else Special.UNKNOWN
    return Special.UNKNOWN if isinstance(x, arb) and not x.is_finite() else x


def _missing(entries: Any) -> Special | None:
    """What stands for a result that needs all these entries to be numbers."""
    found = {x for x in entries if type(x) is Special}
    if not found:
        return None
    return Special.UNDEFINED if Special.UNDEFINED in found else Special.UNKNOWN


def _attempt(function: Callable[..., Any], *args: Any) -> Entry:
    try:
        return _finite(function(*args))
    except Undefined:
        return Special.UNDEFINED
    except Undecided:
        return Special.UNKNOWN


def _apply(function: str, *args: Entry) -> Entry:
    if Special not in map(type, args):
        return _attempt(apply, function, *args)
    if any(isinstance(x, Special) and not x.is_infinite for x in args):
        return _missing(args)
    return _at_infinity(function, args)


def _at_infinity(function: str, args: tuple[Entry, ...]) -> Entry:
    """Arithmetic on the extended line, where only the sign of a finite operand matters."""
    if function in ("min", "max"):
        neutral = Special.INF if function == "min" else Special.MINUS_INF
        others = [x for x in args if x is not neutral] or [neutral]
        return next((x for x in others if isinstance(x, Special)), others[0])
    if function not in EXTENDED:
        return Special.UNKNOWN
    signs = [_float(x) if isinstance(x, Special) else int(x > 0) - int(x < 0) for x in args]
    if function in ("mul", "div") and 0 in signs:
        return Special.UNKNOWN
    result = EXTENDED[function](*signs)
    known = {math.inf: Special.INF, -math.inf: Special.MINUS_INF, 0.0: fmpq(0)}
    return known.get(result, Special.UNKNOWN)


def _compare(a: Entry, b: Entry) -> tuple[bool, bool, bool, bool, float, float]:
    if isinstance(a, Special) or isinstance(b, Special):
        x, y = (v.value[0] if isinstance(v, Special) else 0.0 for v in (a, b))
        return x < y, x > y, x == y, Special.UNDEFINED in (a, b), math.nan, math.nan
    gap = a - b
    ball = arb(gap)
    return gap < 0, gap > 0, gap == 0, False, float(ball.mid()), float(ball.rad())
