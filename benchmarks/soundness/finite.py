"""Families with few enough points for the oracle to try them all."""

from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product
from random import Random

from benchmarks.soundness import grammar as g
from benchmarks.soundness.arithmetic import Undefined, Unknown, plain
from benchmarks.soundness.cases import Case, Point, Truth
from benchmarks.soundness.grammar import Grammar, forms, merged

# A domain, a hypothesis on the variable @, its sort, and its values. Those that do not look finite
# get past exhaustion, to the search and to Z3.
SCALARS = [
    *3 * [("int [-2, 2]", "", "s", "-2 -1 0 1 2"), ("int [0, 3]", "", "s", "0 1 2 3")],
    *2 * [("int (0, 5)", "", "s", "1 2 3 4"), ("int [7, 10]", "", "Z", "7 8 9 10")],
    ("int", "-1 <= @ <= 2", "s", "-1 0 1 2"),
    ("int [0, inf)", "@**2 < 10", "s", "0 1 2 3"),
    ("real", "@ in {-1, 0, 1/2}", "N", "-1 0 1/2"),
    ("rational [-1, 1)", "2*@ == floor(2*@)", "N", "-1 -1/2 0 1/2"),
]
RECURSIONS = [
    "$Z if n <= 0 else $Z*h(n - 1) + $Z",
    "$N if n < 1 else h(n - 1)/$Z + $N",
    "[$Z, $Z][n] if n < 2 else $c*h(n - 1) + $c*h(n - 2)",
    "[$Z, $Z, 1][n] if n < 3 else h(n - 2) - h(n - 3)*$c",
    "$Z if n < 2 or n == 5 else -h(n - 2) + $c*h(n - 1)",
    "h(n - 1) + h(n - 1) - h(n - 3) if n > 2 else $N",
    "1 if n <= 0 else Sum(h(i)*$Z, (i, max(0, n - 3), n - 1))",
    "$Z if n <= 1 else h(floor(n/2)) + $Z",
    "$Z if n >= 4 else h(n + 1) - $N",
]
# Each is false beyond the oracle's window, or else the same there as somewhere within it.
BOUNDS = """abs(#) <= $s; #**2 <= $s + 9; #*# < $s; $s <= # <= $s + 3; #**2 == $s; #**3 == $s;
    $s*# == $s; # + $s == $s; $s - # == $s; -#/2 == $s; $s < 2*# + 1 < 9; abs(# - $s) + 1 < 4;
    #**2 + #**4 <= $s; (# - $s)**2 <= 4; $s*# <= 6 and $s*# >= -6; #/$s == $s; #**2/$s == 1;
    -#**2 >= $s; 2**abs(#) <= $s + 5; abs(#)*(#**2 + 1) <= $s; $s/# == 1; # % 3 == $s;
    #**2 >= $s; #*(# + $s) == $s; abs(#) == -$s; (-#)**3 > $s; 2**# == $s + 1/2; 1/(# - $s) > 1"""
NATURAL_BOUNDS = """# <= $s + 4; factorial(#) <= $s + 5; 2**# <= $s; #**# == $s; #*(# + 1) <= $s;
    prime(# + 1) < $s + 7; 3*2**# == 6*$s; #**2 < $s; (# + 2)**# <= $s; 0**# == $s; 1**# == $s"""
RESTS = """# != $s; # % 2 == $s; 1/(# - $s) > 0; # > $s; isprime(#); 0 < 1; sqrt(# + $s) >= 1;
    Exists(x**2 == #, (x, int)); Exists(# <= $s, (#, 0, 1)); totient(# + $s) > 1; $s % # == 0"""
PAIRS = """#**2 + i**2 == $s + 2; abs(#) + abs(i) <= $s; #**2 + 2*i**2 < $s;
    (#**2 + 1)*(i**2 + 1) == $s + 2; #*i == $s; #**2 - i**2 == $s; # + i**2 == $s"""


def with_scalars(rng: Random, count: int) -> tuple[Case, dict[str, str]]:
    case, names = Case(is_complete=True), {}
    for name in "xy"[:count]:
        domain, hypothesis, names[name], values = rng.choice(SCALARS)
        case.assume += [hypothesis.replace("@", name)] if hypothesis else []
        _declare(case, name, domain, values.split())
    return case, names


def _declare(case: Case, name: str, domain: str, values) -> None:
    case.variables[name] = domain
    case.points = [point | {name: str(value)} for value in values for point in case.points]


def _other_than(point: Point) -> str:
    return " or ".join(
        f"{name}(0) != {value[6]} or {name}(1) != {value[9]}"
        if "->" in value
        else f"len({name}) > 0"
        if value in ("[]", "{}")
        else f"{name} != {value}"
        for name, value in point.items()
    )


