"""The files that `harness init` writes."""

import json
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

from harness.errors import HarnessError
from harness.files import write_atomically

REQUIREMENTS = ".github/harness-requirements.txt"
IGNORE = "reports/.gitignore"
WORKFLOW = ".github/workflows/harness.yml"

_PACKAGE = Path(__file__).parents[1]


def starter_files() -> dict[str, bytes]:
    return _project(_PACKAGE / "templates" / "starter")


def example_files() -> dict[str, bytes]:
    # A wheel carries the blueprint inside the package; a checkout has it alongside.
    bundled = _PACKAGE / "example"
    return _project(bundled if bundled.is_dir() else _PACKAGE.parent)


def workflow_files() -> dict[str, bytes]:
    source = installed_from()
    line = f"blueprint-harness @ {source}" if source else "# blueprint-harness @ git+URL@COMMIT"
    requirements = f"# What the workflow installs: the harness, and what checks/ imports.\n{line}\n"
    return {
        WORKFLOW: (_PACKAGE / "templates" / "harness.yml").read_bytes(),
        REQUIREMENTS: requirements.encode(),
    }


def installed_from() -> str | None:
    """The commit that this copy was installed from, if a CI machine could fetch it."""
    origin = json.loads(distribution("blueprint-harness").read_text("direct_url.json") or "{}")
    url = urlsplit(origin.get("url", ""))
    if "vcs_info" not in origin or url.scheme != "https":
        return None
    without_credentials = url._replace(netloc=url.netloc.rpartition("@")[2]).geturl()
    return f"git+{without_credentials}@{origin['vcs_info']['commit_id']}"


def write_new(root: Path, files: Mapping[str, bytes]) -> list[str]:
    """Write the files that are missing. If any other is in the way, write none."""
    new = [name for name in files if not (root / name).exists() and not (root / name).is_symlink()]
    in_the_way = [
        name
        for name in files.keys() - {*new, REQUIREMENTS, IGNORE}
        if not (root / name).is_file() or (root / name).read_bytes() != files[name]
    ]
    if in_the_way:
        raise HarnessError(
            f"{', '.join(sorted(in_the_way))} would be overwritten, so nothing was written\n"
            "    Move it away, or use an empty folder."
        )
    for name in new:
        write_atomically(root / name, files[name])
    return new


def _project(folder: Path) -> dict[str, bytes]:
    paths = [*folder.glob("blueprint/*.yaml"), *folder.glob("checks/**/*.py")]
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(paths)}
    return files | {IGNORE: b"*\n"}
