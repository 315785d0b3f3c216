"""Random variables with finitely many values.

A variable is a function of a few sources of randomness, tabulated with an axis for each. So laws
that are drawn apart stay independent, and a joint law is only formed over the sources in use.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from math import prod
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from harness.api.arrays import Array, Operand, array, concatenate
from harness.api.discrete.partitions import partition
from harness.api.enclosures import requiring
from harness.api.loading import BodyError
from harness.api.maths import where, zeros
from harness.api.system import current
from harness.floats.approx import Grid

Values: TypeAlias = int | Collection[Any]
Variables: TypeAlias = "Variable | Sequence[Variable]"

# A batch holds at least 16 cases and up to 4,096, each with a table of this size.
MAX_OUTCOMES = 20_000
# What Python spends on tabulating a function, for each argument, in steps.
_VALUE_WORK = 3


@dataclass(frozen=True, eq=False)
class Chances:
    """The last axis of `chances` sums to 1. The others belong to the sources it depends on."""

    chances: Array
    parents: tuple[Chances, ...] = ()


class Outcomes(NamedTuple):
    """The tuples of values that some variables can take together, as rows of indices."""

    rows: Grid
    chances: Array

    def marginal(self, columns: Sequence[int]) -> Array:
        """For each row, the chance of agreeing with it in these columns."""
        parts = partition(self.rows[:, list(columns)])
        return parts.totals(self.chances)[parts.classes]


@dataclass(frozen=True, eq=False, repr=False)
class Variable:
    """`+`, `-` and `*` act on the values, with other variables or with constants."""

    values: tuple[Any, ...]
    sources: tuple[Chances, ...]  # each after its parents
    table: Grid  # the index of the value, for each outcome of the sources

    def map(self, function: Callable[[Any], Hashable]) -> Variable:
        return push(function, self)

    def copy(self) -> Variable:
        """An independent variable with the same law."""
        return copies(self)[0]

    def mean(self) -> Array:
        return law(self) @ array(self.values)

    def __add__(self, other: object) -> Variable:
        return push(operator.add, self, _variable(other))

    def __radd__(self, other: object) -> Variable:
        return push(operator.add, _variable(other), self)

    def __sub__(self, other: object) -> Variable:
        return push(operator.sub, self, _variable(other))

    def __rsub__(self, other: object) -> Variable:
        return push(operator.sub, _variable(other), self)

    def __mul__(self, other: object) -> Variable:
        return push(operator.mul, self, _variable(other))

    def __rmul__(self, other: object) -> Variable:
        return push(operator.mul, _variable(other), self)

    def __neg__(self) -> Variable:
        return push(operator.neg, self)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Variable | int):
            raise BodyError("compare laws, as in law(X) == law(Y), or form an event with push(...)")
        return False

    def __repr__(self) -> str:
        return f"<Variable with {len(self.values)} values>"


@dataclass(frozen=True, eq=False)
class Kernel:
    """A Markov kernel. `K(X)` is a new output, which depends on the rest only through X."""

    matrix: Array
    source: tuple[Any, ...]
    target: tuple[Any, ...]

    def __call__(self, *inputs: Variable) -> Variable:
        given = together(*inputs)
        rows = _positions(given.values, self.source, "the kernel's source")
        noise = Chances(self.matrix[rows[given.table]], given.sources)
        table = np.broadcast_to(np.arange(len(self.target)), noise.chances.shape)
        return Variable(self.target, (*given.sources, noise), table)


def listed(values: Values) -> tuple[Any, ...]:
    """An integer n stands for 0 to n - 1. A set is put in order, so that runs repeat."""
    if isinstance(values, int | np.integer):
        values = range(values)
    require_few(len(values))
    result = _ordered(values) if isinstance(values, set | frozenset) else tuple(values)
    if len(set(result)) < len(result):
        raise BodyError(f"the values {result} are not distinct")
    return result


def is_zero(mass: Array) -> Grid:
    """Where a quantity that cannot be negative is certainly 0. Far cheaper than a comparison."""
    return current().nonnegative((-mass).data)


def axes_of(chances: Array, values: Sequence[tuple[Any, ...]]) -> tuple[Variable, ...]:
    """A variable for each axis of a table that is known to be a law."""
    source = Chances(chances.reshape(-1))
    tables = np.indices(chances.shape).reshape(chances.ndim, -1)
    return tuple(Variable(v, (source,), table) for v, table in zip(values, tables, strict=True))


def with_law(chances: Any, *values: Values) -> tuple[Variable, ...]:
    """A variable for each axis of the table, independent of all others."""
    table = array(chances)
    names = _labels(table, values)
    return axes_of(_normalised(table, None), names)


def kernel(matrix: Any, *values: Values) -> Kernel:
    """From a matrix whose rows are laws. The values are those of its source and its target."""
    table = array(matrix)
    if table.ndim != 2:
        raise BodyError(f"a kernel needs a matrix, not shape {table.shape}")
    source, target = _labels(table, values)
    return Kernel(_normalised(table, 1), source, target)


def uniform(values: Values) -> Variable:
    names = listed(values)
    if not names:
        raise BodyError("there is no uniform law on an empty set")
    return axes_of(array(np.ones(len(names), int)) / len(names), [names])[0]


def push(function: Callable[..., Hashable], *variables: Variable) -> Variable:
    """The variable function(X, Y, ...). The function gets plain Python values."""
    sources, tables = _aligned(variables)
    rows, classes, _ = partition(tables)
    current().work += _VALUE_WORK * rows.size
    images = [
        function(*(x.values[i] for x, i in zip(variables, row, strict=True)))
        for row in rows.tolist()
    ]
    if any(isinstance(image, float | Array) for image in images):
        raise BodyError("a variable takes exact Python values, such as integers and Fractions")
    values = _ordered(images)
    return Variable(values, sources, _positions(images, values)[classes].reshape(_shape(sources)))


def together(*variables: Variable) -> Variable:
    """One variable whose values are tuples. A single variable stays as it is."""
    items = several(variables)
    return items[0] if len(items) == 1 else push(lambda *values: values, *items)


def several(variables: Variables) -> tuple[Variable, ...]:
    items = tuple(variables) if isinstance(variables, list | tuple) else (variables,)
    if not all(isinstance(item, Variable) for item in items):
        raise BodyError(
            "expected random variables. Draw them with case.joint, or make them with with_law."
        )
    return items


def outcomes(variables: Sequence[Variable]) -> Outcomes:
    sources, tables = _aligned(variables)
    factors = [_spread(source, sources) for source in sources] or [array(1)]
    parts = partition(tables)
    chances = parts.totals(reduce(operator.mul, factors).reshape(-1))
    # That a relabelling keeps the chances is a claim, and not one computation written twice.
    labels = parts.rows.tobytes(), *(x.values for x in variables)
    return Outcomes(parts.rows, Array(chances.data, chances.key, *labels))


def law(*variables: Variable, on: Values | None = None) -> Array:
    """The joint law, with an axis for each variable in the order of its `values`, or of `on`."""
    rows, chances = outcomes(several(variables))
    axes = [x.values if on is None else listed(on) for x in variables]
    require_few(prod(map(len, axes)))
    places = np.full([len(axis) for axis in axes], len(rows))
    columns = zip(variables, axes, rows.T, strict=True)
    index = tuple(_positions(x.values, axis, "`on`")[column] for x, axis, column in columns)
    places[index] = np.arange(len(rows))
    return concatenate([chances, zeros(1)])[places]


def copies(*variables: Variable, given: Variables = ()) -> tuple[Variable, ...]:
    """New variables with the same joint law, independent of all others.

    With `given` they have the same joint law with it, and are independent conditionally on it.
    """
    whole = together(*variables)
    if several(given):
        condition = together(*several(given))
        table = law(condition, whole)
        totals = table.sum(1, keepdims=True)
        # A row that has no chance may hold any law.
        rows = where(totals == 0, table.sum(0), table / totals)
        copy = Kernel(rows, condition.values, whole.values)(condition)
    else:
        (copy,) = axes_of(law(whole), [whole.values])
    return _parts(copy, len(variables))


def conditioned(*variables: Variable, given: Variables, equals: object) -> tuple[Variable, ...]:
    """New variables with the law of these on an event. It is undefined if that has no chance."""
    whole, condition = together(*variables), together(*several(given))
    (row,) = _positions([equals], condition.values, "what is given")
    return _on_event(law(condition, whole)[row], whole, len(variables))


def average(function: Callable[..., Operand], *variables: Variable, given: Variables) -> Array:
    """The sum over z of P(Z = z) function(X | Z = z, ...), without the z that have no chance."""
    whole, total = together(*variables), array(0)
    for row in law(together(*several(given)), whole):
        chance, value = row.sum(), function(*_on_event(row, whole, len(variables)))
        total = total + where(chance == 0, 0, chance * value)
    return total


def _on_event(masses: Array, whole: Variable, count: int) -> tuple[Variable, ...]:
    return _parts(axes_of(masses / masses.sum(), [whole.values])[0], count)


def _parts(whole: Variable, count: int) -> tuple[Variable, ...]:
    if count == 1:
        return (whole,)
    return tuple(whole.map(operator.itemgetter(i)) for i in range(count))


def _variable(value: object) -> Variable:
    return value if isinstance(value, Variable) else Variable((value,), (), np.zeros((), int))


def _labels(table: Array, values: Sequence[Values]) -> list[tuple[Any, ...]]:
    names = [listed(axis) for axis in values or table.shape]
    if not table.ndim or tuple(map(len, names)) != table.shape:
        raise BodyError(f"a table of shape {table.shape} needs as many values along each axis")
    return names


def _normalised(table: Array, axis: int | None) -> Array:
    """Undefined throughout unless it holds laws, since a marginal would hide a faulty entry."""
    return requiring((table >= 0).all() & (table.sum(axis) == 1).all(), table)


def _ordered(values: Iterable[Any]) -> tuple[Any, ...]:
    # Sets are only partly ordered, and the order of their hashes may change from run to run.
    def key(value: Any) -> Any:
        if isinstance(value, frozenset):
            return sorted(map(key, value))
        return tuple(map(key, value)) if isinstance(value, tuple) else value

    distinct = set(values)
    try:
        return tuple(sorted(distinct, key=key))
    except TypeError:
        return tuple(sorted(distinct, key=repr))


def _positions(values: Sequence[Any], among: Sequence[Any], what: str = "") -> Grid:
    index = {value: i for i, value in enumerate(among)}
    try:
        return np.array([index[value] for value in values])
    except KeyError as missing:
        raise BodyError(f"{missing} is not among the values of {what}") from None


def _shape(sources: Sequence[Chances]) -> tuple[int, ...]:
    return tuple(source.chances.shape[-1] for source in sources)


def _placing(own: Sequence[Chances], every: Sequence[Chances]) -> tuple[list[int], list[int]]:
    """The order of axes and the shape that fit a table over some sources into one over more."""
    order = sorted(range(len(own)), key=lambda axis: every.index(own[axis]))
    return order, [
        n if source in own else 1 for source, n in zip(every, _shape(every), strict=True)
    ]


def _spread(source: Chances, every: Sequence[Chances]) -> Array:
    if len(every) == 1:
        return source.chances
    order, shape = _placing((*source.parents, source), every)
    return source.chances.transpose(*order).reshape(*shape)


def _aligned(variables: Sequence[Variable]) -> tuple[tuple[Chances, ...], Grid]:
    """Their sources, and a row for each outcome of those with the index of each value."""
    if not variables:
        raise BodyError("expected at least one random variable")
    sources = tuple(dict.fromkeys(s for x in several(variables) for s in x.sources))
    require_few(prod(_shape(sources)))
    tables = np.empty((*_shape(sources), len(variables)), int)
    for column, variable in enumerate(variables):
        order, shape = _placing(variable.sources, sources)
        tables[..., column] = variable.table.transpose(order).reshape(shape)
    return sources, tables.reshape(-1, len(variables))


def require_few(count: int) -> None:
    if count > MAX_OUTCOMES:
        raise BodyError(
            f"there are more outcomes than the limit of {MAX_OUTCOMES:,}. Use fewer values, or "
            "replace a sum of variables by its .copy(), which forgets the terms."
        )
