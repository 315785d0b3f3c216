"""One Gauss-Legendre pass over panels, judged by the decay of the Legendre coefficients."""

from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.polynomial.legendre import leggauss, legvander

from harness.claims.floats.approx import EPS, TINY, Approx, Array, exact
from harness.claims.floats.body import Body
from harness.claims.floats.quadrature.exponents import snapped_order
from harness.claims.floats.quadrature.features import Features
from harness.claims.floats.quadrature.panels import Panels
from harness.claims.floats.work import OVERHEAD

ORDER = 32
# Two more points, almost at the ends, show what happens outside the outermost nodes.
_PROBE = 2.0**-30
_NODES = (leggauss(ORDER)[0] + 1) / 2
_POINTS = np.concatenate([_NODES, [_PROBE, 1 - _PROBE]])[:, None]
_TO_COEFFICIENTS = np.linalg.inv(legvander(2 * _NODES - 1, ORDER - 1))
_WEIGHTS = _TO_COEFFICIENTS[0]
_TO_LAST, _TO_EARLIER = _TO_COEFFICIENTS[-4:], _TO_COEFFICIENTS[-12:-8]
# The plain rule is exact to twice the degree of the last coefficient. So much of that is trusted.
_MAX_GAIN = 1e-3
_TO_PROBES = legvander(2 * _POINTS[ORDER:, 0] - 1, ORDER - 1) @ _TO_COEFFICIENTS
_DEGREES = np.arange(1, ORDER)[:, None]
# Higher powers are smooth enough for the plain rule, and dividing by them would underflow.
_MAX_ORDER = 12
# A saturating function whose argument moves this much before the first node hides a layer there,
_STEEP = 4
# unless the argument is already beyond the range of exp.
_SATURATED = 750
_COST_PER_POINT = 15


class Estimates(NamedTuple):
    value: Array
    noise: Array  # from the errors of the integrand, which dividing would not reduce
    truncation: Array
    mass: Array  # about the integral of the absolute value
    layer: Array


def estimate(body: Body, features: Features, panels: Panels) -> Estimates:
    body.meter.spent += 15 * OVERHEAD + _COST_PER_POINT * len(_POINTS) * len(panels.row)
    linear = panels.near == 0
    distance, stretch = _POINTS * panels.far, panels.far
    if not linear.all():
        width = np.log(panels.far / panels.near)
        width = np.where(np.isinf(width), np.log(panels.far) - np.log(panels.near), width)
        distance = np.where(linear, distance, panels.near * np.exp(_POINTS * width))
        stretch = np.where(linear, stretch, distance * width)
    evaluator = body.at(panels.points(distance), panels.row)
    f = evaluator.value(body.binder.body).spread_to(distance.shape)
    values, errors = f.value * stretch, f.error * stretch

    order = _order(body, features, panels, values)
    if (order.value == 1).all():
        weights, reach = _WEIGHTS[:, None], np.asarray(0.5)
    else:
        factor = np.exp(np.log(_POINTS) * (1 - order.value))
        values, errors = values * factor, errors * factor
        moments = _moments(order.value)
        weights, reach = _TO_COEFFICIENTS.T @ moments, np.maximum(2 * np.abs(moments[-1]), 0.5)
    inner, sizes = values[:ORDER], np.abs(values[:ORDER])
    blur = errors[:ORDER] + 8 * EPS * sizes
    value, mass = _weighted(weights, inner), _weighted(np.abs(weights), sizes)
    noise = _weighted(np.abs(weights), blur) + 2 * mass * order.error / order.value + TINY
    # The far end is rounded, and so may be a cut at the anchor.
    shift = EPS * (np.abs(panels.anchor) + panels.far)
    noise += shift * f.size[ORDER - 1] + 2 * EPS * np.abs(panels.anchor) * f.size[0]

    last, last_blur = np.abs(_TO_LAST @ inner).max(axis=0), (np.abs(_TO_LAST) @ blur).max(axis=0)
    miss = np.abs(_TO_PROBES @ inner - values[ORDER:]) - errors[ORDER:] - np.abs(_TO_PROBES) @ blur
    gap = _NODES[0] ** np.minimum(order.value, 1) / np.minimum(order.value, 1)
    decay = np.clip(last / np.abs(_TO_EARLIER @ inner).max(axis=0), _MAX_GAIN, 1)
    reach = np.where(order.value == 1, reach * decay, reach)
    truncation = np.where(last > last_blur, last * reach, 0) + gap * np.fmax(miss, 0).sum(axis=0)

    layer = np.full(len(value), np.inf)
    if features.arguments:
        ends = body.at(panels.points(np.stack([panels.near, panels.far])), panels.row)
        for argument in features.arguments:
            end = ends.value(argument).spread_to((2, len(value)))
            node = evaluator.value(argument).spread_to(distance.shape)[[0, ORDER - 1]]
            move = np.abs(end.value - node.value) - end.error - node.error
            live = (end.size < _SATURATED) | (end.value.real * node.value.real < 0)
            truncation[((move > _STEEP) & live).any(axis=0)] = np.inf
            scale = _STEEP * distance[0] / move[0]
            layer = np.where(live[0] & (scale > 0), np.minimum(layer, scale), layer)
    return Estimates(value, noise, truncation, mass, layer)


def _weighted(weights: Array, values: Array) -> Array:
    total: Array = weights[:, 0] @ values if weights.shape[1] == 1 else (weights * values).sum(0)
    return total


def _order(body: Body, features: Features, panels: Panels, values: Array) -> Approx:
    """The b of a weight x**(b - 1) that leaves a smooth factor. A wrong b fails to converge."""
    if not features.powers or panels.near.all():
        return exact(1)
    measured = 1 + np.log(np.abs(values[1] / values[0])) / np.log(_NODES[1] / _NODES[0])
    order = snapped_order(body, features, panels, measured)
    useful = (panels.near == 0) & (order.value > order.error) & (order.value < _MAX_ORDER)
    useful &= order.value % 1 != 0
    return Approx(np.where(useful, order.value, 1), np.where(useful, order.error, 0))


def _moments(order: Array) -> Array:
    """The integrals over [0, 1] of x**(order - 1) times each shifted Legendre polynomial."""
    ratios = (order - _DEGREES) / (order + _DEGREES)
    # Several times faster than cumprod down the first axis.
    return np.array(list(accumulate(ratios, np.multiply, initial=1 / order)))
