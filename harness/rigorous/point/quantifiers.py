"""The truth of a quantifier at one point.

A search of an infinite range can find a decisive member. That there is none takes a bound, the one
solution of an equation, or a proof.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice, product
from typing import TYPE_CHECKING

from flint import arb, fmpq

from harness.language.bounds import inferred_bounds
from harness.language.domains import Domain
from harness.language.sets import has_type
from harness.language.structures import Span
from harness.language.tree import Compare, Expr, Quantifier, call, negate, number, walk
from harness.language.types import Sort, Type
from harness.rigorous.point.members import (
    STEPS_PER_MEMBER,
    bound_to,
    drawn,
    has_values,
    in_order,
    narrowed,
)
from harness.rigorous.point.values import NoValue, Undecided, Undefined, to_fraction

if TYPE_CHECKING:
    from harness.rigorous.point.evaluator import BallEvaluator

# Of an endless range so many are tried before a proof, and at most so many after it.
_FIRST_TRIED, _MOST_TRIED = 6, 2000
_SAMPLES = [number(Fraction(text)) for text in ("0", "1", "-1", "1/2", "2", "-7/3")]


def decide(node: Quantifier, evaluator: BallEvaluator) -> bool | None:
    decisive, over = node.kind == "Exists", node.over
    search = _Search(node, evaluator)
    if not isinstance(over, Span):
        return decisive if search.finds(drawn(over, evaluator)) else search.exhausted()
    bounds, stem = inferred_bounds(node), f"{node.variable}_"
    given = (x for name, x in evaluator.suggested.items() if f"{name}_".startswith(stem))
    if search.finds(_members(chain(given, bounds.guesses), over, evaluator)):
        return decisive
    later: Iterator[Expr] = iter(_SAMPLES)
    if over.is_discrete:
        first, last = narrowed(node, evaluator)
        later = map(number, in_order(over, first, last, evaluator.work))
        is_finite = first is not None and last is not None
        if is_finite and ((last or 0) - (first or 0)) * STEPS_PER_MEMBER <= evaluator.work.limit:
            return decisive if search.finds(later) else search.exhausted()
    elif over.kind == "real" and (only := _only_members(node, evaluator)) is not None:
        return decisive if search.finds(only) else search.exhausted()
    # One proof of the whole costs less than a proof of an inner quantifier at each member.
    between = _members(() if over.is_discrete else bounds.between, over, evaluator)
    early = [*between, *islice(later, _FIRST_TRIED)]
    is_nested = any(isinstance(part, Span) and not part.is_finite for part in walk(node.body))
    if not is_nested and search.finds(early):
        return decisive
    from harness.rigorous.closed import is_not_true, is_true  # slow to load, and seldom needed

    for truth in (not decisive, decisive):
        is_possible = truth is decisive or not search.undefined
        if is_possible and is_true(node if truth else negate(node), evaluator):
            return truth
    if search.undefined and is_not_true(node if decisive else negate(node), evaluator):
        raise search.undefined
    if search.finds(early if is_nested else islice(later, _MOST_TRIED)):
        return decisive
    raise Undecided(f"no bound, solution or proof settles it for every {node.variable}")


class _Search:
    def __init__(self, node: Quantifier, evaluator: BallEvaluator) -> None:
        self._node, self._evaluator = node, evaluator
        self.undefined: Undefined | None = None
        self._unknown: Undecided | None = None
        self._is_close = False

    def finds(self, candidates: Iterable[Expr]) -> bool:
        """Whether one of these members is decisive."""
        node, evaluator = self._node, self._evaluator
        for member in candidates:
            inner, body = bound_to(node, member, evaluator)
            try:
                truth = inner.decide(body)
            except Undefined as failure:
                self.undefined = self.undefined or failure
                evaluator.telling.setdefault(node, member)
            except Undecided as failure:
                self._unknown = self._unknown or failure
            else:
                if truth is (node.kind == "Exists"):
                    evaluator.telling[node] = member
                    return True
                self._is_close |= truth is None
        return False

    def exhausted(self) -> bool | None:
        """The truth, given that every member which could be decisive was tried."""
        if self._unknown:
            raise self._unknown
        if self.undefined:
            raise Undecided(f"perhaps {self.undefined.cause}") if self._is_close else self.undefined
        return None if self._is_close else self._node.kind == "ForAll"


def _members(guesses: Iterable[Expr], span: Span, evaluator: BallEvaluator) -> Iterator[Expr]:
    for guess in dict.fromkeys(guesses):
        with suppress(NoValue):
            if guess.sort is Sort.NUMBER and (member := _as_member(guess, span, evaluator)):
                yield member


def _as_member(guess: Expr, span: Span, evaluator: BallEvaluator) -> Expr | None:
    value = evaluator.value(guess)
    if not isinstance(value, fmpq):
        return guess if span.kind == "real" and isinstance(value, arb) else None
    member = number(to_fraction(value))
    tests = Domain("real", span.low, span.high, True, True).bounds(member)
    if span.is_discrete:
        tests += has_type(member, Type.INTEGER)
    if span.kind == "primes":
        tests.append(Compare("==", call("isprime", member), number(1)))
    return member if all(map(evaluator.truth, tests)) else None


def _only_members(node: Quantifier, evaluator: BallEvaluator) -> list[Expr] | None:
    """The reals that can be decisive, if the bounds leave one at most."""
    bounds = inferred_bounds(node)
    if has_values(bounds.needs, evaluator):
        for low, high in product(bounds.lows, bounds.highs):
            with suppress(NoValue):
                if evaluator.decide(Compare(">=", low, high)):
                    return [low]
    return None
