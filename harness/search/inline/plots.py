"""The slices of an inline claim through one case."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import islice, product

import numpy as np

from harness.floats import FAIR, FULL, FloatEvaluator
from harness.floats.approx import Approx
from harness.language.parts import parts_of
from harness.language.printer import show
from harness.language.tree import Compare, Condition
from harness.language.types import Sort, Type
from harness.rigorous.verdict import read_point
from harness.search.common.optimiser import Floats
from harness.search.common.shrinking import Coordinates
from harness.search.common.slices import (
    FEW_POINTS,
    LARGEST,
    MOST_SLICES,
    POINTS,
    Part,
    Slice,
    Values,
    best_plot,
    unplotted,
)
from harness.search.inline.margins import Sides
from harness.search.inline.solving import solve_assumptions
from harness.search.inline.state import SearchState
from harness.search.outcome import Plot

_LONGEST_LABEL = 40
# In steps for each case. A failure is rare, so its plot may take more than a batch.
_AFFORDABLE = 500
_MOST_GUESSES = 512


def tightest_plot(state: SearchState) -> Plot | None:
    if not state.tightest or not isinstance(relation := state.tightest.relation, Compare):
        return None
    count = POINTS if state.batch_size >= 4 * POINTS else FEW_POINTS
    slices = _slices(state, relation, _row(state, state.tightest.case), count)
    through = "the tightest case" if state.tightest.score >= -1 else "one case"
    return best_plot(islice(slices, 1 if relation.op == "==" else MOST_SLICES), through, False)


def failure_plot(
    state: SearchState, relation: Condition | None, case: Coordinates, witness: Mapping[str, str]
) -> Plot | None:
    if not witness:
        return None
    count = FEW_POINTS if state.is_costly or state.case_work > _AFFORDABLE else POINTS
    row = _row(state, case)
    is_lost = (isinstance(x, Fraction) and x and not y for x, y in zip(case, row, strict=True))
    if any(is_lost) or not (abs(row) < LARGEST).all():
        return unplotted("the witness is beyond the range of floats")
    if not state.solved.unsolved:
        state, relation, row = next(_solved(state, relation, witness), (state, relation, row))
    if not isinstance(relation, Compare):
        return unplotted("what fails is not a comparison of two numbers")
    if not relation.free <= state.claim.variables.keys():
        return unplotted("what fails is within a quantifier or a collection")
    if not (slices := list(islice(_slices(state, relation, row, count), MOST_SLICES))):
        return unplotted("the sides depend on no number that is free to vary")
    return best_plot(slices, "the witness", True) or unplotted(
        "floats find no other case along one variable that meets the hypotheses and has values"
    )


def unsolved(state: SearchState, relation: Condition) -> Condition:
    """The relation before any solution was put into it."""
    relations = zip(state.claim.relations, state.solved.unsolved, strict=False)
    return dict(relations).get(relation, relation)


def _row(state: SearchState, case: Coordinates) -> Floats:
    return np.array([column[0] for column in state.space.place_exactly([case]).columns])


def _solved(
    given: SearchState, relation: Condition | None, witness: Mapping[str, str]
) -> Iterator[tuple[SearchState, Condition, Floats]]:
    """The witness as a case of a claim whose equalities are solved, so that a slice meets them."""
    point = read_point(witness)
    for part in parts_of(given.written):
        if relation in part.relations and part.is_scalar and part.variables.keys() <= point.keys():
            state = SearchState(given.written, solve_assumptions(part), given.rng)
            values = {n: complex(FloatEvaluator({}).value(point[n]).value) for n in part.variables}
            guesses = list(islice(product(*_guesses(state, values)), _MOST_GUESSES))
            rows = np.array(guesses, float).reshape(len(guesses), -1)
            batch = state.space.place_rows(rows)
            fits, evaluator = batch.inside, FloatEvaluator(batch.env)
            for name, solution in state.solved.values.items():
                fits = fits & np.isclose(evaluator.value(solution).value, values[name])
            for row in rows[fits][:1]:
                yield state, state.claim.relations[part.relations.index(relation)], row


def _guesses(state: SearchState, values: Mapping[str, complex]) -> Iterator[list[float]]:
    """For each coordinate. Those that solving adds are signs, brackets and slopes."""
    for index, axis in enumerate(state.space.axes):
        if axis.name in values:
            yield [
                values[axis.name].imag if _is_imaginary(state, index) else values[axis.name].real
            ]
        elif axis.is_integer:
            yield [0, 1]
        elif axis.name in state.solved.brackets:
            root = values[_solved_by(state, axis.name)].real
            reaches = (abs(root) or 1) * np.array([8, 2, 0.9, 0.3, 0.03, 1e-3])
            yield [*(root - reaches), *(root + reaches)]
        else:
            yield [np.tan(np.angle(values[_solved_by(state, axis.name)]) / 2)]


def _solved_by(state: SearchState, added: str) -> str:
    """The last to be solved for, since the earlier ones follow from it."""
    return next(name for name, x in reversed([*state.solved.values.items()]) if added in x.free)


def _is_imaginary(state: SearchState, index: int) -> bool:
    return index > 0 and state.space.axes[index - 1].name == state.space.axes[index].name


def _name(state: SearchState, index: int) -> str | None:
    """None for what means nothing to a reader, such as a coefficient of a trial function."""
    axis, solved = state.space.axes[index], state.solved
    whole = state.written.variables.get(axis.name.partition("[")[0])
    if axis.name not in solved.added or (whole and whole.sort is Sort.LIST):
        part = "im" if _is_imaginary(state, index) else "re"
        return f"{part}({axis.name})" if axis.domain.kind == "complex" else axis.name
    if state.written.is_scalar and not (axis.is_integer or axis.name in solved.brackets):
        return f"tan(arg({_solved_by(state, axis.name)})/2)"
    return None


def _slices(state: SearchState, relation: Compare, row: Floats, count: int) -> Iterator[Slice]:
    """Real variables come before integers."""
    axes, env = state.space.axes, state.space.place_rows(row[None]).env
    names = {index: name for index in range(len(axes)) if (name := _name(state, index))}
    values = {i: f"{row[i] + 0:.{15 if axes[i].is_integer else 6}g}" for i in names}
    part = _differing_part(relation, env)
    for index in sorted(names, key=lambda i: axes[i].is_integer):
        if axes[index].name in relation.free and np.isfinite(row).all():
            low, high = (end.value.item() for end in state.space.ends(axes[index], env))
            yield Slice(
                name=names[index],
                centre=float(row[index]),
                low=low,
                high=high,
                is_integer=axes[index].is_integer,
                op=relation.op,
                measure=partial(_measured, state, relation, part, row, index),
                count=count,
                labels=_labels(state, relation),
                fixed={names[i]: values[i] for i in names if i != index},
                part=part,
            )


def _labels(state: SearchState, relation: Compare) -> tuple[str, str]:
    whole = unsolved(state, relation)
    # With vectors, sets or functions, it may be only one of the comparisons of the whole.
    is_whole = isinstance(whole, Compare)

    def label(index: int, name: str) -> str:
        text = show(state.written.as_written(whole.children[index])) if is_whole else name
        return text if len(text) <= _LONGEST_LABEL else name

    return label(0, "left side"), label(1, "right side")


def _differing_part(relation: Compare, env: Mapping[str, Approx]) -> Part:
    if relation.op in ("==", "!=") and Type.COMPLEX in (relation.left.type, relation.right.type):
        sides = Sides(FloatEvaluator(env), relation)
        gap = np.asarray(sides.left.value - sides.right.value)
        return "imaginary" if (abs(gap.imag) > abs(gap.real) + sides.noise).all() else "real"
    return None


def _measured(
    state: SearchState, relation: Compare, part: Part, row: Floats, index: int, x: Floats
) -> Values:
    rows = np.tile(row, (len(x), 1))
    rows[:, index] = x
    screened = state.screen(state.space.place_rows(rows), FAIR if state.is_costly else FULL)
    unknown = np.full(len(x), np.nan)
    found = Values(unknown.copy(), unknown.copy(), unknown, np.zeros(len(x), bool))
    if len(kept := screened.kept):
        margin = Sides(screened.evaluator, relation)
        difference = margin.left.value - margin.right.value
        difference = abs(difference) if part else difference.real
        # Rounding noise, drawn as if it were the function, would look like a violation.
        for y, side in zip(found, (margin.left, margin.right), strict=False):
            is_known = side.error <= 1e-3 * np.fmax(margin.sides, abs(side.value))
            drawn = side.value.imag if part == "imaginary" else side.value.real
            y[kept] = np.where(is_known, drawn, np.nan)
        noise = np.where(margin.finite & (margin.noise <= 1e-3 * margin.terms), 0, np.nan)
        found.difference[kept] = np.where(abs(difference) > margin.noise, difference, noise)
        found.fails[kept] = margin.fails & screened.sure
    return found
