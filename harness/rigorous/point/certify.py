"""What is certain about a claim at one exact point."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from math import e, log10

from flint import acb, arb, ctx, fmpq

from harness.language.claim import Claim, Point
from harness.language.domains import Domain
from harness.language.printer import show
from harness.language.tree import INF, MINUS_INF, Compare, Name, Node
from harness.rigorous.point.arithmetic import simplest
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import (
    NoValue,
    Undecided,
    Undefined,
    Value,
    as_ball,
    integer,
    is_nonzero,
    magnitude,
    may_be_integer,
    real,
)
from harness.rigorous.point.work import DEFAULT_WORK, Work

# Enough to see x**2 beside 1 at x = 2**-1500.
DEFAULT_MAX_BITS = 4096
_FIRST_BITS = 64
# Sides that agree to about as many bits as a float has count as agreeing.
_AGREEING_BITS = 48
# Agreement is tested further only while a pass takes no more than a few milliseconds.
_CHEAP_STEPS = 4000
_SHOWN_DIGITS = 6
_MAX_SHOWN_DIGITS = 60
_SHOWN_EXACTLY_BITS = 24
_MAX_SHOWN_LENGTH = 120


class Status(Enum):
    HOLDS = "holds"
    AGREES = "agrees"  # an equality or a non-strict tie holds to high accuracy, if not exactly
    VIOLATED = "violated"
    UNDEFINED = "undefined"
    EXCLUDED = "excluded"  # outside the domain or the hypotheses
    UNDECIDED = "undecided"

    @property
    def is_failure(self) -> bool:
        return self in (Status.VIOLATED, Status.UNDEFINED)


@dataclass(frozen=True)
class Certificate:
    status: Status
    relation: Compare | None = None  # the first that does not certainly hold
    sides: tuple[str, str] | None = None  # its values, when it is violated
    reason: str = ""
    admissible: bool = False  # the point certainly meets the domain and every hypothesis
    work: int = 0  # the steps that were spent


def certify(
    claim: Claim, point: Point, *, max_bits: int = DEFAULT_MAX_BITS, work: int = DEFAULT_WORK
) -> Certificate:
    """Raise the precision until the answer is certain, or the bits or the work run out."""
    meter = Work(work)
    best = None
    first_gaps: dict[Compare, arb] = {}
    for bits in precisions(min(_FIRST_BITS, max_bits), max_bits):
        before = meter.spent
        with ctx.workprec(bits):
            # Most points need no algebra, so the first pass goes without.
            attempt = _Attempt(claim, point, meter, first_gaps, algebra=best is not None)
            found = attempt.run()
        if found.status not in (Status.UNDECIDED, Status.AGREES):
            return replace(found, work=meter.spent)
        if best is None or found.status is Status.AGREES or not meter.exhausted:
            best = found
        costly = bits > _FIRST_BITS and meter.spent - before > _CHEAP_STEPS
        if meter.exhausted or (costly and found.status is Status.AGREES):
            break
    assert best is not None
    return replace(best, work=meter.spent)


def precisions(bits: int, max_bits: int) -> Iterator[int]:
    """At least two, from the first to the last."""
    yield bits
    while True:
        bits = min(bits * (2 if bits < 256 else 4), max_bits)
        yield bits
        if bits == max_bits:
            return


class _Attempt:
    """One pass over the claim, at one precision."""

    def __init__(
        self, claim: Claim, point: Point, work: Work, first_gaps: dict[Compare, arb], algebra: bool
    ) -> None:
        self._claim = claim
        self._point = point
        self._first_gaps = first_gaps
        self._env: dict[str, Value] = {}
        self._evaluator = BallEvaluator(self._env, work, point if algebra else None)

    def run(self) -> Certificate:
        try:
            obstacle = self._obstacle()
        except NoValue as failure:
            return _failed(failure)
        return obstacle or self._relations()

    def _obstacle(self) -> Certificate | None:
        """Why the point is not certainly admissible."""
        unsure = None
        try:
            for condition, holds in self._hypotheses():
                if holds is False:
                    verb = "has no value in its domain" if isinstance(condition, Name) else "fails"
                    return Certificate(Status.EXCLUDED, reason=_about(condition, verb))
                if holds is None:
                    unsure = unsure or _about(condition, "is too close to call")
        except NoValue:
            # What follows a doubtful guard may never be reached.
            if unsure is None:
                raise
        return Certificate(Status.UNDECIDED, reason=unsure) if unsure else None

    def _hypotheses(self) -> Iterator[tuple[Node, bool | None]]:
        decide = self._evaluator.decide
        for name, domain in self._claim.variables.items():
            variable = self._claim.variable(name)
            yield variable, self._assign(name, domain)
            if domain.low != MINUS_INF:
                above = Compare("<=" if domain.low_closed else "<", domain.low, variable)
                yield above, decide(above)
            if domain.high != INF:
                below = Compare("<=" if domain.high_closed else "<", variable, domain.high)
                yield below, decide(below)
        for assumption in self._claim.assumptions:
            yield assumption, decide(assumption)

    def _assign(self, name: str, domain: Domain) -> bool:
        """Give the variable its value, unless that is no number of the domain's kind."""
        try:
            value = self._evaluator.value(self._point[name])
            value = acb(value) if domain.kind == "complex" else real(value)
        except Undefined:
            return False
        if domain.kind == "int" and integer(value) is None:
            if may_be_integer(value):
                raise Undecided(f"{name} is not known to be an integer")
            return False
        self._env[name] = value
        return True

    def _relations(self) -> Certificate:
        weakest = Certificate(Status.HOLDS, admissible=True)
        for relation in self._claim.relations:
            found = self._relation(relation)
            if found is None:
                continue
            found = replace(found, relation=relation, admissible=True)
            if found.status.is_failure:
                return found
            if weakest.status is not Status.UNDECIDED:
                weakest = found
        return weakest

    def _relation(self, relation: Compare) -> Certificate | None:
        try:
            holds = self._evaluator.decide(relation)
        except NoValue as failure:
            return _failed(failure)
        if holds:
            return None
        left, right = self._evaluator.value(relation.left), self._evaluator.value(relation.right)
        if holds is False:
            return Certificate(Status.VIOLATED, sides=describe_sides(left, right))
        if relation.op in ("==", "<=", ">=") and self._agree(relation, left, right):
            return Certificate(Status.AGREES)
        return Certificate(Status.UNDECIDED, reason="the two sides are too close to tell apart")

    def _agree(self, relation: Compare, left: Value, right: Value) -> bool:
        gap = magnitude(left - right)
        # Where both sides may be zero, the first gap is all that tells the size of their terms.
        size = self._first_gaps.setdefault(relation, gap)
        if is_nonzero(left) or is_nonzero(right):
            size = max(as_ball(left).abs_lower(), as_ball(right).abs_lower())
        elif not gap < arb(2) ** -_AGREEING_BITS:
            return False
        return gap < size * arb(2) ** -_AGREEING_BITS


