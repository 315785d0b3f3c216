"""What a number system offers to arrays, and which one is in use.

An array's data is a tuple of numpy arrays of one shape: values and error bounds for floats, and
one array of objects for balls. Each has a last axis that the author never sees. It runs over the
cases of a batch, and has length 1 for balls and for constants.
"""

import linecache
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import islice
from types import CodeType
from typing import NamedTuple

import numpy as np

from harness.floats.approx import RESOLUTION, Grid
from harness.language.tree import Definition, Expr

Data = tuple[Grid, ...]

# Beside a side that is 0, the size of the terms that cancel is unknown. Most draws are near 1,
# and this assumes that the terms are at least a thousandth of that.
_ZERO_SIZE = 1e-3

# The functions that accept `inf`, and their meaning on the extended line.
EXTENDED: dict[str, np.ufunc] = {
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "div": np.divide,
    "neg": np.negative,
    "abs": np.abs,
    "min": np.minimum,
    "max": np.maximum,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "log": np.log,
}


class Order(NamedTuple):
    """How two arrays compare, entry by entry. The first four are certainties."""

    below: Grid
    above: Grid
    equal: Grid
    undefined: Grid
    gap: Grid  # left minus right, in units of the size of the sides
    noise: Grid  # a bound on the error of the gap
    tied: Grid  # the sides cannot be told apart, although the error is small beside them


class DrawnKey(int):
    """The key of a computation that involves a draw.

    Other keys say nothing when they agree: Python may reach one constant by two routes.
    """


class NeedsSingleCases(BaseException):
    """Restarts the check with one case at a time. A body's `except Exception` lets it pass."""


class Origin(NamedTuple):
    """The expression in the author's code that made a relation, and the calls that led there."""

    code: CodeType
    instruction: int
    callers: tuple[tuple[CodeType, int], ...]

    @property
    def position(self) -> tuple[int | None, int | None, int | None, int | None]:
        """Its first and last line, then its first and last column."""
        return next(islice(self.code.co_positions(), self.instruction // 2, None))

    def __str__(self) -> str:
        first, last, start, end = self.position
        rows = range(first or 0, (last or 0) + 1)
        lines = [linecache.getline(self.code.co_filename, row).encode() for row in rows]
        lines[-1] = lines[-1][:end]
        lines[0] = lines[0][start:]
        text = " ".join(b" ".join(lines).decode(errors="replace").split())
        return text or f"line {first} of {self.code.co_name}"


@dataclass
class Receipt:
    origin: Origin
    is_used: bool = False


class System(ABC):
    """The arithmetic of one run of a body, and what it has seen."""

    def __init__(
        self,
        definitions: Mapping[str, Definition] | None = None,
        bodies: Mapping[Definition, Expr] | None = None,
    ) -> None:
        self.definitions = definitions or {}
        self.bodies = bodies
        self.estimated = False  # some error is no longer a rigorous bound
        self.unproven = False  # something was taken on trust that a proof would have to show
        self.opaque = False  # Python computes with drawn values, out of the arrays' sight
        self.deep = False  # limits are to be followed far beyond the reach of floats
        self.work = 0.0  # in steps, as all engines count it
        self.receipts: list[Receipt] = []  # one for each relation that has been made
        self.switches: list[Grid] | None = None  # wanted by an integral, to find its kinks

    @property
    def tolerance(self) -> float:
        """The largest error, relative to the sides, with which a tie counts as a case."""
        # An estimate is inflated tenfold, so this asks for three good digits.
        return 1e-2 if self.estimated else RESOLUTION

    def scale(self, a: Grid, b: Grid) -> Grid:
        """For each case, the size of the terms that cancel when these values are compared."""
        size = np.abs(a) + np.abs(b)
        largest = size.max(tuple(range(size.ndim - 1)), initial=0, where=np.isfinite(size))
        zero = [~side.reshape(-1, side.shape[-1]).any(0) for side in (a, b)]
        return np.asarray(np.maximum(largest, _ZERO_SIZE * (zero[0] | zero[1])))

    @property
    @abstractmethod
    def bits(self) -> int: ...

    @abstractmethod
    def adopt(self, data: Data) -> Data:
        """Data of either system, as data of this one."""

    @abstractmethod
    def rationals(self, values: Grid) -> Data:
        """From integers, Fractions, or floats taken exactly."""

    @abstractmethod
    def apply(self, function: str, *args: Data) -> Data: ...

    @abstractmethod
    def evaluate(self, expr: Expr, env: Mapping[str, Data]) -> Data: ...

    @abstractmethod
    def reduce(self, function: str, data: Data) -> Data:
        """Fold add, mul, min or max along the first axis, which is not empty."""

    @abstractmethod
    def matmul(self, a: Data, b: Data) -> Data: ...

    @abstractmethod
    def order(self, a: Data, b: Data) -> Order: ...

    @abstractmethod
    def nonnegative(self, data: Data) -> Grid:
        """Where it is certain. Much cheaper than `order`."""

    @abstractmethod
    def select(self, true: Grid, false: Grid, undefined: Grid, a: Data, b: Data) -> Data:
        """`a` where true, `b` where false, and an enclosure of both where neither."""

    @abstractmethod
    def point(self, data: Data, side: int) -> Data:
        """Exact numbers: lower bounds for side -1, midpoints for 0, upper bounds for 1."""

    @abstractmethod
    def widen(self, data: Data, radius: Data) -> Data: ...

    @abstractmethod
    def spoil(self, data: Data, where: Grid, *, undefined: bool) -> Data:
        """Mark some entries as certainly undefined, or as unknown."""

    @abstractmethod
    def floats(self, data: Data) -> Grid:
        """Midpoints as float64, and nan where there is none."""

    @abstractmethod
    def numpy(self, data: Data) -> Grid:
        """The floats of the only case, without the hidden axis."""

    @abstractmethod
    def solve(self, a: Data, b: Data) -> Data: ...

    @abstractmethod
    def det(self, a: Data) -> Data: ...

    @abstractmethod
    def eigenvalues(self, a: Data) -> Data:
        """Ascending, of a symmetric matrix."""

    @abstractmethod
    def eigenvectors(self, a: Data) -> Data:
        """Exact columns that are nearly orthonormal eigenvectors, in ascending order."""


_current: ContextVar[System | None] = ContextVar("system", default=None)


running = _current.get


def current() -> System:
    """Outside a check, as when a module computes a constant, arithmetic is in balls."""
    system = _current.get()
    if system is None:
        from harness.api.ball_system import BallSystem

        return BallSystem()
    return system


@contextmanager
def using(system: System) -> Iterator[None]:
    token = _current.set(system)
    try:
        with np.errstate(all="ignore"):
            yield
    finally:
        _current.reset(token)
