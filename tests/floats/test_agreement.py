"""Floats and balls must give one meaning to random expressions."""

import random

import numpy as np
import pytest
from flint import acb, arb, ctx, fmpq

from harness.floats import FloatEvaluator, exact
from harness.language.elaboration import typed
from harness.language.functions import NAMED
from harness.language.parser import parse_expression
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import Undecided, Undefined, as_ball

LEAVES = ["x", "y", "x", "y", "x/3", "0", "1", "2", "3", "0.1", "1/2", "pi"]
OPERATORS = ["@ + @", "@ - @", "@ * @", "@ / @", "@ ** @", "@ ** 2", "@ ** -3", "-@"]
SHAPES = [
    *("exp(@) - 1", "log(1 + @)", "log(1 - @)", "1 - cos(@)", "cosh(@) - 1", "1 - erf(@)"),
    *("1 - tanh(@)", "1 - tanh(@)**2", "1 - tanh(@)*tanh(@)", "x*coth(x) - 1", "coth(@) - 1"),
    *("@/(exp(@) - 1)", "@/(1 + exp(@))", "@/cosh(@)**2", "@/(@*sinh(@))", "(1 + @)**@"),
    *("@**@ - 1", "1 - @**@", "@**@ - @**@", "exp(@) - exp(@)", "log(cosh(@))", "log(1 + exp(@))"),
]
REAL_ONLY = ["@ % @", "@ if @ < @ else @", "@ if @ == @ or @ >= @ else @"]
FUNCTIONS = [f"{name}({', '.join('@' * row.arity)})" for name, row in NAMED.items()]
FORMS = 3 * OPERATORS + SHAPES + REAL_ONLY + FUNCTIONS
SPECIAL = [0.0, 1.0, -1.0, 2.0, 3.0, -3.0, 0.5, 6.0, 1 + 2**-52, np.pi / 2, 2.0**53, 700.0, -740.0]


def random_text(rng, depth, leaves):
    if depth == 0 or rng.random() < 0.15:
        return rng.choice(leaves)
    head, *rest = rng.choice(FORMS).split("@")
    return head + "".join(f"({random_text(rng, depth - 1, leaves)}){part}" for part in rest)


def random_float(rng):
    scale = 10 ** rng.uniform(*rng.choice([(-1, 1), (-1, 1), (-20, 3), (-320, 300)]))
    return rng.choice(SPECIAL) if rng.random() < 0.3 else rng.choice([-1, 1]) * scale


def ball_at(expr, **point):
    env = {name: fmpq(*value.as_integer_ratio()) for name, value in point.items()}
    return acb(as_ball(BallEvaluator(env).value(expr)))


def compare_with_balls(seed, leaves, trees):
    rng = random.Random(seed)
    compared, faults = 0, []
    for _ in range(trees):
        text = random_text(rng, rng.choice([1, 2, 3]), leaves)
        expr = typed(parse_expression(text, ["x", "y"]), {})
        xs, ys = ([random_float(rng) for _ in range(12)] for _ in "xy")
        found = FloatEvaluator({"x": exact(xs), "y": exact(ys)}).value(expr).spread_to((12,))
        for i in np.flatnonzero(found.trusted):
            try:
                with ctx.workprec(200):
                    ball = ball_at(expr, x=xs[i], y=ys[i])
                    wrong = abs(ball - acb(complex(found.value[i]))) > arb(found.error[i])
            except Undecided:
                continue
            except Undefined:
                ball, wrong = "undefined", True
            compared += 1
            if wrong:
                faults.append(f"{text} at {xs[i]}, {ys[i]}: {found[i]} against {ball}")
    return compared, faults


@pytest.mark.parametrize("leaves", [LEAVES, [*LEAVES, "I", "x + I*y", "y*I", "x + 0*I"]])
def test_a_float_that_is_trusted_is_defined_and_within_its_bound(leaves):
    compared, faults = compare_with_balls(0, leaves, 1000)
    assert faults == []
    assert compared > 4000
