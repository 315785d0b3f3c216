"""Reading LaTeX from left to right."""

import re

_BRACKETS = re.compile(r"\\.|[][{}]", re.DOTALL)
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
_SPACE = re.compile(r"\s*")
_OPTION = re.compile(r"[ \t]*\n?[ \t]*\[")


class Unreadable(Exception):
    """LaTeX that cannot be typeset, and why."""


class Scanner:
    def __init__(self, text: str, position: int = 0) -> None:
        self.text = text
        self.position = position

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.position):
            self.position = match.end()
        return match

    def skip_space(self) -> None:
        self.take(_SPACE)

    def argument(self) -> str:
        """A group without its braces, or a single token."""
        self.skip_space()
        token = self.take(_TOKEN)
        if token is None:
            raise Unreadable("an argument is missing")
        return self.until_closing("}") if token[0] == "{" else token[0]

    def option(self) -> str | None:
        return self.until_closing("]") if self.take(_OPTION) else None

    def until_closing(self, closer: str) -> str:
        """The text up to the closer, which counts only outside braces."""
        depth = 0
        for match in _BRACKETS.finditer(self.text, self.position):
            if depth == 0 and match[0] == closer:
                return self._cut(match)
            depth += (match[0] == "{") - (match[0] == "}")
        raise Unreadable(f"a closing {closer} is missing")

    def until_maths_ends(self, closer: str) -> str:
        """Braces are counted, because `\\text{...}` may hold maths of its own."""
        depth = 0
        for match in re.compile(re.escape(closer) + r"|\\.|[{}]").finditer(
            self.text, self.position
        ):
            if depth <= 0 and match[0] == closer:
                return self._cut(match)
            depth += (match[0] == "{") - (match[0] == "}")
        raise Unreadable(f"a closing {closer} is missing")

    def environment(self, name: str) -> str:
        """The text up to the `\\end` that matches a `\\begin` just read."""
        depth = 1
        pattern = re.compile(rf"\\(begin|end)\s*\{{{re.escape(name)}\}}")
        for match in pattern.finditer(self.text, self.position):
            depth += 1 if match[1] == "begin" else -1
            if depth == 0:
                return self._cut(match)
        raise Unreadable(f"\\end{{{name}}} is missing")

    def _cut(self, closer: re.Match[str]) -> str:
        text, self.position = self.text[self.position : closer.start()], closer.end()
        return text


def split_outside_groups(text: str, separator: str) -> list[str]:
    """Split at a pattern, except inside braces and environments."""
    parts, start, depth = [], 0, 0
    for match in re.finditer(rf"(?P<cut>{separator})|\\begin\b|\\end\b|\\.|[{{}}]", text):
        if match["cut"] is None:
            depth += (match[0] in ("{", r"\begin")) - (match[0] in ("}", r"\end"))
        elif depth == 0:
            parts.append(text[start : match.start()])
            start = match.end()
    return [*parts, text[start:]]
