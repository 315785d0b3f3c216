"""LaTeX text to HTML. All that comes from the source is escaped on its way out."""

import json
import re
import unicodedata
from hashlib import sha256
from html import escape

from harness.catalogue.model import Catalogue, Statement
from harness.report.site.latex import symbols
from harness.report.site.latex.formulas import Formulas
from harness.report.site.latex.macros import Macros
from harness.report.site.latex.numbering import LABEL, TAG
from harness.report.site.latex.references import (
    REFERENCE,
    REFERENCES,
    References,
    as_display,
    is_web_address,
)
from harness.report.site.latex.scanner import Scanner, Unreadable, split_outside_groups

_TOKEN = re.compile(
    r"(?P<maths>\$\$?|\\[(\[])|\\(?P<command>[a-zA-Z]+|.)|(?P<group>\{)|(?P<blank>\n\s*\n)"
    r"|(?P<ligature>---?|``?|''?|~)|(?P<plain>[^\\${\n`'~-]+|.)",
    re.DOTALL,
)
_REMARK_MATHS = re.compile(r"(?<![\\\w])\$(?=\S)([^$]+)(?<=\S)\$(?!\d)")
_ALIGNMENT = re.compile(r"\\begin\{(align|gather)\*\}")
_PUNCTUATION = re.compile(r"[.,;:)]+")
_STAR = re.compile(r"\*")
_VERBATIM = re.compile(r"(\S)(.*?)\1")
_CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_PICTURES = ("tikzcd", "tikzpicture", "picture")


class Typesetter:
    """Typesets a catalogue's text, and collects warnings about what it had to show as source."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._macros = Macros(catalogue.macros)
        self._references = References(catalogue, self._macros)
        self._formulas = Formulas()
        self._warnings: dict[str, None] = {}

    def fingerprint(self) -> bytes:
        """A digest of all that one statement's markup can depend on, besides the statement."""
        c = self._catalogue
        names = [(s.id, s.kind, s.number, s.aliases) for s in c.statements.values()]
        known = self._references
        resumed = [text for text in known.numbered.values() if "resume" in text]
        inputs = [dict(c.macros), dict(c.equations), known.inner, known.names, resumed, names]
        return sha256(json.dumps(inputs).encode()).digest()

    def take_warnings(self) -> list[str]:
        warnings, self._warnings = list(self._warnings), {}
        return warnings

    def title(self, latex: str, owner: Statement) -> str:
        """Titles stand inside links, so they hold none."""
        return self._passage(owner, links=False).document(latex)

    def statement(self, owner: Statement) -> tuple[str, list[tuple[str, str]]]:
        """The markup, and the label and markup of each outside equation that it cites."""
        passage = self._passage(owner)
        markup = passage.document(owner.statement, self._references.numbered.get(owner.id))
        cited = filter(self._references.is_outside_equation, list(passage.cited))
        equations = self._catalogue.equations
        return markup, [(x, passage.document(as_display(equations[x]))) for x in cited]

    def remark(self, text: str, owner: Statement) -> str:
        """Plain text, which may hold `$...$`."""
        passage, pieces = self._passage(owner), _REMARK_MATHS.split(text)
        return "".join(
            passage.document(f"${piece}$") if index % 2 else escape(piece)
            for index, piece in enumerate(pieces)
        )

    def _passage(self, owner: Statement, *, links: bool = True) -> "_Passage":
        return _Passage(
            owner, self._macros, self._references, self._formulas, self._warnings, links
        )


