"""The expression tree. Nothing here simplifies: `x/x` stays undefined at 0."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import count
from typing import Any, Literal, TypeVar, cast

from harness.language.caching import cached_property
from harness.language.functions import record_of
from harness.language.types import Sort, Type

Comparison = Literal["==", "!=", "<", "<=", ">", ">="]
BinderKind = Literal["Integral", "Sum", "Product", "Root", "Derivative", "Limit"]


class Node:
    """Immutable and compared by structure, so evaluators can memoize on subtrees."""

    __match_args__: tuple[str, ...] = ()

    @cached_property
    def _fields(self) -> tuple[Any, ...]:
        return tuple(getattr(self, name) for name in self.__match_args__)

    @cached_property
    def _hash(self) -> int:
        return hash((type(self).__name__, self._fields))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (
            type(other) is type(self)
            and self._hash == other._hash
            and self._fields == other._fields
        )

    def __reduce__(self) -> tuple[Any, ...]:
        # String hashes differ between processes, so the cached one must not travel.
        return type(self), self._fields

    @cached_property
    def children(self) -> tuple[Node, ...]:
        parts = (p for f in self._fields for p in (f if isinstance(f, tuple) else (f,)))
        return tuple(part for part in parts if isinstance(part, Node))

    @cached_property
    def free(self) -> frozenset[str]:
        """The names of the free variables."""
        if isinstance(self, Name):
            return frozenset({self.name})
        if isinstance(self, Binding):
            outside = (child.free for child in self.children[1:])
            return (self.body.free - {self.variable}).union(*outside)
        return frozenset().union(*(child.free for child in self.children))

    @cached_property
    def mentions_complex(self) -> bool:
        is_complex = isinstance(self, Expr) and self.type is Type.COMPLEX
        return is_complex or any(child.mentions_complex for child in self.children)

    @cached_property
    def is_plain(self) -> bool:
        """It has no quantifier, and none of the nodes in `structures`."""
        if isinstance(self, Use) and not self.definition.body.is_plain:
            return False
        return isinstance(self, _PLAIN) and all(child.is_plain for child in self.children)

    @cached_property
    def size(self) -> int:
        return 1 + sum(child.size for child in self.children)

    @cached_property
    def depth(self) -> int:
        return 1 + max((child.depth for child in self.children), default=0)


class Expr(Node):
    """A node whose value is a number, or a collection or function of numbers."""

    @cached_property
    def sort(self) -> Sort:
        if isinstance(self, Choice):
            return self.then.sort
        return self.declared_sort if isinstance(self, Name) else Sort.NUMBER

    @cached_property
    def type(self) -> Type:
        """It holds every value of the node, and follows from the types of the variables."""
        match self:
            case Name():
                return self.declared
            case Number(value) if value.denominator == 1:
                return Type.NATURAL if value >= 0 else Type.INTEGER
            case Number():
                return Type.RATIONAL
            case Constant("I"):
                return Type.COMPLEX
            case Call("pow", (base, exponent)) if exponent.type <= Type.INTEGER:
                return base.type if exponent.type is Type.NATURAL else max(base.type, Type.RATIONAL)
            case Call("floor", (Call("div", args),)) | Call("mod", args) if all(
                arg.type is Type.NATURAL for arg in args
            ):
                return Type.NATURAL
            case Call("max", args) if {arg.type for arg in args} == {Type.NATURAL, Type.INTEGER}:
                return Type.NATURAL
            case Call(function, args):
                return record_of(function).type_for(max(arg.type for arg in args))
            case Choice(_, then, otherwise):
                return max(then.type, otherwise.type)
            case Binder("Sum" | "Product", body):
                return body.type
            case Binder("Root"):
                return Type.REAL
        return max([Type.REAL, *(part.type for part in self.children if isinstance(part, Expr))])


class Condition(Node):
    """A node that is true, false or undefined."""


class Binding(Node):
    """A node that binds `variable` in `body`, which is its first child."""

    variable: str
    body: Node


@dataclass(frozen=True, eq=False)
class Number(Expr):
    value: Fraction
    text: str | None = field(default=None, kw_only=True)  # as written; equality ignores it

    def __reduce__(self) -> tuple[Any, ...]:
        return Number, (self.value,), {"text": self.text}


@dataclass(frozen=True, eq=False)
class Name(Expr):
    name: str
    declared: Type = Type.REAL  # set by `elaboration.typed`, like the next
    declared_sort: Sort = Sort.NUMBER


@dataclass(frozen=True, eq=False)
class Constant(Expr):
    """`pi`, `E`, `I` or `inf`. The last stands, perhaps negated, only at the end of a range."""

    name: str


@dataclass(frozen=True, eq=False)
class Call(Expr):
    """A function with a record in `functions`. Operators are functions too."""

    function: str
    args: tuple[Expr, ...]


@dataclass(frozen=True, eq=False)
class Choice(Expr):
    """`then if condition else otherwise`; only the branch taken is evaluated."""

    condition: Condition
    then: Expr
    otherwise: Expr


@dataclass(frozen=True, eq=False)
class Binder(Expr, Binding):
    """An operation that binds `variable` in `body`.

    `ends` holds the two ends of the range, or the one point of a Derivative or a Limit. A
    one-sided limit also has the infinity on its side.
    """

    kind: BinderKind
    body: Expr
    variable: str
    ends: tuple[Expr, ...]
    over_primes: bool = False


@dataclass(frozen=True, eq=False)
class PythonCall(Expr):
    """A call of a function in the project's `checks/`, named like `models.kernel.gram`."""

    reference: str
    args: tuple[Expr, ...]
    # Each takes the reference and the arguments' values. Without it, the value is unknown.
    on_floats: Callable[[str, Sequence[Any]], Any] | None = None
    on_balls: Callable[[str, Sequence[Any]], Any] | None = None


