"""LaTeX as tokens, and reading arguments from them. A run of plain text is one token."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from harness.errors import Location
from harness.importers.draft import printable, refusal, single_line

END_OF_FILE = ""

# Verbatim text that is never closed runs to the end of its line or file, so no match is retried.
# Runs of text are cut short because arguments are sliced off them a character at a time.
_TOKEN = re.compile(
    r"""
      [^\\{}\[\]$%\#\n]{1,1000}\n? | [{}\[\]\n] | \$\$? | \#+[1-9]?
    | (?P<dropped> %.*(?:\n(?![ \t]*\n)[ \t]*)?
        | \\begin[ ]*\{comment\} (?s:.*?) (?:\\end[ ]*\{comment\}|\Z)
        | \\ExplSyntaxOn (?s:.*?) (?:\\ExplSyntaxOff|\Z) )
    | \\begin[ ]*\{(?P<name>[vV]erbatim\*?|lstlisting|minted|alltt|filecontents\*?)\}
        (?s:.*?) (?:\\end[ ]*\{(?P=name)\}|\Z)
    | \\(?:verb\*?|lstinline(?:\[[^\]\n]{0,200}\])?)(?P<mark>[^a-zA-Z\s{}\\\[]).*?(?:(?P=mark)|$)
    | \\(?:url|href|lstinline)\{[^{}\s%]*%[^{}\s]*\}
    | \\[a-zA-Z@]+ | \\(?s:.)?
    """,
    re.VERBOSE | re.MULTILINE,
)
_CONTROL_WORD = re.compile(r"\\[a-zA-Z@]+")


class Token(NamedTuple):
    text: str
    location: Location
    depth: int = 0  # how many macro expansions lie behind it
    primitive: bool = False  # copied by \let, so it keeps the meaning that LaTeX gives it
    comment: str = ""  # what was dropped just before it, which verbatim text needs back


def tokenize(source: str, path: str, line: int = 1) -> list[Token]:
    found = []
    location, comments = Location(path, line), []
    for match in _TOKEN.finditer(printable(source)):
        text = match[0]
        if match.lastgroup == "dropped":
            comments.append(text)
        elif comments:
            found.append(Token(text, location, comment="".join(comments)))
            comments.clear()
        else:
            found.append(Token(text, location))
        if "\n" in text:
            location = Location(path, location.line + text.count("\n"))
    return found


def join(texts: Iterable[str]) -> str:
    """Source text again. A command stays apart from letters that have come to follow it."""
    parts = [""]
    for text in texts:
        if text[:1].isalpha() and _CONTROL_WORD.fullmatch(parts[-1]):
            parts.append(" ")
        parts.append(text)
    return "".join(parts)


def source_of(tokens: Iterable[Token]) -> str:
    return join(token.text for token in tokens)


class Stream:
    """Tokens still to be read, with room to put more in front."""

    def __init__(self) -> None:
        self.pending: list[Token] = []  # the next one is last

    def push(self, tokens: Sequence[Token]) -> None:
        self.pending.extend(reversed(tokens))

    @contextmanager
    def only(self, tokens: Sequence[Token]) -> Iterator[None]:
        """Set everything else aside while these tokens are read."""
        rest, self.pending = self.pending, list(reversed(tokens))
        try:
            yield
        finally:
            self.pending = rest

    def peek(self) -> str:
        """The start of what follows any spaces, within this paragraph. Nothing is consumed."""
        newlines = 0
        for token in reversed(self.pending):
            text = token.text.lstrip()
            newlines += token.text.count("\n", 0, len(token.text) - len(text))
            if newlines > 1:
                break
            if text or token.text == END_OF_FILE:
                return text
        return ""

    def accept(self, character: str) -> bool:
        found = self.peek().startswith(character)
        if found:
            self.single()
        return found

    def single(self) -> list[Token]:
        """The next command or character after any spaces; nothing at the end of a file."""
        while self.pending and self.pending[-1].text != END_OF_FILE:
            token = self.pending.pop()
            if token.text[0] in "\\#":
                return [token]
            if text := token.text.lstrip():
                if text[1:]:
                    self.pending.append(token._replace(text=text[1:]))
                return [token._replace(text=text[0])]
        return []

    def argument(self) -> list[Token]:
        first = self.single()
        if first and first[0].text == "}":
            self.push(first)
            return []
        return self.until("}", first[0]) if first and first[0].text == "{" else first

    def optional(self) -> list[Token] | None:
        return self.until("]", self.single()[0]) if self.peek() == "[" else None

    def word(self) -> str:
        return single_line(source_of(self.argument()))

    def optional_word(self) -> str:
        return single_line(source_of(self.optional() or ()))

    def until(self, closer: str, opener: Token) -> list[Token]:
        """What comes before `closer` outside braces. The closer is consumed."""
        found: list[Token] = []
        depth = 0
        while self.pending and (token := self.pending.pop()).text != END_OF_FILE:
            text = token.text
            if depth == 0 and text == closer:
                return found
            if depth == 0 and text[0] != "\\" and closer in text:
                before, _, after = text.partition(closer)
                self.push([token._replace(text=after)] if after else [])
                return [*found, token._replace(text=before)] if before else found
            depth += (text == "{") - (text == "}")
            found.append(token)
        raise refusal(opener.location, f"'{opener.text}' has no matching '{closer}'")

    def verbatim(self, closer: str, opener: Token) -> tuple[str, list[Token]]:
        """The source up to `closer`, and the tokens after it that were taken for something else."""
        parts, tail = [], ""
        while self.pending and (token := self.pending.pop()).text != END_OF_FILE:
            parts.append(token.comment + token.text)
            if closer in (tail := tail[-len(closer) :] + parts[-1]):
                code, _, rest = "".join(parts).partition(closer)
                line = token.location.line + token.text.count("\n") - rest.count("\n")
                return code, tokenize(rest, token.location.path, line)
        raise refusal(opener.location, f"verbatim text has no matching '{closer}'")
