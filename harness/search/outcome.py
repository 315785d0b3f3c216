"""What an engine is asked to spend on one check, and what it hands back. Plain data only."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from harness.language.verdicts import Verdict

if TYPE_CHECKING:
    from harness.rigorous.verdict import Ruling

# Fewer counted cases than this is `inconclusive`, unless a costly model declares its own number.
MIN_CASES = 100
_MANY_CASES = 1000

NOT_MET = "hypotheses not met"


@dataclass(frozen=True, kw_only=True)
class Effort:
    seed: int = 0
    budget: float | None = None  # CPU seconds; without it effort is counted in cases, and repeats
    replay: str | None = None  # the `replay` of an earlier outcome, tried first
    was_refuted: bool = False  # by that replay, and with the check as it now stands
    prove: bool = True  # False for a scoped check, and when only a violation matters
    is_random: bool = False  # the project's Python calls a random generator of its own
    share: float = 1  # of the default effort. Lean statements come by the thousand, and get less.
    quick: bool = False  # for mutants: a smaller search, no simplified witness and no plot


@dataclass(frozen=True, kw_only=True)
class Series:
    label: str
    y: list[float | None]  # None where there is no finite value, and at a jump


@dataclass(frozen=True, kw_only=True)
class Plot:
    """Both sides along a slice, or sorted margins over the cases. Without points, it says why."""

    caption: str
    x_label: str
    x: list[float]
    series: list[Series]
    log_x: bool = False
    mark: float | None = None  # the x of the witness or of the tightest point
    is_discrete: bool = False  # x is an integer, so the points are not joined
    fixed: dict[str, str] = field(default_factory=dict)  # the other variables
    failing: list[tuple[float, float]] = field(default_factory=list)  # ranges of x
    margin: "Plot | None" = None  # the difference of the sides, closer up if they fail


@dataclass(frozen=True, kw_only=True)
class Outcome:
    verdict: Verdict
    method: str  # a few words: "float search", "branch and bound", "exhaustion"
    cases: int = 0
    detail: str | None = None  # cause and remedy, in plain words
    witness: dict[str, str] | None = None  # variable to exact value, in the claim language
    relation: str | None = None  # the one that fails at the witness
    sides: tuple[str, str] | None = None  # its values there, with digits enough to differ
    skipped: dict[str, int] = field(default_factory=dict)  # cases not counted, by reason
    reached: dict[str, str] = field(default_factory=dict)  # range tried, if a domain is unbounded
    observed: dict[str, str] = field(default_factory=dict)  # such as the constant of a big-O claim
    plot: Plot | None = None
    replay: str | None = None  # JSON: the raw values from which the witness is made again
    reading: str | None = None  # of a Lean statement, in the claim language
    remarks: list[tuple[str, str]] = field(default_factory=list)  # a label and a sentence
    searched: str | None = None  # for `tested`: how far without a gap, and how close to failing
    thin: bool = False  # the search skipped most of its cases, or barely left the start
    range: str | None = None  # for `refuted` in one variable: where it fails, and where it holds

    def searched_so(self, covered: str, closeness: str, why_thin: str | None = None) -> "Outcome":
        warning = f"thinly, as {why_thin}: " if why_thin else ""
        return replace(self, searched=f"{warning}{covered}; {closeness}", thin=bool(why_thin))

    def skipped_most(self, swept: float = 0) -> str | None:
        """Many cases may miss the hypotheses, so long as many others meet them."""
        tried, skipped = self.cases + swept, sum(self.skipped.values())
        lost = skipped - (self.skipped.get(NOT_MET, 0) if tried >= _MANY_CASES else 0)
        return (
            f"{percent(skipped / (skipped + self.cases))} of its cases were skipped"
            if lost > tried
            else None
        )

    def ruled(self, ruling: "Ruling") -> "Outcome":
        """This evidence under a strong verdict, beside which gaps in the search do not matter."""
        fields: dict[str, Any] = vars(ruling) | {"cases": max(self.cases, ruling.cases)}
        return replace(self, **fields, skipped={}, reached={})


def percent(share: float) -> str:
    """It reads 100% only when it is."""
    return f"{100 * share:.2g}%" if share < 0.1 else f"{int(100 * share)}%"


def undecided(reason: str) -> Outcome:
    """Of a check that nobody wrote, which therefore fails nothing."""
    return Outcome(verdict=Verdict.UNCHECKED, method="", detail=reason)
