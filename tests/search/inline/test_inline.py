from dataclasses import replace
from pathlib import Path

import pytest
import yaml

from harness.catalogue.loader import load_catalogue
from harness.language.parser import parse_expression
from harness.language.reading import read_claim
from harness.rigorous.point.certify import Status, certify
from harness.search.inline.stages import check_claim
from harness.search.outcome import MIN_CASES, Effort

BENCHMARK = Path(__file__).parents[3] / "benchmarks" / "falsification"
SEARCH = Effort(prove=False)
POSITIVE = "(0, inf)"


def check(claim, assume=(), effort=SEARCH, **variables):
    return check_claim(read_claim(claim, variables, assume), effort)


def benchmark(name):
    answers = yaml.safe_load((BENCHMARK / name / "answers.yaml").read_text(encoding="utf-8"))
    statements = load_catalogue(BENCHMARK / name).statements
    return {id_: (s.checks[0].claim.expanded(), answers[id_]) for id_, s in statements.items()}


TRAPS, CATALOGUE = benchmark("traps"), benchmark("catalogue")


def parsed(witness):
    return {name: parse_expression(text) for name, text in witness.items()}


@pytest.mark.parametrize("id_", TRAPS)
def test_traps(id_):
    claim, answer = TRAPS[id_]
    assert check_claim(claim, Effort()).verdict in answer["allowed"]


@pytest.mark.parametrize("number", [2, 3, 10, 11, 15, 17, 21, 29, 42, 44, 46, 49, 53, 60])
def test_false_claims_get_a_witness_that_stands_alone(number):
    claim, _ = CATALOGUE[f"dev-{number:02}"]
    outcome = check_claim(claim, SEARCH)
    assert outcome.verdict == "refuted"
    assert certify(claim, parsed(outcome.witness)).status is Status.VIOLATED


@pytest.mark.parametrize("number", [4, 18, 26, 31, 33, 45, 51, 55, 57, 59])
def test_true_claims_that_floats_get_wrong_are_tested(number):
    outcome = check_claim(CATALOGUE[f"dev-{number:02}"][0], SEARCH)
    assert outcome.verdict == "tested"
    assert outcome.cases >= MIN_CASES


def test_a_refutation_is_short_and_shown():
    outcome = check("x**x >= 3/4", x=POSITIVE)
    assert (outcome.witness, outcome.relation) == ({"x": "1/2"}, "x**x >= 3/4")
    assert outcome.sides[0].startswith("0.7071")
    left, right = outcome.plot.series
    at = outcome.plot.x.index(outcome.plot.mark)
    assert (outcome.plot.mark, left.y[at], right.y[at]) == pytest.approx((0.5, 0.5**0.5, 0.75))
    assert len(outcome.plot.x) <= 64


def test_default_effort_repeats_for_a_seed():
    first, again, other = (
        check("sin(x) <= x", effort=replace(SEARCH, seed=seed), x=POSITIVE) for seed in (1, 1, 2)
    )
    assert first == again
    assert first.cases != other.cases


def test_examples_and_replays_come_first():
    claim = read_claim("n**3 % 1000000007 != 350575129", {"n": "int [10**8, 10**9]"})
    assert check_claim(claim, SEARCH).verdict == "tested"
    found = check_claim(replace(claim, examples=(parsed({"n": "123456789"}),)), SEARCH)
    assert found.witness == {"n": "123456789"}
    assert check_claim(claim, replace(SEARCH, replay=found.replay)).witness == found.witness


@pytest.mark.parametrize(
    "replay", ["", "[1]", '{"y": "1"}', '{"x": 3}', '{"x": "1 +"}', '{"x": "-1"}', '{"x": "1/0"}']
)
def test_a_replay_that_does_not_fit_is_ignored(replay):
    effort = replace(SEARCH, replay=replay, quick=True)
    assert check("log(x) < x", effort=effort, x=POSITIVE).verdict == "tested"


def test_a_small_finite_domain_is_tried_in_full():
    outcome = check("binomial(n, k) <= 2**n", n="int [0, 5]", k="int [0, n]")
    assert (outcome.verdict, outcome.cases) == ("tested", 21)
    assert check("exp(pi) > pi**E").cases == 1
    assert check("exp(pi) < pi**E").verdict == "refuted"


def test_hypotheses_that_are_never_met_are_inconclusive():
    outcome = check("x > 1", ["x**2 < 0"], x="real")
    assert (outcome.verdict, outcome.cases) == ("inconclusive", 0)
    assert "hypotheses not met" in outcome.detail
    assert check("n > 1", ["n > 9"], n="int [0, 5]").verdict == "inconclusive"


def test_a_tie_that_could_not_have_failed_does_not_count():
    outcome = check("sin(exp(exp(x))) <= 1 + 0*x", x="[30, 40]")
    assert outcome.skipped["no finite value"] > 100 * outcome.cases


def test_a_dependent_closed_end_is_tried_exactly():
    outcome = check("x**2 < a", a="[2, 3]", x="[0, sqrt(a)]")
    assert outcome.witness == {"a": "2", "x": "sqrt(2)"}


