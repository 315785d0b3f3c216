"""Writing out a project's macros, which may stand for text, for maths or for both."""

import re
from collections.abc import Mapping

from harness.report.site.latex.scanner import Scanner, Unreadable
from harness.report.site.latex.symbols import VERBATIM

_CODE = rf"\\begin\{{(?:{'|'.join(VERBATIM)})\*?\}}(?s:.*?)(?:\\end\{{(?:{'|'.join(VERBATIM)})|\Z)"
# In "50% of" the author has surely forgotten the backslash, and would lose the rest of the line.
_COMMENT = re.compile(
    rf"({_CODE}|\\(?:url|href)\{{[^{{}}]*\}}|\\verb\|[^|]*\||\\.|\d%)|%.*\n?[ \t]*"
)
_COMMAND = re.compile(rf"{_CODE}|\\([a-zA-Z]+|.)", re.DOTALL)
_PARAMETER = re.compile(r"(?<!\\)#([1-9])")
_ENDS_IN_WORD = re.compile(r"\\[a-zA-Z]+\Z")

# A macro may call itself. The longest real statements need a few hundred expansions.
_MAX_EXPANSIONS = 5_000
_MAX_GROWTH = 100_000  # characters


class Macros:
    def __init__(self, bodies: Mapping[str, str]) -> None:
        self._bodies = {name: _PARAMETER.split(body) for name, body in bodies.items()}

    def expand(self, text: str) -> str:
        """Comments are dropped, and verbatim text is left alone."""
        text = _COMMENT.sub(r"\1", text)
        done: list[str] = []
        position, expansions, growth = 0, 0, 0
        while match := _COMMAND.search(text, position):
            position = match.end()
            if match[1] not in self._bodies:
                continue
            scanner = Scanner(text, position)
            body = self._substitute(self._bodies[match[1]], scanner)
            expansions, growth = expansions + 1, growth + len(body)
            if expansions > _MAX_EXPANSIONS or growth > _MAX_GROWTH:
                raise Unreadable(f"the macro {match[0]} expands without end")
            done.append(text[: match.start()])
            text, position = _join([body, text[scanner.position :]]), 0
        return _join([*done, text])

    @staticmethod
    def _substitute(pieces: list[str], scanner: Scanner) -> str:
        """Odd pieces are the numbers of parameters."""
        arguments = [scanner.argument() for _ in range(max(map(int, pieces[1::2]), default=0))]
        return _join([arguments[int(p) - 1] if i % 2 else p for i, p in enumerate(pieces)])


def _join(pieces: list[str]) -> str:
    """Concatenate, without running a command's name into the letters that follow it."""
    joined = [""]
    for piece in filter(None, pieces):
        if piece[0].isalpha() and _ENDS_IN_WORD.search(joined[-1]):
            joined.append(" ")
        joined.append(piece)
    return "".join(joined)
