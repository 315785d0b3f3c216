"""Short exact numbers: finding them near a float, and writing them in the claim language."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import floor, log2, log10

from harness.language.printer import show
from harness.language.tree import Number

# Numbers with more digits than this are written with a power, if that is shorter.
_PLAIN_DIGITS = 7
# Each further digit is a candidate to certify. No float has more.
_MOST_DIGITS = 17
# The least integer that fails is seldom a rounding of a larger one, so these are all tried.
_SMALL_INTEGERS = 100


def exact_text(value: Fraction) -> str:
    """The shortest of `3/7`, `5*2**-1500`, `10**600` and `1 + 10**-30`."""
    if value < 0:
        text = exact_text(-value)
        return "-" + (text.replace(" + ", " - ") if " + " in text else text.replace(" - ", " + "))
    forms = [_single_term(value)]
    nearest = value.limit_denominator(12)
    if 0 < abs(value - nearest) < nearest / 10**_PLAIN_DIGITS:
        sign = "+" if value > nearest else "-"
        forms.append(f"{_single_term(nearest)} {sign} {_single_term(abs(value - nearest))}")
    if value > 10**_PLAIN_DIGITS:
        for round_ in (_power_near(value, 2), significant(value, 1)):
            if value != round_:
                sign = "+" if value > round_ else "-"
                forms.append(f"{_single_term(round_)} {sign} {_single_term(abs(value - round_))}")
    return min(forms, key=len)


def plainest_text(value: Fraction) -> str:
    """As `exact_text`, or as a decimal such as `1.2903583` if that is exact and shorter."""
    text, places = exact_text(value), _places(value.denominator, 10)
    if not 0 < places < len(text) or 10**places % value.denominator:
        return text
    whole, rest = divmod(int(abs(value) * 10**places), 10**places)
    if whole >= 10**_MOST_DIGITS:
        return text
    return min(text, f"{'-' * (value < 0)}{whole}.{rest:0{places}}", key=len)


def short_form(value: float) -> Fraction:
    """The short number that rounds to this float, as 1/10 does to 0.1, or else its exact value."""
    whole = Fraction(value)
    if whole.denominator < 10**_PLAIN_DIGITS:
        return whole
    decimal = f"{value:.11e}"
    if float(decimal) == value:
        return Fraction(decimal)
    fraction = snapped(whole, 10**5)
    return fraction if float(fraction) == value else whole


def simpler_values(value: Fraction) -> list[Fraction]:
    """Shorter numbers that are ever closer to the value, simplest first."""
    found = {Fraction(0), Fraction(1), Fraction(-1), Fraction(1, 2), Fraction(2)}
    found.update((Fraction(floor(value)), Fraction(floor(value) + 1)))
    found.update(snapped(value, 10**digits) for digits in range(1, _PLAIN_DIGITS))
    found.update(_roundings(value))
    found.update(round_ + value % 1 for round_ in (significant(value, 1), _power_near(value, 2)))
    if value.denominator == 1 and abs(value) > _SMALL_INTEGERS:
        found.update(Fraction(n if value > 0 else -n) for n in range(_SMALL_INTEGERS))
    for anchor in {snapped(value, 12), significant(value, 1), _power_near(value, 2)}:
        if abs(value - anchor) * 1000 < abs(anchor):
            found.update(anchor + offset for offset in _roundings(value - anchor))
    limit = complexity(value)
    ranked = sorted((complexity(other), other < 0, abs(other - value), other) for other in found)
    return [other for rank, _, _, other in ranked if rank < limit]


def snapped(value: Fraction, denominator: int) -> Fraction:
    """The closest fraction with at most this denominator: 3/7 from 0.4285714."""
    return value.limit_denominator(denominator)


def significant(value: Fraction, digits: int) -> Fraction:
    if not value:
        return value
    unit = Fraction(10) ** (floor(magnitude(value)) + 1 - digits)
    return round(value / unit) * unit


def magnitude(value: Fraction) -> float:
    """The decimal logarithm of the absolute value, at any scale."""
    return log10(abs(value.numerator)) - log10(value.denominator)


@lru_cache(maxsize=4096)
def complexity(value: Fraction) -> tuple[int, float]:
    """Smaller for numbers that a reader takes in more easily."""
    size = log2(abs(value.numerator) + value.denominator)
    return len(exact_text(abs(value))) - (value.denominator == 2), size


def _roundings(value: Fraction) -> Iterator[Fraction]:
    """Powers between the value and 1, and the value to ever more digits."""
    if not value:
        return
    sign = 1 if value > 0 else -1
    exponent = Fraction(round(magnitude(value)))
    yield from (_power_near(value, 2), Fraction(sign, 2))
    for shrunk in (exponent, exponent * 3 / 4, exponent / 2, exponent / 4, exponent / 16):
        yield sign * Fraction(10) ** round(significant(shrunk, 1))
    for digits in range(1, _MOST_DIGITS + 1):
        yield (rounded := significant(value, digits))
        if rounded == value:
            return


def _power_near(value: Fraction, base: int) -> Fraction:
    if not value:
        return value
    power: Fraction = Fraction(base) ** round(magnitude(value) / log10(base))
    return power if value > 0 else -power


def _single_term(value: Fraction) -> str:
    if max(value.numerator, value.denominator) < 10**_PLAIN_DIGITS:
        return str(value)
    forms = []
    for base in (10, 2):
        exponent = _valuation(value.numerator, base) - _places(value.denominator, base)
        rest = value / Fraction(base) ** exponent
        if exponent and rest.denominator == 1:
            forms.append((rest.numerator.bit_length(), rest, f"{base}**{exponent}"))
    if not forms:
        return show(Number(value))
    _, rest, power = min(forms)
    text = power if rest == 1 else f"{show(Number(rest))}*{power}"
    plain_length = log10(value.numerator) + log10(value.denominator) + 1
    return text if len(text) < plain_length else show(Number(value))


def _valuation(number: int, base: int) -> int:
    """How often the base, 2 or 10, divides the number."""
    twos = (number & -number).bit_length() - 1
    if base == 2:
        return twos
    low, high = 0, twos
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (low, middle - 1) if number % 5**middle else (middle, high)
    return low


def _places(denominator: int, base: int) -> int:
    """The digits after the point, for a fraction that ends in this base."""
    twos = _valuation(denominator, 2)
    return twos if base == 2 else max(twos, round(log2(denominator >> twos) / log2(5)))
