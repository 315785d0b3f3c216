"""Functions of the primes and of divisors."""

from math import inf

from harness.language.functions.record import ALWAYS, LINE, Function
from harness.language.types import Type

_COUNT = {Type.REAL: Type.NATURAL}

NUMBER_THEORY = {
    "primepi": Function(
        types=_COUNT,
        sympy="primepi",
        defined=ALWAYS,
        monotone=(LINE,),
        steps="x",
        steps_at_primes=True,
        cost=60,
    ),
    "isprime": Function(
        types=_COUNT,
        defined="x == floor(x)",
        values="[0, 1]",
        steps="x",
        steps_at_primes=True,
        cost=60,
    ),
    "mobius": Function(
        types={Type.REAL: Type.INTEGER},
        exact="moebius_mu",
        least_argument=1,
        sympy="mobius",
        defined="x >= 1 and x == floor(x)",
        values="[-1, 1]",
        steps="x",
        cost=300,
    ),
    "gcd": Function(
        arity=2,
        folds=True,
        types=_COUNT,
        exact="gcd",
        most_bits=inf,
        defined="x == floor(x) and y == floor(y)",
        steps="x",
    ),
}
