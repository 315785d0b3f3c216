"""Series, integrals, derivatives and limits.

Where one does not exist Mathlib gives 0 and the claim language no value. Once that is certified
at a point, the statement is lowered again with the 0 in its place. What Mathlib asks beyond that,
such as absolute convergence, is made part of the value.
"""

from dataclasses import replace
from fractions import Fraction

from harness.language.analysis import is_continuous
from harness.language.rules import filled
from harness.language.totality import is_total
from harness.language.tree import (
    INF,
    MINUS_INF,
    Binder,
    BinderKind,
    Call,
    Choice,
    Compare,
    Condition,
    Constant,
    Expr,
    Node,
    Number,
    call,
    number,
    walk,
)
from harness.language.types import Type
from harness.lean_source.lowering import collections
from harness.lean_source.lowering.arithmetic import computed
from harness.lean_source.lowering.context import Context
from harness.lean_source.lowering.values import (
    ABSENT,
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Closure,
    Collection,
    Filter,
    Kind,
    Value,
    as_number,
    compared,
    conjunction,
    parameter_of,
)
from harness.lean_source.source import Unreadable

# A limit at infinity depends on no smaller argument.
_FAR = number(Fraction(10**6))


def _bound(
    context: Context,
    kind: BinderKind,
    function: Value,
    ends: tuple[Expr, ...],
    low: Expr,
    numbers: Type,
) -> tuple[Binder, bool]:
    """The binder, and whether its body is never negative. `low` is below the variable."""
    with context.bound(parameter_of(function), numbers) as variable:
        facts = context.facts.given(collections.within(variable, low, INF))
        with context.changed(facts=facts):
            body = as_number(function(variable))
    return Binder(kind, body, variable.name, ends), facts.shows(Compare("<=", ZERO, body))


def _exists(context: Context, binder: Binder) -> bool:
    """Unless it is known not to."""
    if not any(map(_is_limit, walk(binder.body))):
        context.limits.append(binder)
    return binder not in context.absent


def _is_limit(node: Node) -> bool:
    return isinstance(node, Binder) and (node.kind not in ("Sum", "Product") or INF in node.ends)


def _size(expr: Expr) -> Expr:
    """With the absolute value taken factor by factor, which shows a geometric series as one."""
    match expr:
        case Call("mul" | "div" as function, args):
            return call(function, *map(_size, args))
        case Call("pow", (base, exponent)) if exponent.type <= Type.INTEGER:
            return call("pow", _size(base), exponent)
    return computed("abs", expr)


def _if_absolute(context: Context, binder: Binder, is_plain: bool) -> Value:
    absolute = binder if is_plain else replace(binder, body=_size(binder.body))
    if not _exists(context, absolute):
        return context.noted(ABSENT, "it does not converge absolutely, and is then taken to be 0")
    return binder if is_plain else Choice(Compare("==", absolute, absolute), binder, binder)


def _has_value(value: Expr) -> Condition:
    return FALSE if value is ABSENT else Compare("==", value, value)


def _require_limits(values: Kind) -> None:
    if values.name not in ("Real", "Complex", "NNReal"):
        raise Unreadable(f"a limit or an infinite sum in `{values.name}` is not read")


def series(context: Context, indices: Kind, values: Kind, function: Value) -> Value:
    whole = collections.everything(context, indices)
    if whole.is_finite and values.name not in ("Fin", "ZMod"):
        return whole.through("Sum", lambda x: as_number(function(x)), parameter_of(function))
    _require_limits(values)
    if indices.name == "Subtype":
        base, test = indices.args
        extended = Closure(
            lambda x: context.branch(test(x), lambda: function(x), lambda: ZERO), "n"
        )
        return series(context, base, values, extended)
    if indices.name == "Int":
        negative = Closure(lambda n: function(computed("sub", number(-1), n)), "n")
        halves = [series(context, Kind("Nat"), values, each) for each in (function, negative)]
        return ABSENT if any(half is ABSENT for half in halves) else computed("add", *halves)
    if indices.name not in ("Nat", "PNat"):
        raise Unreadable(f"an infinite sum over `{indices.name}` is not read")
    first = ZERO if indices.name == "Nat" else ONE
    return _if_absolute(
        context, *_bound(context, "Sum", function, (first, INF), first, Type.NATURAL)
    )


def is_summable(context: Context, indices: Kind, values: Kind, function: Value) -> Condition:
    with context.changed(place=""):
        return _has_value(series(context, indices, values, function))


