"""A sum, a product, a list or a quantifier over a collection of the claim language."""

from itertools import combinations
from typing import Any

from harness.language.structures import Fold, Span
from harness.language.tree import (
    INF,
    MINUS_INF,
    Binder,
    Choice,
    Compare,
    Condition,
    Expr,
    Name,
    Quantifier,
    negate,
    substitute,
)
from harness.lean_source.lowering.context import Context
from harness.lean_source.lowering.equations import at_only_member, proposed_members
from harness.lean_source.lowering.values import (
    Gathering,
    as_number,
    choice,
    conjunction,
    disjunction,
    gathered,
    implication,
    truth,
)
from harness.lean_source.source import Unreadable

_NOT_LISTED = Unreadable("a set of reals or rationals is counted only if it is listed or solved")


def over_members(context: Context, how: Gathering, body: Any, variable: str, over: Expr) -> Any:
    if how == "ForAll" or how == "Exists":
        return _quantifier(Quantifier(how, body, variable, over))
    if isinstance(over, Span) and not over.is_discrete:
        return _over_solutions(context, how, body, variable, over)
    if isinstance(over, Span) and over.is_finite and how != "List":
        return Binder(how, as_number(body), variable, (over.low, over.high), over.kind == "primes")
    return Fold(how, as_number(body), variable, over)


def _quantifier(whole: Quantifier) -> Condition:
    body, over, is_universal = whole.body, whole.over, whole.kind == "ForAll"
    is_inhabited = isinstance(over, Span) and (over.low == MINUS_INF or over.high == INF)
    if truth(body) is is_universal or (is_inhabited and whole.variable not in body.free):
        return body
    signed = negate if is_universal else lambda condition: condition
    found = isinstance(over, Span) and at_only_member(signed(body), whole.variable, over)
    return signed(found) if found else whole


def _over_solutions(context: Context, how: Gathering, body: Expr, variable: str, over: Span) -> Any:
    """Z3 proposes the reals that add to it. The claim itself says that they are all, and differ."""
    if over.kind != "real" or how == "List":
        raise _NOT_LISTED.with_traceback(None)
    is_guarded = isinstance(body, Choice) and body.otherwise == gathered(how, [])
    if not (isinstance(body, Choice) and is_guarded and body.condition.free == {variable}):
        context.doubt = context.doubt or _NOT_LISTED
        return context.unknown()
    members = proposed_members(body.condition, variable)
    is_proposed = disjunction(*(Compare("==", Name(variable), each) for each in members))
    are_all = Quantifier("ForAll", implication(body.condition, is_proposed), variable, over)
    differ = (Compare("!=", x, y) for x, y in combinations(members, 2))
    total = gathered(how, [substitute(body, {variable: each}) for each in members])
    return choice(conjunction(*differ, are_all), total, context.unknown())
