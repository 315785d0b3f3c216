"""Maximising over real vectors, from many starts at once.

A batch costs little more than a single point, so each method advances every start in one call of
the objective. Each yields after a step, and the caller stops it when its effort is spent.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Objective = Callable[[Floats], Floats]
"""From points (starts, count, dimension) to scores (starts, count). Larger is better; nan worst."""

# Near the fourth root of the rounding unit, which balances the errors of a second difference.
_DIFFERENCE = 1e-4
# Trial lengths of a Newton step, in units of `steps`.
_RADII = 4.0 ** np.arange(1, -9, -1)
# Near the square root of the rounding unit, for a first difference.
_FORWARD = 1e-7
# Trial lengths of a quasi-Newton step, as multiples of the one that it proposes.
_LENGTHS = np.array([0.003, 0.03, 0.2, 0.5, 1, 2, 5])
# A search that has spread this far has left every useful scale, and would soon overflow.
_WIDEST = 1e3


@dataclass
class Best:
    """The best point that each start has led to."""

    points: Floats
    scores: Floats

    def improve(self, points: Floats, scores: Floats) -> NDArray[np.bool_]:
        rows, top = np.arange(len(scores)), scores.argmax(axis=1)
        better: NDArray[np.bool_] = scores[rows, top] > self.scores
        self.points = np.where(better[:, None], points[rows, top], self.points)
        self.scores = np.where(better, scores[rows, top], self.scores)
        return better


def evolve(
    objective: Objective,
    starts: Floats,
    steps: Floats | float,
    rng: np.random.Generator,
    population: int = 48,
) -> Iterator[Best]:
    """CMA-ES, without end. It uses only ranks, so kinks, jumps and penalties do no harm.

    `starts` is (starts, dimension), and `steps`, the first spread, broadcasts against it.
    """
    count, size = starts.shape
    units = np.broadcast_to(steps, starts.shape)[:, None, :]
    parents = max(2, population // 4)
    weights = np.log(parents + 0.5) - np.log(np.arange(1, parents + 1))
    weights /= weights.sum()
    mass = 1 / (weights @ weights)
    forgetting = (mass + 2) / (size + mass + 5)
    # Twice the usual rate: a search has tens of generations, not thousands.
    learning = min(0.8, 4 * (mass - 1) / ((size + 2) ** 2 + mass))
    usual_length = np.sqrt(size) * (1 - 1 / (4 * size) + 1 / (21 * size**2))

    best = Best(starts, np.full(count, -np.inf))
    mean, path = np.zeros((count, 1, size)), np.zeros((count, size))
    spread = np.ones((count, 1, 1))
    shape = np.tile(np.eye(size), (count, 1, 1))
    rows = np.arange(count)[:, None]
    while True:
        variances, axes = np.linalg.eigh(shape)
        root = (axes * np.sqrt(np.abs(variances))[:, None, :]) @ axes.mT
        noise = rng.standard_normal((count, population, size))
        moves = noise @ root
        points = starts[:, None, :] + units * (mean + spread * moves)
        scores = _scores(objective, points)
        best.improve(points, scores)
        yield best
        chosen = np.argsort(-scores, axis=1)[:, :parents]
        moves = moves[rows, chosen]
        mean += spread * (weights @ moves)[:, None, :]
        shape = (1 - learning) * shape + learning * (moves.mT * weights) @ moves
        drift = weights @ noise[rows, chosen]
        path = (1 - forgetting) * path + np.sqrt(forgetting * (2 - forgetting) * mass) * drift
        growth = forgetting / (1 + forgetting) * (np.linalg.norm(path, axis=1) / usual_length - 1)
        scale = np.trace(shape, axis1=1, axis2=2)[:, None, None] / size
        shape /= scale
        spread = np.minimum(spread * np.exp(growth)[:, None, None] * np.sqrt(scale), _WIDEST)


def polish(objective: Objective, starts: Floats, steps: Floats | float) -> Iterator[Best]:
    """Newton's method on differences, until no start improves.

    It follows the narrow valleys of smooth objectives in many variables, and leaves saddles.
    A step costs `polish_points(dimension)` points for each start, in two calls.
    """
    size = starts.shape[1]
    units = np.broadcast_to(steps, starts.shape)[:, None, :]
    first, second = np.triu_indices(size, 1)
    eye = np.eye(size)
    offsets = _DIFFERENCE * np.concatenate([eye, eye[first] + eye[second]])
    stencil = np.concatenate([np.zeros((1, size)), offsets, -offsets])
    best = Best(starts, np.full(len(starts), -np.inf))
    improving = True
    while improving:
        scores = _scores(objective, best.points[:, None, :] + units * stencil)
        best.scores = scores[:, 0]
        with np.errstate(all="ignore"):
            ahead, behind = np.split(scores[:, 1:] - scores[:, :1], 2, axis=1)
            slope = _finite((ahead - behind)[:, :size] / (2 * _DIFFERENCE))
            bends = _finite((ahead + behind) / _DIFFERENCE**2)
            hessian = eye * bends[:, None, :size]
            hessian[:, second, first] = (bends[:, size:] - bends[:, first] - bends[:, second]) / 2
            moves = _finite(_newton_moves(slope, hessian))
        points = best.points[:, None, :] + units * moves
        improving = bool(best.improve(points, _scores(objective, points)).any())
        yield best


def ascend(objective: Objective, starts: Floats, steps: Floats | float) -> Iterator[Best]:
    """BFGS on differences, without end. A step costs about one point for each dimension.

    In many variables it takes more steps than `polish`, and so much less work.
    """
    count, size = starts.shape
    units, eye = np.broadcast_to(steps, starts.shape), np.eye(size)
    best = Best(starts, _scores(objective, starts[:, None, :])[:, 0])
    inverse, move, last = np.zeros((count, size, size)), *np.zeros((2, count, size))
    while True:
        beside = _scores(objective, best.points[:, None, :] + units[:, None, :] * _FORWARD * eye)
        with np.errstate(all="ignore"):
            slope = _finite((beside - best.scores[:, None]) / _FORWARD)
            bend = (move * (last - slope)).sum(axis=1)
            weight = np.where(bend > 0, 1 / bend, 0)[:, None, None]
            turn = eye - weight * move[:, :, None] * (last - slope)[:, None, :]
            inverse = turn @ inverse @ turn.mT + weight * move[:, :, None] * move[:, None, :]
            # Where the last step gained nothing, what was learnt is forgotten.
            fresh = eye / np.linalg.norm(slope, axis=1)[:, None, None]
            inverse = _finite(np.where(move[:, None, :].any(axis=2, keepdims=True), inverse, fresh))
            moves = _finite(_LENGTHS[:, None] * (slope[:, None, :] @ inverse))
            before, points = best.points, best.points[:, None, :] + units[:, None, :] * moves
            best.improve(points, _scores(objective, points))
            move, last = _finite((best.points - before) / units), slope
        yield best


def polish_points(dimension: int) -> int:
    return 1 + dimension * (dimension + 1) + 3 * len(_RADII) + 3


def _newton_moves(slope: Floats, hessian: Floats) -> Floats:
    """Damped steps of each length, whole steps, and steps along the most convex direction."""
    curvatures, axes = np.linalg.eigh(hessian, UPLO="L")
    along = slope[:, None, :] @ axes
    stiffness = np.abs(curvatures)[:, None, :]
    damping = np.linalg.norm(slope, axis=1)[:, None, None] / _RADII[:, None]
    # Overshooting helps where the maximum is flat, as that of -x**4 is.
    whole = along / stiffness * np.array([[1.0], [2.0], [3.0]])
    steps = np.concatenate([along / (stiffness + damping), whole], axis=1) @ axes.mT
    escapes = _RADII[:, None] * axes[:, None, :, -1]
    return np.concatenate([steps, escapes, -escapes], axis=1)


def _scores(objective: Objective, points: Floats) -> Floats:
    scores = objective(points)
    return np.where(np.isnan(scores), -np.inf, scores)


def _finite(values: Floats) -> Floats:
    return np.where(np.isfinite(values), values, 0.0)
