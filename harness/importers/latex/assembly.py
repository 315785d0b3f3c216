"""Once a document has been read: naming statements, giving them proofs, grouping them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from harness.errors import Location
from harness.importers.draft import Blueprint, Draft, Marks


@dataclass(frozen=True)
class Heading:
    title: str
    number: str | None


@dataclass(eq=False)
class Found:
    """A theorem-like environment, which may or may not be imported."""

    draft: Draft
    headings: Mapping[str, Heading]  # its chapter and section
    always_imported: bool
    is_placed: bool = True  # False for one that is in the Lean, and not in the document
    labels: list[str] = field(default_factory=list)
    stray_labels: list[str] = field(default_factory=list)  # misplaced, but probably meant for it
    inner_labels: list[str] = field(default_factory=list)  # of its equations and items


@dataclass(eq=False)
class Proof:
    location: Location
    neighbour: Found | None
    proves: str | None = None
    marks: Marks = field(default_factory=Marks)
    labels: list[str] = field(default_factory=list)
    inner_labels: list[str] = field(default_factory=list)


def assemble(blueprint: Blueprint, found: list[Found], proofs: list[Proof]) -> None:
    _attach_proofs(blueprint, found, proofs)
    wanted = []
    for item in found:
        draft = item.draft
        # As in leanblueprint, the last of several labels names the statement.
        draft.label = next(iter([*reversed(item.labels), *item.stray_labels]), None)
        labels = dict.fromkeys(item.labels + item.stray_labels + item.inner_labels)
        draft.aliases = [label for label in labels if label != draft.label]
        if item.always_imported or draft.label or draft.marks != Marks():
            wanted.append(item)
    _name_chapters(wanted)
    blueprint.drafts = [item.draft for item in wanted]


def _attach_proofs(blueprint: Blueprint, found: list[Found], proofs: list[Proof]) -> None:
    by_label = {
        label: item
        for item in found
        for label in (*item.inner_labels, *item.stray_labels, *item.labels)
    }
    proved: dict[Found, Proof] = {}
    for proof in proofs:
        item = by_label.get(proof.proves or "", proof.neighbour)
        if proof.proves and proof.proves not in by_label:
            fallback = ", so the proof goes to the statement before it" if item else ""
            blueprint.warn(
                proof.location, f"\\proves names no statement '{proof.proves}'{fallback}"
            )
        if proof.marks != Marks() and not (item and (item.always_imported or item.labels)):
            cause = (
                f"this proof follows a {item.draft.kind}" if item else "this proof has no statement"
            )
            blueprint.warn(proof.location, cause, "Name what it proves with \\proves{label}.")
        if item is None:
            continue
        if item in proved and proved[item].marks not in (Marks(), proof.marks):
            cause = f"the marks of this proof give way to those of a later one, at {proof.location}"
            blueprint.warn(proved[item].location, cause)
        proved[item] = proof
        item.draft.proof = proof.marks
        item.draft.proof_labels += proof.inner_labels
        item.stray_labels += proof.labels


def _name_chapters(found: list[Found]) -> None:
    """Sections stand in for chapters in a document that has at most one."""
    has_chapters = len({item.headings.get("chapter") for item in found if item.is_placed}) > 1
    levels = ("chapter",) if has_chapters else ("section", "chapter")
    headings = [
        next((item.headings[level] for level in levels if level in item.headings), None)
        for item in found
    ]
    titles = Counter(heading.title for heading in set(headings) if heading)
    for item, heading in zip(found, headings, strict=True):
        if heading:
            is_ambiguous = titles[heading.title] > 1 and heading.number
            item.draft.chapter = heading.title + (f" ({heading.number})" if is_ambiguous else "")
