"""What a declaration rests on, judging by the names in its text.

Lean knows more: what a tactic or an instance brings in is never named.
"""

import re
from collections.abc import Container, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from harness.lean_source.declarations import SORRY, Declaration
from harness.lean_source.lexer import LETTER, NAME, plain_name
from harness.lean_source.library import Library

_WORD = re.compile(rf"(\.?)({NAME})")
_NAMES = rf"((?:(?!in\b){NAME} *+)++)"
_BOUND = re.compile(
    rf"(?:[∀∃∑∏∫λ]['ᶠ!]?|(?<!{LETTER})(?:fun|let|have|set|intro)\s)\s*+[({{]?{_NAMES}"
)
_PARAMETERS = re.compile(rf"[({{⦃\[] *+{_NAMES}:")
_BRACKET_OR_COLON = re.compile(r"[({⦃\[]|[)}⦄\]]|:")


class Used(NamedTuple):
    declarations: list[Declaration]
    has_sorry: bool


class Mentions:
    def __init__(self, library: Library, tagged: Container[object]) -> None:
        self._tagged = tagged
        self._last_words = {name.rpartition(".")[2] for name in library.declarations}
        self._direct = cache(self._in_halves)

    def of(self, root: Declaration) -> tuple[Used, Used]:
        """The tagged declarations behind its statement and its proof, through any untagged ones."""
        statement, proof = (self._through(root, each) for each in self._direct(root))
        return statement, proof

    def _through(self, root: Declaration, start: Used) -> Used:
        reached, has_sorry = list(start.declarations), start.has_sorry
        seen = {root, *reached}
        for each in reached:
            for half in () if each in self._tagged else self._direct(each):
                has_sorry |= half.has_sorry
                reached += (x for x in half.declarations if x not in seen)
                seen.update(half.declarations)
        return Used([x for x in reached if x in self._tagged and x is not root], has_sorry)

    def _in_halves(self, declaration: Declaration) -> list[Used]:
        statement, proof = declaration.halves
        section = declaration.scope.named(re.findall(NAME, declaration.code.replace(".", " ")))
        types = sorted(each.binder.parts[0].place.text for each in section)
        bound = {*_parameters(statement), *(each.binder.text for each in section)}
        owners = list(declaration.inner_scope.enclosing)
        halves = []
        for code in (" ".join([statement, *types]), proof):
            bound.update(word for names in _BOUND.findall(code) for word in names.split())
            found = self._named(declaration, code, bound, owners)
            halves.append(Used(list(dict.fromkeys(found)), bool(SORRY.search(code))))
        return halves

    def _named(
        self, user: Declaration, code: str, bound: set[str], owners: list[str]
    ) -> Iterator[Declaration]:
        """`h.foo` is taken for `T.foo` of any `T` among `owners`, which gains all that is found."""
        module, scope, fields = user.module, user.inner_scope, dict[str, None]()
        for dot, name in dict.fromkeys(_WORD.findall(code)):
            words = plain_name(name).split(".")
            if self._last_words.isdisjoint(words):
                continue
            for count in range(0 if dot or words[0] in bound else len(words), 0, -1):
                if found := module.declared_as(".".join(words[:count]), scope, user.start):
                    owners.append(found.name)
                    yield found.owner or found
                    break
            else:
                count = 0 if dot else 1
            fields |= dict.fromkeys(filter(self._last_words.__contains__, words[count:]))
        for name in (f"{owner}.{field}" for field in fields for owner in dict.fromkeys(owners)):
            if found := module.declaration(name, user.start):
                yield found.owner or found


def _parameters(header: str) -> Iterable[str]:
    """Further on, `(a : T)` is more likely to give a type to a known `a`."""
    depth, end = 0, len(header)
    for mark in _BRACKET_OR_COLON.finditer(header):
        depth += (mark[0] in "({⦃[") - (mark[0] in ")}⦄]")
        if mark[0] == ":" and not depth:
            end = mark.start()
            break
    return (word for names in _PARAMETERS.findall(header, 0, end) for word in names.split())
