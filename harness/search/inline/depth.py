"""In one line, how far a search went without a gap and how close the claim came to failing."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf, isfinite, log10

from harness.language.analysis import is_equation
from harness.language.printer import show
from harness.language.tree import Compare
from harness.search.inline.state import SearchState, Tightest
from harness.search.outcome import Outcome, percent

# A sweep of an endless domain that is shorter than the first has barely begun. So have samples
# of one that all lie within the second.
_SHORT_SWEEP, _SHORT_SPAN = 1000, 5
# From a far start, cases must also span a share of it, or else a fixed length.
_LEAST_SHARE, _LONG_SPAN = 0.01, 10**6
_MOST_NAMED = 3


def with_depth(outcome: Outcome, parts: Sequence[Sequence[SearchState]]) -> Outcome:
    """`parts` has the searches of each part of the claim: one, or one for each size or family."""
    states = [state for part in parts for state in part]
    closest = max(states, key=lambda state: state.tightest.score if state.tightest else -inf)
    if outcome.method == "every case of a finite domain":
        return outcome.searched_so("every case", _closeness(closest))
    is_plain = len(states) == len(parts) and all(state.written.is_scalar for state in states)
    least = min(states, key=lambda state: (state.swept_cases, state.box))
    covered = _covered(least) if is_plain else "samples only, of some sizes and families"
    if outcome.method.startswith("every solution"):
        covered = covered if least.box and is_plain else outcome.method
        return outcome.searched_so(covered, _closeness(closest))
    thin = outcome.skipped_most(least.swept_cases) or (_barely_begun(least) if is_plain else None)
    return outcome.searched_so(covered, _closeness(closest), thin)


def number_text(value: float) -> str:
    if not isfinite(value) or value != round(value) or abs(value) >= 1e15:
        return f"{value:,.0f}" if 1e5 <= abs(value) < 1e15 else f"{value:,.6g}"
    power = round(log10(max(value, 1)))
    return f"10^{power}" if power >= 6 and value == 10**power else f"{value + 0:,.0f}"


def span_text(low: float, high: float) -> str:
    ends = f"{low:.3g}", f"{high:.3g}"
    return " to ".join(map(number_text, (low, high)) if ends[0] == ends[1] else ends)


def _covered(state: SearchState) -> str:
    axes = state.space.axes
    if state.swept and axes[0].name not in state.solved.added:
        low, high = map(number_text, state.swept)
        span = f"from {axes[0].name} = {low} to {high}"
        if axes[0].is_integer:
            span = f"no gap {span}"
        elif state.swept_every_jump:
            span = f"every jump {span}"
        else:
            span = f"only some jumps {span}"
        return span + ", then samples" * (not _is_swept_whole(state))
    if state.box > 1:
        return f"no gap in the first {state.box:,} values of each variable, then samples"
    if len(axes) == 1 and (extent := state.counts.extent.get(0)) and extent[0] <= extent[1]:
        return f"samples only, from {axes[0].name} = {span_text(*extent)}"
    return "samples only"


def _is_swept_whole(state: SearchState) -> bool:
    low, high = (end.value.item() for end in state.space.ends(state.space.axes[0], {}))
    return state.swept is not None and state.swept[0] <= low and high <= state.swept[1]


def _barely_begun(state: SearchState) -> str | None:
    shortest = 0 if state.swept else _SHORT_SPAN
    is_short = not state.claim.assumptions and any(
        high - low < max(shortest, min(_LEAST_SHARE * abs(low), _LONG_SPAN))
        for low, high in state.counts.extent.values()
        if low <= high or not state.swept
    )
    if state.swept:
        is_short = (is_short or state.swept_cases < _SHORT_SWEEP) and not _is_swept_whole(state)
    return "it barely left the start of its domain" if is_short else None


def _closeness(state: SearchState) -> str:
    tightest = state.tightest
    if all(map(is_equation, state.claim.relations)):
        return "the sides always agreed"
    if not tightest or tightest.score < -1 or not (tightest.sides or tightest.score < 0):
        return "no margin was measured"
    if not (tightest.sides and isinstance(tightest.relation, Compare)):
        return f"the least margin was {percent(-tightest.score)}{_place(state, tightest)}"
    # On its own a case gets exact running totals, which in a scattered batch are only enclosed.
    state.tightest, first = None, tightest
    state.note_tightest(state.screen(state.space.place_exactly([first.case])))
    tightest = state.tightest = state.tightest if state.tightest and state.tightest.sides else first
    assert tightest.sides and isinstance(tightest.relation, Compare)
    left, right = tightest.sides
    if tightest.is_tie:
        return f"the sides met within rounding{_place(state, tightest)}"
    digits = next((n for n in range(3, 16) if f"{left:.{n - 1}g}" != f"{right:.{n - 1}g}"), 16)
    left_text, right_text = (f"{side + 0:.{max(digits, 6)}g}" for side in (left, right))
    return f"closest{_place(state, tightest)}: {left_text} {tightest.relation.op} {right_text}"


def _place(state: SearchState, tightest: Tightest) -> str:
    names = [axis.name for axis in state.space.axes]
    is_readable = len(set(names)) == len(names) and state.written.variables.keys() >= set(names)
    if not (is_readable and 0 < len(names) <= _MOST_NAMED):
        return ""
    values = (number_text(float(x)) if isinstance(x, Fraction) else show(x) for x in tightest.case)
    return " at " + ", ".join(map("{} = {}".format, names, values))
