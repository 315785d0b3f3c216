"""Families over infinite domains: true by construction, or false at a planted point."""

import re
from contextlib import suppress
from fractions import Fraction
from random import Random

from benchmarks.soundness import grammar as g
from benchmarks.soundness.arithmetic import Undefined, Unknown
from benchmarks.soundness.cases import Case
from benchmarks.soundness.grammar import Grammar, forms

DOMAINS = {
    "real": "-3 0 1/3 2 -17/5",
    "(0, inf)": "1/7 1 40",
    "rational": "-1/2 0 3 22/7",
    "rational (0, 1]": "1/3 1 5/8",
    "int": "-4 0 1 9 -137",
    "int [0, inf)": "0 1 6 1001",
}
TOTAL = forms(
    N="$N + $N; $N - $N; $N*$N; $N**2; $N/2; abs($N); max($N, $N); $N/(1 + $N**2); $Z",
    Z="$Z + $Z; $Z*$Z; $Z - $Z; $Z % 3; $Z % -2; floor($N); sign($N)",
)
# Hypotheses, and after the colon what follows. A and B are numbers, M and K integers.
THEOREMS = """A**2 + B**2 >= 2*A*B; B != 0: A/B*B == A; A >= 0: sqrt(A)**2 == A; A == 0 or 1/A != 0;
    A > 0: A**(1/3) > 0; K != 0: abs(M % K) < abs(K); K < 0: M % K <= 0; M*(M + 1) % 2 == 0;
    (M**3 - M) % 6 == 0; M**2 % 4 != 3; B > 0: 0 <= A % B < B; floor(A + M) == floor(A) + M;
    iff(A*B == 0, A == 0 or B == 0); A**2 == 2: A**4 == 4; M > K: M >= K + 1; A**0 == 1;
    ceiling(A) - floor(A) in {0, 1}; A*B == 1: A != 0 and 1/A == B; len({A, B}) <= 2;
    M >= 1: totient(M) >= 1; gcd(M, K) >= 0; Max(A*k, (k, -1, 1)) == abs(A); exp(A) > 0"""
# Each is equivalent to what follows the colon. Both sides are defined everywhere.
EQUIVALENTS = """Exists(t**2 == A, (t, real)): A >= 0;
    ForAll(t**2 + A*t + B > 0, (t, real)): A**2 < 4*B;
    Exists(A*t == B, (t, real)): A != 0 or B == 0; Exists(A < t < B, (t, real)): A < B;
    Exists(A < t < B, (t, rational)): A < B; Exists(A <= t <= B, (t, int)): ceiling(A) <= B;
    Exists(M == 2*t, (t, int)): M % 2 == 0; Exists(t != 0 and 1/t == A, (t, real)): A != 0;
    Exists(3*t + 6*u == M, (t, int), (u, int)): M % 3 == 0; Exists(t**3 == A, (t, real)): 0 < 1;
    ForAll(implies(t > 0, A < t), (t, real)): A <= 0; ForAll(t >= A, (t, 1, inf)): A <= 1;
    ForAll(Exists(u > t + A, (u, real)), (t, real)): 0 < 1; Exists(t > A, (t, primes)): 0 < 1;
    Exists(ForAll(u**2 + A >= t, (u, real)) and t > B, (t, real)): A > B;
    Exists(ForAll(u <= t + A, (u, int)), (t, int)): 1 < 0; Exists(t**2 == 2, (t, rational)): 1 < 0;
    ForAll(abs(t - A) + abs(t - B) >= 1, (t, real)): abs(A - B) >= 1;
    Exists(2*t == A, (t, int)): A % 2 == 0; Exists(t >= 0 and sqrt(t) == A, (t, real)): A >= 0;
    ForAll(t*A <= 1, (t, -inf, 0)): A >= 0;
    ForAll(t == A or (t - A)/(t - A) == 1, (t, real)): 0 < 1;
    Exists(floor(t) == A, (t, real)): A % 1 == 0; Exists(t**2 < A, (t, rational)): A > 0;
    Exists(t > 0 and log(t) == A, (t, real)): 0 < 1; ForAll(max(t, A) >= B, (t, real)): A >= B;
    Exists(abs(t) == A, (t, real)): A >= 0"""
# Each fails or is undefined at every point.
FALLACIES = """ForAll((t - A)/(t - A) == 1, (t, real)); ForAll(1/(t - M)**2 > 0, (t, int));
    ForAll(sqrt(t - A) >= 0, (t, real)); not Exists(0/(t - A) == 1, (t, real));
    ForAll(t**2 != 2 + 0*A, (t, real)); Exists(t**2 == 2 + 0*A, (t, rational));
    ForAll(t != M + 10**6, (t, int)); ForAll(M % t < abs(t), (t, int));
    ForAll(Exists(u*t == 1 + A**2, (u, real)), (t, real)); ForAll((t - A)**-2 > 0, (t, real));
    Exists(t <= A and t >= A and 1/(t - A) > 0, (t, real));
    ForAll(t % 2 == 1 or A > A, (t, primes))"""
