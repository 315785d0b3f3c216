"""Where a refuted claim of one variable fails, and from where it holds."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor, inf, log10

import numpy as np

from harness.language.claim import Claim
from harness.language.parts import parts_of
from harness.language.tree import number
from harness.language.verdicts import Verdict
from harness.rigorous.point.certify import Status
from harness.rigorous.point.work import DEFAULT_WORK
from harness.rigorous.verdict import Ruling, on_proof, read_point
from harness.search.common.optimiser import Floats
from harness.search.common.shrinking import Coordinates
from harness.search.inline.depth import number_text
from harness.search.inline.rays import Ray, rays_of
from harness.search.inline.solving import solve_assumptions
from harness.search.inline.space import Batch, enclosure
from harness.search.inline.state import SearchState

_DISTANCE = 10**7
# In steps: for the way to the witness and for the way on, for sieves, and for a proof of the rest.
_WORK, _SIEVING, _PROVING = 400_000, 600_000, 100_000
_SAMPLES, _FINER, _ROUNDS = 512, 32, 5
_BRIDGED = 4
_NARROWEST = 1e-300  # of a domain that floats can sample


@dataclass
class _Seen:
    """In sizes, which are values times the sign of the witness for an integer."""

    first: float  # of the failures
    last: float
    reach: float = -inf  # all is known from the witness to here
    held_from: float = inf  # and from here to the first failure


def failing_range(
    refuted: SearchState, ruling: Ruling, share: float
) -> tuple[str | None, SearchState | None]:
    """Also a search whose finding, if it has one, is at a smaller integer."""
    parts = parts_of(refuted.written)
    whole = parts[0] if len(parts) == 1 else refuted.written
    if not (ruling.witness and ruling.verdict is Verdict.REFUTED and whole.is_scalar):
        return None, None
    solved = solve_assumptions(whole)
    members = tuple(name for name in whole.variables if name not in refuted.written.variables)
    state = SearchState(refuted.written, replace(solved, members=members), refuted.rng)
    axes, point = state.space.axes, read_point(ruling.witness)
    if len(axes) != 1 or (axis := axes[0]).name not in point or state.is_costly:
        return None, None
    if not (value := enclosure(point[axis.name])) or abs(value[0]) > 2**50:
        return None, None
    state.kept, state.batch_work = refuted.kept, _WORK * share / 8
    swept = refuted.swept if refuted.claim == state.claim else None
    survey = _Survey(state, float(value[0]), share, swept)
    with state.on_credit(state.sieving + _SIEVING * share):
        sentence = survey.of_integers() if axis.is_integer else survey.of_reals()
    if axis.is_integer and (least := survey.sign * int(survey.seen.first)) != value[0]:
        state.try_point({axis.name: number(least)}, max(DEFAULT_WORK, int(state.sieving)))
    return sentence, state


class _Survey:
    def __init__(
        self, state: SearchState, witness: float, share: float, swept: tuple[float, float] | None
    ) -> None:
        self._state, self._share, self._name = state, share, state.space.axes[0].name
        self.sign = -1 if witness < 0 and state.space.axes[0].is_integer else 1
        self._witness = self.sign * witness
        self._swept = max(self.sign * end for end in swept) if swept else -inf
        self._goal = _DISTANCE + (self._witness if 2 * self._witness > _DISTANCE else 0)
        self.seen = _Seen(self._witness, self._witness)

    def of_integers(self) -> str | None:
        rays = [ray for ray in rays_of(self._state) if ray.sign == self.sign]
        self._follow(rays)
        seen = self.seen
        self._look_past(seen.first - 1, seen.last + 1)
        if self.sign > 0 and self._has_stopped and seen.reach < min(self._goal, rays[0].end):
            seen.reach = inf if self._holds_from(int(seen.last) + 1) else seen.reach
        return self._sentence(seen.last + 1)

    def of_reals(self) -> str | None:
        state, seen = self._state, self.seen
        low, high = (end.value.item() for end in state.space.ends(state.space.axes[0], {}))
        low, high = max(low, min(-_DISTANCE, 2 * self._witness)), min(high, self._goal)
        if not high - low > _NARROWEST:
            return None
        self._tried(state.space.place_rows(np.linspace(low, high, _FINER)[:, None]))  # for the pace
        rays = [ray for ray in rays_of(state) if ray.start <= self._witness]
        self._follow(rays)
        values, fails, is_known = self._tried(self._samples(low, high))
        if not rays:
            seen.reach = values.max(where=is_known, initial=-inf)
        for side in (-1, 1):
            self._refine(side, low, high)
        between = (seen.first < values) & (values < seen.last)
        digits = max(5 - floor(log10(abs(seen.last) or 1)), 0)
        after = (floor(Fraction(seen.last) * 10**digits) + 1) / 10**digits
        self._look_past(seen.first - 10.0**-digits, after)
        if rays:
            sentence = self._sentence(after)
            return sentence and f"{sentence} (at jumps and samples)"
        return self._of_samples(after, is_solid=not (between & is_known & ~fails).any())

    def _look_past(self, before: float, after: float) -> None:
        """A failure may go on where floats see only a tie."""

        def fails(size: float) -> bool:
            case = self._state.space.place_rows(np.array([[self.sign * size]], float)).case(0)
            return self._status(case) is Status.VIOLATED

        if self.seen.held_from <= before and fails(before):
            self.seen.held_from = inf
        if after <= self.seen.reach and fails(after):
            self.seen.reach = -inf

    def _of_samples(self, after: float, is_solid: bool) -> str | None:
        seen = self.seen
        first, last, start, reach = map(number_text, (seen.first, seen.last, after, seen.reach))
        where = f"near {self._name} = {first}"
        if first != last:
            where = f"{'here and there ' * (not is_solid)}from {self._name} = {first} to {last}"
        if after <= seen.reach and (is_solid or self._has_stopped):
            return f"samples fail {where}, and none from {start} to {reach}"
        return f"samples fail {where}" if first != last else None

    @property
    def _has_stopped(self) -> bool:
        """Whether it has held for at least as long as it went on failing."""
        return self.seen.reach - self.seen.last > self.seen.last - self.seen.first

    def _sentence(self, after: float) -> str | None:
        seen = self.seen
        first, last, start, reach = (
            number_text(self.sign * size) for size in (seen.first, seen.last, after, seen.reach)
        )
        holds_after = after <= seen.reach and self._has_stopped
        is_first = seen.held_from < seen.first - 1 and not (holds_after and first == last)
        at_first, at_last = ("at" if x == round(x) else "near" for x in (seen.first, seen.last))
        fails = f"fails {'first ' * bool(is_first)}{at_first} {self._name} = {first}"
        if first != last:
            place = f"just below {start}" if holds_after and last == start else f"{at_last} {last}"
            fails += f" and {'last' if holds_after else 'still'} {place}"
        if not holds_after:
            return fails if is_first or first != last else None
        limit = " on, as was proved" if seen.reach == inf else f", as far as {reach}"
        return f"{fails}; holds from {start}{limit}"

    def _follow(self, rays: list[Ray]) -> None:
        if not rays:
            return
        seen, start = self.seen, max(ray.start for ray in rays)
        resumed = min(max(start, self._swept), self._witness)
        below = (replace(ray, start=resumed, end=self._witness) for ray in rays)
        if min(self._walk(ray, until_failure=True) for ray in below) >= seen.first - 1:
            seen.held_from = start
        onwards = (replace(ray, start=seen.first, end=min(ray.end, self._goal)) for ray in rays)
        seen.reach = min(self._walk(ray, until_failure=False) for ray in onwards)

    def _walk(self, ray: Ray, until_failure: bool) -> float:
        """Returns the size up to which all is known."""
        state, reach = self._state, -inf
        limit = state.work - state.sieving + _WORK * self._share
        ray.skips_failures = True
        for step in ray.batches():
            if step:
                sizes, fails, is_known = self._tried(step[0])
                if step[1] and not is_known.all():
                    return max(reach, sizes[is_known.argmin()] - 1)
                if step[1] and until_failure and fails.any():
                    return inf
            reach = max(reach, ray.passed)
            if state.work - state.sieving > limit:
                break
        return max(reach, ray.passed)

    def _tried(self, batch: Batch) -> tuple[Floats, np.ndarray, np.ndarray]:
        """The sizes that may meet the hypotheses, which of them fail, and which are known."""
        screened = self._state.screen(batch)
        sizes, fails = self.sign * screened.columns[0], screened.fails & screened.sure
        is_known = fails | screened.counted | screened.idle
        for row in np.flatnonzero(~is_known)[:_BRIDGED]:
            status = self._status(screened.batch.case(screened.kept[row]))
            fails[row] = status is Status.VIOLATED
            is_known[row] = status not in (Status.UNDECIDED, Status.UNDEFINED)
        self.seen.first = sizes.min(where=fails, initial=self.seen.first)
        self.seen.last = sizes.max(where=fails, initial=self.seen.last)
        return sizes, fails, is_known

    def _status(self, case: Coordinates) -> Status:
        return self._state.certify(case, self._state.probe_steps, bits=256).status

    def _samples(self, low: float, high: float) -> Batch:
        """Evenly, and at every scale around zero, the ends and the witness."""
        count = min(_SAMPLES, max(self._state.batch_size // 8, _FINER))
        offsets = np.geomspace(1e-6 * min(high - low, 1), high - low, count)
        around = [at + side * offsets for at in {0, low, high, self._witness} for side in (1, -1)]
        values = np.unique(np.concatenate([np.linspace(low, high, count), *around]))
        return self._state.space.place_rows(values[(low <= values) & (values <= high), None])

    def _refine(self, side: int, low: float, high: float) -> None:
        """Closes in on the first failure, or on the last."""
        seen, steps = self.seen, np.arange(1, _FINER + 1) / _FINER
        width = (abs(seen.last if side > 0 else seen.first) + 1e-6) * side
        for _ in range(_ROUNDS):
            values = ((seen.last if side > 0 else seen.first) + width * steps).clip(low, high)
            self._tried(self._state.space.place_rows(values[:, None]))
            width /= _FINER

    def _holds_from(self, first: int) -> bool:
        from harness.search.hints import HINTS

        claim, start = self._state.claim, number(first)
        rest = replace(claim.variables[self._name], low=start, low_closed=True)
        tail = Claim({self._name: rest}, claim.assumptions, claim.relations)
        ruling = on_proof(tail, HINTS, int(_PROVING * self._share), [{self._name: start}])
        return ruling is not None and ruling.verdict is Verdict.PROVED
