"""Taylor coefficients of an expression, enclosed over a ball."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from math import factorial
from typing import cast

from flint import acb, arb, arb_series, ctx, fmpq

from harness.language.functions import record_of
from harness.language.rules import derivative_of
from harness.language.tree import Binder, Call, Choice, Expr, Name, fresh_name, substitute, walk
from harness.rigorous.calculus.smooth_pieces import branch, unrolled
from harness.rigorous.point.evaluator import BallEvaluator, apply
from harness.rigorous.point.partials import partial_derivative
from harness.rigorous.point.values import (
    Undecided,
    Undefined,
    Value,
    as_ball,
    finite,
    hull,
    integer,
    is_nonzero,
    magnitude,
)
from harness.rigorous.point.work import DEFAULT_WORK, Work

# Longer sums cost more as series than a caller could use.
_MAX_UNROLLED = 256
_STEPS_PER_NODE = 8


def taylor(
    expr: Expr, variable: str, env: Mapping[str, Value], order: int, work: int | Work = DEFAULT_WORK
) -> list[Value]:
    """The coefficients of orders 0 to `order`, each enclosed over the whole of the balls.

    Raises Undecided unless the expression is real and smooth in the variable at all their points.
    """
    return coefficients(expr, variable, BallEvaluator(env, work), order)


def coefficients(expr: Expr, variable: str, evaluator: BallEvaluator, order: int) -> list[Value]:
    with _length(order + 1):
        series = _Expansion(variable, evaluator, order + 1).of(expr)
    return [evaluator.value(expr), *(series[k] for k in range(1, order + 1))]


@contextmanager
def _length(terms: int) -> Iterator[None]:
    """Arb cuts every series to `ctx.cap` terms without a word."""
    before, ctx.cap = ctx.cap, terms
    try:
        yield
    finally:
        ctx.cap = before


class _Expansion:
    def __init__(self, variable: str, evaluator: BallEvaluator, length: int) -> None:
        self._variable = variable
        self._evaluator = evaluator
        self._length = length
        self._known: dict[Expr, arb_series] = {}

    def of(self, expr: Expr) -> arb_series:
        if expr not in self._known:
            # The evaluator settles the domain, and its value is the tighter one on wide balls.
            value = as_ball(self._evaluator.value(expr))
            if isinstance(value, acb):
                raise Undecided("series are only for real values")
            rest = []
            if self._variable in expr.free:
                self._evaluator.work.spend(_STEPS_PER_NODE + self._length)
                try:
                    series = self._build(expr)
                except Undefined:
                    # Only a formula for the slope has failed, as sin(t)/t does at an end t = 0.
                    raise Undecided("it may not be smooth") from None
                if series.prec < self._length:
                    raise Undecided("it may not be smooth")
                rest = [finite(c) for c in series.coeffs()[1:]]
            self._known[expr] = self._series([value, *rest])
        return self._known[expr]

    def _series(self, terms: list[arb]) -> arb_series:
        return arb_series(terms, prec=self._length)

    def _build(self, expr: Expr) -> arb_series:
        if isinstance(expr, Name):
            return self._series([arb(0), arb(1)])
        if isinstance(expr, Choice):
            holds = self._evaluator.truth(expr.condition)
            if self._nearby().truth(expr.condition) == holds:
                return self.of(expr.then if holds else expr.otherwise)
        if isinstance(expr, Call):
            return self._call(expr)
        if isinstance(expr, Binder):
            return self._binder(expr)
        raise Undecided("it has no series")

    def _nearby(self) -> BallEvaluator:
        """Smoothness at the edge of a ball needs the same branch just beyond it."""
        centre = as_ball(self._evaluator.env[self._variable])
        size = magnitude(centre)
        margin = (size if size > 0 else arb(1)) * arb(2) ** (8 - ctx.prec)
        return self._evaluator.bind(self._variable, hull(centre - margin, centre + margin))

    def _call(self, expr: Call) -> arb_series:
        function, record = expr.function, record_of(expr.function)
        if not record.is_analytic and function != "pow":
            smooth = branch(expr, self._nearby())
            if smooth is None:
                raise Undecided("it may have a kink or a jump")
            return self.of(smooth)
        x, *others = map(self.of, expr.args)
        if function == "add":
            return x + others[0]
        if function == "sub":
            return x - others[0]
        if function == "mul":
            return x * others[0]
        if function == "div":
            return x * _inverse(others[0])
        if function == "pow":
            return self._power(x, expr.args[1])
        if function in ("sinh", "cosh", "tanh", "coth"):
            return self._hyperbolic(function, x)
        if function == "sqrt" and not x[0] > 0:
            raise Undecided("it may not be smooth")
        if function in ("neg", "factorial"):
            return -x if function == "neg" else (x + 1).gamma()
        if function in ("digamma", "harmonic"):
            return self._digamma(x + 1 if function == "harmonic" else x)
        if function == "zeta":  # its cost grows faster with the precision than any other's
            self._evaluator.work.spend(ctx.prec // 2)
        if native := getattr(x, str(record.ball), None):
            return cast(arb_series, native())
        slope = derivative_of(expr)
        if slope is None or expr in walk(slope):
            raise Undecided("it has no series")
        return self._antiderivative(self.of(slope), x)

    def _digamma(self, x: arb_series) -> arb_series:
        work, orders = self._evaluator.work, range(1, self._length)
        slopes = (partial_derivative("digamma", [x[0]], 0, k, work) / factorial(k) for k in orders)
        return self._composed([arb(0), *(as_ball(slope).real for slope in slopes)], x)

    def _antiderivative(self, slope: arb_series, x: arb_series) -> arb_series:
        """F(x) but for its constant term, where `slope` is F'(x)."""
        product = slope * self._series([k * x[k] for k in range(1, self._length)])
        return self._series([arb(0), *(product[k - 1] / k for k in range(1, self._length))])

    def _power(self, x: arb_series, exponent: Expr) -> arb_series:
        n = None if self._variable in exponent.free else integer(self._evaluator.value(exponent))
        if n is None:
            if not x[0] > 0:
                raise Undecided("it may not be smooth")
            return (self.of(exponent) * x.log()).exp()
        self._evaluator.work.spend(n.bit_length() * self._length)
        factor = x if n >= 0 else _inverse(x)
        result = self._series([arb(1)])
        for bit in f"{abs(n):b}":
            result = result * result * factor if bit == "1" else result * result
        return result

    def _hyperbolic(self, function: str, x: arb_series) -> arb_series:
        step = self._series([arb(0), *x.coeffs()[1:]])
        rising, falling = step.exp(), (-step).exp()
        odd, even = (rising - falling) / 2, (rising + falling) / 2
        if function in ("tanh", "coth"):
            # The addition formula, arranged so that nothing cancels where tanh is near 1.
            level = as_ball(apply(function, x[0])).real
            scale = as_ball(apply("cosh" if function == "tanh" else "sinh", x[0])).real
            slope = as_ball(apply("pow", scale, fmpq(-2))).real * (1 if function == "tanh" else -1)
            return odd * _inverse(even + odd * level) * slope
        sinh, cosh = (as_ball(apply(name, x[0])).real for name in ("sinh", "cosh"))
        return even * sinh + odd * cosh if function == "sinh" else even * cosh + odd * sinh

    def _binder(self, expr: Binder) -> arb_series:
        if expr.kind in ("Sum", "Product"):
            written = unrolled(expr, self._nearby(), _MAX_UNROLLED)
            if written is not None:
                return self.of(written)
        if expr.kind == "Derivative":
            name = fresh_name(expr.variable, self._evaluator.env)
            body = substitute(expr.body, {expr.variable: Name(name)})
            if self._variable not in body.free:
                inner = self._evaluator.bind(name, self._evaluator.value(expr.ends[0]))
                terms = coefficients(body, name, inner, self._length)
                slopes = [k * as_ball(terms[k]).real for k in range(1, self._length + 1)]
                return self._composed(slopes, self.of(expr.ends[0]))
        if expr.kind == "Integral" and self._variable not in expr.body.free - {expr.variable}:
            return self._moving_end(expr, expr.ends[1]) - self._moving_end(expr, expr.ends[0])
        raise Undecided("it has no series")

    def _moving_end(self, expr: Binder, end: Expr) -> arb_series:
        if self._variable not in end.free:
            return self._series([])
        inner = self._evaluator.bind(expr.variable, self._evaluator.value(end))
        terms = coefficients(expr.body, expr.variable, inner, self._length - 1)
        primitive = [as_ball(term).real / (k + 1) for k, term in enumerate(terms)]
        return self._composed([arb(0), *primitive], self.of(end))

    def _composed(self, terms: list[arb], x: arb_series) -> arb_series:
        step = self._series([arb(0), *x.coeffs()[1:]])
        result = self._series([])
        for term in reversed(terms):
            result = result * step + term
        return result


def _inverse(x: arb_series) -> arb_series:
    if not is_nonzero(x[0]):
        raise Undecided("perhaps it divides by zero")
    return x.inv()
