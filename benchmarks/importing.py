"""How faithfully and how quickly a leanblueprint project is imported.

    python benchmarks/importing.py PROJECT [--plastex VENV/bin/plastex]

If PROJECT has an expected.json (plasTeX's reading: `statements` maps each id to its fields), the
catalogue is compared with it. With --plastex, from an environment that has leanblueprint, the CPU
time of `harness import` and `harness report` is set against that of the web build, images off.
Everything is built in a temporary folder.
"""

import argparse
import json
import os
import resource
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from harness.catalogue.loader import load_catalogue
from harness.catalogue.model import Catalogue


def cpu_seconds(command: list[str], folder: Path, env: dict[str, str] | None = None) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode:
        sys.exit(f"{' '.join(command)} exited with {done.returncode}:\n{done.stderr[-2000:]}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def web_build_seconds(project: Path, plastex: Path, scratch: Path) -> float:
    shutil.copytree(project / "blueprint", scratch / "blueprint")
    command = [
        str(plastex),
        "-c",
        "plastex.cfg",
        "--imager=none",
        "--vector-imager=none",
        "web.tex",
    ]
    env = {**os.environ, "PATH": f"{plastex.parent}{os.pathsep}{os.environ['PATH']}"}
    seconds = cpu_seconds(command, scratch / "blueprint" / "src", env)
    # Without kpsewhich plasTeX skips inputs and exits 0, and the time would mean nothing.
    if not any(b"_thmwrapper" in page.read_bytes() for page in scratch.rglob("*.html")):
        sys.exit("the web build has no statements: is kpsewhich on the PATH?")
    return seconds


def differences(catalogue: Catalogue, id_: str, expected: dict[str, Any]) -> Iterator[str]:
    if id_ not in catalogue.labels:
        yield "not imported"
        return
    statement = catalogue.find(id_)
    if statement.id != id_:
        yield f"only an alias of {statement.id}"
    for field, wanted in expected.items():
        found = getattr(statement, field)
        if isinstance(wanted, list):
            extra, missing = sorted(set(found) - set(wanted)), sorted(set(wanted) - set(found))
            if extra or missing:
                yield f"{field}: extra {extra}, missing {missing}"
        elif found != wanted:
            yield f"{field}: {found!r}, expected {wanted!r}"


def report_agreement(catalogue: Catalogue, expected: dict[str, dict[str, Any]]) -> None:
    agreeing = 0
    for id_, fields in expected.items():
        found = list(differences(catalogue, id_, fields))
        agreeing += not found
        for difference in found:
            print(f"  {id_}: {difference}")
    print(f"agreement: {agreeing} of {len(expected)} nodes; {len(catalogue.statements)} imported")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("project", type=Path)
    parser.add_argument("--plastex", type=Path, help="the plastex program, to time the web build")
    options = parser.parse_args()
    project = options.project.resolve()
    harness = [sys.executable, "-m", "harness"]
    with TemporaryDirectory() as ours, TemporaryDirectory() as theirs:
        importing = cpu_seconds([*harness, "import", str(project)], Path(ours))
        if (expected := project / "expected.json").exists():
            nodes = json.loads(expected.read_bytes())["statements"]
            report_agreement(load_catalogue(Path(ours)), nodes)
        print(f"import: {importing:.2f} CPU s")
        reporting = cpu_seconds([*harness, "report"], Path(ours))
        print(f"report: {reporting:.2f} CPU s")
        if options.plastex:
            web = web_build_seconds(project, options.plastex.absolute(), Path(theirs))
            print(f"web build: {web:.2f} CPU s, {web / (importing + reporting):.1f} times as long")


if __name__ == "__main__":
    main()
