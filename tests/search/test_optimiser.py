from itertools import islice

import numpy as np
import pytest

from harness.search.common.optimiser import ascend, evolve, polish


def valley(points):
    """Rosenbrock's function, upside down: its maximum is at (1, ..., 1)."""
    head, tail = points[..., :-1], points[..., 1:]
    return -(100 * (tail - head**2) ** 2 + (1 - head) ** 2).sum(axis=-1)


def winner(steps, count):
    *_, best = islice(steps, count)
    return best.points[best.scores.argmax()]


def test_each_method_follows_a_curved_valley():
    rng = np.random.default_rng(0)
    starts = rng.normal(size=(4, 3))
    assert winner(evolve(valley, starts, 1.0, rng), 80) == pytest.approx(1, abs=1e-5)
    assert winner(polish(valley, starts, 1.0), 80) == pytest.approx(1, abs=1e-4)
    assert winner(ascend(valley, starts, 1.0), 120) == pytest.approx(1, abs=1e-3)


def test_evolution_finds_a_kink_beside_undefined_scores():
    def peak(points):
        return np.where(points[..., 0] < 0, np.nan, -np.abs(points - [0.01, 3]).sum(axis=-1))

    steps = evolve(peak, np.ones((2, 2)), 1.0, np.random.default_rng(0))
    assert winner(steps, 60) == pytest.approx([0.01, 3], abs=1e-6)


def test_polishing_leaves_a_saddle():
    def saddle(points):
        return -((points[..., 0] ** 2 - 1) ** 2) - points[..., 1] ** 2

    assert np.abs(winner(polish(saddle, np.zeros((1, 2)), 1.0), 30)) == pytest.approx(
        [1, 0], abs=1e-6
    )
