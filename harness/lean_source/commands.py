"""Cutting a file into its commands, by their keywords alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from harness.lean_source.lexer import LETTER

THEOREMS = ("theorem", "lemma", "example", "axiom", "proof_wanted", "problem")
DEFINITIONS = ("def", "abbrev", "irreducible_def", "determine")
OTHER_DECLARATIONS = ("structure", "class", "inductive", "opaque", "alias", "instance")
NOTATIONS = (
    *("notation", "notation3", "infix", "infixl", "infixr", "prefix", "postfix"),
    *("macro", "macro_rules", "syntax", "elab", "elab_rules", "binder_predicate", "unif_hint"),
)
# These may end in `in`, and then hold for the next command alone.
SETTINGS = ("open", "variable", "include", "omit", "set_option", "attribute", "universe")
_SCOPING = ("import", "namespace", "section", "end", "mutual", "export", "#exit")
_MODIFIERS = ("private", "protected", "noncomputable", "partial", "unsafe", "nonrec", "local")
_OTHER_MODIFIERS = ("scoped", "public", "meta", "@[")
_IDLE = ("deriving", "termination_by", "decreasing_by", "#check", "#eval", "#print", "#guard")
# Words that are keywords only in some projects count only at the start of a line.
_AT_MARGIN = ("problem", "determine", "public", "meta", "snip", "problem_file")
_ANYWHERE = {
    *THEOREMS,
    *DEFINITIONS,
    *OTHER_DECLARATIONS,
    *NOTATIONS,
    *SETTINGS,
    *_SCOPING,
    *_MODIFIERS,
    *_IDLE,
    "scoped",
    "blueprint_comment",
} - set(_AT_MARGIN)
_KEYWORD = re.compile(
    # The first test spares most positions the slower ones.
    rf"""@\[ | (?=[\#a-z])(?<![.`«])(?<!{LETTER})(?:
        (?P<long>open|deriving|class)\s+(?:scoped|instance|inductive|abbrev)
        | {"|".join(map(re.escape, _ANYWHERE))}
        | ^(?:{"|".join(_AT_MARGIN)}|\#\w+)
    )(?!{LETTER}|\.\w)""",
    re.VERBOSE | re.MULTILINE,
)
_AT_NEXT_MARGIN = re.compile(r"\n(?!in\b|hiding\b)[a-z]")
_OPTION = re.compile(r"\(\s*(?:uses|proofUses)\s*:=[^)]*\)")  # it lists other declarations
_IN = re.compile(rf"\sin(?!{LETTER})")


@dataclass(frozen=True, slots=True)
class Command:
    keyword: str
    start: int
    body: int  # where the keyword ends
    end: int
    modifiers: str = ""  # all the code between the first modifier or attribute and the keyword
    is_temporary: bool = False  # it ends in `in`

    @property
    def opening(self) -> int:
        return self.start - len(self.modifiers)

    def has(self, modifier: str) -> bool:
        """Among its modifiers or its attributes."""
        return modifier in re.findall(r"\w+", _OPTION.sub("", self.modifiers))


def commands(code: str) -> Iterator[Command]:
    opening: int | None = None
    held = None
    for command in _pieces(code):
        if held and _is_inner(code, command):
            held, opening = replace(held, end=command.end), None
            continue
        if command.keyword in (*_MODIFIERS, *_OTHER_MODIFIERS):
            opening = command.start if opening is None else opening
            continue
        if opening is not None:
            command, opening = replace(command, modifiers=code[opening : command.start]), None
        if command.keyword in SETTINGS:
            command = _to_its_end(code, command)
        if held:
            yield held
        held = command
    if held:
        yield held


def _is_inner(code: str, command: Command) -> bool:
    """Whether it belongs to the declaration before it: a field, a helper, or part of a term."""
    rest = code[command.body : command.end]
    if command.keyword in _MODIFIERS:
        return bool(rest.strip()) and code[command.start - 1] != "\n"
    if command.keyword in ("termination_by", "decreasing_by"):
        return "where" in rest.split()
    ending = command.keyword in SETTINGS and _outer_in(code, command)
    return bool(ending and code[ending.end() : command.end].strip())


def _to_its_end(code: str, command: Command) -> Command:
    if found := _outer_in(code, command):
        return replace(command, end=found.start(), is_temporary=True)
    return replace(command, end=_next_command(code, command))


def _next_command(code: str, command: Command) -> int:
    """A word at the margin begins one, even if we do not know it."""
    found = _AT_NEXT_MARGIN.search(code, command.body, command.end)
    return found.start() if found else command.end


def _outer_in(code: str, command: Command) -> re.Match[str] | None:
    depth, done = 0, command.body
    for found in _IN.finditer(code, command.body, _next_command(code, command)):
        depth, done = depth + _opened(code, done, found.start()), found.start()
        if not depth:
            return found
    return None


def _opened(code: str, start: int, end: int) -> int:
    counts = [code.count(bracket, start, end) for bracket in "([{)]}"]
    return sum(counts[:3]) - sum(counts[3:])


def _pieces(code: str) -> Iterator[Command]:
    """A keyword in brackets begins nothing, unless at the margin: a bracket may be missing."""
    last, depth, done = None, 0, 0
    for found in _KEYWORD.finditer(code):
        start = found.start()
        depth, done = depth + _opened(code, done, start), start
        if depth > 0 and code[start - 1] != "\n":
            continue
        if last:
            yield Command(last["long"] or last[0], last.start(), _body(last), start)
        last, depth = found, 0
    if last:
        yield Command(last["long"] or last[0], last.start(), _body(last), len(code))


def _body(keyword: re.Match[str]) -> int:
    return keyword.end("long") if keyword["long"] == "open" else keyword.end()
