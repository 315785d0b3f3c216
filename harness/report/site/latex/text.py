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
from harness.report.site.latex.references import LABEL, REFERENCES, References, is_web_address
from harness.report.site.latex.scanner import Scanner, Unreadable, split_outside_groups

_TOKEN = re.compile(
    r"(?P<maths>\$\$?|\\[(\[])|\\(?P<command>[a-zA-Z]+|.)|(?P<group>\{)|(?P<blank>\n\s*\n)"
    r"|(?P<ligature>---?|``?|''?|~)|(?P<plain>[^\\${\n`'~-]+|.)",
    re.DOTALL,
)
# In "50% of" the author has surely forgotten the backslash, and would lose the rest of the line.
_COMMENT = re.compile(r"(\\(?:url|href)\{[^{}]*\}|\\verb\|[^|]*\||\\.|\d%)|%.*\n?[ \t]*")
_REMARK_MATHS = re.compile(r"(?<![\\\w])\$(?=\S)([^$]+)(?<=\S)\$(?!\d)")
_REFERENCE = re.compile(rf"\\({'|'.join(REFERENCES)})\*?\s*\{{([^{{}}]*)\}}")
_TAG = re.compile(r"\\tag\*?\s*\{((?:[^{}]|\{[^{}]*\})*)\}")
_ALIGNMENT = re.compile(r"\\begin\{(align|gather)\*\}")
_PUNCTUATION = re.compile(r"[.,;:)]+")
_STAR = re.compile(r"\*")
_VERBATIM = re.compile(r"(\S)(.*?)\1")
_CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_LISTS = {"itemize": "ul", "description": "ul", "enumerate": "ol"}
_PICTURES = ("tikzcd", "tikzpicture", "picture")


class Typesetter:
    """Typesets a catalogue's text, and collects warnings about what it had to show as source."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._macros = Macros(catalogue.macros)
        self._references = References(catalogue)
        self._formulas = Formulas()
        self._warnings: dict[str, None] = {}

    def fingerprint(self) -> bytes:
        """A digest of all that one statement's markup can depend on, besides the statement."""
        c = self._catalogue
        names = [(s.id, s.kind, s.number, s.aliases) for s in c.statements.values()]
        inputs = [dict(c.macros), dict(c.equations), self._references.inner, names]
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
        markup = passage.document(owner.statement)
        cited = filter(self._references.is_outside_equation, list(passage.cited))
        return markup, [(x, passage.equation(self._catalogue.equations[x])) for x in cited]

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

    def document(self, latex: str) -> str:
        try:
            return self._text(self._macros.expand(_COMMENT.sub(r"\1", latex)).strip())
        except Unreadable as error:
            return self._source(latex, str(error))
        except RecursionError:
            return self._source(latex, "it is nested too deeply")

    def equation(self, latex: str) -> str:
        is_delimited = re.match(r"\s*(\\\[|\$|\\begin\{(\w+))", latex)
        if is_delimited and (is_delimited[2] is None or is_delimited[2] in symbols.DISPLAYS):
            return self.document(latex)
        return self.document(rf"\begin{{align}}{latex}\end{{align}}")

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
        labels = escape(", ".join(LABEL.findall(latex)))
        bare = _REFERENCE.sub(self._reference_in_maths, LABEL.sub("", latex))
        # The rows of an alignment keep their own tags.
        if not _ALIGNMENT.match(bare) and (own := _TAG.search(bare)):
            labels, bare = self._text(own[1]), _TAG.sub("", bare)
        try:
            markup = self._formulas.convert(bare, display=display)
        except Unreadable as error:
            markup = self._source(latex, str(error))
        if not display:
            return markup
        tag = f'<span class="equation-label">({labels})</span>' if labels else ""
        return f'<span class="display">{markup}{tag}</span>'

    def _reference_in_maths(self, match: re.Match[str]) -> str:
        self.cited[match[2]] = None
        text = self._references.text(match[1], match[2]).replace("\\", "")
        return r"\text{" + re.sub(r"[_&#%$]", r"\\\g<0>", text) + "}"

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
            return ", ".join(
                self._link(label, escape(self._references.text(name, label))) for label in labels
            )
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

    def _link(self, label: str, content: str) -> str:
        self.cited[label] = None
        return self._references.link(label, content, self._owner.id) if self._links else content

    def _environment(self, name: str, scanner: Scanner) -> str:
        body, kind = scanner.environment(name), name.removesuffix("*")
        if kind in symbols.DISPLAYS:
            return self._maths(_as_display(kind, body), display=True)
        if kind == "math":
            return self._maths(body, display=False)
        if kind in ("verbatim", "lstlisting"):
            return f"<pre>{escape(body.strip())}</pre>"
        if kind in _PICTURES:
            return self._source(body.strip(), f"{kind} diagrams are not drawn")
        inside = Scanner(body)
        inside.option()
        if kind in ("tabular", "longtable", "minipage", "multicols"):
            inside.argument()
        body = body[inside.position :].strip()
        if kind in _LISTS:
            items = split_outside_groups(body, r"\\item(?![a-zA-Z])")
            listed = "".join(map(self._item, items[1:]))
            return f"{self._text(items[0])}<{_LISTS[kind]}>{listed}</{_LISTS[kind]}>"
        if kind in ("tabular", "longtable"):
            rows = "".join(map(self._row, split_outside_groups(body, r"\\\\")))
            return f'<div class="display"><table>{rows}</table></div>'
        return f"<div>{self._text(body)}</div>"

    def _item(self, latex: str) -> str:
        scanner = Scanner(latex)
        label = scanner.option()
        content = self._text(latex[scanner.position :].strip())
        if label is None:
            return f"<li>{content}</li>"
        return f'<li class="labelled"><b>{self._text(label)}</b> {content}</li>'

    def _row(self, latex: str) -> str:
        cells = [self._text(cell.strip()).strip() for cell in split_outside_groups(latex, "&")]
        return f"<tr><td>{'</td><td>'.join(cells)}</td></tr>" if any(cells) else ""


def _as_display(kind: str, body: str) -> str:
    if kind == "alignat":
        body = re.sub(r"^\s*\{\d+\}", "", body)
    elif kind == "eqnarray":
        body = re.sub(r"&([^&\n]{0,12})&", r"&\1 ", body)
    drawn = symbols.DISPLAYS[kind]
    return rf"\begin{{{drawn}}}{body}\end{{{drawn}}}" if drawn else body
