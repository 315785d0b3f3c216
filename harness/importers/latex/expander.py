"""Carrying out inputs, definitions, conditionals and macros, to leave the text of the document."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from harness.importers.draft import Blueprint, refusal, single_line
from harness.importers.latex.conditionals import Conditionals
from harness.importers.latex.definitions import READERS
from harness.importers.latex.inputs import Inputs
from harness.importers.latex.macros import Macro, Macros, Role
from harness.importers.latex.tokens import Stream, Token
from harness.importers.repository import Repository

# Real macros nest fewer than ten deep, and real arguments and environments likewise.
MAX_MACRO_DEPTH = 200
MAX_NESTING = 50
# About a second of work. Ordinary notation stays in the text and does not count.
MAX_EXPANDED_TOKENS = 500_000
MAX_EXPANDED_CHARACTERS = 10_000_000

Handler = Callable[[Token], None]


class Expander:
    """Commands in `handlers` are carried out, and a document cannot redefine them.

    Print builds define \\lean and \\uses away, and LeanArchitect defines its own commands in TeX.
    """

    def __init__(self, repository: Repository, folder: Path, blueprint: Blueprint) -> None:
        self.stream = Stream()
        self.handlers: dict[str, Handler] = {}
        self.observers: dict[str, Handler] = {}  # told of text after it has been appended
        self.macros = Macros(self.handlers)
        self.inputs = Inputs(self.stream, repository, folder, blueprint)
        self.expands_from = Role.STRUCTURE  # macros in lesser roles are left as they stand
        self._tokens = self._characters = self._nesting = 0
        self._global = False
        Conditionals(self.stream, self.macros, self.handlers, blueprint)
        self.observers["{"] = lambda token: self.macros.open_group()
        self.observers["}"] = lambda token: self.macros.close_group()
        self.handlers |= self.inputs.handlers(self.word)
        self.handlers |= dict.fromkeys(READERS, self._define)
        self.handlers |= {
            "\\global": self._make_global,
            "\\csname": self._csname,
            "\\texorpdfstring": self._first_of_two,
            "\\expandafter": self._expandafter,
            "\\begingroup": lambda token: self.macros.open_group(),
            "\\endgroup": lambda token: self.macros.close_group(),
        }

    def run(self, out: list[str]) -> None:
        """Read the stream to its end, and append whatever is mere text."""
        stream, handlers, observers, macros = (
            self.stream,
            self.handlers,
            self.observers,
            self.macros,
        )
        while stream.pending:
            token = stream.pending.pop()
            text = token.text
            if text in handlers:
                handlers[text](token)
            elif text in macros.defined and not token.primitive and not self._stays(text):
                self.expand(macros.defined[text], token)
            else:
                out.append(text)
                if text in observers:
                    observers[text](token)

    def expand(self, macro: Macro, name: Token) -> None:
        if name.depth >= MAX_MACRO_DEPTH:
            cause = f"{name.text} expands more than {MAX_MACRO_DEPTH} levels deep"
            raise refusal(name.location, cause, "Is it defined in terms of itself?")
        self._push(macro.call(self.stream, name), name)

    def verbatim(self, closer: str, opener: Token) -> str:
        code, rest = self.stream.verbatim(closer, opener)
        self._push(rest, opener)
        return code

    def _push(self, tokens: Iterable[Token], name: Token) -> None:
        replacement = []
        for token in tokens:
            self._tokens += 1
            self._characters += len(token.text)
            if self._tokens > MAX_EXPANDED_TOKENS or self._characters > MAX_EXPANDED_CHARACTERS:
                limits = f"{MAX_EXPANDED_TOKENS:,} tokens or {MAX_EXPANDED_CHARACTERS:,} characters"
                raise refusal(name.location, f"macros expand to more than {limits}")
            replacement.append(token)
        self.stream.push(replacement)

    @contextmanager
    def reading(self, tokens: Sequence[Token], expands_from: Role) -> Iterator[None]:
        """Within this, the stream holds just these tokens."""
        if self._nesting >= MAX_NESTING and tokens:
            raise refusal(tokens[0].location, f"arguments are nested more than {MAX_NESTING} deep")
        outer, self.expands_from = self.expands_from, expands_from
        self._nesting += 1
        try:
            with self.stream.only(tokens):
                yield
        finally:
            self.expands_from = outer
            self._nesting -= 1

    def flatten(self, tokens: Sequence[Token]) -> str:
        """A name or a label, with every macro in it expanded."""
        out: list[str] = []
        with self.reading(tokens, Role.NOTATION):
            self.run(out)
        return single_line("".join(out))

    def word(self) -> str:
        return self.flatten(self.stream.argument())

    def _stays(self, name: str) -> bool:
        if self.macros.role(name) >= self.expands_from:
            return False
        if self.expands_from == Role.INLINE:
            self.macros.keep(name)
        return True

    def _define(self, token: Token) -> None:
        local = not self._global and token.text not in ("\\gdef", "\\xdef")
        self._global = False
        for name, macro in READERS[token.text](self.stream, token, self.macros).items():
            if name == "\\part":  # a favourite name for \partial, in documents without parts
                self.handlers.pop(name, None)
            if name.startswith("\\") and name not in self.handlers:
                self.macros.define(name, macro, local=local)

    def _make_global(self, token: Token) -> None:
        self._global = True

    def _first_of_two(self, token: Token) -> None:
        first, _ = self.stream.argument(), self.stream.argument()
        self.stream.push(first)

    def _csname(self, token: Token) -> None:
        name = self.flatten(self.stream.until("\\endcsname", token))
        self.stream.push([token._replace(text=f"\\{name}")])

    def _expandafter(self, token: Token) -> None:
        held = self.stream.single()
        following = self.stream.single()
        while following and following[0].text == "\\expandafter":
            held += self.stream.single()
            following = self.stream.single()
        if following and following[0].text == "\\csname":
            self._csname(following[0])
        elif following and following[0].text in self.macros.defined:
            self.expand(self.macros.defined[following[0].text], following[0])
        else:
            self.stream.push(following)
        self.stream.push(held)
