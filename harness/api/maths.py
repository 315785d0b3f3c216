"""The functions of the claim language, on arrays, and ways to build arrays."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial, reduce
from typing import Any

import numpy as np

from harness.api.arrays import (
    Array,
    Axes,
    Operand,
    array,
    elementwise,
    is_sympy,
    note_switches,
    stack,
)
from harness.api.ball_system import Special
from harness.api.enclosures import (
    choose,
    floats,
    hull,
    lower,
    middle,
    on_nonnegative,
    requiring,
    upper,
)
from harness.api.external import linked
from harness.api.loading import BodyError, load
from harness.api.relations import Relation, decided, not_a_relation
from harness.api.system import Data, current
from harness.errors import did_you_mean
from harness.language.elaboration import typed
from harness.language.expansion import expand
from harness.language.functions import NAMED
from harness.language.functions.record import PARAMETERS
from harness.language.tree import Call, Constant, Expr, Name, PythonCall, Use
from harness.language.types import Sort


class _Constant(Array):
    """Computed anew at each use, because the precision changes."""

    def __init__(self, name: str) -> None:
        super().__init__((np.empty(1),), name)
        self._constant = Constant(name)

    @property
    def data(self) -> Data:
        return current().evaluate(self._constant, {})


pi: Array = _Constant("pi")
EulerGamma: Array = _Constant("EulerGamma")
inf = Array((np.array([Special.INF], object),), "inf")


def function_on_arrays(name: str) -> Callable[..., Array]:
    """A function of the claim language, entry by entry."""
    record = NAMED[name]

    def call(*operands: Operand) -> Array:
        if record.folds and len(operands) > 2:
            return call(reduce(call, operands[:-1]), operands[-1])
        operands += record.omitted(len(operands))
        if len(operands) != record.arity:
            raise BodyError(f"{name} takes {record.arity} argument(s), not {len(operands)}")
        if record.formula is None:
            return elementwise(name, *operands)
        args = dict(zip(PARAMETERS, map(array, operands), strict=False))
        return _evaluated(Call(name, tuple(map(Name, args))), args, name)

    return call


exp, log = function_on_arrays("exp"), function_on_arrays("log")


def sqrt(x: Operand) -> Array:
    """A quantity that cannot be told from 0, such as a variance that cancels, is taken as >= 0."""
    x = array(x)
    if (
        current().switches is not None
        and (floats(x) * 20 < floats(x._reduce("max", None, False))).any()
    ):
        abs(x)  # close to zero it may have a kink, as in sqrt(t**2)
    root = on_nonnegative(partial(elementwise, "sqrt"), x)
    return root if current().nonnegative(x.data).all() else requiring(x >= 0, root)


def maximum(first: Operand, *rest: Operand) -> Array:
    return array(reduce(partial(elementwise, "max"), rest, first))


def minimum(first: Operand, *rest: Operand) -> Array:
    return array(reduce(partial(elementwise, "min"), rest, first))


def where(condition: Relation, then: Operand, otherwise: Operand) -> Array:
    """Entry by entry. The branch that is not taken may be undefined."""
    if not isinstance(condition, Relation):
        raise not_a_relation(condition)
    a, b = array(then), array(otherwise)
    masks = condition.true, condition.false, condition.undefined
    current().unproven |= not (condition.true | condition.false).all()
    if (switches := current().switches) is not None:
        for side in (side for side in condition.sides if side.op not in ("==", "!=")):
            switches.append(condition.true - 0.5)
            abs(side.left - side.right)  # its kink shows also a branch too narrow to be hit
    tested = [part for side in condition.sides for part in (side.op, *side.keys)]
    return Array(current().select(*masks, a.data, b.data), "where", *tested, a.key, b.key)


def xlogy(x: Operand, y: Operand) -> Array:
    """x log y, and 0 where x is 0."""
    x = array(x)
    return where(x == 0, 0, x * log(y))


def xlogx(x: Operand) -> Array:
    """x log x, which is 0 at 0. Unlike `xlogy(x, x)` it copes with an inexact 0."""
    x = array(x)
    value = xlogy(x, x)
    near_zero = ~(x > 0).true & ~(x <= 0).true & (x < Fraction(1, 3)).true
    if not near_zero.any():
        return value
    current().unproven = True
    top = upper(x)
    enclosure = hull(array(0), lower(top * log(top)))  # it decreases up to 1/e
    return Array(choose(near_zero, enclosure, value).data, value.key)


def logsumexp(x: Array, axis: Axes = None, *, weights: Operand = 1) -> Array:
    """log sum(weights * exp(x)), without overflow."""
    shift = middle(x._reduce("max", axis, keepdims=True))  # unlike `max`, it marks no kink
    total = (weights * exp(x - shift)).sum(axis)
    return log(total) + shift.sum(axis)


def zeros(*shape: int) -> Array:
    return array(np.zeros(shape, int))


def ones(*shape: int) -> Array:
    return array(np.ones(shape, int))


def eye(n: int) -> Array:
    return array(np.eye(n, dtype=int))


def diag(x: Array) -> Array:
    """The diagonal matrix of a vector, or the diagonal of a matrix."""
    if x.ndim == 2:
        steps = np.arange(min(x.shape))
        return x[steps, steps]
    on = np.eye(len(x), dtype=bool)[..., None]
    data = current().select(on, ~on, np.zeros(1, bool), x.data, array(0).data)
    return Array(data, "diag", x.key)


def trace(matrix: Array) -> Array:
    return diag(matrix).sum()


def outer(x: Array, y: Array) -> Array:
    return x[:, None] * y[None, :]


def cumsum(x: Array) -> Array:
    """Partial sums along the first axis."""
    totals = [x[0]]
    for i in range(1, len(x)):
        totals.append(totals[-1] + x[i])
    return stack(totals)


def defined(name: str) -> Callable[..., Array]:
    """A function or constant from a `define` that the statement can see, entry by entry."""

    def call(*operands: Operand) -> Array:
        system = current()
        definition = system.definitions.get(name)
        if definition is None:
            hint = did_you_mean(name, system.definitions) or "Add its statement to 'uses'."
            raise BodyError(f"the statement sees no definition of '{name}'. {hint}")
        names = definition.parameters
        if len(operands) != len(names):
            raise BodyError(f"{name}({', '.join(names)}) was given {len(operands)} arguments")
        args = [array(operand) for operand in operands]
        if system.switches is not None and isinstance(definition.body, PythonCall):
            with suppress(Exception):  # it is written for scalars, and is run only for its kinks
                load(definition.body.reference)(*args)
        expr = expand(Use(definition, tuple(map(Name, names))), system.bodies)
        if _prepared(expr).sort is not Sort.NUMBER:
            raise BodyError(f"'{name}' is a collection, which only an inline claim can use")
        return _evaluated(expr, dict(zip(names, args, strict=True)), "defined", name)

    return call


def _evaluated(expr: Expr, args: Mapping[str, Array], *recipe: object) -> Array:
    expr, env = _prepared(expr), {name: arg.data for name, arg in args.items()}
    note_switches(expr, env)
    return Array(current().evaluate(expr, env), *recipe, *(arg.key for arg in args.values()))


@lru_cache(maxsize=1024)
def _prepared(expr: Expr) -> Expr:
    return linked(typed(expr, {}))


def equal(left: Any, right: Any) -> Relation:
    """Equality of exact Python objects (numbers, sets, tuples, maps) or of SymPy expressions."""
    if is_sympy(left) or is_sympy(right):
        from harness.api.symbolic import identity

        return identity(left, right)
    if isinstance(left, Array) or isinstance(right, Array):
        return array(left) == array(right)
    _require_exact([left, right])
    return decided(bool(left == right), left, right)


def _require_exact(value: Any) -> None:
    # Python's == compares how expressions are written, so (x + 1)**2 would differ from its sum.
    if is_sympy(value) and not getattr(value, "is_Rational", False):
        raise BodyError(
            "equal(...) cannot look at SymPy expressions inside a container. Yield a relation for "
            "each, or put them in a sympy.Matrix."
        )
    if isinstance(value, float | complex | np.inexact):
        array(0.0)  # raises, with the remedy
    if isinstance(value, np.ndarray | Array):
        raise BodyError("equal(...) cannot look inside arrays. Write array(a) == b.")
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple | set | frozenset):
        for item in value:
            _require_exact(item)
