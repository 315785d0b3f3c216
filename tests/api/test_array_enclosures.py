"""Float bounds and balls must both hold the true value, which mpmath supplies."""

from fractions import Fraction

import mpmath
import numpy as np
import pytest
from flint import arb, ctx

import harness as h
from harness.api.arrays import Array
from harness.api.ball_system import BallSystem
from harness.api.float_system import FloatSystem
from harness.api.system import using

CASES = 12


def spectral(function):
    def apply(A):
        values, vectors = mpmath.eigsy(A)
        return vectors * mpmath.diag([function(x) for x in values]) * vectors.T

    return apply


# Each takes a symmetric matrix, which is the Gram matrix of a float factor divided by 3.
OPERATIONS = {
    "inv": (h.inv, lambda A: A**-1),
    "det": (h.det, mpmath.det),
    "eigvalsh": (h.eigvalsh, lambda A: mpmath.eigsy(A, eigvals_only=True)),
    "opnorm": (h.opnorm, lambda A: max(mpmath.eigsy(A, eigvals_only=True))),
    "logdet": (h.logdet, lambda A: mpmath.log(mpmath.det(A))),
    "expm": (lambda A: h.expm(-A), spectral(lambda x: mpmath.exp(-x))),
    "root": (lambda A: h.matrix_power(A, Fraction(1, 2)), spectral(mpmath.sqrt)),
    "norm": (h.norm, lambda A: mpmath.mnorm(A, "f")),
}


def factors(n):
    """From well conditioned to numerically singular, and one with a repeated eigenvalue."""
    rng = np.random.default_rng(n)
    values = rng.standard_normal((n, n, CASES)) * 10.0 ** -np.outer(
        np.linspace(0, 1, n), range(CASES)
    )
    values[..., 1] = np.eye(n)
    return values


def computed(operation, system, values):
    with using(system):
        factor = Array(system.rationals(values))
        return operation(factor @ factor.T / 3).data


@pytest.mark.parametrize("n", [1, 2, 5])
@pytest.mark.parametrize("name", OPERATIONS)
def test_results_enclose_the_truth(name, n):
    operation, reference = OPERATIONS[name]
    values = factors(n)
    value, error = computed(operation, FloatSystem(), values)
    assert (error[..., :2] < 1e-7 * np.abs(value[..., :2]).max()).all()
    with mpmath.workdps(120), ctx.workprec(256):
        for case in range(CASES):
            factor = mpmath.matrix(values[..., case].tolist())
            truth = np.ravel(_listed(reference(factor * factor.T / 3)))
            (balls,) = computed(operation, BallSystem(), values[..., case : case + 1])
            rows = zip(truth, value[..., case].flat, error[..., case].flat, balls.flat, strict=True)
            for true, middle, bound, ball in rows:
                assert not abs(true - middle) > bound
                assert arb(ball).overlaps(arb(str(true)) + arb(0, 1e-100))
                assert arb(ball).rad() < 1e-20 * (1 + abs(float(true)))


def _listed(value):
    return value.tolist() if isinstance(value, mpmath.matrix) else [value]


@pytest.mark.parametrize("system", [FloatSystem, BallSystem])
@pytest.mark.parametrize(
    "recipe",
    [
        lambda m, a: a[1, ::-1],
        lambda m, a: a[..., 0, None],
        lambda m, a: a[np.array([1, 0]), :, np.array([2, 3])],
        lambda m, a: a.transpose(2, 0, 1).reshape(4, -1),
        lambda m, a: a.sum((0, 2), keepdims=True) - a.max(1, keepdims=True),
        lambda m, a: a.mean(-1) * a.min(-1) + a[0].prod(-1),
        lambda m, a: a @ a[0].T @ a[0, :, 0],
        lambda m, a: a[0, :, 0] @ a,
        lambda m, a: m.stack([a[0], a[1]], 1),
        lambda m, a: m.concatenate([a, a], -1),
        lambda m, a: m.diag(m.diag(m.outer(a[0, 0], a[1, 1]))),
        lambda m, a: m.where(a > 3, a, -a),
        lambda m, a: m.cumsum(a[0, 0]) + a[0, 0, :0].sum(),
    ],
)
def test_shapes_follow_numpy(system, recipe):
    values = np.arange(24).reshape(2, 3, 4) % 7
    with using(system()):
        result = recipe(h, h.array(values)).numpy()
    np.testing.assert_allclose(result, recipe(np, values), strict=False)
    assert result.shape == recipe(np, values).shape
