"""Sweeps of one variable, and what the reports say of them."""

import re

import pytest

from harness.language.reading import read_claim
from harness.search.inline.stages import check_claim
from harness.search.outcome import Effort

NTH_BOUND = "k*(log(k) + log(log(k)) - 1 + (log(log(k)) - 2)/log(k))"
MERTENS = "Sum(mobius(k), (k, 1, n))"


def check(claim, *assume, **variables):
    return check_claim(read_claim(claim, variables, assume), Effort())


def reach(outcome):
    return int(re.search(r" from \w+ = \S+ to ([\d,]+)", outcome.searched)[1].replace(",", ""))


# The thresholds that these find are those of Dress and El Marraki, Dusart, Schoenfeld and Robin.
@pytest.mark.parametrize(
    ("claim", "assume", "variables", "holds_from"),
    [
        (f"abs({MERTENS}) <= n/2360", (), {"n": "int [600000, inf)"}, "617,973"),
        (f"prime(k) <= {NTH_BOUND}", ("k >= 688000",), {"k": "int [2, inf)"}, "688,383"),
        (f"prime(k) <= {NTH_BOUND}", ("log(k) >= 13.44",), {"k": "int [2, inf)"}, "688,383"),
        (
            f"q <= {NTH_BOUND}",
            ("isprime(q) == 1", "k == primepi(q)", "k >= 688000"),
            {"q": "int [2, inf)", "k": "int [2, inf)"},
            "10,384,260",
        ),
        ("abs(chebyshev_theta(x) - x) <= x/log(x)**3", (), {"x": "[89960000, inf)"}, "89,967,803"),
        ("primepi(x) > x/log(x)", (), {"x": "[2, inf)"}, "17"),
        (
            "Exists(isprime(p) == 1 and x < p < x + x/16597, (p, 0, inf))",
            (),
            {"x": "[2000000, inf)"},
            "2,010,760",
        ),
        ("divisor_sigma(n) < exp(EulerGamma)*n*log(log(n))", (), {"n": "int [3, inf)"}, "5,041"),
    ],
)
def test_a_wrong_threshold_is_found_and_corrected(claim, assume, variables, holds_from):
    outcome = check(claim, *assume, **variables)
    assert outcome.verdict == "refuted"
    assert f"; holds from {holds_from}, as far as " in outcome.range


@pytest.mark.parametrize(
    ("claim", "domain", "witness"),
    [
        ("Count(p % 4 == 3, (p, primes(2, n))) >= Count(p % 4 == 1, (p, primes(2, n)))", 2, 26861),
        ("Sum(1/k, (k, 1, n)) < 17", 1, 13562027),
        ("gcd(n**5 + 5, (n + 1)**5 + 5) == 1", 1, 533360),
        (
            "gcd(n**17 + 9, (n + 1)**17 + 9) == 1",
            1,
            8424432925592889329288197322308900672459420460792433,
        ),
    ],
)
def test_the_first_failure_is_the_witness(claim, domain, witness):
    assert check(claim, n=f"int [{domain}, inf)").witness == {"n": str(witness)}


@pytest.mark.parametrize(
    ("claim", "start"),
    [
        ("primepi(floor(x)) > x/log(x)", 17),
        ("abs(chebyshev_theta(x) - x) <= x/log(x)**3", 89967803),
        ("abs(chebyshev_psi(x) - x) <= 0.94*sqrt(x)", 12),
        ("abs(Sum(mangoldt(k), (k, 1, x)) - x) <= 0.94*sqrt(x)", 12),
        ("abs(Sum(mobius(k), (k, 1, x))) <= x/2360", 617973),
        ("Product(1 - 1/p, (p, primes(2, x))) < exp(-EulerGamma)/log(x)", 2),
    ],
)
def test_a_true_bound_is_swept_ten_million_beyond_its_start(claim, start):
    outcome = check(claim, x=f"[{start}, inf)")
    assert (outcome.verdict, outcome.thin) == ("tested", False)
    assert reach(outcome) >= start + 10**7


