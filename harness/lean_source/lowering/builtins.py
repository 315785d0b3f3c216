"""The meanings of the rows of the table that have none written, and of the operators.

Each takes the context, and the value of each parameter other than an instance or a proof.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from harness.language.elaboration import typed
from harness.language.rules import filled
from harness.language.tree import Choice, Compare, Condition, Expr, Number, call, negate, number
from harness.language.types import Type
from harness.lean_source.lowering import analysis, arithmetic, collections, recursion
from harness.lean_source.lowering.arithmetic import computed, into, operation
from harness.lean_source.lowering.collections import as_set, at_most, equal, kept, written_out
from harness.lean_source.lowering.context import Context
from harness.lean_source.lowering.values import (
    NUMBERS,
    ONE,
    TRUE,
    ZERO,
    Collection,
    Filter,
    Gathering,
    Kind,
    Value,
    as_number,
    compared,
    conjunction,
    parameter_of,
)
from harness.lean_source.source import Unreadable

# An iterate is written out up to here.
_MOST_ITERATED = 6
# The gcd divides the largest member, and the lcm has the largest power of each prime.
_OF_SETS = {
    "gcd": "0 if max(x | {0}) == 0 else "
    "max({d for d in divisors(max(x)) if ForAll(a % d == 0, (a, x))})",
    "lcm": "0 if 0 in x else "
    "Product(p**Max(multiplicity(p, a), (a, x)), (p, {q for a in x for q in primefactors(a)}))",
}


def _less(context: Context, kind: Kind, left: Value, right: Value) -> Condition:
    weakly = at_most(context, kind, left, right)
    if isinstance(left, Expr):
        return compared("<", left, right)
    return conjunction(weakly, negate(at_most(context, kind, right, left)))


def _mirrored(op: str, relation: Callable[..., Condition]) -> Callable[..., Condition]:
    """Numbers stay on the sides where they were written."""

    def mirrored(context: Context, kind: Kind, left: Value, right: Value) -> Condition:
        found = relation(context, kind, right, left)
        return compared(op, left, right) if isinstance(left, Expr) else found

    return mirrored


def _cast(context: Context, source: Kind, target: Kind, value: Value) -> Value:
    return into(context, target, value) if target.name == "ZMod" else value


def _scaled(context: Context, _: Kind, kind: Kind, scalar: Value, value: Value) -> Value:
    scalar = into(context, kind, scalar) if isinstance(scalar, Expr) else scalar
    return operation(context, "mul", kind, scalar, value)


def _folded(how: Gathering, context: Context, values: Kind, over: Collection, body: Value) -> Value:
    total = over.through(how, lambda x: as_number(body(x)), parameter_of(body))
    return into(context, values, total)


def _set_of(context: Context, kind: Kind, value: Value) -> Collection:
    return as_set(context, kind.args[0], value)


def _inserted(context: Context, _: Kind, kind: Kind, item: Value, rest: Value) -> Collection:
    first = written_out(context, kind, [item])
    return collections.joined(context, kind, first, _set_of(context, kind, rest))


def _common(context: Context, kind: Kind, first: Value, second: Value) -> Collection:
    if getattr(second, "is_finite", False):
        first, second = second, first
    return kept(context, _set_of(context, kind, first), second)


def _interval(name: str, context: Context, kind: Kind, *ends: Expr) -> Collection:
    low, high = (None if name[-2] == "i" else ends[0]), (None if name[-1] == "i" else ends[-1])
    return collections.interval(context, kind, low, high, [letter == "c" for letter in name[-2:]])


def _is_finite(context: Context, kind: Kind, value: Value) -> Value:
    if (members := as_set(context, kind, value)).is_finite:
        return TRUE
    if kind.name == "Real":
        return Compare("<=", ZERO, members.through("Sum", lambda _: ONE, "x"))
    if not all(each.is_discrete for each in (kind.args if kind.name == "Prod" else [kind])):
        raise Unreadable("whether a set is finite is read only for numbers and pairs of integers")

    def bounds(limit: Expr) -> Value:
        def is_small(x: Value) -> Condition:
            sizes = (computed("abs", part) for part in (x if isinstance(x, tuple) else [x]))
            return conjunction(*(Compare("<=", size, limit) for size in sizes))

        return members.through("ForAll", is_small, "x")

    return collections.everything(context, Kind("Nat")).through("Exists", bounds, "bound")


def _nth(context: Context, test: Value, index: Expr) -> Value:
    with context.bound("n", Type.NATURAL) as n:
        is_of_primes = test(n) == arithmetic.is_prime(n)
    if context.place not in context.ordinary:
        index = computed("add", index, ONE)
    found = call("prime", index) if is_of_primes else recursion.nth(context, test, index)
    return context.noted(found, "it counts from 0")


def _combined(
    function: str, context: Context, _: Kind, _of: Kind, over: Collection, body: Value
) -> Expr:
    sizes = collections.mapped(over, lambda x: computed("abs", body(x)))
    return typed(filled(_OF_SETS[function], collections.listed(sizes, is_set=True)), {})


def _iterated(context: Context, kind: Kind, function: Value, times: Expr, start: Value) -> Value:
    if isinstance(times, Number) and times.value <= _MOST_ITERATED:
        for _ in range(int(times.value)):
            start = function(start)
        return start

    def body(itself: recursion.Calling, n: Expr, x: Expr) -> Expr:
        return Choice(Compare("==", n, ZERO), x, itself(computed("sub", n, ONE), function(x)))

    as_number(start)
    numbers = NUMBERS[kind.base.name]
    parameters = [("n", Type.NATURAL), ("x", numbers)]
    return recursion.recursive(context, "iterate", parameters, numbers, body)(times, start)


def _denominator(context: Context, value: Expr) -> Expr:
    if isinstance(value, Number):
        return number(value.value.denominator)
    return ONE if value.type <= Type.INTEGER else recursion.denominator(context, value)


def _binary(function: str) -> Callable[..., Value]:
    return lambda context, kind, _, left, right: operation(context, function, kind, left, right)


def _unequal(context: Context, kind: Kind, left: Value, right: Value) -> Condition:
    return negate(equal(context, kind, left, right))


BUILTINS: dict[str, Callable[..., Value]] = {
    "trivial": lambda _: None,
    "Not": lambda _, p: negate(p),
    "Iff": lambda c, p, q: equal(c, Kind("Prop"), p, q),
    "Eq": equal,
    "BEq.beq": equal,
    "Ne": _unequal,
    "bne": _unequal,
    "LE.le": at_most,
    "LT.lt": _less,
    "GE.ge": _mirrored(">=", at_most),
    "GT.gt": _mirrored(">", _less),
    "Coe.coe": _cast,
    **{f"H{name}.h{name}": _binary(name.lower()) for name in ("Add", "Sub", "Mul", "Div", "Mod")},
    "Neg.neg": lambda c, kind, x: operation(c, "neg", kind, x),
    "HPow.hPow": arithmetic.power,
    "HSMul.hSMul": _scaled,
    "Dvd.dvd": arithmetic.divides,
    "Odd": arithmetic.is_odd,
    "IsSquare": arithmetic.is_square,
    "IsCoprime": arithmetic.are_coprime,
    "Nat.nth": _nth,
    "sInf": lambda c, _, test: recursion.nth(c, test, ONE),
    "Finset.gcd": partial(_combined, "gcd"),
    "Finset.lcm": partial(_combined, "lcm"),
    "Finset.powerset": collections.subsets,
    "Finset.biUnion": lambda c, _, b, s, t: replace(
        collections.union(c, Kind("Set", (b,)), s, t), is_finite=True
    ),
    "Set.iUnion": lambda c, a, i, s: collections.union(
        c, Kind("Set", (a,)), collections.everything(c, i), s
    ),
    "DifferentiableAt": analysis.is_differentiable,
    "Filter.Eventually": analysis.eventually,
    "Nat.iterate": _iterated,
    "Rat.den": _denominator,
    "Prod.mk": lambda _, _a, _b, first, second: (first, second),
    "Prod.fst": lambda _, _a, _b, pair: pair[0],
    "Prod.snd": lambda _, _a, _b, pair: pair[1],
    "Membership.mem": lambda _, _a, _b, collection, member: collection(member),
    "EmptyCollection.emptyCollection": lambda c, kind: written_out(c, kind, []),
    "Singleton.singleton": lambda c, _, kind, item: written_out(c, kind, [item]),
    "Insert.insert": _inserted,
    "insert": _inserted,
    "Union.union": lambda c, kind, s, t: collections.joined(
        c, kind, _set_of(c, kind, s), _set_of(c, kind, t)
    ),
    "Inter.inter": _common,
    "SDiff.sdiff": lambda c, kind, s, t: kept(c, _set_of(c, kind, s), lambda x: negate(t(x))),
    "SProd.sprod": lambda c, a, b, _, s, t: collections.product(_set_of(c, a, s), _set_of(c, b, t)),
    "Set.univ": collections.everything,
    "Set.sep": lambda c, kind, s, test: kept(c, as_set(c, kind, s), test),
    "Set.image": lambda c, a, b, f, s: collections.image(c, Kind("Set", (b,)), as_set(c, a, s), f),
    **{f"Set.I{x}{y}": partial(_interval, x + y) for x in "coi" for y in "coi" if x + y != "ii"},
    "Set.Finite": _is_finite,
    "Set.toFinset": as_set,
    "Finset.sum": lambda c, _, values, s, f: _folded("Sum", c, values, s, f),
    "Finset.prod": lambda c, _, values, s, f: _folded("Product", c, values, s, f),
    "Matrix.vecOfList": lambda _, _kind, _size, entries: collections.vector(entries.items),
    "List.nil": lambda c, kind: written_out(c, Kind("List", (kind,)), []),
    "List.cons": lambda c, kind, x, rest: _inserted(c, kind, Kind("List", (kind,)), x, rest),
    "HAppend.hAppend": lambda c, kind, _, s, t: collections.joined(c, kind, s, t),
    "List.map": lambda c, _, b, f, items: collections.image(c, Kind("List", (b,)), items, f),
    "List.filter": lambda c, _, test, items: kept(c, items, test),
    "List.sum": lambda c, kind, items: _folded("Sum", c, kind, items, lambda x: x),
    "List.prod": lambda c, kind, items: _folded("Product", c, kind, items, lambda x: x),
    **{
        name: partial(lambda name, _, _kind, *point: Filter(name, *point), name)
        for name in ("Filter.atTop", "Filter.atBot", "nhds", "nhdsGT", "nhdsLT", "nhdsNE")
    },
    "Filter.Tendsto": analysis.tends,
    "Continuous": analysis.is_continuous_function,
    "deriv": analysis.derivative,
    "tsum": analysis.series,
    "Summable": analysis.is_summable,
    "intervalIntegral.volume": analysis.integral,
    "MeasureTheory.integral.volume": analysis.over_set,
}
