"""Checks on which a careless engine gives a wrong verdict, through `harness run`."""

import json
import re
import subprocess
import sys

import pytest
import yaml

GREEN = {"tested", "proved"}


def inline(claim, assume=(), examples=None, **variables):
    check = {"for": variables, "assume": list(assume), "claim": claim}
    return check | ({"examples": examples} if examples else {})


CONJUGATE = ["p > 1", "q > 1", "1/p + 1/q == 1"]
FERMAT = [f"{base}**(n - 1) % n == 1" for base in (2, 3, 5, 7)]
INLINE = {
    "bracket-minimal": (inline("x < 1", ["x != 0", "1/x == 2"], x="real"), GREEN),
    "bracket-young": (
        inline("a*b <= a**p/p + b**q/q", CONJUGATE, p="real", q="real", a="(0, inf)", b="(0, inf)"),
        GREEN,
    ),
    "bracket-conjugate": (inline("p*q >= 4", CONJUGATE, p="real", q="real"), GREEN),
    "bracket-entropy": (
        inline("p > 0.19", ["0 < p < 1", "-p*log(p) - (1 - p)*log(1 - p) == 1/2"], p="[0, 1]"),
        GREEN,
    ),
    "one-root-fails": (
        inline("p < 0.8", ["0 < p < 1", "-p*log(p) - (1 - p)*log(1 - p) == 1/2"], p="[0, 1]"),
        {"refuted"},
    ),
    "guard-reordered": (
        inline("zeta(x) > 1/y", ["x > y > 0", "log(x) > 0", "y == x - 1"], x="real", y="real"),
        GREEN,
    ),
    "complex-type-lost": (inline("abs(log(z)) > 3", ["z == -1"], z="complex"), GREEN),
    "complex-witness": (
        inline("im(w) < 1", ["z == -4", "w == sqrt(z)"], z="complex", w="complex"),
        {"refuted"},
    ),
    "modulus-not-real": (
        inline("abs(z) == abs(w)**2", ["abs(z) == w**2"], z="complex", w="complex"),
        GREEN,
    ),
    "branch-after-re": (inline("abs(sqrt(re(z))) >= 0", z="complex"), GREEN),
    "branch-after-choice": (inline("abs(sqrt(x if x < 0 else I)) > 0", x="real"), GREEN),
    "two-equations": (
        inline(
            "a**2 - c**2 == a*b",
            ["a != 0", "b != 0", "c != 0", "a**2 - b**2 == b*c", "b**2 - c**2 == a*c"],
            a="real",
            b="real",
            c="real",
        ),
        GREEN,
    ),
    "solution-meets-a-pole": (
        inline("1/(x - 2) < 9", ["x + y == 3", "y == 1"], x="real", y="real"),
        {"ill-posed"},
    ),
    "example-needs-precision": (
        inline("isprime(n) == 1", FERMAT, [{"n": "29341"}], n="int [2, inf)"),
        {"refuted"},
    ),
    "example-too-large": (
        inline("primepi(x) < x/log(x)*2", examples=[{"x": "10**30"}], x="[2, inf)"),
        {"inconclusive"},
    ),
    "example-undefined": (
        inline("zeta(x) > 1/(x - 1)", examples=[{"x": "1/0"}], x="(1, 9)"),
        {"inconclusive"},
    ),
    "gamma-underflow": (
        inline("abs(gamma(x))*10**300 < 1/1000", ["x != -172"], x="[-172.4, -171.6]"),
        {"refuted"},
    ),
    "limit-undefined-on-the-left": (inline("Limit(x**x, (x, 0)) == 1"), {"inconclusive"}),
    "limit-from-the-right": (inline("Limit(x**x, (x, 0, right)) == 1"), GREEN),
    "limit-from-the-left": (inline("Limit(abs(x)/x, (x, 0, left)) == 1"), {"refuted"}),
    "limit-in-the-plane": (inline("Limit(z/conj(z), (z, 0)) == 1", z="complex"), {"inconclusive"}),
    "limit-at-no-point": (inline("Limit(a, (x, log(a), right)) < a + 1", a="real"), {"ill-posed"}),
    "limit-of-no-body": (inline("Limit(sqrt(a) + x, (x, 0)) >= 0", a="real"), {"ill-posed"}),
    "limit-of-a-wave": (inline("Limit((-1)**floor(x), (x, inf)) == 1"), {"inconclusive"}),
    "limit-of-a-remainder": (inline("Limit(x % 1, (x, inf)) == 0"), {"inconclusive"}),
    "derivative-in-the-plane": (
        inline("Derivative(conj(z), z) == 1", z="complex"),
        {"inconclusive"},
    ),
    "holomorphic-derivative": (
        inline("Derivative(z*exp(z), z) == (1 + z)*exp(z)", z="complex"),
        GREEN,
    ),
    "real-integral-of-a-real-part": (
        inline("Integral(t**re(z), (t, 0, 1)) >= 1/2", ["re(z) > 0"], z="complex"),
        {"refuted"},
    ),
    "beside-an-excluded-pole": (
        inline("abs(gamma(x)) < 1", ["x != -20"], x="[-20.4, -19.6]"),
        {"refuted"},
    ),
    "roots-without-end": (
        inline("abs(x) > 1/100", ["x != 0", "sin(1/x) == 0"], x="real"),
        {"refuted", "suspect", "inconclusive"},
    ),
    "example-on-a-circle": (
        inline(
            "sin(x*y) <= 1/2",
            ["x**2 + y**2 == 1"],
            [{"x": "cos(1)", "y": "sin(1)"}],
            x="real",
            y="real",
        ),
        GREEN,
    ),
    "meromorphic-limit": (inline("Limit(sin(z)*z**-1, (z, 0)) == 1", z="complex"), GREEN),
}

