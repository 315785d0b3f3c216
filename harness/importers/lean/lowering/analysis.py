"""Series, integrals, derivatives and limits.

Where one does not exist Mathlib gives 0 and the claim language no value, so such a case never
counts. What Mathlib asks beyond that, such as absolute convergence, is made part of the value.
"""

from fractions import Fraction

from harness.importers.lean.lowering import collections
from harness.importers.lean.lowering.context import Context
from harness.importers.lean.lowering.values import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Collection,
    Filter,
    Kind,
    Value,
    as_number,
    compared,
    conjunction,
    parameter_of,
)
from harness.importers.lean.source import Unreadable
from harness.language.analysis import is_continuous
from harness.language.rules import filled
from harness.language.totality import is_total
from harness.language.tree import (
    INF,
    MINUS_INF,
    Binder,
    BinderKind,
    Choice,
    Compare,
    Condition,
    Constant,
    Expr,
    call,
    number,
)
from harness.language.types import Type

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
        with context.changed(facts=context.facts.given(collections.within(variable, low, INF))):
            body = as_number(function(variable))
            return Binder(kind, body, variable.name, ends), context.facts.shows(
                Compare("<=", ZERO, body)
            )


def _if_absolute(binder: Binder, is_plain: bool) -> Expr:
    if is_plain:
        return binder
    absolute = Binder(binder.kind, call("abs", binder.body), binder.variable, binder.ends)
    return Choice(Compare("==", absolute, absolute), binder, binder)


def _require_limits(values: Kind) -> None:
    if values.name not in ("Real", "Complex", "NNReal"):
        raise Unreadable(f"a limit or an infinite sum in `{values.name}` is not read")


def series(context: Context, indices: Kind, values: Kind, function: Value) -> Value:
    whole = collections.everything(context, indices)
    if whole.is_finite and values.name not in ("Fin", "ZMod"):
        return whole.through("Sum", lambda x: as_number(function(x)), parameter_of(function))
    _require_limits(values)
    if indices.name not in ("Nat", "PNat"):
        raise Unreadable(f"an infinite sum over `{indices.name}` is not read")
    first = ZERO if indices.name == "Nat" else ONE
    return _if_absolute(*_bound(context, "Sum", function, (first, INF), first, Type.NATURAL))


def is_summable(context: Context, indices: Kind, values: Kind, function: Value) -> Condition:
    total = series(context, indices, values, function)
    return Compare("==", total, total)


def integral(context: Context, values: Kind, function: Value, start: Expr, end: Expr) -> Expr:
    _require_limits(values)
    floors = [context.facts.floor(x) if x != INF else (_FAR.value,) for x in (start, end)]
    lows = [each[0] for each in floors if each and start != MINUS_INF]
    low = number(min(lows)) if len(lows) == 2 else MINUS_INF
    with context.changed(is_integrand=True):
        binder, is_positive = _bound(context, "Integral", function, (start, end), low, Type.REAL)
    is_proper = start != MINUS_INF and end != INF and _is_continuous(binder, low)
    return _if_absolute(binder, is_positive or is_proper)


def _is_continuous(binder: Binder, low: Expr) -> bool:
    floors = {binder.variable: low.value} if hasattr(low, "value") else {}
    names = frozenset({binder.variable})
    return is_total(binder.body, floors) and is_continuous(binder.body, names, lambda _: False)


def over_set(context: Context, values: Kind, domain: Collection, function: Value) -> Value:
    if not getattr(domain, "ends", None) or not domain.ends:
        raise Unreadable("an integral is read only over an interval")
    low, high = domain.ends
    is_ordered = TRUE if low == MINUS_INF or high == INF else Compare("<=", low, high)
    return context.branch(
        is_ordered, lambda: integral(context, values, function, low, high), lambda: ZERO
    )


def derivative(context: Context, values: Kind, function: Value, point: Expr) -> Expr:
    _require_limits(values)
    floor = context.facts.floor(point)
    # What holds on an open set around the point may be used.
    is_above = floor and floor > (0, False)
    with context.bound(parameter_of(function), Type.REAL) as variable:
        near = Compare("<", ZERO, variable) if is_above else TRUE
        with context.changed(facts=context.facts.given(near), is_integrand=False):
            return Binder("Derivative", as_number(function(variable)), variable.name, (point,))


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
    at_point = TRUE
    if source.name == "nhds":
        at_point = (
            compared("==", function(source.point), wanted) if target.name == "nhds" else FALSE
        )
    return conjunction(at_point, Compare("==", limit, wanted))
