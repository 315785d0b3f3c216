import pickle
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.errors import ClaimError
from harness.language.parser import parse_condition, parse_expression
from harness.language.printer import show, show_domain
from harness.language.reading import read_claim
from harness.language.tree import Call, Name, Number, substitute


def parse(text):
    return parse_expression(text, "xyt")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1", Fraction(1, 10)),
        ("1e-400", Fraction(1, 10**400)),
        ("1.00000000000000000001", 1 + Fraction(1, 10**20)),
        ("1_000", 1000),
        (".5E1", 5),
        ("9" * 5000, 10**5000 - 1),
    ],
    ids=range(6),
)
def test_literals_are_exact(text, value):
    assert parse(text) == Number(value)


@pytest.mark.parametrize(
    ("text", "bracketed"),
    [
        ("-x**2", "-(x**2)"),
        ("2**-x**2", "2**(-(x**2))"),
        ("x**y**t", "x**(y**t)"),
        ("x - y - t", "(x - y) - t"),
        ("x/y*t", "(x/y)*t"),
        ("2**-x*y", "(2**(-x))*y"),
        ("-x % y", "(-x) % y"),
        ("x if x < 0 else y if y < 0 else t + 1", "x if x < 0 else (y if y < 0 else (t + 1))"),
        ("min(x, y, t)", "min(min(x, y), t)"),
    ],
)
def test_precedence_is_that_of_python(text, bracketed):
    assert parse(text) == parse(bracketed)
    assert parse(show(parse(text))) == parse(text)


def test_not_is_pushed_into_the_comparisons():
    assert show(parse_condition("not 0 < x <= 1", "x")) == "0 >= x or x > 1"


def test_names_come_from_the_text_and_shadow_built_in_ones():
    names = ["lambda", "lambda_", "ℓ", "l", "E", "gamma"]
    claim = read_claim(" + ".join(names) + " > pi", dict.fromkeys(names, "real"))
    assert claim.relations[0].free == set(names)


def test_substitution_avoids_capture():
    integral = substitute(parse("Integral(x*t, (t, 0, x))"), {"x": Name("t")})
    assert integral.body == Call("mul", (Name("t"), Name(integral.variable)))
    assert integral.variable != "t"
    assert integral.ends[1] == Name("t")


def test_a_let_keeps_its_variable_under_any_number_of_binders():
    text = "Sum(Sum(m, (x, 0, 1)), (x, 0, 1)) > 0"
    assert read_claim(text, {"x": "real"}, let={"m": "x"}).relations[0].free == {"x"}


def test_a_derivative_sees_through_a_let():
    claim = read_claim("Derivative(y, x) > 0", {"x": "real"}, let={"y": "x**3"})
    assert show(claim.relations[0]) == "Derivative(x**3, x) > 0"


def test_variables_follow_those_that_their_ends_mention():
    claim = read_claim("w < L", {"w": " Int[-L,L) ", "L": "(1, inf)"})
    shown = {name: show_domain(domain) for name, domain in claim.variables.items()}
    assert list(shown.items()) == [("L", "(1, inf)"), ("w", "int [-L, L)")]


def test_a_tree_is_equal_to_its_copy_from_a_pickle():
    tree = parse("0.50*Integral(s, (s, 0, x))")
    copy = pickle.loads(pickle.dumps(tree))
    assert (copy, show(copy)) == (tree, "0.50*Integral(s, (s, 0, x))")


@pytest.mark.parametrize(
    ("claim", "domain", "message"),
    [
        ("x^2 > 0", "real", r"Write \*\*"),
        ("2x > 0", "real", r"Write \*"),
        ("x = 1", "real", "Write =="),
        ("ln(x) > 0", "real", "Did you mean 'log'"),
        ("x + 1", "real", "where a relation should be"),
        ("x < inf", "real", "values are finite"),
        ("x[0] > 0", "real", "is a number, where a set or a list"),
        ("x + 1 <= (x+1)", "real", "identical"),
        ("sin(x, x) > 0", "real", "takes 1 argument, not 2"),
        ("Sum(x, x) > 0", "real", "wrong form"),
        ("__import__('os') > 0", "real", "found"),
        ("9**9**9**9 > x", "real", "outside the limits"),
        ("1e99999999999999999999 > x", "real", "outside the limits"),
        ("(" * 5000 + "x" + ")" * 5000 + " > 0", "real", "nests deeper"),
        ("x" + " + x" * 5000 + " > 0", "real", "nests deeper"),
        ("x > 0", "[1, 0]", "empty"),
        ("x > 0", "(1, 1]", "empty"),
        ("x > 0", "[0, inf]", "closed at infinity"),
        ("x > 0", "[0, x]", "depend on one another"),
        ("x > 0", "positive", "not a domain"),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_claim_is_explained(claim, domain, message):
    with pytest.raises(ClaimError, match=message):
        read_claim(claim, {"x": domain})


@pytest.mark.parametrize(
    ("claim", "hint"),
    [
        *((power, "Write ** for a power") for power in ("x²", "(x + 1)²", "x⁻¹", "sin²(x)")),
        ("1/xy", "(x*y)"),
        ("log2(x)", "(log(x)/log(2))"),
        ("psi(x)", "digamma(x), or chebyshev_psi(x)"),
        ("sum(range(1, 4))", "integers(a, b - 1)"),
        ("sin x", "sin(...)"),
        ("sinx", "sin(x)"),
        ("x mod 2", "(a) % m"),
        ("x == 1 (mod 2)", "(a - b) % m == 0"),
        ("x => y", "Write >= for 'at least', or implies(p, q)"),
        ("x =< y", "Write <=."),
        ("x /= y", "Write !=."),
        *((f"x > 1 {arrow} x", "implies(p, q)") for arrow in ("->", "==>", "implies", "→")),
        ("x > 1 <=> x", "iff(p, q)"),
        *((f"{slip}(x)", "'gamma'?") for slip in ("Gamma", "gama", "gamam", "gammma")),
        *((f"{other}(x)", "Define it.") for other in ("sinc", "erfcinv", "besselh", "Li", "acot")),
        *((other, "Give it a domain") for other in ("psi", "x2", "X", "a_ji")),
    ],
)
def test_a_hint_keeps_the_meaning_of_the_claim(claim, hint):
    with pytest.raises(ClaimError) as raised:
        read_claim(f"{claim} > 0", dict.fromkeys(("x", "y", "a_ij"), "real"))
    assert hint in raised.value.suggestion


def test_lets_that_double_in_size_are_refused():
    lets = {"a0": "x"} | {f"a{n + 1}": f"a{n} + a{n}" for n in range(40)}
    with pytest.raises(ClaimError, match="larger than the limit"):
        read_claim("a40 > 0", {"x": "real"}, let=lets)


TOKENS = ["x", "0", "2.5", "1e9", "inf", "pi", "sin", "min", "Sum", "Limit", "Derivative", "primes"]
TOKENS += ["**", "==", "if", "else", "not", "and", *"+-*/%(),<'\0é"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(TOKENS), max_size=9).map(" ".join) | st.text(max_size=8))
def test_any_text_is_refused_or_survives_printing(text):
    try:
        tree = parse(text)
    except ClaimError:
        return
    assert parse(show(tree)) == tree
