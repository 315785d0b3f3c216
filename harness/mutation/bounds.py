"""How sharp the inequalities of a check are, in words."""

from dataclasses import dataclass

# Within this of 1, a better constant would not be worth stating.
SHARP = 0.99


@dataclass(frozen=True, kw_only=True)
class Bound:
    relation: str
    ratio: float  # the largest found, of the smaller side to the larger
    at: dict[str, str]
    summary: str  # such as "sharp as S -> 0"


def bound(relation: str, ratio: float, at: dict[str, str], towards: dict[str, str]) -> Bound:
    limits = ", ".join(f"{variable} -> {end}" for variable, end in towards.items())
    if ratio >= SHARP:
        summary = f"sharp as {limits}" if limits else "sharp"
    else:
        factor = f"{1 / ratio:.{3 if ratio > 0.9 else 2}g}" if ratio > 0.1 else f"{1 / ratio:,.0f}"
        summary = f"the constant could be {factor} times smaller"
    return Bound(relation=relation, ratio=min(ratio, 1.0), at=at, summary=summary)
