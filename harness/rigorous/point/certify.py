"""What is certain about a claim at one exact point."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from itertools import repeat
from typing import Any

from flint import acb, arb, ctx, fmpq

from harness.language.claim import Claim, Point
from harness.language.domains import Domain
from harness.language.instances import instance, membership, value_for
from harness.language.printer import show
from harness.language.rules import domain_of
from harness.language.tree import (
    Call,
    Compare,
    Condition,
    Expr,
    Logic,
    Name,
    Node,
    Quantifier,
    substitute,
)
from harness.language.types import Sort
from harness.rigorous.point.decimals import are_vague, describe_sides
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.members import bound_to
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
    relation: Condition | None = None  # the first that does not certainly hold
    culprit: Condition | None = None  # the part of it that fails
    members: tuple[tuple[str, Expr], ...] = ()  # at which that part does, within quantifiers
    sides: tuple[str, str] | None = None  # its values, when it is violated
    reason: str = ""
    admissible: bool = False  # the point certainly meets the domain and every hypothesis
    work: int = 0  # the steps that were spent
    used_z3: bool = False


def certify(
    claim: Claim, point: Point, *, max_bits: int = DEFAULT_MAX_BITS, work: int = DEFAULT_WORK
) -> Certificate:
    """Raise the precision until the answer is certain, or the bits or the work run out."""
    written = claim.relations
    if not claim.is_scalar:
        values = _structured_values(claim, point)
        if values is None:
            return Certificate(Status.EXCLUDED, reason="a value is not of its variable's kind")
        claim, point = instance(claim, values), {**point, **values}
    meter = Work(work)
    best = None
    first_gaps: dict[Compare, arb] = {}
    for bits in precisions(min(_FIRST_BITS, max_bits), max_bits):
        before = meter.spent
        with ctx.workprec(bits):
            # Most points need no algebra, so the first pass goes without.
            attempt = _Attempt(claim, written, point, meter, first_gaps, algebra=best is not None)
            found = attempt.run()
        is_open = found.status is Status.UNDECIDED
        if best and best.status.is_failure and not found.status.is_failure:
            break  # the pass was only for better digits
        if best is None or not is_open or not meter.exhausted:
            best = found
        is_final = not (is_open or found.status is Status.AGREES or are_vague(found.sides))
        costly = bits > _FIRST_BITS and meter.spent - before > _CHEAP_STEPS
        if is_final or meter.exhausted or (costly and not is_open):
            break
    assert best is not None
    return replace(best, work=meter.spent + meter.proving, used_z3=meter.used_z3)


def _structured_values(claim: Claim, point: Point) -> Point | None:
    domains = {n: d for n, d in claim.variables.items() if d.sort is not Sort.NUMBER}
    values = {name: found for name, d in domains.items() if (found := value_for(point[name], d))}
    return values if len(values) == len(domains) else None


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
        self,
        claim: Claim,
        written: Sequence[Condition],
        point: Point,
        work: Work,
        first_gaps: dict[Compare, arb],
        algebra: bool,
    ) -> None:
        """`written` has the claim's relations with the names of its vectors, sets and functions."""
        self._claim, self._written = claim, written
        self._point = point
        self._first_gaps = first_gaps
        self._env: dict[str, Value] = {}
        self._evaluator = BallEvaluator(self._env, work, point if algebra else None)
        self._evaluator.suggested = {n: x for n, x in point.items() if n not in claim.variables}

    def run(self) -> Certificate:
        try:
            obstacle = self._obstacle()
        except NoValue as failure:
            return self._failed(failure)
        return obstacle or self._relations()

    def _obstacle(self) -> Certificate | None:
        """Why the point is not certainly admissible."""
        unsure = None
        try:
            for condition, holds in self._hypotheses():
                if holds is False:
                    verb = "has no value in its domain" if isinstance(condition, Name) else "fails"
                    return Certificate(Status.EXCLUDED, reason=self._about(condition, verb))
                if holds is None:
                    unsure = unsure or self._about(condition, "is too close to call")
        except NoValue:
            # What follows a doubtful guard may never be reached.
            if unsure is None:
                raise
        return Certificate(Status.UNDECIDED, reason=unsure) if unsure else None

    def _hypotheses(self) -> Iterator[tuple[Node, bool | None]]:
        decide = self._evaluator.decide
        for name, domain in self._claim.variables.items():
            variable = self._claim.variable(name)
            if domain.sort is not Sort.NUMBER:
                yield variable, self._is_member(self._point[name], domain)
                continue
            yield variable, self._assign(name, domain)
            for bound in domain.bounds(variable):
                yield bound, decide(bound)
        for assumption in self._claim.assumptions:
            yield assumption, decide(assumption)

    def _assign(self, name: str, domain: Domain) -> bool:
        """Give the variable its value, unless that is no number of the domain's kind."""
        if self._point[name].sort is not Sort.NUMBER:
            return False
        try:
            value = self._evaluator.value(self._point[name])
            value = acb(value) if domain.kind == "complex" else real(value)
        except Undefined:
            return False
        if domain.kind == "int" and integer(value) is None:
            if may_be_integer(value):
                raise Undecided(f"{name} is not known to be an integer")
            return False
        if domain.kind == "rational" and not isinstance(value, fmpq):
            raise Undecided(f"{name} is not known to be rational")
        self._env[name] = value
        return True

    def _is_member(self, value: Expr, domain: Domain) -> bool:
        try:
            return all(map(self._evaluator.truth, membership(value, domain)))
        except Undefined:
            return False

    def _relations(self) -> Certificate:
        weakest = Certificate(Status.HOLDS, admissible=True)
        for relation, written in zip(self._claim.relations, self._written, strict=True):
            found = self._relation(relation, written, self._evaluator)
            if found is None:
                continue
            found = replace(found, relation=written, admissible=True)
            if found.status.is_failure:
                return found
            if weakest.status is not Status.UNDECIDED:
                weakest = found
        return weakest

    def _relation(
        self, relation: Condition, written: Any, evaluator: BallEvaluator
    ) -> Certificate | None:
        try:
            holds = evaluator.decide(relation)
        except NoValue as failure:
            return self._within(relation, written, evaluator) or replace(
                self._failed(failure), culprit=written
            )
        if holds:
            return None
        if isinstance(relation, Compare):
            left, right = evaluator.value(relation.left), evaluator.value(relation.right)
            if holds is False:
                return Certificate(
                    Status.VIOLATED, culprit=written, sides=describe_sides(left, right)
                )
            if relation.op in ("==", "<=", ">=") and self._agree(relation, left, right):
                return Certificate(Status.AGREES)
        elif holds is False:
            return self._within(relation, written, evaluator) or Certificate(
                Status.VIOLATED, culprit=written
            )
        return Certificate(Status.UNDECIDED, reason="the two sides are too close to tell apart")

    def _within(
        self, relation: Condition, written: Any, evaluator: BallEvaluator
    ) -> Certificate | None:
        """The failure of a part that must be true for the whole to be."""
        found = None
        with suppress(NoValue):
            match relation:
                case Quantifier("ForAll") if member := evaluator.telling.get(relation):
                    inner, body = bound_to(relation, member, evaluator)
                    if found := self._relation(body, written.body, inner):
                        values = {relation.variable: member}
                        later = ((name, substitute(x, values)) for name, x in found.members)
                        found = replace(found, members=((written.variable, member), *later))
                case Logic("and", parts):
                    each = map(self._relation, parts, written.parts, repeat(evaluator))
                    found = next(filter(None, each), None)
                case Logic("or", (*earlier, last)) if (
                    relation.written or not isinstance(last, Compare)
                ) and not any(map(evaluator.truth, earlier)):
                    found = self._relation(last, written.parts[-1], evaluator)
        return found if found and found.status.is_failure else None

    def _agree(self, relation: Compare, left: Value, right: Value) -> bool:
        gap = magnitude(left - right)
        # Where both sides may be zero, the first gap is all that tells the size of their terms.
        size = self._first_gaps.setdefault(relation, gap)
        if is_nonzero(left) or is_nonzero(right):
            size = max(as_ball(left).abs_lower(), as_ball(right).abs_lower())
        elif not gap < arb(2) ** -_AGREEING_BITS:
            return False
        return gap < size * arb(2) ** -_AGREEING_BITS

    def _about(self, node: Node, verb: str) -> str:
        text = show(self._claim.as_written(node))
        return f"{text[:_MAX_SHOWN_LENGTH]}{'...' * (len(text) > _MAX_SHOWN_LENGTH)} {verb}"

    def _failed(self, failure: NoValue) -> Certificate:
        undefined = isinstance(failure, Undefined)
        node, reason = failure.node, failure.cause
        if isinstance(node, Call) and node.function == "outside":
            reason = self._about(node.args[0], "is outside the domain of what takes it")
        elif node is not None:
            if isinstance(node, Call) and undefined and (domain := domain_of(node)):
                reason = reason.replace(show(domain), show(self._claim.as_written(domain)))
            reason = f"{self._about(node, 'is undefined' if undefined else 'is unknown')}: {reason}"
        return Certificate(Status.UNDEFINED if undefined else Status.UNDECIDED, reason=reason)
