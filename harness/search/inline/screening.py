"""What floats can say about a batch of cases."""

from dataclasses import replace
from functools import cached_property, reduce

import numpy as np

from harness.floats import FAIR, FULL, ROUGH, FloatEvaluator, Precision
from harness.floats.approx import RESOLUTION
from harness.language.claim import Claim
from harness.language.tree import (
    Binder,
    Call,
    Compare,
    Condition,
    Expr,
    Logic,
    Number,
    call,
    number,
    walk,
)
from harness.search.common.optimiser import Floats
from harness.search.inline.margins import Margin, Mask
from harness.search.inline.space import Batch

# A step function slips by whole units, so a tie that is vaguer than this could hide one.
_VAGUEST_STEP = 0.25
_ZERO = number(0)


def least_precision(claim: Claim) -> Precision:
    """The cheapest quadrature that is likely to settle a case. FULL if there is none to save."""
    ops = {
        relation.op
        for relation in claim.relations
        for node in walk(relation)
        if isinstance(node, Binder) and node.kind == "Integral"
    }
    return FAIR if "==" in ops else ROUGH if ops else FULL


class Screened:
    """Relations are evaluated only in the cases `kept`, which the hypotheses do not rule out.

    Every mask and margin is over those cases. Those that a lower `precision` leaves open, or in
    which it sees a violation, are evaluated again at the full one.
    """

    def __init__(
        self, claim: Claim, batch: Batch, has_steps: bool, work: float, precision: Precision
    ) -> None:
        self.claim, self.batch, self._has_steps = claim, batch, has_steps
        self._whole = self.evaluator = FloatEvaluator(batch.env, work)
        possible, sure = batch.inside.copy(), batch.inside.copy()
        for assumption in claim.assumptions:
            truth = self._whole.truth(assumption)
            possible &= ~truth.false
            sure &= truth.true
        self.kept = np.flatnonzero(possible)
        self.columns, self.sure = batch.columns, sure
        if len(self.kept) < len(batch) or precision != FULL:
            env = {name: value[self.kept] for name, value in batch.env.items()}
            self.evaluator = FloatEvaluator(env, work, precision)
            self.columns = [column[self.kept] for column in batch.columns]
            self.sure = sure[self.kept]
        self.margins = [self.margin(relation) for relation in claim.relations if len(self.kept)]
        if precision != FULL and (unsettled := self._unsettled()).any():
            self.evaluator.sharpen(unsettled)
            self.margins = [self.margin(relation) for relation in claim.relations]

    def _unsettled(self) -> Mask:
        unsettled = np.zeros(len(self.kept), bool)
        for relation, margin in zip(self.claim.relations, self.margins, strict=False):
            unsettled |= ~(self._counts(relation, margin) if relation.op == "==" else margin.holds)
        return unsettled

    @property
    def cost(self) -> float:
        return sum(evaluator.cost for evaluator in {self._whole, self.evaluator})

    def margin(self, relation: Compare) -> Margin:
        return margin_of(self.evaluator, relation)

    def terms(self, relation: Compare) -> Floats:
        return _terms(self.evaluator, relation)

    @cached_property
    def holds(self) -> Mask:
        return reduce(np.logical_and, (margin.holds for margin in self.margins), self.sure)

    @cached_property
    def fails(self) -> Mask:
        """Some relation fails, whether or not the hypotheses are sure."""
        nowhere = np.zeros(len(self.kept), bool)
        return reduce(np.logical_or, (margin.fails for margin in self.margins), nowhere)

    @cached_property
    def counted(self) -> Mask:
        counted = self.sure.copy()
        for relation, margin in zip(self.claim.relations, self.margins, strict=False):
            if not margin.holds.all():
                counted &= self._counts(relation, margin)
        return counted

    def _counts(self, relation: Compare, margin: Margin) -> Mask:
        terms = self.terms(relation)
        if self._has_steps and relation.op == "==":
            terms = np.minimum(terms, _VAGUEST_STEP / RESOLUTION)
        return margin.counts(terms)

    def scores(self, kept_scores: Floats) -> Floats:
        """Scores for the whole batch. A case that misses the hypotheses ranks below all others."""
        scores = self._shortfall.copy()
        scores[self.kept] = np.where(self.sure, kept_scores, scores[self.kept])
        return scores

    @cached_property
    def _shortfall(self) -> Floats:
        total = np.full(len(self.batch), -2.0)
        for assumption in self.claim.assumptions:
            total -= self._distance(assumption)
        return np.where(self.batch.inside, total, np.nan)

    def _distance(self, condition: Condition) -> Floats:
        if isinstance(condition, Compare):
            margin = margin_of(self._whole, condition)
            # The constant gives a slope even to `exp(x) < 0.1`, far from where it holds.
            distance = np.log1p(np.maximum(margin.gap, 0) / (1 + 1e-3 * margin.sides))
            return np.asarray(np.where(np.isfinite(distance), distance, 1e3))
        assert isinstance(condition, Logic)
        combine = np.add if condition.op == "and" else np.minimum
        return reduce(combine, map(self._distance, condition.parts))


def margin_of(evaluator: FloatEvaluator, relation: Compare) -> Margin:
    return Margin(relation.op, evaluator.value(relation.left), evaluator.value(relation.right))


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
