"""What each name means in one declaration: variables, notations, and the names of Lean's files."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, cast

from harness.lean_source.elaborator import Elaborator, Locals, Meanings
from harness.lean_source.lexer import LETTER, NAME
from harness.lean_source.scopes import Scope, SectionVariable
from harness.lean_source.source import Unreadable
from harness.lean_source.syntax import Mode, Syntax, names_in
from harness.lean_source.table import row, table
from harness.lean_source.terms import (
    PROP,
    TYPE,
    Definition,
    Term,
    Unknown,
    Variable,
    is_proposition,
    unread,
)

if TYPE_CHECKING:
    from harness.lean_source.modules import Module

# Lean binds any unknown name, but a longer one is likelier to be one of Mathlib's that we lack.
_AUTOMATIC = re.compile("[A-Za-zα-ωΑ-Ωℓ](?:[0-9₀-₉ₐ-ₜᵢ-ᵪ'!]|_[0-9A-Za-z](?![A-Za-z]))*")
_PRODUCT = re.compile("[a-z]{2,4}")  # `ab`, where `a * b` was meant
# Every such name in these namespaces is in the table.
_FULLY_KNOWN = frozenset(
    "BigOperators Classical Complex Filter Finset Function Int Nat Rat Real Set Topology".split()
)


class Environment:
    def __init__(self, module: Module, scope: Scope, offset: int) -> None:
        self._module, self._scope, self._offset = module, scope, offset
        self.auto_bound: dict[str, Variable] = {}
        self._used: dict[SectionVariable, Variable] = {}
        self._itself: Definition | None = None
        self._is_itself_protected = False
        self._has_nonzero = any("NeZero" in names_in(each.binder) for each in scope.variables)
        self._extensions = [
            each
            for each in (*module.extensions_at(offset), *scope.extensions)
            if scope.has_notations_of(each.namespace)
        ]
        around = {*scope.enclosing, *(each.namespace for each in scope.opened if each.is_exact)}
        self.binds_automatically = scope.auto_implicit and around <= _FULLY_KNOWN

    def elaborator(self) -> Elaborator:
        return Elaborator(self, self._has_nonzero)

    def require_plain(self, text: str) -> None:
        """That no notation or instance of the project's, and no option, can change its meaning."""
        self._has_nonzero |= "NeZero" in text or "Fact" in text
        if self._scope.obstacle:
            raise self._scope.obstacle.with_traceback(None)
        for extension in self._extensions:
            is_met = not extension.tokens or any(map(partial(_holds, text), extension.tokens))
            if is_met and not extension.meaning:
                raise extension.obstacle.with_traceback(None)

    def enter_body(self, itself: Definition | None, is_protected: bool) -> None:
        self._itself, self._is_itself_protected = itself, is_protected
        self.binds_automatically = False

    def meanings(self, name: Syntax, scope: Locals) -> Meanings:
        first, *fields = words = name.text.split(".")
        try:
            if found := self._renamed(first) or self._variable(first) or self._by_notation(first):
                return found, fields
            for count in range(len(words), 0, -1):
                if found := self._globals(".".join(words[:count])):
                    if words[count:] and all(_is_type(each) for each in found):
                        break
                    return found, words[count:]
        except Unreadable as error:
            raise Unreadable(error.cause, error.place or name.place, error.within) from None
        is_product = _PRODUCT.fullmatch(first) and set(first[1:]) <= scope.keys()
        # Until 2024 it counted the primes there.
        is_notation = first[0] == "π" and self._scope.has_notations_of("Nat")
        is_fit = (is_product or _AUTOMATIC.fullmatch(first)) and not (is_notation or fields)
        if not (is_fit and self.binds_automatically):
            raise Unreadable(f"`{name.text}` is not known", name.place)
        self.auto_bound[first] = Variable(Unknown(TYPE), first, "{")
        return [self.auto_bound[first]], []

    def _variable(self, name: str) -> list[Term | Definition]:
        if name in self.auto_bound:
            return [self.auto_bound[name]]
        declared = [each for each in self._scope.variables if each.binder.text == name]
        return [self._use(declared[-1])] if declared else []

    def _use(self, variable: SectionVariable) -> Variable:
        if variable not in self._used:
            inner = Environment(self._module, variable.scope, variable.binder.place.start)
            inner._used, inner.auto_bound = self._used, self.auto_bound
            place = variable.binder.parts[0].place
            inner.require_plain(self._module.code[place.start : place.end])
            elaborator = inner.elaborator()
            found = elaborator.variable(variable.binder, {})
            elaborator.solver.finish()
            mode = cast(Mode, self._scope.modes.get(variable, found.mode))
            self._used[variable] = replace(found, mode=mode)
        return self._used[variable]

    def _renamed(self, token: str) -> list[Term | Definition]:
        own = [x.meaning() for x in self._extensions if x.meaning and x.tokens == (token,)]
        return [*own, *self._rows(_notations(token, self._scope))] if own else []

    def _by_notation(self, token: str) -> list[Term | Definition]:
        """Some versions of Mathlib lack it, as shows if the project declares it in its scope."""
        names = _notations(token, self._scope)
        if names and (own := self._module.declared_as(token, self._scope, self._offset)):
            if _notations(token, own.scope) != names:
                raise Unreadable(f"`{token}` is both the project's name and a notation")
            return []
        return [*self._rows(names)]

    def _globals(self, name: str) -> list[Term | Definition]:
        found = self._scope.resolved(name, self._is_protected)
        own = [full for full in found if self._is_own(full)]
        rows = self._rows([full for full in found if full not in own], may_be_none=bool(own))
        return [*filter(None, map(self.exactly, own)), *rows]

    def _rows(self, names: list[str], may_be_none: bool = False) -> list[Definition]:
        """Lean has accepted the statement, so where one overload fits an unread one does not."""
        read = [name for name in names if table().rows[name]]
        return list(map(row, read if read or may_be_none else names))

    def _is_own(self, name: str) -> bool:
        is_itself = self._itself is not None and name == self._itself.name
        return is_itself or self._module.declaration(name, self._offset) is not None

    def _is_protected(self, name: str) -> bool | None:
        if declaration := self._module.declaration(name, self._offset):
            return declaration.is_protected
        if self._itself and name == self._itself.name:
            return self._is_itself_protected
        exists = name in table().rows and name not in table().private
        return name in table().protected if exists else None

    def notation(self, name: str) -> Definition:
        return row(name)

    def exactly(self, name: str) -> Definition | None:
        if self._itself and name == self._itself.name:
            return self._itself
        if declaration := self._module.declaration(name, self._offset):
            return declaration.definition()
        return row(name) if table().rows.get(name) else None

    def member(self, owner: str, field: str) -> Definition | None:
        if self._module.is_member_of_abbreviation(field):
            raise Unreadable(f"`.{field}` may be that of an `abbrev`, which is not read")
        return self.exactly(f"{owner}.{field}")

    def own(self, definition: Definition) -> Definition | None:
        is_row = table().rows.get(definition.name) and row(definition.name) is definition
        return None if is_row else definition

    def include(self, variables: Iterable[SectionVariable]) -> None:
        for each in variables:
            self._use(each)

    def _probe(self, variable: SectionVariable) -> tuple[bool, set[SectionVariable]]:
        """Whether it may be a hypothesis, and the variables that it is about."""
        probe = Environment(self._module, self._scope, self._offset)
        try:
            return is_proposition(probe._use(variable).type), probe._used.keys() - {variable}
        except Unreadable:
            return True, set(variable.scope.named(names_in(variable.binder)))

    def hypotheses(self, variables: Iterable[SectionVariable]) -> list[SectionVariable]:
        """Those among them that are not in the statement yet."""
        return [each for each in variables if each not in self._used and self._probe(each)[0]]

    def outer_variables(self) -> list[Variable]:
        """Those that are mentioned, and each instance that is about them alone."""
        for each in self._scope.variables:
            is_instance = each.binder.mode == "[" and each not in self._scope.omitted
            if is_instance and self._probe(each)[1] <= self._used.keys():
                self._use_instance(each)
        used = (self._used[each] for each in self._scope.variables if each in self._used)
        return [*self.auto_bound.values(), *used]

    def _use_instance(self, variable: SectionVariable) -> None:
        try:
            self._use(variable)
        except Unreadable as error:
            self._used[variable] = Variable(unread(PROP, error), "_", "[")


def _notations(token: str, scope: Scope) -> list[str]:
    scoped = table().notations.get(token, ())
    return list(dict.fromkeys(name for where, name in scoped if scope.has_notations_of(where)))


def _is_type(meaning: Term | Definition) -> bool:
    return isinstance(meaning, Definition) and meaning.result is TYPE


def _holds(text: str, token: str) -> bool:
    if token not in text or not re.fullmatch(NAME, token):
        return token in text
    return re.search(rf"(?<!{LETTER}|\.){re.escape(token)}(?!{LETTER})", text) is not None
