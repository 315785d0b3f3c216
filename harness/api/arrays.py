"""Numbers, vectors and matrices that work alike on a batch of floats and on balls."""

# numpy's stubs claim every operand, although `__array_ufunc__ = None` makes numpy defer to ours.
# mypy: disable-error-code="misc"

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from traceback import walk_stack
from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.lib.array_utils import normalize_axis_index, normalize_axis_tuple
from numpy.typing import NDArray

from harness.api.loading import BodyError
from harness.api.relations import Relation, compare
from harness.api.system import Data, DrawnKey, System, current
from harness.floats.approx import Grid
from harness.language.analysis import switches
from harness.language.functions import record_of
from harness.language.tree import Call, Expr, Name, walk

Axes: TypeAlias = int | tuple[int, ...] | None


class Array:
    """Immutable, and indexed and broadcast as in numpy. A scalar has shape ()."""

    __slots__ = ("_data", "key")
    __array_ufunc__ = None  # numpy's operators defer to ours

    def __init__(self, data: Data, *recipe: object) -> None:
        self._data = data
        # Equal for the same computation, so that a claim such as f(x) == f(x) is noticed.
        self.key = DrawnKey(hash(recipe)) if DrawnKey in map(type, recipe) else hash(recipe)

    @property
    def data(self) -> Data:
        return current().adopt(self._data)

    @property
    def shape(self) -> tuple[int, ...]:
        return self._data[0].shape[:-1]

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def T(self) -> Array:
        """With the last two axes swapped."""
        return self if self.ndim < 2 else self.rearranged(lambda a: a.swapaxes(-2, -3), "T")

    def rearranged(self, change: Callable[[Grid], Grid], *recipe: object) -> Array:
        """Move entries about with numpy. `change` must keep the hidden last axis last."""
        return Array(tuple(map(change, self.data)), self.key, repr(recipe))

    def __getitem__(self, index: Any) -> Array:
        index = index if isinstance(index, tuple) else (index,)
        if any(isinstance(part, Array | Relation) for part in index):
            raise BodyError("an index must be a Python integer. Select entries with where(...).")
        rest = (slice(None),) if any(part is ... for part in index) else (..., slice(None))
        recipe = [part.tobytes() if isinstance(part, np.ndarray) else part for part in index]
        return self.rearranged(lambda a: a[(*index, *rest)], recipe)

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("a scalar has no length")
        return self.shape[0]

    def __iter__(self) -> Iterator[Array]:
        return (self[i] for i in range(len(self)))

    def reshape(self, *shape: int) -> Array:
        return self.rearranged(lambda a: a.reshape(*shape, a.shape[-1]), "reshape", shape)

    def transpose(self, *axes: int) -> Array:
        order = normalize_axis_tuple(axes or range(self.ndim)[::-1], self.ndim)
        return self.rearranged(lambda a: a.transpose(*order, self.ndim), "transpose", order)

    def broadcast_to(self, *shape: int) -> Array:
        return self.rearranged(lambda a: np.broadcast_to(a, (*shape, a.shape[-1])), "to", shape)

    def sum(self, axis: Axes = None, *, keepdims: bool = False) -> Array:
        return self._reduce("add", axis, keepdims)

    def prod(self, axis: Axes = None, *, keepdims: bool = False) -> Array:
        return self._reduce("mul", axis, keepdims)

    def max(self, axis: Axes = None, *, keepdims: bool = False) -> Array:
        return self._extreme("max", axis, keepdims)

    def min(self, axis: Axes = None, *, keepdims: bool = False) -> Array:
        return self._extreme("min", axis, keepdims)

    def mean(self, axis: Axes = None, *, keepdims: bool = False) -> Array:
        total = self.sum(axis, keepdims=keepdims)
        return total / (math.prod(self.shape) // math.prod(total.shape))

    def _extreme(self, function: str, axis: Axes, keepdims: bool) -> Array:
        system = current()
        if system.switches is not None and _is_the_authors():
            best = self._reduce(function, axis, keepdims=True)
            system.switches.append((system.floats(self.data) == system.floats(best.data)) - 0.5)
        return self._reduce(function, axis, keepdims)

    def _reduce(self, function: str, axis: Axes, keepdims: bool) -> Array:
        axes = normalize_axis_tuple(range(self.ndim) if axis is None else axis, self.ndim)
        kept = [i for i in range(self.ndim) if i not in axes]
        shape = [1 if i in axes else n for i, n in enumerate(self.shape) if keepdims or i in kept]
        count = math.prod(self.shape[i] for i in axes)
        if count == 0 and function in ("add", "mul"):
            return array(np.full(shape, int(function == "mul")))
        if count == 0:
            raise BodyError(f"the {function} of no entries is undefined")
        order = (*axes, *kept, self.ndim)
        data = tuple(a.transpose(order).reshape(count, *shape, a.shape[-1]) for a in self.data)
        return Array(current().reduce(function, data), function, self.key, axes, keepdims)

    def __matmul__(self, other: Operand) -> Array:
        other = array(other)
        if not self.shape or not other.shape or self.shape[-1] != other.shape[-2:][0]:
            raise BodyError(f"cannot multiply shapes {self.shape} and {other.shape} with @")
        if self.shape[-1] == 0:
            return array(np.zeros(self.shape, int) @ np.zeros(other.shape, int))
        a, b = self.data, other.data
        a = tuple(part[None] for part in a) if self.ndim == 1 else a
        b = tuple(part[:, None] for part in b) if other.ndim == 1 else b
        extra = (-3,) * (self.ndim == 1) + (-2,) * (other.ndim == 1)
        product = tuple(part.squeeze(extra) for part in current().matmul(a, b))
        return Array(product, "@", self.key, other.key)

    def __rmatmul__(self, other: Operand) -> Array:
        return array(other) @ self

    def __add__(self, other: Operand) -> Array:
        return elementwise("add", self, other)

    def __radd__(self, other: Operand) -> Array:
        return elementwise("add", other, self)

    def __sub__(self, other: Operand) -> Array:
        return elementwise("sub", self, other)

    def __rsub__(self, other: Operand) -> Array:
        return elementwise("sub", other, self)

    def __mul__(self, other: Operand) -> Array:
        return elementwise("mul", self, other)

    def __rmul__(self, other: Operand) -> Array:
        return elementwise("mul", other, self)

    def __truediv__(self, other: Operand) -> Array:
        return elementwise("div", self, other)

    def __rtruediv__(self, other: Operand) -> Array:
        return elementwise("div", other, self)

    def __mod__(self, other: Operand) -> Array:
        return elementwise("mod", self, other)

    def __rmod__(self, other: Operand) -> Array:
        return elementwise("mod", other, self)

    def __pow__(self, other: Operand) -> Array:
        if type(other) is int and other == 2:  # by far the commonest power, and much cheaper so
            return self * self
        return elementwise("pow", self, other)

    def __rpow__(self, other: Operand) -> Array:
        return elementwise("pow", other, self)

    def __neg__(self) -> Array:
        return elementwise("neg", self)

    def __pos__(self) -> Array:
        return self

    def __abs__(self) -> Array:
        return elementwise("abs", self)

    def __lt__(self, other: Operand) -> Relation:
        return compare("<", self, array(other))

    def __le__(self, other: Operand) -> Relation:
        return compare("<=", self, array(other))

    def __gt__(self, other: Operand) -> Relation:
        return compare(">", self, array(other))

    def __ge__(self, other: Operand) -> Relation:
        return compare(">=", self, array(other))

    def __eq__(self, other: Operand) -> Relation:  # type: ignore[override]
        return compare("==", self, array(other))

    def __ne__(self, other: Operand) -> Relation:  # type: ignore[override]
        return compare("!=", self, array(other))

    def __bool__(self) -> NoReturn:
        raise BodyError("an array stands for many cases, so `if` cannot test it. Use where(...).")

    def __array__(self, *args: object, **options: object) -> NoReturn:
        raise BodyError("numpy cannot take this array. Use harness's functions, or call .numpy().")

    def numpy(self) -> NDArray[np.float64]:
        """Plain floats. The check then runs a case at a time and reaches at most `suspect`."""
        system = current()
        system.estimated = True
        return system.numpy(self.data)

    def __float__(self) -> float:
        return float(self.numpy())

    def __repr__(self) -> str:
        return f"<Array of shape {self.shape}>"


Operand: TypeAlias = Array | int | Fraction | np.integer[Any] | NDArray[np.integer[Any]]


def array(value: Any) -> Array:
    """From an integer, a Fraction, an exact SymPy number, or nested lists of those and arrays."""
    if isinstance(value, Array):
        return value
    if isinstance(value, int | Fraction):
        return Array(_constant(type(current()), value), str(value))
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "iub":
        values = np.asarray(value, np.int64 if value.dtype.kind == "b" else None)
        return Array(current().rationals(values[..., None]), values.shape, values.tobytes())
    if isinstance(value, list | tuple | range) or getattr(value, "dtype", None) == np.object_:
        return stack(value) if len(value) else array(np.zeros(0, int))
    if is_sympy(value):
        from harness.api.symbolic import from_closed_form

        return from_closed_form(value)
    if isinstance(value, float | np.floating | np.ndarray):
        raise BodyError(
            "a Python float is already rounded, so it cannot enter a check. Write Fraction(1, 3) "
            "or x / 3; for a value computed with numpy, write estimate(value, error)."
        )
    raise BodyError(f"expected a number or an array, not {type(value).__name__}")


def is_sympy(value: object) -> bool:
    return any(str(kind.__module__).startswith("sympy") for kind in type(value).__mro__)


@lru_cache(maxsize=1024)
def _constant(system: type[System], value: int | Fraction) -> Data:
    return system().rationals(np.array([value], object))


def elementwise(function: str, *operands: Operand) -> Array:
    """A function of the claim language, entry by entry."""
    args = [array(operand) for operand in operands]
    if len(args) == 2 and args[0].shape != args[1].shape:
        common_shape(*args)
    data = current().apply(function, *[arg.data for arg in args])
    if current().switches is not None:
        env = {name: arg.data for name, arg in zip("xy", args, strict=False)}
        note_switches(Call(function, tuple(map(Name, env))), env)
    return Array(data, function, *[arg.key for arg in args])


def note_switches(expr: Expr, env: Mapping[str, Data]) -> None:
    """Tell an integral that is being taken which values change sign at the expression's kinks."""
    system = current()
    if system.switches is None or not _is_the_authors():
        return
    for switch in _switches(expr):
        data = system.evaluate(switch, env)
        order = system.order(data, array(0).data)
        system.switches.append(np.where(order.below | order.above, system.floats(data), 0))


def _is_the_authors() -> bool:
    """Solvers take absolute values for their error bounds, and those are no kinks."""
    modules = (
        frame.f_globals.get("__name__", "") for frame, _ in walk_stack(inspect.currentframe())
    )
    caller = next(name for name in modules if name not in (__name__, "harness.api.maths"))
    return not caller.startswith("harness.") or caller.endswith((".kinks", ".quadrature"))


@lru_cache(maxsize=256)
def _switches(expr: Expr) -> list[Expr]:
    rough = (n for n in walk(expr) if not isinstance(n, Call) or record_of(n.function).cuts is None)
    return [each for node in rough for each in switches(node) if each.free <= expr.free]


def common_shape(*args: Array) -> tuple[int, ...]:
    try:
        return np.broadcast_shapes(*(arg.shape for arg in args))
    except ValueError:
        shapes = " and ".join(str(arg.shape) for arg in args)
        raise BodyError(f"the shapes {shapes} do not fit together") from None


def stack(items: Iterable[Any], axis: int = 0) -> Array:
    """Join along a new axis. Scalars are broadcast to the shape of the rest."""
    args = [array(item) for item in items]
    shape = common_shape(*args)
    args = [arg if arg.shape == shape else arg.broadcast_to(*shape) for arg in args]
    return _joined(np.stack, args, normalize_axis_index(axis, len(shape) + 1))


def concatenate(items: Iterable[Any], axis: int = 0) -> Array:
    """Join along an existing axis. A scalar counts as a vector of length 1."""
    args = [arg if arg.shape else arg[None] for arg in map(array, items)]
    return _joined(np.concatenate, args, normalize_axis_index(axis, args[0].ndim))


def _joined(join: Callable[..., Grid], args: Sequence[Array], axis: int) -> Array:
    columns = list(zip(*(arg.data for arg in args), strict=True))
    batch = max(part.shape[-1] for part in columns[0])
    current().work += 3 * len(args)

    def filled(part: Grid) -> Grid:
        return part if part.shape[-1] == batch else np.repeat(part, batch, -1)

    data = tuple(join([filled(part) for part in column], axis) for column in columns)
    return Array(data, join.__name__, axis, *(arg.key for arg in args))
