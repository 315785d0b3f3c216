"""Going through the commands of a file and of those that it imports."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from harness.lean_source import binders
from harness.lean_source.commands import (
    DEFINITIONS,
    NOTATIONS,
    OTHER_DECLARATIONS,
    THEOREMS,
    Command,
    commands,
)
from harness.lean_source.declarations import Declaration, Theorem
from harness.lean_source.extensions import extension, with_option
from harness.lean_source.lexer import NAME, code_of, plain_name
from harness.lean_source.parser import Parser
from harness.lean_source.scopes import Extension, Opened, Scope, SectionVariable
from harness.lean_source.source import Place, Source, Unreadable
from harness.lean_source.table import table

if TYPE_CHECKING:
    from harness.lean_source.meanings import Meaning

__all__ = ["Project", "Theorem"]

# Of what is in force at once: sections, opened namespaces, variables or local notations.
MAX_IN_SCOPE = 1000
_LIBRARIES = ("Mathlib", "Batteries", "Init", "Std", "Lean", "Aesop", "Qq", "Plausible")
_NAME = re.compile(rf"\s*({NAME})")
_DECLARED = re.compile(rf"\s*(?:\(priority\s*:=[^()]*\)\s*)?({NAME})")
_OPENING = re.compile(r"(scoped\s)?(.*?)(?:\shiding\s(.*)|\((.*)\)\s*)?", re.DOTALL)
_MEMBERS = re.compile(rf"(?:^|\||\bwhere\b|\brec\b)[ \t(]*+((?:{NAME}[ \t]*+)+)", re.MULTILINE)
_OMITTED = re.compile(rf"\[([^\]]*)\]|({NAME})")


class Project:
    """`locate` gives the source of a module such as `A.B`, if it is at hand."""

    def __init__(
        self, locate: Callable[[str], Source | None], meanings: Mapping[str, Meaning] | None = None
    ) -> None:
        self._locate = locate
        self.meanings = {} if meanings is None else meanings
        self._imported: dict[Source, Module] = {}
        self.missing_imports: set[str] = set()

    def theorems(self, source: Source) -> list[Theorem]:
        try:
            return (self._imported.get(source) or Module(source, self).read()).theorems
        except RecursionError:
            raise Unreadable("its imports nest too deeply") from None

    def imported(self, name: str) -> Module | None:
        if name.partition(".")[0] in _LIBRARIES:
            return None
        if (source := self._locate(name)) is None:
            self.missing_imports.add(name)
            return None
        return self.module(source)

    def module(self, source: Source) -> Module:
        """Read once, and as far as it can be."""
        if source not in self._imported:
            self._imported[source] = module = Module(source, self)
            try:
                module.read()
            except Unreadable as error:
                module.fault = error
                module.extensions.append(Extension(0, "", (), error))
        return self._imported[source]


class Module:
    def __init__(self, source: Source, project: Project) -> None:
        self.source, self.project, self.code = source, project, ""
        self.fault: Unreadable | None = None  # at which reading stopped
        self.commands: list[tuple[Command, Scope]] = []  # each with what is in force there
        self.declared: list[Declaration] = []  # by a command of their own
        self.extensions: list[Extension] = []
        self._declarations: dict[str, Declaration] = {}
        self._namespaces: set[str] = set()
        self._abbreviations_members: set[str] = set()
        self.imports: dict[Module, None] = {}  # indirect ones too
        self._from_imports: dict[str, Declaration | None] = {}
        self._imported_extensions: list[Extension] = []

    @property
    def theorems(self) -> list[Theorem]:
        return [each for each in self.declared if isinstance(each, Theorem)]

    def declaration(self, name: str, offset: int) -> Declaration | None:
        """The one of this full name that can be seen from the offset."""
        own = self._declarations.get(name)
        if own and (own.start < offset or (own.scope.is_mutual and own.start != offset)):
            return own
        if name not in self._from_imports:
            found = filter(None, (module._declarations.get(name) for module in self.imports))
            self._from_imports[name] = next((each for each in found if not each.is_private), None)
        if (found_one := self._from_imports[name]) or not self.project.meanings:
            return found_one
        meaning = self.project.meanings.get(name)
        return meaning.declaration if meaning and meaning.is_foreign else None

    def declared_as(self, name: str, scope: Scope, offset: int) -> Declaration | None:
        def is_protected(full: str) -> bool | None:
            found = self.declaration(full, offset)
            return found.is_protected if found else None

        return next((self.declaration(x, offset) for x in scope.resolved(name, is_protected)), None)

    def has_namespace(self, name: str) -> bool:
        return any(name in module._namespaces for module in (self, *self.imports))

    def has_own_syntax(self, rules: str) -> bool:
        """Whether these rules are about a notation of the project's, which is refused anyway."""
        patterns = re.findall(r"`\((.*?)\)\s*=>", rules[:10_000], re.DOTALL)
        tokens = {x for each in (*self._imported_extensions, *self.extensions) for x in each.tokens}
        return bool(patterns) and all(tokens.intersection(each.split()[:1]) for each in patterns)

    def extensions_at(self, offset: int) -> list[Extension]:
        return self._imported_extensions + [x for x in self.extensions if x.offset < offset]

    def read(self) -> Module:
        self.code = code_of(self.source)
        scope = Scope(auto_implicit=self.source.auto_implicit)
        outer: list[Scope] = []
        lasting: Scope | None = None  # while a command that ends in `in` is in force
        for command in commands(self.code):
            if command.keyword == "#exit":
                break
            self.commands.append((command, scope))
            lasting = lasting or (scope if command.is_temporary else None)
            scope, count = self._after(command, scope, outer), len(scope.variables)
            if lasting and not command.is_temporary:
                # What a `variable` declares outlives an `open ... in` before it.
                kept = (*lasting.variables, *scope.variables[count:])
                scope, lasting = replace(lasting, variables=kept), None
            sizes = (outer, scope.opened, scope.variables, scope.extensions, self.extensions)
            if max(map(len, sizes)) > MAX_IN_SCOPE:
                cause = f"more than the limit of {MAX_IN_SCOPE:,} scopes, variables or notations"
                raise Unreadable(cause, self._place(command))
        return self

    def _place(self, command: Command) -> Place:
        return Place(self.source, command.start, command.end)

    def _after(self, command: Command, scope: Scope, outer: list[Scope]) -> Scope:
        keyword = command.keyword
        if keyword in (*THEOREMS, *DEFINITIONS, *OTHER_DECLARATIONS):
            self._declare(command, scope)
        is_extension = command.has("instance") or command.has("match_pattern")
        if is_extension or keyword in (*NOTATIONS, "instance", "attribute"):
            return self._extended(command, scope)
        if keyword in (*THEOREMS, *DEFINITIONS):
            return scope
        text = self.code[command.body : command.end].strip()
        first = plain_name(named[1]) if (named := _NAME.match(text.partition("\n")[0])) else ""
        match keyword:
            case "import":
                self._import(plain_name((text.removeprefix("all ").split() or [""])[0]))
            case "namespace" | "section" | "mutual":
                for word in first.split("."):
                    outer.append(scope)
                    scope = replace(scope, is_mutual=keyword == "mutual")
                    if keyword == "namespace":
                        scope = replace(scope, namespace=scope.full_name(word))
                        self._namespaces.add(scope.namespace)
            case "end":
                for _ in first.split("."):
                    scope = outer.pop() if outer else scope
            case "open" | "export":
                return self._opened(command, text, scope)
            case "variable":
                return self._with_variables(command, scope)
            case "include":
                named_ones = scope.named(text.split())
                return replace(
                    scope, included=scope.included | named_ones, omitted=scope.omitted - named_ones
                )
            case "omit":
                return self._omitting(command, text, scope)
            case "set_option":
                return with_option(scope, text.split()[:2], self._place(command))
        return scope

    def _omitting(self, command: Command, text: str, scope: Scope) -> Scope:
        for instance, name in _OMITTED.findall(text):
            spelled = (x for x in scope.variables if _same(x.binder.parts[0].place.text, instance))
            if not (found := scope.named([name]) | frozenset(spelled)):
                return replace(
                    scope, obstacle=Unreadable("such an `omit` is not read", self._place(command))
                )
            scope = replace(scope, omitted=scope.omitted | found)
        return scope

    def _import(self, name: str) -> None:
        if name and (module := self.project.imported(name)) and module is not self:
            for each in (*module.imports, module):
                if each not in self.imports and each is not self:
                    self.imports[each] = None
                    self._imported_extensions += each.extensions
            self._from_imports.clear()

    def _declare(self, command: Command, scope: Scope) -> None:
        is_named = command.keyword != "example"
        named = _DECLARED.match(self.code, command.body, command.end) if is_named else None
        name = scope.full_name(plain_name(named[1])) if named else command.keyword
        kind = Theorem if command.keyword in THEOREMS else Declaration
        declaration = kind(self, command, scope, name, named.end() if named else command.body)
        self.declared.append(declaration)
        if named:
            self._declarations.setdefault(name, declaration)
            self._namespaces.add(name.rpartition(".")[0])
            self._declare_members(declaration)

    def _declare_members(self, owner: Declaration) -> None:
        """Fields, constructors and helpers are not read, but they hide other names."""
        command, (prefix, _, last) = owner.command, owner.name.rpartition(".")
        if (parent := self.declaration(prefix, owner.start)) and parent.command.keyword == "abbrev":
            self._abbreviations_members.add(last)
        if command.keyword in THEOREMS:
            return
        code = owner.code
        first = re.search(
            r"\bwhere\b|\blet rec\b" + r"|:=|\|" * (command.keyword not in DEFINITIONS), code
        )
        for found in _MEMBERS.finditer(code, first.start()) if first else ():
            for word in found[1].split():
                name = f"{owner.name}.{word}"
                member = replace(
                    owner, command=replace(command, keyword="member"), name=name, owner=owner
                )
                self._declarations.setdefault(name, member)

    def is_member_of_abbreviation(self, field: str) -> bool:
        return any(field in module._abbreviations_members for module in (self, *self.imports))

    def _extended(self, command: Command, scope: Scope) -> Scope:
        if not (found := extension(self, command, scope)):
            return scope
        is_local = command.has("local") or command.is_temporary
        if is_local or re.match(r"\s*\[\s*local", self.code[command.body : command.end]):
            return replace(scope, extensions=(*scope.extensions, found))
        self.extensions.append(found)
        return scope

    def _opened(self, command: Command, text: str, scope: Scope) -> Scope:
        form = _OPENING.fullmatch(text[:10_000])
        if not form or command.keyword == "export" or "renaming" in text:
            # Only the names that it brings are in doubt.
            tokens = tuple(re.findall(NAME, re.split(r"\(|renaming", text)[-1]))
            cause = f"the project's own `{command.keyword}` is not read"
            found = Extension(command.start, "", tokens, Unreadable(cause, self._place(command)))
            self.extensions.append(found)
            return scope
        is_scoped, namespaces, hidden, only = form.groups()
        names = frozenset((only or "").split()) if is_scoped or only else None
        for written in map(plain_name, namespaces.split()):
            each = Opened(written, names, frozenset((hidden or "").split()))
            around = [*scope.enclosing, *(x.namespace for x in scope.opened if x.is_exact)]
            longer = (replace(each, namespace=f"{x}.{written}", is_exact=False) for x in around)
            possible = (x for x in longer if self._may_exist(x.namespace))
            scope = replace(scope, opened=tuple(dict.fromkeys([*scope.opened, each, *possible])))
        return scope

    def _may_exist(self, namespace: str) -> bool:
        return self.has_namespace(namespace) or namespace in table().namespaces

    def _with_variables(self, command: Command, scope: Scope) -> Scope:
        parser = Parser(self.source, self.code, command.body, command.end)
        while parser.at("(", "{", "[", "⦃"):
            try:
                found = parser.attempt(lambda: binders.bracketed(parser)) or binders.unread(parser)
            except Unreadable as error:
                return replace(scope, obstacle=error)
            for binder in found:
                earlier = [each for each in scope.variables if each.binder.text == binder.text]
                if earlier and binder.parts[0].kind == "hole":
                    scope = replace(scope, modes={**scope.modes, earlier[-1]: binder.mode})
                else:
                    variables = (*scope.variables, SectionVariable(binder, scope))
                    scope = replace(scope, variables=variables)
        return scope


def _same(one: str, other: str) -> bool:
    return "".join(one.split()) == "".join(other.split())
