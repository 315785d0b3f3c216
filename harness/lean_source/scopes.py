"""What is in force at one place of a file, and how Lean resolves a name there."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from harness.lean_source.source import Unreadable
from harness.lean_source.syntax import Syntax
from harness.lean_source.terms import Definition


@dataclass(frozen=True)
class Opened:
    namespace: str
    only: frozenset[str] | None = None  # if empty, only its notations are opened
    hidden: frozenset[str] = frozenset()
    is_exact: bool = True  # as written, and not one of the namespaces that it may be short for

    @property
    def has_notations(self) -> bool:
        return not self.only


@dataclass(frozen=True, eq=False)
class SectionVariable:
    binder: Syntax
    scope: Scope  # in which it was declared


@dataclass(frozen=True)
class Scope:
    namespace: str = ""
    opened: tuple[Opened, ...] = ()
    variables: tuple[SectionVariable, ...] = ()
    modes: dict[SectionVariable, str] = field(default_factory=dict)  # changed since
    included: frozenset[SectionVariable] = frozenset()
    omitted: frozenset[SectionVariable] = frozenset()
    is_mutual: bool = False
    auto_implicit: bool = True
    obstacle: Unreadable | None = None  # a command that may change what any statement means
    extensions: tuple[Extension, ...] = ()  # the local ones

    @property
    def enclosing(self) -> Iterator[str]:
        """The namespace and those around it, innermost first, without the root."""
        namespace = self.namespace
        while namespace:
            yield namespace
            namespace = namespace.rpartition(".")[0]

    def has_notations_of(self, namespace: str) -> bool:
        is_open = any(each.namespace == namespace and each.has_notations for each in self.opened)
        return is_open or not namespace or namespace in self.enclosing

    def named(self, names: Iterable[str]) -> frozenset[SectionVariable]:
        latest = {each.binder.text: each for each in self.variables}
        return frozenset(latest[name] for name in names if name in latest)

    def full_name(self, name: str) -> str:
        if name.startswith("_root_."):
            return name.removeprefix("_root_.")
        return f"{self.namespace}.{name}" if self.namespace else name

    def resolved(self, name: str, is_protected: Callable[[str], bool | None]) -> list[str]:
        """The full names that it may mean. `is_protected` is None if a name does not exist."""
        if name.startswith("_root_."):
            name = name.removeprefix("_root_.")
            return [name] * (is_protected(name) is not None)
        is_atomic = "." not in name

        def is_within(namespace: str) -> bool:
            protection = is_protected(f"{namespace}.{name}")
            return protection is not None and not (protection and is_atomic)

        for namespace in filter(is_within, self.enclosing):
            return [f"{namespace}.{name}"]
        found = [name] * (is_protected(name) is not None)
        if found and not is_atomic:
            return found
        first = name.partition(".")[0]
        for each in self.opened:
            full = f"{each.namespace}.{name}"
            is_opened = each.only is None and name not in each.hidden and is_within(each.namespace)
            is_listed = first in (each.only or ()) and is_protected(full) is not None
            found += [full] * (is_opened or is_listed)
        return list(dict.fromkeys(found))


@dataclass(frozen=True, eq=False)
class Extension:
    """A project's own notation or instance."""

    offset: int
    namespace: str  # that must be open for it to apply, if any
    tokens: tuple[str, ...]  # one of which a statement must hold to be affected; none affects all
    obstacle: Unreadable
    meaning: Callable[[], Definition] | None = None  # if it only renames something