# The body of a check, in which n runs from 1 to 10 or a from 0 to 1 if it mentions them.
PYTHON = {
    "return_after_yield": ("yield array(n) >= 1; return array(n * n) <= 50", {"refuted"}),
    "forgot_yield": ("yield array(n) >= 1; array(n * n) <= 50", {"error"}),
    "forgot_a_helpers_result": ("yield small(n - 9); small(n)", {"error"}),
    "forgot_a_variable": ("yield small(n - 9); last = small(n)", {"error"}),
    "forgot_yield_from": ("yield array(n) >= 1; bounds(n)", {"error"}),
    "forgot_a_generator": ("yield array(n) >= 1; later = bounds(n)", {"error"}),
    "forgot_a_limit": ("yield a >= 0; tends_to(lambda t: a + t, a + 1, rate=1)", {"error"}),
    "forgot_all_but_the_last": ("for k in (2, 0): r = a**k >= a; yield r", {"error"}),
    "forgot_what_a_generator_returns": ("yield from ends_with(n)", {"error"}),
    "forgot_a_comparison": ("n * n <= 50; yield array(n) >= 1", {"error"}),
    **{
        f"state_in_{place}": (f"return array(n + {calls} // 5000) <= 10", {"tested"})
        for place, calls in {
            "an_iterator": "next(COUNTER)",
            "a_generator": "next(NATURALS)",
            "a_global": "count_globally()",
            "a_default": "count_in_default()",
            "a_class": "Calls().count()",
        }.items()
    },
    "remembered_values": ("return array(square(n) + cube(n)) <= 1100", {"proved"}),
    "own_clock": (
        "return array(time.time_ns() // 1000 % 100 // 99) == 0",
        {"suspect", "inconclusive", "refuted"},
    ),
    "root_of_a_square": (
        "return integral(lambda t: sqrt((t - a) ** 2), 0, 1) == a * a - a + Fraction(1, 2)",
        {"tested"},
    ),
    "leaves_one_out": ("r, _ = a >= 0, a < 0; return r", {"tested"}),
    "rotates": (
        "p = tuple(range(n)); start = p; p = p[n:] + p[:n]; return equal(p, start)",
        {"proved"},
    ),
    "own_random_by_another_name": ("return array(randint(100) // 99) == 0", {"refuted"}),
    "power_given_as_an_array": (
        "A = case.matrix('A', 2, 2); return matrix_power(A, array(2)) == A @ A",
        {"tested"},
    ),
    "premise_inside_iff": ("return iff(implies(a > 2, a < 0), a >= 0)", {"inconclusive"}),
    "small_integrand": ("return integral(lambda t: abs(t - a) / 10**12, 0, 1) <= 0", {"suspect"}),
    "function_given_directly": ("return integral(sign, -a, 1) == 1 - a", {"tested"}),
    "far_step": ("return gaussian_mean(lambda z: where(z > 7 + a, 1, 0)) == 0", {"suspect"}),
    "ignores_a_part": ("value, _ = bundle(a); return value <= 1", {"tested"}),
    "uses_one_in_each_case": ("return case.choice('r', [a >= 0, a <= 1])", {"tested"}),
    "own_numpy_random": ("return array(np.random.randint(0, 100)) <= 90", {"refuted"}),
    "own_random": ("return array(random.randrange(100)) <= 90", {"refuted"}),
    "own_fixed_seed": (
        "return array(np.random.default_rng(0).integers(100)) <= 90",
        {"inconclusive"},
    ),
    "own_entropy": (
        "return array(np.random.default_rng().integers(100)) <= 50",
        {"suspect", "refuted"},
    ),
    "keeps_state": ("return array(next(COUNTER)) <= 90", {"error"}),
    "exhausted": ("return array(n * n) <= 100", {"proved"}),
    "numpy_integer_power": (
        "A = case.matrix('A', 2, 2); return trace(matrix_power(A, np.int64(2))) <= norm(A) ** 2",
        {"tested"},
    ),
    "premise_never_met": ("return (a >= 0) & implies(a > 2, a < 0)", {"inconclusive"}),
    "inner_premise_never_met": (
        "return implies(a > 0, (a <= 1) & implies(a > 2, a < 0))",
        {"inconclusive"},
    ),
    "premise_of_a_helper": ("yield above(a, 0); yield above(a, 2)", {"inconclusive"}),
    "premises_met": ("return implies(a < 1, a * a < 1) & implies(a > 0, a * a > 0)", {"tested"}),
    "same_sides_in_a_conjunction": ("return (a >= 0) & (exp(a) == exp(a))", {"error"}),
    "sympy_complex": (
        "z = Symbol('z', complex=True); return equal(Abs(z) ** 2, z**2)",
        {"refuted"},
    ),
    "sympy_imaginary": (
        "z = Symbol('z', imaginary=True); return equal(Abs(z) ** 2, -z**2)",
        {"tested"},
    ),
    "sympy_integer": (
        "k = Symbol('k', integer=True, positive=True); return equal(Min(k, 30), k)",
        {"refuted"},
    ),
    "sympy_large": ("x = Symbol('x', positive=True); return equal(Min(x, 10**9), x)", {"refuted"}),
    "sympy_real": (
        "x = Symbol('x', real=True); return equal(Min(x, 0) * 2, x - Abs(x))",
        {"tested"},
    ),
    "sympy_same": ("e = (Symbol('x') + 1) ** 2; return equal(e, e)", {"error"}),
    "sympy_two_routes": (
        "x = Symbol('x'); left = (x**2).diff(x); right = 2 * x; return equal(left, right)",
        {"tested"},
    ),
    "kink": (
        "return integral(lambda t: abs(t - a), 0, 1) == (a * a + (1 - a) ** 2) / 2",
        {"tested"},
    ),
    "wrong_at_a_kink": (
        "return integral(lambda t: abs(t - a), 0, 1) == (a * a + (1 - a) ** 2) / 2 + a / 10**4",
        {"suspect"},
    ),
    "jump": ("return integral(lambda t: where(t < a, 1, 0), 0, 1) == a", {"tested"}),
    "narrow_hat": (
        "return integral(lambda t: maximum(a / 99 - abs(t - 1), 0), 0, 3) == (a / 99) ** 2",
        {"tested"},
    ),
    "close_kinks": (
        "w = a / 100; "
        "return integral(lambda t: maximum(w**2 - (t - 1) ** 2, 0), 0, 3) == w**3 * 4 / 3",
        {"tested"},
    ),
    "kink_in_each_entry": (
        "v = case.vector('v', 3, 0, 1); "
        "return integral(lambda t: maximum(t - v[:, None], 0), 0, 1) == (1 - v) ** 2 / 2",
        {"tested"},
    ),
    "relu": (
        "s = 1 + a; return gaussian_mean(lambda z: maximum(z, 0), 0, s * s) == s / sqrt(2 * pi)",
        {"tested"},
    ),
    "shifted_step": (
        "return gaussian_mean(lambda z: where(z > 20 * a, 1, 0)) == erfc(20 * a / sqrt(2)) / 2",
        {"tested"},
    ),
}
PRELUDE = """
import functools
import itertools
import random
import time
from fractions import Fraction

import numpy as np
from sympy import Abs, Min, Symbol

from harness import *

COUNTER = itertools.count()
NATURALS = (k for k in itertools.count())
CALLS, SQUARES = 0, {}
randint = np.random.randint

def count_globally():
    global CALLS
    CALLS += 1
    return CALLS

def count_in_default(calls=[]):
    calls.append(None)
    return len(calls)

class Calls:
    made = np.zeros(1, int)

    def count(self):
        self.made[0] += 1
        return int(self.made[0])

def square(n):
    return SQUARES.setdefault(n, n * n)

@functools.lru_cache(maxsize=4)
def cube(n):
    return n**3

def ends_with(n):
    yield array(n) >= 1
    return small(n)

def small(n):
    return array(n) <= 5

def bounds(n):
    yield small(n)

def bundle(a):
    return a * a, a < 0

def above(a, level):
    return implies(a > level, a * a > level)
"""
DRAWS = {"n": "n = case.integer('n', 1, 10)", "a": "a = case.real('a', 0, 1)"}