@dataclass(frozen=True, eq=False)
class Definition:
    """A `define` or a `let`, compared by identity.

    The body has no free variables but the parameters. Those of a `let` are the check's variables
    that it mentions, and are not written at its uses. A recursive one also has its own name free.
    """

    name: str
    parameters: tuple[str, ...]
    body: Expr
    is_let: bool = False
    is_predicate: bool = False  # the body is 1 where it holds, and 0 elsewhere
    is_from_lean: bool = False  # nobody wrote this body


@dataclass(frozen=True, eq=False)
class Use(Expr):
    """A use of a definition. Engines never meet one: `expand` removes them."""

    definition: Definition
    args: tuple[Expr, ...]


@dataclass(frozen=True, eq=False)
class Compare(Condition):
    op: Comparison
    left: Expr
    right: Expr


@dataclass(frozen=True, eq=False)
class Logic(Condition):
    """Evaluated from the left and only as far as needed, so earlier parts guard later ones."""

    op: Literal["and", "or"]
    parts: tuple[Condition, ...]
    written: Literal["", "implies", "iff"] = ""


@dataclass(frozen=True, eq=False)
class Quantifier(Condition, Binding):
    """One decisive member settles it, though the body be undefined at others."""

    kind: Literal["ForAll", "Exists"]
    body: Condition
    variable: str
    over: Expr


_PLAIN = (Number, Name, Constant, Call, Choice, Binder, PythonCall, Use, Compare, Logic)


N = TypeVar("N", bound=Node)
B = TypeVar("B", bound=Binding)

INF = Constant("inf")
MINUS_INF = Call("neg", (INF,))
NEGATION: dict[Comparison, Comparison] = {
    "==": "!=",
    "!=": "==",
    "<": ">=",
    "<=": ">",
    ">": "<=",
    ">=": "<",
}


def number(value: int | Fraction) -> Number:
    return Number(Fraction(value))


def call(function: str, *args: Expr) -> Call:
    return Call(function, args)


def as_complex(expr: Expr) -> Expr:
    return expr if expr.type is Type.COMPLEX else call("complex", expr)


