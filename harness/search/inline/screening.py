"""What floats can say about a batch of cases."""

from functools import cached_property, reduce

import numpy as np

from harness.floats import FAIR, FULL, ROUGH, FloatEvaluator, Precision
from harness.floats.work import Kept
from harness.language.analysis import is_equation
from harness.language.claim import Claim
from harness.language.tree import Binder, Condition, walk
from harness.search.common.optimiser import Floats
from harness.search.inline.margins import Margin, Mask, margin_of
from harness.search.inline.space import Batch


def least_precision(claim: Claim) -> Precision:
    """The cheapest quadrature that is likely to settle a case. FULL if there is none to save."""
    equations = {
        is_equation(relation)
        for relation in claim.relations
        for node in walk(relation)
        if isinstance(node, Binder) and node.kind == "Integral"
    }
    return FAIR if any(equations) else ROUGH if equations else FULL


class Screened:
    """Relations are evaluated only in the cases `kept`, which the hypotheses do not rule out.

    Every mask and margin is over those cases. Those that a lower `precision` leaves open, or in
    which it sees a violation, are evaluated again at the full one.
    """

    def __init__(
        self,
        claim: Claim,
        batch: Batch,
        work: float,
        precision: Precision,
        kept: Kept,
    ) -> None:
        self.claim, self.batch = claim, batch
        self._whole = self.evaluator = FloatEvaluator(batch.env, work, kept=kept)
        possible, sure = batch.inside.copy(), batch.inside.copy()
        for assumption in claim.assumptions:
            truth = self._whole.truth(assumption)
            possible &= ~truth.false
            sure &= truth.true
        self.kept = np.flatnonzero(possible)
        self.columns, self.sure = batch.columns, sure
        if len(self.kept) < len(batch) or precision != FULL:
            env = {name: value[self.kept] for name, value in batch.env.items()}
            self.evaluator = FloatEvaluator(env, work, precision, kept)
            self.columns = [column[self.kept] for column in batch.columns]
            self.sure = sure[self.kept]
        self.margins = self._measured()
        if precision != FULL and (unsettled := self._unsettled()).any():
            self.evaluator.sharpen(unsettled)
            self.margins = self._measured()

    def _measured(self) -> list[Margin]:
        return [margin_of(self.evaluator, each) for each in self.claim.relations if len(self.kept)]

    def _unsettled(self) -> Mask:
        unsettled = np.zeros(len(self.kept), bool)
        for relation, margin in zip(self.claim.relations, self.margins, strict=False):
            unsettled |= ~(margin.counts if is_equation(relation) else margin.holds)
        return unsettled

    @property
    def cost(self) -> float:
        return sum(evaluator.cost for evaluator in {self._whole, self.evaluator})

    def margin(self, relation: Condition) -> Margin:
        known = dict(zip(self.claim.relations, self.margins, strict=False))
        return known.get(relation) or margin_of(self.evaluator, relation)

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
        return reduce(np.logical_and, (margin.counts for margin in self.margins), self.sure)

    @cached_property
    def idle(self) -> Mask:
        """A relation holds for want of a premise, which is like a hypothesis that is not met."""
        nowhere = np.zeros(len(self.kept), bool)
        return self.sure & reduce(np.logical_or, (m.idle for m in self.margins), nowhere)

    def scores(self, kept_scores: Floats) -> Floats:
        """Scores for the whole batch. A case that misses the hypotheses ranks below all others."""
        scores = self._shortfall.copy()
        scores[self.kept] = np.where(self.sure, kept_scores, scores[self.kept])
        return scores

    @cached_property
    def _shortfall(self) -> Floats:
        total = np.full(len(self.batch), -2.0)
        for assumption in self.claim.assumptions:
            margin = margin_of(self._whole, assumption)
            # The constant gives a slope even to `exp(x) < 0.1`, far from where it holds.
            distance = np.log1p(np.maximum(margin.gap, 0) / (1 + 1e-3 * margin.sides))
            total -= np.where(np.isfinite(distance), distance, 1e3)
        return np.where(self.batch.inside, total, np.nan)
