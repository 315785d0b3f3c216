"""How far a condition is from failing, and whether floats could have seen it fail."""

from dataclasses import replace
from functools import lru_cache, reduce

import numpy as np
from numpy.typing import NDArray

from harness.floats import FloatEvaluator
from harness.floats.approx import EPS, RESOLUTION, TINY, Truth
from harness.floats.rows import any_of
from harness.floats.whole import is_of_integers
from harness.language.analysis import steps_in
from harness.language.caching import cached_property
from harness.language.structures import Span
from harness.language.tree import (
    Binder,
    Call,
    Compare,
    Comparison,
    Condition,
    Expr,
    Logic,
    Number,
    Quantifier,
    all_of,
    call,
    negate,
    number,
)
from harness.search.common.optimiser import Floats

Mask = NDArray[np.bool_]

# The error bound is of first order, so a violation must clear it twice over.
_SAFETY = 2.0
# A step function slips by whole units, so a tie that is vaguer than this could hide one.
_VAGUEST_STEP = 0.25
_ZERO = number(0)


class Margin:
    """One condition in a batch of cases. Use it under `np.errstate(all="ignore")`."""

    gap: Floats  # positive, or for a strict relation zero, where it fails
    noise: Floats
    sides: Floats  # the size of what is compared
    terms: Floats  # the size of what cancels
    holds: Mask  # beyond doubt
    fails: Mask
    counts: Mask  # it could have failed and did not
    finite: Mask
    idle: Mask = np.asarray(False)  # it holds for want of a premise or of members
    unsettled: Mask = np.asarray(False)  # a quantifier has more members than were tried

    def score(self, scale: Floats | float) -> Floats:
        """What to maximise: within [-1, 1], and positive only for a violation beyond the noise."""
        excess = self.gap - self.noise
        return np.asarray(excess / (scale + np.abs(excess)))


def margin_of(evaluator: FloatEvaluator, condition: Condition) -> Margin:
    if isinstance(condition, Compare):
        return Sides(evaluator, condition)
    if isinstance(condition, Logic):
        return _Connected(evaluator, condition)
    assert isinstance(condition, Quantifier)
    return _Quantified(evaluator, condition)


class Sides(Margin):
    def __init__(self, evaluator: FloatEvaluator, relation: Compare) -> None:
        self._evaluator, self._relation = evaluator, relation
        self._is_strict = relation.op in ("<", ">", "!=")
        self.left, self.right = evaluator.value(relation.left), evaluator.value(relation.right)
        self.gap = _gap(relation.op, self.left.value - self.right.value)
        self.noise = np.asarray(_SAFETY * (self.left.error + self.right.error))
        worst = self.gap + self.noise
        self.finite = np.isfinite(worst)
        self.holds = (worst < 0 if self._is_strict else worst <= 0) & self.finite
        self._truth: Truth | None = None
        if is_of_integers(relation) and not self.holds.all():
            self._truth = evaluator.truth(relation)
            self.holds = self.holds | self._truth.true

    @cached_property
    def sides(self) -> Floats:
        return np.asarray(np.abs(self.left.value) + np.abs(self.right.value))

    @cached_property
    def terms(self) -> Floats:
        return _terms(self._evaluator, self._relation)

    @cached_property
    def fails(self) -> Mask:
        if self._truth:
            return self._truth.false
        return (self.gap >= self.noise if self._is_strict else self.gap > self.noise) & self.finite

    @cached_property
    def counts(self) -> Mask:
        if self._is_strict or self.holds.all():  # a tie may be the very failure of a strict one
            return self.holds
        terms = self.terms
        if self._relation.op == "==" and _has_steps(self._relation):
            terms = np.minimum(terms, _VAGUEST_STEP / RESOLUTION)
        return self.holds | ((self.noise <= RESOLUTION * terms) & self.finite & ~self.fails)


class _Compound(Margin):
    """Its gap is the score of the comparison that comes closest to deciding it."""

    noise, sides, terms = np.zeros(()), np.ones(()), np.ones(())

    def __init__(self, evaluator: FloatEvaluator, condition: Condition) -> None:
        truth = evaluator.truth(condition)
        self.holds, self.fails = truth.true, truth.false

    def _conclude(self, gap: Floats, passes: Mask, is_tried: Mask) -> None:
        """`passes` allows for ties."""
        self.gap = np.where(self.fails, np.fmax(gap, EPS), gap)
        self.counts, self.idle = passes & is_tried, passes & ~is_tried
        self.finite = self.holds | self.fails | np.isfinite(gap)