def balanced(function: str, parts: Sequence[Expr]) -> Expr:
    """A sum or a product as a shallow tree."""
    if len(parts) == 1:
        return parts[0]
    half = len(parts) // 2
    return call(function, balanced(function, parts[:half]), balanced(function, parts[half:]))


def negate(condition: Condition) -> Condition:
    if isinstance(condition, Compare):
        return replace(condition, op=NEGATION[condition.op])
    if isinstance(condition, Quantifier):
        body = negate(condition.body)
        return replace(
            condition, kind="Exists" if condition.kind == "ForAll" else "ForAll", body=body
        )
    assert isinstance(condition, Logic)
    return Logic("or" if condition.op == "and" else "and", tuple(map(negate, condition.parts)))


def implies(premise: Condition, conclusion: Condition) -> Logic:
    return Logic("or", (negate(premise), conclusion), "implies")


def iff(left: Condition, right: Condition) -> Logic:
    return Logic("and", (implies(left, right), implies(right, left)), "iff")


def all_of(conditions: Sequence[Condition]) -> Condition:
    return conditions[0] if len(conditions) == 1 else Logic("and", tuple(conditions))


def indicator(condition: Condition) -> Choice:
    return Choice(condition, number(1), number(0))


def conjuncts(condition: Condition) -> tuple[Condition, ...]:
    if isinstance(condition, Logic) and condition.op == "and" and not condition.written:
        return tuple(leaf for part in condition.parts for leaf in conjuncts(part))
    return (condition,)


def walk(node: Node) -> Iterator[Node]:
    """Every node, parents first. It does not enter the bodies of definitions."""
    pending = [node]
    while pending:
        current = pending.pop()
        yield current
        pending.extend(reversed(current.children))


def map_children(node: N, change: Callable[[Any], Node]) -> N:
    def changed(part: Any) -> Any:
        if isinstance(part, tuple):
            return tuple(map(changed, part))
        return change(part) if isinstance(part, Node) else part

    return type(node)(*map(changed, node._fields)) if node.children else node


def fresh_name(stem: str, taken: Collection[str]) -> str:
    return next(name for i in count(1) if (name := f"{stem}_{i}") not in taken)


def substitute(node: N, values: Mapping[str, Expr]) -> N:
    """Replace free variables, renaming bound ones that would capture. Complex stays complex."""
    values = {n: value for n, value in values.items() if n in node.free and value != Name(n)}
    if not values:
        return node
    if isinstance(node, Name):
        value = values[node.name]
        return cast(N, as_complex(value) if node.type is Type.COMPLEX else value)
    if not isinstance(node, Binding):
        return map_children(node, lambda child: substitute(child, values))
    inner = {name: values[name] for name in (node.body.free - {node.variable}) & values.keys()}
    safe = avoiding(node, frozenset[str]().union(*(value.free for value in inner.values())))
    body = substitute(safe.body, inner)
    return cast(N, rebuilt(safe, body, lambda child: substitute(child, values)))


def rebuilt(node: B, body: Node, outside: Callable[[Any], Node]) -> B:
    """The binding with another body, and a change to each of its other children."""
    children = iter([body, *map(outside, node.children[1:])])
    return map_children(node, lambda _: next(children))


def avoiding(node: B, taken: Collection[str]) -> B:
    """The same binding, with a variable that is none of these names."""
    if node.variable not in taken:
        return node
    variable = fresh_name(node.variable, {*taken, *node.body.free})
    renamed = replace(free_name(node.body, node.variable), name=variable)
    body = substitute(node.body, {node.variable: renamed})
    return cast(B, replace(cast(Any, node), body=body, variable=variable))


def free_name(node: Node, name: str) -> Name:
    """The variable as it stands in the node, with its type."""
    while name in node.free and not isinstance(node, Name):
        is_shadowed = isinstance(node, Binding) and node.variable == name
        node = next(child for child in node.children[is_shadowed:] if name in child.free)
    return node if isinstance(node, Name) and node.name == name else Name(name)
