"""Limits and derivatives."""

from contextlib import suppress

from flint import acb, arb, fmpq

from harness.language.tree import (
    INF,
    MINUS_INF,
    Binder,
    Call,
    Choice,
    Compare,
    Expr,
    Name,
    Number,
    call,
    fresh_name,
    number,
    substitute,
)
from harness.language.types import Type
from harness.rigorous.calculus.asymptotics import Asymptotics
from harness.rigorous.calculus.combinations import Constants
from harness.rigorous.calculus.growth import Beyond, grows, vanishes
from harness.rigorous.calculus.sequences import Sequences
from harness.rigorous.calculus.taylor import coefficients
from harness.rigorous.point.arithmetic import div
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import (
    ZERO,
    NoValue,
    Undecided,
    Undefined,
    Value,
    compare,
    is_nonzero,
)

# The length of each expansion and the exponent of its start. A limit needs no accuracy from them.
_ATTEMPTS = ((3, 16), (6, 64), (12, 512))
_MAX_ORDER = 8


def limit(expr: Binder, evaluator: BallEvaluator) -> Value:
    point, *side = expr.ends
    for part in _fixed_parts(expr.body, expr.variable):
        evaluator.value(part)  # if it has no value, the body has none anywhere
    name = fresh_name(expr.variable, {*evaluator.env, *expr.body.free})
    x = Name(name)
    if point in (INF, MINUS_INF):
        body = substitute(expr.body, {expr.variable: x if point == INF else call("neg", x)})
        return _one_sided(body, name, False, evaluator)
    if isinstance(evaluator.value(point), acb):
        raise Undecided("limits are only taken along the real line")
    ways = (f for f, end in (("add", INF), ("sub", MINUS_INF)) if side in ([], [end]))
    bodies = (substitute(expr.body, {expr.variable: call(f, point, x)}) for f in ways)
    sides = [_one_sided(body, name, True, evaluator) for body in bodies]
    if side:
        return sides[0]
    same = compare("==", *sides)
    if same is False:
        raise Undefined("the limits from the two sides differ")
    if same is None:
        # Balls that overlap may hold different numbers, so smoothness has to show they do not.
        return _through_series(expr, evaluator)
    return sides[0]


def is_sequence(body: Expr, variable: str) -> bool:
    """Whether the variable counts terms, or stands where only an integer gives a value."""
    match body:
        case Binder("Sum" | "Product", ends=places):
            pass
        case Call("bernoulli" | "binomial" | "fibonacci", args):
            places = args[-1:]
        case Call("pow", (base, exponent)) if _is_negative(base):
            places = (exponent,)
        case Choice(Compare(_, left, right)):  # a branch may be guarded against other values
            return is_sequence(left, variable) or is_sequence(right, variable)
        case _:
            places = ()

    def is_whole(place: Expr, kind: Type) -> bool:
        inner = substitute(place, {variable: Name(fresh_name(variable, place.free), kind)})
        return inner.type <= Type.INTEGER

    return any(is_whole(x, Type.INTEGER) and not is_whole(x, Type.REAL) for x in places) or (
        isinstance(body, Call) and any(is_sequence(arg, variable) for arg in body.args)
    )


def _is_negative(base: Expr) -> bool:
    match base:
        case Call("neg", (Number(size),)):
            return size > 0
    return isinstance(base, Number) and base.value < 0


def _fixed_parts(expr: Expr, variable: str) -> list[Expr]:
    """Those that are evaluated at every value of the variable, and do not mention it."""
    if variable not in expr.free:
        return [expr]
    args = expr.args if isinstance(expr, Call) else ()
    return [part for arg in args for part in _fixed_parts(arg, variable)]


def _through_series(expr: Binder, evaluator: BallEvaluator) -> Value:
    """L'Hopital's rule for a quotient, or the value of a smooth body."""
    inner = evaluator.bind(expr.variable, evaluator.value(expr.ends[0]), algebra=True)
    body = expr.body
    is_quotient = isinstance(body, Call) and body.function == "div"
    parts = body.args if isinstance(body, Call) and is_quotient else (body, number(1))
    try:
        top, bottom = (coefficients(part, expr.variable, inner, _MAX_ORDER) for part in parts)
    except Undefined:
        top = bottom = []
    for above, below in zip(top, bottom, strict=True):
        if is_nonzero(below):
            return div(above, below)
        if not (above == 0 and below == 0):
            break
    raise Undecided("the limits from the two sides are not known to be equal")


def _one_sided(body: Expr, name: str, at_zero: bool, evaluator: BallEvaluator) -> Value:
    constants, at_integers = Constants(evaluator), not at_zero and is_sequence(body, name)
    for length, bits in _ATTEMPTS:
        beyond = Beyond(fmpq(2) ** bits, length, evaluator.work, at_integers)
        expansion = (
            Asymptotics(name, True, beyond, evaluator)
            if at_zero
            else Sequences(name, beyond, constants)
        )
        try:
            lasting = [term for term in expansion.calm(body) if not vanishes(term.scale)]
        except NoValue:
            continue
        with suppress(Undecided):
            if not lasting:
                return ZERO
            if len(lasting) == 1 and lasting[0].steady and not lasting[0].scale:
                size = lasting[0].size
                return arb(size) if isinstance(size, arb) else size  # no longer a combination
            lead = expansion.leading(body)
            if grows(lead.scale) and is_nonzero(lead.size):
                raise Undefined("it is infinite")
    hint = "; if it has values on one side only, write (x, a, right) or (x, a, left)"
    raise Undecided(f"no expansion was found near the point{hint * at_zero}")


def derivative(expr: Binder, evaluator: BallEvaluator) -> Value:
    point = evaluator.value(expr.ends[0])
    if isinstance(point, acb):
        raise Undecided("derivatives are only taken along the real line")
    inner = evaluator.bind(expr.variable, point, algebra=True)
    inner.value(expr.body)
    with suppress(Undecided):
        return coefficients(expr.body, expr.variable, inner, 1)[1]
    there = substitute(expr.body, {expr.variable: expr.ends[0]})
    name = fresh_name(expr.variable, {*evaluator.env, *expr.body.free})
    rise = call("sub", substitute(expr.body, {expr.variable: Name(name)}), there)
    quotient = call("div", rise, call("sub", Name(name), expr.ends[0]))
    return limit(Binder("Limit", quotient, name, expr.ends), evaluator)
