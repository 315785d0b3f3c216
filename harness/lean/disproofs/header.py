"""The source before a theorem, without what its disproof does not need."""

import re
from collections.abc import Iterator

from harness.lean_source.commands import THEOREMS, Command
from harness.lean_source.declarations import Theorem
from harness.lean_source.lexer import hidden

_NUMBER_TYPES = {"ℕ": "Nat", "ℤ": "Int", "ℚ": "Rat"}
_HAS_PRELUDE = re.compile(
    r"""(?m)^\s*(?:public )?(?:import|module)\s|(?:abbrev |def |")[ℕℤℚ][ "]"""
)
# One that the reader takes for the end of a proof may still change what later words mean.
_UNKNOWN_COMMAND = re.compile(r"\n(?!(?:sorry|by|termination_by|decreasing_by)\b)[a-z]")
_WORD = re.compile(r"\w[\w'!?]*")


def header_of(theorem: Theorem, is_core: bool) -> str:
    text, code = theorem.module.source.text, theorem.module.code
    *earlier, (start, own) = _groups(theorem)
    while theorem.scope.is_mutual and earlier:  # the block would never be closed
        start, (*_, command) = earlier.pop()
        if command.keyword == "mutual":
            break
    # An `open ... in` must also hold for what is declared beside the disproof.
    settings = [text[each.opening : each.end] for each in own[:-1] if each.is_temporary]
    mentioned = set(_WORD.findall(code[start : theorem.start + len(theorem.text)]))
    namespaces = {word for each in theorem.scope.opened for word in each.namespace.split(".")}
    theorems = {each.start: each for each in theorem.module.theorems}
    kept, end = list[str](), start
    for start, (*_, command) in reversed(earlier):
        is_needed = command.keyword not in ("#check", "#print", "#guard")
        if command.keyword == "blueprint_comment":
            end = start
            continue
        if command.keyword in THEOREMS:
            is_needed = _is_needed(theorems[command.start], mentioned, namespaces)
        if is_needed or _UNKNOWN_COMMAND.search(code, command.body, end):
            kept.append(text[start:end])
            mentioned.update(_WORD.findall(code[start:end]))
        end = start
    before = text[:end] + "".join(reversed(kept))
    parts = [
        *_unsaid(before, text[own[0].opening : theorem.start] + theorem.text, is_core),
        before,
        *settings,
    ]
    return "\n".join(filter(None, map(str.strip, parts)))


def _groups(theorem: Theorem) -> Iterator[tuple[int, list[Command]]]:
    """Each command with the `... in` before it, and where the comments above them begin."""
    code, group, previous = theorem.module.code, list[Command](), 0
    for command, _ in theorem.module.commands:
        group.append(command)
        if not (command.is_temporary or command.keyword == "#guard_msgs"):
            yield previous + len(code[previous : group[0].opening].rstrip()), group
            group, previous = [], _after_text(theorem, command)
        if command.start == theorem.start:
            return


def _after_text(theorem: Theorem, command: Command) -> int:
    """A comment usually belongs to the next command, but this one takes it for its argument."""
    comments = hidden(theorem.module.source, command.body, command.end)
    is_prose = command.keyword == "blueprint_comment"
    return next((end for _, end in comments if is_prose), command.start)


def _is_needed(theorem: Theorem, mentioned: set[str], opened: set[str]) -> bool:
    *namespaces, last = _WORD.findall(theorem.name) or [""]
    own = set(namespaces) - set(theorem.scope.namespace.split("."))
    acts_unnamed = theorem.command.has("instance") or theorem.scope.is_mutual
    return last in mentioned or bool(own & opened) or acts_unnamed


def _unsaid(header: str, theorem: str, is_core: bool) -> list[str]:
    """A text with no import is read as if it had Mathlib, of which notations may be enough."""
    if _HAS_PRELUDE.search(header):
        return []
    if not is_core:
        return ["import Mathlib"]
    used = header + theorem
    return [f'notation "{x}" => {name}' for x, name in _NUMBER_TYPES.items() if x in used]


def with_plain_types(text: str) -> str:
    """For a header that may lack Mathlib's notations."""
    return re.sub("[ℕℤℚ](?![+≥])", lambda symbol: _NUMBER_TYPES[symbol[0]], text)
