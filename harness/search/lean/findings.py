"""What is found out about one Lean statement. Plain data only."""

from collections.abc import Iterator
from dataclasses import dataclass

from harness.language.verdicts import Verdict


@dataclass(frozen=True, kw_only=True)
class Finding:
    verdict: Verdict
    method: str = ""  # a few words: "float search", "Z3"
    cases: int = 0
    claim: str | None = None  # our reading, in the claim language
    witness: dict[str, str] | None = None  # variable to value, in Lean's syntax; empty if closed
    fails: str | None = None  # the part of the conclusion that fails at the witness
    sides: tuple[str, str] | None = None  # its values there
    reason: str | None = None  # why it is neither green nor refuted, or why it is vacuous
    obstacle: str | None = None  # for `unchecked`: the reason with no position, to be counted
    causes: tuple[str, ...] = ()  # a sentence for each convention of Lean's that is to blame
    repair: str | None = None  # a hypothesis, in Lean's syntax, with which no failure is found
    notes: tuple[str, ...] = ()  # sentences, such as that it holds only through a convention
    searched: str | None = None  # these three as in an outcome
    thin: bool = False
    range: str | None = None

    def remarks(self) -> Iterator[tuple[str, str]]:
        """Each label, and its sentence."""
        yield from (("cause", cause) for cause in self.causes)
        if self.repair:
            yield "repair", f"no failure is found with the hypothesis {self.repair}"
        yield from (("note", note) for note in self.notes)
