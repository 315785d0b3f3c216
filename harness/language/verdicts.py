"""The nine verdicts and their order."""

from collections.abc import Iterable
from enum import StrEnum


class Verdict(StrEnum):
    """Weakest first."""

    REFUTED = "refuted"
    ILL_POSED = "ill-posed"
    VACUOUS = "vacuous"
    ERROR = "error"
    SUSPECT = "suspect"
    INCONCLUSIVE = "inconclusive"
    UNCHECKED = "unchecked"
    TESTED = "tested"
    PROVED = "proved"

    @property
    def strength(self) -> int:
        return _STRENGTH[self]

    @property
    def is_green(self) -> bool:
        return self.strength > Verdict.UNCHECKED.strength

    @property
    def is_failure(self) -> bool:
        return self.strength < Verdict.UNCHECKED.strength

    @property
    def is_certified(self) -> bool:
        return self in (Verdict.REFUTED, Verdict.ILL_POSED, Verdict.VACUOUS, Verdict.PROVED)

    @property
    def is_violation(self) -> bool:
        """Evidence against the mathematics, as opposed to a check that did not work."""
        return self in (Verdict.REFUTED, Verdict.ILL_POSED, Verdict.SUSPECT)


_STRENGTH = {verdict: rank for rank, verdict in enumerate(Verdict)}


def weakest(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=_STRENGTH.__getitem__, default=Verdict.UNCHECKED)