@pytest.mark.parametrize("place", [1500, 70_001, 4_000_037, 9_999_991])
def test_no_block_hides_a_single_failure(place):
    dip = f"(n if n == {place - 7} + 7*sign(n) else 0)"  # hidden from the search for constants
    outcome = check(f"abs({MERTENS}) + {dip} <= sqrt(n)", n="int [1, inf)")
    assert outcome.witness == {"n": str(place)}


def test_a_shrinking_margin_gets_a_longer_sweep():
    wide, shrinking = (
        reach(check(f"primepi(x) > {bound}", x="[5393, inf)"))
        for bound in ("x/log(x)/2", "x/(log(x) - 1)")
    )
    assert shrinking > 3 * wide


@pytest.mark.parametrize(
    ("claim", "variable", "sentence"),
    [
        ("n**2 <= 2**n", {"n": "int [0, inf)"}, "fails at n = 3; holds from 4 on, as was proved"),
        (
            "n > 1000*log(n)",
            {"n": "int [1, inf)"},
            "fails at n = 2 and last at 9,118; holds from 9,119, as far as 10^7",
        ),
        ("n**3 >= -100", {"n": "int"}, "fails first at n = -5 and still at -10,000,000"),
        ("x**2 <= 2", {"x": "[0, 3]"}, "samples fail from x = 1.41421 to 3"),
    ],
)
def test_a_refutation_says_where_the_claim_fails(claim, variable, sentence):
    assert check(claim, **variable).range == sentence


@pytest.mark.parametrize(
    ("claim", "variable"),
    [
        ("cos(x) <= 1 - x**2/2 + x**4/24 - x**6/700", {"x": "(0, 1/1000)"}),
        ("sin(x)**2 + cos(x)**2 == 1 + exp(-x)", {"x": "[0, 100]"}),
        ("sqrt(n)**2 >= n + exp(-n)", {"n": "int [1, 1000]"}),
    ],
)
def test_a_failure_that_floats_lose_is_not_said_to_end(claim, variable):
    outcome = check(claim, **variable)
    assert outcome.verdict == "refuted"
    assert not re.search("none from|holds from", outcome.range or "")


def test_the_range_is_of_the_whole_claim_and_not_of_one_part():
    outcome = check("implies(n > 0, n != 5) and implies(n > 1, n**2 != 3600)", n="int [0, inf)")
    assert outcome.range.startswith("fails first at n = 5 and last at 60; holds from 61")


def test_tested_says_how_close_the_claim_came():
    outcome = check("primepi(x) < 1.25506*x/log(x)", x="(1, inf)")
    assert outcome.searched.endswith("closest at x = 113: 30 < 30.000031")


def test_a_sweep_that_ends_early_is_thin():
    outcome = check("Sum(binomial(n, k)**2, (k, 0, n)) == binomial(2*n, n)", n="int [0, inf)")
    assert (outcome.verdict, outcome.thin) == ("tested", True)
    assert outcome.searched.startswith("thinly, as it barely left the start of its domain: no gap")


def test_a_short_way_from_a_far_start_is_thin():
    claim = read_claim("abs(chebyshev_theta(x) - x) <= x/log(x)**3", {"x": "[89967803, inf)"}, ())
    outcome = check_claim(claim, Effort(share=0.1))
    assert (outcome.verdict, outcome.thin) == ("tested", True)
    assert outcome.reached["x"].startswith("89,967,803 to ")


def test_a_search_that_skips_most_cases_is_thin():
    claim = read_claim("sin(exp(x*y)) + cos(exp(x*y)) < 2", dict.fromkeys("xy", "[5, inf)"), ())
    outcome = check_claim(claim, Effort(prove=False))
    assert outcome.thin
    assert "of its cases were skipped" in outcome.searched