class _Connected(_Compound):
    def __init__(self, evaluator: FloatEvaluator, condition: Logic) -> None:
        super().__init__(evaluator, condition)
        parts = [margin_of(evaluator, part) for part in condition.parts]
        leans = map(_lean, parts)
        self.unsettled = reduce(np.logical_or, (part.unsettled for part in parts))
        if condition.op == "and":
            passes = reduce(np.logical_and, (part.counts | part.idle for part in parts))
            is_tried = reduce(np.logical_or, (part.counts for part in parts))
            self._conclude(reduce(np.fmax, leans), passes, is_tried)
            return
        passes = is_tried = np.asarray(False)
        reached = np.asarray(True)
        for index, part in enumerate(parts):
            passes = passes | (reached & (part.counts | part.idle))
            if index or not condition.written:
                is_tried = is_tried | (reached & part.counts)
            reached = reached & part.fails
        self._conclude(reduce(np.fmin, leans), passes, is_tried)


class _Quantified(_Compound):
    def __init__(self, evaluator: FloatEvaluator, condition: Quantifier) -> None:
        super().__init__(evaluator, condition)
        visit, shape = evaluator.visit(condition)
        count, is_universal = len(visit.decided), condition.kind == "ForAll"
        gap = np.full(count, np.nan)
        is_tried, some_pass, some_do_not = np.zeros((3, count), bool)
        unsettled = ~visit.is_whole
        for owners, rows in visit.rounds:
            margin = margin_of(rows.evaluator, visit.body)
            counts, lean = np.broadcast_to(margin.counts, rows.count), _lean(margin)
            passes = counts | margin.idle
            (np.fmax if is_universal else np.fmin).at(gap, owners, lean)
            is_tried |= any_of(owners, counts, count)
            unsettled |= any_of(owners, np.broadcast_to(margin.unsettled, rows.count), count)
            some_pass |= any_of(owners, passes, count)
            some_do_not |= any_of(owners, ~passes, count)
        self.unsettled = (unsettled & ~visit.decided).reshape(shape)
        passes = visit.is_whole & ~some_do_not if is_universal else some_pass
        is_tried |= not _needs_members(condition)
        self._conclude(gap.reshape(shape), passes.reshape(shape), is_tried.reshape(shape))


def _needs_members(node: Quantifier) -> bool:
    """That nothing is such a member is worth knowing, though bounds leave none to try."""
    is_endless = isinstance(node.over, Span) and not node.over.is_finite
    is_denial = isinstance(node.body, Compare) and node.body.op == "!="
    return node.kind == "ForAll" and not is_endless and not is_denial


def exercised(condition: Condition) -> Condition | None:
    """Where a condition that holds is not idle. None means everywhere."""
    match condition:
        case Quantifier(body=body) if _needs_members(condition):
            anything = Compare("==", _ZERO, _ZERO)
            return replace(condition, kind="Exists", body=exercised(body) or anything)
        case Logic("or", (denied, conclusion), "implies"):
            return all_of([negate(denied), *filter(None, [exercised(conclusion)])])
    return None


def _lean(margin: Margin) -> Floats:
    return margin.score(margin.terms + TINY) if isinstance(margin, Sides) else margin.gap


def _gap(op: Comparison, difference: Floats) -> Floats:
    if op in ("==", "!="):
        return np.abs(difference) if op == "==" else -np.abs(difference)
    if np.iscomplexobj(difference):
        difference = np.where(difference.imag == 0, difference.real, np.nan)
    return difference if op in ("<", "<=") else -difference


@lru_cache(maxsize=256)
def _has_steps(relation: Compare) -> bool:
    return any(steps_in(relation))


def _terms(evaluator: FloatEvaluator, relation: Compare) -> Floats:
    """The size of the terms that cancel. Against a bare zero they must be sought deeper."""
    deep = _ZERO in (relation.left, relation.right)

    def size(expr: Expr) -> Floats:
        match expr:
            case Call("add" | "sub", (left, right)):
                return size(left) + size(right)
            case Call("neg" | "abs" | "re" | "im", (inner,)):
                return size(inner)
            case Call("mul", (left, right)) if deep:
                return size(left) * size(right)
            case Call("div", (top, bottom)) if deep:
                return np.asarray(size(top) / np.abs(evaluator.value(bottom).value))
            case Call("pow", (base, Number(power))) if deep and power <= 16:
                return size(base) ** float(power)
            case Call("sin" | "cos" | "tan" | "log", (inner,)) if deep:
                return np.maximum(np.abs(evaluator.value(expr).value), np.minimum(size(inner), 1))
            case Binder("Sum" | "Integral") if deep and relation.op == "==":
                expr = replace(expr, body=call("abs", expr.body))
        return np.asarray(np.abs(evaluator.value(expr).value))

    return size(relation.left) + size(relation.right)
