"""Following a document's environments and sections, to find statements, proofs and their marks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from harness.errors import Location
from harness.importers.draft import Blueprint, Draft, Marks, comma_list, refusal, single_line
from harness.importers.latex.assembly import Found, Heading, Proof, assemble
from harness.importers.latex.counters import SECTIONS
from harness.importers.latex.declarations import Declarations
from harness.importers.latex.definitions import COMMENT, VERBATIM, environment_macro
from harness.importers.latex.expander import MAX_NESTING, Expander
from harness.importers.latex.lean_parts import BuiltParts, SourceParts
from harness.importers.latex.macros import Role
from harness.importers.latex.tokens import Token, join, source_of
from harness.importers.repository import Repository

if TYPE_CHECKING:
    from harness.importers.architect.source import LeanBlueprint

_NUMBERED_ROWS = ("align", "alignat", "flalign", "gather", "eqnarray")
_NUMBERED = ("equation", "multline", *_NUMBERED_ROWS)
_BARE_DISPLAYS = ("\\[", "$$")
_DISPLAYS = {*_NUMBERED, *_BARE_DISPLAYS, "displaymath", "subequations"}
# A label inside one of these names the equation, item or float, and not what surrounds it.
_LABELLED = {*_DISPLAYS, "enumerate", "itemize", "description", "figure", "table"}
_MARKS = ("\\uses", "\\lean", "\\leanok", "\\mathlibok", "\\notready", "\\proves")
# A line that held only marks and labels must not turn into a paragraph break.
_REMOVED = "\0"
_GAP = re.compile("\0[\0 ]*")


@dataclass
class _Frame:
    """An open environment or display."""

    name: str
    location: Location
    start: int  # where its text begins in the output
    owner: Found | Proof | None  # the nearest statement or proof, which may be this one
    is_owner: bool = False
    previous: Found | None = None  # what a proof that starts here would prove
    labels: list[str] = field(default_factory=list)

    @property
    def family(self) -> str:
        return self.name.removesuffix("*")


class Document:
    """With `lean`, LeanArchitect's part comes from there, and `entry` may be just a folder."""

    def __init__(
        self,
        repository: Repository,
        entry: Path,
        lean: "LeanBlueprint | None" = None,
        *,
        preamble_only: bool = False,
    ) -> None:
        self.blueprint = Blueprint()
        self.undeclared: dict[str, Location] = {}
        self._start = Location(repository.name(entry), 1)
        self._entry = entry
        self._preamble_only = preamble_only
        self._expander = expander = Expander(repository, entry.parent, self.blueprint)
        self._stream = expander.stream
        self.declarations = Declarations(expander, self.blueprint)
        self._parts = (
            SourceParts(expander, self.declarations, self.blueprint, lean)
            if lean
            else BuiltParts(expander)
        )
        self._counters = self.declarations.counters
        self._out: list[str] = []
        self._frames = [_Frame("", self._start, 0, None)]
        self._found: list[Found] = []
        self._proofs: list[Proof] = []
        self._headings: dict[str, Heading] = {}
        self._labelled: Found | None = None  # what plasTeX would give a stray label to
        self._in_formula = False
        expander.handlers |= {
            "\\begin": self._begin,
            "\\end": self._end,
            "\\label": self._label,
            VERBATIM: self._bare_verbatim,
            "\\discussion": self._discard,
            "\\alsoIn": self._discard,
            **dict.fromkeys(_MARKS, self._mark),
            **{f"\\{name}": self._section for name in ("part", *SECTIONS)},
        }
        expander.observers |= {
            **dict.fromkeys((*_BARE_DISPLAYS, "\\]", "$"), self._display),
            **dict.fromkeys(("\\\\", "\\nonumber", "\\notag", "\\tag"), self._row),
        }

    def read(self) -> Blueprint:
        expander = self._expander
        if not self._entry.is_dir():
            expander.inputs.open(self._entry, self._start)
        expander.run(self._out)
        placed = len(self._found)
        for heading in self._parts.left_over(self._start, with_prose=not placed):
            self._headings = {"chapter": Heading(heading, None)}
            expander.run(self._out)
        for found in self._found[placed:] if placed else ():
            found.draft.number, found.is_placed = None, False
        for frame in self._frames[1:]:
            if frame.is_owner:
                raise refusal(frame.location, f"\\begin{{{frame.name}}} is never closed")
        self.blueprint.macros = expander.macros.table()
        assemble(self.blueprint, self._found, self._proofs)
        return self.blueprint

    def _begin(self, token: Token) -> None:
        name = self._expander.word()
        if name == "document":
            if self._preamble_only:
                self._stream.pending.clear()
            return
        self._expander.macros.open_group()
        outer = self._frames[-1]
        if self._expand_wrapper(name, token):
            return
        if theorem := self.declarations.theorem(name):
            draft = Draft(theorem.kind, token.location)
            if theorem.numbered:
                self._counters.step(name)
                draft.number = self._counters.number(name)
            found = Found(draft, self._headings, theorem.always_imported)
            self._found.append(found)
            self._labelled = outer.previous = found
            self._open(name, token, found).previous = found
            draft.title = self._text_of(self._stream.optional() or []) or None
        elif name == "proof":
            self._stream.optional()
            is_step = isinstance(outer.owner, Proof) and outer.previous is None
            proof = outer.owner if is_step else Proof(token.location, outer.previous)
            if isinstance(proof, Proof) and not is_step:
                self._proofs.append(proof)
            self._open(name, token, proof).previous = None
        else:
            self.undeclared.setdefault(name, token.location)
            self._open(name, token)
            self._out.append(f"\\begin{{{name}}}")
            if name in _NUMBERED:
                self._counters.step("equation")
            if name in _NUMBERED or name in ("enumerate", "figure", "table"):
                self._labelled = None

    def _expand_wrapper(self, name: str, token: Token) -> bool:
        """Run the code of an environment that the document defines, unless it is one we follow."""
        key = environment_macro(token.text, name)
        macro = self._expander.macros.defined.get(key)
        if macro is None or name == "proof" or name in self.declarations.captions:
            return False
        macros = self._expander.macros
        commands = {each.text for each in macro.body if each.text not in macros.defined}
        if token.text == "\\begin" and commands & {VERBATIM, COMMENT}:
            macro.arguments(self._stream, token)
            self._verbatim(f"\\end{{{name}}}", token, is_shown=VERBATIM in commands)
            macros.close_group()
            return True
        if token.text == "\\end":
            self._stream.push([token._replace(text="\\endgroup")])
        self._expander.expand(macro, token._replace(text=key))
        return True

    def _bare_verbatim(self, token: Token) -> None:
        if self._stream.peek() not in ("{", "}"):  # else it is only named, as in \preto\verbatim{}
            self._verbatim("\\endverbatim", token, is_shown=True)

    def _verbatim(self, closer: str, token: Token, *, is_shown: bool) -> None:
        code = self._expander.verbatim(closer, token)
        self._out.append(f"\\begin{{verbatim}}{code}\\end{{verbatim}}" if is_shown else _REMOVED)

    def _end(self, token: Token) -> None:
        name = self._expander.word()
        if name == "document":
            if not self.declarations.in_subfile:
                self._stream.pending.clear()
            self.declarations.in_subfile = False
            return
        if self._expand_wrapper(name, token):
            return
        self._expander.macros.close_group()
        names = [frame.name for frame in self._frames[1:]]
        innermost = self._frames[-1]
        if name not in names:
            self.blueprint.warn(token.location, f"\\end{{{name}}} has no matching \\begin")
            if innermost.is_owner and (name == "proof" or self.declarations.theorem(name)):
                self._close()
            return
        while (frame := self._frames[-1]).name != name:
            self.blueprint.warn(frame.location, f"'{frame.name}' is not closed")
            self._close()
        if not frame.is_owner:
            self._out.append(f"\\end{{{name}}}")
        self._close()

    def _display(self, token: Token) -> None:
        innermost = self._frames[-1].name
        if token.text == "$":
            self._in_formula = not self._in_formula
        elif self._in_formula and token.text == "$$" and innermost != "$$":
            return  # one formula ends and the next begins
        elif (innermost, token.text) in (("\\[", "\\]"), ("$$", "$$")):
            self._close()
        elif token.text in _BARE_DISPLAYS and innermost not in _BARE_DISPLAYS:
            self._open(token.text, token).start -= 1

    def _row(self, token: Token) -> None:
        name = self._frames[-1].name
        if token.text == "\\\\":
            self._counters.values["equation"] += name in _NUMBERED_ROWS
        else:
            self._counters.values["equation"] -= name in _NUMBERED

    def _open(self, name: str, token: Token, owner: Found | Proof | None = None) -> _Frame:
        if len(self._frames) > MAX_NESTING:
            raise refusal(token.location, f"environments are nested more than {MAX_NESTING} deep")
        outer = self._frames[-1]
        frame = _Frame(name, token.location, len(self._out), owner or outer.owner)
        frame.is_owner, frame.previous = owner is not None, outer.previous
        self._frames.append(frame)
        self._in_formula &= not frame.is_owner
        self._choose_expansion()
        return frame

    def _close(self) -> None:
        frame = self._frames.pop()
        if frame.is_owner:
            if isinstance(frame.owner, Found):
                frame.owner.draft.text = _tidy(join(self._out[frame.start :]))
            del self._out[frame.start :]
        else:
            self._frames[-1].previous = frame.previous
            if frame.labels:
                text = _tidy(join(self._out[frame.start :]))
                self.blueprint.equations |= dict.fromkeys(frame.labels, text)
        self._choose_expansion()

    def _choose_expansion(self) -> None:
        """Notation matters only in text that may reach the catalogue."""
        frame = self._frames[-1]
        matters = isinstance(frame.owner, Found) or self._enclosing_display() is not None
        self._expander.expands_from = Role.INLINE if matters else Role.STRUCTURE

    def _enclosing_display(self) -> _Frame | None:
        return next((frame for frame in self._inner_frames() if frame.family in _DISPLAYS), None)

    def _inner_frames(self) -> Iterator[_Frame]:
        """From the innermost outwards, as far as the nearest statement or proof."""
        return takewhile(lambda frame: not frame.is_owner, reversed(self._frames))

    def _text_of(self, tokens: Sequence[Token]) -> str:
        start = len(self._out)
        with self._expander.reading(tokens, Role.INLINE):
            self._expander.run(self._out)
        text = join(self._out[start:])
        del self._out[start:]
        return single_line(text)

    def _section(self, token: Token) -> None:
        if self._stream.peek() == "}":
            return  # it is only named, as in \titleformat{\section}
        level, number = token.text[1:], None
        if not self._stream.accept("*"):
            self._counters.step(level)
            number = self._counters.number(level)
        self._stream.optional()
        frame = self._frames[-1]
        if frame.owner is None:
            self._labelled = frame.previous = None
        heading = Heading(self._text_of(self._stream.argument()), number)
        if frame.owner is not None:
            self._out.append(f"\\textbf{{{heading.title}}}")
        elif level == "chapter":
            self._headings = {level: heading}
        elif level == "section":
            self._headings = {**self._headings, level: heading}

    def _label(self, token: Token) -> None:
        self._stream.optional()
        label = self._name_list()
        owner = self._frames[-1].owner
        inner = [frame.family for frame in self._inner_frames()]
        names_part = not _LABELLED.isdisjoint(inner)
        self._out.append(f"\\label{{{label}}}" if names_part else _REMOVED)
        if not label:
            return
        self.blueprint.other_labels.add(label)
        if display := self._enclosing_display():
            display.labels.append(label)
        if isinstance(owner, Found) and not names_part:
            (owner.labels if self._labelled is owner else owner.stray_labels).append(label)
        elif isinstance(owner, Found):
            is_unnumbered = self._labelled is owner and inner[-1] in _BARE_DISPLAYS
            (owner.stray_labels if is_unnumbered else owner.inner_labels).append(label)
        elif isinstance(owner, Proof):
            (owner.inner_labels if names_part else owner.labels).append(label)
        elif self._labelled and not inner[:-1]:
            self._labelled.stray_labels.append(label)

    def _name_list(self) -> str:
        """Labels and Lean names are raw text, unless a macro of the document's builds them."""
        tokens = self._stream.argument()
        if any(token.text in self._expander.macros.defined for token in tokens):
            return self._expander.flatten(tokens)
        return single_line(source_of(tokens))

    def _discard(self, token: Token) -> None:
        self._stream.argument()
        self._out.append(_REMOVED)

    def _mark(self, token: Token) -> None:
        text = self._name_list() if token.text in ("\\uses", "\\lean", "\\proves") else ""
        owner = self._frames[-1].owner
        if owner is None or (token.text == "\\proves" and isinstance(owner, Found)):
            place = "a proof" if token.text == "\\proves" else "any statement or proof"
            self.blueprint.warn(
                token.location, f"{token.text} is outside {place}, so it is ignored"
            )
            return
        marks: Marks = owner.draft.marks if isinstance(owner, Found) else owner.marks
        match token.text:
            case "\\uses":
                for label in comma_list(text):
                    marks.uses.setdefault(label, token.location)
            case "\\lean":
                marks.lean += comma_list(text.replace("\\_", "_"))
            case "\\leanok":
                marks.leanok = True
            case "\\mathlibok":
                marks.leanok = marks.mathlibok = True
            case "\\notready":
                marks.notready = True
            case "\\proves" if isinstance(owner, Proof):
                owner.proves = text
        self._out.append(_REMOVED)


def _tidy(text: str) -> str:
    lines = [line.strip() for line in text.split("\n")]
    kept = [_GAP.sub(" ", line).strip() for line in lines]
    text = "\n".join(new for new, old in zip(kept, lines, strict=True) if new or not old)
    return re.sub(r"\n{3,}", "\n\n", text).strip()
