"""Samples, and particles to train on them."""

from dataclasses import replace

from checks.models.finite_width import Particles, Training, fixed_features, uniform_law
from checks.models.operators import Network
from harness import Case, Space, cos, sin


def fixed_network(case: Case) -> Network:
    return fixed_features(
        case.matrix("features", case.size("M", 1, 4), case.size("N", 1, 4), -1, 1)
    )


def particles(case: Case) -> Particles:
    """On a sample, with a potential that need not be convex. All is of order 1, to tame flows."""
    M, N, m = case.size("M", 1, 3), case.size("N", 1, 3), case.size("m", 1, 2)
    lam_z, ripple = case.real("lam_z", 0, 2), case.real("ripple", -2, 2)
    training = Training(
        x=case.matrix("x", N, m, -1, 1),
        inputs=uniform_law(N),
        y=case.vector("y", N, -2, 2),
        lam=case.real("lam", 0, 2),
        V=lambda z: (lam_z * z**2 / 2 + ripple * cos(z)).sum(-1),
        V_gradient=lambda z: lam_z * z - ripple * sin(z),
    )
    return Particles(training, case.matrix("theta", M, m + 2, -2, 2))


def population_particles(case: Case) -> Particles:
    """The inputs have uneven weights."""
    drawn = particles(case)
    inputs = Space(case.weights("P_X", len(drawn.training.y)))
    return replace(drawn, training=replace(drawn.training, inputs=inputs))
