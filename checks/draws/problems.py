"""Learning problems on finite networks, and measures to try in them."""

from fractions import Fraction

from checks.draws.networks import network
from checks.models.free_energy import Problem
from checks.models.measures import AtomicMeasure, GaussianMeasure
from checks.models.operators import Network
from harness import Array, Case

# With lam and beta in [1/10, 10] and |f| <= 2, Newton's method finds the minimizer in a few steps.
_LEAST, _MOST, _TARGET = Fraction(1, 10), 10, 2


def parameter(case: Case, name: str) -> Array:
    return case.real(name, _LEAST, _MOST)


def problem(case: Case, largest: int = 4) -> Problem:
    net = network(case, largest)
    return Problem(net, target(case, net), parameter(case, "lam"), parameter(case, "beta"))


def mild_problem(case: Case) -> Problem:
    """One whose minimizer fits on the grid of the primal solver."""
    net = network(case, 3)
    f = case.vector("f", len(net.inputs.weights), -1, 1)
    lam, beta = (case.real(name, Fraction(1, 4), 4) for name in ("lam", "beta"))
    return Problem(net, f, lam, beta)


def weak_decay_problem(case: Case, net: Network, f: Array) -> Problem:
    """lam is mostly small, which is where the bounds on the amplitude are nearly attained."""
    return Problem(net, f, 1 / parameter(case, "1/lam"), parameter(case, "beta"))


def target(case: Case, net: Network, name: str = "f") -> Array:
    return case.vector(name, len(net.inputs.weights), -_TARGET, _TARGET)


def representable_problem(case: Case) -> tuple[Problem, Array]:
    """With the canonical transform of its target. Those fill the range of the analysis map."""
    net = network(case)
    u = net.analysis @ target(case, net, "g")
    return weak_decay_problem(case, net, net.synthesis @ u), u


def sites(case: Case, points: int) -> list[int]:
    """A few indices below `points`, often with repeats and gaps."""
    count = case.size("number of sites", 1, 5)
    return [case.integer(f"site {i}", 0, points - 1) for i in range(count)]


def atomic_measure(case: Case, hidden_points: int, name: str = "rho") -> AtomicMeasure:
    shape = hidden_points, case.size("atoms at a hidden point", 1, 3)
    amplitudes = case.matrix(f"{name} amplitudes", *shape)
    return AtomicMeasure(amplitudes, case.weights(f"{name} masses", *shape))


def gaussian_measure(case: Case, hidden_points: int, name: str = "rho") -> GaussianMeasure:
    return GaussianMeasure(
        case.weights(f"{name} hidden law", hidden_points),
        case.vector(f"{name} means", hidden_points, -_MOST, _MOST),
        case.vector(f"{name} variances", hidden_points, _LEAST, _MOST),
    )
