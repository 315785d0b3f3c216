"""The oracle's numbers: exact rationals, residues, and floats that refuse a close call."""

import math
import operator
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce

import mpmath
import sympy


class Undefined(Exception):
    pass


class Unknown(Exception):
    """The oracle cannot tell, or the language leaves it open."""


@dataclass(frozen=True)
class Residue:
    value: int
    modulus: int


def need(condition, failure=Undefined):
    if not condition:
        raise failure


def plain(x):
    return x.value if isinstance(x, Residue) else x


def sign(x):
    need(not isinstance(x, float) or abs(x) > 1e-7, Unknown)
    return (x > 0) - (x < 0)


def floor(x):
    sign(x - round(x))
    return math.floor(x)


def whole(x, least=-math.inf):
    need(floor(x) == x >= least)
    return int(x)


def inverse(x, modulus):
    need(math.gcd(whole(x), whole(modulus, 1)) == 1)
    return pow(int(x), -1, int(modulus))


def _in_ring(x, modulus):
    x = Fraction(plain(x))
    return x.numerator * inverse(x.denominator, modulus) % modulus


def _modulus(*values):
    return next((x.modulus for x in values if isinstance(x, Residue)), None)


def _moderate(*values):
    """Floats are trusted only where cancellation cannot reach the margin of `sign`."""
    need(all(x == 0 or 1e-4 < abs(x) < 1e4 for x in values), Unknown)


def _power(x, y):
    need(abs(y) <= 5000 and abs(x) < 10**400, Unknown)
    need(sign(x) or sign(y) >= 0)
    if floor(y) == y:
        return (x if isinstance(x, float) else Fraction(x)) ** int(y)
    need(sign(x) >= 0)
    if not isinstance(x, float) and not isinstance(y, float):
        exact = sympy.Rational(x) ** sympy.Rational(y)
        if exact.is_Rational:
            return Fraction(exact.p, exact.q)
    _moderate(x, y)
    return float(x) ** float(y)


def _quotient(x, y):
    need(sign(y))
    return x / (y if isinstance(y, float) else Fraction(y))


_OPERATORS = {
    "Add": operator.add,
    "Sub": operator.sub,
    "Mult": operator.mul,
    "Div": _quotient,
    "Mod": lambda x, y: x - y * floor(_quotient(x, y)),
    "Pow": _power,
}


def operate(name, x, y):
    if name == "Pow" and (m := _modulus(x)):
        n = whole(plain(y))
        return Residue(pow(x.value if n >= 0 else inverse(x.value, m), abs(n), m), m)
    if name not in ("Pow", "Mod") and (m := _modulus(x, y)):
        x, y = _in_ring(x, m), _in_ring(y, m)
        return Residue((x * inverse(y, m) if name == "Div" else _OPERATORS[name](x, y)) % m, m)
    result = _OPERATORS[name](x := plain(x), y := plain(y))
    if isinstance(result, float):
        _moderate(x, y, result)
    return result


def equal(x, y):
    if m := _modulus(x, y):
        return _in_ring(x, m) == _in_ring(y, m)
    return order(x, y) == 0


def order(x, y):
    return sign(operate("Sub", plain(x), plain(y)))


def small(n, most=10**6):
    need(abs(n) <= most, Unknown)
    return n


def _factors(n):
    return sympy.factorint(small(whole(n, 1), 10**18))


def _exactly(function, least, most):
    def call(n):
        value = function(small(whole(n, least), most))
        return Fraction(value.p, value.q)

    return call


def _digits(n, base=10):
    return sympy.ntheory.digits(whole(n, 0), whole(base, 2))[1:]


def _multiplicity(p, x):
    p = whole(p, 2)
    need(sign(x))
    need(not isinstance(x, float), Unknown)
    return sympy.multiplicity(p, abs(x.numerator)) - sympy.multiplicity(p, x.denominator)


def _binomial(x, k):
    k = small(whole(k), 500)
    return 0 if k < 0 else math.prod(_quotient(x - i, i + 1) for i in range(k))


def _log(x):
    need(sign(x) > 0)
    return 0 if x == 1 else math.log(x)


