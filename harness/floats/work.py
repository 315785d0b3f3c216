"""Work, counted in rough nanoseconds and never read from a clock, so that results repeat."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np

from harness.floats.approx import Grid
from harness.floats.quadrature.precision import FULL, Precision
from harness.language.functions import record_of
from harness.language.structures import Fold
from harness.language.tree import Binder, Call, Node, PythonCall, Quantifier, walk

# What one Sum or Integral may spend on a batch, beyond the usual cost of its rows.
DEFAULT_WORK = 2e7
# The fixed cost of the dozen numpy calls behind one operation.
OVERHEAD = 15_000

_ELEMENTARY = 18
_PYTHON = 200
# How often a typical case evaluates the body.
_EVALUATIONS = {"Integral": 80, "Sum": 30, "Product": 30, "Root": 50, "Limit": 200, "Derivative": 3}
# The outer variable drives an inner integral through its hard cases too.
_NESTING = 4
_MEMBERS = 8


@dataclass
class Kept:
    """What a search keeps between its batches."""

    memos: dict[object, Any] = field(default_factory=dict)  # of recursive definitions
    tables: dict[object, float] = field(default_factory=dict)  # the cost paid for each
    credit: float = 0.0  # what a batch may pay to extend a table of running totals


@dataclass
class Meter:
    work: float = DEFAULT_WORK
    precision: Precision = FULL
    spent: float = 0.0
    kept: Kept = field(default_factory=Kept)

    def buy(self, costs: Grid, usual: float = 0) -> Grid:
        """Pay for the cheapest entries, as far as the allowance goes, and give their indices.

        Each entry of finite cost brings `usual` work of its own.
        """
        order = np.argsort(costs, kind="stable")[: np.isfinite(costs).sum()]
        order = order[costs[order].cumsum() <= self.work + usual * len(order)]
        self.spent += float(costs[order].sum())
        return order


def operation_cost(function: str) -> int:
    return 35 if function == "one_minus_tanh_tanh" else record_of(function).cost


@lru_cache(maxsize=4096)
def cost(node: Node) -> float:
    """The cost of one typical case in a large batch. A multiplication counts 5."""
    if isinstance(node, Binder):
        each = cost(node.body) + _ELEMENTARY
        if any(isinstance(inner, Binder) and inner.kind == "Integral" for inner in walk(node.body)):
            each *= _NESTING
        return sum(map(cost, node.ends)) + _EVALUATIONS[node.kind] * each
    if isinstance(node, Fold | Quantifier):
        return cost(node.over) + _MEMBERS * (cost(node.body) + _ELEMENTARY)
    own = _PYTHON if isinstance(node, PythonCall) else 0
    if isinstance(node, Call):
        own = operation_cost(node.function)
    return own + sum(map(cost, node.children))
