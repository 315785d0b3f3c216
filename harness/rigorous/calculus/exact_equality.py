"""Equalities that no precision can settle: sin(pi) == 0, log(4) == 2*log(2).

An expression becomes a quotient of polynomials in atoms such as pi, sqrt(2) or an integral. Atoms
may be related in ways not known here, so this shows that values are equal and never that they
differ. It is only asked about expressions that the evaluator has found to be defined.
"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from flint import acb, arb, fmpq, fmpq_mpoly, fmpq_mpoly_ctx, fmpz

from harness.language.tree import (
    INF,
    MINUS_INF,
    Binder,
    Call,
    Choice,
    Constant,
    Expr,
    Name,
    Number,
    call,
    number,
    substitute,
)
from harness.rigorous.calculus.smooth_pieces import branch
from harness.rigorous.point.members import spelled_out
from harness.rigorous.point.values import (
    HALF,
    ONE,
    ZERO,
    NoValue,
    Undecided,
    Value,
    as_ball,
    integer,
    radius,
    rational,
    to_fraction,
)

if TYPE_CHECKING:
    from harness.rigorous.point.evaluator import BallEvaluator

# Useful cases are small; these keep a failed attempt to about a millisecond.
_MAX_ATOMS = 40
_MAX_TERMS = 150
_MAX_EXPONENT = 24
_MAX_FACTORED_BITS = 40
_STEPS_PER_FORM = 20

_RING = fmpq_mpoly_ctx.get(("a", _MAX_ATOMS), "lex")
_PI = Constant("pi")
_I = Constant("I")
# The square of the sine of each first-quadrant multiple of pi where that is rational.
_SINE_SQUARED = {
    ZERO: ZERO,
    fmpq(1, 6): fmpq(1, 4),
    fmpq(1, 4): HALF,
    fmpq(1, 3): fmpq(3, 4),
    HALF: ONE,
}
_INVERSES = {"sin": "asin", "cos": "acos", "tan": "atan", "log": "exp"}


@dataclass(frozen=True)
class _Form:
    """The denominator's value is never zero."""

    top: fmpq_mpoly
    bottom: fmpq_mpoly

    @property
    def key(self) -> Hashable:
        # Not their text: printing a polynomial leaks memory in python-flint.
        return tuple(self.top.terms()), tuple(self.bottom.terms())

    @property
    def constant(self) -> fmpq | None:
        if not (self.top.is_constant() and self.bottom.is_one()):
            return None
        return ZERO if self.top.is_zero() else self.top.leading_coefficient()


def _constant(value: fmpq) -> _Form:
    return _Form(_RING.constant(value), _RING.constant(1))


