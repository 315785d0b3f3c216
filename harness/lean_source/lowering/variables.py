"""The variables of the claim that stand for one of Lean's."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from math import ceil, floor
from typing import Any

from harness.language.domains import Domain
from harness.language.printer import show
from harness.language.structures import Apply, Entry
from harness.language.tree import (
    INF,
    MINUS_INF,
    Compare,
    Condition,
    Expr,
    N,
    Name,
    Node,
    Number,
    conjuncts,
    map_children,
    negate,
    number,
    walk,
)
from harness.language.types import Sort
from harness.lean_source.lowering import collections
from harness.lean_source.lowering.arithmetic import computed, size_of
from harness.lean_source.lowering.context import Context
from harness.lean_source.lowering.values import (
    NUMBERS,
    ONE,
    ZERO,
    Closure,
    Collection,
    Kind,
    Value,
    choice,
    truth,
)
from harness.lean_source.source import Unreadable

_DOMAINS = {
    "Nat": Domain("int", ZERO, INF, True),
    "PNat": Domain("int", ONE, INF, True),
    "Int": Domain("int"),
    "Rat": Domain("rational"),
    "Real": Domain("real"),
    "NNReal": Domain("real", ZERO, INF, True),
    "Complex": Domain("complex"),
    "Prop": Domain("int", ZERO, ONE, True, True),
    "Bool": Domain("int", ZERO, ONE, True, True),
}
_FEW = 3
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


class Variables:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.domains: dict[str, Domain] = {}
        self.labels: dict[str, tuple[str, Kind]] = {}  # what each is in Lean, and its type
        self.composites: dict[str, tuple[Kind, list[str]]] = {}  # the labels of their parts
        self.assumptions: list[Condition] = []

    def fresh(self, label: str, kind: Kind) -> Value:
        match kind.name:
            case "Prod":
                labels = [f"{label}.1", f"{label}.2"]
                pair = tuple(map(self.fresh, labels, kind.args))
                self.composites[label] = kind, labels
                return pair
            case "Subtype":
                value = self.fresh(label, kind.args[0])
                self.assume(kind.args[1](value))
                self.composites.setdefault(label, (kind, [label]))
                return value
            case "Finset" | "Set" | "List" if kind.args[0].name not in NUMBERS:
                return self._few(label, kind)
            case "Finset" | "Set" | "List":
                self._context.is_instance |= kind.name == "Set"
                sort = Sort.LIST if kind.name == "List" else Sort.SET
                domain = replace(self._numbers(kind.args[0]), sort=sort)
                found = collections.of_expr(self._context, self._declared(label, kind, domain))
                return self._or_complement(label, kind, found) if kind.name == "Set" else found
            case "→":
                return self._function(label, kind)
        return _as_kind(self._declared(label, kind, self._numbers(kind, may_be_truth=True)), kind)

    def _or_complement(self, label: str, kind: Kind, finite: Collection) -> Value:
        whole = collections.everything(self._context, kind.args[0])
        if whole.is_finite:
            return finite
        is_infinite = self.fresh(f"{label} is infinite", Kind("Prop"))
        self.composites[label] = kind, [f"{label} is infinite", label]
        rest = collections.kept(self._context, whole, lambda x: negate(finite(x)))
        return choice(is_infinite, rest, finite)

    def _few(self, label: str, kind: Kind) -> Value:
        """Of pairs or the like, of which the claim language has no collections."""
        context = self._context
        context.is_instance = True
        sizes = Domain("int", ZERO, number(_FEW), True, True)
        size = self._declared(f"size of {label}", Kind("Nat"), sizes)
        labels = [f"{label}[{place}]" for place in range(_FEW)]
        items = [self.fresh(each, kind.args[0]) for each in labels]
        self.composites[label] = kind, [f"size of {label}", *labels]
        found = collections.written_out(context, kind, items)
        for count in reversed(range(_FEW)):
            fewer = collections.written_out(context, kind, items[:count])
            found = choice(Compare("==", size, number(count)), fewer, found)
        return found

    def _numbers(self, kind: Kind, may_be_truth: bool = False) -> Domain:
        if kind.name in ("Fin", "ZMod"):
            return Domain("int", ZERO, size_of(self._context, kind), True)
        if kind.name not in _DOMAINS or (kind.name in ("Prop", "Bool") and not may_be_truth):
            raise Unreadable(f"a variable that holds values of type `{kind.name}` is not read")
        return _DOMAINS[kind.name]

    def _declared(self, label: str, kind: Kind, domain: Domain) -> Name:
        name = self._context.free_name(label, domain.type, domain.sort)
        self.domains[name.name], self.labels[name.name] = domain, (label, kind)
        if domain.sort is Sort.NUMBER:
            for bound in domain.bounds(name):
                self._learn(bound)
        return name

    def _function(self, label: str, kind: Kind) -> Value:
        """One of finite types is a vector, row by row."""
        arguments, result = list[Kind](), kind
        while result.name == "→":
            arguments, result = [*arguments, result.args[0]], result.args[1]
        values = self._numbers(result, may_be_truth=True)
        domains = tuple(self._numbers(each) for argument in arguments for each in _flat(argument))
        if any(domain.kind == "complex" for domain in domains):
            raise Unreadable("a variable that is a function on `ℂ` is not read")
        if all(domain.high != INF for domain in domains):
            length = reduce(
                lambda size, x: computed("mul", size, x.high), domains[1:], domains[0].high
            )
            name = self._declared(label, kind, replace(values, sort=Sort.LIST, length=length))
        else:
            name = self._declared(
                label, kind, replace(values, sort=Sort.FUNCTION, arguments=domains)
            )

        def given(count: int, *numbers: Expr) -> Value:
            if count < len(arguments):
                return Closure(lambda x: given(count + 1, *numbers, *_leaves(x)), "x")
            if name.sort is Sort.FUNCTION:
                return _as_kind(Apply(name, numbers), result)
            index = numbers[0]
            for domain, each in zip(domains[1:], numbers[1:], strict=True):
                index = computed("add", computed("mul", index, domain.high), each)
            return _as_kind(Entry(name, index), result)

        return given(0)

    def at_literals(self, relations: Sequence[Condition]) -> Callable[[N], N]:
        """A function that is only ever taken at literals becomes a variable for each, and one
        that is not mentioned is dropped.

        Returns what puts those variables in their places.
        """
        ends = (part for domain in self.domains.values() for part in domain.parts)
        nodes = (*ends, *self.assumptions, *relations)
        calls = [x for node in nodes for x in walk(node) if isinstance(x, Apply)]
        general: set[Node] = {
            x.function for x in calls if not all(isinstance(arg, Number) for arg in x.args)
        }
        general |= {x for d in self.domains.values() for end in d.parts for x in walk(end)}
        domains, values = dict(self.domains), dict[Node, Name]()
        for each in dict.fromkeys(x for x in calls if x.function not in general):
            (name,) = each.function.free
            label, kind = self.labels[name]
            while kind.name == "→":
                kind = kind.args[1]
            at = (text if text.isdigit() else f"({text})" for text in map(show, each.args))
            values[each] = self._declared(" ".join([label, *at]), kind, domains[name].numbers)
            self.domains.pop(name, None)

        mentioned = frozenset[str]().union(*(node.free for node in nodes))
        for name, domain in domains.items():
            is_inhabited = not domain.free and domain.high != ZERO
            if domain.sort is not Sort.NUMBER and name not in mentioned and is_inhabited:
                del self.domains[name]

        def placed(node: Any) -> Any:
            return values.get(node) or map_children(node, placed) if values else node

        return placed

    def _learn(self, condition: Condition) -> None:
        context = self._context
        is_outermost = context.facts is context.outermost
        context.outermost = context.outermost.given(condition)
        context.facts = context.outermost if is_outermost else context.facts.given(condition)

    def assume(self, hypothesis: Condition) -> None:
        """A literal bound on a variable narrows its domain, from which cases are drawn."""
        for condition in conjuncts(hypothesis):
            if not (truth(condition) or self._narrows(condition)):
                self.assumptions.append(condition)
            self._learn(condition)

    def _narrows(self, condition: Condition) -> bool:
        match condition:
            case Compare(op, Number() as value, Name() as name) if op in _MIRRORED:
                return self._narrows(Compare(_MIRRORED[op], name, value))  # type: ignore[arg-type]
            case Compare(op, Name(name), Number(value)) if op in _MIRRORED:
                if narrower := _narrowed(self.domains[name], op, value):
                    self.domains[name] = narrower
                return narrower is not None
        return False


def _narrowed(domain: Domain, op: str, value: Fraction) -> Domain | None:
    """Unless an end is no literal, or at most one value would be left."""
    ends = [x.value if isinstance(x, Number) else None for x in (domain.low, domain.high)]
    if (ends[0] is None and domain.low != MINUS_INF) or (ends[1] is None and domain.high != INF):
        return None
    (low, high), is_closed, is_lower = ends, "=" in op, ">" in op
    if domain.kind == "int":
        least, most = (
            (ceil(value), floor(value)) if is_closed else (floor(value) + 1, ceil(value) - 1)
        )
        value, is_closed = Fraction(least if is_lower else most), True
    if is_lower:
        if high is not None and value >= high:
            return None
        is_tighter = low is None or value > low or (value == low and not is_closed)
        return replace(domain, low=number(value), low_closed=is_closed) if is_tighter else domain
    if low is not None and value <= low:
        return None
    is_tighter = high is None or value < high or (value == high and not is_closed)
    return replace(domain, high=number(value), high_closed=is_closed) if is_tighter else domain


def _as_kind(value: Expr, kind: Kind) -> Value:
    return Compare("==", value, ONE) if kind.name in ("Prop", "Bool") else value


def _flat(kind: Kind) -> Sequence[Kind]:
    return [leaf for each in kind.args for leaf in _flat(each)] if kind.name == "Prod" else [kind]


def _leaves(value: Value) -> Sequence[Expr]:
    return (
        [leaf for each in value for leaf in _leaves(each)] if isinstance(value, tuple) else [value]
    )
