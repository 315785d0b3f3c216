"""The names of Lean and Mathlib that are read. Each is one row of `mathlib.txt`."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from typing import NamedTuple

from harness.lean_source.classes import INSTANCES
from harness.lean_source.elaborator import Elaborator, Locals, Meanings
from harness.lean_source.lexer import code_of
from harness.lean_source.parser import Parser
from harness.lean_source.signatures import defined, read_signature
from harness.lean_source.source import Source, Unreadable
from harness.lean_source.syntax import Syntax
from harness.lean_source.terms import TYPE, Definition


class Table(NamedTuple):
    rows: dict[str, str]  # all that follows the name; nothing for a name that is not read
    protected: set[str]
    private: set[str]  # ours, for a notation that stands for no one name of Lean's
    notations: dict[str, list[tuple[str, str]]]  # the namespace that must be open, and the name
    namespaces: set[str]


@cache
def table() -> Table:
    found = Table(dict.fromkeys(INSTANCES, "(α : Type) : Prop"), set(), set(), {}, set())
    found.private.update(["IsNat", "IsReal", "Abs"])  # where we read only some instances
    for line in files(__package__).joinpath("mathlib.txt").read_text("utf-8").splitlines():
        match line.split():
            case [] | ["--", *_]:
                continue
            case ["notation", token, name, *namespaces]:
                found.notations.setdefault(token, []).extend((x, name) for x in namespaces or [""])
            case ["unread", *names]:
                found.rows.update(dict.fromkeys(names, ""))
            case ["protected" | "private" as modifier, name, *rest]:
                getattr(found, modifier).add(name)
                found.rows[name] = " ".join(rest)
            case [name, *rest]:
                found.rows[name] = " ".join(rest)
    found.namespaces.update(name.rpartition(".")[0] for name in found.rows)
    found.namespaces.update(x for each in found.notations.values() for x, _ in each)
    return found


@cache
def row(name: str) -> Definition:
    if not (text := table().rows.get(name)):
        raise Unreadable(f"`{name}` is not known")
    if name == "Type":
        return Definition(name, (), TYPE)
    source = Source(name, text)
    parser = Parser(source, code_of(source), 0, len(text))
    parser.has_formulas = True
    return defined(name, read_signature(parser), parser, Elaborator(TableNames()))


class TableNames:
    """A row names others in full."""

    def meanings(self, name: Syntax, scope: Locals) -> Meanings:
        notations = table().notations.get(name.text)
        return [row(notations[0][1] if notations else name.text)], []

    def notation(self, name: str) -> Definition:
        return row(name)

    def member(self, owner: str, field: str) -> Definition | None:
        return row(f"{owner}.{field}")

    def own(self, definition: Definition) -> Definition | None:
        return None
