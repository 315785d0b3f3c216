"""Functions of the prime factors of an integer, and of divisibility."""

from collections import Counter
from collections.abc import Callable
from functools import reduce
from math import gcd, prod

from flint import arb, fmpq, fmpz

from harness.rigorous.point.arithmetic import div, mul, power, sub
from harness.rigorous.point.integers import whole, whole_from
from harness.rigorous.point.values import ONE, ZERO, Undecided, Undefined, Value, rational, real

# Factoring takes some milliseconds at this size, and soon takes minutes.
_MAX_FACTORED_BITS = 100
# A larger number, such as a factorial, may still fall apart under trial division.
_MAX_SMOOTH_BITS = 20_000
_TRIAL_PRIMES = 3000


def prime_factors(x: Value) -> dict[int, int]:
    """Each prime factor, with its exponent."""
    n = fmpz(whole_from(1, x))
    is_large = _MAX_FACTORED_BITS < n.bit_length() <= _MAX_SMOOTH_BITS
    found: Counter[int] = Counter()
    for part, times in n.factor(trial_limit=_TRIAL_PRIMES) if is_large else [(n, 1)]:
        if part.bit_length() > _MAX_FACTORED_BITS:
            raise Undecided("an argument is too large to factor")
        for prime, exponent in part.factor():
            found[int(prime)] += exponent * times
    return found


def _divisor_sigma(x: Value, y: Value) -> Value:
    k = fmpq(whole_from(0, y))

    def of_prime_power(prime: int, exponent: int) -> Value:
        if k == 0:
            return fmpq(exponent + 1)
        ratio = power(fmpq(prime), k)
        return div(sub(power(ratio, fmpq(exponent + 1)), ONE), sub(ratio, ONE))

    parts: list[Value] = [ONE, *(of_prime_power(p, e) for p, e in prime_factors(x).items())]
    return reduce(mul, parts)


def _mangoldt(x: Value) -> Value:
    primes = list(prime_factors(x))
    return arb(primes[0]).log() if len(primes) == 1 else ZERO


def _multiplicity(x: Value, y: Value) -> Value:
    base, number = whole_from(2, x), rational(real(y))
    if number is None:
        raise Undecided("an argument is not known to be rational")
    if number == 0:
        raise Undefined("every power divides zero")
    return fmpq(_times_dividing(fmpz(base), number.p) - _times_dividing(fmpz(base), number.q))


def _times_dividing(base: fmpz, n: fmpz) -> int:
    """Squaring the base takes few divisions, however large the answer."""
    if n % base:
        return 0
    even = 2 * _times_dividing(base * base, n)
    return even + int(n // base**even % base == 0)


def _mod_inverse(x: Value, y: Value) -> Value:
    modulus, residue = whole_from(1, y), whole(x)
    if gcd(residue, modulus) != 1:
        raise Undefined("it needs coprime integers")
    return fmpq(pow(residue, -1, modulus))


FORMS: dict[str, Callable[..., Value]] = {
    "totient": lambda x: fmpq(prod((p - 1) * p ** (e - 1) for p, e in prime_factors(x).items())),
    "divisor_count": lambda x: fmpq(prod(e + 1 for e in prime_factors(x).values())),
    "divisor_sigma": _divisor_sigma,
    "primenu": lambda x: fmpq(len(prime_factors(x))),
    "primeomega": lambda x: fmpq(sum(prime_factors(x).values())),
    "liouville": lambda x: (-ONE) ** sum(prime_factors(x).values()),
    "mangoldt": _mangoldt,
    "multiplicity": _multiplicity,
    "mod_inverse": _mod_inverse,
}