def test_each_of_many_sizes_is_tried_apart_from_the_others():
    outcome = check(
        "sum(x)*sum(y)*sum(z)/len(x) == sum(x)*sum(y)*sum(z)/len(y)",
        **dict.fromkeys("MNK", "int [1, inf)"),
        x="vector(M) of real",
        y="vector(N) of real",
        z="vector(K) of real",
    )
    assert outcome.verdict == "refuted"


@pytest.mark.parametrize(
    ("claim", "domain", "verdict", "witness"),
    [
        ("chebyshev_theta(n + 30) > chebyshev_theta(n)", "[1, 2000]", "refuted", 1327),
        ("chebyshev_psi(n + 100) > chebyshev_psi(n)", "[1, inf)", "refuted", 370261),
        (
            "Sum(1/p, (p, primes(1, n + 60))) > Sum(1/p, (p, primes(1, n)))",
            "[1, inf)",
            "refuted",
            31397,
        ),
        ("1/(primepi(n + 113) - primepi(n)) <= 1", "[1, inf)", "ill-posed", 492113),
        (
            "implies(n % 4 == 3 and 2**((n - 1)/2) % n in {1, n - 1}, isprime(n))",
            "[20000, inf)",
            "refuted",
            42799,
        ),
    ],
)
def test_a_sweep_settles_what_floats_leave_open(claim, domain, verdict, witness):
    outcome = check(claim, n=f"int {domain}")
    assert (outcome.verdict, outcome.witness) == (verdict, {"n": str(witness)})


def test_a_tie_of_a_strict_relation_does_not_count():
    squarefree = "Sum(k**2*mobius(k)**2, (k, 1, {}))".format
    outcome = check(f"{squarefree('n')} != {squarefree('n - 8')}", n="int [10, inf)")
    assert outcome.witness == {"n": "1092754"}
    identity = check("besselj(0, x) + besselj(2, x) < 2*besselj(1, x)/x", x="(0, inf)")
    assert (identity.verdict, identity.cases) == ("inconclusive", 0)


def test_a_failure_between_two_jumps_is_found():
    claim = "(x - prime(primepi(x)))*(nextprime(x) - x) < 5475"
    assert check(claim, x="[2, 4000000]").verdict == "refuted"


def test_a_few_distant_values_may_pay_for_a_sieve():
    outcome = check(f"abs({MERTENS}) <= sqrt(n)", n="int [16777213, 16777219]")
    assert outcome.method == "every case of a finite domain"


@pytest.mark.parametrize(
    ("claim", "variable", "ending"),
    [
        ("log(n) > 2*log(3)", {"n": "int [1, inf)"}, "last at 9; holds from 10, as far as 10^7"),
        ("n > 2 and sqrt(5000 - n) >= 0", {"n": "int [1, inf)"}, "holds from 3, as far as 5,000"),
    ],
)
def test_a_claim_does_not_hold_at_a_tie_or_without_a_value(claim, variable, ending):
    assert check(claim, **variable).range.endswith(ending)


def test_a_table_of_primes_is_paid_for_once_in_a_certificate():
    record = "ForAll(prime(k + 1) - prime(k) < prime(n + 1) - prime(n), (k, 1, n - 1))"
    assert check("prime(n + 1) - prime(n) != 36", record, n="int [1, inf)").witness == {"n": "1183"}


@pytest.mark.parametrize(
    ("domain", "assume"),
    [
        ("real", ("x <= -17/5", "x >= -17/5")),
        ("[1, 1 + 10**-30]", ()),
        ("[0, 10**-320]", ()),
        ("[10**-320, 10**-315]", ()),
    ],
)
def test_a_domain_too_narrow_for_floats_has_a_witness_and_no_range(domain, assume):
    outcome = check("sin(x) > 2", *assume, x=domain)
    assert (outcome.verdict, outcome.range) == ("refuted", None)


def test_the_least_failure_is_found_where_an_equation_removes_a_variable():
    claim = read_claim("y**2 < 0", {"x": "int", "y": "int [0, inf)"}, ["x*y == 0", "x/2 >= 9/2"])
    assert check_claim(claim, Effort(seed=380)).witness == {"x": "9", "y": "0"}
