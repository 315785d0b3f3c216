"""Calling a `define: {python: ...}`, which takes and returns scalar arrays."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

import numpy as np
from flint import fmpq

from harness.api.arrays import Array, array
from harness.api.ball_system import BallSystem, Special
from harness.api.float_system import FloatSystem
from harness.api.loading import BodyError, load
from harness.api.system import Data, NeedsSingleCases, System, current, using
from harness.floats import Approx
from harness.language.tree import N, PythonCall, map_children
from harness.rigorous.point.values import Undecided, Undefined, Value


def linked(node: N) -> N:
    """The tree with a way to call the project's Python, which evaluators do not import."""
    node = map_children(node, linked)
    if isinstance(node, PythonCall):
        return cast(N, replace(node, on_floats=call_floats, on_balls=call_balls))
    return node


def _call(reference: str, args: Sequence[Data], system: System) -> Data:
    with using(system):
        result = array(load(reference)(*(Array(arg, "argument", i) for i, arg in enumerate(args))))
        if result.shape:
            raise BodyError(f"{reference} must return a scalar, not shape {result.shape}")
        return result.data


def call_floats(reference: str, args: Sequence[Approx]) -> Approx:
    shape = np.broadcast_shapes(*(arg.shape for arg in args))
    flat = [tuple(np.broadcast_to(p, shape).ravel() for p in (a.value, a.error)) for a in args]
    size = int(np.prod(shape))
    system = FloatSystem()
    try:
        data = _call(reference, flat, system)
    except NeedsSingleCases:
        cases = ([tuple(p[i : i + 1] for p in arg) for arg in flat] for i in range(size))
        results = [_call(reference, case, system) for case in cases]
        data = tuple(map(np.concatenate, zip(*results, strict=True)))
    current().estimated |= system.estimated
    return Approx(*(np.broadcast_to(part, size).reshape(shape) for part in data))


def call_balls(reference: str, args: Sequence[Value]) -> Value:
    system = BallSystem()
    (value,) = _call(reference, [(np.array([arg], object),) for arg in args], system)[0]
    if system.estimated:
        raise Undecided(f"{reference} gives an estimate, not an enclosure")
    if system.unproven and not all(isinstance(arg, fmpq) for arg in args):
        raise Undecided(f"{reference} may not be defined throughout")
    if value is Special.UNDEFINED:
        raise Undefined(f"{reference} is undefined there")
    if isinstance(value, Special):
        raise Undecided(f"{reference} has no finite enclosure there")
    result: Value = value
    return result
