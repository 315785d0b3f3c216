"""What a project's code does besides computing. Found statically, erring towards more."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Flag, auto
from functools import lru_cache, reduce
from operator import or_

from harness.catalogue.sources import Sources

# Code that keeps to these libraries reads the world only by opening a file, which workers watch,
_SELF_CONTAINED = frozenset(
    {"__future__", "abc", "bisect", "checks", "cmath", "collections", "contextlib", "copy", "csv"}
    | {"dataclasses", "decimal", "enum", "flint", "fractions", "functools", "harness", "heapq"}
    | {"hypothesis", "itertools", "json", "math", "mpmath", "numbers", "numpy", "operator"}
    | {"pathlib", "random", "re", "scipy", "statistics", "string", "sympy", "types", "typing"}
)
# or by one of these attributes.
_LOOKING_OUT = frozenset(
    {"exists", "glob", "is_dir", "is_file", "iterdir", "lstat", "readlink", "rglob", "stat", "walk"}
)
_UNNAMED = frozenset({"__import__", "eval", "exec"})
_CHANCE = re.compile(r"\b(u?rand(om|prime|Matrix)?|rvs|example|secrets|uuid|time|datetime)\b")


class Trait(Flag):
    READS_OUTSIDE = auto()  # its result may change while `checks/` does not
    RANDOM = auto()  # it uses a generator other than `case.rng`


NO_TRAITS = Trait(0)


@dataclass(frozen=True, eq=False)
class _Summary:
    """Of a top-level statement."""

    binds: frozenset[str]  # the names that it gives a value, or whose value it may change
    words: frozenset[str]  # all the names and attributes in it
    traits: Trait
    yields: dict[str, bool]  # for each function in it
    dropped: dict[str, str]  # what it calls and then ignores, with the place; "" for an expression


def traits_of(sources: Sources, reference: str) -> Trait:
    return reduce(or_, (each.traits for each in _named(sources, reference)), NO_TRAITS)


def dropped_result(sources: Sources, reference: str) -> str | None:
    """Where the function ignores a comparison, or a generator, whose body then never runs."""
    named, yields = _named(sources, reference), {"": True}
    for name, does in (item for each in named for item in each.yields.items()):
        yields[name] = does and yields.get(name, True)
    places = (place for each in named for name, place in each.dropped.items() if yields.get(name))
    return min(places, default=None)


@lru_cache(maxsize=1024)
def _named(sources: Sources, reference: str) -> set[_Summary]:
    """The statements that the function leads to by name, in all the modules that it reaches."""
    unseen = {each for module in sources.modules(reference).items() for each in _summaries(*module)}
    named: set[_Summary] = set()
    words = {reference.rpartition(".")[2]}
    while found := {each for each in unseen if not each.binds.isdisjoint(words)}:
        named, unseen = named | found, unseen - found
        words.update(*(each.words for each in found))
    return named


@lru_cache(maxsize=4096)
def _summaries(module: str, source: bytes) -> list[_Summary]:
    try:
        body = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # the worker will say so
        return []
    bound = _bound_by(body)
    return [_summary(module, statement, bound) for statement in body]


def _bound_by(nodes: Iterable[ast.AST]) -> dict[str, str]:
    """For each name that these statements import, its full name."""
    bound = {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            library = "checks" if getattr(node, "level", 0) else getattr(node, "module", None)
            for alias in node.names:
                full = f"{library}.{alias.name}" if library else alias.name
                bound[alias.asname or alias.name.partition(".")[0]] = full
    return bound


def _summary(module: str, statement: ast.stmt, bound: dict[str, str]) -> _Summary:
    """An import at the top of a module counts only for the code that uses its name."""
    nodes = list(ast.walk(statement))
    inner = _bound_by(nodes)
    names = {n.id for n in nodes if isinstance(n, ast.Name)}
    attributes = {n.attr for n in nodes if isinstance(n, ast.Attribute)}
    used = {*inner.values(), *(bound[name] for name in bound.keys() & {*names, "*"})}
    libraries = [full for full in used if not full.startswith("checks")]
    traits = NO_TRAITS
    if {full.partition(".")[0] for full in libraries} - _SELF_CONTAINED or (
        attributes & _LOOKING_OUT or names & _UNNAMED or _tries_a_file(nodes, names | attributes)
    ):
        traits |= Trait.READS_OUTSIDE
    if _CHANCE.search(" ".join([*libraries, *attributes - {"time"}])):
        traits |= Trait.RANDOM
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        binds = {statement.name}
    elif isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name):
        binds = {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
    else:
        binds = inner.keys() | (names - bound.keys())
    words = names | attributes | {full.rpartition(".")[2] for full in inner.values()}
    traits = NO_TRAITS if isinstance(statement, ast.Import | ast.ImportFrom) else traits
    dropped = {name: f"{module.replace('.', '/')}.py:{line}" for name, line in _dropped(nodes)}
    yields = {n.name: _yields(n) for n in nodes if isinstance(n, ast.FunctionDef)}
    return _Summary(frozenset(binds), frozenset(words), traits, yields, dropped)


def _tries_a_file(nodes: list[ast.AST], words: set[str]) -> bool:
    """numpy opens no file that is missing, so the watch would not learn of it."""
    return bool(words & {"loadtxt", "genfromtxt"}) and any(isinstance(n, ast.Try) for n in nodes)


def _yields(function: ast.AST) -> bool:
    return any(
        isinstance(node, ast.Yield | ast.YieldFrom) or _yields(node)
        for node in ast.iter_child_nodes(function)
        if not isinstance(node, ast.FunctionDef | ast.Lambda)
    )


def _dropped(nodes: list[ast.AST]) -> Iterator[tuple[str, int]]:
    loaded = {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Load}
    for node in nodes[1:]:
        if isinstance(node, ast.Expr) or (
            isinstance(node, ast.Assign)
            and isinstance(target := node.targets[0], ast.Name)
            and target.id not in loaded
            and not target.id.startswith("_")
        ):
            match node.value:
                case ast.GeneratorExp() | ast.Compare() | ast.Call(ast.Name("map")):
                    yield "", node.lineno
                case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
                    yield name, node.lineno