def python_function(name, body):
    draws = [draw for variable, draw in DRAWS.items() if re.search(rf"\b{variable}\b", body)]
    return f"\ndef {name}(case):\n" + "".join(
        f"    {line}\n" for line in [*draws, *body.split("; ")]
    )


def statement(id_, check):
    return {"id": id_, "kind": "lemma", "statement": "s", "check": check}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    root = tmp_path_factory.mktemp("wrong")
    statements = [statement(id_, check) for id_, (check, _) in INLINE.items()]
    statements += [statement(name, {"python": f"found.{name}"}) for name in PYTHON]
    code = PRELUDE + "".join(python_function(name, body) for name, (body, _) in PYTHON.items())
    for name, text in (
        ("blueprint/found.yaml", yaml.dump({"statements": statements})),
        ("checks/found.py", code),
    ):
        (root / name).parent.mkdir()
        (root / name).write_text(text, encoding="utf-8")
    subprocess.run(
        [sys.executable, "-m", "harness", "run"], cwd=root, capture_output=True, timeout=600
    )
    stored = json.loads((root / "reports/results.json").read_bytes())
    return {result["id"]: result["checks"][0] for result in stored["statements"]}


@pytest.mark.parametrize("id_", [*INLINE, *PYTHON])
def test_the_verdict_is_right(results, id_):
    assert results[id_]["verdict"] in (INLINE | PYTHON)[id_][1], results[id_].get("detail")
