"""Which cases count as evidence."""

from dataclasses import dataclass

import numpy as np

from harness.api.relations import Conjunct, Relation
from harness.api.running import Trial
from harness.api.source_text import is_a_slip
from harness.api.system import Origin
from harness.floats.approx import Grid
from harness.search.common.distinct import CaseCounts
from harness.search.outcome import NOT_MET, Plot, Series, percent

UNDECIDED, LATE, VACUOUS = "undecided", "not yet converged", "vacuous"
_PLOT_POINTS = 64
_TIED = 1e-12
# Enough margins for a smooth plot.
_MARGINS_KEPT = 20_000


@dataclass
class Record:
    """The history of one relation in the body's text."""

    label: str
    admitted: int = 0
    counted: int = 0
    late: int = 0
    identical: bool = True


class RelationCounts(CaseCounts):
    def __init__(self) -> None:
        super().__init__()
        self.tried = 0
        self.admitted = 0
        self.records: dict[object, Record] = {}
        self.is_used: dict[Origin, bool] = {}  # whether all made there were, in some run
        self.estimated = False
        self._margins: list[Grid] = []
        self._kept = self._known = 0
        self._least = np.inf

    def add(self, trial: Trial, keys: Grid, *, retry: bool = False, fair: bool = True) -> None:
        """`retry` is for a case already added as undecided, and `fair` for unsteered cases."""
        live = np.zeros(trial.count, bool)
        for relation in trial.wholes:
            for part in relation.conjuncts:
                record = self._record(relation, part)
                record.identical &= bool(part.identical)
                if relation.asymptotic and fair and not retry:
                    record.admitted += int(trial.admitted.sum())
                    record.late += int((trial.admitted & relation.false).sum())
                if not part.identical:
                    record.counted += int((trial.passes & part.live).sum())
                    live |= part.live & relation.live & (part.identical is not None)
        if trial.is_finished:
            receipts = trial.system.receipts
            unused = {receipt.origin for receipt in receipts if not receipt.is_used}
            self.is_used = dict.fromkeys(unused, False) | self.is_used
            self.is_used |= {r.origin: True for r in receipts if r.origin not in unused}
        counted = trial.passes & live
        self.distinct.add(keys[counted])
        self.tried += trial.count * (not retry)
        self.admitted += int(trial.admitted.sum())
        undecided = ~(trial.passes | trial.rejected | trial.late)
        self.skipped[NOT_MET] += int(trial.rejected.sum())
        self.skipped[UNDECIDED] += int(undecided.sum()) - retry
        self.skipped[LATE] += int(trial.late.sum())
        self.skipped[VACUOUS] += int((trial.passes & ~live).sum())
        self.estimated |= trial.system.estimated
        margins = -trial.score()[counted]
        self._least = min(self._least, margins.min(initial=np.inf))
        if self._kept < _MARGINS_KEPT:
            self._margins.append(margins)
            self._kept += len(self._margins[-1])

    def has(self, cases: int) -> bool:
        """Counting sorts every key, so it is not done again once there are enough."""
        if self._known < cases:
            self._known = self.cases
        return self._known >= cases

    def _record(self, relation: Relation, part: Conjunct) -> Record:
        key = relation.name, relation.origin, part.origin
        if key not in self.records:
            self.records[key] = Record(
                str(part.origin) if len(relation.parts) > 1 else relation.label
            )
        return self.records[key]

    @property
    def forgotten(self) -> Origin | None:
        unused = (origin for origin, is_used in self.is_used.items() if not is_used)
        return next(filter(is_a_slip, unused), None)

    @property
    def untested(self) -> Record | None:
        return next((r for r in self.records.values() if not r.counted), None)

    @property
    def circular(self) -> Record | None:
        return next((r for r in self.records.values() if r.identical), None)

    @property
    def diverging(self) -> Record | None:
        """A limit that most cases miss. A few may only be slow to settle."""
        return next((r for r in self.records.values() if 2 * r.late > r.admitted), None)

    @property
    def closeness(self) -> str:
        if self._least >= 1:  # as for a tie, or a limit
            return "it has no margin, only ties or limits"
        if self._least <= _TIED:
            return "the sides met within rounding"
        return f"ties apart, the least relative margin was {percent(self._least)}"

    def plot(self) -> Plot | None:
        margins = np.concatenate([np.empty(0), *self._margins])
        margins = margins[np.abs(margins) < 1]  # 1 marks a tie
        if len(margins) < 2:
            return None
        shares = np.linspace(0, 1, min(_PLOT_POINTS, len(margins)))
        return Plot(
            caption="The smallest relative margin of each case, in order. Below 0 would fail.",
            x_label="share of cases",
            x=shares.tolist(),
            series=[Series(label="margin", y=np.quantile(margins, shares).tolist())],
            mark=0.0,
        )
