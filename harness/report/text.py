"""Users' text, made safe to print."""

import re

# Controls other than tab and newline, marks that reorder text, and code points that XML forbids.
_UNSAFE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
# The GitHub Actions runner obeys such a line in any program's output.
_CI_COMMAND = re.compile(r"^([^\S\n]*:)(?=:)|(#)(?=#\[)", re.MULTILINE)


def plain(text: str) -> str:
    """The text with nothing left that a terminal or a CI log would act on."""
    visible = _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)
    return _CI_COMMAND.sub(r"\g<0> ", visible)


def one_line(text: str) -> str:
    return plain(" ".join(text.split()))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
