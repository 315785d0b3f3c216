"""What is in force while a term is lowered: names, facts, and the conventions that were met."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from harness.language.functions import CONSTANTS, NAMED
from harness.language.syntax import KEYWORDS
from harness.language.tree import Binder, Condition, Expr, Name, call, fresh_name, negate, number
from harness.language.types import Sort, Type
from harness.lean_source.lowering.facts import Facts
from harness.lean_source.lowering.values import ABSENT, Kind, Value, choice, truth
from harness.lean_source.source import Unreadable

# Ordinary statements take a few hundred steps. Definitions that each use the last twice take more.
MAX_STEPS = 200_000
_RESERVED = {*CONSTANTS, *NAMED, *KEYWORDS, "in", "for", "int", "real", "len", "sum", "member"}


@dataclass(frozen=True)
class Convention:
    """A place where Lean gives a value that mathematics on paper would not."""

    text: str
    why: str
    value: Value
    condition: Condition | None  # under which the value is the usual one
    is_exponent: bool = False

    @property
    def is_absent(self) -> bool:
        return self.value is ABSENT


class Context:
    def __init__(
        self, ordinary: frozenset[str], absent: frozenset[Binder], is_real: bool = False
    ) -> None:
        """`ordinary` has the texts of the places that are to be read as on paper, and `absent` the
        limits that are known not to exist."""
        self.ordinary, self.absent = ordinary, absent
        self.is_real = is_real  # no complex number will occur
        self.facts = self.outermost = Facts()
        self.conventions: dict[str, Convention] = {}
        self.place = ""  # the text of the user's term that is being lowered
        self.is_instance = False  # the reading is one case of the statement, and so proves nothing
        self.doubt: Unreadable | None = None  # about a part that can be decided only at times
        self.limits: list[Binder] = []  # that may not exist
        self.fresh: Callable[[str, Kind], Value]  # a further variable of the claim
        self._in_scope: set[str] = set()
        self._ever_bound: set[str] = set()
        self._steps = 0

    def spend(self) -> None:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise Unreadable(f"written out, it is larger than the limit of {MAX_STEPS:,} steps")

    def unknown(self) -> Expr:
        """A value that we cannot compute, and that is taken for no other."""
        self.spend()
        return call("unknown", number(self._steps))

    def free_name(self, hint: str, numbers: Type, sort: Sort = Sort.NUMBER) -> Name:
        name = _unused(hint, self._in_scope | self._ever_bound)
        self._in_scope.add(name)
        return Name(name, numbers, sort)

    @contextmanager
    def bound(self, hint: str, numbers: Type, sort: Sort = Sort.NUMBER) -> Iterator[Name]:
        name = _unused(hint, self._in_scope)
        self._in_scope.add(name)
        self._ever_bound.add(name)
        try:
            yield Name(name, numbers, sort)
        finally:
            self._in_scope.remove(name)

    def depends_on_bound(self, kind: Value) -> bool:
        if isinstance(kind, Kind):
            return any(map(self.depends_on_bound, kind.args))
        return not isinstance(kind, Expr) or not kind.free.isdisjoint(self._ever_bound)

    @contextmanager
    def changed(self, **fields: Any) -> Iterator[None]:
        before = {name: getattr(self, name) for name in fields}
        vars(self).update(fields)
        try:
            yield
        finally:
            vars(self).update(before)

    def where(self, condition: Condition, compute: Callable[[], Value]) -> Value:
        with self.changed(facts=self.facts.given(condition)):
            return compute()

    def branch(
        self, condition: Condition, then: Callable[[], Value], otherwise: Callable[[], Value]
    ) -> Value:
        if self.facts.shows(condition):
            return then()
        if self.facts.shows(denied := negate(condition)):
            return otherwise()
        return choice(condition, self.where(condition, then), self.where(denied, otherwise))

    def convention(
        self, condition: Condition, usual: Callable[[], Value], junk: Callable[[], Value], why: str
    ) -> Value:
        """`usual` is the value on paper, which is Lean's too where the condition holds."""
        if self.place in self.ordinary or self.facts.shows(condition):
            return usual()
        return self.noted(
            junk() if truth(condition) is False else self.branch(condition, usual, junk),
            why,
            condition,
        )

    def noted(self, value: Value, why: str, condition: Condition | None = None) -> Value:
        if self.place:
            self.conventions.setdefault(self.place, Convention(self.place, why, value, condition))
        return value


def _unused(hint: str, taken: set[str]) -> str:
    name = re.sub(r"\W+", "_", unicodedata.normalize("NFKC", hint.replace("'", "′"))).strip("_")
    name = name if re.fullmatch(r"[^\W\d]\w*", name) else "x"
    return fresh_name(name, taken) if name in taken or name in _RESERVED else name
