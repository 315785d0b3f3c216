import pytest

from harness.language.reading import read_claim
from harness.mutation.inline_sharpness import tightest
from harness.search.outcome import Effort


def sharpness(claim, **variables):
    return tightest(read_claim(claim, variables), Effort())


def test_a_slack_bound_has_its_ratio_and_its_place():
    (found,) = sharpness("x*(1 - x) <= 2", x="[0, 1]")
    assert found.ratio == pytest.approx(1 / 8)
    assert (found.at, found.summary) == ({"x": "1/2"}, "the constant could be 8 times smaller")


def test_each_link_of_a_chain_is_sharp_towards_its_own_end():
    lower, upper = sharpness("x/(2 + x) <= tanh(x) <= x", x="(0, inf)")
    assert (lower.ratio, upper.ratio) == pytest.approx((1, 1), abs=1e-4)
    assert (lower.summary, upper.summary) == ("sharp as x -> inf", "sharp as x -> 0")


def test_rounding_noise_does_not_pass_for_sharpness():
    (found,) = sharpness("s*coth(s) - 1 <= s**2", s="(0, inf)")
    assert found.ratio == pytest.approx(1 / 3, rel=1e-3)


def test_signs_and_identities_have_no_ratio():
    assert sharpness(["exp(x) > 0", "2*x == x + x"], x="real") == []
