"""One search of one claim: the state that all strategies share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from harness.claims.balls import DEFAULT_WORK
from harness.claims.claim import Claim, Point
from harness.claims.tree import Compare, substitute
from harness.engines.certify import DEFAULT_MAX_BITS, Certificate, Status, certify
from harness.engines.optimiser import Floats
from harness.engines.search.ledger import NOT_MET, UNCONFIRMED, Doubt, Ledger, most_ordinary
from harness.engines.search.screening import Screened
from harness.engines.search.shrinking import simplify
from harness.engines.search.solving import Solved, step_arguments
from harness.engines.search.space import Batch, Exact, Space
from harness.engines.witness import short_form

Strategy = Iterator[None]
"""Does a little work on the hunt each time it is advanced."""

VIOLATIONS = (Status.VIOLATED, Status.UNDEFINED)

# Arrays of this many cases stay in the processor's cache.
LARGEST_BATCH = 1 << 14
_SMALLEST_BATCH = 16
# Deterministic stand-ins for seconds: what the search itself adds to the evaluators' own counts.
_PER_BATCH, _PER_COORDINATE, _PER_CERTIFICATE = 3e-4, 4e-8, 1.5e-4
_PER_FLOAT_COST, _PER_BALL_STEP = 1e-9, 1e-6
# Violations that balls could not decide. Each may take seconds, and more would tell nothing new.
_MOST_UNCONFIRMED = 2
# Doubts are many and mostly harmless, so they get less precision than a violation does.
_PROBE_BITS = 1024


@dataclass(frozen=True)
class Finding:
    case: Exact
    certificate: Certificate


class Hunt:
    def __init__(self, solved: Solved, rng: np.random.Generator) -> None:
        self.solved, self.claim, self.rng = solved, solved.claim, rng
        self.space = Space(self.claim)
        self.ledger = Ledger(self.space, solved.brackets, rng)
        self._has_steps = any(any(step_arguments(node)) for node in self.claim.relations)
        self.finding: Finding | None = None
        self.unconfirmed: list[Finding] = []
        self.obstacle = ""  # why balls last left a case undecided
        self.swept: dict[str, str] = {}  # for a variable, the range that was tried without gaps
        self.tightest: tuple[float, Compare, Exact] | None = None
        self.work = 0.0  # in rough seconds, but counted, so that it repeats
        self.case_work = 0.0  # of one case in the latest batch
        self.batch_work = 1e-3  # what one batch should cost
        self.probe_steps = 5000

    @property
    def batch_size(self) -> int:
        wanted = self.batch_work / self.case_work if self.case_work else 0
        return int(min(max(wanted, _SMALLEST_BATCH), LARGEST_BATCH))

    def screen(self, batch: Batch) -> Screened:
        """Evaluate cases without counting them."""
        screened = Screened(self.claim, batch, self._has_steps)
        _ = screened.counted
        work = screened.cost * _PER_FLOAT_COST + len(batch) * len(batch.columns) * _PER_COORDINATE
        self.work += work + _PER_BATCH
        return screened

    def test(self, batch: Batch, urgent: int = 0) -> Screened:
        """Count the cases, queue the doubtful ones, and put an apparent violation to balls."""
        before = self.work
        screened = self.screen(batch)
        if len(batch) >= _SMALLEST_BATCH:
            self.case_work = (self.work - before - _PER_BATCH) / len(batch)
        self.ledger.record(screened, urgent)
        failing = np.flatnonzero(screened.fails & screened.sure)
        if len(failing) and not self.finding and len(self.unconfirmed) < _MOST_UNCONFIRMED:
            self._confirm(batch, screened.kept[most_ordinary(screened, failing)])
        return screened

    def note_tightest(self, screened: Screened) -> None:
        for relation, margin in zip(self.claim.relations, screened.margins, strict=False):
            closeness = margin.score(margin.sides) if relation.op != "==" else -2.0
            scores = np.where(screened.counted & np.isfinite(closeness), closeness, -np.inf)
            row = scores.argmax()
            if scores[row] > (self.tightest[0] if self.tightest else -np.inf):
                self.tightest = scores[row], relation, screened.batch.case(screened.kept[row])

    def certify(self, case: Exact, steps: int, bits: int = DEFAULT_MAX_BITS) -> Certificate:
        point = self.space.point(case)
        certificate = self._certify(self.claim, point, steps, bits)
        if certificate.status is Status.UNDEFINED and self.solved.values:
            # Where a solution itself is undefined there is no case, and so no fault in the claim.
            defined = tuple(Compare("==", value, value) for value in self.solved.values.values())
            check = self._certify(Claim(self.claim.variables, (), defined), point, steps, bits)
            if check.status not in (Status.HOLDS, Status.AGREES):
                return replace(certificate, status=Status.EXCLUDED)
        return certificate

    def settle(self, doubt: Doubt, *, is_new: bool = False, steps: int | None = None) -> None:
        """Put a case to balls. A new one is one that floats have not seen."""
        bits = DEFAULT_MAX_BITS if is_new else _PROBE_BITS
        certificate = self.certify(doubt.case, steps or self.probe_steps, bits)
        if is_new and doubt.reason:
            self.ledger.skipped[doubt.reason] += 1
        self._conclude(doubt, certificate)

    def is_settled(self, case: Exact) -> bool:
        """Whether balls can decide the case. It is not counted again."""
        certificate = self.certify(case, self.probe_steps, _PROBE_BITS)
        self._conclude(Doubt(case, None), certificate)
        return certificate.status is not Status.UNDECIDED

    def original_point(self, case: Exact) -> Point:
        point = self.space.point(case)
        solutions = {name: substitute(value, point) for name, value in self.solved.values.items()}
        return {**point, **solutions}

    def first_failing(self, cases: Sequence[Exact]) -> Exact | None:
        """The first case that fails in floats."""
        screened = self.screen(self.space.place_exactly(cases))
        failing = screened.kept[screened.fails & screened.sure]
        return cases[failing[0]] if len(failing) else None

    def _certify(self, claim: Claim, point: Point, steps: int, bits: int) -> Certificate:
        certificate = certify(claim, point, max_bits=bits, work=steps)
        self.work += _PER_CERTIFICATE + certificate.steps * _PER_BALL_STEP
        return certificate

    def _confirm(self, batch: Batch, row: int) -> None:
        # Balls integrate faster and more often with success at a simple point.
        cases = [simplify(batch.case(row), self.first_failing), batch.case(row, Fraction)]
        for case in dict.fromkeys(cases):
            certificate = self.certify(case, DEFAULT_WORK)
            if certificate.status is Status.UNDECIDED:
                self.unconfirmed.append(Finding(case, certificate))
            if certificate.status in (*VIOLATIONS, Status.UNDECIDED):
                break
        self._conclude(Doubt(case, UNCONFIRMED), certificate)

    def _conclude(self, doubt: Doubt, certificate: Certificate) -> None:
        status = certificate.status
        if status in VIOLATIONS:
            self.finding = self.finding or Finding(doubt.case, certificate)
        if status is Status.UNDECIDED:
            self.obstacle = certificate.reason
        elif doubt.reason:
            self.ledger.skipped[doubt.reason] -= 1
            if status is Status.EXCLUDED:
                self.ledger.skipped[NOT_MET] += 1
            else:
                self.ledger.count_exactly(doubt.case, self._as_floats(doubt.case))

    def _as_floats(self, case: Exact) -> Floats | None:
        """The coordinates under which floats would count the case, unless it is beyond them."""
        floats = np.array([column[0] for column in self.space.place_exactly([case]).columns])
        for entry, value in zip(case, floats, strict=True):
            if not np.isfinite(value):
                return None
            if isinstance(entry, Fraction) and entry not in (value, short_form(float(value))):
                return None
        return floats
