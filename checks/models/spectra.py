"""The operators K^(L) and K^(inf) on L2(P_X), as matrices in the first Legendre modes."""

from functools import cache, lru_cache

import numpy as np

from checks.numerics.legendre import Floats, basis, graded_rule, values
from checks.numerics.piecewise import Piecewise
from checks.numerics.tanh_rule import hidden_nodes, input_nodes, triangle_nodes


def feature(w: Floats | float, b: Floats | float, x: Floats) -> Floats:
    """A row for each hidden point."""
    return np.asarray(np.tanh(np.asarray(w)[..., None] * x - np.asarray(b)[..., None]))


def hidden_law(alpha: float, L: int, modes: int) -> Floats:
    """nu_0^(L), as masses at the hidden nodes."""
    w, _, area = hidden_nodes(L, modes)
    mass = w ** (alpha - 1) * area
    return np.asarray(mass / mass.sum())


@cache
def analysis_table(L: int, modes: int) -> Floats:
    """Entry (j, k) is S* of mode k at hidden node j."""
    (w, b, _), (x, mass) = hidden_nodes(L, modes), input_nodes(L, modes)
    return np.asarray((feature(w, b, x) * mass)[:, None] @ basis(x, modes))[:, 0]


def analysis(r: Piecewise, w: float, b: float, modes: int) -> float:
    """(S* r)(w, b), for a feature of any steepness."""
    x, mass = graded_rule(r, w, b, modes)
    return float(feature(w, b, x) @ (values(r, x) * mass))


@lru_cache(maxsize=64)
def finite_operator(alpha: float, L: int, modes: int) -> Floats:
    table = analysis_table(L, modes)
    return np.asarray((table.T * hidden_law(alpha, L, modes)) @ table)


@lru_cache(maxsize=64)
def limit_operator(alpha: float, modes: int) -> Floats:
    x, y, mass = triangle_nodes(modes)
    half = (basis(x, modes).T * (limit_kernel(alpha, x, y) * mass)) @ basis(y, modes)
    return np.asarray(half + half.T)


def finite_kernel(alpha: float, L: int, x: Floats, modes: int) -> Floats:
    """K^(L) at all pairs of these points, for a gentle L."""
    w, b, _ = hidden_nodes(L, modes)
    features = feature(w, b, x)
    return np.asarray((features.T * hidden_law(alpha, L, modes)) @ features)


def limit_kernel(alpha: float, x: Floats, y: Floats) -> Floats:
    return np.asarray(1 - alpha / (1 + alpha) * abs(x - y))


def min_max_values(operator: Floats) -> Floats:
    return np.asarray(np.linalg.eigvalsh(operator)[::-1])


def operator_gap(alpha: float, L: int, modes: int) -> float:
    """epsilon_L."""
    return float(np.linalg.norm(finite_operator(alpha, L, modes) - limit_operator(alpha, modes), 2))


def resolve(operator: Floats, lam: float, f: Floats) -> Floats:
    return np.asarray(np.linalg.solve(operator + lam * np.eye(len(f)), f))


def quadratic_form(operator: Floats, lam: float, f: Floats) -> float:
    return float(f @ resolve(operator, lam, f))
