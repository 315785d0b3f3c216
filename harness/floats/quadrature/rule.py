"""One Gauss-Legendre pass over panels, judged by the decay of the Legendre coefficients."""

from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.polynomial.legendre import leggauss, legvander

from harness.floats.approx import EPS, TINY, Approx, Grid, exact
from harness.floats.body import Body
from harness.floats.quadrature.exponents import snapped_order
from harness.floats.quadrature.features import Features
from harness.floats.quadrature.panels import Panels
from harness.floats.work import OVERHEAD

# Two more points, almost at the ends, show what happens outside the outermost nodes.
_PROBE = 2.0**-30
# Higher powers are smooth enough for the plain rule, and dividing by them would underflow.
_MAX_ORDER = 12
# A saturating function whose argument moves this much before the first node hides a layer there,
_STEEP = 1.5
# unless the argument is already beyond the range of exp.
_SATURATED = 750
# A layer is taken to be as wide as it takes the argument to move this much.
_LAYER = 4
_COST_PER_POINT, _COST_PER_PANEL = 8, 150
# The rows of `_Rule.readings`.
_LAST, _EARLIER, _MISSES, _INTEGRAL = slice(0, 4), slice(4, 8), slice(8, 10), 10


class Estimates(NamedTuple):
    value: Grid
    noise: Grid  # from the errors of the integrand, which dividing would not reduce
    truncation: Grid
    mass: Grid  # about the integral of the absolute value
    layer: Grid
    height: Grid  # of the integrand at the ends, and inf where it may have no bound


class _Rule(NamedTuple):
    points: Grid  # a column: the nodes, then the probes
    to_coefficients: Grid
    # From values at the nodes: the last and some earlier coefficients, what the polynomial gives
    # at the probes, and its integral.
    readings: Grid


@cache
def _rule(count: int) -> _Rule:
    points = np.concatenate([(leggauss(count)[0] + 1) / 2, [_PROBE, 1 - _PROBE]])
    polynomials = legvander(2 * points - 1, count - 1)
    inverse = np.linalg.inv(polynomials[:count])
    readings = [inverse[-4:], inverse[-12:-8], polynomials[count:] @ inverse, inverse[:1]]
    return _Rule(points[:, None], inverse, np.concatenate(readings))


def estimate(body: Body, features: Features, panels: Panels) -> Estimates:
    count = body.meter.precision.nodes
    rule = _rule(count)
    each = _COST_PER_PANEL + _COST_PER_POINT * len(rule.points)
    body.meter.spent += 15 * OVERHEAD + each * len(panels.row)
    places, shape = panels.places(), (len(rule.points), len(panels.row))
    distance, stretch = _spread(rule.points, places)
    evaluator = body.at(places.points(distance), panels.row)
    f = evaluator.value(body.binder.body).spread_to(shape)
    values, errors = f.value * stretch, f.error * stretch

    order = _order(body, features, panels, rule.points, values)
    is_plain = (order.value == 1).all()
    if not is_plain:
        factor = np.exp(np.log(rule.points) * (1 - order.value))
        values, errors = values * factor, errors * factor
    inner, sizes = values[:count], np.abs(values[:count])
    blur = errors[:count] + 8 * EPS * sizes
    read, read_blur = rule.readings @ inner, np.abs(rule.readings) @ blur
    last = np.abs(read[_LAST]).max(axis=0)
    reach = 0.5 * np.clip(last / np.abs(read[_EARLIER]).max(axis=0), body.meter.precision.gain, 1)
    if is_plain:
        value, noise, mass = read[_INTEGRAL], read_blur[_INTEGRAL], rule.readings[_INTEGRAL] @ sizes
    else:
        moments = _moments(order.value, count)
        weights = rule.to_coefficients.T @ moments
        reach = np.where(order.value == 1, reach, np.maximum(2 * np.abs(moments[-1]), 0.5))
        value, weights = _dot(weights, inner), np.abs(weights)
        mass = _dot(weights, sizes)
        noise = _dot(weights, blur) + 2 * mass * order.error / order.value
    # The far end is rounded, and so may be a cut at the anchor.
    anchor, outermost = np.abs(panels.anchor), np.abs(f.value[[0, count - 1]])
    noise = noise + EPS * ((anchor + panels.far) * outermost[1] + 2 * anchor * outermost[0]) + TINY

    miss = np.abs(read[_MISSES] - values[count:]) - errors[count:] - read_blur[_MISSES]
    gap = rule.points[0] ** np.minimum(order.value, 1) / np.minimum(order.value, 1)
    truncation = np.where(last > read_blur[_LAST].max(axis=0), last * reach, 0)
    truncation += gap * np.fmax(miss, 0).sum(axis=0)

    layer = np.full(len(value), np.inf)
    if features.arguments:
        ends = body.at(places.points(np.stack([places.near, places.far])), panels.row)
        for argument in features.arguments:
            end = ends.value(argument).spread_to((2, len(value)))
            node = evaluator.value(argument).spread_to(shape)[: count : count - 1]
            move = np.abs(end.value - node.value) - end.error - node.error
            live = (end.size < _SATURATED) | (end.value.real * node.value.real < 0)
            truncation[((move > _STEEP) & live).any(axis=0)] = np.inf
            scale = _LAYER * distance[0] / move[0]
            layer = np.where(live[0] & (scale > 0), np.minimum(layer, scale), layer)
    height = (np.abs(f.value[count:]) + f.error[count:]).sum(axis=0)
    return Estimates(
        value, noise, truncation, mass, layer, np.where(order.value < 1, np.inf, height)
    )


def _spread(points: Grid, panels: Panels) -> tuple[Grid, Grid]:
    """The distance of each point from its anchor, and the derivative of that."""
    linear = panels.near == 0
    if linear.all():
        return points * panels.far, panels.far
    width = np.log(panels.far / panels.near)
    width = np.where(np.isinf(width), np.log(panels.far) - np.log(panels.near), width)
    distance = panels.near * np.exp(points * width)
    if not linear.any():
        return distance, distance * width
    distance = np.where(linear, points * panels.far, distance)
    return distance, np.where(linear, panels.far, distance * width)


def _dot(weights: Grid, values: Grid) -> Grid:
    total: Grid = np.einsum("ij,ij->j", weights, values)
    return total


def _order(body: Body, features: Features, panels: Panels, points: Grid, values: Grid) -> Approx:
    """The b of a weight x**(b - 1) that leaves a smooth factor. A wrong b fails to converge."""
    if not features.powers or panels.near.all():
        return exact(1)
    measured = 1 + np.log(np.abs(values[1] / values[0])) / np.log(points[1] / points[0])
    order = snapped_order(body, features, panels, measured)
    useful = (panels.near == 0) & (order.value > order.error) & (order.value < _MAX_ORDER)
    useful &= order.value % 1 != 0
    return Approx(np.where(useful, order.value, 1), np.where(useful, order.error, 0))


def _moments(order: Grid, count: int) -> Grid:
    """The integrals over [0, 1] of x**(order - 1) times each shifted Legendre polynomial."""
    degrees = np.arange(1, count)[:, None]
    ratios = (order - degrees) / (order + degrees)
    # Several times faster than cumprod down the first axis.
    return np.array(list(accumulate(ratios, np.multiply, initial=1 / order)))
