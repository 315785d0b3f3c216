"""From Lean's text to tokens, one at a time, so that proofs are never read."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from harness.lean_source.source import Place, Source, Unreadable

# Lean's letters leave out λ, Π and Σ.
_FIRST = "A-Za-z_À-ÖØ-öø-ſα-κμ-ωΑ-ΟΡΤ-Ωϊ-ϻἀ-῾℀-⅏𝒜-𝖟"
LETTER = f"[{_FIRST}0-9'!?₀-₉ₐ-ₜᵢ-ᵪⱼ]"
_WORD = f"(?:[{_FIRST}]{LETTER}*+|«[^»\n]{{1,200}}»)"
NAME = rf"{_WORD}(?:\.{_WORD})*+"

_SYMBOLS = """
ℝ≥0∞ ℝ≥0 ℚ≥0 ℕ+ ℕ∞ 𝓝[>] 𝓝[<] 𝓝[≠] 𝓝[ Type* Sort* [MOD [ZMOD [PMOD [SMOD ⁻¹' ⁻¹ ⌋₊ ⌉₊ ‖₊ ∑'
∏' ∃! ∀ᶠ ∃ᶠ ∀ᵐ ∑ᶠ ∏ᶠ ∫⁻ ×ˢ ×' ^[ ![ !![ #[ ]! ]? ]' '' <-> -> <- => <= >= == != := :: ...
.. // /. /\\ \\/ ++ &&& ||| ^^^ <<< >>> ~~~ && || ^^ |>. |> <|> <| <$> <*> >>= >> << =O[
=o[ =Θ[ =ᶠ[ =ᵐ[ ≤ᶠ[ ~[ <+ <:+ →+* →+ →* →₀ →ₗ ≃+* ≃+ ≃* *ᵥ +ᵥ -ᵥ /ₘ %ₘ
""".split()
_LONGEST_FIRST = "|".join(map(re.escape, sorted(_SYMBOLS, key=len, reverse=True)))
_TOKEN = re.compile(
    rf"""\s*+(?:
    (?P<symbol>{_LONGEST_FIRST})
    |(?P<name>{NAME})
    |(?P<field>(?<=[^\s.])\.(?:[0-9]+|{_WORD}))
    |(?P<decimal>[0-9]+(?:\.[0-9]+(?:[eE][+-]?[0-9]+)?|[eE][+-]?[0-9]+))
    |(?P<number>[0-9]+(?:_[0-9]+)*)
    |(?P<string>"[^"]*")
    |(?P<other>.))""",
    re.VERBOSE | re.DOTALL,
)
_KEYWORDS = frozenset(
    """fun forall exists if then else let have match with in by from at do where show open calc
    termination_by decreasing_by deriving extends sorry suffices letI haveI nomatch _""".split()
)
_SPELLINGS = {
    "->": "→",
    "<->": "↔",
    "<=": "≤",
    ">=": "≥",
    "/\\": "∧",
    "\\/": "∨",
    "↦": "=>",
    "λ": "fun",
    "forall": "∀",
    "exists": "∃",
    "$": "<|",
}

_HIDDEN = re.compile(r"""--[^\n]*|/-|'\\?"'|"(?:[^"\\]++|\\.)*+"?""", re.DOTALL)
_COMMENT_MARK = re.compile("/-|-/")

Kind = Literal["symbol", "name", "field", "decimal", "number", "string", "end"]


class Token(NamedTuple):
    kind: Kind
    text: str
    start: int
    end: int


def code_of(source: Source) -> str:
    """The text with spaces in place of its comments and within its strings."""
    text, pieces, done = source.text, [], 0
    for start, end in hidden(source, 0, len(text)):
        blank = "\n".join(" " * len(line) for line in text[start:end].split("\n"))
        pieces += [
            text[done:start],
            f'"{blank[1:-1]}"'[: end - start] if text[start] == '"' else blank,
        ]
        done = end
    return "".join([*pieces, text[done:]])


def hidden(source: Source, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Where each comment and each string of this stretch begins and ends."""
    while found := _HIDDEN.search(source.text, start, end):
        start = _end_of_comment(source, found.start()) if found[0] == "/-" else found.end()
        yield found.start(), start


def _end_of_comment(source: Source, start: int) -> int:
    depth = 1
    is_documentation = source.text.startswith(("/--", "/-!"), start)
    for mark in _COMMENT_MARK.finditer(source.text, start + 2 + is_documentation):
        if not (depth := depth + (1 if mark[0] == "/-" else -1)):
            return mark.end()
    raise Unreadable("a comment is never closed", Place(source, start, start + 2))


def token_at(code: str, offset: int, end: int) -> Token:
    """The next token before `end`. Keywords are symbols, and each symbol has one spelling."""
    found = _TOKEN.match(code, offset, end)
    if found is None or found.lastgroup is None:
        return Token("end", "", end, end)
    kind, text = found.lastgroup, found[found.lastgroup]
    if kind in ("symbol", "other") or (kind == "name" and text in _KEYWORDS):
        return Token("symbol", _SPELLINGS.get(text, text), found.start(kind), found.end())
    return Token(kind, plain_name(text), found.start(kind), found.end())  # type: ignore[arg-type]


def plain_name(text: str) -> str:
    return text.replace("«", "").replace("»", "")