def _about(node: Node, verb: str) -> str:
    text = show(node)
    return f"{text if len(text) <= _MAX_SHOWN_LENGTH else text[:_MAX_SHOWN_LENGTH] + '...'} {verb}"


def _failed(failure: NoValue) -> Certificate:
    undefined = isinstance(failure, Undefined)
    reason = failure.cause
    if failure.node is not None:
        reason = f"{_about(failure.node, 'is undefined' if undefined else 'is unknown')}: {reason}"
    return Certificate(Status.UNDEFINED if undefined else Status.UNDECIDED, reason=reason)


def describe_sides(left: Value, right: Value) -> tuple[str, str]:
    """Both values in decimal, with enough digits to differ if they do."""
    digits = _SHOWN_DIGITS
    gap = left - right
    if is_nonzero(gap):
        ratio = max(magnitude(left), magnitude(right)) / as_ball(gap).abs_lower()
        digits = max(digits, int(min(float(ratio.log()) * log10(e), _MAX_SHOWN_DIGITS)) + 3)
    if digits > _MAX_SHOWN_DIGITS:
        shown = _decimal(right, _SHOWN_DIGITS)
        return f"{shown} + ({_decimal(gap, _SHOWN_DIGITS)})", shown
    return _decimal(left, digits), _decimal(right, digits)


def _decimal(value: Value, digits: int) -> str:
    if isinstance(value, acb):
        parts = (_decimal(simplest(part), digits) for part in (value.real, value.imag))
        return "{} + {}*I".format(*parts).replace("+ -", "- ")
    if isinstance(value, fmpq) and value.height_bits() <= _SHOWN_EXACTLY_BITS:
        return str(value)
    with ctx.workprec(4 * digits + _FIRST_BITS):
        ball = as_ball(value)
        if ball.rel_accuracy_bits() < 3 * digits:
            return ball.str(digits).strip("[]") if ball.contains(0) else ball.str(digits)
        return ball.mid().str(digits, radius=False)
