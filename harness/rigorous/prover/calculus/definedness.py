"""Showing that an expression has a value at every point of a region."""

from __future__ import annotations

from typing import TYPE_CHECKING

from harness.language.functions import record_of
from harness.language.functions.record import ALWAYS
from harness.language.rules import domain_of
from harness.language.tree import (
    INF,
    MINUS_INF,
    Binder,
    Call,
    Choice,
    Compare,
    Condition,
    Constant,
    Expr,
    Logic,
    Name,
    Number,
    negate,
    substitute,
    walk,
)
from harness.rigorous.prover.algebra import sign_sets
from harness.rigorous.prover.algebra.intervals import HIGH, LOW
from harness.rigorous.prover.algebra.polynomials import Poly
from harness.rigorous.prover.algebra.rewriting import switches
from harness.rigorous.prover.algebra.sign_sets import NEGATIVE, NONZERO, POSITIVE, ZERO
from harness.rigorous.prover.algebra.signs import is_integer, length_signs, opened, range_of
from harness.rigorous.prover.calculus import binders
from harness.rigorous.prover.calculus.derivatives import (
    closed_range,
    derivative,
    is_bounded,
    is_continuous,
    is_continuous_at,
)
from harness.rigorous.prover.calculus.limits import is_eventually_positive, is_integrable
from harness.rigorous.prover.tactics.goals import strict_sign

if TYPE_CHECKING:
    from harness.rigorous.prover.region import Region


_SLOPE_DEPTH = 2


def is_defined(region: Region, expr: Expr) -> bool:
    return isinstance(expr, Number | Name) or region.settles(
        expr, expr.free, lambda: _is_defined(region, region.solved(expr))
    )


def can_be_tested(region: Region, condition: Condition) -> bool:
    """Whether the condition is defined, its earlier parts guarding the later ones."""
    if isinstance(condition, Compare):
        return region.defines(condition.left) and region.defines(condition.right)
    assert isinstance(condition, Logic)
    first, *rest = condition.parts
    if not can_be_tested(region, first):
        return False
    onward = first if condition.op == "and" else negate(first)
    later = Logic(condition.op, tuple(rest))
    return not rest or all(can_be_tested(part, later) for part in region.given(onward))


def _is_defined(region: Region, expr: Expr) -> bool:
    match expr:
        case Number() | Name():
            return True
        case Constant(name):
            return name in ("pi", "E", "EulerGamma")
        case Call(_, args):
            return all(map(region.defines, args)) and _is_in_domain(region, expr)
        case Choice(condition, then, otherwise):
            return (
                can_be_tested(region, condition)
                and all(part.defines(then) for part in region.given(condition))
                and all(part.defines(otherwise) for part in region.given(negate(condition)))
            )
        case Binder(ends=ends):
            finite = (end for end in ends if end not in (INF, MINUS_INF))
            return all(map(region.defines, finite)) and _is_binder_defined(region, expr)
    return False


def _is_in_domain(region: Region, call: Call) -> bool:
    if call.function == "pow" and (exponent := region.poly(call.args[1]).rational) is not None:
        if exponent.denominator == 1:
            return exponent >= 0 or _is_nonzero(region, call.args[0])
        return region.shows(region.poly(call.args[0]), POSITIVE | (ZERO if exponent > 0 else 0))
    if call.function == "div":
        return _is_nonzero(region, call.args[1])
    if record_of(call.function).defined == ALWAYS:
        return True
    condition = domain_of(call)
    return condition is not None and _holds(region, condition)


def _is_nonzero(region: Region, expr: Expr) -> bool:
    if isinstance(expr, Call) and expr.function == "mul":
        return all(_is_nonzero(region, arg) for arg in expr.args)
    if isinstance(expr, Call) and expr.function == "pow" and _is_nonzero(region, expr.args[0]):
        return True
    return region.shows(region.poly(expr), NONZERO)


def _holds(region: Region, condition: Condition) -> bool:
    if isinstance(condition, Compare):
        gap = region.poly(condition.left) - region.poly(condition.right)
        return region.shows(gap, sign_sets.OF_RELATION[condition.op])
    assert isinstance(condition, Logic)
    if condition.op == "and":
        return all(_holds(region, part) for part in condition.parts)
    first, *rest = condition.parts
    return _holds(region, first) or (
        bool(rest)
        and all(_holds(part, Logic("or", tuple(rest))) for part in region.given(negate(first)))
    )


