"""The search of one part of a claim, at each size or family if it has such variables."""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from math import ceil

import numpy as np

from harness.language.analysis import comparisons, is_algebraic, is_equation
from harness.language.claim import Claim
from harness.language.tree import Call, Compare, walk
from harness.search.common.shrinking import Coordinates
from harness.search.inline import grids, outcomes
from harness.search.inline.climbing import long_climbs
from harness.search.inline.cuts import on_cuts
from harness.search.inline.equality_cases import as_fractions, equality_cases
from harness.search.inline.scatter import landmarks
from harness.search.inline.schedule import Schedule
from harness.search.inline.solving import Solved, solve_assumptions
from harness.search.inline.split_equations import Meeting, split_equations
from harness.search.inline.state import SearchState, Strategy
from harness.search.inline.zeros import exact_zeros
from harness.search.outcome import MIN_CASES, Effort, Outcome

# Of several sizes, so many are opened before a proof is tried, and each gets this share of effort.
_OPENED_SHAPES, _SHAPE_SHARE = 4, 0.4
_USUAL_SHAPES = 14
# Beyond this work no further size is begun.
_MOST_SHAPE_WORK = 1_400_000
# The most for the searches that only some claims call for.
_CUT_WORK, _CLIMB_WORK, _MEETING_WORK = 150_000, 1_500_000, 1_200_000
# With less, even one long climb could not finish.
_LEAST_CLIMB_SHARE = 0.15
_CLIMB_ROUNDS = 3  # shared among the sizes
# A budget raises their work in proportion, from so many seconds on.
_USUAL_SECONDS = 10
_SOLUTIONS = "every solution of the equation"
# Algebra settles an equality at an exact zero within a few milliseconds, or not at all.
_ZERO_WORK = 10_000
_SOLVER_STEPS, _SOLUTION_WORK, _SOLUTIONS_WORK = 500_000, 300_000, 1_500_000


