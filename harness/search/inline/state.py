"""One search of one claim: the state that all strategies share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import numpy as np

from harness.errors import ClaimError
from harness.floats import FULL, FloatEvaluator, Precision, cost
from harness.floats.work import Kept
from harness.language.analysis import is_equation
from harness.language.claim import Claim, Point
from harness.language.printer import show_point
from harness.language.short_numbers import complexity, short_form
from harness.language.tree import Condition, number, substitute
from harness.rigorous.point.certify import DEFAULT_MAX_BITS, Certificate, Status, certify
from harness.rigorous.point.recursion import CIRCULAR
from harness.rigorous.point.work import DEFAULT_WORK
from harness.rigorous.verdict import Ruling, on_witness
from harness.search.common.optimiser import Floats
from harness.search.common.shrinking import Coordinates, simplify
from harness.search.inline.counts import (
    UNCONFIRMED,
    UNSETTLED,
    UNSURE,
    VAGUE,
    Counts,
    Doubt,
    most_ordinary,
)
from harness.search.inline.crosscheck import credible_violation
from harness.search.inline.margins import Margin, Sides, exercised
from harness.search.inline.screening import Screened, least_precision
from harness.search.inline.solving import Solved
from harness.search.inline.space import Batch, CaseSpace
from harness.search.inline.witnesses import written
from harness.search.outcome import NOT_MET

Strategy = Iterator[None]
"""Does a little of the search each time it is advanced."""


# Arrays of this many cases stay in the processor's cache.
LARGEST_BATCH = 1 << 14
_SMALLEST_BATCH = 16
# Work is in steps. These are what the search itself adds to the evaluators' own counts.
_PER_BATCH, _PER_COORDINATE, _PER_CERTIFICATE = 300, 0.04, 150
# Floats count each entry of an array, and so in smaller units.
_PER_FLOAT_COST = 1.4e-3
# Violations that balls could not decide. Each may take seconds, and more would tell nothing new.
_MOST_SUSPICIONS = 2
# Balls try only this many violations that fail the cross-check, each with 20 times a doubt's work.
_MOST_DUBIOUS, _DUBIOUS_WORK = 4, 20
# A case that costs more, as a nested integral does, leaves room for little beyond the minimum.
_COSTLY = 500
# With less than this for its hard cases, a batch may get no value from an integral at all.
_HARD_CASES = 8000
# What floats may spend on simplifying a violation.
_SIMPLIFYING = 150_000
# Doubts are many and mostly harmless, so they get less precision than a violation does.
_PROBE_BITS = 1024
# The claim as written may have equalities among its hypotheses, which take algebra to confirm.
_JUDGING_STEPS = 100_000
_SMALL_BITS = 5


@dataclass(frozen=True)
class Finding:
    case: Coordinates
    certificate: Certificate  # on the claim that is searched
    ruling: Ruling


@dataclass(frozen=True)
class Suspicion:
    """A violation that survives the cross-check, and why balls could not decide it."""

    case: Coordinates
    relation: Condition
    margin: Margin
    obstacle: str


class Tightest(NamedTuple):
    score: float  # -2 for an equation, which has no margin
    relation: Condition
    case: Coordinates
    sides: tuple[float, float] | None
    is_tie: bool


def _closeness(relation: Condition, margin: Margin) -> Floats:
    """Relative to the sides, every case would be equally far from a bare zero."""
    return margin.score(margin.terms + 1 if number(0) in relation.children else margin.sides)


class SearchState:
    def __init__(
        self, written: Claim, solved: Solved, rng: np.random.Generator, quick: bool = False
    ) -> None:
        """`solved` is what is searched. Its cases stand for points of the claim as written."""
        self.written, self._quick = written, quick
        self.solved, self.claim, self.rng = solved, solved.claim, rng
        self.space = CaseSpace(self.claim)
        self.counts = Counts(self.space, solved, rng)
        self.kept = Kept()
        self._typical_work = sum(map(cost, self.claim.relations)) * _PER_FLOAT_COST
        self.is_costly = self._typical_work > _COSTLY
        self.least_precision = least_precision(self.claim)
        self.has_open_violation = False  # one that balls tried and could not decide
        self.open_case = ""  # a small one that nothing settles, and so may well be false
        self.finding: Finding | None = None
        self.suspicions: list[Suspicion] = []
        self._dubious = self._undefined_solutions = 0
        self.obstacle = ""  # why balls last left a case undecided
        self.swept: tuple[float, float] | None = None  # the only variable, without a gap
        self.swept_every_jump = True
        self.swept_cases = 0.0  # the length of that part of it which may meet the hypotheses
        self.box = 0  # if all variables are integers, so many values of each were tried together
        self.listed_by = ""  # the method, if the cases were the solutions of the hypotheses
        self.tightest: Tightest | None = None
        self.work = 0.0
        self.case_work = 0.0  # of one case in the latest batch
        self.batch_work = 3000.0  # what one batch should cost
        self.probe_steps = 5000

    @property
    def is_over(self) -> bool:
        enough = 1 if self._quick else _MOST_SUSPICIONS
        return bool(self.finding) or len(self.suspicions) >= enough

    @property
    def batch_size(self) -> int:
        wanted = self.batch_work / self.case_work if self.case_work else 0
        return int(min(max(wanted, _SMALLEST_BATCH), LARGEST_BATCH))

    def charge(self, evaluator: FloatEvaluator) -> None:
        self.work += _PER_BATCH + evaluator.cost * _PER_FLOAT_COST

    @property
    def sieving(self) -> float:
        """The work that has gone into tables of running totals."""
        return sum(self.kept.tables.values()) * _PER_FLOAT_COST

    @contextmanager
    def on_credit(self, work: float) -> Iterator[None]:
        """Meanwhile, those tables may grow until they have cost so much."""
        before, self.kept.credit = self.kept.credit, max(work - self.sieving, 0) / _PER_FLOAT_COST
        try:
            yield
        finally:
            self.kept.credit = before

    def screen(
        self, batch: Batch, precision: Precision = FULL, claim: Claim | None = None
    ) -> Screened:
        """Evaluate cases without counting them, on the claim or on a part of it."""
        allowed, sieving = max(self.batch_work, _HARD_CASES) / _PER_FLOAT_COST, self.sieving
        screened = Screened(claim or self.claim, batch, allowed, precision, self.kept)
        _ = screened.counted
        work = screened.cost * _PER_FLOAT_COST + len(batch) * len(batch.columns) * _PER_COORDINATE
        self.work += work + _PER_BATCH
        if len(batch) >= _SMALLEST_BATCH and not claim:
            # A run of cheap or excluded cases must not lead to one vast batch of costly ones.
            spared = self._typical_work * (len(batch) - len(screened.kept))
            each = (work - (self.sieving - sieving) + spared) / len(batch)
            self.case_work = max(each, self.case_work / 8)
        return screened

    def test(self, batch: Batch, urgent: int = 0, precision: Precision = FULL) -> Screened:
        """Count the cases, queue the doubtful ones, and put an apparent violation to balls."""
        screened = self.screen(batch, precision)
        self.counts.record(screened, urgent)
        failing = np.flatnonzero(screened.fails & screened.sure)
        if len(failing) and not self.is_over:
            with self.on_credit(0):
                self._confirm(batch, screened.kept[most_ordinary(screened, failing)])
        return screened

    def note_tightest(self, screened: Screened) -> float:
        """Returns the best score in this batch."""
        best = -np.inf
        for relation, margin in zip(self.claim.relations, screened.margins, strict=False):
            closeness = -2.0 if is_equation(relation) else _closeness(relation, margin)
            scores = np.where(screened.counted & np.isfinite(closeness), closeness, -np.inf)
            row = scores.argmax()
            if scores[row] > (self.tightest.score if self.tightest else -np.inf):
                case, sides = screened.batch.case(screened.kept[row]), None
                if isinstance(margin, Sides) and not (
                    margin.left.is_complex or margin.right.is_complex
                ):
                    left, right = (
                        np.broadcast_to(x.value, scores.shape)[row]
                        for x in (margin.left, margin.right)
                    )
                    sides = left, right
                is_tie = np.broadcast_to(margin.gap >= -margin.noise, scores.shape)[row]
                self.tightest = Tightest(scores[row], relation, case, sides, is_tie)
            best = max(best, scores[row])
        return best

    def certify(self, case: Coordinates, steps: int, bits: int = DEFAULT_MAX_BITS) -> Certificate:
        """On the claim that is searched, so a failure is only a proposal."""
        return self._charged(certify(self.claim, self.space.point(case), max_bits=bits, work=steps))

    def judge(self, case: Coordinates, failure: Certificate) -> tuple[Finding | None, Certificate]:
        """Put a failure to the claim as it was written."""
        steps = _JUDGING_STEPS + max(min(8 * failure.work, 2 * DEFAULT_WORK), failure.work)
        if failure.status is Status.UNDEFINED and self.solved.values and self.written.is_scalar:
            # Mostly it is a solution that has no value, so each further attempt gets less.
            self._undefined_solutions += 1
            steps //= self._undefined_solutions**2
            found = self._charged(certify(self.written, self.original_point(case), work=steps))
            if not found.status.is_failure:
                return None, found
        try:
            ruling, found = on_witness(self.written, self.witness(case), steps)
        except ClaimError as error:  # past a limit of the language
            return None, Certificate(Status.UNDECIDED, reason=error.cause)
        return Finding(case, failure, ruling) if ruling else None, self._charged(found)

    def witness(self, case: Coordinates) -> dict[str, str]:
        return written(self.original_point(case))

    def try_point(self, point: Point, steps: int = DEFAULT_WORK) -> Certificate:
        """A point that is given and not drawn. It is not counted."""
        case = self.space.case(point)
        return self._conclude(Doubt(case, None), self.certify(case, steps))

    def settle(self, doubt: Doubt, steps: int | None = None) -> None:
        self._conclude(doubt, self.certify(doubt.case, steps or self.probe_steps, _PROBE_BITS))

    def test_exactly(self, case: Coordinates) -> bool:
        """Put a case straight to balls. Returns whether they decided it."""
        certificate = self.certify(case, self.probe_steps)
        reason = VAGUE if certificate.admissible else UNSURE
        self.counts.skipped[reason] += 1
        return self._conclude(Doubt(case, reason), certificate).status is not Status.UNDECIDED

    def is_settled(self, case: Coordinates, extra_steps: int = 0) -> bool:
        """Whether balls show that the case does not fail. It is not counted again."""
        certificate = self.certify(case, self.probe_steps + extra_steps, _PROBE_BITS)
        status = self._conclude(Doubt(case, None), certificate).status
        return not (status is Status.UNDECIDED or status.is_failure)

    def original_point(self, case: Coordinates) -> Point:
        point = self.space.point(case)
        solutions = {name: substitute(value, point) for name, value in self.solved.values.items()}
        names = dict.fromkeys([*self.written.variables, *self.solved.members])
        return {name: solutions.get(name) or point[name] for name in names}

    def _charged(self, certificate: Certificate) -> Certificate:
        self.work += _PER_CERTIFICATE + certificate.work
        return certificate

    def _confirm(self, batch: Batch, row: int) -> None:
        case = batch.case(row)
        before = self.work
        evidence = self._cross_check(case)
        if not evidence and self._dubious >= _MOST_DUBIOUS:
            return
        self._dubious += not evidence
        steps = max(DEFAULT_WORK, self.probe_steps, int(self.sieving))
        if self._quick or not evidence:
            steps = min(steps, _DUBIOUS_WORK * self.probe_steps)
        # Balls integrate faster and more often with success at a simple point.
        first_failing = partial(self._first_failing, before + _SIMPLIFYING)
        simple = case if self._quick else simplify(case, first_failing)
        if any(simple == earlier.case for earlier in self.suspicions):
            simple = case
        for candidate in dict.fromkeys([simple, batch.case(row, Fraction)]):
            certificate = self.certify(candidate, steps)
            if certificate.status.is_failure or certificate.status is Status.UNDECIDED:
                break
        certificate = self._conclude(Doubt(candidate, UNCONFIRMED), certificate)
        if certificate.status is Status.UNDECIDED:
            for each in (candidate, case):
                if evidence := self._cross_check(each):
                    self.suspicions.append(Suspicion(each, *evidence, certificate.reason))
                    break

    def _cross_check(self, case: Coordinates) -> tuple[Condition, Margin] | None:
        batch = self.space.place_exactly([case])
        evaluator = FloatEvaluator(batch.env, kept=self.kept)
        evidence = credible_violation(self.claim, evaluator)
        self.charge(evaluator)
        return evidence

    def _first_failing(self, limit: float, cases: Sequence[Coordinates]) -> Coordinates | None:
        """The first case that fails in floats, if it comes before the work reaches the limit."""
        while cases and self.work < limit:
            some, cases = cases[: self.batch_size], cases[self.batch_size :]
            screened = self.screen(self.space.place_exactly(some))
            if len(failing := screened.kept[screened.fails & screened.sure]):
                return some[int(failing[0])]
        return None

    def _conclude(self, doubt: Doubt, certificate: Certificate) -> Certificate:
        if certificate.status.is_failure and not self.finding:
            self.finding, certificate = self.judge(doubt.case, certificate)
        if certificate.status is Status.UNDECIDED:
            self.obstacle = certificate.reason
            is_open = doubt.reason == UNSETTLED or CIRCULAR in certificate.reason
            is_small = all(
                isinstance(x, Fraction) and complexity(x)[1] < _SMALL_BITS for x in doubt.case
            )
            if is_open and is_small and certificate.admissible and not self.open_case:
                where = show_point(self.witness(doubt.case)) or "its one case"
                self.open_case = f"Nothing settles the claim at {where}: {certificate.reason}."
            self.has_open_violation |= doubt.reason == UNCONFIRMED
        elif doubt.reason:
            self.counts.skipped[doubt.reason] -= 1
            if certificate.status is Status.EXCLUDED or self._is_idle(doubt.case, certificate):
                self.counts.skipped[NOT_MET] += 1
            else:
                self.counts.count_exactly(doubt.case, self._as_floats(doubt.case))
        return certificate

    def _is_idle(self, case: Coordinates, certificate: Certificate) -> bool:
        tests = tuple(filter(None, map(exercised, self.claim.relations)))
        if not tests or certificate.status.is_failure:
            return False
        claim, steps = Claim(self.claim.variables, tests, ()), 2 * certificate.work + _PER_BATCH
        return not self._charged(certify(claim, self.space.point(case), work=steps)).admissible

    def _as_floats(self, case: Coordinates) -> Floats | None:
        """The coordinates under which floats would count the case, unless it is beyond them."""
        floats = np.array([column[0] for column in self.space.place_exactly([case]).columns])
        for entry, value in zip(case, floats, strict=True):
            if not np.isfinite(value):
                return None
            if isinstance(entry, Fraction) and entry not in (value, short_form(float(value))):
                return None
        return floats
