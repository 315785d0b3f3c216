"""Functions of the primes and of divisors, and the classical sequences."""

from functools import partial
from math import inf

from harness.language.functions.record import ALWAYS, LINE, REAL_OR_COMPLEX, Function, Regularity
from harness.language.types import Type

_COUNT = {Type.REAL: Type.NATURAL}
_SIGNED = {Type.REAL: Type.INTEGER}
_FROM_ONE = "x >= 1 and x == floor(x)"
_BOTH_WHOLE = "x == floor(x) and y == floor(y)"

_staircase = partial(Function, defined=ALWAYS, monotone=(LINE,), steps="x", cost=60)
_of_factors = partial(Function, factors=True, types=_COUNT, defined=_FROM_ONE, steps="x", cost=300)
_of_two = partial(Function, arity=2, types=_COUNT, defined=_BOTH_WHOLE, most_bits=inf, steps="x")

NUMBER_THEORY = {
    "primepi": _staircase(types=_COUNT, sympy="primepi", steps_at_primes=True, sieves=1),
    # The least prime above x
    "nextprime": _staircase(
        types=_COUNT, sympy="nextprime", values="[2, inf)", steps_at_primes=True, ball_cost=5
    ),
    "chebyshev_theta": _staircase(values="[0, inf)", steps_at_primes=True, ball_cost=30, sieves=1),
    "chebyshev_psi": _staircase(values="[0, inf)", cost=120, ball_cost=100, sieves=1),
    "prime": Function(
        types=_COUNT, sympy="prime", defined=_FROM_ONE, values="[2, inf)", steps="x", sieves=20
    ),
    "isprime": Function(
        types=_COUNT,
        defined="x == floor(x)",
        values="[0, 1]",
        steps="x",
        steps_at_primes=True,
        cost=60,
    ),
    "mobius": _of_factors(
        types=_SIGNED, exact="moebius_mu", least_argument=1, sympy="mobius", values="[-1, 1]"
    ),
    "liouville": _of_factors(types=_SIGNED, values="[-1, 1]"),
    "mangoldt": _of_factors(types={Type.REAL: Type.REAL}, values="[0, inf)"),
    "totient": _of_factors(sympy="totient", values="[1, inf)"),
    "primenu": _of_factors(sympy="primenu"),
    "primeomega": _of_factors(sympy="primeomega"),
    "divisor_count": _of_factors(sympy="divisor_count", values="[1, inf)"),
    "divisor_sigma": _of_factors(
        arity=2,
        last_default=1,
        sympy="divisor_sigma",
        defined=f"{_FROM_ONE} and y >= 0 and y == floor(y)",
        values="[1, inf)",
        ball_cost=10,
    ),
    "gcd": _of_two(folds=True, exact="gcd"),
    "lcm": _of_two(folds=True, exact="lcm"),
    "mod_inverse": _of_two(defined=f"{_BOTH_WHOLE} and y >= 1 and gcd(x, y) == 1", cost=300),
    # It needs an integer x >= 2 and a rational y != 0, which no condition can say.
    "multiplicity": _of_two(
        types={Type.INTEGER: Type.NATURAL} | _SIGNED, sympy="multiplicity", defined=None, cost=60
    ),
    "fibonacci": Function(
        types={Type.NATURAL: Type.NATURAL} | _SIGNED,
        sympy="fibonacci",
        defined="x == floor(x)",
        steps="x",
    ),
    # bernoulli(1) is +1/2
    "bernoulli": Function(
        types={Type.REAL: Type.RATIONAL},
        sympy="bernoulli",
        defined="x >= 0 and x == floor(x)",
        steps="x",
        ball_cost=30,
    ),
    # digamma(x + 1) + EulerGamma
    "harmonic": Function(
        types={Type.NATURAL: Type.RATIONAL} | REAL_OR_COMPLEX,
        sympy="harmonic",
        defined="x >= 0 or x != floor(x)",
        defined_in_plane="im(x) != 0 or re(x) >= 0 or re(x) != floor(re(x))",
        regularity=Regularity.ANALYTIC,
        cuts=(),
        monotone=((-1, inf),),
        cost=60,
        ball_cost=30,
    ),
}
