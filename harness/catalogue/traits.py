"""What a project's code does besides computing. Found statically, erring towards more."""

import ast
from collections.abc import Iterable
from enum import Flag, auto

# Code that keeps to these libraries reads the world only by opening a file, which workers watch,
SELF_CONTAINED = frozenset(
    {"__future__", "abc", "bisect", "checks", "cmath", "collections", "contextlib", "copy", "csv"}
    | {"dataclasses", "decimal", "enum", "flint", "fractions", "functools", "harness", "heapq"}
    | {"hypothesis", "itertools", "json", "math", "mpmath", "numbers", "numpy", "operator"}
    | {"pathlib", "random", "re", "scipy", "statistics", "string", "sympy", "types", "typing"}
)
# or by one of these names.
LOOKING_OUT = frozenset(
    {"__import__", "eval", "exec", "exists", "glob", "is_dir", "is_file", "is_symlink", "iterdir"}
    | {"lstat", "readlink", "rglob", "stat", "walk"}
)
# A call is random if its full name holds one of these.
CHANCE = frozenset({"randMatrix", "random", "randprime", "rvs", "secrets", "urandom", "uuid"})


class Trait(Flag):
    READS_OUTSIDE = auto()  # its result may change while `checks/` does not
    RANDOM = auto()  # it calls a generator other than `case.rng`


NO_TRAITS = Trait(0)


def bound_by(nodes: Iterable[ast.AST]) -> dict[str, str]:
    """For each name that these statements import, its full name. That of `*` is the library's."""
    bound = {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            library = "checks" if getattr(node, "level", 0) else getattr(node, "module", None)
            for alias in node.names:
                full = f"{library}.{alias.name}" if library else alias.name
                bound[alias.asname or alias.name.partition(".")[0]] = full
    return bound


def traits_in(nodes: list[ast.AST], bound: dict[str, str]) -> Trait:
    """An import at the top of a module counts only for the code that uses its name."""
    inner = bound_by(nodes)
    bound = bound | inner
    used = {n.id for n in nodes if isinstance(n, ast.Name)}
    attributes = {n.attr for n in nodes if isinstance(n, ast.Attribute)}
    is_plain_import = len(nodes) > 0 and isinstance(nodes[0], ast.Import | ast.ImportFrom)
    sources = {bound[name] for name in bound.keys() & used} | {
        full for name, full in inner.items() if name == "*" or not is_plain_import
    }
    traits = NO_TRAITS
    libraries = {full.partition(".")[0] for full in sources}
    if libraries - SELF_CONTAINED or LOOKING_OUT & (
        attributes | used & {"__import__", "eval", "exec"}
    ):
        traits |= Trait.READS_OUTSIDE
    callees = [inner.get("*", "")] + ["rvs"] * ("rvs" in attributes)
    for call in (n.func for n in nodes if isinstance(n, ast.Call)):
        if (first := first_name(call)) in bound and not bound[first].startswith("checks"):
            callees += [
                bound[first],
                *(n.attr for n in ast.walk(call) if isinstance(n, ast.Attribute)),
            ]
    return traits | Trait.RANDOM if CHANCE & {*".".join(callees).split(".")} else traits


def first_name(node: ast.expr) -> str | None:
    """The name that an expression starts with: `a` in `a.b(c)`."""
    while isinstance(node, ast.Call | ast.Attribute):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else None
