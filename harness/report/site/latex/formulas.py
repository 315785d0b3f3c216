"""One formula to MathML, by way of rewriting what LaTeX allows and math-core does not."""

import re
from collections.abc import Callable

from math_core import LatexError, LatexToMathML

from harness.report.site.latex.scanner import Scanner, Unreadable, split_outside_groups

# Commands of LaTeX and its common packages, in terms that math-core knows.
_EQUIVALENTS = {
    **dict.fromkeys(("qedhere", "hfill", "allowbreak", "displaybreak", "nobreak", "strut"), ""),
    **dict.fromkeys(("xspace", "protect", "small", "footnotesize", "scriptsize", "tiny"), ""),
    **dict.fromkeys(("large", "Large", "normalsize", "normalfont", "noindent", "leanok"), ""),
    **dict.fromkeys(("smash", "mathclap", "mathllap", "mathrlap", "mathnormal"), "{#1}"),
    **dict.fromkeys(("shoveleft", "shoveright", "lefteqn", "ensuremath", "vcenter"), "{#1}"),
    **dict.fromkeys(("mathbbm", "mathds", "mathbbold"), r"\mathbb{#1}"),
    **dict.fromkeys(("dotsc", "dotso"), r"\ldots"),
    **dict.fromkeys(("dotsb", "dotsm", "dotsi"), r"\cdots"),
    **dict.fromkeys(("nicefrac", "sfrac"), "{#1}/{#2}"),
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    **dict.fromkeys(("mathlarger", "mathsmaller"), "{#1}"),
    "pmb": r"\boldsymbol{#1}",
    "widebar": r"\overline{#1}",
    "varinjlim": r"\mathop{\underrightarrow{\mathrm{lim}}}",
    "varprojlim": r"\mathop{\underleftarrow{\mathrm{lim}}}",
    "varliminf": r"\mathop{\underline{\mathrm{lim}}}",
    "varlimsup": r"\mathop{\overline{\mathrm{lim}}}",
    "textbackslash": r"\backslash",
    "smallsetminus": r"\setminus",
    "thickapprox": r"\approx",
    "centerdot": r"\cdot",
    "hdots": r"\ldots",
    "slash": "/",
    "mapsfrom": "↤",
    "longmapsfrom": "⟻",
}

# Symbols that math-core takes only by name.
_NAMES = {"∅": "emptyset", "⊤": "top", "⊥": "bot", "∠": "angle", "∴": "therefore", "√": "surd"}

# Twice as many opening brackets overflow math-core's stack, which ends the process.
_MAX_LENGTH = 5000
# math-core's time doubles with each bracket that is never closed; 20 take it 0.02 s.
_MAX_OPEN_BRACKETS = 20
_BRACKET = re.compile(
    r"([(\[⟨⌊⌈⟦]|\\\{|\\l(?:angle|floor|ceil|brace|brack|paren|lbracket|group))"
    r"|[)\]⟩⌋⌉⟧]|\\\}|\\r(?:angle|floor|ceil|brace|brack|paren|rbracket|group)"
)

_ENVIRONMENTS = {
    "split": "aligned",
    "alignedat": "aligned",
    "multlined": "gathered",
    "smallmatrix": "matrix",
    "psmallmatrix": "pmatrix",
    "bsmallmatrix": "bmatrix",
}

_REWRITES: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (re.compile(r"(\\\\)|\\\s|\\\Z"), lambda match: match[1] or r"\ "),
    (re.compile(r"(\\begin\{alignedat\})\s*\{\d+\}"), r"\1"),
    (
        re.compile(rf"\\(begin|end)\s*\{{({'|'.join(_ENVIRONMENTS)})\}}"),
        lambda match: rf"\{match[1]}{{{_ENVIRONMENTS[match[2]]}}}",
    ),
    (re.compile(r"\\(?:larger|smaller)(?![a-zA-Z])(\[\d\])?"), ""),
    (re.compile(r"\\(?:scalebox|raisebox)\{[^{}]*\}"), r"\\text"),
    (re.compile(r"(?<=\})\s*\\limits(?![a-zA-Z])"), ""),
    (re.compile(f"[{''.join(_NAMES)}]"), lambda match: rf"\{_NAMES[match[0]]} "),
    # In `\mu*\nu` the star is no part of the command.
    (re.compile(r"(\\(?!operatorname|tag|[hv]space)[a-zA-Z]+)\*"), r"\1 *"),
    (re.compile(r"\\hspace\*"), r"\\hspace"),
    (re.compile(r"\\vspace\*?\{[^{}]*\}|\\(?:no|display)limits(?![a-zA-Z])|@\{\}"), " "),
    (re.compile(r"\\cr(?![a-zA-Z])"), r"\\\\"),
    (
        re.compile(r"(\\(?:left|right|[bB]igg?[lr]?))\s*([<>])"),
        lambda match: match[1] + (r"\langle " if match[2] == "<" else r"\rangle "),
    ),
]

