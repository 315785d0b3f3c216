"""Relations between arrays: both sides are kept, and each entry is true, false or undecided."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from types import FrameType
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, TypeAlias

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from harness.api.loading import BodyError
from harness.api.source_text import has_equal_arguments
from harness.api.system import DrawnKey, Origin, Receipt, current, running
from harness.floats.approx import Grid
from harness.language.tree import NEGATION, Comparison

if TYPE_CHECKING:
    from harness.api.arrays import Array


def origin() -> Origin:
    frame = inspect.currentframe()
    assert frame is not None
    while frame.f_back and _is_ours(frame):
        frame = frame.f_back
    callers, caller = [], frame.f_back
    while caller and not _is_ours(caller):
        callers.append((caller.f_code, caller.f_lasti))
        caller = caller.f_back
    return Origin(frame.f_code, frame.f_lasti, tuple(callers))


def _is_ours(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(("harness.", "dataclasses"))


class Conjunct(NamedTuple):
    """A part of a relation that must be tried in its own right."""

    origin: Origin
    live: Grid
    identical: bool | None  # None if the part is only a condition


class Sides(NamedTuple):
    op: Comparison
    left: Any  # an Array, or a Python object that is compared exactly
    right: Any
    false: Grid
    claimed: Grid | bool = True  # where the whole relation asserts this comparison

    @property
    def keys(self) -> tuple[object, ...]:
        return tuple(getattr(side, "key", None) for side in (self.left, self.right))


@dataclass(frozen=True, eq=False, kw_only=True)
class Relation:
    """A claim about every entry. Combine with `&`, `|`, `~`, `implies` and `iff`."""

    true: Grid  # certainly
    false: Grid  # certainly
    passes: Grid  # true, or a tie that is as close as the arithmetic can tell
    undefined: Grid
    live: Grid  # not vacuous
    score: Grid  # the margin less its noise, from -1 to 1; positive where violated
    sides: tuple[Sides, ...]
    origin: Origin
    estimated: bool
    name: str | None = None
    identical: bool = False  # the two sides are one computation
    asymptotic: bool = False  # a single case may fail merely by converging late
    witness: tuple[tuple[str, str], ...] = ()  # values that the relation chose itself
    parts: tuple[Conjunct, ...] = ()  # those joined by `&`, and implications at any depth
    receipt: Receipt | None = None

    def __post_init__(self) -> None:
        system, fields = running(), vars(self)
        is_copy = fields["receipt"] is not None  # which is made later than its origin
        fields["receipt"] = receipt = Receipt(origin() if system and is_copy else fields["origin"])
        if system:
            system.receipts.append(receipt)

    if not TYPE_CHECKING:  # which would take any name for an attribute

        def __getattribute__(self, name):
            """Every use of a relation looks at its truth or copies it, so a forgotten one shows."""
            if name in ("true", "false", "receipt"):
                object.__getattribute__(self, "receipt").is_used = True
            return object.__getattribute__(self, name)

    @property
    def conjuncts(self) -> tuple[Conjunct, ...]:
        is_split = any(part.identical is not None for part in self.parts)
        return (
            self.parts
            if is_split
            else (*self.parts, Conjunct(self.origin, self.live, self.identical))
        )

    def named(self, name: str) -> Relation:
        """The name that reports use in place of the source text."""
        return replace(self, name=name)

    @property
    def label(self) -> str:
        return self.name or str(self.origin)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.true.shape[:-1]

    def __bool__(self) -> NoReturn:
        raise BodyError(
            "a relation stands for many cases, so it is neither True nor False. Yield it, or use "
            "where(...), implies(...), maximum(...), & and |. Write a chain as two relations."
        )

    def __and__(self, other: Relation) -> Relation:
        return _combined(
            self,
            other,
            true=self.true & other.true,
            false=self.false | other.false,
            passes=self.passes & other.passes,
            undefined=self.undefined | (self.true & other.undefined),
            live=self.live | other.live,
            score=np.fmax(self.score, other.score),
            sides=self.sides + other.sides,
            parts=self.conjuncts + other.conjuncts,
        )

    def __or__(self, other: Relation) -> Relation:
        return _combined(
            self,
            other,
            true=self.true | other.true,
            false=self.false & other.false,
            passes=self.passes | other.passes,
            undefined=self.undefined | (self.false & other.undefined),
            live=self.live & other.live,
            score=np.minimum(self.score, other.score),
            sides=_unclaimed(self.sides + other.sides),
            parts=_conditions(self, other),
        )

    def __invert__(self) -> Relation:
        return replace(
            self,
            true=self.false,
            false=self.true,
            passes=self.false,
            score=-self.score,
            sides=tuple(
                Sides(NEGATION[s.op], s.left, s.right, ~s.false, False) for s in self.sides
            ),
            origin=origin(),
            parts=(),
        )

    def all(self, axis: int | tuple[int, ...] | None = None) -> Relation:
        """One relation for the entries along an axis, as a condition needs."""
        axes = self._axes(axis)

        def anywhere(live: Grid) -> Grid:
            return np.asarray(np.logical_or.reduce(live & np.ones_like(self.true), axes))

        return replace(
            self,
            parts=tuple(part._replace(live=anywhere(part.live)) for part in self.parts),
            true=np.logical_and.reduce(self.true, axes),
            false=np.logical_or.reduce(self.false, axes),
            passes=np.logical_and.reduce(self.passes, axes),
            undefined=np.logical_or.reduce(self.undefined, axes),
            live=np.logical_or.reduce(self.live, axes),
            score=np.fmax.reduce(self.score, axes, initial=-1.0),
        )

    def any(self, axis: int | tuple[int, ...] | None = None) -> Relation:
        axes = self._axes(axis)
        return replace(
            self.all(axis),
            true=np.logical_or.reduce(self.true, axes),
            false=np.logical_and.reduce(self.false, axes),
            passes=np.logical_or.reduce(self.passes, axes),
            score=self.score.min(axes, initial=1.0),
            sides=_unclaimed(self.sides),
        )

    def _axes(self, axis: int | tuple[int, ...] | None) -> tuple[int, ...]:
        ndim = len(self.shape)
        return normalize_axis_tuple(range(ndim) if axis is None else axis, ndim)


Relations: TypeAlias = Iterator[Relation]
"""The return type of a check that yields its relations."""


def compare(op: Comparison, left: Array, right: Array) -> Relation:
    from harness.api.arrays import common_shape

    if left.shape != right.shape:
        common_shape(left, right)
    system = current()
    a, b = (right, left) if op in (">", ">=") else (left, right)
    order = system.order(a.data, b.data)
    if op in ("==", "!="):
        true, false, excess = order.equal, order.below | order.above, np.abs(order.gap)
        if op == "!=":
            true, false, excess = false, true, -excess
    elif op in ("<=", ">="):
        true, false, excess = order.below | order.equal, order.above, order.gap
    else:
        true, false, excess = order.below, order.above | order.equal, order.gap
    allowed_tie = order.tied & (op in ("==", "<=", ">="))
    # An entry that ties would hide the margins of the others from the search.
    score = np.where(allowed_tie, -1.0, excess - order.noise)
    return Relation(
        true=true,
        false=false,
        passes=true | allowed_tie,
        undefined=order.undefined,
        live=np.ones(true.shape, bool),
        score=score,
        sides=(Sides(op, left, right, false),),
        origin=origin(),
        estimated=system.estimated,
        identical=_same(left, right),
    )


def decided(holds: bool, left: object, right: object) -> Relation:
    """An equality between Python objects, settled by the caller."""
    true, false = np.array([holds]), np.array([not holds])
    return Relation(
        true=true,
        false=false,
        passes=true,
        undefined=np.array([False]),
        live=np.array([True]),
        score=np.array([-1.0 if holds else 1.0]),
        sides=(Sides("==", left, right, false),),
        origin=origin(),
        estimated=current().estimated,
        # Python shares small numbers and SymPy its results, so `is` tells only of a container.
        identical=(left is right and isinstance(left, list | set | frozenset | dict) and bool(left))
        or (holds and has_equal_arguments(origin())),
    )


def implies(premise: Relation, conclusion: Relation) -> Relation:
    """Entry by entry. Cases where the premise fails are no evidence for this relation."""
    parts = _checked(conclusion).parts or (
        Conjunct(origin(), conclusion.live, conclusion.identical),
    )
    return _combined(
        _checked(premise),
        conclusion,
        true=premise.false | conclusion.true,
        false=premise.true & conclusion.false,
        passes=premise.false | conclusion.passes,
        undefined=premise.undefined | (premise.true & conclusion.undefined),
        live=premise.passes & conclusion.live,
        score=np.where(premise.true, conclusion.score, -1 - np.abs(premise.score)),
        sides=tuple(side._replace(claimed=premise.true) for side in conclusion.sides),
        identical=conclusion.identical,
        parts=(*_conditions(premise), *(p._replace(live=premise.passes & p.live) for p in parts)),
    )


def iff(left: Relation, right: Relation) -> Relation:
    """Both directions, entry by entry. Use `.all()` on a side that speaks of a whole array."""
    both = implies(left, right) & implies(right, left)
    return replace(
        both,
        passes=(left.passes & right.passes) | (left.false & right.false),
        live=np.ones(both.true.shape, bool),
        sides=_unclaimed(both.sides),
        parts=_conditions(left, right),
        identical=len(left.sides) == len(right.sides)
        and all(
            a.op == b.op and a.keys == b.keys and _same(a.left, b.left)
            for a, b in zip(left.sides, right.sides, strict=True)
        ),
    )


def _conditions(*relations: Relation) -> tuple[Conjunct, ...]:
    """The parts of relations that are not claimed themselves. Their premises must still be met."""
    return tuple(part._replace(identical=None) for each in relations for part in each.parts)


def _same(a: Any, b: Any) -> bool:
    key = getattr(a, "key", None)
    if key is None or key != getattr(b, "key", None):
        return False
    return a is b or (type(key) is DrawnKey and not current().opaque)


def _checked(relation: object) -> Relation:
    if not isinstance(relation, Relation):
        raise not_a_relation(relation)
    return relation


def not_a_relation(value: object) -> BodyError:
    if isinstance(value, bool | np.bool_):
        return BodyError(
            f"expected a relation, not the bare boolean {value}, which hides both sides. Write "
            "array(a) <= b for Python numbers, or equal(a, b) for other objects."
        )
    return BodyError(f"expected a relation such as a <= b, not {type(value).__name__}")


def _unclaimed(sides: tuple[Sides, ...]) -> tuple[Sides, ...]:
    return tuple(side._replace(claimed=False) for side in sides)


def _combined(a: Relation, b: Relation, **fields: Any) -> Relation:
    fields.setdefault("identical", a.identical and b.identical)
    return Relation(
        origin=origin(),
        estimated=a.estimated or b.estimated,
        asymptotic=a.asymptotic or b.asymptotic,
        witness=a.witness + b.witness,
        **fields,
    )
