"""Text from a file or from standard input, within a limit."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from harness.lean_source.source import Unreadable

STANDARD_INPUT = Path("-")
# For a Lean file or one row. Generated tables of Lean reach 5 MB.
MAX_CHARACTERS = 20_000_000


@contextmanager
def opened(path: Path) -> Iterator[TextIO]:
    """Bytes that are not UTF-8 pass, for `vetted` to refuse: they spoil only their own row."""
    is_piped = path == STANDARD_INPUT
    try:
        with open(
            sys.stdin.fileno() if is_piped else path,
            encoding="utf-8-sig",
            errors="surrogateescape",
            closefd=not is_piped,
        ) as stream:
            yield stream
    except OSError as error:
        raise Unreadable(f"the file cannot be read: {error.strerror}") from error


def lines(stream: TextIO) -> Iterator[str]:
    """Of a line beyond the limit, just enough for `vetted` to refuse."""
    while line := stream.readline(MAX_CHARACTERS + 1):
        yield line
        while line and not line.endswith("\n"):
            line = stream.readline(MAX_CHARACTERS)


def remainder(stream: TextIO) -> str:
    return stream.read(MAX_CHARACTERS + 1)


def vetted(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise Unreadable(f"the text is longer than the limit of {MAX_CHARACTERS:,} characters")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise Unreadable("the text is not UTF-8") from None
    return text
