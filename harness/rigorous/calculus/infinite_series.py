"""Sums and products that may have no end: a finite head, and an enclosure of the tail."""

from contextlib import suppress
from dataclasses import replace
from functools import reduce
from typing import cast

from flint import acb, arb, ctx, fmpq

from harness.language.tree import (
    Binder,
    Binding,
    Call,
    Constant,
    Expr,
    Name,
    Node,
    call,
    map_children,
    substitute,
)
from harness.language.types import Type
from harness.rigorous.calculus.asymptotics import Asymptotics
from harness.rigorous.calculus.growth import POWER, Beyond, Term, diverges, vanishes
from harness.rigorous.calculus.smooth_pieces import index_range
from harness.rigorous.calculus.sums import logarithm, over_range
from harness.rigorous.point.arithmetic import add, mul
from harness.rigorous.point.evaluator import BallEvaluator, apply
from harness.rigorous.point.values import (
    ONE,
    ZERO,
    NoValue,
    Undecided,
    Undefined,
    Value,
    as_ball,
    finite,
    is_nonzero,
    magnitude,
    radius,
)

_TAIL_STARTS = (16, 128, 1024, 16384)
_MAX_TAIL_LENGTH = 12


def accumulated(expr: Binder, evaluator: BallEvaluator) -> Value:
    first, last = index_range(expr, evaluator)
    if first is not None and last is not None:
        return over_range(expr, first, last, evaluator)
    if expr.over_primes:
        raise Undecided("no bound is known for a tail over the primes")
    index = Name(expr.variable, Type.INTEGER)
    mirrored = replace(expr, body=substitute(expr.body, {expr.variable: call("neg", index)}))
    if first is not None:
        return _infinite(expr, first, evaluator)
    if last is not None:
        return _infinite(mirrored, -last, evaluator)
    halves = _infinite(expr, 0, evaluator), _infinite(mirrored, 1, evaluator)
    return add(*halves) if expr.kind == "Sum" else mul(*halves)


def _infinite(expr: Binder, first: int, evaluator: BallEvaluator) -> Value:
    term = expr.body if expr.kind == "Sum" else logarithm(expr).body
    best: Value | None = None
    for offset in _TAIL_STARTS:
        start = max(first, 0) + offset
        head = over_range(expr, first, start - 1, evaluator)
        try:
            tail = _tail(term, expr.variable, start, evaluator)
        except Undefined:
            if expr.kind == "Sum":
                raise
            continue
        except Undecided:
            continue
        if expr.type is not Type.COMPLEX:
            tail = apply("re", tail)
        best = add(head, tail) if expr.kind == "Sum" else mul(head, apply("exp", tail))
        if radius(best) <= magnitude(best) * arb(2) ** (-ctx.prec // 2):
            break
    if best is None:
        raise Undecided("no bound was found for its tail")
    return best


def _tail(body: Expr, variable: str, start: int, evaluator: BallEvaluator) -> Value:
    beyond = Beyond(fmpq(start), min(ctx.prec // 12, _MAX_TAIL_LENGTH), evaluator.work)
    expansion = Asymptotics(variable, False, beyond, evaluator)
    body = _sign_as_wave(body, variable, evaluator)
    terms = expansion.calm(body)
    try:
        return reduce(add, (_tail_of(term, beyond) for term in terms), cast(Value, ZERO))
    except Undecided:
        lead = expansion.leading(body)
        if is_nonzero(lead.size) and diverges(lead.scale):
            raise Undefined("it diverges") from None
        raise


def _tail_of(term: Term, beyond: Beyond) -> Value:
    if not vanishes(term.scale):
        raise Undecided
    (level, rate), *others = term.scale
    if level == POWER and not others and rate < -1:
        return mul(term.size, finite(as_ball(-rate).zeta(beyond.start)))
    # A falling term lies between the integrals over the steps before and after it.
    unit = Term(ONE, term.scale)
    return mul(term.size, add(beyond.integral(unit), beyond.span(unit)))


def _sign_as_wave(body: Expr, variable: str, evaluator: BallEvaluator) -> Expr:
    """At integers a power of a negative base has the sign cos(pi*k), which has an expansion."""

    def visit(node: Node) -> Node:
        if isinstance(node, Call) and node.function == "pow" and variable not in node.args[0].free:
            base, exponent = node.args
            with suppress(NoValue):
                value = evaluator.value(base)
                if exponent.type <= Type.INTEGER and not isinstance(value, acb) and value < 0:
                    sign = call("cos", call("mul", Constant("pi"), exponent))
                    return call("mul", sign, call("pow", call("neg", base), exponent))
        return node if isinstance(node, Binding) else map_children(node, visit)

    return cast(Expr, visit(body))
