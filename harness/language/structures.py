"""The nodes for collections, functions and recursion. The `type` of each is that of its numbers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from harness.language.caching import cached_property
from harness.language.tree import INF, MINUS_INF, Binding, Expr, Name, map_children
from harness.language.types import Sort, Type

FoldKind = Literal["Sum", "Product", "Max", "Min", "List", "Set"]
COMBINING = {"Sum": "add", "Product": "mul", "Max": "max", "Min": "min"}
SpanKind = Literal["int", "primes", "rational", "real"]


@dataclass(frozen=True, eq=False)
class Span(Expr):
    """The numbers of one kind from `low` to `high`. Rationals and reals have no finite end."""

    kind: SpanKind
    low: Expr = MINUS_INF
    high: Expr = INF

    @cached_property
    def sort(self) -> Sort:
        return Sort.SET

    @cached_property
    def type(self) -> Type:
        if not self.is_discrete:
            return Type.REAL if self.kind == "real" else Type.RATIONAL
        is_natural = self.kind == "primes" or self.low.type is Type.NATURAL
        return Type.NATURAL if is_natural else Type.INTEGER

    @property
    def is_discrete(self) -> bool:
        return self.kind in ("int", "primes")

    @property
    def is_finite(self) -> bool:
        return self.high != INF and (self.low != MINUS_INF or self.kind == "primes")


@dataclass(frozen=True, eq=False)
class Items(Expr):
    """`[a, b]` or `{a, b}`."""

    items: tuple[Expr, ...]
    is_set: bool = False

    @cached_property
    def sort(self) -> Sort:
        if any(item.sort is not Sort.NUMBER for item in self.items):
            return Sort.TABLE
        return Sort.SET if self.is_set else Sort.LIST

    @cached_property
    def type(self) -> Type:
        return max((item.type for item in self.items), default=Type.NATURAL)


@dataclass(frozen=True, eq=False)
class Listing(Expr):
    """A function whose value is a collection. `join` puts lists end to end."""

    function: Literal["divisors", "primefactors", "digits", "union", "join"]
    args: tuple[Expr, ...]

    @cached_property
    def sort(self) -> Sort:
        return Sort.LIST if self.function in ("digits", "join") else Sort.SET

    @cached_property
    def type(self) -> Type:
        is_merged = self.function in ("union", "join")
        return max(arg.type for arg in self.args) if is_merged else Type.NATURAL


@dataclass(frozen=True, eq=False)
class Fold(Expr, Binding):
    """The body at each member of a finite collection, combined.

    For a List or a Set the body is itself a collection, so it may add no item or several.
    """

    kind: FoldKind
    body: Expr
    variable: str
    over: Expr

    @cached_property
    def sort(self) -> Sort:
        return {"List": Sort.LIST, "Set": Sort.SET}.get(self.kind, Sort.NUMBER)

    @cached_property
    def type(self) -> Type:
        return self.body.type


@dataclass(frozen=True, eq=False)
class Entry(Expr):
    """`collection[index]`, counted from 0. A set is in increasing order."""

    collection: Expr
    index: Expr

    @cached_property
    def type(self) -> Type:
        return self.collection.type


@dataclass(frozen=True, eq=False)
class Lambda(Expr, Binding):
    """`x -> body`, the value of a function variable. For two arguments they nest."""

    body: Expr
    variable: str

    @cached_property
    def sort(self) -> Sort:
        return Sort.FUNCTION


@dataclass(frozen=True, eq=False)
class Apply(Expr):
    """A call of a function variable, or of a definition within its own body."""

    function: Expr
    args: tuple[Expr, ...]

    @cached_property
    def type(self) -> Type:
        return self.function.type


@dataclass(frozen=True)
class Rule:
    """A recursive definition, written out. It is closed, and so is no child of its uses."""

    function: Name
    parameters: tuple[Name, ...]
    body: Expr

    @cached_property
    def unfolded(self) -> Expr:
        """The body, in which each call of itself is a `Recursion`."""

        def tied(node: Any) -> Any:
            node = map_children(node, tied)
            return Recursion(self, node.args) if isinstance(node, Apply) else node

        body: Expr = tied(self.body)
        return body


@dataclass(frozen=True, eq=False)
class Recursion(Expr):
    rule: Rule
    args: tuple[Expr, ...]

    @cached_property
    def type(self) -> Type:
        return self.rule.function.type
