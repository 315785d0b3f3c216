"""Arrays as batches of floats, each with a running bound on its error."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from harness.api.ball_system import Special
from harness.api.system import EXTENDED, Data, NeedsSingleCases, Order, System
from harness.floats import Approx, FloatEvaluator, apply, cost, rounded
from harness.floats.approx import EPS, Grid
from harness.floats.gaps import from_ball
from harness.language.tree import Expr

# Work for one operation, and for each of its entries.
_CALL, _ENTRY = 12.0, 0.008
# LAPACK's eigenvalues are those of a matrix within a small multiple of n * EPS * |A| of A.
_LAPACK = 8 * EPS


class FloatSystem(System):
    single = False  # the batch is one case, so the body may look at its values
    _has_infinity = False  # an infinite value with no error is `inf` itself, not an overflow

    @property
    def bits(self) -> int:
        return 53

    def adopt(self, data: Data) -> Data:
        if len(data) == 2:
            return data
        self.work += 2 * data[0].size
        value, error = _converted(_from_ball, data[0])
        self._has_infinity |= bool(np.isinf(value).any())
        return value, error

    def rationals(self, values: Grid) -> Data:
        if values.dtype != object:
            value = values.astype(float)
            inexact = (np.abs(value) >= 2**53) & (values.dtype.kind != "f")
            return value, np.where(inexact, EPS * np.abs(value), 0.0)
        self.work += 2 * values.size
        return _converted(_from_rational, values)

    def apply(self, function: str, *args: Data) -> Data:
        result = apply(function, *(Approx(*arg) for arg in args))
        if self._has_infinity and function in EXTENDED:
            return self._done(*_at_infinity(function, args, result))
        return self._done(result.value, result.error)

    def evaluate(self, expr: Expr, env: Mapping[str, Data]) -> Data:
        shape = np.broadcast_shapes((1,), *(data[0].shape for data in env.values()))
        flat = {
            name: Approx(*(np.broadcast_to(part, shape).ravel() for part in data))
            for name, data in env.items()
        }
        result = FloatEvaluator(flat).value(expr)
        size = int(np.prod(shape))
        self.work += _CALL * expr.size + size * cost(expr) / 1000
        value, error = (np.broadcast_to(part, size) for part in (result.value, result.error))
        if np.iscomplexobj(value):
            value, error = value.real, error + np.abs(value.imag)
        return value.reshape(shape), error.reshape(shape)

    def reduce(self, function: str, data: Data) -> Data:
        value, error = data
        self.work += _ENTRY * value.size
        if function == "add":
            rounding = (len(value) - 1) * EPS / 2 * np.abs(value).sum(0)
            if self._has_infinity:
                infinite = np.isinf(value).any(0) & np.isfinite(error).all(0)
                return self._done(value.sum(0), np.where(infinite, 0.0, error.sum(0) + rounding))
            return self._done(value.sum(0), error.sum(0) + rounding)
        if function == "mul":
            product: Data = value[0], error[0]
            for factor in zip(value[1:], error[1:], strict=True):
                product = self.apply("mul", product, factor)
            return product
        best = value.max(0) if function == "max" else value.min(0)
        behind = np.where(value == best, 0.0, np.abs(value - best))
        return self._done(best, (error - behind).max(0))

    def mean_log(self, p: Data, x: Data) -> Data:
        """The sum of p log x where p is not exactly 0, in fewer passes than its parts take."""
        empty = p[0] + p[1] == 0
        argument, doubt = np.where(empty, 1.0, x[0]), np.where(empty, 0.0, x[1])
        logs, moved = np.log(argument), doubt / np.maximum(argument - doubt, 0)
        error = (p[1] + (len(logs) + 4) * EPS * p[0]) * np.abs(logs) + (p[0] + p[1]) * moved
        self.work += 2 * _CALL + 2 * _ENTRY * logs.size
        return self._done((p[0] * logs).sum(0), error.sum(0))

    def matmul(self, a: Data, b: Data) -> Data:
        size_b, terms = np.abs(b[0]), a[0].shape[-2]
        error = _product(np.abs(a[0]), b[1] + terms * EPS * size_b)
        if a[1].any():
            error = error + _product(a[1], size_b + b[1])
        self.work += _CALL + _ENTRY * error.size * terms / 4
        return self._done(_product(a[0], b[0]), error)

    def order(self, a: Data, b: Data) -> Order:
        same = a[0] == b[0]
        gap = np.where(same, 0.0, a[0] - b[0])
        # Twice the bound, because it is of first order and is itself rounded.
        noise = 2 * (a[1] + b[1])
        size = np.abs(a[0]) + np.abs(b[0])
        tied = (np.abs(gap) <= noise) & (noise <= self.tolerance * self.scale(a[0], b[0]))
        unit = size + noise + 1e-300
        self.work += 4 * _CALL + 3 * _ENTRY * gap.size
        never = np.zeros(gap.shape, bool)
        equal = same & (noise == 0)
        return Order(gap < -noise, gap > noise, equal, never, gap / unit, noise / unit, tied)

    def nonnegative(self, data: Data) -> Grid:
        return np.asarray(data[0] >= 2 * data[1])

    def select(self, true: Grid, false: Grid, undefined: Grid, a: Data, b: Data) -> Data:
        value, error = np.where(true, a[0], b[0]), np.where(true, a[1], b[1])
        decided = true | false
        if not decided.all():
            error = np.where(decided, error, np.maximum(b[1], np.abs(a[0] - b[0]) + a[1]))
            value = np.where(undefined, np.nan, value)
        return self._done(value, error)

    def point(self, data: Data, side: int) -> Data:
        value, error = data
        if side:
            moved = np.nextafter(value + side * error, side * np.inf)
            value = np.where(error == 0, value, moved)
        return self._done(value, np.where(np.isfinite(value), 0.0, np.inf))

    def widen(self, data: Data, radius: Data) -> Data:
        return self._done(data[0], data[1] + np.abs(radius[0]) + radius[1])

    def spoil(self, data: Data, where: Grid, *, undefined: bool) -> Data:
        return tuple(np.where(where, np.nan, part) for part in data) if where.any() else data

    def floats(self, data: Data) -> Grid:
        return data[0]

    def numpy(self, data: Data) -> Grid:
        if not self.single and data[0].shape[-1] > 1:
            raise NeedsSingleCases
        return data[0][..., 0].copy()

    def solve(self, a: Data, b: Data) -> Data:
        n, columns = b[0].shape[:2]
        matrices, usable = _stacked(a[0])
        batch = max(len(matrices), b[0].shape[-1])
        eye = np.eye(n)[..., None]
        sides = [np.broadcast_to(m, (*m.shape[:2], batch)) for m in (b[0], eye)]
        right = np.moveaxis(np.concatenate(sides, axis=1), -1, 0)
        try:
            solved = np.linalg.solve(matrices, right)
        except np.linalg.LinAlgError:  # one singular matrix stops the whole batch
            usable = usable & (np.linalg.slogdet(matrices).sign != 0)
            solved = np.linalg.solve(np.where(usable[:, None, None], matrices, np.eye(n)), right)
        solved = np.ascontiguousarray(np.moveaxis(solved, 0, -1))
        x, inverse = solved[:, :columns], solved[:, columns:]
        # With Z near the inverse, the error d of x obeys d = Z(b - Ax) + (1 - ZA)d.
        product = self.matmul(a, (x, np.zeros_like(x)))
        first = _product(np.abs(inverse), np.abs(b[0] - product[0]) + b[1] + product[1])
        unit = self.matmul((inverse, np.zeros_like(inverse)), a)
        rows = (np.abs(unit[0] - eye) + unit[1]).sum(1)
        contraction = rows.max(0)
        error = first + rows[:, None] * first.max(0) / (1 - contraction)
        self.work += 8 * _CALL + 4 * _ENTRY * solved.size
        return self.spoil((x, error), ~(usable & (contraction < 0.5)), undefined=False)

    def det(self, a: Data) -> Data:
        # Hadamard's inequality on each term of the expansion in perturbed rows.
        matrices, usable = _stacked(a[0])
        n = len(a[0])
        rows = np.sqrt((a[0] ** 2).sum(1))
        moved = np.sqrt((a[1] ** 2).sum(1)) + n * _LAPACK * rows.max(0)
        error = (rows + moved).prod(0) * (moved / (rows + moved + 1e-300)).sum(0)
        value = np.linalg.det(matrices)
        # numpy goes through the logarithm of the determinant.
        error = error + np.abs(value) * _LAPACK * (n + np.abs(np.log(np.abs(value) + 1e-300)))
        self.work += 4 * _CALL + 4 * _ENTRY * a[0].size
        return self.spoil((value, error), ~usable, undefined=False)

    def eigenvalues(self, a: Data) -> Data:
        matrices, usable = _stacked(a[0])
        values = np.ascontiguousarray(np.linalg.eigvalsh(matrices).T)
        # Weyl's inequality; the largest row sum bounds the norm of a symmetric matrix.
        error = a[1].sum(1).max(0) + len(values) * _LAPACK * np.abs(values).max(0)
        self.work += 2 * _CALL + 10 * _ENTRY * a[0].size
        return self.spoil(self._done(values, error), ~usable, undefined=False)

    def eigenvectors(self, a: Data) -> Data:
        vectors = np.linalg.eigh(_stacked(a[0])[0]).eigenvectors
        self.work += 2 * _CALL + 20 * _ENTRY * a[0].size
        return self.rationals(np.ascontiguousarray(np.moveaxis(vectors, 0, -1)))

    def _done(self, value: Grid, error: Grid) -> Data:
        if np.shape(value) != np.shape(error):
            value, error = np.broadcast_arrays(value, error)
        self.work += _CALL + _ENTRY * value.size
        return value, error


def _at_infinity(function: str, args: tuple[Data, ...], result: Approx) -> Data:
    """The result, put right where an operand is exactly infinite and the other is known."""
    infinite, known = np.zeros(1, bool), np.ones(1, bool)
    for value, error in args:
        infinite = infinite | (np.isinf(value) & (error == 0))
        known = known & (error < (np.abs(value) if function in ("mul", "div") else np.inf))
    value = EXTENDED[function](*(arg[0] for arg in args))
    error = np.where(np.isinf(value), 0.0, sum(arg[1] for arg in args))
    settled = infinite & known
    return np.where(settled, value, result.value), np.where(settled, error, result.error)


def _product(a: Grid, b: Grid) -> Grid:
    """The matrix product over the two axes before the batch axis."""
    rows, terms, columns = a.shape[-3], a.shape[-2], b.shape[-2]
    # einsum runs along the batch, which wins until the matrices are large enough for BLAS.
    if rows * terms * columns <= 512 and max(a.shape[-1], b.shape[-1]) > 8:
        result: Grid = np.einsum("...ijb,...jkb->...ikb", a, b)
        return result
    a, b = (np.ascontiguousarray(np.moveaxis(m, -1, -3)) for m in (a, b))
    return np.moveaxis(a @ b, -3, -1)


def _stacked(matrix: Grid) -> tuple[Grid, Grid]:
    """The batch as LAPACK takes it, with the identity in place of matrices that are not finite."""
    usable = np.isfinite(matrix).all((0, 1))
    if not usable.all():
        matrix = np.where(usable, matrix, np.eye(len(matrix))[..., None])
    return np.moveaxis(matrix, -1, 0), np.asarray(usable)


def _converted(convert: Callable[[Any], tuple[float, float]], values: Grid) -> Data:
    return tuple(np.asarray(part, float) for part in np.frompyfunc(convert, 1, 2)(values))


def _from_rational(value: int | Fraction) -> tuple[float, float]:
    result = rounded(Fraction(value))
    return float(result.value), float(result.error)


def _from_ball(value: object) -> tuple[float, float]:
    if isinstance(value, Special):
        return value.value[0], 0.0 if value.is_infinite else np.nan
    return from_ball(value)
