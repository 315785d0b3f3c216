"""What an expression does as one variable grows without bound, with a rigorous remainder.

A finite end is brought here by the substitution u = 1/x. An expansion exists only if the
expression is defined for every x beyond the start.
"""

from collections.abc import Callable
from contextlib import suppress
from math import factorial

from flint import acb, arb, fmpq

from harness.language.analysis import is_continuous
from harness.language.functions import record_of
from harness.language.functions.record import ALWAYS
from harness.language.rules import filled
from harness.language.tree import (
    Call,
    Choice,
    Compare,
    Condition,
    Expr,
    Logic,
    Name,
    Number,
    call,
    number,
    substitute,
)
from harness.language.types import Type
from harness.rigorous.calculus.combinations import V
from harness.rigorous.calculus.growth import (
    FACTORIAL,
    LOG,
    POWER,
    Beyond,
    Scale,
    Term,
    Terms,
    diverges,
    grows,
    power_of_x,
    raised,
    scaled,
    times,
    vanishes,
)
from harness.rigorous.calculus.rewriting import rewritten, stirling_form, unbounded_form
from harness.rigorous.calculus.taylor import coefficients
from harness.rigorous.point.arithmetic import add, div, mul, power
from harness.rigorous.point.evaluator import BallEvaluator, apply
from harness.rigorous.point.integers import binomial
from harness.rigorous.point.values import (
    ONE,
    ZERO,
    NoValue,
    Real,
    Undecided,
    Undefined,
    Value,
    as_ball,
    compare,
    disc,
    hull,
    integer,
    is_nonzero,
    magnitude,
    real,
)

Coefficients = Callable[[Value, int], list[Value]]  # of a function at a ball, up to an order

# Higher powers are cheaper by the binomial series than by multiplying out.
_MAX_MULTIPLIED = 12
_NO_BOUND = "no bound was found near an end of the range"
_PARTNERS = {"exp": "exp", "sin": "cos", "cos": "sin", "sinh": "cosh", "cosh": "sinh"}
# The logarithms of the levels that are not exponentials of a power.
_EXPONENTS: dict[fmpq, Scale] = {POWER: ((LOG, ONE),), FACTORIAL: ((POWER, ONE), (LOG, ONE))}