class _Passage:
    def __init__(
        self,
        owner: Statement,
        macros: Macros,
        references: References,
        formulas: Formulas,
        warnings: dict[str, None],
        links: bool,
    ) -> None:
        self._owner = owner
        self._macros = macros
        self._references = references
        self._formulas = formulas
        self._warnings = warnings
        self._links = links
        self.cited: dict[str, None] = {}

    def document(self, latex: str, expanded: str | None = None) -> str:
        try:
            return self._text((expanded or self._macros.expand(latex)).strip())
        except Unreadable as error:
            return self._source(latex, str(error))
        except RecursionError:
            return self._source(latex, "it is nested too deeply")

    def _source(self, latex: str, cause: str) -> str:
        excerpt = " ".join(latex.split())
        excerpt = excerpt if len(excerpt) <= 60 else f"{excerpt[:59]}…"
        where = f"{self._owner.location}: {self._owner.id}"
        self._warnings[f"{where}: cannot typeset '{excerpt}': {cause}"] = None
        return f'<code class="untypeset" title="{escape(cause)}">{escape(latex)}</code>'

    def _text(self, latex: str) -> str:
        scanner, parts = Scanner(latex), []
        while token := scanner.take(_TOKEN):
            try:
                parts.append(self._token(token, scanner))
            except Unreadable as error:
                parts.append(self._source(latex[token.start() :], str(error)))
                break
        return "".join(parts)

    def _token(self, token: re.Match[str], scanner: Scanner) -> str:
        match token.lastgroup:
            case "maths":
                latex = scanner.until_maths_ends(_CLOSERS[token[0]])
                if token[0] in ("$$", r"\["):
                    return self._maths(latex, display=True)
                markup, stop = self._maths(latex, display=False), scanner.take(_PUNCTUATION)
                return f'<span class="unbroken">{markup}{stop[0]}</span>' if stop else markup
            case "command":
                return self._command(token["command"], scanner)
            case "group":
                return self._text(scanner.until_closing("}"))
            case "blank":
                return symbols.PARAGRAPH
            case "ligature":
                return symbols.LIGATURES[token[0]]
        return escape(token[0], quote=False)

    def _maths(self, latex: str, *, display: bool) -> str:
        untagged = [x for x in LABEL.findall(latex) if x.strip() not in self._references.tagged]
        tag = f"({escape(', '.join(untagged))})" if untagged else ""
        bare = LABEL.sub("", latex)
        if _ALIGNMENT.match(bare):  # its rows keep their own tags
            bare = TAG.sub(_tag_of_row, bare)
        elif own := TAG.search(bare):
            tag, bare = self._text(own[2] if own[1] else f"({own[2]})"), TAG.sub("", bare)
        bare = REFERENCE.sub(self._reference_in_maths, bare)
        try:
            markup = self._formulas.convert(bare, display=display)
        except Unreadable as error:
            markup = self._source(latex, str(error))
        if not display:
            return markup
        tag = f'<span class="equation-label">{tag}</span>' if tag else ""
        return f'<span class="display">{markup}{tag}</span>'

    def _reference_in_maths(self, match: re.Match[str]) -> str:
        self.cited[match[2]] = None
        return rf"\text{{{self._references.latex(match[1], match[2])}}}"

    def _command(self, name: str, scanner: Scanner) -> str:
        if len(name) > 1:
            scanner.take(_STAR)
        if name in symbols.LETTERS:
            scanner.skip_space()
            return symbols.LETTERS[name]
        if name in symbols.SYMBOLS:
            return symbols.SYMBOLS[name]
        if tag := symbols.STYLES.get(name):
            return f"<{tag}>{self._text(scanner.argument())}</{tag}>"
        if tag := symbols.SWITCHES.get(name):
            rest, scanner.position = scanner.text[scanner.position :], len(scanner.text)
            return f"<{tag}>{self._text(rest.lstrip())}</{tag}>"
        if name in symbols.SILENT:
            for _ in range(symbols.SILENT[name]):
                scanner.argument()
            return ""
        if name in symbols.ACCENTS:
            letter = self._text(scanner.argument()).replace("ı", "i").replace("ȷ", "j")
            return unicodedata.normalize("NFC", letter + symbols.ACCENTS[name]) if letter else name
        if name in REFERENCES:
            labels = [label.strip() for label in scanner.argument().split(",")]
            return ", ".join(self._link(label, self._reference(name, label)) for label in labels)
        return self._special_command(name, scanner)

    def _special_command(self, name: str, scanner: Scanner) -> str:
        match name:
            case "\\":
                scanner.take(re.compile(r"\*?(\[-?[\d.]+\w\w\])?"))
                return "<br>"
            case "begin":
                return self._environment(scanner.argument(), scanner)
            case "cite" | "citep" | "citet" | "parencite" | "textcite":
                notes = [note for note in (scanner.option(), scanner.option()) if note]
                keys = [escape(key.strip()) for key in scanner.argument().split(",")]
                return f"<cite>[{', '.join([*keys, *map(self._text, notes)])}]</cite>"
            case "href" | "url":
                address = re.sub(r"\\([#%&_~])", r"\1", scanner.argument().strip())
                content = self._text(scanner.argument()) if name == "href" else escape(address)
                if self._links and is_web_address(address):
                    return f'<a href="{escape(address)}" rel="noreferrer">{content}</a>'
                return content
            case "hyperref":
                return self._link(scanner.option() or "", self._text(scanner.argument()))
            case "footnote":
                return f' <small class="footnote">({self._text(scanner.argument())})</small>'
            case "enquote":
                return f"“{self._text(scanner.argument())}”"
            case "ensuremath":
                return self._maths(scanner.argument(), display=False)
            case "texorpdfstring":
                return self._text((scanner.argument(), scanner.argument())[0])
            case "verb" if verbatim := scanner.take(_VERBATIM):
                return f"<code>{escape(verbatim[2])}</code>"
        source = f"\\{name}"
        while scanner.text.startswith("{", scanner.position):
            source += f"{{{scanner.argument()}}}"
        return self._source(source, f"unknown command \\{name}")

    def _reference(self, command: str, label: str) -> str:
        if label in self._references.names:
            return self._text(self._references.latex(command, label))
        return escape(self._references.text(command, label))

    def _link(self, label: str, content: str) -> str:
        self.cited[label] = None
        return self._references.link(label, content, self._owner.id) if self._links else content

    def _environment(self, name: str, scanner: Scanner) -> str:
        body, kind = scanner.environment(name), name.removesuffix("*")
        if kind in symbols.DISPLAYS:
            return self._maths(_unnumbered(kind, body), display=True)
        if kind == "math":
            return self._maths(body, display=False)
        if kind in symbols.VERBATIM:
            return f"<pre>{escape(body.strip())}</pre>"
        if kind in _PICTURES:
            return self._source(body.strip(), f"{kind} diagrams are not drawn")
        inside = Scanner(body)
        inside.option()
        if kind in ("tabular", "longtable", "minipage", "multicols"):
            inside.argument()
        body = body[inside.position :].strip()
        if tag := symbols.LISTS.get(kind):
            items = split_outside_groups(body, r"\\item(?![a-zA-Z])")
            listed = "".join(self._item(item, tag) for item in items[1:])
            return f"{self._text(items[0])}<{tag}>{listed}</{tag}>"
        if kind in ("tabular", "longtable"):
            rows = "".join(map(self._row, split_outside_groups(body, r"\\\\")))
            return f'<div class="display"><table>{rows}</table></div>'
        return f"<div>{self._text(body)}</div>"

    def _item(self, latex: str, within: str) -> str:
        scanner = Scanner(latex)
        label = scanner.option()
        content = self._text(latex[scanner.position :].strip())
        if label is None:
            return f"<li>{content}</li>"
        label = self._text(label)
        marker = f'<span class="marker">{label}</span>' if within == "ol" else f"<b>{label}</b>"
        return f'<li class="labelled">{marker} {content}</li>'

    def _row(self, latex: str) -> str:
        cells = [self._text(cell.strip()).strip() for cell in split_outside_groups(latex, "&")]
        return f"<tr><td>{'</td><td>'.join(cells)}</td></tr>" if any(cells) else ""


def _tag_of_row(tag: re.Match[str]) -> str:
    """math-core takes only the plainest text in a tag."""
    if re.fullmatch("[A-Za-z0-9.]+", tag[2]):
        return tag[0]
    return rf"\qquad\text{{{tag[2] if tag[1] else f'({tag[2]})'}}}"


def _unnumbered(kind: str, body: str) -> str:
    if kind == "alignat":
        body = re.sub(r"^\s*\{\d+\}", "", body)
    elif kind == "eqnarray":
        body = re.sub(r"&([^&\n]{0,12})&", r"&\1 ", body)
    drawn = symbols.DISPLAYS[kind]
    return rf"\begin{{{drawn}}}{body}\end{{{drawn}}}" if drawn else body
