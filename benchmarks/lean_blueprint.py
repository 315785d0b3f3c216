"""Import a copy of a Lean repository, and run it cold, unchanged and after an edit.

Usage: python benchmarks/lean_blueprint.py REPOSITORY
"""

import json
import re
import shutil
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.catalogue.loader import load_catalogue


def seconds(root: Path, *args: str) -> float:
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "harness", *args], cwd=root, capture_output=True)
    if done.returncode > 1:
        sys.exit(done.stderr.decode())
    return time.perf_counter() - start


def edit(root: Path, green: set[str]) -> None:
    """Give one theorem another variable, and shift every line of the file with the most."""
    statements = load_catalogue(root).statements
    checks = [check for id_ in sorted(green) for check in statements[id_].derived]
    [(name, _)] = Counter(check.location.path for check in checks).most_common(1)
    line = min(check.location.line for check in checks if check.location.path == name)
    lines = (root / name).read_text(encoding="utf-8").split("\n")
    lines[line - 1] = re.sub(r"(theorem|lemma) \S+", r"\g<0> (unused : Nat)", lines[line - 1])
    (root / name).write_text("\n".join(["", *lines]), encoding="utf-8")


def main(repository: str) -> None:
    with TemporaryDirectory() as folder:
        root = Path(folder, "copy")
        shutil.copytree(repository, root, ignore=shutil.ignore_patterns(".*"))
        times = {"import": seconds(root, "import", "."), "run, cold": seconds(root, "run")}
        results = json.loads((root / "reports/results.json").read_bytes())["statements"]
        times["run, unchanged"] = seconds(root, "run")
        edit(root, {each["id"] for each in results if each["verdict"] in ("tested", "proved")})
        times["run, one file edited"] = seconds(root, "run")
    verdicts = Counter(each["verdict"] for each in results)
    print(f"{len(results)} statements:", ", ".join(f"{n} {v}" for v, n in verdicts.most_common()))
    for name, taken in times.items():
        print(f"{name:<22}{taken:7.1f} s  1/{times['run, cold'] / taken:.0f} of the cold run")


if __name__ == "__main__":
    main(*sys.argv[1:])
