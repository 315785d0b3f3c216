"""All the Lean of a repository, by name."""

import re
from collections import defaultdict
from functools import cache, cached_property
from pathlib import Path

from harness.errors import Location, Problem
from harness.lean_source.checkouts import Checkout, lean_files, project_root
from harness.lean_source.declarations import Declaration
from harness.lean_source.lexer import plain_name
from harness.lean_source.meanings import Meaning
from harness.lean_source.modules import Module
from harness.lean_source.source import Unreadable
from harness.lean_source.table import table

_PRIVATE = re.compile(r"_private\.(.*?)\.0\.(.*)")  # as Lean spells it, with the module


class Library:
    def __init__(self, root: Path) -> None:
        self._root = root = root.resolve()
        self.meanings: dict[str, Meaning] = {}
        self.modules: dict[str, Module] = {}  # by path
        self.faults: dict[str, Unreadable] = {}  # of the files that are not read to their end
        self._checkout = cache(lambda top: Checkout(top, root, self.meanings))
        self._top = cache(lambda folder: project_root(folder) or root)
        for path in lean_files(root):
            self._read(path.relative_to(root))

    def _read(self, path: Path) -> None:
        try:
            checkout = self._checkout(self._top((self._root / path).parent))
            module = checkout.project.module(checkout.source(path))
            self.modules[module.source.path], fault = module, module.fault
        except Unreadable as error:
            fault = error
        except RecursionError:
            fault = Unreadable("its imports nest too deeply")
        if fault:
            self.faults[path.as_posix()] = fault

    def problems(self) -> list[Problem]:
        return [
            Problem(Location(path, error.line), f"{error.cause}, so the file is not read")
            for path, error in self.faults.items()
        ]

    def in_order(self) -> list[Module]:
        """Each after those that it imports."""
        return sorted(self.modules.values(), key=lambda module: len(module.imports))

    def name_of(self, module: Module) -> str:
        """As it is imported, such as `A.B`."""
        path = self._root / module.source.path
        return self._checkout(self._top(path.parent)).module_name(path)

    @cached_property
    def declarations(self) -> dict[str, list[Declaration]]:
        """Private ones, and those of files that never meet, may share a name."""
        found = defaultdict(list)
        for module in self.modules.values():
            for declaration in module.declared:
                if declaration.is_named:
                    found[declaration.name].append(declaration)
        return dict(found)

    def declaration(self, name: str, path: str = "") -> Declaration | None:
        """The one in the file `path`, if there is a choice. Raises Unreadable if there still is."""
        name = plain_name(name).removeprefix("_root_.")
        if private := _PRIVATE.fullmatch(name):
            namesakes = self.declarations.get(private[2], [])
            found = [each for each in namesakes if self.name_of(each.module) == private[1]]
        else:
            found = self.declarations.get(name, [])
            found = [each for each in found if each.module.source.path == path] or found
            found = [each for each in found if not each.is_private] or found
        if len(found) > 1:
            paths = " and in ".join(each.module.source.path for each in found[:2])
            raise Unreadable(f"`{name}` is declared in {paths}")
        return next(iter(found), None)

    def distinct_name(self, declaration: Declaration) -> str:
        name = declaration.name
        is_shared = declaration.is_private and len(self.declarations.get(name, ())) > 1
        return f"_private.{self.name_of(declaration.module)}.0.{name}" if is_shared else name

    def may_exist(self, name: str) -> bool:
        """With no command of its own: as a name of Mathlib's that we know, a field or the like."""
        owner, _, last = name.rpartition(".")
        is_member = any(each.may_have_member(last) for each in self.declarations.get(owner, []))
        return is_member or name in table().rows

    def may_use_foreign(self, name: str) -> bool:
        """Not if it is only a project's name without its namespace."""
        is_short = any(each.endswith(f".{name}") for each in self.declarations)
        last = name.rpartition(".")[2]
        return not is_short and any(last in module.code for module in self.modules.values())