# Equations for f, with a solution in which c is any integer, and what follows from them.
FUNCTIONAL = [
    ("f(s + t) == f(s) + f(t)", "c*t", "f(0) == 0; f(2) == 2*f(1); f(-x) == -f(x)"),
    ("f(s + t) == f(s) + f(t) + 2*s*t", "t**2 + c*t", "f(0) == 0; f(x) + f(-x) == 2*x**2"),
    ("f(s*t) == f(s)*f(t)", "t**2", "f(1)**2 == f(1); f(x**2) >= 0"),
    ("f(f(t)) == t", "c - t", "implies(f(x) == f(0), x == 0); Exists(f(t) == x, (t, real))"),
    ("f(t + 1) == f(t) + c", "c*t + 1", "f(x + 2) == f(x) + 2*c"),
    ("implies(s < t, f(s) < f(t))", "t**3 + c", "f(x + 1) > f(x); f(0) != f(1)"),
    ("f(t + 2) == f(t)", "t % 2 + c", "f(x + 4) == f(x)"),
]
SEQUENCES = [
    ("f(t + 1) == 2*f(t)", "c*2**t", "f(3) == 8*f(0); f(x + 2) == 4*f(x)"),
    ("f(t + 1) == f(t) + 2*t + 1", "t**2 + c", "f(2) == f(0) + 4; f(x + 1) > f(x)"),
    ("t == 0 or f(t) <= f(t - 1)", "c - t", "f(2) <= f(0); Sum(f(k), (k, 0, 2)) <= 3*f(0)"),
]
TWO_ARGUMENTS = [("f(s, t) == -f(t, s)", "c*(s - t)", "f(x, x) == 0; f(0, x) + f(x, 0) == 0")]
# True of all vectors v and w of one length n, and of all sets A and B.
AT_EVERY_SIZE = """sum(join(v, w)) == sum(v) + sum(w);
    sum(v)**2 <= n*sum([t**2 for t in v]);
    Sum(v[k]*w[k], (k, 0, n - 1))**2 <= sum([t**2 for t in v])*sum([t**2 for t in w]);
    n > 0: min(v) <= sum(v)/n <= max(v); len({t for t in v}) <= n; prod(join(v, v)) >= 0;
    ForAll(v[k] in v, (k, 0, n - 1)); iff(prod(v) == 0, 0 in v); v == w: sum(v) == sum(w);
    Count(t > 0, (t, v)) + Count(t <= 0, (t, v)) == len(w); n > 1: v[n - 1] <= max(v);
    len(A | B) + len(A & B) == len(A) + len(B); (A - B) | (A & B) == A; len(A) > 1: A[0] < A[1];
    len(A) > 0 and len(B) > 0: len({a + b for a in A for b in B}) >= len(A) + len(B) - 1;
    sum(A | B) == sum(A) + sum(B - A); len(A) > 0: A[0] == min(A); len({-a for a in A}) == len(A)"""

# The oracle knows no complex numbers, so these rest on their construction alone.
IN_THE_PLANE = """abs(sum(v)) <= sum([abs(t) for t in v]);
    conj(prod(v)) == prod([conj(t) for t in v]); ForAll(sqrt(t)**2 == t, (t, v));
    len({t for t in v} | {I}) >= 1; iff(prod(v) == 0, 0 in v);
    ForAll(implies(t != 0, exp(log(t)) == t), (t, join(v, [-1])));
    Count(t**2 == -1, (t, {I, -I, 1})) == 2"""


def _theorem(rng: Random, texts: str) -> list[str]:
    return [part.strip() for part in rng.choice(texts.split(";")).split(":")]


def _with_scalars(rng: Random) -> tuple[Case, dict[str, str]]:
    domains = {name: rng.choice(list(DOMAINS)) for name in "xy"[: rng.randint(1, 2)]}
    points = [{x: rng.choice(DOMAINS[d].split()) for x, d in domains.items()} for _ in range(4)]
    names = {name: "Z" if domain.startswith("int") else "N" for name, domain in domains.items()}
    return Case(variables=domains, points=points), names


def _filled(texts: list[str], grammar: Grammar, depth: int) -> list[str]:
    terms = {x: grammar.draw("N" if x in "AB" else "Z", depth) for x in "ABMK"}
    return [re.sub(r"\b[ABMK]\b", lambda found: terms[found[0]], text) for text in texts]


def _planted(case: Case, term: str) -> Fraction:
    """The value at the first point, if it is rational."""
    with suppress(Undefined, Unknown):
        if not isinstance(value := case.oracle(case.points[0])(term), float):
            return value if abs(value) < 10**30 and value.denominator < 10**30 else Fraction(0)
    return Fraction(0)