def _by_mpmath(function):
    def call(*args):
        _moderate(*args)
        try:
            value = mpmath.mpmathify(function(*map(float, args)))
        except (ArithmeticError, ValueError, mpmath.libmp.NoConvergence):
            raise Unknown from None
        need(mpmath.isfinite(value) and not sign(float(value.imag) or 0))
        return float(value.real)

    return call


def _hyp2f1(a, b, c, x):
    """On the cut a real value is an accident, unless the series ends."""
    value = mpmath.hyp2f1(a, b, c, x)
    need(x <= 1 or mpmath.im(value) or any(n <= 0 and n == int(n) for n in (a, b)), Unknown)
    return value


def _bessely(order, x):
    """At 0 some orders have a finite limit, and whether that is a value is a convention."""
    value = mpmath.bessely(order, x)
    need(x != 0 or not mpmath.isfinite(value), Unknown)
    return value


def _uppergamma(s, x):
    need(s > 0 or x != 0)  # The integral diverges, where mpmath gives gamma(s).
    return mpmath.gammainc(s, x)


def _lowergamma(s, x):
    need(s > 0 or x != 0)
    # mpmath's own recurses without end at some negative x.
    return mpmath.power(x, s) / s * mpmath.hyp1f1(s, s + 1, -x)


def _extended(function, otherwise):
    """From the naturals to the reals, with poles at the negative integers."""
    return lambda x: (_exactly(function, 0, 500) if floor(x) == x else _by_mpmath(otherwise))(x)


def _primes_to(x):
    return sympy.primerange(small(floor(x), 10**4) + 1)


SPECIAL = {
    name: _by_mpmath(getattr(mpmath, name))
    for name in ("besselj", "besseli", "besselk", "lambertw", "erfinv")
} | {
    "bessely": _by_mpmath(_bessely),
    "hyp2f1": _by_mpmath(_hyp2f1),
    "lowergamma": _by_mpmath(_lowergamma),
    "uppergamma": _by_mpmath(_uppergamma),
}
FUNCTIONS = SPECIAL | {
    "abs": abs,
    "sign": sign,
    "floor": floor,
    "ceiling": lambda x: -floor(-x),
    "sqrt": lambda x: _power(x, Fraction(1, 2)),
    "log": _log,
    "exp": lambda x: math.exp(small(x, 9)) if sign(x) else 1,
    "factorial": _extended(sympy.factorial, mpmath.factorial),
    "harmonic": _extended(sympy.harmonic, mpmath.harmonic),
    "binomial": _binomial,
    "fibonacci": _exactly(sympy.fibonacci, -math.inf, 5000),
    "bernoulli": _exactly(sympy.bernoulli, 0, 100),
    "gcd": lambda *xs: math.gcd(*map(whole, xs)),
    "lcm": lambda *xs: math.lcm(*map(whole, xs)),
    "mod_inverse": inverse,
    "multiplicity": _multiplicity,
    "totient": _exactly(sympy.totient, 1, 10**18),
    "mobius": _exactly(sympy.mobius, 1, 10**18),
    "divisor_sigma": lambda n, k=1: sum(d ** small(whole(k, 0), 99) for d in _divisors(n)),
    "divisor_count": lambda n: len(_divisors(n)),
    "liouville": lambda n: (-1) ** sum(_factors(n).values()),
    "mangoldt": lambda n: math.log(*_factors(n)) if len(_factors(n)) == 1 else 0,
    "primenu": lambda n: len(_factors(n)),
    "primeomega": lambda n: sum(_factors(n).values()),
    "isprime": lambda n: sympy.isprime(whole(n)),
    "primepi": lambda x: len(list(_primes_to(x))),
    "prime": lambda n: sympy.prime(small(whole(n, 1), 1000)),
    "nextprime": lambda x: sympy.nextprime(small(floor(x), 10**18)),
    "chebyshev_theta": lambda x: sum(map(math.log, _primes_to(x))),
    "chebyshev_psi": lambda x: _log(reduce(math.lcm, range(1, small(floor(x), 3000) + 1), 1)),
    "digits": _digits,
    "divisors": lambda n: frozenset(_divisors(n)),
    "primefactors": lambda n: frozenset(_factors(n)),
}


def _divisors(n):
    return sympy.divisors(small(whole(n, 1), 10**9))
