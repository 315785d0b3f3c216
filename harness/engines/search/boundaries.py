"""Cases on and beside the surfaces where a hypothesis begins to hold or a value stops existing.

Random cases miss a thin band or a lone integer solution, but one variable can often be solved for.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from harness.claims.claim import Claim
from harness.claims.floats import FloatEvaluator, exact
from harness.claims.rules import domain_of
from harness.claims.tree import (
    Binder,
    Call,
    Choice,
    Compare,
    Condition,
    Expr,
    Logic,
    Name,
    Node,
    call,
    conjuncts,
    fresh_name,
    number,
)
from harness.engines.search.hunt import Hunt, Strategy
from harness.engines.search.sampling import near
from harness.engines.search.scatter import mixed_batch
from harness.engines.search.solving import isolate
from harness.engines.search.space import Batch
from harness.engines.search.sweeps import integer_boxes

# More would leave each too few cases.
_MOST_SURFACES = 12
_LARGEST_BATCH = 1024


def guards(node: Node) -> Iterator[Compare]:
    """What must hold for the node to be defined, where that is not plain from the domain."""
    if isinstance(node, Binder | Choice):
        return
    if isinstance(node, Call) and node.free and (condition := domain_of(node)):
        for guard in conjuncts(condition):
            if isinstance(guard, Compare) and guard.free and not isinstance(guard.left, Name):
                yield guard
    for child in node.children:
        yield from guards(child)


def on_boundaries(hunt: Hunt) -> Strategy:
    sign = fresh_name("sign", hunt.claim.variables)
    found = (
        _on_surface(hunt, index, place, sign)
        for surface in dict.fromkeys(_surfaces(hunt.claim))
        for index, axis in reversed(list(enumerate(hunt.space.axes)))
        if axis.domain.kind != "complex"
        and (place := isolate(_difference(surface), number(0), axis.name, Name(sign)))
    )
    pending = list(islice(found, _MOST_SURFACES))
    while pending:
        surface = pending.pop(0)
        if next(surface, True) is None:
            pending.append(surface)
        yield


def _surfaces(claim: Claim) -> Iterator[Compare]:
    for assumption in claim.assumptions:
        yield from _comparisons(assumption)
    for relation in claim.relations:
        yield from [relation] if relation.op == "!=" else []
        yield from guards(relation)


def _comparisons(condition: Condition) -> Iterator[Compare]:
    if isinstance(condition, Logic):
        for part in condition.parts:
            yield from _comparisons(part)
    elif isinstance(condition, Compare) and condition.op != "!=":
        yield condition


def _difference(surface: Compare) -> Expr:
    return call("sub", surface.left, surface.right)


def _on_surface(hunt: Hunt, index: int, place: Expr, sign: str) -> Strategy:
    """It ends with the first batch that has no case in the domain."""
    rng = hunt.rng
    for base in _bases(hunt, index, place):
        signs = exact(rng.choice([1.0, 1.0, -1.0], len(base)))
        evaluator = FloatEvaluator({**base.env, sign: signs})
        values = np.broadcast_to(evaluator.value(place).value.real, len(base))
        hunt.charge(evaluator)
        if not hunt.space.axes[index].is_integer:
            values = np.where(rng.random(len(base)) < 0.2, values, near(rng, values))
        rows = np.column_stack(base.columns)
        rows[:, index] = values
        batch = hunt.space.place_rows(rows)
        hunt.note_tightest(hunt.test(batch))
        yield
        if not batch.inside.any():
            return


def _bases(hunt: Hunt, index: int, place: Expr) -> Iterator[Batch]:
    """Values for the other variables: integers in order, if the place depends on nothing else."""
    axes = hunt.space.axes
    others = [i for i, axis in enumerate(axes) if axis.name in place.free]
    if others and all(axes[i].is_integer for i in (*others, index)):
        yield from integer_boxes(hunt, others)
    while True:
        yield mixed_batch(hunt, min(hunt.batch_size, _LARGEST_BATCH), np.zeros(0))
        if len(axes) == 1:
            return
