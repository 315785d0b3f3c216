"""Which code and data in `checks/` a function depends on. Found statically, erring towards more."""

import ast
import hashlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial, reduce
from importlib.util import resolve_name
from operator import or_
from pathlib import Path

from harness.catalogue.traits import NO_TRAITS, Trait, bound_by, first_name, traits_in
from harness.errors import HarnessError
from harness.files import is_tracked

# Code that mentions one of these can reach a function or a module without naming it.
REFLECTION = frozenset(
    {"__builtins__", "__dict__", "__globals__", "__import__", "__path__", "_getframe", "builtins"}
    | {"eval", "exec", "f_globals", "globals", "importlib", "inspect", "locals", "modules"}
    | {"pickle", "pkgutil", "pydoc", "runpy", "vars"}
)
# Their decorators only wrap a function; any other decorator might call it or register it.
PLAIN_DECORATORS = ("functools", "harness", "hypothesis")


def digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=16).hexdigest()


def tracked_files(root: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(root / "checks", followlinks=True):
        folders[:] = sorted(filter(is_tracked, folders))
        paths = (Path(folder, name) for name in sorted(filter(is_tracked, names)))
        yield from filter(Path.is_file, paths)


@dataclass(frozen=True)
class _Part:
    """A top-level statement, or the head of a function."""

    digest: str
    names: frozenset[str]
    imports: frozenset[str]  # each stands for a module or a package, with all below it
    traits: Trait = NO_TRAITS
    function: str | None = None  # set if the part matters only to code that names this function


class Sources:
    """The contents of `checks/` at one moment."""

    def __init__(self, root: Path) -> None:
        self._files: dict[str, tuple[str, bytes]] = {}  # module to its package and source
        self._stamps: dict[Path, object] = {}
        self._reach = cache(self._find_reach)
        self._imports_of = cache(lambda name: set(self._imported_by([_whole(*self._files[name])])))
        data = []
        for path in tracked_files(root):
            relative = path.relative_to(root)
            self._stamps[path] = _stamp(path)
            try:
                if path.suffix == ".py" and not (path.with_suffix("") / "__init__.py").is_file():
                    package = ".".join(relative.parent.parts)
                    module = package if path.stem == "__init__" else f"{package}.{path.stem}"
                    self._files[module] = package, path.read_bytes().replace(b"\r\n", b"\n")
                else:
                    with path.open("rb") as stream:
                        content = hashlib.file_digest(stream, "sha256").digest()
                    data.append((relative.as_posix(), content))
            except OSError as error:
                raise HarnessError(f"cannot read {relative}: {error.strerror}") from error
        self._data = digest(data)

    def have_changed(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self._stamps.items())

    def digest(self, reference: str) -> str:
        """Of all that `module.function` can reach, and of every data file."""
        return digest(self._data, self._reach(reference)[0])

    def traits(self, reference: str) -> Trait:
        return self._reach(reference)[1]

    def _find_reach(self, reference: str) -> tuple[str, Trait]:
        module, _, function = f"checks.{reference}".rpartition(".")
        if module not in self._files:
            return self._everything
        own = _parts_behind(function, _parse(*self._files[module]))
        others: dict[str, _Part] = {}
        pending = [*self._packages_above(module), *self._imported_by(own)]
        while pending:
            if (name := pending.pop()) not in others:
                others[name] = _whole(*self._files[name])
                pending += self._imports_of(name)
        parts = [*own, *others.values()]
        if any(part.names & REFLECTION for part in parts):
            return self._everything[0], _traits_of(parts) | self._everything[
                1
            ] & Trait.READS_OUTSIDE
        code = digest([p.digest for p in own], sorted((n, p.digest) for n, p in others.items()))
        return code, _traits_of(parts)

    @cached_property
    def _everything(self) -> tuple[str, Trait]:
        parts = (_whole(*module) for module in self._files.values())
        return digest(sorted(self._files.items())), _traits_of(parts)

    def _imported_by(self, parts: Iterable[_Part]) -> Iterator[str]:
        for name in frozenset[str]().union(*(part.imports for part in parts)):
            yield from self._packages_above(name)
            yield from self._below.get(name, ())

    def _packages_above(self, name: str) -> list[str]:
        return [prefix for prefix in _prefixes(name)[:-1] if prefix in self._files]

    @cached_property
    def _below(self) -> dict[str, list[str]]:
        below: dict[str, list[str]] = {}
        for module in self._files:
            for prefix in _prefixes(module):
                below.setdefault(prefix, []).append(module)
        return below


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def _prefixes(name: str) -> list[str]:
    pieces = name.split(".")
    return [".".join(pieces[: end + 1]) for end in range(len(pieces))]


def _parts_behind(function: str, parts: tuple[_Part, ...]) -> list[_Part]:
    """What runs on import, and the functions that it or `function` names, transitively."""
    # Python itself calls a module's __getattr__.
    named = {function, "__getattr__"}
    kept: list[_Part] = []
    while True:
        reached = [part for part in parts if part.function is None or part.function in named]
        if len(reached) == len(kept):
            return kept
        kept = reached
        named.update(*(part.names for part in kept))


@lru_cache(maxsize=4096)  # a run hashes twice: to consult the cache, and to report
def _whole(package: str, source: bytes) -> _Part:
    parts = _parse(package, source)
    names = frozenset[str]().union(*(part.names for part in parts))
    imports = frozenset[str]().union(*(part.imports for part in parts))
    return _Part(digest(source), names, imports, _traits_of(parts))


def _traits_of(parts: Iterable[_Part]) -> Trait:
    return reduce(or_, (part.traits for part in parts), NO_TRAITS)


@lru_cache(maxsize=4096)
def _parse(package: str, source: bytes) -> tuple[_Part, ...]:
    try:
        body = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return (_Part(digest(source), frozenset(), frozenset()),)
    lines = source.splitlines()
    wrappers = _plain_decorators(body)
    mentions = partial(_mentions, package=package, bound=bound_by(body))
    parts = [_Part(digest([line for line in lines[:2] if b"coding" in line]), *mentions([]))]
    for node in body:
        decorators = getattr(node, "decorator_list", [])
        first = min(n.lineno for n in (node, *decorators))
        text = digest(lines[first - 1 : node.end_lineno])
        if isinstance(node, ast.FunctionDef) and all(first_name(d) in wrappers for d in decorators):
            parts.append(_Part(text, *mentions([node]), function=node.name))
            head = [*decorators, node.args, *([node.returns] if node.returns else [])]
            # Calls in defaults and decorators run on import, whoever uses the function.
            effects = [
                n
                for piece in head
                for n in ast.walk(piece)
                if isinstance(n, ast.NamedExpr)
                or (isinstance(n, ast.Call) and first_name(n) not in wrappers)
            ]
            if effects:
                parts.append(_Part(digest(*map(ast.unparse, effects)), *mentions(effects)))
        else:
            parts.append(_Part(text, *mentions([node])))
    return tuple(parts)


def _plain_decorators(body: list[ast.stmt]) -> set[str]:
    """The names imported from libraries whose decorators only wrap, unless also bound otherwise."""
    plain: set[str] = set()
    rebound: set[str] = set()
    for node in body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                library = (getattr(node, "module", None) or alias.name).partition(".")[0]
                is_plain = library in PLAIN_DECORATORS and not getattr(node, "level", 0)
                (plain if is_plain else rebound).add(alias.asname or alias.name.partition(".")[0])
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            rebound.add(node.name)
        else:
            names = (n for n in ast.walk(node) if isinstance(n, ast.Name))
            rebound.update(n.id for n in names if isinstance(n.ctx, ast.Store))
    return set() if "*" in rebound else plain - rebound


def _mentions(
    roots: Iterable[ast.AST], package: str, bound: dict[str, str]
) -> tuple[frozenset[str], frozenset[str], Trait]:
    """The names that the code mentions, what it imports, and its traits."""
    names, imports = set(), set()
    nodes = [node for root in roots for node in ast.walk(root)]
    for node in nodes:
        if isinstance(node, ast.Name):
            names.add(node.id)
        elif isinstance(node, ast.Attribute):
            if node.attr in REFLECTION:
                names.add(node.attr)
        elif isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                names.add(top)
                imports.add(alias.name if alias.asname else top)  # `import a.b` binds all of `a`
        elif isinstance(node, ast.ImportFrom):
            try:
                module = resolve_name("." * node.level + (node.module or ""), package)
            except ImportError:
                continue
            names |= REFLECTION & {module.partition(".")[0], *(a.name for a in node.names)}
            imports |= {f"{module}.{alias.name}".removesuffix(".*") for alias in node.names}
    return frozenset(names), frozenset(imports), traits_in(nodes, bound)