_WORDS = re.compile(
    r"\\(text(?:rm|it|bf|sf|tt|up|sl|normal)?|emph|[mh]box|intertext|operatorname\*?)\s*\{"
)
_PLAIN_TEXT = ("mbox", "hbox", "textup", "textsl", "textnormal")
_OPERATOR_NAME = re.compile(r"(?:[^\\{}_^]|\\[,; ])*")
_MATHS_IN_TEXT = re.compile(r"\\ensuremath(?![a-zA-Z])|\\.|\$")

# What browsers draw badly gets a class, for `maths.css` to mend.
_STYLED = {
    '<mo stretchy="true">\u0332</mo>': '<mspace class="rule"/>',
    '<mo stretchy="true">\u0302</mo>': '<mo stretchy="true" class="hat">\u0302</mo>',
    '<mo stretchy="true">~</mo></mover>': '<mo stretchy="true" class="tilde">~</mo></mover>',
    "<mo>′</mo></msup>": '<mo class="prime">′</mo></msup>',
    # Chromium hangs a mark that has no width to the left of its letter.
    **{f">{mark}</mo>": f">\u2002{mark}</mo>" for mark in "\u20d6\u20d7\u20db\u20dc"},
}
_CLASSES = {
    # The font ignores the selector by which \mathscr differs from \mathcal.
    "roundhand": re.compile(r"<mi(?=[^<>]*>[^<]*\ufe01)"),
    "over-italic": re.compile(r'<mover(?= accent="true"><mi>[a-eg-zα-ωϑϕϵ]<)'),
    "over-tall-italic": re.compile(r'<mover(?= accent="true"><mi>[A-Zf]<)'),
}


class Formulas:
    def __init__(self) -> None:
        self._converter = LatexToMathML(
            macros=_EQUIVALENTS, allow_unreliable_rendering=True, fancy_error=False
        )

    def convert(self, latex: str, *, display: bool) -> str:
        if len(latex) > _MAX_LENGTH:
            raise Unreadable("the formula is too long")
        if _open_brackets(latex) > _MAX_OPEN_BRACKETS:
            raise Unreadable("too many brackets are left open")
        if "\\" in latex or not latex.isascii():
            for pattern, replacement in _REWRITES:
                latex = pattern.sub(replacement, latex)
            latex = _simplify_words(latex)
        if display and len(split_outside_groups(latex, r"\\\\")) > 1:
            latex = rf"\begin{{gathered}}{latex}\end{{gathered}}"
        try:
            markup = self._converter.convert_with_local_state(latex, displaystyle=display)
        except LatexError as error:
            raise Unreadable(re.sub(r"^\d+: ", "", str(error))) from error
        for plain, styled in _STYLED.items():
            markup = markup.replace(plain, styled)
        for name, pattern in _CLASSES.items():
            markup = pattern.sub(rf'\g<0> class="{name}"', markup)
        return markup


def _open_brackets(latex: str) -> int:
    depth = 0
    for opening in _BRACKET.findall(latex):
        depth = depth + 1 if opening else max(depth - 1, 0)
    return depth


def _simplify_words(latex: str) -> str:
    """math-core takes no maths inside text or inside an operator's name."""
    scanner, parts = Scanner(latex), []
    while match := _WORDS.search(latex, scanner.position):
        parts.append(latex[scanner.position : match.start()])
        scanner.position = match.end()
        command, words = match[1], scanner.until_closing("}")
        if command == "intertext":
            parts.append(rf"&{_split_text('text', words)}\\")
        elif not command.startswith("operatorname"):
            parts.append(_split_text("text" if command in _PLAIN_TEXT else command, words))
        elif _OPERATOR_NAME.fullmatch(words):
            parts.append(rf"\{command}{{{words}}}")
        else:
            parts.append(rf"\mathop{{\mathrm{{{_simplify_words(words)}}}}}")
    return "".join(parts) + latex[scanner.position :]


def _split_text(command: str, text: str) -> str:
    r"""Turn `\text{if $x$ is odd}` into `{\text{if }{x}\text{ is odd}}`."""
    scanner, parts = Scanner(text), []
    for match in _MATHS_IN_TEXT.finditer(text):
        if match.start() < scanner.position or match[0] not in ("$", r"\(", r"\ensuremath"):
            continue
        words, scanner.position = text[scanner.position : match.start()], match.end()
        if match[0] == r"\ensuremath":
            maths = scanner.argument()
        else:
            maths = scanner.until_maths_ends("$" if match[0] == "$" else r"\)")
        parts += [rf"\{command}{{{words}}}", f"{{{_simplify_words(maths)}}}"]
    return "{" + "".join(parts) + rf"\{command}{{{text[scanner.position :]}}}" + "}"