def _is_binder_defined(region: Region, node: Binder) -> bool:
    match node.kind:
        case "Integral":
            return _converges(region, node if binders.in_order(node) else binders.reversal(node))
        case "Sum" | "Product":
            return binders.in_order(node) and _is_series_defined(region, node)
        case "Derivative":
            return _is_differentiable(region, node)
        case "Limit":
            region.poly(node)  # stuck unless the limit exists
            return True
    return binders.in_order(node) and _has_one_zero(region, node)


def _has_one_zero(region: Region, node: Binder) -> bool:
    """The body is strictly monotone, and has opposite signs near the two ends."""
    if length_signs(region, range_of(region, node)) != POSITIVE:
        return False
    inner, body, name, _ = binders.from_low_end(region, node)
    if not inner.defines(body):
        return False
    f, span = inner.poly(body), inner.spans[name]
    direction = strict_sign(inner, derivative(inner, f, name), _SLOPE_DEPTH)
    return direction is not None and all(
        is_eventually_positive(region, f * -(direction * side), name, span.end(side), side)
        for side in (LOW, HIGH)
    )


def _converges(region: Region, node: Binder) -> bool:
    if not binders.in_order(node):
        return False
    span = range_of(region, node)
    length = length_signs(region, span)
    if length == ZERO:
        return True
    if length == NEGATIVE:
        return region.defines(binders.reversal(node))
    if (proper := closed_range(region, node)) and is_bounded(*proper):
        return True
    if length != POSITIVE:
        assert span.low is not None and span.high is not None
        return _in_each_case(region, span.high - span.low, node)
    cut = binders.pieces(region, node, span)
    if isinstance(cut, Poly):
        return _in_each_case(region, cut, node)
    if cut:
        return all(map(region.defines, cut))
    inner, body, name = opened(region, node, span)
    if not inner.defines(body):
        return False
    integrand = inner.poly(body)
    for switch in switches(integrand):
        if name not in switch.free and region.defines(switch.tree):
            return _in_each_case(region, switch, node)
    return is_continuous(inner, integrand.tree, frozenset({name})) and all(
        _is_tame_at(region, integrand, name, span.end(side), side) for side in (LOW, HIGH)
    )


def _is_tame_at(region: Region, p: Poly, name: str, end: Poly | None, side: int) -> bool:
    return region.settles(
        (p, name, end, side),
        (p.free - {name}).union(() if end is None else end.free),
        lambda: is_continuous_at(region, p, name, end) or is_integrable(region, p, name, end, side),
    )


def _in_each_case(region: Region, switch: Poly, expr: Expr) -> bool:
    return all(part is not region and part.defines(expr) for part in region.cases(switch))


def _is_series_defined(region: Region, node: Binder) -> bool:
    span = range_of(region, node)
    if (terms := binders.written_out(node, span)) is not None:
        return all(map(region.defines, terms))
    inner, body, name = opened(region, node, span)
    infinite = [side for side in (LOW, HIGH) if span.end(side) is None]
    if not inner.defines(body):
        return False
    # The orders of growth that pass this test decrease, so it serves for sums too.
    if all(
        node.kind == "Sum" and is_integrable(region, inner.poly(body), name, None, side)
        for side in infinite
    ):
        return True
    # A closed form is found only for what converges.
    return not any(atom.kind == node.kind for atom in region.poly(node).atoms)


def _is_differentiable(region: Region, node: Binder) -> bool:
    """Each part must have a derivative, or one that is multiplied by zero would be overlooked."""
    at_point = {node.variable: node.ends[0]}
    if not region.defines(substitute(node.body, at_point)):
        return False
    for part in walk(node.body):
        if node.variable not in part.free:
            continue
        if isinstance(part, Binder) and part.kind in ("Integral", "Derivative"):
            # Its own body needs values on both sides of each end that moves.
            for end in (end for end in part.ends if node.variable in end.free):
                there = Binder("Derivative", part.body, part.variable, (end,))
                if not there.free <= node.body.free or not region.defines(
                    substitute(there, at_point)
                ):
                    return False
        elif isinstance(part, Call) and record_of(part.function).defined != ALWAYS:
            if not part.free <= node.body.free:
                return False
            slope = binders.derivative_at(Binder("Derivative", part, node.variable, node.ends))
            if not region.defines(slope) or not _is_two_sided(region, substitute(part, at_point)):
                return False
    return region.defines(binders.derivative_at(node))


def _is_two_sided(region: Region, call: Call) -> bool:
    """x**(3/2) has a formula for its derivative at 0, but no value to the left."""
    if call.function != "pow":
        return True
    base, exponent = map(region.poly, call.args)
    return is_integer(region, exponent) or region.shows(base, POSITIVE)
