"""Which code and data in `checks/` a function depends on. Found statically, erring towards more."""

import ast
import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from importlib.util import resolve_name
from pathlib import Path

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
    function: str | None = None  # set if the part matters only to code that names this function
    code: str = ""  # a digest that leaves out comments and spacing, and is empty for an import


class Sources:
    """The contents of `checks/` at one moment."""

    def __init__(self, root: Path) -> None:
        self._files: dict[str, tuple[str, bytes]] = {}  # module to its package and source
        self._stamps: dict[Path, object] = {}
        self._digests: dict[str, str] = {}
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
        if reference not in self._digests:
            self._digests[reference] = digest(self._data, self._code_digest(reference))
        return self._digests[reference]

    def own_code(self, reference: str) -> list[str]:
        """Digests of what the function reaches in its own module, which no comment changes."""
        return [part.code for part in self._own(reference)[1] if part.code]

    def modules(self, reference: str) -> dict[str, bytes]:
        """The source of each module that the function can reach."""
        module, own = self._own(reference)
        return {name: self._files[name][1] for name in (module, *self._behind(module, own)) if own}

    def _own(self, reference: str) -> tuple[str, list[_Part]]:
        module, _, function = f"checks.{reference}".rpartition(".")
        if module not in self._files:
            return module, []
        return module, _parts_behind(function, _parse(*self._files[module]))

    def _behind(self, module: str, own: list[_Part]) -> set[str]:
        found: set[str] = set()
        pending = [*self._packages_above(module), *self._imported_by(own)]
        while pending:
            if (name := pending.pop()) not in found:
                found.add(name)
                pending += self._imports_of(name)
        return found

    def _code_digest(self, reference: str) -> str:
        module, own = self._own(reference)
        if not own:
            return self._everything
        others = {name: _whole(*self._files[name]) for name in self._behind(module, own)}
        if any(part.names & REFLECTION for part in (*own, *others.values())):
            return self._everything
        return digest([p.digest for p in own], sorted((n, p.digest) for n, p in others.items()))

    @cached_property
    def _everything(self) -> str:
        return digest(sorted(self._files.items()))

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
    return _Part(digest(source), names, frozenset[str]().union(*(part.imports for part in parts)))


@lru_cache(maxsize=4096)
def _parse(package: str, source: bytes) -> tuple[_Part, ...]:
    try:
        body = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return (_Part(digest(source), frozenset(), frozenset()),)
    lines = source.splitlines()
    wrappers = _plain_decorators(body)
    parts = [_Part(digest([line for line in lines[:2] if b"coding" in line]), *_mentions([], ""))]
    for node in body:
        decorators = getattr(node, "decorator_list", [])
        first = min(n.lineno for n in (node, *decorators))
        written = b"\n".join(lines[first - 1 : node.end_lineno])
        is_import = isinstance(node, ast.Import | ast.ImportFrom)
        code = "" if is_import else digest(re.sub(rb"#.*", b"", written).split())
        part = _Part(digest(written), *_mentions([node], package), code=code)
        if isinstance(node, ast.FunctionDef) and all(_origin(d) in wrappers for d in decorators):
            parts.append(replace(part, function=node.name))
            head = [*decorators, node.args, *([node.returns] if node.returns else [])]
            # Calls in defaults and decorators run on import, whoever uses the function.
            effects = [
                n
                for piece in head
                for n in ast.walk(piece)
                if isinstance(n, ast.NamedExpr)
                or (isinstance(n, ast.Call) and _origin(n) not in wrappers)
            ]
            if effects:
                parts.append(_Part(digest(*map(ast.dump, effects)), *_mentions(effects, package)))
        else:
            parts.append(part)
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


def _origin(node: ast.expr) -> str | None:
    """The name that a decorator starts with: `a` in `a.b(c)`."""
    while isinstance(node, ast.Call | ast.Attribute):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else None


def _mentions(nodes: Iterable[ast.AST], package: str) -> tuple[frozenset[str], frozenset[str]]:
    """The names that the code mentions, and what it imports."""
    names, imports = set(), set()
    for node in (inner for outer in nodes for inner in ast.walk(outer)):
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
    return frozenset(names), frozenset(imports)
