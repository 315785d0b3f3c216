"""What a preamble declares: the class, packages, theorem environments and their counters."""

import re
from dataclasses import dataclass

from harness.importers.draft import Blueprint, comma_list, kind_of
from harness.importers.latex.counters import Counters
from harness.importers.latex.expander import Expander
from harness.importers.latex.tokens import Token

_GRAPH_KINDS = ("definition", "lemma", "proposition", "theorem", "corollary")
# Worth checking even when they have no label and are not drawn in the graph.
_ASSERTIONS = (*_GRAPH_KINDS, "conjecture")
_FAMILIAR = (*_ASSERTIONS, "claim", "remark", "example", "hypothesis", "assumption", "axiom")
_CLASSES_WITHOUT_CHAPTERS = ("article", "amsart", "scrartcl", "extarticle", "elsarticle", "llncs")


@dataclass(frozen=True)
class Theorem:
    """A theorem-like environment."""

    kind: str
    numbered: bool
    always_imported: bool  # others are imported only when they have a label or a mark


class Declarations:
    def __init__(self, expander: Expander, blueprint: Blueprint) -> None:
        self.counters = counters = Counters(expander.macros)
        self.captions: dict[str, str] = {}
        self.in_subfile = False
        self._numbered: set[str] = set()
        self._graph_kinds = set(_GRAPH_KINDS)
        self._expander = expander
        self._stream = expander.stream
        self._blueprint = blueprint
        word = expander.word
        expander.handlers |= {
            "\\documentclass": self._document_class,
            "\\usepackage": self._package,
            "\\RequirePackage": self._package,
            "\\dochome": self._dochome,
            "\\newtheorem": self._new_theorem,
            "\\declaretheorem": self._declare_theorem,
            "\\newcounter": self._new_counter,
            "\\newaliascnt": lambda token: counters.share(word(), word()),
            "\\numberwithin": self._number_within,
            "\\counterwithin": self._number_within,
            "\\counterwithout": self._number_within,
            "\\@addtoreset": lambda token: counters.reset_by(word(), word()),
            "\\setcounter": self._set_counter,
            "\\addtocounter": self._set_counter,
            "\\stepcounter": lambda token: counters.step(word()),
            "\\refstepcounter": lambda token: counters.step(word()),
            "\\appendix": lambda token: counters.start_appendix(),
        }

    def theorem(self, name: str) -> Theorem | None:
        """A document class may provide the familiar environments, so these need no declaration."""
        in_graph = name in self._graph_kinds
        if not (in_graph or name in self.captions or name in _FAMILIAR):
            return None
        caption = self.captions.get(name, "").lower()
        is_abbreviated = caption in _FAMILIAR and name not in _FAMILIAR and not in_graph
        kind = caption if is_abbreviated else kind_of(name)
        numbered = name in self._numbered
        is_assertion = kind in _ASSERTIONS and (numbered or name == kind)
        return Theorem(kind, numbered, in_graph or is_assertion)

    def _document_class(self, token: Token) -> None:
        self._stream.optional()
        name = self._expander.word()
        if name in _CLASSES_WITHOUT_CHAPTERS:
            self.counters.drop_chapters()
        self.in_subfile = name in ("subfiles", "standalone") and self._expander.inputs.in_subfile

    def _package(self, token: Token) -> None:
        options = _options(self._stream.optional_word())
        for name in comma_list(self._stream.word()):
            if name not in ("blueprint", "depgraph"):
                self._expander.inputs.read_package(
                    name, token.location, lambda: self._expander.run([])
                )
            elif "thms" in options:
                self._graph_kinds = {kind.strip() for kind in options["thms"].split("+")}

    def _dochome(self, token: Token) -> None:
        self._blueprint.dochome = self._expander.word().replace("\\", "").rstrip("/")

    def _new_theorem(self, token: Token) -> None:
        stream = self._stream
        numbered = not stream.accept("*")
        name, shared = self._expander.word(), stream.optional_word()
        caption, parent = stream.word(), stream.optional_word()
        self._declare(name, caption, numbered, shared, parent)

    def _declare_theorem(self, token: Token) -> None:
        stream = self._stream
        before, names, after = stream.optional_word(), stream.word(), stream.optional_word()
        options = _options(f"{before},{after}")

        def option(*keys: str) -> str:
            return next((options[key] for key in keys if key in options), "")

        for name in comma_list(names):
            self._declare(
                name,
                caption=option("name", "title", "heading") or name,
                numbered=option("numbered") != "no",
                shared=option("sibling", "numberlike", "sharenumber"),
                parent=option("parent", "numberwithin", "within"),
            )

    def _declare(self, name: str, caption: str, numbered: bool, shared: str, parent: str) -> None:
        self.captions[name] = caption
        self._numbered.discard(name)
        if numbered:
            self._numbered.add(name)
            if shared:
                self.counters.share(name, shared)
            elif parent:
                self.counters.number_within(name, parent)

    def _new_counter(self, token: Token) -> None:
        self.counters.reset_by(self._expander.word(), self._stream.optional_word())

    def _number_within(self, token: Token) -> None:
        resets_only = self._stream.accept("*")
        self._stream.optional()
        name, parent = self._expander.word(), self._expander.word()
        if token.text == "\\counterwithout":
            self.counters.number_alone(name)
        elif resets_only:
            self.counters.reset_by(name, parent)
        else:
            self.counters.number_within(name, parent)

    def _set_counter(self, token: Token) -> None:
        counters = self.counters
        name, text = counters.real_name(self._expander.word()), self._expander.word()
        if other := re.fullmatch(r"\\value ?\{(.*)\}", text):
            value = counters.values[counters.real_name(other[1])]
        elif re.fullmatch(r"[-+]?[0-9]{1,9}", text):
            value = int(text)
        else:
            self._blueprint.warn(token.location, f"the value '{text}' is not evaluated")
            return
        if token.text == "\\addtocounter":
            value += counters.values[name]
        counters.values[name] = max(-(2**31), min(value, 2**31))  # the range of TeX


def _options(text: str) -> dict[str, str]:
    pairs = (option.partition("=") for option in comma_list(text))
    return {key.strip(): value.strip(" {}") for key, _, value in pairs}
