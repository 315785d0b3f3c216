"""A blueprint as its source gives it, before labels are resolved."""

import re
from dataclasses import dataclass, field

from harness.errors import InvalidFiles, Location, Problem

# What YAML forbids or takes for a line break.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]"
)


@dataclass
class Marks:
    """What leanblueprint's commands say about a statement, or about its proof."""

    uses: dict[str, Location] = field(default_factory=dict)
    lean: list[str] = field(default_factory=list)
    leanok: bool | None = False
    mathlibok: bool | None = False
    notready: bool | None = False


@dataclass(eq=False)
class Draft:
    kind: str
    location: Location
    chapter: str = ""
    label: str | None = None
    aliases: list[str] = field(default_factory=list)
    number: str | None = None
    title: str | None = None
    text: str = ""
    marks: Marks = field(default_factory=Marks)
    proof: Marks = field(default_factory=Marks)
    inferred: set[str] = field(default_factory=set)  # those of its edges that are guesses
    proof_labels: list[str] = field(default_factory=list)  # they lead here, but are no aliases

    @property
    def edges(self) -> list[str]:
        return list(self.marks.uses | self.proof.uses)


@dataclass
class Blueprint:
    drafts: list[Draft] = field(default_factory=list)
    macros: dict[str, str] = field(default_factory=dict)
    dochome: str | None = None
    equations: dict[str, str] = field(default_factory=dict)
    other_labels: set[str] = field(default_factory=set)  # of sections, figures and the like
    warnings: list[Problem] = field(default_factory=list)
    missing_inputs: dict[str, Location] = field(default_factory=dict)
    caveat: str | None = None  # what this kind of source cannot tell
    lacks_build: bool = False  # LeanArchitect's part was read from the Lean

    def warn(self, location: Location, cause: str, suggestion: str = "") -> None:
        self.warnings.append(Problem(location, cause, suggestion))


def refusal(location: Location, cause: str, suggestion: str = "") -> InvalidFiles:
    return InvalidFiles([Problem(location, cause, suggestion)])


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def single_line(text: str) -> str:
    return " ".join(printable(text).split())


def comma_list(text: str) -> list[str]:
    return [item for item in map(single_line, text.split(",")) if item]


def kind_of(environment: str) -> str:
    return re.sub("[^a-z]", "", environment.lower()) or "statement"