def sharpened(case: Case, grammar: Grammar, form: str = "", depth: int = 2) -> Case:
    """With a claim that is true, or only just false. A random one would fail nearly everywhere."""
    rng = grammar.rng
    if form or rng.random() < 0.5:
        condition = grammar.fill(form or "$C", depth)
        claims = [condition, f"not ({condition})"]
    else:
        term, values = grammar.draw(rng.choice("NZ"), depth), []
        for point in case.points:
            with suppress(Undefined, Unknown):
                if replace(case, claim="0 < 1").truth(point) is Truth.HOLDS:
                    values.append(plain(case.oracle(point)(term)))
        claims = [_about(term, values or [0], rng)]
    options = [replace(case, claim=claim) for claim in claims]
    failures = [
        [point for point in case.points if each.truth(point) in (Truth.FAILS, Truth.UNDEFINED)]
        for each in options
    ]
    failing, case = min(zip(failures, options, strict=True), key=lambda pair: len(pair[0]))
    rng.shuffle(failing)
    spared = failing[rng.random() < 0.4 :] if len(failing) <= 8 and case.variables else []
    if spared and rng.random() < 0.3:
        premise = " and ".join(f"({_other_than(point)})" for point in spared)
        return replace(case, claim=f"not ({premise}) or ({case.claim})")
    return replace(case, assume=[*case.assume, *map(_other_than, spared)])


def _about(term: str, values: list, rng: Random) -> str:
    low, high = min(values), max(values)
    if any(isinstance(value, float) or len(str(value)[:99]) > 60 for value in values):
        return f"{term} < {float(min(max(high, -1e9), 1e9)) + rng.choice([1, 1, -1]) / 1e5:.6f}"
    listed = ", ".join(map(str, sorted(set(values))))
    claims = [f"{low} <= {term} <= {high}", f"{term} in {{{listed}}}", f"{term} > {low}"]
    return rng.choice([*claims, f"{term} != {rng.choice(values)}", f"{term} >= {low}"])


def _of_forms(*every: g.Forms, depths=(2, 2, 3)):
    def family(rng: Random) -> Case:
        case, names = with_scalars(rng, rng.choice([1, 1, 2]))
        grammar = Grammar(rng, merged(*every), names)
        if rng.random() < 0.2:
            case.assume.append(grammar.draw("C", 1))
        return sharpened(case, grammar, depth=rng.choice(depths))

    return family


logic = _of_forms(g.ARITHMETIC, g.BINDERS, g.BINDERS)
collections = _of_forms(g.ARITHMETIC, g.COLLECTIONS, g.COLLECTIONS, g.COLLECTIONS)
number_theory = _of_forms(g.ARITHMETIC, g.NUMBER_THEORY, g.NUMBER_THEORY, depths=(1, 2, 2))
special = _of_forms(g.SPECIAL, forms(C="$N < $N", Z="floor($N)"), depths=(1, 2))


def definitions(rng: Random) -> Case:
    case, names = with_scalars(rng, 1)
    common = merged(g.ARITHMETIC, g.BINDERS, g.COLLECTIONS)
    inside, outside = Grammar(rng, common, {"n": "N"}), Grammar(rng, common, names)
    recursion = rng.choice(RECURSIONS).replace("$c", str(rng.randint(-2, 3)))
    case.define = {
        "h(n)": inside.fill(recursion, 0),
        "c(n, k)": inside.fill("$Z if k <= 0 or n <= k else c(n - 1, k - 1) + c(n - 1, k)", 0),
        "good(n)": inside.draw("C", 1),
        "even(n)": "n == 0 or (n > 0 and not even(n - 1))",
        "near(n)": inside.draw("S", 1),
        "T": Grammar(rng, common, {}).fill("[[$s, $N], [$s, $Z], [2, 1]]", 0),
    }
    case.let = {"m": outside.draw("N", 1), "ok": outside.draw("C", 1), "M": outside.draw("L", 1)}
    uses = forms(
        N="h($s); h($s + 5); h($N); m; c($s + 3, $s); T[1][1]; h(60 + $s) % $Z; h(40 + $s) % 7",
        C="good($N); ok; even($s); ForAll($N' != i, ((#, i), T)); Exists(h(#) < i, ((#, i), T))",
        S="near($s)",
        L="M",
    )
    return sharpened(case, Grammar(rng, merged(common, *6 * [uses]), names))


