"""How a worker imports the project's `checks/`, and notices what else that code reads."""

import os
import site
import sys
import sysconfig
from collections.abc import Sequence
from functools import cache
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

from harness.files import is_tracked

PACKAGE = Path(__file__).parents[1]


def make_importable(root: Path) -> None:
    sys.meta_path.insert(0, _ChecksFinder(root))
    # Last, so that a project's `random.py` cannot replace the library's.
    sys.path.append(str(root))


class _SourceOnlyLoader(SourceFileLoader):
    """A .pyc file passes for fresh after an edit of the same size within the same second."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)


class _ChecksFinder:
    """Finds this project's `checks`, even when another package of that name is installed."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] != "checks":
            return None
        folder = path[0] if path else str(self.root)
        spec = FileFinder(folder, (_SourceOnlyLoader, [".py"])).find_spec(name)
        if spec is None and path is None:
            raise ModuleNotFoundError("the project has no checks/ folder", name=name)
        return spec


@cache
def untracked_reads(root: Path) -> set[str]:
    """The files that this process opens from now on and that no hash covers. The set grows."""
    libraries = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib")]
    libraries += [*site.getsitepackages(), site.getusersitepackages()]
    system = ["/dev", "/etc", "/proc", "/sys"]
    ignored = tuple(f"{path}{os.sep}" for path in (*libraries, *system, PACKAGE, root / ".harness"))
    checks = root / "checks"
    found: set[str] = set()

    def watch(event: str, args: tuple[Any, ...]) -> None:
        if event != "open" or isinstance(args[0], int) or args[2] & (os.O_WRONLY | os.O_EXCL):
            return
        # Lexically, since resolving would follow a link out of checks/ or a virtual environment.
        name = os.path.normpath(Path(os.fsdecode(args[0])).absolute())
        name = name.removeprefix(sys.pycache_prefix or "")
        # To word a SyntaxError, Python tries to open a made-up name such as <unknown>.
        if name.startswith(ignored) or name in sys.path or name.endswith(">"):
            return
        path = Path(name)
        if not (
            path.is_relative_to(checks) and all(map(is_tracked, path.relative_to(checks).parts))
        ):
            found.add(name)

    sys.addaudithook(watch)
    return found
