"""Expansions for series and limits, whose terms may hold integer functions, sums and products."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from flint import acb, ctx, fmpq

from harness.language.rules import filled
from harness.language.tree import (
    INF,
    Binder,
    Call,
    Choice,
    Compare,
    Constant,
    Expr,
    Name,
    call,
    number,
    substitute,
    walk,
)
from harness.language.types import Type
from harness.rigorous.calculus.asymptotics import Asymptotics
from harness.rigorous.calculus.combinations import (
    Constants,
    V,
    remembered,
    without_full_turns,
)
from harness.rigorous.calculus.growth import (
    FACTORIAL,
    LOG,
    MIN_START,
    POWER,
    Beyond,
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
from harness.rigorous.calculus.rewriting import integer_forms, split_logarithm, without_factor
from harness.rigorous.calculus.riemann_sums import riemann_sum
from harness.rigorous.calculus.smooth_pieces import index_range
from harness.rigorous.calculus.summation import Summed, summed
from harness.rigorous.calculus.sums import logarithm, over_range
from harness.rigorous.point.evaluator import BallEvaluator, apply
from harness.rigorous.point.values import (
    ONE,
    ZERO,
    NoValue,
    Undecided,
    Undefined,
    Value,
    as_ball,
    disc,
    integer,
    is_nonzero,
    magnitude,
    radius,
)

_TAIL_STARTS = (16, 128, 1024, 16384)
_MAX_TAIL_LENGTH = 12
_MAX_WRITTEN = 16
# Stirling's series begins with this many terms that grow.
_STEEP_LENGTH = 3
# Without a tail the head can only show a pole, which needs few bits.
_POLE_BITS = 128
_NO_TAIL = "no bound was found for its tail"


def head_and_tail(
    expr: Binder, first: int, constants: Constants, latest: int | None = None
) -> tuple[Value, Value, Summed]:
    """The first terms folded, and the sum of the others, or of their logarithms, with its constant.

    Without a `latest` start for the others, they converge, and the constant is their sum.
    """
    body = expr.body if expr.kind == "Sum" else logarithm(expr).body
    starts = [max(first, 0) + offset for offset in _TAIL_STARTS]
    if latest is not None:
        starts = sorted({min(start, latest) for start in starts})
    best = None
    for start in starts:
        if start < first or start < MIN_START:
            continue
        try:
            constant, tail = _tail(body, expr.variable, start, constants, latest is None)
        except NoValue as failure:
            if isinstance(failure, Undefined) and expr.kind == "Sum":
                raise
            if start < starts[-1] and ctx.prec <= _POLE_BITS:
                over_range(expr, first, start - 1, constants.evaluator)  # a term may be undefined
            continue
        head = over_range(expr, first, start - 1, constants.evaluator)
        if latest is None and expr.type is not Type.COMPLEX:
            constant = apply("re", constant)
        best = head, constant, tail
        size = magnitude(head + constant) if expr.kind == "Sum" else 1
        noise = radius(head) if expr.kind == "Sum" else 0
        if radius(constant) <= size * as_ball(fmpq(2)) ** (-ctx.prec // 2) + noise:
            break
    if best is None:
        if latest is None:
            _try_late_poles(expr, first, constants.evaluator)
        raise Undecided(_NO_TAIL)
    return best


def _try_late_poles(expr: Binder, first: int, evaluator: BallEvaluator) -> None:
    """Raises Undefined if the term at or just after a shift, as in 1/(k - 10**6), has no value."""
    calls = (node for node in walk(expr.body) if isinstance(node, Call))
    for shift in (arg for node in calls if node.function in ("add", "sub") for arg in node.args):
        if expr.variable in shift.free or not shift.free <= expr.free:
            continue
        try:
            index = integer(apply("floor", apply("abs", evaluator.value(shift))))
        except NoValue:  # it may stand in a branch that is never taken
            continue
        if index is not None and index >= max(first, _TAIL_STARTS[0]):
            with suppress(Undecided):
                over_range(expr, index, index + 1, evaluator)


def _tail(
    body: Expr, variable: str, start: int, constants: Constants, is_whole: bool
) -> tuple[Value, Summed]:
    lengths = [min(ctx.prec // 12, _MAX_TAIL_LENGTH)]
    if any(_is_steep(node, variable) for node in walk(body)):
        lengths = [_STEEP_LENGTH, lengths[0] + _STEEP_LENGTH]
    for length in lengths:
        beyond = Beyond(fmpq(start), length, constants.evaluator.work, at_integers=True)
        expansion = Sequences(variable, beyond, constants)
        terms = expansion.terms(body)
        # A tail that falls exponentially needs only a rough bound.
        if all(vanishes(term.scale) and term.scale[0][0] > POWER for term in terms):
            break
    tail = summed(terms, beyond, is_whole)
    lasting = [term for term in tail.closed if not vanishes(term.scale)] if is_whole else []
    with suppress(Undecided):
        constant = tail.constant()
        if not lasting:
            return constant, tail
        lead = beyond.leading(beyond.collect(lasting))
        if grows(lead.scale) and is_nonzero(lead.size):
            raise Undefined("it diverges")
    if is_whole and expansion.has_no_sum(body):
        raise Undefined("it diverges")
    raise Undecided(_NO_TAIL)


def _is_steep(node: object, variable: str) -> bool:
    match node:
        case Call("pow", (base, exponent)):
            return variable in exponent.free and base != call("neg", number(1))
        case Call("gamma" | "factorial" | "binomial") | Binder("Product"):
            return variable in node.free
    return False


class Sequences(Asymptotics):
    """As the variable tends to infinity, with rates and frequencies that can cancel exactly."""

    _keeps_twists = True

    def __init__(self, variable: str, beyond: Beyond, constants: Constants) -> None:
        super().__init__(variable, False, beyond, constants.evaluator)
        self._constants = constants

    def has_no_sum(self, expr: Expr) -> bool:
        """Its values keep to one side and fall too slowly, or they stay away from 0."""
        lead = self.leading(expr)
        if is_nonzero(lead.size) and diverges(lead.scale):
            return True
        scale = self._factored(expr, may_turn=True)[0].scale
        return not scale or grows(scale)

    def _constant(self, expr: Expr) -> Value:
        return self._constants.value(expr)

    def _as_rate(self, value: V) -> V:
        return remembered(value)

    def _apply(self, function: str, *args: Value) -> Value:
        return self._constants.applied(function, *args)

    def _to_factor(self, expr: Expr, may_turn: bool) -> Terms:
        """Waves are kept if the first term leads alone, and others differ by (-1)**x at most."""
        terms = self.terms(expr)
        if any(term.turns for term in terms):
            first, *rest = terms
            inverse = raised(first.scale, -ONE)
            if (may_turn or not first.turns) and all(
                vanishes(times(term.scale, inverse))
                and (not term.steady or without_full_turns(2 * (term.wave - first.wave)) == 0)
                for term in rest
            ):
                return terms
        return self.calm(expr)

    def _compound(self, expr: Expr) -> Terms:
        if isinstance(expr, Binder) and expr.kind in ("Sum", "Product") and not expr.over_primes:
            return self._accumulated(expr)
        for form in self._forms(expr):
            with suppress(Undecided):
                return self.terms(form)
        match expr:
            case Call("exp", (Call("mul", (Constant("I"), x)),)) if x.type is not Type.COMPLEX:
                # A complex product would forget how the frequency was made.
                first, *rest = self.calm(x) or [Term(ZERO)]
                if first.steady and first.scale == power_of_x(ONE):
                    wave = Term(ONE, (), remembered(first.size))  # type: ignore[arg-type]
                    return self._beyond.product([wave], self._exp_of(scaled(rest, acb(0, 1))))
        return super()._compound(expr)

    def _forms(self, expr: Expr) -> Iterator[Expr]:
        """Each is equal to the expression wherever it has an expansion."""
        match expr:
            case Call("log", (argument,)) if argument.type is not Type.COMPLEX:
                yield from filter(None, [split_logarithm(argument)])
            case Call("abs", (argument,)):
                if argument.type is Type.COMPLEX or any(t.turns for t in self.terms(argument)):
                    yield from self._size_forms(argument)
            case Call("pow", (base, exponent)) if self._variable not in base.free:
                yield from self._exponential_forms(base, exponent)
            case Call("pow", (base, exponent)) if self._variable not in exponent.free:
                if isinstance(self._constant(exponent), acb):
                    yield filled("exp(y*log(x))", base, exponent)
            case Call("pow", (base, exponent)) if self._is_whole(exponent):
                if base.type is not Type.COMPLEX and self.leading(base).size < 0:  # type: ignore[operator]
                    yield filled("cos(pi*y)*(-x)**y", base, exponent)
            case Call("bernoulli" | "binomial" | "fibonacci" as function, args) if self._is_whole(
                args[-1]
            ):
                yield from integer_forms(expr)
                if function == "binomial" and self._variable not in args[0].free:
                    top = integer(self._constant(args[0]))
                    if top is not None and top >= 0 and self._truth(Compare("<", *args)):
                        yield number(0)

    def _size_forms(self, expr: Expr) -> Iterator[Expr]:
        """The absolute value factor by factor, since waves have no sign to go by."""
        match expr:
            case Choice(condition, then, otherwise):
                yield call("abs", then if self._truth(condition) else otherwise)
            case Call("mul" | "div" as function, args):
                yield call(function, *(call("abs", arg) for arg in args))
            case Call("neg" | "complex", (argument,)):
                yield call("abs", argument)
            case Call("pow", (base, exponent)) if self._is_whole(exponent):
                yield call("pow", call("abs", base), exponent)

    def _exponential_forms(self, base: Expr, exponent: Expr) -> Iterator[Expr]:
        value = self._constant(base)
        if value == 0:
            if exponent.type is not Type.COMPLEX and self._truth(Compare(">", exponent, number(0))):
                yield number(0)
        elif self._is_whole(exponent):
            # At integers any logarithm of the base will do.
            if not isinstance(value, acb):
                if value < 0:
                    yield filled("cos(pi*y)*(-x)**y", base, exponent)
            elif isinstance(base, Call) and base.function == "exp":
                yield filled("exp(x*y)", base.args[0], exponent)
            else:
                is_unit = self._evaluator.decide(Compare("==", call("abs", base), number(1)))
                size = "1" if is_unit else "abs(x)**y"
                turn = "arg(-x) + pi" if value.real < 0 else "arg(x)"
                yield filled(f"{size}*exp(I*(({turn})*y))", base, exponent)

    def _is_whole(self, expr: Expr) -> bool:
        if self._beyond.at_integers:
            expr = substitute(expr, {self._variable: Name(self._variable, Type.INTEGER)})
        return expr.type <= Type.INTEGER

    def _accumulated(self, expr: Binder) -> Terms:
        if self._variable in expr.body.free - {expr.variable}:
            if (written := self._written_out(expr)) is not None:
                return self.terms(written)
            if expr.kind == "Product":
                return self.terms(call("exp", logarithm(expr)))
            if (plainer := without_factor(expr, self._variable)) is not None:
                return self.terms(plainer)
            ends = [self.calm(end) for end in expr.ends]
            return riemann_sum(expr, self._variable, ends, self._beyond, self._evaluator)
        try:
            return self._partial(expr)
        except Undecided:
            if expr.kind == "Sum" or not all(map(self._is_whole, expr.ends)):
                raise
        # The factors may end up negative. An expansion exists only if the range is not empty.
        sign = self.terms(filled("cos(pi*(y - x + 1))", *expr.ends))
        return self._beyond.product(sign, self._partial(replace(expr, body=call("neg", expr.body))))

    def _written_out(self, expr: Binder) -> Expr | None:
        if any(self._variable in end.free for end in expr.ends):
            return None
        first, last = index_range(expr, self._evaluator)
        if first is None or last is None or last - first >= _MAX_WRITTEN:
            return None
        total: Expr = number(0 if expr.kind == "Sum" else 1)
        for k in range(first, last + 1):
            part = substitute(expr.body, {expr.variable: number(k)})
            total = call("add" if expr.kind == "Sum" else "mul", total, part)
        return total

    def _partial(self, expr: Binder) -> Terms:
        low, high = expr.ends
        stop = call("add", self._rounded(high, "floor"), number(1))
        if self._variable in low.free:
            begin = self._rounded(low, "ceiling")
            latest = self._least(begin)
            _, _, tail = head_and_tail(expr, min(latest, _TAIL_STARTS[1]), self._constants, latest)
            head: Value = ZERO if expr.kind == "Sum" else ONE
            moving = tail.moving()
            total = scaled(self._at(moving, begin), -ONE)
            if high != INF and self._truth(Compare("<=", low, high)):
                total += self._at(moving, stop)
            elif high != INF or not all(vanishes(term.scale) for term in moving):
                raise Undecided(_NO_TAIL)
        else:
            first, _ = index_range(replace(expr, ends=(low, INF)), self._evaluator)
            if first is None or low == INF:
                raise Undecided(_NO_TAIL)
            head, constant, tail = head_and_tail(expr, first, self._constants, self._least(stop))
            total = [Term(constant), *self._at(tail.moving(), stop)]
        if expr.kind == "Sum":
            return self._beyond.collect([Term(head), *total])
        logarithms = self._calmed(self._beyond.collect(total), expr.type is not Type.COMPLEX)
        return self._beyond.product([Term(head)], self._exp_of(logarithms))

    def _rounded(self, end: Expr, function: str) -> Expr:
        return end if self._is_whole(end) else call(function, end)

    def _least(self, end: Expr) -> int:
        """An integer below all the values of an end that grows."""
        lead = self.leading(end)
        if isinstance(lead.size, acb) or not (grows(lead.scale) and lead.size > 0):
            raise Undecided(_NO_TAIL)
        least = lead.size / magnitude(self._beyond.span(Term(ONE, raised(lead.scale, -ONE))))
        return int(min(float(as_ball(least).lower()), 2.0**40)) - 1

    def _at(self, terms: Terms, end: Expr) -> Terms:
        """Terms in an index, at an index that depends on the variable."""
        result: Terms = []
        for term in terms:
            size = disc(magnitude(term.size), is_complex=True) if term.turns else term.size
            factors = [Term(size, steady=term.steady and not term.turns)]
            for level, rate in term.scale:
                base = call("log", end) if level == LOG else end
                if level in (POWER, LOG):
                    factor = self._power(base, rate)
                else:
                    factor = self._exp_of(scaled(self._exponent(level, end), rate))
                factors = self._beyond.product(factors, factor)
            result += factors
        return result

    def _exponent(self, level: fmpq, end: Expr) -> Terms:
        if level == FACTORIAL:
            return self.calm(filled("x*log(x)", end))
        return self._calmed(self._power(end, level), is_real=True)