def integral(context: Context, values: Kind, function: Value, start: Expr, end: Expr) -> Value:
    _require_limits(values)
    floors = [context.facts.floor(x) for x in (start, end) if x != INF and start != MINUS_INF]
    low = number(min(x.value for x in floors if x)) if floors and all(floors) else MINUS_INF
    binder, is_positive = _bound(context, "Integral", function, (start, end), low, Type.REAL)
    is_proper = start != MINUS_INF and end != INF and _is_continuous(binder, low)
    return _if_absolute(context, binder, is_positive or is_proper)


def _is_continuous(binder: Binder, low: Expr) -> bool:
    floors = {binder.variable: low.value} if isinstance(low, Number) else {}
    names = frozenset({binder.variable})
    return is_total(binder.body, floors) and is_continuous(binder.body, names, lambda _: False)


def over_set(context: Context, _: Kind, values: Kind, domain: Value, function: Value) -> Value:
    if not (isinstance(domain, Collection) and domain.ends):
        raise Unreadable("an integral is read only over an interval")
    low, high = domain.ends
    is_ordered = TRUE if low == MINUS_INF or high == INF else Compare("<=", low, high)
    return context.branch(
        is_ordered, lambda: integral(context, values, function, low, high), lambda: ZERO
    )


def derivative(context: Context, _: Kind, values: Kind, function: Value, point: Expr) -> Value:
    _require_limits(values)
    # What holds on an open set around the point may be used.
    is_positive = context.facts.shows(Compare("<", ZERO, point))
    with context.bound(parameter_of(function), Type.REAL) as variable:
        near = Compare("<", ZERO, variable) if is_positive else TRUE
        body = as_number(context.where(near, lambda: function(variable)))
    if _exists(context, binder := Binder("Derivative", body, variable.name, (point,))):
        return binder
    return context.noted(ABSENT, "a derivative that does not exist is taken to be 0")


def is_differentiable(context: Context, _: Kind, *arguments: Value) -> Condition:
    with context.changed(place=""):
        return _has_value(derivative(context, *arguments))


def eventually(context: Context, kind: Kind, test: Value, along: Filter) -> Value:
    if along.name != "Filter.atTop" or kind.name not in ("Nat", "Int", "Real"):
        raise Unreadable("`∀ᶠ` is read only along `atTop`")

    def beyond(start: Expr) -> Value:
        later = collections.interval(context, kind, start, None, (True, False))
        return later.through("ForAll", test, parameter_of(test))

    return collections.everything(context, kind).through("Exists", beyond, "start")


def is_continuous_function(
    context: Context, points: Kind, values: Kind, function: Value
) -> Condition:
    _require_limits(values)
    if points.name == "Real":
        binder, _ = _bound(context, "Limit", function, (), MINUS_INF, Type.REAL)
        if _is_continuous(binder, MINUS_INF):
            return TRUE
    raise Unreadable("`Continuous` is read only of a formula that plainly is")


def tends(
    context: Context, points: Kind, values: Kind, function: Value, source: Filter, target: Filter
) -> Condition:
    """A limit along the naturals is taken along the reals: if that exists, they agree."""
    _require_limits(values)
    sides = {"nhdsGT": (INF,), "nhdsLT": (MINUS_INF,)}
    ends = {"Filter.atTop": (INF,), "Filter.atBot": (MINUS_INF,)}.get(source.name)
    ends = ends or (source.point, *sides.get(source.name, ()))
    if points.name != "Real" and (points.name, ends) != ("Nat", (INF,)):
        raise Unreadable(f"such a limit in `{points.name}` is not read")
    if target.name == "nhds":
        changed, wanted = function, target.point
    elif target.point is None and values.name == "Real":
        sign = number(1 if target.name == "Filter.atTop" else -1)
        changed, wanted = lambda x: call("atan", function(x)), filled("x*y/2", sign, Constant("pi"))
    else:
        raise Unreadable("a limit from one side of its value is not read")
    numbers = Type.NATURAL if points.name == "Nat" else Type.REAL
    limit, _ = _bound(
        context, "Limit", changed, ends, _FAR if ends == (INF,) else MINUS_INF, numbers
    )
    if points.name == "Nat" and any(getattr(x, "function", "") == "mod" for x in walk(limit)):
        raise Unreadable("the limit of a sequence that goes by remainders is not read")
    if points.name == "Real" and not _exists(context, limit):
        return FALSE
    at_point: Condition = TRUE
    if source.name == "nhds":
        at_point = (
            compared("==", function(source.point), wanted) if target.name == "nhds" else FALSE
        )
    return conjunction(at_point, Compare("==", limit, wanted))
