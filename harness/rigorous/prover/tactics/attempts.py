"""The search for a proof that a value has certain signs in a region."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from harness.language.tree import Binder
from harness.rigorous.prover.algebra import sign_sets
from harness.rigorous.prover.algebra.polynomials import Poly
from harness.rigorous.prover.algebra.rewriting import switches
from harness.rigorous.prover.algebra.sign_sets import NONNEGATIVE, NONZERO, POSITIVE, ZERO
from harness.rigorous.prover.budget import Stuck
from harness.rigorous.prover.calculus.derivatives import is_zero
from harness.rigorous.prover.tactics import algebra, boxes, cases, monotone, summation
from harness.rigorous.prover.tactics.goals import ALGEBRA, Goal

if TYPE_CHECKING:
    from harness.rigorous.prover.region import Region

Tactic = Callable[[Goal], str | None]

# Short proofs are looked for first. An integral of the Langevin bound takes five steps.
_DEPTHS = (0, 1, 2, 4, 7)
SIDE_DEPTH, FULL_DEPTH = 2, _DEPTHS[-1]
_STEPS_PER_GOAL = 60

# These lose nothing and end by themselves, so they do not count towards the depth.
_FREE: dict[int, tuple[Tactic, ...]] = {
    ZERO: (algebra.by_equations,),
    NONZERO: (algebra.by_nonzero_factors,),
    POSITIVE: (algebra.by_real_roots, algebra.by_factors),
    NONNEGATIVE: (algebra.by_real_roots, algebra.by_factors),
}
_INEQUALITIES: tuple[Tactic, ...] = (
    cases.by_contradiction,
    cases.by_exhaustion,
    cases.by_residues,
    algebra.by_equations,
    algebra.by_discriminant,
    cases.by_nonzero_facts,
    algebra.by_inversion,
    summation.by_induction,
    monotone.by_derivative,
    algebra.by_facts,
    algebra.by_estimates,
    cases.by_period,
    cases.by_pivot,
    boxes.by_boxes,
    boxes.by_cutting,
)
# Samples cannot tell which goals with an integral or a sum are false, so these must get rid of it.
_ON_BINDERS: tuple[Tactic, ...] = (
    cases.by_contradiction,
    cases.by_exhaustion,
    cases.by_residues,
    summation.by_induction,
    monotone.by_derivative,
    summation.by_integrand,
    cases.by_nonzero_facts,
    cases.by_pivot,
)
_COUNTED: dict[int, tuple[Tactic, ...]] = {
    ZERO: (
        cases.by_contradiction,
        cases.by_exhaustion,
        cases.by_residues,
        summation.by_induction,
        cases.by_nonzero_facts,
        algebra.by_inversion,
        monotone.by_derivative,
        cases.by_pivot,
        cases.by_both_bounds,
    ),
    NONZERO: (cases.by_contradiction, cases.by_exhaustion, cases.by_nonzero_facts),
    POSITIVE: _INEQUALITIES,
    NONNEGATIVE: _INEQUALITIES,
}


def search(region: Region, p: Poly, allowed: int, max_depth: int) -> str | None:
    attempts = (show(region, p, allowed, depth) for depth in _DEPTHS if depth <= max_depth)
    return next(filter(None, attempts), None)


def show(region: Region, p: Poly, allowed: int, depth: int) -> str | None:
    if not allowed & POSITIVE and allowed != ZERO:
        p, allowed = -p, sign_sets.flipped(allowed)
    if p:
        p = p.monic if p.leading > 0 or allowed in (ZERO, NONZERO) else -p.monic
    key = p, allowed
    if region.empty or region.has(p, allowed):
        return region.methods.get(key, ALGEBRA)
    if region.failures.get(key, -1) >= depth:
        return None
    region.ring.budget.spend(_STEPS_PER_GOAL)
    region.failures[key] = depth  # also stops a goal from being reduced to itself
    if (method := _attempt(Goal(region, p, allowed, depth))) is not None:
        region.learn(p, allowed)
        region.methods[key] = method
    return method


def _attempt(goal: Goal) -> str | None:
    region, p, allowed = goal.region, goal.p, goal.allowed
    with suppress(Stuck):
        if allowed == ZERO and is_zero(region, p):
            return ALGEBRA
    if region.samples.signs(p) & ~allowed or (
        region.samples.any_inside and not region.signs(p) & allowed
    ):
        return None
    if switches(p):
        with suppress(Stuck):
            return cases.by_switch(goal)
    if goal.depth and any(atom.kind == "Root" for atom in p.all_atoms):
        with suppress(Stuck):
            return cases.by_root(replace(goal, depth=goal.depth - 1))
    steps = [(tactic, goal) for tactic in _FREE[allowed]]
    if goal.depth:
        shallower = replace(goal, depth=goal.depth - 1)
        is_unsampled = any(isinstance(atom.tree, Binder) and atom.free for atom in p.all_atoms)
        counted = _ON_BINDERS if is_unsampled and allowed != NONZERO else _COUNTED[allowed]
        steps += ((tactic, shallower) for tactic in counted)
    for tactic, given in steps:
        with suppress(Stuck):
            if method := tactic(given):
                return method
    return None
