"""From a claim to its goals."""

from contextlib import suppress
from itertools import chain, islice
from math import lcm

from flint import ctx

from harness.language.analysis import is_never_negative
from harness.language.claim import Claim
from harness.language.tree import (
    INF,
    MINUS_INF,
    Call,
    Choice,
    Compare,
    Condition,
    Expr,
    Number,
    PythonCall,
    call,
    number,
    walk,
)
from harness.rigorous.prover.algebra import sign_sets
from harness.rigorous.prover.algebra.complexes import over_the_reals
from harness.rigorous.prover.algebra.facts import whole_end
from harness.rigorous.prover.algebra.intervals import HIGH, LOW, Span
from harness.rigorous.prover.algebra.polynomials import Ring
from harness.rigorous.prover.budget import Budget, Exhausted, Stuck
from harness.rigorous.prover.calculus.definedness import can_be_tested
from harness.rigorous.prover.hints import Hints, Indefinite
from harness.rigorous.prover.points import Proof
from harness.rigorous.prover.region import Attempt, Region
from harness.rigorous.prover.tactics.attempts import FULL_DEPTH, search
from harness.rigorous.prover.tactics.boxes import bounded_below, is_boxed
from harness.rigorous.prover.tactics.cases import MAX_MODULUS, residues
from harness.rigorous.prover.tactics.goals import ALGEBRA, each

# About 0.4 s, which only an attempt that keeps finding plausible goals uses up.
DEFAULT_STEPS = 200_000
_PRECISION = 64
_SAMPLES_KEPT = 3


def prove(claim: Claim, hints: Hints, steps: int = DEFAULT_STEPS) -> Proof | None:
    """A proof that the claim is defined and true on its whole domain, which may be empty."""
    with ctx.workprec(_PRECISION):
        if any(isinstance(part, PythonCall) for node in claim.nodes for part in walk(node)):
            return None  # nothing is known of such a function between its points
        questions: dict[Indefinite, None] = {}  # noted, and left unanswered, in the first attempt
        if proof := _proof(claim, Attempt(Ring(Budget(steps)), hints, questions.setdefault), steps):
            return proof
        if any(map(primitive := hints.primitives(), questions)):
            return _proof(claim, Attempt(Ring(Budget(steps)), hints, primitive), steps)
    return None


def _proof(claim: Claim, attempt: Attempt, steps: int) -> Proof | None:
    # An exponent may be beyond floats, and goals may nest beyond Python's stack.
    with suppress(Stuck, Exhausted, OverflowError, RecursionError):
        real = over_the_reals(claim)
        regions = _regions(real, attempt)
        method = each(
            _shown(part, relation, steps) for relation in real.relations for part in regions
        )
        if method:
            drawn = (islice(part.samples.points(), _SAMPLES_KEPT) for part in regions)
            return Proof(
                method, points=tuple(islice(chain.from_iterable(drawn), 4 * _SAMPLES_KEPT))
            )
    return None


def _regions(claim: Claim, attempt: Attempt) -> list[Region]:
    """A cover of the points that meet the hypotheses, all of which are shown to be defined."""
    region = Region(attempt)
    for name, domain in claim.variables.items():
        span = Span(integer=domain.kind == "int")
        ends = ((LOW, domain.low, domain.low_closed), (HIGH, domain.high, domain.high_closed))
        for side, tree, closed in ends:
            if tree not in (INF, MINUS_INF):
                if not region.defines(tree):
                    raise Stuck
                end = region.poly(tree), closed
                span = span.with_end(
                    side, *(whole_end(region, side, *end) if span.integer else end)
                )
        region, _ = region.extended(span, name)
    regions = [region]
    for name, modulus in _moduli(claim).items():
        regions = [part for region in regions for part in residues(region, name, modulus)]
    for assumption in claim.assumptions:
        if not all(can_be_tested(region, assumption) for region in regions):
            raise Stuck
        regions = [part for region in regions for part in region.given(assumption)]
    return regions


def _moduli(claim: Claim) -> dict[str, int]:
    """For the integers whose remainders choose between branches or are assumed."""
    nodes = [part for node in claim.relations for part in walk(node)]
    conditions = [
        *claim.assumptions,
        *(node.condition for node in nodes if isinstance(node, Choice)),
    ]
    moduli: dict[str, int] = {}
    for node in (part for condition in conditions for part in walk(condition)):
        match node:
            case Call("mod", (dividend, Number(value))):
                for name, domain in claim.variables.items():
                    if name in dividend.free and domain.kind == "int":
                        moduli[name] = lcm(moduli.get(name, 1), value.numerator)
    return {name: modulus for name, modulus in moduli.items() if 1 < modulus <= MAX_MODULUS}


def _shown(region: Region, relation: Condition, steps: int) -> str | None:
    """Short algebra comes first, then boxes on the claim as written, then the longer search."""
    if not isinstance(relation, Compare):
        raise Stuck
    region.ring.budget.left = steps  # all that came before has succeeded
    allowed = sign_sets.OF_RELATION[relation.op]
    sides = relation.left, relation.right
    if not allowed & sign_sets.POSITIVE:
        sides, allowed = (sides[1], sides[0]), sign_sets.flipped(allowed)
    gap = region.solved(call("sub", *sides))
    # Expanding a sum of squares would hide that it is one.
    is_plain = allowed == sign_sets.NONNEGATIVE and sides[1] == number(0)
    if is_plain and is_never_negative(sides[0]) and region.defines(gap):
        return ALGEBRA
    if allowed in (sign_sets.POSITIVE, sign_sets.NONNEGATIVE) and is_boxed(region, gap.free):
        # Boxes find a tie at once in one variable, and at great cost in several.
        method = _by_tactics(region, gap, allowed, 0 if len(gap.free) == 1 else 1)
        if method := method or bounded_below(region, gap, allowed, Budget(2 * steps)):
            return method
    return _by_tactics(region, gap, allowed, FULL_DEPTH)


def _by_tactics(region: Region, gap: Expr, allowed: int, depth: int) -> str | None:
    with suppress(Stuck):
        if region.defines(gap):
            return search(region, region.poly(gap), allowed, depth)
    return None