class Asymptotics:
    """Expansions as `variable` tends to infinity, or, if `at_zero`, down to 0 like 1/x.

    `holomorphic` gives parameters complex balls around their real ones in the evaluator; then only
    steps that keep the expression holomorphic in them are taken.
    """

    _keeps_twists = False

    def __init__(
        self,
        variable: str,
        at_zero: bool,
        beyond: Beyond,
        evaluator: BallEvaluator,
        holomorphic: Callable[[Expr], Value] | None = None,
    ) -> None:
        self._variable = variable
        self._at_zero = at_zero
        self._beyond = beyond
        self._evaluator = evaluator
        self._holomorphic = holomorphic
        self._known: dict[Expr, Terms | None] = {}

    def terms(self, expr: Expr) -> Terms:
        if expr not in self._known:
            self._known[expr] = None
            # Undefined proves nothing here: it may come from an identity, like log(0) in 0**x.
            with suppress(NoValue):
                self._known[expr] = self._without_false_constant(expr, self._build(expr))
        terms = self._known[expr]
        if terms is None:
            raise Undecided(_NO_BOUND)
        return terms

    def calm(self, expr: Expr) -> Terms:
        """The terms with their waves bounded, and real if the expression is."""
        return self._calmed(
            self.terms(expr), not self._holomorphic and expr.type is not Type.COMPLEX
        )

    def _calmed(self, terms: Terms, is_real: bool) -> Terms:
        if not any(term.turns or isinstance(term.size, acb) for term in terms):
            return terms
        calmed = []
        for term in terms:
            bound = disc(magnitude(term.size), is_complex=True) if term.turns else term.size
            part = apply("re", bound) if is_real else bound
            calmed.append(Term(part, term.scale, ZERO, term.steady and not term.turns))
        return self._beyond.collect(calmed)

    def leading(self, expr: Expr) -> Term:
        """The whole expression as one term."""
        return self._beyond.leading(self.calm(expr))

    def integral(self, expr: Expr) -> Value:
        """The integral over the x beyond the start, or over the u = 1/x that they stand for."""
        jacobian = power_of_x(fmpq(-2)) if self._at_zero else ()
        total: Value = ZERO
        try:
            for term in self.calm(expr) if self._holomorphic else self.terms(expr):
                scale = times(term.scale, jacobian)
                total = add(total, self._beyond.integral(term._replace(scale=scale)))
        except Undecided:
            lead = self.leading(expr)
            if is_nonzero(lead.size) and diverges(times(lead.scale, jacobian)):
                raise Undefined("it diverges") from None
            raise
        return total

    def _constant(self, expr: Expr) -> Value:
        return (self._holomorphic or self._evaluator.value)(expr)

    def _as_rate(self, value: V) -> V:
        return value

    def _apply(self, function: str, *args: Value) -> Value:
        return apply(function, *args)

    def _to_factor(self, expr: Expr, may_turn: bool) -> Terms:
        return self.calm(expr)

    def _build(self, expr: Expr) -> Terms:
        if self._variable not in expr.free:
            return self._beyond.collect([Term(self._constant(expr))])
        if isinstance(expr, Name):
            return [Term(ONE, power_of_x(-ONE if self._at_zero else ONE))]
        try:
            return self._compound(expr)
        except Undecided:
            if self._holomorphic:
                raise
            return [Term(self._bound(expr), steady=False)]

    def _compound(self, expr: Expr) -> Terms:
        if isinstance(expr, Call):
            return self._call(expr)
        if isinstance(expr, Choice) and not self._holomorphic:
            return self.terms(expr.then if self._truth(expr.condition) else expr.otherwise)
        raise Undecided(_NO_BOUND)

    def _bound(self, expr: Expr) -> Value:
        if isinstance(expr, Call):
            args = [self._beyond.range(self.calm(arg)) for arg in expr.args]
            # A complex bound may stand for a real value, whose domain is narrower.
            record = record_of(expr.function)
            is_total = record.defined == ALWAYS and record.takes_complex
            if not is_total and any(isinstance(arg, acb) for arg in args):
                raise Undecided(_NO_BOUND)
            return apply(expr.function, *args)
        span = self._beyond.range(self.terms(Name(self._variable)))
        return self._evaluator.bind(self._variable, span).value(expr)

    def _without_false_constant(self, expr: Expr, terms: Terms) -> Terms:
        """Rounding leaves a constant term in cos(pi/2 - u), which algebra may remove."""
        if not self._at_zero or self._holomorphic or not terms or not isinstance(expr, Call):
            return terms
        first, *rest = terms
        if first.scale or not first.steady or first.wave != 0 or is_nonzero(first.size):
            return terms
        moving = frozenset({self._variable})
        if all(vanishes(t.scale) for t in rest) and is_continuous(expr, moving, _has_positive_base):
            outer = self._evaluator
            with suppress(NoValue):
                there = substitute(expr, {self._variable: number(0)})
                if BallEvaluator(outer.env, outer.work, outer.exact or {}).value(there) == 0:
                    return rest
        return terms

    def _truth(self, condition: Condition) -> bool:
        if isinstance(condition, Logic):
            return (all if condition.op == "and" else any)(map(self._truth, condition.parts))
        if not isinstance(condition, Compare):
            raise Undecided(_NO_BOUND)
        gap = self.leading(call("sub", condition.left, condition.right))
        decided = compare(condition.op, gap.size, ZERO)
        if decided is None:
            raise Undecided(_NO_BOUND)
        return decided

    def _call(self, expr: Call) -> Terms:
        function, first, last = expr.function, expr.args[0], expr.args[-1]
        if function in ("add", "sub"):
            second = scaled(self.terms(last), ONE if function == "add" else -ONE)
            return self._beyond.collect([*self.terms(first), *second])
        if function == "neg":
            return scaled(self.terms(first), -ONE)
        if function == "mul":
            return self._beyond.product(self.terms(first), self.terms(last))
        is_real = not self._holomorphic and all(arg.type is not Type.COMPLEX for arg in expr.args)
        if function == "pow" and self._variable not in last.free:
            return self._power(first, self._constant(last))
        if function == "exp":
            return self._exp(first)
        if function == "log":
            return self._log(first)
        plainer = rewritten(expr, is_real)
        if plainer is not None:
            return self.terms(plainer)
        argument = self.calm(first)
        if argument and grows(argument[0].scale):
            return self._of_unbounded(expr, is_real)
        if function in ("sin", "cos", "sinh", "cosh"):
            return self._compose(lambda x, n: self._cyclic(function, x, n), argument)
        if function in ("tanh", "coth"):
            pair = [call("sinh", first), call("cosh", first)]
            return self.terms(call("div", *(pair if function == "tanh" else pair[::-1])))
        if not is_real or len(expr.args) > 1:
            raise Undecided(_NO_BOUND)
        template, name = call(function, Name(self._variable)), self._variable
        return self._compose(
            lambda x, n: coefficients(template, name, self._evaluator.bind(name, x), n), argument
        )

    def _of_unbounded(self, expr: Call, is_real: bool) -> Terms:
        lead = as_ball(self.leading(expr.args[0]).size).real
        side = 1 if lead > 0 else -1 if lead < 0 else 0
        share: Value = hull(ZERO, ONE)
        if expr.function == "gamma" and side and not self._holomorphic:
            text = "exp(loggamma(x))" if side > 0 else "pi/sin(pi*x)/gamma(1 - x)"
            return self.terms(filled(text, *expr.args))
        if expr.function in ("loggamma", "digamma") and side > 0 and not self._holomorphic:
            count = max(1, self._beyond.length // 2)
            main, slack = stirling_form(expr, count)
            share = share if is_real else disc(arb(2) ** (count + 1), is_complex=True)
        else:
            main, slack = unbounded_form(expr, side, is_real)
        unknown = [Term(share, steady=False)]
        remainder = self._beyond.product(self.terms(slack), unknown)
        return self._beyond.collect([*self.terms(main), *remainder])

    def _compose(self, taylor: Coefficients, argument: Terms) -> Terms:
        """Taylor's formula about the constant term of a bounded argument."""
        centre = next((term for term in argument if not term.scale), Term(ZERO))
        step = [term for term in argument if term is not centre]
        order = self._beyond.length if centre.steady else 0
        reach = add(centre.size, self._beyond.range(step))
        result = [Term(taylor(reach, order)[order], steady=not step and centre.steady)]
        for size in reversed(taylor(centre.size, order)[:order]):
            result = self._beyond.collect([Term(size), *self._beyond.product(result, step)])
        return result

    def _cyclic(self, function: str, x: Value, order: int) -> list[Value]:
        """The Taylor coefficients of a function whose derivatives repeat."""
        own, other = self._apply(function, x), self._apply(_PARTNERS[function], x)
        cycle = {"sin": (own, other, -own, -other), "cos": (own, -other, -own, other)}.get(
            function, (own, other, own, other)
        )
        return [mul(cycle[k % 4], fmpq(1, factorial(k))) for k in range(order + 1)]

    def _factored(self, expr: Expr, may_turn: bool = False) -> tuple[Term, Terms]:
        """The first term, and the expression divided by it, whose real part is positive."""
        terms = self._to_factor(expr, may_turn)
        if not terms or not is_nonzero(terms[0].size):
            raise Undecided(_NO_BOUND)
        lead = terms[0]
        inverse = _power_of(lead, -ONE, div(ONE, lead.size))
        ratio = self._beyond.collect([Term(ONE), *self._beyond.product(terms[1:], [inverse])])
        if not as_ball(self._beyond.range(ratio)).real > 0:
            raise Undecided(_NO_BOUND)
        return lead, ratio

    def _power(self, base: Expr, exponent: Value) -> Terms:
        n = integer(exponent)
        if n is not None and 0 <= n <= _MAX_MULTIPLIED:
            result, factor = [Term(ONE)], self.terms(base)
            for _ in range(n):
                result = self._beyond.product(result, factor)
            return result
        lead, ratio = self._factored(base, may_turn=n is not None)
        if n is None and not as_ball(lead.size).real > 0:
            raise Undecided(_NO_BOUND)
        rate = real(exponent)
        outer = _power_of(lead, rate, self._apply("pow", lead.size, exponent))

        def taylor(x: Value, order: int) -> list[Value]:
            return [mul(binomial(rate, fmpq(k)), power(x, rate - k)) for k in range(order + 1)]

        return self._beyond.product([outer], self._compose(taylor, ratio))

    def _log(self, argument: Expr) -> Terms:
        lead, ratio = self._factored(argument)
        if not as_ball(lead.size).real > 0 or any(level == LOG for level, _ in lead.scale):
            raise Undecided(_NO_BOUND)
        terms = [Term(self._apply("log", lead.size), steady=lead.steady)]
        for level, rate in lead.scale:
            terms.append(Term(rate, _EXPONENTS.get(level, power_of_x(level)), ZERO, lead.steady))

        def taylor(x: Value, order: int) -> list[Value]:
            rest = (div(power(-x, fmpq(-k)), fmpq(-k)) for k in range(1, order + 1))
            return [apply("log", x), *rest]

        return self._beyond.collect([*terms, *self._compose(taylor, ratio)])

    def _exp(self, argument: Expr) -> Terms:
        return self._exp_of(self.calm(argument))

    def _exp_of(self, terms: Terms) -> Terms:
        """The terms are calm."""
        bounded = [term for term in terms if not term.scale or vanishes(term.scale)]
        result = self._compose(lambda x, n: self._cyclic("exp", x, n), bounded)
        for size, scale, _, steady, _ in terms:
            if not scale or vanishes(scale):
                continue
            level = _level_of(scale)
            if level is None:
                return self._exp_of_steep(self._beyond.leading(terms))
            rate, turning = (self._as_rate(real(apply(part, size))) for part in ("re", "im"))
            new = () if rate == 0 else ((level, rate),)
            if turning == 0 or (steady and level == 1):
                factor = Term(ONE, new, turning, steady)
            elif steady and level == POWER and self._keeps_twists:
                factor = Term(ONE, new, twist=turning)
            else:
                factor = Term(disc(arb(1), is_complex=True), new, ZERO, False)
            result = self._beyond.product(result, [factor])
        return result

    def _exp_of_steep(self, lead: Term) -> Terms:
        """An exponent that falls faster than -x, such as -exp(x), is below a multiple of it."""
        size = as_ball(lead.size).real
        ratio = self._beyond.span(Term(ONE, times(power_of_x(ONE), raised(lead.scale, -ONE))))
        if not size < 0:
            raise Undecided(_NO_BOUND)
        rate = (size.upper() / magnitude(ratio)).upper()
        unit = disc(arb(1), True) if isinstance(lead.size, acb) else hull(ZERO, ONE)
        return [Term(unit, ((ONE, rate),), ZERO, False)]


def _level_of(exponent: Scale) -> fmpq | None:
    """The level of the exponential of a scale that grows, if it has one."""
    for level, known in _EXPONENTS.items():
        if exponent == known:
            return level
    (level, rate), *others = exponent
    is_power = level == POWER and not others and isinstance(rate, fmpq)
    return rate if isinstance(rate, fmpq) and is_power and not 1 < rate <= FACTORIAL else None


def _power_of(term: Term, exponent: Real, size: Value) -> Term:
    """The exponent is an integer if the term turns."""
    wave, twist = (term.wave * exponent, term.twist * exponent) if term.turns else (ZERO, ZERO)
    return Term(size, raised(term.scale, exponent), wave, term.steady, twist)


def _has_positive_base(expr: Expr) -> bool:
    return isinstance(expr, Call) and isinstance(expr.args[0], Number) and expr.args[0].value > 0
