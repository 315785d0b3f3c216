"""The ways in which YAML misreads mathematics, and what to tell the author."""

import re
from typing import Any, NamedTuple

_QUOTE_TEX = "Write TeX in single quotes or under 'statement: |', where a backslash is itself."
_QUOTE_VALUE = "Put the whole value in single quotes, as in '[0, 1)' or '|x| < 1'."
_PROSE_KEYS = frozenset({"statement", "title", "note", "scope", "known", "unchecked"})

_ESCAPE = re.compile(r"\\(?:[A-Za-z]+|.)", re.DOTALL)
_NEVER_MEANT = re.compile(r"\\(?:[abefv]|[rLNP][A-Za-z]|[LNP]$)")
# A newline or a tab is sometimes meant, so those two are judged by what follows.
_COMMON_TEX = re.compile(
    r"\\(?:nu|ne|neq|neg|ni|not|notin|nabla|norm|nmid|to|top|tau|tan|tanh|theta|times|tilde|tfrac"
    r"|text[a-z]*)$"
)
_NEEDS_QUOTES = re.compile(r"(?::|^\s*-)\s+(?:[\[(][^'\"]*,|[|>*&!%@`]\S|[^\s'\"{][^'\"]*: )")


class Misread(NamedTuple):
    cause: str
    suggestion: str
    is_split: bool = False


def misread_scalar(event: Any, lines: list[str], key: object, in_brackets: bool) -> Misread | None:
    """What is wrong with a scalar that YAML accepts but does not read as it was meant."""
    start, end = event.start_mark, event.end_mark
    if event.style == '"':
        spanned = [*lines[start.line : end.line], lines[end.line][: end.column]]
        return _lost_command("\n".join(spanned)[start.column :])
    if event.style or end.line >= len(lines):
        return None
    following = lines[end.line][end.column : end.column + 80]
    unclosed = event.value.count("(") > event.value.count(")")
    if in_brackets and unclosed and following.lstrip().startswith(","):
        return Misread(f"YAML split '{event.value}, ...' at its comma", _QUOTE_VALUE, True)
    if isinstance(key, str) and key in _PROSE_KEYS and re.match(r" #[^\s#]", following):
        return Misread(f"YAML drops '{following.strip()}' as a comment", _QUOTE_VALUE)
    return None


def _lost_command(source: str) -> Misread | None:
    unescaped_maths = "$" in source and "\\\\" not in source
    for escape in _ESCAPE.findall(source):
        maybe_tex = unescaped_maths and escape[1] in "nt" and escape[2:].islower()
        if maybe_tex or _NEVER_MEANT.match(escape) or _COMMON_TEX.match(escape):
            cause = f"in double quotes, YAML turns {escape} into a control character"
            return Misread(cause, _QUOTE_TEX)
    return None


def syntax_remedy(problem: str, lines: list[str], marks: list[int]) -> tuple[int, str]:
    """The line, from 0, that most likely holds a syntax error, and its remedy."""
    marks = [min(mark, len(lines) - 1) for mark in marks] or [0]
    if "escape" in problem or "hexdecimal" in problem:
        return marks[0], _QUOTE_TEX
    if "\t" in lines[marks[0]]:
        return marks[0], "Indent with spaces, not tabs."
    for mark in (*marks, max(marks[0] - 1, 0)):
        if "\N{NO-BREAK SPACE}" in lines[mark]:
            return mark, "Replace the no-break space on this line with a plain one."
    for mark in marks:
        if _NEEDS_QUOTES.search(lines[mark][:500]):
            return mark, _QUOTE_VALUE
    if "end of stream" in problem:
        return marks[-1], "Close the quote that opens here."
    return marks[0], "Check the indentation and the quotes here and on the line above."