class ExactEquality:
    def __init__(self, evaluator: BallEvaluator) -> None:
        self._evaluator = evaluator
        self._forms: dict[Expr, _Form] = {}
        self._atoms: dict[Hashable, _Form] = {}
        self._arguments: dict[tuple[str, Hashable], _Form] = {}  # by function and its value
        self._stairs: dict[tuple[str, Hashable], tuple[arb, _Form]] = {}
        self._powers: list[fmpq_mpoly] = []  # such as a**2 - 2, where a is sqrt(2)
        self._zeros: list[fmpq_mpoly] = []  # the equations that define roots

    def equal(self, left: Expr, right: Expr) -> bool:
        try:
            return self._is_zero(self._add(self._form(left), self._form(right), -1))
        except NoValue:
            return False

    def sharpened(self, expr: Expr, value: Value) -> Value:
        """The integer in a narrow ball if that is its exact value, and otherwise the ball."""
        if isinstance(value, fmpq) or value.is_exact() or not radius(value) < HALF:
            return value
        nearest = integer((value.real.mid() + HALF).mid().floor())
        if nearest is None or not value.contains(nearest) or not self.equal(expr, number(nearest)):
            return value
        return acb(nearest) if isinstance(value, acb) else fmpq(nearest)

    def _is_zero(self, form: _Form) -> bool:
        return form.top.is_zero() or any((form.top % zero).is_zero() for zero in self._zeros)

    def _quotient(self, top: fmpq_mpoly, bottom: fmpq_mpoly) -> _Form:
        if max(len(top), len(bottom)) > _MAX_TERMS:
            raise Undecided
        for relation in reversed(self._powers):
            top, bottom = top % relation, bottom % relation
        common = top.gcd(bottom) * bottom.leading_coefficient()
        return _Form(top / common, bottom / common)

    def _add(self, x: _Form, y: _Form, times: int = 1) -> _Form:
        return self._quotient(x.top * y.bottom + times * y.top * x.bottom, x.bottom * y.bottom)

    def _mul(self, x: _Form, y: _Form) -> _Form:
        return self._quotient(x.top * y.top, x.bottom * y.bottom)

    def _power(self, x: _Form, n: int) -> _Form:
        if abs(n) > _MAX_EXPONENT or (n < 0 and x.top.is_zero()):
            raise Undecided
        factor = x if n > 0 else _Form(x.bottom, x.top)
        result = _constant(ONE)
        for _ in range(abs(n)):
            result = self._mul(result, factor)
        return result

    def _atom(self, key: Hashable) -> _Form:
        if key not in self._atoms:
            if len(self._atoms) == _MAX_ATOMS:
                raise Undecided
            # Later atoms rank higher, so that division rewrites them in terms of earlier ones.
            generator = _RING.gen(_MAX_ATOMS - 1 - len(self._atoms))
            self._atoms[key] = _Form(generator, _RING.constant(1))
        return self._atoms[key]

    def _radical(self, x: _Form, degree: int) -> _Form:
        key = "root", degree, x.key
        if key not in self._atoms and x.bottom.is_one():
            self._powers.append(self._atom(key).top ** degree - x.top)
        return self._atom(key)

    def _fractional_power(self, x: _Form, exponent: fmpq) -> _Form:
        if exponent.q > _MAX_EXPONENT:
            raise Undecided
        if x.constant == 0 and exponent > 0:
            return x
        result = _constant(ONE)
        for base, times in _factors(x):
            whole, rest = divmod(int(exponent.p) * times, int(exponent.q))
            result = self._mul(result, self._power(base, whole))
            if rest:
                result = self._mul(result, self._power(self._radical(base, int(exponent.q)), rest))
        return result

    def _form(self, expr: Expr) -> _Form:
        if expr not in self._forms:
            self._evaluator.work.spend(_STEPS_PER_FORM)
            exact = rational(self._evaluator.value(expr))
            if expr not in self._forms:
                self._forms[expr] = self._build(expr) if exact is None else _constant(exact)
        return self._forms[expr]

    def _build(self, expr: Expr) -> _Form:
        exact = self._evaluator.exact or {}
        if isinstance(expr, Name) and expr.name in exact:
            return self._form(exact[expr.name])
        if expr == _I:
            return self._radical(_constant(-ONE), 2)
        if expr == Constant("E"):
            return self._applied("exp", _constant(ONE))
        if isinstance(expr, Choice):
            holds = self._evaluator.truth(expr.condition)
            return self._form(expr.then if holds else expr.otherwise)
        if isinstance(expr, Call):
            return self._call(expr)
        if written := spelled_out(expr, self._evaluator):
            return self._form(written)
        return self._binder(expr) if isinstance(expr, Binder) else self._atom(expr)

    def _closed(self, expr: Expr) -> Expr:
        values = dict(self._evaluator.exact or {})
        for name in expr.free:
            if isinstance(value := self._evaluator.env[name], fmpq):
                values[name] = Number(to_fraction(value))
        return substitute(expr, values)

    def _binder(self, expr: Binder) -> _Form:
        ends = list(expr.ends)
        if expr.over_primes and ends[1] != INF:
            ends[1] = call("primepi", ends[1])
        limits = tuple(end if end in (INF, MINUS_INF) else self._form(end).key for end in ends)
        body = substitute(expr.body, {expr.variable: Name("")})
        key = self._closed(replace(expr, body=body, variable="", ends=())), limits
        is_new = key not in self._atoms
        atom = self._forms[expr] = self._atom(key)
        if expr.kind == "Root" and is_new:
            zero = self._form(substitute(expr.body, {expr.variable: expr})).top
            if not zero.is_zero():
                self._zeros.append(zero)
        return atom

    def _call(self, expr: Call) -> _Form:
        function = expr.function
        smooth = branch(expr, self._evaluator)
        if smooth is not None:
            return self._form(smooth)
        x, *others = map(self._form, expr.args)
        if function == "complex":
            return x
        if function in ("add", "sub"):
            return self._add(x, others[0], 1 if function == "add" else -1)
        if function in ("mul", "div"):
            return self._mul(x, others[0] if function == "mul" else self._power(others[0], -1))
        if function == "neg":
            return _Form(-x.top, x.bottom)
        exponent = HALF if function == "sqrt" else others[0].constant if function == "pow" else None
        if exponent is not None and abs(exponent) < _MAX_EXPONENT:
            return self._fractional_power(x, exponent)
        if function == "pow" and expr.args[0] == Constant("E"):
            return self._exp(others[0])
        if function in ("min", "max") and self._is_zero(self._add(x, others[0], -1)):
            return x
        if others:
            return self._atom((function, x.key, *(other.key for other in others)))
        return self._special_value(expr, x) or self._applied(function, x)

    def _applied(self, function: str, x: _Form) -> _Form:
        atom = self._atom((function, x.key))
        self._arguments[function, atom.key] = x
        return atom

    def _special_value(self, expr: Call, x: _Form) -> _Form | None:
        function, argument = expr.function, expr.args[0]
        is_real = not isinstance(self._evaluator.value(argument), acb)
        inner = self._arguments.get((_INVERSES.get(function, ""), x.key))
        if inner is not None and is_real and not self._has_complex_atoms:
            return inner
        if function == "exp":
            return self._exp(x)
        if function == "log":
            total = _constant(ZERO)
            for base, times in _factors(x):
                total = self._add(total, self._applied("log", base), times)
            return total
        if function in ("sin", "cos", "tan"):
            return self._circular(function, x)
        if function in ("chebyshev_theta", "chebyshev_psi"):
            # Each is the logarithm of an integer that at least doubles wherever it changes.
            value = as_ball(self._evaluator.value(expr)).real
            for (name, _), (earlier, atom) in self._stairs.items():
                if name == function and abs(value - earlier) < HALF:
                    return atom
            self._stairs[function, x.key] = value, self._applied(function, x)
        if function in ("asin", "acos", "atan") and is_real:
            return self._angle(expr, x)
        return None

    @property
    def _has_complex_atoms(self) -> bool:
        """If so, log(exp(z)) need not be z."""
        given = self._evaluator.env.values()
        return _I in self._forms or any(isinstance(value, acb) for value in given)

    def _exp(self, x: _Form) -> _Form:
        """A product with one factor for each term of the exponent."""
        if not x.bottom.is_one():
            return self._applied("exp", x)
        result = _constant(ONE)
        for powers, coefficient in x.top.terms():
            term = _Form(_RING.term(ONE, powers), x.bottom)
            if coefficient.height_bits() > 3:
                term = self._mul(term, _constant(abs(coefficient)))
                coefficient /= abs(coefficient)
            base = self._arguments.get(("log", term.key))
            if base is None:
                base = self._applied("exp", self._mul(term, _constant(fmpq(1, coefficient.q))))
                coefficient = fmpq(coefficient.p)
            result = self._mul(result, self._fractional_power(base, coefficient))
        return result

    def _circular(self, function: str, x: _Form) -> _Form | None:
        turns = self._mul(x, self._power(self._atom(_PI), -1)).constant
        if turns is None:
            return None
        if function == "tan":
            sine, cosine = self._sine(turns), self._sine(turns + HALF)
            return self._mul(sine, self._power(cosine, -1))
        return self._sine(turns if function == "sin" else turns + HALF)

    def _sine(self, turns: fmpq) -> _Form:
        rest = turns - turns.floor()
        rest = min(rest, 1 - rest)
        if rest in _SINE_SQUARED:
            size = self._fractional_power(_constant(_SINE_SQUARED[rest]), HALF)
        else:
            size = self._atom(("sin of pi times", rest))
        return _Form(-size.top, size.bottom) if turns.floor() % 2 else size

    def _angle(self, expr: Call, x: _Form) -> _Form | None:
        """A twelfth of pi times an integer, if the inverse function confirms that guess."""
        twelfths = 12 * as_ball(self._evaluator.value(expr)).real / arb.pi()
        # Not `unique_fmpz`, which ends the process on some balls with vast exponents.
        guesses = [n for n in range(-6, 13) if twelfths.contains(n)]
        if len(guesses) != 1 or (expr.function == "atan" and abs(guesses[0]) == 6):
            return None
        angle = self._mul(self._atom(_PI), _constant(fmpq(guesses[0], 12)))
        image = self._circular(expr.function[1:], angle)
        return angle if image is not None and self._is_zero(self._add(image, x, -1)) else None


def _factors(x: _Form) -> list[tuple[_Form, int]]:
    """The prime powers of a small positive rational; anything else is its own one factor."""
    value = x.constant
    if value is None or value <= 0 or value.height_bits() > _MAX_FACTORED_BITS:
        return [(x, 1)]
    parts: list[tuple[fmpz, int]] = [*value.p.factor(), *((p, -n) for p, n in value.q.factor())]
    return [(_constant(fmpq(prime)), times) for prime, times in parts]