def _plant(case: Case, grammar: Grammar, depth: int) -> None:
    """Hypotheses that the first point meets, and a claim that it does not."""
    rng = grammar.rng
    for _ in range(rng.randint(0, 2)):
        term = grammar.draw(rng.choice("NZ"), depth)
        case.assume.append(f"{term} {rng.choice(['==', '<=', '>='])} {_planted(case, term)}")
    term = grammar.draw(rng.choice("NZ"), depth)
    value = _planted(case, term)
    gap = f"({term} - ({value}))"
    claims = [f"{gap} != 0", f"{gap}**2 > 0", f"{gap}/{gap} == 1", f"0*(1/{gap}) == 0"]
    case.claim = rng.choice([*claims, f"{gap}**-2 > 0", f"0 % {gap} == 0", f"{term} < {value}"])


def algebra(rng: Random) -> Case:
    case, names = _with_scalars(rng)
    if rng.random() < 0.6:
        _plant(case, Grammar(rng, rng.choice([TOTAL, g.ARITHMETIC]), names), rng.randint(1, 2))
        return case
    *case.assume, case.claim = _filled(_theorem(rng, THEOREMS), Grammar(rng, TOTAL, names), 1)
    case.is_true = True
    if case.assume and rng.random() < 0.3:
        case.assume, case.is_true = [], None
    return case


def quantified(rng: Random) -> Case:
    case, names = _with_scalars(rng)
    grammar, depth = Grammar(rng, TOTAL, names), rng.choice([0, 0, 1])
    case.is_satisfiable = True
    if rng.random() < 0.2:
        case.claim, case.is_true = _filled(_theorem(rng, FALLACIES), grammar, depth)[0], False
        return case
    text, meaning = _filled(_theorem(rng, EQUIVALENTS), grammar, depth)
    if not case.oracle(case.points[0])(meaning):
        text, meaning = f"not {text}", f"not ({meaning})"
    # Both now hold at the first point.
    case.assume, case.claim, case.is_true = rng.choice(
        [
            ([], f"iff({text}, {meaning})", True),
            ([meaning], text, True),
            ([text], meaning, True),
            ([meaning], f"not ({text})", False),
            ([text], f"not ({meaning})", False),
            ([], f"iff({text}, not ({meaning}))", False),
        ]
    )
    return case


def functions(rng: Random) -> Case:
    kind, c = rng.choice(["real", "int", "rational"]), f"({rng.randint(-2, 3)})"
    table, domain, over, numbers, head = rng.choice(
        [
            *3 * [(FUNCTIONAL, f"{kind} -> {kind}", kind, kind, "t")],
            (SEQUENCES, f"sequence of {kind}", "0, inf", "int [0, inf)", "t"),
            (TWO_ARGUMENTS, f"{kind} -> {kind} -> {kind}", kind, kind, "s -> t"),
        ]
    )
    equation, solution, consequences = (text.replace("c", c) for text in rng.choice(table))
    indices = ", ".join(f"({name}, {over})" for name in "st" if name in equation.replace("ies", ""))
    case = Case(
        rng.choice(consequences.replace("real", kind).split(";")).strip(),
        {"f": domain, "x": numbers},
        [f"ForAll({equation}, {indices})"],
        points=[{"f": f"{head} -> {solution}", "x": str(rng.randint(0, 3))}],
        is_true=True,
        is_satisfiable=True,
    )
    if rng.random() < 0.6:
        term = rng.choice(["f(@x)", "f(@1) - f(@x + 2)", "f(@0)*f(@2)", "f(@x)**2 + x"])
        term = term.replace("@", "1, " * (table is TWO_ARGUMENTS))
        gap = f"({term} - ({_planted(case, term)}))"
        outside = {"int": "f(1/2)", "int [0, inf)": "f(x - 4)"}.get(numbers) or f"(1/{gap})"
        undefined = [] if table is TWO_ARGUMENTS else [f"{outside}**2 >= 0"]
        case.claim = rng.choice([f"{gap} != 0", f"{gap} > 0", f"{gap}/{gap} == 1", *undefined])
        case.is_true = False
    return case


def every_size(rng: Random) -> Case:
    if rng.random() < 0.1:
        claim = _theorem(rng, IN_THE_PLANE)[0]
        return Case(claim, {"v": "vector of complex"}, points=[], is_true=True)
    entries, size = rng.choice(list(DOMAINS)), rng.randint(0, 3)
    *assume, claim = _theorem(rng, AT_EVERY_SIZE)
    if is_sets := "A" in claim.replace("ForAll", ""):
        variables, names = dict.fromkeys("AB", f"set of {entries}"), dict.fromkeys("AB", "S")
    else:
        variables = {"n": "int [0, inf)"} | dict.fromkeys("vw", f"vector(n) of {entries}")
        names = {"v": "L", "w": "L", "sum(v)": "N", "len(w)": "Z"}
    point = {"n": str(size)} if "n" in variables else {}
    for name in "AB" if is_sets else "vw":
        items = ", ".join(rng.choices(DOMAINS[entries].split(), k=size))
        point[name] = f"{{{items}}}" if is_sets else f"[{items}]"
    case = Case(claim, variables, assume, points=[point], is_true=True)
    if rng.random() < 0.6:
        case.assume, case.is_true = [], None
        if not assume:
            _plant(case, Grammar(rng, g.merged(TOTAL, g.COLLECTIONS, forms(C="$N < $N")), names), 1)
    return case