def test_an_undefined_end_is_ill_posed():
    outcome = check("y >= 0", x="[0, 1]", y="[0, 1/x]")
    assert (outcome.verdict, outcome.witness["x"]) == ("ill-posed", "0")
    assert check("y >= 0", x="(0, 1]", y="[0, 1/x]").verdict == "tested"


def test_a_zero_of_a_denominator_is_found():
    outcome = check("1/(35*x**2 - 11*x - 6)**2 > 0", x="[0, 1]")
    assert (outcome.verdict, outcome.witness) == ("ill-posed", {"x": "3/5"})


@pytest.mark.parametrize(
    ("equality", "true", "false"),
    [
        ("x + 2*y == 1/7", "x*y <= 1/392", "x*y <= 1/393"),
        ("x**2 + y**2 == 3", "x + y >= -sqrt(6)", "x + y >= -2.449"),
        ("y + exp(y) == x", "y <= (x - 1)/2", "y <= (x - 1)/2 - 1/1000"),
    ],
)
def test_equality_assumptions_are_solved(equality, true, false):
    outcome = check(true, [equality], x="real", y="real")
    assert outcome.verdict == "tested"
    outcome = check(false, [equality], x="real", y="real")
    assert (outcome.verdict, outcome.relation) == ("refuted", false)
    assert parsed(outcome.witness).keys() == {"x", "y"}


def test_solving_an_equality_neither_loses_nor_invents_a_case():
    assert check("y == 0", ["x*y == 0"], x="real", y="real").verdict == "refuted"
    assert check("x*y > 0", ["x*y == 1"], x="real", y="real").verdict == "tested"
    assert check("x > 1", ["0 < y < x", "y == log(x)"], x="real", y="real").verdict == "tested"


def test_a_domain_beyond_floats_is_searched_in_balls():
    assert check("log(x) < 924", x="[1e400, 1e401]").verdict == "tested"
    assert check("log(x) < 923", x="[1e400, 1e401]").witness == {"x": "10**401"}


def test_a_thin_band_and_a_lone_integer_solution_are_reached():
    band = ["abs(x**2 - y**3) < 1e-7", "x > 20"]
    assert check("x > 2.72*y", band, x=POSITIVE, y=POSITIVE).verdict == "refuted"
    naturals = "int [1, inf)"
    assert check("a**2 != 1 + 13*b**2", a=naturals, b=naturals).witness == {"a": "649", "b": "180"}


def test_complex_variables():
    assert check("tan(atan(z)) == z", z="complex").verdict == "ill-posed"
    assert check("abs(z + w) <= abs(z) + abs(w)", z="complex", w="complex").verdict == "tested"
    claim = read_claim("abs(sin(z)) <= 1", {"z": "complex"})
    witness = check_claim(claim, SEARCH).witness
    assert certify(claim, parsed(witness)).status is Status.VIOLATED


def test_a_bound_on_primes_is_checked_at_every_jump():
    # The last failure lies just below the prime 5393.
    outcome = check("primepi(x) >= x/(log(x) - 1)", x="[5390, inf)")
    assert outcome.verdict == "refuted"
    outcome = check("primepi(x) >= x/(log(x) - 1)", x="[5393, inf)")
    assert outcome.verdict == "tested"
    reach = outcome.searched.removeprefix("every jump from x = 5,393 to ").split(", then")[0]
    assert int(reach.replace(",", "")) > 10**7 + 5393


def test_a_sharp_constant_under_an_integral_is_refuted():
    integral = "Integral((s*coth(s) - 1)*s**(alpha - 1), (s, 0, S))"
    variables = {"alpha": POSITIVE, "S": "[0, inf)"}
    assert check(f"{integral} <= S**(2 + alpha)/(3*(2 + alpha))", **variables).verdict == "tested"
    outcome = check(f"{integral} <= S**(2 + alpha)/(3.001*(2 + alpha))", **variables)
    assert outcome.verdict == "refuted"
    assert all(len(text) <= 6 for text in outcome.witness.values())


def test_a_violation_that_balls_cannot_decide_is_only_suspect(monkeypatch):
    def starved(claim, point, *, max_bits, work):
        return certify(claim, point, max_bits=max_bits, work=10)

    monkeypatch.setattr("harness.search.inline.state.certify", starved)
    outcome = check("Integral(exp(-t**3), (t, 0, x)) <= 0.8", x="[1, 2]")
    assert (outcome.verdict, outcome.witness) == ("suspect", {"x": "1"})
    assert "balls cannot confirm" in outcome.detail


def test_a_bump_that_quadrature_may_miss_raises_no_alarm():
    claim = "Integral(1/cosh(s*(t - m))**2, (t, -inf, inf)) == 2/s"
    assert check(claim, m="real", s=POSITIVE).verdict == "tested"


@pytest.mark.parametrize("claim", ["x < 1e5000", "x >= -10**6000", "abs(x - 1e-9000) > 0"])
def test_a_constant_beyond_floats_is_tried_exactly(claim):
    assert check_claim(read_claim(claim, {"x": "real"}), Effort()).verdict == "refuted"
