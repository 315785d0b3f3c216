"""LeanArchitect's commands, which place the statements that it keeps in the Lean."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from harness.errors import Location, did_you_mean
from harness.importers.draft import Blueprint
from harness.importers.latex.declarations import Declarations
from harness.importers.latex.definitions import environment_macro
from harness.importers.latex.expander import Expander
from harness.importers.latex.inputs import not_built
from harness.importers.latex.macros import Macro
from harness.importers.latex.tokens import Token, tokenize

if TYPE_CHECKING:
    from harness.importers.architect.attributes import Passage
    from harness.importers.architect.source import LeanBlueprint, Node

_UNPLACED = "Not placed in the document"


class BuiltParts:
    """They are defined by the LaTeX of `lake build :blueprint`."""

    def __init__(self, expander: Expander) -> None:
        self._expander, self._stream = expander, expander.stream
        self._bodies: dict[tuple[str, str], Macro] = {}
        self._modules: dict[str, list[str]] = {}  # the labels in each
        self._since_last_module: list[str] = []
        self._placed: set[str] = set()
        expander.handlers |= {
            **dict.fromkeys(("\\newleannode", "\\newleanmodule"), self._define),
            **dict.fromkeys(("\\inputleannode", "\\inputleanmodule"), self._input),
        }

    def left_over(self, origin: Location, with_prose: bool) -> Iterator[str]:
        """Queue what the document has not placed, a module at a time, and give its heading."""
        for module, labels in list(self._modules.items()):
            parts = [("module", module)] if with_prose else [("node", x) for x in labels]
            self._stream.push([x for part in parts for x in _call(*part, origin)])
            yield module if with_prose else _UNPLACED

    def _define(self, token: Token) -> None:
        name, kind = self._stream.word(), token.text.removeprefix("\\newlean")
        self._bodies[kind, name] = Macro(self._stream.argument())
        if kind == "node":
            self._since_last_module.append(name)
        else:
            self._modules[name], self._since_last_module = self._since_last_module, []

    def _input(self, token: Token) -> None:
        name, kind = self._stream.word(), token.text.removeprefix("\\inputlean")
        if kind == "node":
            if name in self._placed:  # by each module that has a declaration with this label
                return
            self._placed.add(name)
        self._place(kind, name, token)

    def _place(self, kind: str, name: str, token: Token) -> None:
        if (kind, name) not in self._bodies:
            raise not_built(token.location, name)
        self._expander.expand(self._bodies[kind, name], token)


class SourceParts(BuiltParts):
    """They are made from the attributes."""

    def __init__(
        self, expander: Expander, declarations: Declarations, into: Blueprint, lean: LeanBlueprint
    ) -> None:
        super().__init__(expander)
        self._declarations, self._blueprint, self._lean = declarations, into, lean
        self._placed_modules: set[str] = set()
        for name, contents in lean.modules.items():
            self._modules[name] = [item for item in contents if isinstance(item, str)]
        expander.inputs.skips_build = True

    def _place(self, kind: str, name: str, token: Token) -> None:
        known = self._lean.nodes if kind == "node" else self._lean.modules
        if name not in known:
            cause = f"the repository's Lean has no {kind} '{name}'"
            self._blueprint.warn(token.location, cause, did_you_mean(name, known))
        elif kind == "node":
            self._stream.push(self._environments(self._lean.nodes[name]))
        elif name not in self._placed_modules:
            self._placed_modules.add(name)
            for item in reversed(self._lean.modules[name]):
                self._stream.push(
                    _call("node", item, token.location) if isinstance(item, str) else _prose(item)
                )

    def _environments(self, node: Node) -> list[Token]:
        def raw(*texts: str) -> list[Token]:
            return [Token(text, node.location) for text in texts]

        name = node.environment
        is_wrapper = environment_macro("\\begin", name) in self._expander.macros.defined
        if not (is_wrapper or self._declarations.theorem(name)):
            self._declarations.captions[name] = name
        # As an argument, it may hold a `]` and gains no braces.
        title = [*raw("\\texorpdfstring", "{"), *_prose(node.title), *raw("}", "{", "}")]
        tokens = [*raw("\\begin", "{", name, "}", "["), *title, *raw("]")]
        tokens += [*raw("\\label", "{", node.label, "}"), *_prose(node.statement)]
        tokens += raw("\\end", "{", name, "}")
        if node.proof_text:
            tokens += [*raw("\\begin", "{", "proof", "}", "\n"), *_prose(node.proof_text)]
            tokens += raw("\\end", "{", "proof", "}")
        return tokens


def _call(kind: str, name: str, origin: Location) -> list[Token]:
    return [Token(text, origin) for text in (f"\\inputlean{kind}", "{", name, "}")]


def _prose(passage: Passage | None) -> list[Token]:
    if passage is None:
        return []
    return tokenize(f"{passage.latex}\n", passage.location.path, passage.location.line)
