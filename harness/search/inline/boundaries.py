"""Cases on and beside the surfaces where a hypothesis begins to hold or a value stops existing.

Random cases miss a thin band or a lone integer solution, but one variable can often be solved for.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice

import numpy as np

from harness.floats import Approx, FloatEvaluator, exact
from harness.floats.approx import Grid
from harness.language.analysis import comparisons, factors, isolate
from harness.language.claim import Claim
from harness.language.rules import domain_of
from harness.language.structures import Recursion
from harness.language.tree import (
    Binding,
    Call,
    Choice,
    Compare,
    Expr,
    Name,
    Node,
    call,
    conjuncts,
    fresh_name,
    number,
    walk,
)
from harness.search.common.optimiser import Floats
from harness.search.common.sampling import near
from harness.search.common.shrinking import snappings
from harness.search.inline.scatter import mixed_batch
from harness.search.inline.space import Batch
from harness.search.inline.state import SearchState, Strategy
from harness.search.inline.sweeps import integer_boxes

# More would leave each too few cases.
_MOST_SURFACES = 12
_LARGEST_BATCH = 1024
_MOST_SNAPPED = 8
# From a fair start this reaches the precision of floats.
_SECANT_STEPS = 9


def guards(node: Node) -> Iterator[Compare]:
    """What must hold for the node to be defined, where that is not plain from the domain."""
    if isinstance(node, Binding | Choice):
        return
    if isinstance(node, Call) and node.free and (condition := domain_of(node)):
        for guard in conjuncts(condition):
            if isinstance(guard, Compare) and guard.free and not isinstance(guard.left, Name):
                if guard.op == "!=" and guard.right == number(0):
                    # The zeros of a factor are easier to find than those of a product.
                    parts = (p for p in factors(guard.left) if p.free and not isinstance(p, Name))
                    yield from (replace(guard, left=part) for part in parts)
                else:
                    yield guard
    for child in node.children:
        yield from guards(child)


def try_snapped(state: SearchState, batch: Batch, promise: Floats) -> None:
    """Test small fractions near the most promising cases. A promise of nan rules a case out."""
    rows = np.flatnonzero(batch.inside & ~np.isnan(promise))
    # Many cases have converged on the same place.
    places = np.array([column[rows] for column in batch.columns], np.float32).T
    rows = rows[np.unique(places, axis=0, return_index=True)[1]]
    rows = rows[np.argsort(-promise[rows])][:_MOST_SNAPPED]
    cases = [case for row in rows.tolist() for case in snappings(batch.case(row))]
    if cases := list(dict.fromkeys(cases))[: state.batch_size]:
        state.work += 20 * len(cases) * len(cases[0])
        waiting = len(state.counts.urgent)
        state.test(state.space.place_exactly(cases), urgent=2)
        while len(state.counts.urgent) > waiting and not state.is_over:
            state.settle(state.counts.urgent.pop())


def on_boundaries(state: SearchState) -> Strategy:
    found = (
        _on_surface(state, index, call("sub", surface.left, surface.right))
        for surface in dict.fromkeys(_surfaces(state.claim))
        for index, axis in reversed(list(enumerate(state.space.axes)))
        if axis.name in surface.free and axis.domain.kind != "complex"
    )
    pending = list(islice(found, _MOST_SURFACES))
    while pending:
        surface = pending.pop(0)
        if next(surface, True) is None:
            pending.append(surface)
        yield


def _surfaces(claim: Claim) -> Iterator[Compare]:
    assumed = [test for assumption in claim.assumptions for test in comparisons(assumption)]
    yield from (test for test in assumed if test.op != "!=")
    for relation in claim.relations:
        yield from (test for test in comparisons(relation) if test.op == "!=" or test != relation)
        yield from guards(relation)
    # What is excluded is often a pole, beside which a bound fails.
    yield from (test for test in assumed if test.op == "!=")


def _on_surface(state: SearchState, index: int, difference: Expr) -> Strategy:
    """Where the difference is zero. It ends with the first batch that has no case in the domain."""
    rng, axis = state.rng, state.space.axes[index]
    sign = fresh_name("sign", state.claim.variables)
    place = isolate(difference, number(0), axis.name, Name(sign))
    if not place and (
        axis.is_integer or any(isinstance(n, Binding | Recursion) for n in walk(difference))
    ):
        return
    for drawn in _bases(state, index, difference):
        base = drawn
        if place:
            signs = rng.choice([1.0, 1.0, -1.0], len(base))
            if axis.is_integer and sign in place.free:
                # Integers come once each, so a lone solution must not depend on a toss.
                signs = np.repeat([1.0, -1.0], len(base))
                base = state.space.place_rows(np.tile(np.column_stack(base.columns), (2, 1)))
            values = _evaluate(state, place, {**base.env, sign: exact(signs)}, len(base)).real
        else:
            values = secant(state, difference, axis.name, base)
        rows = np.column_stack(base.columns)
        rows[:, index] = values
        if not place and len(difference.free) == 1:
            try_snapped(state, state.space.place_rows(rows), values * 0)
        if not axis.is_integer:
            rows[:, index] = np.where(rng.random(len(base)) < 0.2, values, near(rng, values))
        batch = state.space.place_rows(rows)
        state.note_tightest(state.test(batch))
        yield
        if not batch.inside.any():
            return


def secant(state: SearchState, difference: Expr, name: str, base: Batch) -> Grid:
    """The zero that the secant method reaches from each case, or nan."""

    def height(x: Grid) -> Grid:
        values = _evaluate(state, difference, {**base.env, name: exact(x)}, len(base))
        return values if np.iscomplexobj(x) else values.real

    x = base.env[name].value
    step = 1e-3 * np.abs(x) + 1e-9
    last = height(x - step)
    for _ in range(_SECANT_STEPS):
        now = height(x)
        step, last = np.where(now == last, 0, step * now / (last - now)), now
        x = x + step
    return np.where((np.abs(step) <= 1e-9 * np.abs(x)) & np.isfinite(last), x, np.nan)


def _evaluate(state: SearchState, expr: Expr, env: Mapping[str, Approx], count: int) -> Grid:
    evaluator = FloatEvaluator(env)
    values = np.broadcast_to(evaluator.value(expr).value, count)
    state.charge(evaluator)
    return values


def _bases(state: SearchState, index: int, difference: Expr) -> Iterator[Batch]:
    """Values for the other variables: integers in order, if the surface has no other kind."""
    axes = state.space.axes
    others = [i for i, axis in enumerate(axes) if axis.name in difference.free and i != index]
    if others and all(axes[i].is_integer for i in (*others, index)):
        yield from (batch for batch, _ in integer_boxes(state, others))
    while True:
        yield mixed_batch(state, min(state.batch_size, _LARGEST_BATCH), np.zeros(0))
        if len(axes) == 1:
            return
