"""Improper integrals: Gauss rules where the integrand is holomorphic, expansions at the ends."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, inf, log

from flint import acb, arb, ctx, fmpq

from harness.language.tree import Binder, walk
from harness.language.types import Type
from harness.rigorous.calculus.asymptotics import Asymptotics
from harness.rigorous.calculus.columns import column
from harness.rigorous.calculus.growth import MIN_START, Beyond
from harness.rigorous.calculus.holomorphic import Holomorphic
from harness.rigorous.calculus.ranges import Ray, rays
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import (
    HALF,
    ZERO,
    NoValue,
    Undecided,
    Undefined,
    Value,
    as_ball,
    disc,
    hull,
    is_nonzero,
    magnitude,
    radius,
)

# Sums of the semi-axes of the ellipses tried around an interval. The first fits beside a
# singularity one interval's length away.
_ELLIPSES = (3, 10)
# A jump keeps one piece rough in each round. With this many, bisection is getting nowhere.
_MAX_ROUGH = 300
# An end is expanded up to this many times, ever closer to it, which passes scales of 2**-4000.
_MAX_EXPANSIONS = 14
_FIRST_LENGTH = 3
# A rough piece with an inner integral is evaluated once it is this many times shorter than its end.
_NESTED_SLICES = 64
_STEPS_PER_PIECE = 30


@dataclass
class _Piece:
    """Part of a ray; `high` is None for its tail. Without a value nothing is known yet."""

    ray: Ray
    low: fmpq
    high: fmpq | None
    attempt: int = 0  # counts the expansions of an end
    value: Value | None = None
    error: arb | None = None  # the part of the radius that refining could remove
    is_rough: bool = False

    @property
    def noise(self) -> arb:
        """The part of the radius that comes from rounding and from the parameters."""
        if self.value is None or self.error is None:
            return arb(0)
        return (radius(self.value) - self.error).upper()


def integral(expr: Binder, evaluator: BallEvaluator) -> Value:
    parts = rays(expr, evaluator)
    # Cost grows with the square of the accuracy when integrals nest, so those start with less.
    with ctx.workprec(ctx.prec * 5 // 8 if any(map(_is_nested, parts)) else ctx.prec):
        return _Integration(evaluator).run(parts)


@lru_cache(maxsize=256)
def _rule(points: int, bits: int) -> list[tuple[arb, arb]]:
    with ctx.workprec(bits):
        return [arb.legendre_p_root(points, k, weight=True) for k in range(points)]


class _Integration:
    def __init__(self, evaluator: BallEvaluator) -> None:
        self._evaluator = evaluator
        # The other half of the precision absorbs cancellation, as in exp(s) - 1 near 0.
        self._bits = ctx.prec // 2
        self._tolerance = arb(0)
        self._failure = Undecided("no bound was found for the integrand")

    def run(self, parts: list[Ray]) -> Value:
        pieces = []
        for ray in parts:
            pieces.append(self._piece(ray, ZERO, MIN_START if ray.unbounded else HALF))
            if ray.unbounded:
                pieces.append(self._piece(ray, MIN_START, None))
        # Each round halves the pieces that hold a jump, and so gains a bit.
        for _ in range(2 * self._bits + _MAX_EXPANSIONS):
            known = (as_ball(p.value).abs_lower() for p in pieces if p.value is not None)
            wanted = sum(known, arb(0)) * arb(2) ** -self._bits
            self._tolerance = max([wanted.upper(), *(piece.noise for piece in pieces)])
            coarse = [piece for piece in pieces if self._is_coarse(piece)]
            if not coarse or sum(piece.is_rough for piece in coarse) > _MAX_ROUGH:
                break
            pieces = [piece for piece in pieces if not self._is_coarse(piece)]
            for piece in coarse:
                pieces += self._refined(piece)
        total: Value = ZERO
        for piece in pieces:
            if piece.value is None:
                raise self._failure
            total += piece.value
        return total

    def _is_coarse(self, piece: _Piece) -> bool:
        return piece.error is None or piece.error > self._tolerance

    def _refined(self, piece: _Piece) -> list[_Piece]:
        ray, low, high, attempt = piece.ray, piece.low, piece.high, piece.attempt + 1
        if high is not None and (low > 0 or not piece.is_rough):
            middle = _middle(low, high)
            return [self._piece(ray, low, middle), self._piece(ray, middle, high)]
        if attempt > _MAX_EXPANSIONS:
            if piece.value is None:
                raise self._failure
            piece.error = arb(0)
            return [piece]
        if high is None:
            # Far out, a tail that oscillates would be too costly to cross.
            start = low * _stride(attempt - 3)
            return [self._piece(ray, low, start), self._piece(ray, start, None, attempt)]
        stop = min(high / _stride(attempt + 1), 1 / MIN_START)
        return [self._piece(ray, ZERO, stop, attempt), self._piece(ray, stop, high)]

    def _piece(self, ray: Ray, low: fmpq, high: fmpq | None, attempt: int = 0) -> _Piece:
        self._evaluator.work.spend(_STEPS_PER_PIECE)
        piece = _Piece(ray, low, high, attempt)
        weight = self._evaluator.value(ray.weight)
        try:
            if high is not None:
                self._between(piece, high, weight)
            if high is None or (low == 0 and piece.is_rough and attempt):
                self._at_end(piece, weight)
        except Undefined as failure:
            if is_nonzero(weight):
                raise
            self._failure = Undecided(f"perhaps {failure.cause}")
        except Undecided as failure:
            self._failure = failure
        return piece

    def _at_end(self, piece: _Piece, weight: Value) -> None:
        ray = piece.ray
        start = piece.low if piece.high is None else 1 / piece.high
        length = _FIRST_LENGTH + min(piece.attempt, self._bits // 4)
        beyond = Beyond(start, length, self._evaluator.work)
        expansion = Asymptotics(ray.variable, piece.high is not None, beyond, self._evaluator)
        value = expansion.integral(ray.body)
        if isinstance(value, acb) and ray.body.type is not Type.COMPLEX:
            value = value.real
        piece.value = value * weight
        piece.error = radius(value) * magnitude(weight)
        if piece.error < magnitude(piece.value) * arb(2) ** -self._bits:
            piece.error = arb(0)

    def _between(self, piece: _Piece, high: fmpq, weight: Value) -> None:
        ray, low = piece.ray, piece.low
        inner = self._evaluator.bind(ray.variable, hull(low, high))
        centre, half = as_ball((low + high) / 2), as_ball((high - low) / 2)
        reach = half * magnitude(weight)
        plans = []
        for ellipse in _ELLIPSES:
            wide, tall = ((ellipse + side * fmpq(1, ellipse)) / 2 * half for side in (1, -1))
            box = acb(centre + disc(wide).real, disc(tall).real)
            try:
                bound = magnitude(Holomorphic(inner, {ray.variable: box}).value(ray.body))
            except NoValue:
                break
            plans.append(self._plan(ellipse, bound * reach))
        if not plans:
            piece.is_rough = True
            # Over a wide ball an inner integral is costly and says little.
            if not _is_nested(ray) or (low > 0 and (high - low) * _NESTED_SLICES < high):
                with suppress(Undecided):
                    piece.value = inner.value(ray.body) * 2 * half * weight
                    piece.error = radius(piece.value)
            return
        points, error = min(
            plans,
            key=lambda plan: (
                plan[0] if plan[1] < 2 * plans[0][1] or plan[1] < self._tolerance else inf
            ),
        )
        rule = _rule(points, ctx.prec)
        nodes = [centre + half * node for node, _ in rule]
        values = column(ray.body, ray.variable, nodes, self._evaluator)
        total = sum((value * w for value, (_, w) in zip(values, rule, strict=True)), arb(0))
        piece.value = total * half * weight + disc(error, isinstance(total, acb))
        piece.error = error

    def _plan(self, ellipse: int, bound: arb) -> tuple[int, arb]:
        """A number of points, and the error of the Gauss rule with that many (Petras, 2002)."""
        # The bound overshoots the integral, so aim a little beyond the bits that are wanted.
        wanted = (self._bits + 8) * log(2)
        if self._tolerance > 0 and bound > 0:
            needed = float((bound / self._tolerance).log()) + 2
            wanted = max(0.0, min(needed, 2 * wanted))
        points = max(2, ceil(wanted / (2 * log(ellipse))) + 1)
        return points, (
            bound * 64 / (15 * (ellipse - 1) * arb(ellipse) ** (2 * points - 1))
        ).upper()


def _is_nested(ray: Ray) -> bool:
    return any(
        isinstance(node, Binder) and node.kind == "Integral" and ray.variable in node.free
        for node in walk(ray.body)
    )


def _stride(attempt: int) -> fmpq:
    return fmpq(2) ** (1 << max(0, attempt))


def _middle(low: fmpq, high: fmpq) -> fmpq:
    """Halfway, by exponent if the ends are of different sizes."""
    octaves = int((high / low).floor().bit_length()) - 1 if low > 0 else 0
    return low * 2 ** (octaves // 2) if octaves >= 2 else (low + high) / 2
