"""The account of a search: what counted, what did not and why, and what balls should look at."""

from collections import Counter, deque
from collections.abc import Collection, Hashable
from dataclasses import dataclass

import numpy as np

from harness.language.tree import Binder, walk
from harness.search.common.distinct import CaseCounts, keys_of
from harness.search.common.optimiser import Floats
from harness.search.common.shrinking import Coordinates
from harness.search.inline.margins import Mask
from harness.search.inline.screening import Screened
from harness.search.inline.solving import Solved
from harness.search.inline.space import CaseSpace
from harness.search.outcome import NOT_MET

UNSURE = "hypotheses undecided"
NOT_FINITE = "no finite value"
VAGUE = "lost in rounding"
UNSETTLED = "quantifier not settled"
UNCONFIRMED = "unconfirmed violation"

# Older doubts of one kind make way for newer ones beyond this.
_QUEUE = 64
_OFTEN = 10


@dataclass(frozen=True)
class Doubt:
    """A case that floats left open. `reason` is None for a tie, which has counted already."""

    case: Coordinates
    reason: str | None


class Counts(CaseCounts):
    def __init__(self, space: CaseSpace, solved: Solved, rng: np.random.Generator) -> None:
        """Brackets that lead to the same roots are the same case."""
        self._rng = rng
        self._own = [i for i, axis in enumerate(space.axes) if axis.name not in solved.brackets]
        nodes = (node for value in solved.values.values() for node in walk(value))
        roots = (node for node in nodes if isinstance(node, Binder) and node.kind == "Root")
        self._roots = [root for root in dict.fromkeys(roots) if root.free & solved.brackets]
        self._finds: Counter[int] = Counter()  # of each solution, if every variable is a root
        super().__init__()
        self._queues: dict[Hashable, deque[Doubt]] = {}
        self.urgent: deque[Doubt] = deque()
        self.extent = {i: (np.inf, -np.inf) for i in self._own if not space.axes[i].is_bounded}
        self.inhabitant: Coordinates | None = None

    @property
    def undecided(self) -> int:
        return self.skipped.total() - self.skipped[NOT_MET]

    @property
    def has_every_root(self) -> bool:
        """While some solution has turned up only a few times, others are likely still unseen."""
        return min(self._finds.values(), default=0) >= _OFTEN

    def record(self, screened: Screened, urgent: int) -> None:
        """Of each kind of doubt, the first `urgent` go to balls ahead of any others."""
        self.skipped[NOT_MET] += int(np.count_nonzero(screened.batch.inside)) - len(screened.kept)
        counted = screened.counted
        everywhere = counted.all()
        if count := int(np.count_nonzero(counted)):
            columns = {
                i: screened.columns[i] if everywhere else screened.columns[i][counted]
                for i in self._own
            }
            if self._own or not self._roots:
                self._count(columns, count)
            else:
                roots = (screened.evaluator.value(root).value.real[counted] for root in self._roots)
                keys = keys_of((x.astype(np.float32).astype(float) for x in roots), count)
                self.distinct.add(keys)
                self._finds.update(keys.tolist())
            if self.inhabitant is None:
                self.inhabitant = screened.batch.case(screened.kept[counted.argmax()])
        for index, margin in enumerate(screened.margins):
            if not margin.holds.all():
                self._doubt(screened, counted & ~margin.holds, None, index, urgent)
        if everywhere:
            return
        self.skipped[NOT_MET] += int(np.count_nonzero(screened.idle))
        left = screened.sure & ~counted & ~screened.idle
        self._doubt(screened, ~screened.sure & screened.fails, UNSURE, "failing", urgent)
        self._doubt(screened, ~screened.sure & ~screened.fails, UNSURE, "", urgent)
        self._doubt(screened, left & screened.fails, UNCONFIRMED, "", urgent)
        left &= ~screened.fails
        for index, margin in enumerate(screened.margins):
            self._doubt(screened, left & margin.unsettled, UNSETTLED, index, urgent)
            left &= ~margin.unsettled
            self._doubt(screened, left & ~margin.finite, NOT_FINITE, index, urgent)
            left &= margin.finite
        self._doubt(screened, left, VAGUE, "", urgent)

    def count_exactly(self, case: Coordinates, floats: Floats | None) -> None:
        """Count a case that balls decided. `floats` holds its coordinates, if floats can."""
        self.inhabitant = self.inhabitant or case
        if self._roots and not self._own:
            return
        if floats is None:
            digest = hash(tuple(case[i] for i in self._own))
            self.distinct.add(keys_of([np.array([float(digest)])], 1))
        else:
            self._count({i: floats[i : i + 1] for i in self._own}, 1)

    def next_doubt(self) -> Doubt | None:
        """The kinds take turns, so that a flood of one cannot hide another."""
        if self.urgent:
            return self.urgent.pop()
        for kind in list(self._queues):
            queue = self._queues[kind] = self._queues.pop(kind)
            if queue:
                return queue.popleft()
        return None

    def _count(self, columns: dict[int, Floats], count: int) -> None:
        self.distinct.add(keys_of(columns.values(), count))
        for i, (low, high) in self.extent.items():
            self.extent[i] = min(low, columns[i].min()), max(high, columns[i].max())

    def _doubt(
        self, screened: Screened, mask: Mask, reason: str | None, kind: Hashable, urgent: int
    ) -> None:
        count = int(np.count_nonzero(mask))
        if not count:
            return
        if reason:
            self.skipped[reason] += count
        queue = self._queues.setdefault((reason, kind), deque(maxlen=_QUEUE))
        if not (urgent or len(queue) < _QUEUE // 2):
            return
        rows = np.flatnonzero(mask)

        def doubts(chosen: Collection[int]) -> list[Doubt]:
            return [Doubt(screened.batch.case(screened.kept[row]), reason) for row in chosen]

        self.urgent.extend(doubts(rows[:urgent]))
        rows = rows[urgent:]
        if len(rows):
            # Overflow at vast scales is common and harmless. At ordinary ones it is a finding.
            queue.extendleft(doubts([most_ordinary(screened, rows)]))
            queue.extend(doubts(rows[self._rng.integers(len(rows), size=min(len(rows) - 1, 3))]))


def most_ordinary(screened: Screened, rows: np.ndarray) -> int:
    """The first of the rows whose coordinates are closest to 1 in size."""
    oddness = np.zeros(len(rows), int)
    for column in screened.columns:
        oddness += np.abs(np.frexp(column[rows])[1]) // 3
    return int(rows[oddness.argmin()])