def residues(rng: Random) -> Case:
    case, names, modulus = Case(is_complete=True), {"a": "R"}, rng.choice([2, 3, 4, 5, 5, 6, 7, 7])
    uses = {}
    if rng.random() < 0.3:
        _declare(case, "p", "int [2, 5]", range(2, 6))
        names["p"], modulus = "s", "p"
    _declare(case, "a", f"mod {modulus}", range(7))
    if rng.random() < 0.4 and modulus in (2, 3, 4):
        _declare(case, "v", f"vector(2) of mod {modulus}", _lists(range(modulus), [2]))
        names |= {"v[0]": "R", "sum(v)": "R", "prod(v)": "R"}
    elif rng.random() < 0.4 and modulus in (2, 3):
        _declare(case, "A", f"set of mod {modulus}", _sets(range(modulus)))
        names["len(A)"] = "s"
        uses = forms(C="$R in A; $Z in A; ForAll(t*$R != $Z, (t, A))", Z="len({t*$R for t in A})")
    elif rng.random() < 0.6 and modulus == 2:
        _declare(case, "f", "mod 2 -> mod 2", (f"t -> {t}[t]" for t in _lists([0, 1], [2])))
        uses = forms(R="f($R); f($R + 1); f($Z % 2)")
    elif rng.random() < 0.4:
        _declare(case, "b", f"mod {modulus}", range(7))
        names["b"] = "R"
    case.points = [p for p in case.points if replace(case, claim="0 < 1").truth(p) is Truth.HOLDS]
    return sharpened(case, Grammar(rng, merged(g.RESIDUES, *4 * [uses]), names))


def _lists(values, lengths):
    return [list(each) for length in lengths for each in product(values, repeat=length)]


def _sets(values):
    every = (each for size in range(len(values) + 1) for each in combinations(values, size))
    return [f"{{{', '.join(map(str, each))}}}" for each in every]


def structures(rng: Random) -> Case:
    case, names, uses = Case(is_complete=True), {}, {}
    match rng.randrange(6):
        case 0 | 1:
            _declare(case, "v", "vector(2) of int [-1, 1]", _lists([-1, 0, 1], [2]))
            names = {"v": "L", "v[0]": "s", "v[1]": "s"}
        case 2:
            _declare(case, "n", "int [0, 2]", range(3))
            _declare(case, "v", "vector(n) of int [0, 1]", _lists([0, 1], range(3)))
            names = {"v": "L", "n": "s", "v[n - 1]": "s"}
        case 3:
            _declare(case, "A", "set of int [-1, 1]", _sets([-1, 0, 1]))
            names = {"A": "S", "len(A)": "s"}
        case 4:
            _declare(case, "A", "set of int [0, 1]", _sets([0, 1]))
            _declare(case, "B", "set of int (0, 3)", _sets([1, 2]))
            names = {"A": "S", "B": "S", "len(A & B)": "s", "sum(A | B)": "s"}
        case 5:
            tables = (f"t -> {table}[t]" for table in _lists([0, 1, 2], [2]))
            _declare(case, "f", "int [0, 1] -> int [0, 2]", tables)
            names, uses = {"f(0)": "s", "f(1)": "s"}, forms(Z="f($N); f($Z % 2); f(f($s))")
    every = merged(g.ARITHMETIC, g.BINDERS, g.COLLECTIONS, g.COLLECTIONS, uses, uses)
    return sharpened(case, Grammar(rng, every, names))


def endless(rng: Random) -> Case:
    case, names = with_scalars(rng, 1)
    case.is_bounded = True
    if is_natural := rng.random() < 0.3:
        index = rng.choice(["(#, 0, inf)", "(#, 1, inf)", "(#, primes)", "(#, primes(3, inf))"])
    else:
        ranges = ["int", "int", "$s, inf", "-inf, $s", "primes", "-10**9, 10**9"]
        index = f"(#, {rng.choice(ranges)})"
    bound = rng.choice(forms(C=NATURAL_BOUNDS if is_natural else BOUNDS)["C"])
    if rng.random() < 0.12:
        bound, index = (
            rng.choice(forms(C=PAIRS)["C"]),
            f"{index}, (i, {rng.choice(['int', '0, inf'])})",
        )
    rest = rng.choice(forms(C=RESTS)["C"])
    form = rng.choice(
        [
            f"Exists({bound} and {rest}, {index})",
            f"Exists({rest} and {bound}, {index})",
            f"ForAll(implies({bound}, {rest}), {index})",
            f"ForAll(not ({bound}) or {rest}, {index})",
            f"iff(Exists({bound}, {index}), $C)",
            *[f"Count({bound} and {rest}, {index}) == $s"] * ("(i," not in index),
        ]
    )
    # A bound variable that hid another would change what the bound says.
    return sharpened(case, Grammar(rng, g.ARITHMETIC, names), form.replace("#", "k"), 0)