class PartSearch:
    def __init__(
        self,
        written: Claim,
        part: Claim,
        effort: Effort,
        rng: np.random.Generator,
        started: float,
        share: float,
    ) -> None:
        self._share = share
        self._written, self.claim, self._rng, self._started = written, part, rng, started
        self._members = tuple(name for name in part.variables if name not in written.variables)
        self._shapes = None
        if not part.is_scalar:
            from harness.search.inline.shapes import Shapes  # slow to load, and seldom needed

            self._shapes = Shapes(part, share)
        self._waiting = iter(self._shapes or [Solved(part)])
        self._effort = effort
        if self._shapes and effort.budget:
            self._effort = replace(effort, budget=effort.budget / _USUAL_SHAPES)
        self._schedules: list[Schedule] = []
        self.states: list[SearchState] = []
        self._further: list[SearchState] = []  # of cases that the first search cannot reach
        self._covered = ""  # where every solution of a split equation was tried

    @property
    def every_state(self) -> list[SearchState]:
        return [*self.states, *self._further]

    @property
    def has_finding(self) -> bool:
        return any(state.finding for state in self.every_state)

    def open(self) -> None:
        for solved in islice(self._waiting, _OPENED_SHAPES):
            self._begin(solved).open()
            if self.has_finding or not self._may_go_on():
                return

    def complete(self) -> None:
        for schedule in self._schedules:
            if not self.has_finding and (schedule is self._schedules[0] or self._may_go_on()):
                schedule.complete()
        while not self.has_finding and self._may_go_on() and (solved := next(self._waiting, None)):
            schedule = self._begin(solved)
            schedule.open()
            schedule.complete()

    def try_narrow_places(self) -> None:
        if self._effort.quick or (not self._shapes and self._schedules[0].tried_all):
            return
        share = self._share * max((self._effort.budget or 0) / _USUAL_SECONDS, 1)
        self._follow(on_cuts, _CUT_WORK * share)
        if share >= _LEAST_CLIMB_SHARE:
            rounds = ceil(_CLIMB_ROUNDS / max(len(self.states), 1))
            self._follow(partial(long_climbs, rounds=rounds), _CLIMB_WORK * share)
        equations = [] if self._shapes else list(split_equations(self.claim))
        for solved in equations:
            if not self.has_finding:
                self._further.append(state := self._state(solved))
                meeting = Meeting(state, _MEETING_WORK * share / len(equations))
                meeting.run()
                self._covered = meeting.covered if len(equations) == 1 else ""

    def make_up_cases(self) -> None:
        if self._shapes or self._is_enough():
            return
        self._try_solutions()
        if not self._is_enough() and not self.has_finding:
            self._schedules[0].make_up_cases()

    def try_exact_zeros(self) -> None:
        if not self._shapes:
            state = self._unsolved()
            any(
                state.try_point(point, _ZERO_WORK).status.is_failure for point in exact_zeros(state)
            )

    def try_equality_cases(self) -> None:
        if self._shapes or self._schedules[0].tried_all:
            return
        for claim in chain(as_fractions(self.claim), map(Solved, equality_cases(self.claim))):
            self._further.append(state := self._state(solve_assumptions(claim)))
            schedule = Schedule(
                state, replace(self._effort, budget=None), time.process_time(), self._share
            )
            schedule.open()
            schedule.complete()
            if state.finding or state.suspicions:
                return

    def outcome(self, quick: bool) -> Outcome:
        """When no violation was seen."""
        found = [
            outcomes.no_violation(state, schedule.tried_all, quick or bool(self._shapes))
            for state, schedule in zip(self.states, self._schedules, strict=True)
        ]
        if self._shapes:
            simple = (outcomes.evidence(state, quick=True) for state in self._further)
            return outcomes.together(found, self._shapes.tried, sum(each.cases for each in simple))
        others = (outcomes.no_violation(state, False, quick) for state in self._further)
        best = next((each for each in chain(found, others) if each.verdict.is_green), found[0])
        covered = {_SOLUTIONS: f"the box of {self._covered}"} if self._covered else {}
        return replace(best, reached=best.reached | covered)

    def _follow(self, strategy: Callable[[SearchState], Strategy], work: float) -> None:
        """At each size in turn, until the work is spent."""
        limit = self._work + work
        for state in self.states:
            if self.has_finding or self._work > limit:
                return
            any(state.is_over or self._work > limit for _ in strategy(state))

    def _is_enough(self) -> bool:
        is_listed = any(state.listed_by and state.counts.cases for state in self._further)
        return is_listed or self.states[0].counts.cases >= MIN_CASES or self._schedules[0].tried_all

    def _may_go_on(self) -> bool:
        return self._effort.budget is not None or self._work < _MOST_SHAPE_WORK * self._share

    @property
    def _work(self) -> float:
        shaping = self._shapes.work if self._shapes else 0
        return shaping + sum(state.work for state in self.every_state)

    def _try_solutions(self) -> None:
        tests = [test for each in self.claim.assumptions for test in comparisons(each)]
        is_thin = any(map(is_equation, tests)) or not self.states[0].counts.cases
        if not (tests and is_thin) or self.states[0].box:
            return
        from harness.rigorous.smt.solutions import Solutions
        from harness.search.hints.solutions import solutions as sympy_solutions
        from harness.search.inline.systems import newton_solutions

        state, solutions = (
            self._unsolved(),
            Solutions(self.claim, int(_SOLVER_STEPS * self._effort.share)),
        )
        state.probe_steps = int(_SOLUTION_WORK * self._effort.share)
        if _test_each(state, map(state.space.case, solutions)) and solutions.are_all:
            state.listed_by = "every solution, listed by Z3"
        if state.listed_by or state.finding or self.outcome(quick=True).verdict.is_green:
            return
        equations = [x for x in self.claim.assumptions if isinstance(x, Compare) and x.op == "=="]
        found = []
        if equations and all(map(is_algebraic, equations)):
            found, method = list(newton_solutions(state, equations)), "that was found"
        if not found:
            points = sympy_solutions(
                equations, list(map(self.claim.variable, self.claim.variables))
            )
            found, method = list(map(state.space.case, points)), "that SymPy found"
        if found and _test_each(state, found) and not any(map(_may_be_periodic, equations)):
            state.listed_by = f"every solution {method}"

    def _unsolved(self) -> SearchState:
        self._further.append(self._state(Solved(self.claim)))
        return self._further[-1]

    def _begin(self, solved: Solved) -> Schedule:
        state = self._state(solve_assumptions(solved))
        self.states.append(state)
        share, started = self._share, self._started
        is_sized = bool(self._shapes) and not any(name.endswith("[]") for name in solved.added)
        if self._shapes:
            started = time.process_time()
            if state.claim is not solved.claim:
                self._further.append(self._state(solved))
                try_simple_values(self._further[-1])
        if is_sized:
            share *= _SHAPE_SHARE
        self._schedules.append(Schedule(state, self._effort, started, share, not is_sized))
        return self._schedules[-1]

    def _state(self, solved: Solved) -> SearchState:
        return SearchState(
            self._written, replace(solved, members=self._members), self._rng, self._effort.quick
        )


def _may_be_periodic(equation: Compare) -> bool:
    """SymPy then gives only one period of the solutions."""
    functions = {node.function for node in walk(equation) if isinstance(node, Call)}
    if equation.mentions_complex:
        return not is_algebraic(equation)
    return not functions.isdisjoint({"sin", "cos", "tan", "mod", "floor", "ceiling"})


def _test_each(state: SearchState, cases: Iterable[Coordinates]) -> bool:
    """Whether all were decided, and they are too few to count as a search."""
    return all(
        state.work < _SOLUTIONS_WORK
        and state.test_exactly(case)
        and not state.finding
        and state.counts.cases < MIN_CASES
        for case in cases
    )


def try_simple_values(state: SearchState) -> None:
    """They reach what solving an assumption sets aside, such as a coefficient of zero."""
    for _ in grids.simple_values(state, landmarks(state.claim)):
        pass
    while state.counts.urgent and not state.finding:
        state.settle(state.counts.urgent.popleft())
