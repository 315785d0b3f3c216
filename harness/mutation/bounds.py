"""How sharp the inequalities of a check are, in words."""

from dataclasses import dataclass

from harness.catalogue.model import InlineCheck, PythonCheck
from harness.language.expansion import expand
from harness.language.printer import show
from harness.search.outcome import Effort

# Within this of 1, a better constant would not be worth stating.
SHARP = 0.99


@dataclass(frozen=True, kw_only=True)
class Bound:
    relation: str
    ratio: float  # the largest found, of the smaller side to the larger
    at: dict[str, str]
    summary: str  # such as "sharp as S -> 0"


def measure_bounds(check: InlineCheck | PythonCheck, effort: Effort) -> list[Bound]:
    from harness.mutation.inline_sharpness import tightest
    from harness.mutation.python_sharpness import largest_ratios

    if isinstance(check, PythonCheck):
        return [_bound(r.relation, r.ratio, r.at, {}) for r in largest_ratios(check, effort)]
    written = {expand(relation): show(relation) for relation in check.claim.relations}
    return [
        _bound(written[found.relation], found.ratio, found.where, found.towards)
        for found in tightest(check.claim.expanded(), effort)
    ]


def _bound(relation: str, ratio: float, at: dict[str, str], towards: dict[str, str]) -> Bound:
    limits = ", ".join(f"{variable} -> {end}" for variable, end in towards.items())
    if ratio >= SHARP:
        summary = f"sharp as {limits}" if limits else "sharp"
    else:
        factor = f"{1 / ratio:.{3 if ratio > 0.9 else 2}g}" if ratio > 0.1 else f"{1 / ratio:,.0f}"
        summary = f"the constant could be {factor} times smaller"
    return Bound(relation=relation, ratio=min(ratio, 1.0), at=at, summary=summary)
