"""Types, sets and lists, as ways to go through their members."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from harness.language.rules import filled
from harness.language.sets import member_of
from harness.language.structures import Entry, Fold, Items, Listing, Span
from harness.language.tree import (
    INF,
    MINUS_INF,
    Compare,
    Condition,
    Expr,
    Number,
    iff,
    negate,
    number,
)
from harness.language.types import Sort, Type
from harness.lean_source.lowering.arithmetic import computed, size_of
from harness.lean_source.lowering.context import Context
from harness.lean_source.lowering.gathering import over_members
from harness.lean_source.lowering.values import (
    FALSE,
    NUMBERS,
    ONE,
    TRUE,
    ZERO,
    Closure,
    Collection,
    Gathering,
    Kind,
    Value,
    as_number,
    choice,
    compared,
    conjunction,
    disjunction,
    gathered,
    guarded,
    implication,
    truth,
)
from harness.lean_source.source import Unreadable

Body = Callable[[Value], Any]
# So few integers are written out, which lets their values be folded.
_MOST_WRITTEN_OUT = 6
_LONGEST_TUPLE = 8


def of_expr(context: Context, over: Expr) -> Collection:
    def through(how: Gathering, body: Body, hint: str) -> Any:
        with context.bound(hint, over.type) as member:
            low = over.low if isinstance(over, Span) else MINUS_INF
            is_positive = isinstance(over, Listing) and over.function in (
                "divisors",
                "primefactors",
            )
            inside = within(member, ONE if is_positive else low, getattr(over, "high", INF))
            found = context.where(inside, lambda: body(member))
        return over_members(context, how, found, member.name, over)

    is_finite = not isinstance(over, Span) or over.is_finite
    return Collection(lambda x: member_of(x, over), through, is_finite, expr=over)


def within(member: Expr, low: Expr, high: Expr) -> Condition:
    above = compared("<=", low, member) if low != MINUS_INF else TRUE
    return conjunction(above, compared("<=", member, high) if high != INF else TRUE)


def integers(context: Context, low: Expr, high: Expr) -> Collection:
    found = of_expr(context, Span("int", low, high))
    if (
        isinstance(low, Number)
        and isinstance(high, Number)
        and high.value - low.value < _MOST_WRITTEN_OUT
    ):
        members = range(int(low.value), int(high.value) + 1)
        found = written_out(context, Kind("List", (Kind("Int"),)), list(map(number, members)))

    def contains(x: Expr) -> Condition:
        is_plain = low == ZERO and x.type is Type.NATURAL
        return within(x, MINUS_INF if is_plain else low, high)

    return replace(found, contains=contains, ends=(low, high))


def everything(context: Context, kind: Kind) -> Collection:
    return replace(_everything(context, kind), contains=lambda _: TRUE)


def _everything(context: Context, kind: Kind) -> Collection:
    match kind.name, kind.args:
        case "Nat" | "PNat" | "Int", _:
            return integers(context, {"Nat": ZERO, "PNat": ONE}.get(kind.name, MINUS_INF), INF)
        case "Fin" | "ZMod", (size,):
            return integers(context, ZERO, computed("sub", size_of(context, kind), ONE))
        case "Rat" | "Real", _:
            span = Span("real" if kind.name == "Real" else "rational")
            return replace(of_expr(context, span), expr=None, ends=(MINUS_INF, INF))
        case "NNReal", _:
            return kept(
                context, everything(context, Kind("Real")), lambda x: Compare("<=", ZERO, x)
            )
        case "Complex", _:
            line = everything(context, Kind("Real"))
            return mapped(product(line, line), lambda parts: filled("x + y*I", *parts))
        case "Prop" | "Bool", _:
            return written_out(context, Kind("List", (kind,)), [FALSE, TRUE])
        case "Prod", (first, second):
            return product(everything(context, first), everything(context, second))
        case "Subtype", (base, test):
            return as_set(context, base, test)
        case "→", (Kind("Fin" | "ZMod", (Number(size),)), values) if 0 < size <= _LONGEST_TUPLE:
            return _tuples(everything(context, values), int(size))

    def through(how: Gathering, body: Body, hint: str) -> Any:
        """One member is searched for like a variable. If it is not decisive, nothing is known."""
        what = "functions" if kind.name == "→" else f"values of type `{kind.name}`"
        refusal = Unreadable(f"an inner quantifier over {what} is not read")
        if how not in ("ForAll", "Exists") or context.depends_on_bound(kind):
            raise refusal
        context.doubt = context.doubt or refusal
        return gathered(
            how, [body(context.fresh(hint, kind)), Compare("==", context.unknown(), ONE)]
        )

    return Collection(lambda _: TRUE, through, False)


def vector(entries: Sequence[Value]) -> Closure:
    def at(index: Expr) -> Value:
        value = entries[-1] if entries else ZERO
        for place in reversed(range(len(entries) - 1)):
            value = choice(Compare("==", index, number(place)), entries[place], value)
        return value

    return Closure(at, "i")


def _tuples(values: Collection, size: int) -> Collection:
    def through(how: Gathering, body: Body, hint: str, entries: Sequence[Value] = ()) -> Any:
        if len(entries) == size:
            return body(vector(entries))
        name = f"{hint}{len(entries)}"
        return values.through(how, lambda x: through(how, body, hint, [*entries, x]), name)

    return Collection(lambda _: TRUE, through, values.is_finite)


def as_set(context: Context, members: Kind, value: Value) -> Collection:
    """A set may be given as its predicate."""
    if isinstance(value, Collection):
        return value
    return kept(context, everything(context, members), value)


def interval(
    context: Context, kind: Kind, low: Expr | None, high: Expr | None, closed: Sequence[bool]
) -> Collection:
    whole = everything(context, kind)
    if kind.is_discrete and whole.ends:
        first = whole.ends[0] if low is None else computed("add", low, number(not closed[0]))
        last = whole.ends[1] if high is None else computed("sub", high, number(not closed[1]))
        return integers(context, first, last)

    def contains(x: Expr) -> Condition:
        above = TRUE if low is None else compared("<=" if closed[0] else "<", low, x)
        return conjunction(
            above, TRUE if high is None else compared("<=" if closed[1] else "<", x, high)
        )

    return replace(kept(context, whole, contains), ends=(low or MINUS_INF, high or INF))


def kept(context: Context, whole: Collection, test: Callable[[Value], Condition]) -> Collection:
    def through(how: Gathering, body: Body, hint: str) -> Any:
        def at(member: Value) -> Any:
            if truth(condition := test(member)) is False:
                return gathered(how, [])
            return guarded(how, condition, context.where(condition, lambda: body(member)))

        return whole.through(how, at, hint)

    def contains(x: Value) -> Condition:
        inside = whole(x)
        return conjunction(inside, context.where(inside, lambda: test(x)))

    return Collection(contains, through, whole.is_finite)


def mapped(whole: Collection, change: Body) -> Collection:
    """It repeats a member as often as the change gives it. What it contains is still to be said."""
    return Collection(
        lambda _: TRUE,
        lambda how, body, hint: whole.through(how, lambda x: body(change(x)), hint),
        whole.is_finite,
    )


def image(context: Context, kind: Kind, whole: Collection, change: Body) -> Collection:
    """`kind` is that of the result."""
    repeating = mapped(whole, change)

    def contains(y: Value) -> Any:
        return repeating.through("Exists", lambda x: equal(context, kind.args[0], x, y), "x")

    def through(how: Gathering, body: Body, hint: str) -> Any:
        may_repeat = kind.name == "List" or how in ("ForAll", "Exists")
        distinct = repeating if may_repeat else of_expr(context, listed(repeating, is_set=True))
        return distinct.through(how, body, hint)

    return Collection(contains, through, whole.is_finite)


def union(context: Context, kind: Kind, indices: Collection, sets: Body) -> Collection:
    def each(how: Gathering, body: Body, hint: str) -> Any:
        def of_set(index: Value) -> Any:
            return as_set(context, kind.args[0], sets(index)).through(how, body, hint)

        return indices.through(how, of_set, "i")

    found = image(context, kind, Collection(lambda _: TRUE, each, False), lambda x: x)
    return replace(found, contains=lambda x: indices.through("Exists", lambda i: sets(i)(x), "i"))


def subsets(context: Context, kind: Kind, whole: Collection) -> Collection:
    """The binary digits of a number say which members a subset has."""
    members, sets = listed(whole, is_set=True), Kind("Finset", (kind,))
    size = whole.through("Sum", lambda _: ONE, "x")
    codes = integers(context, ZERO, computed("sub", computed("pow", number(2), size), ONE))

    def subset(code: Expr) -> Collection:
        places = integers(context, ZERO, computed("sub", size, ONE))
        chosen = kept(
            context, places, lambda i: Compare("==", filled("floor(x/2**y) % 2", code, i), ONE)
        )
        found = mapped(chosen, lambda i: Entry(members, i))
        return replace(image(context, sets, found, lambda x: x), through=found.through)

    return replace(mapped(codes, subset), contains=lambda part: at_most(context, sets, part, whole))


def product(first: Collection, second: Collection) -> Collection:
    def through(how: Gathering, body: Body, hint: str) -> Any:
        def with_first(x: Value) -> Any:
            return second.through(how, lambda y: body((x, y)), f"{hint}2")

        return first.through(how, with_first, f"{hint}1")

    is_finite = first.is_finite and second.is_finite
    return Collection(lambda pair: conjunction(first(pair[0]), second(pair[1])), through, is_finite)


def written_out(context: Context, kind: Kind, items: Sequence[Value]) -> Collection:
    def among(some: Sequence[Value], x: Value) -> Condition:
        return disjunction(*(equal(context, kind.args[0], x, item) for item in some))

    def through(how: Gathering, body: Body, _: str) -> Any:
        bodies = list(map(body, items))
        if kind.name != "List" and how not in ("ForAll", "Exists"):
            are_new = (negate(among(items[:place], item)) for place, item in enumerate(items))
            bodies = [guarded(how, *each) for each in zip(are_new, bodies, strict=True)]
        return gathered(how, bodies)

    return Collection(lambda x: among(items, x), through, True, tuple(items))


def joined(context: Context, kind: Kind, first: Collection, second: Collection) -> Collection:
    """The union of sets, or one list after another."""
    if first.items is not None and second.items is not None:
        return written_out(context, kind, [*first.items, *second.items])

    def through(how: Gathering, body: Body, hint: str) -> Any:
        may_repeat = kind.name == "List" or how in ("ForAll", "Exists")
        rest = second if may_repeat else kept(context, second, lambda x: negate(first(x)))
        return gathered(how, [first.through(how, body, hint), rest.through(how, body, hint)])

    is_finite = first.is_finite and second.is_finite
    return Collection(lambda x: disjunction(first(x), second(x)), through, is_finite)


def listed(collection: Collection, *, is_set: bool) -> Expr:
    if collection.expr and (collection.expr.sort is Sort.SET) == is_set:
        return collection.expr
    if collection.items is not None:
        return Items(tuple(map(as_number, collection.items)), is_set)
    found: Expr = collection.through("List", lambda x: Items((as_number(x),)), "x")
    if not is_set:
        return found
    return (
        replace(found, kind="Set") if isinstance(found, Fold) else Listing("union", (found, found))
    )


def equal(context: Context, kind: Kind, left: Value, right: Value) -> Any:
    match (kind := kind.base).name:
        case "Prop" | "Bool":
            return _equivalent(left, right)
        case "Prod":
            return conjunction(
                *(equal(context, *row) for row in zip(kind.args, left, right, strict=True))
            )
        case "→":
            return _everywhere(
                context, kind, lambda x: equal(context, kind.args[1], left(x), right(x))
            )
        case "Set" | "Finset":
            return conjunction(
                at_most(context, kind, left, right), at_most(context, kind, right, left)
            )
        case "List":
            return compared("==", listed(left, is_set=False), listed(right, is_set=False))
    return compared("==", as_number(left), right)


def _equivalent(left: Condition, right: Condition) -> Condition:
    for one, other in ((left, right), (right, left)):
        if (decided := truth(one)) is not None:
            return other if decided else negate(other)
    return TRUE if left == right else iff(left, right)


def at_most(context: Context, kind: Kind, left: Value, right: Value) -> Any:
    match (kind := kind.base).name:
        case "→":
            return _everywhere(
                context, kind, lambda x: at_most(context, kind.args[1], left(x), right(x))
            )
        case "Set" | "Finset":
            return as_set(context, kind.args[0], left).through("ForAll", right, "x")
        case "Prop":
            return implication(left, right)
    if NUMBERS.get(kind.name, Type.COMPLEX) is Type.COMPLEX or kind.name == "ZMod":
        raise Unreadable(f"the order of `{kind.name}` is not read")
    return compared("<=", left, right)


def _everywhere(context: Context, functions: Kind, body: Body) -> Any:
    return everything(context, functions.args[0]).through("ForAll", body, "x")
