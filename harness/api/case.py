"""The inputs of a check.

A source supplies only raw entries in intervals, and integers. Structure is built from those in
the number system in use, so a matrix is positive semidefinite in Arb exactly, not just nearly.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, TypeVar

import numpy as np

from harness.api.arrays import Array, array, concatenate
from harness.api.discrete.draws import DiscreteDraws
from harness.api.loading import BodyError
from harness.api.maths import eye, outer, where, zeros
from harness.api.ranges import Range
from harness.api.relations import Relation, not_a_relation
from harness.api.system import Data, DrawnKey, current

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

T = TypeVar("T")
Bound: TypeAlias = Array | int | Fraction | None
Ends: TypeAlias = Literal["[]", "[)", "(]", "()"]

# Slips that survive sizes 1 to 5 are rare, and Arb's cost grows with the cube of the size.
DEFAULT_SIZE = 5


class DrawSource(Protocol):
    def entries(self, name: str, shape: tuple[int, ...], within: Range) -> Data: ...

    def pick(self, name: str, options: range, labels: Sequence[str] | None = None) -> int: ...

    def draw(self, name: str, strategy: SearchStrategy[T]) -> T: ...


class Excluded(BaseException):
    """No case of the batch meets the assumptions, so the rest of the body need not run."""


class Case(DiscreteDraws):
    """Draws the inputs of a check. Drawing a name again gives the same value."""

    def __init__(self, source: DrawSource, dropped: str | None = None) -> None:
        self._source = source
        self._dropped = dropped
        self._requests: dict[str, object] = {}
        self.values: dict[str, Any] = {}
        self.assumptions: list[Relation] = []
        self.hypotheses: list[str] = []  # all that could be dropped
        self.bounded: list[str] = []  # draws whose size the check limits

    def assume(self, name: str, condition: Relation | bool) -> None:
        """Keep only the cases where every entry of the condition holds."""
        if isinstance(condition, bool | np.bool_):
            condition = array(int(condition)) > 0
        if not isinstance(condition, Relation):
            raise not_a_relation(condition)
        whole = condition.all().named(name)
        is_never_met = whole.false.all()
        if self._keeps(name):
            self.assumptions.append(whole)
            if is_never_met:
                raise Excluded

    def integer(self, name: str, low: int, high: int) -> int:
        """A Python integer from `low` to `high`, both included."""
        if low > high:
            raise BodyError(f"'{name}' has no values from {low} to {high}")
        options = range(low, high + 1)
        return self._once(name, options, lambda: self._source.pick(name, options))

    def size(self, name: str, low: int = 1, high: int = DEFAULT_SIZE) -> int:
        """An integer that stands for any size, so the check needs a `scope`."""
        self.bounded.append(name)
        return self.integer(name, low, high)

    def choice(self, name: str, options: Sequence[T]) -> T:
        if not options:
            raise BodyError(f"'{name}' has no options")
        labels = [getattr(option, "__name__", None) or str(option) for option in options]
        indices = range(len(options))
        return self._once(name, labels, lambda: options[self._source.pick(name, indices, labels)])

    def draw(self, name: str, strategy: SearchStrategy[T]) -> T:
        """A value from Hypothesis. The check then runs a case at a time, in exact arithmetic."""
        value = self._once(name, "draw", lambda: self._source.draw(name, strategy))
        current().opaque = True
        if isinstance(value, Collection):
            self.bounded.append(name)
        return value

    def rng(self, name: str = "seed") -> np.random.Generator:
        """A generator for simulations, whose seed is part of the witness."""
        return np.random.default_rng(self.integer(name, 0, 2**31))

    def real(self, name: str, low: Bound = None, high: Bound = None, ends: Ends = "[]") -> Array:
        return self.tensor(name, (), low, high, ends)

    def positive(self, name: str, *shape: int) -> Array:
        return self.tensor(name, shape, 0, None, "()")

    def vector(
        self, name: str, n: int, low: Bound = None, high: Bound = None, ends: Ends = "[]"
    ) -> Array:
        return self.tensor(name, (n,), low, high, ends)

    def matrix(
        self,
        name: str,
        rows: int,
        columns: int,
        low: Bound = None,
        high: Bound = None,
        ends: Ends = "[]",
    ) -> Array:
        return self.tensor(name, (rows, columns), low, high, ends)

    def tensor(
        self,
        name: str,
        shape: tuple[int, ...],
        low: Bound = None,
        high: Bound = None,
        ends: Ends = "[]",
    ) -> Array:
        """Entries between the bounds, which may be earlier draws."""
        if ends not in ("[]", "[)", "(]", "()"):
            raise BodyError(f"the ends of '{name}' must be '[]', '[)', '(]' or '()'")
        request = shape, ends, [None if b is None else array(b).key for b in (low, high)]
        return self._once(name, request, lambda: self._between(name, shape, low, high, ends))

    def symmetric(self, name: str, n: int | None = None) -> Array:
        size = self._size(n)

        def build() -> Array:
            if not self._keeps(f"{name} symmetric"):
                return self._raw(name, (size, size))
            return self._symmetric(name, size)

        return self._once(name, ("symmetric", size), build)

    def psd(self, name: str, n: int | None = None, *, rank: int | None = None) -> Array:
        """Positive semidefinite, often singular. `rank` is an upper bound on the rank."""
        size = self._size(n)

        def build() -> Array:
            if not self._keeps(f"{name} psd"):
                return self._symmetric(name, size)
            factor = self._raw(f"{name} factor", (size, size if rank is None else rank))
            return factor @ factor.T

        return self._once(name, ("psd", size, rank), build)

    def orthogonal(self, name: str, n: int | None = None) -> Array:
        size = self._size(n)

        def build() -> Array:
            if not self._keeps(f"{name} orthogonal"):
                return self._raw(name, (size, size))
            raw = self._raw(f"{name} reflections", (size, size))
            steps = np.arange(size)
            result = eye(size) * where(raw[steps, steps] < 0, -1, 1)
            for k in range(size - 1):
                v = concatenate([zeros(k), 1, raw[k, k + 1 :]])
                result = result - outer(result @ v, 2 * v / (v @ v))
            return result

        return self._once(name, ("orthogonal", size), build)

    def weights(self, name: str, *shape: int, zeros: bool = False) -> Array:
        """Uneven probabilities that sum to 1. They are positive unless `zeros` allows exact 0."""

        def build() -> Array:
            raw = self._raw(name, shape, Range(Fraction(0), None, zeros))
            if not self._keeps(f"{name} sums to 1"):
                return raw
            total = raw.sum()
            if zeros:
                self.assumptions.append((total > 0).named(f"{name} has mass"))
            return raw / total

        if not shape:
            raise BodyError(f"say how many weights '{name}' has, as in case.weights('{name}', n)")
        return self._once(name, ("weights", shape, zeros), build)

    def _size(self, n: int | None) -> int:
        return self.size("n") if n is None else n

    def _keeps(self, hypothesis: str) -> bool:
        self.hypotheses.append(hypothesis)
        return hypothesis != self._dropped

    def _once(self, name: str, request: object, build: Callable[[], T]) -> T:
        if name not in self.values:
            self._requests[name] = request
            self.values[name] = build()
        elif self._requests[name] != request:
            raise BodyError(f"'{name}' is drawn twice in different ways. Give each its own name.")
        value: T = self.values[name]
        return value

    def _raw(self, name: str, shape: tuple[int, ...], within: Range | None = None) -> Array:
        if not all(isinstance(n, int | np.integer) and n >= 0 for n in shape):
            raise BodyError(f"the shape of '{name}' must be Python integers, as from case.size")
        return Array(self._source.entries(name, shape, within or Range()), DrawnKey(), name)

    def _symmetric(self, name: str, n: int) -> Array:
        rows, columns = np.indices((n, n))
        return self._raw(name, (n, n))[np.minimum(rows, columns), np.maximum(rows, columns)]

    def _between(
        self, name: str, shape: tuple[int, ...], low: Bound, high: Bound, ends: Ends
    ) -> Array:
        closed = ends[0] == "[", ends[1] == "]"
        if low is not None and not self._keeps(_bound(name, ">", closed[0], low)):
            low = None
        if high is not None and not self._keeps(_bound(name, "<", closed[1], high)):
            high = None
        if not isinstance(low, Array) and not isinstance(high, Array):
            first, last = (None if end is None else Fraction(end) for end in (low, high))
            within = Range(first, last, *closed)
            if not within.simple:
                raise BodyError(f"'{name}' has no values from {low} to {high}")
            return self._raw(name, shape, within)
        if low is not None and high is not None:
            ordered = array(low) <= high if all(closed) else array(low) < high
            self.assumptions.append(ordered.all().named(f"{name} has room"))
            t = self._raw(f"{name} position", shape, Range(Fraction(0), Fraction(1), *closed))
            return (1 - t) * low + t * high
        within = Range(Fraction(0), None, closed[low is None])
        distance = self._raw(f"{name} distance", shape, within)
        return array(high) - distance if low is None else low + distance


def _bound(name: str, op: str, closed: bool, end: Bound) -> str:
    text = "its bound" if isinstance(end, Array) else str(end)
    return f"{name} {op}{'=' * closed} {text}"


Body = TypeVar("Body", bound=Callable[..., Any])


def costly(cases: int) -> Callable[[Body], Body]:
    """Decorates a check whose model is too slow for the usual 100 cases."""
    if cases < 1:
        raise BodyError("a costly check needs at least one case")

    def declare(body: Body) -> Body:
        body.__dict__["declared_cases"] = cases
        return body

    return declare
