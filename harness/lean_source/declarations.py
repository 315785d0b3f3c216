"""The theorems and definitions of a file. Each is parsed and elaborated only when it is needed."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from harness.errors import Location
from harness.lean_source import binders
from harness.lean_source.commands import DEFINITIONS, Command
from harness.lean_source.elaborator import Elaborator
from harness.lean_source.lexer import LETTER, NAME
from harness.lean_source.names import Environment
from harness.lean_source.parser import Parser
from harness.lean_source.scopes import Scope, SectionVariable
from harness.lean_source.signatures import (
    Signature,
    as_far_as_read,
    bound,
    defined,
    read_body,
    read_signature,
)
from harness.lean_source.solver import TooLong
from harness.lean_source.source import Place, Unreadable
from harness.lean_source.statements import Statement
from harness.lean_source.syntax import Syntax, applied, names_in
from harness.lean_source.terms import (
    TYPE,
    Constant,
    Definition,
    Term,
    Unread,
    Variable,
    forall_each,
    is_proposition,
    unread,
    walk,
)

if TYPE_CHECKING:
    from harness.lean_source.modules import Module

SORRY = re.compile(
    rf"(?<!{LETTER})(?:sorry|sorry_using|admit|sorryAx)(?!{LETTER})"
    r"|(?:^|\bby|[;·])[ \t]*+stop(?=\s)(?![ \t]*:)",
    re.MULTILINE,
)
_HEADER_MARK = re.compile(
    rf"[(\[{{⟨]|[)\]}}⟩]|:=|^[ \t]*+\|\s"
    rf"|(?<!{LETTER})(?:let|have|letI|haveI|match|where)(?!{LETTER})",
    re.MULTILINE,
)
_UNIVERSES = re.compile(r"\.\{[^}\n]*\}")


@dataclass(eq=False)
class Declaration:
    module: Module
    command: Command
    scope: Scope
    name: str
    after_name: int
    owner: Declaration | None = None  # of a field, a constructor or a helper

    @property
    def start(self) -> int:
        return self.command.start

    @property
    def line(self) -> int:
        return self.module.source.place(self.start)[0]

    @property
    def location(self) -> Location:
        return Location(self.module.source.path, self.line)

    @property
    def is_protected(self) -> bool:
        return self.command.has("protected")

    @property
    def is_private(self) -> bool:
        return self.command.has("private")

    @property
    def is_named(self) -> bool:
        return self.after_name > self.command.body

    def may_have_member(self, word: str) -> bool:
        """Lean makes names for the fields, constructors and parents of a type."""
        is_type = self.command.keyword.split()[0] in ("structure", "class", "inductive")
        words = {"mk", "rec", "ext", "ext_iff", *re.findall(NAME, self.code)}
        return is_type and (word in words or word.removeprefix("to") in words)

    @property
    def code(self) -> str:
        """All that follows its name, without comments."""
        return self.module.code[self.after_name : self.command.end]

    @property
    def halves(self) -> tuple[str, str]:
        """The code of its statement, and that of its proof."""
        return self.code, ""

    def parser(self) -> Parser:
        universes = _UNIVERSES.match(self.module.code, self.after_name)
        start = universes.end() if universes else self.after_name
        return Parser(self.module.source, self.module.code, start, self.command.end)

    @property
    def inner_scope(self) -> Scope:
        """A declaration is within the namespace of its own name."""
        return replace(self.scope, namespace=self.name.rpartition(".")[0] or self.scope.namespace)

    def _environment(self, end: int) -> Environment:
        """For the text up to `end`."""
        environment = Environment(self.module, self.inner_scope, self.start)
        environment.require_plain(self.module.code[self.after_name : end])
        return environment

    @property
    def text(self) -> str:
        return self._text_up_to(self.command.end)

    def _text_up_to(self, end: int) -> str:
        length = len(self.module.code[self.start : end].rstrip())
        return self.module.source.text[self.start : self.start + length]

    def as_theorem(self) -> Theorem | None:
        """An axiom that is given a meaning declares a function."""
        is_function = self.name in self.module.project.meanings
        return self if isinstance(self, Theorem) and not is_function else None

    def definition(self) -> Definition:
        if meaning := self.module.project.meanings.get(self.name):
            return meaning.definition()
        return self.as_written()

    def as_written(self) -> Definition:
        if isinstance(found := self._definition, Unreadable):
            raise found.inside(self.name).with_traceback(None)
        return found

    @property
    def is_read(self) -> bool:
        is_opaque = self.scope.is_mutual or any(map(self.command.has, ("partial", "unsafe")))
        return self.command.keyword in (*DEFINITIONS, "structure", "notation") and not is_opaque

    @cached_property
    def _definition(self) -> Definition | Unreadable:
        keyword = self.command.keyword
        if not self.is_read:
            place = Place(self.module.source, self.start, self.after_name)
            return Unreadable(f"the {keyword} `{self.name}` is not read", place)
        try:
            return self._completed(*self._parsed())
        except Unreadable as error:
            is_data = keyword == "structure" and error.cause.endswith("one of `Prop`")
            return (
                Unreadable("a structure with data is not read", error.place) if is_data else error
            )

    def parsed(self) -> Definition:
        """Without the variables of its section. It may lack a body."""
        return self._parsed()[0]

    def _parsed(self) -> tuple[Definition, Environment]:
        parser, environment = self.parser(), self._environment(self.command.end)
        keyword, announced = self.command.keyword, []
        signature = Signature((), None) if keyword == "notation" else read_signature(parser)
        if keyword == "structure" and not signature.result:
            signature = replace(signature, result=applied("Prop", parser.since(self.start)))
        read = {"structure": self._fields, "notation": _renamed}.get(keyword, read_body)

        def announce(definition: Definition) -> None:
            announced.append(definition)
            environment.enter_body(
                None if self.command.has("nonrec") else definition, self.is_protected
            )

        try:
            definition = defined(
                self.name, signature, parser, environment.elaborator(), announce, read
            )
        except Unreadable as error:
            # Its type is enough to go on with, unless the body may add to its parameters.
            if (
                not (announced and signature.result)
                or self.scope.variables
                or keyword == "structure"
            ):
                raise
            definition = announced[0]
            definition.body = unread(definition.result, error.inside(self.name))
        return definition, environment

    def _completed(self, definition: Definition, environment: Environment) -> Definition:
        keyword, outer = self.command.keyword, environment.outer_variables()
        is_type = definition.result is TYPE
        if definition.body is None or (is_type and (outer or keyword != "abbrev")):
            raise Unreadable(f"the type `{self.name}` is not read")
        if is_type and isinstance(definition.body, Unread):
            raise Unreadable(definition.body.cause)
        definition.parameters = (*outer, *definition.parameters)
        for part in walk(definition.body):
            if isinstance(part, Constant) and part.definition is definition:
                part.args, definition.is_recursive = (*outer, *part.args), True
        return definition

    def _fields(self, parser: Parser) -> Syntax:
        """A structure of propositions is their conjunction."""
        if not parser.accept("where", ":="):
            raise parser.unexpected()
        fields = []
        while parser.token.kind != "end":
            with parser.right_of(parser.column):
                parameters = binders.telescope(parser)[1:]
                parser.expect(":")
                fields.append(binders.nested("forall", parameters, parser.term()))
        place = parser.since(self.start)
        return parser.chained("And", fields, applied("True", place), self.start)


def _renamed(parser: Parser) -> Syntax:
    """The meaning of a notation, if it has no operator to take part in the casts around it."""
    body = parser.term()
    parts = body.parts if body.kind == "apply" else (body,)
    if parser.token.kind != "end" or any(part.kind != "name" for part in parts):
        raise Unreadable("the project's own notation is not read", body.place)
    return body


class Theorem(Declaration):
    @cached_property
    def _header_end(self) -> int:
        depth, bindings, has_match = 0, 0, False
        for mark in _HEADER_MARK.finditer(self.module.code, self.after_name, self.command.end):
            word = mark[0].strip()
            depth += (word in "([{⟨") - (word in ")]}⟩")
            if depth > 0 or word in ")]}⟩":
                continue
            if (
                (word == ":=" and not bindings)
                or word == "where"
                or (word == "|" and not has_match)
            ):
                return mark.start()
            bindings += (word[:3] in ("let", "hav")) - (word == ":=")
            has_match |= word == "match"
        return self.command.end

    @property
    def text(self) -> str:
        return self._text_up_to(self._header_end)

    @property
    def _proof(self) -> str:
        return self.module.code[self._header_end : self.command.end]

    @property
    def halves(self) -> tuple[str, str]:
        return self.module.code[self.after_name : self._header_end], self._proof

    @property
    def is_proved(self) -> bool:
        proof = self._proof
        return proof.replace(":=", "", 1).split() not in ([], ["by"]) and not SORRY.search(proof)

    def elaborated(self) -> Statement:
        try:
            parser = self.parser()
            signature = read_signature(parser)
            if signature.result is None:
                raise parser.refusal("it has no statement")
            try:
                return self._whole(signature, signature.result, parser.done)
            except TooLong:
                raise
            except Unreadable as error:
                if found := self._in_part(signature, signature.result, parser.done):
                    return found
                raise error from None
        except RecursionError:
            raise Unreadable("its definitions nest too deeply") from None

    def _whole(self, signature: Signature, result: Syntax, end: int) -> Statement:
        environment = self._environment(end)
        elaborator = environment.elaborator()
        variables, scope = bound(elaborator, signature)
        term = elaborator.type(result, scope)
        elaborator.solver.finish()
        return self._closed(environment, variables, term)

    def _in_part(self, signature: Signature, result: Syntax, end: int) -> Statement | None:
        whole = binders.nested("forall", signature.binders, result)
        try:
            environment = self._environment(end)
            environment.include(self.scope.named(names_in(whole)))
            environment.binds_automatically = False
            term = as_far_as_read(Elaborator(environment, True), whole, {})
            return self._closed(environment, [], term)
        except Unreadable:
            return None

    def _closed(self, environment: Environment, variables: list[Variable], term: Term) -> Statement:
        if not is_proposition(term):
            raise Unreadable("it states no proposition")
        environment.include(self.scope.included - self.scope.omitted)
        guessed = environment.hypotheses(self._within_reach({each.name for each in variables}))
        environment.include(guessed)
        term = forall_each([*environment.outer_variables(), *variables], term)
        return Statement(term, tuple(environment.auto_bound), bool(guessed))

    def _within_reach(self, own: set[str]) -> frozenset[SectionVariable]:
        """An `example` has them all. Before Lean 4.12 a theorem had those that its proof named."""
        names = {each.binder.text for each in self.scope.variables}
        if names and self.command.keyword != "example":
            names &= set(re.findall(NAME, self._proof.replace(".", " ")) if self.is_proved else ())
        return self.scope.named(names - own - {"_"})
