from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.language.parser import parse_expression
from harness.language.short_numbers import exact_text, plainest_text, short_form, simpler_values
from harness.search.inline.space import rational

TWO, TEN = Fraction(2), Fraction(10)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Fraction(-3, 7), "-3/7"),
        (TWO**-1500, "2**-1500"),
        (3 * TEN**6000, "3*10**6000"),
        (-1 - TEN**-30, "-1 - 10**-30"),
        (TWO**60 + Fraction(1, 2), "2**60 + 1/2"),
    ],
)
def test_numbers_are_written_briefly(value, text):
    assert exact_text(value) == text


@given(st.fractions(), st.sampled_from([TWO, TEN]), st.integers(-400, 400), st.integers(-3, 3))
def test_the_text_parses_to_the_same_number(factor, base, exponent, offset):
    value = factor * base**exponent + offset
    assert rational(parse_expression(exact_text(value))) == value


@given(st.integers(), st.sampled_from([2, 3, 5, 10]), st.integers(0, 30))
def test_a_decimal_parses_to_the_same_number(numerator, base, places):
    value = Fraction(numerator, base**places)
    assert rational(parse_expression(plainest_text(value))) == value


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_short_form_rounds_to_its_float(value):
    assert float(short_form(value)) == value


def test_small_fractions_are_found_near_a_float():
    assert short_form(317 / 1009) == Fraction(317, 1009)
    assert Fraction(17, 35) in simpler_values(Fraction(0.48571431))
