"""Closed forms from proposed primitives, each of which is verified here."""

from __future__ import annotations

from typing import TYPE_CHECKING

from harness.language.tree import Binder, BinderKind, Expr
from harness.rigorous.prover.algebra.factoring import inverse
from harness.rigorous.prover.algebra.intervals import HIGH, LOW, Span
from harness.rigorous.prover.algebra.polynomials import Poly
from harness.rigorous.prover.algebra.sign_sets import NONNEGATIVE, NONZERO, POSITIVE, ZERO
from harness.rigorous.prover.algebra.signs import opened
from harness.rigorous.prover.budget import Stuck
from harness.rigorous.prover.calculus.derivatives import derivative, is_zero
from harness.rigorous.prover.calculus.limits import limit
from harness.rigorous.prover.hints import Indefinite

if TYPE_CHECKING:
    from harness.rigorous.prover.region import Region


def proposed(inner: Region, kind: BinderKind, body: Poly, name: str) -> Expr:
    """An unverified primitive that has a value throughout the range. Stuck without one."""
    names = [other for other in inner.spans if other in body.free]
    positive = frozenset(n for n in names if inner.has(inner.variable(n), POSITIVE))
    integers = frozenset(n for n in names if inner.spans[n].integer)
    guess = inner.attempt.primitive(Indefinite(kind, body.tree, name, positive, integers))
    if guess is None or not guess.free <= {*names, name} or not inner.defines(guess):
        raise Stuck
    return guess


def integral_by(region: Region, inner: Region, guess: Poly, integrand: Poly, name: str) -> Poly:
    """Stuck unless the guess is an antiderivative on the whole range, with a limit at each end."""
    if not inner.defines(guess.tree) or not is_zero(
        inner, derivative(inner, guess, name) - integrand
    ):
        raise Stuck
    span = inner.spans[name]
    return limit(region, guess, name, span.high, HIGH) - limit(region, guess, name, span.low, LOW)


def series_primitive(region: Region, node: Binder, span: Span) -> Expr:
    """An F, in the opened variable, for which each term is F(k) - F(k - 1), or F(k)/F(k - 1)."""
    inner, body, name = opened(region, node, span)
    term = inner.poly(body)
    guess = proposed(inner, node.kind, term, name)
    earlier = region.ring.put(guess, name, (inner.variable(name) - 1).tree)
    if not inner.defines(body) or not inner.defines(earlier):
        raise Stuck
    now, before = inner.poly(guess), inner.poly(earlier)
    step = before + term if node.kind == "Sum" else before * term
    if not inner.show(now - step, ZERO, 0):
        raise Stuck
    return guess


def telescoped(region: Region, node: Binder, span: Span, primitive: Expr) -> Poly:
    """Stuck if the ends may be reversed by more than one, where the formula is wrong."""
    inner, body, name = opened(region, node, span)
    low, high = span.low, span.high
    is_finite = low is not None and high is not None
    if low is not None and high is not None and not region.has(high - low + 1, NONNEGATIVE):
        raise Stuck

    def at(end: Poly | None, side: int) -> Poly:
        if end is None:
            return limit(region, inner.poly(primitive), name, None, side)
        value = region.ring.put(primitive, name, end.tree)
        if not region.defines(value):  # an empty range has shown nothing about it
            raise Stuck
        return region.poly(value)

    first, last = at(None if low is None else low - 1, LOW), at(high, HIGH)
    if node.kind == "Sum":
        return last - first
    # An infinite product has a value if the sum of its logarithms has one.
    converges = is_finite or (
        inner.shows(inner.poly(body), POSITIVE) and region.shows(last, NONZERO)
    )
    if not converges or not region.shows(first, NONZERO):
        raise Stuck
    return last * inverse(first)
